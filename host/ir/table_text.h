// Scanning the strings of a dialect's table: field lists, constraints, effects and formats.
// The first error is kept, and after it nothing more is found, so loops end by themselves.
#ifndef TENON_IR_TABLE_TEXT_H
#define TENON_IR_TABLE_TEXT_H

#include "ir/schema.h"

typedef struct table_text {
  const char *start, *at;
  const dialect *dialect;
  tn_arena *arena; // the context's, whose lock the caller holds
  const char *error;
  unsigned depth;
  tn_string variables[MOST_VARIABLES];
  size_t variable_count;
} table_text;

// Goes on with another string, which may be NULL.
void table_start(table_text *text, const char *string);
TN_PRINTF(2) void table_fail(table_text *text, const char *format, ...);

// Counts a level of nesting, which the caller takes off `depth` again.
void table_enter(table_text *text);

static inline bool table_at_end(const table_text *text) { return !*text->at; }
bool table_accept(table_text *text, const char *token);
void table_expect(table_text *text, const char *token);
// A name, which may hold dots and hyphens; empty if none is next.
tn_string table_word(table_text *text);
// The same, but required, and copied so that a NUL follows it.
tn_string table_name(table_text *text);
// What stands between backquotes, copied likewise; NULL data if no backquote is next.
tn_string table_quoted(table_text *text);

#endif
