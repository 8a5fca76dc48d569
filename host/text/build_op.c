// From the fields that a custom form has given to a whole op: the sizes of its groups, the types
// that its text leaves out, and the regions that it need not spell.
#include "text/op_reader.h"

// ---- `operands`, `type(operands)` and `type(results)`

static bool share_operands(tn_parser *parser, const group_draft *all) {
  const draft *self = parser->draft;
  const field_list *list = &self->attrs.schema->fields[FIELD_OPERAND];
  if (!fields_can_hold(list, all->operands.count))
    return fail_at(parser, self->start, "'%s' cannot have %zu operands", self->kind->name.data,
                   all->operands.count);
  TN_FOR_EACH (part, *list) {
    span range = field_share(list, part, all->operands.count);
    for (size_t i = 0; i < range.count; i++)
      TN_PUSH(draft_group(self, part)->operands, all->operands.items[range.start + i]);
  }
  return true;
}

static bool fail_type_count(tn_parser *parser, size_t operands, size_t types) {
  return fail_at(parser, parser->draft->start,
                 "'%s' has %zu operand%s here, but %zu type%s for them",
                 parser->draft->kind->name.data, operands, operands == 1 ? "" : "s", types,
                 types == 1 ? "" : "s");
}

static bool share_types(tn_parser *parser, field_role role) {
  const draft *self = parser->draft;
  const field_list *list = &self->attrs.schema->fields[role];
  tn_types all = TN_AS(tn_types, self->groups.items[role].types);
  size_t operand_count = 0, next = 0;
  for (size_t i = 0; role == FIELD_OPERAND && i < list->count; i++)
    operand_count += draft_group(self, &list->items[i])->operands.count;
  if (role == FIELD_OPERAND && operand_count != all.count)
    return fail_type_count(parser, operand_count, all.count);
  if (role == FIELD_RESULT && !fields_can_hold(list, all.count))
    return fail_at(parser, self->start, "'%s' cannot have %zu results", self->kind->name.data,
                   all.count);
  TN_FOR_EACH (part, *list) {
    group_draft *group = draft_group(self, part);
    size_t count =
        role == FIELD_OPERAND ? group->operands.count : field_share(list, part, all.count).count;
    add_types(group, (tn_types){count ? all.items + next : NULL, count});
    next += count;
  }
  return true;
}

static bool share_among_fields(tn_parser *parser) {
  const group_draft *all = parser->draft->groups.items;
  return (!all[FIELD_OPERAND].operands.count || share_operands(parser, &all[FIELD_OPERAND])) &&
         (!all[FIELD_OPERAND].has_types || share_types(parser, FIELD_OPERAND)) &&
         (!all[FIELD_RESULT].has_types || share_types(parser, FIELD_RESULT));
}

// ---- Sizes

static size_t group_size(const group_draft *group, const field *part) {
  return part->role == FIELD_OPERAND ? group->operands.count
         : group->has_types          ? group->types.count
                                     : part->arity == FIELD_ONE;
}

// Checks each group of the role, counts its values and binds its type variable.
static bool survey_groups(tn_parser *parser, field_role role, bindings *bound, size_t *total) {
  draft *self = parser->draft;
  const field_list *list = &self->attrs.schema->fields[role];
  for (size_t i = 0; i < list->count; i++) {
    const field *part = &list->items[i];
    const group_draft *group = draft_group(self, part);
    size_t size = group_size(group, part);
    if (UNLIKELY(group->has_types && group->types.count != size))
      return fail_type_count(parser, size, group->types.count);
    if (UNLIKELY(part->arity == FIELD_ONE ? size != 1 : part->arity == FIELD_OPTIONAL && size > 1))
      return fail_at(parser, self->start, "'%s' cannot have %zu values as '%s'",
                     self->kind->name.data, size, part->name.data);
    if (group->types.count)
      bind_field(bound, part, group->types.items[0]);
    tn_attr *part_sizes = part->linked ? &self->attrs.slots.items[part->linked->position] : NULL;
    if (part_sizes &&
        (group->part_sizes.count || (!*part_sizes && part->linked->arity == FIELD_ONE)))
      *part_sizes = sizes_attr(parser->context, TN_AS(tn_integers, group->part_sizes));
    *total += size;
  }
  return true;
}

static void record_group_sizes(tn_parser *parser, field_role role) {
  draft *self = parser->draft;
  const schema *defined = self->attrs.schema;
  group_draft *all = &self->groups.items[role];
  TN_FOR_EACH (part, defined->fields[role])
    TN_PUSH(all->part_sizes, (int64_t)group_size(draft_group(self, part), part));
  self->attrs.slots.items[defined->group_sizes[role]->position] =
      sizes_attr(parser->context, TN_AS(tn_integers, all->part_sizes));
}

// ---- Regions and successors

// A stable sort by field. The text nearly always has them in that order already.
#define SORT_BY_POSITION(vector)                                                                   \
  for (size_t i = 1; i < (vector).count; i++) {                                                    \
    __typeof__(*(vector).items) moved = (vector).items[i];                                         \
    size_t place = i;                                                                              \
    for (; place && (vector).items[place - 1].position > moved.position; place--)                  \
      (vector).items[place] = (vector).items[place - 1];                                           \
    (vector).items[place] = moved;                                                                 \
  }

static void add_missing_regions(tn_parser *parser) {
  draft *self = parser->draft;
  TN_FOR_EACH (part, self->attrs.schema->fields[FIELD_REGION]) {
    bool is_missing = part->arity == FIELD_ONE;
    TN_FOR_EACH (read, self->regions)
      is_missing &= read->position != part->position;
    if (!is_missing)
      continue;
    tn_region region = {0};
    if (part->blocks == ONE_BLOCK)
      complete_region(parser, &region, part, source_location(parser->source, self->start));
    TN_PUSH(self->regions,
            (region_draft){part->position, region.first_block, region.last_block, 0});
  }
  SORT_BY_POSITION(self->regions)
}

// ---- The op

static bool set_operands(tn_parser *parser, tn_op *op, bindings *bound) {
  const draft *self = parser->draft;
  const field_list *list = &self->attrs.schema->fields[FIELD_OPERAND];
  for (size_t i = 0, next = 0; i < list->count; i++) {
    const field *part = &list->items[i];
    const group_draft *group = draft_group(self, part);
    for (size_t j = 0; j < group->operands.count; j++) {
      tn_type type = group->has_types ? group->types.items[j] : implied_type(bound, part);
      tn_value *value = resolve_operand(parser, &group->operands.items[j], type);
      if (!value)
        return false;
      bind_field(bound, part, value->type);
      op_set_operand(op, next++, value);
    }
  }
  return true;
}

static bool set_result_types(const draft *self, tn_op *op, const bindings *bound) {
  const field_list *list = &self->attrs.schema->fields[FIELD_RESULT];
  bool has_all = true;
  for (size_t i = 0, next = 0; i < list->count; i++) {
    const field *part = &list->items[i];
    const group_draft *group = draft_group(self, part);
    for (size_t j = 0; j < group_size(group, part); j++) {
      tn_type type = group->has_types ? group->types.items[j] : implied_type(bound, part);
      op->results[next++]->type = type;
      has_all &= type != NULL;
    }
  }
  return has_all || infer_missing_results(op);
}

tn_op *build_custom_op(tn_parser *parser) {
  draft *self = parser->draft;
  const schema *defined = self->attrs.schema;
  bindings bound = {0};
  size_t counts[FIELD_RESULT + 1] = {0};
  if (!share_among_fields(parser))
    return NULL;
  for (field_role role = FIELD_OPERAND; role <= FIELD_RESULT; role++) {
    if (!survey_groups(parser, role, &bound, &counts[role]))
      return NULL;
    if (defined->group_sizes[role])
      record_group_sizes(parser, role);
  }
  if (defined->fields[FIELD_REGION].count)
    add_missing_regions(parser);
  SORT_BY_POSITION(self->successors)

  tn_op *op = allocate_drafted_op(parser, counts[FIELD_OPERAND], counts[FIELD_RESULT]);
  op->properties = attr_draft_properties(&self->attrs);
  op->attributes = attr_draft_discardable(&self->attrs, parser->context);
  bind_attrs(&bound, defined, self->attrs.slots.items);
  return set_operands(parser, op, &bound) && set_result_types(self, op, &bound) ? op : NULL;
}
