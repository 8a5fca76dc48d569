// Erasing what cannot matter: blocks that are never reached, and values that only feed each other.
// A worklist of ops finds neither, since both can form cycles.
#include <tenon/dominance.h>

#include "rewrite/regions.h"

// Sets the index of each block to whether it is reached. That is far cheaper than a new dominator
// tree, which says the same if it is still there.
static void mark_reachable_blocks(tn_region *region) {
  FOR_EACH_BLOCK (block, region)
    block->index = !block->previous || (region->has_dominators && block->tree_start);
  if (region->has_dominators)
    return;
  TN_VECTOR(tn_block *) pending = {0};
  TN_PUSH(pending, region->first_block);
  while (pending.count) {
    tn_blocks successors = tn_block_successors(TN_POP(pending));
    TN_FOR_EACH (successor, successors) {
      if (!(*successor)->index)
        TN_PUSH(pending, *successor);
      (*successor)->index = true;
    }
  }
  TN_RELEASE(pending);
}

void erase_unreachable_blocks(tn_rewriter *rewriter, tn_region *region) {
  mark_reachable_blocks(region);
  TN_VECTOR(tn_block *) blocks = {0};
  FOR_EACH_BLOCK (block, region)
    if (!block->index)
      TN_PUSH(blocks, block);
  if (blocks.count)
    tn_erase_blocks(rewriter, TN_AS(tn_blocks, blocks));
  TN_RELEASE(blocks);
}

// A cycle passes through a block argument or lies in a graph region, so the search starts there. It
// goes on to the users of each suspect, and stops at values that something with an effect needs.
// Those are live, and so is each suspect that a live value is computed from. The rest are dead.
typedef struct suspect {
  tn_value *value; // whose index is its place in the list; the first result stands for an op
  bool is_live;
} suspect;

typedef struct liveness {
  tn_rewriter *rewriter;
  TN_VECTOR(suspect) suspects;
  TN_VECTOR(tn_value *) pending;
  tn_map receivers; // a branch -> for each of its operands, the argument that gets it, or NULL
  block_edits edits;
} liveness;

static tn_value *representative(tn_value *value) {
  return value->op ? value->op->results[0] : value;
}

static suspect *find_suspect(const liveness *self, const tn_value *value) {
  bool is_listed =
      value->index < self->suspects.count && self->suspects.items[value->index].value == value;
  return is_listed ? &self->suspects.items[value->index] : NULL;
}

static void add_suspect(liveness *self, tn_value *value) {
  if (find_suspect(self, value))
    return;
  value->index = (uint32_t)self->suspects.count;
  TN_PUSH(self->suspects, (suspect){value, false});
}

// ---- Finding the dead

// The one value that a use serves to compute, or NULL if it is needed in any case.
static tn_value *consumer(liveness *self, const tn_use *use) {
  const tn_op *op = use->op;
  if (!op->successor_count)
    return op->result_count && tn_op_is_removable(op) ? op->results[0] : NULL;
  tn_value ***receivers = (tn_value ***)tn_map_slot(&self->receivers, op);
  if (!*receivers) {
    *receivers = ARENA_ARRAY(&self->edits.arena, tn_value *, op->operand_count);
    for (size_t i = 0; i < op->successor_count; i++) {
      const tn_block *target = op_successors(op)[i];
      tn_values sources;
      if (target->argument_count && find_suspect(self, target->arguments[0]) &&
          tn_op_successor_operands(op, i, &sources))
        copy_bytes((void *)(*receivers + (sources.items - op->operands)), (void *)target->arguments,
                   sources.count * sizeof(void *));
    }
  }
  return (*receivers)[use - op_operand_uses(op)];
}

// Adds the consumers of the values to `pending`. False if one use has none.
static bool list_consumers(liveness *self, tn_values values) {
  TN_FOR_EACH (value, values) {
    FOR_EACH_USE (use, *value) {
      TN_PUSH(self->pending, consumer(self, use));
      if (!TN_LAST(self->pending))
        return false;
    }
  }
  return true;
}

static void spread_suspicion(liveness *self) {
  for (size_t i = 0; i < self->suspects.count; i++) {
    tn_value *value = self->suspects.items[i].value;
    self->pending.count = 0;
    if (!list_consumers(self, value->op ? tn_op_results(value->op) : (tn_values){&value, 1}))
      self->suspects.items[i].is_live = true;
    else
      TN_FOR_EACH (next, self->pending)
        add_suspect(self, *next);
  }
  self->pending.count = 0;
}

static void clear(liveness *self, tn_value *value) {
  suspect *found = find_suspect(self, representative(value));
  if (found && !found->is_live) {
    found->is_live = true;
    TN_PUSH(self->pending, found->value);
  }
}

// Calls `visit` for each value that this one is computed from.
static void visit_sources(liveness *self, const tn_value *value,
                          void (*visit)(liveness *self, tn_value *source)) {
  for (size_t i = 0; value->op && i < value->op->operand_count; i++)
    visit(self, value->op->operands[i]);
  for (const tn_use *branch = value->op ? NULL : value_block(value)->first_use; branch;
       branch = branch->next) {
    tn_values sources;
    sources_of(branch, &sources);
    visit(self, sources.items[value->position]);
  }
}

static void spread_life(liveness *self) {
  TN_FOR_EACH (each, self->suspects)
    if (each->is_live)
      TN_PUSH(self->pending, each->value);
  while (self->pending.count)
    visit_sources(self, TN_POP(self->pending), clear);
}

// ---- Erasing them

static void note_source(liveness *self, tn_value *source) { TN_PUSH(self->pending, source); }

static void plan_to_drop(liveness *self, const tn_value *argument) {
  block_edit *edit = tn_map_get(&self->edits.of_block, value_block(argument));
  edit = edit ? edit : plan_block_edit(&self->edits, value_block(argument));
  edit->drops = edit->drop[argument->position] = true;
}

static void erase_suspects(liveness *self) {
  op_vector ops = {0};
  TN_FOR_EACH (each, self->suspects) {
    if (each->is_live)
      continue;
    visit_sources(self, each->value, note_source);
    if (each->value->op)
      TN_PUSH(ops, each->value->op);
    else
      plan_to_drop(self, each->value);
  }
  edit_branches(&self->edits, self->rewriter);
  // Letting go of the operands first breaks the cycles.
  TN_FOR_EACH (op, ops)
    tn_set_operands(self->rewriter, *op, (tn_values){0});
  erase_dropped_arguments(&self->edits, self->rewriter);
  TN_FOR_EACH (op, ops)
    if (!(*op)->is_erased)
      tn_erase(self->rewriter, *op);
  TN_RELEASE(ops);
}

static void erase_unused_sources(liveness *self, const tn_op *root) {
  while (self->pending.count) {
    tn_op *op = TN_POP(self->pending)->op;
    if (!op || op->is_erased || !tn_op_is_dead(op) || !is_within(root, op))
      continue;
    visit_sources(self, op->results[0], note_source);
    tn_erase(self->rewriter, op);
  }
}

static void add_first_suspects(liveness *self, const tn_region *region) {
  bool is_graph = !tn_region_has_dominance(region);
  FOR_EACH_BLOCK (block, region) {
    if (block->argument_count && has_known_sources(block))
      for (size_t i = 0; i < block->argument_count; i++)
        add_suspect(self, block->arguments[i]);
    for (tn_op *op = is_graph ? block->first_op : NULL; op; op = op->next)
      if (op->result_count && tn_op_is_removable(op))
        add_suspect(self, op->results[0]);
  }
}

void erase_dead_values(tn_rewriter *rewriter, const tn_op *root, const region_vector *regions) {
  liveness self = {.rewriter = rewriter};
  TN_FOR_EACH (region, *regions)
    add_first_suspects(&self, *region);
  spread_suspicion(&self);
  spread_life(&self);
  erase_suspects(&self);
  erase_unused_sources(&self, root);
  TN_RELEASE(self.suspects);
  TN_RELEASE(self.pending);
  tn_map_release(&self.receivers);
  block_edits_release(&self.edits);
}
