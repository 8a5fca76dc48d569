// Matching a rule: first the wiring of its ops, from the root up, and then its checks.
#include <tenon/numbers.h>

#include "rewrite/rule.h"

// The most ops between an inner op that touches memory and the root.
enum { MEMORY_WINDOW = 32 };

static inline bool bind(rule_attempt *self, const rule_port *port, datum found) {
  datum *slot = &self->slots[port->slot];
  if (slot->kind == DATUM_NOTHING)
    *slot = found;
  else if (!datums_equal(slot, &found))
    return rule_missed(self, port->source, "would have to stand for two different things");
  self->miss.progress++;
  return true;
}

static inline bool bind_value(rule_attempt *self, const rule_port *port, tn_value *value) {
  return bind(self, port, (datum){.kind = DATUM_VALUE, .value = value});
}

// Matches the ports of one group, which start at `*next`, and steps past them.
static bool match_group(rule_attempt *self, const rule_op *wanted, unsigned swaps, size_t group,
                        tn_values values, size_t *next) {
  size_t used = 0;
  for (; *next < wanted->operands.count && wanted->operands.items[*next].group == group; ++*next) {
    const rule_port *port = &wanted->operands.items[*next];
    if (self->rule->slots.items[port->slot].role == SLOT_PACK) {
      tn_values rest = {values.items + used, values.count - used};
      used = values.count;
      if (!bind(self, port, (datum){.kind = DATUM_PACK, .pack = rest}))
        return false;
    } else if (used == values.count) {
      return rule_missed(self, port->source, "has no operand to match");
    } else if (!bind_value(self, port, values.items[swapped_index(wanted, swaps, used++)])) {
      return false;
    }
  }
  return used == values.count || rule_missed(self, wanted->source, "has too few operands");
}

static bool match_op(rule_attempt *self, const rule_op *wanted, unsigned swaps, const tn_op *op) {
  if (!op || op->kind != wanted->kind)
    return rule_missed(self, wanted->source, "is not the op that defines the operand");
  if (op->result_count != wanted->results.count || op->region_count || op->successor_count)
    return rule_missed(self, wanted->source, "has other results, regions or successors");
  for (size_t i = 0; i < op->result_count; i++)
    if (!bind_value(self, &wanted->results.items[i], op->results[i]))
      return false;
  size_t next = 0;
  if (!wanted->is_grouped)
    return match_group(self, wanted, swaps, 0, (tn_values){op->operands, op->operand_count}, &next);
  TN_FOR_EACH (group, op->kind->schema->fields[FIELD_OPERAND])
    if (!match_group(self, wanted, swaps, group->position, field_values(op, group), &next))
      return false;
  return true;
}

// Whether what `inner` does could as well be done at `root`.
static bool can_sink(const tn_op *inner, const tn_op *root) {
  tn_effects own = tn_op_effects(inner) & ~(tn_effects)TN_ALLOCATES;
  tn_effects conflicts = own == TN_READS ? TN_WRITES | TN_FREES : TN_READS | TN_WRITES | TN_FREES;
  if (!own)
    return true;
  const tn_op *between = root->previous;
  for (size_t i = 0; between && between != inner && i < MEMORY_WINDOW; i++) {
    if (tn_op_effects(between) & conflicts)
      return false;
    between = between->previous;
  }
  return between == inner;
}

static datum constant_of(tn_value *value) {
  tn_attr constant = tn_value_constant(value);
  if (!constant)
    return (datum){.kind = DATUM_NOTHING};
  tn_attr number = tn_splat_value(constant);
  datum found = attr_datum(number ? number : constant);
  found.value = value;
  return found;
}

datum check_subject_of(const rule_check *check, const tn_op *op, tn_value *value) {
  switch (check->subject) {
  case OF_CONSTANT:
    return constant_of(value);
  case OF_TYPE:
    return type_datum(value->type);
  case OF_ATTRIBUTE:
    return attribute_read(check->attribute, op);
  default:
    return integer_datum(0);
  }
}

static bool is_related(const rule_check *check, const datum *subject, const datum *wanted) {
  if (check->relation == EQUALS && check->subject == OF_TYPE)
    return subject->attr == (tn_attr)datum_type(wanted);
  // A name that is repeated is one number, not two readings of its bits.
  if (check->relation == EQUALS)
    return check->subject == OF_CONSTANT && check->expression->kind != EXPRESSION_SLOT
               ? constant_matches(subject, wanted)
               : datums_equal(subject, wanted);
  if (subject->kind != DATUM_INTEGER || wanted->kind != DATUM_INTEGER)
    return false;
  if (check->relation == HOLDS)
    return wanted->integer != 0;
  return (subject->integer & wanted->integer) == (check->relation == HAS ? wanted->integer : 0);
}

static bool run_check(rule_attempt *self, const rule_check *check, tn_context *context) {
  datum subject = check->subject == OF_ATTRIBUTE
                      ? check_subject_of(check, self->ops[check->owner], NULL)
                      : check_subject_of(check, NULL, self->slots[check->owner].value);
  if (subject.kind == DATUM_NOTHING)
    return rule_missed(self, check->source, "meets a value that is not a constant");
  if (check->relation == BINDS) {
    self->slots[check->expression->slot] = subject;
    return check->subject != OF_CONSTANT || tn_attr_is(subject.attr, TN_ATTR_INTEGER) ||
           tn_attr_is(subject.attr, TN_ATTR_FLOAT) ||
           rule_missed(self, check->source, "meets a constant that is no number and no splat");
  }
  datum wanted = evaluate(check->expression, context, self->slots);
  if (wanted.kind == DATUM_NOTHING)
    return rule_missed(self, check->source, "has no value here");
  return is_related(check, &subject, &wanted) ||
         rule_missed(self, check->source, check->relation == HOLDS ? "is false" : "does not match");
}

bool rule_match(rule_attempt *attempt, const rule *variant, unsigned swaps, tn_op *root) {
  attempt->rule = variant;
  attempt->miss.progress = 0;
  for (size_t i = 0; i < variant->slots.count; i++)
    attempt->slots[i].kind = DATUM_NOTHING;
  for (size_t i = 0; i < variant->matched.count; i++) {
    const rule_op *wanted = &variant->matched.items[i];
    tn_op *op = attempt->ops[i] = i ? attempt->slots[wanted->via].value->op : root;
    if (!match_op(attempt, wanted, swaps, op))
      return false;
    if (i && op == root)
      return rule_missed(attempt, wanted->source, "would be the root itself");
  }
  TN_FOR_EACH (check, variant->checks) {
    if (!run_check(attempt, check, root->kind->context))
      return false;
    attempt->miss.progress++;
  }
  for (size_t i = 1; i < variant->matched.count; i++)
    if (!op_has(attempt->ops[i], TN_NO_EFFECTS) && !can_sink(attempt->ops[i], root))
      return rule_missed(attempt, variant->matched.items[i].source,
                         "touches memory, and is too far from the root or has another access "
                         "between them");
  return true;
}
