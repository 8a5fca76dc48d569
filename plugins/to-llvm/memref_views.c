// Lowers the ops that make one descriptor from another, and those that ask about a descriptor.
#include "memref.h"

static tn_index_list list_of(const tn_op *op, const char *values, const char *numbers) {
  return tn_op_index_list(op, (tn_index_fields){values, numbers});
}

// A descriptor of `type` for the allocation of the op's first operand.
static tn_value *start_view(tn_rewriter *rewriter, const tn_op *op, tn_type type, tn_index offset) {
  tn_value *allocated = read_pointer(rewriter, tn_op_operand(op, 0), ALLOCATED_POINTER);
  tn_value *aligned = read_pointer(rewriter, tn_op_operand(op, 0), ALIGNED_POINTER);
  return start_descriptor(rewriter, type, allocated, aligned, offset);
}

static tn_value *start_at_same_offset(tn_rewriter *rewriter, const tn_op *op) {
  return start_view(rewriter, op, tn_op_result_type(op, 0),
                    read_part(rewriter, tn_op_operand(op, 0), OFFSET, 0));
}

static bool replace_by_unranked(tn_rewriter *rewriter, tn_op *op, tn_index rank,
                                tn_value *address) {
  return replace_by(rewriter, op,
                    pack_descriptor(rewriter, tn_op_result_type(op, 0),
                                    TN_VALUES(materialize(rewriter, rank), address).items));
}

static tn_value *ranked_address(tn_rewriter *rewriter, tn_value *unranked) {
  return extract(rewriter, tn_converted_value(rewriter, unranked), TN_INTEGERS(RANKED_DESCRIPTOR));
}

// ---- Questions

static bool lower_rank(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  return replace_by(rewriter, op, materialize(rewriter, read_rank(rewriter, tn_op_operand(op, 0))));
}

static bool lower_dim(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0);
  tn_type type = tn_value_type(source), index = index_type(rewriter);
  uint64_t asked = (uint64_t)tn_index_constant(computed(tn_op_operand(op, 1)));
  if (asked < rank_of(type))
    return replace_by(rewriter, op,
                      materialize(rewriter, read_part(rewriter, source, SIZES, asked)));
  tn_value *dimension = tn_converted_value(rewriter, tn_op_operand(op, 1));
  if (!tn_type_has_rank(type)) {
    tn_value *numbers = numbers_in(rewriter, ranked_address(rewriter, source), type);
    tn_value *position = index_sum(rewriter, computed(dimension), known(1)).value;
    return replace_by(rewriter, op,
                      load(rewriter, index, offset_pointer(rewriter, numbers, index, position)));
  }
  // Choosing needs no stack memory, which a loop would pile up.
  tn_value *size = materialize(rewriter, read_part(rewriter, source, SIZES, 0));
  for (size_t i = 1; i < rank_of(type); i++) {
    tn_value *is_asked =
        compare(rewriter, ICMP_EQ, dimension, index_constant(rewriter, (int64_t)i));
    size = choose(rewriter, is_asked, materialize(rewriter, read_part(rewriter, source, SIZES, i)),
                  size);
  }
  return replace_by(rewriter, op, size);
}

static bool lower_aligned_pointer(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *pointer = read_pointer(rewriter, tn_op_operand(op, 0), ALIGNED_POINTER);
  return replace_by(rewriter, op,
                    cast_to(rewriter, "llvm.ptrtoint", pointer, index_type(rewriter)));
}

static bool lower_metadata(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0);
  value_list results = {0};
  TN_PUSH(results, start_view(rewriter, op, tn_op_result_type(op, 0), known(0)));
  for (int part = OFFSET; part <= STRIDES; part++)
    for (size_t i = 0; i < (part == OFFSET ? 1 : rank_of(tn_value_type(source))); i++)
      TN_PUSH(results, materialize(rewriter, read_part(rewriter, source, part, i)));
  tn_replace_converted(rewriter, op, TN_AS(tn_values, results));
  TN_RELEASE(results);
  return true;
}

// ---- Casts

static bool lower_cast(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0), *descriptor = tn_converted_value(rewriter, source);
  if (!tn_type_has_rank(tn_op_result_type(op, 0)))
    return replace_by_unranked(rewriter, op, read_rank(rewriter, source),
                               spill(rewriter, descriptor));
  if (!tn_type_has_rank(tn_value_type(source)))
    descriptor = load(rewriter, tn_converted_type(rewriter, tn_op_result_type(op, 0)),
                      ranked_address(rewriter, source));
  return replace_by(rewriter, op, descriptor);
}

// The offset, the sizes and the strides.
static tn_index number_count(tn_rewriter *rewriter, tn_index rank) {
  return index_sum(rewriter, known(1), index_product(rewriter, known(2), rank));
}

// Makes a ranked descriptor on the stack for the op's unranked result, with the pointers of its
// first operand, and gives its address.
static tn_value *start_unranked(tn_rewriter *rewriter, const tn_op *op, tn_index rank) {
  tn_type pointer = memref_pointer_type(rewriter, tn_op_result_type(op, 0));
  // No member is larger than 64 bits.
  tn_value *address = stack_memory(
      rewriter, tn_integer_type(tn_op_context(op), 64),
      materialize(rewriter, index_sum(rewriter, known(OFFSET), number_count(rewriter, rank))));
  for (int which = ALLOCATED_POINTER; which <= ALIGNED_POINTER; which++) {
    tn_value *value =
        as_pointer(rewriter, read_pointer(rewriter, tn_op_operand(op, 0), which), pointer);
    store(rewriter, value,
          offset_pointer(rewriter, address, pointer, index_constant(rewriter, which)));
  }
  return address;
}

static bool lower_space_cast(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0);
  tn_type type = tn_op_result_type(op, 0), pointer = memref_pointer_type(rewriter, type);
  if (tn_type_has_rank(type)) {
    value_list members = {0};
    unpack_descriptor(rewriter, tn_value_type(source), tn_converted_value(rewriter, source),
                      &members);
    for (int which = ALLOCATED_POINTER; which <= ALIGNED_POINTER; which++)
      members.items[which] = as_pointer(rewriter, members.items[which], pointer);
    tn_value *descriptor = pack_descriptor(rewriter, type, members.items);
    TN_RELEASE(members);
    return replace_by(rewriter, op, descriptor);
  }
  tn_index rank = read_rank(rewriter, source);
  tn_value *address = start_unranked(rewriter, op, rank), *to = numbers_in(rewriter, address, type);
  tn_value *from = numbers_in(rewriter, ranked_address(rewriter, source), tn_value_type(source));
  tn_index count = number_count(rewriter, rank);
  copy_memory(
      rewriter, to, from,
      materialize(rewriter, index_product(rewriter, count,
                                          computed(size_of(rewriter, index_type(rewriter))))));
  return replace_by_unranked(rewriter, op, rank, address);
}

static bool lower_reinterpret(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_index_list offsets = list_of(op, "offsets", "static_offsets");
  tn_index_list sizes = list_of(op, "sizes", "static_sizes");
  tn_index_list strides = list_of(op, "strides", "static_strides");
  tn_value *descriptor =
      start_view(rewriter, op, tn_op_result_type(op, 0), take_index(rewriter, &offsets));
  for (size_t i = 0; sizes.numbers.count; i++) {
    tn_index size = take_index(rewriter, &sizes);
    set_dimension(rewriter, &descriptor, i, size, take_index(rewriter, &strides));
  }
  return replace_by(rewriter, op, descriptor);
}

static bool lower_view(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0),
           *shift = tn_converted_value(rewriter, tn_op_operand(op, 1));
  tn_value *allocated = read_pointer(rewriter, source, ALLOCATED_POINTER);
  tn_value *aligned = offset_pointer(rewriter, read_pointer(rewriter, source, ALIGNED_POINTER),
                                     element_of(rewriter, tn_value_type(source)), shift);
  return replace_by_row_major(rewriter, op, allocated, aligned, result_sizes(rewriter, op));
}

// ---- Views of some dimensions

static tn_integers source_dimensions(const tn_op *op) {
  const tn_view_interface *view = tn_op_interface(op, TN_VIEW_INTERFACE);
  return view->source_dimensions(op);
}

static bool lower_transpose(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0), *descriptor = start_at_same_offset(rewriter, op);
  tn_integers dimensions = source_dimensions(op);
  for (size_t i = 0; i < dimensions.count; i++) {
    size_t from = (size_t)dimensions.items[i];
    tn_index size = read_part(rewriter, source, SIZES, from);
    set_dimension(rewriter, &descriptor, i, size, read_part(rewriter, source, STRIDES, from));
  }
  return replace_by(rewriter, op, descriptor);
}

static bool lower_subview(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0);
  tn_index_list offsets = list_of(op, "offsets", "static_offsets");
  tn_index *sizes = take_indices(rewriter, list_of(op, "sizes", "static_sizes"));
  tn_index *strides = take_indices(rewriter, list_of(op, "strides", "static_strides"));
  tn_index offset = read_part(rewriter, source, OFFSET, 0);
  for (size_t i = 0; offsets.numbers.count; i++) {
    tn_index stride = read_part(rewriter, source, STRIDES, i);
    offset = index_sum(rewriter, offset,
                       index_product(rewriter, take_index(rewriter, &offsets), stride));
    strides[i] = index_product(rewriter, strides[i], stride);
  }
  tn_value *descriptor = start_view(rewriter, op, tn_op_result_type(op, 0), offset);
  tn_integers kept = source_dimensions(op);
  for (size_t i = 0; i < kept.count; i++)
    set_dimension(rewriter, &descriptor, i, sizes[kept.items[i]], strides[kept.items[i]]);
  tn_free(sizes);
  tn_free(strides);
  return replace_by(rewriter, op, descriptor);
}

// ---- Reshapes

static bool lower_expand(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_attrs groups = tn_array_attr_items(tn_op_attr(op, "reassociation"));
  tn_index *sizes = take_indices(rewriter, list_of(op, "output_shape", "static_output_shape"));
  tn_value *descriptor = start_at_same_offset(rewriter, op);
  size_t first = 0;
  for (size_t i = 0; i < groups.count; i++) {
    size_t count = tn_array_attr_items(groups.items[i]).count;
    set_row_major(rewriter, &descriptor, first, sizes + first, count,
                  read_part(rewriter, tn_op_operand(op, 0), STRIDES, i));
    first += count;
  }
  if (groups.count == 0)
    set_row_major(rewriter, &descriptor, 0, sizes, rank_of(tn_op_result_type(op, 0)), known(1));
  tn_free(sizes);
  return replace_by(rewriter, op, descriptor);
}

// The stride of the last of the dimensions whose size is not 1: those of the others mean nothing.
static tn_index joined_stride(tn_rewriter *rewriter, tn_value *source, size_t first, size_t end) {
  tn_index stride = read_part(rewriter, source, STRIDES, first);
  for (size_t i = first + 1; i < end; i++) {
    tn_index size = read_part(rewriter, source, SIZES, i);
    if (size.value) {
      tn_value *is_one = compare(rewriter, ICMP_EQ, size.value, index_constant(rewriter, 1));
      tn_value *own = materialize(rewriter, read_part(rewriter, source, STRIDES, i));
      stride = computed(choose(rewriter, is_one, materialize(rewriter, stride), own));
    } else if (size.number != 1) {
      stride = read_part(rewriter, source, STRIDES, i);
    }
  }
  return stride;
}

static bool lower_collapse(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_attrs groups = tn_array_attr_items(tn_op_attr(op, "reassociation"));
  tn_value *source = tn_op_operand(op, 0), *descriptor = start_at_same_offset(rewriter, op);
  for (size_t i = 0, first = 0, end; i < groups.count; i++, first = end) {
    end = first + tn_array_attr_items(groups.items[i]).count;
    tn_index size = known(1), stride = known(static_part(tn_op_result_type(op, 0), STRIDES, i));
    for (size_t fine = first; fine < end; fine++)
      size = index_product(rewriter, size, read_part(rewriter, source, SIZES, fine));
    if (stride.number == TN_DYNAMIC)
      stride = joined_stride(rewriter, source, first, end);
    set_dimension(rewriter, &descriptor, i, size, stride);
  }
  return replace_by(rewriter, op, descriptor);
}

static tn_value *load_size(tn_rewriter *rewriter, tn_value *shape, tn_index position) {
  tn_type element = element_of(rewriter, tn_value_type(shape)), index = index_type(rewriter);
  tn_index offset = index_product(rewriter, position, read_part(rewriter, shape, STRIDES, 0));
  tn_value *first = element_address(rewriter, shape, (tn_values){0});
  tn_value *size = load(rewriter, element,
                        offset_pointer(rewriter, first, element, materialize(rewriter, offset)));
  return cast_to(rewriter,
                 tn_type_width(element) < tn_type_width(index) ? "llvm.sext" : "llvm.trunc", size,
                 index);
}

// Fills in the numbers with a loop, from the last dimension to the first.
static bool reshape_to_unranked(tn_rewriter *rewriter, tn_op *op) {
  tn_value *shape = tn_op_operand(op, 1);
  tn_type index = index_type(rewriter);
  tn_index rank = read_part(rewriter, shape, SIZES, 0);
  tn_value *address = start_unranked(rewriter, op, rank), *count = materialize(rewriter, rank);
  tn_value *numbers = numbers_in(rewriter, address, tn_op_result_type(op, 0));
  tn_value *zero = index_constant(rewriter, 0), *one = index_constant(rewriter, 1);
  store(rewriter, zero, numbers);

  tn_block *before = tn_op_block(op), *done = tn_split_block(rewriter, op);
  tn_block *test = tn_create_block(rewriter, tn_block_region(done), done, TN_TYPES(index, index));
  tn_block *body = tn_create_block(rewriter, tn_block_region(done), done, (tn_types){0});
  tn_value *left = tn_block_arguments(test).items[0], *stride = tn_block_arguments(test).items[1];
  tn_insert_at_end(rewriter, before);
  TN_CREATE(rewriter, "llvm.br", .operands = TN_VALUES(count, one), .successors = TN_BLOCKS(test));
  tn_insert_at_end(rewriter, test);
  TN_CREATE(rewriter, "llvm.cond_br", .operands = TN_VALUES(compare(rewriter, ICMP_EQ, left, zero)),
            .group_sizes = TN_INTEGERS(1, 0, 0), .successors = TN_BLOCKS(done, body));
  tn_insert_at_end(rewriter, body);
  tn_value *dimension = binary(rewriter, "llvm.sub", left, one);
  tn_value *size = load_size(rewriter, shape, computed(dimension));
  tn_value *size_address = offset_pointer(rewriter, numbers, index, left);
  store(rewriter, size, size_address);
  store(rewriter, stride, offset_pointer(rewriter, size_address, index, count));
  TN_CREATE(rewriter, "llvm.br", .successors = TN_BLOCKS(test),
            .operands = TN_VALUES(dimension, binary(rewriter, "llvm.mul", stride, size)));
  tn_insert_before(rewriter, op);
  return replace_by_unranked(rewriter, op, rank, address);
}

static bool lower_reshape(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (!tn_type_has_rank(tn_op_result_type(op, 0)))
    return can_branch_at(rewriter, op) && reshape_to_unranked(rewriter, op);
  tn_integers shape = tn_type_shape(tn_op_result_type(op, 0));
  tn_index *sizes = tn_allocate(shape.count, sizeof(tn_index));
  for (size_t i = 0; i < shape.count; i++)
    sizes[i] = shape.items[i] == TN_DYNAMIC
                   ? computed(load_size(rewriter, tn_op_operand(op, 1), known((int64_t)i)))
                   : known(shape.items[i]);
  tn_value *allocated = read_pointer(rewriter, tn_op_operand(op, 0), ALLOCATED_POINTER);
  tn_value *aligned = read_pointer(rewriter, tn_op_operand(op, 0), ALIGNED_POINTER);
  return replace_by_row_major(rewriter, op, allocated, aligned, sizes);
}

const tn_pattern_def memref_view_patterns[] = {
    MEMREF_LOWERING("rank", lower_rank),
    MEMREF_LOWERING("dim", lower_dim),
    MEMREF_LOWERING("extract_aligned_pointer_as_index", lower_aligned_pointer),
    MEMREF_LOWERING("extract_strided_metadata", lower_metadata),
    MEMREF_LOWERING("cast", lower_cast),
    MEMREF_LOWERING("memory_space_cast", lower_space_cast),
    MEMREF_LOWERING("reinterpret_cast", lower_reinterpret),
    MEMREF_LOWERING("view", lower_view),
    MEMREF_LOWERING("transpose", lower_transpose),
    MEMREF_LOWERING("subview", lower_subview),
    MEMREF_LOWERING("expand_shape", lower_expand),
    MEMREF_LOWERING("collapse_shape", lower_collapse),
    MEMREF_LOWERING("reshape", lower_reshape),
    {0},
};
