// Copying ops and regions. All copies are made first and given their operands and successors
// afterwards, since a use may come before its definition.
#include "rewrite/rewriter.h"

typedef struct copied_op {
  const tn_op *original;
  tn_op *copy;
} copied_op;

typedef struct cloner {
  tn_rewriter *rewriter;
  tn_map *mapping, own_mapping;
  TN_VECTOR(copied_op) users;
} cloner;

static tn_op *copy_op(cloner *self, const tn_op *op);

// A copy that is in no region yet.
static tn_block *copy_block(cloner *self, const tn_block *block, bool skips_mapped_arguments) {
  tn_arena *arena = &self->rewriter->arena;
  tn_block *copy = block_allocate(arena);
  tn_map_put(self->mapping, block, copy);
  for (size_t i = 0; i < block->argument_count; i++) {
    const tn_value *argument = block->arguments[i];
    void **slot = tn_map_slot(self->mapping, argument);
    if (*slot && skips_mapped_arguments)
      continue;
    *slot = argument_allocate(arena, argument->type, tn_value_location(argument));
    block_add_argument(arena, copy, *slot);
  }
  FOR_EACH_OP (op, block)
    op_insert(copy_op(self, op), copy, NULL);
  return copy;
}

static tn_op *copy_op(cloner *self, const tn_op *op) {
  op_shape shape = {op->operand_count, op->result_count, op->region_count, op->successor_count};
  tn_op *copy = op_allocate(&self->rewriter->arena, op->kind, shape);
  copy->properties = op->properties;
  copy->attributes = op->attributes;
  copy->location = op->location;
  journal_note_new_op(self->rewriter->journal, copy);
  for (size_t i = 0; i < op->result_count; i++) {
    copy->results[i]->type = op->results[i]->type;
    tn_map_put(self->mapping, op->results[i], copy->results[i]);
  }
  if (op->operand_count || op->successor_count)
    TN_PUSH(self->users, (copied_op){op, copy});
  for (size_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op_regions(op)[i])
      block_insert(copy_block(self, block, false), &op_regions(copy)[i], NULL);
  return copy;
}

static void *mapped(const cloner *self, void *original) {
  void *copy = original ? tn_map_get(self->mapping, original) : NULL;
  return copy ? copy : original;
}

static void start(cloner *self, tn_rewriter *rewriter, tn_map *mapping) {
  *self = (cloner){.rewriter = rewriter, .mapping = mapping ? mapping : &self->own_mapping};
}

static void finish(cloner *self) {
  TN_FOR_EACH (user, self->users) {
    for (size_t i = 0; i < user->copy->operand_count; i++)
      op_set_operand(user->copy, i, mapped(self, user->original->operands[i]));
    for (size_t i = 0; i < user->copy->successor_count; i++)
      op_set_successor(user->copy, i, mapped(self, op_successors(user->original)[i]));
  }
  TN_RELEASE(self->users);
  tn_map_release(&self->own_mapping);
}

tn_op *tn_clone(tn_rewriter *rewriter, const tn_op *op, tn_map *mapping) {
  if (!op || op->is_erased) {
    refuse_edit(rewriter, op, "copied an op that is null or erased");
    return (tn_op *)op;
  }
  cloner self;
  start(&self, rewriter, mapping);
  tn_op *copy = copy_op(&self, op);
  finish(&self);
  insert_op(rewriter, copy);
  return copy;
}

tn_block *tn_clone_region(tn_rewriter *rewriter, const tn_region *source, tn_region *region,
                          tn_block *before, tn_map *mapping) {
  if (!source || !can_place_block(rewriter, region, before)) {
    refuse_edit(rewriter, NULL, "passed a null handle as a region");
    return block_allocate(&rewriter->arena);
  }
  cloner self;
  start(&self, rewriter, mapping);
  TN_VECTOR(tn_block *) copies = {0}; // placed only afterwards, as `region` may lie in `source`
  FOR_EACH_BLOCK (block, source)
    TN_PUSH(copies, copy_block(&self, block, true));
  finish(&self);
  TN_FOR_EACH (copy, copies)
    journal_place_block(rewriter->journal, *copy, region, before);
  TN_FOR_EACH (copy, copies)
    FOR_EACH_OP (op, *copy)
      announce_insertion(rewriter, op);
  announce_change(rewriter, region->op);
  tn_block *first = copies.count ? copies.items[0] : NULL;
  TN_RELEASE(copies);
  return first;
}
