// The lowering of the memref dialect: its part of the rule set, and the steps that its ops share.
#include "memref.h"

static const tn_pattern_def *const patterns[] = {memref_memory_patterns, memref_access_patterns,
                                                 memref_copy_patterns, memref_view_patterns, NULL};

const tn_rules_def memref_rules = {TN_RULES_SIZES, .name = "to-llvm/memref", .patterns = patterns};

bool replace_by(tn_rewriter *rewriter, tn_op *op, tn_value *converted) {
  tn_replace_converted(rewriter, op, TN_VALUES(converted));
  return true;
}

// ---- Index arithmetic

tn_value *materialize(tn_rewriter *rewriter, tn_index index) {
  return index.value ? index.value : index_constant(rewriter, index.number);
}

static bool is_number(tn_index index, int64_t number) {
  return !index.value && index.number == number;
}

tn_index index_sum(tn_rewriter *rewriter, tn_index a, tn_index b) {
  if (!a.value && !b.value)
    return known((int64_t)((uint64_t)a.number + (uint64_t)b.number));
  if (is_number(a, 0) || is_number(b, 0))
    return a.value ? a : b;
  tn_value *left = materialize(rewriter, a);
  return computed(binary(rewriter, "llvm.add", left, materialize(rewriter, b)));
}

tn_index index_product(tn_rewriter *rewriter, tn_index a, tn_index b) {
  if ((!a.value && !b.value) || is_number(a, 0) || is_number(b, 0))
    return known((int64_t)((uint64_t)a.number * (uint64_t)b.number));
  if (is_number(a, 1) || is_number(b, 1))
    return a.value ? a : b;
  tn_value *left = materialize(rewriter, a);
  return computed(binary(rewriter, "llvm.mul", left, materialize(rewriter, b)));
}

tn_index take_index(tn_rewriter *rewriter, tn_index_list *list) {
  tn_index index = tn_index_list_take(list);
  return index.value ? computed(tn_converted_value(rewriter, index.value)) : index;
}

tn_index *take_indices(tn_rewriter *rewriter, tn_index_list list) {
  tn_index *indices = tn_allocate(list.numbers.count, sizeof(tn_index));
  for (size_t i = 0; list.numbers.count; i++)
    indices[i] = take_index(rewriter, &list);
  return indices;
}

tn_index *result_sizes(tn_rewriter *rewriter, const tn_op *op) {
  return take_indices(rewriter, (tn_index_list){tn_op_group(op, "dynamicSizes"),
                                                tn_type_shape(tn_op_result_type(op, 0))});
}

// ---- Single ops

tn_attr i64_attr(tn_rewriter *rewriter, int64_t number) {
  return tn_integer_attr(tn_integer_type(tn_rewriter_context(rewriter), 64), number);
}

tn_value *binary(tn_rewriter *rewriter, const char *name, tn_value *left, tn_value *right) {
  return TN_CREATE_VALUE(rewriter, name, .operands = TN_VALUES(left, right),
                         .results = TN_TYPES(tn_value_type(left)));
}

tn_value *cast_to(tn_rewriter *rewriter, const char *name, tn_value *value, tn_type type) {
  if (tn_value_type(value) == type)
    return value;
  return TN_CREATE_VALUE(rewriter, name, .operands = TN_VALUES(value), .results = TN_TYPES(type));
}

tn_value *compare(tn_rewriter *rewriter, int64_t predicate, tn_value *left, tn_value *right) {
  return TN_CREATE_VALUE(rewriter, "llvm.icmp", .operands = TN_VALUES(left, right),
                         .results = TN_TYPES(tn_integer_type(tn_rewriter_context(rewriter), 1)),
                         .attrs = TN_SETTINGS({"predicate", i64_attr(rewriter, predicate)}));
}

tn_value *choose(tn_rewriter *rewriter, tn_value *condition, tn_value *yes, tn_value *no) {
  return TN_CREATE_VALUE(rewriter, "llvm.select", .operands = TN_VALUES(condition, yes, no),
                         .results = TN_TYPES(tn_value_type(yes)));
}

tn_value *spill(tn_rewriter *rewriter, tn_value *value) {
  tn_value *address = stack_memory(rewriter, tn_value_type(value), index_constant(rewriter, 1));
  store(rewriter, value, address);
  return address;
}

tn_value *save_stack(tn_rewriter *rewriter) {
  return TN_CREATE_VALUE(rewriter, "llvm.intr.stacksave",
                         .results = TN_TYPES(pointer_type(rewriter, 0)));
}

tn_value *as_pointer(tn_rewriter *rewriter, tn_value *pointer, tn_type type) {
  return cast_to(rewriter, "llvm.addrspacecast", pointer, type);
}

// ---- Reading descriptors

tn_type element_of(tn_rewriter *rewriter, tn_type type) {
  return tn_converted_type(rewriter, tn_type_element(type));
}

int64_t static_part(tn_type type, int part, size_t dimension) {
  if (part == SIZES)
    return tn_type_shape(type).items[dimension];
  if (part == OFFSET && !tn_memref_type_layout(type))
    return 0;
  int64_t offset = TN_DYNAMIC, *strides = tn_allocate(rank_of(type), sizeof(int64_t));
  tn_memref_type_strides(type, strides, &offset);
  int64_t number = part == OFFSET ? offset : strides[dimension];
  tn_free(strides);
  return number;
}

bool is_contiguous(tn_type type) {
  if (!tn_type_has_rank(type) || !tn_memref_type_layout(type))
    return tn_type_has_rank(type);
  int64_t needed = 1;
  for (size_t i = rank_of(type); i-- > 0;) {
    int64_t size = static_part(type, SIZES, i);
    if (size != 1 && (needed == TN_DYNAMIC || static_part(type, STRIDES, i) != needed))
      return false;
    if (size == TN_DYNAMIC || __builtin_mul_overflow(needed, size, &needed))
      needed = TN_DYNAMIC;
  }
  return true;
}

tn_index read_part(tn_rewriter *rewriter, tn_value *memref, int part, size_t dimension) {
  int64_t number = static_part(tn_value_type(memref), part, dimension);
  if (number != TN_DYNAMIC)
    return known(number);
  int64_t position[] = {part, (int64_t)dimension};
  return computed(extract(rewriter, tn_converted_value(rewriter, memref),
                          (tn_integers){position, part == OFFSET ? 1 : 2}));
}

tn_value *read_pointer(tn_rewriter *rewriter, tn_value *memref, int which) {
  tn_value *descriptor = tn_converted_value(rewriter, memref);
  if (tn_type_has_rank(tn_value_type(memref)))
    return extract(rewriter, descriptor, TN_INTEGERS(which));
  tn_type pointer = memref_pointer_type(rewriter, tn_value_type(memref));
  tn_value *address = extract(rewriter, descriptor, TN_INTEGERS(RANKED_DESCRIPTOR));
  if (which != ALLOCATED_POINTER)
    address = offset_pointer(rewriter, address, pointer, index_constant(rewriter, which));
  return load(rewriter, pointer, address);
}

tn_index read_rank(tn_rewriter *rewriter, tn_value *memref) {
  if (tn_type_has_rank(tn_value_type(memref)))
    return known((int64_t)rank_of(tn_value_type(memref)));
  return computed(extract(rewriter, tn_converted_value(rewriter, memref), TN_INTEGERS(RANK)));
}

tn_value *numbers_in(tn_rewriter *rewriter, tn_value *descriptor_address, tn_type memref_type) {
  return offset_pointer(rewriter, descriptor_address, memref_pointer_type(rewriter, memref_type),
                        index_constant(rewriter, OFFSET));
}

tn_value *element_address(tn_rewriter *rewriter, tn_value *memref, tn_values indices) {
  tn_value *base = read_pointer(rewriter, memref, ALIGNED_POINTER);
  tn_index offset = read_part(rewriter, memref, OFFSET, 0);
  for (size_t i = 0; i < indices.count; i++) {
    tn_index index = computed(tn_converted_value(rewriter, indices.items[i]));
    offset = index_sum(rewriter, offset,
                       index_product(rewriter, index, read_part(rewriter, memref, STRIDES, i)));
  }
  if (is_number(offset, 0))
    return base;
  tn_value *address = offset_pointer(rewriter, base, element_of(rewriter, tn_value_type(memref)),
                                     materialize(rewriter, offset));
  // Only an element that is accessed is sure to exist. Not `nuw`, as a stride may be negative.
  enum { IN_BOUNDS = 3 };
  if (indices.count)
    tn_set_attr(rewriter, tn_value_op(address), "noWrapFlags",
                tn_integer_attr(tn_integer_type(tn_rewriter_context(rewriter), 32), IN_BOUNDS));
  return address;
}

tn_index element_count(tn_rewriter *rewriter, tn_value *memref) {
  tn_index count = known(1);
  for (size_t i = 0; i < rank_of(tn_value_type(memref)); i++)
    count = index_product(rewriter, count, read_part(rewriter, memref, SIZES, i));
  return count;
}

// ---- Making descriptors

tn_value *start_descriptor(tn_rewriter *rewriter, tn_type type, tn_value *allocated,
                           tn_value *aligned, tn_index offset) {
  tn_value *descriptor = poison(rewriter, tn_converted_type(rewriter, type));
  descriptor = insert(rewriter, descriptor, TN_INTEGERS(ALLOCATED_POINTER), allocated);
  descriptor = insert(rewriter, descriptor, TN_INTEGERS(ALIGNED_POINTER), aligned);
  return insert(rewriter, descriptor, TN_INTEGERS(OFFSET), materialize(rewriter, offset));
}

void set_dimension(tn_rewriter *rewriter, tn_value **descriptor, size_t dimension, tn_index size,
                   tn_index stride) {
  *descriptor = insert(rewriter, *descriptor, TN_INTEGERS(SIZES, (int64_t)dimension),
                       materialize(rewriter, size));
  *descriptor = insert(rewriter, *descriptor, TN_INTEGERS(STRIDES, (int64_t)dimension),
                       materialize(rewriter, stride));
}

void set_row_major(tn_rewriter *rewriter, tn_value **descriptor, size_t first,
                   const tn_index *sizes, size_t count, tn_index stride) {
  while (count--) {
    set_dimension(rewriter, descriptor, first + count, sizes[count], stride);
    if (count)
      stride = index_product(rewriter, stride, sizes[count]);
  }
}

bool replace_by_row_major(tn_rewriter *rewriter, tn_op *op, tn_value *allocated, tn_value *aligned,
                          tn_index *sizes) {
  tn_type type = tn_op_result_type(op, 0);
  tn_value *descriptor = start_descriptor(rewriter, type, allocated, aligned, known(0));
  set_row_major(rewriter, &descriptor, 0, sizes, rank_of(type), known(1));
  tn_free(sizes);
  return replace_by(rewriter, op, descriptor);
}
