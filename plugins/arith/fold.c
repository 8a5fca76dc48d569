// Folders. They look only at an op's own operands; what needs the ops that define those is a rule
// in canonicalize.rules. What is undefined, such as a division by zero, is left as it is.
#include "arith.h"

static bool give_constant(tn_folded *result, tn_attr constant) {
  result->constant = constant;
  return constant != NULL;
}

static bool give_value(tn_folded *result, tn_value *value) {
  result->value = value;
  return true;
}

static bool has_facts(tn_number_facts facts, tn_number_facts needed) {
  return needed && (facts & needed) == needed;
}

// The operation on two constants, either of which may be unknown or poison.
static tn_attr compute_pair(tn_operation operation, const tn_attr *constants, tn_type type) {
  if (is_poison(constants[0]))
    return constants[0];
  if (is_poison(constants[1]))
    return constants[1];
  if (!constants[0] || !constants[1])
    return NULL;
  return tn_compute(operation, (tn_attrs){constants, 2}, type);
}

bool fold_unary(tn_op *op, const tn_attr *constants, tn_folded *results) {
  if (!constants[0] || is_poison(constants[0]))
    return give_constant(results, constants[0]);
  tn_type type = tn_op_result_type(op, 0);
  return give_constant(results, tn_compute(operation_of(op), (tn_attrs){constants, 1}, type));
}

// Folds a binary op by what is special about its operand at `side`.
static bool fold_identity(tn_op *op, const arithmetic *self, const tn_attr *constants, size_t side,
                          tn_folded *result) {
  if (!constants[side])
    return false;
  tn_number_facts facts = tn_facts_of(constants[side]);
  if (has_facts(facts, self->neutral) && !(facts & self->never_neutral))
    return give_value(result, tn_op_operand(op, 1 - side));
  if (has_facts(facts, self->absorbing))
    return give_value(result, tn_op_operand(op, side));
  return has_facts(facts, self->cancelling) &&
         give_constant(result, tn_integer_splat(tn_op_result_type(op, 0), 0));
}

bool fold_binary(tn_op *op, const tn_attr *constants, tn_folded *results) {
  const tn_op_def *definition = tn_op_definition(op);
  const arithmetic *self = definition->data;
  if ((constants[0] || constants[1]) &&
      (give_constant(results, compute_pair(self->operation, constants, tn_op_result_type(op, 0))) ||
       fold_identity(op, self, constants, 1, results) ||
       ((definition->traits & TN_COMMUTATIVE) && fold_identity(op, self, constants, 0, results))))
    return true;

  if (self->with_itself == NOTHING_SPECIAL || tn_op_operand(op, 0) != tn_op_operand(op, 1))
    return false;
  return self->with_itself == GIVES_ITSELF
             ? give_value(results, tn_op_operand(op, 0))
             : give_constant(results, tn_integer_splat(tn_op_result_type(op, 0), 0));
}

bool fold_float_product(tn_op *op, const tn_attr *constants, tn_folded *results) {
  if (fold_binary(op, constants, results))
    return true;
  // Without the flags, a product with zero could be NaN or the other zero.
  const uint64_t needed = NO_NANS | NO_SIGNED_ZEROS;
  return (tn_facts_of(constants[1]) & TN_IS_ZERO) &&
         (flags_of(op, "fastmath") & needed) == needed && give_constant(results, constants[1]);
}

bool fold_extended_sum(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_type carry_type = tn_op_result_type(op, 1);
  if (give_constant(&results[0], compute_pair(TN_ADD, constants, tn_op_result_type(op, 0)))) {
    tn_attr sum_and_term[] = {results[0].constant, constants[0]};
    return give_constant(&results[1], compute_pair(TN_LESS_UNSIGNED, sum_and_term, carry_type));
  }
  return (tn_facts_of(constants[1]) & TN_IS_ZERO) &&
         give_constant(&results[1], tn_integer_splat(carry_type, 0)) &&
         give_value(&results[0], tn_op_operand(op, 0));
}

bool fold_extended_product(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_type type = tn_op_result_type(op, 0);
  if (give_constant(&results[0], compute_pair(TN_MULTIPLY, constants, type)))
    return give_constant(&results[1], compute_pair(operation_of(op), constants, type));
  tn_number_facts facts = tn_facts_of(constants[1]);
  if (facts & TN_IS_ZERO)
    return give_constant(&results[0], constants[1]) && give_constant(&results[1], constants[1]);
  return (facts & TN_IS_ONE) && operation_of(op) == TN_MULTIPLY_HIGH_UNSIGNED &&
         give_constant(&results[1], tn_integer_splat(type, 0)) &&
         give_value(&results[0], tn_op_operand(op, 0));
}

bool fold_integer_comparison(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_type type = tn_op_result_type(op, 0);
  if (tn_op_operand(op, 0) != tn_op_operand(op, 1))
    return give_constant(results, compute_pair(comparison_of(op), constants, type));
  // A value compares with itself as any number does.
  tn_attr any = tn_integer_attr(tn_type_element(type), 0);
  return give_constant(results, tn_compute(comparison_of(op), TN_ATTRS(any, any), type));
}

bool fold_float_comparison(tn_op *op, const tn_attr *constants, tn_folded *results) {
  // Against a NaN, the other side makes no difference.
  tn_attr sides[] = {constants[0], constants[1]};
  for (size_t side = 0; side < 2; side++)
    if (tn_facts_of(constants[side]) & TN_IS_NAN)
      sides[1 - side] = constants[side];
  return give_constant(results, compute_pair(comparison_of(op), sides, tn_op_result_type(op, 0)));
}

static tn_attr select_number(const tn_attr *numbers, tn_type type, const void *data) {
  (void)type, (void)data;
  return tn_integer_attr_unsigned(numbers[0]) ? numbers[1] : numbers[2];
}

bool fold_select(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_values operands = tn_op_operands(op);
  tn_number_facts condition = tn_facts_of(constants[0]);
  size_t chosen = 0;
  if (operands.items[1] == operands.items[2] || (condition & TN_IS_ONE))
    chosen = 1;
  else if ((condition & TN_IS_ZERO) || is_poison(constants[1]))
    chosen = 2;
  else if (is_poison(constants[2]))
    chosen = 1;
  if (chosen)
    return give_value(results, operands.items[chosen]);
  return constants[0] &&
         give_constant(results, tn_compute_with(select_number, NULL, (tn_attrs){constants, 3},
                                                tn_op_result_type(op, 0)));
}
