// Reads what starts with `#` or `!`: an alias, or a dialect's attribute or type.
//
// `#dialect.name<body>` and `#dialect<name<body>>` are the same thing. If no plugin defines it, its
// text is kept. The aliases, symbols, distinct attributes and resources that the text mentions
// become its children, so that they are written out with it and passes can see them.
#include "ir/diagnostics.h"
#include "text/builtin_syntax.h"

// `word` is a `#name` or a `!name` in the source.
static bool names_alias(tn_string word) {
  return word.data[word.size] != '<' && !memchr(word.data, '.', word.size);
}

// ---- Finding the end

static const char *skip_string(const char *quote) {
  const char *at = quote + 1;
  for (; *at && *at != '"' && *at != '\n'; at++)
    at += *at == '\\' && at[1];
  return *at == '"' ? at + 1 : NULL;
}

const char *match_bracket(const char *open, const char **mistake) {
  static const char openers[] = "<([{", closers[] = ">)]}";
  buffer awaited = {0};
  const char *at = open, *problem = NULL;
  do {
    at += strcspn(at, "<([{>)]}\"-");
    const char *opener = *at ? strchr(openers, *at) : NULL, *next = at + 1;
    if (opener)
      append_char(&awaited, closers[opener - openers]);
    else if (*at == '-')
      next += *next == '>';
    else if (*at == '"')
      next = skip_string(at);
    else if (!*at || TN_POP(awaited) != *at)
      problem = *at ? "this bracket does not match the one that is open" : "this '<' is not closed";
    if (!next)
      problem = "this string is not closed";
    at = !problem ? next : *at ? at : open;
  } while (!problem && awaited.count);
  TN_RELEASE(awaited);
  *mistake = problem;
  return at;
}

// The place after the bracket that closes the one at `open`. NULL, with a report, if there is none.
static const char *find_body_end(tn_parser *parser, const char *open) {
  const char *mistake, *end = match_bracket(open, &mistake);
  return mistake ? REFUSE(parser, end, "%s", mistake) : end;
}

// ---- Items that are kept as text

// An alias that the writer would not make by itself keeps its name.
static const node *read_alias_mention(tn_parser *parser) {
  tn_string name = peek_prefixed(parser);
  skip_text(parser, name);
  if (!names_alias(name))
    return NULL;
  const node *value = find_alias(parser, name);
  parser->missing_aliases += !value;
  if (!value || alias_stem(value))
    return value;
  return builtin_node(parser->context, NODE_KEPT_ALIAS, NODES(value), name);
}

// Moves past the `[...]<...>` of a `distinct` in one go: trying again inside could take exponential
// time.
static void skip_distinct(tn_parser *parser) {
  for (const char *bracket = "[<"; *bracket && *parser->cursor == *bracket; bracket++) {
    const char *end = find_body_end(parser, parser->cursor);
    advance_to(parser, end ? end : parser->source->text + parser->source->size);
  }
}

// The text is not ours to judge, so what `read` refuses is just text.
static const node *try_mention(tn_parser *parser, const node *(*read)(tn_parser *parser)) {
  held_diagnostics held = {0}, *before = hold_diagnostics(&held);
  const char *start = parser->cursor;
  unsigned depth = parser->depth;
  size_t base = parser->nodes.count;
  const node *mention = read(parser);
  if (!mention) {
    parser->cursor = start + (*start == '@');
    parser->depth = depth;
    parser->nodes.count = base;
    if (tn_accept(parser, "distinct"))
      skip_distinct(parser);
  }
  hold_diagnostics(before);
  drop_diagnostics(&held);
  return mention;
}

// Reads one token of the body, and returns what it refers to, if anything.
static const node *read_mention(tn_parser *parser) {
  const char *start = parser->cursor;
  if (*start == '#' || *start == '!')
    return read_alias_mention(parser);
  if (*start == '@' || tn_peek(parser, "distinct"))
    return try_mention(parser, read_attr);
  if (tn_accept(parser, "dense_resource"))
    return try_mention(parser, read_resource_handle);
  const char *end = *start == '"' ? skip_string(start) : skip_while(start, CHAR_WORD);
  parser->cursor = end > start ? end : start + 1;
  return NULL;
}

// Line ends are kept in one spelling.
static void append_lines(buffer *text, const char *start, const char *end) {
  for (const char *at = start; at < end; at++)
    if (at[0] != '\r' || at[1] != '\n')
      append_char(text, *at);
}

static const node *keep_as_text(tn_parser *parser, unsigned kind, tn_string dialect_name,
                                tn_string body, const node *type) {
  size_t base = parser->nodes.count;
  TN_PUSH(parser->nodes, type && !node_is(type, TN_TYPE_NONE) ? type : NULL);
  buffer bytes = {0}, text = {0};
  append_format(&text, "%.*s.", TN_STRING_ARGS(dialect_name));
  const char *done = body.data, *end = body.data + body.size;
  for (parser->cursor = body.data; parser->cursor < end;) {
    const char *start = parser->cursor;
    const node *mention = read_mention(parser);
    if (!mention || parser->previous_end > end)
      continue;
    append_lines(&text, done, start);
    done = parser->previous_end;
    opaque_span span = {.start = text.count};
    if (*start == '@') {
      append_lines(&text, start, done);
      span = (opaque_span){span.start, text.count - span.start, mention};
    }
    append_string(&bytes, BYTES_OF(span));
    TN_PUSH(parser->nodes, mention);
  }
  append_lines(&text, done, end);
  append_string(&bytes, buffer_text(&text));
  const node *kept =
      builtin_node(parser->context, kind, pop_nodes(parser, base), buffer_text(&bytes));
  TN_RELEASE(bytes);
  TN_RELEASE(text);
  return kept;
}

// ---- Any item

typedef struct item_head {
  const char *start;
  schema_role role;
  tn_string dialect_name;
  tn_string name;   // without the dialect's
  const char *open; // the `<` that follows the first word, or NULL
  bool is_wrapped;  // the name is inside the brackets
} item_head;

static item_head head_at(tn_parser *parser) {
  tn_string word = peek_prefixed(parser);
  const char *end = word.data + word.size, *dot = memchr(word.data + 1, '.', word.size - 1);
  item_head head = {.start = word.data,
                    .role = *word.data == '!' ? SCHEMA_TYPE : SCHEMA_ATTR,
                    .dialect_name = {word.data + 1, (size_t)((dot ? dot : end) - word.data - 1)},
                    .open = *end == '<' ? end : NULL,
                    .is_wrapped = !dot};
  if (dot) {
    head.name = (tn_string){dot + 1, (size_t)(end - dot - 1)};
  } else {
    advance_to(parser, end + 1);
    head.name = peek_word(parser);
  }
  return head;
}

// The type after an attribute that ends at `end`, or else `type`. Leaves the cursor after both.
static bool read_trailing_type(tn_parser *parser, const char *end, tn_type *type) {
  advance_to(parser, end);
  if (!accept_char(parser, ':'))
    return true;
  *type = tn_parse_type(parser);
  return *type;
}

static const node *read_defined(tn_parser *parser, const item_head *head, const schema *defined,
                                tn_type type) {
  const char *name_end = head->name.data + head->name.size, *end = NULL;
  if (!defined->error && has_trailing_type(defined)) {
    end = head->open ? find_body_end(parser, head->open) : name_end;
    if (!end || !read_trailing_type(parser, end, &type))
      return NULL;
    end = parser->previous_end;
  }
  advance_to(parser, name_end);
  const node *item = read_data_body(parser, defined, type);
  if (!item || (head->is_wrapped && !expect_char(parser, '>')))
    return NULL;
  if (!head->open && parser->previous_end != name_end)
    return REFUSE(parser, name_end, "expected '<' right after the name");
  if (end)
    advance_to(parser, end);
  return item;
}

static const node *read_undefined(tn_parser *parser, const item_head *head, tn_type type) {
  const char *end =
      head->open ? find_body_end(parser, head->open) : head->name.data + head->name.size;
  if (!end)
    return NULL;
  const char *start = head->is_wrapped ? head->open + 1 : head->name.data;
  tn_string body = {start, (size_t)(end - start) - head->is_wrapped};
  bool is_type = head->role == SCHEMA_TYPE;
  if (!is_type) {
    if (!read_trailing_type(parser, end, &type))
      return NULL;
    end = parser->previous_end;
  }
  const node *item = keep_as_text(parser, is_type ? NODE_TYPE + TN_TYPE_OPAQUE : TN_ATTR_OPAQUE,
                                  head->dialect_name, body, type_node(type));
  advance_to(parser, end);
  return item;
}

static bool check_dialect_name(tn_parser *parser, const item_head *head) {
  tn_string name = head->dialect_name;
  return (char_is(*name.data, CHAR_WORD_START) && !memchr(name.data, '-', name.size)) ||
         fail_at(parser, head->start, "'%.*s' is not the name of a dialect", TN_STRING_ARGS(name));
}

// `role` is the type of tn_parse_attr.
static const node *read_item(tn_parser *parser, const void *role) {
  tn_location location = here(parser);
  item_head head = head_at(parser);
  if (!enter(parser) || !check_dialect_name(parser, &head))
    return NULL;
  char *joined = head.is_wrapped ? format_string("%.*s.%.*s", TN_STRING_ARGS(head.dialect_name),
                                                 TN_STRING_ARGS(head.name))
                                 : NULL;
  tn_string full_name =
      joined ? tn_str(joined)
             : (tn_string){head.dialect_name.data, head.dialect_name.size + 1 + head.name.size};
  const schema *defined = schema_named(parser->context, head.role, full_name);
  const dialect *owner = defined ? NULL : dialect_of_name(parser->context, full_name);
  const node *item = NULL;
  if (defined)
    item = read_defined(parser, &head, defined, role);
  else if (dialect_is_closed(owner))
    report_undefined(owner, head.role, full_name, location);
  else
    item = read_undefined(parser, &head, role);
  tn_free(joined);
  leave(parser);
  return within_limits(parser, head.start, item);
}

// Whether a `:` may be the next token, in which case the text before it does not say all.
static bool may_have_type(const char *end) {
  char next = *skip_while(end, CHAR_SPACE);
  return next == ':' || next == '/';
}

const node *read_dialect_item(tn_parser *parser, tn_type type) {
  tn_string word = peek_prefixed(parser);
  const char *end = word.data + word.size;
  const node *item;
  if (names_alias(word)) {
    skip_text(parser, word);
    item = resolve_alias(parser, word);
  } else {
    // The value of an alias is unlikely to be spelt out again.
    end = word.data == parser->alias_value ? NULL : *end == '<' ? guess_bracket_end(end) : end;
    bool is_attr = *word.data == '#';
    item = read_once(parser, end && is_attr && may_have_type(end) ? NULL : end, read_item, type);
    // As in MLIR, any dialect's attribute may be followed by a type, even if it has no use for one.
    if (item && is_attr && !read_trailing_type(parser, parser->previous_end, &(tn_type){0}))
      return NULL;
  }
  tn_type actual = item && type ? tn_attr_type(node_attr(item)) : NULL;
  if (actual && actual != type)
    return REFUSE(parser, word.data, "expected an attribute of type '%s', not of type '%s'",
                  tn_type_text(type), tn_type_text(actual));
  return item;
}
