// Reads the definitions of aliases, and looks them up.
//
// A file with debug information has an alias for nearly every op, numbered in about the order of
// use. Names that differ only in a last digit therefore share an entry of the table, which leaves
// it a tenth of the size and makes most look-ups hit the cache.
#include "text/builtin_syntax.h"

enum { NO_DIGIT = 10 };

// Shortens the name to its entry's, and returns its place in that entry.
static size_t take_last_digit(tn_string *name) {
  char last = name->data[name->size - 1];
  if (!char_is(last, CHAR_DIGIT))
    return NO_DIGIT;
  name->size--;
  return (size_t)(last - '0');
}

static const node **alias_slot(file_scope *file, tn_string name) {
  size_t place = take_last_digit(&name);
  void **entry = text_map_slot(&file->aliases, name, NULL);
  if (!*entry)
    *entry = (void *)ARENA_ARRAY(&file->arena, const node *, NO_DIGIT + 1);
  return (const node **)*entry + place;
}

bool read_alias_definition(tn_parser *parser) {
  tn_string name = peek_prefixed(parser);
  if (name.size == 1)
    return fail_at(parser, name.data, "expected a name after '%c'", *name.data);
  if (memchr(name.data, '.', name.size))
    return fail_at(parser, name.data, "an alias cannot have a '.' in its name, as dialects do");
  skip_text(parser, name);
  if (!expect_char(parser, '='))
    return false;
  parser->alias_value = parser->cursor;
  const node *value = *name.data == '!' ? read_type(parser) : read_attr(parser);
  if (!value)
    return false;
  const node **slot = alias_slot(parser->file, name);
  if (*slot)
    return fail_at(parser, name.data, "redefinition of the alias '%.*s'", TN_STRING_ARGS(name));
  *slot = value;
  return true;
}

const node *find_alias(const tn_parser *parser, tn_string name) {
  size_t place = take_last_digit(&name);
  const node *const *entry = text_map_get(&parser->file->aliases, name, NULL);
  return entry ? entry[place] : NULL;
}

const node *resolve_alias(tn_parser *parser, tn_string name) {
  const node *value = find_alias(parser, name);
  return value ? value
               : REFUSE(parser, name.data, "the alias '%.*s' has not been defined",
                        TN_STRING_ARGS(name));
}
