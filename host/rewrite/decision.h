// The decision tree that the rules for one kind of op share. It asks each question about an op
// once, and finds the few rules that are worth trying. It may find too many, but never too few.
#ifndef TENON_REWRITE_DECISION_H
#define TENON_REWRITE_DECISION_H

#include "rewrite/rule.h"

// One way for a pattern to match.
typedef struct candidate {
  const tn_pattern *pattern;
  const rule *variant; // NULL in a C pattern
  uint32_t swaps;
  uint64_t rank; // the lower is tried first
} candidate;

typedef TN_VECTOR(candidate) candidate_vector;
typedef struct decision decision;

const decision *decision_build(tn_arena *arena, const candidate_vector *candidates);

// Adds the candidates that may match `root`, in no order.
void decision_find(const decision *self, tn_op *root, candidate_vector *found);

#endif
