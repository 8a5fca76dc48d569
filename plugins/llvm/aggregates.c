// Ops that take structs, arrays and vectors apart and put them together.
#include "aggregates.h"

// The type at `position` within `type`, or NULL.
static tn_type type_at(tn_type type, tn_integers position) {
  TN_FOR_EACH (index, position) {
    if (!is_aggregate(type) || (uint64_t)*index >= member_count(type))
      return NULL;
    type = member_type(type, (uint64_t)*index);
  }
  return type;
}

#define NO_SUCH_MEMBER "the position is out of bounds, or goes into what is no struct or array"

// Reads the type of `fields[0]`, and gives `fields[1]` the type at `position` within it.
bool parse_container_type(tn_parser *parser, const char *const *fields) {
  tn_location start = tn_parser_location(parser);
  if (!tn_parse_field_types(parser, fields[0]))
    return false;
  tn_type type = type_at(tn_parser_types(parser, fields[0]).items[0],
                         tn_dense_array_attr_items(tn_parser_attr(parser, "position")));
  if (!type)
    return tn_error(tn_parser_context(parser), start, NO_SUCH_MEMBER);
  tn_parser_add_type(parser, fields[1], type);
  return true;
}

// MLIR ends these ops with a space.
void print_container_type(tn_printer *printer, const char *const *fields) {
  tn_print_value_types(printer, tn_op_group(tn_printer_op(printer), fields[0]));
  tn_print(printer, " ");
}

static bool verify_member(tn_op *op, tn_type member) {
  tn_type expected = type_at(tn_op_operand_type(op, 0), position_of(op));
  if (!expected)
    return tn_op_error(op, NO_SUCH_MEMBER);
  return member == expected || tn_op_error(op, "has the type '%s' for a member of type '%s'",
                                           tn_type_text(member), tn_type_text(expected));
}

static bool verify_extraction(tn_op *op) { return verify_member(op, tn_op_result_type(op, 0)); }
static bool verify_insertion(tn_op *op) { return verify_member(op, tn_op_operand_type(op, 1)); }

size_t common_prefix(tn_integers a, tn_integers b) {
  size_t count = 0;
  while (count < a.count && count < b.count && a.items[count] == b.items[count])
    count++;
  return count;
}

tn_value *skip_unrelated_insertions(tn_value *container, tn_integers position) {
  enum { FARTHEST = 256 }; // unreachable code may be a cycle, and a long chain has many readers
  for (int i = 0; i < FARTHEST && tn_op_is(tn_value_op(container), "llvm.insertvalue"); i++) {
    tn_integers written = position_of(tn_value_op(container));
    size_t shared = common_prefix(written, position);
    if (shared == written.count || shared == position.count)
      break;
    container = tn_op_operand(tn_value_op(container), 0);
  }
  return container;
}

static tn_attr sparse_element(tn_attr sparse, uint64_t flat) {
  tn_attr indices = tn_attr_children(sparse).items[0], values = tn_attr_children(sparse).items[1];
  tn_integers shape = tn_type_shape(tn_attr_type(sparse));
  size_t count = (size_t)tn_type_element_count(tn_attr_type(indices));
  if (!shape.count || !tn_attr_is(values, TN_ATTR_DENSE_ELEMENTS))
    return NULL;
  for (size_t row = 0; row < count / shape.count; row++) {
    uint64_t at = 0;
    for (size_t i = 0; i < shape.count; i++)
      at = at * (uint64_t)shape.items[i] +
           tn_integer_attr_unsigned(tn_dense_elements_attr_get(indices, row * shape.count + i));
    if (at == flat)
      return tn_dense_elements_attr_get(values, row);
  }
  return tn_dialect_attr(tn_attr_context(sparse), "llvm.zero", (tn_attrs){0});
}

// The element that the leading indices into arrays pick. They are taken off `position`.
static tn_attr pick_element(tn_attr elements, tn_type type, tn_integers *position) {
  uint64_t flat = 0;
  for (; position->count && type_is(type, LLVM_ARRAY); position->items++, position->count--) {
    flat = flat * member_count(type) + (uint64_t)*position->items;
    type = member_type(type, 0);
  }
  if (type_is(type, LLVM_ARRAY) || is_vector(type))
    return NULL;
  return tn_attr_is(elements, TN_ATTR_DENSE_ELEMENTS) ? tn_dense_elements_attr_get(elements, flat)
                                                      : sparse_element(elements, flat);
}

static tn_attr constant_member(const tn_op *op, tn_attr whole) {
  tn_integers position = position_of(op);
  if (tn_attr_is(whole, TN_ATTR_DENSE_ELEMENTS) || tn_attr_is(whole, TN_ATTR_SPARSE_ELEMENTS))
    whole = pick_element(whole, tn_op_operand_type(op, 0), &position);
  TN_FOR_EACH (index, position) {
    if (tn_attr_is(whole, TN_ATTR_DIALECT)) // zero, undef or poison throughout
      break;
    if (!tn_attr_is(whole, TN_ATTR_ARRAY) || (size_t)*index >= items_of(whole).count)
      return NULL;
    whole = items_of(whole).items[*index];
  }
  bool fits = tn_attr_is(whole, TN_ATTR_DIALECT) ||
              (whole && tn_attr_type(whole) == tn_op_result_type(op, 0));
  return fits ? whole : NULL;
}

static bool fold_extraction(tn_op *op, const tn_attr *constants, tn_folded *results) {
  if (constants[0])
    return fold_to_constant(results, constant_member(op, constants[0]));
  const tn_op *source =
      tn_value_op(skip_unrelated_insertions(tn_op_operand(op, 0), position_of(op)));
  return tn_op_is(source, "llvm.insertvalue") &&
         tn_op_property(source, 0) == tn_op_property(op, 0) &&
         fold_to_value(results, tn_op_operand(source, 1));
}

// ---- Shuffles

bool parse_shuffle_type(tn_parser *parser, const char *const *fields) {
  tn_location start = tn_parser_location(parser);
  if (!tn_parse_field_types(parser, fields[0]))
    return false;
  tn_type source = tn_parser_types(parser, fields[0]).items[0];
  size_t length = tn_dense_array_attr_items(tn_parser_attr(parser, "mask")).count;
  if (!is_llvm_vector(source) || !length)
    return tn_error(tn_parser_context(parser), start,
                    "expected an LLVM compatible vector type, and a mask");
  bool scales = is_scalable(source);
  tn_parser_add_type(
      parser, fields[1],
      tn_vector_type(TN_INTEGERS((int64_t)length), &scales, tn_type_element(source)));
  return true;
}

static bool verify_shuffle(tn_op *op) {
  tn_integers mask = position_of(op);
  TN_FOR_EACH (index, mask)
    if (*index && is_scalable(tn_op_operand_type(op, 0)))
      return tn_op_error(op, "expected a splat operation for scalable vectors");
  return true;
}

// A mask that picks all of one operand, in order.
static bool fold_shuffle(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  tn_integers mask = position_of(op);
  if (tn_op_operand_type(op, 0) != tn_op_result_type(op, 0) ||
      is_scalable(tn_op_result_type(op, 0)) || mask.count != member_count(tn_op_result_type(op, 0)))
    return false;
  size_t side = mask.items[0] != 0;
  for (size_t i = 0; i < mask.count; i++)
    if (mask.items[i] != (int64_t)(side * mask.count + i))
      return false;
  return fold_to_value(results, tn_op_operand(op, side));
}

#define MEMBER_FORMAT(member)                                                                      \
  "$container `` $position attr-dict `:` "                                                         \
  "custom<ContainerType>(type($container), type($" member "), ref($position))"
#define ELEMENT_FORMAT "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"

const tn_op_def aggregate_ops[] = {
    {"extractvalue", "container: aggregate", "res: llvm_type", "position: dense_array<i64>",
     .format = MEMBER_FORMAT("res"), .traits = TN_PURE, .verify = verify_extraction,
     .fold = fold_extraction},
    {"insertvalue", "container: T, value: first_class", "res: T", "position: dense_array<i64>",
     .where = "T: aggregate", .format = "$value `,` " MEMBER_FORMAT("value"), .traits = TN_PURE,
     .verify = verify_insertion},
    {"extractelement", "vector: V, position: signless", "res: element(V)",
     .where = "V: llvm_vector", .format = ELEMENT_FORMAT, .traits = TN_PURE},
    {"insertelement", "vector: V, value: element(V), position: signless", "res: V",
     .where = "V: llvm_vector", .format = "$value `,` " ELEMENT_FORMAT, .traits = TN_PURE},
    {"shufflevector", "v1: V, v2: V", "res: llvm_vector", "mask: dense_array<i32>",
     .where = "V: llvm_vector",
     .format = "$v1 `,` $v2 $mask attr-dict `:` "
               "custom<ShuffleType>(type($v1), type($res), ref($mask))",
     .traits = TN_PURE, .verify = verify_shuffle, .fold = fold_shuffle},
    {0},
};
