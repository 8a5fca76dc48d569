// Running both sides of a rule. The new side is right if all that it may do, the old side might
// have done: it may be defined where the old one was undefined or poison, but not the reverse. All
// NaNs count as one.
#include <tenon/numbers.h>
#include <tenon/text.h>

#include "rewrite/trial.h"

// The most results on one side whose sign is open.
enum { MOST_OPEN_ZEROS = 4 };

typedef struct run {
  const instance *instance;
  tn_attr values[MOST_SLOTS]; // by the values' indices; NULL is poison
  unsigned signs;             // a bit for each open zero, which flips it
  unsigned open_zeros;
  tn_kind culprit;
} run;

static tn_outcome outcome_of(tn_op *op, const tn_attr *operands) {
  const tn_semantics_interface *semantics = tn_op_interface(op, TN_SEMANTICS_INTERFACE);
  if (semantics)
    return semantics->outcome(op, operands);
  for (size_t i = 0; i < op->operand_count; i++)
    if (!operands[i])
      return TN_OUTCOME_POISON;
  return TN_OUTCOME_FOLDED;
}

static bool is_number(tn_attr attr) {
  return tn_attr_is(attr, TN_ATTR_INTEGER) || tn_attr_is(attr, TN_ATTR_FLOAT);
}

static bool fold_results(run *self, tn_op *op, const tn_attr *operands) {
  tn_folded folded[MOST_MATCHED_OPS];
  const tn_op_def *definition = op->kind->definition;
  if (op->result_count > TN_COUNT(folded) || !op->result_count)
    return false;
  memset(folded, 0, op->result_count * sizeof(tn_folded));
  if (op_has(op, TN_CONSTANT))
    folded[0].constant = tn_value_constant(op->results[0]);
  else if (!definition || !definition->fold || !definition->fold(op, operands, folded))
    return false;
  for (size_t i = 0; i < op->result_count; i++) {
    if (!folded[i].value && !is_number(folded[i].constant))
      return false;
    self->values[op->results[i]->index] =
        folded[i].value ? self->values[folded[i].value->index] : folded[i].constant;
  }
  return true;
}

static tn_outcome run_op(run *self, tn_op *op) {
  tn_attr operands[MOST_SLOTS];
  if (op->operand_count > TN_COUNT(operands)) {
    self->culprit = op->kind;
    return TN_OUTCOME_UNKNOWN;
  }
  for (size_t i = 0; i < op->operand_count; i++)
    operands[i] = self->values[op->operands[i]->index];
  tn_outcome outcome = outcome_of(op, operands);
  for (size_t i = 0; i < op->result_count; i++)
    self->values[op->results[i]->index] = NULL;
  if (outcome != TN_OUTCOME_FOLDED && outcome != TN_OUTCOME_EITHER_ZERO)
    return outcome;
  if (!fold_results(self, op, operands)) {
    self->culprit = op->kind;
    return TN_OUTCOME_UNKNOWN;
  }
  tn_attr *result = &self->values[op->results[0]->index];
  if (outcome == TN_OUTCOME_EITHER_ZERO && tn_attr_is(*result, TN_ATTR_FLOAT) &&
      (tn_facts_of(*result) & TN_IS_ZERO) && self->open_zeros < MOST_OPEN_ZEROS &&
      (self->signs >> self->open_zeros++ & 1))
    *result = tn_compute(TN_FLOAT_NEGATE, TN_ATTRS(*result), tn_attr_type(*result));
  return TN_OUTCOME_FOLDED;
}

// TN_OUTCOME_FOLDED, unless an op is undefined or cannot be run.
static tn_outcome run_ops(run *self, const op_vector *ops, unsigned signs) {
  self->signs = signs;
  self->open_zeros = 0;
  TN_FOR_EACH (op, *ops) {
    tn_outcome outcome = run_op(self, *op);
    if (outcome == TN_OUTCOME_UNDEFINED || outcome == TN_OUTCOME_UNKNOWN)
      return outcome;
  }
  return TN_OUTCOME_FOLDED;
}

static bool allows(tn_attr old, tn_attr new) {
  return !old || old == new || (new && (tn_facts_of(old) & tn_facts_of(new) & TN_IS_NAN));
}

// What the results can be before the rule is applied, one row for each choice of signs.
typedef struct allowed_results {
  tn_attr rows[1 << MOST_OPEN_ZEROS][MOST_MATCHED_OPS];
  size_t count;
} allowed_results;

// The first result that no row allows together with those before it, or SIZE_MAX.
static size_t find_wrong_result(const run *self, const allowed_results *allowed) {
  const tn_op *user = self->instance->user;
  size_t furthest = 0;
  for (size_t row = 0; row < allowed->count; row++) {
    size_t i = 0;
    while (i < user->operand_count &&
           allows(allowed->rows[row][i], self->values[user->operands[i]->index]))
      i++;
    furthest = MAX(furthest, i);
  }
  return furthest == user->operand_count ? SIZE_MAX : furthest;
}

// ---- Counterexamples

static const char *text_of(tn_attr number) { return number ? tn_attr_text(number) : "poison"; }

static void describe_inputs(const run *self, buffer *out) {
  const instance *built = self->instance;
  const char *separator = "for ";
  for (size_t i = 0; i < built->variant->slots.count; i++) {
    const rule_slot *slot = &built->variant->slots.items[i];
    const datum *bound = &built->attempt.slots[i];
    bool is_input = built->values[i] && slot->definer == NO_OP && !slot->is_constant;
    if (!is_input && slot->role != SLOT_VARIABLE)
      continue;
    append_format(out, "%s%.*s = ", separator, TN_STRING_ARGS(term_text(slot->source)));
    separator = ", ";
    const enum_case *item =
        slot->cases ? enum_case_with_value(slot->cases, (int64_t)bound->integer) : NULL;
    if (is_input)
      append(out, text_of(self->values[built->values[i]->index]));
    else if (item && bound->kind == DATUM_INTEGER)
      append_string(out, item->name);
    else
      append(out, bound->attr ? tn_attr_text(bound->attr) : "absent");
  }
  append(out, *separator == ',' ? ", " : "");
}

static void describe(const run *self, const allowed_results *allowed, size_t wrong, buffer *out) {
  const instance *built = self->instance;
  describe_inputs(self, out);
  if (wrong == SIZE_MAX) {
    append(out, "the new ops have undefined behaviour, and the old ones do not");
    return;
  }
  const rule_port *port =
      &built->variant->replacements.items[built->results.items[wrong]->position];
  append_format(out, "%.*s was %s, but becomes %s", TN_STRING_ARGS(port->source->name),
                text_of(allowed->rows[0][wrong]),
                text_of(self->values[built->user->operands[wrong]->index]));
}

// ---- Both sides

// Each choice of signs in the old ops is tried with each in the new ones, since inner ops stay.
static verdict compare_sides(run *self, const allowed_results *allowed, buffer *out) {
  const instance *built = self->instance;
  for (unsigned old_signs = 0; old_signs < allowed->count; old_signs++) {
    if (allowed->count > 1)
      run_ops(self, &built->before, old_signs);
    for (unsigned signs = 0, count = 1; signs < count; signs++) {
      tn_outcome outcome = run_ops(self, &built->after, signs);
      count = MAX(count, 1U << self->open_zeros);
      if (outcome == TN_OUTCOME_UNKNOWN)
        return SAYS_NOTHING;
      size_t wrong = outcome == TN_OUTCOME_FOLDED ? find_wrong_result(self, allowed) : SIZE_MAX;
      if (outcome == TN_OUTCOME_UNDEFINED || wrong != SIZE_MAX) {
        describe(self, allowed, wrong, out);
        return DIFFERS;
      }
    }
  }
  return AGREES;
}

static bool find_allowed(run *self, allowed_results *allowed) {
  const instance *built = self->instance;
  allowed->count = 1;
  for (unsigned signs = 0; signs < allowed->count; signs++) {
    if (run_ops(self, &built->before, signs) != TN_OUTCOME_FOLDED)
      return false;
    allowed->count = MAX(allowed->count, 1U << self->open_zeros);
    for (size_t i = 0; i < built->results.count; i++)
      allowed->rows[signs][i] = self->values[built->results.items[i]->index];
  }
  return true;
}

verdict instance_run(instance *self, chooser *choices, buffer *out, tn_kind *culprit) {
  run state;
  state.instance = self;
  state.culprit = NULL;
  for (size_t i = 0; i < self->block->argument_count; i++) {
    tn_attrs numbers = samples_of(self->samples, self->block->arguments[i]->type);
    size_t index = choose(choices, numbers.count + 1);
    state.values[i] = index < numbers.count ? numbers.items[index] : NULL;
    if (!numbers.count) {
      *culprit = self->variant->matched.items->kind;
      return CANNOT_RUN;
    }
  }
  allowed_results allowed;
  verdict found =
      find_allowed(&state, &allowed) ? compare_sides(&state, &allowed, out) : SAYS_NOTHING;
  if (found != SAYS_NOTHING || !state.culprit)
    return found;
  *culprit = state.culprit;
  return CANNOT_RUN;
}
