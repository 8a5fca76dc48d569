#include "ir/fields.h"

#include "ir/constraint.h"
#include "ir/expect.h"
#include "ir/verify_fields.h"

const field *field_named(const schema *self, field_role role, tn_string name) {
  TN_FOR_EACH (part, self->fields[role])
    if (part->name.size == name.size && part->name.data[0] == name.data[0] &&
        memcmp(part->name.data, name.data, name.size) == 0)
      return part;
  return NULL;
}

const field *any_field_named(const schema *self, tn_string name) {
  const field *found = NULL;
  for (field_role role = 0; role < FIELD_ROLE_COUNT && !found; role++)
    found = field_named(self, role, name);
  return found;
}

const field *attr_field(const schema *self, tn_attr name) {
  TN_FOR_EACH (part, self->fields[FIELD_ATTR])
    if (part->name_attr == name)
      return part;
  // Older files spell the sizes of groups in another way.
  tn_string text = tn_string_attr_value(name);
  return tn_string_is(text, "operand_segment_sizes")  ? self->group_sizes[FIELD_OPERAND]
         : tn_string_is(text, "result_segment_sizes") ? self->group_sizes[FIELD_RESULT]
                                                      : NULL;
}

// ---- Groups

bool fields_can_hold(const field_list *list, size_t total) {
  size_t fixed = list->count - list->varying;
  if (total <= fixed || !list->varying)
    return total == fixed;
  TN_FOR_EACH (part, *list)
    if (part->arity == FIELD_OPTIONAL && total - fixed > list->varying)
      return false;
  return (total - fixed) % list->varying == 0;
}

span field_share(const field_list *list, const field *part, size_t total) {
  if (!list->varying)
    return (span){part->position, 1};
  size_t each = (total - (list->count - list->varying)) / list->varying, start = 0;
  for (const field *earlier = list->items; earlier != part; earlier++)
    start += earlier->arity == FIELD_ONE ? 1 : each;
  return (span){start, part->arity == FIELD_ONE ? 1 : each};
}

static span group_span(const tn_op *op, const field *record, size_t index) {
  tn_integers sizes = tn_dense_array_attr_items(node_attrs(op->properties)[record->position]);
  span found = {0, (size_t)sizes.items[index]};
  for (size_t i = 0; i < index; i++)
    found.start += (size_t)sizes.items[i];
  return found;
}

// Where each part starts, and the last ends. A switch may have thousands, so the context keeps
// this.
static const int64_t *part_starts(const node *sizes) {
  static const char purpose[] = "part starts";
  tn_context *context = sizes->context;
  const node_key key = {NODE_BINDING, .children = &sizes, .child_count = 1, .bytes = purpose,
                        .byte_count = sizeof purpose};
  const int64_t *known = node_bind(context, &key, NULL);
  if (known)
    return known;
  tn_integers each = tn_dense_array_attr_items(node_attr(sizes));
  context_lock(context);
  int64_t *starts = ARENA_ARRAY(&context->arena, int64_t, each.count + 1);
  context_unlock(context);
  for (size_t i = 0; i < each.count; i++)
    starts[i + 1] = starts[i] + each.items[i];
  return node_bind(context, &key, starts);
}

span field_span(const tn_op *op, const field *part) {
  const schema *defined = op->kind->schema;
  if (part->role <= FIELD_RESULT && defined->group_sizes[part->role])
    return group_span(op, defined->group_sizes[part->role], part->position);
  size_t total = part->role == FIELD_OPERAND  ? op->operand_count
                 : part->role == FIELD_RESULT ? op->result_count
                 : part->role == FIELD_REGION ? op->region_count
                                              : op->successor_count;
  return field_share(&defined->fields[part->role], part, total);
}

tn_values field_values(const tn_op *op, const field *group) {
  span range = field_span(op, group);
  return (tn_values){(group->role == FIELD_OPERAND ? op->operands : op->results) + range.start,
                     range.count};
}

tn_values field_part(const tn_op *op, const field *group, size_t part) {
  tn_values values = field_values(op, group);

  if (!values.count)
    return values;
  const int64_t *starts = part_starts(op->properties->children[group->linked->position]);
  return (tn_values){values.items + starts[part], (size_t)(starts[part + 1] - starts[part])};
}

const field *successor_field(const tn_op *op, size_t successor) {
  const field_list *list = &op->kind->schema->fields[FIELD_SUCCESSOR];
  return &list->items[MIN(successor, list->count - 1)];
}

bool tn_region_allows_branches(const tn_region *region) {
  const tn_op *op = region->op;
  if (!op->kind->schema || (op->kind->traits & (TN_GRAPH_REGIONS | TN_NO_TERMINATOR)))
    return false;
  const field_list *list = &op->kind->schema->fields[FIELD_REGION];
  region_rule rule = list->items[MIN((size_t)(region - op_regions(op)), list->count - 1)].blocks;
  return rule == ANY_BLOCKS || rule == SOME_BLOCKS;
}

static const field *group_named(const tn_op *op, const char *name) {
  const field *group = op->kind->schema ? any_field_named(op->kind->schema, tn_str(name)) : NULL;
  if (!group || group->role > FIELD_RESULT)
    misuse("'%s' has no operands or results called '%s'", op->kind->name.data, name);
  return group;
}

tn_values tn_op_group(const tn_op *op, const char *name) {
  return field_values(op, group_named(op, name));
}

tn_values tn_op_group_part(const tn_op *op, const char *name, size_t part) {
  const field *group = group_named(op, name);
  if (!group->linked)
    misuse("the operands '%s' of '%s' are not in parts", name, op->kind->name.data);
  tn_attr sizes = node_attrs(op->properties)[group->linked->position];
  if (sizes)
    EXPECT_INDEX(part, tn_dense_array_attr_items(sizes).count);
  return field_part(op, group, part);
}

tn_value *tn_op_value(const tn_op *op, const char *name) {
  tn_values values = tn_op_group(op, name);
  return values.count ? values.items[0] : NULL;
}

bool tn_op_successor_operands(const tn_op *op, size_t successor, tn_values *operands) {
  EXPECT_INDEX(successor, op->successor_count);
  const field *target = op->kind->schema ? successor_field(op, successor) : NULL;
  if (!target || !target->linked)
    return false;
  *operands = target->linked->linked ? field_part(op, target->linked, successor - target->position)
                                     : field_values(op, target->linked);
  return true;
}

// ---- Attributes

tn_attr tn_op_attr(const tn_op *op, const char *name) {
  tn_attr found = NULL;
  if (op->kind->schema) {
    const field *slot = field_named(op->kind->schema, FIELD_ATTR, tn_str(name));
    if (slot)
      return node_attrs(op->properties)[slot->position];
  } else if (tn_attr_is(node_attr(op->properties), TN_ATTR_DICTIONARY)) {
    found = tn_dictionary_attr_get(node_attr(op->properties), name);
  }
  return found || !op->attributes ? found : tn_dictionary_attr_get(op->attributes, name);
}

void attr_draft_start(attr_draft *self, const schema *defined) {
  size_t count = defined ? defined->fields[FIELD_ATTR].count : 0;
  self->schema = defined;
  self->slots.count = self->others.count = 0;
  TN_RESERVE(self->slots, count + 1);
  self->slots.count = count;
  memset((void *)self->slots.items, 0, count * sizeof(tn_attr));
}

void attr_draft_set(attr_draft *self, tn_attr name, tn_attr value) {
  const field *slot = self->schema ? attr_field(self->schema, name) : NULL;
  if (slot) {
    self->slots.items[slot->position] = value;
  } else if (value) {
    TN_PUSH(self->others, (tn_named_attr){name, value});
  } else {
    size_t kept = 0;
    TN_FOR_EACH (entry, self->others)
      if (entry->name != name)
        self->others.items[kept++] = *entry;
    self->others.count = kept;
  }
}

void attr_draft_set_named(attr_draft *self, tn_context *context, tn_string name, tn_attr value) {
  const field *slot = self->schema ? field_named(self->schema, FIELD_ATTR, name) : NULL;
  if (slot)
    self->slots.items[slot->position] = value;
  else
    attr_draft_set(self, tn_string_attr(context, name), value);
}

void attr_draft_add_all(attr_draft *self, const node *entries) {
  if (entries && entries->kind == NODE_PROPERTIES) {
    TN_FOR_EACH (slot, entries->schema->fields[FIELD_ATTR])
      if (entries->children[slot->position])
        attr_draft_set(self, slot->name_attr, node_attrs(entries)[slot->position]);
  } else if (entries && entries->kind == TN_ATTR_DICTIONARY) {
    tn_named_attrs named = tn_dictionary_attr_entries(node_attr(entries));
    TN_FOR_EACH (entry, named)
      attr_draft_set(self, entry->name, entry->value);
  }
}

const node *attr_draft_properties(attr_draft *self) {
  if (!self->slots.count)
    return NULL;
  apply_defaults(self->schema, self->slots.items);
  return node_intern(self->schema->dialect->context,
                     &(node_key){.kind = NODE_PROPERTIES,
                                 .schema = self->schema,
                                 .children = (const node *const *)self->slots.items,
                                 .child_count = self->slots.count});
}

tn_attr attr_draft_discardable(const attr_draft *self, tn_context *context) {
  return self->others.count ? tn_dictionary_attr(context, TN_AS(tn_named_attrs, self->others))
                            : NULL;
}

void attr_draft_release(attr_draft *self) {
  TN_RELEASE(self->slots);
  TN_RELEASE(self->others);
}

tn_attr sizes_attr(tn_context *context, tn_integers sizes) {
  return tn_dense_array_attr(tn_integer_type(context, 32), sizes);
}

// ---- Types

tn_type type_in_attr(tn_attr attr) {
  return node_is_type(attr_node(attr)) ? tn_type_attr_value(attr) : tn_attr_type(attr);
}

void bind_attrs(bindings *bound, const schema *self, const tn_attr *slots) {
  if (!self->has_typed_attrs)
    return;
  TN_FOR_EACH (slot, self->fields[FIELD_ATTR])
    if (slot->variable != NO_VARIABLE && slots[slot->position])
      bind_field(bound, slot, type_in_attr(slots[slot->position]));
}

tn_type implied_type(const bindings *bound, const field *part) {
  tn_type type = part->variable == NO_VARIABLE ? NULL : bound->types[part->variable];
  if (type)
    return part->derive ? part->derive(type) : type;
  return part->constraint->only_type;
}

bool infer_missing_results(tn_op *op) {
  const tn_op_def *definition = op->kind->definition;
  for (size_t i = 0; i < op->result_count; i++) {
    tn_value *result = op->results[i];
    if (!result->type && definition && definition->infer) {
      if (!verify_properties(op) || !verify_operand_count(op))
        return false;
      result->type = definition->infer(op, i);
    }
    if (!result->type)
      return tn_op_error(
          op, "has operands or attributes from which no type follows for result #%zu", i);
  }
  return true;
}
