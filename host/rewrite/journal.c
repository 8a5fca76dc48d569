#include "rewrite/journal.h"

// Each entry holds what one edit replaced, and the function that puts that back.
typedef struct journal_entry {
  void (*undo)(const struct journal_entry *self);
  void *subject;
  const void *old;
  union {
    const void *other;
    size_t number;
  };
} journal_entry;

static inline void record(journal *self, journal_entry entry) {
  if (self)
    TN_PUSH(*self, entry);
}

void journal_undo(journal *self, size_t checkpoint) {
  while (self->count > checkpoint) {
    const journal_entry *entry = &TN_POP(*self);
    entry->undo(entry);
  }
}

void journal_release(journal *self) { TN_RELEASE(*self); }

// ---- Ops and blocks

static void undo_new_op(const journal_entry *entry) { journal_retire_op(NULL, entry->subject); }

void journal_note_new_op(journal *self, tn_op *op) {
  record(self, (journal_entry){.undo = undo_new_op, .subject = op});
}

tn_op *journal_new_op(const journal *self, size_t index) {
  return self->items[index].undo == undo_new_op ? self->items[index].subject : NULL;
}

static void undo_retirement(const journal_entry *entry) {
  tn_op *op = entry->subject;
  op->is_erased = false;
  op_relink_uses(op);
}

void journal_retire_op(journal *self, tn_op *op) {
  record(self, (journal_entry){.undo = undo_retirement, .subject = op});
  op->is_erased = true;
  op_unlink_uses(op);
}

static void undo_op_place(const journal_entry *entry) {
  journal_place_op(NULL, entry->subject, (tn_block *)entry->old, (tn_op *)entry->other);
}

void journal_place_op(journal *self, tn_op *op, tn_block *block, tn_op *before) {
  record(self, (journal_entry){undo_op_place, op, op->block, .other = op->next});
  op_detach(op);
  if (block)
    op_insert(op, block, before);
}

static void undo_moved_ops(const journal_entry *entry) {
  journal_move_ops(NULL, entry->subject, (tn_block *)entry->old);
}

void journal_move_ops(journal *self, tn_op *first, tn_block *block) {
  record(self, (journal_entry){.undo = undo_moved_ops, .subject = first, .old = first->block});
  for (tn_op *op = first, *next; op; op = next) {
    next = op->next;
    journal_place_op(NULL, op, block, NULL);
  }
}

static void undo_block_place(const journal_entry *entry) {
  journal_place_block(NULL, entry->subject, (tn_region *)entry->old, (tn_block *)entry->other);
}

void journal_place_block(journal *self, tn_block *block, tn_region *region, tn_block *before) {
  record(self, (journal_entry){undo_block_place, block, block->region, .other = block->next});
  block_detach(block);
  if (region)
    block_insert(block, region, before);
}

// ---- What an op refers to

static void undo_operand(const journal_entry *entry) {
  op_set_operand(entry->subject, entry->number, (tn_value *)entry->old);
}

void journal_set_operand(journal *self, tn_op *op, size_t index, tn_value *value) {
  record(self, (journal_entry){undo_operand, op, op->operands[index], .number = index});
  op_set_operand(op, index, value);
}

// An op's room for operands never shrinks, so this needs no arena.
static void undo_operands(const journal_entry *entry) {
  op_set_operands(NULL, entry->subject, (tn_values){entry->old, entry->number});
}

void journal_set_operands(journal *self, tn_arena *arena, tn_op *op, tn_values values) {
  if (self) {
    const void *old = arena_copy(arena, (void *)op->operands, op->operand_count * sizeof(void *));
    record(self, (journal_entry){undo_operands, op, old, .number = op->operand_count});
  }
  op_set_operands(arena, op, values);
}

static void undo_successor(const journal_entry *entry) {
  op_set_successor(entry->subject, entry->number, (tn_block *)entry->old);
}

void journal_set_successor(journal *self, tn_op *op, size_t index, tn_block *block) {
  record(self, (journal_entry){undo_successor, op, op_successors(op)[index], .number = index});
  op_set_successor(op, index, block);
}

static void undo_attributes(const journal_entry *entry) {
  op_set_attributes(entry->subject, entry->old, entry->other);
}

void journal_set_attributes(journal *self, tn_op *op, const node *properties, tn_attr attributes) {
  record(self, (journal_entry){undo_attributes, op, op->properties, .other = op->attributes});
  op_set_attributes(op, properties, attributes);
}

// ---- Values

static void undo_type(const journal_entry *entry) { value_set_type(entry->subject, entry->old); }

void journal_set_type(journal *self, tn_value *value, tn_type type) {
  record(self, (journal_entry){.undo = undo_type, .subject = value, .old = value->type});
  value_set_type(value, type);
}

static void undo_location(const journal_entry *entry) {
  *(tn_location *)entry->subject = entry->old;
}

void journal_set_location(journal *self, tn_location *slot, tn_location location) {
  record(self, (journal_entry){.undo = undo_location, .subject = (void *)slot, .old = *slot});
  *slot = location;
}

static void undo_new_argument(const journal_entry *entry) {
  tn_block *block = entry->subject;
  ((block_argument *)block->arguments[--block->argument_count])->block = NULL;
}

void journal_add_argument(journal *self, tn_arena *arena, tn_block *block, tn_value *argument) {
  record(self, (journal_entry){.undo = undo_new_argument, .subject = block});
  block_add_argument(arena, block, argument);
}

// Likewise, the block still has room for all that it had.
static void undo_erased_arguments(const journal_entry *entry) {
  tn_block *block = entry->subject;
  tn_value *const *old = entry->old;
  block->argument_count = 0;
  for (size_t i = 0; i < entry->number; i++)
    block_add_argument(NULL, block, old[i]);
}

void journal_erase_arguments(journal *self, tn_arena *arena, tn_block *block, const bool *erase) {
  size_t count = block->argument_count;
  if (self) {
    const void *old = arena_copy(arena, (void *)block->arguments, count * sizeof(void *));
    record(self, (journal_entry){undo_erased_arguments, block, old, .number = count});
  }
  block->argument_count = 0;
  for (size_t i = 0; i < count; i++) {
    if (erase[i])
      ((block_argument *)block->arguments[i])->block = NULL;
    else
      block_add_argument(arena, block, block->arguments[i]);
  }
}
