// Merging blocks that do the same and go on to the same places. Where they use different values
// from outside, the block that stays gets an argument. Merging makes the blocks before them alike,
// so it goes on in waves, each of which looks only at the predecessors of what the last has merged.
#include "rewrite/regions.h"
#include "support/text_map.h"

typedef struct member {
  tn_block *block;
  tn_values inputs; // each operand that comes from outside of the block, in order
  struct member *next;
} member;

// Blocks with one signature. The first stays.
typedef struct cluster {
  member *first, *last;
  size_t count;
} cluster;

typedef TN_VECTOR(tn_block *) block_vector;

typedef struct wave {
  tn_rewriter *rewriter;
  block_edits edits;
  text_map by_signature;
  TN_VECTOR(cluster *) clusters;
  TN_VECTOR(uintptr_t) signature;
  TN_VECTOR(tn_value *) values;
} wave;

static void sign(wave *self, const void *word) { TN_PUSH(self->signature, (uintptr_t)word); }
static void sign_number(wave *self, size_t number) { TN_PUSH(self->signature, number); }

// False if the value is used in another block.
static bool sign_definition(wave *self, tn_value *value, const tn_block *block) {
  value->index = (uint32_t)self->signature.count;
  sign(self, value->type);
  FOR_EACH_USE (use, value)
    if (use->op->block != block)
      return false;
  return true;
}

static bool sign_op(wave *self, const tn_op *op) {
  const void *words[] = {op->kind, op->properties, op->attributes};
  for (size_t i = 0; i < TN_COUNT(words); i++)
    sign(self, words[i]);
  sign_number(self, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++) {
    tn_value *operand = op->operands[i];
    if (value_block(operand) == op->block) {
      sign_number(self, 2 * (size_t)operand->index + 1);
    } else if (operand->op && operand->op->successor_count) {
      sign(self, operand); // a branch cannot pass its own result
    } else {
      sign(self, operand->type);
      TN_PUSH(self->values, operand);
    }
  }
  sign_number(self, op->successor_count);
  for (size_t i = 0; i < op->successor_count; i++)
    sign(self, op_successors(op)[i]);
  sign_number(self, op->result_count);
  for (size_t i = 0; i < op->result_count; i++)
    if (!sign_definition(self, op->results[i], op->block))
      return false;
  return !op->region_count;
}

static void add_block(wave *self, tn_block *block) {
  self->signature.count = self->values.count = 0;
  sign_number(self, block->argument_count);
  for (size_t i = 0; i < block->argument_count; i++)
    if (!sign_definition(self, block->arguments[i], block))
      return;
  FOR_EACH_OP (op, block)
    if (!sign_op(self, op))
      return;
  tn_arena *arena = &self->edits.arena;
  member *added = ARENA_NEW(arena, member);
  *added = (member){block, {ARENA_KEEP(arena, self->values), self->values.count}, NULL};
  tn_string key = {(const char *)ARENA_KEEP(arena, self->signature),
                   self->signature.count * sizeof(uintptr_t)};
  cluster **slot = (cluster **)text_map_slot(&self->by_signature, key, NULL);
  if (*slot) {
    (*slot)->last = (*slot)->last->next = added;
  } else {
    *slot = ARENA_NEW(arena, cluster);
    (*slot)->first = (*slot)->last = added;
    TN_PUSH(self->clusters, *slot);
  }
  (*slot)->count++;
}

// What each block has at one input, or NULL if they all have the same.
static tn_value **differing_input(wave *self, const cluster *alike, size_t input) {
  bool differs = false;
  self->values.count = 0;
  for (const member *each = alike->first; each; each = each->next) {
    TN_PUSH(self->values, each->inputs.items[input]);
    differs |= TN_LAST(self->values) != self->values.items[0];
  }
  return differs ? ARENA_KEEP(&self->edits.arena, self->values) : NULL;
}

// A block that branches to one of its like would pass values that no longer dominate it.
static bool can_take_arguments(const cluster *alike) {
  tn_map targets = {0};
  tn_blocks successors = tn_block_successors(alike->first->block);
  TN_FOR_EACH (successor, successors)
    tn_map_put(&targets, *successor, *successor);
  const member *each = alike->first;
  while (each && has_known_sources(each->block) && !tn_map_get(&targets, each->block))
    each = each->next;
  tn_map_release(&targets);
  return !each;
}

// The new arguments of the block that stays.
typedef struct parameters {
  TN_VECTOR(tn_value **) columns; // what each block passes to each of them
  TN_VECTOR(size_t) of_input;     // 1 more than the column of each input, or 0
} parameters;

static void find_parameters(wave *self, const cluster *alike, parameters *found) {
  for (size_t i = 0; i < alike->first->inputs.count; i++) {
    tn_value **column = differing_input(self, alike, i);
    size_t **number = NULL;
    if (column)
      number = (size_t **)text_map_slot(
          &self->by_signature, (tn_string){(const char *)column, alike->count * sizeof(void *)},
          alike);
    if (number && !*number) {
      TN_PUSH(found->columns, column);
      *number = arena_copy(&self->edits.arena, &found->columns.count, sizeof(size_t));
    }
    TN_PUSH(found->of_input, number ? **number : 0);
  }
}

static void add_parameters(wave *self, tn_block *block, const parameters *added) {
  size_t first = block->argument_count;
  TN_FOR_EACH (column, added->columns)
    tn_add_argument(self->rewriter, block, (**column)->type, tn_value_location(**column));
  const size_t *number = added->of_input.items;
  FOR_EACH_OP (op, block) {
    for (size_t i = 0; i < op->operand_count; i++) {
      const tn_value *operand = op->operands[i];
      if (value_block(operand) == block || (operand->op && operand->op->successor_count))
        continue;
      if (*number++)
        tn_set_operand(self->rewriter, op, i, block->arguments[first + number[-1] - 1]);
    }
  }
}

static void merge_cluster(wave *self, const cluster *alike, block_vector *merged) {
  parameters added = {0};
  find_parameters(self, alike, &added);
  if (!added.columns.count || can_take_arguments(alike)) {
    add_parameters(self, alike->first->block, &added);
    size_t row = 0;
    for (const member *each = alike->first; each; each = each->next, row++) {
      tn_value **extra = ARENA_ARRAY(&self->edits.arena, tn_value *, added.columns.count + 1);
      for (size_t i = 0; i < added.columns.count; i++)
        extra[i] = added.columns.items[i][row];
      block_edit *edit = plan_block_edit(&self->edits, each->block);
      edit->extra = (tn_values){extra, added.columns.count};
      edit->target = row ? alike->first->block : NULL;
      if (row)
        TN_PUSH(*merged, each->block);
    }
  }
  TN_RELEASE(added.columns);
  TN_RELEASE(added.of_input);
}

// Whether one of the blocks branches to, or is branched to from, a block that this wave merges. The
// operands of such a branch would have to be edited for both at once, so the later one waits.
static bool is_next_to_edit(const wave *self, const cluster *alike) {
  tn_blocks successors = tn_block_successors(alike->first->block);
  TN_FOR_EACH (successor, successors)
    if (tn_map_get(&self->edits.of_block, *successor))
      return true;
  for (const member *each = alike->first; each; each = each->next)
    FOR_EACH_USE (branch, each->block)
      if (tn_map_get(&self->edits.of_block, branch->op->block))
        return true;
  return false;
}

enum { UNMARKED, MARKED };

static void look_again(block_vector *blocks, tn_block *block) {
  if (block->previous && block->index == UNMARKED)
    TN_PUSH(*blocks, block);
  block->index = MARKED;
}

// Leaves in `blocks` those that the next wave is to look at.
static void run_wave(tn_rewriter *rewriter, block_vector *blocks) {
  wave self = {.rewriter = rewriter};
  TN_FOR_EACH (block, *blocks) {
    (*block)->index = UNMARKED;
    add_block(&self, *block);
  }
  blocks->count = 0;
  block_vector merged = {0};
  TN_FOR_EACH (alike, self.clusters) {
    if ((*alike)->count > 1 && !is_next_to_edit(&self, *alike))
      merge_cluster(&self, *alike, &merged);
    else if ((*alike)->count > 1)
      for (const member *each = (*alike)->first; each; each = each->next)
        look_again(blocks, each->block);
  }
  edit_branches(&self.edits, rewriter);
  if (merged.count)
    tn_erase_blocks(rewriter, TN_AS(tn_blocks, merged));
  TN_FOR_EACH (block, self.edits.blocks)
    FOR_EACH_USE (branch, *block)
      look_again(blocks, branch->op->block);
  TN_RELEASE(merged);
  block_edits_release(&self.edits);
  text_map_release(&self.by_signature);
  TN_RELEASE(self.clusters);
  TN_RELEASE(self.signature);
  TN_RELEASE(self.values);
}

// The one value that all branches pass to an argument, or NULL.
static tn_value *only_source(const tn_block *block, size_t position) {
  tn_value *common = NULL;
  FOR_EACH_USE (branch, block) {
    tn_values sources;
    sources_of(branch, &sources);
    if (common && common != sources.items[position])
      return NULL;
    common = sources.items[position];
  }
  return common == block->arguments[position] ? NULL : common;
}

static void drop_redundant_arguments(tn_rewriter *rewriter, tn_region *region) {
  block_edits edits = {0};
  FOR_EACH_BLOCK (block, region) {
    block_edit *edit = NULL;
    for (size_t i = 0; i < block->argument_count && (i || has_known_sources(block)); i++) {
      tn_value *source = only_source(block, i);
      if (!source)
        continue;
      edit = edit ? edit : plan_block_edit(&edits, block);
      edit->drops = edit->drop[i] = true;
      tn_replace_uses(rewriter, block->arguments[i], source);
    }
  }
  edit_branches(&edits, rewriter);
  erase_dropped_arguments(&edits, rewriter);
  block_edits_release(&edits);
}

void merge_blocks(tn_rewriter *rewriter, tn_region *region) {
  block_vector blocks = {0};
  for (tn_block *block = region->first_block->next; block; block = block->next)
    TN_PUSH(blocks, block);
  while (blocks.count > 1 && !rewriter->was_misused)
    run_wave(rewriter, &blocks);
  TN_RELEASE(blocks);
  drop_redundant_arguments(rewriter, region);
}
