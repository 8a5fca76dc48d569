// Regions, blocks and their arguments.
#include "text/op_reader.h"

// ---- Arguments

static bool read_argument(tn_parser *parser, bool is_typed, argument_draft *argument) {
  tn_string name = *parser->cursor == '%' ? peek_prefixed(parser) : (tn_string){0};
  if (name.size < 2)
    return fail_expected(parser, "an argument's name");
  *argument = (argument_draft){.at = name.data, .location = here(parser)};
  skip_text(parser, name);
  if (is_typed) {
    argument->type = expect_char(parser, ':') ? tn_parse_type(parser) : NULL;
    if (!argument->type)
      return false;
  }
  return read_optional_location(parser, &argument->location, &argument->later_alias);
}

bool tn_parse_argument(tn_parser *parser, bool typed) {
  argument_draft argument;
  if (!read_argument(parser, typed, &argument))
    return false;
  TN_PUSH(parser->draft->arguments, argument);
  return true;
}

static bool add_argument(tn_parser *parser, tn_block *block, const argument_draft *read) {
  op_reader *self = parser->ops;
  if (!read->type)
    return fail_at(parser, read->at, "this argument has no type");
  tn_value *argument = argument_allocate(&self->arena, read->type, read->location);
  block_add_argument(&self->arena, block, argument);
  if (read->later_alias.size)
    TN_PUSH(self->later_locations,
            (later_location){&((block_argument *)argument)->location, read->later_alias});
  return define_values(parser, read->at, argument, 1);
}

// ---- Blocks

bool read_successor(tn_parser *parser, const field *part) {
  tn_block *block = read_block_name(parser);
  if (block)
    TN_PUSH(parser->draft->successors, (successor_draft){part ? part->position : 0, block});
  return block;
}

// `^name(%a: i32):`
static tn_block *read_label(tn_parser *parser, tn_region *region) {
  tn_string name = peek_prefixed(parser);
  tn_block *block = read_block_name(parser);
  if (!block)
    return NULL;
  if (block->region) {
    fail_at(parser, name.data, "redefinition of block '%.*s'", TN_STRING_ARGS(name));
    return NULL;
  }
  block_insert(block, region, NULL);
  if (accept_char(parser, '(')) {
    argument_draft argument;
    for (bool more = *parser->cursor != ')'; more; more = accept_char(parser, ','))
      if (!read_argument(parser, true, &argument) || !add_argument(parser, block, &argument))
        return NULL;
    if (!expect_char(parser, ')'))
      return NULL;
  }
  return expect_char(parser, ':') ? block : NULL;
}

static tn_block *add_block(op_reader *self, tn_region *region) {
  tn_block *block = block_allocate(&self->arena);
  block_insert(block, region, NULL);
  return block;
}

static bool read_blocks(tn_parser *parser, tn_region *region, const argument_drafts *arguments) {
  const char *open = parser->cursor;
  if (!enter(parser) || !expect_char(parser, '{'))
    return false;
  name_scope outer = open_scope(parser->ops);
  char first = *parser->cursor;
  if (arguments->count && first == '^')
    return fail_at(parser, parser->cursor,
                   "the entry block cannot have a label, as the op has named its arguments");
  tn_block *block =
      arguments->count || (first != '^' && first != '}') ? add_block(parser->ops, region) : NULL;
  TN_FOR_EACH (argument, *arguments)
    if (!add_argument(parser, block, argument))
      return false;
  while (!accept_char(parser, '}')) {
    if (UNLIKELY(at_end(parser)))
      return fail_at(parser, open, "this '{' is never closed");
    if (*parser->cursor == '^' ? !(block = read_label(parser, region)) : !read_op(parser, block))
      return false;
  }
  leave(parser);
  return close_scope(parser, outer);
}

// ---- What the custom form leaves out

static tn_op *make_terminator(tn_parser *parser, const char *name, tn_location location) {
  tn_kind kind = tn_kind_named(parser->context, name);
  const field_list *regions = kind->schema ? &kind->schema->fields[FIELD_REGION] : &(field_list){0};
  tn_op *op = op_allocate(&parser->ops->arena, kind,
                          (op_shape){.regions = regions->count - regions->varying});
  op->location = location;
  attr_draft *attrs = &draft_push(parser, kind->schema)->attrs;
  op->properties = attr_draft_properties(attrs);
  draft_pop(parser);
  for (size_t i = 0; i < op->region_count; i++)
    if (regions->items[i].blocks == ONE_BLOCK)
      add_block(parser->ops, &op_regions(op)[i]);
  return op;
}

void complete_region(tn_parser *parser, tn_region *region, const field *part,
                     tn_location location) {
  if (!region->first_block && (part->blocks == ONE_BLOCK || part->terminator))
    add_block(parser->ops, region);
  if (!part->terminator)
    return;
  const tn_op *last = region->last_block->last_op;
  if (!last || !op_has(last, TN_TERMINATOR))
    op_insert(make_terminator(parser, part->terminator, location), region->last_block, NULL);
}

// ---- Putting off the bodies of isolated ops

enum { STRETCH = SOURCE_PADDING };

// Whether a line that starts just after one of the next STRETCH bytes has a `}` in that column. The
// loop has no exit, so that the compiler does it with vectors.
static bool has_line_with_brace(const char *at, size_t column) {
  unsigned char found = 0;
  for (size_t i = 0; i < STRETCH; i++)
    found |= (unsigned char)((at[i] == '\n') & (at[i + 1 + column] == '}'));
  return found;
}

// Where a region that is laid out in the usual way ends: after the first `}` that is indented like
// the line that opens it. Reading it will show whether the guess was right.
static const char *guess_region_end(const tn_parser *parser) {
  const char *text = parser->source->text, *end = text + parser->source->size;
  const char *at = parser->cursor + 1 + (parser->cursor[1] == '\r');
  if (*parser->cursor != '{' || *at != '\n')
    return NULL;
  const char *newline = memrchr(text, '\n', (size_t)(parser->draft->start - text));
  const char *line = newline ? newline + 1 : text;
  size_t indent = strspn(line, " \t");
  for (const char *last = end - indent - 1; at < last; at += STRETCH) {
    bool is_found = has_line_with_brace(at, indent);
    for (const char *start = at + 1; is_found && start <= at + STRETCH && start <= last; start++)
      if (start[-1] == '\n' && start[indent] == '}' && memcmp(start, line, indent) == 0)
        return start + indent + 1;
  }
  return NULL;
}

// A body can be read by itself if no name from outside has a bearing on it.
static bool defer_body(tn_parser *parser, const field *part, region_draft *made) {
  op_reader *self = parser->ops;
  const draft *owner = parser->draft;
  if ((owner->kind->traits & (TN_ISOLATED | TN_SYMBOL_TABLE)) != TN_ISOLATED ||
      owner->kind->definition->infer || self->live_values.count || self->open_forward_uses)
    return false;
  const char *end = guess_region_end(parser);
  if (!end) {
    self->may_defer = parser->cursor[1] != '\n'; // or each later search would be as long
    return false;
  }
  deferred_body body = {
      .start = parser->cursor,
      .end = end,
      .field = part,
      .default_dialect = self->default_dialect,
      .arguments = {ARENA_KEEP(&self->scratch, owner->arguments), owner->arguments.count, 0},
      .location = source_location(parser->source, owner->start),
      .depth = parser->depth,
      .needs_block = owner->needs_block};
  TN_PUSH(self->deferred, body);
  made->deferred = self->deferred.count;
  advance_to(parser, end);
  return true;
}

bool read_deferred_body(tn_parser *parser, const deferred_body *body) {
  parser->depth = body->depth;
  parser->ops->default_dialect = body->default_dialect;
  advance_to(parser, body->start);
  if (!read_blocks(parser, body->region, &body->arguments) ||
      (body->needs_block && !body->region->first_block))
    return false;
  if (body->field)
    complete_region(parser, body->region, body->field, body->location);
  return parser->previous_end == body->end && !parser->ops->open_forward_uses;
}

// ---- Regions

bool read_region(tn_parser *parser, const field *part) {
  draft *owner = parser->draft;
  region_draft made = {.position = part ? part->position : 0};
  if (!parser->ops->may_defer || !defer_body(parser, part, &made)) {
    const char *open = parser->cursor;
    tn_region region = {0}; // the op adopts its blocks
    if (!read_blocks(parser, &region, &owner->arguments))
      return false;
    if (owner->needs_block && !region.first_block)
      return fail_at(parser, open, "expected non-empty function body");
    if (part)
      complete_region(parser, &region, part, source_location(parser->source, owner->start));
    made.first_block = region.first_block;
    made.last_block = region.last_block;
  }
  owner->arguments.count = owner->typed_arguments = 0;
  owner->needs_block = false;
  TN_PUSH(owner->regions, made);
  return true;
}
