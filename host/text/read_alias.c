// Reads the definitions of aliases, and looks them up.
#include "text/builtin_syntax.h"

static const node **alias_slot(file_scope *file, tn_string name) {
  size_t place = take_last_digit(&name);
  void **entry = text_map_slot(&file->aliases, name, NULL);
  if (!*entry)
    *entry = (void *)ARENA_ARRAY(&file->arena, const node *, TEXT_MAP_SIBLINGS);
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
