// Patterns for the sequential loops.
#include "scf.h"

// ---- Trip counts

static bool holds(tn_operation comparison, tn_attr left, tn_attr right) {
  return tn_facts_of(tn_compute(comparison, TN_ATTRS(left, right),
                                tn_integer_type(tn_attr_context(left), 1))) &
         TN_IS_ONE;
}

// The constant that `sum` adds to `base` without wrapping, or NULL.
static tn_attr added_to(const tn_value *sum, const tn_value *base, bool is_unsigned) {
  enum { NO_SIGNED_WRAP = 1, NO_UNSIGNED_WRAP = 2 };
  tn_op *op = tn_value_op(sum);
  if (!tn_op_is(op, "arith.addi") || tn_op_operand(op, 0) != base)
    return NULL;
  tn_attr flags = tn_attr_parameters(tn_op_attr(op, "overflowFlags")).items[0];
  bool is_exact = tn_integer_attr_value(flags) & (is_unsigned ? NO_UNSIGNED_WRAP : NO_SIGNED_WRAP);
  return is_exact ? tn_value_constant(tn_op_operand(op, 1)) : NULL;
}

static tn_attr bound_constant(tn_context *context, tn_index bound) {
  return bound.value ? tn_value_constant(bound.value)
                     : tn_integer_attr(tn_index_type(context), bound.number);
}

trips count_trips(tn_context *context, const tn_index bounds[BOUND_COUNT], bool is_unsigned) {
  if (bounds[LOWER].value && bounds[LOWER].value == bounds[UPPER].value)
    return NO_TRIP;
  tn_attr lower = bound_constant(context, bounds[LOWER]);
  tn_attr upper = bound_constant(context, bounds[UPPER]);
  if (!lower && bounds[UPPER].value &&
      (upper = added_to(bounds[UPPER].value, bounds[LOWER].value, is_unsigned)))
    lower = tn_integer_attr(tn_value_type(bounds[LOWER].value), 0);
  if (!tn_attr_is(lower, TN_ATTR_INTEGER) || !tn_attr_is(upper, TN_ATTR_INTEGER))
    return UNKNOWN_TRIPS;
  tn_operation less = is_unsigned ? TN_LESS_UNSIGNED : TN_LESS_SIGNED;
  if (!holds(less, lower, upper))
    return NO_TRIP;
  tn_type type = tn_attr_type(lower);
  tn_attr step = bound_constant(context, bounds[STEP]);
  tn_attr distance = tn_compute(TN_SUBTRACT, TN_ATTRS(upper, lower), type);
  return holds(less, tn_integer_attr(type, 0), step) && holds(TN_AT_MOST_UNSIGNED, distance, step)
             ? ONE_TRIP
             : SOME_TRIPS;
}

// ---- for

static bool use_trip_count(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_index bounds[BOUND_COUNT];
  for (size_t i = 0; i < BOUND_COUNT; i++)
    bounds[i] = (tn_index){tn_op_operand(op, i), TN_DYNAMIC};
  trips count = count_trips(tn_op_context(op), bounds, tn_op_attr(op, "unsignedCmp"));
  tn_values inits = values_after(tn_op_operands(op), FOR_INITS);
  if (count == NO_TRIP) {
    tn_replace(rewriter, op, inits);
  } else if (count == ONE_TRIP) {
    value_vector arguments = {0};
    TN_PUSH(arguments, bounds[LOWER].value);
    push_values(&arguments, inits);
    replace_by_region(rewriter, op, 0, TN_AS(tn_values, arguments), 0);
    TN_RELEASE(arguments);
  } else {
    bool changed = false;
    for (size_t i = 0; count == SOME_TRIPS && i < inits.count; i++)
      if (!is_defined_in(op, yielded_by(op, 0).items[i]))
        changed |= redirect_uses(rewriter, tn_op_result(op, i), yielded_by(op, 0).items[i]);
    return changed;
  }
  return true;
}

// ---- while

static tn_value *condition_of(const tn_op *op) { return tn_op_operand(terminator_of(op, 0), 0); }

// What the condition passes on, to the `do` region or as the results.
static tn_values passed_by(const tn_op *op) { return values_after(yielded_by(op, 0), 1); }

static bool never_repeat(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (!(tn_facts_of(tn_value_constant(condition_of(op))) & TN_IS_ZERO))
    return false;
  replace_by_region(rewriter, op, 0, tn_op_operands(op), 1);
  return true;
}

// Whether `other` compares the same as `test` (1), the opposite (0) or neither (-1).
static int compare_predicates(const tn_op *test, const tn_op *other) {
  static const int64_t opposite[] = {1, 0, 5, 4, 3, 2, 9, 8, 7, 6};
  int64_t own = tn_integer_attr_value(tn_op_attr(test, "predicate"));
  int64_t theirs = tn_integer_attr_value(tn_op_attr(other, "predicate"));
  return own == theirs ? 1 : opposite[own] == theirs ? 0 : -1;
}

// Folds the comparisons of `argument`, which was operand `side` of `test`, that repeat the test.
static bool fold_repeated_tests(tn_rewriter *rewriter, const tn_op *test, size_t side,
                                const tn_value *argument) {
  bool changed = false;
  TN_FOR_EACH_USE (use, tn_value_first_use(argument)) {
    tn_op *user = tn_use_op(use);
    if (tn_op_kind(user) != tn_op_kind(test) || tn_use_index(use) != side ||
        tn_op_operand(user, 1 - side) != tn_op_operand(test, 1 - side) || !tn_op_has_uses(user))
      continue;
    int outcome = compare_predicates(test, user);
    tn_value *result = tn_op_result(user, 0);
    if (outcome >= 0)
      changed |= redirect_uses(rewriter, result,
                               create_constant(rewriter, tn_value_type(result), outcome));
  }
  return changed;
}

static bool assume_condition(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *condition = condition_of(op);
  tn_op *test = tn_op_is(tn_value_op(condition), "arith.cmpi") ? tn_value_op(condition) : NULL;
  bool changed = false;
  for (size_t i = 0; i < passed_by(op).count; i++) {
    tn_value *passed = passed_by(op).items[i], *argument = arguments_of(op, 1).items[i];
    if (passed == condition && tn_value_first_use(argument))
      changed |=
          redirect_uses(rewriter, argument, create_constant(rewriter, tn_value_type(passed), 1));
    for (size_t side = 0; test && side < 2; side++)
      if (passed == tn_op_operand(test, side))
        changed |= fold_repeated_tests(rewriter, test, side, argument);
  }
  return changed;
}

// An scf.if on the loop's condition, just before it, that does nothing if the loop ends.
static tn_op *find_guarded_work(const tn_op *op) {
  tn_op *end = terminator_of(op, 0), *guard = tn_op_previous(end);
  if (!tn_op_is(guard, "scf.if") || tn_op_operand(guard, 0) != condition_of(op) ||
      !is_idle(guard, 1))
    return NULL;
  return guard;
}

// Has the condition pass on what `work`, now in the `do` region, uses from the first region.
static void pass_used_values(tn_rewriter *rewriter, tn_op *op, tn_op *work, value_vector *passed) {
  tn_map arguments = {0};
  TN_FOR_EACH_NESTED (inner, work)
    for (size_t i = 0; i < tn_op_operands(inner).count; i++) {
      tn_value *value = tn_op_operand(inner, i);
      if (tn_value_block(value) != tn_op_body(op, 0))
        continue;
      void **argument = tn_map_slot(&arguments, value);
      if (!*argument) {
        *argument = tn_add_argument(rewriter, tn_op_body(op, 1), tn_value_type(value),
                                    tn_value_location(value));
        TN_PUSH(*passed, value);
      }
      tn_set_operand(rewriter, inner, i, *argument);
    }
  tn_map_release(&arguments);
}

static bool move_guarded_work(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *guard = find_guarded_work(op), *end = terminator_of(op, 0);
  if (!guard)
    return false;
  value_vector passed = {0};
  push_values(&passed, tn_op_operands(end));
  for (size_t i = 1; i < passed.count; i++)
    if (tn_value_op(passed.items[i]) == guard) {
      tn_replace_uses(rewriter, arguments_of(op, 1).items[i - 1], passed.items[i]);
      passed.items[i] = yielded_by(guard, 1).items[tn_value_position(passed.items[i])];
    }
  if (tn_op_body(guard, 1))
    tn_erase_blocks(rewriter, TN_BLOCKS(tn_op_body(guard, 1)));
  pass_used_values(rewriter, op, guard, &passed);
  tn_set_operands(rewriter, end, TN_AS(tn_values, passed));
  TN_RELEASE(passed);
  tn_insert_at_start(rewriter, tn_op_body(op, 1));
  tn_move(rewriter, guard);
  replace_by_region(rewriter, guard, 0, (tn_values){0}, 0);

  tn_op *copy = recreate(rewriter, op, tn_op_operands(op), passed_by(op));
  tn_replace(rewriter, op, first_values(tn_op_results(copy), tn_op_results(op).count));
  return true;
}

// Whether the condition passes on each argument of its block once, but not in their order.
static bool passes_shuffled_arguments(const tn_op *op) {
  tn_values passed = passed_by(op);
  if (passed.count < 2 || passed.count != arguments_of(op, 0).count)
    return false;
  bool *seen = tn_allocate(passed.count, sizeof(bool)), is_shuffled = false;
  size_t count = 0;
  for (; count < passed.count; count++) {
    tn_value *value = passed.items[count];
    if (tn_value_op(value) || tn_value_block(value) != tn_op_body(op, 0) ||
        seen[tn_value_position(value)])
      break;
    seen[tn_value_position(value)] = true;
    is_shuffled |= tn_value_position(value) != count;
  }
  tn_free(seen);
  return is_shuffled && count == passed.count;
}

static bool pass_in_order(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (!passes_shuffled_arguments(op))
    return false;
  tn_op *copy = recreate(rewriter, op, tn_op_operands(op), arguments_of(op, 0));
  tn_block *old_body = tn_op_body(copy, 1);
  tn_block *body = tn_create_block(rewriter, tn_op_region(copy, 1), old_body, (tn_types){0});
  tn_values ordered = arguments_of(copy, 0);
  TN_FOR_EACH (value, ordered)
    tn_add_argument(rewriter, body, tn_value_type(*value), tn_value_location(*value));
  value_vector arguments = {0};
  for (size_t i = 0; i < ordered.count; i++) {
    size_t position = tn_value_position(passed_by(copy).items[i]);
    TN_PUSH(arguments, tn_block_arguments(body).items[position]);
    tn_replace_uses(rewriter, tn_op_result(op, i), tn_op_result(copy, position));
  }
  tn_set_group(rewriter, terminator_of(copy, 0), "args", ordered);
  tn_insert_at_end(rewriter, body);
  tn_inline_block(rewriter, old_body, TN_AS(tn_values, arguments));
  TN_RELEASE(arguments);
  tn_erase(rewriter, op);
  return true;
}

const tn_pattern_def loop_patterns[] = {
    TN_PATTERN("for-trip-count", .root = "scf.for", .rewrite = use_trip_count),
    TN_PATTERN("while-false", .root = "scf.while", .rewrite = never_repeat),
    TN_PATTERN("condition-inside-while", .root = "scf.while", .rewrite = assume_condition),
    TN_PATTERN("guarded-work-to-body", .root = "scf.while", .rewrite = move_guarded_work),
    TN_PATTERN("while-arguments-in-order", .root = "scf.while", .rewrite = pass_in_order,
               .priority = -1),
    {0},
};
