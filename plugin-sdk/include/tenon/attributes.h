// MLIR's builtin attributes. A getter needs an attribute of the kind that its name says.
#ifndef TENON_ATTRIBUTES_H
#define TENON_ATTRIBUTES_H

#include <tenon/context.h>

typedef enum tn_attr_kind {
  TN_ATTR_TYPE,
  TN_ATTR_UNIT,
  TN_ATTR_INTEGER, // `true` and `false` are integers of type i1
  TN_ATTR_FLOAT,
  TN_ATTR_STRING,
  TN_ATTR_SYMBOL_REF,
  TN_ATTR_ARRAY,
  TN_ATTR_DICTIONARY,
  TN_ATTR_DENSE_ARRAY,
  TN_ATTR_DENSE_ELEMENTS,
  TN_ATTR_DENSE_STRINGS,
  TN_ATTR_DENSE_RESOURCE,
  TN_ATTR_SPARSE_ELEMENTS,
  TN_ATTR_AFFINE_MAP,
  TN_ATTR_INTEGER_SET,
  TN_ATTR_STRIDED_LAYOUT,
  TN_ATTR_DISTINCT,
  TN_ATTR_UNKNOWN_LOCATION,
  TN_ATTR_FILE_LOCATION,
  TN_ATTR_NAME_LOCATION,
  TN_ATTR_CALL_SITE_LOCATION,
  TN_ATTR_FUSED_LOCATION,
  TN_ATTR_DIALECT, // defined by a plugin: see dialect.h
  TN_ATTR_OPAQUE,  // of a dialect that no plugin defines
} tn_attr_kind;

TN_API tn_attr_kind tn_attr_kind_of(tn_attr attr);
TN_API tn_context *tn_attr_context(tn_attr attr);
// The type of a number, of elements or of another typed attribute; otherwise NULL.
TN_API tn_type tn_attr_type(tn_attr attr);

// Whether `attr` is there and of that kind.
static inline bool tn_attr_is(tn_attr attr, tn_attr_kind kind) {
  return attr && tn_attr_kind_of(attr) == kind;
}

TN_API tn_attr tn_type_attr(tn_type type);
TN_API tn_type tn_type_attr_value(tn_attr attr);

TN_API tn_attr tn_unit_attr(tn_context *context);
TN_API tn_attr tn_bool_attr(tn_context *context, bool value);

// `value`, cut or sign-extended to the width of `type`, an integer type or `index`.
TN_API tn_attr tn_integer_attr(tn_type type, int64_t value);
// The low 64 bits, sign-extended (so `true` is -1) or zero-extended from the type's width.
TN_API int64_t tn_integer_attr_value(tn_attr attr);
TN_API uint64_t tn_integer_attr_unsigned(tn_attr attr);

// `value`, rounded to the nearest number of the float type `type`.
TN_API tn_attr tn_float_attr(tn_type type, double value);
TN_API double tn_float_attr_value(tn_attr attr);

// The bits of an integer or a float of any width: one word for every 64 bits, the lowest first.
// Bits past the width are ignored here, and zero in the getter.
TN_API tn_attr tn_number_attr(tn_type type, const uint64_t *words);
TN_API const uint64_t *tn_number_attr_words(tn_attr attr);

TN_API tn_attr tn_string_attr(tn_context *context, tn_string value);
TN_API tn_string tn_string_attr_value(tn_attr attr); // a NUL follows it

// `@a::@b`, from one or more string attributes.
TN_API tn_attr tn_symbol_ref_attr(tn_attrs path);
TN_API tn_attrs tn_symbol_ref_attr_path(tn_attr attr);

TN_API tn_attr tn_array_attr(tn_context *context, tn_attrs items);
TN_API tn_attrs tn_array_attr_items(tn_attr attr);

// Of entries with one name, the last counts. The getter gives them sorted by name.
TN_API tn_attr tn_dictionary_attr(tn_context *context, tn_named_attrs entries);
TN_API tn_named_attrs tn_dictionary_attr_entries(tn_attr attr);
TN_API tn_attr tn_dictionary_attr_get(tn_attr attr, const char *name); // or NULL
// A copy in which `name` is `value`, or is absent if `value` is NULL.
TN_API tn_attr tn_dictionary_attr_with(tn_attr attr, const char *name, tn_attr value);

// `array<i32: 1, 2>`. Each item takes 64 bits: an integer sign-extended, a float as its bits.
// An item of a wider type takes as many words as in tn_number_attr.
TN_API tn_attr tn_dense_array_attr(tn_type element, tn_integers items);
TN_API tn_type tn_dense_array_attr_element(tn_attr attr);
TN_API tn_integers tn_dense_array_attr_items(tn_attr attr);

// `dense<[1, 2]> : vector<2xi32>`, from one attribute for each element, or one for all. The getters
// also take a TN_ATTR_DENSE_STRINGS, which is what elements that are not numbers make.
TN_API tn_attr tn_dense_elements_attr(tn_type type, tn_attrs elements);
TN_API bool tn_dense_elements_attr_is_splat(tn_attr attr);
// The element at a row-major index. A complex number is an array of its two parts.
TN_API tn_attr tn_dense_elements_attr_get(tn_attr attr, size_t index);

TN_API tn_attr tn_strided_layout_attr(tn_context *context, tn_integers strides, int64_t offset);
TN_API tn_integers tn_strided_layout_attr_strides(tn_attr attr);
TN_API int64_t tn_strided_layout_attr_offset(tn_attr attr);

// `(d0, ..., dN) -> (d[targets[0]], ...)`.
TN_API tn_attr tn_permutation_map_attr(tn_context *context, tn_integers targets);
TN_API size_t tn_affine_map_attr_dimension_count(tn_attr attr);
TN_API size_t tn_affine_map_attr_symbol_count(tn_attr attr);
TN_API size_t tn_affine_map_attr_result_count(tn_attr attr);
// The position of the dimension that a result is, or -1 if it is any other expression.
TN_API int64_t tn_affine_map_attr_result_dimension(tn_attr attr, size_t result);

// An attribute that is equal to no other.
TN_API tn_attr tn_distinct_attr(tn_attr referenced);
TN_API tn_attr tn_distinct_attr_referenced(tn_attr attr);

TN_API tn_location tn_file_location(tn_context *context, tn_position position);
// These two keep only their first location if the result would nest too deeply to be read back.
TN_API tn_location tn_call_site_location(tn_context *context, tn_location callee,
                                         tn_location caller);
// `metadata` may be NULL.
TN_API tn_location tn_fused_location(tn_context *context, const tn_location *locations,
                                     size_t count, tn_attr metadata);

// The attributes and types (as type attributes) that `attr` directly holds. Some may be NULL.
TN_API tn_attrs tn_attr_children(tn_attr attr);
// A copy with other children, as many as before and each of a kind that fits its place.
TN_API tn_attr tn_attr_with_children(tn_attr attr, tn_attrs children);

#endif
