// Lowers the arith, index and ub dialects.
#include "elementwise.h"

static tn_type converted_result_type(tn_rewriter *rewriter, const tn_op *op) {
  return tn_converted_type(rewriter, tn_op_result_type(op, 0));
}

static bool replace_with(tn_rewriter *rewriter, tn_op *op, tn_value *value) {
  tn_replace_converted(rewriter, op, TN_VALUES(value));
  return true;
}

// ---- arith

static bool lower_constant(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (tn_type_kind_of(tn_op_result_type(op, 0)) == TN_TYPE_MEMREF)
    return tn_decline(rewriter, "a constant memref needs a memref.global");
  return replace_with(rewriter, op,
                      TN_CREATE_VALUE(rewriter, "llvm.mlir.constant", .attrs_from = op,
                                      .results = TN_TYPES(converted_result_type(rewriter, op))));
}

// The product at twice the width, which `name` extends to.
static tn_value *build_extended_product(row *self) {
  tn_type type = self->types[0];
  uint32_t width = tn_type_width(tn_type_element(type));
  tn_type element = tn_integer_type(tn_type_context(type), 2 * width);
  tn_type wide = tn_type_with_element(type, element);
  tn_value *left = emit_cast(self, self->recipe->name, self->operands.items[0], wide);
  tn_value *right = emit_cast(self, self->recipe->name, self->operands.items[1], wide);
  tn_value *product = emit_binary(self, "llvm.mul", left, right);
  tn_value *low = emit_cast(self, "llvm.trunc", product, type);
  tn_value *count = emit_splat(self, wide, tn_integer_attr(element, width));
  self->second_result =
      emit_cast(self, "llvm.trunc", emit_binary(self, "llvm.lshr", product, count), type);
  return low;
}

// For the casts that take no flags in llvm. Memrefs of either element type have one descriptor.
static tn_value *build_plain_cast(row *self) {
  tn_value *source = self->operands.items[0];
  return tn_value_type(source) == self->types[0]
             ? source
             : emit_cast(self, self->recipe->name, source, self->types[0]);
}

static tn_value *build_float_truncation(row *self) {
  tn_attr mode = tn_op_attr(self->op, "roundingmode");
  if (!mode)
    return build_plain_cast(self);
  // LLVM's numbers for to_nearest_even, downward, upward, toward_zero and to_nearest_away.
  static const int64_t modes[] = {1, 3, 2, 0, 4};
  enum { IGNORE_EXCEPTIONS = 0 };
  tn_type i64 = tn_integer_type(tn_attr_context(mode), 64);
  return TN_CREATE_VALUE(
      self->rewriter, "llvm.intr.experimental.constrained.fptrunc", .operands = self->operands,
      .results = TN_TYPES(self->types[0]),
      .attrs =
          TN_SETTINGS({"roundingmode", tn_integer_attr(i64, modes[tn_integer_attr_value(mode)])},
                      {"fpExceptionBehavior", tn_integer_attr(i64, IGNORE_EXCEPTIONS)}));
}

#define LOWERING(source, function)                                                                 \
  TN_PATTERN(source "-to-llvm", .root = (source), .generates = "llvm", .rewrite = (function))

static const tn_pattern_def arith_patterns[] = {
    LOWERING("arith.constant", lower_constant),
    ELEMENTWISE("arith.select", "llvm.select", .only_moves_bits = true),

    ELEMENTWISE("arith.addi", "llvm.add"),
    ELEMENTWISE("arith.subi", "llvm.sub"),
    ELEMENTWISE("arith.muli", "llvm.mul"),
    ELEMENTWISE("arith.divsi", "llvm.sdiv"),
    ELEMENTWISE("arith.divui", "llvm.udiv"),
    ELEMENTWISE("arith.ceildivsi", "llvm.sdiv", .build = build_rounded_division, .number = 1),
    ELEMENTWISE("arith.ceildivui", "llvm.udiv", .build = build_rounded_division, .number = 1),
    ELEMENTWISE("arith.floordivsi", "llvm.sdiv", .build = build_rounded_division, .number = -1),
    ELEMENTWISE("arith.remsi", "llvm.srem"),
    ELEMENTWISE("arith.remui", "llvm.urem"),
    ELEMENTWISE("arith.andi", "llvm.and"),
    ELEMENTWISE("arith.ori", "llvm.or"),
    ELEMENTWISE("arith.xori", "llvm.xor"),
    ELEMENTWISE("arith.shli", "llvm.shl"),
    ELEMENTWISE("arith.shrsi", "llvm.ashr"),
    ELEMENTWISE("arith.shrui", "llvm.lshr"),
    ELEMENTWISE("arith.maxsi", "llvm.intr.smax"),
    ELEMENTWISE("arith.maxui", "llvm.intr.umax"),
    ELEMENTWISE("arith.minsi", "llvm.intr.smin"),
    ELEMENTWISE("arith.minui", "llvm.intr.umin"),
    ELEMENTWISE("arith.addui_extended", "llvm.intr.uadd.with.overflow", .build = build_pair),
    ELEMENTWISE("arith.mulsi_extended", "llvm.sext", .build = build_extended_product),
    ELEMENTWISE("arith.mului_extended", "llvm.zext", .build = build_extended_product),
    ELEMENTWISE("arith.cmpi", "llvm.icmp", .build = build_comparison),

    ELEMENTWISE("arith.addf", "llvm.fadd"),
    ELEMENTWISE("arith.subf", "llvm.fsub"),
    ELEMENTWISE("arith.mulf", "llvm.fmul"),
    ELEMENTWISE("arith.divf", "llvm.fdiv"),
    ELEMENTWISE("arith.remf", "llvm.frem"),
    ELEMENTWISE("arith.negf", "llvm.fneg"),
    ELEMENTWISE("arith.maximumf", "llvm.intr.maximum"),
    ELEMENTWISE("arith.minimumf", "llvm.intr.minimum"),
    ELEMENTWISE("arith.maxnumf", "llvm.intr.maxnum"),
    ELEMENTWISE("arith.minnumf", "llvm.intr.minnum"),
    ELEMENTWISE("arith.cmpf", "llvm.fcmp", .build = build_comparison),

    ELEMENTWISE("arith.extsi", "llvm.sext"),
    ELEMENTWISE("arith.extui", "llvm.zext"),
    ELEMENTWISE("arith.trunci", "llvm.trunc"),
    ELEMENTWISE("arith.index_cast", "llvm.sext", .build = build_resize),
    ELEMENTWISE("arith.index_castui", "llvm.zext", .build = build_resize),
    ELEMENTWISE("arith.bitcast", "llvm.bitcast", .build = build_plain_cast,
                .only_moves_bits = true),
    ELEMENTWISE("arith.extf", "llvm.fpext", .build = build_plain_cast),
    ELEMENTWISE("arith.truncf", "llvm.fptrunc", .build = build_float_truncation),
    ELEMENTWISE("arith.sitofp", "llvm.sitofp"),
    ELEMENTWISE("arith.uitofp", "llvm.uitofp"),
    ELEMENTWISE("arith.fptosi", "llvm.fptosi"),
    ELEMENTWISE("arith.fptoui", "llvm.fptoui"),
    {0},
};

const tn_rules_def arith_rules = {
    TN_RULES_SIZES,
    .name = "to-llvm/arith",
    .patterns = (const tn_pattern_def *const[]){arith_patterns, NULL},
};

// ---- index

static bool lower_index_constant(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_type type = converted_result_type(rewriter, op);
  return replace_with(
      rewriter, op, integer_constant(rewriter, type, tn_integer_attr_value(tn_op_property(op, 0))));
}

static bool lower_sizeof(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_type type = index_type(rewriter);
  return replace_with(rewriter, op, integer_constant(rewriter, type, tn_type_width(type)));
}

static const tn_pattern_def index_patterns[] = {
    LOWERING("index.constant", lower_index_constant),
    LOWERING("index.bool.constant", lower_constant),
    LOWERING("index.sizeof", lower_sizeof),
    ELEMENTWISE("index.add", "llvm.add"),
    ELEMENTWISE("index.sub", "llvm.sub"),
    ELEMENTWISE("index.mul", "llvm.mul"),
    ELEMENTWISE("index.divs", "llvm.sdiv"),
    ELEMENTWISE("index.divu", "llvm.udiv"),
    ELEMENTWISE("index.ceildivs", "llvm.sdiv", .build = build_rounded_division, .number = 1),
    ELEMENTWISE("index.ceildivu", "llvm.udiv", .build = build_rounded_division, .number = 1),
    ELEMENTWISE("index.floordivs", "llvm.sdiv", .build = build_rounded_division, .number = -1),
    ELEMENTWISE("index.rems", "llvm.srem"),
    ELEMENTWISE("index.remu", "llvm.urem"),
    ELEMENTWISE("index.maxs", "llvm.intr.smax"),
    ELEMENTWISE("index.maxu", "llvm.intr.umax"),
    ELEMENTWISE("index.mins", "llvm.intr.smin"),
    ELEMENTWISE("index.minu", "llvm.intr.umin"),
    ELEMENTWISE("index.shl", "llvm.shl"),
    ELEMENTWISE("index.shrs", "llvm.ashr"),
    ELEMENTWISE("index.shru", "llvm.lshr"),
    ELEMENTWISE("index.and", "llvm.and"),
    ELEMENTWISE("index.or", "llvm.or"),
    ELEMENTWISE("index.xor", "llvm.xor"),
    ELEMENTWISE("index.casts", "llvm.sext", .build = build_resize),
    ELEMENTWISE("index.castu", "llvm.zext", .build = build_resize),
    ELEMENTWISE("index.cmp", "llvm.icmp", .build = build_comparison),
    {0},
};

const tn_rules_def index_rules = {
    TN_RULES_SIZES,
    .name = "to-llvm/index",
    .patterns = (const tn_pattern_def *const[]){index_patterns, NULL},
};

// ---- ub

static bool lower_poison(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  return replace_with(rewriter, op, poison(rewriter, converted_result_type(rewriter, op)));
}

static bool lower_unreachable(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  TN_CREATE(rewriter, "llvm.unreachable", .attrs_from = op);
  tn_erase(rewriter, op);
  return true;
}

static const tn_pattern_def ub_patterns[] = {
    LOWERING("ub.poison", lower_poison),
    LOWERING("ub.unreachable", lower_unreachable),
    {0},
};

const tn_rules_def ub_rules = {
    TN_RULES_SIZES,
    .name = "to-llvm/ub",
    .patterns = (const tn_pattern_def *const[]){ub_patterns, NULL},
};
