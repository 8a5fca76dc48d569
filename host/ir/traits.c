// Traits, effects and interfaces: what passes learn of an op from its definition.
#include "ir/fields.h"

tn_traits tn_kind_traits(tn_kind kind) { return kind->traits; }
bool tn_op_has(const tn_op *op, tn_traits traits) { return op_has(op, traits); }

tn_attr tn_value_constant(const tn_value *value) {
  tn_op *op = value->op;
  if (!op || !op_has(op, TN_CONSTANT))
    return NULL;
  if (!op->kind->definition->fold)
    return op->properties ? node_attrs(op->properties)[0] : NULL;
  tn_folded folded = {0};
  return op->kind->definition->fold(op, NULL, &folded) ? folded.constant : NULL;
}

// ---- Memory effects

// The next op within `root` whose effects count as its own.
static const tn_op *next_contributor(const tn_op *root, const tn_op *op) {
  return op_has(op, TN_RECURSIVE_EFFECTS) ? tn_walk_next(root, op) : tn_walk_skip(root, op);
}

// The op's effects that its `effects` list does not give.
static tn_effects unlisted_effects(const tn_op *op) {
  const tn_op_def *definition = op->kind->definition;
  if (!definition)
    return TN_ANY_EFFECT;
  if (definition->extra_effects)
    return definition->extra_effects(op);
  bool is_known =
      definition->effects || (op->kind->traits & (TN_NO_EFFECTS | TN_RECURSIVE_EFFECTS));
  return is_known ? 0 : TN_ANY_EFFECT;
}

tn_effects tn_op_own_effects(const tn_op *op) {
  return unlisted_effects(op) | (op->kind->schema ? op->kind->schema->all_effects : 0);
}

tn_effects tn_op_effects(const tn_op *op) {
  tn_effects effects = 0;
  for (const tn_op *at = op; at && effects != TN_ANY_EFFECT; at = next_contributor(op, at))
    effects |= tn_op_own_effects(at);
  return effects;
}

typedef bool (*effect_visitor)(tn_effects effects, tn_value *target, void *data);

static bool visit_own_effects(const tn_op *op, effect_visitor visit, void *data) {
  tn_effects unlisted = unlisted_effects(op);
  if (unlisted && !visit(unlisted, NULL, data))
    return false;
  const schema *defined = op->kind->schema;
  for (size_t i = 0; defined && i < defined->effect_count; i++) {
    const declared_effect *effect = &defined->effects[i];
    tn_values targets = effect->target ? field_values(op, effect->target) : TN_VALUES(NULL);
    for (size_t j = 0; j < targets.count; j++)
      if (!visit(effect->effects, targets.items[j], data))
        return false;
  }
  return true;
}

bool tn_op_visit_effects(const tn_op *op, effect_visitor visit, void *data) {
  for (const tn_op *at = op; at; at = next_contributor(op, at))
    if (!visit_own_effects(at, visit, data))
      return false;
  return true;
}

bool tn_op_is_speculatable(const tn_op *op) {
  for (const tn_op *at = op; at; at = next_contributor(op, at)) {
    const tn_op_def *definition = at->kind->definition;
    if (definition && definition->is_speculatable ? !definition->is_speculatable(at)
                                                  : !op_has(at, TN_SPECULATABLE))
      return false;
  }
  return true;
}

// Reading, and allocating what only the op's own result can reach, leave no trace.
static bool leaves_no_trace(tn_effects effects, tn_value *target, void *op) {
  tn_effects harmless = target && target->op == op ? TN_ANY_EFFECT : TN_READS;
  return !(effects & ~harmless);
}

bool tn_op_is_removable(const tn_op *op) {
  if (op->kind->traits & (TN_TERMINATOR | TN_SYMBOL))
    return false;
  for (const tn_op *at = op; at; at = next_contributor(op, at))
    if (!visit_own_effects(at, leaves_no_trace, (void *)at))
      return false;
  return true;
}

bool tn_op_is_dead(const tn_op *op) { return !tn_op_has_uses(op) && tn_op_is_removable(op); }

// ---- Interfaces

static const void *find_interface(const tn_interface *list, const char *name) {
  for (; list && list->name; list++)
    if (list->name == name || strcmp(list->name, name) == 0)
      return list->table;
  return NULL;
}

const void *tn_kind_interface(tn_kind kind, const char *name) {
  return kind->definition ? find_interface(kind->definition->interfaces, name) : NULL;
}

const void *tn_op_interface(const tn_op *op, const char *name) {
  return tn_kind_interface(op->kind, name);
}

const void *tn_dialect_interface(tn_context *context, const char *dialect, const char *name) {
  const tn_dialect_def *definition = dialect_of_name(context, tn_str(dialect))->definition;
  return definition ? find_interface(definition->interfaces, name) : NULL;
}

const void *tn_type_interface(tn_type type, const char *name) {
  const schema *defined = type_node(type)->schema;
  return defined ? find_interface(defined->data.interfaces, name) : NULL;
}
