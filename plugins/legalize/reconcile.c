// Removing the chains of `builtin.unrealized_conversion_cast` that end in the types that they start
// from, and the casts that nothing uses.
#include "reconcile.h"

typedef TN_VECTOR(tn_op *) op_list;

// The cast whose results are exactly the operands of `cast`, or NULL.
static const tn_op *feeder_of(const tn_op *cast) {
  tn_values inputs = tn_op_operands(cast);
  const tn_op *feeder = inputs.count ? tn_value_op(inputs.items[0]) : NULL;
  if (!feeder || tn_op_kind(feeder) != tn_op_kind(cast) ||
      tn_op_results(feeder).count != inputs.count)
    return NULL;
  return memcmp(inputs.items, tn_op_results(feeder).items, inputs.count * sizeof(void *)) == 0
             ? feeder
             : NULL;
}

static bool can_stand_for(tn_values values, const tn_op *cast) {
  tn_values results = tn_op_results(cast);
  for (size_t i = 0; values.count == results.count && i < values.count; i++)
    if (tn_value_type(values.items[i]) != tn_value_type(results.items[i]) ||
        tn_value_op(values.items[i]) == cast)
      return false;
  return values.count == results.count;
}

// No real chain passes through this many types, and in a graph region one may be a ring.
enum { LONGEST_CHAIN = 256 };

static void short_cut(tn_rewriter *rewriter, tn_op *cast) {
  const tn_op *start = cast;
  for (size_t length = 0; start && length < LONGEST_CHAIN; length++, start = feeder_of(start))
    if (can_stand_for(tn_op_operands(start), cast)) {
      tn_replace(rewriter, cast, tn_op_operands(start));
      return;
    }
}

static void erase_unused(tn_rewriter *rewriter, op_list *casts) {
  while (casts->count) {
    tn_op *cast = TN_POP(*casts);
    if (tn_op_is_erased(cast) || tn_op_has_uses(cast))
      continue;
    tn_values inputs = tn_op_operands(cast);
    TN_FOR_EACH (input, inputs) {
      tn_op *feeder = tn_value_op(*input);
      if (feeder && tn_op_kind(feeder) == tn_op_kind(cast))
        TN_PUSH(*casts, feeder);
    }
    tn_erase(rewriter, cast);
  }
}

static bool run(tn_pass *pass, tn_op *root) {
  tn_kind kind = tn_kind_named(tn_pass_context(pass), "builtin.unrealized_conversion_cast");
  op_list casts = {0};
  for (tn_op *op = tn_walk_next(root, root); op;) {
    if (tn_op_kind(op) == kind)
      TN_PUSH(casts, op);
    op = tn_op_region_count(op) && tn_pass_skips(pass, op) ? tn_walk_skip(root, op)
                                                           : tn_walk_next(root, op);
  }
  TN_FOR_EACH (cast, casts)
    short_cut(tn_pass_rewriter(pass), *cast);
  erase_unused(tn_pass_rewriter(pass), &casts);
  TN_RELEASE(casts);
  return true;
}

const tn_pass_def reconcile_pass = {
    TN_PASS_SIZES,
    .name = "reconcile-unrealized-casts",
    .title = "ReconcileUnrealizedCastsPass",
    .summary = "Remove the conversion casts that cancel out or are unused",
    .flags = TN_PASS_IS_LOCAL,
    .run = run,
};
