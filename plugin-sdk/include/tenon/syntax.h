// For the hooks and directives that read and write irregular syntax. A parser or printer lasts
// until the hook returns.
//
// A hook works on the *fields* of the op, type or attribute at hand: its operand groups, result
// groups, attributes or parameters, regions and successors, by their names in the definition.
// Once it returns, the host infers the types that are still missing and builds the op.
//
// A function that returns false or NULL has reported an error, unless it is a question.
#ifndef TENON_SYNTAX_H
#define TENON_SYNTAX_H

#include <tenon/context.h>

// ---- Reading tokens

TN_API tn_context *tn_parser_context(const tn_parser *parser);
TN_API tn_location tn_parser_location(const tn_parser *parser); // of the next token
TN_API void tn_parser_report(tn_parser *parser, const char *message);

// Reports an error at the next token and returns false.
TN_PRINTF(2) static inline bool tn_parser_error(tn_parser *parser, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  tn_parser_report(parser, message);
  return false;
}

// `token` is a keyword or punctuation. To peek at a value, symbol, block or string, give its first
// character.
TN_API bool tn_peek(const tn_parser *parser, const char *token);
TN_API bool tn_accept(tn_parser *parser, const char *token); // skips it if it is next
TN_API bool tn_expect(tn_parser *parser, const char *token);
TN_API tn_string tn_peek_keyword(const tn_parser *parser); // empty if none is next
TN_API bool tn_peek_integer(const tn_parser *parser);
TN_API bool tn_peek_type(const tn_parser *parser);

TN_API bool tn_parse_keyword(tn_parser *parser, tn_string *keyword);
TN_API bool tn_parse_integer(tn_parser *parser, int64_t *value);
// Reads a size and its `x`, as in `4 x ` or `?x`.
TN_API bool tn_parse_dimension(tn_parser *parser, int64_t *size);
TN_API tn_attr tn_parse_string(tn_parser *parser);
TN_API tn_attr tn_parse_symbol_name(tn_parser *parser); // `@name`, as a string attribute
TN_API tn_type tn_parse_type(tn_parser *parser);
// A type, which may lack its `!dialect.` if it belongs to the dialect at hand.
TN_API tn_type tn_parse_short_type(tn_parser *parser);
// With a `type`, a number or elements are of that type and no `: type` follows.
TN_API tn_attr tn_parse_attr(tn_parser *parser, tn_type type);
// One of the dialect's enums. The question reads nothing.
TN_API bool tn_peek_enum(tn_parser *parser, const char *name);
TN_API bool tn_parse_enum(tn_parser *parser, const char *name, int64_t *value);

// ---- Reading fields

// What `$field`, `type($field)`, `attr-dict` and `attr-dict-with-keyword` read in a format.
TN_API bool tn_parse_field(tn_parser *parser, const char *field);
TN_API bool tn_parse_field_types(tn_parser *parser, const char *field);
TN_API bool tn_parse_attr_dict(tn_parser *parser);
TN_API bool tn_parse_attr_dict_with_keyword(tn_parser *parser);

// Each of these adds one item to the field.
TN_API bool tn_parse_operand(tn_parser *parser, const char *field);
TN_API bool tn_parse_successor(tn_parser *parser, const char *field);
TN_API void tn_parser_add_type(tn_parser *parser, const char *field, tn_type type);
// Ends a part of a group that is declared with `by`.
TN_API void tn_parser_end_part(tn_parser *parser, const char *field);
// A name that the definition lacks makes a discardable attribute. NULL removes it.
TN_API void tn_parser_set_attr(tn_parser *parser, const char *field, tn_attr value);

// What has been read so far. The view lasts until the parser is next called.
TN_API tn_attr tn_parser_attr(const tn_parser *parser, const char *field); // or NULL
TN_API size_t tn_parser_operand_count(const tn_parser *parser, const char *field);
TN_API tn_types tn_parser_types(const tn_parser *parser, const char *field);

// Reads `%name` as an entry argument of the next region. With `typed`, `: type` and a location
// follow; without, tn_parser_type_arguments must.
TN_API bool tn_parse_argument(tn_parser *parser, bool typed);
// Gives `types` to the first arguments that have none. False if there are too few of those.
TN_API bool tn_parser_type_arguments(tn_parser *parser, tn_types types);
// Reads `{ ... }` as the field's next region.
TN_API bool tn_parse_region(tn_parser *parser, const char *field);

// Reads `(%a: i32 {attrs}, ...) -> (results)`, with or without the names, and gives it as a
// builtin function type. It sets the fields `arg_attrs` and `res_attrs`, and the next region's
// arguments. A `...` is allowed if `is_variadic` is not NULL.
TN_API tn_type tn_parse_signature(tn_parser *parser, bool *is_variadic);

// ---- Writing

TN_API tn_op *tn_printer_op(const tn_printer *printer); // NULL in a type or an attribute
TN_API tn_attr tn_printer_attr(const tn_printer *printer, const char *field); // or NULL

TN_API void tn_print(tn_printer *printer, const char *text);
TN_API void tn_print_newline(tn_printer *printer);            // and the op's indentation
TN_API void tn_print_indent(tn_printer *printer, int levels); // changes that indentation
TN_API void tn_print_integer(tn_printer *printer, int64_t value);
TN_API void tn_print_string(tn_printer *printer, tn_string text); // quoted and escaped
TN_API void tn_print_symbol_name(tn_printer *printer, tn_attr name);
TN_API void tn_print_type(tn_printer *printer, tn_type type);
TN_API void tn_print_short_type(tn_printer *printer, tn_type type);
TN_API void tn_print_attr(tn_printer *printer, tn_attr attr);
TN_API void tn_print_attr_without_type(tn_printer *printer, tn_attr attr);
TN_API void tn_print_enum(tn_printer *printer, const char *name, int64_t value);
TN_API void tn_print_value(tn_printer *printer, const tn_value *value);
TN_API void tn_print_block_name(tn_printer *printer, const tn_block *block);
// `%name: type`, and its location if those are written.
TN_API void tn_print_argument(tn_printer *printer, const tn_value *argument);

// Lists, with commas between the items.
TN_API void tn_print_values(tn_printer *printer, tn_values values);
TN_API void tn_print_types(tn_printer *printer, tn_types types);
TN_API void tn_print_value_types(tn_printer *printer, tn_values values);
// `(inputs) -> results`, from the values' types.
TN_API void tn_print_functional_type(tn_printer *printer, tn_values inputs, tn_values results);

TN_API void tn_print_field(tn_printer *printer, const char *field);
// A space and the op's attributes, if it has any but those in `elided`, a list with spaces between.
// Attributes that have their default value are left out, unless `elided` has `+name`; so are
// those that hold the sizes of groups and parts.
TN_API void tn_print_attr_dict(tn_printer *printer, const char *elided);
TN_API void tn_print_attr_dict_with_keyword(tn_printer *printer, const char *elided);

enum {
  TN_HIDE_ARGUMENTS = 1, // of the entry block, which the op has printed its own way
  TN_HIDE_TERMINATORS = 2,
  TN_SHOW_EMPTY_BLOCK = 4,
};

TN_API void tn_print_region(tn_printer *printer, const tn_region *region, uint32_t flags);

// The counterpart of tn_parse_signature. The arguments have names if `body` is given and has a
// block.
TN_API void tn_print_signature(tn_printer *printer, tn_types inputs, bool is_variadic,
                               tn_types results, const tn_region *body);

#endif
