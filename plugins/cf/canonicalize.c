// Simplifications of branches. A chain of blocks is dealt with whole, from the end at which that is
// cheap, so that the work stays linear in whatever order the branches are visited.
#include "canonicalize.rules.h"
#include "cf.h"

typedef TN_VECTOR(tn_value *) value_vector;

static tn_block *successor_of(const tn_op *op, size_t index) {
  return tn_op_successors(op).items[index];
}

// The one edge into the block, or NULL.
static tn_use *only_edge(const tn_block *block) {
  tn_use *edge = tn_block_first_use(block);
  return edge && !tn_use_next(edge) ? edge : NULL;
}

// The block's op, if it has only one and that has the name; otherwise NULL.
static tn_op *only_op(const tn_block *block, const char *name) {
  tn_op *op = tn_block_first_op(block);
  return op == tn_block_last_op(block) && tn_op_is(op, name) ? op : NULL;
}

static bool have_one_target(const tn_op *op, size_t first, size_t second) {
  if (successor_of(op, first) != successor_of(op, second))
    return false;
  tn_values left = successor_operands(op, first), right = successor_operands(op, second);
  for (size_t i = 0; i < left.count; i++)
    if (left.items[i] != right.items[i])
      return false;
  return true;
}

static bool replace_with_jump(tn_rewriter *rewriter, tn_op *op, tn_block *target,
                              tn_values operands) {
  TN_CREATE(rewriter, "cf.br", .operands = operands, .successors = TN_BLOCKS(target));
  tn_erase(rewriter, op);
  return true;
}

static bool keep_only(tn_rewriter *rewriter, tn_op *op, size_t successor) {
  return replace_with_jump(rewriter, op, successor_of(op, successor),
                           successor_operands(op, successor));
}

// ---- Blocks that only one jump leads to

static bool can_merge_target(const tn_op *op) {
  if (!tn_op_is(op, "cf.br"))
    return false;
  const tn_block *target = successor_of(op, 0);
  if (target == tn_op_block(op) || !only_edge(target))
    return false;
  // In a loop that cannot be reached, a block may be passed its own values.
  tn_values operands = tn_op_operands(op);
  TN_FOR_EACH (operand, operands)
    if (tn_value_block(*operand) == target)
      return false;
  return true;
}

// Whether `block` has far fewer ops than `other`. It takes time for the lesser of the two.
static bool is_much_shorter(const tn_block *block, const tn_block *other) {
  enum { FACTOR = 8 };
  const tn_op *far = tn_block_first_op(other);
  TN_FOR_EACH_OP (op, block)
    for (size_t i = 0; i < FACTOR; i++)
      if (!(far = tn_op_next(far)))
        return false;
  return true;
}

// Makes one block of `block` and the target of its jump, and returns it.
static tn_block *merge_with_target(tn_rewriter *rewriter, tn_block *block) {
  tn_op *jump = tn_block_last_op(block);
  tn_block *target = successor_of(jump, 0);
  bool keeps_target = !tn_block_arguments(target).count && !tn_block_arguments(block).count &&
                      only_edge(block) && is_much_shorter(block, target);
  value_vector operands = {0};
  tn_values passed = tn_op_operands(jump);
  TN_FOR_EACH (operand, passed)
    TN_PUSH(operands, *operand);
  tn_erase(rewriter, jump);
  if (keeps_target) {
    tn_use *edge = only_edge(block);
    tn_set_successor(rewriter, tn_use_op(edge), tn_use_index(edge), target);
    tn_move_block(rewriter, target, tn_block_region(block), block);
    tn_insert_at_start(rewriter, target);
  } else {
    tn_insert_at_end(rewriter, block);
  }
  tn_inline_block(rewriter, keeps_target ? block : target, TN_AS(tn_values, operands));
  TN_RELEASE(operands);
  return keeps_target ? target : block;
}

static bool merge_blocks(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (!can_merge_target(op))
    return tn_decline(rewriter, "the target has other predecessors");
  tn_block *head = tn_op_block(op);
  for (tn_use *edge; (edge = only_edge(head));) {
    if (tn_use_op(edge) == op || !can_merge_target(tn_use_op(edge)))
      break;
    head = tn_op_block(tn_use_op(edge));
  }
  while (can_merge_target(tn_block_last_op(head)))
    head = merge_with_target(rewriter, head);
  return true;
}

// ---- Blocks that only jump on

// The jump of a block that does nothing else, and whose arguments nothing else uses; or NULL.
static tn_op *forwarding_jump(const tn_block *block) {
  tn_op *jump = only_op(block, "cf.br");
  if (!jump || successor_of(jump, 0) == block)
    return NULL;
  tn_values arguments = tn_block_arguments(block);
  TN_FOR_EACH (argument, arguments)
    TN_FOR_EACH_USE (use, tn_value_first_use(*argument))
      if (tn_use_op(use) != jump)
        return NULL;
  return jump;
}

// Takes each edge of `op` that leads to a forwarding block one step further.
static void skip_one_block(tn_rewriter *rewriter, tn_op *op) {
  size_t count = tn_op_successors(op).count;
  tn_values *lists = tn_allocate(count, sizeof(tn_values));
  tn_arena arena = {0};
  for (size_t i = 0; i < count; i++) {
    const tn_block *skipped = successor_of(op, i);
    const tn_op *jump = forwarding_jump(skipped);
    tn_values passed = successor_operands(op, i);
    tn_values wanted = jump ? tn_op_operands(jump) : passed;
    tn_value **values =
        wanted.count ? tn_arena_allocate(&arena, wanted.count * sizeof(*values)) : NULL;
    for (size_t j = 0; j < wanted.count; j++) {
      tn_value *value = wanted.items[j];
      bool is_argument = jump && tn_value_block(value) == skipped;
      values[j] = is_argument ? passed.items[tn_value_position(value)] : value;
    }
    lists[i] = (tn_values){values, wanted.count};
    if (jump)
      tn_set_successor(rewriter, op, i, successor_of(jump, 0));
  }
  tn_set_all_successor_operands(rewriter, op, lists);
  tn_arena_release(&arena);
  tn_free(lists);
}

// Points `first` and the forwarding jumps after it at the end of their chain. If they go round in a
// circle, one of its blocks comes to jump to itself and is that end.
static void shorten_chain(tn_rewriter *rewriter, tn_op *first) {
  if (!forwarding_jump(successor_of(first, 0)))
    return;
  TN_VECTOR(tn_op *) chain = {0};
  tn_map seen = {0};
  for (tn_op *jump = first; jump && !tn_map_get(&seen, jump);
       jump = forwarding_jump(successor_of(jump, 0))) {
    tn_map_put(&seen, jump, jump);
    TN_PUSH(chain, jump);
  }
  for (size_t i = chain.count - 1; i-- > 0;)
    skip_one_block(rewriter, chain.items[i]);
  tn_map_release(&seen);
  TN_RELEASE(chain);
}

static bool skip_forwarding_blocks(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  bool has_any = false;
  for (size_t i = 0; i < tn_op_successors(op).count; i++) {
    tn_op *jump = forwarding_jump(successor_of(op, i));
    if (jump)
      shorten_chain(rewriter, jump);
    has_any = has_any || jump;
  }
  if (!has_any)
    return tn_decline(rewriter, "no successor only jumps on");
  skip_one_block(rewriter, op);
  return true;
}

// ---- Conditional branches

// The edge that alone leads to the op's block, if a branch of the same kind on the same value takes
// it; or NULL.
static tn_use *edge_from_twin(const tn_op *op) {
  tn_use *edge = only_edge(tn_op_block(op));
  const tn_op *earlier = edge ? tn_use_op(edge) : op;
  bool is_twin = earlier != op && tn_op_kind(earlier) == tn_op_kind(op) &&
                 tn_op_operand(earlier, 0) == tn_op_operand(op, 0);
  return is_twin ? edge : NULL;
}

static bool take_known_successor(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_attr selector = tn_value_constant(tn_op_operand(op, 0));
  size_t chosen = tn_op_successors(op).count == 1 ? 0 : choose_successor(op, &selector);
  if (chosen == TN_ANY_SUCCESSOR)
    return tn_decline(rewriter, "what decides is not a constant");
  return keep_only(rewriter, op, chosen);
}

static bool join_successors(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_block *target = successor_of(op, 0);
  if (target != successor_of(op, 1))
    return tn_decline(rewriter, "the successors differ");
  if (have_one_target(op, 0, 1))
    return keep_only(rewriter, op, 0);
  TN_FOR_EACH_USE (edge, tn_block_first_use(target))
    if (tn_use_op(edge) != op)
      return tn_decline(rewriter, "selecting the operands would not let the blocks merge");

  tn_values if_true = successor_operands(op, 0), if_false = successor_operands(op, 1);
  value_vector operands = {0};
  for (size_t i = 0; i < if_true.count; i++) {
    tn_values choice = TN_VALUES(tn_op_operand(op, 0), if_true.items[i], if_false.items[i]);
    TN_PUSH(operands, if_true.items[i] == if_false.items[i]
                          ? if_true.items[i]
                          : TN_CREATE_VALUE(rewriter, "arith.select", .operands = choice));
  }
  replace_with_jump(rewriter, op, target, TN_AS(tn_values, operands));
  TN_RELEASE(operands);
  return true;
}

// It looks through the block rather than through the condition's uses, which many branches share.
static bool assume_in_block(tn_rewriter *rewriter, tn_value *condition, tn_block *block,
                            bool truth) {
  tn_value *constant = NULL;
  TN_FOR_EACH_OP (op, block)
    for (size_t i = 0; i < tn_op_operands(op).count; i++) {
      if (tn_op_operand(op, i) != condition)
        continue;
      if (!constant) {
        tn_attr value = tn_bool_attr(tn_rewriter_context(rewriter), truth);
        constant =
            TN_CREATE_VALUE(rewriter, "arith.constant", .attrs = TN_SETTINGS({"value", value}));
      }
      tn_set_operand(rewriter, op, i, constant);
    }
  return constant != NULL;
}

static bool propagate_condition(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (edge_from_twin(op))
    return tn_decline(rewriter, "the branch before it is about to settle the condition");
  tn_value *condition = tn_op_operand(op, 0);
  bool changed = false;
  for (size_t i = 0; i < 2 && !tn_value_has_one_use(condition); i++) {
    tn_block *target = successor_of(op, i);
    if (only_edge(target) && target != tn_op_block(op))
      changed |= assume_in_block(rewriter, condition, target, i == 0);
  }
  return changed || tn_decline(rewriter, "no block that knows the condition uses it");
}

static bool avoid_unreachable(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  for (size_t i = 0; i < 2; i++)
    if (only_op(successor_of(op, i), "ub.unreachable"))
      return keep_only(rewriter, op, 1 - i);
  return tn_decline(rewriter, "both successors can be reached");
}

// ---- Switches

static bool take_case_from_predecessor(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_use *edge = edge_from_twin(op);
  if (!edge || tn_use_index(edge) == DEFAULT_SUCCESSOR)
    return tn_decline(rewriter, "no earlier switch fixes the flag");
  tn_attr flag = case_value(tn_use_op(edge), tn_use_index(edge));
  return keep_only(rewriter, op, choose_successor(op, &flag));
}

// Replaces a switch with one that has only these of its successors, the default first.
static void keep_successors(tn_rewriter *rewriter, tn_op *op, tn_integers kept) {
  TN_VECTOR(tn_block *) targets = {0};
  TN_VECTOR(tn_attr) values = {0};
  TN_VECTOR(int64_t) sizes = {0};
  value_vector operands = {0};
  TN_PUSH(operands, tn_op_operand(op, 0));
  TN_FOR_EACH (index, kept) {
    tn_values passed = successor_operands(op, (size_t)*index);
    TN_PUSH(targets, successor_of(op, (size_t)*index));
    TN_FOR_EACH (value, passed)
      TN_PUSH(operands, *value);
    if (*index != DEFAULT_SUCCESSOR) {
      TN_PUSH(values, case_value(op, (size_t)*index));
      TN_PUSH(sizes, (int64_t)passed.count);
    }
  }
  int64_t default_count = (int64_t)successor_operands(op, DEFAULT_SUCCESSOR).count;
  tn_type i32 = tn_integer_type(tn_op_context(op), 32);
  TN_CREATE(rewriter, "cf.switch", .operands = TN_AS(tn_values, operands),
            .group_sizes =
                TN_INTEGERS(1, default_count, (int64_t)operands.count - 1 - default_count),
            .successors = TN_AS(tn_blocks, targets),
            .attrs = TN_SETTINGS(
                {"case_values", case_values_attr(TN_AS(tn_attrs, values))},
                {"case_operand_segments", tn_dense_array_attr(i32, TN_AS(tn_integers, sizes))}));
  tn_erase(rewriter, op);
  TN_RELEASE(targets);
  TN_RELEASE(values);
  TN_RELEASE(sizes);
  TN_RELEASE(operands);
}

// A case is needless if it does what the default does, or if an earlier one takes its value: of
// this switch, or of one whose default leads here.
static bool drop_needless_cases(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_map taken = {0};
  tn_use *edge = edge_from_twin(op);
  if (edge && tn_use_index(edge) == DEFAULT_SUCCESSOR)
    for (size_t i = FIRST_CASE; i < tn_op_successors(tn_use_op(edge)).count; i++)
      tn_map_put(&taken, case_value(tn_use_op(edge), i), op);

  size_t count = tn_op_successors(op).count;
  TN_VECTOR(int64_t) kept = {0};
  TN_PUSH(kept, DEFAULT_SUCCESSOR);
  for (size_t i = FIRST_CASE; i < count; i++) {
    void **taker = tn_map_slot(&taken, case_value(op, i));
    if (!*taker && !have_one_target(op, i, DEFAULT_SUCCESSOR))
      TN_PUSH(kept, (int64_t)i);
    *taker = op;
  }
  bool drops_any = kept.count < count;
  if (drops_any)
    keep_successors(rewriter, op, TN_AS(tn_integers, kept));
  tn_map_release(&taken);
  TN_RELEASE(kept);
  return drops_any || tn_decline(rewriter, "every case matters");
}

static const tn_pattern_def patterns[] = {
    TN_PATTERN("merge-blocks", .root = "cf.br", .rewrite = merge_blocks),
    TN_PATTERN("take-known-successor", .root = "cf.cond_br cf.switch",
               .rewrite = take_known_successor),
    TN_PATTERN("skip-forwarding-blocks", .root = "cf.br cf.cond_br cf.switch",
               .rewrite = skip_forwarding_blocks),
    TN_PATTERN("join-successors", .root = "cf.cond_br", .rewrite = join_successors),
    TN_PATTERN("propagate-condition", .root = "cf.cond_br", .rewrite = propagate_condition),
    TN_PATTERN("avoid-unreachable", .root = "cf.cond_br", .rewrite = avoid_unreachable),
    TN_PATTERN("take-case-from-predecessor", .root = "cf.switch",
               .rewrite = take_case_from_predecessor),
    TN_PATTERN("drop-needless-cases", .root = "cf.switch", .rewrite = drop_needless_cases),
    {0},
};

const tn_rules_def canonicalization = {
    TN_RULES_SIZES,
    .name = "canonicalize/cf",
    .text = canonicalize_rules,
    .file = "cf/canonicalize.rules",
    .patterns = (const tn_pattern_def *const[]){patterns, NULL},
};
