// Trying a rule on made-up IR, for the checker. The matched side is built for real, with some
// types, constants and attributes; the rule is applied to it as a driver would; and both sides are
// run on some inputs by the ops' own folders.
#ifndef TENON_REWRITE_TRIAL_H
#define TENON_REWRITE_TRIAL_H

#include "rewrite/rule.h"
#include "support/buffer.h"

// ---- Choices

// Makes a series of choices: either the `rest`th of all combinations, or random ones.
typedef struct chooser {
  bool is_exhaustive;
  uint64_t rest;
  uint64_t space; // how many combinations the choices so far have; it stops growing at some point
  uint64_t random;
} chooser;

static inline void chooser_start(chooser *self, bool is_exhaustive, uint64_t combination) {
  self->is_exhaustive = is_exhaustive;
  self->rest = combination;
  self->space = 1;
}

// A number below `count`. Random choices favour the first few.
size_t choose(chooser *self, size_t count);

// ---- Samples

// The numbers to try for each type: all if there are few, or else edge cases, then the rule's own
// literals and their neighbours, then random ones. It starts as {.variant = ...}.
typedef struct samples {
  const rule *variant;
  tn_arena arena;
  tn_map of_type;
} samples;

// Empty unless the type is an integer, an index or a float.
tn_attrs samples_of(samples *self, tn_type type);
void samples_release(samples *self);

// Calls `visit` on each part of each expression of the rule.
void visit_expressions(const rule *variant, void (*visit)(const expression *part, void *data),
                       void *data);

typedef TN_VECTOR(tn_type) type_vector;

// Adds rows of one type for each slot, which fit the ops' tables; they may yet fail their hooks.
void find_typings(const rule *variant, type_vector *rows);

// ---- Instances

// The matched side of a rule, in a block of its own.
typedef struct instance {
  const rule *variant;
  samples *samples;
  tn_rewriter rewriter;
  const tn_type *types;
  bool may_be_constant[MOST_SLOTS], may_be_used[MOST_SLOTS]; // what the conditions ask about

  tn_block *block;
  tn_value *values[MOST_SLOTS];
  tn_op *ops[MOST_MATCHED_OPS];
  tn_op *user;                   // of the root's results
  op_vector before, after;       // the ops of the matched side, and those that the rule has made
  TN_VECTOR(tn_value *) results; // what `user` had before the rule was applied
  rule_attempt attempt;
  size_t build_count;
} instance;

instance *instance_create(const rule *variant, samples *numbers);
void instance_destroy(instance *self);

// Replaces what was built before. False if these types and choices do not give valid IR.
bool instance_build(instance *self, const tn_type *types, chooser *choices);
// Applies the rule. If it does not fire, `attempt.miss` says why.
bool instance_rewrite(instance *self);

// ---- Running

typedef enum verdict { AGREES, DIFFERS, SAYS_NOTHING, CANNOT_RUN } verdict;

// Runs both sides of a rewritten instance on one input. For DIFFERS it appends the counterexample
// to `out`, and for CANNOT_RUN it sets `*culprit`.
verdict instance_run(instance *self, chooser *choices, buffer *out, tn_kind *culprit);

#endif
