// The scf dialect: structured control flow.
#include "scf.h"

static const tn_op_def *const ops[] = {branch_ops, loop_ops, parallel_ops, NULL};

static const tn_directive_def directives[] = {
    {"SwitchCases", parse_switch_cases, print_switch_cases},
    {0},
};

static const tn_inline_interface inlining = {.size = sizeof(inlining)};
static const tn_interface interfaces[] = {{TN_INLINE_INTERFACE, &inlining}, {0}};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "scf",
    .summary = "Structured control flow: conditionals and loops",
    .ops = ops,
    .directives = directives,
    .interfaces = interfaces,
};

// These are all in C, since rules do not match regions.
static const tn_pattern_def *const patterns[] = {branch_patterns, loop_patterns, parallel_patterns,
                                                 carried_patterns, NULL};

static const tn_rules_def canonicalization = {TN_RULES_SIZES, .name = "canonicalize/scf",
                                              .patterns = patterns};

TN_PLUGIN("scf", "1.0",
          "dialect:scf rules:canonicalize/scf rules:convert-scf-to-cf pass:convert-scf-to-cf "
          "needs dialect:arith dialect:cf") {
  return tn_register_dialect(plugin, &dialect) && tn_register_rules(plugin, &canonicalization) &&
         tn_register_rules(plugin, &to_cf_rules) && tn_register_pass(plugin, &to_cf_pass);
}
