// Dense arrays and dense elements.
#include "ir/builtin.h"
#include "ir/expect.h"
#include "support/buffer.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "elements are copied to and from words");

// ---- Dense arrays

static int64_t normal_item(const node *element, int64_t item) {
  uint32_t width = scalar_of(element).width;
  if (width >= 64)
    return item;
  uint64_t bits = (uint64_t)item & last_word_mask(width);
  return node_is(element, TN_TYPE_FLOAT) ? (int64_t)bits : sign_extend(bits, width);
}

tn_attr tn_dense_array_attr(tn_type element, tn_integers items) {
  EXPECT_TYPE(element, SCALAR_TYPES);
  const node *scalar = type_node(element);
  int64_t local[16];
  int64_t *normal = items.count <= TN_COUNT(local) ? local : NEW_ARRAY(int64_t, items.count);
  for (size_t i = 0; i < items.count; i++)
    normal[i] = normal_item(scalar, items.items[i]);
  tn_string bytes = {items.count ? (char *)normal : NULL, items.count * sizeof(int64_t)};
  const node *array = builtin_node(scalar->context, TN_ATTR_DENSE_ARRAY, NODES(scalar), bytes);
  if (normal != local)
    tn_free(normal);
  return node_attr(array);
}

tn_type tn_dense_array_attr_element(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_DENSE_ARRAY));
  return node_type(attr_node(attr)->children[0]);
}

tn_integers tn_dense_array_attr_items(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_DENSE_ARRAY));
  const node *self = attr_node(attr);
  return (tn_integers){node_bytes(self), self->byte_count / sizeof(int64_t)};
}

// ---- Dense elements

element_layout element_layout_of(tn_type element) {
  bool is_complex = node_is(type_node(element), TN_TYPE_COMPLEX);
  const node *scalar = type_node(is_complex ? tn_complex_type_element(element) : element);
  if (!is_scalar_type(scalar))
    return (element_layout){0};
  size_t part_size = MAX((scalar_of(scalar).width + 7) / 8, 1);
  return (element_layout){scalar, part_size, is_complex ? 2 * part_size : part_size};
}

static element_layout layout_in(const node *elements) {
  return element_layout_of(tn_type_element(node_type(elements->children[0])));
}

// Whether `bytes` are one item of `item_size` bytes over and over.
static bool repeats(const void *bytes, size_t size, size_t item_size) {
  return size > item_size && !memcmp(bytes, (const char *)bytes + item_size, size - item_size);
}

const node *dense_elements(tn_type type, tn_string bytes) {
  size_t element_size = element_layout_of(tn_type_element(type)).size;
  if (repeats(bytes.data, bytes.size, element_size))
    bytes.size = element_size;
  return builtin_node(tn_type_context(type), TN_ATTR_DENSE_ELEMENTS, NODES(type_node(type)), bytes);
}

const node *dense_strings(tn_type type, node_list strings) {
  if (repeats((const void *)strings.items, strings.count * sizeof(node *), sizeof(node *)))
    strings.count = 1;
  const node **children = NEW_ARRAY(const node *, strings.count + 1);
  children[0] = type_node(type);
  copy_bytes((void *)(children + 1), (const void *)strings.items, strings.count * sizeof(node *));
  const node *elements = builtin_node(tn_type_context(type), TN_ATTR_DENSE_STRINGS,
                                      (node_list){children, strings.count + 1}, NO_BYTES);
  tn_free((void *)children);
  return elements;
}

tn_attr tn_dense_elements_attr(tn_type type, tn_attrs elements) {
  EXPECT_TYPE(type, KIND(TN_TYPE_VECTOR) | KIND(TN_TYPE_TENSOR) | KIND(TN_TYPE_MEMREF));
  if (elements.count != 1 && (int64_t)elements.count != tn_type_element_count(type))
    misuse("tn_dense_elements_attr got %zu elements, which do not fill its type", elements.count);
  element_layout layout = element_layout_of(tn_type_element(type));
  if (!layout.scalar)
    return node_attr(dense_strings(type, attr_nodes(elements)));
  buffer bytes = {0};
  TN_FOR_EACH (element, elements) {
    tn_attrs parts =
        layout.size == layout.part_size ? (tn_attrs){element, 1} : tn_array_attr_items(*element);
    TN_FOR_EACH (part, parts)
      append_bytes(&bytes, (const char *)tn_number_attr_words(*part), layout.part_size);
  }
  const node *dense = dense_elements(type, buffer_text(&bytes));
  TN_RELEASE(bytes);
  return node_attr(dense);
}

bool tn_dense_elements_attr_is_splat(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_DENSE_ELEMENTS) | KIND(TN_ATTR_DENSE_STRINGS));
  const node *self = attr_node(attr);
  return self->kind == TN_ATTR_DENSE_STRINGS ? self->child_count == 2
                                             : self->byte_count == layout_in(self).size;
}

static tn_attr load_part(element_layout layout, const char *bytes) {
  number value;
  number_init(&value, layout.scalar);
  number_load(&value, bytes, layout.part_size);
  tn_attr part = tn_number_attr(node_type(layout.scalar), value.words);
  number_release(&value);
  return part;
}

tn_attr tn_dense_elements_attr_get(tn_attr attr, size_t index) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_DENSE_ELEMENTS) | KIND(TN_ATTR_DENSE_STRINGS));
  const node *self = attr_node(attr);
  if (tn_dense_elements_attr_is_splat(attr))
    index = 0;
  else
    EXPECT_INDEX(index, (size_t)tn_type_element_count(tn_attr_type(attr)));
  element_layout layout = layout_in(self);
  if (!layout.scalar)
    return node_attrs(self)[1 + index];
  const char *bytes = node_text(self).data + index * layout.size;
  if (layout.size == layout.part_size)
    return load_part(layout, bytes);
  return tn_array_attr(self->context, TN_ATTRS(load_part(layout, bytes),
                                               load_part(layout, bytes + layout.part_size)));
}
