// Erasing what cannot matter: blocks that are never reached, and values that only feed each other.
// A worklist of ops finds neither, since both can form cycles.
#include "rewrite/regions.h"

enum { MARK_DEAD, MARK_LIVE };

void erase_unreachable_blocks(tn_rewriter *rewriter, tn_region *region) {
  TN_VECTOR(tn_block *) blocks = {0};
  FOR_EACH_BLOCK (block, region)
    block->index = MARK_DEAD;
  region->first_block->index = MARK_LIVE;
  TN_PUSH(blocks, region->first_block);
  while (blocks.count) {
    tn_blocks successors = tn_block_successors(TN_POP(blocks));
    TN_FOR_EACH (successor, successors) {
      if ((*successor)->index == MARK_DEAD)
        TN_PUSH(blocks, *successor);
      (*successor)->index = MARK_LIVE;
    }
  }
  FOR_EACH_BLOCK (block, region)
    if (block->index == MARK_DEAD)
      TN_PUSH(blocks, block);
  if (blocks.count)
    tn_erase_blocks(rewriter, TN_AS(tn_blocks, blocks));
  TN_RELEASE(blocks);
}

// The index of a value is its mark. That of a block says whether all of its arguments must stay.
// All results of an op share one mark, and an op without results is never erased here.
typedef struct liveness {
  tn_rewriter *rewriter;
  const tn_op *root;
  const tn_greedy_options *options;
  TN_VECTOR(tn_op *) ops;            // each op once, outer ones first
  TN_VECTOR(tn_block *) open_blocks; // those that may lose arguments
  TN_VECTOR(tn_value *) pending;     // live, but what they come from has not been marked
} liveness;

static void reset_marks(liveness *self, const tn_op *parent) {
  for (size_t i = 0; i < parent->region_count; i++) {
    FOR_EACH_BLOCK (block, &op_regions(parent)[i]) {
      block->index = block->argument_count && has_known_sources(block) ? MARK_DEAD : MARK_LIVE;
      if (block->index == MARK_DEAD)
        TN_PUSH(self->open_blocks, block);
      for (size_t j = 0; j < block->argument_count; j++)
        block->arguments[j]->index = block->index;
      FOR_EACH_OP (op, block) {
        TN_PUSH(self->ops, op);
        for (size_t j = 0; j < op->result_count; j++)
          op->results[j]->index = MARK_DEAD;
        if (greedy_enters(self->options, op))
          reset_marks(self, op);
      }
    }
  }
}

static inline void mark_value(liveness *self, tn_value *value) {
  if (value->index == MARK_LIVE)
    return;
  if (!op_has(self->root, TN_ISOLATED) &&
      !tn_op_contains(self->root, tn_block_parent(value_block(value))))
    return;
  value->index = MARK_LIVE;
  for (size_t i = 0; value->op && i < value->op->result_count; i++)
    value->op->results[i]->index = MARK_LIVE;
  TN_PUSH(self->pending, value);
}

static void mark_range(liveness *self, tn_value *const *first, tn_value *const *end) {
  for (; first < end; first++)
    mark_value(self, *first);
}

// Marks all operands but those that go to arguments which may yet prove dead.
static void mark_operands(liveness *self, const tn_op *op) {
  tn_value *const *next = op->operands;
  for (size_t i = 0; i < op->successor_count; i++) {
    tn_values sources;
    if (op_successors(op)[i]->index == MARK_LIVE)
      continue;
    tn_op_successor_operands(op, i, &sources);
    if (sources.items < next) {
      // The groups are not in the order of the successors, so these may have been marked already.
      // That keeps their definitions, which is safe.
      continue;
    }
    mark_range(self, next, sources.items);
    next = sources.items + sources.count;
  }
  mark_range(self, next, op->operands + op->operand_count);
}

static void mark_pending(liveness *self) {
  while (self->pending.count) {
    tn_value *value = TN_POP(self->pending);
    if (value->op) {
      mark_operands(self, value->op);
      continue;
    }
    FOR_EACH_USE (branch, value_block(value)) {
      tn_values sources;
      sources_of(branch, &sources);
      mark_value(self, sources.items[value->position]);
    }
  }
}

static bool is_marked_dead(const tn_op *op) {
  return op->result_count && op->results[0]->index == MARK_DEAD;
}

static void mark_live_values(liveness *self) {
  // From the end, most ops have been marked through a user by the time that they are met.
  for (size_t i = self->ops.count; i--;) {
    tn_op *op = self->ops.items[i];
    if (!op->result_count)
      mark_operands(self, op);
    else if (is_marked_dead(op) && !tn_op_is_removable(op))
      mark_value(self, op->results[0]);
    mark_pending(self);
  }
}

// Lets go of the operands of a dead op and of the ops in it, which breaks any cycle through them.
static void release_operands(tn_rewriter *rewriter, tn_op *root) {
  for (tn_op *op = root; op; op = tn_walk_next(root, op)) {
    for (size_t i = 0; i < op->operand_count; i++)
      if (op->operands[i] && rewriter->listener && rewriter->listener->released) {
        tn_value *operand = op->operands[i];
        op_set_operand(op, i, NULL);
        rewriter->listener->released(rewriter->listener, operand);
      }
    op_set_operands(&rewriter->arena, op, (tn_values){0});
  }
}

static void erase_marked(liveness *self) {
  block_edits edits = {0};
  TN_FOR_EACH (block, self->open_blocks) {
    block_edit *edit = NULL;
    for (size_t i = 0; i < (*block)->argument_count; i++) {
      if ((*block)->arguments[i]->index == MARK_LIVE)
        continue;
      edit = edit ? edit : plan_block_edit(&edits, *block);
      edit->drops = edit->drop[i] = true;
    }
  }
  edit_branches(&edits, self->rewriter);

  size_t dead_count = 0;
  TN_FOR_EACH (op, self->ops)
    if (is_marked_dead(*op))
      self->ops.items[dead_count++] = *op;
  self->ops.count = dead_count;
  TN_FOR_EACH (op, self->ops)
    release_operands(self->rewriter, *op);

  erase_dropped_arguments(&edits, self->rewriter);
  while (self->ops.count)
    tn_erase(self->rewriter, TN_POP(self->ops));
  block_edits_release(&edits);
}

void erase_dead_values(tn_rewriter *rewriter, tn_op *root, const tn_greedy_options *options) {
  liveness self = {.rewriter = rewriter, .root = root, .options = options};
  reset_marks(&self, root);
  mark_live_values(&self);
  erase_marked(&self);
  TN_RELEASE(self.ops);
  TN_RELEASE(self.open_blocks);
  TN_RELEASE(self.pending);
}
