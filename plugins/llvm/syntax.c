// Pieces of syntax that several ops, types and attributes share.
#include <inttypes.h>

#include "llvm.h"

bool parse_flag(tn_parser *parser, const char *keyword, const char *field) {
  if (!tn_accept(parser, keyword))
    return false;
  tn_parser_set_attr(parser, field, tn_unit_attr(tn_parser_context(parser)));
  return true;
}

bool parse_integer_within(tn_parser *parser, int64_t least, int64_t most, int64_t *value) {
  return tn_parse_integer(parser, value) &&
         ((*value >= least && *value <= most) ||
          tn_parser_error(parser, "expected an integer from %" PRId64 " to %" PRId64, least, most));
}

int64_t parse_optional_case(tn_parser *parser, const char *enumeration) {
  int64_t value = 0;
  bool is_next = tn_peek_keyword(parser).size && tn_peek_enum(parser, enumeration);
  return is_next && tn_parse_enum(parser, enumeration, &value) ? value : 0;
}

void set_wrapped_case(tn_parser *parser, const char *field, const char *wrapper, int64_t value) {
  tn_context *context = tn_parser_context(parser);
  tn_parser_set_attr(parser, field,
                     tn_dialect_attr(context, wrapper, TN_ATTRS(integer_attr(context, 64, value))));
}

void parse_wrapped_case(tn_parser *parser, const char *enumeration, const char *wrapper,
                        const char *field) {
  int64_t value = parse_optional_case(parser, enumeration);
  if (value)
    set_wrapped_case(parser, field, wrapper, value);
}

void print_optional_case(tn_printer *printer, const char *enumeration, tn_attr attr) {
  int64_t value = case_of(attr);
  if (value) {
    tn_print(printer, " ");
    tn_print_enum(printer, enumeration, value);
  }
}

void print_signed(tn_printer *printer, tn_attr integer) {
  if (tn_type_width(tn_attr_type(integer)) <= 64)
    tn_print_integer(printer, tn_integer_attr_value(integer));
  else
    tn_print_attr_without_type(printer, integer);
}

bool parse_operand_part(tn_parser *parser, const char *field) {
  size_t count = 0;
  do {
    if (!tn_parse_operand(parser, field))
      return false;
    count++;
  } while (tn_accept(parser, ","));
  for (size_t i = 0; i < count; i++) {
    tn_type type = tn_expect(parser, i ? "," : ":") ? tn_parse_type(parser) : NULL;
    if (!type)
      return false;
    tn_parser_add_type(parser, field, type);
  }
  return tn_expect(parser, ")");
}

void print_operand_part(tn_printer *printer, tn_values values) {
  tn_print_values(printer, values);
  tn_print(printer, values.count ? " : " : "");
  tn_print_value_types(printer, values);
  tn_print(printer, ")");
}

// `<{name = value}>`, the generic form of an op's only property.
bool parse_property(tn_parser *parser, const char *const *fields) {
  tn_attr properties = tn_expect(parser, "<") ? tn_parse_attr(parser, NULL) : NULL;
  if (!properties)
    return false;
  if (!tn_attr_is(properties, TN_ATTR_DICTIONARY) ||
      tn_dictionary_attr_entries(properties).count != 1)
    return tn_parser_error(parser, "expected a dictionary with '%s' alone", fields[0]);
  tn_parser_set_attr(parser, fields[0], tn_dictionary_attr_get(properties, fields[0]));
  return tn_expect(parser, ">");
}

void print_property(tn_printer *printer, const char *const *fields) {
  tn_print(printer, "<{");
  tn_print(printer, fields[0]);
  tn_print(printer, " = ");
  tn_print_attr(printer, tn_printer_attr(printer, fields[0]));
  tn_print(printer, "}>");
}

// Reads nothing, and requires a string next: the format would also take a bare word, or nothing.
bool parse_before_string(tn_parser *parser, const char *const *fields) {
  (void)fields;
  return tn_peek(parser, "\"") || tn_parser_error(parser, "expected a string in quotes");
}

void print_nothing(tn_printer *printer, const char *const *fields) {
  (void)printer;
  (void)fields;
}
