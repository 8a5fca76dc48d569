// Looking up the names in an expression. What needs no match is computed at once, so that its
// mistakes are found when the rule is loaded.
#include <math.h>
#include <stdlib.h>

#include <tenon/text.h>

#include "ir/diagnostics.h"
#include "rewrite/rule_compiler.h"
#include "support/suggest.h"

enum { MOST_EXPRESSIONS = 2048 };

expression *new_expression(rule_compiler *self, expression_kind kind, size_t argument_count) {
  expression *made =
      arena_allocate(&self->context->arena, sizeof(expression) + argument_count * sizeof(void *));
  made->kind = kind;
  made->argument_count = (uint32_t)argument_count;
  return made;
}

static const expression *literal(rule_compiler *self, datum value) {
  expression *made = new_expression(self, EXPRESSION_LITERAL, 0);
  made->literal = value;
  return made;
}

static const expression *no_expression(rule_compiler *self) {
  return literal(self, (datum){.kind = DATUM_NOTHING});
}

const expression *slot_expression(rule_compiler *self, unsigned slot) {
  expression *made = new_expression(self, EXPRESSION_SLOT, 0);
  made->slot = slot;
  return made;
}

// ---- Literals

static bool read_integer(tn_string text, exact *value) {
  static const char digits[] = "0123456789abcdef";
  bool is_hexadecimal = text.size > 2 && memcmp(text.data, "0x", 2) == 0;
  unsigned base = is_hexadecimal ? 16 : 10;
  *value = 0;
  for (size_t i = is_hexadecimal ? 2 : 0; i < text.size; i++) {
    const char *digit = memchr(digits, text.data[i] | ('a' - 'A'), base);
    if (!digit || __builtin_mul_overflow(*value, base, value) ||
        __builtin_add_overflow(*value, digit - digits, value))
      return false;
  }
  return true;
}

// Has the IR's reader make an attribute or a type of the text.
static datum read_attr(rule_compiler *self, const term *source, tn_string text) {
  char *copy = copy_string(text);
  held_diagnostics held = {0}, *outer = hold_diagnostics(&held);
  tn_attr attr = tn_attr_from_text(self->context, copy);
  hold_diagnostics(outer);
  if (!attr)
    fail_rule_at(self, source, "%s",
                 held.count ? held.items[0].message : "this is not an attribute");
  drop_diagnostics(&held);
  tn_free(copy);
  return attr_datum(attr);
}

static datum read_number(rule_compiler *self, const term *source) {
  tn_string text = source->name;
  exact integer;
  if (read_integer(text, &integer))
    return integer_datum(integer);
  // The IR's reader is used because strtod would follow the locale.
  tn_attr real = memchr(text.data, '.', text.size) ? read_attr(self, source, text).attr : NULL;
  if (tn_attr_is(real, TN_ATTR_FLOAT))
    return (datum){.kind = DATUM_REAL, .real = tn_float_attr_value(real)};
  fail_rule_at(self, source, "expected an integer of up to 127 bits, or a float with a point");
  return (datum){.kind = DATUM_NOTHING};
}

// ---- Words

typedef struct case_search {
  const enum_case *found;
  bool is_ambiguous;
  suggestion nearest;
  tn_arena *spellings; // holds the names that `nearest` is offered; NULL if it is offered none
} case_search;

static void search_cases(case_search *self, const enumeration *cases) {
  const enum_case *item = cases ? enum_case_named(cases, self->nearest.wanted) : NULL;
  self->is_ambiguous |= item && self->found && item->value != self->found->value;
  self->found = item ? item : self->found;
  for (size_t i = 0; cases && self->spellings && i < cases->count; i++)
    suggest(&self->nearest,
            arena_copy(self->spellings, cases->items[i].name.data, cases->items[i].name.size));
}

static void search_ops(case_search *self, const rule_op *ops, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const schema *defined = ops[i].kind->schema;
    for (size_t j = 0; defined && j < defined->fields[FIELD_ATTR].count; j++)
      search_cases(self, attribute_of_field(&defined->fields[FIELD_ATTR].items[j]).cases);
  }
}

// An attribute's own enum comes first, and then those of the matched ops.
static void search_rule(const rule_compiler *self, case_search *search, const enumeration *cases) {
  search_cases(search, cases);
  if (!search->found)
    search_ops(search, self->matched.items, self->matched.count);
}

static datum read_word(rule_compiler *self, const term *source, const enumeration *cases) {
  static const struct {
    const char *name;
    datum value;
  } words[] = {{"true", {.kind = DATUM_INTEGER, .integer = 1}},
               {"false", {.kind = DATUM_INTEGER, .integer = 0}},
               {"inf", {.kind = DATUM_REAL, .real = INFINITY}},
               {"nan", {.kind = DATUM_REAL, .real = NAN}}};
  for (size_t i = 0; i < TN_COUNT(words); i++)
    if (tn_string_is(source->name, words[i].name) &&
        !(cases && enum_case_named(cases, source->name)))
      return words[i].value;
  case_search search = {.nearest = {.wanted = source->name}};
  search_rule(self, &search, cases);
  if (search.is_ambiguous)
    fail_rule_at(self, source,
                 "'%.*s' is a case of several of the rule's enums; compare it directly "
                 "with the attribute that it is meant for",
                 TN_STRING_ARGS(source->name));
  if (search.found)
    return integer_datum(search.found->value);
  char *word = copy_string(source->name);
  tn_type type = scalar_named(self->context, tn_str(word));
  tn_free(word);
  if (!type) {
    search.spellings = &self->context->arena;
    search_rule(self, &search, cases);
    fail_unknown(self, source, "type or enum case", search.nearest.best,
                 "a name that 'match' binds starts with a capital");
  }
  return type_datum(type);
}

// ---- Names

static const expression *compile_name(rule_compiler *self, scoped_term name,
                                      const enumeration *cases) {
  const term *source = name.term;
  const rule_name *known = find_name(self, name.scope, source->name);
  if (known)
    return slot_expression(self, known->slot);
  if (source->kind != TERM_VARIABLE)
    fail_rule_at(self, source, "'%.*s' is not matched, and an expression can use only what is",
                 TN_STRING_ARGS(source->name));
  else if (cases && enum_case_named(cases, source->name))
    return literal(self, read_word(self, source, cases));
  else
    fail_rule_at(self, source, "nothing in 'match' binds '%.*s', as 'const %.*s' would",
                 TN_STRING_ARGS(source->name), TN_STRING_ARGS(source->name));
  return no_expression(self);
}

// ---- Calls

// Returns what the argument should have been, if it is certain not to be that.
static const char *misfit(const rule_compiler *self, const expression *argument, char letter) {
  slot_role role =
      argument->kind == EXPRESSION_SLOT ? self->slots.items[argument->slot].role : SLOT_VARIABLE;
  const datum *known = argument->kind == EXPRESSION_LITERAL ? &argument->literal : NULL;
  switch (letter) {
  case 'i':
  case 'b':
    return role != SLOT_VARIABLE || (known && known->kind != DATUM_INTEGER) ? "an integer" : NULL;
  case 'n':
    return role != SLOT_VARIABLE ? "a number" : NULL;
  case 't':
    return role == SLOT_PACK || (known && !datum_type(known)) ? "a type or one value" : NULL;
  case 'v':
    return role == SLOT_PACK || argument->kind != EXPRESSION_SLOT ? "one value" : NULL;
  case 'p':
    return role != SLOT_PACK ? "a pack" : NULL;
  case 'c':
    return role == SLOT_PACK ? "anything but a pack" : NULL;
  default:
    return NULL;
  }
}

static void fail_call(rule_compiler *self, const term *source, size_t known_count) {
  if (known_count != SIZE_MAX) {
    fail_rule_at(self, source, "'%.*s' takes %zu argument%s", TN_STRING_ARGS(source->name),
                 known_count, known_count == 1 ? "" : "s");
    return;
  }
  suggestion nearest = {.wanted = source->name};
  for (const builtin *entry = builtins; entry->name; entry++)
    suggest(&nearest, entry->name);
  TN_FOR_EACH (list, self->functions)
    for (const tn_rule_function *entry = *list; entry->name; entry++)
      suggest(&nearest, entry->name);
  fail_unknown(self, source, "function", nearest.best,
               "one that a plugin defines needs a 'use' line");
}

// An expression that lacks only its arguments, or NULL.
static expression *find_function(rule_compiler *self, const term *source) {
  size_t count = term_count(source->children), known_count = SIZE_MAX;
  TN_FOR_EACH (list, self->functions) {
    for (const tn_rule_function *entry = *list; entry->name; entry++) {
      if (!tn_string_is(source->name, entry->name) ||
          (known_count = entry->argument_count) != count)
        continue;
      if (count > MOST_ARGUMENTS)
        fail_rule_at(self, source, "a function can have only %d arguments", MOST_ARGUMENTS);
      expression *call = new_expression(self, EXPRESSION_NATIVE, count);
      call->native = entry;
      return call;
    }
  }
  for (const builtin *entry = builtins; entry->name; entry++) {
    if (*entry->name != *source->name.data || !tn_string_is(source->name, entry->name) ||
        (known_count = strlen(entry->signature)) != count)
      continue;
    expression *call = new_expression(self, EXPRESSION_BUILTIN, count);
    call->builtin = entry;
    return call;
  }
  fail_call(self, source, known_count);
  return NULL;
}

// The enum that a variable among the arguments stands for, as in `P == slt`.
static const enumeration *cases_among(const rule_compiler *self, scoped_term call) {
  FOR_EACH_TERM(argument, call.term->children) {
    scoped_term name = resolve_term(self, (scoped_term){argument, call.scope});
    const rule_name *known =
        name.term->kind == TERM_VARIABLE ? find_name(self, name.scope, name.term->name) : NULL;
    if (known && self->slots.items[known->slot].cases)
      return self->slots.items[known->slot].cases;
  }
  return NULL;
}

static const expression *compile_call(rule_compiler *self, scoped_term source,
                                      const enumeration *cases) {
  expression *call = find_function(self, source.term);
  if (!call)
    return no_expression(self);
  if (expression_calls(call, "==") || expression_calls(call, "!=") || !cases)
    cases = cases_among(self, source) ? cases_among(self, source) : cases;
  bool is_literal = call->kind == EXPRESSION_BUILTIN;
  size_t index = 0;
  FOR_EACH_TERM(child, source.term->children) {
    const expression *argument =
        compile_expression(self, (scoped_term){child, source.scope}, cases);
    const char *wanted = misfit(
        self, argument, call->kind == EXPRESSION_NATIVE ? 'c' : call->builtin->signature[index]);
    if (wanted)
      fail_rule_at(self, child, "'%.*s' needs %s here", TN_STRING_ARGS(source.term->name), wanted);
    is_literal &= argument->kind == EXPRESSION_LITERAL;
    call->arguments[index++] = argument;
  }
  if (!is_literal || has_failed(self))
    return call;
  datum value = evaluate(call, self->context, NULL);
  if (value.kind == DATUM_NOTHING)
    fail_rule_at(self, source.term, "this has no value, so the rule could never fire");
  return literal(self, value);
}

const expression *compile_expression(rule_compiler *self, scoped_term formula,
                                     const enumeration *cases) {
  formula = resolve_term(self, formula);
  const term *source = formula.term;
  if (++self->expression_count > MOST_EXPRESSIONS)
    fail_rule_at(self, source, "the rule's expressions have more than %d parts; split it up",
                 MOST_EXPRESSIONS);
  if (has_failed(self))
    return no_expression(self);
  switch (source->kind) {
  case TERM_NUMBER:
    return literal(self, read_number(self, source));
  case TERM_STRING:
    return literal(self, read_attr(self, source, term_text(source)));
  case TERM_QUOTED:
    return literal(self, read_attr(self, source, source->name));
  case TERM_WORD:
    return literal(self, read_word(self, source, cases));
  case TERM_CALL:
    return compile_call(self, formula, cases);
  default:
    return compile_name(self, formula, cases);
  }
}

const expression *compile_type(rule_compiler *self, scoped_term formula) {
  const expression *type = compile_expression(self, formula, NULL);
  bool is_type =
      type->kind == EXPRESSION_LITERAL
          ? type->literal.attr && node_is_type(attr_node(type->literal.attr))
          : type->kind != EXPRESSION_SLOT || self->slots.items[type->slot].role == SLOT_VARIABLE;
  if (!is_type)
    fail_rule_at(self, formula.term, "expected a type, such as 'i32', 'T' or 'typeof(%%x)'");
  return type;
}

void check_attribute_value(rule_compiler *self, const rule_attribute *attribute,
                           const expression *value, const term *source) {
  if (value->kind != EXPRESSION_LITERAL || !attribute->field || has_failed(self))
    return;
  tn_attr attr;
  const constraint *rule = attribute->field->constraint;
  if (!attribute_encode(attribute, self->context, &value->literal, &attr) ||
      (attr && !constraint_accepts(rule, attr_node(attr))))
    fail_rule_at(self, source, "'%s' must be %.*s, which this is not", attribute->name,
                 TN_STRING_ARGS(rule->text));
}
