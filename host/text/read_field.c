#include "text/read_field.h"

#include "support/words.h"
#include "text/tokens.h"

// Goes past the comma before another item of a list. In a type or an attribute, `, name =` starts
// the next parameter instead. The cursor stays if `is_next` says that no such item follows.
static bool accept_list_comma(tn_parser *parser, bool (*is_next)(tn_parser *, const void *),
                              const void *what) {
  if (*parser->cursor != ',')
    return false;
  const char *comma = parser->cursor, *before = parser->previous_end;
  advance_to(parser, comma + 1);
  tn_string word = peek_word(parser);
  bool starts_parameter = word.size && *skip_while(word.data + word.size, CHAR_SPACE) == '=';
  if (!starts_parameter && is_next(parser, what))
    return true;
  parser->cursor = comma;
  parser->previous_end = before;
  return false;
}

// ---- Attributes

static const schema *data_schema(const tn_parser *parser, const constraint *rule) {
  return schema_named(parser->context, SCHEMA_ATTR, rule->data_name);
}

static bool any_attr_is_next(tn_parser *parser) {
  static const char keywords[] =
      "affine_map affine_set array dense dense_resource distinct false loc sparse strided true unit";
  return (*parser->cursor && strchr("@\"[{#", *parser->cursor)) || tn_peek_integer(parser) ||
         word_list_has(keywords, peek_word(parser)) || tn_peek_type(parser);
}

static bool attr_is_next(tn_parser *parser, const void *wanted) {
  const constraint *rule = leading_constraint(wanted);
  char next = *parser->cursor;
  switch (rule->kind) {
  case IS_ENUM:
    return peek_enum(parser, rule->enumeration);
  case IS_NUMBER:
    return next == '#' || tn_peek_integer(parser) || tn_peek(parser, "true") ||
           tn_peek(parser, "false");
  case IS_SYMBOL_NAME:
  case IS_FLAT_SYMBOL:
    return next == '@';
  case IS_TYPE_ATTR:
    return tn_peek_type(parser);
  case IS_DENSE_ARRAY:
    return next == '[';
  case IS_LIST:
    return attr_is_next(parser, rule->inner);
  case IS_DATA:
    return next == '#' ||
           (data_schema(parser, rule) && data_body_is_next(parser, data_schema(parser, rule)));
  case IS_OF_KIND:
    if (rule->kinds == 1U << TN_ATTR_STRING)
      return next == '"';
    if (rule->kinds == 1U << TN_ATTR_SYMBOL_REF)
      return next == '@';
    if (rule->kinds == 1U << TN_ATTR_ARRAY)
      return next == '[' || next == '#';
    return any_attr_is_next(parser);
  default:
    return any_attr_is_next(parser);
  }
}

static tn_attr read_attr_as(tn_parser *parser, const constraint *rule, bool is_qualified);

static tn_attr read_list(tn_parser *parser, const constraint *item_rule, bool is_qualified) {
  size_t first = parser->nodes.count;
  for (bool more = attr_is_next(parser, item_rule); more;
       more = accept_list_comma(parser, attr_is_next, item_rule)) {
    tn_attr item = read_attr_as(parser, item_rule, is_qualified);
    if (!item)
      return NULL;
    TN_PUSH(parser->nodes, attr_node(item));
  }
  size_t count = parser->nodes.count - first;
  parser->nodes.count = first;
  return tn_array_attr(
      parser->context,
      (tn_attrs){count ? (const tn_attr *)parser->nodes.items + first : NULL, count});
}

// `[1, 2]`
static const node *read_short_array(tn_parser *parser, const void *element_type) {
  TN_VECTOR(int64_t) items = {0};
  bool is_read = expect_char(parser, '[');
  for (bool more = is_read && *parser->cursor != ']'; more;
       more = is_read && accept_char(parser, ',')) {
    const char *at = parser->cursor;
    tn_attr item = tn_parse_attr(parser, element_type);
    bool is_number = tn_attr_is(item, TN_ATTR_INTEGER) || tn_attr_is(item, TN_ATTR_FLOAT);
    is_read = item && ((is_number && tn_attr_type(item) == element_type) ||
                       fail_at(parser, at, "expected a number"));
    if (is_read)
      TN_PUSH(items, tn_attr_is(item, TN_ATTR_INTEGER) ? tn_integer_attr_value(item)
                                                       : (int64_t)*tn_number_attr_words(item));
  }
  is_read = is_read && expect_char(parser, ']');
  tn_attr array = is_read ? tn_dense_array_attr(element_type, TN_AS(tn_integers, items)) : NULL;
  TN_RELEASE(items);
  return attr_node(array);
}

static const node *read_stripped(tn_parser *parser, const void *defined) {
  return read_data_body(parser, defined, NULL);
}

// A dialect's type or attribute, without its name.
static const node *read_stripped_once(tn_parser *parser, const schema *defined) {
  const char *end = *parser->cursor == '<' ? guess_bracket_end(parser->cursor) : NULL;
  return read_once(parser, end, read_stripped, defined);
}

static tn_attr read_attr_as(tn_parser *parser, const constraint *rule, bool is_qualified) {
  rule = leading_constraint(rule);
  char next = *parser->cursor;
  int64_t value = 0;
  if (rule->kind == IS_ENUM)
    return read_enum(parser, rule->enumeration, &value)
               ? tn_integer_attr(rule->enumeration->type, value)
               : NULL;
  if (rule->kind == IS_SYMBOL_NAME)
    return tn_parse_symbol_name(parser);
  if (rule->kind == IS_LIST)
    return read_list(parser, rule->inner, is_qualified);
  if (rule->kind == IS_DENSE_ARRAY && rule->inner->only_type && next != '#' && !is_qualified)
    return node_attr(read_short_array(parser, rule->inner->only_type));
  if (rule->kind == IS_DATA && next != '#' && !is_qualified && data_schema(parser, rule))
    return node_attr(read_stripped_once(parser, data_schema(parser, rule)));
  if (rule->kind == IS_TYPE_ATTR && next != '#')
    return (tn_attr)tn_parse_type(parser);
  if (rule->kind == IS_OF_KIND && rule->kinds == 1U << TN_ATTR_STRING && next == '"')
    return tn_parse_string(parser);
  return tn_parse_attr(parser, rule->kind == IS_NUMBER ? rule->only_type : NULL);
}

static bool fail_given_twice(tn_parser *parser, const char *at, const field *slot) {
  return fail_at(parser, at, "the attribute '%s' is given twice", slot->name.data);
}

bool read_attr_field(tn_parser *parser, const field *slot, bool is_qualified) {
  if (parser->draft->kind && parser->draft->attrs.slots.items[slot->position])
    return fail_given_twice(parser, parser->cursor, slot);
  tn_attr value = read_attr_as(parser, slot->constraint, is_qualified);
  if (value)
    parser->draft->attrs.slots.items[slot->position] = value;
  return value;
}

bool tn_parse_attr_dict(tn_parser *parser) {
  const char *start = parser->cursor;
  if (*start != '{' || at_metadata(parser))
    return true;
  tn_attr dictionary = read_dictionary_once(parser);
  if (!dictionary)
    return false;
  attr_draft *attrs = &parser->draft->attrs;
  tn_named_attrs entries = tn_dictionary_attr_entries(dictionary);
  TN_FOR_EACH (entry, entries) {
    const field *slot = attr_field(attrs->schema, entry->name);
    if (!slot)
      TN_PUSH(attrs->others, *entry);
    else if (!attrs->slots.items[slot->position])
      attrs->slots.items[slot->position] = entry->value;
    else
      return fail_given_twice(parser, start, slot);
  }
  return true;
}

bool tn_parse_attr_dict_with_keyword(tn_parser *parser) {
  if (!tn_accept(parser, "attributes"))
    return true;
  return *parser->cursor == '{' ? tn_parse_attr_dict(parser) : fail_expected(parser, "'{'");
}

// ---- Operands, types, regions and successors

static bool char_is_next(tn_parser *parser, const void *character) {
  return *parser->cursor == *(const char *)character;
}

bool read_operands(tn_parser *parser, group_draft *group) {
  for (bool more = *parser->cursor == '%'; more;
       more = accept_list_comma(parser, char_is_next, "%"))
    if (!read_operand_use(parser, group))
      return false;
  return true;
}

// `(%a, %b), (), (%c)`
static bool read_parts(tn_parser *parser, group_draft *group) {
  for (bool more = *parser->cursor == '('; more; more = accept_char(parser, ',')) {
    if (!expect_char(parser, '(') || !read_operands(parser, group) || !expect_char(parser, ')'))
      return false;
    end_part(group);
  }
  return true;
}

static bool read_type_list(tn_parser *parser, group_draft *group, bool is_single) {
  for (bool more = tn_peek_type(parser); more; more = !is_single && accept_char(parser, ',')) {
    tn_type type = tn_parse_type(parser);
    if (!type)
      return false;
    TN_PUSH(group->types, type);
  }
  return true;
}

bool read_types(tn_parser *parser, group_draft *group, const field *part, const schema *stripped) {
  group->has_types = true;
  if (part && part->arity == FIELD_ONE) {
    tn_type type = stripped && *parser->cursor != '!'
                       ? node_type(read_stripped_once(parser, stripped))
                       : tn_parse_type(parser);
    if (type)
      TN_PUSH(group->types, type);
    return type;
  }
  if (!part || !part->linked)
    return read_type_list(parser, group, part && part->arity == FIELD_OPTIONAL);
  for (bool more = *parser->cursor == '('; more; more = accept_char(parser, ','))
    if (!expect_char(parser, '(') || !read_type_list(parser, group, false) ||
        !expect_char(parser, ')'))
      return false;
  return true;
}

bool field_is_next(tn_parser *parser, const field *part, bool is_qualified) {
  static const char starts[] = {
      [FIELD_OPERAND] = '%', [FIELD_REGION] = '{', [FIELD_SUCCESSOR] = '^'};
  if (at_metadata(parser))
    return false;
  if (part->role == FIELD_ATTR)
    return is_qualified ? any_attr_is_next(parser) : attr_is_next(parser, part->constraint);
  return *parser->cursor ==
         (part->role == FIELD_OPERAND && part->linked ? '(' : starts[part->role]);
}

bool read_field(tn_parser *parser, const field *part, bool is_qualified) {
  bool may_be_absent = part->arity != FIELD_ONE || (part->default_value && !parser->draft->kind);
  if (may_be_absent && !field_is_next(parser, part, is_qualified))
    return true;
  if (part->role == FIELD_ATTR)
    return read_attr_field(parser, part, is_qualified);
  if (part->role == FIELD_OPERAND) {
    group_draft *group = draft_group(parser->draft, part);
    return part->arity != FIELD_VARIADIC ? read_operand_use(parser, group)
           : part->linked                ? read_parts(parser, group)
                                         : read_operands(parser, group);
  }
  do
    if (!(part->role == FIELD_REGION ? read_region : read_successor)(parser, part))
      return false;
  while (part->arity == FIELD_VARIADIC && accept_char(parser, ','));
  return true;
}

// ---- For hooks

static const field *named(const tn_parser *parser, const char *name, field_role first,
                          field_role last) {
  return hook_field(parser->draft->attrs.schema, name, first, last);
}

bool tn_parse_field(tn_parser *parser, const char *field) {
  return read_field(parser, named(parser, field, FIELD_OPERAND, FIELD_SUCCESSOR), false);
}

bool tn_parse_field_types(tn_parser *parser, const char *name) {
  const field *part = named(parser, name, FIELD_OPERAND, FIELD_RESULT);
  return read_types(parser, draft_group(parser->draft, part), part,
                    stripped_type_of(parser->draft->attrs.schema, part));
}

bool tn_parse_operand(tn_parser *parser, const char *field) {
  return read_operand_use(
      parser, draft_group(parser->draft, named(parser, field, FIELD_OPERAND, FIELD_OPERAND)));
}

bool tn_parse_successor(tn_parser *parser, const char *field) {
  return read_successor(parser, named(parser, field, FIELD_SUCCESSOR, FIELD_SUCCESSOR));
}

bool tn_parse_region(tn_parser *parser, const char *field) {
  return read_region(parser, named(parser, field, FIELD_REGION, FIELD_REGION));
}

static const node *read_short_type(tn_parser *parser, const void *owner) {
  tn_string word = peek_word(parser);
  char *name = format_string("%s.%.*s", ((const dialect *)owner)->name, TN_STRING_ARGS(word));
  const schema *defined = schema_named(parser->context, SCHEMA_TYPE, tn_str(name));
  if (!defined)
    report_undefined(owner, SCHEMA_TYPE, tn_str(name), here(parser));
  tn_free(name);
  if (!defined || !enter(parser))
    return NULL;
  skip_text(parser, word);
  const node *type = read_data_body(parser, defined, NULL);
  leave(parser);
  return type;
}

tn_type tn_parse_short_type(tn_parser *parser) {
  tn_string word = peek_word(parser);
  if (!word.size || tn_peek_type(parser))
    return tn_parse_type(parser);
  const char *end = word.data + word.size;
  end = *end == '<' ? guess_bracket_end(end) : strchr(",)>", *end) ? end : NULL;
  return node_type(read_once(parser, end, read_short_type, parser->draft->attrs.schema->dialect));
}
