// Regions are compared in the order of their text, pairing values and blocks on the way. A use that
// comes before its definition therefore compares as different, which is safe.
#include "equivalence.h"

static uint64_t mix(uint64_t hash, const void *handle) {
  hash = (hash ^ (uintptr_t)handle) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 32);
}

static bool can_swap_operands(const tn_op *op, tn_values operands) {
  return operands.count == 2 && tn_op_has(op, TN_COMMUTATIVE);
}

// Leaves out the operands that are defined in `block`. Their order does not count if it may vary.
static uint64_t hash_head(uint64_t hash, const tn_op *op, const tn_block *block) {
  hash = mix(mix(hash, tn_op_kind(op)), tn_op_properties(op));
  hash = mix(hash, tn_op_discardable_attrs(op));
  tn_values results = tn_op_results(op), operands = tn_op_operands(op);
  TN_FOR_EACH (result, results)
    hash = mix(hash, tn_value_type(*result));
  uint64_t factor = can_swap_operands(op, operands) ? 1 : 31, sum = 0;
  TN_FOR_EACH (operand, operands)
    if (!block || tn_value_block(*operand) != block)
      sum = sum * factor + mix(hash, *operand);
  return hash + sum;
}

uint32_t hash_op(const tn_op *op) {
  uint64_t hash = hash_head(0, op, NULL);
  // One level of the regions tells most ops apart, and looks at each op only twice in all.
  for (size_t i = 0, count = tn_op_region_count(op); i < count; i++) {
    const tn_block *entry = tn_region_first_block(tn_op_region(op, i));
    if (entry)
      TN_FOR_EACH_OP (inner, entry)
        hash = hash_head(hash, inner, entry);
  }
  return (uint32_t)hash;
}

static bool correspond(const tn_map *pairs, const void *a, const void *b) {
  const void *partner = pairs->count ? tn_map_get(pairs, a) : NULL;
  return (partner ? partner : a) == b;
}

static void pair_values(tn_map *pairs, tn_values a, tn_values b) {
  for (size_t i = 0; i < a.count; i++)
    tn_map_put(pairs, a.items[i], b.items[i]);
}

static bool same_operands(const tn_op *a, const tn_op *b, const tn_map *pairs) {
  tn_values left = tn_op_operands(a), right = tn_op_operands(b);
  if (left.count != right.count)
    return false;
  size_t same = 0;
  while (same < left.count && correspond(pairs, left.items[same], right.items[same]))
    same++;
  return same == left.count ||
         (can_swap_operands(a, left) && correspond(pairs, left.items[0], right.items[1]) &&
          correspond(pairs, left.items[1], right.items[0]));
}

static bool same_successors(const tn_op *a, const tn_op *b, const tn_map *pairs) {
  tn_blocks left = tn_op_successors(a), right = tn_op_successors(b);
  if (left.count != right.count)
    return false;
  for (size_t i = 0; i < left.count; i++)
    if (!correspond(pairs, left.items[i], right.items[i]))
      return false;
  return true;
}

static bool same_ops(const tn_op *a, const tn_op *b, tn_map *pairs);

static bool same_blocks(const tn_block *left, const tn_block *right, tn_map *pairs) {
  const tn_op *a = tn_block_first_op(left), *b = tn_block_first_op(right);
  for (; a && b; a = tn_op_next(a), b = tn_op_next(b)) {
    if (!same_ops(a, b, pairs) || !same_successors(a, b, pairs))
      return false;
    pair_values(pairs, tn_op_results(a), tn_op_results(b));
  }
  return !a && !b;
}

static bool same_regions(const tn_region *left, const tn_region *right, tn_map *pairs) {
  const tn_block *a = tn_region_first_block(left), *b = tn_region_first_block(right);
  for (; a && b; a = tn_block_next(a), b = tn_block_next(b)) {
    if (!have_same_types(tn_block_arguments(a), tn_block_arguments(b)))
      return false;
    tn_map_put(pairs, a, b);
    pair_values(pairs, tn_block_arguments(a), tn_block_arguments(b));
  }
  if (a || b)
    return false;
  TN_FOR_EACH_BLOCK (block, left)
    if (!same_blocks(block, tn_map_get(pairs, block), pairs))
      return false;
  return true;
}

static bool same_ops(const tn_op *a, const tn_op *b, tn_map *pairs) {
  size_t region_count = tn_op_region_count(a);
  if (tn_op_kind(a) != tn_op_kind(b) || tn_op_properties(a) != tn_op_properties(b) ||
      tn_op_discardable_attrs(a) != tn_op_discardable_attrs(b) ||
      region_count != tn_op_region_count(b) || !same_operands(a, b, pairs) ||
      !have_same_types(tn_op_results(a), tn_op_results(b)))
    return false;
  for (size_t i = 0; i < region_count; i++)
    if (!same_regions(tn_op_region(a, i), tn_op_region(b, i), pairs))
      return false;
  return true;
}

bool ops_are_equivalent(const tn_op *a, const tn_op *b, tn_map *scratch) {
  bool are_equivalent = same_ops(a, b, scratch);
  if (scratch->count)
    tn_map_clear(scratch);
  return are_equivalent;
}
