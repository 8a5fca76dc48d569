// Compiling constraints and enums from the strings of a dialect's table.
#include <ctype.h>
#include <stdlib.h>

#include <tenon/text.h>

#include "ir/constraint.h"

// ---- Enums

static const enumeration *compile_enum(const dialect *owner, const tn_enum_def *definition) {
  tn_arena *arena = &owner->context->arena;
  enumeration *self = ARENA_NEW(arena, enumeration);
  self->name = definition->name;
  self->separator = definition->separator;
  self->quoting = definition->quoting;
  self->type = tn_integer_type(owner->context, definition->width ? definition->width : 64);
  TN_VECTOR(enum_case) cases = {0};
  int64_t value = 0;
  for (const char *at = definition->cases; *(at += strspn(at, " ")); value++) {
    tn_string name = {at, strcspn(at, " =")};
    at += name.size;
    if (*at == '=') {
      char *end = NULL;
      value = (int64_t)strtoull(at + 1, &end, 0);
      at = end;
    }
    TN_PUSH(cases, (enum_case){name, value, tn_integer_attr(self->type, value)});
  }
  self->items = ARENA_KEEP(arena, cases);
  self->count = cases.count;
  TN_RELEASE(cases);
  return self;
}

const enumeration *enumeration_named(const dialect *owner, tn_string name) {
  const tn_enum_def *first = owner->definition->enums, *entry = first;
  while (entry && entry->name &&
         (entry->name[0] != name.data[0] || !tn_string_is(name, entry->name)))
    entry++;
  if (!entry || !entry->name)
    return NULL;
  _Atomic(const enumeration *) *slot = &owner->enums[entry - first];
  if (!atomic_load(slot)) {
    context_lock(owner->context);
    if (!atomic_load(slot))
      atomic_store(slot, compile_enum(owner, entry));
    context_unlock(owner->context);
  }
  return atomic_load(slot);
}

// ---- The names that every dialect has

typedef enum argument_rule {
  NO_ARGUMENT,
  MAY_TAKE_TYPE,
  TAKES_TYPE,
  MAY_TAKE_ATTR,
  TAKES_ATTR
} argument_rule;

typedef struct builtin_name {
  const char *name;
  constraint_kind kind;
  uint32_t kinds;
  argument_rule argument;
} builtin_name;

#define TYPE(kind) (1U << TN_TYPE_##kind)
#define ATTR(kind) (1U << TN_ATTR_##kind)

static const builtin_name type_names[] = {
    {"any", IS_ANYTHING, 0, NO_ARGUMENT},
    {"signless", IS_SIGNLESS, 0, NO_ARGUMENT},
    {"like", IS_LIKE, 0, TAKES_TYPE},
    {"integer", IS_OF_KIND, TYPE(INTEGER), NO_ARGUMENT},
    {"float", IS_OF_KIND, TYPE(FLOAT), NO_ARGUMENT},
    {"function", IS_OF_KIND, TYPE(FUNCTION), NO_ARGUMENT},
    {"tuple", IS_OF_KIND, TYPE(TUPLE), NO_ARGUMENT},
    {"complex", IS_OF_KIND, TYPE(COMPLEX), MAY_TAKE_TYPE},
    {"vector", IS_OF_KIND, TYPE(VECTOR), MAY_TAKE_TYPE},
    {"tensor", IS_OF_KIND, TYPE(TENSOR), MAY_TAKE_TYPE},
    {"memref", IS_OF_KIND, TYPE(MEMREF), MAY_TAKE_TYPE},
    {"unranked_tensor", IS_OF_KIND, TYPE(UNRANKED_TENSOR), MAY_TAKE_TYPE},
    {"unranked_memref", IS_OF_KIND, TYPE(UNRANKED_MEMREF), MAY_TAKE_TYPE},
    {"shaped", IS_OF_KIND,
     TYPE(VECTOR) | TYPE(TENSOR) | TYPE(MEMREF) | TYPE(UNRANKED_TENSOR) | TYPE(UNRANKED_MEMREF),
     MAY_TAKE_TYPE},
    {0},
};

static const builtin_name attr_names[] = {
    {"any", IS_ANYTHING, 0, NO_ARGUMENT},
    {"unit", IS_OF_KIND, ATTR(UNIT), NO_ARGUMENT},
    {"string", IS_OF_KIND, ATTR(STRING), NO_ARGUMENT},
    {"integer", IS_OF_KIND, ATTR(INTEGER), NO_ARGUMENT},
    {"float", IS_OF_KIND, ATTR(FLOAT), NO_ARGUMENT},
    {"dictionary", IS_OF_KIND, ATTR(DICTIONARY), NO_ARGUMENT},
    {"affine_map", IS_OF_KIND, ATTR(AFFINE_MAP), NO_ARGUMENT},
    {"distinct", IS_OF_KIND, ATTR(DISTINCT), NO_ARGUMENT},
    {"symbol_path", IS_OF_KIND, ATTR(SYMBOL_REF), NO_ARGUMENT},
    {"dense_elements", IS_OF_KIND, ATTR(DENSE_ELEMENTS), NO_ARGUMENT},
    {"elements", IS_OF_KIND,
     ATTR(DENSE_ELEMENTS) | ATTR(DENSE_STRINGS) | ATTR(DENSE_RESOURCE) | ATTR(SPARSE_ELEMENTS),
     NO_ARGUMENT},
    {"location", IS_OF_KIND,
     ATTR(UNKNOWN_LOCATION) | ATTR(FILE_LOCATION) | ATTR(NAME_LOCATION) | ATTR(CALL_SITE_LOCATION) |
         ATTR(FUSED_LOCATION),
     NO_ARGUMENT},
    {"array", IS_OF_KIND, ATTR(ARRAY), MAY_TAKE_ATTR},
    {"list", IS_LIST, ATTR(ARRAY), TAKES_ATTR},
    {"dense_array", IS_DENSE_ARRAY, 0, TAKES_TYPE},
    {"symbol", IS_FLAT_SYMBOL, 0, NO_ARGUMENT},
    {"symbol_name", IS_SYMBOL_NAME, ATTR(STRING), NO_ARGUMENT},
    {"typed", IS_TYPED, 0, TAKES_TYPE},
    {"type", IS_TYPE_ATTR, 0, MAY_TAKE_TYPE},
    {0},
};

static tn_type bool_like(tn_type type) {
  return tn_type_with_element(type, tn_integer_type(tn_type_context(type), 1));
}

static const tn_constraint_def type_functions[] = {
    {"element", .derive = tn_type_element},
    {"bool_like", .derive = bool_like},
    {0},
};

tn_type scalar_named(tn_context *context, tn_string name) {
  if (tn_string_is(name, "index") || tn_string_is(name, "none"))
    return name.data[0] == 'i' ? tn_index_type(context) : tn_none_type(context);
  size_t prefix = strspn(name.data, "su");
  if (prefix > 1 || name.data[prefix] != 'i' || !isdigit((unsigned char)name.data[prefix + 1]))
    return tn_float_type(context, name.data);
  tn_signedness sign = !prefix ? TN_SIGNLESS : name.data[0] == 's' ? TN_SIGNED : TN_UNSIGNED;
  char *end;
  unsigned long width = strtoul(name.data + prefix + 1, &end, 10);
  return *end || width >> 24 ? NULL : tn_integer_type_with_sign(context, (uint32_t)width, sign);
}

// ---- The grammar

static constraint *new_constraint(table_text *text, constraint_kind kind, bool is_on_types) {
  constraint *self = ARENA_NEW(text->arena, constraint);
  self->kind = kind;
  self->is_on_types = is_on_types;
  return self;
}

static constraint *read_alternatives(table_text *text, bool is_on_types, field *part);

int variable_named(table_text *text, tn_string name) {
  size_t number = 0;
  while (number < text->variable_count && !tn_string_equal(text->variables[number], name))
    number++;
  if (number == MOST_VARIABLES) {
    table_fail(text, "there are more than %d type variables", MOST_VARIABLES);
    return 0;
  }
  text->variables[number] = name;
  text->variable_count = MAX(text->variable_count, number + 1);
  return (int)number;
}

static constraint *record_variable(table_text *text, field *part, tn_string name,
                                   const tn_constraint_def *function) {
  if (!part || part->variable != NO_VARIABLE) {
    table_fail(text, "the type variable '%s' cannot stand here", name.data);
  } else {
    part->variable = variable_named(text, name);
    part->derive = function ? function->derive : NULL;
    part->derive_name = function ? function->name : NULL;
  }
  return new_constraint(text, IS_ANYTHING, true);
}

static const tn_constraint_def *find_definition(const tn_constraint_def *list, tn_string name) {
  for (; list && list->name; list++)
    if (list->name[0] == name.data[0] && strcmp(list->name, name.data) == 0)
      return list;
  return NULL;
}

static constraint *read_defined(table_text *text, const tn_constraint_def *definition,
                                bool is_on_types, field *part) {
  if (definition->derive) {
    table_expect(text, "(");
    constraint *self = record_variable(text, part, table_name(text), definition);
    table_expect(text, ")");
    return self;
  }
  if (definition->means) {
    const char *start = text->start, *at = text->at;
    table_start(text, definition->means);
    constraint *self = read_alternatives(text, is_on_types, part);
    if (!table_at_end(text))
      table_fail(text, "expected the end of the constraint");
    if (!text->error) {
      text->start = start;
      text->at = at;
    }
    return self;
  }
  if (is_on_types ? !definition->accepts_type : !definition->accepts_attr)
    table_fail(text, "'%s' is not a constraint on %s", definition->name,
               is_on_types ? "types" : "attributes");
  constraint *self = new_constraint(text, IS_ACCEPTED, is_on_types);
  self->custom = definition;
  return self;
}

static constraint *read_builtin(table_text *text, const builtin_name *entry, bool is_on_types,
                                field *part) {
  constraint *self = new_constraint(text, entry->kind, is_on_types);
  self->kinds = entry->kinds;
  if (entry->argument != NO_ARGUMENT && table_accept(text, "<")) {
    bool passes_variable = entry->kind == IS_TYPED || entry->kind == IS_TYPE_ATTR;
    self->inner =
        read_constraint(text, entry->argument <= TAKES_TYPE, passes_variable ? part : NULL);
    table_expect(text, ">");
  } else if (entry->argument == TAKES_TYPE || entry->argument == TAKES_ATTR) {
    table_fail(text, "expected '<' after '%s'", entry->name);
  }
  return self;
}

static constraint *of_one_type(table_text *text, bool is_on_types, tn_type type) {
  constraint *self = new_constraint(text, is_on_types ? IS_THE_TYPE : IS_NUMBER, is_on_types);
  self->only_type = type;
  return self;
}

static constraint *read_named(table_text *text, bool is_on_types, field *part) {
  tn_context *context = text->dialect->context;
  tn_string name = table_name(text);
  const tn_constraint_def *defined = find_definition(text->dialect->definition->constraints, name);
  if (!defined && *text->at == '(')
    defined = find_definition(type_functions, name);
  if (defined)
    return read_defined(text, defined, is_on_types, part);
  const enumeration *cases = is_on_types ? NULL : enumeration_named(text->dialect, name);
  if (cases) {
    constraint *self = new_constraint(text, IS_ENUM, false);
    self->enumeration = cases;
    return self;
  }
  if (is_on_types && isupper((unsigned char)name.data[0]))
    return record_variable(text, part, name, NULL);
  for (const builtin_name *entry = is_on_types ? type_names : attr_names; entry->name; entry++)
    if (strcmp(entry->name, name.data) == 0)
      return read_builtin(text, entry, is_on_types, part);
  bool is_bool = !is_on_types && tn_string_is(name, "bool");
  tn_type scalar = is_bool ? tn_integer_type(context, 1) : scalar_named(context, name);
  if (!scalar)
    table_fail(text, "there is no constraint '%s'", name.data);
  return of_one_type(text, is_on_types, scalar);
}

static constraint *read_term(table_text *text, bool is_on_types, field *part) {
  if (table_accept(text, "(")) {
    constraint *self = read_alternatives(text, is_on_types, part);
    table_expect(text, ")");
    return self;
  }
  if (table_accept(text, is_on_types ? "!" : "#")) {
    constraint *self = new_constraint(text, IS_DATA, is_on_types);
    self->data_name = table_name(text);
    return self;
  }
  tn_string literal = table_quoted(text);
  if (!literal.data)
    return read_named(text, is_on_types, part);
  tn_type type = tn_type_from_text(text->dialect->context, literal.data);
  if (!type)
    table_fail(text, "'%s' is not a type", literal.data);
  return of_one_type(text, is_on_types, type);
}

static constraint *combine(table_text *text, constraint_kind kind, constraint *left,
                           constraint *right) {
  if (kind == IS_BOTH && left->is_on_types &&
      (left->kind == IS_ANYTHING || right->kind == IS_ANYTHING))
    return left->kind == IS_ANYTHING ? right : left;
  constraint *self = new_constraint(text, kind, left->is_on_types);
  self->inner = left;
  self->other = right;
  if (kind == IS_BOTH)
    self->only_type = left->only_type ? left->only_type : right->only_type;
  return self;
}

static constraint *read_conjunction(table_text *text, bool is_on_types, field *part) {
  constraint *self = read_term(text, is_on_types, part);
  while (table_accept(text, "&"))
    self = combine(text, IS_BOTH, self, read_term(text, is_on_types, part));
  return self;
}

static constraint *read_alternatives(table_text *text, bool is_on_types, field *part) {
  table_enter(text);
  int variable_before = part ? part->variable : NO_VARIABLE;
  constraint *self = read_conjunction(text, is_on_types, part);
  while (table_accept(text, "|")) {
    if (part && part->variable != variable_before)
      table_fail(text, "a type variable cannot be one of several alternatives");
    self = combine(text, IS_EITHER, self, read_conjunction(text, is_on_types, NULL));
  }
  text->depth--;
  return self;
}

// Constraints with one text in one dialect share a bit, for as long as there are bits left.
static uint64_t cache_bit(const table_text *text, tn_string spelling) {
  text_map *bits = &text->dialect->context->constraint_bits;
  void **slot = text_map_slot(bits, spelling, text->dialect);
  if (!*slot) {
    uint64_t bit = bits->count < 64 ? (uint64_t)1 << bits->count : 0;
    *slot = arena_copy(text->arena, &bit, sizeof bit);
  }
  return *(const uint64_t *)*slot;
}

const constraint *read_constraint(table_text *text, bool is_on_types, field *part) {
  const char *start = text->at;
  bool is_outermost = !text->depth;
  constraint *self = read_alternatives(text, is_on_types, part);
  if (text->error)
    return self;
  self->text = (tn_string){start, (size_t)(text->at - start)};
  while (self->text.size && start[self->text.size - 1] == ' ')
    self->text.size--;
  if (is_on_types && is_outermost && self->kind != IS_ANYTHING && self->kind != IS_THE_TYPE)
    self->bit = cache_bit(text, self->text);
  return self;
}
