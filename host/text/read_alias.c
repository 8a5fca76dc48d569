// Reads the definitions of aliases, and looks them up.
//
// Functions may be read after the definitions that follow them, so an alias keeps the place of its
// definition: it does not exist for the text before that.
#include "text/builtin_syntax.h"

typedef struct alias {
  const node *value;
  const char *end; // of its definition
} alias;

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
  alias *defined = *slot = ARENA_NEW(&parser->file->arena, alias);
  *defined = (alias){value, parser->previous_end};
  return true;
}

static const alias *alias_named(const tn_parser *parser, tn_string name) {
  return parser->file ? text_map_get(&parser->file->aliases, name, NULL) : NULL;
}

const node *find_alias(const tn_parser *parser, tn_string name) {
  const alias *found = alias_named(parser, name);
  return found && found->end <= name.data ? found->value : NULL;
}

const node *resolve_alias(tn_parser *parser, tn_string name) {
  const alias *found = alias_named(parser, name);
  return found ? found->value
               : REFUSE(parser, name.data, "the alias '%.*s' is not defined", TN_STRING_ARGS(name));
}
