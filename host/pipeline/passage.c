#include "pipeline/passage.h"

const passage *passage_create(tn_arena *arena, const char *name, const char *text) {
  passage *self = ARENA_NEW(arena, passage);
  const char *copy = arena_copy(arena, text, strlen(text));
  TN_VECTOR(passage_line) lines = {0};
  for (const char *start = copy;; start += strcspn(start, "\n") + 1) {
    tn_string source = {start, strcspn(start, "\r\n")};
    TN_PUSH(lines, (passage_line){(size_t)(start - copy), (uint32_t)lines.count + 1, 1, source});
    if (!strchr(start, '\n'))
      break;
  }
  *self = (passage){tn_str(copy), arena_copy(arena, name, strlen(name)), ARENA_KEEP(arena, lines),
                    lines.count};
  TN_RELEASE(lines);
  return self;
}

static const passage_line *line_of(place where) {
  const passage *text = where.passage;
  const passage_line *line = text->lines + text->line_count - 1;
  while (text->text.data + line->offset > where.at)
    line--;
  return line;
}

tn_position place_position(place where) {
  if (!where.passage)
    return (tn_position){tn_str(""), 0, 0};
  const passage_line *line = line_of(where);
  size_t column = line->column + (size_t)(where.at - where.passage->text.data) - line->offset;
  return (tn_position){tn_str(where.passage->file), line->line, (uint32_t)column};
}

void report_at(reporter *self, tn_severity severity, place where, const char *message) {
  self->error_count += severity == TN_ERROR;
  if (!self->handler)
    return;
  tn_diagnostic diagnostic = {.size = sizeof diagnostic,
                              .severity = severity,
                              .position = place_position(where),
                              .message = tn_str(message),
                              .source_line = where.passage ? line_of(where)->source : tn_str("")};
  self->handler(&diagnostic, self->data);
}

bool error_at(reporter *self, place where, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  report_at(self, TN_ERROR, where, message);
  return false;
}

bool error_suggesting(reporter *self, place where, const char *nearest, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  return nearest ? error_at(self, where, "%s; did you mean '%s'?", message, nearest)
                 : error_at(self, where, "%s", message);
}
