// The state of the reader, and its tokens.
//
// There is no token object: the cursor always rests on the first character of the next token, and
// each grammar rule looks at the text itself. The text ends in NULs (SOURCE_PADDING). A rule that
// returns false or NULL has reported the error, and reading ends there.
#ifndef TENON_TEXT_READER_H
#define TENON_TEXT_READER_H

#include <tenon/syntax.h>

#include "ir/schema.h"
#include "ir/source.h"
#include "support/buffer.h"
#include "support/text_map.h"

// What all the readers of one file share. Once several are at work, it is only read.
typedef struct file_scope {
  text_map aliases; // see read_alias.c
  tn_arena arena;
} file_scope;

struct tn_parser {
  const char *cursor;
  const char *previous_end; // of the last token
  tn_context *context;
  const source *source;
  file_scope *file;
  unsigned depth;
  text_map remembered;           // see read_once
  const char *alias_value;       // where the value of the last alias that was defined starts
  size_t missing_aliases;        // in kept text, which will read otherwise once they are defined
  TN_VECTOR(const node *) nodes; // a stack for lists that are being read
  buffer text;                   // the value of the last string that had escapes
  struct draft *draft;           // the fields of the op, type or attribute that is being read
  TN_VECTOR(struct draft *) spare_drafts;
  struct op_reader *ops; // NULL while only a type or an attribute is read
};

void reader_init(tn_parser *parser, const source *source, file_scope *file);
void reader_release(tn_parser *parser);

// ---- Errors. Each returns false.

TN_PRINTF(3) bool fail_at(tn_parser *parser, const char *at, const char *format, ...);
// "expected WHAT, found TOKEN". If the token starts a line, the error is put after the one before.
bool fail_expected(tn_parser *parser, const char *what);

// ---- Characters and tokens

enum {
  CHAR_SPACE = 1,
  CHAR_DIGIT = 2,
  CHAR_HEX = 4,
  CHAR_WORD_START = 8, // letters and `_`
  CHAR_WORD = 16,      // those, digits, `$` and `.`
  CHAR_SUFFIX = 32,    // those and `-`: what follows `%`, `^`, `#` or `!`
};

extern const uint8_t char_classes[256];

static inline bool char_is(char character, unsigned classes) {
  return char_classes[(unsigned char)character] & classes;
}

static inline unsigned hex_value(char digit) { return (digit & 15) + (digit >> 6) * 9; }

static inline const char *skip_while(const char *at, unsigned classes) {
  while (char_is(*at, classes))
    at++;
  return at;
}

// As in MLIR, a NUL within the text counts as a space.
const char *skip_comments(const tn_parser *parser, const char *at);

// Ends the current token at `end`, and moves to the next.
static inline void advance_to(tn_parser *parser, const char *end) {
  parser->previous_end = end;
  end = skip_while(end, CHAR_SPACE);
  parser->cursor = UNLIKELY(*end == '/' || !*end) ? skip_comments(parser, end) : end;
}

static inline bool at_end(const tn_parser *parser) {
  return parser->cursor >= parser->source->text + parser->source->size;
}

// `{-#` is a token of its own, and not a brace.
static inline bool at_metadata(const tn_parser *parser) {
  return parser->cursor[0] == '{' && parser->cursor[1] == '-' && parser->cursor[2] == '#';
}

static inline bool accept_char(tn_parser *parser, char punctuation) {
  if (*parser->cursor != punctuation)
    return false;
  advance_to(parser, parser->cursor + 1);
  return true;
}

static inline bool expect_char(tn_parser *parser, char punctuation) {
  return LIKELY(accept_char(parser, punctuation)) ||
         fail_expected(parser, (char[]){'\'', punctuation, '\'', '\0'});
}

// The bare identifier at the cursor, which may be empty.
static inline tn_string peek_word(const tn_parser *parser) {
  const char *start = parser->cursor;
  const char *end = char_is(*start, CHAR_WORD_START) ? skip_while(start, CHAR_WORD) : start;
  return (tn_string){start, (size_t)(end - start)};
}

static inline void skip_text(tn_parser *parser, tn_string token) {
  advance_to(parser, token.data + token.size);
}

// The `%name`, `^name`, `#name` or `!name` at `start`, with its first character.
static inline tn_string name_at(const char *start) {
  const char *end = skip_while(start + 1, char_is(start[1], CHAR_DIGIT) ? CHAR_DIGIT : CHAR_SUFFIX);
  return (tn_string){start, (size_t)(end - start)};
}

static inline tn_string peek_prefixed(const tn_parser *parser) { return name_at(parser->cursor); }

static inline tn_location here(const tn_parser *parser) {
  return source_location(parser->source, parser->cursor);
}

// A string literal's value, which lasts until the next one is read.
bool read_string(tn_parser *parser, tn_string *value);

// Each rule that can hold itself calls `enter` first, and `leave` unless it fails.
bool fail_too_deep(tn_parser *parser);
static inline bool enter(tn_parser *parser) {
  return LIKELY(++parser->depth <= NESTING_LIMIT) || fail_too_deep(parser);
}
static inline void leave(tn_parser *parser) { parser->depth--; }

// ---- Reading repeated text once

// The most text that is searched for the end of something that may have been read before.
enum { GUESS_REACH = 1024 };

static inline const char *find_ahead(const tn_parser *parser, const char *from, char character) {
  const char *end = parser->source->text + parser->source->size;
  return memchr(from, character, (size_t)MIN(end - from, GUESS_REACH));
}

// A quick guess at where the bracket at `open` is closed: the place after that, or NULL.
const char *guess_bracket_end(const char *open);

// Calls `read`, unless it has read the text from the cursor to `end` in that role before. `end` is
// only a guess, and may be NULL: a result is remembered if `read` ends exactly there. What follows
// `end` must have no bearing on the result.
typedef const node *(*node_reader)(tn_parser *parser, const void *role);
const node *read_once(tn_parser *parser, const char *end, node_reader read, const void *role);

// ---- Types and attributes (tn_parse_type and tn_parse_attr are the main rules)

// `(inputs) -> results`.
tn_type read_function_type(tn_parser *parser);
// `{name = value, flag}`.
tn_attr read_dictionary(tn_parser *parser);
tn_attr read_dictionary_once(tn_parser *parser);
// What follows the name of a dialect's type or attribute. `type` is that of tn_parse_attr.
const node *read_data_body(tn_parser *parser, const schema *self, tn_type type);

// ---- Locations and the top level of a file

// `loc(...)`, after an op or an argument. If it is `loc(#alias)` and the alias is not yet defined,
// `*later` is set to the alias's name instead; otherwise it is made empty.
bool read_trailing_location(tn_parser *parser, tn_location *location, tn_string *later);
// The location that such an alias has come to stand for.
bool resolve_location_alias(tn_parser *parser, tn_string name, tn_location *location);
// `#name = attribute` or `!name = type`.
bool read_alias_definition(tn_parser *parser);
// `{-# ... #-}`.
bool read_file_metadata(tn_parser *parser);

#endif
