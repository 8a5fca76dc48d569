// Changing what the branches to some blocks pass. Each branch is edited once, however many of its
// successors are among them, so that a switch with many cases costs linear time.
#include "rewrite/regions.h"

bool sources_of(const tn_use *branch, tn_values *sources) {
  return tn_op_successor_operands(branch->op, tn_use_index(branch), sources);
}

bool has_known_sources(const tn_block *block) {
  FOR_EACH_USE (branch, block) {
    tn_values sources;
    if (!sources_of(branch, &sources) || sources.count != block->argument_count)
      return false;
  }
  return block->previous != NULL;
}

block_edit *plan_block_edit(block_edits *self, tn_block *block) {
  block_edit *edit = ARENA_NEW(&self->arena, block_edit);
  edit->drop = ARENA_ARRAY(&self->arena, bool, block->argument_count + 1);
  tn_map_put(&self->of_block, block, edit);
  TN_PUSH(self->blocks, block);
  return edit;
}

static tn_values edited_sources(tn_arena *arena, tn_values sources, const block_edit *edit) {
  tn_value **items = ARENA_ARRAY(arena, tn_value *, sources.count + edit->extra.count + 1);
  size_t count = 0;
  for (size_t i = 0; i < sources.count; i++)
    if (!edit->drop[i])
      items[count++] = sources.items[i];
  TN_FOR_EACH (value, edit->extra)
    items[count++] = *value;
  return (tn_values){items, count};
}

static void edit_branch(block_edits *self, tn_rewriter *rewriter, tn_op *op) {
  tn_values *lists = ARENA_ARRAY(&self->arena, tn_values, op->successor_count);
  bool has_changed = false;
  for (size_t i = 0; i < op->successor_count; i++) {
    const block_edit *edit = tn_map_get(&self->of_block, op_successors(op)[i]);
    if (!tn_op_successor_operands(op, i, &lists[i]))
      lists[i] = (tn_values){0};
    if (edit && (edit->drops || edit->extra.count)) {
      lists[i] = edited_sources(&self->arena, lists[i], edit);
      has_changed = true;
    }
    if (edit && edit->target)
      tn_set_successor(rewriter, op, i, edit->target);
  }
  if (has_changed)
    tn_set_all_successor_operands(rewriter, op, lists);
}

void edit_branches(block_edits *self, tn_rewriter *rewriter) {
  TN_VECTOR(tn_op *) branches = {0};
  TN_FOR_EACH (block, self->blocks) {
    FOR_EACH_USE (use, *block) {
      void **seen = tn_map_slot(&self->of_block, use->op);
      if (!*seen)
        TN_PUSH(branches, use->op);
      *seen = use->op;
    }
  }
  TN_FOR_EACH (op, branches)
    edit_branch(self, rewriter, *op);
  TN_RELEASE(branches);
}

void erase_dropped_arguments(const block_edits *self, tn_rewriter *rewriter) {
  TN_FOR_EACH (block, self->blocks) {
    const block_edit *edit = tn_map_get(&self->of_block, *block);
    if (edit->drops)
      tn_erase_arguments(rewriter, *block, edit->drop);
  }
}

void block_edits_release(block_edits *self) {
  tn_arena_release(&self->arena);
  tn_map_release(&self->of_block);
  TN_RELEASE(self->blocks);
}
