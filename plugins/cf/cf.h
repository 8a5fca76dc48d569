// What the files of the cf dialect share.
#ifndef TENON_PLUGINS_CF_H
#define TENON_PLUGINS_CF_H

#include <tenon/tenon.h>

// The successors of a switch are its default and then its cases.
enum { DEFAULT_SUCCESSOR = 0, FIRST_CASE = 1 };

static inline tn_values successor_operands(const tn_op *op, size_t successor) {
  tn_values operands = {0};
  tn_op_successor_operands(op, successor, &operands);
  return operands;
}

// ops.c
tn_attr case_value(const tn_op *op, size_t successor);
tn_attr case_values_attr(tn_attrs values); // NULL if there are none
// The successor that a conditional branch or a switch takes for a constant, or TN_ANY_SUCCESSOR.
size_t choose_successor(const tn_op *op, const tn_attr *constants);

// canonicalize.c
extern const tn_rules_def canonicalization;

#endif
