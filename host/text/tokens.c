// The functions of tenon/syntax.h that read or write one token, and the dialects' enums.
#include "text/tokens.h"

#include <errno.h>
#include <stdlib.h>

#include "text/draft.h"

tn_context *tn_parser_context(const tn_parser *parser) { return parser->context; }
tn_location tn_parser_location(const tn_parser *parser) { return here(parser); }

void tn_parser_report(tn_parser *parser, const char *message) {
  tn_report(parser->context, TN_ERROR, here(parser), message);
}

// ---- Keywords and punctuation

bool tn_peek(const tn_parser *parser, const char *token) { return token_end(parser, token); }

bool tn_accept(tn_parser *parser, const char *token) {
  const char *end = token_end(parser, token);
  if (end)
    advance_to(parser, end);
  return end;
}

bool fail_expected_token(tn_parser *parser, const char *token) {
  char *quoted = format_string("'%s'", token);
  fail_expected(parser, quoted);
  tn_free(quoted);
  return false;
}

bool tn_expect(tn_parser *parser, const char *token) {
  return tn_accept(parser, token) || fail_expected_token(parser, token);
}

tn_string tn_peek_keyword(const tn_parser *parser) { return peek_word(parser); }

bool tn_parse_keyword(tn_parser *parser, tn_string *keyword) {
  *keyword = peek_word(parser);
  if (!keyword->size)
    return fail_expected(parser, "a keyword");
  skip_text(parser, *keyword);
  return true;
}

// ---- Integers

bool tn_peek_integer(const tn_parser *parser) {
  return char_is(parser->cursor[*parser->cursor == '-'], CHAR_DIGIT);
}

static bool read_digits(tn_parser *parser, int base, uint64_t most, uint64_t *value) {
  if (!char_is(*parser->cursor, CHAR_DIGIT))
    return fail_expected(parser, "an integer");
  char *end = NULL;
  errno = 0;
  *value = strtoull(parser->cursor, &end, base);
  if (errno || *value > most)
    return fail_at(parser, parser->cursor, "this integer is too large");
  advance_to(parser, end);
  return true;
}

bool read_count(tn_parser *parser, uint64_t most, uint64_t *value) {
  return read_digits(parser, 10, most, value);
}

bool tn_parse_integer(tn_parser *parser, int64_t *value) {
  bool is_negative = accept_char(parser, '-');
  bool is_hex = parser->cursor[0] == '0' && parser->cursor[1] == 'x';
  uint64_t magnitude = 0;
  bool is_read =
      read_digits(parser, is_hex ? 16 : 10, (uint64_t)INT64_MAX + is_negative, &magnitude);
  *value = (int64_t)(is_negative ? -magnitude : magnitude);
  return is_read;
}

bool tn_parse_dimension(tn_parser *parser, int64_t *size) {
  uint64_t count = (uint64_t)TN_DYNAMIC;
  if (!accept_char(parser, '?') && !read_count(parser, INT64_MAX, &count))
    return false;
  *size = (int64_t)count;
  return expect_char(parser, 'x');
}

void tn_print(tn_printer *printer, const char *text) { put(printer, text); }
void tn_print_integer(tn_printer *printer, int64_t value) { append_signed(&printer->out, value); }

void tn_print_newline(tn_printer *printer) {
  put_char(printer, '\n');
  append_spaces(&printer->out, printer->indent);
}

void tn_print_indent(tn_printer *printer, int levels) {
  ptrdiff_t indent = (ptrdiff_t)printer->indent + (ptrdiff_t)levels * INDENT_WIDTH;
  printer->indent = (size_t)MAX(indent, 0);
}

// ---- Enums

static const enumeration *enum_of(const schema *user, const char *name) {
  const enumeration *cases = enumeration_named(user->dialect, tn_str(name));
  if (!cases)
    misuse("the dialect '%s' has no enum '%s'", user->dialect->name, name);
  return cases;
}

static bool is_separator(const enumeration *cases, char character) {
  return cases->separator && character != ' ' && character && strchr(cases->separator, character);
}

// The value of a case, or of flags with separators between them.
static bool value_of_text(const enumeration *cases, tn_string text, int64_t *value) {
  *value = 0;
  for (const char *at = text.data, *end = at + text.size;; at++) {
    while (at < end && *at == ' ')
      at++;
    tn_string name = {at, 0};
    for (; at < end && !is_separator(cases, *at); at++)
      name.size = *at == ' ' ? name.size : (size_t)(at + 1 - name.data);
    const enum_case *found = enum_case_named(cases, name);
    if (!found)
      return false;
    *value |= found->value;
    if (at == end)
      return true;
  }
}

bool peek_enum(const tn_parser *parser, const enumeration *cases) {
  const char *at = parser->cursor;
  int64_t value = 0;
  if (*at == '"')
    return value_of_text(cases, (tn_string){at + 1, strcspn(at + 1, "\"\n")}, &value);
  return char_is(*at, CHAR_WORD_START) && enum_case_named(cases, peek_word(parser));
}

static bool fail_enum(tn_parser *parser, const enumeration *cases) {
  buffer wanted = {0};
  TN_FOR_EACH (item, *cases)
    append_format(&wanted, "%s%.*s", wanted.count ? ", " : "one of ", TN_STRING_ARGS(item->name));
  fail_expected(parser, buffer_text(&wanted).data);
  TN_RELEASE(wanted);
  return false;
}

bool read_enum(tn_parser *parser, const enumeration *cases, int64_t *value) {
  tn_string text;
  if (*parser->cursor == '"')
    return peek_enum(parser, cases)
               ? read_string(parser, &text) && value_of_text(cases, text, value)
               : fail_enum(parser, cases);
  for (*value = 0;; advance_to(parser, parser->cursor + 1)) {
    text = peek_word(parser);
    const enum_case *found = enum_case_named(cases, text);
    if (!found)
      return fail_enum(parser, cases);
    *value |= found->value;
    skip_text(parser, text);
    if (!is_separator(cases, *parser->cursor))
      return true;
  }
}

bool tn_peek_enum(tn_parser *parser, const char *name) {
  return peek_enum(parser, enum_of(parser->draft->attrs.schema, name));
}

bool tn_parse_enum(tn_parser *parser, const char *name, int64_t *value) {
  return read_enum(parser, enum_of(parser->draft->attrs.schema, name), value);
}

static bool is_bare_word(tn_string text) {
  return char_is(*text.data, CHAR_WORD_START) &&
         skip_while(text.data, CHAR_WORD) >= text.data + text.size;
}

// Cases that stand for several flags come first, and take those flags.
static void write_flags(tn_printer *printer, const enumeration *cases, uint64_t flags) {
  const char *separator = "";
  for (int wants_several = 1; wants_several >= 0; wants_several--)
    TN_FOR_EACH (item, *cases) {
      uint64_t bits = (uint64_t)item->value;
      if (!bits || (flags & bits) != bits || ((bits & (bits - 1)) != 0) != wants_several)
        continue;
      put(printer, separator);
      append_string(&printer->out, item->name);
      separator = cases->separator;
      flags &= ~bits;
    }
}

void write_enum(tn_printer *printer, const enumeration *cases, int64_t value) {
  const enum_case *found = enum_case_with_value(cases, value);
  bool is_set = cases->separator && !found;
  bool is_quoted = cases->quoting == TN_QUOTE_ALWAYS ||
                   (cases->quoting == TN_QUOTE_SETS && is_set) ||
                   (found && !is_bare_word(found->name));
  put(printer, is_quoted ? "\"" : "");
  if (found)
    append_string(&printer->out, found->name);
  else if (cases->separator)
    write_flags(printer, cases, (uint64_t)value);
  else
    append_signed(&printer->out, value);
  put(printer, is_quoted ? "\"" : "");
}

void tn_print_enum(tn_printer *printer, const char *name, int64_t value) {
  write_enum(printer, enum_of(printer->schema, name), value);
}
