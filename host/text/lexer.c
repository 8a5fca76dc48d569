// Characters, comments, strings and errors: what all of the reader's rules are built on.
#include "text/draft.h"

#define LETTER (CHAR_WORD_START | CHAR_WORD | CHAR_SUFFIX)

const uint8_t char_classes[256] = {
    [' '] = CHAR_SPACE,
    ['\t'] = CHAR_SPACE,
    ['\n'] = CHAR_SPACE,
    ['\r'] = CHAR_SPACE,
    ['0' ... '9'] = CHAR_DIGIT | CHAR_HEX | CHAR_WORD | CHAR_SUFFIX,
    ['a' ... 'f'] = LETTER | CHAR_HEX,
    ['A' ... 'F'] = LETTER | CHAR_HEX,
    ['g' ... 'z'] = LETTER,
    ['G' ... 'Z'] = LETTER,
    ['_'] = LETTER,
    ['$'] = CHAR_WORD | CHAR_SUFFIX,
    ['.'] = CHAR_WORD | CHAR_SUFFIX,
    ['-'] = CHAR_SUFFIX,
};

void reader_init(tn_parser *parser, const source *source, file_scope *file) {
  *parser = (tn_parser){.context = tn_attr_context(source->name), .source = source, .file = file};
  advance_to(parser, source->text);
}

void reader_release(tn_parser *parser) {
  drafts_release(parser);
  text_map_release(&parser->remembered);
  TN_RELEASE(parser->nodes);
  TN_RELEASE(parser->text);
}

const char *skip_comments(const tn_parser *parser, const char *at) {
  const char *end = parser->source->text + parser->source->size;
  for (; at < end; at = skip_while(at, CHAR_SPACE)) {
    if (!*at) {
      at++;
    } else if (at[0] == '/' && at[1] == '/') {
      for (at += strcspn(at, "\r\n"); !*at && at < end; at += strcspn(at, "\r\n"))
        at++;
    } else {
      break;
    }
  }
  return at;
}

// ---- Errors

bool fail_at(tn_parser *parser, const char *at, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  tn_report(parser->context, TN_ERROR, source_location(parser->source, at), message);
  return false;
}

bool fail_expected(tn_parser *parser, const char *what) {
  enum { LONGEST_SHOWN = 40 };
  const char *token = parser->cursor, *gap = parser->previous_end;
  bool starts_line = gap > parser->source->text && gap < token &&
                     (at_end(parser) || memchr(gap, '\n', (size_t)(token - gap)));
  const char *at = starts_line ? gap : token;
  unsigned char first = (unsigned char)*token;
  if (at_end(parser))
    return fail_at(parser, at, "expected %s, found the end of the input", what);
  if (first >= 0x80)
    return fail_at(parser, token,
                   "expected %s, found a character that is not ASCII; only strings and comments "
                   "may hold those",
                   what);
  if (first < ' ' || first == 0x7F)
    return fail_at(parser, token, "expected %s, found the byte 0x%02X", what, first);
  bool is_name = char_is(*token, CHAR_WORD) || strchr("%^#!@", first);
  ptrdiff_t size = is_name ? skip_while(token + 1, CHAR_WORD) - token : 1;
  return fail_at(parser, at, "expected %s, found '%.*s'", what, (int)MIN(size, LONGEST_SHOWN),
                 token);
}

bool fail_too_deep(tn_parser *parser) {
  return fail_at(parser, parser->cursor, "this is nested more than %d levels deep", NESTING_LIMIT);
}

// ---- Strings

// Appends what the escape at `at` stands for, and returns its end; or NULL.
static const char *read_escape(tn_parser *parser, const char *at) {
  if (char_is(at[1], CHAR_HEX) && char_is(at[2], CHAR_HEX)) {
    append_char(&parser->text, (char)(hex_value(at[1]) << 4 | hex_value(at[2])));
    return at + 3;
  }
  if (!at[1] || !strchr("nt\"\\", at[1])) {
    fail_at(parser, at, "unknown escape in a string; write \\\\ for a backslash");
    return NULL;
  }
  append_char(&parser->text, (char)(at[1] == 'n' ? '\n' : at[1] == 't' ? '\t' : at[1]));
  return at + 2;
}

bool read_string(tn_parser *parser, tn_string *value) {
  if (*parser->cursor != '"')
    return fail_expected(parser, "a string");
  const char *start = parser->cursor + 1, *at = start, *plain = start;
  const char *end = parser->source->text + parser->source->size;
  parser->text.count = 0;
  while (*(at += strcspn(at, "\"\\\n\v\f")) != '"') {
    if (*at == '\\') {
      append_bytes(&parser->text, plain, (size_t)(at - plain));
      plain = at = read_escape(parser, at);
      if (!at)
        return false;
    } else if (*at || at++ >= end) {
      return fail_at(parser, parser->cursor, "this string is not closed on its line");
    }
  }
  *value = (tn_string){plain, (size_t)(at - plain)};
  if (plain != start) {
    append_string(&parser->text, *value);
    *value = buffer_text(&parser->text);
  }
  advance_to(parser, at + 1);
  return true;
}

// ---- Reading repeated text once

const char *guess_bracket_end(const char *open) {
  enum { OPENS = 1, CLOSES = -1, STOPS = 2, REACH = 16 << 10 };
  static const int8_t roles[256] = {
      ['('] = OPENS,  ['['] = OPENS,  ['{'] = OPENS,  ['<'] = OPENS,  [')'] = CLOSES,
      [']'] = CLOSES, ['}'] = CLOSES, ['>'] = CLOSES, ['\n'] = STOPS, ['\0'] = STOPS,
  };
  int depth = 0;
  for (const char *at = open; at - open < REACH; at++) {
    int8_t role = roles[(unsigned char)*at];
    if (LIKELY(!role))
      continue;
    if (role == STOPS)
      break;
    if (*at == '>' && at > open && at[-1] == '-')
      continue;
    depth += role;
    if (depth <= 0)
      return at + 1;
  }
  return NULL;
}

const node *read_once(tn_parser *parser, const char *end, node_reader read, const void *role) {
  enum { MOST_REMEMBERED = 1 << 15 }; // which keeps the table in the cache
  if (!end)
    return read(parser, role);
  tn_string text = {parser->cursor, (size_t)(end - parser->cursor)};
  const node *found = text_map_get(&parser->remembered, text, role);
  if (found && parser->depth + found->depth <= NESTING_LIMIT) {
    advance_to(parser, end);
    return found;
  }
  size_t missing_aliases = parser->missing_aliases;
  found = read(parser, role);
  if (found && parser->previous_end == end && parser->missing_aliases == missing_aliases) {
    if (parser->remembered.count == MOST_REMEMBERED)
      text_map_clear(&parser->remembered);
    *text_map_slot(&parser->remembered, text, role) = (void *)found;
  }
  return found;
}
