// Reading operations, regions, blocks and values. rewriter.h edits them.
#ifndef TENON_IR_H
#define TENON_IR_H

#include <tenon/base.h>

// ---- Kinds

// The kind of that name, loading its dialect if need be. Any name has one.
TN_API tn_kind tn_kind_named(tn_context *context, const char *name);
TN_API const char *tn_kind_name(tn_kind kind);
TN_API const char *tn_kind_dialect(tn_kind kind); // the name up to its first dot
TN_API bool tn_kind_is_defined(tn_kind kind);

// ---- Operations

TN_API tn_context *tn_op_context(const tn_op *op);
TN_API tn_kind tn_op_kind(const tn_op *op);
TN_API const char *tn_op_name(const tn_op *op);
TN_API bool tn_op_is(const tn_op *op, const char *name); // false if `op` is NULL
TN_API tn_location tn_op_location(const tn_op *op);
// An erased op may still be asked this, its kind and its location.
TN_API bool tn_op_is_erased(const tn_op *op);

TN_API tn_values tn_op_operands(const tn_op *op);
TN_API tn_values tn_op_results(const tn_op *op);
TN_API tn_blocks tn_op_successors(const tn_op *op);
TN_API tn_value *tn_op_operand(const tn_op *op, size_t index);
TN_API tn_value *tn_op_result(const tn_op *op, size_t index);
TN_API tn_type tn_op_operand_type(const tn_op *op, size_t index);
TN_API tn_type tn_op_result_type(const tn_op *op, size_t index);
TN_API tn_block *tn_op_successor(const tn_op *op, size_t index);
TN_API size_t tn_op_region_count(const tn_op *op);
TN_API tn_region *tn_op_region(const tn_op *op, size_t index);
TN_API tn_block *tn_op_body(const tn_op *op, size_t region); // its first block; NULL if it is empty
TN_API bool tn_op_has_uses(const tn_op *op);

// The operands or results that the op's definition calls `name`.
TN_API tn_values tn_op_group(const tn_op *op, const char *name);
// One part of a group that is declared with `by`.
TN_API tn_values tn_op_group_part(const tn_op *op, const char *name, size_t part);
// The first value of a group, or NULL if the group is empty.
TN_API tn_value *tn_op_value(const tn_op *op, const char *name);

// The property or discardable attribute of that name, or NULL. A property with a default is
// always there.
TN_API tn_attr tn_op_attr(const tn_op *op, const char *name);
// The same without a search: the property at `index` in the definition's `attributes`.
TN_API tn_attr tn_op_property(const tn_op *op, size_t index);
// All properties as one handle, or NULL. It serves for comparing, hashing and tn_attr_children.
TN_API tn_attr tn_op_properties(const tn_op *op);
// The dictionary of discardable attributes, or NULL if there are none.
TN_API tn_attr tn_op_discardable_attrs(const tn_op *op);

// These return NULL where there is no such thing.
TN_API tn_block *tn_op_block(const tn_op *op);
TN_API tn_op *tn_op_parent(const tn_op *op);
TN_API tn_op *tn_op_next(const tn_op *op);
TN_API tn_op *tn_op_previous(const tn_op *op);

// Whether `inner` is `op` or is nested in it.
TN_API bool tn_op_contains(const tn_op *op, const tn_op *inner);
// Whether `op` comes before `other`, which is in the same block.
TN_API bool tn_op_is_before(const tn_op *op, const tn_op *other);

// ---- Regions and blocks

TN_API tn_op *tn_region_parent(const tn_region *region);
TN_API tn_block *tn_region_first_block(const tn_region *region); // NULL if it is empty
TN_API tn_block *tn_region_last_block(const tn_region *region);
TN_API bool tn_region_contains(const tn_region *region, const tn_op *op);
// Whether its op is known to allow more than one block in it.
TN_API bool tn_region_allows_branches(const tn_region *region);

TN_API tn_region *tn_block_region(const tn_block *block);
TN_API tn_op *tn_block_parent(const tn_block *block);
TN_API tn_block *tn_block_next(const tn_block *block);
TN_API tn_block *tn_block_previous(const tn_block *block);
TN_API tn_op *tn_block_first_op(const tn_block *block); // NULL if it is empty
TN_API tn_op *tn_block_last_op(const tn_block *block);
TN_API tn_values tn_block_arguments(const tn_block *block);
TN_API tn_value *tn_block_argument(const tn_block *block, size_t index);
TN_API tn_blocks tn_block_successors(const tn_block *block);
// The first of the branches to this block, or NULL. tn_use_index gives the successor's index.
TN_API tn_use *tn_block_first_use(const tn_block *block);

// ---- Values and uses

TN_API tn_type tn_value_type(const tn_value *value);
TN_API tn_types tn_value_types(tn_values values);       // the view lasts as long as the context
TN_API tn_op *tn_value_op(const tn_value *value);       // NULL for a block argument
TN_API tn_block *tn_value_block(const tn_value *value); // where it is defined
TN_API size_t tn_value_position(const tn_value *value); // among the results or the arguments
TN_API tn_location tn_value_location(const tn_value *value);
TN_API tn_use *tn_value_first_use(const tn_value *value); // NULL if it is unused
TN_API bool tn_value_has_one_use(const tn_value *value);

TN_API tn_use *tn_use_next(const tn_use *use);
TN_API tn_op *tn_use_op(const tn_use *use);
TN_API size_t tn_use_index(const tn_use *use);

// ---- Walking

// The op after `op` in a pre-order walk of what `root` holds, or NULL. Start with `op` = `root`.
TN_API tn_op *tn_walk_next(const tn_op *root, const tn_op *op);
// The same, but past all that is nested in `op`.
TN_API tn_op *tn_walk_skip(const tn_op *root, const tn_op *op);

typedef enum tn_walk_order { TN_PRE_ORDER, TN_POST_ORDER } tn_walk_order;
typedef enum tn_walk_step { TN_CONTINUE, TN_SKIP, TN_STOP } tn_walk_step;

// Visits the ops nested in `root`, all of them or only those of `kind`; not `root` itself.
// `visit` may erase the op that it is given. False if it said TN_STOP.
TN_API bool tn_walk(tn_op *root, tn_walk_order order, tn_kind kind,
                    tn_walk_step (*visit)(tn_op *op, void *data), void *data);

// The body of these three loops may erase or move the current item, and no other of the list.
#define TN_FOR_EACH_OP(op, block)                                                                  \
  for (tn_op *op = tn_block_first_op(block), *op##_next; op && (op##_next = tn_op_next(op), true); \
       op = op##_next)
#define TN_FOR_EACH_BLOCK(block, region)                                                           \
  for (tn_block *block = tn_region_first_block(region), *block##_next;                             \
       block && (block##_next = tn_block_next(block), true); block = block##_next)
#define TN_FOR_EACH_USE(use, first_use)                                                            \
  for (tn_use *use = (first_use), *use##_next; use && (use##_next = tn_use_next(use), true);       \
       use = use##_next)
// Every op nested in `root`, in pre-order. The body may not erase `op`; tn_walk allows that.
#define TN_FOR_EACH_NESTED(op, root)                                                               \
  for (tn_op *op = tn_walk_next(root, root); op; op = tn_walk_next(root, op))

// ---- Side tables
//
// Each op, block and value has one index that belongs to the running pass, so that its side tables
// can be arrays. The index is TN_NO_INDEX in what is newly made.

#define TN_NO_INDEX UINT32_MAX

typedef struct tn_counts {
  uint32_t ops, blocks, values;
} tn_counts;

// Numbers all that is nested in `root` from 0, in pre-order.
TN_API tn_counts tn_assign_indices(tn_op *root);
TN_API uint32_t tn_op_index(const tn_op *op);
TN_API uint32_t tn_block_index(const tn_block *block);
TN_API uint32_t tn_value_index(const tn_value *value);
TN_API void tn_op_set_index(tn_op *op, uint32_t index);
TN_API void tn_block_set_index(tn_block *block, uint32_t index);
TN_API void tn_value_set_index(tn_value *value, uint32_t index);

// ---- Verifying

// Checks `op` and all that it holds, and reports what is wrong. References to symbols are checked
// if their symbol table is `op` or is nested in it.
TN_API bool tn_verify(tn_op *op);

#endif
