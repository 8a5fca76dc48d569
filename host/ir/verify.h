// Verifying less than tn_verify does.
#ifndef TENON_IR_VERIFY_H
#define TENON_IR_VERIFY_H

#include <tenon/ir.h>

// Like tn_verify, for an op in which each isolated op is already known to be valid inside. Their
// references to symbols are still checked.
bool verify_around_isolated_ops(tn_op *op);

// Checks an op without regions against its definition, wherever it and its operands are.
bool verify_alone(tn_op *op);

// Checks only the references to symbols that `op` and the ops in it make.
bool verify_symbol_uses(tn_op *op);

#endif
