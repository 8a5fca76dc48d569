// The passes that lower to the llvm dialect: one for each dialect, and `convert-to-llvm` for all.
//
// Each first runs on the functions' bodies, in parallel, and then on the module, where it converts
// the functions themselves and whatever had to add to the module. What has no pattern stays.
#include "lowering.h"

typedef struct lowering {
  lowering_options options;
  tn_legalizer *legalizer;
} lowering;

static bool has_option(const tn_pass *pass, const char *name) {
  const tn_option_def *option = tn_pass_definition(pass)->options;
  while (option && option->name && strcmp(option->name, name) != 0)
    option++;
  return option && option->name;
}

static bool flag(tn_pass *pass, const char *name, bool otherwise) {
  return has_option(pass, name) ? tn_option_bool(pass, name) : otherwise;
}

static int64_t index_width(tn_pass *pass) {
  int64_t width =
      has_option(pass, "index-bitwidth") ? tn_option_integer(pass, "index-bitwidth") : 0;
  return width ? width : 64;
}

static bool initialize(tn_pass *pass, void **shared) {
  (void)shared;
  if (has_option(pass, "dynamic") && tn_option_bool(pass, "dynamic"))
    return tn_pass_error(pass, "cannot take its settings from the IR; leave out `dynamic`");
  return index_width(pass) <= 64 || tn_pass_error(pass, "index-bitwidth must be at most 64");
}

static bool add_patterns(tn_pass *pass, tn_pattern_set *patterns) {
  const tn_rules_def *own = tn_pass_definition(pass)->data;
  if (own)
    return tn_pattern_set_add_rules(patterns, own);
  tn_strings dialects = tn_option_strings(pass, "filter-dialects");
  TN_FOR_EACH (dialect, dialects) {
    char part[TN_MESSAGE_SIZE];
    (void)snprintf(part, sizeof part, "to-llvm/%s", dialect->data);
    if (!tn_pattern_set_add(patterns, part))
      return false;
  }
  return dialects.count || tn_pattern_set_add(patterns, "to-llvm");
}

static bool prepare(tn_pass *pass) {
  static const tn_legality_def legality[] = {{"llvm builtin.module", .legality = TN_LEGAL}, {0}};
  lowering *self = tn_pass_state(pass);
  self->options =
      (lowering_options){.index_width = (uint32_t)index_width(pass),
                         .uses_bare_pointers = flag(pass, "use-bare-ptr-memref-call-conv", false),
                         .uses_aligned_alloc = flag(pass, "use-aligned-alloc", false),
                         .uses_generic_functions = flag(pass, "use-generic-functions", false),
                         .approximates_log1p = flag(pass, "approximate-log1p", true)};
  tn_target_def target = {sizeof target, "llvm", legality, .convert_type = convert_type,
                          .data = &self->options};
  tn_pattern_set *patterns = tn_pattern_set_create(tn_pass_context(pass));
  bool has_patterns = add_patterns(pass, patterns);
  self->legalizer = tn_legalizer_create(tn_pass_context(pass), &target, patterns);
  return has_patterns;
}

static void release(void *state) {
  const lowering *self = state;
  if (self->legalizer)
    tn_legalizer_destroy(self->legalizer);
}

static bool run(tn_pass *pass, tn_op *op) {
  const lowering *self = tn_pass_state(pass);
  // Some patterns split blocks. In the module, the order is that in which declarations are added.
  if (!tn_op_has(op, TN_SYMBOL_TABLE))
    return tn_pass_legalize(pass, self->legalizer, op, TN_LEGALIZE_BACKWARDS);
  // Only the module can add declarations, so only there is it known which ops stay.
  bool is_full = has_option(pass, "mode") && tn_option_enum(pass, "mode");
  return tn_pass_legalize(pass, self->legalizer, op,
                          is_full ? TN_LEGALIZE_FULL : TN_LEGALIZE_PARTIAL);
}

// ---- The table

#define OPTIONS(...) ((const tn_option_def[]){__VA_ARGS__, {0}})
#define INDEX_WIDTH                                                                                \
  { "index-bitwidth", TN_OPTION_UNSIGNED, "", .help = "The bits in an index; 0 for 64" }
#define BARE_POINTERS                                                                              \
  {                                                                                                \
    "use-bare-ptr-memref-call-conv", TN_OPTION_BOOL, "",                                           \
        .help = "Pass a memref of static layout as one pointer"                                    \
  }

#define LOWERING(pass_name, pass_title, what, rules, option_list)                                  \
  {                                                                                                \
    TN_PASS_SIZES, .name = (pass_name), .title = (pass_title),                                     \
                   .summary = "Lower " what " to the llvm dialect", .options = (option_list),      \
                   .dialects = "llvm", .flags = TN_PASS_IS_LOCAL, .initialize = initialize,        \
                   .state_size = sizeof(lowering), .prepare = prepare, .release = release,         \
                   .run = run, .data = (rules)                                                     \
  }

static const tn_pass_def passes[] = {
    LOWERING(
        "finalize-memref-to-llvm", "FinalizeMemRefToLLVMConversionPass", "the memref dialect",
        &memref_rules,
        OPTIONS(
            INDEX_WIDTH,
            {"use-aligned-alloc", TN_OPTION_BOOL, .help = "Call aligned_alloc in place of malloc"},
            {"use-generic-functions", TN_OPTION_BOOL,
             .help = "Call _mlir_memref_to_llvm_alloc and its like in place of C's functions"})),
    LOWERING(
        "convert-to-llvm", "ConvertToLLVMPass", "each dialect that has patterns for it", NULL,
        OPTIONS({"filter-dialects", TN_OPTION_STRING_LIST, .help = "Lower only these dialects"},
                {"mode", TN_OPTION_ENUM, "",
                 .help = "On a module, `full` fails if an op stays, and says why",
                 .cases = "partial full"},
                {"allow-pattern-rollback", TN_OPTION_BOOL, "true", .help = "Makes no difference"},
                {"dynamic", TN_OPTION_BOOL, .help = "Must be false"}, INDEX_WIDTH, BARE_POINTERS)),
    LOWERING("convert-arith-to-llvm", "ArithToLLVMConversionPass", "arith", &arith_rules,
             OPTIONS(INDEX_WIDTH)),
    LOWERING("convert-cf-to-llvm", "ConvertControlFlowToLLVMPass", "branches and assertions",
             &cf_rules, OPTIONS(INDEX_WIDTH)),
    LOWERING("convert-index-to-llvm", "ConvertIndexToLLVMPass", "index", &index_rules,
             OPTIONS(INDEX_WIDTH)),
    LOWERING("convert-math-to-llvm", "ConvertMathToLLVMPass", "math", &math_rules,
             OPTIONS({"approximate-log1p", TN_OPTION_BOOL, "true",
                      .help = "Lower log1p(x) to log(1 + x)"})),
    LOWERING("convert-ub-to-llvm", "UBToLLVMConversionPass", "ub", &ub_rules, OPTIONS(INDEX_WIDTH)),
    LOWERING("convert-func-to-llvm", "ConvertFuncToLLVMPass", "functions and calls", &func_rules,
             OPTIONS(INDEX_WIDTH, BARE_POINTERS)),
};

TN_PLUGIN("to-llvm", "1.0",
          "pass:convert-to-llvm "
          "pass:convert-arith-to-llvm rules:to-llvm/arith "
          "pass:convert-cf-to-llvm rules:to-llvm/cf "
          "pass:convert-index-to-llvm rules:to-llvm/index "
          "pass:convert-math-to-llvm rules:to-llvm/math "
          "pass:convert-ub-to-llvm rules:to-llvm/ub "
          "pass:convert-func-to-llvm rules:to-llvm/func "
          "pass:finalize-memref-to-llvm rules:to-llvm/memref "
          "needs dialect:llvm") {
  for (size_t i = 0; i < TN_COUNT(passes); i++)
    if (!tn_register_pass(plugin, &passes[i]) ||
        (passes[i].data && !tn_register_rules(plugin, passes[i].data)))
      return false;
  return true;
}
