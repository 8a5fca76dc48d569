// The part of the verifier that holds an op against its entry in a dialect's table.
#ifndef TENON_IR_VERIFY_FIELDS_H
#define TENON_IR_VERIFY_FIELDS_H

#include "ir/fields.h"

// Checks the counts, attributes and types of a defined op, and the shape of its regions. After
// this, the functions of fields.h may be used on it.
bool verify_fields(tn_op *op);

// Two parts of that, for an op whose result types are not known yet.
bool verify_properties(const tn_op *op);
bool verify_operand_count(const tn_op *op);

#endif
