// Reads locations.
#include "text/builtin_syntax.h"

static const node *read_location_part(tn_parser *parser);

static bool read_coordinate(tn_parser *parser, const char *what, uint32_t *coordinate) {
  uint64_t value = 0;
  bool ok = read_natural(parser, what, UINT32_MAX, &value);
  *coordinate = (uint32_t)value;
  return ok;
}

// `1`, `1:2`, `1:2 to :4` or `1:2 to 3:4`.
static bool read_range(tn_parser *parser, file_range *range) {
  if (!read_coordinate(parser, "a line number", &range->line))
    return false;
  range->end_line = range->line;
  if (!accept_char(parser, ':'))
    return true;
  if (!read_coordinate(parser, "a column number", &range->column))
    return false;
  range->end_column = range->column;
  if (!tn_accept(parser, "to"))
    return true;
  return (*parser->cursor == ':' || read_coordinate(parser, "a line number", &range->end_line)) &&
         expect_char(parser, ':') && read_coordinate(parser, "a column number", &range->end_column);
}

static const node *read_file_or_name(tn_parser *parser) {
  const node *name = attr_node(tn_parse_string(parser)), *child = NULL;
  if (!name)
    return NULL;
  if (accept_char(parser, ':')) {
    file_range range = {0};
    return read_range(parser, &range)
               ? builtin_node(parser->context, TN_ATTR_FILE_LOCATION, NODES(name), BYTES_OF(range))
               : NULL;
  }
  if (accept_char(parser, '(')) {
    child = read_location_part(parser);
    if (!child || !expect_char(parser, ')'))
      return NULL;
  }
  bool has_child = child && child->kind != TN_ATTR_UNKNOWN_LOCATION;
  return builtin_node(parser->context, TN_ATTR_NAME_LOCATION, NODES(name, has_child ? child : NULL),
                      NO_BYTES);
}

static const node *read_call_site(tn_parser *parser) {
  const node *callee = expect_char(parser, '(') ? read_location_part(parser) : NULL;
  if (!callee || !tn_expect(parser, "at"))
    return NULL;
  const node *caller = read_location_part(parser);
  if (!caller || !expect_char(parser, ')'))
    return NULL;
  return builtin_node(parser->context, TN_ATTR_CALL_SITE_LOCATION, NODES(callee, caller), NO_BYTES);
}

static const node *read_fused(tn_parser *parser) {
  const node *metadata = NULL;
  if (accept_char(parser, '<')) {
    metadata = read_attr(parser);
    if (!metadata || !expect_char(parser, '>'))
      return NULL;
  }
  size_t base = parser->nodes.count;
  if (!expect_char(parser, '[') || !read_list(parser, ']', read_location_part))
    return NULL;
  return fused_location(parser->context, pop_nodes(parser, base), metadata);
}

// Returns `read`, which may be NULL, unless it is another kind of attribute.
static const node *as_location(tn_parser *parser, const char *start, const node *read) {
  if (!read || is_location(read))
    return read;
  return REFUSE(parser, start, "expected a location, found %s", tn_attr_text(node_attr(read)));
}

static const node *read_location_part(tn_parser *parser) {
  const char *start = parser->cursor;
  if (*start == '#')
    return as_location(parser, start, read_attr(parser));
  if (!enter(parser))
    return NULL;
  const node *read = NULL;
  if (*start == '"')
    read = read_file_or_name(parser);
  else if (tn_accept(parser, "fused"))
    read = read_fused(parser);
  else if (tn_accept(parser, "callsite"))
    read = read_call_site(parser);
  else if (tn_accept(parser, "unknown"))
    read = unknown_location(parser->context);
  else
    fail_expected(parser, "a location");
  leave(parser);
  return within_limits(parser, start, read);
}

const node *read_location(tn_parser *parser, tn_type type) {
  (void)type;
  const node *read = expect_char(parser, '(') ? read_location_part(parser) : NULL;
  return read && expect_char(parser, ')') ? read : NULL;
}

static bool set_location(const node *read, tn_location *location) {
  if (read)
    *location = tn_location_attr_value(node_attr(read));
  return read;
}

bool read_trailing_location(tn_parser *parser, tn_location *location, tn_string *later) {
  *later = (tn_string){0};
  if (!tn_expect(parser, "loc") || !expect_char(parser, '('))
    return false;
  tn_string name = *parser->cursor == '#' ? peek_prefixed(parser) : (tn_string){0};
  if (name.size <= 1 || memchr(name.data, '.', name.size))
    return set_location(read_location_part(parser), location) && expect_char(parser, ')');
  const node *known = find_alias(parser, name);
  if (!known)
    *later = name;
  else if (!set_location(as_location(parser, name.data, known), location))
    return false;
  skip_text(parser, name);
  return expect_char(parser, ')');
}

bool resolve_location_alias(tn_parser *parser, tn_string name, tn_location *location) {
  return set_location(as_location(parser, name.data, resolve_alias(parser, name)), location);
}
