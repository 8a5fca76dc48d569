// Putting a function's body in the place of one call. inline.c decides where and in which order.
#ifndef TENON_TRANSFORMS_SPLICE_H
#define TENON_TRANSFORMS_SPLICE_H

#include "references.h"

typedef struct splicer {
  tn_rewriter *rewriter;
  tn_map tables; // from a kind to its dialect's tn_inline_interface
  tn_map mapping;
  TN_VECTOR(tn_value *) values;
} splicer;

// What has to be known of a body to inline it.
typedef struct body_summary {
  uint64_t op_count;
  uint32_t nesting;         // of the regions in it
  const tn_op *some_return; // all others return the same types; NULL if it never returns
  bool can_move;
} body_summary;

body_summary summarize_body(splicer *self, const tn_op *function);
bool can_splice(splicer *self, const tn_op *call, const tn_op *function, const body_summary *body);

// A copy of the function, in no block.
tn_op *copy_function(splicer *self, const tn_op *function);
// Replaces the call with the body of `donor`, which is `function` or a copy of it, and erases
// `donor`. The ops get call-site locations if `adds_frame`, and else the call's own.
void splice(splicer *self, tn_op *call, const tn_op *function, tn_op *donor, bool adds_frame);

void splicer_release(splicer *self);

#endif
