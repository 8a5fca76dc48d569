// Keywords, counts and enums, for the formats.
#ifndef TENON_TEXT_TOKENS_H
#define TENON_TEXT_TOKENS_H

#include "ir/constraint.h"
#include "text/reader.h"
#include "text/writer.h"

enum { INDENT_WIDTH = 2 };

// Where `token`, a keyword or punctuation, ends if it is next; or NULL.
static inline const char *token_end(const tn_parser *parser, const char *token) {
  const char *at = parser->cursor;
  for (const char *wanted = token; *wanted; wanted++, at++)
    if (*at != *wanted)
      return NULL;
  if (*token == '{' && at_metadata(parser))
    return NULL;
  return char_is(*token, CHAR_WORD_START) && char_is(*at, CHAR_WORD) ? NULL : at;
}

bool fail_expected_token(tn_parser *parser, const char *token);

// A decimal number that is at most `most`.
bool read_count(tn_parser *parser, uint64_t most, uint64_t *value);

bool peek_enum(const tn_parser *parser, const enumeration *cases);
bool read_enum(tn_parser *parser, const enumeration *cases, int64_t *value);
void write_enum(tn_printer *printer, const enumeration *cases, int64_t value);

#endif
