// Reads and writes a file's `{-# section: { group: { key: value } } #-}`.
//
// The context keeps each value as it was written. All are written back, but for the builtin
// dialect's blobs, which are written only if a dense resource still uses them.
#include "ir/schema.h"
#include "text/builtin_syntax.h"

static const char *const sections[] = {"dialect_resources", "external_resources"};

static bool is_named(tn_attr name, const char *text) {
  return tn_string_is(tn_string_attr_value(name), text);
}

static bool is_of_dialect(const resource *entry) { return is_named(entry->section, sections[0]); }

static bool is_blob(const resource *entry) {
  return is_of_dialect(entry) && is_named(entry->group, "builtin");
}

// ---- Reading

static bool read_key(tn_parser *parser, tn_attr *key) {
  tn_string name;
  if (!read_name(parser, "a key", &name))
    return false;
  *key = tn_string_attr(parser->context, name);
  return expect_char(parser, ':');
}

// A blob starts with its alignment, in four bytes.
static bool check_blob(tn_parser *parser, const char *start, tn_string text) {
  enum { HEADER = 2 + 8 };
  if (text.size < HEADER || !is_hex_data(text))
    return fail_at(parser, start, "expected \"0x\", a four-byte alignment and hexadecimal data");
  uint32_t alignment = 0;
  for (size_t i = HEADER - 2; i >= 2; i -= 2)
    alignment = alignment << 8 | hex_value(text.data[i]) << 4 | hex_value(text.data[i + 1]);
  return !(alignment & (alignment - 1)) ||
         fail_at(parser, start, "the alignment of a blob must be a power of 2");
}

static bool read_value(tn_parser *parser, resource entry) {
  const char *start = parser->cursor;
  tn_string text = {0};
  if (!tn_accept(parser, "true") && !tn_accept(parser, "false") && !read_string(parser, &text))
    return false;
  if ((is_of_dialect(&entry) || strncmp(start, "\"0x", 3) == 0) && !check_blob(parser, start, text))
    return false;
  entry.value = (tn_string){start, (size_t)(parser->previous_end - start)};
  context_lock(parser->context);
  TN_PUSH(parser->context->resources, entry);
  context_unlock(parser->context);
  return true;
}

// A plugin cannot define resources, so a dialect that a plugin defines has none.
static bool check_group(tn_parser *parser, const char *start, const resource *entry) {
  if (!is_of_dialect(entry))
    return true;
  if (*start == '"')
    return fail_at(parser, start, "expected a dialect's name, without quotes");
  const dialect *owner = dialect_named(parser->context, tn_string_attr_value(entry->group));
  return is_blob(entry) || !owner->definition ||
         fail_at(parser, start, "the dialect '%s' has no resources", owner->name);
}

// Reads `{ key: ..., key: ... }`, whose keys are groups if `entry` has none yet.
static bool read_entries(tn_parser *parser, resource entry) {
  bool has_group = entry.group;
  if (!expect_char(parser, '{'))
    return false;
  for (bool more = *parser->cursor != '}'; more; more = accept_char(parser, ',')) {
    const char *start = parser->cursor;
    if (!read_key(parser, has_group ? &entry.key : &entry.group) ||
        !(has_group ? read_value(parser, entry)
                    : check_group(parser, start, &entry) && read_entries(parser, entry)))
      return false;
  }
  return expect_char(parser, '}');
}

bool read_file_metadata(tn_parser *parser) {
  advance_to(parser, parser->cursor + strlen("{-#"));
  for (bool more = *parser->cursor != '#'; more; more = accept_char(parser, ',')) {
    const char *start = parser->cursor;
    resource entry = {0};
    if (!read_key(parser, &entry.section))
      return false;
    if (!is_named(entry.section, sections[0]) && !is_named(entry.section, sections[1]))
      return fail_at(parser, start, "expected '%s' or '%s'", sections[0], sections[1]);
    if (!read_entries(parser, entry))
      return false;
  }
  if (strncmp(parser->cursor, "#-}", 3) != 0)
    return fail_expected(parser, "'#-}'");
  advance_to(parser, parser->cursor + 3);
  return true;
}

// ---- Writing

static void write_key(tn_printer *printer, size_t indent, tn_attr key) {
  append_spaces(&printer->out, indent);
  write_keyword_or_string(printer, tn_string_attr_value(key));
  put(printer, ": ");
}

static void write_value(tn_printer *printer, tn_string value) {
  append_string(&printer->out, value);
  char *end = printer->out.items + printer->out.count;
  if (strncmp(value.data, "\"0x", 3) == 0)
    for (char *at = end - value.size; at < end; at++)
      *at = (char)(*at >= 'a' && *at <= 'f' ? *at - 'a' + 'A' : *at);
}

// Closes and opens the braces that lie between two entries. `previous` is NULL before the first.
static void write_entry(tn_printer *printer, const resource *previous, const resource *entry) {
  bool starts_section = !previous || previous->section != entry->section;
  bool starts_group = starts_section || previous->group != entry->group;
  put(printer, !previous        ? "\n{-#\n"
               : starts_section ? "\n    }\n  },\n"
               : starts_group   ? "\n    },\n"
                                : ",\n");
  if (starts_section) {
    write_key(printer, 2, entry->section);
    put(printer, "{\n");
  }
  if (starts_group) {
    write_key(printer, 4, entry->group);
    put(printer, "{\n");
  }
  write_key(printer, 6, entry->key);
  write_value(printer, entry->value);
}

void write_file_metadata(tn_printer *printer, node_list keys) {
  tn_context *context = printer->context;
  context_lock(context);
  tn_map blobs = {0};
  TN_FOR_EACH (entry, context->resources)
    if (is_blob(entry))
      tn_map_put(&blobs, entry->key, entry);
  const resource *previous = NULL;
  TN_FOR_EACH (key, keys) {
    const resource *blob = tn_map_get(&blobs, *key);
    if (blob) {
      write_entry(printer, previous, blob);
      previous = blob;
      tn_map_remove(&blobs, *key);
    }
  }
  for (size_t section = 0; section < TN_COUNT(sections); section++)
    TN_FOR_EACH (entry, context->resources)
      if (is_named(entry->section, sections[section]) && !is_blob(entry)) {
        write_entry(printer, previous, entry);
        previous = entry;
      }
  if (previous)
    put(printer, "\n    }\n  }\n#-}\n");
  tn_map_release(&blobs);
  context_unlock(context);
}
