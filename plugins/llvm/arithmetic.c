// Arithmetic, comparisons, casts and select.
#include "arithmetic.h"

static tn_attr numbers_at(const tn_op *op, const tn_attr *constants, size_t index) {
  return constants[index] ? as_numbers(constants[index], tn_op_operand_type(op, index)) : NULL;
}

// ---- Folding. Where a flag makes the result poison, the plain result stands for it.

static bool fold_numbers(tn_op *op, const tn_attr *constants, tn_operation operation,
                         tn_folded *results) {
  tn_attr numbers[2];
  size_t count = tn_op_operands(op).count;
  for (size_t i = 0; i < count; i++)
    if (!(numbers[i] = numbers_at(op, constants, i)))
      return false;
  tn_type type = tn_op_result_type(op, 0);
  return tn_type_width(tn_type_element(type)) &&
         fold_to_constant(results, tn_compute(operation, (tn_attrs){numbers, count}, type));
}

static bool fold_operation(tn_op *op, const tn_attr *constants, tn_folded *results) {
  return constants[0] && fold_numbers(op, constants, operation_of(op), results);
}

// The constants that leave the other operand as it is, and those that are the result themselves.
static const struct identity {
  tn_number_facts neutral, absorbing;
  bool is_symmetric;
} identities[TN_POWER] = {
    [TN_ADD] = {TN_IS_ZERO, 0, true},
    [TN_SUBTRACT] = {TN_IS_ZERO, 0, false},
    [TN_MULTIPLY] = {TN_IS_ONE, TN_IS_ZERO, true},
    [TN_DIVIDE_SIGNED] = {TN_IS_ONE, 0, false},
    [TN_DIVIDE_UNSIGNED] = {TN_IS_ONE, 0, false},
    [TN_AND] = {TN_IS_ALL_ONES, TN_IS_ZERO, true},
    [TN_OR] = {TN_IS_ZERO, TN_IS_ALL_ONES, true},
    [TN_XOR] = {TN_IS_ZERO, 0, true},
    [TN_SHIFT_LEFT] = {TN_IS_ZERO, 0, false},
    [TN_SHIFT_RIGHT_SIGNED] = {TN_IS_ZERO, 0, false},
    [TN_SHIFT_RIGHT_UNSIGNED] = {TN_IS_ZERO, 0, false},
};

static bool fold_integers(tn_op *op, const tn_attr *constants, tn_folded *results) {
  if (!constants[0] && !constants[1])
    return false;
  tn_operation operation = operation_of(op);
  if (fold_numbers(op, constants, operation, results))
    return true;
  const struct identity *laws = &identities[operation];
  for (size_t side = laws->is_symmetric ? 0 : 1; side < 2; side++) {
    tn_attr numbers = numbers_at(op, constants, side);
    tn_number_facts facts = tn_facts_of(numbers);
    if (facts & laws->neutral)
      return fold_to_value(results, tn_op_operand(op, 1 - side));
    if (facts & laws->absorbing)
      return fold_to_constant(results, numbers);
  }
  return false;
}

static bool is_null_against_stack(const tn_op *op, const tn_attr *constants, size_t null_side) {
  return tn_attr_is_named(constants[null_side], "llvm.zero") &&
         tn_op_is(tn_value_op(tn_op_operand(op, 1 - null_side)), "llvm.alloca") &&
         address_space(tn_op_operand_type(op, 0)) == 0;
}

static bool fold_integer_comparison(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_operation operation = TN_EQUAL + case_of(tn_op_property(op, 0));
  bool is_equality = operation == TN_EQUAL || operation == TN_NOT_EQUAL, holds = false;
  if (tn_op_operand(op, 0) == tn_op_operand(op, 1))
    holds = is_equality ? operation == TN_EQUAL : (operation - TN_EQUAL) % 2; // sle, sge, ule, uge
  else if (is_equality &&
           (is_null_against_stack(op, constants, 0) || is_null_against_stack(op, constants, 1)))
    holds = operation == TN_NOT_EQUAL;
  else
    return constants[0] && fold_numbers(op, constants, operation, results);
  return fold_to_constant(results, tn_integer_splat(tn_op_result_type(op, 0), holds));
}

static bool fold_float_comparison(tn_op *op, const tn_attr *constants, tn_folded *results) {
  return fold_numbers(op, constants, TN_FLOAT_COMPARE + case_of(tn_op_property(op, 0)), results);
}

// The casts that take any width are not checked for shapes, and LLVM refuses what does not fit.
static bool fold_conversion(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_type type = tn_op_result_type(op, 0);
  return constants[0] &&
         tn_type_with_element(tn_op_operand_type(op, 0), tn_type_element(type)) == type &&
         fold_operation(op, constants, results);
}

// A cast to the type that the value has, or had before a cast of the same kind.
static bool fold_lossless_cast(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  tn_value *source = tn_op_operand(op, 0);
  const tn_op *earlier = tn_value_op(source);
  if (tn_value_type(source) != tn_op_result_type(op, 0) && earlier &&
      tn_op_kind(earlier) == tn_op_kind(op))
    source = tn_op_operand(earlier, 0);
  return tn_value_type(source) == tn_op_result_type(op, 0) && fold_to_value(results, source);
}

static bool fold_bitcast(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_type from = tn_op_operand_type(op, 0), to = tn_op_result_type(op, 0);
  return fold_lossless_cast(op, constants, results) ||
         (tn_type_width(from) && tn_type_width(from) == tn_type_width(to) &&
          fold_numbers(op, constants, TN_BITCAST, results));
}

static bool fold_select(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_number_facts facts = tn_facts_of(numbers_at(op, constants, 0));
  if ((facts & TN_IS_ONE) || tn_op_operand(op, 1) == tn_op_operand(op, 2))
    return fold_to_value(results, tn_op_operand(op, 1));
  return (facts & TN_IS_ZERO) && fold_to_value(results, tn_op_operand(op, 2));
}

// ---- Verifying

static bool verify_extension(tn_op *op) {
  tn_type from = tn_op_operand_type(op, 0), to = tn_op_result_type(op, 0);
  if (tn_type_with_element(from, tn_type_element(to)) != to)
    return tn_op_error(op, "input and output must be scalars, or vectors of one shape");
  return tn_type_width(tn_type_element(to)) > tn_type_width(tn_type_element(from)) ||
         tn_op_error(op, "integer width of the output type is smaller or equal to the integer "
                         "width of the input type");
}

static bool verify_bitcast(tn_op *op) {
  tn_type from = tn_op_operand_type(op, 0), to = tn_op_result_type(op, 0);
  if (is_pointer(tn_type_element(from)) != is_pointer(tn_type_element(to)))
    return tn_op_error(op, "can only cast pointers from and to pointers");
  if (!is_pointer(tn_type_element(to)))
    return true;
  if (is_vector(from) != is_vector(to))
    return tn_op_error(op, "cannot cast between a pointer and a vector of pointers");
  return address_space(tn_type_element(from)) == address_space(tn_type_element(to)) ||
         tn_op_error(op, "cannot cast pointers of different address spaces, use "
                         "'llvm.addrspacecast' instead");
}

bool verify_dereferenceable(tn_op *op) {
  return is_pointer(tn_op_result_type(op, 0)) || !tn_op_attr(op, "dereferenceable") ||
         tn_op_error(op, "expected op to return a single LLVM pointer type");
}

// ---- The table

#define OPERATION(operation)                                                                       \
  .data = &(const tn_operation) { operation }
#define OVERFLOW_FORMAT "(`overflow` `<` $overflowFlags^ `>`)? "

#define BINARY(op_name, class, operation, before, after, ...)                                      \
  {                                                                                                \
    op_name, "lhs: T, rhs: T", "res: T",                                                           \
        .where = "T: " class, .format = before "$lhs `,` $rhs " after "attr-dict `:` type($res)",  \
        OPERATION(operation), __VA_ARGS__                                                          \
  }
#define INTEGER(op_name, operation, before, after, ...)                                            \
  BINARY(op_name, "integers", operation, before, after, .fold = fold_integers, __VA_ARGS__)
#define WRAPPING(op_name, operation, more_traits)                                                  \
  INTEGER(op_name, operation, "", OVERFLOW_FORMAT, .attributes = "overflowFlags: Overflow = none", \
          .traits = TN_PURE | (more_traits), .interfaces = integer_semantics)
#define EXACT(op_name, operation, ...)                                                             \
  INTEGER(op_name, operation, "(`exact` $isExact^)? ", "", .attributes = "isExact: unit",          \
          __VA_ARGS__)
#define NEVER_TRAPS .traits = TN_PURE, .interfaces = integer_semantics
#define MAY_TRAP                                                                                   \
  .traits = TN_NO_EFFECTS, .is_speculatable = has_safe_divisor, .interfaces = division_semantics
#define FLOAT(op_name, operation)                                                                  \
  BINARY(op_name, "floats", operation, "", "", .attributes = FASTMATH, .traits = TN_PURE,          \
         .fold = fold_operation, .interfaces = float_semantics)

#define CAST(op_name, from, to, before, after, ...)                                                \
  {                                                                                                \
    op_name, "arg: " from, "res: " to,                                                             \
        .traits = TN_PURE,                                                                         \
        .format = before "$arg " after "attr-dict `:` type($arg) `to` type($res)", __VA_ARGS__     \
  }
#define CONVERSION(op_name, from, to, operation, ...)                                              \
  CAST(op_name, from, to, "", "", .fold = fold_conversion, .interfaces = conversion_semantics,     \
       OPERATION(operation), __VA_ARGS__)
#define FROM_UNSIGNED(op_name, to, operation, ...)                                                 \
  CAST(op_name, "integers", to, "(`nneg` $nonNeg^)? ", "", .attributes = "nonNeg: unit",           \
       .fold = fold_conversion, .interfaces = conversion_semantics, OPERATION(operation),          \
       __VA_ARGS__)

#define COMPARISON(op_name, class, fields, ...)                                                    \
  {                                                                                                \
    op_name, "lhs: T, rhs: T", "res: bool_like(T)", fields,                                        \
        .where = "T: " class,                                                                      \
        .format = "`` custom<BeforeString>() $predicate $lhs `,` $rhs attr-dict `:` type($lhs)",   \
        .traits = TN_PURE, __VA_ARGS__                                                             \
  }

const tn_op_def arithmetic_ops[] = {
    WRAPPING("add", TN_ADD, TN_COMMUTATIVE),
    WRAPPING("sub", TN_SUBTRACT, 0),
    WRAPPING("mul", TN_MULTIPLY, TN_COMMUTATIVE),
    WRAPPING("shl", TN_SHIFT_LEFT, 0),
    EXACT("lshr", TN_SHIFT_RIGHT_UNSIGNED, NEVER_TRAPS),
    EXACT("ashr", TN_SHIFT_RIGHT_SIGNED, NEVER_TRAPS),
    EXACT("udiv", TN_DIVIDE_UNSIGNED, MAY_TRAP),
    EXACT("sdiv", TN_DIVIDE_SIGNED, MAY_TRAP),
    INTEGER("urem", TN_REMAINDER_UNSIGNED, "", "", MAY_TRAP),
    INTEGER("srem", TN_REMAINDER_SIGNED, "", "", MAY_TRAP),
    INTEGER("and", TN_AND, "", "", NEVER_TRAPS),
    INTEGER("xor", TN_XOR, "", "", NEVER_TRAPS),
    INTEGER("or", TN_OR, "(`disjoint` $isDisjoint^)? ", "", .attributes = "isDisjoint: unit",
            NEVER_TRAPS),

    FLOAT("fadd", TN_FLOAT_ADD),
    FLOAT("fsub", TN_FLOAT_SUBTRACT),
    FLOAT("fmul", TN_FLOAT_MULTIPLY),
    FLOAT("fdiv", TN_FLOAT_DIVIDE),
    FLOAT("frem", TN_FLOAT_REMAINDER),
    {"fneg", "operand: T", "res: T", FASTMATH, .where = "T: floats",
     .format = "$operand attr-dict `:` type($res)", .traits = TN_PURE, .fold = fold_operation,
     .interfaces = float_semantics, OPERATION(TN_FLOAT_NEGATE)},

    COMPARISON("icmp", "integers | pointers", "predicate: IntegerPredicate",
               .fold = fold_integer_comparison),
    COMPARISON("fcmp", "floats", "predicate: FloatPredicate, " FASTMATH,
               .fold = fold_float_comparison, .interfaces = float_semantics),

    CONVERSION("sext", "integers", "integers", TN_RESIZE_SIGNED, .verify = verify_extension),
    FROM_UNSIGNED("zext", "integers", TN_RESIZE_UNSIGNED, .verify = verify_extension),
    CAST("trunc", "integers", "integers", "", OVERFLOW_FORMAT,
         .attributes = "overflowFlags: Overflow = none", .fold = fold_conversion,
         .interfaces = conversion_semantics, OPERATION(TN_RESIZE_UNSIGNED)),
    CONVERSION("sitofp", "integers", "floats", TN_SIGNED_TO_FLOAT, ),
    FROM_UNSIGNED("uitofp", "floats", TN_UNSIGNED_TO_FLOAT, ),
    CONVERSION("fptosi", "floats", "integers", TN_FLOAT_TO_SIGNED, ),
    CONVERSION("fptoui", "floats", "integers", TN_FLOAT_TO_UNSIGNED, ),
    CONVERSION("fpext", "floats", "floats", TN_FLOAT_RESIZE, ),
    CONVERSION("fptrunc", "floats", "floats", TN_FLOAT_RESIZE, ),
    CAST("ptrtoint", "pointers", "integers", "", "", ),
    CAST("inttoptr", "integers", "pointers", "", "(`dereferenceable` `` $dereferenceable^)? ",
         .attributes = "dereferenceable: #llvm.dereferenceable?", .verify = verify_dereferenceable),
    CAST("bitcast", "non_aggregate", "non_aggregate", "", "", .verify = verify_bitcast,
         .fold = fold_bitcast, .interfaces = INTERFACES({TN_ACCESS_INTERFACE, &forward_access})),
    CAST("addrspacecast", "pointers", "pointers", "", "", .fold = fold_lossless_cast,
         .interfaces = INTERFACES({TN_ACCESS_INTERFACE, &forward_access},
                                  {TN_VIEW_INTERFACE, &first_operand_view})),

    {"select", "condition: booleans, trueValue: T, falseValue: T", "res: T", FASTMATH,
     .where = "T: llvm_type",
     .format =
         "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)",
     .traits = TN_PURE, .fold = fold_select, .interfaces = select_semantics},
    {"freeze", "val: T", "res: T", .where = "T: llvm_type",
     .format = "$val attr-dict `:` type($val)", .traits = TN_PURE},
    {0},
};
