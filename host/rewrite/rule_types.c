// Inferring types. Slots that must have one type form a class: those that share a type variable of
// an op, those that are written with one name, and a result and its replacement. A new value takes
// its type from its class.
#include <tenon/text.h>

#include "rewrite/rule_compiler.h"

typedef struct type_class {
  uint16_t parent;
  tn_type fixed; // the one type that it can have, or NULL
  const term *fixed_at;
} type_class;

typedef struct inference {
  rule_compiler *compiler;
  type_class classes[MOST_SLOTS];
} inference;

static unsigned class_of(const inference *self, unsigned slot) {
  while (self->classes[slot].parent != slot)
    slot = self->classes[slot].parent;
  return slot;
}

static void fix(inference *self, unsigned slot, tn_type type, const term *at) {
  type_class *class = &self->classes[class_of(self, slot)];
  if (class->fixed && class->fixed != type)
    fail_at_both(self->compiler, at, class->fixed_at, "the other type comes from here",
                 "this would have to be both '%s' and '%s', so the rule could never fire",
                 tn_type_text(type), tn_type_text(class->fixed));
  if (!class->fixed)
    *class = (type_class){class->parent, type, at};
}

static void join(inference *self, unsigned first, unsigned second) {
  type_class *joined = &self->classes[class_of(self, second)];
  joined->parent = (uint16_t)class_of(self, first);
  if (joined->fixed)
    fix(self, first, joined->fixed, joined->fixed_at);
}

// ---- Forming classes

static size_t port_count(const rule_op *op) { return op->operands.count + op->results.count; }

// An operand or a result, if it is one value and its field is known; or else NULL.
static const rule_port *typed_port(const inference *self, const rule_op *op, size_t index) {
  const rule_port *port = index < op->operands.count
                              ? &op->operands.items[index]
                              : &op->results.items[index - op->operands.count];
  return port->field && self->compiler->slots.items[port->slot].role == SLOT_VALUE ? port : NULL;
}

// The op's first port whose type is that variable itself, or NULL.
static const rule_port *port_of_variable(const inference *self, const rule_op *op, int variable) {
  for (size_t i = 0; variable != NO_VARIABLE && i < port_count(op); i++) {
    const rule_port *port = typed_port(self, op, i);
    if (port && port->field->variable == variable && !port->field->derive)
      return port;
  }
  return NULL;
}

static void join_ports(inference *self, const rule_op *op) {
  for (size_t i = 0; i < port_count(op); i++) {
    const rule_port *port = typed_port(self, op, i);
    if (!port || port->field->derive)
      continue;
    const rule_port *first = port_of_variable(self, op, port->field->variable);
    if (first)
      join(self, first->slot, port->slot);
    if (port->field->constraint->only_type)
      fix(self, port->slot, port->field->constraint->only_type, port->source);
  }
}

static void join_written(inference *self, bool are_new) {
  TN_FOR_EACH (written, self->compiler->written_types) {
    const expression *type = written->type;
    if (self->compiler->slots.items[written->slot].is_new != are_new)
      continue;
    if (expression_calls(type, "typeof"))
      type = type->arguments[0];
    if (type->kind == EXPRESSION_SLOT)
      join(self, type->slot, written->slot);
    else if (type->kind == EXPRESSION_LITERAL)
      fix(self, written->slot, datum_type(&type->literal), written->source);
  }
}

static void check_fixed_types(const inference *self, const rule_op *op) {
  for (size_t i = 0; i < port_count(op); i++) {
    const rule_port *port = typed_port(self, op, i);
    const type_class *class = port ? &self->classes[class_of(self, port->slot)] : NULL;
    if (!class || !class->fixed)
      continue;
    const field *part = port->field;
    const constraint *rules[] = {part->constraint,
                                 part->variable == NO_VARIABLE || part->derive
                                     ? NULL
                                     : op->kind->schema->variables[part->variable]};
    for (size_t j = 0; j < TN_COUNT(rules); j++)
      if (rules[j] && !constraint_accepts(rules[j], type_node(class->fixed)))
        fail_at_both(self->compiler, port->source, class->fixed_at, "the type comes from here",
                     "'%s' of '%s' must be %.*s, but this is '%s'", part->name.data,
                     op->kind->name.data, TN_STRING_ARGS(rules[j]->text),
                     tn_type_text(class->fixed));
  }
}

// ---- Giving types

// A type for the class from what is known before the new value `slot` is made, or NULL.
static const expression *known_type(const inference *self, unsigned class, unsigned slot) {
  rule_compiler *compiler = self->compiler;
  if (self->classes[class].fixed) {
    expression *fixed = new_expression(compiler, EXPRESSION_LITERAL, 0);
    fixed->literal = type_datum(self->classes[class].fixed);
    return fixed;
  }
  for (unsigned i = 0; i < slot; i++)
    if (compiler->slots.items[i].role == SLOT_VALUE && class_of(self, i) == class)
      return slot_expression(compiler, i);
  TN_FOR_EACH (written, compiler->written_types)
    if (class_of(self, written->slot) == class)
      return written->type;
  return NULL;
}

// A type that a new op derives for the class from another, as `element(T)` does; or NULL.
static const expression *derived_type(const inference *self, unsigned class, unsigned slot) {
  TN_FOR_EACH (op, self->compiler->made) {
    for (size_t i = 0; i < port_count(op); i++) {
      const rule_port *port = typed_port(self, op, i);
      if (!port || !port->field->derive || class_of(self, port->slot) != class)
        continue;
      const rule_port *source = port_of_variable(self, op, port->field->variable);
      const expression *from = source ? known_type(self, class_of(self, source->slot), slot) : NULL;
      if (!from)
        continue;
      expression *derived = new_expression(self->compiler, EXPRESSION_DERIVE, 1);
      derived->derive = port->field->derive;
      derived->arguments[0] = from;
      return derived;
    }
  }
  return NULL;
}

static void give_type(const inference *self, const rule_op *op, const rule_port *result) {
  rule_compiler *compiler = self->compiler;
  unsigned slot = result->slot, class = class_of(self, slot), before = op->results.items->slot;
  const expression *type = NULL;
  TN_FOR_EACH (written, compiler->written_types)
    if (written->slot == slot)
      type = written->type;
  if (!type)
    type = known_type(self, class, before);
  if (!type)
    type = derived_type(self, class, before);
  if (!type && (op->constant || !op->kind->definition || !op->kind->definition->infer))
    fail_rule_at(compiler, result->source,
                 "nothing implies the type of this; write it, as in '%.*s: i32'",
                 TN_STRING_ARGS(term_text(result->source)));
  compiler->slots.items[slot].type = type;
}

void infer_types(rule_compiler *compiler) {
  inference self;
  self.compiler = compiler;
  for (size_t i = 0; i < compiler->slots.count; i++)
    self.classes[i] = (type_class){.parent = (uint16_t)i};
  join_written(&self, false);
  TN_FOR_EACH (op, compiler->matched)
    join_ports(&self, op);
  for (unsigned i = 0; i < compiler->slots.count; i++)
    compiler->slots.items[i].type_class = (uint16_t)class_of(&self, i);

  join_written(&self, true);
  TN_FOR_EACH (op, compiler->made)
    join_ports(&self, op);
  for (size_t i = 0; i < compiler->replacements.count; i++)
    if (compiler->replacements.items[i].slot != NO_SLOT)
      join(&self, compiler->matched.items->results.items[i].slot,
           compiler->replacements.items[i].slot);

  TN_FOR_EACH (op, compiler->matched)
    check_fixed_types(&self, op);
  TN_FOR_EACH (op, compiler->made) {
    check_fixed_types(&self, op);
    TN_FOR_EACH (result, op->results)
      give_type(&self, op, result);
  }
}
