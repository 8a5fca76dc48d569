// The general passes. They share one plugin because most pipelines need several, and each library
// that is opened adds to the start-up time.
#include "transforms.h"

static const tn_pass_def *const passes[] = {
    &cse_pass,  &inline_pass,          &licm_pass,       &mem2reg_pass, &op_stats_pass, &sccp_pass,
    &sroa_pass, &strip_debuginfo_pass, &symbol_dce_pass,
};

TN_PLUGIN("transforms", "1.0",
          "pass:cse pass:inline pass:loop-invariant-code-motion pass:mem2reg pass:print-op-stats "
          "pass:sccp pass:sroa pass:strip-debuginfo pass:symbol-dce "
          "analysis-group:alias analysis:basic-alias analysis:conservative-alias") {
  for (size_t i = 0; i < TN_COUNT(passes); i++)
    if (!tn_register_pass(plugin, passes[i]))
      return false;
  return register_alias_analyses(plugin);
}
