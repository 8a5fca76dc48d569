// Arrow types and index lists, on top of the functions that any dialect's hooks may call.
#include <tenon/lists.h>
#include <tenon/tenon.h>

static bool parse_type_into(tn_parser *parser, const char *field) {
  tn_type type = tn_parse_type(parser);
  if (type)
    tn_parser_add_type(parser, field, type);
  return type != NULL;
}

bool tn_parse_arrow_types(tn_parser *parser, const char *field) {
  if (!tn_accept(parser, "->"))
    return true;
  if (!tn_accept(parser, "("))
    return parse_type_into(parser, field);
  if (tn_accept(parser, ")"))
    return true;
  do {
    if (!parse_type_into(parser, field))
      return false;
  } while (tn_accept(parser, ","));
  return tn_expect(parser, ")");
}

void tn_print_arrow_types(tn_printer *printer, tn_values values) {
  if (values.count == 0)
    return;
  bool bare =
      values.count == 1 && tn_type_kind_of(tn_value_type(values.items[0])) != TN_TYPE_FUNCTION;
  tn_print(printer, bare ? " -> " : " -> (");
  tn_print_value_types(printer, values);
  if (!bare)
    tn_print(printer, ")");
}

tn_index_list tn_op_index_list(const tn_op *op, tn_index_fields fields) {
  return (tn_index_list){tn_op_group(op, fields.values),
                         tn_dense_array_attr_items(tn_op_attr(op, fields.numbers))};
}

tn_index tn_index_list_take(tn_index_list *list) {
  tn_index index = {NULL, *list->numbers.items++};
  list->numbers.count--;
  if (index.number == TN_DYNAMIC) {
    index.value = *list->values.items++;
    list->values.count--;
  }
  return index;
}

int64_t tn_index_constant(tn_index index) {
  if (!index.value)
    return index.number;
  tn_attr constant = tn_value_constant(index.value);
  return tn_attr_is(constant, TN_ATTR_INTEGER) ? tn_integer_attr_value(constant) : TN_DYNAMIC;
}

tn_index tn_index_list_get(tn_index_list list, size_t position) {
  for (; position; position--)
    tn_index_list_take(&list);
  return tn_index_list_take(&list);
}

static tn_attr numbers_attr(tn_context *context, tn_integers numbers) {
  return tn_dense_array_attr(tn_integer_type(context, 64), numbers);
}

tn_integers tn_index_list_constants(tn_index_list list, bool (*accepts)(int64_t number)) {
  if (list.values.count == 0)
    return list.numbers;
  tn_context *context = tn_type_context(tn_value_type(list.values.items[0]));
  TN_VECTOR(int64_t) numbers = {0};
  while (list.numbers.count) {
    tn_index index = tn_index_list_take(&list);
    int64_t number = tn_index_constant(index);
    TN_PUSH(numbers, !accepts || accepts(number) ? number : index.number);
  }
  tn_attr kept = numbers_attr(context, TN_AS(tn_integers, numbers));
  TN_RELEASE(numbers);
  return tn_dense_array_attr_items(kept);
}

void tn_set_index_list(tn_rewriter *rewriter, tn_op *op, tn_index_fields fields, tn_index_list list,
                       tn_integers numbers) {
  TN_VECTOR(tn_value *) values = {0};
  TN_FOR_EACH (number, numbers) {
    tn_index index = tn_index_list_take(&list);
    if (*number == TN_DYNAMIC)
      TN_PUSH(values, index.value);
  }
  tn_set_group(rewriter, op, fields.values, TN_AS(tn_values, values));
  if (fields.numbers)
    tn_set_attr(rewriter, op, fields.numbers, numbers_attr(tn_op_context(op), numbers));
  TN_RELEASE(values);
}

bool tn_verify_index_list(const tn_op *op, tn_index_fields fields, size_t length) {
  tn_index_list list = tn_op_index_list(op, fields);
  if (list.numbers.count != length)
    return tn_op_error(op, "needs %zu items in '%s', but has %zu", length, fields.values,
                       list.numbers.count);
  size_t dynamic = 0;
  TN_FOR_EACH (number, list.numbers)
    dynamic += *number == TN_DYNAMIC;
  if (list.values.count != dynamic)
    return tn_op_error(op, "needs %zu operands in '%s', one for each dynamic item, but has %zu",
                       dynamic, fields.values, list.values.count);
  return true;
}

static bool parse_index(tn_parser *parser, const char *values, int64_t *number) {
  *number = TN_DYNAMIC;
  if (tn_peek(parser, "%"))
    return tn_parse_operand(parser, values);
  if (tn_peek_integer(parser))
    return tn_parse_integer(parser, number);
  return tn_parser_error(parser, "expected a value or an integer");
}

bool tn_parse_index_list(tn_parser *parser, const char *open, tn_index_fields fields,
                         const char *close) {
  TN_VECTOR(int64_t) numbers = {0};
  bool ok = tn_expect(parser, open);
  for (bool more = ok && !tn_peek(parser, close); more; more = ok && tn_accept(parser, ",")) {
    TN_PUSH(numbers, 0);
    ok = parse_index(parser, fields.values, &TN_LAST(numbers));
  }
  tn_parser_set_attr(parser, fields.numbers,
                     numbers_attr(tn_parser_context(parser), TN_AS(tn_integers, numbers)));
  TN_RELEASE(numbers);
  return ok && tn_expect(parser, close);
}

void tn_print_index_list(tn_printer *printer, const char *open, tn_index_fields fields,
                         const char *close) {
  tn_print(printer, open);
  tn_index_list list = tn_op_index_list(tn_printer_op(printer), fields);
  while (list.numbers.count) {
    tn_index index = tn_index_list_take(&list);
    if (index.value)
      tn_print_value(printer, index.value);
    else
      tn_print_integer(printer, index.number);
    if (list.numbers.count)
      tn_print(printer, ", ");
  }
  tn_print(printer, close);
}
