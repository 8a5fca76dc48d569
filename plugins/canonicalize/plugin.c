// The two general passes on the greedy driver. Their rules come from other plugins.
#include <tenon/patterns.h>
#include <tenon/plugin.h>

static const tn_rule_pass_def canonicalize = {
    .size = sizeof(canonicalize),
    .name = "canonicalize",
    .title = "Canonicalizer",
    .summary = "Folds ops, applies each dialect's simplifications and erases dead code",
    .rules = "canonicalize",
    .is_set_optional = true,
};

static const tn_rule_pass_def combine = {
    .size = sizeof(combine),
    .name = "combine",
    .title = "Combiner",
    .summary = "Applies several rule sets together, folds ops and erases dead code",
};

TN_PLUGIN("canonicalize", "1.0", "pass:canonicalize pass:combine") {
  return tn_register_rule_pass(plugin, &canonicalize) && tn_register_rule_pass(plugin, &combine);
}
