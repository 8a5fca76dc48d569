#include "ir/table_text.h"

#include <ctype.h>

static void move_to(table_text *text, const char *at) {
  while (*at == ' ' || *at == '\n')
    at++;
  text->at = at;
}

void table_start(table_text *text, const char *string) {
  text->start = string && !text->error ? string : "";
  move_to(text, text->start);
}

void table_fail(table_text *text, const char *format, ...) {
  if (text->error)
    return;
  TN_FORMAT_MESSAGE(message, format);
  char *error = format_string("%s, at column %td of \"%s\"", message, text->at - text->start + 1,
                              text->start);
  text->error = arena_copy(text->arena, error, strlen(error));
  tn_free(error);
  table_start(text, NULL);
}

void table_enter(table_text *text) {
  enum { DEEPEST = 32 };
  if (++text->depth > DEEPEST)
    table_fail(text, "this nests more than %d levels deep, or is defined by itself", DEEPEST);
}

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || character == '_' || character == '-';
}

bool table_accept(table_text *text, const char *token) {
  const char *end = text->at;
  for (; *token; token++, end++)
    if (*end != *token)
      return false;
  if (is_name_character(end[-1]) && is_name_character(*end))
    return false;
  move_to(text, end);
  return true;
}

void table_expect(table_text *text, const char *token) {
  if (!table_accept(text, token))
    table_fail(text, "expected '%s'", token);
}

tn_string table_word(table_text *text) {
  const char *start = text->at, *end = start;
  while (is_name_character(*end) || (*end == '.' && is_name_character(end[1])))
    end++;
  move_to(text, end);
  return (tn_string){start, (size_t)(end - start)};
}

static tn_string keep(table_text *text, tn_string piece) {
  return (tn_string){arena_copy(text->arena, piece.data, piece.size), piece.size};
}

tn_string table_name(table_text *text) {
  tn_string word = table_word(text);
  if (!word.size)
    table_fail(text, "expected a name");
  return keep(text, word);
}

tn_string table_quoted(table_text *text) {
  if (*text->at != '`')
    return (tn_string){0};
  const char *start = text->at + 1, *end = strchr(start, '`');
  if (!end) {
    table_fail(text, "a backquote is not closed");
    return tn_str("");
  }
  move_to(text, end + 1);
  return keep(text, (tn_string){start, (size_t)(end - start)});
}
