// Repeats a pipeline until a round of it edits nothing. The host counts edits, so that no round has
// to compare or hash the IR.
#include <tenon/tenon.h>

static bool initialize(tn_pass *pass, void **shared) {
  (void)shared;
  if (!tn_option_pipeline(pass, "pipeline"))
    return tn_pass_error(pass, "needs something to repeat, as in {pipeline=canonicalize,cse}");
  return tn_option_integer(pass, "max-iterations") > 0 ||
         tn_pass_error(pass, "needs max-iterations to be 1 or more");
}

static bool run(tn_pass *pass, tn_op *op) {
  int64_t most_rounds = tn_option_integer(pass, "max-iterations");
  for (int64_t round = 0; round < most_rounds; round++) {
    uint64_t edits_before = tn_pass_edit_count(pass);
    tn_pass_count(pass, "rounds", 1);
    if (!tn_pass_run_pipeline(pass, tn_option_pipeline(pass, "pipeline"), TN_OPS(op)))
      return false;
    if (tn_pass_edit_count(pass) == edits_before)
      return true;
  }
  char message[TN_MESSAGE_SIZE];
  (void)snprintf(message, sizeof message, "was still changing after %lld rounds of \"%s\"",
                 (long long)most_rounds, tn_option_string(pass, "name"));
  tn_op_report(op, TN_WARNING, message);
  return true;
}

static const tn_option_def options[] = {
    {"pipeline", TN_OPTION_PIPELINE, .help = "What to repeat"},
    {"max-iterations", TN_OPTION_INTEGER, "10", .help = "The most rounds, after which it warns"},
    {"name", TN_OPTION_STRING, "CompositeFixedPointPass", .help = "What that warning calls it"},
    {0},
};

#define FIXED_POINT_PASS(pass_name, pass_title, pass_summary)                                      \
  {                                                                                                \
    TN_PASS_SIZES, .name = (pass_name), .title = (pass_title), .summary = (pass_summary),          \
                   .run = run, .initialize = initialize, .options = options,                       \
                   .statistics = statistics                                                        \
  }

static const tn_statistic_def statistics[] = {{"rounds", "Number of times the pipeline was run"},
                                              {0}};

static const tn_pass_def repeat =
    FIXED_POINT_PASS("repeat", "Repeat", "Repeat a pipeline until nothing changes");
static const tn_pass_def composite = FIXED_POINT_PASS(
    "composite-fixed-point-pass", "CompositeFixedPointPass", "MLIR's name for `repeat`");

TN_PLUGIN("fixed-point", "1.0", "pass:repeat pass:composite-fixed-point-pass") {
  return tn_register_pass(plugin, &repeat) && tn_register_pass(plugin, &composite);
}
