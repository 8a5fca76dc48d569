// The LLVM type that stands for each builtin type.
#include "lowering.h"

static tn_context *context_of(const tn_rewriter *rewriter) { return tn_rewriter_context(rewriter); }

tn_type index_type(tn_rewriter *rewriter) {
  return tn_integer_type(context_of(rewriter), options_of(rewriter)->index_width);
}

tn_type pointer_type(tn_rewriter *rewriter, uint32_t address_space) {
  tn_context *context = context_of(rewriter);
  tn_type number = tn_integer_type_with_sign(context, 32, TN_UNSIGNED);
  return tn_dialect_type(context, "llvm.ptr", TN_ATTRS(tn_integer_attr(number, address_space)));
}

tn_type struct_type(tn_rewriter *rewriter, tn_types members) {
  tn_context *context = context_of(rewriter);
  return tn_dialect_type(context, "llvm.struct",
                         TN_ATTRS(NULL, tn_type_attr(tn_tuple_type(context, members))));
}

tn_type array_type(tn_rewriter *rewriter, int64_t count, tn_type element) {
  tn_context *context = context_of(rewriter);
  return tn_dialect_type(
      context, "llvm.array",
      TN_ATTRS(tn_integer_attr(tn_integer_type(context, 64), count), tn_type_attr(element)));
}

tn_type function_type(tn_rewriter *rewriter, tn_type result, tn_types parameters,
                      bool is_variadic) {
  tn_context *context = context_of(rewriter);
  tn_type signature = tn_function_type(context, parameters, (tn_types){&result, result != NULL});
  return tn_dialect_type(
      context, "llvm.func",
      TN_ATTRS(tn_type_attr(signature), is_variadic ? tn_unit_attr(context) : NULL));
}

tn_type member_type(tn_type aggregate, int64_t position) {
  if (tn_type_is_named(aggregate, "llvm.array"))
    return tn_type_attr_value(tn_type_parameter(aggregate, "elementType"));
  return tn_tuple_type_members(tn_type_attr_value(tn_type_parameter(aggregate, "body")))
      .items[position];
}

tn_type memref_pointer_type(tn_rewriter *rewriter, tn_type memref) {
  tn_attr space = tn_memref_type_memory_space(memref);
  if (space && !tn_attr_is(space, TN_ATTR_INTEGER))
    return NULL;
  return pointer_type(rewriter, space ? (uint32_t)tn_integer_attr_unsigned(space) : 0);
}

// LLVM has no arithmetic on the small float formats, and holds them as integers.
static tn_type convert_float(tn_rewriter *rewriter, tn_type type) {
  if (strcmp(tn_float_type_name(type), "tf32") == 0)
    return NULL;
  return tn_type_width(type) > 8 ? type
                                 : tn_integer_type(context_of(rewriter), tn_type_width(type));
}

// All dimensions but the last become arrays.
static tn_type convert_vector(tn_rewriter *rewriter, tn_type type) {
  tn_type element = tn_converted_type(rewriter, tn_type_element(type));
  tn_integers shape = tn_type_shape(type);
  if (!element)
    return NULL;
  if (!shape.count)
    return tn_vector_type(TN_INTEGERS(1), NULL, element);
  size_t last = shape.count - 1;
  bool is_scalable = tn_vector_type_is_scalable(type, last);
  tn_type converted = tn_vector_type(TN_INTEGERS(shape.items[last]), &is_scalable, element);
  for (size_t i = last; converted && i--;)
    converted = tn_vector_type_is_scalable(type, i)
                    ? NULL
                    : array_type(rewriter, shape.items[i], converted);
  return converted;
}

static bool is_strided(tn_type memref) {
  int64_t *strides = tn_allocate(tn_type_shape(memref).count, sizeof(int64_t)), offset = 0;
  bool has_strides = tn_memref_type_strides(memref, strides, &offset);
  tn_free(strides);
  return has_strides;
}

static tn_type convert_memref(tn_rewriter *rewriter, tn_type type) {
  tn_type pointer = memref_pointer_type(rewriter, type), index = index_type(rewriter);
  if (!pointer || !tn_converted_type(rewriter, tn_type_element(type)))
    return NULL;
  if (!tn_type_has_rank(type))
    return struct_type(rewriter, TN_TYPES(index, pointer_type(rewriter, 0)));
  if (!is_strided(type))
    return NULL;
  int64_t rank = (int64_t)tn_type_shape(type).count;
  tn_type list = array_type(rewriter, rank, index);
  tn_types members = TN_TYPES(pointer, pointer, index, list, list);
  members.count = rank ? members.count : SIZES;
  return struct_type(rewriter, members);
}

static tn_type convert_dialect_type(tn_rewriter *rewriter, tn_type type) {
  const tn_llvm_type_interface *own = tn_type_interface(type, TN_LLVM_TYPE_INTERFACE);
  if (own)
    return own->convert(rewriter, type);
  return strncmp(tn_type_text(type), "!llvm.", strlen("!llvm.")) == 0 ? type : NULL;
}

static tn_type convert(tn_rewriter *rewriter, tn_type type) {
  switch (tn_type_kind_of(type)) {
  case TN_TYPE_INTEGER:
    return tn_integer_type(context_of(rewriter), tn_type_width(type));
  case TN_TYPE_INDEX:
    return index_type(rewriter);
  case TN_TYPE_FLOAT:
    return convert_float(rewriter, type);
  case TN_TYPE_COMPLEX: {
    tn_type part = tn_converted_type(rewriter, tn_complex_type_element(type));
    return part ? struct_type(rewriter, TN_TYPES(part, part)) : NULL;
  }
  case TN_TYPE_FUNCTION:
    return pointer_type(rewriter, 0);
  case TN_TYPE_VECTOR:
    return convert_vector(rewriter, type);
  case TN_TYPE_MEMREF:
  case TN_TYPE_UNRANKED_MEMREF:
    return convert_memref(rewriter, type);
  case TN_TYPE_DIALECT:
    return convert_dialect_type(rewriter, type);
  default:
    return NULL;
  }
}

bool convert_type(tn_rewriter *rewriter, tn_type type, tn_type_list *converted) {
  tn_type one = convert(rewriter, type);
  if (one)
    TN_PUSH(*converted, one);
  return one;
}
