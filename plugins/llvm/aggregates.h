// Positions within aggregates, for the folders and the patterns of extractvalue.
#ifndef LLVM_AGGREGATES_H
#define LLVM_AGGREGATES_H

#include "llvm.h"

// The position of an extractvalue or an insertvalue, or the mask of a shuffle.
static inline tn_integers position_of(const tn_op *op) {
  return tn_dense_array_attr_items(tn_op_property(op, 0));
}

size_t common_prefix(tn_integers a, tn_integers b);
// An earlier state of `container` that has the same member at `position`.
tn_value *skip_unrelated_insertions(tn_value *container, tn_integers position);

#endif
