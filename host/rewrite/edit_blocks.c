// Making, changing, moving and erasing blocks.
#include "rewrite/rewriter.h"

bool can_place_block(tn_rewriter *self, const tn_region *region, const tn_block *before) {
  return begin_op_edit(self, region ? region->op : NULL) &&
         (!before || before->region == region ||
          refuse_edit(self, region->op, "put a block before one of another region"));
}

static void place_block(tn_rewriter *self, tn_block *block, tn_region *region, tn_block *before) {
  self->known.op = NULL;
  journal_place_block(self->journal, block, region, before);
}

tn_block *tn_create_block(tn_rewriter *rewriter, tn_region *region, tn_block *before,
                          tn_types arguments) {
  tn_block *block = block_allocate(&rewriter->arena);
  TN_FOR_EACH (type, arguments) {
    tn_type given = type_or_refuse(rewriter, *type);
    block_add_argument(&rewriter->arena, block,
                       argument_allocate(&rewriter->arena, given, rewriter->insertion.location));
  }
  if (can_place_block(rewriter, region, before)) {
    journal_place_block(rewriter->journal, block, region, before);
    announce_change(rewriter, region->op);
  }
  return block;
}

// ---- Arguments

tn_value *tn_add_argument(tn_rewriter *rewriter, tn_block *block, tn_type type,
                          tn_location location) {
  tn_value *argument =
      argument_allocate(&rewriter->arena, type_or_refuse(rewriter, type), location);
  if (begin_block_edit(rewriter, block)) {
    journal_add_argument(rewriter->journal, &rewriter->arena, block, argument);
    announce_change(rewriter, block->region->op);
  }
  return argument;
}

void tn_erase_arguments(tn_rewriter *rewriter, tn_block *block, const bool *erase) {
  if (!begin_block_edit(rewriter, block))
    return;
  for (size_t i = 0; i < block->argument_count; i++) {
    const tn_use *use = erase[i] ? block->arguments[i]->first_use : NULL;
    if (use) {
      refuse_edit(rewriter, use->op, "erased a block argument that '%s' still uses",
                  use->op->kind->name.data);
      return;
    }
  }
  journal_erase_arguments(rewriter->journal, &rewriter->arena, block, erase);
  announce_change(rewriter, block->region->op);
}

void tn_set_argument_location(tn_rewriter *rewriter, tn_value *argument, tn_location location) {
  if (!argument || argument->op)
    refuse_edit(rewriter, NULL, "set the location of what is not a block argument");
  else if (begin_block_edit(rewriter, value_block(argument)))
    journal_set_location(rewriter->journal, &((block_argument *)argument)->location, location);
}

// ---- Erasing

// Blocks that are being erased have been taken out of their regions, so an op that stays is one
// whose way up does not end in such a block.
static const tn_op *lasting_user(const tn_use *first) {
  for (const tn_use *use = first; use; use = use->next)
    if (!root_of(use->op)->block)
      return use->op;
  return NULL;
}

static const tn_op *lasting_user_of_block(const tn_block *block) {
  const tn_op *user = lasting_user(block->first_use);
  for (size_t i = 0; !user && i < block->argument_count; i++)
    user = lasting_user(block->arguments[i]->first_use);
  FOR_EACH_OP (op, block)
    for (size_t i = 0; !user && i < op->result_count; i++)
      user = lasting_user(op->results[i]->first_use);
  return user;
}

static const tn_op *find_lasting_user(tn_blocks blocks) {
  journal trial = {0};
  const tn_op *user = NULL;
  TN_FOR_EACH (block, blocks)
    journal_place_block(&trial, *block, NULL, NULL);
  for (size_t i = 0; !user && i < blocks.count; i++)
    user = lasting_user_of_block(blocks.items[i]);
  journal_undo(&trial, 0);
  journal_release(&trial);
  return user;
}

static void remove_block(tn_rewriter *self, tn_block *block) {
  tn_op *holder = block->region->op;
  place_block(self, block, NULL, NULL);
  announce_change(self, holder);
}

void tn_erase_blocks(tn_rewriter *rewriter, tn_blocks blocks) {
  TN_FOR_EACH (block, blocks)
    if (!begin_block_edit(rewriter, *block))
      return;
  const tn_op *user = find_lasting_user(blocks);
  if (user) {
    refuse_edit(rewriter, user, "erased a block that '%s' still refers to", user->kind->name.data);
    return;
  }
  TN_FOR_EACH (block, blocks) {
    if (!(*block)->region) // it was listed twice
      continue;
    for (tn_op *op = (*block)->last_op; op && !op->is_erased; op = op->previous) {
      note_symbol_edit(rewriter, op);
      retire_op(rewriter, op);
    }
    remove_block(rewriter, *block);
  }
}

// ---- Moving

tn_block *tn_split_block(tn_rewriter *rewriter, tn_op *op) {
  tn_block *rest = block_allocate(&rewriter->arena);
  if (!begin_op_edit(rewriter, op) || !begin_block_edit(rewriter, op->block))
    return rest;
  tn_region *region = op->block->region;
  journal_place_block(rewriter->journal, rest, region, op->block->next);
  journal_move_ops(rewriter->journal, op, rest);
  if (rewriter->insertion.before && rewriter->insertion.before->block == rest)
    rewriter->insertion.block = rest;
  announce_change(rewriter, region->op);
  return rest;
}

void tn_inline_block(tn_rewriter *rewriter, tn_block *block, tn_values arguments) {
  if (!begin_block_edit(rewriter, block))
    return;
  const char *problem = arguments.count != block->argument_count ? "with too few or too many values"
                        : block->first_use                       ? "that is still a successor"
                        : !rewriter->insertion.block             ? "with no insertion point"
                        : rewriter->insertion.block == block     ? "into itself"
                                                                 : NULL;
  if (problem) {
    refuse_edit(rewriter, block->region->op, "inlined a block %s", problem);
    return;
  }
  for (size_t i = 0; i < arguments.count; i++)
    tn_replace_uses(rewriter, block->arguments[i], arguments.items[i]);
  TN_FOR_EACH_OP (op, block)
    tn_move(rewriter, op);
  if (!block->first_op)
    remove_block(rewriter, block);
}

void tn_move_block(tn_rewriter *rewriter, tn_block *block, tn_region *region, tn_block *before) {
  if (!begin_block_edit(rewriter, block) || !can_place_block(rewriter, region, before) ||
      block == before)
    return;
  tn_op *holder = block->region->op;
  for (const tn_op *op = region->op; op && op != holder; op = op_parent(op))
    if (op->block == block) {
      refuse_edit(rewriter, op, "moved a block into itself");
      return;
    }
  place_block(rewriter, block, region, before);
  rewriter->touched_symbols |=
      op_has(holder, TN_SYMBOL_TABLE) || op_has(region->op, TN_SYMBOL_TABLE);
  if (rewriter->touched && region->op == rewriter->scope && holder != region->op)
    FOR_EACH_OP (op, block)
      tn_map_put(rewriter->touched, op, op);
  announce_change(rewriter, holder);
  announce_change(rewriter, region->op);
}

void tn_move_blocks(tn_rewriter *rewriter, tn_region *source, tn_region *region, tn_block *before) {
  if (!source || source == region) {
    refuse_edit(rewriter, NULL, "moved the blocks of a region that is null, or into itself");
    return;
  }
  TN_FOR_EACH_BLOCK (block, source)
    tn_move_block(rewriter, block, region, before);
}
