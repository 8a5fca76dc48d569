// Gives every op and block argument the unknown location.
#include "transforms.h"

static void strip_arguments(tn_rewriter *rewriter, const tn_region *region) {
  TN_FOR_EACH_BLOCK (block, region) {
    tn_values arguments = tn_block_arguments(block);
    TN_FOR_EACH (argument, arguments)
      if (tn_value_location(*argument))
        tn_set_argument_location(rewriter, *argument, NULL);
  }
}

static bool run(tn_pass *pass, tn_op *root) {
  tn_rewriter *rewriter = tn_pass_rewriter(pass);
  for (tn_op *op = root; op; op = next_local_op(pass, root, op)) {
    if (tn_op_location(op))
      tn_set_location(rewriter, op, NULL);
    for (size_t i = 0, count = tn_op_region_count(op); i < count; i++)
      strip_arguments(rewriter, tn_op_region(op, i));
  }
  return true;
}

const tn_pass_def strip_debuginfo_pass = {
    TN_PASS_SIZES,
    .name = "strip-debuginfo",
    .title = "StripDebugInfo",
    .summary = "Remove all locations",
    .run = run,
    .flags = TN_PASS_IS_LOCAL,
};
