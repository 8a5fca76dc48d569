// When ops trap or give poison: for passes that would run them early, and for the rule checker.
#include "arith.h"

static bool is_signed_division(const tn_op *op) {
  tn_operation operation = operation_of(op);
  return operation != TN_DIVIDE_UNSIGNED && operation != TN_CEIL_DIVIDE_UNSIGNED &&
         operation != TN_REMAINDER_UNSIGNED;
}

// A signed remainder by -1 counts as a trap too, as it does on the machines that it is lowered to.
bool is_safe_division(const tn_op *op) {
  tn_attr divisor = tn_splat_value(tn_value_constant(tn_op_operand(op, 1)));
  tn_number_facts traps = TN_IS_ZERO | (is_signed_division(op) ? TN_IS_ALL_ONES : 0);
  return divisor && !(tn_facts_of(divisor) & traps);
}

static tn_outcome poison_if(bool condition) {
  return condition ? TN_OUTCOME_POISON : TN_OUTCOME_FOLDED;
}

// Whether the op is marked `exact`, and `inverse` does not bring its left operand back.
static bool is_inexact(const tn_op *op, const tn_attr *operands, tn_operation inverse) {
  if (!tn_op_attr(op, "isExact"))
    return false;
  tn_attr result = combine(operation_of(op), operands[0], operands[1]);
  return combine(inverse, result, operands[1]) != operands[0];
}

static tn_outcome wrapping_outcome(tn_op *op, const tn_attr *operands) {
  if (!operands[0] || !operands[1])
    return TN_OUTCOME_POISON;
  uint64_t flags = flags_of(op, "overflowFlags");
  tn_operation operation = operation_of(op);
  return poison_if(
      ((flags & NO_SIGNED_WRAP) && tn_wraps(operation, operands[0], operands[1], TN_SIGNED)) ||
      ((flags & NO_UNSIGNED_WRAP) && tn_wraps(operation, operands[0], operands[1], TN_UNSIGNED)));
}

static tn_outcome shift_outcome(tn_op *op, const tn_attr *operands) {
  if (!operands[0] || !combine(operation_of(op), operands[0], operands[1]) ||
      is_inexact(op, operands, TN_SHIFT_LEFT))
    return TN_OUTCOME_POISON;
  return wrapping_outcome(op, operands);
}

static tn_outcome division_outcome(tn_op *op, const tn_attr *operands) {
  tn_number_facts divisor = tn_facts_of(operands[1]);
  bool could_be_least = !operands[0] || (tn_facts_of(operands[0]) & TN_IS_SIGNED_MIN);
  if (!operands[1] || (divisor & TN_IS_ZERO) ||
      (is_signed_division(op) && could_be_least && (divisor & TN_IS_ALL_ONES)))
    return TN_OUTCOME_UNDEFINED;
  return poison_if(!operands[0] || is_inexact(op, operands, TN_MULTIPLY));
}

// For the casts to an integer that may be too narrow.
static tn_outcome truncation_outcome(tn_op *op, const tn_attr *operands) {
  tn_attrs source = {operands, 1};
  tn_attr result = tn_compute(operation_of(op), source, tn_op_result_type(op, 0));
  if (!result)
    return TN_OUTCOME_POISON;
  uint64_t flags = flags_of(op, "overflowFlags");
  tn_type wide = tn_attr_type(operands[0]);
  return poison_if(((flags & NO_SIGNED_WRAP) &&
                    tn_compute(TN_RESIZE_SIGNED, TN_ATTRS(result), wide) != operands[0]) ||
                   ((flags & NO_UNSIGNED_WRAP) &&
                    tn_compute(TN_RESIZE_UNSIGNED, TN_ATTRS(result), wide) != operands[0]));
}

// It takes any op with a `fastmath` property, a folder and one result; the math dialect uses it
// too.
static tn_outcome float_outcome(tn_op *op, const tn_attr *operands) {
  tn_number_facts seen = 0;
  for (size_t i = 0; i < tn_op_operands(op).count; i++) {
    if (!operands[i])
      return TN_OUTCOME_POISON;
    seen |= tn_facts_of(operands[i]);
  }
  tn_folded result = {0};
  if (tn_op_definition(op)->fold(op, operands, &result))
    seen |= tn_facts_of(result.constant);

  uint64_t flags = flags_of(op, "fastmath");
  if (((flags & NO_NANS) && (seen & TN_IS_NAN)) ||
      ((flags & NO_INFINITIES) && (seen & TN_IS_INFINITE)))
    return TN_OUTCOME_POISON;
  if (flags & ~(uint64_t)(NO_NANS | NO_INFINITIES | NO_SIGNED_ZEROS))
    return TN_OUTCOME_UNKNOWN;
  return flags & NO_SIGNED_ZEROS ? TN_OUTCOME_EITHER_ZERO : TN_OUTCOME_FOLDED;
}

// Of two zeros, `maxnumf` and `minnumf` may give either.
static tn_outcome number_choice_outcome(tn_op *op, const tn_attr *operands) {
  tn_outcome outcome = float_outcome(op, operands);
  bool is_tie = operands[0] != operands[1] &&
                (tn_facts_of(operands[0]) & tn_facts_of(operands[1]) & TN_IS_ZERO);
  return outcome == TN_OUTCOME_FOLDED && is_tie ? TN_OUTCOME_EITHER_ZERO : outcome;
}

// Poison on the side that is not chosen does no harm.
static tn_outcome select_outcome(tn_op *op, const tn_attr *operands) {
  (void)op;
  return poison_if(!operands[0] || !operands[tn_integer_attr_unsigned(operands[0]) ? 1 : 2]);
}

#define SEMANTICS(outcome)                                                                         \
  {                                                                                                \
    {TN_SEMANTICS_INTERFACE,                                                                       \
     &(const tn_semantics_interface){sizeof(tn_semantics_interface), outcome}},                    \
    {                                                                                              \
      0                                                                                            \
    }                                                                                              \
  }

const tn_interface wrapping_interfaces[] = SEMANTICS(wrapping_outcome);
const tn_interface shift_interfaces[] = SEMANTICS(shift_outcome);
const tn_interface division_interfaces[] = SEMANTICS(division_outcome);
const tn_interface truncation_interfaces[] = SEMANTICS(truncation_outcome);
const tn_interface float_interfaces[] = SEMANTICS(float_outcome);
const tn_interface number_choice_interfaces[] = SEMANTICS(number_choice_outcome);
const tn_interface select_interfaces[] = SEMANTICS(select_outcome);
