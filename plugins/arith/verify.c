// What the table of ops cannot say about valid ops.
#include "arith.h"

static bool has_scalable_dimension(tn_type type) {
  if (tn_type_kind_of(type) != TN_TYPE_VECTOR)
    return false;
  for (size_t i = 0; i < tn_type_shape(type).count; i++)
    if (tn_vector_type_is_scalable(type, i))
      return true;
  return false;
}

const char *fault_of_constant(tn_attr value) {
  tn_type type = tn_attr_type(value);
  switch (tn_attr_kind_of(value)) {
  case TN_ATTR_INTEGER:
    if (tn_type_kind_of(type) == TN_TYPE_INTEGER && !tn_type_is_signless(type, 0))
      return "cannot make a signed or unsigned integer; use a signless type such as i32";
    return NULL;
  case TN_ATTR_FLOAT:
    return NULL;
  case TN_ATTR_DENSE_ELEMENTS:
  case TN_ATTR_DENSE_STRINGS:
  case TN_ATTR_DENSE_RESOURCE:
  case TN_ATTR_SPARSE_ELEMENTS:
    if (has_scalable_dimension(type) && !tn_splat_value(value))
      return "can fill a scalable vector only with one repeated element, as in dense<0>";
    return NULL;
  default:
    return "needs a value that is an integer, a float or elements";
  }
}

bool verify_constant(tn_op *op) {
  const char *fault = fault_of_constant(tn_op_property(op, 0));
  return !fault || tn_op_error(op, "%s", fault);
}

// ---- Casts

static tn_type source_type(const tn_op *op) { return tn_op_operand_type(op, 0); }
static uint32_t element_width(tn_type type) { return tn_type_width(tn_type_element(type)); }

// Whether the types are equal but for their elements.
static bool have_one_container(tn_type a, tn_type b) {
  return tn_type_with_element(a, tn_type_element(b)) == b &&
         tn_type_is_shaped(a) == tn_type_is_shaped(b);
}

// Whether two memrefs could have one shape at run time.
static bool are_compatible_memrefs(tn_type a, tn_type b) {
  if (tn_type_kind_of(a) != TN_TYPE_MEMREF || tn_type_kind_of(b) != TN_TYPE_MEMREF)
    return false;
  tn_integers from = tn_type_shape(a), to = tn_type_shape(b);
  if (from.count != to.count)
    return false;
  for (size_t i = 0; i < from.count; i++)
    if (from.items[i] != to.items[i] && from.items[i] != TN_DYNAMIC && to.items[i] != TN_DYNAMIC)
      return false;
  return true;
}

bool verify_conversion(tn_op *op) {
  tn_type from = source_type(op), to = tn_op_result_type(op, 0);
  if (tn_type_kind_of(from) == TN_TYPE_UNRANKED_TENSOR)
    return tn_op_error(op, "cannot cast a tensor without a rank");
  if (!have_one_container(from, to) && !are_compatible_memrefs(from, to))
    return tn_op_error(op, "changes only the element type; give its operand and result one shape");
  return true;
}

bool verify_widening(tn_op *op) {
  uint32_t from = element_width(source_type(op)), to = element_width(tn_op_result_type(op, 0));
  if (to <= from)
    return tn_op_error(op, "needs a result wider than its operand's %u bits, not of %u", from, to);
  return verify_conversion(op);
}

bool verify_narrowing(tn_op *op) {
  uint32_t from = element_width(source_type(op)), to = element_width(tn_op_result_type(op, 0));
  if (to >= from)
    return tn_op_error(op, "needs a result narrower than its operand's %u bits, not of %u", from,
                       to);
  return verify_conversion(op);
}

bool verify_index_cast(tn_op *op) {
  if (tn_type_kind_of(tn_type_element(source_type(op))) ==
      tn_type_kind_of(tn_type_element(tn_op_result_type(op, 0))))
    return tn_op_error(op, "needs 'index' on one side and an integer on the other");
  return verify_conversion(op);
}

bool verify_bitcast(tn_op *op) {
  uint32_t from = element_width(source_type(op)), to = element_width(tn_op_result_type(op, 0));
  if (from != to)
    return tn_op_error(op, "cannot change the width of its operand from %u to %u bits", from, to);
  return verify_conversion(op);
}

bool verify_select(tn_op *op) {
  tn_type condition = source_type(op);
  if (tn_type_is_shaped(condition) && !have_one_container(tn_op_result_type(op, 0), condition))
    return tn_op_error(op, "needs a condition that is i1, or has the shape of the result");
  return true;
}
