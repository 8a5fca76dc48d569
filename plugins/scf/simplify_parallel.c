// Patterns for the parallel loops.
#include "scf.h"

// ---- What the two have in common

void push_dimensions(dimension_vector *dimensions, const tn_op *op) {
  tn_index_list lists[BOUND_COUNT];
  for (size_t i = 0; i < BOUND_COUNT; i++)
    lists[i] = is_forall(op) ? tn_op_index_list(op, forall_bounds[i])
                             : (tn_index_list){.values = tn_op_group(op, parallel_bounds[i])};
  size_t rank = is_forall(op) ? lists[LOWER].numbers.count : lists[LOWER].values.count;
  for (size_t counter = 0; counter < rank; counter++) {
    dimension next;
    for (size_t i = 0; i < BOUND_COUNT; i++)
      next.bounds[i] = is_forall(op) ? tn_index_list_take(&lists[i])
                                     : (tn_index){lists[i].values.items[counter], TN_DYNAMIC};
    next.count = count_trips(tn_op_context(op), next.bounds, false);
    TN_PUSH(*dimensions, next);
  }
}

static void set_dimensions(tn_rewriter *rewriter, tn_op *op, dimension_vector dimensions) {
  value_vector values = {0};
  TN_VECTOR(int64_t) numbers = {0};
  for (size_t i = 0; i < BOUND_COUNT; i++) {
    values.count = numbers.count = 0;
    TN_FOR_EACH (each, dimensions) {
      TN_PUSH(numbers, each->bounds[i].number);
      if (each->bounds[i].value)
        TN_PUSH(values, each->bounds[i].value);
    }
    tn_index_list list = {TN_AS(tn_values, values), TN_AS(tn_integers, numbers)};
    tn_set_index_list(rewriter, op,
                      is_forall(op) ? forall_bounds[i]
                                    : (tn_index_fields){parallel_bounds[i], NULL},
                      list, list.numbers);
  }
  TN_RELEASE(values);
  TN_RELEASE(numbers);
}

void inline_parallel_body(tn_rewriter *rewriter, tn_op *op, tn_values counters,
                          value_vector *totals) {
  tn_op *end = terminator_of(op, 0);
  tn_inline_block(rewriter, tn_op_body(op, 0), counters);
  for (size_t i = 0; !is_forall(op) && i < totals->count; i++) {
    tn_op *reduced = terminator_of(end, i);
    tn_inline_block(rewriter, tn_op_body(end, i),
                    TN_VALUES(totals->items[i], tn_op_operand(end, i)));
    totals->items[i] = tn_op_operand(reduced, 0);
    tn_erase(rewriter, reduced);
  }
  tn_erase(rewriter, end);
}

// Replaces a loop that has no counters left by its body.
static void run_once(tn_rewriter *rewriter, tn_op *op) {
  value_vector results = {0};
  push_values(&results, initial_values(op));
  tn_insert_before(rewriter, op);
  inline_parallel_body(rewriter, op, is_forall(op) ? initial_values(op) : (tn_values){0}, &results);
  tn_replace(rewriter, op, TN_AS(tn_values, results));
  TN_RELEASE(results);
}

// Gives the counters that have one value only that value, and says how many such there are.
static size_t fix_counters(tn_rewriter *rewriter, tn_op *op, dimension_vector dimensions,
                           bool *changed) {
  size_t fixed = 0;
  for (size_t i = 0; i < dimensions.count; i++) {
    tn_value *counter = arguments_of(op, 0).items[i];
    tn_index lower = dimensions.items[i].bounds[LOWER];
    if (dimensions.items[i].count != ONE_TRIP)
      continue;
    fixed++;
    if (tn_value_first_use(counter))
      *changed |= redirect_uses(rewriter, counter, bound_value(rewriter, lower));
  }
  return fixed;
}

static void erase_fixed_counters(tn_rewriter *rewriter, tn_op *op, dimension_vector dimensions) {
  bool *is_fixed = tn_allocate(arguments_of(op, 0).count, sizeof(bool));
  size_t kept = 0;
  for (size_t i = 0; i < dimensions.count; i++) {
    is_fixed[i] = dimensions.items[i].count == ONE_TRIP;
    if (!is_fixed[i])
      dimensions.items[kept++] = dimensions.items[i];
  }
  tn_erase_arguments(rewriter, tn_op_body(op, 0), is_fixed);
  tn_free(is_fixed);
  dimensions.count = kept;
  if (kept)
    set_dimensions(rewriter, op, dimensions);
  else
    run_once(rewriter, op);
}

static bool simplify_dimensions(tn_rewriter *rewriter, tn_op *op, dimension_vector dimensions) {
  // The dimensions of a loop that is mapped to processors say where its body runs.
  tn_attr mapping = is_forall(op) ? tn_op_attr(op, "mapping") : NULL;
  bool is_mapped = mapping && tn_array_attr_items(mapping).count, changed = false;
  TN_FOR_EACH (each, dimensions)
    if (each->count == NO_TRIP && !is_mapped) {
      tn_replace(rewriter, op, initial_values(op));
      return true;
    }
  size_t fixed = fix_counters(rewriter, op, dimensions, &changed);
  // What another dialect's op in an scf.forall.in_parallel is outside of one, only it can say.
  bool must_stay = is_forall(op) && tn_block_first_op(tn_op_body(terminator_of(op, 0), 0));
  if (is_mapped || (fixed == dimensions.count ? must_stay : fixed == 0))
    return changed;
  erase_fixed_counters(rewriter, op, dimensions);
  return true;
}

static bool use_trip_counts(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  dimension_vector dimensions = {0};
  push_dimensions(&dimensions, op);
  bool changed = simplify_dimensions(rewriter, op, dimensions);
  TN_RELEASE(dimensions);
  return changed;
}

// ---- parallel

static bool join_nested(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_block *body = tn_op_body(op, 0);
  tn_op *inner = tn_block_first_op(body);
  if (tn_op_kind(inner) != tn_op_kind(op) || tn_op_next(inner) != terminator_of(op, 0) ||
      tn_op_results(op).count || tn_op_results(inner).count)
    return false;
  tn_values bounds = tn_op_operands(inner);
  TN_FOR_EACH (bound, bounds)
    if (tn_value_block(*bound) == body)
      return tn_decline(rewriter, "the inner bounds depend on an outer counter");
  dimension_vector dimensions = {0};
  push_dimensions(&dimensions, op);
  size_t outer_rank = dimensions.count;
  push_dimensions(&dimensions, inner);
  set_dimensions(rewriter, op, dimensions);
  TN_RELEASE(dimensions);
  tn_values counters = arguments_of(inner, 0);
  TN_FOR_EACH (counter, counters)
    tn_add_argument(rewriter, body, tn_value_type(*counter), tn_value_location(*counter));
  replace_by_region(rewriter, inner, 0, values_after(tn_block_arguments(body), outer_rank), 0);
  return true;
}

// ---- forall

static bool is_step(int64_t number) { return number != 0; }

static bool fold_constant_bounds(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  size_t operand_count = tn_op_operands(op).count;
  for (size_t i = 0; i < BOUND_COUNT; i++) {
    tn_index_list list = tn_op_index_list(op, forall_bounds[i]);
    tn_integers numbers = tn_index_list_constants(list, i == STEP ? is_step : NULL);
    if (list.values.count &&
        memcmp(numbers.items, list.numbers.items, numbers.count * sizeof(int64_t)) != 0)
      tn_set_index_list(rewriter, op, forall_bounds[i], list, numbers);
  }
  return tn_op_operands(op).count != operand_count;
}

const tn_pattern_def parallel_patterns[] = {
    TN_PATTERN("parallel-trip-counts", .root = "scf.parallel scf.forall",
               .rewrite = use_trip_counts),
    TN_PATTERN("join-nested-parallel", .root = "scf.parallel", .rewrite = join_nested),
    TN_PATTERN("forall-constant-bounds", .root = "scf.forall", .rewrite = fold_constant_bounds),
    {0},
};
