// What each op that uses the address of an alloca does with it, for mem2reg and sroa.
#include "slots.h"

uint64_t bulk_length(const tn_op *op) {
  tn_attr length = tn_op_operands(op).count > BULK_LENGTH
                       ? tn_value_constant(tn_op_operand(op, BULK_LENGTH))
                       : tn_op_attr(op, "len");
  bool is_known = tn_attr_is(length, TN_ATTR_INTEGER) && tn_type_width(tn_attr_type(length)) <= 64;
  return is_known && !case_of(tn_op_attr(op, "isVolatile")) ? tn_integer_attr_unsigned(length)
                                                            : UNSIZED;
}

// What memcpy and memset do through an address, as TN_READS and TN_WRITES.
static tn_effects bulk_effects(const tn_value *address, int depth) {
  if (depth > DEEPEST_DERIVATION)
    return TN_READS | TN_WRITES;
  tn_effects effects = 0;
  TN_FOR_EACH_USE (use, tn_value_first_use(address)) {
    const tn_op *user = tn_use_op(use);
    const tn_access_interface *access = access_of(user);
    if (access == &copy_access || access == &fill_access)
      effects |= tn_use_index(use) == BULK_TARGET ? TN_WRITES : TN_READS;
    else if (access == &gep_access || access == &forward_access)
      effects |= bulk_effects(tn_op_result(user, 0), depth + 1);
  }
  return effects;
}

bool passes_bytes_through(const tn_op *slot) {
  return bulk_effects(tn_op_result(slot, 0), 0) == (TN_READS | TN_WRITES);
}

const tn_slot_interface alloca_slot = {sizeof(tn_slot_interface), content_type,
                                       create_initial_content, part_count, create_part};

#define ACCESS(name, ...)                                                                          \
  const tn_access_interface name = {sizeof(tn_access_interface), __VA_ARGS__}

ACCESS(load_access, classify_load, promote_load, can_split_access, split_access);
ACCESS(store_access, classify_store, promote_store, can_split_access, split_access);
ACCESS(gep_access, classify_gep, NULL, can_split_gep, split_gep);
ACCESS(copy_access, classify_copy, promote_copy, can_split_bulk, split_bulk);
ACCESS(fill_access, classify_fill, promote_fill, can_split_bulk, split_bulk);
ACCESS(marker_access, classify_marker, NULL, can_split_marker, split_marker);
ACCESS(forward_access, classify_forward, NULL, NULL, NULL);
ACCESS(declare_access, classify_declare, promote_description, NULL, NULL);
ACCESS(mention_access, classify_mention, promote_description, NULL, NULL);
