// What the arithmetic ops share with their semantics.
#ifndef LLVM_ARITHMETIC_H
#define LLVM_ARITHMETIC_H

#include "llvm.h"

// The `data` of an op that computes a number.
static inline tn_operation operation_of(const tn_op *op) {
  return *(const tn_operation *)tn_op_definition(op)->data;
}

bool has_safe_divisor(const tn_op *op);

extern const tn_interface integer_semantics[], division_semantics[], conversion_semantics[],
    float_semantics[], select_semantics[];

#endif
