// MLIR's builtin types. A getter needs a type of the kind that its name says.
#ifndef TENON_TYPES_H
#define TENON_TYPES_H

#include <tenon/base.h>

typedef enum tn_type_kind {
  TN_TYPE_INTEGER,
  TN_TYPE_INDEX,
  TN_TYPE_FLOAT,
  TN_TYPE_NONE,
  TN_TYPE_COMPLEX,
  TN_TYPE_TUPLE,
  TN_TYPE_FUNCTION,
  TN_TYPE_VECTOR,
  TN_TYPE_TENSOR,
  TN_TYPE_UNRANKED_TENSOR,
  TN_TYPE_MEMREF,
  TN_TYPE_UNRANKED_MEMREF,
  TN_TYPE_DIALECT, // defined by a plugin: see dialect.h
  TN_TYPE_OPAQUE,  // of a dialect that no plugin defines
} tn_type_kind;

typedef enum tn_signedness { TN_SIGNLESS, TN_SIGNED, TN_UNSIGNED } tn_signedness;

// A size, stride or offset that is known only at run time: `?` in the text.
#define TN_DYNAMIC INT64_MIN

TN_API tn_type_kind tn_type_kind_of(tn_type type);
TN_API tn_context *tn_type_context(tn_type type);

// The bits in an integer or a float, 64 for `index`, and 0 for any other type.
TN_API uint32_t tn_type_width(tn_type type);

TN_API tn_type tn_integer_type(tn_context *context, uint32_t width); // signless
TN_API tn_type tn_integer_type_with_sign(tn_context *context, uint32_t width,
                                         tn_signedness signedness);
TN_API tn_signedness tn_integer_type_signedness(tn_type type);
// Whether `type` is the signless integer of `width` bits, or of any width if that is 0.
TN_API bool tn_type_is_signless(tn_type type, uint32_t width);

TN_API tn_type tn_index_type(tn_context *context);
TN_API tn_type tn_none_type(tn_context *context);

// The float type that is spelt `name`, such as "f32" or "f8E4M3FN"; NULL if there is none.
TN_API tn_type tn_float_type(tn_context *context, const char *name);
TN_API const char *tn_float_type_name(tn_type type);
// The bits in the significand, with the leading one.
TN_API uint32_t tn_float_type_precision(tn_type type);

TN_API tn_type tn_complex_type(tn_type element);
TN_API tn_type tn_complex_type_element(tn_type type);

TN_API tn_type tn_tuple_type(tn_context *context, tn_types members);
TN_API tn_types tn_tuple_type_members(tn_type type);

TN_API tn_type tn_function_type(tn_context *context, tn_types inputs, tn_types results);
TN_API tn_types tn_function_type_inputs(tn_type type);
TN_API tn_types tn_function_type_results(tn_type type);

// `scalable` is NULL, or has a flag for each dimension.
TN_API tn_type tn_vector_type(tn_integers shape, const bool *scalable, tn_type element);
TN_API bool tn_vector_type_is_scalable(tn_type type, size_t dimension);

// `encoding`, `layout` and `memory_space` are NULL for the default, here and in the getters.
TN_API tn_type tn_tensor_type(tn_integers shape, tn_type element, tn_attr encoding);
TN_API tn_type tn_unranked_tensor_type(tn_type element);
TN_API tn_attr tn_tensor_type_encoding(tn_type type);

TN_API tn_type tn_memref_type(tn_integers shape, tn_type element, tn_attr layout,
                              tn_attr memory_space);
TN_API tn_type tn_unranked_memref_type(tn_type element, tn_attr memory_space);
TN_API tn_attr tn_memref_type_layout(tn_type type);
TN_API tn_attr tn_memref_type_memory_space(tn_type type); // ranked or not
// Fills in one stride for each dimension, and the offset. False if the layout is not strided.
TN_API bool tn_memref_type_strides(tn_type type, int64_t *strides, int64_t *offset);

// These take any type. Vectors, tensors and memrefs are shaped.
TN_API bool tn_type_is_shaped(tn_type type);
TN_API bool tn_type_has_rank(tn_type type);
TN_API tn_integers tn_type_shape(tn_type type);     // empty unless it has a rank
TN_API int64_t tn_type_element_count(tn_type type); // TN_DYNAMIC unless static; at most INT64_MAX
TN_API tn_type tn_type_element(tn_type type);       // `type` itself unless it is shaped
// The same shape around another element; `element` itself unless `type` is shaped.
TN_API tn_type tn_type_with_element(tn_type type, tn_type element);

#endif
