// Splitting an alloca of a struct or an array into one for each member. Accesses are placed by
// their offset in bytes, so the types that they are written with do not matter.
#include "slots.h"

// Where a byte of the slot lies.
typedef struct place {
  size_t part;
  uint64_t offset; // within the part
  uint64_t room;   // from there to the end of the part; 0 in padding
} place;

static place place_of(const data_layout *layout, const tn_op *slot, uint64_t offset) {
  uint64_t part = member_at(layout, slot_type(slot), offset);
  uint64_t start = member_offset(layout, slot_type(slot), part);
  uint64_t size = allocated_size(layout, member_type(slot_type(slot), part));
  return (place){part, offset - start, size > offset - start ? size - (offset - start) : 0};
}

static bool has_gaps(const data_layout *layout, tn_type type) {
  uint64_t size = allocated_size(layout, type);
  for (uint64_t i = 0; i < member_count(type); i++)
    size -= allocated_size(layout, member_type(type, i));
  return size;
}

size_t part_count(const tn_op *slot) {
  enum { LONGEST_ARRAY = 16 };
  tn_type type = slot_type(slot);
  if (!is_aggregate(type) || (type_is(type, LLVM_ARRAY) && member_count(type) > LONGEST_ARRAY))
    return 0;
  data_layout layout = layout_around(slot);
  if (allocated_size(&layout, type) == UNSIZED ||
      (has_gaps(&layout, type) && passes_bytes_through(slot)))
    return 0;
  return member_count(type);
}

// A part is as aligned as it was in the whole, since its accesses may count on that.
tn_value *create_part(tn_rewriter *rewriter, const tn_op *slot, size_t index) {
  data_layout layout = layout_around(slot);
  tn_type whole = slot_type(slot), type = member_type(whole, index);
  uint64_t alignment = (uint64_t)case_of(tn_op_property(slot, ALLOCA_ALIGNMENT));
  alignment =
      (alignment ? alignment : alignment_of(&layout, whole)) | member_offset(&layout, whole, index);
  alignment &= -alignment;
  tn_attr stated = alignment > alignment_of(&layout, type)
                       ? integer_attr(tn_op_context(slot), 64, (int64_t)alignment)
                       : NULL;
  return TN_CREATE_VALUE(rewriter, "llvm.alloca", .operands = tn_op_operands(slot),
                         .results = TN_TYPES(tn_op_result_type(slot, 0)),
                         .attrs =
                             TN_SETTINGS({"elem_type", tn_type_attr(type)}, {"alignment", stated}));
}

// ---- Staying within a part

static bool all_stay_within(const data_layout *layout, const tn_value *address, uint64_t room,
                            int depth);

// Whether the op touches only the `room` bytes from its operand on, and keeps the address to
// itself.
static bool stays_within(const data_layout *layout, const tn_op *op, size_t operand, uint64_t room,
                         int depth) {
  const tn_access_interface *access = access_of(op);
  if (access == &load_access)
    return stored_size(layout, tn_op_result_type(op, 0)) <= room;
  if (access == &store_access)
    return operand == 1 && stored_size(layout, tn_op_operand_type(op, 0)) <= room;
  if (access == &copy_access || access == &fill_access)
    return bulk_length(op) <= room;
  if (access == &marker_access)
    return true;
  if ((access != &gep_access && access != &forward_access) || depth > DEEPEST_DERIVATION)
    return false;
  uint64_t offset = access == &gep_access ? gep_offset(layout, op) : 0;
  return offset <= room && all_stay_within(layout, tn_op_result(op, 0), room - offset, depth + 1);
}

static bool all_stay_within(const data_layout *layout, const tn_value *address, uint64_t room,
                            int depth) {
  TN_FOR_EACH_USE (use, tn_value_first_use(address))
    if (!stays_within(layout, tn_use_op(use), tn_use_index(use), room, depth))
      return false;
  return true;
}

// ---- Loads, stores and addresses

bool can_split_access(const tn_op *op, size_t operand, const tn_op *slot) {
  data_layout layout = layout_around(slot);
  return stays_within(&layout, op, operand, place_of(&layout, slot, 0).room, 0);
}

void split_access(tn_rewriter *rewriter, tn_op *op, size_t operand, const tn_op *slot,
                  const tn_slot_parts *parts) {
  data_layout layout = layout_around(slot);
  tn_set_operand(rewriter, op, operand, parts->address(parts, place_of(&layout, slot, 0).part));
}

// `offset` fits an index, or is 0.
static tn_value *advance(tn_rewriter *rewriter, tn_value *address, uint64_t offset) {
  if (!offset)
    return address;
  tn_context *context = tn_rewriter_context(rewriter);
  return TN_CREATE_VALUE(rewriter, "llvm.getelementptr", .operands = TN_VALUES(address),
                         .results = TN_TYPES(tn_value_type(address)),
                         .attrs =
                             TN_SETTINGS({"rawConstantIndices",
                                          dense_array(context, 32, TN_INTEGERS((int64_t)offset))},
                                         {"elem_type", tn_type_attr(tn_integer_type(context, 8))}));
}

bool can_split_gep(const tn_op *op, size_t operand, const tn_op *slot) {
  (void)operand;
  data_layout layout = layout_around(slot);
  uint64_t offset = gep_offset(&layout, op);
  return offset <= INT32_MAX && tn_op_result_type(op, 0) == tn_op_result_type(slot, 0) &&
         all_stay_within(&layout, tn_op_result(op, 0), place_of(&layout, slot, offset).room, 0);
}

// Whether the address starts with the indices that pick `part` out of the slot.
static bool picks_part(const tn_op *gep, const tn_op *slot, size_t part) {
  tn_integers indices = gep_indices(gep);
  return tn_type_attr_value(tn_op_property(gep, GEP_TYPE)) == slot_type(slot) &&
         indices.count > 1 && indices.items[0] == 0 && indices.items[1] == (int64_t)part;
}

static void drop_second_index(tn_rewriter *rewriter, tn_op *gep, tn_type member) {
  tn_integers old = gep_indices(gep);
  TN_VECTOR(int64_t) kept = {0};
  for (size_t i = 0; i < old.count; i++)
    if (i != 1)
      TN_PUSH(kept, old.items[i]);
  tn_set_attr(rewriter, gep, "rawConstantIndices",
              dense_array(tn_op_context(gep), 32, TN_AS(tn_integers, kept)));
  tn_set_attr(rewriter, gep, "elem_type", tn_type_attr(member));
  TN_RELEASE(kept);
}

// Indices are kept where they can be. Unlike bytes, they are right for whichever target is chosen
// later for a module that states no layout.
void split_gep(tn_rewriter *rewriter, tn_op *op, size_t operand, const tn_op *slot,
               const tn_slot_parts *parts) {
  (void)operand;
  data_layout layout = layout_around(slot);
  place found = place_of(&layout, slot, gep_offset(&layout, op));
  tn_value *part = parts->address(parts, found.part);
  bool picks = picks_part(op, slot, found.part);
  if (!found.offset || (found.part && !picks)) {
    tn_replace(rewriter, op, TN_VALUES(advance(rewriter, part, found.offset)));
    return;
  }
  if (picks)
    drop_second_index(rewriter, op, member_type(slot_type(slot), found.part));
  tn_set_operand(rewriter, op, 0, part);
}

// ---- memcpy, memset and markers

static bool may_point_into(const tn_value *address, const tn_op *slot) {
  for (int depth = 0; depth <= DEEPEST_DERIVATION; depth++) {
    const tn_op *source = tn_value_op(address);
    const tn_access_interface *access = source ? access_of(source) : NULL;
    if (access != &gep_access && access != &forward_access)
      return source == slot;
    address = tn_op_operand(source, 0);
  }
  return true;
}

// In a move within the slot, one piece could overwrite what the next has yet to read.
bool can_split_bulk(const tn_op *op, size_t operand, const tn_op *slot) {
  data_layout layout = layout_around(slot);
  return bulk_length(op) <= INT32_MAX &&
         bulk_length(op) <= allocated_size(&layout, slot_type(slot)) &&
         !may_point_into(tn_op_operand(op, other_end(operand)), slot);
}

// The same op on `length` bytes, with no promise about the alignment of its new addresses.
static void create_piece(tn_rewriter *rewriter, const tn_op *op, tn_value **operands,
                         uint64_t length) {
  size_t count = tn_op_operands(op).count;
  tn_attr fixed = count > BULK_LENGTH ? NULL : tn_op_attr(op, "len");
  if (!fixed)
    operands[BULK_LENGTH] =
        create_integer(rewriter, tn_op_operand_type(op, BULK_LENGTH), (int64_t)length);
  TN_CREATE(rewriter, tn_op_name(op), .operands = {operands, count},
            .attrs = TN_SETTINGS(
                {"isVolatile", tn_op_attr(op, "isVolatile")},
                {"len", fixed ? tn_integer_attr(tn_attr_type(fixed), (int64_t)length) : NULL}));
}

static void split_into_pieces(tn_rewriter *rewriter, tn_op *op, size_t operand, const tn_op *slot,
                              const tn_slot_parts *parts) {
  data_layout layout = layout_around(slot);
  tn_type type = slot_type(slot);
  size_t other = other_end(operand);
  uint64_t length = bulk_length(op), start = 0;
  for (size_t i = 0; i < member_count(type) && (start = member_offset(&layout, type, i)) < length;
       i++) {
    if (operand == BULK_TARGET && !parts->is_used(parts, i))
      continue;
    uint64_t size = allocated_size(&layout, member_type(type, i));
    tn_value *operands[BULK_LENGTH + 1] = {0};
    operands[operand] = parts->address(parts, i);
    operands[other] =
        advance(rewriter, tn_op_operand(op, other), access_of(op) == &copy_access ? start : 0);
    create_piece(rewriter, op, operands, size < length - start ? size : length - start);
  }
  tn_erase(rewriter, op);
}

// A part that is only ever overwritten is not made, so all other users are split before the
// ops that overwrite the slot.
void split_bulk(tn_rewriter *rewriter, tn_op *op, size_t operand, const tn_op *slot,
                const tn_slot_parts *parts) {
  (void)op;
  (void)operand;
  for (int is_last_round = 0; is_last_round < 2; is_last_round++) {
    TN_FOR_EACH_USE (use, tn_value_first_use(tn_op_result(slot, 0))) {
      tn_op *user = tn_use_op(use);
      split_hook *split = access_of(user)->split;
      bool is_bulk = split == split_bulk;
      if (is_bulk && tn_use_index(use) == BULK_TARGET && !is_last_round)
        continue;
      tn_insert_before(rewriter, user);
      (is_bulk ? split_into_pieces : split)(rewriter, user, tn_use_index(use), slot, parts);
    }
  }
}

// Without its lifetime markers a slot merely lives longer.
bool can_split_marker(const tn_op *op, size_t operand, const tn_op *slot) {
  (void)operand;
  (void)slot;
  return tn_op_operands(op).count == 1;
}

void split_marker(tn_rewriter *rewriter, tn_op *op, size_t operand, const tn_op *slot,
                  const tn_slot_parts *parts) {
  (void)operand;
  (void)slot;
  (void)parts;
  tn_erase(rewriter, op);
}
