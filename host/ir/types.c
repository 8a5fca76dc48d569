// The builtin types. builtin.h says how each lies in its node.
#include <tenon/types.h>

#include "ir/affine.h"
#include "ir/expect.h"
#include "ir/floats.h"
#include "support/buffer.h"

// Places in the interner's `common`; a signless integer's is its width.
enum { WIDEST_COMMON_INTEGER = 128, COMMON_INDEX, FIRST_COMMON_FLOAT };
_Static_assert(FIRST_COMMON_FLOAT + FLOAT_FORMAT_COUNT <= COMMON_NODES, "every scalar has a place");

static tn_type make_type(tn_context *context, tn_type_kind kind, node_list children,
                         tn_string bytes) {
  return node_type(builtin_node(context, NODE_TYPE + kind, children, bytes));
}

static tn_type child_type(tn_type type, size_t index) {
  return node_type(type_node(type)->children[index]);
}

static tn_types child_types(tn_type type, size_t first, size_t end) {
  return (tn_types){(const tn_type *)type_node(type)->children + first, end - first};
}

tn_type_kind tn_type_kind_of(tn_type type) {
  return (tn_type_kind)(type_node(type)->kind - NODE_TYPE);
}

tn_context *tn_type_context(tn_type type) { return type_node(type)->context; }

// ---- Scalars

static tn_type common_scalar(tn_context *context, size_t place, tn_type_kind kind,
                             scalar_type scalar) {
  const node *type = atomic_load_explicit(&context->nodes.common[place], memory_order_acquire);
  if (UNLIKELY(!type)) {
    type = type_node(make_type(context, kind, NO_NODES, BYTES_OF(scalar)));
    atomic_store_explicit(&context->nodes.common[place], type, memory_order_release);
  }
  return node_type(type);
}

uint32_t tn_type_width(tn_type type) {
  return is_scalar_type(type_node(type)) ? scalar_of(type_node(type)).width : 0;
}

tn_type tn_integer_type(tn_context *context, uint32_t width) {
  return tn_integer_type_with_sign(context, width, TN_SIGNLESS);
}

tn_type tn_integer_type_with_sign(tn_context *context, uint32_t width, tn_signedness signedness) {
  scalar_type scalar = {width, signedness};
  if (LIKELY(signedness == TN_SIGNLESS && width <= WIDEST_COMMON_INTEGER))
    return common_scalar(context, width, TN_TYPE_INTEGER, scalar);
  return make_type(context, TN_TYPE_INTEGER, NO_NODES, BYTES_OF(scalar));
}

tn_signedness tn_integer_type_signedness(tn_type type) {
  EXPECT_TYPE(type, INTEGER_TYPES);
  return (tn_signedness)scalar_of(type_node(type)).variant;
}

bool tn_type_is_signless(tn_type type, uint32_t width) {
  const node *self = type_node(type);
  return node_is(self, TN_TYPE_INTEGER) && scalar_of(self).variant == TN_SIGNLESS &&
         (!width || scalar_of(self).width == width);
}

tn_type tn_index_type(tn_context *context) {
  return common_scalar(context, COMMON_INDEX, TN_TYPE_INDEX, (scalar_type){64, TN_SIGNLESS});
}

tn_type tn_none_type(tn_context *context) {
  return make_type(context, TN_TYPE_NONE, NO_NODES, NO_BYTES);
}

tn_type float_type_named(tn_context *context, tn_string name) {
  if (name.size < 3 || name.size >= sizeof float_formats->name)
    return NULL;
  for (uint32_t i = 0; i < FLOAT_FORMAT_COUNT; i++) {
    const float_format *format = &float_formats[i];
    if (format->name[1] == name.data[1] && !format->name[name.size] &&
        !memcmp(format->name, name.data, name.size))
      return common_scalar(context, FIRST_COMMON_FLOAT + i, TN_TYPE_FLOAT,
                           (scalar_type){format->width, i});
  }
  return NULL;
}

tn_type tn_float_type(tn_context *context, const char *name) {
  return float_type_named(context, tn_str(name));
}

const char *tn_float_type_name(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_FLOAT));
  return float_format_of(type_node(type))->name;
}

uint32_t tn_float_type_precision(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_FLOAT));
  return float_format_of(type_node(type))->precision;
}

// ---- Complex numbers, tuples and functions

tn_type tn_complex_type(tn_type element) {
  return make_type(tn_type_context(element), TN_TYPE_COMPLEX, NODES(type_node(element)), NO_BYTES);
}

tn_type tn_complex_type_element(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_COMPLEX));
  return child_type(type, 0);
}

tn_type tn_tuple_type(tn_context *context, tn_types members) {
  node_list children = {(const node *const *)members.items, members.count};
  return make_type(context, TN_TYPE_TUPLE, children, NO_BYTES);
}

tn_types tn_tuple_type_members(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_TUPLE));
  return child_types(type, 0, type_node(type)->child_count);
}

tn_type tn_function_type(tn_context *context, tn_types inputs, tn_types results) {
  const node *local[16];
  size_t count = inputs.count + results.count;
  const node **children = count <= TN_COUNT(local) ? local : NEW_ARRAY(const node *, count);
  for (size_t i = 0; i < count; i++)
    children[i] = type_node(i < inputs.count ? inputs.items[i] : results.items[i - inputs.count]);
  tn_type type = make_type(context, TN_TYPE_FUNCTION, (node_list){count ? children : NULL, count},
                           BYTES_OF(inputs.count));
  if (children != local)
    tn_free((void *)children);
  return type;
}

static size_t input_count(tn_type type) { return *(const size_t *)node_bytes(type_node(type)); }

tn_types tn_function_type_inputs(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_FUNCTION));
  return child_types(type, 0, input_count(type));
}

tn_types tn_function_type_results(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_FUNCTION));
  return child_types(type, input_count(type), type_node(type)->child_count);
}

// ---- Shaped types

static tn_string shape_bytes(tn_integers shape) {
  return (tn_string){(const char *)shape.items, shape.count * sizeof(int64_t)};
}

tn_type tn_vector_type(tn_integers shape, const bool *scalable, tn_type element) {
  buffer bytes = {0};
  append_string(&bytes, shape_bytes(shape));
  for (size_t i = 0; i < shape.count; i++)
    append_char(&bytes, (char)(scalable && scalable[i]));
  tn_type type = make_type(tn_type_context(element), TN_TYPE_VECTOR, NODES(type_node(element)),
                           buffer_text(&bytes));
  TN_RELEASE(bytes);
  return type;
}

bool tn_vector_type_is_scalable(tn_type type, size_t dimension) {
  EXPECT_TYPE(type, KIND(TN_TYPE_VECTOR));
  tn_integers shape = tn_type_shape(type);
  return ((const char *)(shape.items + shape.count))[EXPECT_INDEX(dimension, shape.count)];
}

tn_type tn_tensor_type(tn_integers shape, tn_type element, tn_attr encoding) {
  return make_type(tn_type_context(element), TN_TYPE_TENSOR,
                   NODES(type_node(element), attr_node(encoding)), shape_bytes(shape));
}

tn_type tn_unranked_tensor_type(tn_type element) {
  return make_type(tn_type_context(element), TN_TYPE_UNRANKED_TENSOR,
                   NODES(type_node(element), NULL), NO_BYTES);
}

tn_attr tn_tensor_type_encoding(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_TENSOR) | KIND(TN_TYPE_UNRANKED_TENSOR));
  return node_attrs(type_node(type))[1];
}

static const node *unless_default_space(tn_attr space) {
  if (!tn_attr_is(space, TN_ATTR_INTEGER) || space != tn_integer_attr(tn_attr_type(space), 0))
    return attr_node(space);
  return NULL;
}

tn_type tn_memref_type(tn_integers shape, tn_type element, tn_attr layout, tn_attr memory_space) {
  if (tn_attr_is(layout, TN_ATTR_AFFINE_MAP) && affine_map_is_identity(attr_node(layout)))
    layout = NULL;
  return make_type(tn_type_context(element), TN_TYPE_MEMREF,
                   NODES(type_node(element), attr_node(layout), unless_default_space(memory_space)),
                   shape_bytes(shape));
}

tn_type tn_unranked_memref_type(tn_type element, tn_attr memory_space) {
  return make_type(tn_type_context(element), TN_TYPE_UNRANKED_MEMREF,
                   NODES(type_node(element), NULL, unless_default_space(memory_space)), NO_BYTES);
}

tn_attr tn_memref_type_layout(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_MEMREF) | KIND(TN_TYPE_UNRANKED_MEMREF));
  return node_attrs(type_node(type))[1];
}
tn_attr tn_memref_type_memory_space(tn_type type) {
  EXPECT_TYPE(type, KIND(TN_TYPE_MEMREF) | KIND(TN_TYPE_UNRANKED_MEMREF));
  return node_attrs(type_node(type))[2];
}

// As in MLIR, the strides outside an empty dimension count as unknown.
static void row_major_strides(tn_integers shape, int64_t *strides) {
  int64_t stride = 1;
  for (size_t i = shape.count; i--;) {
    strides[i] = stride;
    if (stride == TN_DYNAMIC || shape.items[i] <= 0 ||
        __builtin_mul_overflow(stride, shape.items[i], &stride))
      stride = TN_DYNAMIC;
  }
}

bool tn_memref_type_strides(tn_type type, int64_t *strides, int64_t *offset) {
  EXPECT_TYPE(type, KIND(TN_TYPE_MEMREF) | KIND(TN_TYPE_UNRANKED_MEMREF));
  tn_attr layout = tn_memref_type_layout(type);
  if (!layout) {
    row_major_strides(tn_type_shape(type), strides);
    *offset = 0;
    return true;
  }
  if (!tn_attr_is(layout, TN_ATTR_STRIDED_LAYOUT))
    return tn_attr_is(layout, TN_ATTR_AFFINE_MAP) &&
           affine_map_strides(attr_node(layout), strides, offset);
  tn_integers given = tn_strided_layout_attr_strides(layout);
  copy_bytes(strides, given.items, given.count * sizeof(int64_t));
  *offset = tn_strided_layout_attr_offset(layout);
  return true;
}

bool tn_type_is_shaped(tn_type type) {
  tn_type_kind kind = tn_type_kind_of(type);
  return kind >= TN_TYPE_VECTOR && kind <= TN_TYPE_UNRANKED_MEMREF;
}

bool tn_type_has_rank(tn_type type) {
  tn_type_kind kind = tn_type_kind_of(type);
  return kind == TN_TYPE_VECTOR || kind == TN_TYPE_TENSOR || kind == TN_TYPE_MEMREF;
}

tn_integers tn_type_shape(tn_type type) {
  const node *self = type_node(type);
  size_t rank = node_is(self, TN_TYPE_VECTOR) ? self->byte_count / (sizeof(int64_t) + 1)
                                              : self->byte_count / sizeof(int64_t);
  return (tn_integers){node_bytes(self), tn_type_has_rank(type) ? rank : 0};
}

int64_t tn_type_element_count(tn_type type) {
  if (!tn_type_has_rank(type))
    return TN_DYNAMIC;
  int64_t count = 1;
  tn_integers shape = tn_type_shape(type);
  TN_FOR_EACH (size, shape) {
    if (*size == TN_DYNAMIC)
      return TN_DYNAMIC;
    if (__builtin_mul_overflow(count, *size, &count))
      count = INT64_MAX;
  }
  return count;
}

tn_type tn_type_element(tn_type type) {
  return tn_type_is_shaped(type) ? child_type(type, 0) : type;
}

tn_type tn_type_with_element(tn_type type, tn_type element) {
  if (!tn_type_is_shaped(type))
    return element;
  const node *self = type_node(type), *children[3] = {type_node(element)};
  for (size_t i = 1; i < self->child_count; i++)
    children[i] = self->children[i];
  return make_type(self->context, tn_type_kind_of(type), (node_list){children, self->child_count},
                   node_text(self));
}
