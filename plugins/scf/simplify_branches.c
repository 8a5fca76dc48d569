// Patterns for if, index_switch and execute_region.
#include "scf.h"

enum { THEN, ELSE };

static bool take_known_branch(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  size_t region = chosen_region(op, tn_value_constant(tn_op_operand(op, 0)));
  if (region == SIZE_MAX)
    return false;
  if (tn_op_body(op, region))
    replace_by_region(rewriter, op, region, (tn_values){0}, 0);
  else
    tn_erase(rewriter, op);
  return true;
}

// ---- if

// What `condition` is the negation of, or NULL.
static tn_value *negated(const tn_value *condition) {
  tn_op *op = tn_value_op(condition);
  return tn_op_is(op, "arith.xori") &&
                 (tn_facts_of(tn_value_constant(tn_op_operand(op, 1))) & TN_IS_ONE)
             ? tn_op_operand(op, 0)
             : NULL;
}

static bool swap_negated(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *condition = negated(tn_op_operand(op, 0));
  if (!condition || !tn_op_body(op, ELSE))
    return false;
  tn_block *then_block = tn_op_body(op, THEN);
  tn_move_block(rewriter, tn_op_body(op, ELSE), tn_op_region(op, THEN), NULL);
  tn_move_block(rewriter, then_block, tn_op_region(op, ELSE), NULL);
  tn_set_operand(rewriter, op, 0, condition);
  return true;
}

static bool drop_idle_else(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (tn_op_results(op).count || !tn_op_body(op, ELSE) || !is_idle(op, ELSE))
    return false;
  tn_erase_blocks(rewriter, TN_BLOCKS(tn_op_body(op, ELSE)));
  return true;
}

static bool select_results(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  bool changed = false;
  for (size_t i = 0; i < tn_op_results(op).count; i++) {
    tn_value *yes = yielded_by(op, THEN).items[i], *no = yielded_by(op, ELSE).items[i];
    if (!tn_value_first_use(tn_op_result(op, i)) || is_defined_in(op, yes) || is_defined_in(op, no))
      continue;
    tn_replace_uses(rewriter, tn_op_result(op, i),
                    TN_CREATE_VALUE(rewriter, "arith.select",
                                    .results = TN_TYPES(tn_value_type(yes)),
                                    .operands = TN_VALUES(tn_op_operand(op, 0), yes, no)));
    changed = true;
  }
  return changed;
}

// The side that `value` selects when `condition` holds, or SIZE_MAX if the two are unrelated.
static size_t side_of(const tn_value *value, const tn_value *condition) {
  if (value == condition)
    return THEN;
  return tn_value_type(value) == tn_value_type(condition) &&
                 (negated(value) == condition || negated(condition) == value)
             ? ELSE
             : SIZE_MAX;
}

static bool propagate_condition(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *condition = tn_op_operand(op, 0), *truths[2] = {0};
  if ((tn_value_has_one_use(condition) && !negated(condition)) || tn_value_constant(condition))
    return false;
  size_t side = THEN;
  tn_op *else_start = tn_op_body(op, ELSE) ? tn_block_first_op(tn_op_body(op, ELSE)) : NULL;
  TN_FOR_EACH_NESTED (inner, op) {
    side = inner == else_start ? ELSE : side;
    for (size_t i = 0; i < tn_op_operands(inner).count; i++) {
      size_t own = side_of(tn_op_operand(inner, i), condition);
      if (own == SIZE_MAX)
        continue;
      bool holds = own == side;
      if (!truths[holds])
        truths[holds] = create_constant(rewriter, tn_value_type(condition), holds);
      tn_set_operand(rewriter, inner, i, truths[holds]);
    }
  }
  return truths[false] || truths[true];
}

// side_of for the condition of `op`, which may be any op or NULL.
static size_t side_for(const tn_op *op, const tn_value *condition) {
  return tn_op_is(op, "scf.if") ? side_of(tn_op_operand(op, 0), condition) : SIZE_MAX;
}

// Fills a region of `joined` with what the ifs between `first` and it do on that side.
static void join_side(tn_rewriter *rewriter, tn_op *first, tn_op *joined, size_t side) {
  tn_insert_at_end(rewriter,
                   tn_create_block(rewriter, tn_op_region(joined, side), NULL, (tn_types){0}));
  value_vector yielded = {0};
  for (tn_op *op = first; op != joined; op = tn_op_next(op)) {
    size_t region = side ^ side_for(op, tn_op_operand(joined, 0));
    if (!tn_op_body(op, region))
      continue;
    push_values(&yielded, yielded_by(op, region));
    tn_erase(rewriter, terminator_of(op, region));
    tn_inline_block(rewriter, tn_op_body(op, region), (tn_values){0});
  }
  TN_CREATE(rewriter, "scf.yield", .operands = TN_AS(tn_values, yielded));
  TN_RELEASE(yielded);
}

// Inside `joined`, a result of one of its parts is what the same side yields for it.
static void redirect_to_joined(tn_rewriter *rewriter, tn_value *old, tn_op *joined, size_t index) {
  TN_FOR_EACH_USE (use, tn_value_first_use(old)) {
    tn_value *value = tn_op_result(joined, index);
    for (size_t side = THEN; side <= ELSE; side++)
      if (tn_region_contains(tn_op_region(joined, side), tn_use_op(use)))
        value = yielded_by(joined, side).items[index];
    tn_set_operand(rewriter, tn_use_op(use), tn_use_index(use), value);
  }
}

// It takes the whole run at once, as joining two at a time would copy the results over and over.
static bool join_neighbours(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *condition = tn_op_operand(op, 0);
  tn_op *first = op, *last;
  while (side_for(tn_op_previous(first), condition) != SIZE_MAX)
    first = tn_op_previous(first);
  condition = tn_op_operand(first, 0);
  for (last = first; side_for(tn_op_next(last), condition) != SIZE_MAX;)
    last = tn_op_next(last);
  if (first == last)
    return false;
  if (!tn_region_has_dominance(tn_block_region(tn_op_block(op))))
    for (tn_op *part = last; part != first; part = tn_op_previous(part))
      if (tn_op_has_uses(part))
        return tn_decline(rewriter, "in a graph region, an earlier one may use a later one");

  TN_VECTOR(tn_type) types = {0};
  for (tn_op *part = first; part != tn_op_next(last); part = tn_op_next(part))
    for (size_t i = 0; i < tn_op_results(part).count; i++)
      TN_PUSH(types, tn_op_result_type(part, i));
  tn_insert_after(rewriter, last);
  tn_op *joined = TN_CREATE(rewriter, "scf.if", .operands = TN_VALUES(condition),
                            .results = TN_AS(tn_types, types));
  TN_RELEASE(types);
  join_side(rewriter, first, joined, THEN);
  join_side(rewriter, first, joined, ELSE);
  for (size_t index = 0; first != joined;) {
    tn_op *part = first;
    first = tn_op_next(part);
    for (size_t i = 0; i < tn_op_results(part).count; i++)
      redirect_to_joined(rewriter, tn_op_result(part, i), joined, index++);
    tn_erase(rewriter, part);
  }
  return true;
}

static bool join_nested(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *inner = tn_block_first_op(tn_op_body(op, THEN)), *end = terminator_of(op, THEN);
  if (!tn_op_is(inner, "scf.if") || tn_op_next(inner) != end || !is_idle(op, ELSE) ||
      !is_idle(inner, ELSE))
    return false;
  for (size_t i = 0; i < tn_op_results(op).count; i++) {
    tn_value *value = tn_op_operand(end, i);
    if (tn_value_op(value) != inner ||
        yielded_by(inner, ELSE).items[tn_value_position(value)] != yielded_by(op, ELSE).items[i])
      return tn_decline(rewriter, "the two 'else' regions yield different values");
  }
  // Not an `andi`: where the outer condition is false, the inner one may be poison.
  tn_value *outer = tn_op_operand(op, 0),
           *never = create_constant(rewriter, tn_value_type(outer), 0);
  tn_set_operand(rewriter, op, 0,
                 TN_CREATE_VALUE(rewriter, "arith.select",
                                 .results = TN_TYPES(tn_value_type(outer)),
                                 .operands = TN_VALUES(outer, tn_op_operand(inner, 0), never)));
  replace_by_region(rewriter, inner, THEN, (tn_values){0}, 0);
  return true;
}

// ---- execute_region

static bool may_inline(const tn_op *op) {
  return tn_op_is(op, "scf.execute_region") && !tn_op_attr(op, "no_inline");
}

static bool is_straight(const tn_op *op) {
  return !tn_block_next(tn_op_body(op, 0)) && tn_op_is(terminator_of(op, 0), "scf.yield");
}

static bool inline_execute(tn_rewriter *rewriter, tn_op *op, const void *data) {
  if (!may_inline(op))
    return false;
  if (is_straight(op)) {
    replace_by_region(rewriter, op, 0, (tn_values){0}, 0);
    return true;
  }
  if (!tn_op_has(tn_op_parent(op), TN_FUNCTION) &&
      !tn_op_is(tn_op_parent(op), "scf.execute_region"))
    return tn_decline(rewriter, "the region around it may need to stay one block");
  // Each splits the block, so those after it go first: that way no op is moved twice.
  for (tn_op *later = tn_block_last_op(tn_op_block(op)), *previous; later != op; later = previous) {
    previous = tn_op_previous(later);
    if (may_inline(later) && !is_straight(later))
      lower_execute(rewriter, later, data);
  }
  return lower_execute(rewriter, op, data);
}

const tn_pattern_def branch_patterns[] = {
    TN_PATTERN("known-branch", .root = "scf.if scf.index_switch", .rewrite = take_known_branch),
    TN_PATTERN("if-not", .root = "scf.if", .rewrite = swap_negated),
    TN_PATTERN("join-neighbouring-ifs", .root = "scf.if", .rewrite = join_neighbours),
    TN_PATTERN("condition-inside-if", .root = "scf.if", .rewrite = propagate_condition),
    TN_PATTERN("join-nested-ifs", .root = "scf.if", .rewrite = join_nested),
    TN_PATTERN("if-to-select", .root = "scf.if", .rewrite = select_results),
    TN_PATTERN("idle-else", .root = "scf.if", .rewrite = drop_idle_else),
    TN_PATTERN("inline-execute-region", .root = "scf.execute_region", .rewrite = inline_execute),
    {0},
};
