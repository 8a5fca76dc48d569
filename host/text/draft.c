// Drafts, and the functions of tenon/syntax.h that fill them in without reading anything.
#include "text/draft.h"

draft *draft_push(tn_parser *parser, const schema *defined) {
  draft *self = parser->spare_drafts.count ? TN_POP(parser->spare_drafts) : NEW(draft);
  self->outer = parser->draft;
  parser->draft = self;
  self->start = parser->cursor;
  self->kind = NULL;
  attr_draft_start(&self->attrs, defined);
  size_t group_count = FIRST_FIELD_GROUP;
  if (defined)
    group_count += defined->fields[FIELD_OPERAND].count + defined->fields[FIELD_RESULT].count;
  while (self->groups.count < group_count)
    TN_PUSH(self->groups, (group_draft){0});
  for (group_draft *group = self->groups.items; group_count; group++, group_count--) {
    group->operands.count = group->types.count = group->part_sizes.count = 0;
    group->operands_in_parts = 0;
    group->has_types = false;
  }
  self->regions.count = self->successors.count = self->arguments.count = self->typed_arguments = 0;
  self->needs_block = false;
  return self;
}

void draft_pop(tn_parser *parser) {
  TN_PUSH(parser->spare_drafts, parser->draft);
  parser->draft = parser->draft->outer;
}

static void draft_destroy(draft *self) {
  attr_draft_release(&self->attrs);
  TN_FOR_EACH (group, self->groups) {
    TN_RELEASE(group->operands);
    TN_RELEASE(group->types);
    TN_RELEASE(group->part_sizes);
  }
  TN_RELEASE(self->groups);
  TN_RELEASE(self->regions);
  TN_RELEASE(self->successors);
  TN_RELEASE(self->arguments);
  tn_free(self);
}

void drafts_release(tn_parser *parser) {
  while (parser->draft)
    draft_pop(parser);
  TN_FOR_EACH (spare, parser->spare_drafts)
    draft_destroy(*spare);
  TN_RELEASE(parser->spare_drafts);
}

void end_part(group_draft *group) {
  TN_PUSH(group->part_sizes, (int64_t)(group->operands.count - group->operands_in_parts));
  group->operands_in_parts = group->operands.count;
}

const field *hook_field(const schema *defined, const char *name, field_role first,
                        field_role last) {
  for (field_role role = first; role <= last; role++) {
    const field *found = field_named(defined, role, tn_str(name));
    if (found)
      return found;
  }
  misuse("a hook of '%s' names '%s', which is not a field of the kind that it needs",
         defined->name.data, name);
}

// ---- For hooks

static group_draft *hook_group(const tn_parser *parser, const char *name, field_role last) {
  const draft *self = parser->draft;
  return draft_group(self, hook_field(self->attrs.schema, name, FIELD_OPERAND, last));
}

void tn_parser_add_type(tn_parser *parser, const char *field, tn_type type) {
  add_types(hook_group(parser, field, FIELD_RESULT), TN_TYPES(type));
}

void tn_parser_end_part(tn_parser *parser, const char *field) {
  end_part(hook_group(parser, field, FIELD_OPERAND));
}

size_t tn_parser_operand_count(const tn_parser *parser, const char *field) {
  return hook_group(parser, field, FIELD_OPERAND)->operands.count;
}

tn_types tn_parser_types(const tn_parser *parser, const char *field) {
  const group_draft *group = hook_group(parser, field, FIELD_RESULT);
  return TN_AS(tn_types, group->types);
}

void tn_parser_set_attr(tn_parser *parser, const char *field, tn_attr value) {
  attr_draft_set_named(&parser->draft->attrs, parser->context, tn_str(field), value);
}

tn_attr tn_parser_attr(const tn_parser *parser, const char *name) {
  const attr_draft *attrs = &parser->draft->attrs;
  const field *slot = field_named(attrs->schema, FIELD_ATTR, tn_str(name));
  if (slot)
    return attrs->slots.items[slot->position];
  for (size_t i = attrs->others.count; i--;)
    if (tn_string_is(tn_string_attr_value(attrs->others.items[i].name), name))
      return attrs->others.items[i].value;
  return NULL;
}

bool tn_parser_type_arguments(tn_parser *parser, tn_types types) {
  draft *self = parser->draft;
  for (size_t given = 0; given < types.count; self->typed_arguments++) {
    if (self->typed_arguments == self->arguments.count)
      return fail_at(parser, self->start, "there are more types than arguments of the region");
    argument_draft *argument = &self->arguments.items[self->typed_arguments];
    if (!argument->type)
      argument->type = types.items[given++];
  }
  return true;
}
