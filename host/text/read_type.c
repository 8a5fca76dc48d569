// Reads the builtin types.
#include "ir/affine.h"
#include "text/builtin_syntax.h"

// ---- Scalars

// The length of the `i`, `si` or `ui` that `word` starts with if only digits follow, or else 0.
static size_t integer_prefix(tn_string word) {
  size_t prefix = word.data[0] == 's' || word.data[0] == 'u' ? 2 : 1;
  bool is_integer = word.size > prefix && word.data[prefix - 1] == 'i' &&
                    skip_while(word.data + prefix, CHAR_DIGIT) == word.data + word.size;
  return is_integer ? prefix : 0;
}

static const node *integer_type(tn_parser *parser, tn_string word, size_t prefix) {
  uint32_t width = 0;
  for (size_t i = prefix; i < word.size; i++) {
    width = 10 * width + (uint32_t)(word.data[i] - '0');
    if (width > INTEGER_WIDTH_LIMIT)
      return REFUSE(parser, word.data, "an integer type has at most %d bits", INTEGER_WIDTH_LIMIT);
  }
  tn_signedness sign = prefix == 1 ? TN_SIGNLESS : word.data[0] == 's' ? TN_SIGNED : TN_UNSIGNED;
  return type_node(tn_integer_type_with_sign(parser->context, width, sign));
}

// ---- Shapes

typedef struct shape {
  TN_VECTOR(int64_t) sizes;
  TN_VECTOR(bool) scalable;
  bool is_unranked;
} shape;

static bool read_shape(tn_parser *parser, shape *self) {
  self->is_unranked = accept_char(parser, '*');
  if (self->is_unranked)
    return expect_char(parser, 'x');
  while (*parser->cursor == '?' || char_is(*parser->cursor, CHAR_DIGIT)) {
    int64_t size = TN_DYNAMIC;
    if (!tn_parse_dimension(parser, &size))
      return false;
    TN_PUSH(self->sizes, size);
  }
  return true;
}

static bool read_vector_shape(tn_parser *parser, shape *self) {
  while (*parser->cursor == '[' || char_is(*parser->cursor, CHAR_DIGIT)) {
    const char *start = parser->cursor;
    bool is_scalable = accept_char(parser, '[');
    uint64_t size = 0;
    if (!read_count(parser, INT64_MAX, &size) || (is_scalable && !expect_char(parser, ']')) ||
        !expect_char(parser, 'x'))
      return false;
    if (!size)
      return fail_at(parser, start, "the sizes of a vector must be positive");
    TN_PUSH(self->sizes, (int64_t)size);
    TN_PUSH(self->scalable, is_scalable);
  }
  return true;
}

// ---- Containers

#define KIND(name) (1U << TN_TYPE_##name)

// The elements that a container may have. A type of an undefined dialect may be anything.
typedef struct element_rule {
  const char *container;
  unsigned kinds;
  uint32_t dialect_flag; // that admits a dialect's type
} element_rule;

enum { SCALARS = KIND(INTEGER) | KIND(INDEX) | KIND(FLOAT) };

static const element_rule complex_rule = {"complex number", KIND(INTEGER) | KIND(FLOAT), 0};
static const element_rule vector_rule = {"vector", SCALARS | KIND(OPAQUE), TN_VECTOR_ELEMENT};
static const element_rule tensor_rule = {
    "tensor", SCALARS | KIND(COMPLEX) | KIND(VECTOR) | KIND(OPAQUE) | KIND(DIALECT), 0};
static const element_rule memref_rule = {"memref",
                                         SCALARS | KIND(COMPLEX) | KIND(VECTOR) | KIND(OPAQUE) |
                                             KIND(MEMREF) | KIND(UNRANKED_MEMREF),
                                         TN_MEMREF_ELEMENT};

static tn_type read_element(tn_parser *parser, const element_rule *rule) {
  const char *start = parser->cursor;
  tn_type element = tn_parse_type(parser);
  if (!element || rule->kinds >> tn_type_kind_of(element) & 1)
    return element;
  const schema *defined = type_node(element)->schema;
  if (defined && defined->data.flags & rule->dialect_flag)
    return element;
  return REFUSE(parser, start, "a %s cannot have elements of type '%s'", rule->container,
                tn_type_text(element));
}

static tn_type read_complex(tn_parser *parser, shape *unused) {
  (void)unused;
  tn_type element = read_element(parser, &complex_rule);
  return element ? tn_complex_type(element) : NULL;
}

static tn_type read_tuple(tn_parser *parser, shape *unused) {
  (void)unused;
  size_t base = parser->nodes.count;
  for (bool more = *parser->cursor != '>'; more; more = accept_char(parser, ','))
    if (!push_node(parser, read_type(parser)))
      return NULL;
  return node_type(
      builtin_node(parser->context, NODE_TYPE + TN_TYPE_TUPLE, pop_nodes(parser, base), NO_BYTES));
}

static tn_type read_vector(tn_parser *parser, shape *self) {
  tn_type element = read_vector_shape(parser, self) ? read_element(parser, &vector_rule) : NULL;
  return element ? tn_vector_type(TN_AS(tn_integers, self->sizes), self->scalable.items, element)
                 : NULL;
}

static tn_type read_tensor(tn_parser *parser, shape *self) {
  tn_type element = read_shape(parser, self) ? read_element(parser, &tensor_rule) : NULL;
  if (!element)
    return NULL;
  tn_attr encoding = NULL;
  if (accept_char(parser, ',') && *parser->cursor != '>') {
    if (self->is_unranked)
      return REFUSE(parser, parser->cursor, "an unranked tensor cannot have an encoding");
    if (tn_peek(parser, "strided"))
      return REFUSE(parser, parser->cursor, "a tensor cannot have a layout; a memref can");
    encoding = tn_parse_attr(parser, NULL);
    if (!encoding)
      return NULL;
  }
  return self->is_unranked ? tn_unranked_tensor_type(element)
                           : tn_tensor_type(TN_AS(tn_integers, self->sizes), element, encoding);
}

static const char *layout_problem(tn_attr layout, const shape *self) {
  if (self->is_unranked)
    return "an unranked memref cannot have a layout";
  if (tn_attr_is(layout, TN_ATTR_AFFINE_MAP) &&
      tn_affine_map_attr_dimension_count(layout) != self->sizes.count)
    return "the layout map must have one dimension for each of the memref's";
  if (tn_attr_is(layout, TN_ATTR_STRIDED_LAYOUT) &&
      tn_strided_layout_attr_strides(layout).count != self->sizes.count)
    return "the layout must have one stride for each dimension of the memref";
  return NULL;
}

static const char *space_problem(tn_attr space) {
  const unsigned kinds = 1U << TN_ATTR_INTEGER | 1U << TN_ATTR_STRING | 1U << TN_ATTR_DICTIONARY |
                         1U << TN_ATTR_DIALECT | 1U << TN_ATTR_OPAQUE;
  return kinds >> tn_attr_kind_of(space) & 1
             ? NULL
             : "a memory space is an integer, a string, a dictionary or a dialect's attribute";
}

static tn_type read_memref(tn_parser *parser, shape *self) {
  tn_type element = read_shape(parser, self) ? read_element(parser, &memref_rule) : NULL;
  if (!element)
    return NULL;
  tn_attr layout = NULL, space = NULL;
  while (accept_char(parser, ',')) {
    const char *start = parser->cursor;
    tn_attr part = tn_parse_attr(parser, NULL);
    if (!part)
      return NULL;
    // Only its place can tell that an undefined dialect's attribute is a layout.
    bool is_layout = tn_attr_is(part, TN_ATTR_AFFINE_MAP) ||
                     tn_attr_is(part, TN_ATTR_STRIDED_LAYOUT) ||
                     (tn_attr_is(part, TN_ATTR_OPAQUE) && !layout && *parser->cursor == ',');
    const char *problem = space       ? "the memory space must be the last part of a memref"
                          : is_layout ? layout_problem(part, self)
                                      : space_problem(part);
    if (problem)
      return REFUSE(parser, start, "%s", problem);
    *(is_layout ? &layout : &space) = part;
  }
  return self->is_unranked
             ? tn_unranked_memref_type(element, space)
             : tn_memref_type(TN_AS(tn_integers, self->sizes), element, layout, space);
}

typedef struct container {
  const char *keyword;
  tn_type (*read)(tn_parser *parser, shape *scratch); // what is between the angle brackets
} container;

static const container *container_named(tn_string word) {
  static const container containers[] = {
      {"memref", read_memref},   {"tensor", read_tensor}, {"vector", read_vector},
      {"complex", read_complex}, {"tuple", read_tuple},
  };
  for (size_t i = 0; i < TN_COUNT(containers); i++)
    if (*word.data == *containers[i].keyword && tn_string_is(word, containers[i].keyword))
      return &containers[i];
  return NULL;
}

static const node *read_container(tn_parser *parser, const void *role) {
  const container *self = role;
  const char *start = parser->cursor;
  advance_to(parser, start + strlen(self->keyword));
  if (!enter(parser) || !expect_char(parser, '<'))
    return NULL;
  shape scratch = {0};
  tn_type type = self->read(parser, &scratch);
  TN_RELEASE(scratch.sizes);
  TN_RELEASE(scratch.scalable);
  if (!type || !expect_char(parser, '>'))
    return NULL;
  leave(parser);
  return within_limits(parser, start, type_node(type));
}

// ---- Any type

tn_type read_function_type(tn_parser *parser) {
  const char *start = parser->cursor;
  size_t base = parser->nodes.count;
  if (!enter(parser) || !expect_char(parser, '(') || !read_list(parser, ')', read_type) ||
      !tn_expect(parser, "->"))
    return NULL;
  size_t input_count = parser->nodes.count - base;
  if (accept_char(parser, '(') ? !read_list(parser, ')', read_type)
                               : !push_node(parser, read_type(parser)))
    return NULL;
  leave(parser);
  return node_type(within_limits(parser, start,
                                 builtin_node(parser->context, NODE_TYPE + TN_TYPE_FUNCTION,
                                              pop_nodes(parser, base), BYTES_OF(input_count))));
}

// The types whose name is all there is to them, but for integers.
static tn_type named_type(tn_context *context, tn_string word) {
  if (tn_string_is(word, "index"))
    return tn_index_type(context);
  return tn_string_is(word, "none") ? tn_none_type(context) : float_type_named(context, word);
}

bool tn_peek_type(const tn_parser *parser) {
  tn_string word = peek_word(parser);
  return *parser->cursor == '!' || *parser->cursor == '(' || integer_prefix(word) ||
         container_named(word) || named_type(parser->context, word);
}

const node *read_type(tn_parser *parser) {
  if (*parser->cursor == '!')
    return read_dialect_item(parser, NULL);
  if (*parser->cursor == '(')
    return type_node(read_function_type(parser));
  tn_string word = peek_word(parser);
  size_t prefix = integer_prefix(word);
  const node *type =
      prefix ? integer_type(parser, word, prefix) : type_node(named_type(parser->context, word));
  if (type || prefix) {
    skip_text(parser, word);
    return type;
  }
  const container *kind = container_named(word);
  if (!kind) {
    fail_expected(parser, "a type");
    return NULL;
  }
  const char *open = word.data + word.size;
  return read_once(parser, *open == '<' ? guess_bracket_end(open) : NULL, read_container, kind);
}

tn_type tn_parse_type(tn_parser *parser) { return node_type(read_type(parser)); }

const node *read_colon_type(tn_parser *parser, tn_type type) {
  if (type)
    return type_node(type);
  return expect_char(parser, ':') ? read_type(parser) : NULL;
}
