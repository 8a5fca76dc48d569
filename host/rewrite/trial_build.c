// Building the matched side of a rule. What the rule binds is chosen, and what it demands is
// computed, so that most instances match.
#include "ir/verify.h"
#include "rewrite/trial.h"

enum { BUILDS_PER_ARENA = 256, MOST_FLAG_CASES = 10 };

static void note_question(const expression *part, void *data) {
  instance *self = data;
  for (size_t i = 0; i < part->argument_count; i++) {
    if (part->arguments[i]->kind != EXPRESSION_SLOT)
      continue;
    bool is_native = part->kind == EXPRESSION_NATIVE;
    unsigned slot = part->arguments[i]->slot;
    self->may_be_constant[slot] |= is_native || expression_calls(part, "is_constant");
    self->may_be_used[slot] |=
        expression_calls(part, "is_unused") || expression_calls(part, "has_one_use");
  }
}

instance *instance_create(const rule *variant, samples *numbers) {
  instance *self = NEW(instance);
  self->variant = variant;
  self->samples = numbers;
  self->rewriter.context = variant->matched.items->kind->context;
  visit_expressions(variant, note_question, self);
  return self;
}

void instance_destroy(instance *self) {
  tn_arena_release(&self->rewriter.arena);
  self->rewriter.arena = (tn_arena){0};
  rewriter_release(&self->rewriter);
  TN_RELEASE(self->before);
  TN_RELEASE(self->after);
  TN_RELEASE(self->results);
  tn_free(self);
}

// ---- Choosing constants and attributes

// What has been decided before any op is made. The slots hold stand-ins, which have only a type.
typedef struct plan {
  instance *instance;
  chooser *choices;
  datum *slots;
  tn_value stand_ins[MOST_SLOTS];
  tn_attr constants[MOST_SLOTS];
} plan;

static tn_attr choose_number(plan *self, tn_type type) {
  tn_attrs numbers = samples_of(self->instance->samples, type);
  return numbers.count ? numbers.items[choose(self->choices, numbers.count)] : NULL;
}

// Where there are many flags, random choices set each seldom, or too few ops could be run.
static exact choose_flags(plan *self, const enumeration *cases) {
  exact flags = 0;
  for (size_t i = 0; i < cases->count && i < MOST_FLAG_CASES; i++) {
    int64_t flag = cases->items[i].value;
    if (flag && !(flag & (flag - 1)) && choose(self->choices, 2) &&
        (self->choices->is_exhaustive || cases->count < 4 || choose(self->choices, 2)))
      flags |= flag;
  }
  return flags;
}

static datum choose_attribute(plan *self, const rule_attribute *attribute) {
  const enumeration *cases = attribute->cases;
  if (attribute->is_unit)
    return integer_datum(choose(self->choices, 2));
  if (cases && cases->separator)
    return integer_datum(choose_flags(self, cases));
  if (!cases)
    return attr_datum(attribute->type ? choose_number(self, attribute->type) : NULL);
  size_t index = choose(self->choices, cases->count + (attribute->field->arity == FIELD_OPTIONAL));
  return index < cases->count ? integer_datum(cases->items[index].value) : attr_datum(NULL);
}

static datum compute(const plan *self, const expression *formula) {
  return evaluate(formula, self->instance->rewriter.context, self->slots);
}

static void plan_check(plan *self, const rule_check *check) {
  tn_type type = self->instance->types[check->owner];
  if (check->relation != BINDS) {
    datum wanted = check->subject == OF_CONSTANT ? compute(self, check->expression) : (datum){0};
    if (wanted.kind != DATUM_NOTHING)
      self->constants[check->owner] = datum_constant(&wanted, type);
    return;
  }
  datum *bound = &self->slots[check->expression->slot];
  if (check->subject == OF_CONSTANT) {
    *bound = attr_datum(self->constants[check->owner] = choose_number(self, type));
    bound->value = &self->stand_ins[check->owner];
  } else {
    *bound =
        check->subject == OF_TYPE ? type_datum(type) : choose_attribute(self, check->attribute);
  }
}

static void make_plan(plan *self) {
  const rule *variant = self->instance->variant;
  for (size_t i = 0; i < variant->slots.count; i++) {
    const rule_slot *slot = &variant->slots.items[i];
    self->stand_ins[i] = (tn_value){.type = self->instance->types[i]};
    self->slots[i] = (datum){.kind = slot->role == SLOT_PACK ? DATUM_PACK : DATUM_NOTHING};
    self->constants[i] = NULL;
    if (slot->role != SLOT_VALUE || slot->is_new)
      continue;
    self->slots[i] = (datum){.kind = DATUM_VALUE, .value = &self->stand_ins[i]};
    if (slot->definer == NO_OP && !slot->is_constant && self->instance->may_be_constant[i]) {
      tn_attr number = choose_number(self, self->instance->types[i]);
      self->constants[i] = choose(self->choices, 2) ? number : NULL;
    }
  }
  TN_FOR_EACH (check, variant->checks)
    plan_check(self, check);
}

// Unless the rule mentions it, an attribute that has a default keeps it: flags would only let more
// results pass as right.
static tn_attr plan_attribute(plan *self, size_t op, const field *slot) {
  rule_attribute attribute = attribute_of_field(slot);
  datum value = {.kind = DATUM_NOTHING};
  TN_FOR_EACH (check, self->instance->variant->checks) {
    if (check->subject != OF_ATTRIBUTE || check->owner != op || check->attribute->field != slot)
      continue;
    datum wanted = compute(self, check->expression);
    if (check->relation == BINDS || check->relation == EQUALS) {
      value = wanted;
      continue;
    }
    if (value.kind != DATUM_INTEGER)
      value = choose_attribute(self, &attribute);
    value = integer_datum(check->relation == HAS ? value.integer | wanted.integer
                                                 : value.integer & ~wanted.integer);
  }
  bool is_mode = attribute.cases && !attribute.cases->separator;
  if (value.kind == DATUM_NOTHING &&
      (is_mode || (slot->arity == FIELD_ONE && !slot->default_value)))
    value = choose_attribute(self, &attribute);
  tn_attr attr;
  return attribute_encode(&attribute, self->instance->rewriter.context, &value, &attr) ? attr
                                                                                       : NULL;
}

// ---- Making ops

static bool make_value(plan *self, unsigned slot);

static tn_op *create_matched(plan *self, size_t index, tn_values operands) {
  instance *built = self->instance;
  const rule_op *wanted = &built->variant->matched.items[index];
  const field_list *fields = wanted->kind->schema->fields;
  tn_arena *arena = &built->rewriter.arena;
  tn_setting *settings = ARENA_ARRAY(arena, tn_setting, fields[FIELD_ATTR].count + 1);
  size_t setting_count = 0;
  TN_FOR_EACH (slot, fields[FIELD_ATTR])
    if (!slot->is_implicit)
      settings[setting_count++] = (tn_setting){slot->name.data, plan_attribute(self, index, slot)};
  tn_type *types = ARENA_ARRAY(arena, tn_type, wanted->results.count + 1);
  for (size_t i = 0; i < wanted->results.count; i++)
    types[i] = built->types[wanted->results.items[i].slot];
  int64_t *sizes = ARENA_ARRAY(arena, int64_t, fields[FIELD_OPERAND].count + 1);
  TN_FOR_EACH (port, wanted->operands)
    sizes[port->group] += built->values[port->slot] != NULL;
  return tn_create(
      &built->rewriter,
      &(tn_op_spec){.size = sizeof(tn_op_spec),
                    .kind = wanted->kind,
                    .operands = operands,
                    .group_sizes = {sizes, wanted->is_grouped ? fields[FIELD_OPERAND].count : 0},
                    .results = {types, wanted->results.count},
                    .attrs = {settings, setting_count}});
}

// Packs are left empty.
static bool make_op(plan *self, size_t index) {
  instance *built = self->instance;
  const rule_op *wanted = &built->variant->matched.items[index];
  tn_value **operands = ARENA_ARRAY(&built->rewriter.arena, tn_value *, wanted->operands.count + 1);
  size_t count = 0;
  TN_FOR_EACH (port, wanted->operands) {
    if (built->variant->slots.items[port->slot].role == SLOT_PACK)
      continue;
    if (!make_value(self, port->slot))
      return false;
    operands[count++] = built->values[port->slot];
  }
  tn_op *op = built->ops[index] = create_matched(self, index, (tn_values){operands, count});
  for (size_t i = 0; i < wanted->results.count; i++)
    built->values[wanted->results.items[i].slot] = op->results[i];
  return !built->rewriter.was_misused && verify_alone(op);
}

static bool make_value(plan *self, unsigned slot) {
  instance *built = self->instance;
  const rule_slot *wanted = &built->variant->slots.items[slot];
  tn_type type = built->types[slot];
  if (built->values[slot])
    return true;
  if (wanted->definer != NO_OP)
    return make_op(self, wanted->definer);
  if (self->constants[slot])
    built->values[slot] = create_rule_constant(built->variant, built->variant->matched.items,
                                               &built->rewriter, self->constants[slot], type);
  else if (!wanted->is_constant)
    built->values[slot] = tn_add_argument(&built->rewriter, built->block, type, NULL);
  return built->values[slot];
}

static void add_users(instance *self, chooser *choices) {
  const rule *variant = self->variant;
  self->results.count = 0;
  for (size_t i = 0; i < variant->replacements.count; i++) {
    bool may_be_unused = self->may_be_used[variant->matched.items->results.items[i].slot];
    if (variant->replacements.items[i].slot != NO_SLOT && !(may_be_unused && choose(choices, 2)))
      TN_PUSH(self->results, self->ops[0]->results[i]);
  }
  self->user =
      TN_CREATE(&self->rewriter, "tenon.user", .operands = TN_AS(tn_values, self->results));
  for (size_t i = 0; i < variant->slots.count; i++)
    if (self->may_be_used[i] && self->values[i] && self->values[i]->op != self->ops[0] &&
        choose(choices, 2))
      TN_CREATE(&self->rewriter, "tenon.user", .operands = TN_VALUES(self->values[i]));
}

bool instance_build(instance *self, const tn_type *types, chooser *choices) {
  tn_rewriter *rewriter = &self->rewriter;
  if (++self->build_count % BUILDS_PER_ARENA == 0) {
    tn_arena_release(&rewriter->arena);
    rewriter->arena = (tn_arena){0};
  }
  self->types = types;
  memset((void *)self->values, 0, self->variant->slots.count * sizeof(void *));
  plan decided;
  decided.instance = self;
  decided.choices = choices;
  decided.slots = self->attempt.slots;
  make_plan(&decided);

  rewriter->was_misused = false;
  rewriter->insertion = (tn_insertion){0};
  tn_op *holder = TN_CREATE(rewriter, "tenon.trial", .region_count = 1);
  self->block = tn_create_block(rewriter, op_regions(holder), NULL, (tn_types){0});
  tn_insert_at_end(rewriter, self->block);
  if (!make_op(&decided, 0))
    return false;
  self->before.count = 0;
  FOR_EACH_OP (op, self->block)
    TN_PUSH(self->before, op);
  add_users(self, choices);
  return true;
}

bool instance_rewrite(instance *self) {
  tn_op *root = self->ops[0], *previous = root->previous;
  if (!rule_match(&self->attempt, self->variant, 0, root) ||
      !rule_apply(&self->attempt, &self->rewriter))
    return false;
  self->after.count = 0;
  for (tn_op *op = previous ? previous->next : self->block->first_op; op != self->user;
       op = op->next)
    TN_PUSH(self->after, op);
  uint32_t index = 0;
  for (size_t i = 0; i < self->block->argument_count; i++)
    self->block->arguments[i]->index = index++;
  const op_vector *sides[] = {&self->before, &self->after};
  for (size_t i = 0; i < TN_COUNT(sides); i++)
    TN_FOR_EACH (op, *sides[i])
      for (size_t j = 0; j < (*op)->result_count; j++)
        (*op)->results[j]->index = index++;
  return index <= MOST_SLOTS;
}
