// The rule checker. It tries each rule at many types: with every constant, attribute and input
// where there are few enough, and with a sample where there are not. The seeds are fixed, so a file
// always gets the same verdicts.
#include "rewrite/rule_check.h"

#include "ir/diagnostics.h"
#include "ir/source.h"
#include "registry/entries.h"
#include "rewrite/pattern_set.h"
#include "rewrite/trial.h"

// Effort is counted in runs of both sides on one input.
enum {
  EXHAUSTIVE_EFFORT = 400000, // shared among the typings of small widths
  SAMPLED_EFFORT = 24000,     // shared among all typings
  LEAST_EFFORT = 400,
  BUILD_EFFORT = 6,
  RUNS_PER_SAMPLED_BUILD = 12,
  SMALL_WIDTH = 4,
  VALIDITY_TRIES = 6,
  LOOP_LENGTH = 64,
  LOOP_TRIES = 32,
  // Trials intern many numbers, so each batch of rules gets a context of its own.
  RULES_PER_BATCH = 16,
};

// What the trials of one rule have shown.
typedef struct examination {
  tn_pattern *pattern;
  buffer counterexample;
  size_t built, fired, agreed, unrunnable;
  tn_kind culprit;         // an op that could not be run
  rule_miss miss;          // the nearest
  bool has_led;            // it once fired where nothing before it would have
  const tn_pattern *rival; // the last that came before it, or NULL for a folder
  bool has_rivals;         // there were several
  size_t loop_count;
  bool has_ended; // once, it did not go on firing on its own result
} examination;

// ---- Whether a rule gets its turn

// Tries the rule or the folder, and takes back what it does.
static bool would_apply(instance *built, const candidate *rival) {
  tn_rewriter *rewriter = &built->rewriter;
  tn_op *root = built->ops[0];
  tn_attr *constants = ARENA_ARRAY(&rewriter->arena, tn_attr, root->operand_count + 1);
  for (size_t i = 0; !rival && i < root->operand_count; i++)
    constants[i] = tn_value_constant(root->operands[i]);
  journal trial = {0};
  rewriter->journal = &trial;
  bool applies =
      rival ? candidate_apply(rival, rewriter, root) : fold_op(rewriter, root, constants);
  journal_undo(&trial, 0);
  journal_release(&trial);
  rewriter->journal = NULL;
  return applies;
}

static bool comes_before(const tn_pattern *pattern, const tn_pattern *other) {
  return pattern->priority != other->priority ? pattern->priority > other->priority
                                              : pattern < other;
}

static void look_for_rivals(examination *self, instance *built) {
  tn_op *root = built->ops[0];
  if (!would_apply(built, &(candidate){self->pattern, built->variant, 0, 0}))
    return;
  candidate_vector found = {0};
  decision_find(rule_part_index(self->pattern->part, root->kind)->tree, root, &found);
  const tn_pattern *rival = NULL;
  TN_FOR_EACH (other, found)
    if (other->variant && comes_before(other->pattern, rival ? rival : self->pattern) &&
        would_apply(built, other))
      rival = other->pattern;
  TN_RELEASE(found);
  self->has_led = !rival && !would_apply(built, NULL);
  self->has_rivals |= self->fired && rival != self->rival;
  self->rival = rival;
}

static void look_for_loop(examination *self, instance *built) {
  for (size_t i = 0; i < LOOP_LENGTH && !self->has_ended; i++) {
    tn_op *root = built->user->operand_count ? built->user->operands[0]->op : NULL;
    self->has_ended = !root || !pattern_apply(self->pattern, &built->rewriter, root, NULL);
  }
  self->loop_count++;
}

// ---- Trials

static void run_inputs(examination *self, instance *built, chooser *inputs, uint64_t allowed) {
  uint64_t count = 1;
  for (uint64_t i = 0; i < count && !self->counterexample.count; i++) {
    chooser_start(inputs, !i || count == inputs->space, i);
    verdict found = instance_run(built, inputs, &self->counterexample, &self->culprit);
    self->agreed += found == AGREES;
    self->unrunnable += found == CANNOT_RUN;
    count = MIN(inputs->space, allowed);
  }
}

static void try_instance(examination *self, instance *built, chooser *inputs, uint64_t runs) {
  self->built++;
  if (!self->has_led)
    look_for_rivals(self, built);
  if (!instance_rewrite(built)) {
    if (!self->miss.source || built->attempt.miss.progress > self->miss.progress)
      self->miss = built->attempt.miss;
    return;
  }
  self->fired++;
  run_inputs(self, built, inputs, runs);
  if (!self->has_ended && self->loop_count < LOOP_TRIES)
    look_for_loop(self, built);
}

typedef struct typing {
  const tn_type *types;
  uint64_t builds, inputs; // how many there could be
  bool is_small;
} typing;

// False if no instance with these types seems to be valid.
static bool measure_typing(instance *built, typing *self) {
  chooser choices = {0};
  bool is_valid = false;
  for (size_t i = 0; i < VALIDITY_TRIES && !is_valid; i++) {
    chooser_start(&choices, i < VALIDITY_TRIES / 2, i);
    is_valid = instance_build(built, self->types, &choices);
  }
  self->builds = choices.space;
  chooser_start(&choices, true, 0);
  for (size_t i = 0; i < built->block->argument_count; i++)
    choose(&choices, samples_of(built->samples, built->block->arguments[i]->type).count + 1);
  self->inputs = choices.space;
  self->is_small = true;
  for (size_t i = 0; i < built->variant->slots.count; i++) {
    tn_type type = self->types[i];
    bool is_float = type && tn_type_kind_of(type) == TN_TYPE_FLOAT;
    self->is_small &= !type || tn_type_width(type) <= (is_float ? 2U : 1U) * SMALL_WIDTH;
  }
  return is_valid;
}

static void try_typing(examination *self, instance *built, const typing *types, uint64_t effort) {
  uint64_t least_runs = MIN(types->inputs, RUNS_PER_SAMPLED_BUILD);
  uint64_t builds = MIN(types->builds, effort / (BUILD_EFFORT + least_runs));
  chooser choices = {.random = self->built}, inputs = {.random = ~self->built};
  for (uint64_t i = 0; i < builds && !self->counterexample.count; i++) {
    chooser_start(&choices, builds == types->builds, i);
    if (instance_build(built, types->types, &choices))
      try_instance(self, built, &inputs, effort / builds - BUILD_EFFORT);
  }
}

static void try_variant(examination *self, const rule *variant) {
  samples numbers = {.variant = variant};
  instance *built = instance_create(variant, &numbers);
  type_vector rows = {0};
  TN_VECTOR(typing) typings = {0};
  size_t small_count = 0;
  find_typings(variant, &rows);
  for (size_t i = 0; i < rows.count; i += variant->slots.count) {
    typing types = {.types = rows.items + i};
    if (measure_typing(built, &types)) {
      TN_PUSH(typings, types);
      small_count += types.is_small;
    }
  }
  TN_FOR_EACH (types, typings) {
    uint64_t whole = types->builds * (BUILD_EFFORT + MIN(types->inputs, EXHAUSTIVE_EFFORT));
    bool is_exhaustive = types->is_small && whole <= EXHAUSTIVE_EFFORT / small_count;
    try_typing(self, built, types,
               is_exhaustive ? whole : MAX(SAMPLED_EFFORT / typings.count, LEAST_EFFORT));
  }
  TN_RELEASE(rows);
  TN_RELEASE(typings);
  instance_destroy(built);
  samples_release(&numbers);
}

// Why an op rules out running the rule at all, or NULL.
static const char *obstacle_in(const rule_op *op) {
  if (op->constant)
    return NULL;
  if (!op->kind->schema)
    return "is defined by no plugin";
  if (!(op->kind->traits & TN_NO_EFFECTS))
    return "has effects";
  return op->results.count ? NULL : "has no results";
}

static const rule_op *find_obstacle(const rule *variant) {
  TN_FOR_EACH (op, variant->matched)
    if (obstacle_in(op))
      return op;
  TN_FOR_EACH (op, variant->made)
    if (obstacle_in(op))
      return op;
  return NULL;
}

// ---- Verdicts

// `part` is the caller's, in whose context the report is made.
TN_PRINTF(4)
static void report(rule_part *part, tn_severity severity, const char *at, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  tn_report(part->context, severity, rule_part_location(part, at), message);
}

static void note_if_open(const expression *part, void *is_open) {
  *(bool *)is_open |= part->kind == EXPRESSION_NATIVE || (part->kind == EXPRESSION_BUILTIN &&
                                                          strpbrk(part->builtin->signature, "tvp"));
}

static bool has_check(const tn_pattern *pattern, check_relation relation) {
  for (const rule *variant = pattern->variants; variant; variant = variant->next)
    TN_FOR_EACH (check, variant->checks)
      if (check->relation == relation)
        return true;
  return false;
}

// Whether the rival's conditions could fail on types, uses or constants that were not tried.
static bool may_yield(const tn_pattern *rival, const tn_pattern *pattern) {
  bool is_open = has_check(pattern, BINDS);
  for (const rule *variant = rival->variants; variant; variant = variant->next)
    visit_expressions(variant, note_if_open, &is_open);
  return is_open && has_check(rival, HOLDS);
}

// A rival of higher priority may be meant as an override that can be switched off, so it is no
// error.
static bool judge_rivals(const examination *self, rule_part *part) {
  const char *name = self->pattern->name, *at = self->pattern->syntax->name.data;
  if (!self->rival) {
    report(part, TN_WARNING, at,
           "rule '%s' can never fire on the inputs tried, since its root "
           "folds first",
           name);
    return true;
  }
  bool is_certain = !self->has_rivals && !may_yield(self->rival, self->pattern);
  bool is_error = is_certain && self->rival->priority == self->pattern->priority;
  report(part, is_error ? TN_ERROR : TN_WARNING, at,
         "rule '%s' can never fire%s, since '%s' matches first; remove it or raise its priority",
         name, is_certain ? "" : " on the inputs tried", self->rival->name);
  report(part, TN_NOTE, self->rival->syntax->name.data, "this is the rule that comes first");
  return !is_error;
}

static bool judge(examination *self, rule_part *part) {
  const char *name = self->pattern->name, *at = self->pattern->syntax->name.data;
  if (self->counterexample.count) {
    report(part, TN_ERROR, at, "rule '%s' is wrong; counterexample: %s", name,
           buffer_text(&self->counterexample).data);
    return false;
  }
  if (!self->built)
    report(part, TN_WARNING, at,
           "could not evaluate rule '%s': no integer or float types make "
           "the ops that it matches valid",
           name);
  else if (!self->fired)
    report(part, TN_WARNING, self->miss.source->start,
           "rule '%s' can never fire on the %zu inputs "
           "tried, so it could not be evaluated: this %s",
           name, self->built, self->miss.reason);
  else if (self->unrunnable > self->agreed)
    report(part, TN_WARNING, at, "could not evaluate rule '%s'%s: '%s' does not fold", name,
           self->agreed ? " on most inputs" : "", self->culprit->name.data);
  else if (!self->agreed)
    report(part, TN_WARNING, at,
           "could not evaluate rule '%s': the ops that it matches are "
           "undefined, or allow many results, on every input tried",
           name);
  if (self->fired && !self->has_ended)
    report(part, TN_WARNING, at, "rule '%s' matches what it makes, so it loops", name);
  return !self->fired || self->has_led || judge_rivals(self, part);
}

static bool check_rule(tn_pattern *pattern, rule_part *part) {
  for (const rule *variant = pattern->variants; variant; variant = variant->next) {
    const rule_op *op = find_obstacle(variant);
    if (op) {
      report(part, TN_WARNING, op->source->start, "could not evaluate rule '%s': '%s' %s",
             pattern->name, op->kind->name.data, obstacle_in(op));
      return true;
    }
  }
  examination self = {.pattern = pattern};
  held_diagnostics held = {0}, *outer = hold_diagnostics(&held);
  for (const rule *variant = pattern->variants; variant; variant = variant->next) {
    try_variant(&self, variant);
    drop_diagnostics(&held);
  }
  hold_diagnostics(outer);
  bool is_right = judge(&self, part);
  TN_RELEASE(self.counterexample);
  return is_right;
}

// ---- Parts

typedef struct checker {
  rule_part *part;
  const char *dialect; // that all roots must be of, or NULL
  const tn_pattern *pattern;
  atomic_bool has_failed;
} checker;

static void check_batch(size_t batch, unsigned worker, void *data) {
  (void)worker;
  checker *self = data;
  dialect_source dialects = self->part->context->dialect_source;
  dialects.release = NULL;
  tn_context *context = context_create(dialects);
  rule_part *copy = rule_part_copy(self->part, context);
  size_t end = MIN((batch + 1) * RULES_PER_BATCH, copy->file->rules.count);
  for (size_t i = batch * RULES_PER_BATCH; i < end; i++)
    if (!self->part->patterns.items[i].is_ill_formed && pattern_compile(&copy->patterns.items[i]) &&
        !check_rule(&copy->patterns.items[i], self->part))
      self->has_failed = true;
  tn_context_destroy(context);
}

static void check_root(tn_string name, void *data) {
  checker *self = data;
  tn_context *context = self->part->context;
  tn_kind kind = kind_named(context, name);
  tn_location location = tn_pattern_location(self->pattern);
  if (self->dialect && strcmp(kind->dialect->name, self->dialect) != 0)
    self->has_failed |= !tn_error(context, location,
                                  "'%s' can never fire on '%s', since this part of the set is only "
                                  "for the dialect '%s'",
                                  self->pattern->name, kind->name.data, self->dialect);
  else if (!self->pattern->syntax && !kind_is_usable(kind, location))
    self->has_failed = true;
}

static bool check_part(tn_context *context, const registered_rules *rules) {
  const char *slash = rules->definition.name ? strchr(rules->definition.name, '/') : NULL;
  checker self = {.part = rule_part_for(context, NULL, rules), .dialect = slash ? slash + 1 : NULL};
  self.has_failed = self.part->is_ill_formed;
  TN_FOR_EACH (pattern, self.part->patterns) {
    self.pattern = pattern;
    if (pattern_compile(pattern))
      pattern_visit_roots(pattern, check_root, &self);
    else
      self.has_failed = true;
  }
  size_t batches = (self.part->file->rules.count + RULES_PER_BATCH - 1) / RULES_PER_BATCH;
  context_run_tasks(context, context_workers(context, batches * OPS_PER_WORKER), batches,
                    check_batch, &self);
  return !self.has_failed;
}

bool tn_check_rules(tn_context *context, const tn_rules_def *rules) {
  registered_rules copy = rules_from_definition(rules);
  return check_part(context, &copy);
}

bool tenon_check_rule_entry(tn_context *context, const tn_entry *entry) {
  char *error = NULL;
  const registered_rules *rules = snapshot_load(tn_context_snapshot(context), entry, &error);
  if (error)
    tn_report(context, TN_ERROR, NULL, error);
  tn_free(error);
  return rules && check_part(context, rules);
}

bool tenon_check_rule_file(tn_context *context, const char *path) {
  const source *text = source_load(context, path);
  if (!text)
    return false;
  const rule_file *file = parse_rules((tn_string){text->text, text->size}, &context->arena);
  return check_part(context, &(registered_rules){{TN_RULES_SIZES, .file = path}, file});
}
