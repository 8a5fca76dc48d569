// What promotion.c and splitting.c share. The tables that hold their hooks are in slots.c.
#ifndef LLVM_SLOTS_H
#define LLVM_SLOTS_H

#include "layout.h"

// The operands of memcpy and memset.
enum { BULK_TARGET, BULK_SOURCE, BULK_LENGTH };

static inline size_t other_end(size_t operand) {
  return operand == BULK_TARGET ? BULK_SOURCE : BULK_TARGET;
}

// How far addresses are followed through the ops that derive others from them.
enum { DEEPEST_DERIVATION = 64 };

static inline tn_type slot_type(const tn_op *slot) {
  return tn_type_attr_value(tn_op_property(slot, ALLOCA_TYPE));
}

static inline const tn_access_interface *access_of(const tn_op *op) {
  return tn_op_interface(op, TN_ACCESS_INTERFACE);
}

// The bytes that a memcpy or a memset writes; UNSIZED if that varies, or if it is volatile.
uint64_t bulk_length(const tn_op *op);
// Whether bytes may be copied into the slot and out again, with those that are only padding.
bool passes_bytes_through(const tn_op *slot);

// ---- promotion.c

typedef tn_access classify_hook(const tn_op *op, size_t operand, tn_type type);
typedef tn_value *promote_hook(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                               tn_value *content);

tn_type content_type(const tn_op *slot);
tn_value *create_initial_content(tn_rewriter *rewriter, const tn_op *slot);
classify_hook classify_load, classify_store, classify_gep, classify_copy, classify_fill,
    classify_marker, classify_forward, classify_declare, classify_mention;
promote_hook promote_load, promote_store, promote_copy, promote_fill, promote_description;

// ---- splitting.c

typedef bool can_split_hook(const tn_op *op, size_t operand, const tn_op *slot);
typedef void split_hook(tn_rewriter *rewriter, tn_op *op, size_t operand, const tn_op *slot,
                        const tn_slot_parts *parts);

size_t part_count(const tn_op *slot);
tn_value *create_part(tn_rewriter *rewriter, const tn_op *slot, size_t index);
can_split_hook can_split_access, can_split_gep, can_split_bulk, can_split_marker;
split_hook split_access, split_gep, split_bulk, split_marker;

#endif
