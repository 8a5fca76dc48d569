// The layout of ops, blocks, regions and values, and the edits that all others are made of.
// These edits check nothing and tell no one; passes go through the rewriter.
//
// An op is one allocation: the header, then its results and regions, then its operands and
// successors with their uses. Nothing is freed before the context is, so a stale pointer to an
// erased op can still be recognized.
#ifndef TENON_IR_IR_H
#define TENON_IR_IR_H

#include <tenon/ir.h>
#include <tenon/traits.h>

#include "ir/context.h"

struct tn_kind_storage {
  tn_traits traits;
  const struct schema *schema; // NULL if the op is undefined
  const tn_op_def *definition; // a copy of the plugin's entry, at this host's size
  const struct dialect *dialect;
  tn_context *context;
  tn_string name; // a NUL follows it
};

// A link in the list of the uses of a value or a block.
struct tn_use {
  tn_use *next;
  tn_use **link; // the pointer to this use
  tn_op *op;
};

struct tn_value {
  tn_type type;
  tn_use *first_use;
  tn_op *op; // NULL in a block argument
  uint32_t position;
  uint32_t index; // the running pass's
};

typedef struct block_argument {
  tn_value value;
  tn_block *block; // NULL in a placeholder for a value that has not been read yet
  tn_location location;
  uint32_t name; // the writer's
} block_argument;

struct tn_op {
  tn_kind kind;
  tn_block *block;
  tn_op *previous, *next;
  const node *properties; // NODE_PROPERTIES if the op is defined, else any attribute; or NULL
  tn_attr attributes;     // a dictionary that is not empty, or NULL
  tn_location location;
  tn_value **operands; // followed by `operand_capacity` uses
  uint32_t operand_count, operand_capacity;
  uint32_t result_count, region_count, successor_count;
  uint32_t order;          // rises along the block while `block->is_ordered`
  uint32_t index;          // the running pass's
  uint32_t name;           // the writer's
  uint32_t queue_position; // the rewrite driver's; 0 outside of it
  bool is_erased;
  bool is_well_typed; // the verifier has found its fields right, and no edit has put that in doubt
  tn_value *results[];
};

struct tn_block {
  tn_region *region;
  tn_block *previous, *next;
  tn_op *first_op, *last_op;
  tn_use *first_use;
  tn_value **arguments;
  uint32_t argument_count, argument_capacity;
  uint32_t op_count;
  uint32_t index; // the running pass's
  uint32_t name;  // the writer's
  bool is_ordered;
  bool is_settled; // the rewrite driver's

  // The dominator tree, which is valid while `region->has_dominators`.
  uint32_t tree_start, tree_end; // the pre-order numbers of its subtree; 0 if it is unreachable
  tn_block *dominator, *first_dominated, *next_dominated, *next_in_flow;
};

struct tn_region {
  tn_op *op;
  tn_block *first_block, *last_block;
  _Atomic(struct symbol_table *) symbols; // made on first use
  tn_op *const *referrers; // in a first region: see referrers.h. It ends with NULL, or is NULL
  uint32_t op_count;       // in its own blocks
  uint16_t depth;          // where the verifier last met it; only a hint
  bool has_dominators;
};

static inline tn_region *op_regions(const tn_op *op) {
  return (tn_region *)((tn_value *)(op->results + op->result_count) + op->result_count);
}
static inline tn_block **op_successors(const tn_op *op) {
  return (tn_block **)(op_regions(op) + op->region_count);
}
static inline tn_use *op_successor_uses(const tn_op *op) {
  return (tn_use *)(op_successors(op) + op->successor_count);
}
static inline tn_use *op_operand_uses(const tn_op *op) {
  return (tn_use *)(op->operands + op->operand_capacity);
}

static inline bool op_has(const tn_op *op, tn_traits traits) {
  return (op->kind->traits & traits) == traits;
}
static inline tn_op *op_parent(const tn_op *op) {
  return op->block && op->block->region ? op->block->region->op : NULL;
}
static inline tn_block *value_block(const tn_value *value) {
  return value->op ? value->op->block : ((const block_argument *)value)->block;
}

// The next op. It also starts to load those that were made a little later, as a walk will want
// them.
static inline tn_op *op_next(const tn_op *op) {
  enum { AHEAD = 1024 };
  for (uintptr_t line = 0; line < 3;
       line++) // NOLINTNEXTLINE(performance-no-int-to-ptr): only a hint
    __builtin_prefetch((const void *)((uintptr_t)op + AHEAD + line * CACHE_LINE));
  return op->next;
}

// The bodies of these loops leave the list alone.
#define FOR_EACH_OP(op, block) for (tn_op *op = (block)->first_op; op; op = op_next(op))
#define FOR_EACH_BLOCK(block, region)                                                              \
  for (tn_block *block = (region)->first_block; block; block = block->next)
#define FOR_EACH_USE(use, used) for (tn_use *use = (used)->first_use; use; use = use->next)

typedef struct op_shape {
  uint32_t operands, results, regions, successors;
} op_shape;

// An op in no block, whose operands, successors and result types are all NULL.
tn_op *op_allocate(tn_arena *arena, tn_kind kind, op_shape shape);

// `value` and `block` may be NULL, which drops the use.
void op_set_operand(tn_op *op, size_t index, tn_value *value);
void op_set_successor(tn_op *op, size_t index, tn_block *block);
// `values` may be a view of the op's own operands.
void op_set_operands(tn_arena *arena, tn_op *op, tn_values values);
void op_set_attributes(tn_op *op, const node *properties, tn_attr attributes);
// Takes the op off the use lists of its operands and successors, which it goes on naming; and back.
void op_unlink_uses(tn_op *op);
void op_relink_uses(tn_op *op);
void value_set_type(tn_value *value, tn_type type);
void value_replace_uses(tn_value *value, tn_value *replacement);

// Puts an op that is in no block before `before`, or at the end if that is NULL.
void op_insert(tn_op *op, tn_block *block, tn_op *before);
void op_detach(tn_op *op);

// The ops in the blocks of its own regions: a cheap measure of how large it is.
size_t op_size_hint(const tn_op *op);
// Starts to load a function that is about to be walked. What was read together lies together, and
// streams into the cache several times as fast as a walk from link to link would bring it.
void op_prefetch(const tn_op *op);
// How many workers are worth starting for a light pass over what `root` holds.
unsigned workers_for_walk(const tn_op *root);

// Makes `order` rise along the block.
void block_order_ops(tn_block *block);

tn_block *block_allocate(tn_arena *arena);
tn_value *argument_allocate(tn_arena *arena, tn_type type, tn_location location);
void block_add_argument(tn_arena *arena, tn_block *block, tn_value *argument);
void block_insert(tn_block *block, tn_region *region, tn_block *before);
void block_detach(tn_block *block);

#endif
