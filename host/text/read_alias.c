// Reads the definitions of aliases, and looks them up.
#include "text/builtin_syntax.h"

bool read_alias_definition(tn_parser *parser) {
  tn_string name = peek_prefixed(parser);
  if (name.size == 1)
    return fail_at(parser, name.data, "expected a name after '%c'", *name.data);
  if (memchr(name.data, '.', name.size))
    return fail_at(parser, name.data, "an alias cannot have a '.' in its name, as dialects do");
  skip_text(parser, name);
  if (!expect_char(parser, '='))
    return false;
  const node *value = *name.data == '!' ? read_type(parser) : read_attr(parser);
  if (!value)
    return false;
  void **slot = text_map_slot(&parser->file->aliases, name, NULL);
  if (*slot)
    return fail_at(parser, name.data, "redefinition of the alias '%.*s'", TN_STRING_ARGS(name));
  *slot = (void *)value;
  return true;
}

const node *find_alias(const tn_parser *parser, tn_string name) {
  return text_map_get(&parser->file->aliases, name, NULL);
}

const node *resolve_alias(tn_parser *parser, tn_string name) {
  const node *value = find_alias(parser, name);
  return value ? value
               : REFUSE(parser, name.data, "the alias '%.*s' has not been defined",
                        TN_STRING_ARGS(name));
}
