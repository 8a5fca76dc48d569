// The pass arith-expand: replaces the ops of arith that many targets lack. expand.rules says how.
#include <tenon/tenon.h>

#include "expand.rules.h"

// The formats whose conversions an option asks for. Those of bf16 are to and from f32 only.
static const struct format {
  const char *option, *name;
  bool only_with_f32;
} formats[] = {
    {"include-bf16", "bf16", true},
    {"include-f4e2m1", "f4E2M1FN", false},
    {"include-f8e8m0", "f8E8M0FNU", false},
};

typedef struct state {
  tn_target_def target;
  tn_legalizer *legalizer;
  tn_type included[TN_COUNT(formats)]; // NULL where the option is off
} state;

static tn_legality decide_conversion(tn_rewriter *rewriter, const tn_op *op, const void *data) {
  (void)data;
  const state *self = tn_target_data(rewriter);
  tn_type narrow = tn_type_element(tn_op_operand_type(op, 0));
  tn_type wide = tn_type_element(tn_op_result_type(op, 0));
  if (tn_op_is(op, "arith.truncf")) {
    tn_type result = wide;
    wide = narrow;
    narrow = result;
  }
  if (tn_op_attr(op, "roundingmode") || tn_type_width(wide) < 16)
    return TN_LEGAL;
  for (size_t i = 0; i < TN_COUNT(formats); i++)
    if (narrow == self->included[i] && (!formats[i].only_with_f32 || tn_type_width(wide) == 32))
      return TN_ILLEGAL;
  return TN_LEGAL;
}

static const tn_legality_def legality[] = {
    {.names = "*", .legality = TN_LEGAL},
    {.names =
         "arith.ceildivsi arith.ceildivui arith.floordivsi arith.maxsi arith.maxui arith.minsi "
         "arith.minui arith.maximumf arith.minimumf arith.maxnumf arith.minnumf "
         "arith.scaling_extf arith.scaling_truncf",
     .legality = TN_ILLEGAL},
    {.names = "arith.extf arith.truncf", .decide = decide_conversion},
    {0},
};

static const tn_rules_def rules = {
    TN_RULES_SIZES,
    .name = "arith-expand/arith",
    .text = expand_rules,
    .file = "arith-expand/expand.rules",
};

static bool prepare(tn_pass *pass) {
  state *self = tn_pass_state(pass);
  tn_context *context = tn_pass_context(pass);
  for (size_t i = 0; i < TN_COUNT(formats); i++)
    if (tn_option_bool(pass, formats[i].option))
      self->included[i] = tn_float_type(context, formats[i].name);
  tn_pattern_set *patterns = tn_pattern_set_create(context);
  if (!tn_pattern_set_add(patterns, "arith-expand")) {
    tn_pattern_set_destroy(patterns);
    return false;
  }
  self->target = (tn_target_def){
      .size = sizeof(tn_target_def), .name = "arith-expand", .legality = legality, .data = self};
  self->legalizer = tn_legalizer_create(context, &self->target, patterns);
  return self->legalizer != NULL;
}

static void release(void *data) {
  const state *self = data;
  if (self->legalizer)
    tn_legalizer_destroy(self->legalizer);
}

static bool run(tn_pass *pass, tn_op *op) {
  const state *self = tn_pass_state(pass);
  return tn_pass_legalize(pass, self->legalizer, op, TN_LEGALIZE_PARTIAL);
}

static const tn_option_def options[] = {
    {.name = "include-bf16", .help = "Also expand conversions between bf16 and f32"},
    {.name = "include-f4e2m1", .help = "Also expand conversions from and to f4E2M1FN"},
    {.name = "include-f8e8m0", .help = "Also expand conversions from and to f8E8M0FNU"},
    {0},
};

static const tn_pass_def expand = {
    TN_PASS_SIZES,
    .name = "arith-expand",
    .title = "ArithExpandOpsPass",
    .summary = "Expand rounding divisions, minima, maxima and scaled conversions into simpler ops",
    .options = options,
    .dialects = "arith",
    .flags = TN_PASS_IS_LOCAL,
    .state_size = sizeof(state),
    .prepare = prepare,
    .release = release,
    .run = run,
};

TN_PLUGIN("arith-expand", "1.0", "pass:arith-expand rules:arith-expand/arith needs dialect:arith") {
  return tn_register_rules(plugin, &rules) && tn_register_pass(plugin, &expand);
}
