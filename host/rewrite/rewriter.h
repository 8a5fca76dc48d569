// The inside of a rewriter, for the pass manager and the rewrite drivers.
#ifndef TENON_REWRITE_REWRITER_H
#define TENON_REWRITE_REWRITER_H

#include <tenon/rewriter.h>

#include "ir/fields.h"
#include "rewrite/journal.h"

typedef TN_VECTOR(tn_op *) op_vector;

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
  const tn_op *scope;               // the op that edits must stay within, or NULL
  const char *author;               // who is editing, for reports of misuse; or NULL
  uint64_t edit_count;              // grows with every edit
  bool was_misused;                 // an edit was refused
  bool makes_loose_ops;             // the insertion point has no block because that was asked for
  const struct tn_pattern *pattern; // the one in C that is running, or NULL
  rewrite_listener *listener;       // or NULL
  journal *journal;                 // where edits are recorded, or NULL
  struct tn_legalizer *legalizer;   // the one that is at work, or NULL
  const char *decline_reason;       // why the last pattern did not apply, or NULL

  // If not NULL, this gains as keys the ops directly in `scope` that were edited or hold an edit,
  // and `scope` for an edit of itself or of its blocks.
  tn_map *touched;
  bool touched_symbols; // a symbol was made, moved or erased, or its attributes were set

  // The last op that was found to lie in the scope. It spares an edit the climb.
  struct {
    const tn_op *scope, *op, *top;
  } known;
  attr_draft attrs;
  TN_VECTOR(tn_value *) values;
  TN_VECTOR(int64_t) sizes;
  TN_VECTOR(tn_folded) folded;
};

void rewriter_init(tn_rewriter *self, tn_context *context);
void rewriter_release(tn_rewriter *self);

// Replaces the op with what it folds to, given the constant, or NULL, that each operand is. If that
// fails halfway, constants that it has made are left unused.
bool fold_op(tn_rewriter *self, tn_op *op, const tn_attr *constants);

// ---- What the edits of the SDK are made of

// Reports misuse at `op`, which may be NULL, and returns false.
TN_PRINTF(3) bool refuse_edit(tn_rewriter *self, const tn_op *op, const char *format, ...);

// The outermost op that is or holds `op`.
const tn_op *root_of(const tn_op *op);

// These count an edit of the op, or of the block's list of ops or arguments; or they refuse it.
bool begin_op_edit(tn_rewriter *self, const tn_op *op);
bool begin_block_edit(tn_rewriter *self, const tn_block *block);
// The same for an edit that takes the op out of its block.
bool begin_op_removal(tn_rewriter *self, const tn_op *op);

// The same for putting a block into `region`, before `before` or at the end.
bool can_place_block(tn_rewriter *self, const tn_region *region, const tn_block *before);
// Refuses values that are NULL or erased. `user` may be NULL.
bool are_usable(tn_rewriter *self, const tn_op *user, tn_values values);
// `type`; or, refusing NULL, a type to go on with.
tn_type type_or_refuse(tn_rewriter *self, tn_type type);

// Puts an op at the insertion point, from wherever it is. False if that is refused.
bool insert_op(tn_rewriter *self, tn_op *op);
// Marks the op and all that it holds as erased, and drops their uses. The op stays in its block.
void retire_op(tn_rewriter *self, tn_op *op);

// For an op that is made, moved, erased or given other attributes.
static inline void note_symbol_edit(tn_rewriter *self, const tn_op *op) {
  self->touched_symbols |= !op->kind->schema || op_has(op, TN_SYMBOL);
}

void announce_insertion(tn_rewriter *self, tn_op *op);

static inline void announce_change(tn_rewriter *self, tn_op *op) {
  if (self->listener && self->listener->changed && op)
    self->listener->changed(self->listener, op);
}

static inline void announce_release(tn_rewriter *self, tn_value *value) {
  if (self->listener && self->listener->released && value)
    self->listener->released(self->listener, value);
}

#endif
