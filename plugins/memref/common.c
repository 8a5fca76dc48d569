// The checks, pieces of syntax and edits that several ops of the dialect have in common.
#include "memref.h"

static const tn_view_interface view = {.size = sizeof(view), .source = 0};
const tn_interface view_interfaces[] = {{TN_VIEW_INTERFACE, &view}, {0}};

tn_op *defined_by(const tn_value *value, const char *name) {
  tn_op *op = tn_value_op(value);
  return tn_op_is(op, name) ? op : NULL;
}

int64_t constant_of(tn_value *value) { return tn_index_constant((tn_index){value, TN_DYNAMIC}); }

void name_result(tn_namer *namer, tn_op *op) {
  tn_name_value(namer, tn_op_result(op, 0), tn_op_definition(op)->data);
}

bool verify_same_element(const tn_op *op) {
  tn_type element = tn_type_element(tn_op_operand_type(op, 0));
  return tn_type_element(tn_op_result_type(op, 0)) == element ||
         tn_op_error(op, "needs its result to keep the element type '%s'", tn_type_text(element));
}

bool verify_same_space(const tn_op *op) {
  tn_type source = tn_op_operand_type(op, 0);
  return tn_memref_type_memory_space(tn_op_result_type(op, 0)) ==
             tn_memref_type_memory_space(source) ||
         tn_op_error(op, "needs its result to be in the memory space of '%s'",
                     tn_type_text(source));
}

bool verify_identity_layout(const tn_op *op, tn_type type) {
  return !tn_type_has_rank(type) || has_identity_layout(type) ||
         tn_op_error(op, "needs the default layout, which '%s' does not have", tn_type_text(type));
}

bool verify_dynamic_sizes(const tn_op *op) {
  tn_values sizes = tn_op_group(op, "dynamicSizes");
  size_t needed = count_dynamic(tn_type_shape(tn_op_result_type(op, 0)));
  return sizes.count == needed ||
         tn_op_error(op, "needs %zu sizes, one for each '?' in the shape of '%s', but has %zu",
                     needed, tn_type_text(tn_op_result_type(op, 0)), sizes.count);
}

bool parse_subscripts(tn_parser *parser, const char *field) {
  if (!tn_expect(parser, "["))
    return false;
  for (bool more = !tn_peek(parser, "]"); more; more = tn_accept(parser, ","))
    if (!tn_parse_operand(parser, field))
      return false;
  return tn_expect(parser, "]");
}

void print_subscripted(tn_printer *printer, const tn_value *memref, tn_values indices) {
  tn_print(printer, " ");
  tn_print_value(printer, memref);
  tn_print(printer, "[");
  tn_print_values(printer, indices);
  tn_print(printer, "]");
}

tn_type parse_type_of(tn_parser *parser, const char *field) {
  tn_type type = tn_parse_type(parser);
  if (type)
    tn_parser_add_type(parser, field, type);
  return type;
}

tn_value *skip_cast(tn_value *value) {
  tn_op *cast = defined_by(value, "memref.cast");
  return cast && tn_type_has_rank(tn_op_operand_type(cast, 0)) ? tn_op_operand(cast, 0) : value;
}

tn_value *skip_forgetful_cast(tn_value *value) {
  tn_value *source = skip_cast(value);
  bool forgets = source != value && tn_type_has_rank(tn_value_type(value)) &&
                 implies_form(tn_value_type(source), tn_value_type(value));
  return forgets ? source : value;
}

static tn_op *create_cast(tn_rewriter *rewriter, tn_value *value, tn_type type) {
  return TN_CREATE(rewriter, "memref.cast", .operands = TN_VALUES(value),
                   .results = TN_TYPES(type));
}

bool replace_with_cast(tn_rewriter *rewriter, tn_op *op, tn_value *value) {
  if (tn_value_type(value) != tn_op_result_type(op, 0)) {
    if (!can_cast(tn_value_type(value), tn_op_result_type(op, 0)))
      return tn_decline(rewriter, "no cast gives the result's type");
    value = tn_op_result(create_cast(rewriter, value, tn_op_result_type(op, 0)), 0);
  }
  tn_replace(rewriter, op, TN_VALUES(value));
  return true;
}

void refine_result(tn_rewriter *rewriter, tn_op *op, tn_type type) {
  if (type == tn_op_result_type(op, 0))
    return;
  tn_value *result = tn_op_result(op, 0);
  tn_insert_after(rewriter, op);
  tn_op *cast = create_cast(rewriter, result, tn_op_result_type(op, 0));
  tn_replace_uses(rewriter, result, tn_op_result(cast, 0));
  tn_set_operand(rewriter, cast, 0, result);
  tn_set_type(rewriter, result, type);
}

tn_index_list result_sizes(const tn_op *op) {
  return (tn_index_list){tn_op_group(op, "dynamicSizes"), tn_type_shape(tn_op_result_type(op, 0))};
}

bool fold_constant_sizes(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_index_list list = result_sizes(op);
  tn_integers sizes = tn_index_list_constants(list, is_size);
  if (same_numbers(sizes, list.numbers))
    return false;
  tn_type type =
      retype(tn_op_result_type(op, 0), sizes, tn_memref_type_layout(tn_op_result_type(op, 0)));
  tn_set_index_list(rewriter, op, (tn_index_fields){"dynamicSizes", NULL}, list, sizes);
  refine_result(rewriter, op, type);
  return true;
}

tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  tn_kind like = tn_kind_named(tn_rewriter_context(rewriter), "arith.constant");
  return tn_create_constant(rewriter, like, value, type);
}

tn_value *index_value(tn_rewriter *rewriter, tn_index index) {
  if (index.value)
    return index.value;
  tn_type type = tn_index_type(tn_rewriter_context(rewriter));
  return create_constant(rewriter, tn_integer_attr(type, index.number), type);
}
