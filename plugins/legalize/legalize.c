// `legalize`, for the targets of a project's tenon.ini, and `reconcile-unrealized-casts`.
#include "reconcile.h"

static bool find_target(tn_pass *pass, void **shared) {
  const char *name = tn_option_string(pass, "target");
  if (!*name)
    return tn_pass_error(pass, "needs a target, as in legalize{target=NAME}");
  const tn_config *config = tn_pass_config(pass);
  *shared = (void *)tn_config_find(config, "target", name);
  const tn_config_section *first = tn_config_next(config, "target", NULL);
  if (*shared || first)
    return *shared ||
           tn_pass_error(pass, "finds no [target.%s] in the project; it has [target.%s]%s", name,
                         tn_config_section_name(first),
                         tn_config_next(config, "target", first) ? " and others" : "");
  return tn_pass_error(
      pass, "finds no [target.%s]; add it to tenon.ini, which tenon-opt reads with --config", name);
}

static bool prepare(tn_pass *pass) {
  tn_legalizer **legalizer = tn_pass_state(pass);
  *legalizer = tn_legalizer_from_config(tn_pass_context(pass), tn_pass_shared(pass));
  return *legalizer;
}

static void release(void *state) {
  tn_legalizer **legalizer = state;
  if (*legalizer)
    tn_legalizer_destroy(*legalizer);
}

static bool run(tn_pass *pass, tn_op *op) {
  static const uint32_t modes[] = {TN_LEGALIZE_PARTIAL, TN_LEGALIZE_FULL, TN_LEGALIZE_ANALYSIS};
  tn_legalizer **legalizer = tn_pass_state(pass);
  return tn_pass_legalize(pass, *legalizer, op, modes[tn_option_enum(pass, "mode")]);
}

static const tn_option_def options[] = {
    {"target", TN_OPTION_STRING, .help = "The NAME of a [target.NAME] in tenon.ini"},
    {"mode", TN_OPTION_ENUM, .cases = "partial full analysis",
     .help =
         "Fail on ops that stay illegal; fail on all that are not legal; or only say what would happen"},
    {0},
};

static const tn_pass_def legalize_pass = {
    TN_PASS_SIZES,
    .name = "legalize",
    .title = "Legalize",
    .summary = "Apply a target's rules until every op is legal for it",
    .options = options,
    .initialize = find_target,
    .state_size = sizeof(tn_legalizer *),
    .prepare = prepare,
    .release = release,
    .run = run,
};

TN_PLUGIN("legalize", "1.0", "pass:legalize pass:reconcile-unrealized-casts") {
  return tn_register_pass(plugin, &legalize_pass) && tn_register_pass(plugin, &reconcile_pass);
}
