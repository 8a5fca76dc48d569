// Writes dense arrays, dense and sparse elements, and dense resources.
#include "text/builtin_syntax.h"

// More elements than this are written in hexadecimal.
enum { LONGEST_LITERAL = 100 };

void write_dense_array(tn_printer *printer, const node *self) {
  const node *element = self->children[0];
  tn_integers words = tn_dense_array_attr_items(node_attr(self));
  put(printer, "array<");
  write_node(printer, element);
  for (size_t i = 0; i < words.count; i += words_for(scalar_of(element).width)) {
    put(printer, i ? ", " : ": ");
    write_scalar(printer, element, (const uint64_t *)&words.items[i]);
  }
  put_char(printer, '>');
}

// ---- Dense elements

static tn_type type_of(const node *dense) { return node_type(dense->children[0]); }

static size_t element_count(const node *dense) {
  return (size_t)tn_type_element_count(type_of(dense));
}

static void write_part(tn_printer *printer, element_layout layout, const char *bytes) {
  number value;
  number_init(&value, layout.scalar);
  number_load(&value, bytes, layout.part_size);
  write_scalar(printer, layout.scalar, value.words);
  number_release(&value);
}

static void write_element(tn_printer *printer, const node *dense, element_layout layout,
                          size_t index) {
  const char *bytes = node_text(dense).data + index * layout.size;
  if (!layout.scalar) {
    tn_print_string(printer, node_text(dense->children[1 + index]));
  } else if (layout.size == layout.part_size) {
    write_part(printer, layout, bytes);
  } else {
    put_char(printer, '(');
    write_part(printer, layout, bytes);
    put_char(printer, ',');
    write_part(printer, layout, bytes + layout.part_size);
    put_char(printer, ')');
  }
}

// A bracket for each list that starts, or ends, just before the element at `index`.
static void write_brackets(tn_printer *printer, tn_integers shape, size_t index, char bracket) {
  for (size_t i = shape.count; i-- && index % (size_t)shape.items[i] == 0;) {
    put_char(printer, bracket);
    index /= (size_t)shape.items[i];
  }
}

// One-bit elements are packed eight to a byte.
static void write_hex(tn_printer *printer, tn_string bytes, bool packs_bits) {
  static const char digits[] = "0123456789ABCDEF";
  size_t size = packs_bits ? (bytes.size + 7) / 8 : bytes.size;
  put(printer, "\"0x");
  TN_RESERVE(printer->out, 2 * size + 256); // with room for the type, to save growing once more
  char *out = printer->out.items + printer->out.count;
  for (size_t i = 0; i < size; i++) {
    unsigned byte = packs_bits ? 0 : (unsigned char)bytes.data[i];
    for (size_t bit = 8 * i; packs_bits && bit < MIN(8 * i + 8, bytes.size); bit++)
      byte |= (unsigned)bytes.data[bit] << bit % 8;
    out[2 * i] = digits[byte >> 4];
    out[2 * i + 1] = digits[byte & 15];
  }
  printer->out.count += 2 * size;
  put_char(printer, '"');
}

static bool is_splat(const node *dense) {
  return tn_dense_elements_attr_is_splat(node_attr(dense));
}

static element_layout layout_of(const node *dense) {
  return element_layout_of(tn_type_element(type_of(dense)));
}

static void write_lists(tn_printer *printer, const node *dense) {
  element_layout layout = layout_of(dense);
  tn_integers shape = tn_type_shape(type_of(dense));
  size_t count = element_count(dense), step = !is_splat(dense);
  for (size_t i = 0; i < count; i++) {
    if (i)
      put(printer, ", ");
    write_brackets(printer, shape, i, '[');
    write_element(printer, dense, layout, i * step);
    write_brackets(printer, shape, i + 1, ']');
  }
}

static void write_literal(tn_printer *printer, const node *dense) {
  element_layout layout = layout_of(dense);
  if (is_splat(dense))
    write_element(printer, dense, layout, 0);
  else if (layout.scalar && element_count(dense) > LONGEST_LITERAL)
    write_hex(printer, node_text(dense), layout.size == 1 && is_bit_type(layout.scalar));
  else
    write_lists(printer, dense);
}

// A single number is read as one index, so it cannot go with several values.
static void write_indices(tn_printer *printer, const node *indices, const node *values) {
  if (is_splat(indices) && is_splat(values)) {
    write_literal(printer, indices);
  } else if (element_count(indices)) {
    write_lists(printer, indices);
  } else { // the type has rank 0
    for (size_t i = 0; i < element_count(values); i++)
      put(printer, i ? ", []" : "[[]");
    put_char(printer, ']');
  }
}

// ---- Any elements

static bool is_elided(const tn_printer *printer, const node *self) {
  if (self->kind == TN_ATTR_SPARSE_ELEMENTS)
    return is_elided(printer, self->children[0]) || is_elided(printer, self->children[1]);
  return printer->options.flags & TN_WRITE_ELIDE_ELEMENTS &&
         element_count(self) > printer->options.element_limit && !is_splat(self);
}

void write_elements(tn_printer *printer, const node *self) {
  if (self->kind == TN_ATTR_DENSE_RESOURCE) {
    put(printer, "dense_resource<");
    write_keyword_or_string(printer, node_text(self));
  } else if (is_elided(printer, self)) {
    put(printer, "dense_resource<__elided__");
  } else if (self->kind == TN_ATTR_SPARSE_ELEMENTS) {
    put(printer, "sparse<");
    if (element_count(self->children[1])) {
      write_indices(printer, self->children[0], self->children[1]);
      put(printer, ", ");
      write_literal(printer, self->children[1]);
    }
  } else {
    put(printer, "dense<");
    write_literal(printer, self);
  }
  put_char(printer, '>');
}
