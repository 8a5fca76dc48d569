// Compiling an assembly format. The spaces between its elements are settled here, by ODS's rules.
#include "text/format.h"

#include <ctype.h>

#include "ir/constraint.h"
#include "ir/fields.h"

typedef struct spacing {
  bool wants_space, follows_punctuation;
} spacing;

typedef struct format_compiler {
  table_text text;
  const schema *owner;
  bool *mentions;
  spacing spacing;
} format_compiler;

typedef TN_VECTOR(element) element_vector;

static element_list keep(format_compiler *self, element_vector *elements) {
  element_list list = {ARENA_KEEP(self->text.arena, *elements), elements->count};
  TN_RELEASE(*elements);
  return list;
}

// ---- Spaces

static bool space_before_value(format_compiler *self) {
  bool has_space = self->spacing.wants_space || !self->spacing.follows_punctuation;
  self->spacing = (spacing){true, false};
  return has_space;
}

static bool space_before_literal(format_compiler *self, tn_string text) {
  char first = text.data[0];
  bool is_punctuation = text.size == 1 || tn_string_is(text, "->");
  const char *tight = self->spacing.follows_punctuation ? ">)}]," : "<>(){}[],";
  bool has_space = self->spacing.wants_space && !(is_punctuation && strchr(tight, first));
  self->spacing.wants_space = text.size != 1 || !strchr("<({[", first);
  self->spacing.follows_punctuation = first != '_' && !isalpha((unsigned char)first);
  return has_space;
}

static element compile_literal(format_compiler *self, tn_string text) {
  if (tn_string_is(text, "\\n"))
    return (element){.kind = ELEMENT_NEWLINE};
  if (text.size && !tn_string_is(text, " "))
    return (element){
        .kind = ELEMENT_LITERAL, .text = text, .has_space = space_before_literal(self, text)};
  self->spacing = (spacing){false, !text.size};
  return (element){.kind = ELEMENT_SPACE, .has_space = text.size};
}

// ---- Fields and their types

static element field_element(format_compiler *self, const field *part) {
  if (part->role == FIELD_ATTR)
    self->mentions[part->position] = true;
  return (element){.kind = ELEMENT_FIELD, .field = part};
}

// What follows a `$`.
static const field *compile_reference(format_compiler *self) {
  static const field missing = {.role = FIELD_OPERAND, .name = {"", 0}};
  tn_string name = table_name(&self->text);
  const field *found = any_field_named(self->owner, name);
  if (!found)
    table_fail(&self->text, "there is no field '%s'", name.data);
  return found ? found : &missing;
}

static void require_op(format_compiler *self) {
  if (self->owner->role != SCHEMA_OP)
    table_fail(&self->text, "this can stand only in the format of an op");
}

static element compile_types(format_compiler *self) {
  table_text *text = &self->text;
  require_op(self);
  element made = {.kind = ELEMENT_TYPES};
  if (table_accept(text, "$")) {
    made.field = compile_reference(self);
    made.role = made.field->role;
    if (made.role > FIELD_RESULT)
      table_fail(text, "'%s' has no types", made.field->name.data);
  } else if (table_accept(text, "results")) {
    made.role = FIELD_RESULT;
  } else {
    table_expect(text, "operands");
    made.role = FIELD_OPERAND;
  }
  return made;
}

// `$field`, `type(...)`, `qualified(...)` or `operands`.
static element compile_variable(format_compiler *self) {
  table_text *text = &self->text;
  if (table_accept(text, "$"))
    return field_element(self, compile_reference(self));
  if (table_accept(text, "operands")) {
    require_op(self);
    return (element){.kind = ELEMENT_OPERANDS};
  }
  bool is_qualified = table_accept(text, "qualified");
  if (!is_qualified && !table_accept(text, "type")) {
    table_fail(text, "expected an element of a format");
    return (element){.kind = ELEMENT_SPACE};
  }
  table_expect(text, "(");
  table_enter(text);
  element made = is_qualified ? compile_variable(self) : compile_types(self);
  text->depth--;
  made.is_qualified = is_qualified;
  made.stripped = is_qualified || text->error ? NULL : stripped_type_of(self->owner, made.field);
  table_expect(text, ")");
  return made;
}

static element compile_functional_type(format_compiler *self) {
  element_vector sides = {0};
  table_expect(&self->text, "(");
  TN_PUSH(sides, compile_types(self));
  table_expect(&self->text, ",");
  TN_PUSH(sides, compile_types(self));
  table_expect(&self->text, ")");
  return (element){.kind = ELEMENT_FUNCTIONAL_TYPE,
                   .has_space = space_before_value(self),
                   .children = keep(self, &sides)};
}

static element compile_custom(format_compiler *self) {
  table_text *text = &self->text;
  table_expect(text, "<");
  tn_string name = table_name(text);
  const tn_directive_def *directive = self->owner->dialect->definition->directives;
  while (directive && directive->name && !tn_string_is(name, directive->name))
    directive++;
  if (!directive || !directive->name)
    table_fail(text, "the dialect has no directive '%s'", name.data);
  table_expect(text, ">");
  table_expect(text, "(");
  element_vector fields = {0};
  TN_VECTOR(const char *) names = {0};
  for (bool more = *text->at != ')'; more; more = table_accept(text, ",")) {
    bool is_reference = table_accept(text, "ref") && table_accept(text, "(");
    element argument = table_accept(text, "attr-dict") ? (element){.kind = ELEMENT_ATTR_DICT}
                                                       : compile_variable(self);
    TN_PUSH(names, argument.field ? argument.field->name.data : "");
    if (is_reference)
      table_expect(text, ")");
    else
      TN_PUSH(fields, argument);
  }
  table_expect(text, ")");
  TN_PUSH(names, NULL);
  element made = {.kind = ELEMENT_CUSTOM,
                  .has_space = space_before_value(self),
                  .directive = directive,
                  .arguments = ARENA_KEEP(text->arena, names),
                  .children = keep(self, &fields)};
  TN_RELEASE(names);
  return made;
}

static element compile_parameters(format_compiler *self, element_kind kind) {
  table_text *text = &self->text;
  element_vector fields = {0};
  if (kind == ELEMENT_STRUCT)
    table_expect(text, "(");
  if (kind == ELEMENT_PARAMS || table_accept(text, "params")) {
    TN_FOR_EACH (slot, self->owner->fields[FIELD_ATTR])
      if (slot != self->owner->self_type)
        TN_PUSH(fields, field_element(self, slot));
  } else {
    do
      TN_PUSH(fields, compile_variable(self));
    while (table_accept(text, ","));
  }
  if (kind == ELEMENT_STRUCT)
    table_expect(text, ")");
  TN_FOR_EACH (each, fields)
    if (each->kind != ELEMENT_FIELD || each->field->role != FIELD_ATTR)
      table_fail(text, "a struct can hold only attributes");
  self->spacing = (spacing){true, false};
  return (element){.kind = kind, .children = keep(self, &fields)};
}

// ---- Groups

static element_list compile_sequence(format_compiler *self, const element **anchor);

// A unit attribute in a group has no text: it is there if the group is.
static void silence_unit(const element *member) {
  if (member->kind == ELEMENT_FIELD && member->field->role == FIELD_ATTR &&
      constraint_is_unit(leading_constraint(member->field->constraint)))
    ((element *)member)->is_silent = true;
}

// Once its group has begun, the anchor must be there.
static void require_anchor(element *anchor) {
  silence_unit(anchor);
  anchor->is_required = anchor->kind == ELEMENT_FIELD && anchor->field->arity == FIELD_OPTIONAL &&
                        anchor->field->role == FIELD_ATTR;
}

static element compile_optional(format_compiler *self) {
  table_text *text = &self->text;
  element made = {.kind = ELEMENT_OPTIONAL};
  spacing before = self->spacing;
  made.children = compile_sequence(self, &made.anchor);
  table_expect(text, ")");
  if (self->owner->role != SCHEMA_OP)
    self->spacing = before;
  const element *other_anchor = NULL;
  if (table_accept(text, ":")) {
    table_expect(text, "(");
    made.otherwise = compile_sequence(self, &other_anchor);
    table_expect(text, ")");
  }
  table_expect(text, "?");
  if (!made.anchor || other_anchor)
    table_fail(text, "an optional group needs an anchor, marked by ^, in its first part");
  else if (made.anchor != made.children.items)
    require_anchor((element *)made.anchor);
  return made;
}

static element compile_clauses(format_compiler *self) {
  table_text *text = &self->text;
  element_vector clauses = {0};
  table_expect(text, "(");
  do {
    element clause = {.kind = ELEMENT_OPTIONAL, .children = compile_sequence(self, NULL)};
    if (!clause.children.count || clause.children.items->kind != ELEMENT_LITERAL)
      table_fail(text, "a clause must start with a keyword");
    TN_FOR_EACH (member, clause.children)
      silence_unit(member);
    TN_PUSH(clauses, clause);
  } while (table_accept(text, "|"));
  table_expect(text, ")");
  if (clauses.count > 64)
    table_fail(text, "there are more than 64 clauses");
  return (element){.kind = ELEMENT_CLAUSES, .children = keep(self, &clauses)};
}

static element compile_element(format_compiler *self) {
  table_text *text = &self->text;
  tn_string literal = table_quoted(text);
  if (literal.data)
    return compile_literal(self, literal);
  if (table_accept(text, "("))
    return compile_optional(self);
  if (table_accept(text, "oilist"))
    return compile_clauses(self);
  if (table_accept(text, "custom"))
    return compile_custom(self);
  if (table_accept(text, "struct"))
    return compile_parameters(self, ELEMENT_STRUCT);
  if (table_accept(text, "params"))
    return compile_parameters(self, ELEMENT_PARAMS);
  if (table_accept(text, "functional-type"))
    return compile_functional_type(self);
  bool has_keyword = table_accept(text, "attr-dict-with-keyword");
  if (has_keyword || table_accept(text, "attr-dict")) {
    require_op(self);
    self->spacing.follows_punctuation = false;
    return (element){.kind = ELEMENT_ATTR_DICT, .has_keyword = has_keyword};
  }
  element made = compile_variable(self);
  if (made.kind == ELEMENT_FIELD && made.field->role == FIELD_RESULT)
    table_fail(text, "only the types of a result can be in a format");
  made.has_space = space_before_value(self);
  return made;
}

static element_list compile_sequence(format_compiler *self, const element **anchor) {
  table_text *text = &self->text;
  element_vector elements = {0};
  size_t anchor_end = 0;
  table_enter(text);
  while (!table_at_end(text) && *text->at != ')' && *text->at != '|') {
    TN_PUSH(elements, compile_element(self));
    if (anchor && table_accept(text, "^"))
      anchor_end = elements.count;
  }
  text->depth--;
  element_list list = keep(self, &elements);
  if (anchor_end)
    *anchor = &list.items[anchor_end - 1];
  return list;
}

// ---- What a format leaves out would be lost in writing

// `wanted` is NULL for `attr-dict`.
static bool writes(element_list elements, const field *wanted) {
  TN_FOR_EACH (each, elements) {
    bool is_it = each->kind == ELEMENT_FIELD      ? each->field == wanted
                 : each->kind == ELEMENT_OPERANDS ? wanted && wanted->role == FIELD_OPERAND
                                                  : each->kind == ELEMENT_ATTR_DICT && !wanted;
    if (is_it || writes(each->children, wanted) || writes(each->otherwise, wanted))
      return true;
  }
  return false;
}

static void require_all_fields(format_compiler *self, element_list elements) {
  const schema *owner = self->owner;
  bool is_op = owner->role == SCHEMA_OP;
  for (field_role role = 0; role < FIELD_ROLE_COUNT; role++)
    TN_FOR_EACH (part, owner->fields[role])
      if (role != FIELD_RESULT && (role != FIELD_ATTR || !is_op) && part != owner->self_type &&
          !writes(elements, part))
        table_fail(&self->text, "$%s is missing", part->name.data);
  if (is_op && !writes(elements, NULL))
    table_fail(&self->text, "attr-dict is missing");
}

static const format *compile(const schema *owner) {
  tn_arena *arena = &owner->dialect->context->arena;
  format_compiler self = {.text = {.dialect = owner->dialect, .arena = arena},
                          .owner = owner,
                          .mentions = ARENA_ARRAY(arena, bool, owner->fields[FIELD_ATTR].count),
                          .spacing = {true, false}};
  table_start(&self.text, owner->role == SCHEMA_OP ? owner->op.format : owner->data.format);
  format *made = ARENA_NEW(arena, format);
  made->elements = compile_sequence(&self, NULL);
  if (!table_at_end(&self.text))
    table_fail(&self.text, "expected an element of a format");
  if (owner->role == SCHEMA_OP ? owner->op.format : owner->data.format)
    require_all_fields(&self, made->elements);
  made->mentions = self.mentions;
  made->error = self.text.error;
  if (made->error)
    made->elements.count = 0;
  return made;
}

const format *format_compile(const schema *owner) {
  _Atomic(const format *) *slot = &((schema *)owner)->format;
  context_lock(owner->dialect->context);
  if (!atomic_load(slot))
    atomic_store(slot, compile(owner));
  context_unlock(owner->dialect->context);
  return atomic_load(slot);
}

const schema *stripped_type_of(const schema *owner, const field *group) {
  if (!group || group->arity != FIELD_ONE || group->derive)
    return NULL;
  const constraint *rule = leading_constraint(group->constraint);
  if (rule->kind == IS_ANYTHING && group->variable != NO_VARIABLE &&
      owner->variables[group->variable])
    rule = leading_constraint(owner->variables[group->variable]);
  return rule->kind == IS_DATA ? schema_named(owner->dialect->context, SCHEMA_TYPE, rule->data_name)
                               : NULL;
}
