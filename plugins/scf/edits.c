// The edits that several patterns of the dialect have in common.
#include "scf.h"

void push_values(value_vector *vector, tn_values values) {
  TN_FOR_EACH (value, values)
    TN_PUSH(*vector, *value);
}

tn_value *create_constant(tn_rewriter *rewriter, tn_type type, int64_t value) {
  return TN_CREATE_VALUE(rewriter, "arith.constant", .results = TN_TYPES(type),
                         .attrs = TN_SETTINGS({"value", tn_integer_attr(type, value)}));
}

tn_value *bound_value(tn_rewriter *rewriter, tn_index bound) {
  tn_type index = tn_index_type(tn_rewriter_context(rewriter));
  return bound.value ? bound.value : create_constant(rewriter, index, bound.number);
}

tn_op *recreate(tn_rewriter *rewriter, tn_op *op, tn_values operands, tn_values models) {
  tn_insert_before(rewriter, op);
  tn_op *copy = TN_CREATE(rewriter, NULL, .kind = tn_op_kind(op), .operands = operands,
                          .results = tn_value_types(models), .attrs_from = op,
                          .region_count = tn_op_region_count(op));
  for (size_t i = 0; i < tn_op_region_count(op); i++)
    tn_move_blocks(rewriter, tn_op_region(op, i), tn_op_region(copy, i), NULL);
  return copy;
}

void replace_by_region(tn_rewriter *rewriter, tn_op *op, size_t region, tn_values arguments,
                       size_t skipped) {
  tn_op *end = terminator_of(op, region);
  tn_insert_before(rewriter, op);
  tn_inline_block(rewriter, tn_op_body(op, region), arguments);
  tn_replace(rewriter, op, values_after(tn_op_operands(end), skipped));
  tn_erase(rewriter, end);
}

bool redirect_uses(tn_rewriter *rewriter, tn_value *value, tn_value *replacement) {
  if (!tn_value_first_use(value) || value == replacement)
    return false;
  tn_replace_uses(rewriter, value, replacement);
  return true;
}
