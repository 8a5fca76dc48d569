// Reads attributes: the choice among them, and those that need no file of their own.
#include <inttypes.h>

#include "text/builtin_syntax.h"

bool read_list(tn_parser *parser, char close, const node *(*read_item)(tn_parser *parser)) {
  if (accept_char(parser, close))
    return true;
  do {
    if (!push_node(parser, read_item(parser)))
      return false;
  } while (accept_char(parser, ','));
  return accept_char(parser, close) ||
         fail_expected(parser, (char[]){'\'', ',', '\'', ' ', 'o', 'r', ' ', '\'', close, '\'', 0});
}

// Forty aliases that each use the one before twice would take terabytes to write. Without aliases
// a node weighs about as much as its text, but for numbers of very wide types.
const node *within_limits(tn_parser *parser, const char *start, const node *read) {
  enum { EXPANSION_LIMIT = 1 << 24 };
  if (LIKELY(!read || (read->depth <= NESTING_LIMIT && read->weight <= EXPANSION_LIMIT)))
    return read;
  if (read->depth > NESTING_LIMIT)
    return REFUSE(parser, start, "this nests more than %d levels deep", NESTING_LIMIT);
  if (read->weight - EXPANSION_LIMIT > 2 * parser->source->size || read->weight == UINT32_MAX)
    return REFUSE(parser, start, "this is too large once its aliases are written out");
  return read;
}

bool read_name(tn_parser *parser, const char *what, tn_string *name) {
  if (*parser->cursor == '"')
    return read_string(parser, name);
  *name = peek_word(parser);
  if (!name->size)
    return fail_expected(parser, what);
  skip_text(parser, *name);
  return true;
}

// ---- Arrays and dictionaries

static const node *read_array(tn_parser *parser) {
  const char *start = parser->cursor;
  size_t base = parser->nodes.count;
  if (!enter(parser) || !expect_char(parser, '[') || !read_list(parser, ']', read_attr))
    return NULL;
  leave(parser);
  return within_limits(
      parser, start,
      builtin_node(parser->context, TN_ATTR_ARRAY, pop_nodes(parser, base), NO_BYTES));
}

// Pushes the name, and returns the value.
static const node *read_entry(tn_parser *parser) {
  const char *start = parser->cursor;
  tn_string name;
  if (!read_name(parser, "an attribute's name", &name))
    return NULL;
  if (!name.size)
    return REFUSE(parser, start, "an attribute's name cannot be empty");
  push_node(parser, attr_node(tn_string_attr(parser->context, name)));
  return accept_char(parser, '=') ? read_attr(parser) : attr_node(tn_unit_attr(parser->context));
}

static const node *read_dictionary_node(tn_parser *parser, const void *role) {
  (void)role;
  return attr_node(read_dictionary(parser));
}

tn_attr read_dictionary_once(tn_parser *parser) {
  const char *brace = find_ahead(parser, parser->cursor, '}');
  return node_attr(read_once(parser, brace ? brace + 1 : NULL, read_dictionary_node, NULL));
}

tn_attr read_dictionary(tn_parser *parser) {
  const char *start = parser->cursor;
  size_t base = parser->nodes.count;
  if (!enter(parser) || !expect_char(parser, '{') || !read_list(parser, '}', read_entry))
    return NULL;
  leave(parser);
  node_list parts = pop_nodes(parser, base);
  tn_attr repeated = NULL;
  tn_attr dictionary = dictionary_of_unique(parser->context, (tn_named_attr *)parts.items,
                                            parts.count / 2, &repeated);
  if (!dictionary)
    return REFUSE(parser, start, "duplicate key '%s' in this dictionary",
                  tn_string_attr_value(repeated).data);
  return node_attr(within_limits(parser, start, attr_node(dictionary)));
}

// ---- Strings and symbols

tn_attr tn_parse_string(tn_parser *parser) {
  tn_string value;
  return read_string(parser, &value) ? tn_string_attr(parser->context, value) : NULL;
}

tn_attr tn_parse_symbol_name(tn_parser *parser) {
  const char *at = parser->cursor;
  if (*at != '@' || (at[1] != '"' && !char_is(at[1], CHAR_WORD_START))) {
    fail_expected(parser, "a symbol, such as @name or @\"any text\"");
    return NULL;
  }
  parser->cursor++;
  tn_string name;
  return read_name(parser, "a name", &name) ? tn_string_attr(parser->context, name) : NULL;
}

static const node *read_string_attr(tn_parser *parser, tn_type type) {
  tn_attr plain = tn_parse_string(parser);
  if (plain && !type && accept_char(parser, ':')) {
    type = tn_parse_type(parser);
    if (!type)
      return NULL;
  }
  if (!plain || !type || node_is(type_node(type), TN_TYPE_NONE))
    return attr_node(plain);
  return builtin_node(parser->context, TN_ATTR_STRING, NODES(type_node(type)),
                      tn_string_attr_value(plain));
}

// A single colon is left for whatever follows the symbol.
static bool accept_double_colon(tn_parser *parser) {
  const char *cursor = parser->cursor, *previous_end = parser->previous_end;
  bool has_one = accept_char(parser, ':');
  if (has_one && accept_char(parser, ':'))
    return true;
  parser->cursor = cursor;
  parser->previous_end = previous_end;
  return false;
}

static const node *read_symbol_ref(tn_parser *parser) {
  size_t base = parser->nodes.count;
  do {
    if (!push_node(parser, attr_node(tn_parse_symbol_name(parser))))
      return NULL;
  } while (accept_double_colon(parser));
  return builtin_node(parser->context, TN_ATTR_SYMBOL_REF, pop_nodes(parser, base), NO_BYTES);
}

// ---- Attributes that start with a keyword

static bool read_extent(tn_parser *parser, int64_t *extent) {
  *extent = TN_DYNAMIC;
  if (accept_char(parser, '?'))
    return true;
  bool is_negative = accept_char(parser, '-');
  uint64_t size = 0;
  if (!read_natural(parser, "an integer or '?'", INT64_MAX, &size))
    return false;
  *extent = is_negative ? -(int64_t)size : (int64_t)size;
  return true;
}

static bool read_offset(tn_parser *parser, int64_t *offset) {
  return tn_expect(parser, "offset") && expect_char(parser, ':') && read_extent(parser, offset);
}

static const node *read_strided_layout(tn_parser *parser, tn_type type) {
  (void)type;
  TN_VECTOR(int64_t) strides = {0};
  int64_t offset = 0;
  bool ok = expect_char(parser, '<') && expect_char(parser, '[');
  for (bool more = ok && *parser->cursor != ']'; more; more = ok && accept_char(parser, ',')) {
    TN_PUSH(strides, 0);
    ok = read_extent(parser, &TN_LAST(strides));
  }
  ok = ok && expect_char(parser, ']') &&
       (!accept_char(parser, ',') || read_offset(parser, &offset)) && expect_char(parser, '>');
  tn_attr layout =
      ok ? tn_strided_layout_attr(parser->context, TN_AS(tn_integers, strides), offset) : NULL;
  TN_RELEASE(strides);
  return attr_node(layout);
}

// A number means one attribute throughout its file.
static const node *read_distinct(tn_parser *parser, tn_type type) {
  const char *start = parser->cursor;
  tn_context *context = parser->context;
  distinct_identity identity = {parser->source, 0};
  if (!expect_char(parser, '[') ||
      !read_natural(parser, "the number of a distinct attribute", UINT64_MAX, &identity.number) ||
      !expect_char(parser, ']') || !expect_char(parser, '<'))
    return NULL;
  tn_attr referenced = *parser->cursor == '>' ? tn_unit_attr(context) : tn_parse_attr(parser, type);
  if (!referenced || !expect_char(parser, '>'))
    return NULL;
  node_key key = {.kind = NODE_BINDING, .bytes = &identity, .byte_count = sizeof identity};
  tn_attr first = node_bind(context, &key, referenced);
  if (first != referenced)
    return REFUSE(parser, start, "distinct[%" PRIu64 "] already stands for %s", identity.number,
                  tn_attr_text(first));
  return builtin_node(context, TN_ATTR_DISTINCT, NODES(attr_node(referenced)), BYTES_OF(identity));
}

static const node *read_unit(tn_parser *parser, tn_type type) {
  (void)type;
  return attr_node(tn_unit_attr(parser->context));
}

static const node *read_false(tn_parser *parser, tn_type type) {
  (void)type;
  return attr_node(tn_bool_attr(parser->context, false));
}

static const node *read_true(tn_parser *parser, tn_type type) {
  (void)type;
  return attr_node(tn_bool_attr(parser->context, true));
}

static const struct keyword_rule {
  const char *keyword;
  const node *(*read)(tn_parser *parser, tn_type type);
} keyword_rules[] = {
    {"loc", read_location},
    {"array", read_dense_array},
    {"true", read_true},
    {"false", read_false},
    {"unit", read_unit},
    {"dense", read_dense_elements},
    {"distinct", read_distinct},
    {"affine_map", read_affine_map},
    {"affine_set", read_affine_set},
    {"strided", read_strided_layout},
    {"sparse", read_sparse_elements},
    {"dense_resource", read_dense_resource},
};

static const node *read_keyword_attr(tn_parser *parser, tn_type type) {
  const char *start = parser->cursor;
  tn_string word = peek_word(parser);
  for (const struct keyword_rule *rule = keyword_rules;
       rule < keyword_rules + TN_COUNT(keyword_rules); rule++) {
    if (*start != *rule->keyword || !tn_string_is(word, rule->keyword))
      continue;
    skip_text(parser, word);
    if (!enter(parser))
      return NULL;
    const node *read = rule->read(parser, type);
    leave(parser);
    return within_limits(parser, start, read);
  }
  if (tn_peek_type(parser))
    return read_type(parser);
  fail_expected(parser, "an attribute");
  return NULL;
}

// ---- Any attribute

tn_attr tn_parse_attr(tn_parser *parser, tn_type type) {
  switch (*parser->cursor) {
  case '#':
    return node_attr(read_dialect_item(parser, type));
  case '"':
    return node_attr(read_string_attr(parser, type));
  case '@':
    return node_attr(read_symbol_ref(parser));
  case '[':
    return node_attr(read_array(parser));
  case '{':
    return read_dictionary(parser);
  default:
    return node_attr(*parser->cursor == '-' || char_is(*parser->cursor, CHAR_DIGIT)
                         ? read_number(parser, type)
                         : read_keyword_attr(parser, type));
  }
}

const node *read_attr(tn_parser *parser) { return attr_node(tn_parse_attr(parser, NULL)); }
