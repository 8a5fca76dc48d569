// Editing IR. Every edit goes through a rewriter, which is how the host knows what a pass changed.
// A rewriter is used by one thread at a time.
//
// An edit that would corrupt the IR, or that lies outside the op that the pass runs on, is not
// made: it is reported as an error, and the pass fails.
#ifndef TENON_REWRITER_H
#define TENON_REWRITER_H

#include <tenon/base.h>

// A pass is given its rewriter; an embedder makes one, and destroys it before the context.
TN_API tn_rewriter *tn_rewriter_create(tn_context *context);
TN_API void tn_rewriter_destroy(tn_rewriter *rewriter);
TN_API tn_context *tn_rewriter_context(const tn_rewriter *rewriter);

// Whether `op` lies within what this rewriter may edit. A pass that runs on a function may not add
// to the module, for one.
TN_API bool tn_can_edit(tn_rewriter *rewriter, const tn_op *op);

// ---- Where new ops go

// New ops go before `before` in `block`, or at its end if `before` is NULL. With no block, they
// are left on their own. A pass starts without an insertion point, and must set one.
typedef struct tn_insertion {
  tn_block *block;
  tn_op *before;
  tn_location location; // of the new ops
} tn_insertion;

TN_API tn_insertion tn_get_insertion(const tn_rewriter *rewriter);
TN_API void tn_set_insertion(tn_rewriter *rewriter, tn_insertion insertion);
// These two also give new ops the location of `op`.
TN_API void tn_insert_before(tn_rewriter *rewriter, tn_op *op);
TN_API void tn_insert_after(tn_rewriter *rewriter, tn_op *op);
TN_API void tn_insert_at_start(tn_rewriter *rewriter, tn_block *block);
TN_API void tn_insert_at_end(tn_rewriter *rewriter, tn_block *block);

// ---- Making ops

typedef struct tn_setting {
  const char *name;
  tn_attr value; // NULL leaves the attribute out
} tn_setting;

typedef struct tn_settings {
  const tn_setting *items;
  size_t count;
} tn_settings;

// TN_SETTINGS({"value", attr}, {"alignment", eight})
#define TN_SETTINGS(...) TN_VIEW(tn_settings, tn_setting, __VA_ARGS__)

typedef struct tn_op_spec {
  size_t size;
  const char *name;
  tn_kind kind; // in place of `name`, to save the look-up
  tn_values operands;
  // One for each operand group. Without them, the first group that varies in length gets all the
  // operands that are to spare.
  tn_integers group_sizes;
  tn_types results;        // may be left out where the definition implies them
  tn_settings attrs;       // a name that the definition lacks makes a discardable attribute
  const tn_op *attrs_from; // an op whose attributes `attrs` adds to, or NULL
  tn_blocks successors;
  size_t region_count; // needed only for more than the definition's fixed regions
} tn_op_spec;

// Makes an op with empty regions at the insertion point.
TN_API tn_op *tn_create(tn_rewriter *rewriter, const tn_op_spec *spec);

// TN_CREATE(rewriter, "arith.addi", .operands = TN_VALUES(a, b)). C++ needs the members in order.
#define TN_CREATE(rewriter, ...)                                                                   \
  tn_create(rewriter, TN_TEMPORARY(tn_op_spec, .size = sizeof(tn_op_spec), .name = __VA_ARGS__))
// The same, giving the op's first result.
#define TN_CREATE_VALUE(rewriter, ...) tn_op_result(TN_CREATE(rewriter, __VA_ARGS__), 0)

// Has the dialect of `like` make a constant at the insertion point. NULL if it cannot.
TN_API tn_value *tn_create_constant(tn_rewriter *rewriter, tn_kind like, tn_attr value,
                                    tn_type type);

struct tn_map;

// Copies `op` and all that it holds to the insertion point. `mapping` may be NULL. It says which
// values and blocks stand in for which, and learns the copies of those that `op` defines.
TN_API tn_op *tn_clone(tn_rewriter *rewriter, const tn_op *op, struct tn_map *mapping);
// Copies the blocks of `source` into `region`, before `before` or at the end, and returns the
// first copy. A block argument that is already in `mapping` is left out.
TN_API tn_block *tn_clone_region(tn_rewriter *rewriter, const tn_region *source, tn_region *region,
                                 tn_block *before, struct tn_map *mapping);

// ---- Changing ops

// Erases an op whose results are unused, with all that it holds.
TN_API void tn_erase(tn_rewriter *rewriter, tn_op *op);
// Gives the uses of each result to the value at its position, and erases the op.
TN_API void tn_replace(tn_rewriter *rewriter, tn_op *op, tn_values values);
TN_API void tn_replace_uses(tn_rewriter *rewriter, tn_value *value, tn_value *replacement);
// Moves the op to the insertion point.
TN_API void tn_move(tn_rewriter *rewriter, tn_op *op);

TN_API void tn_set_operand(tn_rewriter *rewriter, tn_op *op, size_t index, tn_value *value);
TN_API void tn_set_operands(tn_rewriter *rewriter, tn_op *op, tn_values values);
// These two keep the op's record of its group sizes right.
TN_API void tn_set_group(tn_rewriter *rewriter, tn_op *op, const char *name, tn_values values);
TN_API void tn_set_successor_operands(tn_rewriter *rewriter, tn_op *op, size_t successor,
                                      tn_values values);
// The same for every successor at once, with one list for each.
TN_API void tn_set_all_successor_operands(tn_rewriter *rewriter, tn_op *op, const tn_values *lists);
TN_API void tn_set_successor(tn_rewriter *rewriter, tn_op *op, size_t index, tn_block *block);
// NULL removes the attribute, or gives a property its default.
TN_API void tn_set_attr(tn_rewriter *rewriter, tn_op *op, const char *name, tn_attr value);
TN_API void tn_set_location(tn_rewriter *rewriter, tn_op *op, tn_location location);
TN_API void tn_set_type(tn_rewriter *rewriter, tn_value *value, tn_type type);

// ---- Changing blocks

// Makes a block in `region`, before `before` or at the end.
TN_API tn_block *tn_create_block(tn_rewriter *rewriter, tn_region *region, tn_block *before,
                                 tn_types arguments);
TN_API tn_value *tn_add_argument(tn_rewriter *rewriter, tn_block *block, tn_type type,
                                 tn_location location);
// Erases the arguments, all unused, for which `erase` is true.
TN_API void tn_erase_arguments(tn_rewriter *rewriter, tn_block *block, const bool *erase);
TN_API void tn_set_argument_location(tn_rewriter *rewriter, tn_value *argument,
                                     tn_location location);

// Erases blocks that nothing outside of them refers to, with all that they hold.
TN_API void tn_erase_blocks(tn_rewriter *rewriter, tn_blocks blocks);
// Moves `op` and all after it to a new block, which follows theirs.
TN_API tn_block *tn_split_block(tn_rewriter *rewriter, tn_op *op);
// Moves the ops of `block` to the insertion point, with `arguments` in place of its own, and
// erases it.
TN_API void tn_inline_block(tn_rewriter *rewriter, tn_block *block, tn_values arguments);
// These two move blocks into `region`, before `before` or at the end.
TN_API void tn_move_block(tn_rewriter *rewriter, tn_block *block, tn_region *region,
                          tn_block *before);
TN_API void tn_move_blocks(tn_rewriter *rewriter, tn_region *source, tn_region *region,
                           tn_block *before);

#endif
