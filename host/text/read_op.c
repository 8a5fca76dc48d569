// One operation: its results' names, its generic form, and the way into its custom form.
#include <tenon/text.h>

#include "support/suggest.h"
#include "text/format.h"
#include "text/op_reader.h"
#include "text/tokens.h"

bool read_optional_location(tn_parser *parser, tn_location *location, tn_string *later_alias) {
  *later_alias = (tn_string){0};
  return !token_end(parser, "loc") || read_trailing_location(parser, location, later_alias);
}

// ---- From the draft to the op

static void adopt_region(op_reader *self, tn_region *region, const region_draft *read) {
  region->first_block = read->first_block;
  region->last_block = read->last_block;
  FOR_EACH_BLOCK (block, region) {
    block->region = region;
    region->op_count += block->op_count;
  }
  if (read->deferred)
    self->deferred.items[read->deferred - 1].region = region;
}

tn_op *allocate_drafted_op(tn_parser *parser, size_t operand_count, size_t result_count) {
  const draft *read = parser->draft;
  op_shape shape = {operand_count, result_count, read->regions.count, read->successors.count};
  tn_op *op = op_allocate(&parser->ops->arena, read->kind, shape);
  op->location = source_location(parser->source, read->start);
  for (size_t i = 0; i < shape.regions; i++)
    adopt_region(parser->ops, &op_regions(op)[i], &read->regions.items[i]);
  for (size_t i = 0; i < shape.successors; i++)
    op_set_successor(op, i, read->successors.items[i].block);
  return op;
}

// ---- The generic form

static bool fail_unknown_property(tn_parser *parser, const char *at, const schema *defined,
                                  tn_string name) {
  suggestion search = {.wanted = name};
  TN_FOR_EACH (slot, defined->fields[FIELD_ATTR])
    suggest(&search, slot->name.data);
  return fail_at(parser, at, "'%s' has no property '%s'%s%s%s", defined->name.data, name.data,
                 search.best ? "; did you mean '" : "", search.best ? search.best : "",
                 search.best ? "'?" : "");
}

// A property that is an enum may be given as the attribute that holds just that enum.
static tn_attr unwrapped(const field *slot, tn_attr value) {
  if (slot->constraint->kind != IS_ENUM || !tn_attr_is(value, TN_ATTR_DIALECT))
    return value;
  const field_list *parameters = &attr_node(value)->schema->fields[FIELD_ATTR];
  bool wraps = parameters->count == 1 &&
               parameters->items[0].constraint->enumeration == slot->constraint->enumeration;
  return wraps ? tn_attr_parameters(value).items[0] : value;
}

// `<...>`. For a defined op without properties, it gives the empty dictionary.
static const node *read_properties(tn_parser *parser, const void *kind) {
  const schema *defined = ((tn_kind)kind)->schema;
  const char *start = parser->cursor;
  advance_to(parser, start + 1);
  tn_attr given = tn_parse_attr(parser, NULL);
  if (!given || !expect_char(parser, '>'))
    return NULL;
  if (!defined)
    return attr_node(given);
  if (!tn_attr_is(given, TN_ATTR_DICTIONARY)) {
    fail_at(parser, start, "the properties of '%s' must be a dictionary", defined->name.data);
    return NULL;
  }
  attr_draft *attrs = &parser->draft->attrs;
  attr_draft_start(attrs, defined);
  tn_named_attrs entries = tn_dictionary_attr_entries(given);
  TN_FOR_EACH (entry, entries) {
    const field *slot = attr_field(defined, entry->name);
    if (!slot) {
      fail_unknown_property(parser, start, defined, tn_string_attr_value(entry->name));
      return NULL;
    }
    attrs->slots.items[slot->position] = unwrapped(slot, entry->value);
  }
  return attrs->slots.count ? attr_draft_properties(attrs) : attr_node(given);
}

static const char *guess_properties_end(const tn_parser *parser) {
  const char *brace = parser->cursor;
  do
    brace = find_ahead(parser, brace + 1, '}');
  while (brace && brace[1] != '>' && brace - parser->cursor < GUESS_REACH);
  return brace && brace[1] == '>' ? brace + 2 : NULL;
}

static const node *read_op_type(tn_parser *parser, const void *role) {
  (void)role;
  const char *start = parser->cursor;
  tn_type type = tn_parse_type(parser);
  if (type && tn_type_kind_of(type) != TN_TYPE_FUNCTION) {
    fail_at(parser, start, "expected a function type, such as (i32) -> i32");
    return NULL;
  }
  return type_node(type);
}

// An op's type ends its line, unless a location follows.
static const char *guess_op_type_end(const tn_parser *parser) {
  const char *start = parser->cursor, *end = find_ahead(parser, start, '\n');
  if (!end || end == start)
    return NULL;
  end -= end[-1] == '\r';
  const char *location = end[-1] == ')' ? memmem(start, (size_t)(end - start), " loc(", 5) : NULL;
  return location ? location : end;
}

static bool read_generic_lists(tn_parser *parser, const node **properties) {
  draft *self = parser->draft;
  if (!expect_char(parser, '('))
    return false;
  for (bool more = *parser->cursor != ')'; more; more = accept_char(parser, ','))
    if (!read_operand_use(parser, &self->groups.items[FIELD_OPERAND]))
      return false;
  if (!expect_char(parser, ')'))
    return false;
  if (accept_char(parser, '[')) {
    do
      if (!read_successor(parser, NULL))
        return false;
    while (accept_char(parser, ','));
    if (!expect_char(parser, ']'))
      return false;
  }
  if (*parser->cursor == '<') {
    *properties = read_once(parser, guess_properties_end(parser), read_properties, self->kind);
    if (!*properties)
      return false;
  }
  if (!accept_char(parser, '('))
    return true;
  do
    if (!read_region(parser, NULL))
      return false;
  while (accept_char(parser, ','));
  return expect_char(parser, ')');
}

// What an op without operands need not say.
static tn_attr empty_group_sizes(tn_context *context, const schema *defined) {
  size_t count = defined->fields[FIELD_OPERAND].count;
  int64_t *zeros = tn_allocate(count, sizeof(int64_t));
  tn_attr sizes = sizes_attr(context, (tn_integers){zeros, count});
  tn_free(zeros);
  return sizes;
}

// A defined op's properties may also be among its attributes, or be left to their defaults.
static void set_generic_attrs(tn_parser *parser, tn_op *op, const node *properties, tn_attr given) {
  const schema *defined = op->kind->schema;
  op->attributes = given && attr_node(given)->child_count ? given : NULL;
  op->properties = !defined || defined->fields[FIELD_ATTR].count ? properties : NULL;
  if (!defined || !defined->fields[FIELD_ATTR].count)
    return;
  const field *implied = op->operand_count ? NULL : defined->group_sizes[FIELD_OPERAND];
  if (properties && !op->attributes && (!implied || properties->children[implied->position]))
    return;
  attr_draft *attrs = &parser->draft->attrs;
  attr_draft_start(attrs, defined);
  if (implied)
    attrs->slots.items[implied->position] = empty_group_sizes(parser->context, defined);
  attr_draft_add_all(attrs, properties);
  attr_draft_add_all(attrs, attr_node(op->attributes));
  op->properties = attr_draft_properties(attrs);
  op->attributes = attr_draft_discardable(attrs, parser->context);
}

static tn_op *read_generic_form(tn_parser *parser) {
  const node *properties = NULL;
  if (!read_generic_lists(parser, &properties))
    return NULL;
  bool has_attributes = *parser->cursor == '{';
  tn_attr attributes = has_attributes ? read_dictionary_once(parser) : NULL;
  if ((has_attributes && !attributes) || !expect_char(parser, ':'))
    return NULL;
  const char *type_start = parser->cursor;
  tn_type type = node_type(read_once(parser, guess_op_type_end(parser), read_op_type, parser));
  if (!type)
    return NULL;
  const group_draft *uses = &parser->draft->groups.items[FIELD_OPERAND];
  tn_types inputs = tn_function_type_inputs(type), results = tn_function_type_results(type);
  if (inputs.count != uses->operands.count) {
    fail_at(parser, type_start, "expected %zu operand type%s but had %zu", uses->operands.count,
            uses->operands.count == 1 ? "" : "s", inputs.count);
    return NULL;
  }
  tn_op *op = allocate_drafted_op(parser, inputs.count, results.count);
  set_generic_attrs(parser, op, properties, attributes);
  for (size_t i = 0; i < results.count; i++)
    op->results[i]->type = results.items[i];
  for (size_t i = 0; i < inputs.count; i++) {
    tn_value *value = resolve_operand(parser, &uses->operands.items[i], inputs.items[i]);
    if (!value)
      return NULL;
    op_set_operand(op, i, value);
  }
  return op;
}

// ---- Op names

static tn_kind look_up_generic_name(tn_parser *parser) {
  const char *start = parser->cursor;
  tn_string name;
  if (!read_string(parser, &name))
    return NULL;
  if (!name.size || memchr(name.data, '\0', name.size)) {
    fail_at(parser, start, "an op's name cannot be empty or hold a NUL");
    return NULL;
  }
  tn_kind kind = kind_named(parser->context, name);
  return kind_is_usable(kind, source_location(parser->source, start)) ? kind : NULL;
}

static bool check_custom_form(tn_parser *parser, tn_kind kind, tn_string word) {
  const char *name = kind->name.data;
  if (!kind->dialect->definition && !kind->dialect->error)
    return fail_at(parser, word.data,
                   "'%s' is in custom syntax, but no plugin provides the dialect '%s'; "
                   "`mlir-opt --mlir-print-op-generic` gives a form that Tenon reads",
                   name, kind->dialect->name);
  if (!kind->schema && dialect_is_closed(kind->dialect)) {
    report_undefined(kind->dialect, SCHEMA_OP, kind->name, here(parser));
    return false;
  }
  if (!kind_is_usable(kind, here(parser)))
    return false;
  if (!has_custom_form(kind->schema))
    return fail_at(parser, word.data, "'%s' has no custom syntax here; write it as \"%s\"(...)",
                   name, name);
  const char *error = kind->schema->op.format ? format_of(kind->schema)->error : NULL;
  return !error ||
         fail_at(parser, word.data, "the plugin that defines '%s' has a mistake in its format: %s",
                 name, error);
}

static tn_kind look_up_custom_name(tn_parser *parser) {
  tn_string word = peek_word(parser);
  const char *prefix = memchr(word.data, '.', word.size) ? "" : parser->ops->default_dialect;
  if (!*prefix && !memchr(word.data, '.', word.size)) {
    fail_at(parser, word.data,
            "'%.*s' is not an operation here; an op's name starts with its dialect's",
            TN_STRING_ARGS(word));
    return NULL;
  }
  char *name = format_string("%s%s%.*s", prefix, *prefix ? "." : "", TN_STRING_ARGS(word));
  tn_kind kind = tn_kind_named(parser->context, name);
  tn_free(name);
  if (!check_custom_form(parser, kind, word))
    return NULL;
  skip_text(parser, word);
  return kind;
}

// Each spelling is looked up and checked once.
static tn_kind read_op_name(tn_parser *parser) {
  op_reader *self = parser->ops;
  const char *start = parser->cursor;
  bool is_generic = *start == '"';
  if (!is_generic && !char_is(*start, CHAR_WORD_START)) {
    fail_expected(parser, "an operation");
    return NULL;
  }
  tn_string spelling = {start, (size_t)(skip_while(start + 1, CHAR_WORD) - start) + is_generic};
  const void *role = is_generic ? NULL : self->default_dialect;
  tn_kind kind = text_map_get(&self->kinds, spelling, role);
  if (LIKELY(kind)) {
    skip_text(parser, spelling);
    return kind;
  }
  kind = is_generic ? look_up_generic_name(parser) : look_up_custom_name(parser);
  if (kind && parser->previous_end == start + spelling.size)
    *text_map_slot(&self->kinds, spelling, role) = (void *)kind;
  return kind;
}

// ---- The whole op

// `%a, %b:2 =`
static bool read_result_names(tn_parser *parser) {
  do {
    tn_string name = *parser->cursor == '%' ? peek_prefixed(parser) : (tn_string){0};
    if (name.size < 2)
      return fail_expected(parser, "a result's name");
    skip_text(parser, name);
    uint64_t count = 1;
    if (accept_char(parser, ':') && !read_count(parser, UINT32_MAX, &count))
      return false;
    if (!count)
      return fail_at(parser, name.data, "a name must stand for at least one result");
    TN_PUSH(parser->ops->result_names, (result_name){name.data, (uint32_t)count});
  } while (accept_char(parser, ','));
  return expect_char(parser, '=');
}

static bool define_results(tn_parser *parser, tn_op *op, size_t first_name) {
  op_reader *self = parser->ops;
  const result_name *names = self->result_names.items + first_name;
  size_t name_count = self->result_names.count - first_name, total = 0;
  self->result_names.count = first_name;
  for (size_t i = 0; i < name_count; i++)
    total += names[i].count;
  if (total != op->result_count)
    return fail_at(parser, names->at, "operation defines %u results but was provided %zu to bind",
                   op->result_count, total);
  for (size_t i = 0, next = 0; i < name_count; next += names[i++].count)
    if (!define_values(parser, names[i].at, op->results[next], names[i].count))
      return false;
  return true;
}

static tn_op *read_in_custom_form(tn_parser *parser, tn_kind kind) {
  op_reader *self = parser->ops;
  const char *outer_dialect = self->default_dialect;
  self->default_dialect =
      kind->definition->default_dialect ? kind->definition->default_dialect : "";
  bool is_read = read_custom_form(parser);
  self->default_dialect = outer_dialect;
  return is_read ? build_custom_op(parser) : NULL;
}

bool read_op(tn_parser *parser, tn_block *block) {
  op_reader *self = parser->ops;
  size_t first_name = self->result_names.count;
  bool has_names = *parser->cursor == '%';
  if (has_names && !read_result_names(parser))
    return false;
  const char *start = parser->cursor;
  tn_kind kind = read_op_name(parser);
  if (!kind)
    return false;
  bool is_generic = *start == '"';
  draft *read = draft_push(parser, is_generic ? NULL : kind->schema);
  read->start = start;
  read->kind = kind;
  tn_op *op = is_generic ? read_generic_form(parser) : read_in_custom_form(parser, kind);
  tn_string later_alias;
  if (!op || !read_optional_location(parser, &op->location, &later_alias))
    return false;
  draft_pop(parser);
  if (later_alias.size)
    TN_PUSH(self->later_locations, (later_location){&op->location, later_alias});
  op_insert(op, block, NULL);
  return !has_names || define_results(parser, op, first_name);
}
