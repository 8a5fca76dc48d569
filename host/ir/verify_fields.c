#include "ir/verify_fields.h"

#include <tenon/text.h>

#include "ir/constraint.h"

static const char *const role_nouns[] = {"operand", "result", "attribute", "region", "successor"};

bool verify_properties(const tn_op *op) {
  if (!op->properties || node_satisfies(op->properties, MEETS_ITS_SCHEMA))
    return true;
  char *problem = check_attr_fields(op->kind->schema, node_attrs(op->properties));
  if (!problem) {
    node_set_satisfied(op->properties, MEETS_ITS_SCHEMA);
    return true;
  }
  tn_op_report(op, TN_ERROR, problem);
  tn_free(problem);
  return false;
}

// ---- Counts

static tn_integers recorded_sizes(const tn_op *op, const field *record) {
  tn_attr sizes = node_attrs(op->properties)[record->position];
  return sizes ? tn_dense_array_attr_items(sizes) : (tn_integers){0};
}

static bool verify_sum(const tn_op *op, const field *record, size_t total) {
  tn_integers sizes = recorded_sizes(op, record);
  int64_t sum = 0;
  TN_FOR_EACH (size, sizes) {
    if (*size < 0)
      return tn_op_error(op, "has a negative size in '%s'", record->name.data);
    sum += *size;
  }
  return (size_t)sum == total ||
         tn_op_error(op, "has sizes in '%s' that add up to %lld, but there are %zu values",
                     record->name.data, (long long)sum, total);
}

static bool verify_group_sizes(const tn_op *op, const field_list *list, const field *record,
                               size_t total) {
  tn_integers sizes = recorded_sizes(op, record);
  if (sizes.count != list->count)
    return tn_op_error(op, "needs %zu sizes in '%s', but has %zu", list->count, record->name.data,
                       sizes.count);
  TN_FOR_EACH (group, *list) {
    int64_t size = sizes.items[group->position];
    if (group->arity == FIELD_ONE ? size != 1 : group->arity == FIELD_OPTIONAL && size > 1)
      return tn_op_error(op, "cannot have %lld values as '%s'", (long long)size, group->name.data);
  }
  return verify_sum(op, record, total);
}

static inline bool verify_count(const tn_op *op, field_role role, size_t total) {
  const schema *defined = op->kind->schema;
  const field_list *list = &defined->fields[role];
  if (role <= FIELD_RESULT && defined->group_sizes[role])
    return verify_group_sizes(op, list, defined->group_sizes[role], total);
  size_t fixed = list->count - list->varying;
  if (total == fixed || fields_can_hold(list, total))
    return true;
  if (total > fixed && list->varying)
    return tn_op_error(op, "cannot have %zu %ss", total, role_nouns[role]);
  return tn_op_error(op, "expects %s%zu %s%s, but has %zu", list->varying ? "at least " : "", fixed,
                     role_nouns[role], fixed == 1 ? "" : "s", total);
}

bool verify_operand_count(const tn_op *op) {
  return verify_count(op, FIELD_OPERAND, op->operand_count);
}

// ---- Types

typedef struct type_check {
  const tn_op *op;
  bindings bound;
  const field *binders[MOST_VARIABLES];
  bool has_derived;
} type_check;

static bool fail_type(const type_check *check, const field *part, const constraint *rule,
                      tn_type type) {
  return tn_op_error(check->op, "%s '%s' must be %.*s, but is '%s'", role_nouns[part->role],
                     part->name.data, TN_STRING_ARGS(rule->text), tn_type_text(type));
}

static inline bool verify_variable(type_check *check, const field *part, tn_type type) {
  int variable = part->variable;
  check->has_derived |= part->derive != NULL;
  if (variable == NO_VARIABLE || part->derive || check->bound.types[variable] == type)
    return true;
  if (check->bound.types[variable])
    return tn_op_error(check->op,
                       "needs '%s' and '%s' to have one type, but they are '%s' and '%s'",
                       check->binders[variable]->name.data, part->name.data,
                       tn_type_text(check->bound.types[variable]), tn_type_text(type));
  check->bound.types[variable] = type;
  check->binders[variable] = part;
  const constraint *rule = check->op->kind->schema->variables[variable];
  return !rule || constraint_accepts(rule, type_node(type)) || fail_type(check, part, rule, type);
}

static inline bool verify_type(type_check *check, const field *part, tn_type type) {
  if (part->role != FIELD_ATTR && !constraint_accepts(part->constraint, type_node(type)))
    return fail_type(check, part, part->constraint, type);
  return verify_variable(check, part, type);
}

static bool verify_derived(type_check *check, const field *part, tn_type type) {
  tn_type source = part->derive ? check->bound.types[part->variable] : NULL;
  tn_type wanted = source ? part->derive(source) : type;
  if (wanted == type)
    return true;
  return tn_op_error(check->op, "%s '%s' must be %s('%s')%s%s, but is '%s'", role_nouns[part->role],
                     part->name.data, part->derive_name, tn_type_text(source),
                     wanted ? ", which is " : "", wanted ? tn_type_text(wanted) : "",
                     tn_type_text(type));
}

// Calls `verify` on the type of each operand, result and typed attribute.
static inline __attribute__((always_inline)) bool
verify_each_type(type_check *check, bool (*verify)(type_check *, const field *, tn_type)) {
  const tn_op *op = check->op;
  const schema *defined = op->kind->schema;
  for (field_role role = FIELD_OPERAND; role <= FIELD_RESULT; role++) {
    const field_list *list = &defined->fields[role];
    tn_value *const *next = role == FIELD_OPERAND ? op->operands : op->results;
    for (size_t i = 0; i < list->count; i++) {
      const field *group = &list->items[i];
      for (size_t left = group->arity == FIELD_ONE ? 1 : field_span(op, group).count; left; left--)
        if (!verify(check, group, (*next++)->type))
          return false;
    }
  }
  for (size_t i = 0; defined->has_typed_attrs && i < op->properties->child_count; i++) {
    const field *slot = &defined->fields[FIELD_ATTR].items[i];
    tn_attr value = node_attrs(op->properties)[i];
    if (slot->variable != NO_VARIABLE && value && !verify(check, slot, type_in_attr(value)))
      return false;
  }
  return true;
}

static bool verify_types(const tn_op *op) {
  type_check check;
  check.op = op;
  check.bound = (bindings){0};
  check.has_derived = false;
  return verify_each_type(&check, verify_type) &&
         (!check.has_derived || verify_each_type(&check, verify_derived));
}

// ---- Regions and successors

static bool verify_region_shape(const tn_op *op, const field *part, const tn_region *region) {
  const tn_block *entry = region->first_block;
  if (!entry)
    return (part->blocks != ONE_BLOCK && part->blocks != SOME_BLOCKS) ||
           tn_op_error(op, "needs a block in its region '%s'", part->name.data);
  if (entry->next && (part->blocks == ONE_BLOCK || part->blocks == AT_MOST_ONE_BLOCK))
    return tn_op_error(op, "may have only one block in its region '%s'", part->name.data);
  if (part->terminator && !tn_op_is(entry->last_op, part->terminator))
    return tn_op_error(op, "needs its region '%s' to end with '%s'", part->name.data,
                       part->terminator);
  return true;
}

static bool verify_region_shapes(const tn_op *op) {
  TN_FOR_EACH (part, op->kind->schema->fields[FIELD_REGION]) {
    span range = field_span(op, part);
    for (size_t i = 0; i < range.count; i++)
      if (!verify_region_shape(op, part, &op_regions(op)[range.start + i]))
        return false;
  }
  return true;
}

static bool verify_parts(const tn_op *op) {
  const schema *defined = op->kind->schema;
  for (size_t i = 0;
       defined->fields[FIELD_OPERAND].varying && i < defined->fields[FIELD_OPERAND].count; i++) {
    const field *group = &defined->fields[FIELD_OPERAND].items[i];
    if (group->linked && !verify_sum(op, group->linked, field_span(op, group).count))
      return false;
  }
  return true;
}

static bool verify_passed_operands(const tn_op *op, size_t successor) {
  const field *target = successor_field(op, successor);
  const field *record = target->linked ? target->linked->linked : NULL;
  if (record && recorded_sizes(op, record).count != field_span(op, target).count)
    return tn_op_error(op, "needs one size in '%s' for each of '%s'", record->name.data,
                       target->name.data);
  tn_values passed;
  if (!tn_op_successor_operands(op, successor, &passed))
    return true;
  const tn_block *block = op_successors(op)[successor];
  if (passed.count != block->argument_count)
    return tn_op_error(op, "passes %zu operands to successor #%zu, which has %u arguments",
                       passed.count, successor, block->argument_count);
  for (size_t i = 0; i < passed.count; i++)
    if (passed.items[i]->type != block->arguments[i]->type)
      return tn_op_error(op, "passes '%s' to argument #%zu of successor #%zu, which is '%s'",
                         tn_type_text(passed.items[i]->type), i, successor,
                         tn_type_text(block->arguments[i]->type));
  return true;
}

bool verify_fields(tn_op *op) {
  if (!verify_properties(op) || !verify_count(op, FIELD_OPERAND, op->operand_count) ||
      !verify_count(op, FIELD_RESULT, op->result_count) ||
      !verify_count(op, FIELD_REGION, op->region_count) ||
      !verify_count(op, FIELD_SUCCESSOR, op->successor_count) || !verify_parts(op) ||
      !verify_types(op) || (op->region_count && !verify_region_shapes(op)))
    return false;
  for (size_t i = 0; i < op->successor_count; i++)
    if (!verify_passed_operands(op, i))
      return false;
  return true;
}
