// The index dialect: arithmetic on integers of the target's pointer width.
//
// That width is not known yet, so an op folds only if 32 and 64 bits give the same answer.
#include <inttypes.h>

#include <tenon/tenon.h>

#include "canonicalize.rules.h"

static tn_operation operation_of(const tn_op *op) {
  return *(const tn_operation *)tn_op_definition(op)->data;
}

// ---- Folders

static bool is_index(tn_type type) { return tn_type_kind_of(type) == TN_TYPE_INDEX; }

static tn_type narrow_type(tn_type type) {
  return is_index(type) ? tn_integer_type(tn_type_context(type), 32) : type;
}

static tn_attr narrow(tn_attr number) {
  return tn_compute(TN_RESIZE_UNSIGNED, TN_ATTRS(number), narrow_type(tn_attr_type(number)));
}

static bool fold_at_both_widths(tn_operation operation, tn_attrs operands, tn_type type,
                                tn_folded *result) {
  tn_attr wide = tn_compute(operation, operands, type);
  if (!wide)
    return false;
  tn_attr narrowed[2] = {0};
  for (size_t i = 0; i < operands.count; i++)
    narrowed[i] = narrow(operands.items[i]);
  result->constant = wide;
  return tn_compute(operation, (tn_attrs){narrowed, operands.count}, narrow_type(type)) ==
         narrow(wide);
}

static bool fold_binary(tn_op *op, const tn_attr *constants, tn_folded *results) {
  return fold_at_both_widths(operation_of(op), (tn_attrs){constants, 2}, tn_op_result_type(op, 0),
                             results);
}

static bool fold_cast(tn_op *op, const tn_attr *constants, tn_folded *results) {
  return fold_at_both_widths(operation_of(op), (tn_attrs){constants, 1}, tn_op_result_type(op, 0),
                             results);
}

static bool fold_comparison(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_attr predicate = tn_attr_parameters(tn_op_property(op, 0)).items[0];
  tn_operation operation = TN_EQUAL + (tn_operation)tn_integer_attr_value(predicate);
  if (tn_op_operand(op, 0) != tn_op_operand(op, 1))
    return fold_at_both_widths(operation, (tn_attrs){constants, 2}, tn_op_result_type(op, 0),
                               results);
  // A value compares with itself as any number does.
  tn_attr any = tn_integer_attr(tn_index_type(tn_op_context(op)), 0);
  return fold_at_both_widths(operation, TN_ATTRS(any, any), tn_op_result_type(op, 0), results);
}

// ---- What the rule checker needs to know

static bool is_defined(const tn_op *op, const tn_attr *operands) {
  return tn_compute(operation_of(op), (tn_attrs){operands, 2}, tn_op_result_type(op, 0)) != NULL;
}

static tn_outcome division_outcome(tn_op *op, const tn_attr *operands) {
  if (!operands[0] && operands[1] && !(tn_facts_of(operands[1]) & (TN_IS_ZERO | TN_IS_ALL_ONES)))
    return TN_OUTCOME_POISON;
  return is_defined(op, operands) ? TN_OUTCOME_FOLDED : TN_OUTCOME_UNDEFINED;
}

static tn_outcome shift_outcome(tn_op *op, const tn_attr *operands) {
  return is_defined(op, operands) ? TN_OUTCOME_FOLDED : TN_OUTCOME_POISON;
}

static const tn_semantics_interface division = {sizeof(division), division_outcome};
static const tn_semantics_interface shift = {sizeof(shift), shift_outcome};
static const tn_interface division_interfaces[] = {{TN_SEMANTICS_INTERFACE, &division}, {0}};
static const tn_interface shift_interfaces[] = {{TN_SEMANTICS_INTERFACE, &shift}, {0}};

// ---- The ops

static bool verify_cast(tn_op *op) {
  return is_index(tn_op_operand_type(op, 0)) != is_index(tn_op_result_type(op, 0)) ||
         tn_op_error(op, "needs 'index' on one side and an integer on the other");
}

static void name_constant(tn_namer *namer, tn_op *op) {
  char name[32];
  (void)snprintf(name, sizeof(name), "idx%" PRId64, tn_integer_attr_value(tn_op_property(op, 0)));
  tn_name_value(namer, tn_op_result(op, 0), name);
}

static void name_bool(tn_namer *namer, tn_op *op) {
  bool value = tn_integer_attr_value(tn_op_property(op, 0));
  tn_name_value(namer, tn_op_result(op, 0), value ? "true" : "false");
}

#define BINARY(op_name, operation)                                                                 \
  .name = (op_name), .operands = "lhs: index, rhs: index", .results = "result: index",             \
  .format = "$lhs `,` $rhs attr-dict", .fold = fold_binary, .data = &(const tn_operation) {        \
    operation                                                                                      \
  }
#define SYMMETRIC .traits = TN_PURE | TN_COMMUTATIVE
#define DIVIDES .traits = TN_NO_EFFECTS, .interfaces = division_interfaces
#define SHIFTS .traits = TN_PURE, .interfaces = shift_interfaces
#define CAST(op_name, operation)                                                                   \
  .name = (op_name), .operands = "input: integer | index", .results = "output: integer | index",   \
  .format = "$input attr-dict `:` type($input) `to` type($output)", .traits = TN_PURE,             \
  .verify = verify_cast, .fold = fold_cast, .data = &(const tn_operation) {                        \
    operation                                                                                      \
  }

static const tn_op_def ops[] = {
    {BINARY("add", TN_ADD), SYMMETRIC},
    {BINARY("sub", TN_SUBTRACT), .traits = TN_PURE},
    {BINARY("mul", TN_MULTIPLY), SYMMETRIC},
    {BINARY("divs", TN_DIVIDE_SIGNED), DIVIDES},
    {BINARY("divu", TN_DIVIDE_UNSIGNED), DIVIDES},
    {BINARY("ceildivs", TN_CEIL_DIVIDE_SIGNED), DIVIDES},
    {BINARY("ceildivu", TN_CEIL_DIVIDE_UNSIGNED), DIVIDES},
    {BINARY("floordivs", TN_FLOOR_DIVIDE_SIGNED), DIVIDES},
    {BINARY("rems", TN_REMAINDER_SIGNED), DIVIDES},
    {BINARY("remu", TN_REMAINDER_UNSIGNED), DIVIDES},
    {BINARY("maxs", TN_MAX_SIGNED), SYMMETRIC},
    {BINARY("maxu", TN_MAX_UNSIGNED), SYMMETRIC},
    {BINARY("mins", TN_MIN_SIGNED), SYMMETRIC},
    {BINARY("minu", TN_MIN_UNSIGNED), SYMMETRIC},
    {BINARY("shl", TN_SHIFT_LEFT), SHIFTS},
    {BINARY("shrs", TN_SHIFT_RIGHT_SIGNED), SHIFTS},
    {BINARY("shru", TN_SHIFT_RIGHT_UNSIGNED), SHIFTS},
    {BINARY("and", TN_AND), SYMMETRIC},
    {BINARY("or", TN_OR), SYMMETRIC},
    {BINARY("xor", TN_XOR), SYMMETRIC},
    {CAST("casts", TN_RESIZE_SIGNED)},
    {CAST("castu", TN_RESIZE_UNSIGNED)},
    {.name = "cmp",
     .operands = "lhs: index, rhs: index",
     .results = "result: i1",
     .attributes = "pred: #index.cmp_predicate",
     .format = "`` $pred `(` $lhs `,` $rhs `)` attr-dict",
     .traits = TN_PURE,
     .fold = fold_comparison},
    {.name = "sizeof", .results = "result: index", .format = "attr-dict", .traits = TN_PURE},
    {.name = "constant",
     .results = "result: index",
     .attributes = "value: index",
     .format = "attr-dict $value",
     .traits = TN_PURE | TN_CONSTANT,
     .name_values = name_constant},
    {.name = "bool.constant",
     .results = "result: i1",
     .attributes = "value: bool",
     .format = "attr-dict $value",
     .traits = TN_PURE | TN_CONSTANT,
     .name_values = name_bool},
    {0},
};

static tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  if (!tn_attr_is(value, TN_ATTR_INTEGER) || tn_attr_type(value) != type)
    return NULL;
  const char *name = is_index(type)                 ? "index.constant"
                     : tn_type_is_signless(type, 1) ? "index.bool.constant"
                     : tn_type_is_signless(type, 0) ? "arith.constant"
                                                    : NULL;
  return name ? TN_CREATE_VALUE(rewriter, name, .attrs = TN_SETTINGS({"value", value})) : NULL;
}

static const tn_enum_def enums[] = {
    {.name = "predicate", .cases = "eq ne slt sle sgt sge ult ule ugt uge", .width = 32},
    {0},
};

static const tn_data_def attributes[] = {
    {.name = "cmp_predicate", .parameters = "value: predicate", .format = "$value"},
    {0},
};

static const tn_inline_interface inlining = {.size = sizeof(inlining)};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "index",
    .summary = "Arithmetic on integers of the target's pointer width",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .attributes = attributes,
    .enums = enums,
    .interfaces = (const tn_interface[]){{TN_INLINE_INTERFACE, &inlining}, {0}},
    .create_constant = create_constant,
};

static const tn_rules_def canonicalization = {
    TN_RULES_SIZES,
    .name = "canonicalize/index",
    .text = canonicalize_rules,
    .file = "index/canonicalize.rules",
};

TN_PLUGIN("index", "1.0", "dialect:index rules:canonicalize/index needs dialect:arith") {
  return tn_register_dialect(plugin, &dialect) && tn_register_rules(plugin, &canonicalization);
}
