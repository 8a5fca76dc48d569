// The steps of the greedy driver that work on whole regions.
#ifndef TENON_REWRITE_REGIONS_H
#define TENON_REWRITE_REGIONS_H

#include <tenon/patterns.h>

#include "rewrite/rewriter.h"

typedef TN_VECTOR(tn_region *) region_vector;

// Whether `op`, which uses or defines a value that is used in `root`, is nested in it.
static inline bool is_within(const tn_op *root, const tn_op *op) {
  return op != root && (op_has(root, TN_ISOLATED) || tn_op_contains(root, op));
}

// The constants that a sweep has met, and the entry block that they go to.
typedef struct constant_pool {
  tn_block *home;
  tn_map ops;
} constant_pool;

// Replaces a constant op with its twin in the pool, or adds it and moves it to the start of the
// home. The constants of a region must be offered in their order, to a pool that was empty at
// first.
void pool_constant(constant_pool *pool, tn_rewriter *rewriter, tn_op *op);

// Each of these uses the indices of values and blocks, but not those of ops.

void erase_unreachable_blocks(tn_rewriter *rewriter, tn_region *region);
// Erases the values that only keep each other alive through the block arguments of these regions,
// or through their ops if they are graph regions; and the ops in `root` that only they have used.
void erase_dead_values(tn_rewriter *rewriter, const tn_op *root, const region_vector *regions);
// Merges blocks that differ only in their operands, and drops arguments that have just one source.
void merge_blocks(tn_rewriter *rewriter, tn_region *region);

// ---- Branches

// The operands that a use of a block passes to its arguments. False if the op does not say.
bool sources_of(const tn_use *branch, tn_values *sources);
// Whether every branch to `block` says which of its operands the block's arguments get.
bool has_known_sources(const tn_block *block);

// What is to become of the branches to one block.
typedef struct block_edit {
  bool drops, *drop; // whether any arguments go, and which
  tn_values extra;   // operands to pass after the others
  tn_block *target;  // where they go instead, or NULL
} block_edit;

// It starts as {0}.
typedef struct block_edits {
  tn_arena arena;
  tn_map of_block;
  TN_VECTOR(tn_block *) blocks;
} block_edits;

// An edit that changes nothing yet, for a block that has none.
block_edit *plan_block_edit(block_edits *self, tn_block *block);
void edit_branches(block_edits *self, tn_rewriter *rewriter);
void erase_dropped_arguments(const block_edits *self, tn_rewriter *rewriter);
void block_edits_release(block_edits *self);

#endif
