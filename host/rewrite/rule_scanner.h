// Scanning rule text. The first error is kept, and after it nothing more is found, so that loops
// end by themselves.
#ifndef TENON_REWRITE_RULE_SCANNER_H
#define TENON_REWRITE_RULE_SCANNER_H

#include "rewrite/rule_syntax.h"

typedef struct scanner {
  const char *at;       // the next token
  const char *consumed; // the end of the last token
  const char *end;
  tn_arena *arena;
  syntax_error error;
  unsigned depth;
} scanner;

// Goes on at `at`, and forgets the error.
void scan_from(scanner *self, const char *at);
TN_PRINTF(3) void scan_fail(scanner *self, const char *at, const char *format, ...);
// Says that `what` should have come next.
void scan_fail_expecting(scanner *self, const char *what);

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
static inline bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || is_capital(c) || is_digit(c) || c == '_';
}

// The next `size` bytes, as a token.
tn_string scan_take(scanner *self, size_t size);

// Whether that punctuation, or that whole word, is next.
static inline bool scan_sees(const scanner *self, const char *token) {
  size_t size = 0;
  for (; token[size]; size++)
    if (self->at[size] != token[size])
      return false;
  char after = self->at[size];
  return !is_word_character(*token) || !(is_word_character(after) || after == '.');
}

static inline bool scan_accept(scanner *self, const char *token) {
  return *self->at == *token && scan_sees(self, token) && scan_take(self, strlen(token)).size;
}

void scan_fail_without(scanner *self, const char *token);

static inline void scan_expect(scanner *self, const char *token) {
  if (!scan_accept(self, token))
    scan_fail_without(self, token);
}

// These give empty text if no such token is next. Only a name can hold `.`, `-` and `/`.
tn_string scan_word(scanner *self);
tn_string scan_name(scanner *self);

// A term that starts at the next token, and that term_end ends at the last.
term *term_begin(scanner *self, term_kind kind);
term *term_end(const scanner *self, term *begun);

// One or more items with commas between them, linked through `next`.
const term *read_terms(scanner *self, term *(*read)(scanner *self));
// The same, or none, up to and with `closer`.
const term *read_terms_until(scanner *self, term *(*read)(scanner *self), const char *closer);

// Counts a level of nesting, which the caller takes off `depth` again. False past the limit.
bool scan_nest(scanner *self);

term *read_value(scanner *self);
term *read_primary(scanner *self);
term *read_expression(scanner *self);

#endif
