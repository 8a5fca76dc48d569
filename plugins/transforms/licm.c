// Loop-invariant code motion, in one walk that moves each op once, straight to where it ends up.
//
// A loop may run zero times and an op in it may be guarded, so only ops that have no effects and
// cannot trap are moved. The regions around the current op are numbered from the outside in, and a
// block's index is the number of its region.
#include "transforms.h"

typedef struct level {
  tn_op *holder;
  uint32_t outermost; // the level that lies past all the loops that directly surround this one
  uint64_t used_at;   // when one of its values was last seen as an operand
} level;

typedef struct licm_state {
  tn_pass *pass;
  TN_VECTOR(level) levels;
  uint32_t loop_count; // among the levels
  uint64_t clock;
} licm_state;

static bool visit_regions(licm_state *state, tn_op *op);

// Leaves aside what the op holds.
static bool is_harmless(const tn_op *op) {
  const tn_op_def *definition = tn_op_definition(op);
  return !tn_op_own_effects(op) && (definition->is_speculatable ? definition->is_speculatable(op)
                                                                : tn_op_has(op, TN_SPECULATABLE));
}

// Returns the innermost level that an operand comes from.
static uint32_t note_operands(licm_state *state, const tn_op *op) {
  uint32_t innermost = 0;
  tn_values operands = tn_op_operands(op);
  TN_FOR_EACH (operand, operands) {
    uint32_t from = tn_block_index(tn_value_block(*operand));
    state->levels.items[from].used_at = state->clock;
    innermost = from > innermost ? from : innermost;
  }
  return innermost;
}

// False if the op stays and is not harmless.
static bool visit_op(licm_state *state, tn_op *op, bool may_move) {
  uint64_t start = ++state->clock;
  bool has_regions = tn_op_region_count(op);
  bool holds_no_harm =
      !has_regions || (!tn_pass_skips(state->pass, op) && visit_regions(state, op));
  if (!state->loop_count)
    return false;
  uint32_t here = (uint32_t)state->levels.count - 1, target = note_operands(state, op);
  if (!is_harmless(op) || (!holds_no_harm && tn_op_has(op, TN_RECURSIVE_EFFECTS)))
    return false;
  if (target < TN_LAST(state->levels).outermost)
    target = TN_LAST(state->levels).outermost;
  for (uint32_t inner = here; has_regions && inner > target; inner--)
    if (state->levels.items[inner].used_at >= start)
      target = inner;
  if (target < here && may_move && !tn_op_has(op, TN_TERMINATOR) && !tn_op_has(op, TN_SYMBOL)) {
    tn_insert_before(tn_pass_rewriter(state->pass), state->levels.items[target + 1].holder);
    tn_move(tn_pass_rewriter(state->pass), op);
  }
  return true;
}

static bool visit_block(licm_state *state, const tn_block *block, bool may_move) {
  bool is_all_harmless = true;
  TN_FOR_EACH_OP (op, block)
    is_all_harmless &= visit_op(state, op, may_move);
  return is_all_harmless;
}

// In a loop, an op is visited after its operands, so that whole chains move.
static bool visit_region(licm_state *state, const tn_region *region, bool is_loop) {
  const tn_block *first = tn_region_first_block(region);
  bool is_all_harmless = true, follows_flow = is_loop && first && tn_block_next(first);
  TN_FOR_EACH_BLOCK (block, region)
    tn_block_set_index(block, (uint32_t)state->levels.count - 1);
  for (const tn_block *block = first; follows_flow && block; block = tn_block_next_in_flow(block))
    is_all_harmless &= visit_block(state, block, true);
  TN_FOR_EACH_BLOCK (block, region)
    if (!follows_flow || !tn_block_is_reachable(block))
      is_all_harmless &= visit_block(state, block, !follows_flow);
  return is_all_harmless;
}

static bool visit_regions(licm_state *state, tn_op *op) {
  const tn_loop_interface *loop =
      tn_op_has(op, TN_ISOLATED) ? NULL : tn_op_interface(op, TN_LOOP_INTERFACE);
  bool is_all_harmless = true;
  for (size_t i = 0; i < tn_op_region_count(op); i++) {
    bool is_loop = loop && (!loop->repeats || loop->repeats(op, i));
    uint32_t outermost = is_loop ? TN_LAST(state->levels).outermost : (uint32_t)state->levels.count;
    TN_PUSH(state->levels, (level){op, outermost, 0});
    state->loop_count += is_loop;
    is_all_harmless &= visit_region(state, tn_op_region(op, i), is_loop);
    state->loop_count -= is_loop;
    state->levels.count--;
  }
  return is_all_harmless;
}

static bool run(tn_pass *pass, tn_op *root) {
  licm_state *state = tn_pass_state(pass);
  state->pass = pass;
  visit_regions(state, root);
  return true;
}

static void release(void *data) {
  licm_state *state = data;
  TN_RELEASE(state->levels);
}

const tn_pass_def licm_pass = {
    TN_PASS_SIZES,
    .name = "loop-invariant-code-motion",
    .title = "LoopInvariantCodeMotion",
    .summary = "Move what does not depend on the iteration out of loops",
    .run = run,
    .flags = TN_PASS_IS_LOCAL,
    .state_size = sizeof(licm_state),
    .release = release,
};
