// Patterns for the values that ops carry through their regions: those that are always the same,
// those that equal another, and those that nothing uses.
#include "scf.h"

// The operands of an op from `first` on.
typedef struct sender {
  tn_op *op;
  size_t first;
} sender;

// Lanes that run side by side. In lane i, operand i of every sender goes to result i of the op, to
// carried argument i of a block, or to both.
typedef struct lanes {
  size_t count;
  TN_VECTOR(sender) senders;
  tn_values results; // empty if they receive nothing
  tn_block *block;   // or NULL; its last `count` arguments receive
} lanes;

static tn_value *sent(const sender *from, size_t lane) {
  return tn_op_operand(from->op, from->first + lane);
}

// These two give NULL if the lane has no such receiver.
static tn_value *lane_result(const lanes *all, size_t lane) {
  return all->results.count ? all->results.items[lane] : NULL;
}

static tn_value *lane_argument(const lanes *all, size_t lane) {
  if (!all->block)
    return NULL;
  tn_values arguments = tn_block_arguments(all->block);
  return arguments.items[arguments.count - all->count + lane];
}

static lanes lanes_to_results(tn_op *op) {
  lanes all = {.count = tn_op_results(op).count, .results = tn_op_results(op)};
  if (all.count == 0)
    return all;
  if (tn_op_is(op, "scf.while")) {
    all.block = tn_op_body(op, 1);
    TN_PUSH(all.senders, (sender){terminator_of(op, 0), 1});
    return all;
  }
  if (tn_op_is(op, "scf.for")) {
    all.block = tn_op_body(op, 0);
    TN_PUSH(all.senders, (sender){op, FOR_INITS});
  }
  for (size_t i = 0; i < tn_op_region_count(op); i++)
    TN_FOR_EACH_BLOCK (block, tn_op_region(op, i))
      if (tn_op_is(tn_block_last_op(block), "scf.yield"))
        TN_PUSH(all.senders, (sender){tn_block_last_op(block), 0});
  return all;
}

// The lanes of a while loop that lead to its first region.
static lanes lanes_to_test(tn_op *op) {
  lanes all = {.count = tn_op_operands(op).count, .block = tn_op_body(op, 0)};
  TN_PUSH(all.senders, (sender){op, 0});
  TN_PUSH(all.senders, (sender){terminator_of(op, 1), 0});
  return all;
}

static bool redirect_lane(tn_rewriter *rewriter, const lanes *all, size_t lane, tn_value *result,
                          tn_value *argument) {
  bool changed =
      result && lane_result(all, lane) && redirect_uses(rewriter, lane_result(all, lane), result);
  return (all->block && redirect_uses(rewriter, lane_argument(all, lane), argument)) || changed;
}

// ---- Lanes that carry one value

// What the last sender gives a lane, looking through the second half of a while loop.
static tn_value *fed_back(const tn_op *op, const lanes *all, size_t lane) {
  tn_value *value = sent(&TN_LAST(all->senders), lane);
  if (tn_op_is(op, "scf.while") && !tn_value_op(value) &&
      tn_value_block(value) == tn_op_body(op, 1))
    return tn_op_operand(terminator_of(op, 0), 1 + tn_value_position(value));
  return value;
}

typedef enum constancy { UNKNOWN, ON_PATH, CONSTANT, VARYING } constancy;

// Whether a lane keeps what its first sender gives it. ON_PATH means that this depends on the lane
// `*next`, which starts with the same value and is fed back into this one.
static constancy judge_lane(const tn_op *op, const lanes *all, size_t lane, size_t *next) {
  tn_value *first = sent(&all->senders.items[0], lane);
  for (size_t i = 1; i + 1 < all->senders.count; i++)
    if (sent(&all->senders.items[i], lane) != first)
      return VARYING;
  tn_value *last = fed_back(op, all, lane);
  if (last == first)
    return is_defined_in(op, first) ? VARYING : CONSTANT;
  if (tn_value_op(last) || tn_value_block(last) != all->block)
    return VARYING;
  size_t from_end = tn_block_arguments(all->block).count - tn_value_position(last);
  if (from_end > all->count)
    return VARYING; // the counter
  *next = all->count - from_end;
  return sent(&all->senders.items[0], *next) == first ? ON_PATH : VARYING;
}

static bool bypass_constant_lanes(tn_rewriter *rewriter, tn_op *op, const lanes *all) {
  struct {
    constancy state;
    size_t next;
  } *marks = tn_allocate(all->count, sizeof(*marks));
  for (size_t start = 0; start < all->count; start++) {
    size_t lane = start;
    while (marks[lane].state == UNKNOWN &&
           (marks[lane].state = judge_lane(op, all, lane, &marks[lane].next)) == ON_PATH)
      lane = marks[lane].next;
    // A path that runs into itself only ever passes its first value around.
    constancy outcome = marks[lane].state == VARYING ? VARYING : CONSTANT;
    for (lane = start; marks[lane].state == ON_PATH; lane = marks[lane].next)
      marks[lane].state = outcome;
  }
  bool changed = false;
  for (size_t lane = 0; lane < all->count; lane++)
    if (marks[lane].state == CONSTANT) {
      tn_value *value = sent(&all->senders.items[0], lane);
      changed |= redirect_lane(rewriter, all, lane, value, value);
    }
  tn_free(marks);
  return changed;
}

// ---- Lanes that carry the same as an earlier one

static bool are_twins(const lanes *all, size_t lane, size_t other) {
  TN_FOR_EACH (from, all->senders)
    if (sent(from, lane) != sent(from, other))
      return false;
  return true;
}

static bool bypass_twin_lanes(tn_rewriter *rewriter, const lanes *all) {
  if (all->count < 2)
    return false;
  // An open-addressed table of lanes, each plus one.
  size_t capacity = 2 * all->count, *table = tn_allocate(capacity, sizeof(size_t));
  bool changed = false;
  for (size_t lane = 0; lane < all->count; lane++) {
    uint64_t key[2] = {0};
    TN_FOR_EACH (from, all->senders) {
      key[1] = (uintptr_t)sent(from, lane);
      key[0] = tn_hash(key, sizeof(key));
    }
    size_t at = key[0] % capacity;
    while (table[at] && !are_twins(all, lane, table[at] - 1))
      at = (at + 1) % capacity;
    if (table[at])
      changed |= redirect_lane(rewriter, all, lane, lane_result(all, table[at] - 1),
                               lane_argument(all, table[at] - 1));
    else
      table[at] = lane + 1;
  }
  tn_free(table);
  return changed;
}

// ---- Lanes that nothing uses

static bool is_unused_lane(const lanes *all, size_t lane) {
  tn_value *result = lane_result(all, lane), *argument = lane_argument(all, lane);
  return !(result && tn_value_first_use(result)) && !(argument && tn_value_first_use(argument));
}

// Sets `kept` to the values but those that are marked, where the last has the mark before `end`.
static tn_values without_marked(tn_values values, const bool *end, value_vector *kept) {
  kept->count = 0;
  for (size_t i = 0; i < values.count; i++)
    if (!(end - values.count)[i])
      TN_PUSH(*kept, values.items[i]);
  return TN_AS(tn_values, *kept);
}

static bool erase_unused_lanes(tn_rewriter *rewriter, tn_op *op, const lanes *all) {
  size_t first = 0;
  while (first < all->count && !is_unused_lane(all, first))
    first++;
  if (first == all->count)
    return false;
  // The lanes come last in every list, and at most FOR_INITS other values precede them.
  bool *marks = tn_allocate(FOR_INITS + all->count, sizeof(bool));
  const bool *end = marks + FOR_INITS + all->count;
  for (size_t lane = first; lane < all->count; lane++)
    marks[FOR_INITS + lane] = is_unused_lane(all, lane);

  value_vector kept = {0};
  TN_FOR_EACH (from, all->senders)
    tn_set_operands(rewriter, from->op, without_marked(tn_op_operands(from->op), end, &kept));
  if (all->block)
    tn_erase_arguments(rewriter, all->block, end - tn_block_arguments(all->block).count);
  if (all->results.count) {
    tn_values results = without_marked(tn_op_results(op), end, &kept);
    tn_op *copy = recreate(rewriter, op, tn_op_operands(op), results);
    for (size_t i = 0; i < results.count; i++)
      tn_replace_uses(rewriter, results.items[i], tn_op_result(copy, i));
    tn_erase(rewriter, op);
  }
  TN_RELEASE(kept);
  tn_free(marks);
  return true;
}

static bool simplify_lanes(tn_rewriter *rewriter, tn_op *op, lanes all) {
  bool changed = false;
  if (all.count && all.senders.count) {
    changed = bypass_constant_lanes(rewriter, op, &all);
    changed |= bypass_twin_lanes(rewriter, &all);
    changed |= erase_unused_lanes(rewriter, op, &all);
  }
  TN_RELEASE(all.senders);
  return changed;
}

static bool simplify_results(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  return simplify_lanes(rewriter, op, lanes_to_results(op));
}

static bool simplify_tested(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  return simplify_lanes(rewriter, op, lanes_to_test(op));
}

const tn_pattern_def carried_patterns[] = {
    TN_PATTERN("simplify-while-arguments", .root = "scf.while", .rewrite = simplify_tested),
    TN_PATTERN("simplify-carried-values", .rewrite = simplify_results,
               .root = "scf.if scf.index_switch scf.execute_region scf.for scf.while"),
    {0},
};
