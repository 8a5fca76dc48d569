// Compiling `match` and `where`: fragments are expanded, names become slots, and the ops are put in
// an order that leads from the root to each of them.
#include "rewrite/rule_compiler.h"

// The slots that a statement or a nested op defines.
typedef LIST_OF(const unsigned) slot_list;

static void add_check(rule_compiler *self, rule_check check, const term *formula, scope within) {
  enum { MOST_CHECKS = 4 * MOST_SLOTS };
  if (self->pending.count == MOST_CHECKS)
    fail_rule_at(self, check.source, "the rule has more than %d conditions; split it up",
                 MOST_CHECKS);
  TN_PUSH(self->pending, (pending_check){check, {formula, within}});
}

static void add_type_check(rule_compiler *self, const term *typed, unsigned slot, scope within) {
  if (typed->type)
    add_check(self, (rule_check){OF_TYPE, EQUALS, .owner = (uint16_t)slot, .source = typed->type},
              typed->type, within);
}

// The slot of a name, or a new one for any other term.
static unsigned slot_for(rule_compiler *self, const term *source, scope within) {
  slot_role role = source->kind == TERM_PACK ? SLOT_PACK : SLOT_VALUE;
  bool is_named = source->kind == TERM_VALUE || source->kind == TERM_PACK;
  const rule_name *known = is_named ? find_name(self, within, source->name) : NULL;
  unsigned slot = known ? known->slot : add_slot(self, role, source);
  if (is_named && !known)
    TN_PUSH(self->names, (rule_name){within, source->name, slot, {0}});
  if (self->slots.items[slot].role != role)
    fail_at_both(self, source, self->slots.items[slot].source, "it is first used here",
                 "'%.*s' is used both as a pack and as one value", TN_STRING_ARGS(source->name));
  add_type_check(self, source, slot, within);
  return slot;
}

static void define(rule_compiler *self, unsigned slot, const term *source) {
  const rule_slot *defined = &self->slots.items[slot];
  if (defined->definer != NO_OP || defined->is_constant)
    fail_rule_at(self, source, "'%.*s' is defined twice in the match",
                 TN_STRING_ARGS(defined->source->name));
}

static void collect(rule_compiler *self, const term *source, scope within, slot_list results);

static unsigned collect_operand(rule_compiler *self, const term *source, scope within) {
  unsigned slot = slot_for(self, source, within);
  collect(self, source, within, (slot_list){&slot, 1});
  return slot;
}

static void collect_attributes(rule_compiler *self, const rule_op *op, size_t index, scope within) {
  FOR_EACH_TERM(source, op->source->attributes) {
    const rule_attribute *attribute = describe_attribute(self, op, source);
    if (!attribute)
      return;
    check_relation relation = source->kind == TERM_HAS     ? HAS
                              : source->kind == TERM_LACKS ? LACKS
                                                           : EQUALS;
    if (relation != EQUALS && attribute->field && !attribute->type &&
        !(attribute->cases && attribute->cases->separator))
      fail_rule_at(self, source, "'%s' is not a set of flags; compare it with '='",
                   attribute->name);
    add_check(self, (rule_check){OF_ATTRIBUTE, relation, (uint16_t)index, attribute, NULL, source},
              source->children, within);
  }
}

static void collect_op(rule_compiler *self, const term *source, scope within, slot_list results) {
  size_t index = self->matched.count;
  if (index == MOST_MATCHED_OPS)
    fail_rule_at(self, source, "the rule matches more than %d ops; split it up", MOST_MATCHED_OPS);
  rule_op op = describe_op(self, source, results.count);
  if (!op.kind)
    return;
  TN_PUSH(self->matched, op);
  for (size_t i = 0; i < results.count; i++) {
    define(self, results.items[i], op.results.items[i].source);
    self->slots.items[results.items[i]].definer = (uint16_t)index;
    op.results.items[i].slot = (uint16_t)results.items[i];
  }
  for (size_t i = 0; i < op.operands.count && !has_failed(self); i++) {
    rule_port *port = &op.operands.items[i];
    if (port->source->kind == TERM_PACK && i + 1 < op.operands.count &&
        port[1].group == port->group)
      fail_rule_at(self, port->source, "a pack takes all remaining operands, so it must come last");
    port->slot = (uint16_t)collect_operand(self, port->source, within);
  }
  collect_attributes(self, &op, index, within);
}

static void collect_statement(rule_compiler *self, const term *statement, scope within) {
  unsigned slots[MOST_MATCHED_OPS];
  size_t count = 0;
  FOR_EACH_TERM(result, statement->results) {
    if (count == TN_COUNT(slots)) {
      fail_rule_at(self, result, "an op in a rule can have only %zu results", count);
      return;
    }
    slots[count++] = slot_for(self, result, within);
  }
  if (count == 1)
    add_type_check(self, statement, slots[0], within);
  else if (statement->type)
    fail_rule_at(self, statement->type, "write the type after the result that has it");
  collect(self, statement, within, (slot_list){slots, count});
}

// The root comes first, so that the rule's own is the first of all ops.
static void collect_alternative(rule_compiler *self, const alternative *match, scope within) {
  collect_statement(self, match->root, within);
  FOR_EACH_TERM(statement, match->statements)
  if (statement != match->root && !has_failed(self))
    collect_statement(self, statement, within);
  FOR_EACH_TERM(condition, match->conditions)
  add_check(self, (rule_check){OF_NOTHING, HOLDS, .source = condition}, condition, within);
}

static void collect_fragment(rule_compiler *self, const term *use, scope within,
                             slot_list results) {
  const fragment_syntax *fragment = use->fragment;
  if (term_count(fragment->results) != results.count) {
    fail_rule_at(self, use, "'%.*s' has %zu results, but the rule gives it %zu",
                 TN_STRING_ARGS(use->name), term_count(fragment->results), results.count);
    return;
  }
  scope inner = self->scope_count++;
  if (self->choices_made == self->choices.count)
    TN_PUSH(self->choices, fragment->alternatives);
  const alternative *chosen = self->choices.items[self->choices_made++];
  FOR_EACH_TERM(result, fragment->results)
  TN_PUSH(self->names, (rule_name){inner, result->name, *results.items++, {0}});
  const term *argument = use->children;
  FOR_EACH_TERM(parameter, fragment->parameters) {
    rule_name name = {inner, parameter->name, NO_SLOT, {argument, within}};
    if (parameter->kind == TERM_VALUE &&
        (argument->kind == TERM_PACK || argument->kind == TERM_GROUP))
      fail_rule_at(self, argument, "'%.*s' stands for one value", TN_STRING_ARGS(parameter->name));
    if (parameter->kind == TERM_VALUE)
      name = (rule_name){inner, parameter->name, slot_for(self, argument, within), {0}};
    TN_PUSH(self->names, name);
    argument = argument->next;
  }
  collect_alternative(self, chosen, inner);
  // Ops among the arguments come after the fragment's, since its root may be the rule's.
  argument = use->children;
  FOR_EACH_TERM(parameter, fragment->parameters) {
    unsigned slot = find_name(self, inner, parameter->name)->slot;
    if (parameter->kind == TERM_VALUE)
      collect(self, argument, within, (slot_list){&slot, 1});
    argument = argument->next;
  }
}

static void collect(rule_compiler *self, const term *source, scope within, slot_list results) {
  if (has_failed(self))
    return;
  if (source->kind == TERM_OP) {
    collect_op(self, source, within, results);
  } else if (source->kind == TERM_FRAGMENT) {
    collect_fragment(self, source, within, results);
  } else if (source->kind == TERM_CONSTANT) {
    unsigned slot = results.items[0];
    define(self, slot, source->results ? source->results : source);
    self->slots.items[slot].is_constant = true;
    add_check(self, (rule_check){OF_CONSTANT, EQUALS, .owner = (uint16_t)slot, .source = source},
              source->children, within);
  }
}

// ---- Ordering

typedef struct ordering {
  rule_compiler *compiler;
  enum { UNSEEN, ENTERED, DONE } states[MOST_MATCHED_OPS];
  unsigned heights[MOST_MATCHED_OPS];
  uint16_t positions[MOST_MATCHED_OPS];
  rule_op ordered[MOST_MATCHED_OPS];
  uint16_t count;
  bool is_reached[MOST_SLOTS];
} ordering;

static bool is_commutative(const rule_compiler *self, const rule_op *op) {
  const rule_port *ports = op->operands.items;
  const field_list *operands = op->kind->schema ? &op->kind->schema->fields[FIELD_OPERAND] : NULL;
  return (op->kind->traits & TN_COMMUTATIVE) && operands && !operands->varying &&
         operands->count == 2 && op->operands.count == 2 && !op->is_grouped &&
         ports[0].slot != ports[1].slot && self->slots.items[ports[1].slot].role == SLOT_VALUE;
}

static void visit(ordering *self, size_t index, unsigned via) {
  rule_compiler *compiler = self->compiler;
  rule_op *op = &self->ordered[self->positions[index] = self->count++];
  *op = compiler->matched.items[index];
  op->via = (uint16_t)via;
  if (is_commutative(compiler, op)) {
    if (compiler->swap_count == 1U << MOST_COMMUTATIVE_OPS)
      fail_rule_at(compiler, op->source,
                   "the rule matches more than %d commutative ops; split it up",
                   MOST_COMMUTATIVE_OPS);
    op->swap_bit = (uint8_t)compiler->swap_count;
    compiler->swap_count *= 2;
  }
  self->states[index] = ENTERED;
  TN_FOR_EACH (port, op->results)
    self->is_reached[port->slot] = true;
  TN_FOR_EACH (port, op->operands) {
    size_t definer = compiler->slots.items[port->slot].definer;
    self->is_reached[port->slot] = true;
    if (definer == NO_OP)
      continue;
    if (self->states[definer] == ENTERED)
      fail_rule_at(compiler, port->source, "this value would have to be computed from itself");
    if (self->states[definer] == UNSEEN)
      visit(self, definer, port->slot);
    self->heights[index] = MAX(self->heights[index], self->heights[definer] + 1);
  }
  self->states[index] = DONE;
}

static void order_ops(rule_compiler *self) {
  ordering order = {.compiler = self};
  self->swap_count = 1;
  visit(&order, 0, NO_SLOT);
  self->reach = order.heights[0];
  for (size_t i = 0; i < self->matched.count; i++)
    if (order.states[i] == UNSEEN)
      fail_rule_at(self, self->matched.items[i].source,
                   "no operands lead from the root to this op");
  for (size_t i = 0; i < self->slots.count; i++)
    if (!order.is_reached[i])
      fail_rule_at(self, self->slots.items[i].source,
                   "an alternative of the fragment does not use this value, so nothing binds it");
  if (has_failed(self))
    return;
  memcpy(self->matched.items, order.ordered, order.count * sizeof(rule_op));
  TN_FOR_EACH (slot, self->slots)
    if (slot->definer != NO_OP)
      slot->definer = order.positions[slot->definer];
  TN_FOR_EACH (pending, self->pending)
    if (pending->check.subject == OF_ATTRIBUTE)
      pending->check.owner = order.positions[pending->check.owner];
}

// ---- Checks

static void add_compiled_check(rule_compiler *self, rule_check check) {
  TN_PUSH(self->checks, check);
  if (check.subject == OF_TYPE)
    TN_PUSH(self->written_types, (written_type){check.owner, check.expression, check.source});
}

// The first check that equates something with a bare variable binds it.
static void compile_binding(rule_compiler *self, pending_check *pending) {
  scoped_term name = resolve_term(self, pending->formula);
  rule_check *check = &pending->check;
  if (check->relation != EQUALS || name.term->kind != TERM_VARIABLE ||
      find_name(self, name.scope, name.term->name))
    return;
  unsigned slot = add_slot(self, SLOT_VARIABLE, name.term);
  TN_PUSH(self->names, (rule_name){name.scope, name.term->name, slot, {0}});
  self->slots.items[slot].cases = check->attribute ? check->attribute->cases : NULL;
  check->relation = BINDS;
  check->expression = slot_expression(self, slot);
  add_compiled_check(self, *check);
}

static void compile_test(rule_compiler *self, const pending_check *pending) {
  rule_check check = pending->check;
  const enumeration *cases = check.attribute ? check.attribute->cases : NULL;
  check.expression = check.subject == OF_TYPE ? compile_type(self, pending->formula)
                                              : compile_expression(self, pending->formula, cases);
  if (check.subject != OF_TYPE && check.expression->kind == EXPRESSION_SLOT &&
      self->slots.items[check.expression->slot].role != SLOT_VARIABLE)
    fail_rule_at(self, pending->formula.term,
                 "expected a number or a condition, but this is a value");
  if (check.relation == HOLDS && check.expression->kind == EXPRESSION_LITERAL &&
      (check.expression->literal.kind != DATUM_INTEGER || !check.expression->literal.integer))
    fail_rule_at(self, pending->formula.term, "this is never true, so the rule could never fire");
  if (check.attribute)
    check_attribute_value(self, check.attribute, check.expression, pending->formula.term);
  add_compiled_check(self, check);
}

void compile_match(rule_compiler *self) {
  collect_alternative(self, &self->syntax->match, 0);
  if (!has_failed(self))
    order_ops(self);
  for (size_t i = 0; i < self->pending.count && !has_failed(self); i++)
    compile_binding(self, &self->pending.items[i]);
  for (int are_conditions = 0; are_conditions < 2; are_conditions++) {
    TN_FOR_EACH (pending, self->pending) {
      check_relation relation = pending->check.relation;
      if (relation != BINDS && (relation == HOLDS) == are_conditions && !has_failed(self))
        compile_test(self, pending);
    }
  }
}
