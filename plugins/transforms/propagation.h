// Finds the values that are the same constant whenever control reaches them.
#ifndef TENON_TRANSFORMS_PROPAGATION_H
#define TENON_TRANSFORMS_PROPAGATION_H

#include "call_graph.h"

// What is known of a value. It starts as unreached, may become a constant, and ends up varying.
typedef struct fact {
  tn_attr constant; // NULL unless it is one
  tn_kind origin;   // the op that gave the constant, whose dialect can make it; NULL if unreached
} fact;

typedef struct function_facts {
  tn_values results;     // of the first call that was reached, whose types all others must have
  uint32_t first_result; // in `facts`; NONE before that call
  uint32_t last_call;    // in `links`, or NONE
  uint32_t last_exit;    // likewise: the terminators that leave it
} function_facts;

typedef struct op_marks {
  bool is_current; // it has been visited, and is not waiting for another visit
  bool is_reached; // it has been visited with all its operands reached
} op_marks;

typedef struct linked_op {
  tn_op *op;
  uint32_t previous;
} linked_op;

typedef struct propagation {
  const tn_op *root;
  TN_VECTOR(fact) facts; // by the index of the value, and then for the results of functions
  TN_VECTOR(op_marks) marks;
  TN_VECTOR(bool) block_is_reached;
  TN_VECTOR(tn_op *) fresh; // ops to visit for the first time, with the rest of their blocks
  TN_VECTOR(tn_op *) stale; // ops to visit again
  TN_VECTOR(tn_attr) constants;
  TN_VECTOR(tn_folded) folded;
  size_t discovery_count; // of the constants that are not the result of a constant op

  call_graph graph;
  TN_VECTOR(function_facts) functions; // by node
  TN_VECTOR(linked_op) links;
} propagation;

// Numbers what `root` holds (ir.h), and works out the facts. It follows calls if `root` is a symbol
// table.
void propagate_constants(propagation *state, tn_op *root);
void propagation_release(propagation *state);

#endif
