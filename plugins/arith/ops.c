// The arith dialect: its table, and the little of its syntax that a format cannot say.
#include "arith.h"

#include <inttypes.h>

#include <tenon/containers.h>
#include <tenon/interfaces.h>
#include <tenon/plugin.h>
#include <tenon/rewriter.h>
#include <tenon/syntax.h>
#include <tenon/text.h>

// ---- Names of values

enum { NAME_SIZE = 48 };

// Writes the digits so that they stop at `end`, and returns the first. Constants are so common that
// snprintf would be a large part of the printer's time.
static char *prepend_number(char *end, uint64_t number) {
  do
    *--end = (char)('0' + number % 10);
  while (number /= 10);
  return end;
}

// The text `-5 : i128` gives the name `c-5_i128`.
static void name_wide_integer(tn_namer *namer, tn_value *result, tn_attr value) {
  const char *text = tn_attr_text(value);
  size_t size = strlen(text) + 1;
  char *name = tn_allocate(size, 1);
  (void)snprintf(name, size, "c%.*s_%s", (int)strcspn(text, " "), text, strchr(text, 'i'));
  tn_name_value(namer, result, name);
  tn_free(name);
}

static void name_integer(tn_namer *namer, tn_value *result, tn_attr value) {
  char name[NAME_SIZE];
  char *start = &name[NAME_SIZE - 1];
  *start = '\0';
  tn_type type = tn_attr_type(value);
  if (tn_type_kind_of(type) == TN_TYPE_INTEGER) {
    start = prepend_number(start, tn_type_width(type));
    *--start = 'i';
    *--start = '_';
  }
  int64_t number = tn_integer_attr_value(value);
  start = prepend_number(start, number < 0 ? -(uint64_t)number : (uint64_t)number);
  if (number < 0)
    *--start = '-';
  *--start = 'c';
  tn_name_value(namer, result, start);
}

static void name_constant(tn_namer *namer, tn_op *op) {
  tn_attr value = tn_op_property(op, 0);
  tn_value *result = tn_op_result(op, 0);
  uint32_t width = tn_type_width(tn_value_type(result));
  if (!tn_attr_is(value, TN_ATTR_INTEGER))
    tn_name_value(namer, result, "cst");
  else if (width == 1)
    tn_name_value(namer, result, tn_integer_attr_value(value) ? "true" : "false");
  else if (width > 64)
    name_wide_integer(namer, result, value);
  else
    name_integer(namer, result, value);
}

static void name_sum(tn_namer *namer, tn_op *op) {
  tn_name_value(namer, tn_op_result(op, 0), "sum");
  tn_name_value(namer, tn_op_result(op, 1), "overflow");
}

static void name_halves(tn_namer *namer, tn_op *op) {
  tn_name_value(namer, tn_op_result(op, 0), "low");
  tn_name_value(namer, tn_op_result(op, 1), "high");
}

// A constant times the vector scale is `%c4_vscale`.
static void name_product(tn_namer *namer, tn_op *op) {
  if (tn_type_kind_of(tn_op_result_type(op, 0)) != TN_TYPE_INDEX)
    return;
  for (size_t side = 0; side < 2; side++) {
    tn_attr factor = tn_value_constant(tn_op_operand(op, side));
    if (!tn_attr_is(factor, TN_ATTR_INTEGER) ||
        !tn_op_is(tn_value_op(tn_op_operand(op, 1 - side)), "vector.vscale"))
      continue;
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof(name), "c%" PRId64 "_vscale", tn_integer_attr_value(factor));
    tn_name_value(namer, tn_op_result(op, 0), name);
  }
}

// ---- The types of a select: `T`, or `C, T` if the condition has a shape

static bool parse_select_types(tn_parser *parser, const char *const *fields) {
  tn_type condition = tn_integer_type(tn_parser_context(parser), 1);
  tn_type result = tn_parse_type(parser);
  if (result && tn_accept(parser, ",")) {
    condition = result;
    result = tn_parse_type(parser);
  }
  if (!result)
    return false;
  tn_parser_add_type(parser, fields[0], condition);
  tn_parser_add_type(parser, fields[1], result);
  return true;
}

static void print_select_types(tn_printer *printer, const char *const *fields) {
  (void)fields;
  const tn_op *op = tn_printer_op(printer);
  tn_type condition = tn_op_operand_type(op, 0);
  if (tn_type_is_shaped(condition)) {
    tn_print_type(printer, condition);
    tn_print(printer, ", ");
  }
  tn_print_type(printer, tn_op_result_type(op, 0));
}

// ---- Families of ops

#define INTEGERS "like<signless | index>"
#define FIXED_INTEGERS "like<signless>"
#define FLOATS "like<float>"
#define INDEX_CASTABLE INTEGERS " | memref<signless | index>"
#define BITCASTABLE "like<signless | float> | memref<signless | float>"

#define COMPUTES(...)                                                                              \
  .data = &(const arithmetic) { .operation = __VA_ARGS__ }
#define TOTAL (TN_PURE | TN_ELEMENTWISE)
#define SYMMETRIC (TOTAL | TN_COMMUTATIVE)

#define OVERFLOW "overflowFlags: #arith.overflow = `#arith.overflow<none>`"
#define OVERFLOW_FORMAT " (`overflow` `` $overflowFlags^)? "
#define FASTMATH "fastmath: #arith.fastmath = `#arith.fastmath<none>`"
#define FASTMATH_FORMAT " (`fastmath` `` $fastmath^)? "
#define OPTIONAL_FASTMATH "fastmath: #arith.fastmath?"
#define ROUNDING "roundingmode: rounding_mode?, " OPTIONAL_FASTMATH
#define ROUNDING_FORMAT " ($roundingmode^)?" FASTMATH_FORMAT

#define BINARY(op_name, constraint, flags_format)                                                  \
  .name = op_name, .operands = "lhs: T, rhs: T", .results = "result: T",                           \
  .where = "T: " constraint, .format = "$lhs `,` $rhs" flags_format "attr-dict `:` type($result)"
#define INTEGER(op_name) BINARY(op_name, INTEGERS, " "), .fold = fold_binary
#define WRAPPING(op_name)                                                                          \
  BINARY(op_name, INTEGERS, OVERFLOW_FORMAT), .attributes = OVERFLOW, .fold = fold_binary
#define EXACT(op_name)                                                                             \
  BINARY(op_name, INTEGERS, " (`exact` $isExact^)? "), .attributes = "isExact: unit",              \
                                                       .fold = fold_binary
#define DIVIDES                                                                                    \
  .traits = TN_NO_EFFECTS | TN_ELEMENTWISE, .is_speculatable = is_safe_division,                   \
  .interfaces = division_interfaces
#define EXTENDED_PRODUCT(op_name)                                                                  \
  .name = op_name, .operands = "lhs: T, rhs: T", .results = "low: T, high: T",                     \
  .where = "T: " INTEGERS, .format = "$lhs `,` $rhs attr-dict `:` type($lhs)",                     \
  .traits = SYMMETRIC, .name_values = name_halves, .fold = fold_extended_product
#define FLOAT(op_name, folder)                                                                     \
  BINARY(op_name, FLOATS, FASTMATH_FORMAT), .attributes = FASTMATH, .fold = folder,                \
                                            .interfaces = float_interfaces
#define NUMBER_CHOICE(op_name)                                                                     \
  BINARY(op_name, FLOATS, FASTMATH_FORMAT), .attributes = FASTMATH, .fold = fold_binary,           \
                                            .traits = SYMMETRIC,                                   \
                                            .interfaces = number_choice_interfaces
#define CAST(op_name, from, to, flags_format, verifier)                                            \
  .name = op_name, .operands = "in: " from, .results = "out: " to,                                 \
  .format = "$in" flags_format "attr-dict `:` type($in) `to` type($out)", .traits = TOTAL,         \
  .verify = verifier, .fold = fold_unary
#define SCALING_CAST(op_name, flags_format, verifier)                                              \
  .name = op_name, .operands = "in: " FLOATS ", scale: " FLOATS, .results = "out: " FLOATS,        \
  .format =                                                                                        \
      "$in `,` $scale" flags_format "attr-dict `:` type($in) `,` type($scale) `to` type($out)",    \
  .traits = TOTAL, .verify = verifier
#define COMPARISON(op_name, constraint, flags_format)                                              \
  .name = op_name, .operands = "lhs: T, rhs: T", .results = "result: bool_like(T)",                \
  .where = "T: " constraint,                                                                       \
  .format = "$predicate `,` $lhs `,` $rhs" flags_format "attr-dict `:` type($lhs)",                \
  .traits = TOTAL

// ---- The ops

static const tn_op_def integer_ops[] = {
    {WRAPPING("addi"), .traits = SYMMETRIC, .interfaces = wrapping_interfaces,
     COMPUTES(TN_ADD, .neutral = TN_IS_ZERO)},
    {WRAPPING("subi"), .traits = TOTAL, .interfaces = wrapping_interfaces,
     COMPUTES(TN_SUBTRACT, .neutral = TN_IS_ZERO, .with_itself = GIVES_ZERO)},
    {WRAPPING("muli"), .traits = SYMMETRIC, .interfaces = wrapping_interfaces,
     .name_values = name_product,
     COMPUTES(TN_MULTIPLY, .neutral = TN_IS_ONE, .absorbing = TN_IS_ZERO)},

    {EXACT("divsi"), DIVIDES, COMPUTES(TN_DIVIDE_SIGNED, .neutral = TN_IS_ONE)},
    {EXACT("divui"), DIVIDES, COMPUTES(TN_DIVIDE_UNSIGNED, .neutral = TN_IS_ONE)},
    {INTEGER("ceildivsi"), DIVIDES, COMPUTES(TN_CEIL_DIVIDE_SIGNED, .neutral = TN_IS_ONE)},
    {INTEGER("ceildivui"), DIVIDES, COMPUTES(TN_CEIL_DIVIDE_UNSIGNED, .neutral = TN_IS_ONE)},
    {INTEGER("floordivsi"), DIVIDES, COMPUTES(TN_FLOOR_DIVIDE_SIGNED, .neutral = TN_IS_ONE)},
    {INTEGER("remsi"), DIVIDES, COMPUTES(TN_REMAINDER_SIGNED, .cancelling = TN_IS_ONE)},
    {INTEGER("remui"), DIVIDES, COMPUTES(TN_REMAINDER_UNSIGNED, .cancelling = TN_IS_ONE)},

    {INTEGER("andi"), .traits = SYMMETRIC,
     COMPUTES(TN_AND, .neutral = TN_IS_ALL_ONES, .absorbing = TN_IS_ZERO,
              .with_itself = GIVES_ITSELF)},
    {INTEGER("ori"), .traits = SYMMETRIC,
     COMPUTES(TN_OR, .neutral = TN_IS_ZERO, .absorbing = TN_IS_ALL_ONES,
              .with_itself = GIVES_ITSELF)},
    {INTEGER("xori"), .traits = SYMMETRIC,
     COMPUTES(TN_XOR, .neutral = TN_IS_ZERO, .with_itself = GIVES_ZERO)},

    {WRAPPING("shli"), .traits = TOTAL, .interfaces = shift_interfaces,
     COMPUTES(TN_SHIFT_LEFT, .neutral = TN_IS_ZERO)},
    {EXACT("shrsi"), .traits = TOTAL, .interfaces = shift_interfaces,
     COMPUTES(TN_SHIFT_RIGHT_SIGNED, .neutral = TN_IS_ZERO)},
    {EXACT("shrui"), .traits = TOTAL, .interfaces = shift_interfaces,
     COMPUTES(TN_SHIFT_RIGHT_UNSIGNED, .neutral = TN_IS_ZERO)},

    {INTEGER("maxsi"), .traits = SYMMETRIC,
     COMPUTES(TN_MAX_SIGNED, .neutral = TN_IS_SIGNED_MIN, .absorbing = TN_IS_SIGNED_MAX,
              .with_itself = GIVES_ITSELF)},
    {INTEGER("minsi"), .traits = SYMMETRIC,
     COMPUTES(TN_MIN_SIGNED, .neutral = TN_IS_SIGNED_MAX, .absorbing = TN_IS_SIGNED_MIN,
              .with_itself = GIVES_ITSELF)},
    {INTEGER("maxui"), .traits = SYMMETRIC,
     COMPUTES(TN_MAX_UNSIGNED, .neutral = TN_IS_ZERO, .absorbing = TN_IS_ALL_ONES,
              .with_itself = GIVES_ITSELF)},
    {INTEGER("minui"), .traits = SYMMETRIC,
     COMPUTES(TN_MIN_UNSIGNED, .neutral = TN_IS_ALL_ONES, .absorbing = TN_IS_ZERO,
              .with_itself = GIVES_ITSELF)},

    {.name = "addui_extended",
     .operands = "lhs: T, rhs: T",
     .results = "sum: T, overflow: like<i1>",
     .where = "T: " INTEGERS,
     .format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
     .traits = SYMMETRIC,
     .name_values = name_sum,
     .fold = fold_extended_sum},
    {EXTENDED_PRODUCT("mulsi_extended"), COMPUTES(TN_MULTIPLY_HIGH_SIGNED)},
    {EXTENDED_PRODUCT("mului_extended"), COMPUTES(TN_MULTIPLY_HIGH_UNSIGNED)},

    {COMPARISON("cmpi", INTEGERS, " "), .attributes = "predicate: integer_predicate",
     .fold = fold_integer_comparison, COMPUTES(TN_EQUAL)},
    {0},
};

static const tn_op_def float_ops[] = {
    {FLOAT("addf", fold_binary), .traits = SYMMETRIC,
     COMPUTES(TN_FLOAT_ADD, .neutral = TN_IS_ZERO | TN_IS_NEGATIVE)},
    {FLOAT("subf", fold_binary), .traits = TOTAL,
     COMPUTES(TN_FLOAT_SUBTRACT, .neutral = TN_IS_ZERO, .never_neutral = TN_IS_NEGATIVE)},
    {FLOAT("mulf", fold_float_product), .traits = SYMMETRIC,
     COMPUTES(TN_FLOAT_MULTIPLY, .neutral = TN_IS_ONE)},
    {FLOAT("divf", fold_binary), .traits = TOTAL, COMPUTES(TN_FLOAT_DIVIDE, .neutral = TN_IS_ONE)},
    {FLOAT("remf", fold_binary), .traits = TOTAL, COMPUTES(TN_FLOAT_REMAINDER)},

    {FLOAT("maximumf", fold_binary), .traits = SYMMETRIC,
     COMPUTES(TN_FLOAT_MAXIMUM, .neutral = TN_IS_INFINITE | TN_IS_NEGATIVE,
              .with_itself = GIVES_ITSELF)},
    {FLOAT("minimumf", fold_binary), .traits = SYMMETRIC,
     COMPUTES(TN_FLOAT_MINIMUM, .neutral = TN_IS_INFINITE, .never_neutral = TN_IS_NEGATIVE,
              .with_itself = GIVES_ITSELF)},
    {NUMBER_CHOICE("maxnumf"),
     COMPUTES(TN_FLOAT_MAX_NUMBER, .neutral = TN_IS_NAN, .with_itself = GIVES_ITSELF)},
    {NUMBER_CHOICE("minnumf"),
     COMPUTES(TN_FLOAT_MIN_NUMBER, .neutral = TN_IS_NAN, .with_itself = GIVES_ITSELF)},

    {.name = "negf",
     .operands = "operand: T",
     .results = "result: T",
     .attributes = FASTMATH,
     .where = "T: " FLOATS,
     .format = "$operand" FASTMATH_FORMAT "attr-dict `:` type($result)",
     .traits = TOTAL,
     .fold = fold_unary,
     .interfaces = float_interfaces,
     COMPUTES(TN_FLOAT_NEGATE)},

    {COMPARISON("cmpf", FLOATS, FASTMATH_FORMAT),
     .attributes = "predicate: float_predicate, " FASTMATH, .fold = fold_float_comparison,
     .interfaces = float_interfaces, COMPUTES(TN_FLOAT_COMPARE)},
    {0},
};

static const tn_op_def casts[] = {
    {CAST("extsi", FIXED_INTEGERS, FIXED_INTEGERS, " ", verify_widening),
     COMPUTES(TN_RESIZE_SIGNED)},
    {CAST("extui", FIXED_INTEGERS, FIXED_INTEGERS, " ", verify_widening),
     COMPUTES(TN_RESIZE_UNSIGNED)},
    {CAST("trunci", FIXED_INTEGERS, FIXED_INTEGERS, OVERFLOW_FORMAT, verify_narrowing),
     .attributes = OVERFLOW, .interfaces = truncation_interfaces, COMPUTES(TN_RESIZE_UNSIGNED)},
    {CAST("index_cast", INDEX_CASTABLE, INDEX_CASTABLE, " ", verify_index_cast),
     COMPUTES(TN_RESIZE_SIGNED)},
    {CAST("index_castui", INDEX_CASTABLE, INDEX_CASTABLE, " ", verify_index_cast),
     COMPUTES(TN_RESIZE_UNSIGNED)},
    {CAST("bitcast", BITCASTABLE, BITCASTABLE, " ", verify_bitcast), COMPUTES(TN_BITCAST)},

    // The rounding mode may be the target's to choose, so only exact conversions fold.
    {CAST("extf", FLOATS, FLOATS, FASTMATH_FORMAT, verify_widening),
     .attributes = OPTIONAL_FASTMATH, .interfaces = float_interfaces,
     COMPUTES(TN_FLOAT_RESIZE_EXACTLY)},
    {CAST("truncf", FLOATS, FLOATS, ROUNDING_FORMAT, verify_narrowing), .attributes = ROUNDING,
     .interfaces = float_interfaces, COMPUTES(TN_FLOAT_RESIZE_EXACTLY)},
    {SCALING_CAST("scaling_extf", FASTMATH_FORMAT, verify_widening),
     .attributes = OPTIONAL_FASTMATH},
    {SCALING_CAST("scaling_truncf", ROUNDING_FORMAT, verify_narrowing), .attributes = ROUNDING},

    {CAST("sitofp", FIXED_INTEGERS, FLOATS, " ", verify_conversion), COMPUTES(TN_SIGNED_TO_FLOAT)},
    {CAST("uitofp", FIXED_INTEGERS, FLOATS, " ", verify_conversion),
     COMPUTES(TN_UNSIGNED_TO_FLOAT)},
    {CAST("fptosi", FLOATS, FIXED_INTEGERS, " ", verify_conversion),
     .interfaces = truncation_interfaces, COMPUTES(TN_FLOAT_TO_SIGNED)},
    {CAST("fptoui", FLOATS, FIXED_INTEGERS, " ", verify_conversion),
     .interfaces = truncation_interfaces, COMPUTES(TN_FLOAT_TO_UNSIGNED)},
    {0},
};

static const tn_op_def other_ops[] = {
    {.name = "constant",
     .results = "result: T",
     .attributes = "value: typed<T>",
     .format = "attr-dict $value",
     .traits = TN_PURE | TN_CONSTANT,
     .verify = verify_constant,
     .name_values = name_constant},
    {.name = "select",
     .operands = "condition: like<i1>, true_value: T, false_value: T",
     .results = "result: T",
     .format = "$condition `,` $true_value `,` $false_value attr-dict `:` "
               "custom<SelectTypes>(type($condition), type($result))",
     .traits = TOTAL,
     .verify = verify_select,
     .fold = fold_select,
     .interfaces = select_interfaces},
    {0},
};

// ---- The dialect

static const tn_enum_def enums[] = {
    {.name = "integer_predicate", .cases = "eq ne slt sle sgt sge ult ule ugt uge", .width = 64},
    {.name = "float_predicate",
     .cases = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true",
     .width = 64},
    {.name = "rounding_mode",
     .cases = "to_nearest_even downward upward toward_zero to_nearest_away",
     .width = 32},
    {.name = "overflow_flags", .cases = "none=0 nsw=1 nuw=2", .width = 32, .separator = ", "},
    {.name = "fastmath_flags",
     .cases = "none=0 reassoc=1 nnan=2 ninf=4 nsz=8 arcp=16 contract=32 afn=64 fast=127",
     .width = 32,
     .separator = ","},
    {0},
};

static const tn_data_def attributes[] = {
    {.name = "overflow", .parameters = "value: overflow_flags", .format = "`<` $value `>`"},
    {.name = "fastmath", .parameters = "value: fastmath_flags", .format = "`<` $value `>`"},
    {0},
};

static const tn_directive_def directives[] = {
    {"SelectTypes", parse_select_types, print_select_types},
    {0},
};

static tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  if (tn_attr_type(value) == type && !fault_of_constant(value))
    return TN_CREATE_VALUE(rewriter, "arith.constant", .results = TN_TYPES(type),
                           .attrs = TN_SETTINGS({"value", value}));
  if (is_poison(value))
    return TN_CREATE_VALUE(rewriter, "ub.poison", .results = TN_TYPES(type));
  return NULL;
}

static const tn_inline_interface inlining = {.size = sizeof(inlining)};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "arith",
    .summary = "Arithmetic on integers and floats",
    .ops = (const tn_op_def *const[]){integer_ops, float_ops, casts, other_ops, NULL},
    .attributes = attributes,
    .enums = enums,
    .directives = directives,
    .interfaces = (const tn_interface[]){{TN_INLINE_INTERFACE, &inlining}, {0}},
    .create_constant = create_constant,
};

TN_PLUGIN("arith", "1.0", "dialect:arith rules:canonicalize/arith") {
  return tn_register_dialect(plugin, &dialect) && tn_register_rules(plugin, &canonicalization);
}
