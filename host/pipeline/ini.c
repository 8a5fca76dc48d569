// One INI file's text, read into sections.
//
// inih takes each line apart. It would cut a long line short, take an indented one for part of the
// line before, and pass over an empty section; so it is fed tidy logical lines, without comments
// and with their continuations joined, and a value is then taken from the whole logical line.
#include <ctype.h>
#include <ini.h>

#include "pipeline/config.h"
#include "pipeline/quoting.h"

typedef struct ini_file {
  tn_arena *arena;
  reporter *reports;
  const char *name;
  tn_string rest;
  uint32_t line_number;

  passage line;       // the logical line that inih is at
  const char *copy;   // inih's copy of its start
  bool is_understood; // inih has made something of it
  bool is_at_header;  // inih has the header, and is yet to be given the key that makes it call back

  tn_config_section *sections, **next_section;
  const tn_config_entry **next_entry; // NULL before the first section
} ini_file;

// ---- Logical lines

static tn_string peek_source_line(const ini_file *self) {
  return (tn_string){self->rest.data, strcspn(self->rest.data, "\r\n")};
}

static void skip_source_line(ini_file *self) {
  const char *next = string_end(peek_source_line(self));
  next += *next == '\r';
  next += *next == '\n';
  self->rest = string_between(next, string_end(self->rest));
  self->line_number++;
}

static tn_string without_comment(tn_string line) {
  const char *at = line.data;
  while (at < string_end(line) &&
         !((*at == ';' || *at == '#') && (at == line.data || is_blank(at[-1]))))
    at = skip_quoted(line, at);
  return trim(string_between(line.data, at));
}

// How many more brackets the text opens than it closes.
static ptrdiff_t count_open_brackets(tn_string text) {
  ptrdiff_t open = 0;
  for (const char *at = text.data; at < string_end(text); at = skip_quoted(text, at))
    open += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
  return open;
}

static bool is_header(tn_string line) { return line.size && line.data[0] == '['; }

// Reads the next logical line into `self->line`. False at the end of the file.
static bool read_logical_line(ini_file *self) {
  buffer text = {0};
  TN_VECTOR(passage_line) lines = {0};
  ptrdiff_t open = 0;
  bool goes_on = true;
  while (goes_on && self->rest.size) {
    tn_string source = peek_source_line(self), content = without_comment(source);
    if (lines.count && is_header(content) && string_end(content)[-1] == ']')
      break;
    skip_source_line(self);
    if (!content.size)
      continue;
    append(&text, lines.count ? " " : "");
    uint32_t column = (uint32_t)(content.data - source.data) + 1;
    TN_PUSH(lines, (passage_line){text.count, self->line_number, column, source});
    append_string(&text, content);
    open += count_open_brackets(content);
    goes_on = text.items[0] != '[' && (open > 0 || TN_LAST(text) == ',');
  }
  self->line = (passage){{ARENA_KEEP(self->arena, text), text.count},
                         self->name,
                         ARENA_KEEP(self->arena, lines),
                         lines.count};
  TN_RELEASE(text);
  TN_RELEASE(lines);
  if (goes_on && open > 0)
    error_at(self->reports, passage_start(&self->line), "a bracket in this value is never closed");
  else if (goes_on && self->line.line_count)
    error_at(self->reports, (place){&self->line, string_end(self->line.text) - 1},
             "the value ends in a comma, but no line goes on with it");
  return self->line.line_count > 0;
}

static char *give_line(char *room, int room_size, void *data) {
  ini_file *self = data;
  tn_string next = tn_str("=");
  if (self->is_at_header) {
    self->is_at_header = false;
  } else {
    if (!self->is_understood)
      error_at(self->reports, passage_start(&self->line), "expected `key = value` or `[section]`");
    if (!read_logical_line(self))
      return NULL;
    next = self->line.text;
    self->is_understood = false;
    self->is_at_header = is_header(next);
  }
  (void)snprintf(room, (size_t)room_size - 2, "%s", next.data);
  self->copy = room;
  return room;
}

// ---- Sections and settings

static const char *copy_in_lower_case(tn_arena *arena, tn_string text) {
  char *copy = arena_copy(arena, text.data, text.size);
  for (char *at = copy; *at; at++)
    *at = (char)tolower((unsigned char)*at);
  return copy;
}

static const passage *keep_line(ini_file *self) {
  return arena_copy(self->arena, &self->line, sizeof self->line);
}

static void add_section(ini_file *self) {
  tn_string header = self->line.text;
  const char *closing = strchr(header.data, ']');
  if (closing != string_end(header) - 1) {
    error_at(self->reports, (place){&self->line, closing ? closing + 1 : string_end(header)},
             "expected a section's header to end with `]`");
    closing = closing ? closing : string_end(header);
  }
  tn_string inside = trim(string_between(header.data + 1, closing));
  const char *dot = memchr(inside.data, '.', inside.size), *end = string_end(inside);
  tn_string name = trim(string_between(dot ? dot + 1 : end, end));

  tn_config_section *section = ARENA_NEW(self->arena, tn_config_section);
  section->kind =
      copy_in_lower_case(self->arena, trim(string_between(inside.data, dot ? dot : end)));
  section->name = arena_copy(self->arena, name.data, name.size);
  section->place = (place){keep_line(self), inside.data};
  *self->next_section = section;
  self->next_section = &section->next;
  self->next_entry = &section->first;
}

// The part of the logical line from `start` on, as a passage of its own.
static passage cut_passage(ini_file *self, const char *start) {
  const passage *line = &self->line;
  size_t offset = (size_t)(start - line->text.data), skipped = 0;
  while (skipped + 1 < line->line_count && line->lines[skipped + 1].offset <= offset)
    skipped++;
  size_t count = line->line_count - skipped;
  passage_line *lines = arena_copy(self->arena, line->lines + skipped, count * sizeof *lines);
  lines[0].column += (uint32_t)(offset - lines[0].offset);
  for (size_t i = 0; i < count; i++)
    lines[i].offset = i ? lines[i].offset - offset : 0;
  return (passage){tn_str(start), line->file, lines, count};
}

static tn_strings cut_words(tn_arena *arena, char *text) {
  string_views words = {0};
  split_at_commas(tn_str(text), &words);
  TN_FOR_EACH (word, words)
    text[string_end(*word) - text] = '\0';
  tn_strings kept = {ARENA_KEEP(arena, words), words.count};
  TN_RELEASE(words);
  return kept;
}

static void add_setting(ini_file *self, const char *key, size_t value_offset) {
  if (!self->next_entry) {
    error_at(self->reports, passage_start(&self->line), "'%s' needs a `[section]` above it", key);
    return;
  }
  const char *start = self->line.text.data + value_offset;
  while (is_blank(*start))
    start++;
  setting *added = ARENA_NEW(self->arena, setting);
  added->key_place = passage_start(keep_line(self));
  added->value = cut_passage(self, start);
  char *word_text = arena_copy(self->arena, start, added->value.text.size);
  added->word_text = word_text;
  added->entry = (tn_config_entry){.key = copy_in_lower_case(self->arena, tn_str(key)),
                                   .value = start,
                                   .words = cut_words(self->arena, word_text),
                                   .file = self->name,
                                   .line = self->line.lines[0].line};
  *self->next_entry = &added->entry;
  self->next_entry = &added->entry.next;
}

static int take_line(void *data, const char *section, const char *key, const char *value) {
  (void)section; // inih's copy is cut short
  ini_file *self = data;
  if (is_header(self->line.text))
    add_section(self);
  else if (*key)
    add_setting(self, key, (size_t)(value - self->copy));
  else
    return 0;
  self->is_understood = true;
  return 1;
}

tn_config_section *ini_read(tn_arena *arena, const char *file, tn_string text, reporter *reports) {
  const char *copy = arena_copy(arena, text.data, text.size);
  if (strlen(copy) != text.size) {
    error_at(reports, passage_start(passage_create(arena, file, "")),
             "the file has a NUL byte; save it as UTF-8 text");
    return NULL;
  }
  ini_file self = {arena, reports, file, without_byte_order_mark(tn_str(copy)),
                   .is_understood = true};
  self.next_section = &self.sections;
  (void)ini_parse_stream(give_line, &self, take_line, &self);
  return self.sections;
}

place entry_place(const tn_config_entry *entry, const char *at) {
  const setting *self = setting_of(entry);
  size_t size = self->value.text.size;
  size_t in_words = (uintptr_t)at - (uintptr_t)self->word_text;
  size_t in_value = (uintptr_t)at - (uintptr_t)entry->value;
  size_t offset = in_words <= size ? in_words : in_value <= size ? in_value : 0;
  return (place){&self->value, entry->value + offset};
}
