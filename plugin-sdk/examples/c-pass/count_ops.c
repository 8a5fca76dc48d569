// A pass with an option and a statistic. It notes on each function how many ops it holds.
//
//   cc -shared -fPIC count_ops.c $(pkg-config --cflags --libs tenon) -o count-ops.so
//   tenon-opt --load-pass-plugin=count-ops.so --count-ops=attribute=size ../example.mlir
#include <tenon/tenon.h>

static bool run(tn_pass *pass, tn_op *function) {
  uint32_t count = tn_assign_indices(function).ops;
  tn_attr number = tn_integer_attr(tn_integer_type(tn_pass_context(pass), 64), count);
  tn_set_attr(tn_pass_rewriter(pass), function, tn_option_string(pass, "attribute"), number);
  tn_pass_count(pass, "ops", count);
  return true;
}

static const tn_option_def options[] = {
    {.name = "attribute",
     .type = TN_OPTION_STRING,
     .default_value = "op_count",
     .help = "The name of the attribute to set"},
    {0},
};

static const tn_statistic_def statistics[] = {{"ops", "Number of ops counted"}, {0}};

static const tn_pass_def pass = {
    TN_PASS_SIZES,
    .name = "count-ops",
    .summary = "Note on each function how many ops it holds",
    .op = "func.func", // so the host runs it on each function, in parallel
    .options = options,
    .statistics = statistics,
    .run = run,
};

TN_PLUGIN("count-ops", "1.0", "pass:count-ops") { return tn_register_pass(plugin, &pass); }
