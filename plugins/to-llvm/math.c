// Lowers the ops of the math dialect for which LLVM has intrinsics.
#include "elementwise.h"

// The bits that `llvm.intr.is.fpclass` tests.
enum { NANS = 0x003, INFINITIES = 0x204, NORMAL_NUMBERS = 0x108, FINITE_NUMBERS = 0x1f8 };

static tn_value *emit(const row *self, const char *name, tn_values operands) {
  return emit_like(self, name, operands, (tn_settings){0});
}

static tn_value *one(const row *self) {
  return emit_splat(self, self->types[0], tn_float_attr(tn_type_element(self->types[0]), 1));
}

// These ops are defined for every operand, which the intrinsics have to be told.
static tn_value *build_total(const row *self, const char *flag) {
  tn_attr no = tn_bool_attr(tn_op_context(self->op), false);
  return emit_like(self, self->recipe->name, self->operands, TN_SETTINGS({flag, no}));
}

static tn_value *build_absolute(row *self) { return build_total(self, "is_int_min_poison"); }
static tn_value *build_zero_count(row *self) { return build_total(self, "is_zero_poison"); }

static tn_value *build_class_test(row *self) {
  tn_attr bits =
      tn_integer_attr(tn_integer_type(tn_op_context(self->op), 32), self->recipe->number);
  return TN_CREATE_VALUE(self->rewriter, self->recipe->name, .operands = self->operands,
                         .results = TN_TYPES(self->types[0]), .attrs = TN_SETTINGS({"bit", bits}));
}

static tn_value *build_expm1(row *self) {
  tn_value *unit = one(self);
  return emit(self, "llvm.fsub", TN_VALUES(emit(self, self->recipe->name, self->operands), unit));
}

static tn_value *build_log1p(row *self) {
  if (!options_of(self->rewriter)->approximates_log1p) {
    tn_decline(self->rewriter, "the option approximate-log1p is off");
    return NULL;
  }
  tn_value *sum = emit(self, "llvm.fadd", TN_VALUES(one(self), self->operands.items[0]));
  return emit(self, self->recipe->name, TN_VALUES(sum));
}

static tn_value *build_rsqrt(row *self) {
  tn_value *unit = one(self);
  return emit(self, "llvm.fdiv", TN_VALUES(unit, emit(self, self->recipe->name, self->operands)));
}

static tn_value *build_clamp(row *self) {
  tn_value *const *operands = self->operands.items;
  tn_value *capped = emit(self, "llvm.intr.minimum", TN_VALUES(operands[0], operands[2]));
  return emit(self, self->recipe->name, TN_VALUES(capped, operands[1]));
}

// The intrinsic takes one power for all elements.
static tn_value *build_integer_power(row *self) {
  if (!tn_type_is_shaped(self->types[0]))
    return emit(self, self->recipe->name, self->operands);
  tn_decline(self->rewriter, "LLVM has no intrinsic for a vector of powers");
  return NULL;
}

#define INTRINSIC(name) ELEMENTWISE("math." name, "llvm.intr." name)
#define CLASS_TEST(source, bits)                                                                   \
  ELEMENTWISE(source, "llvm.intr.is.fpclass", .build = build_class_test, .number = (bits))

static const tn_pattern_def patterns[] = {
    INTRINSIC("acos"),
    INTRINSIC("asin"),
    INTRINSIC("atan"),
    INTRINSIC("atan2"),
    INTRINSIC("ceil"),
    INTRINSIC("copysign"),
    INTRINSIC("cos"),
    INTRINSIC("cosh"),
    INTRINSIC("ctpop"),
    INTRINSIC("exp"),
    INTRINSIC("exp2"),
    INTRINSIC("floor"),
    INTRINSIC("fma"),
    INTRINSIC("log"),
    INTRINSIC("log10"),
    INTRINSIC("log2"),
    INTRINSIC("round"),
    INTRINSIC("roundeven"),
    INTRINSIC("sin"),
    INTRINSIC("sinh"),
    INTRINSIC("sqrt"),
    INTRINSIC("tan"),
    INTRINSIC("tanh"),
    INTRINSIC("trunc"),
    ELEMENTWISE("math.absf", "llvm.intr.fabs"),
    ELEMENTWISE("math.powf", "llvm.intr.pow"),
    ELEMENTWISE("math.absi", "llvm.intr.abs", .build = build_absolute),
    ELEMENTWISE("math.ctlz", "llvm.intr.ctlz", .build = build_zero_count),
    ELEMENTWISE("math.cttz", "llvm.intr.cttz", .build = build_zero_count),
    ELEMENTWISE("math.clampf", "llvm.intr.maximum", .build = build_clamp),
    ELEMENTWISE("math.expm1", "llvm.intr.exp", .build = build_expm1),
    ELEMENTWISE("math.fpowi", "llvm.intr.powi", .build = build_integer_power),
    ELEMENTWISE("math.log1p", "llvm.intr.log", .build = build_log1p),
    ELEMENTWISE("math.rsqrt", "llvm.intr.sqrt", .build = build_rsqrt),
    ELEMENTWISE("math.sincos", "llvm.intr.sincos", .build = build_pair),
    CLASS_TEST("math.isfinite", FINITE_NUMBERS),
    CLASS_TEST("math.isinf", INFINITIES),
    CLASS_TEST("math.isnan", NANS),
    CLASS_TEST("math.isnormal", NORMAL_NUMBERS),
    {0},
};

const tn_rules_def math_rules = {
    TN_RULES_SIZES,
    .name = "to-llvm/math",
    .patterns = (const tn_pattern_def *const[]){patterns, NULL},
};
