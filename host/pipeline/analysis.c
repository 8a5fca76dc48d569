// The cache of analyses.
//
// An analysis is kept by the visit in which it was asked for, and goes when that ends. A visit
// reads the analyses of the visits around it, which stand still meanwhile: those of its ancestors
// always, and those of its own ops until it edits them.
#include "pipeline/run.h"
#include "support/words.h"

typedef struct cached_analysis {
  tn_analysis value;
  const tn_analysis_def *definition;
  const tn_op *op;
  const visit *keeper;
  struct cached_analysis *next_of_op;
  struct cached_analysis *asker; // while it is being worked out: the analysis that waits for it
  TN_VECTOR(const struct cached_analysis *) needs;
  bool is_dropped;
} cached_analysis;

// ---- Names

const tn_analysis_def *find_analysis(const plan_store *store, const char *name, char **error) {
  const tn_analysis_group_def *group =
      snapshot_lookup(store->snapshot, "analysis-group", tn_str(name), NULL, error);
  if (!group)
    return *error ? NULL : snapshot_lookup(store->snapshot, "analysis", tn_str(name), NULL, error);
  const tn_config_entry *choice =
      tn_config_get(tn_config_find(store->config, "analysis", NULL), name);
  const char *chosen = choice ? entry_word(choice) : group->default_analysis;
  const tn_analysis_def *found =
      snapshot_lookup(store->snapshot, "analysis", tn_str(chosen), NULL, error);
  if (found && found->group && strcmp(found->group, name) == 0)
    return found;
  if (!*error)
    *error = format_string("no plugin provides an analysis '%s' of the group '%s'", chosen, name);
  return NULL;
}

// NULL if there is none, which fails the pass if it `is_needed` or a plugin is at fault.
static const tn_analysis_def *resolve(tn_pass *pass, tn_string name, bool is_needed) {
  run_worker *worker = pass->worker;
  TN_FOR_EACH (known, worker->analyses)
    if (tn_string_is(name, known->name))
      return known->definition;
  char *error = NULL, *copy = copy_string(name);
  const tn_analysis_def *found = find_analysis(worker->run->store, copy, &error);
  if (found) {
    TN_PUSH(worker->analyses, (resolved_analysis){copy, found});
    return found;
  }
  if (error)
    fail_pass(pass, "cannot get the analysis '%s': %s", copy, error);
  else if (is_needed)
    fail_pass(pass, "needs the analysis '%s', which no plugin provides", copy);
  tn_free(error);
  tn_free(copy);
  return NULL;
}

bool tn_analysis_exists(tn_pass *pass, const char *name) {
  const tn_snapshot *snapshot =
      (pass->worker ? pass->worker->run->store : pass->use->store)->snapshot;
  return tn_snapshot_find(snapshot, "analysis", tn_str(name)).count ||
         tn_snapshot_find(snapshot, "analysis-group", tn_str(name)).count;
}

// ---- Getting

static cached_analysis *find_cached(const visit *self, const tn_op *op,
                                    const tn_analysis_def *definition) {
  for (; self; self = self->outer) {
    for (cached_analysis *each = tn_map_get(&self->analyses_by_op, op); each;
         each = each->next_of_op)
      if (each->definition == definition)
        return each;
    if (self->changes.any && tn_op_contains(self->op, op))
      break;
  }
  return NULL;
}

static void keep(visit *self, cached_analysis *analysis) {
  void **first = tn_map_slot(&self->analyses_by_op, analysis->op);
  analysis->next_of_op = *first;
  *first = analysis;
}

static void destroy(cached_analysis *self, bool has_result) {
  if (has_result && self->definition->release)
    self->definition->release(self->value.result);
  TN_RELEASE(self->needs);
  tn_free(self);
}

static bool call_compute(tn_pass *pass, cached_analysis *analysis, tn_op *op) {
  const tn_analysis_def *definition = analysis->definition;
  const tn_step *outer = pass->step;
  live_step step;
  if (pass->worker->run->instruments.count)
    pass->step = begin_step(&step, pass->worker,
                            (tn_step){.kind = TN_STEP_ANALYSIS,
                                      .name = definition->name,
                                      .title = definition->name,
                                      .op = op,
                                      .parent = outer,
                                      .identity = definition});
  analysis->asker = pass->computing;
  pass->computing = analysis;
  bool has_worked = !definition->compute || definition->compute(pass, op, &analysis->value.result);
  pass->computing = analysis->asker;
  if (pass->step != outer)
    end_step(&step, false, !has_worked);
  pass->step = outer;
  return has_worked;
}

static cached_analysis *compute(tn_pass *pass, tn_op *op, const tn_analysis_def *definition) {
  for (const cached_analysis *open = pass->computing; open; open = open->asker)
    if (open->definition == definition && open->op == op) {
      fail_pass(pass, "asked for the analysis '%s', which depends on itself", definition->name);
      return NULL;
    }
  cached_analysis *analysis = NEW(cached_analysis);
  *analysis = (cached_analysis){{definition->table, NULL}, definition, op, .keeper = pass->visit};
  if (!call_compute(pass, analysis, op)) {
    if (!pass->has_failed)
      fail_pass(pass, "could not get the analysis '%s'", definition->name);
    destroy(analysis, false);
    return NULL;
  }
  TN_PUSH(pass->visit->analyses, analysis);
  keep(pass->visit, analysis);
  return analysis;
}

static const tn_analysis *hand_out(tn_pass *pass, const cached_analysis *analysis) {
  if (analysis && pass->computing)
    TN_PUSH(pass->computing->needs, analysis);
  return analysis ? &analysis->value : NULL;
}

const tn_analysis *tn_get_analysis(tn_pass *pass, tn_op *op, const char *name) {
  const visit *self = visit_of(pass, __func__);
  const tn_analysis_def *definition = self ? resolve(pass, tn_str(name), true) : NULL;
  if (!definition)
    return NULL;
  if (!tn_op_contains(self->op, op)) {
    fail_pass(pass,
              "asked for the analysis '%s' of an op outside of its own; "
              "use tn_cached_analysis for an ancestor",
              name);
    return NULL;
  }
  const cached_analysis *found = find_cached(self, op, definition);
  return hand_out(pass, found ? found : compute(pass, op, definition));
}

const tn_analysis *tn_cached_analysis(tn_pass *pass, const tn_op *op, const char *name) {
  const visit *self = visit_of(pass, __func__);
  const tn_analysis_def *definition = self ? resolve(pass, tn_str(name), false) : NULL;
  return definition ? hand_out(pass, find_cached(self, op, definition)) : NULL;
}

// ---- Dropping

void tn_preserve_analysis(tn_pass *pass, const char *name) {
  const tn_analysis_def *definition =
      visit_of(pass, __func__) ? resolve(pass, tn_str(name), false) : NULL;
  TN_FOR_EACH (known, pass->preserved)
    if (*known == definition)
      return;
  if (definition)
    TN_PUSH(pass->preserved, definition);
}

static bool is_preserved(const tn_pass *pass, const tn_analysis_def *definition) {
  const char *always = pass->use->record->definition.preserves;
  TN_FOR_EACH (known, pass->preserved)
    if (*known == definition)
      return true;
  return word_list_has(always, tn_str(definition->name)) ||
         (definition->group && word_list_has(always, tn_str(definition->group)));
}

static bool survives(const visit *self, const cached_analysis *analysis, const tn_pass *pass) {
  if (!pass || analysis->op->is_erased || !is_preserved(pass, analysis->definition))
    return false;
  TN_FOR_EACH (need, analysis->needs)
    if ((*need)->is_dropped ||
        ((*need)->keeper != self && !is_preserved(pass, (*need)->definition)))
      return false;
  return true;
}

void drop_analyses(visit *self, tn_pass *pass) {
  if (!self->analyses.count)
    return;
  TN_FOR_EACH (each, self->analyses)
    (*each)->is_dropped = !survives(self, *each, pass);
  // Each is released before those that it depends on.
  for (size_t i = self->analyses.count; i-- > 0;)
    if (self->analyses.items[i]->is_dropped) {
      destroy(self->analyses.items[i], true);
      self->analyses.items[i] = NULL;
    }
  tn_map_clear(&self->analyses_by_op);
  size_t kept = 0;
  TN_FOR_EACH (each, self->analyses)
    if (*each) {
      keep(self, *each);
      self->analyses.items[kept++] = *each;
    }
  self->analyses.count = kept;
}

void release_analyses(visit *self) {
  if (!self->analyses.items)
    return;
  drop_analyses(self, NULL);
  TN_RELEASE(self->analyses);
  tn_map_release(&self->analyses_by_op);
}
