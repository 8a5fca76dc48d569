// An expectation is the rest of a line:
//
//   expected-(error|warning|note|remark)[-re] [@+N | @-N | @above | @below | @unknown] {{text}}
//
// With -re, the text may have {{regular expressions}} in it. `above` and `below` mean the nearest
// line that has no expectation itself.
#include "cli/expectations.h"

#include <regex.h>
#include <stdlib.h>

#include "support/buffer.h"

static const char *const severity_names[] = {"error", "warning", "note", "remark"};

typedef struct expectation {
  tn_severity severity;
  int64_t line; // of the diagnostic; 0 for one without a place
  bool is_for_line_below, is_met;
  tn_string text;
  regex_t *pattern; // or NULL
  tn_position position;
  tn_string source_line;
} expectation;

struct expectations {
  const char *file;
  bool is_lenient, has_failed;
  tn_diagnostic_handler handler;
  void *data;
  TN_VECTOR(expectation) all;
};

TN_PRINTF(4)
static void mismatch(expectations *self, tn_position position, tn_string source_line,
                     const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  self->has_failed = true;
  self->handler(&(tn_diagnostic){sizeof(tn_diagnostic), TN_ERROR, NULL, position, tn_str(message),
                                 source_line},
                self->data);
}

// ---- Reading

static bool take(tn_string *rest, const char *prefix) {
  size_t size = strlen(prefix);
  if (rest->size < size || memcmp(rest->data, prefix, size) != 0)
    return false;
  *rest = (tn_string){rest->data + size, rest->size - size};
  return true;
}

static void skip_blanks(tn_string *rest) {
  while (take(rest, " ") || take(rest, "\t"))
    ;
}

static regex_t *compile_pattern(tn_string text) {
  buffer source = {0};
  bool is_inside = false;
  while (text.size) {
    if (take(&text, is_inside ? "}}" : "{{")) {
      append_char(&source, is_inside ? ')' : '(');
      is_inside = !is_inside;
      continue;
    }
    if (!is_inside && strchr("\\^$.|?*+()[{", *text.data))
      append_char(&source, '\\');
    append_char(&source, *text.data);
    text = (tn_string){text.data + 1, text.size - 1};
  }
  regex_t *pattern = NEW(regex_t);
  bool is_valid =
      !is_inside && regcomp(pattern, buffer_text(&source).data, REG_EXTENDED | REG_NOSUB) == 0;
  TN_RELEASE(source);
  if (is_valid)
    return pattern;
  tn_free(pattern);
  return NULL;
}

static bool read_target(expectation *self, tn_string *rest, int64_t last_plain_line) {
  if (take(rest, "@above")) {
    self->line = last_plain_line;
  } else if (take(rest, "@below")) {
    self->is_for_line_below = true;
  } else if (take(rest, "@unknown")) {
    self->line = 0;
  } else if (take(rest, "@")) {
    int64_t sign = take(rest, "-") ? -1 : take(rest, "+"), distance = 0;
    for (; rest->size && *rest->data >= '0' && *rest->data <= '9'; rest->data++, rest->size--)
      distance = MIN(10 * distance + (*rest->data - '0'), UINT32_MAX);
    self->line += sign * distance;
    return sign != 0;
  }
  return true;
}

// `rest` is what follows "expected-". False if that is just prose.
static bool read_expectation(expectations *self, expectation found, tn_string rest,
                             int64_t last_plain_line) {
  while (found.severity <= TN_REMARK && !take(&rest, severity_names[found.severity]))
    found.severity++;
  bool is_pattern = take(&rest, "-re");
  skip_blanks(&rest);
  if (found.severity > TN_REMARK || !read_target(&found, &rest, last_plain_line))
    return false;
  skip_blanks(&rest);
  while (rest.size && strchr(" \t\r", rest.data[rest.size - 1]))
    rest.size--;
  if (!take(&rest, "{{") || rest.size < 2 || memcmp(rest.data + rest.size - 2, "}}", 2) != 0)
    return false;
  found.text = (tn_string){rest.data, rest.size - 2};
  found.pattern = is_pattern ? compile_pattern(found.text) : NULL;
  if (is_pattern && !found.pattern)
    mismatch(self, found.position, found.source_line, "this is not a valid regular expression");
  else
    TN_PUSH(self->all, found);
  return true;
}

static bool read_line(expectations *self, tn_string line, uint32_t number,
                      int64_t last_plain_line) {
  static const char lead[] = "expected-";
  const char *end = line.data + line.size;
  for (const char *at = line.data; (at = memmem(at, (size_t)(end - at), lead, strlen(lead)));) {
    tn_position position = {tn_str(self->file), number, (uint32_t)(at - line.data) + 1};
    at += strlen(lead);
    expectation found = {.line = number, .position = position, .source_line = line};
    if (read_expectation(self, found, (tn_string){at, (size_t)(end - at)}, last_plain_line))
      return true;
  }
  return false;
}

static int compare_expectations(const void *left, const void *right) {
  const expectation *a = left, *b = right;
  if (a->line != b->line)
    return a->line < b->line ? -1 : 1;
  return a->position.line < b->position.line ? -1 : 1;
}

expectations *expectations_create(tn_string text, const char *file, uint32_t first_line,
                                  bool is_lenient, tn_diagnostic_handler handler, void *data) {
  expectations *self = NEW(expectations);
  *self = (expectations){file, is_lenient, false, handler, data, {0}};
  int64_t last_plain_line = -1;
  size_t waiting = 0; // the first that may still need a line below
  const char *end = text.data + text.size;
  for (const char *start = text.data; start < end; first_line++) {
    const char *line_end = memchr(start, '\n', (size_t)(end - start));
    tn_string line = {start, (size_t)((line_end ? line_end : end) - start)};
    start = line_end ? line_end + 1 : end;
    line.size -= line.size && line.data[line.size - 1] == '\r';
    if (read_line(self, line, first_line, last_plain_line))
      continue;
    last_plain_line = first_line;
    for (; waiting < self->all.count; waiting++)
      if (self->all.items[waiting].is_for_line_below)
        self->all.items[waiting].line = first_line;
  }
  if (self->all.count)
    qsort(self->all.items, self->all.count, sizeof(expectation), compare_expectations);
  return self;
}

// ---- Checking

static bool has_text(const expectation *self, tn_string message) {
  if (self->pattern)
    return regexec(self->pattern, message.data, 0, NULL, 0) == 0;
  return memmem(message.data, message.size, self->text.data, self->text.size) != NULL;
}

static size_t first_on_line(const expectations *self, int64_t line) {
  size_t low = 0, high = self->all.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (self->all.items[middle].line < line)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Of several that match, one that has not been met yet is chosen; one may be met many times.
void expectations_check(const tn_diagnostic *diagnostic, void *data) {
  expectations *self = data;
  int64_t line =
      tn_string_is(diagnostic->position.file, self->file) ? diagnostic->position.line : 0;
  expectation *match = NULL;
  for (size_t i = first_on_line(self, line); i < self->all.count; i++) {
    expectation *each = &self->all.items[i];
    if (each->line != line)
      break;
    if (each->severity == diagnostic->severity && has_text(each, diagnostic->message) &&
        (!match || match->is_met))
      match = each;
  }
  if (match)
    match->is_met = true;
  else if (!self->is_lenient)
    mismatch(self, diagnostic->position, diagnostic->source_line, "unexpected %s: %.*s",
             severity_names[diagnostic->severity], TN_STRING_ARGS(diagnostic->message));
}

bool expectations_finish(expectations *self) {
  TN_FOR_EACH (each, self->all) {
    if (!each->is_met)
      mismatch(self, each->position, each->source_line, "expected %s \"%.*s\" was not produced",
               severity_names[each->severity], TN_STRING_ARGS(each->text));
    if (each->pattern)
      regfree(each->pattern);
    tn_free(each->pattern);
  }
  bool is_as_expected = !self->has_failed;
  TN_RELEASE(self->all);
  tn_free(self);
  return is_as_expected;
}
