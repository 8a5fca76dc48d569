// Erasing, replacing and moving ops, and changing what they refer to.
#include "rewrite/rewriter.h"

// ---- Erasing

static tn_walk_step retire_one(tn_op *op, void *rewriter) {
  tn_rewriter *self = rewriter;
  if (self->listener && self->listener->erasing)
    self->listener->erasing(self->listener, op);
  journal_retire_op(self->journal, op);
  for (size_t i = 0; self->listener && i < op->operand_count; i++)
    announce_release(self, op->operands[i]);
  return TN_CONTINUE;
}

void retire_op(tn_rewriter *self, tn_op *op) {
  if (op->region_count)
    tn_walk(op, TN_POST_ORDER, NULL, retire_one, self);
  retire_one(op, self);
}

static const tn_op *user_outside(const tn_op *op) {
  for (size_t i = 0; i < op->result_count; i++)
    FOR_EACH_USE (use, op->results[i])
      if (!tn_op_contains(op, use->op))
        return use->op;
  return NULL;
}

void tn_erase(tn_rewriter *rewriter, tn_op *op) {
  if (!begin_op_removal(rewriter, op))
    return;
  const tn_op *user = user_outside(op);
  if (user) {
    refuse_edit(rewriter, op, "erased '%s', which '%s' still uses", op->kind->name.data,
                user->kind->name.data);
    return;
  }
  retire_op(rewriter, op);
  journal_place_op(rewriter->journal, op, NULL, NULL);
}

// ---- Replacing and moving

static bool is_usable(tn_rewriter *self, const tn_op *user, const tn_value *value) {
  if (UNLIKELY(!value))
    return refuse_edit(self, user, "passed a null handle as a value");
  if (!value->op)
    return LIKELY(value_block(value) && value_block(value)->region) ||
           refuse_edit(self, user, "used a block argument after it was erased");
  return LIKELY(!value->op->is_erased) ||
         refuse_edit(self, user, "used a result of '%s' after it was erased",
                     value->op->kind->name.data);
}

bool are_usable(tn_rewriter *self, const tn_op *user, tn_values values) {
  for (size_t i = 0; i < values.count; i++)
    if (!is_usable(self, user, values.items[i]))
      return false;
  return true;
}

void tn_replace_uses(tn_rewriter *rewriter, tn_value *value, tn_value *replacement) {
  if (!value)
    refuse_edit(rewriter, NULL, "passed a null handle as a value");
  if (!value || !value->first_use || value == replacement ||
      !is_usable(rewriter, value->op, replacement))
    return;
  for (tn_use *use; (use = value->first_use) && begin_op_edit(rewriter, use->op);) {
    tn_op *user = use->op;
    journal_set_operand(rewriter->journal, user, (size_t)(use - op_operand_uses(user)),
                        replacement);
    announce_change(rewriter, user);
  }
  announce_release(rewriter, value);
}

void tn_replace(tn_rewriter *rewriter, tn_op *op, tn_values values) {
  if (op && values.count != op->result_count) {
    refuse_edit(rewriter, op, "replaced the %u results of '%s' with %zu values", op->result_count,
                op->kind->name.data, values.count);
    return;
  }
  for (size_t i = 0; op && i < values.count; i++)
    tn_replace_uses(rewriter, op->results[i], values.items[i]);
  tn_erase(rewriter, op);
}

bool fold_op(tn_rewriter *self, tn_op *op, const tn_attr *constants) {
  const tn_op_def *definition = op->kind->definition;
  if (!definition || !definition->fold || !op->result_count || op_has(op, TN_CONSTANT))
    return false;
  TN_RESERVE(self->folded, op->result_count);
  tn_folded *results = memset(self->folded.items, 0, op->result_count * sizeof(tn_folded));
  if (!definition->fold(op, constants, results))
    return false;
  for (size_t i = 0; i < op->result_count; i++) {
    const tn_value *value = results[i].value;
    if (value && value->op == op)
      return false;
    if (UNLIKELY(value && value->type != op->results[i]->type))
      return refuse_edit(
          self, op,
          "ran the `fold` hook of '%s', which gave a value of another type than result #%zu has",
          op->kind->name.data, i);
  }
  tn_insert_before(self, op);
  for (size_t i = 0; i < op->result_count; i++) {
    if (!results[i].value && results[i].constant)
      results[i].value =
          tn_create_constant(self, op->kind, results[i].constant, op->results[i]->type);
    if (!results[i].value)
      return false;
  }
  for (size_t i = 0; i < op->result_count; i++)
    tn_replace_uses(self, op->results[i], results[i].value);
  tn_erase(self, op);
  return true;
}

void tn_move(tn_rewriter *rewriter, tn_op *op) {
  if (!begin_op_removal(rewriter, op))
    return;
  const tn_block *block = rewriter->insertion.block;
  if (op->region_count && block && tn_op_contains(op, tn_block_parent(block)))
    refuse_edit(rewriter, op, "moved '%s' into itself", op->kind->name.data);
  else
    insert_op(rewriter, op);
}

// ---- Operands and successors

static bool has_item(tn_rewriter *self, const tn_op *op, const char *noun, size_t index,
                     size_t count) {
  return index < count || refuse_edit(self, op, "set %s #%zu of '%s', which has only %zu", noun,
                                      index, op->kind->name.data, count);
}

void tn_set_operand(tn_rewriter *rewriter, tn_op *op, size_t index, tn_value *value) {
  if (op && index < op->operand_count && op->operands[index] == value)
    return;
  if (!begin_op_edit(rewriter, op) || !is_usable(rewriter, op, value) ||
      !has_item(rewriter, op, "operand", index, op->operand_count))
    return;
  tn_value *old = op->operands[index];
  journal_set_operand(rewriter->journal, op, index, value);
  announce_release(rewriter, old);
  announce_change(rewriter, op);
}

// Puts `values`, which may be a view of the op's own, in place of a range of its operands.
static void splice_operands(tn_rewriter *self, tn_op *op, span range, tn_values values) {
  size_t rest = op->operand_count - range.start - range.count;
  size_t total = range.start + values.count + rest;
  self->values.count = 0;
  TN_RESERVE(self->values, total + range.count + 1);
  tn_value **items = self->values.items, **dropped = items + total;
  copy_bytes((void *)items, (void *)op->operands, range.start * sizeof(void *));
  copy_bytes((void *)(items + range.start), (void *)values.items, values.count * sizeof(void *));
  copy_bytes((void *)(dropped - rest), (void *)(op->operands + op->operand_count - rest),
             rest * sizeof(void *));
  copy_bytes((void *)dropped, (void *)(op->operands + range.start), range.count * sizeof(void *));
  journal_set_operands(self->journal, &self->arena, op, (tn_values){items, total});
  for (size_t i = 0; i < range.count; i++)
    announce_release(self, dropped[i]);
  announce_change(self, op);
}

void tn_set_operands(tn_rewriter *rewriter, tn_op *op, tn_values values) {
  if (begin_op_edit(rewriter, op) && are_usable(rewriter, op, values))
    splice_operands(rewriter, op, (span){0, op->operand_count}, values);
}

static void set_property(tn_rewriter *self, tn_op *op, const field *slot, tn_attr value) {
  attr_draft_start(&self->attrs, op->kind->schema);
  attr_draft_add_all(&self->attrs, op->properties);
  self->attrs.slots.items[slot->position] = value;
  journal_set_attributes(self->journal, op, attr_draft_properties(&self->attrs), op->attributes);
}

// Changes one of the sizes that the attribute `record` holds, if the op has such an attribute.
static void record_size(tn_rewriter *self, tn_op *op, const field *record, size_t index,
                        size_t size) {
  if (!record)
    return;
  tn_integers sizes = tn_dense_array_attr_items(node_attrs(op->properties)[record->position]);
  self->sizes.count = 0;
  for (size_t i = 0; i < sizes.count; i++)
    TN_PUSH(self->sizes, i == index ? (int64_t)size : sizes.items[i]);
  set_property(self, op, record, sizes_attr(self->context, TN_AS(tn_integers, self->sizes)));
}

static void set_group(tn_rewriter *self, tn_op *op, const field *group, tn_values values) {
  span range = field_span(op, group);
  record_size(self, op, op->kind->schema->group_sizes[FIELD_OPERAND], group->position,
              values.count);
  splice_operands(self, op, range, values);
}

void tn_set_group(tn_rewriter *rewriter, tn_op *op, const char *name, tn_values values) {
  if (!begin_op_edit(rewriter, op) || !are_usable(rewriter, op, values))
    return;
  const schema *defined = op->kind->schema;
  const field *group = defined ? field_named(defined, FIELD_OPERAND, tn_str(name)) : NULL;
  if (group)
    set_group(rewriter, op, group, values);
  else
    refuse_edit(rewriter, op, "set the operands '%s', which '%s' lacks", name, op->kind->name.data);
}

static bool passes_operands(tn_rewriter *self, const tn_op *op, size_t successor) {
  return has_item(self, op, "successor", successor, op->successor_count) &&
         ((op->kind->schema && successor_field(op, successor)->linked) ||
          refuse_edit(self, op, "set operands for successor #%zu of '%s', which passes none",
                      successor, op->kind->name.data));
}

void tn_set_successor_operands(tn_rewriter *rewriter, tn_op *op, size_t successor,
                               tn_values values) {
  if (!begin_op_edit(rewriter, op) || !are_usable(rewriter, op, values) ||
      !passes_operands(rewriter, op, successor))
    return;
  const field *target = successor_field(op, successor), *group = target->linked;
  tn_values old;
  tn_op_successor_operands(op, successor, &old);
  span range = {(size_t)(old.items - op->operands), old.count};
  record_size(rewriter, op, op->kind->schema->group_sizes[FIELD_OPERAND], group->position,
              field_span(op, group).count - old.count + values.count);
  record_size(rewriter, op, group->linked, successor - target->position, values.count);
  splice_operands(rewriter, op, range, values);
}

void tn_set_all_successor_operands(tn_rewriter *rewriter, tn_op *op, const tn_values *lists) {
  if (!begin_op_edit(rewriter, op))
    return;
  TN_VECTOR(tn_value *) all = {0}; // a copy, since the lists may be views of the operands
  TN_VECTOR(int64_t) sizes = {0};
  bool is_allowed = true;
  for (size_t i = 0; i < op->successor_count && is_allowed; i++) {
    is_allowed =
        !lists[i].count || (are_usable(rewriter, op, lists[i]) && passes_operands(rewriter, op, i));
    TN_PUSH(sizes, (int64_t)lists[i].count);
    TN_FOR_EACH (value, lists[i])
      TN_PUSH(all, *value);
  }
  TN_RESERVE(all, 1);
  tn_values passed = {all.items, 0};
  for (size_t i = 0, count; is_allowed && op->kind->schema && i < sizes.count; i += count) {
    const field *target = successor_field(op, i), *group = target->linked;
    count = field_span(op, target).count;
    passed = (tn_values){passed.items + passed.count, 0};
    for (size_t j = 0; j < count; j++)
      passed.count += lists[i + j].count;
    if (group && group->linked)
      set_property(rewriter, op, group->linked,
                   sizes_attr(rewriter->context, (tn_integers){sizes.items + i, count}));
    if (group)
      set_group(rewriter, op, group, passed);
  }
  TN_RELEASE(all);
  TN_RELEASE(sizes);
}

void tn_set_successor(tn_rewriter *rewriter, tn_op *op, size_t index, tn_block *block) {
  if (!begin_op_edit(rewriter, op) || !begin_block_edit(rewriter, block) ||
      !has_item(rewriter, op, "successor", index, op->successor_count))
    return;
  journal_set_successor(rewriter->journal, op, index, block);
  announce_change(rewriter, op);
}

// ---- Attributes, locations and types

static tn_attr dictionary_with(tn_context *context, tn_attr dictionary, const char *name,
                               tn_attr value) {
  if (!dictionary)
    dictionary = tn_dictionary_attr(context, (tn_named_attrs){0});
  dictionary = tn_dictionary_attr_with(dictionary, name, value);
  return tn_dictionary_attr_entries(dictionary).count ? dictionary : NULL;
}

void tn_set_attr(tn_rewriter *rewriter, tn_op *op, const char *name, tn_attr value) {
  if ((op && tn_op_attr(op, name) == value) || !begin_op_edit(rewriter, op))
    return;
  const schema *defined = op->kind->schema;
  const field *slot = defined ? field_named(defined, FIELD_ATTR, tn_str(name)) : NULL;
  tn_attr properties = node_attr(op->properties), attributes = op->attributes;
  if (slot) {
    set_property(rewriter, op, slot, value);
  } else {
    bool is_property =
        tn_attr_is(properties, TN_ATTR_DICTIONARY) && tn_dictionary_attr_get(properties, name);
    tn_attr *holder = is_property ? &properties : &attributes;
    *holder = dictionary_with(rewriter->context, *holder, name, value);
    journal_set_attributes(rewriter->journal, op, attr_node(properties), attributes);
  }
  note_symbol_edit(rewriter, op);
  announce_change(rewriter, op);
}

void tn_set_location(tn_rewriter *rewriter, tn_op *op, tn_location location) {
  if (begin_op_edit(rewriter, op))
    journal_set_location(rewriter->journal, &op->location, location);
}

void tn_set_type(tn_rewriter *rewriter, tn_value *value, tn_type type) {
  if (!type)
    refuse_edit(rewriter, NULL, "passed a null handle as a type");
  if (!type || !is_usable(rewriter, NULL, value) || value->type == type ||
      !(value->op ? begin_op_edit(rewriter, value->op)
                  : begin_block_edit(rewriter, value_block(value))))
    return;
  journal_set_type(rewriter->journal, value, type);
  announce_change(rewriter, value->op ? value->op : tn_block_parent(value_block(value)));
  FOR_EACH_USE (use, value)
    if (begin_op_edit(rewriter, use->op))
      announce_change(rewriter, use->op);
}
