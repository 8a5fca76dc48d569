// The quotes and brackets of option values and lists, by MLIR's rules: a backslash escapes nothing,
// and a value loses one pair of quotes or braces around it.
#ifndef TENON_PIPELINE_QUOTING_H
#define TENON_PIPELINE_QUOTING_H

#include "support/buffer.h"

typedef TN_VECTOR(tn_string) string_views;

static inline bool is_blank(char character) { return character && strchr(" \t\r\n", character); }
static inline const char *string_end(tn_string text) { return text.data + text.size; }
static inline tn_string string_between(const char *start, const char *end) {
  return (tn_string){start, (size_t)(end - start)};
}

tn_string trim(tn_string text);

// What follows the quoted text that starts at `at`, or else the character there. A quote counts
// only if it has a partner and does not follow a letter, so that an apostrophe opens nothing.
const char *skip_quoted(tn_string text, const char *at);

// The bracket that closes the one at `open`, or NULL.
const char *find_closing(tn_string text, const char *open);

// The first blank from `at` on that is outside of quotes and braces, or the end of the text.
const char *find_value_end(tn_string text, const char *at);

// Drops blanks, then one pair of quotes or braces that is around all the rest, then blanks again.
tn_string unwrap(tn_string text);

// Adds the unwrapped parts between the commas that are outside of quotes and brackets. An empty
// text has no parts.
void split_at_commas(tn_string text, string_views *parts);

// Whether there is a way to write `value` that reads back the same, and writing it that way.
bool can_be_wrapped(tn_string value);
void append_wrapped(buffer *out, tn_string value);

#endif
