// The two halves of tn_compute. Each takes numbers, never elements, and gives a number of `type`,
// or NULL if the result is undefined or a number is not of the kind that the operation takes.
#ifndef TENON_IR_ARITHMETIC_H
#define TENON_IR_ARITHMETIC_H

#include <tenon/numbers.h>

// The operations before TN_FLOAT_ADD. For those of one operand, `right` is `left`.
tn_attr compute_integer(tn_operation operation, tn_attr left, tn_attr right, tn_type type);
bool integer_wraps(tn_operation operation, tn_attr left, tn_attr right, bool is_signed);
tn_number_facts integer_facts(tn_attr number);

// The others.
tn_attr compute_float(tn_operation operation, tn_attr left, tn_attr right, tn_type type);
tn_number_facts float_facts(tn_attr number);

// How two numbers compare. A predicate is the set of outcomes for which it holds.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

static inline unsigned outcome_of(int difference) {
  return difference < 0 ? LESS : difference > 0 ? GREATER : EQUAL;
}

#endif
