// A dialect of two ops. Tenon derives their readers, printers and verifiers from the table, and the
// bundled passes know what to do with them from their traits and hooks.
#include <tenon/tenon.h>

// reverse(reverse(x)) is x.
static bool fold_reverse(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  tn_op *source = tn_value_op(tn_op_operand(op, 0));
  if (!source || tn_op_kind(source) != tn_op_kind(op))
    return false;
  results[0].value = tn_op_operand(source, 0);
  return true;
}

static const tn_op_def ops[] = {
    {.name = "reverse",
     .operands = "input: T",
     .results = "result: T",
     .where = "T: signless",
     .format = "$input attr-dict `:` type($result)",
     .traits = TN_PURE,
     .fold = fold_reverse},
    {.name = "print",
     .operands = "input: any",
     .format = "$input attr-dict `:` type($input)",
     .effects = "write"},
    {0},
};

static const tn_op_def *const op_lists[] = {ops, NULL};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "@DIALECT@",
    .summary = "Reverses the bits of integers, and prints values",
    .ops = op_lists,
};

TN_PLUGIN("@NAME@", "0.1", "dialect:@DIALECT@") { return tn_register_dialect(plugin, &dialect); }
