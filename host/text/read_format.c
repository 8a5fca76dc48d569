// Reading by an assembly format.
#include "ir/diagnostics.h"
#include "support/suggest.h"
#include "text/read_field.h"
#include "text/tokens.h"

static bool read_sequence(tn_parser *parser, const element *first, const element *end);

static bool read_all(tn_parser *parser, element_list list) {
  return !list.count || read_sequence(parser, list.items, list.items + list.count);
}

// ---- Looking ahead

static const element *member_named(const element *group, tn_string name) {
  TN_FOR_EACH (member, group->children)
    if (tn_string_equal(member->field->name, name))
      return member;
  return NULL;
}

static const element *first_visible(element_list list) {
  TN_FOR_EACH (member, list)
    if (member->kind != ELEMENT_SPACE && member->kind != ELEMENT_NEWLINE)
      return member;
  return NULL;
}

// A directive cannot be asked, and is taken to be next.
static bool element_is_next(tn_parser *parser, const element *self) {
  switch (self ? self->kind : ELEMENT_SPACE) {
  case ELEMENT_LITERAL:
    return token_end(parser, self->text.data);
  case ELEMENT_FIELD:
    return field_is_next(parser, self->field, self->is_qualified);
  case ELEMENT_OPERANDS:
    return *parser->cursor == '%';
  case ELEMENT_TYPES:
  case ELEMENT_FUNCTIONAL_TYPE:
    return tn_peek_type(parser);
  case ELEMENT_OPTIONAL:
  case ELEMENT_PARAMS:
    return element_is_next(parser, first_visible(self->children));
  case ELEMENT_STRUCT:
    return member_named(self, peek_word(parser));
  default:
    return self && self->kind == ELEMENT_CUSTOM;
  }
}

bool data_body_is_next(tn_parser *parser, const schema *defined) {
  return defined->data.format ? element_is_next(parser, first_visible(format_of(defined)->elements))
                              : *parser->cursor == '<';
}

// ---- Groups

static bool read_optional(tn_parser *parser, const element *self) {
  const element *first = first_visible(self->children);
  if (!element_is_next(parser, first))
    return read_all(parser, self->otherwise);
  const char *start = parser->cursor;
  if (!read_sequence(parser, first, first + 1))
    return false;
  if (parser->cursor == start) // a directive has found nothing to read
    return read_all(parser, self->otherwise);
  return read_sequence(parser, first + 1, self->children.items + self->children.count);
}

static bool read_clauses(tn_parser *parser, const element *self) {
  uint64_t seen = 0;
  for (size_t i = 0; i < self->children.count; i++) {
    element_list clause = self->children.items[i].children;
    if (!element_is_next(parser, clause.items))
      continue;
    if (seen >> i & 1)
      return fail_at(parser, parser->cursor, "the clause '%s' is given twice",
                     clause.items->text.data);
    seen |= (uint64_t)1 << i;
    if (!read_all(parser, clause))
      return false;
    i = SIZE_MAX; // any clause may follow
  }
  return true;
}

static bool is_required(const field *slot) {
  return slot->arity == FIELD_ONE && !slot->default_value;
}

static bool read_params(tn_parser *parser, const element *self) {
  const tn_attr *slots = parser->draft->attrs.slots.items;
  bool follows_value = false;
  TN_FOR_EACH (member, self->children) {
    if (follows_value && !accept_char(parser, ',')) {
      if (is_required(member->field))
        return fail_expected(parser, "','");
      continue;
    }
    if (!read_field(parser, member->field, false))
      return false;
    follows_value = slots[member->field->position];
  }
  return true;
}

static bool fail_unknown_member(tn_parser *parser, const element *self) {
  suggestion search = {.wanted = peek_word(parser)};
  if (!search.wanted.size)
    return fail_expected(parser, "a parameter's name");
  TN_FOR_EACH (member, self->children)
    suggest(&search, member->field->name.data);
  return fail_at(parser, parser->cursor, "'%s' has no parameter '%.*s'%s%s%s",
                 parser->draft->attrs.schema->name.data, TN_STRING_ARGS(search.wanted),
                 search.best ? "; did you mean '" : "", search.best ? search.best : "",
                 search.best ? "'?" : "");
}

static bool read_struct(tn_parser *parser, const element *self) {
  const tn_attr *slots = parser->draft->attrs.slots.items;
  size_t left = self->children.count;
  for (bool more = peek_word(parser).size; more; more = --left && accept_char(parser, ',')) {
    tn_string name = peek_word(parser);
    const element *member = member_named(self, name);
    if (!member)
      return fail_unknown_member(parser, self);
    if (slots[member->field->position])
      return fail_at(parser, name.data, "the parameter '%s' is given twice",
                     member->field->name.data);
    skip_text(parser, name);
    if (!expect_char(parser, '=') || !read_attr_field(parser, member->field, member->is_qualified))
      return false;
  }
  return true;
}

// ---- Elements

static group_draft *group_of(const tn_parser *parser, const element *types) {
  return types->field ? draft_group(parser->draft, types->field)
                      : &parser->draft->groups.items[types->role];
}

static bool read_functional_type(tn_parser *parser, const element *self) {
  const char *start = parser->cursor;
  tn_type type = tn_parse_type(parser);
  if (!type)
    return false;
  if (tn_type_kind_of(type) != TN_TYPE_FUNCTION)
    return fail_at(parser, start, "expected a function type, such as (i32) -> i32");
  add_types(group_of(parser, &self->children.items[0]), tn_function_type_inputs(type));
  add_types(group_of(parser, &self->children.items[1]), tn_function_type_results(type));
  return true;
}

static inline bool read_element(tn_parser *parser, const element *self) {
  switch (self->kind) {
  case ELEMENT_LITERAL:
    return tn_expect(parser, self->text.data);
  case ELEMENT_SPACE:
  case ELEMENT_NEWLINE:
    return true;
  case ELEMENT_FIELD:
    if (!self->is_silent)
      return (self->is_required ? read_attr_field : read_field)(parser, self->field,
                                                                self->is_qualified);
    parser->draft->attrs.slots.items[self->field->position] = tn_unit_attr(parser->context);
    return true;
  case ELEMENT_OPERANDS:
    return read_operands(parser, &parser->draft->groups.items[FIELD_OPERAND]);
  case ELEMENT_TYPES:
    return read_types(parser, group_of(parser, self), self->field, self->stripped);
  case ELEMENT_FUNCTIONAL_TYPE:
    return read_functional_type(parser, self);
  case ELEMENT_ATTR_DICT:
    return self->has_keyword ? tn_parse_attr_dict_with_keyword(parser) : tn_parse_attr_dict(parser);
  case ELEMENT_OPTIONAL:
    return read_optional(parser, self);
  case ELEMENT_CLAUSES:
    return read_clauses(parser, self);
  case ELEMENT_CUSTOM:
    return self->directive->parse(parser, self->arguments);
  case ELEMENT_PARAMS:
    return read_params(parser, self);
  case ELEMENT_STRUCT:
    return read_struct(parser, self);
  }
  return false;
}

static bool read_sequence(tn_parser *parser, const element *first, const element *end) {
  for (const element *at = first; at < end; at++)
    if (!read_element(parser, at))
      return false;
  return true;
}

// ---- Ops, types and attributes

// A hook that fails without a word still gets an error.
static bool read_by(tn_parser *parser, bool (*hook)(tn_parser *parser)) {
  const schema *defined = parser->draft->attrs.schema;
  size_t errors = reported_errors();
  if (hook ? hook(parser) : read_all(parser, format_of(defined)->elements))
    return true;
  return reported_errors() == errors &&
         fail_at(parser, parser->cursor, "this is not the syntax of '%s'", defined->name.data);
}

bool read_custom_form(tn_parser *parser) {
  const tn_op_def *definition = parser->draft->kind->definition;
  return read_by(parser, definition->format ? NULL : definition->parse);
}

const node *read_data_body(tn_parser *parser, const schema *self, tn_type type) {
  tn_location location = here(parser);
  if (!schema_is_usable(self, location))
    return NULL;
  if (format_of(self)->error) {
    fail_at(parser, parser->cursor, "the plugin that defines '%s' has a mistake in its format: %s",
            self->name.data, format_of(self)->error);
    return NULL;
  }
  tn_attr *slots = draft_push(parser, self)->attrs.slots.items;
  const field *self_type = self->self_type;
  if (self_type && !format_of(self)->mentions[self_type->position] && (type || self->data.format))
    slots[self_type->position] =
        (tn_attr)(type || !is_required(self_type) ? type : tn_none_type(parser->context));
  bool is_read = read_by(parser, self->data.format ? NULL : self->data.parse);
  const node *made = is_read ? data_create(self, slots, location) : NULL;
  draft_pop(parser);
  return made;
}
