// The edits of ir/ir.h, recorded so that they can be undone. `self` may be NULL in each of them,
// and the edit is then just made.
#ifndef TENON_REWRITE_JOURNAL_H
#define TENON_REWRITE_JOURNAL_H

#include "ir/ir.h"

// It starts as {0}. Its `count` serves as a checkpoint, and setting that to 0 keeps all edits.
typedef struct journal {
  struct journal_entry *items;
  size_t count, capacity;
} journal;

// Undoes the edits since `checkpoint`, the last first. Ops that were made meanwhile end up erased.
void journal_undo(journal *self, size_t checkpoint);
void journal_release(journal *self);

// Records that the op has just been made, and is in no block yet.
void journal_note_new_op(journal *self, tn_op *op);
// The op that the entry at `index` records as new, or NULL if it records something else.
tn_op *journal_new_op(const journal *self, size_t index);
// Marks one op as erased, and drops its uses.
void journal_retire_op(journal *self, tn_op *op);
// These two take it out of where it is. A NULL `block` or `region` leaves it on its own.
void journal_place_op(journal *self, tn_op *op, tn_block *block, tn_op *before);
void journal_place_block(journal *self, tn_block *block, tn_region *region, tn_block *before);

// Moves `first` and all after it to the end of `block`.
void journal_move_ops(journal *self, tn_op *first, tn_block *block);

void journal_set_operand(journal *self, tn_op *op, size_t index, tn_value *value);
void journal_set_operands(journal *self, tn_arena *arena, tn_op *op, tn_values values);
void journal_set_successor(journal *self, tn_op *op, size_t index, tn_block *block);
void journal_set_attributes(journal *self, tn_op *op, const node *properties, tn_attr attributes);
void journal_set_type(journal *self, tn_value *value, tn_type type);
void journal_set_location(journal *self, tn_location *slot, tn_location location);
void journal_add_argument(journal *self, tn_arena *arena, tn_block *block, tn_value *argument);
void journal_erase_arguments(journal *self, tn_arena *arena, tn_block *block, const bool *erase);

#endif
