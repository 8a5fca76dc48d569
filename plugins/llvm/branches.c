// The canonicalizations of branches.
#include "llvm.h"

static tn_values passed_to(const tn_op *op, size_t successor) {
  tn_values operands = {0};
  tn_op_successor_operands(op, successor, &operands);
  return operands;
}

static bool take_known_successor(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  const tn_branch_interface *branch = tn_op_interface(op, TN_BRANCH_INTERFACE);
  tn_attr selector = tn_value_constant(tn_op_operand(op, 0));
  size_t chosen = tn_op_successors(op).count == 1 ? 0 : branch->choose(op, &selector);
  if (chosen == TN_ANY_SUCCESSOR)
    return tn_decline(rewriter, "what decides is not a constant");
  if (is_in_tagged_function(op))
    return tn_decline(rewriter, "a block whose address is taken might become unreachable");
  TN_CREATE(rewriter, "llvm.br", .operands = passed_to(op, chosen),
            .successors = TN_BLOCKS(tn_op_successors(op).items[chosen]),
            .attrs = TN_SETTINGS({"loop_annotation", tn_op_attr(op, "loop_annotation")}));
  tn_erase(rewriter, op);
  return true;
}

// The jump of a block that takes nothing and does nothing else, or NULL.
static const tn_op *bare_jump(const tn_block *block) {
  const tn_op *op = tn_block_first_op(block);
  bool is_bare = tn_op_is(op, "llvm.br") && !tn_block_arguments(block).count &&
                 !tn_op_attr(op, "loop_annotation") && !tn_op_discardable_attrs(op);
  return is_bare ? op : NULL;
}

// Only the last jump of a chain is skipped, so a circle of jumps stays as it is.
static const tn_op *jump_to_skip(const tn_block *block) {
  const tn_op *jump = bare_jump(block);
  return jump && !bare_jump(tn_op_successors(jump).items[0]) ? jump : NULL;
}

static bool skip_last_jumps(tn_rewriter *rewriter, tn_op *op) {
  size_t count = tn_op_successors(op).count, first = 0;
  while (first < count && !jump_to_skip(tn_op_successors(op).items[first]))
    first++;
  if (first == count)
    return false;
  tn_values *lists = tn_allocate(count, sizeof(tn_values));
  for (size_t i = 0; i < count; i++) {
    const tn_op *jump = jump_to_skip(tn_op_successors(op).items[i]);
    lists[i] = jump ? tn_op_operands(jump) : passed_to(op, i);
    if (jump)
      tn_set_successor(rewriter, op, i, tn_op_successors(jump).items[0]);
  }
  tn_set_all_successor_operands(rewriter, op, lists);
  tn_free(lists);
  return true;
}

// Works back through the jumps that lead here, so that a chain goes in one sweep.
static bool skip_bare_jumps(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (!skip_last_jumps(rewriter, op))
    return tn_decline(rewriter, "no successor only jumps on");
  TN_VECTOR(tn_op *) changed = {0};
  TN_PUSH(changed, op);
  while (changed.count) {
    const tn_block *block = tn_op_block(TN_POP(changed));
    size_t first = changed.count;
    if (jump_to_skip(block))
      TN_FOR_EACH_USE (edge, tn_block_first_use(block))
        if (tn_op_is(tn_use_op(edge), "llvm.br"))
          TN_PUSH(changed, tn_use_op(edge));
    for (size_t i = first; i < changed.count; i++)
      skip_last_jumps(rewriter, changed.items[i]);
  }
  TN_RELEASE(changed);
  return true;
}

const tn_pattern_def branch_patterns[] = {
    TN_PATTERN("take-known-successor", .root = "llvm.cond_br llvm.switch",
               .rewrite = take_known_successor),
    TN_PATTERN("skip-bare-jumps", .root = "llvm.br llvm.cond_br llvm.switch",
               .rewrite = skip_bare_jumps),
    {0},
};
