// Applying a rule that has matched. The new ops are made on their own and verified, and only if
// they are all valid do they take the root's place. Until then no driver or journal hears of them.
#include "ir/diagnostics.h"
#include "ir/verify.h"
#include "rewrite/rule.h"

enum { SMALL_COUNT = 16 };

typedef struct builder {
  rule_attempt *attempt;
  tn_rewriter *rewriter;
  tn_op *root;
  size_t made_count;
  tn_op *made[MOST_SLOTS];
} builder;

static datum compute(const builder *self, const expression *formula) {
  return evaluate(formula, self->rewriter->context, self->attempt->slots);
}

// Sets `*type`, to NULL if it is left to the op. False if its expression has no value.
static bool type_of_result(const builder *self, const rule_port *result, tn_type *type) {
  const expression *formula = self->attempt->rule->slots.items[result->slot].type;
  datum found = formula ? compute(self, formula) : (datum){.kind = DATUM_NOTHING};
  *type = datum_type(&found);
  return *type || !formula || rule_missed(self->attempt, result->source, "gets no type");
}

static void keep(builder *self, const rule_op *wanted, tn_op *op) {
  self->made[self->made_count++] = op;
  for (size_t i = 0; i < wanted->results.count; i++)
    self->attempt->slots[wanted->results.items[i].slot] =
        (datum){.kind = DATUM_VALUE, .value = op->results[i]};
}

tn_value *create_rule_constant(const rule *variant, const rule_op *wanted, tn_rewriter *rewriter,
                               tn_attr constant, tn_type type) {
  tn_value *value = tn_create_constant(rewriter, wanted->kind, constant, type);
  for (size_t i = 0; !value && i < variant->matched.count; i++)
    value = tn_create_constant(rewriter, variant->matched.items[i].kind, constant, type);
  for (size_t i = 0; !value && i < variant->made.count; i++)
    value = tn_create_constant(rewriter, variant->made.items[i].kind, constant, type);
  return value && value->op ? value : NULL;
}

static bool make_constant(builder *self, const rule_op *wanted) {
  tn_type type;
  if (!type_of_result(self, wanted->results.items, &type))
    return false;
  datum number = compute(self, wanted->constant);
  tn_attr constant = datum_constant(&number, type);
  if (!constant)
    return rule_missed(self->attempt, wanted->source, "has no value of the type that it needs");
  tn_value *value =
      create_rule_constant(self->attempt->rule, wanted, self->rewriter, constant, type);
  if (!value)
    return rule_missed(self->attempt, wanted->source,
                       "is a constant that no dialect here can make");
  keep(self, wanted, value->op);
  return true;
}

// Room for what one op is made from, in one allocation unless it is small.
typedef struct op_parts {
  tn_value **operands;
  tn_type *types;
  int64_t *group_sizes;
  tn_setting *settings;
} op_parts;

static tn_values values_at(const builder *self, const rule_port *port) {
  const datum *slot = &self->attempt->slots[port->slot];
  return slot->kind == DATUM_PACK ? slot->pack : (tn_values){&slot->value, 1};
}

static bool fill_spec(builder *self, const rule_op *wanted, op_parts parts, tn_op_spec *spec) {
  tn_context *context = self->rewriter->context;
  TN_FOR_EACH (port, wanted->operands) {
    tn_values values = values_at(self, port);
    TN_FOR_EACH (value, values)
      parts.operands[spec->operands.count++] = *value;
    if (wanted->is_grouped)
      parts.group_sizes[port->group] += (int64_t)values.count;
  }
  for (size_t i = 0; i < wanted->results.count; i++) {
    if (!type_of_result(self, &wanted->results.items[i], &parts.types[i]))
      return false;
    if (!parts.types[i])
      parts.types[i] = tn_none_type(context);
  }
  for (size_t i = 0; i < wanted->settings.count; i++) {
    const rule_setting *setting = &wanted->settings.items[i];
    datum given = compute(self, setting->value);
    parts.settings[i].name = setting->attribute.name;
    if (!attribute_encode(&setting->attribute, context, &given, &parts.settings[i].value))
      return rule_missed(self->attempt, wanted->source, "gets no valid value for an attribute");
  }
  return true;
}

// The op is judged as if it stood in the root's block, since its hook may look at its parents.
static bool is_valid(const builder *self, const rule_op *wanted, tn_op *op) {
  for (size_t i = 0; i < op->result_count; i++)
    if (!self->attempt->rule->slots.items[wanted->results.items[i].slot].type)
      op->results[i]->type = NULL;
  op->block = self->root->block;
  bool is_valid = infer_missing_results(op) && verify_alone(op);
  op->block = NULL;
  return is_valid || rule_missed(self->attempt, wanted->source, "would not be valid");
}

static bool make_op(builder *self, const rule_op *wanted) {
  size_t operand_count = 0;
  TN_FOR_EACH (port, wanted->operands)
    operand_count += values_at(self, port).count;
  size_t group_count = wanted->is_grouped ? wanted->kind->schema->fields[FIELD_OPERAND].count : 0;
  size_t words = operand_count + wanted->results.count + group_count + 2 * wanted->settings.count;
  int64_t small[SMALL_COUNT] = {0};
  int64_t *room = words <= SMALL_COUNT ? small : NEW_ARRAY(int64_t, words);
  op_parts parts = {.group_sizes = room, .operands = (tn_value **)(room + group_count)};
  parts.types = (tn_type *)(parts.operands + operand_count);
  parts.settings = (tn_setting *)(parts.types + wanted->results.count);
  tn_op_spec spec = {.size = sizeof spec,
                     .kind = wanted->kind,
                     .operands = {parts.operands, 0},
                     .group_sizes = {parts.group_sizes, group_count},
                     .results = {parts.types, wanted->results.count},
                     .attrs = {parts.settings, wanted->settings.count}};
  tn_op *op = fill_spec(self, wanted, parts, &spec) ? tn_create(self->rewriter, &spec) : NULL;
  if (room != small)
    tn_free(room);
  if (op)
    keep(self, wanted, op);
  return op && is_valid(self, wanted, op);
}

// Checks the replacements that `match` binds, or those that `apply` makes.
static bool can_replace(const builder *self, bool are_new) {
  const rule *variant = self->attempt->rule;
  for (size_t i = 0; i < variant->replacements.count; i++) {
    const rule_port *port = &variant->replacements.items[i];
    const tn_value *result = self->root->results[i];
    if (port->slot == NO_SLOT) {
      if (result->first_use)
        return rule_missed(self->attempt, port->source, "skips a result that is used");
    } else if (variant->slots.items[port->slot].is_new == are_new) {
      const tn_value *value = self->attempt->slots[port->slot].value;
      if (value->type != result->type || value->op == self->root)
        return rule_missed(self->attempt, port->source, "would get a value of another type");
    }
  }
  return true;
}

static bool make_all(builder *self) {
  tn_rewriter *rewriter = self->rewriter;
  journal *outer_journal = rewriter->journal;
  rewriter->journal = NULL;
  tn_set_insertion(rewriter, (tn_insertion){.location = self->root->location});
  held_diagnostics held = {0}, *outer_held = hold_diagnostics(&held);
  bool is_made = true;
  for (size_t i = 0; is_made && i < self->attempt->rule->made.count; i++) {
    const rule_op *wanted = &self->attempt->rule->made.items[i];
    is_made = wanted->constant ? make_constant(self, wanted) : make_op(self, wanted);
    self->attempt->miss.progress++;
  }
  hold_diagnostics(outer_held);
  if (rewriter->was_misused)
    release_diagnostics(&held);
  else
    drop_diagnostics(&held);
  rewriter->journal = outer_journal;
  tn_insert_before(rewriter, self->root);
  return is_made;
}

bool rule_apply(rule_attempt *attempt, tn_rewriter *rewriter) {
  builder self;
  self.attempt = attempt;
  self.rewriter = rewriter;
  self.root = attempt->ops[0];
  self.made_count = 0;
  if (!can_replace(&self, false))
    return false;
  if (!make_all(&self) || !can_replace(&self, true)) {
    while (self.made_count)
      journal_retire_op(NULL, self.made[--self.made_count]);
    return false;
  }
  for (size_t i = 0; i < self.made_count; i++) {
    journal_note_new_op(rewriter->journal, self.made[i]);
    insert_op(rewriter, self.made[i]);
  }
  port_list replacements = attempt->rule->replacements;
  for (size_t i = 0; i < replacements.count; i++)
    if (replacements.items[i].slot != NO_SLOT)
      tn_replace_uses(rewriter, self.root->results[i],
                      attempt->slots[replacements.items[i].slot].value);
  tn_erase(rewriter, self.root);
  return true;
}
