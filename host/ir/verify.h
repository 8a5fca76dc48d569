// Verifying less than tn_verify does.
#ifndef TENON_IR_VERIFY_H
#define TENON_IR_VERIFY_H

#include <tenon/containers.h>
#include <tenon/ir.h>

// Like tn_verify, for an op in which each isolated op is already known to be valid inside. Their
// references to symbols are still checked.
bool verify_around_isolated_ops(tn_op *op);

// Checks an op without regions against its definition, wherever it and its operands are.
bool verify_alone(tn_op *op);

typedef TN_VECTOR(tn_op *) op_list;

// Adds `op` and the ops in it, as far as they refer to the symbols of the table around `op`.
void gather_symbol_users(tn_op *op, op_list *users);
// Checks only those references, but for those of ops that have been erased since.
bool verify_symbol_users(op_list users);

#endif
