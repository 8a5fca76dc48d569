// The canonicalizations that change an op's indices.
#include "aggregates.h"
#include "canonicalize.rules.h"

static bool is_small_constant(const tn_value *value, int64_t *index) {
  enum { LIMIT = 1 << 28 }; // MLIR keeps 29 bits of a constant index
  return constant_integer(value, index) && *index >= -LIMIT && *index < LIMIT;
}

static bool inline_constant_indices(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_values operands = tn_op_operands(op);
  int64_t index = 0;
  size_t next = 1;
  while (next < operands.count && !is_small_constant(operands.items[next], &index))
    next++;
  if (next == operands.count)
    return tn_decline(rewriter, "no index is a small constant");

  tn_integers old = gep_indices(op);
  TN_VECTOR(int64_t) indices = {0};
  TN_VECTOR(tn_value *) kept = {0};
  TN_PUSH(kept, operands.items[0]);
  next = 1;
  TN_FOR_EACH (item, old) {
    TN_PUSH(indices, *item);
    if (*item != DYNAMIC_INDEX)
      continue;
    tn_value *operand = operands.items[next++];
    if (is_small_constant(operand, &index))
      TN_LAST(indices) = index;
    else
      TN_PUSH(kept, operand);
  }
  tn_set_operands(rewriter, op, TN_AS(tn_values, kept));
  tn_set_attr(rewriter, op, "rawConstantIndices",
              dense_array(tn_op_context(op), 32, TN_AS(tn_integers, indices)));
  TN_RELEASE(indices);
  TN_RELEASE(kept);
  return true;
}

static bool extract_from(tn_rewriter *rewriter, tn_op *op, tn_value *container, tn_integers outer,
                         tn_integers inner) {
  TN_VECTOR(int64_t) position = {0};
  TN_FOR_EACH (index, outer)
    TN_PUSH(position, *index);
  TN_FOR_EACH (index, inner)
    TN_PUSH(position, *index);
  tn_set_operand(rewriter, op, 0, container);
  tn_set_attr(rewriter, op, "position",
              dense_array(tn_op_context(op), 64, TN_AS(tn_integers, position)));
  TN_RELEASE(position);
  return true;
}

// Takes a member from where it was put in, or from the aggregate that its container came out of.
static bool extract_at_source(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_integers position = position_of(op);
  tn_value *container = skip_unrelated_insertions(tn_op_operand(op, 0), position);
  const tn_op *source = tn_value_op(container);
  if (tn_op_is(source, "llvm.extractvalue") && source != op)
    return extract_from(rewriter, op, tn_op_operand(source, 0), position_of(source), position);
  if (tn_op_is(source, "llvm.insertvalue")) {
    size_t shared = common_prefix(position_of(source), position);
    if (shared == position_of(source).count && shared < position.count)
      return extract_from(rewriter, op, tn_op_operand(source, 1), (tn_integers){0},
                          (tn_integers){position.items + shared, position.count - shared});
  }
  if (container == tn_op_operand(op, 0))
    return tn_decline(rewriter, "the container is the source");
  tn_set_operand(rewriter, op, 0, container);
  return true;
}

static const tn_pattern_def patterns[] = {
    TN_PATTERN("inline-constant-indices", .root = "llvm.getelementptr",
               .rewrite = inline_constant_indices),
    TN_PATTERN("extract-at-source", .root = "llvm.extractvalue", .rewrite = extract_at_source),
    {0},
};

const tn_rules_def canonicalization = {
    TN_RULES_SIZES,
    .name = "canonicalize/llvm",
    .text = canonicalize_rules,
    .file = "llvm/canonicalize.rules",
    .patterns = (const tn_pattern_def *const[]){patterns, branch_patterns, NULL},
};
