// When arithmetic traps or gives poison: for passes that would run it early, and for the rule
// checker.
#include "arithmetic.h"

enum { NO_SIGNED_WRAP = 1, NO_UNSIGNED_WRAP = 2 };
enum { NO_NANS = 1, NO_INFINITIES = 2, NO_SIGNED_ZEROS = 4 };

static bool is_signed_division(const tn_op *op) {
  return operation_of(op) == TN_DIVIDE_SIGNED || operation_of(op) == TN_REMAINDER_SIGNED;
}

// A division or a remainder traps on zero, and a signed one may overflow on -1.
bool has_safe_divisor(const tn_op *op) {
  const tn_value *divisor = tn_op_operand(op, 1);
  tn_attr number = tn_splat_value(as_numbers(tn_value_constant(divisor), tn_value_type(divisor)));
  tn_number_facts traps = TN_IS_ZERO | (is_signed_division(op) ? TN_IS_ALL_ONES : 0);
  return number && !(tn_facts_of(number) & traps);
}

static tn_outcome poison_if(bool condition) {
  return condition ? TN_OUTCOME_POISON : TN_OUTCOME_FOLDED;
}

static bool promises(const tn_op *op, int64_t flag) {
  return case_of(tn_op_attr(op, "overflowFlags")) & flag;
}

static tn_outcome integer_outcome(tn_op *op, const tn_attr *operands) {
  tn_operation operation = operation_of(op);
  tn_attr left = operands[0], right = operands[1];
  tn_type type = tn_op_result_type(op, 0);
  tn_attr result = tn_compute(operation, TN_ATTRS(left, right), type);
  bool is_shift = operation == TN_SHIFT_RIGHT_SIGNED || operation == TN_SHIFT_RIGHT_UNSIGNED;
  return poison_if(
      !result || (promises(op, NO_SIGNED_WRAP) && tn_wraps(operation, left, right, TN_SIGNED)) ||
      (promises(op, NO_UNSIGNED_WRAP) && tn_wraps(operation, left, right, TN_UNSIGNED)) ||
      (tn_op_attr(op, "isExact") &&
       tn_compute(is_shift ? TN_SHIFT_LEFT : TN_MULTIPLY, TN_ATTRS(result, right), type) != left) ||
      (tn_op_attr(op, "isDisjoint") && tn_compute(TN_XOR, TN_ATTRS(left, right), type) != result));
}

static tn_outcome division_outcome(tn_op *op, const tn_attr *operands) {
  tn_number_facts divisor = tn_facts_of(operands[1]);
  bool overflows = is_signed_division(op) && (divisor & TN_IS_ALL_ONES) &&
                   (!operands[0] || (tn_facts_of(operands[0]) & TN_IS_SIGNED_MIN));
  return !operands[1] || (divisor & TN_IS_ZERO) || overflows ? TN_OUTCOME_UNDEFINED
                                                             : integer_outcome(op, operands);
}

static tn_outcome conversion_outcome(tn_op *op, const tn_attr *operands) {
  tn_attr source = operands[0];
  tn_attr result = tn_compute(operation_of(op), TN_ATTRS(source), tn_op_result_type(op, 0));
  tn_type from = tn_op_operand_type(op, 0);
  return poison_if(!result ||
                   (tn_op_attr(op, "nonNeg") && (tn_facts_of(source) & TN_IS_NEGATIVE)) ||
                   (promises(op, NO_SIGNED_WRAP) &&
                    tn_compute(TN_RESIZE_SIGNED, TN_ATTRS(result), from) != source) ||
                   (promises(op, NO_UNSIGNED_WRAP) &&
                    tn_compute(TN_RESIZE_UNSIGNED, TN_ATTRS(result), from) != source));
}

// The outcome under the op's fast-math flags, given the facts of all numbers that it touches.
static tn_outcome fastmath_outcome(const tn_op *op, tn_number_facts facts) {
  int64_t flags = case_of(tn_op_attr(op, "fastmathFlags"));
  if (((flags & NO_NANS) && (facts & TN_IS_NAN)) ||
      ((flags & NO_INFINITIES) && (facts & TN_IS_INFINITE)))
    return TN_OUTCOME_POISON;
  if (flags & ~(NO_NANS | NO_INFINITIES | NO_SIGNED_ZEROS))
    return TN_OUTCOME_UNKNOWN;
  return flags & NO_SIGNED_ZEROS ? TN_OUTCOME_EITHER_ZERO : TN_OUTCOME_FOLDED;
}

static tn_outcome float_outcome(tn_op *op, const tn_attr *operands) {
  tn_attr last = operands[tn_op_operands(op).count - 1];
  tn_folded result = {0};
  if (!operands[0] || !last)
    return TN_OUTCOME_POISON;
  tn_op_definition(op)->fold(op, operands, &result);
  return fastmath_outcome(op, tn_facts_of(operands[0]) | tn_facts_of(last) |
                                  tn_facts_of(result.constant));
}

// Poison on the side that is not chosen does no harm.
static tn_outcome select_outcome(tn_op *op, const tn_attr *operands) {
  tn_attr chosen = operands[0] ? operands[case_of(operands[0]) ? 1 : 2] : NULL;
  return chosen ? fastmath_outcome(op, tn_facts_of(chosen)) : TN_OUTCOME_POISON;
}

#define SEMANTICS(kind)                                                                            \
  static const tn_semantics_interface kind##_table = {sizeof(tn_semantics_interface),              \
                                                      kind##_outcome};                             \
  const tn_interface kind##_semantics[] = {{TN_SEMANTICS_INTERFACE, &kind##_table}, {0}}

SEMANTICS(integer);
SEMANTICS(division);
SEMANTICS(conversion);
SEMANTICS(float);
SEMANTICS(select);
