// The rules for builtin types and attributes that one file of text/ needs from another.
//
// A reading rule that is named after a keyword starts after that keyword. A `type` argument is as
// for tn_parse_attr: if it is given, no `: type` follows.
#ifndef TENON_TEXT_BUILTIN_SYNTAX_H
#define TENON_TEXT_BUILTIN_SYNTAX_H

#include "ir/builtin.h"
#include "text/format.h"
#include "text/tokens.h"

// ---- Reading

// fail_at, for rules that return a node.
#define REFUSE(...) (fail_at(__VA_ARGS__), NULL)

// Pushes a node on the parser's stack, unless it is NULL.
static inline bool push_node(tn_parser *parser, const node *read) {
  if (read)
    TN_PUSH(parser->nodes, read);
  return read;
}

// Takes the nodes above `base` off the stack. The view lasts until the next push.
static inline node_list pop_nodes(tn_parser *parser, size_t base) {
  size_t count = parser->nodes.count - base;
  parser->nodes.count = base;
  return (node_list){count ? parser->nodes.items + base : NULL, count};
}

// Pushes items with commas between them, up to and with `close`.
bool read_list(tn_parser *parser, char close, const node *(*read_item)(tn_parser *parser));

// Returns `read`, which may be NULL, unless aliases have made it too deep or too large to write.
const node *within_limits(tn_parser *parser, const char *start, const node *read);

const node *read_type(tn_parser *parser);
const node *read_attr(tn_parser *parser);
// `type`, or else the type after a colon.
const node *read_colon_type(tn_parser *parser, tn_type type);
// A bare word or a string literal, which lasts until the next one is read.
bool read_name(tn_parser *parser, const char *what, tn_string *name);

// A number as it was written, before its type is known.
typedef struct number_literal {
  const char *start; // with the sign
  tn_string digits;  // without the sign or `0x`; for a truth value, the word
  enum { LITERAL_DECIMAL, LITERAL_HEX, LITERAL_FLOAT, LITERAL_TRUTH } form;
  bool is_negative;
} number_literal;

bool read_number_literal(tn_parser *parser, number_literal *literal);
// Sets `value`, which was made for `type`, to what the literal means in that type.
bool convert_literal(tn_parser *parser, const number_literal *literal, const node *type,
                     number *value);
const node *read_number(tn_parser *parser, tn_type type);
// A decimal or hexadecimal integer without a sign.
bool read_natural(tn_parser *parser, const char *what, uint64_t limit, uint64_t *value);

const node *read_dense_array(tn_parser *parser, tn_type type);
const node *read_dense_elements(tn_parser *parser, tn_type type);
const node *read_sparse_elements(tn_parser *parser, tn_type type);
const node *read_dense_resource(tn_parser *parser, tn_type type);
// `<key>`, as a dense resource without a type.
const node *read_resource_handle(tn_parser *parser);
// Whether `text` is `0x` and pairs of hexadecimal digits.
bool is_hex_data(tn_string text);

const node *read_affine_map(tn_parser *parser, tn_type type);
const node *read_affine_set(tn_parser *parser, tn_type type);
const node *read_location(tn_parser *parser, tn_type type);

// What starts with `#` or `!`: an alias, or a dialect's attribute or type.
const node *read_dialect_item(tn_parser *parser, tn_type type);
// The place after the bracket that closes the one at `open`, in text that ends with a NUL. Sets
// `*mistake` to NULL, or to what is wrong at the place that it returns.
const char *match_bracket(const char *open, const char **mistake);
// What the `#name` or `!name` in the source stands for, or NULL.
const node *find_alias(const tn_parser *parser, tn_string name);
// Likewise, with a report if it is not defined.
const node *resolve_alias(tn_parser *parser, tn_string name);

// Whether the attribute's type is written after it, and not in its body.
static inline bool has_trailing_type(const schema *self) {
  return self->self_type && !format_of(self)->error &&
         !format_of(self)->mentions[self->self_type->position];
}

// ---- Writing

// What becomes of the `: type` of a typed attribute.
typedef enum type_display { SHOW_TYPE, HIDE_DEFAULT_TYPE, HIDE_TYPE } type_display;

// write_node, with a say on the type.
void write_node_as(tn_printer *printer, const node *self, type_display display);
// The node's own text, even if it has an alias.
void write_out(tn_printer *printer, const node *self, type_display display);
void write_nodes(tn_printer *printer, node_list nodes, type_display display);
void write_colon_type(tn_printer *printer, const node *type);

void write_builtin_type(tn_printer *printer, const node *self);

void write_keyword_or_string(tn_printer *printer, tn_string text);
// A size, a stride or an offset.
void write_extent(tn_printer *printer, int64_t extent);

// An integer or a float of the scalar `type`. False if a float had to be written as its bits.
bool write_scalar(tn_printer *printer, const node *type, const uint64_t *words);
void write_number(tn_printer *printer, const node *self, type_display display);

void write_dense_array(tn_printer *printer, const node *self);
// Dense or sparse elements, or a dense resource, without the type.
void write_elements(tn_printer *printer, const node *self);
// An affine map or an integer set.
void write_affine(tn_printer *printer, const node *self);
// What goes between the parentheses of `loc(...)`: the location's alias, or else its text.
void write_location_part(tn_printer *printer, const node *self);
void write_location(tn_printer *printer, const node *self);
// A dialect's type or attribute, defined or not, without its trailing type.
void write_dialect_item(tn_printer *printer, const node *self);

// The number in `distinct[N]`.
size_t distinct_number(tn_printer *printer, const node *self);
// `{-# ... #-}`, if there is anything to put in it. `keys` are those of the dense resources in use.
void write_file_metadata(tn_printer *printer, node_list keys);

#endif
