// Reads dense arrays, dense and sparse elements, and dense resources.
//
// The type of elements comes after them. Rather than keep a token for each, the reader skips to the
// type, and then comes back to turn each literal straight into bytes.
#include "text/builtin_syntax.h"

// The most bytes of elements for each character of the file, beyond a fixed allowance. Without a
// limit a short list of `i16777215` would take gigabytes.
enum { BYTES_PER_CHARACTER = 64, FREE_BYTES = 1 << 26 };

static bool append_scalar(tn_parser *parser, const node *type, size_t size, buffer *bytes) {
  if (UNLIKELY(bytes->count > FREE_BYTES + BYTES_PER_CHARACTER * parser->source->size))
    return fail_at(parser, parser->cursor, "too many elements of so wide a type");
  number_literal literal;
  number value;
  number_init(&value, type);
  bool ok =
      read_number_literal(parser, &literal) && convert_literal(parser, &literal, type, &value);
  append_bytes(bytes, (const char *)value.words, size);
  number_release(&value);
  return ok;
}

// ---- Dense arrays

static bool read_array_items(tn_parser *parser, const node *element, buffer *bytes) {
  uint32_t width = scalar_of(element).width;
  for (bool more = accept_char(parser, ':'); more; more = accept_char(parser, ',')) {
    if (width == 1 && !peek_word(parser).size)
      return fail_expected(parser, "'true' or 'false'");
    if (!append_scalar(parser, element, words_for(width) * sizeof(uint64_t), bytes))
      return false;
  }
  return expect_char(parser, '>');
}

const node *read_dense_array(tn_parser *parser, tn_type type) {
  (void)type;
  if (!expect_char(parser, '<'))
    return NULL;
  const char *start = parser->cursor;
  const node *element = read_type(parser);
  if (!element)
    return NULL;
  if (!is_scalar_type(element) || node_is(element, TN_TYPE_INDEX) ||
      (scalar_of(element).width % 8 && !is_bit_type(element)))
    return REFUSE(parser, start, "an array holds 'i1', or integers or floats of whole bytes");
  buffer bytes = {0};
  tn_attr array = NULL;
  if (read_array_items(parser, element, &bytes))
    array = tn_dense_array_attr(
        node_type(element), (tn_integers){(int64_t *)bytes.items, bytes.count / sizeof(int64_t)});
  TN_RELEASE(bytes);
  return attr_node(array);
}

// ---- Literals

// One element, hexadecimal data, or nested lists of elements.
typedef struct elements_literal {
  const char *start;
  element_layout layout;
  TN_VECTOR(int64_t) shape; // of the lists
  bool is_rank_known;       // an element or an empty list has been seen
  buffer bytes;             // the elements, or pointers to them if they are strings
  bool is_hex;
} elements_literal;

static void release_literal(elements_literal *self) {
  TN_RELEASE(self->shape);
  TN_RELEASE(self->bytes);
}

static bool read_element(tn_parser *parser, elements_literal *self) {
  element_layout layout = self->layout;
  if (!layout.scalar) {
    tn_attr string = tn_parse_string(parser);
    append_bytes(&self->bytes, (const char *)&string, sizeof(tn_attr));
    return string;
  }
  if (layout.size == layout.part_size)
    return append_scalar(parser, layout.scalar, layout.size, &self->bytes);
  return expect_char(parser, '(') &&
         append_scalar(parser, layout.scalar, layout.part_size, &self->bytes) &&
         expect_char(parser, ',') &&
         append_scalar(parser, layout.scalar, layout.part_size, &self->bytes) &&
         expect_char(parser, ')');
}

static bool fail_ragged(tn_parser *parser, const char *at) {
  return fail_at(parser, at, "the lists of an elements literal must all have the same shape");
}

// The first list at each level sets the size that the others must have.
static bool read_nested(tn_parser *parser, elements_literal *self, size_t level) {
  const char *start = parser->cursor;
  bool is_list = *start == '[';
  if (self->is_rank_known && is_list != (level < self->shape.count))
    return fail_ragged(parser, start);
  if (!is_list) {
    self->is_rank_known = true;
    return read_element(parser, self);
  }
  if (!self->is_rank_known)
    TN_PUSH(self->shape, TN_DYNAMIC);
  if (!enter(parser) || !expect_char(parser, '['))
    return false;
  int64_t count = 0;
  for (bool more = *parser->cursor != ']'; more; more = accept_char(parser, ','), count++)
    if (!read_nested(parser, self, level + 1))
      return false;
  leave(parser);
  self->is_rank_known = true;
  int64_t *size = &self->shape.items[level];
  if (*size == TN_DYNAMIC)
    *size = count;
  return expect_char(parser, ']') && (*size == count || fail_ragged(parser, start));
}

bool is_hex_data(tn_string text) {
  if (text.size < 2 || text.size % 2 || text.data[0] != '0' || text.data[1] != 'x')
    return false;
  unsigned classes = CHAR_HEX;
  for (size_t i = 2; i < text.size; i++)
    classes &= char_classes[(unsigned char)text.data[i]];
  return classes;
}

static bool read_hex(tn_parser *parser, elements_literal *self) {
  tn_string text;
  if (!read_string(parser, &text))
    return false;
  if (!is_hex_data(text))
    return fail_at(parser, self->start, "expected \"0x\" and pairs of hexadecimal digits");
  size_t size = text.size / 2 - 1;
  TN_RESERVE(self->bytes, size + 1);
  char *restrict bytes = self->bytes.items;
  for (size_t i = 0; i < size; i++)
    bytes[i] = (char)(hex_value(text.data[2 * i + 2]) << 4 | hex_value(text.data[2 * i + 3]));
  self->bytes.count = size;
  self->is_hex = true;
  return true;
}

static bool read_literal(tn_parser *parser, tn_type element, elements_literal *self) {
  self->start = parser->cursor;
  self->layout = element_layout_of(element);
  return *parser->cursor == '"' && self->layout.scalar ? read_hex(parser, self)
                                                       : read_nested(parser, self, 0);
}

// In hexadecimal data, one-bit elements are packed eight to a byte, and a splat fills its byte.
static bool unpack_bits(buffer *bytes, uint64_t count) {
  uint8_t first = bytes->count ? (uint8_t)bytes->items[0] : 1;
  if (bytes->count == 1 && (first == 0 || first == UINT8_MAX))
    count = 1;
  if (bytes->count != (count + 7) / 8)
    return false;
  TN_RESERVE(*bytes, count);
  for (size_t i = bytes->count = count; i--;)
    bytes->items[i] = (char)(bytes->items[i / 8] >> i % 8 & 1);
  return true;
}

// Whether the data is that of `count` elements, or of one. It clears any bits past their width.
static bool settle_hex(elements_literal *self, uint64_t count) {
  element_layout layout = self->layout;
  buffer *bytes = &self->bytes;
  if (is_bit_type(layout.scalar) && layout.size == 1)
    return unpack_bits(bytes, count);
  if (bytes->count != layout.size &&
      (bytes->count % layout.size || bytes->count / layout.size != count))
    return false;
  uint32_t width = scalar_of(layout.scalar).width;
  for (size_t end = layout.part_size; (width % 8 || !width) && end <= bytes->count;
       end += layout.part_size)
    bytes->items[end - 1] = (char)(bytes->items[end - 1] & ((1 << width % 8) - 1));
  return true;
}

static const node *finish_literal(tn_parser *parser, elements_literal *self, tn_type type) {
  tn_integers shape = tn_type_shape(type);
  if (self->is_hex && !settle_hex(self, (uint64_t)tn_type_element_count(type)))
    return REFUSE(parser, self->start, "the hexadecimal data has the wrong size for '%s'",
                  tn_type_text(type));
  if (self->shape.count &&
      (self->shape.count != shape.count ||
       memcmp(self->shape.items, shape.items, shape.count * sizeof(int64_t)) != 0))
    return REFUSE(parser, self->start, "the elements do not have the shape of '%s'",
                  tn_type_text(type));
  if (self->layout.scalar)
    return dense_elements(type, buffer_text(&self->bytes));
  return dense_strings(type, (node_list){(const node *const *)self->bytes.items,
                                         self->bytes.count / sizeof(tn_attr)});
}

// ---- Dense and sparse elements

// Moves past the `>` that ends the literals. Only strings and comments can hold another.
static bool skip_literals(tn_parser *parser) {
  for (tn_string skipped;;) {
    const char *stop = parser->cursor + strcspn(parser->cursor, ">\"/:");
    advance_to(parser, stop);
    if (*stop == '"') {
      if (!read_string(parser, &skipped))
        return false;
    } else if (parser->cursor == stop) {
      return expect_char(parser, '>');
    }
  }
}

// Reads `<...> : type`, where `read_body` takes what is between the brackets.
static const node *read_with_type(tn_parser *parser, tn_type given,
                                  const node *(*read_body)(tn_parser *parser, tn_type type)) {
  if (!expect_char(parser, '<'))
    return NULL;
  const char *body = parser->cursor;
  tn_type type = skip_literals(parser) ? node_type(read_colon_type(parser, given)) : NULL;
  if (!type)
    return NULL;
  if (tn_type_element_count(type) == TN_DYNAMIC)
    return REFUSE(parser, body, "elements need a type with a static shape, not '%s'",
                  tn_type_text(type));
  const char *end = parser->previous_end;
  parser->cursor = parser->previous_end = body;
  const node *elements = read_body(parser, type);
  if (!elements || !expect_char(parser, '>'))
    return NULL;
  advance_to(parser, end);
  return elements;
}

static const node *no_elements(tn_type type) {
  return attr_node(tn_dense_elements_attr(type, (tn_attrs){0}));
}

static const node *read_dense_body(tn_parser *parser, tn_type type) {
  if (*parser->cursor == '>')
    return tn_type_element_count(type)
               ? REFUSE(parser, parser->cursor, "'%s' needs elements", tn_type_text(type))
               : no_elements(type);
  elements_literal literal = {0};
  const node *elements = read_literal(parser, tn_type_element(type), &literal)
                             ? finish_literal(parser, &literal, type)
                             : NULL;
  release_literal(&literal);
  return elements;
}

const node *read_dense_elements(tn_parser *parser, tn_type type) {
  return read_with_type(parser, type, read_dense_body);
}

// A tensor with the shape of the literal's lists, or with `usual` if it has none.
static const node *read_sparse_part(tn_parser *parser, tn_type element, tn_integers usual) {
  elements_literal literal = {0};
  const node *part = NULL;
  if (read_literal(parser, element, &literal)) {
    tn_integers shape = literal.shape.count ? TN_AS(tn_integers, literal.shape) : usual;
    part = finish_literal(parser, &literal, tn_tensor_type(shape, element, NULL));
  }
  release_literal(&literal);
  return part;
}

static tn_integers shape_of(const node *elements) {
  return tn_type_shape(node_type(elements->children[0]));
}

static const char *sparse_problem(const node *indices, const node *values, tn_integers shape) {
  tn_integers table = shape_of(indices);
  bool has_rows = table.count == 2 && table.items[1] == (int64_t)shape.count;
  if (!has_rows && (table.count != 1 || shape.count != 1))
    return "each sparse index must have one number for each dimension";
  if (shape_of(values).count != 1 || shape_of(values).items[0] != table.items[0])
    return "there must be a flat list of values, one for each sparse index";
  const int64_t *numbers = node_bytes(indices);
  size_t stored = indices->byte_count / sizeof(int64_t);
  for (size_t i = 0; i < (size_t)table.items[0] * shape.count; i++)
    if ((uint64_t)numbers[i % stored] >= (uint64_t)shape.items[i % shape.count])
      return "a sparse index is outside the shape of the type";
  return NULL;
}

static const node *read_sparse_body(tn_parser *parser, tn_type type) {
  const char *start = parser->cursor;
  tn_type index = tn_integer_type(parser->context, 64), element = tn_type_element(type);
  int64_t rank = (int64_t)tn_type_shape(type).count;
  const node *indices, *values;
  if (*start == '>') {
    indices = no_elements(tn_tensor_type(TN_INTEGERS(0, rank), index, NULL));
    values = no_elements(tn_tensor_type(TN_INTEGERS(0), element, NULL));
  } else {
    indices = read_sparse_part(parser, index, TN_INTEGERS(1, rank));
    if (!indices || !expect_char(parser, ','))
      return NULL;
    values = read_sparse_part(parser, element, TN_INTEGERS(shape_of(indices).items[0]));
    if (!values)
      return NULL;
  }
  const char *problem = sparse_problem(indices, values, tn_type_shape(type));
  if (problem)
    return REFUSE(parser, start, "%s", problem);
  return builtin_node(parser->context, TN_ATTR_SPARSE_ELEMENTS,
                      NODES(indices, values, type_node(type)), NO_BYTES);
}

const node *read_sparse_elements(tn_parser *parser, tn_type type) {
  return read_with_type(parser, type, read_sparse_body);
}

// ---- Dense resources

const node *read_resource_handle(tn_parser *parser) {
  tn_string key;
  if (!expect_char(parser, '<') || !read_name(parser, "a resource's key", &key) ||
      !expect_char(parser, '>'))
    return NULL;
  return builtin_node(parser->context, TN_ATTR_DENSE_RESOURCE, NODES(NULL), key);
}

const node *read_dense_resource(tn_parser *parser, tn_type type) {
  const node *handle = read_resource_handle(parser);
  const char *start = parser->cursor;
  const node *shaped = handle ? read_colon_type(parser, type) : NULL;
  if (!shaped)
    return NULL;
  if (!tn_type_is_shaped(node_type(shaped)))
    return REFUSE(parser, start, "a dense resource needs a shaped type");
  return builtin_node(parser->context, TN_ATTR_DENSE_RESOURCE, NODES(shaped), node_text(handle));
}
