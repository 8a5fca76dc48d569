#include "cli/reduce/pipeline_cuts.h"

#include "support/memory.h"

// The end of the quoted text, or the bracketed text, or else the character, at `at`.
static const char *skip_piece(const char *at) {
  if (*at == '"' || *at == '\'') {
    const char *close = strchr(at + 1, *at);
    return close ? close + 1 : at + strlen(at);
  }
  if (*at != '(' && *at != '{')
    return at + 1;
  char close = *at++ == '(' ? ')' : '}';
  while (*at && *at != close)
    at = skip_piece(at);
  return at + (*at != '\0');
}

static char *without(const char *text, const char *start, const char *end) {
  return format_string("%.*s%s", (int)(start - text), text, end);
}

char *pipeline_without(const char *text, size_t number) {
  for (const char *at = text; *at; at = *at == '{' ? skip_piece(at) : at + 1) {
    bool starts_item = (*at == '(' || *at == ',') && at[1] != ')';
    if ((*at != '{' && !starts_item) || number--)
      continue;
    if (*at == '{')
      return without(text, at, skip_piece(at));
    const char *end = at + 1;
    while (*end && *end != ',' && *end != ')')
      end = skip_piece(end);
    return *at == ',' ? without(text, at, end) : without(text, at + 1, end + strspn(end, ", "));
  }
  return NULL;
}
