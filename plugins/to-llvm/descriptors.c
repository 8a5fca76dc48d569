// Memref descriptors. A ranked one is {allocated, aligned, offset, sizes[rank], strides[rank]}; an
// unranked one is {rank, the address of a ranked one}.
#include "lowering.h"

size_t scalar_count(tn_type memref) {
  return tn_type_has_rank(memref) ? SIZES + 2 * tn_type_shape(memref).count : RANKED_DESCRIPTOR + 1;
}

// Where the descriptor holds the scalar at `index`. `room` takes two numbers.
static tn_integers position_of(tn_type memref, size_t index, int64_t *room) {
  size_t rank = tn_type_shape(memref).count;
  bool is_listed = rank && index >= SIZES;
  room[0] = (int64_t)(is_listed ? SIZES + (index - SIZES) / rank : index);
  room[1] = is_listed ? (int64_t)((index - SIZES) % rank) : 0;
  return (tn_integers){room, is_listed ? 2 : 1};
}

void add_member_types(tn_rewriter *rewriter, tn_type memref, tn_type_list *types) {
  tn_type descriptor = tn_converted_type(rewriter, memref);
  for (size_t i = 0; i < scalar_count(memref); i++)
    TN_PUSH(*types, i < SIZES ? member_type(descriptor, (int64_t)i) : index_type(rewriter));
}

void unpack_descriptor(tn_rewriter *rewriter, tn_type memref, tn_value *descriptor,
                       value_list *members) {
  int64_t room[2];
  for (size_t i = 0; i < scalar_count(memref); i++)
    TN_PUSH(*members, extract(rewriter, descriptor, position_of(memref, i, room)));
}

tn_value *pack_descriptor(tn_rewriter *rewriter, tn_type memref, tn_value *const *members) {
  int64_t room[2];
  tn_value *descriptor = poison(rewriter, tn_converted_type(rewriter, memref));
  for (size_t i = 0; i < scalar_count(memref); i++)
    descriptor = insert(rewriter, descriptor, position_of(memref, i, room), members[i]);
  return descriptor;
}

// The offset, the sizes and the strides, for the caller to free.
static int64_t *layout_numbers(tn_type memref) {
  tn_integers shape = tn_type_shape(memref);
  int64_t *numbers = tn_allocate(1 + 2 * shape.count, sizeof(int64_t));
  for (size_t i = 0; i < shape.count; i++)
    numbers[1 + i] = shape.items[i];
  tn_memref_type_strides(memref, numbers + 1 + shape.count, numbers);
  return numbers;
}

bool has_static_layout(tn_type memref) {
  if (!tn_type_has_rank(memref))
    return false;
  int64_t *numbers = layout_numbers(memref);
  bool is_static = true;
  for (size_t i = OFFSET; i < scalar_count(memref); i++)
    is_static &= numbers[i - OFFSET] != TN_DYNAMIC;
  tn_free(numbers);
  return is_static;
}

tn_value *static_descriptor(tn_rewriter *rewriter, tn_type memref, tn_value *allocated,
                            tn_value *aligned) {
  int64_t *numbers = layout_numbers(memref);
  value_list members = {0};
  TN_PUSH(members, allocated);
  TN_PUSH(members, aligned);
  for (size_t i = OFFSET; i < scalar_count(memref); i++)
    TN_PUSH(members, index_constant(rewriter, numbers[i - OFFSET]));
  tn_value *descriptor = pack_descriptor(rewriter, memref, members.items);
  TN_RELEASE(members);
  tn_free(numbers);
  return descriptor;
}

// Two pointers and the offset, and two indices for each dimension. A pointer is taken to have 8
// bytes, which is too many at worst.
tn_value *ranked_descriptor_size(tn_rewriter *rewriter, tn_type memref, tn_value *descriptor) {
  (void)memref;
  int64_t index_size = (options_of(rewriter)->index_width + 7) / 8;
  tn_value *rank = extract(rewriter, descriptor, TN_INTEGERS(RANK));
  tn_value *each = index_constant(rewriter, 2 * index_size);
  tn_value *lists = TN_CREATE_VALUE(rewriter, "llvm.mul", .operands = TN_VALUES(rank, each));
  tn_value *head = index_constant(rewriter, 2 * (int64_t)sizeof(uint64_t) + index_size);
  return TN_CREATE_VALUE(rewriter, "llvm.add", .operands = TN_VALUES(lists, head));
}
