// Compiling a rule once for each choice among the alternatives of its fragments, and what both of
// its sides need: names, and the definitions of ops.
#include "rewrite/rule_compiler.h"

#include "ir/diagnostics.h"
#include "support/suggest.h"

// ---- Errors

static const char *keep_text(rule_compiler *self, tn_string text) {
  return arena_copy(&self->context->arena, text.data, text.size);
}

void fail_rule_at(rule_compiler *self, const term *at, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  if (!has_failed(self))
    self->error->error = (syntax_error){at->start, keep_text(self, tn_str(message))};
}

void fail_at_both(rule_compiler *self, const term *at, const term *other, const char *note,
                  const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  if (!has_failed(self))
    self->error->note = (syntax_error){other->start, note};
  fail_rule_at(self, at, "%s", message);
}

void fail_unknown(rule_compiler *self, const term *at, const char *noun, const char *nearest,
                  const char *advice) {
  if (nearest)
    fail_rule_at(self, at, "there is no %s '%.*s'; did you mean '%s'?", noun,
                 TN_STRING_ARGS(at->name), nearest);
  else
    fail_rule_at(self, at, "there is no %s '%.*s'; %s", noun, TN_STRING_ARGS(at->name), advice);
}

// ---- Names

unsigned add_slot(rule_compiler *self, slot_role role, const term *source) {
  if (self->slots.count == MOST_SLOTS) {
    fail_rule_at(self, source, "the rule has more than %d values and names; split it up",
                 MOST_SLOTS);
    return 0;
  }
  TN_PUSH(self->slots, (rule_slot){.role = role, .definer = NO_OP, .source = source});
  return (unsigned)self->slots.count - 1;
}

const rule_name *find_name(const rule_compiler *self, scope within, tn_string text) {
  TN_FOR_EACH (name, self->names)
    if (name->scope == within && tn_string_equal(name->text, text))
      return name;
  return NULL;
}

scoped_term resolve_term(const rule_compiler *self, scoped_term given) {
  for (const rule_name *name; given.term->kind == TERM_VARIABLE &&
                              (name = find_name(self, given.scope, given.term->name)) &&
                              name->argument.term;)
    given = name->argument;
  return given;
}

// ---- Ops

static tn_kind look_up_op(rule_compiler *self, const term *source) {
  tn_kind kind = kind_named(self->context, source->name);
  held_diagnostics held = {0}, *outer = hold_diagnostics(&held);
  bool is_usable = kind_is_usable(kind, NULL);
  hold_diagnostics(outer);
  const schema *defined = kind->schema;
  if (!is_usable)
    fail_rule_at(self, source, "%s", held.items[0].message);
  else if (defined &&
           (defined->fields[FIELD_REGION].count || defined->fields[FIELD_SUCCESSOR].count))
    fail_rule_at(self, source, "'%s' has regions or successors, so it needs a pattern in C",
                 kind->name.data);
  drop_diagnostics(&held);
  return has_failed(self) ? NULL : kind;
}

static void fail_count(rule_compiler *self, const rule_op *op, field_role role, size_t count) {
  const field_list *list = &op->kind->schema->fields[role];
  size_t fixed = list->count - list->varying;
  const char *noun = role == FIELD_OPERAND ? "operand" : "result";
  if (list->varying && count > fixed)
    fail_rule_at(self, op->source, "'%s' cannot have %zu %ss", op->kind->name.data, count, noun);
  else
    fail_rule_at(self, op->source, "'%s' has %s%zu %s%s, but the rule gives it %zu",
                 op->kind->name.data, list->varying ? "at least " : "", fixed, noun,
                 fixed == 1 ? "" : "s", count);
}

static size_t first_pack(port_list ports) {
  size_t index = 0;
  while (index < ports.count && ports.items[index].source->kind != TERM_PACK)
    index++;
  return index;
}

// Gives each port of a list without groups its field, as far as packs allow.
static void share_fields(rule_compiler *self, const rule_op *op, field_role role, port_list ports) {
  const field_list *list = &op->kind->schema->fields[role];
  size_t pack = first_pack(ports);
  if (pack == ports.count ? !fields_can_hold(list, ports.count)
                          : !list->varying && pack > list->count) {
    fail_count(self, op, role, ports.count);
    return;
  }
  TN_FOR_EACH (part, *list) {
    if (pack < ports.count && (part->position >= pack || part->arity != FIELD_ONE))
      return;
    span range =
        pack < ports.count ? (span){part->position, 1} : field_share(list, part, ports.count);
    for (size_t i = 0; i < range.count; i++)
      ports.items[range.start + i].field = part;
  }
}

static void check_groups(rule_compiler *self, const rule_op *op) {
  const schema *defined = op->kind->schema;
  size_t group_count = defined ? defined->fields[FIELD_OPERAND].count : 0;
  if (term_count(op->source->children) != group_count) {
    fail_rule_at(self, op->source,
                 "'%s' has %zu operand groups; write each of them, with brackets around those that "
                 "vary in length",
                 op->kind->name.data, group_count);
    return;
  }
  const field *group = defined->fields[FIELD_OPERAND].items;
  FOR_EACH_TERM(item, op->source->children) {
    size_t count = item->kind == TERM_GROUP ? term_count(item->children) : 1;
    if (group->arity == FIELD_ONE ? count != 1 : group->arity == FIELD_OPTIONAL && count > 1)
      fail_rule_at(self, item, "the operand group '%s' cannot have %zu values", group->name.data,
                   count);
    group++;
  }
  TN_FOR_EACH (port, op->operands)
    port->field = &defined->fields[FIELD_OPERAND].items[port->group];
}

static void list_operands(rule_compiler *self, rule_op *op) {
  size_t count = 0;
  op->is_grouped = op->kind->schema && op->kind->schema->group_sizes[FIELD_OPERAND];
  FOR_EACH_TERM(item, op->source->children) {
    op->is_grouped |= item->kind == TERM_GROUP;
    count += item->kind == TERM_GROUP ? term_count(item->children) : 1;
  }
  op->operands.items = ARENA_ARRAY(&self->context->arena, rule_port, count);
  uint16_t group = 0;
  FOR_EACH_TERM(item, op->source->children) {
    const term *member = item->kind == TERM_GROUP ? item->children : item;
    for (; member; member = item->kind == TERM_GROUP ? member->next : NULL) {
      if (member->kind == TERM_GROUP)
        fail_rule_at(self, member, "operand groups do not nest");
      op->operands.items[op->operands.count++] = (rule_port){.group = group, .source = member};
    }
    group += op->is_grouped;
  }
}

rule_op describe_op(rule_compiler *self, const term *source, size_t result_count) {
  rule_op op = {.kind = look_up_op(self, source), .source = source};
  if (!op.kind)
    return op;
  op.results =
      (port_list){ARENA_ARRAY(&self->context->arena, rule_port, result_count), result_count};
  const term *result = source->results;
  TN_FOR_EACH (port, op.results) {
    port->source = result ? result : source;
    result = result ? result->next : NULL;
  }
  list_operands(self, &op);
  if (op.is_grouped)
    check_groups(self, &op);
  else if (op.kind->schema)
    share_fields(self, &op, FIELD_OPERAND, op.operands);
  if (op.kind->schema)
    share_fields(self, &op, FIELD_RESULT, op.results);
  return has_failed(self) ? (rule_op){0} : op;
}

const rule_attribute *describe_attribute(rule_compiler *self, const rule_op *op,
                                         const term *source) {
  FOR_EACH_TERM(other, op->source->attributes) {
    if (other == source)
      break;
    if (tn_string_equal(other->name, source->name) && other->kind == source->kind)
      fail_rule_at(self, source, "'%.*s' is given twice; join flags with '|'",
                   TN_STRING_ARGS(source->name));
  }
  const schema *defined = op->kind->schema;
  const field *slot = defined ? field_named(defined, FIELD_ATTR, source->name) : NULL;
  if (defined && !slot && !memchr(source->name.data, '.', source->name.size)) {
    suggestion nearest = {.wanted = source->name};
    TN_FOR_EACH (known, defined->fields[FIELD_ATTR])
      suggest(&nearest, known->name.data);
    fail_unknown(self, source, "attribute", nearest.best,
                 "only the op's own, and names with a dot, can be used");
  }
  if (has_failed(self))
    return NULL;
  rule_attribute *attribute = ARENA_NEW(&self->context->arena, rule_attribute);
  *attribute =
      slot ? attribute_of_field(slot) : (rule_attribute){.name = keep_text(self, source->name)};
  return attribute;
}

// ---- Variants

static rule *compile_variant(rule_compiler *self) {
  self->choices_made = self->expression_count = 0;
  self->scope_count = 1;
  self->names.count = self->slots.count = self->matched.count = self->pending.count = 0;
  self->checks.count = self->made.count = self->written_types.count = 0;
  void (*const steps[])(rule_compiler *) = {compile_match, compile_apply, infer_types};
  for (size_t i = 0; i < TN_COUNT(steps) && !has_failed(self); i++)
    steps[i](self);
  tn_arena *arena = &self->context->arena;
  rule *variant = ARENA_NEW(arena, rule);
  *variant = (rule){.slots = {ARENA_KEEP(arena, self->slots), self->slots.count},
                    .matched = {ARENA_KEEP(arena, self->matched), self->matched.count},
                    .checks = {ARENA_KEEP(arena, self->checks), self->checks.count},
                    .made = {ARENA_KEEP(arena, self->made), self->made.count},
                    .replacements = self->replacements,
                    .swap_count = self->swap_count,
                    .reach = self->reach};
  return variant;
}

// Steps the last choice that has another alternative; those after it are made afresh.
static bool choose_next(rule_compiler *self) {
  while (self->choices.count && !TN_LAST(self->choices)->next)
    self->choices.count--;
  if (self->choices.count)
    TN_LAST(self->choices) = TN_LAST(self->choices)->next;
  return self->choices.count;
}

const rule *compile_rule(tn_context *context, const rule_syntax *syntax, function_lists functions,
                         rule_error *error) {
  *error = (rule_error){0};
  rule_compiler self = {
      .context = context, .syntax = syntax, .functions = functions, .error = error};
  rule *first = compile_variant(&self), *last = first;
  for (size_t count = 1; !has_failed(&self) && choose_next(&self); count++) {
    if (count == MOST_VARIANTS)
      fail_rule_at(
          &self, syntax->match.root,
          "the rule's fragments have more than %d combinations of alternatives; split it up",
          MOST_VARIANTS);
    rule *variant = compile_variant(&self);
    last->next = variant;
    last = variant;
  }
  TN_RELEASE(self.choices);
  TN_RELEASE(self.names);
  TN_RELEASE(self.slots);
  TN_RELEASE(self.matched);
  TN_RELEASE(self.pending);
  TN_RELEASE(self.checks);
  TN_RELEASE(self.made);
  TN_RELEASE(self.written_types);
  return error->error.message ? NULL : first;
}
