// Loop-invariant code motion, inner loops first.
//
// A loop may run zero times and an op in it may be guarded, so only ops that have no effects and
// cannot trap are moved. Ops are visited after their operands, so one sweep moves whole chains.
#include "transforms.h"

// A value that an op in `body` can see is either defined right in `body`, or is not affected by the
// loop: it is from outside, or moves along with the op.
static bool is_independent(const tn_op *op, const tn_region *body) {
  for (const tn_op *inner = op; inner; inner = tn_walk_next(op, inner)) {
    tn_values operands = tn_op_operands(inner);
    TN_FOR_EACH (operand, operands)
      if (tn_block_region(tn_value_block(*operand)) == body)
        return false;
  }
  return true;
}

static bool can_hoist(const tn_op *op, const tn_region *body) {
  return is_independent(op, body) && !tn_op_has(op, TN_TERMINATOR) && !tn_op_has(op, TN_SYMBOL) &&
         tn_op_is_speculatable(op) && !tn_op_effects(op);
}

static void hoist_from(tn_rewriter *rewriter, tn_op *loop, const tn_region *body) {
  tn_block *block = tn_region_first_block(body);
  bool has_one_block = block == tn_region_last_block(body);
  tn_insert_before(rewriter, loop);
  for (; block; block = has_one_block ? NULL : tn_block_next_in_flow(block))
    TN_FOR_EACH_OP (op, block)
      if (can_hoist(op, body))
        tn_move(rewriter, op);
}

static void visit_regions(tn_pass *pass, tn_op *op, size_t count) {
  const tn_loop_interface *loop =
      tn_op_has(op, TN_ISOLATED) ? NULL : tn_op_interface(op, TN_LOOP_INTERFACE);
  for (size_t i = 0; i < count; i++) {
    const tn_region *region = tn_op_region(op, i);
    TN_FOR_EACH_BLOCK (block, region) {
      TN_FOR_EACH_OP (inner, block) {
        size_t inner_count = tn_op_region_count(inner);
        if (inner_count && !tn_pass_skips(pass, inner))
          visit_regions(pass, inner, inner_count);
      }
    }
    if (loop && (!loop->repeats || loop->repeats(op, i)))
      hoist_from(tn_pass_rewriter(pass), op, region);
  }
}

static bool run(tn_pass *pass, tn_op *root) {
  visit_regions(pass, root, tn_op_region_count(root));
  return true;
}

const tn_pass_def licm_pass = {
    TN_PASS_SIZES,
    .name = "loop-invariant-code-motion",
    .title = "LoopInvariantCodeMotion",
    .summary = "Move what does not depend on the iteration out of loops",
    .run = run,
    .flags = TN_PASS_IS_LOCAL,
};
