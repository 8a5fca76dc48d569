// An alloca as a slot for mem2reg and sroa, with the loads and stores that use it.
#include <tenon/slots.h>

#include "memref.h"

// The most elements that a slot is split into.
enum { MAX_PARTS = 16 };

static tn_type content_type(const tn_op *slot) {
  tn_type type = tn_op_result_type(slot, 0);
  return tn_type_element_count(type) == 1 ? tn_type_element(type) : NULL;
}

static tn_value *create_undefined(tn_rewriter *rewriter, const tn_op *slot) {
  return TN_CREATE_VALUE(rewriter, "ub.poison", .results = TN_TYPES(content_type(slot)));
}

// Under another layout, two elements could share an address.
static size_t part_count(const tn_op *slot) {
  tn_type type = tn_op_result_type(slot, 0);
  int64_t count = tn_type_element_count(type);
  return count > 1 && count <= MAX_PARTS && has_identity_layout(type) ? (size_t)count : 0;
}

static tn_value *create_part(tn_rewriter *rewriter, const tn_op *slot, size_t index) {
  (void)index;
  return TN_CREATE_VALUE(rewriter, "memref.alloca", .group_sizes = TN_INTEGERS(0, 0),
                         .results =
                             TN_TYPES(retype(tn_op_result_type(slot, 0), (tn_integers){0}, NULL)));
}

static tn_access classify_load(const tn_op *op, size_t operand, tn_type type) {
  (void)op, (void)operand, (void)type;
  return TN_ACCESS_READ;
}

static tn_access classify_store(const tn_op *op, size_t operand, tn_type type) {
  (void)op, (void)type;
  return operand == 0 ? TN_ACCESS_OTHER : TN_ACCESS_WRITE;
}

// Only a load is given the content.
static tn_value *promote(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                         tn_value *content) {
  (void)rewriter, (void)operand, (void)type;
  return content ? content : tn_op_operand(op, 0);
}

// The row-major position of the element that `op` addresses, or SIZE_MAX.
static size_t accessed_part(const tn_op *op, const tn_op *slot) {
  tn_integers sizes = tn_type_shape(tn_op_result_type(slot, 0));
  tn_values indices = tn_op_group(op, "indices");
  size_t part = 0;
  for (size_t i = 0; i < indices.count; i++) {
    int64_t index = constant_of(indices.items[i]);
    if (index < 0 || index >= sizes.items[i])
      return SIZE_MAX;
    part = part * (size_t)sizes.items[i] + (size_t)index;
  }
  return part;
}

static bool can_split(const tn_op *op, size_t operand, const tn_op *slot) {
  bool is_stored = operand == 0 && tn_op_results(op).count == 0;
  return !is_stored && accessed_part(op, slot) != SIZE_MAX;
}

static void split(tn_rewriter *rewriter, tn_op *op, size_t operand, const tn_op *slot,
                  const tn_slot_parts *parts) {
  tn_set_operand(rewriter, op, operand, parts->address(parts, accessed_part(op, slot)));
  tn_set_group(rewriter, op, "indices", (tn_values){0});
  tn_set_attr(rewriter, op, "alignment", NULL); // it held for the whole, not for the part
}

static const tn_slot_interface slot = {sizeof(slot), content_type, create_undefined, part_count,
                                       create_part};
static const tn_access_interface load = {sizeof(load), classify_load, promote, can_split, split};
static const tn_access_interface store = {sizeof(store), classify_store, promote, can_split, split};

const tn_interface slot_interfaces[] = {{TN_SLOT_INTERFACE, &slot}, {0}};
const tn_interface load_interfaces[] = {{TN_ACCESS_INTERFACE, &load}, {0}};
const tn_interface store_interfaces[] = {{TN_ACCESS_INTERFACE, &store}, {0}};
