// The pieces of syntax, and the one check, that several ops of the dialect have in common.
#include "scf.h"

bool parse_counters(tn_parser *parser, size_t *count) {
  tn_type index = tn_index_type(tn_parser_context(parser));
  *count = 0;
  if (!tn_expect(parser, "("))
    return false;
  for (bool more = !tn_peek(parser, ")"); more; more = tn_accept(parser, ",")) {
    if (!tn_parse_argument(parser, false) || !tn_parser_type_arguments(parser, TN_TYPES(index)))
      return false;
    ++*count;
  }
  return tn_expect(parser, ")");
}

static bool parse_operands(tn_parser *parser, const char *field, bool assigned) {
  if (!tn_expect(parser, "("))
    return false;
  for (bool more = !tn_peek(parser, ")"); more; more = tn_accept(parser, ",")) {
    if (assigned && !(tn_parse_argument(parser, false) && tn_expect(parser, "=")))
      return false;
    if (!tn_parse_operand(parser, field))
      return false;
  }
  return tn_expect(parser, ")");
}

bool parse_operand_list(tn_parser *parser, const char *field) {
  return parse_operands(parser, field, false);
}

bool parse_assignments(tn_parser *parser, const char *field) {
  return parse_operands(parser, field, true);
}

bool type_like_results(tn_parser *parser, const char *field) {
  size_t count = tn_parser_operand_count(parser, field);
  size_t type_count = tn_parser_types(parser, "outputs").count;
  if (count != type_count)
    return tn_parser_error(parser, "expected a result type for each of %zu initial values, not %zu",
                           count, type_count);
  for (size_t i = 0; i < count; i++)
    tn_parser_add_type(parser, field, tn_parser_types(parser, "outputs").items[i]);
  return true;
}

void print_value_list(tn_printer *printer, const char *prefix, tn_values values) {
  tn_print(printer, prefix);
  tn_print(printer, "(");
  tn_print_values(printer, values);
  tn_print(printer, ")");
}

void print_assignments(tn_printer *printer, const char *prefix, tn_values arguments,
                       tn_values operands) {
  if (operands.count == 0)
    return;
  tn_print(printer, prefix);
  for (size_t i = 0; i < operands.count; i++) {
    tn_print(printer, i ? ", " : "(");
    tn_print_value(printer, arguments.items[i]);
    tn_print(printer, " = ");
    tn_print_value(printer, operands.items[i]);
  }
  tn_print(printer, ")");
}

void print_result_types(tn_printer *printer) {
  tn_values results = tn_op_results(tn_printer_op(printer));
  if (results.count == 0)
    return;
  tn_print(printer, " -> (");
  tn_print_value_types(printer, results);
  tn_print(printer, ")");
}

void print_body(tn_printer *printer, size_t region) {
  const tn_op *op = tn_printer_op(printer);
  tn_print(printer, " ");
  tn_print_region(printer, tn_op_region(op, region),
                  TN_HIDE_ARGUMENTS | (tn_op_results(op).count ? 0 : TN_HIDE_TERMINATORS));
}

bool parse_switch_cases(tn_parser *parser, const char *const *fields) {
  if (tn_parser_attr(parser, fields[0]))
    return tn_parser_error(parser, "write each case as 'case N {...}', not in '%s'", fields[0]);
  TN_VECTOR(int64_t) cases = {0};
  bool ok = true;
  while (ok && tn_accept(parser, "case")) {
    TN_PUSH(cases, 0);
    ok = tn_parse_integer(parser, &TN_LAST(cases)) && tn_parse_region(parser, fields[1]);
  }
  tn_type i64 = tn_integer_type(tn_parser_context(parser), 64);
  tn_parser_set_attr(parser, fields[0], tn_dense_array_attr(i64, TN_AS(tn_integers, cases)));
  TN_RELEASE(cases);
  return ok;
}

void print_switch_cases(tn_printer *printer, const char *const *fields) {
  tn_integers cases = tn_dense_array_attr_items(tn_printer_attr(printer, fields[0]));
  for (size_t i = 0; i < cases.count; i++) {
    tn_print_newline(printer);
    tn_print(printer, "case ");
    tn_print_integer(printer, cases.items[i]);
    tn_print(printer, " ");
    tn_print_region(printer, tn_op_region(tn_printer_op(printer), i + 1), TN_HIDE_ARGUMENTS);
  }
}

bool verify_same_types(const tn_op *op, const char *name, tn_values values, const char *other_name,
                       tn_values others) {
  if (values.count != others.count)
    return tn_op_error(op, "needs as many %s as %s, but has %zu and %zu", name, other_name,
                       values.count, others.count);
  for (size_t i = 0; i < values.count; i++) {
    tn_type type = tn_value_type(values.items[i]), other = tn_value_type(others.items[i]);
    if (type != other)
      return tn_op_error(op, "needs %s and %s of the same types, but at #%zu has '%s' and '%s'",
                         name, other_name, i, tn_type_text(type), tn_type_text(other));
  }
  return true;
}
