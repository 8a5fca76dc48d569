// The inside of a rewriter, for the pass manager and the rewrite drivers.
#ifndef TENON_REWRITE_REWRITER_H
#define TENON_REWRITE_REWRITER_H

#include <tenon/rewriter.h>

#include "ir/ir.h"

// How a driver hears of edits. Each member may be NULL.
typedef struct rewrite_listener {
  // An op was made or moved. Those nested in it are not announced.
  void (*inserted)(struct rewrite_listener *self, tn_op *op);
  // An op's operands, successors, attributes, result types or blocks have changed.
  void (*changed)(struct rewrite_listener *self, tn_op *op);
  // An op is about to be erased. Those nested in it were announced before it.
  void (*erasing)(struct rewrite_listener *self, tn_op *op);
  // A value has lost a use.
  void (*released)(struct rewrite_listener *self, tn_value *value);
} rewrite_listener;

struct tn_rewriter {
  tn_context *context;
  tn_arena arena;
  tn_insertion insertion;
  const tn_op *scope;         // the op that edits must stay within, or NULL
  const char *author;         // who is editing, for reports of misuse; or NULL
  uint64_t edit_count;        // grows with every edit
  bool was_misused;           // an edit was refused
  rewrite_listener *listener; // or NULL
};

#endif
