// A pass that turns a multiplication by a power of two into a shift.
#include <tenon/tenon.h>

static tn_walk_step visit(tn_op *op, void *rewriter) {
  if (!tn_op_is(op, "arith.muli"))
    return TN_CONTINUE;
  tn_attr constant = tn_value_constant(tn_op_operand(op, 1));
  if (!tn_attr_is(constant, TN_ATTR_INTEGER) || tn_type_width(tn_attr_type(constant)) > 64)
    return TN_CONTINUE;
  uint64_t number = tn_integer_attr_unsigned(constant);
  if (__builtin_popcountll(number) != 1)
    return TN_CONTINUE;

  tn_insert_before(rewriter, op);
  tn_attr bits = tn_integer_attr(tn_attr_type(constant), __builtin_ctzll(number));
  tn_value *count =
      TN_CREATE_VALUE(rewriter, "arith.constant", .attrs = TN_SETTINGS({"value", bits}));
  const char *shift = "arith.shli";
  tn_op *shifted = TN_CREATE(rewriter, shift, .operands = TN_VALUES(tn_op_operand(op, 0), count));
  tn_replace(rewriter, op, tn_op_results(shifted));
  return TN_CONTINUE;
}

static bool run(tn_pass *pass, tn_op *root) {
  return tn_walk(root, TN_POST_ORDER, NULL, visit, tn_pass_rewriter(pass));
}

static const tn_pass_def pass = {
    TN_PASS_SIZES,
    .name = "@NAME@",
    .summary = "Turn multiplications by powers of two into shifts",
    .run = run,
};

TN_PLUGIN("@NAME@", "0.1", "pass:@NAME@ needs dialect:arith") {
  return tn_register_pass(plugin, &pass);
}
