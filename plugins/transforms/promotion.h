// mem2reg's plan for one region: which definition of its slot each access sees, and which blocks
// need an argument. Planning edits nothing. Items refer to each other by their place in the lists.
#ifndef TENON_TRANSFORMS_PROMOTION_H
#define TENON_TRANSFORMS_PROMOTION_H

#include "flow.h"

typedef struct planned_slot {
  tn_op *op;
  tn_type type;
  uint32_t first_access, end_access;
  uint32_t initial;         // the definition that stands for its undefined content
  uint32_t first_describer; // a list of accesses of the kind TN_ACCESS_DESCRIBE
  uint32_t first_in_order;  // a list of the other accesses, by position
  bool is_promoted;
} planned_slot;

typedef struct planned_access {
  tn_op *op;
  const tn_access_interface *interface;
  tn_op *anchor; // the op of the region that is or holds `op`; NULL where that is of no account
  tn_access kind;
  uint32_t operand, slot;
  uint32_t seen, made;   // the definitions that it reads and writes, or NONE
  uint32_t next_in_slot; // in one of the slot's two lists
  uint32_t next_here;    // at the same position
} planned_access;

// One content of a slot: the initial one, what an access writes, or a merge of several.
typedef struct definition {
  tn_value *value; // NULL until it has been made
  tn_block *merge; // the block that gets an argument for it, or NULL
  uint32_t slot;
  bool is_needed; // of a merge
} definition;

// A definition that a branch passes to a merge.
typedef struct handover {
  uint32_t edge, definition;
  uint32_t next_on_edge;
} handover;

// From `position` on, the slot holds `definition`.
typedef struct stretch {
  uint32_t position, definition;
} stretch;

typedef struct promotion {
  region_flow flow;
  TN_VECTOR(planned_slot) slots;
  TN_VECTOR(planned_access) accesses;
  TN_VECTOR(uint32_t) order; // the accesses that have an anchor, by position
  TN_VECTOR(definition) definitions;
  TN_VECTOR(uint32_t) merges;    // the definitions that need an argument
  TN_VECTOR(handover) handovers; // those to one block are in the order of `merges`

  TN_VECTOR(uint32_t) first_here; // by position
  TN_VECTOR(stretch) stretches;   // of the slot that is being planned
  TN_VECTOR(stretch) enclosing;   // its definitions that dominate, each with where it ends
} promotion;

void promotion_begin(promotion *plan);
// Adds the slot if all its uses allow it, and none is by an op that uses a slot of the plan.
bool promotion_add_slot(promotion *plan, tn_op *slot);
// Works out the rest. A slot is not promoted if it needs a branch that cannot pass operands.
void promotion_complete(promotion *plan, tn_region *region);
void promotion_release(promotion *plan);

#endif
