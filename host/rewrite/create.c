// Making an op from a tn_op_spec, with all that its definition implies.
#include "ir/verify_fields.h"
#include "rewrite/rewriter.h"

tn_type type_or_refuse(tn_rewriter *self, tn_type type) {
  if (LIKELY(type))
    return type;
  refuse_edit(self, NULL, "passed a null handle as a type");
  return tn_none_type(self->context);
}

// ---- Attributes

static tn_attr *slot_of(tn_rewriter *self, const field *slot) {
  return &self->attrs.slots.items[slot->position];
}

static tn_attr collected_sizes(tn_rewriter *self) {
  return sizes_attr(self->context, TN_AS(tn_integers, self->sizes));
}

// Unless the sizes are given, the first group that varies gets all values that are to spare.
static void default_group_sizes(tn_rewriter *self, const schema *defined, field_role role,
                                size_t total) {
  const field *record = defined->group_sizes[role];
  if (!record || *slot_of(self, record))
    return;
  const field_list *list = &defined->fields[role];
  size_t spare = total - MIN(total, list->count - list->varying);
  self->sizes.count = 0;
  TN_FOR_EACH (group, *list) {
    TN_PUSH(self->sizes, group->arity == FIELD_ONE ? 1 : (int64_t)spare);
    spare = group->arity == FIELD_ONE ? spare : 0;
  }
  *slot_of(self, record) = collected_sizes(self);
}

// Likewise, a group in parts has an empty part for each successor that it serves.
static void default_part_sizes(tn_rewriter *self, const schema *defined, size_t successor_count) {
  const field_list *targets = &defined->fields[FIELD_SUCCESSOR];
  TN_FOR_EACH (group, defined->fields[FIELD_OPERAND]) {
    if (!group->linked || *slot_of(self, group->linked) || group->linked->arity != FIELD_ONE)
      continue;
    self->sizes.count = 0;
    if (targets->count && TN_LAST(*targets).linked == group)
      for (size_t i = targets->count - 1; i < successor_count; i++)
        TN_PUSH(self->sizes, 0);
    *slot_of(self, group->linked) = collected_sizes(self);
  }
}

static void set_attributes(tn_rewriter *self, tn_op *op, const tn_op_spec *spec) {
  const schema *defined = op->kind->schema;
  const tn_op *model = spec->attrs_from;
  bool keeps_properties = model && !defined && !model->kind->schema;
  attr_draft_start(&self->attrs, defined);
  if (model) {
    attr_draft_add_all(&self->attrs, keeps_properties ? NULL : model->properties);
    attr_draft_add_all(&self->attrs, attr_node(model->attributes));
  }
  TN_FOR_EACH (setting, spec->attrs)
    attr_draft_set_named(&self->attrs, self->context, tn_str(setting->name), setting->value);
  if (defined &&
      (defined->fields[FIELD_OPERAND].varying || defined->fields[FIELD_RESULT].varying)) {
    if (spec->group_sizes.count && defined->group_sizes[FIELD_OPERAND])
      *slot_of(self, defined->group_sizes[FIELD_OPERAND]) =
          sizes_attr(self->context, spec->group_sizes);
    default_group_sizes(self, defined, FIELD_OPERAND, op->operand_count);
    default_group_sizes(self, defined, FIELD_RESULT, op->result_count);
    default_part_sizes(self, defined, op->successor_count);
  }
  op->properties = keeps_properties ? model->properties : attr_draft_properties(&self->attrs);
  op->attributes = attr_draft_discardable(&self->attrs, self->context);
}

// ---- Result types

static bool infer_results(tn_op *op) {
  const schema *defined = op->kind->schema;
  if (!verify_operand_count(op))
    return false;
  bindings bound = {0};
  TN_FOR_EACH (group, defined->fields[FIELD_OPERAND]) {
    tn_values values = field_values(op, group);
    if (values.count)
      bind_field(&bound, group, values.items[0]->type);
  }
  if (op->properties)
    bind_attrs(&bound, defined, node_attrs(op->properties));
  size_t next = 0;
  TN_FOR_EACH (group, defined->fields[FIELD_RESULT])
    if (group->arity == FIELD_ONE)
      op->results[next++]->type = implied_type(&bound, group);
  return infer_missing_results(op);
}

static size_t fixed_count(tn_kind kind, field_role role) {
  return kind->schema ? kind->schema->fields[role].count - kind->schema->fields[role].varying : 0;
}

// ---- The op

static bool sizes_fit(tn_rewriter *self, tn_kind kind, const tn_op_spec *spec) {
  if (!spec->group_sizes.count || !kind->schema)
    return true;
  size_t groups = kind->schema->fields[FIELD_OPERAND].count, left = spec->operands.count;
  bool fits = spec->group_sizes.count == groups;
  TN_FOR_EACH (size, spec->group_sizes)
    fits &= *size >= 0 && !__builtin_sub_overflow(left, *size, &left);
  return (fits && !left) ||
         refuse_edit(
             self, NULL,
             "gave '%s' group sizes that do not share its %zu operands among its %zu groups",
             kind->name.data, spec->operands.count, groups);
}

// A name that a closed dialect lacks is a slip, even if the dialect keeps unknown ops that it
// reads.
static bool can_make(tn_kind kind, bool is_by_name, tn_location location) {
  if (LIKELY(kind->schema) || !is_by_name || !dialect_is_closed(kind->dialect))
    return kind_is_usable(kind, location);
  report_undefined(kind->dialect, SCHEMA_OP, kind->name, location);
  return false;
}

// Makes the op even if it is refused, so that the caller has a handle until its pass has failed.
static tn_op *create(tn_rewriter *self, const tn_op_spec *spec) {
  tn_kind kind =
      spec->kind ? spec->kind : tn_kind_named(self->context, spec->name ? spec->name : "");
  size_t results = spec->results.count ? spec->results.count : fixed_count(kind, FIELD_RESULT);
  bool is_made = can_make(kind, !spec->kind, self->insertion.location);
  results = MAX(results, (size_t)!is_made); // for TN_CREATE_VALUE
  size_t regions = MAX(spec->region_count, fixed_count(kind, FIELD_REGION));
  tn_op *op =
      op_allocate(&self->arena, kind,
                  (op_shape){spec->operands.count, results, regions, spec->successors.count});
  op->location = self->insertion.location;
  set_attributes(self, op, spec);
  journal_note_new_op(self->journal, op);

  is_made = is_made && are_usable(self, NULL, spec->operands) && sizes_fit(self, kind, spec);
  for (size_t i = 0; is_made && i < op->operand_count; i++)
    op_set_operand(op, i, spec->operands.items[i]);
  for (size_t i = 0; is_made && i < op->successor_count; i++) {
    is_made = spec->successors.items[i];
    op_set_successor(op, i, spec->successors.items[i]);
  }
  for (size_t i = 0; i < spec->results.count; i++)
    op->results[i]->type = type_or_refuse(self, spec->results.items[i]);
  if (is_made && (results == spec->results.count || infer_results(op))) {
    insert_op(self, op);
    return op;
  }
  refuse_edit(self, op, "could not make '%s' from what it gave", kind->name.data);
  for (size_t i = 0; i < results; i++)
    op->results[i]->type = type_or_refuse(self, op->results[i]->type);
  return op;
}

tn_op *tn_create(tn_rewriter *rewriter, const tn_op_spec *spec) {
  tn_op_spec whole = {0};
  memcpy(&whole, spec, MIN(spec->size, sizeof whole));
  return create(rewriter, &whole);
}

tn_value *tn_create_constant(tn_rewriter *rewriter, tn_kind like, tn_attr value, tn_type type) {
  const tn_dialect_def *owner = like->dialect->definition;
  return owner && owner->create_constant ? owner->create_constant(rewriter, value, type) : NULL;
}
