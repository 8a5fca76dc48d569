// The math dialect: the functions of C's <math.h>, and a few on integers.
//
// A function with an exact result folds in every format. The others fold in f32 and f64 only, with
// the C library, which is also what a lowered program calls.
#include <math.h>

#include <tenon/tenon.h>

// The `data` of an op that folds. It has an `operation`, a `test`, or a pair of C functions.
typedef struct function {
  tn_operation operation;
  struct {
    tn_number_facts any_of;
    bool gives;
  } test;
  float (*unary_float)(float);
  double (*unary_double)(double);
  float (*binary_float)(float, float);
  double (*binary_double)(double, double);
} function;

// ---- Folders

static tn_attr compute_exactly(const tn_attr *numbers, tn_type type, const void *data) {
  const function *self = data;
  return tn_compute(self->operation, (tn_attrs){numbers, numbers[1] ? 2 : 1}, type);
}

static tn_attr classify(const tn_attr *numbers, tn_type type, const void *data) {
  const function *self = data;
  return tn_integer_attr(type, !!(tn_facts_of(numbers[0]) & self->test.any_of) == self->test.gives);
}

static tn_attr call_library(const tn_attr *numbers, tn_type type, const void *data) {
  const function *self = data;
  double x = tn_float_attr_value(numbers[0]), y = numbers[1] ? tn_float_attr_value(numbers[1]) : 0;
  double result = 0;
  if (tn_type_width(type) == 64)
    result = numbers[1] ? self->binary_double(x, y) : self->unary_double(x);
  else if (tn_type_width(type) == 32)
    result = numbers[1] ? self->binary_float((float)x, (float)y) : self->unary_float((float)x);
  else
    return NULL;
  return tn_float_attr(type, result);
}

static bool fold(tn_op *op, const tn_attr *constants, tn_folded *results) {
  const function *self = tn_op_definition(op)->data;
  tn_attrs operands = {constants, tn_op_operands(op).count};
  TN_FOR_EACH (constant, operands)
    if (tn_attr_is_named(*constant, "ub.poison")) {
      results->constant = *constant;
      return true;
    }
  tn_number_function compute = self->operation     ? compute_exactly
                               : self->test.any_of ? classify
                                                   : call_library;
  results->constant = tn_compute_with(compute, self, operands, tn_op_result_type(op, 0));
  return results->constant != NULL;
}

// The flags in `fastmath` mean what they do on the ops of arith.
static tn_outcome float_outcome(tn_op *op, const tn_attr *operands) {
  const tn_semantics_interface *arith =
      tn_kind_interface(tn_kind_named(tn_op_context(op), "arith.addf"), TN_SEMANTICS_INTERFACE);
  return arith ? arith->outcome(op, operands) : TN_OUTCOME_UNKNOWN;
}

static const tn_semantics_interface semantics = {sizeof(semantics), float_outcome};
static const tn_interface float_interfaces[] = {{TN_SEMANTICS_INTERFACE, &semantics}, {0}};

// ---- The ops

static bool verify_one_shape(tn_op *op) {
  return tn_type_is_shaped(tn_op_operand_type(op, 0)) ==
             tn_type_is_shaped(tn_op_operand_type(op, 1)) ||
         tn_op_error(op, "needs a base and a power of one shape");
}

static void name_sine_and_cosine(tn_namer *namer, tn_op *op) {
  tn_name_value(namer, tn_op_result(op, 0), "sin");
  tn_name_value(namer, tn_op_result(op, 1), "cos");
}

#define FASTMATH .attributes = "fastmath: #arith.fastmath = `#arith.fastmath<none>`"
#define FASTMATH_FORMAT " (`fastmath` `` $fastmath^)? attr-dict `:` "
#define TOTAL .traits = (TN_PURE | TN_ELEMENTWISE)

#define ON_INTEGERS(op_name, operand_list, head)                                                   \
  .name = (op_name), .operands = (operand_list), .results = "result: T",                           \
  .where = "T: like<signless | index>", .format = head " attr-dict `:` type($result)", TOTAL
#define ON_FLOATS(op_name, operand_list, head)                                                     \
  .name = (op_name), .operands = (operand_list), .results = "result: T",                           \
  .where = "T: like<float>", FASTMATH, .format = head FASTMATH_FORMAT "type($result)", TOTAL
#define COUNTING(op_name) ON_INTEGERS(op_name, "operand: T", "$operand")
#define UNARY(op_name) ON_FLOATS(op_name, "operand: T", "$operand")
#define BINARY(op_name) ON_FLOATS(op_name, "lhs: T, rhs: T", "$lhs `,` $rhs")
#define TEST(op_name)                                                                              \
  .name = (op_name), .operands = "operand: T", .results = "result: bool_like(T)",                  \
  .where = "T: like<float>", FASTMATH, .format = "$operand attr-dict `:` type($operand)", TOTAL

#define FOLDS(...) .fold = fold, .data = (&(const function){__VA_ARGS__})
#define FLOAT_FOLDS(...) FOLDS(__VA_ARGS__), .interfaces = float_interfaces
#define LIBRARY(c_name)                                                                            \
  UNARY(#c_name), FLOAT_FOLDS(.unary_float = c_name##f, .unary_double = (c_name))

static const tn_op_def ops[] = {
    {COUNTING("absi"), FOLDS(.operation = TN_ABSOLUTE)},
    {COUNTING("ctlz"), FOLDS(.operation = TN_LEADING_ZEROS)},
    {COUNTING("cttz"), FOLDS(.operation = TN_TRAILING_ZEROS)},
    {COUNTING("ctpop"), FOLDS(.operation = TN_POPULATION)},
    {ON_INTEGERS("ipowi", "lhs: T, rhs: T", "$lhs `,` $rhs"), FOLDS(.operation = TN_POWER)},

    {UNARY("absf"), FLOAT_FOLDS(.operation = TN_FLOAT_ABSOLUTE)},
    {UNARY("ceil"), FLOAT_FOLDS(.operation = TN_FLOAT_CEIL)},
    {UNARY("floor"), FLOAT_FOLDS(.operation = TN_FLOAT_FLOOR)},
    {UNARY("trunc"), FLOAT_FOLDS(.operation = TN_FLOAT_TRUNCATE)},
    {UNARY("round"), FLOAT_FOLDS(.operation = TN_FLOAT_ROUND)},
    {UNARY("roundeven"), FLOAT_FOLDS(.operation = TN_FLOAT_ROUND_EVEN)},
    {BINARY("copysign"), FLOAT_FOLDS(.operation = TN_FLOAT_COPY_SIGN)},

    {TEST("isfinite"), FLOAT_FOLDS(.test = {TN_IS_NAN | TN_IS_INFINITE, false})},
    {TEST("isinf"), FLOAT_FOLDS(.test = {TN_IS_INFINITE, true})},
    {TEST("isnan"), FLOAT_FOLDS(.test = {TN_IS_NAN, true})},
    {TEST("isnormal"), FLOAT_FOLDS(.test = {TN_IS_NORMAL, true})},

    {LIBRARY(acos)},
    {LIBRARY(acosh)},
    {LIBRARY(asin)},
    {LIBRARY(asinh)},
    {LIBRARY(atan)},
    {LIBRARY(atanh)},
    {LIBRARY(cbrt)},
    {LIBRARY(cos)},
    {LIBRARY(cosh)},
    {LIBRARY(erf)},
    {LIBRARY(erfc)},
    {LIBRARY(exp)},
    {LIBRARY(exp2)},
    {LIBRARY(expm1)},
    {LIBRARY(log)},
    {LIBRARY(log10)},
    {LIBRARY(log1p)},
    {LIBRARY(log2)},
    {LIBRARY(sin)},
    {LIBRARY(sinh)},
    {LIBRARY(sqrt)},
    {LIBRARY(tan)},
    {LIBRARY(tanh)},
    {BINARY("atan2"), FLOAT_FOLDS(.binary_float = atan2f, .binary_double = atan2)},
    {BINARY("powf"), FLOAT_FOLDS(.binary_float = powf, .binary_double = pow)},

    {UNARY("rsqrt")},
    {ON_FLOATS("fma", "a: T, b: T, c: T", "$a `,` $b `,` $c")},
    {ON_FLOATS("clampf", "value: T, min: T, max: T", "$value `to` ` ` `[` $min `,` $max `]`")},
    {.name = "sincos",
     .operands = "operand: T",
     .results = "sin: T, cos: T",
     .where = "T: like<float>",
     .format = "$operand" FASTMATH_FORMAT "type($operand)",
     .name_values = name_sine_and_cosine,
     FASTMATH,
     TOTAL},
    {.name = "fpowi",
     .operands = "lhs: T, rhs: like<signless | index>",
     .results = "result: T",
     .where = "T: like<float>",
     .format = "$lhs `,` $rhs" FASTMATH_FORMAT "type($lhs) `,` type($rhs)",
     .verify = verify_one_shape,
     FASTMATH,
     TOTAL},
    {0},
};

static tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  tn_kind like = tn_kind_named(tn_rewriter_context(rewriter), "arith.constant");
  return tn_create_constant(rewriter, like, value, type);
}

static const tn_inline_interface inlining = {.size = sizeof(inlining)};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "math",
    .summary = "Elementary functions of floats, and bit counts and powers of integers",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .interfaces = (const tn_interface[]){{TN_INLINE_INTERFACE, &inlining}, {0}},
    .create_constant = create_constant,
};

TN_PLUGIN("math", "1.0", "dialect:math needs dialect:arith") {
  return tn_register_dialect(plugin, &dialect);
}
