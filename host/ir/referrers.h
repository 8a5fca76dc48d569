// Which ops refer to symbols. Few do, and those who ask come when the IR has left the cache, so the
// answer is kept for each boundary: an op that is isolated, or is or may be a symbol table.
#ifndef TENON_IR_REFERRERS_H
#define TENON_IR_REFERRERS_H

#include "ir/ir.h"

static inline bool is_boundary(const tn_op *op) {
  return (op->kind->traits & (TN_ISOLATED | TN_SYMBOL_TABLE)) ||
         (op->region_count && !op->kind->schema);
}

static inline bool holds_symbol_ref(const tn_op *op) {
  return (op->properties && op->properties->flags & NODE_HAS_SYMBOL_REF) ||
         (op->attributes && attr_node(op->attributes)->flags & NODE_HAS_SYMBOL_REF);
}

static inline bool is_referrer(const tn_op *op) {
  const tn_op_def *definition = op->kind->definition;
  return holds_symbol_ref(op) || (definition && definition->verify_symbols) || is_boundary(op);
}

// Visits the referrers in `root`, but not those inside the boundaries among them. The calling
// thread must be the one that may edit `root`; `visit` edits nothing.
void visit_referrers(const tn_op *root, void (*visit)(tn_op *op, void *data), void *data);

// Works out the answer now, while the op's contents are in the cache.
void remember_referrers(const tn_op *boundary);
// For an edit that may add a referrer to the region, or take one from it.
void forget_referrers(const tn_region *region);

#endif
