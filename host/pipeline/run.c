// The pass manager: takes ops through pipelines.
//
// It counts a pass's edits itself. A pass that made none keeps all analyses and is not verified.
#include "pipeline/run.h"

#include "support/words.h"

#include "ir/referrers.h"

static bool run_pipeline(run_worker *worker, const tn_pipeline *pipeline, visit *self);

static bool verifies_each(const run_worker *worker) {
  return !(worker->run->options.flags & TN_RUN_VERIFY_AT_END);
}

static void note_changes(visit *self, changes more) {
  self->changes.any |= more.any;
  self->changes.to_symbols |= more.to_symbols;
  self->change_count += more.any;
}

// Runs jobs on ops directly in the visit's, and takes account of what they change.
static bool run_on_children(run_worker *worker, visit *self, job_list jobs, job_function function,
                            tn_pass *preserver) {
  bool has_worked = run_jobs(worker, jobs, function, self), has_changed = false;
  TN_FOR_EACH (each, jobs) {
    has_changed |= each->changes.any;
    note_changes(self, each->changes);
  }
  if (has_changed)
    drop_analyses(self, preserver);
  return has_worked;
}

// The op's references are gathered now, while it is in the cache; but not if it is the root, or a
// pass has run the pipeline and answers for them.
static void end_job(const run_worker *worker, job *self, visit *done, bool has_worked) {
  release_analyses(done);
  self->changes = done->changes;
  if (has_worked && self->is_child && self->changes.any && verifies_each(worker))
    gather_symbol_users(self->op, &self->symbol_users);
}

// ---- One pass on one op

static tn_pass *instance_of(run_worker *worker, pass_use *use) {
  void **slot = tn_map_slot(&worker->instances, use);
  if (LIKELY(*slot))
    return *slot;
  tn_pass *pass = *slot = NEW(tn_pass);
  *pass = (tn_pass){
      .use = use, .worker = worker, .state = tn_allocate(use->record->definition.state_size, 1)};
  TN_PUSH(worker->instance_list, pass);
  return pass;
}

static void release_instance(tn_pass *pass) {
  const pass_record *record = pass->use->record;
  pthread_mutex_lock(&pass->use->lock);
  tallies_add_all(&pass->use->totals, &pass->counts);
  pthread_mutex_unlock(&pass->use->lock);
  tn_pass *outer = set_running_pass(pass);
  if (record->definition.release)
    record->definition.release(pass->state);
  set_running_pass(outer);
  tn_free(pass->state);
  tallies_release(&pass->counts);
  TN_RELEASE(pass->preserved);
  tn_free(pass);
}

// A `prepare` that fails is tried afresh for each op, so that the reports do not depend on threads.
static bool prepare(tn_pass *pass) {
  const tn_pass_def *definition = &pass->use->record->definition;
  pass->is_prepared = !definition->prepare || definition->prepare(pass);
  if (!pass->is_prepared) {
    if (definition->release)
      definition->release(pass->state);
    memset(pass->state, 0, definition->state_size);
  }
  return pass->is_prepared;
}

// Follows the pass's own report, or stands in for it if there was none.
static bool blame(const tn_pass *pass, const char *deed, bool is_explained) {
  const pipeline_run *run = pass->worker->run;
  if (is_explained && run->options.flags & TN_RUN_NO_BLAME)
    return false;
  char culprit[TN_MESSAGE_SIZE];
  describe_pass(culprit, sizeof culprit, pass->use, pass->visit->op);
  char *message = format_string("%s %s", culprit, deed);
  tn_report(run->context, is_explained ? TN_NOTE : TN_ERROR, pass->visit->op->location, message);
  tn_free(message);
  return false;
}

// Calls the pass's hook, and then drops and verifies what it has edited.
static bool call_pass(tn_pass *pass) {
  const tn_pass_def *definition = &pass->use->record->definition;
  tn_rewriter *rewriter = &pass->worker->rewriter;
  visit *self = pass->visit;
  tn_map touched = {0};
  bool tracks_children = op_has(self->op, TN_SYMBOL_TABLE) && verifies_each(pass->worker);
  rewriter->scope = self->op;
  rewriter->author = pass->use->author;
  rewriter->touched = tracks_children ? &touched : NULL;
  rewriter->insertion = (tn_insertion){0};
  rewriter->known.scope = NULL;
  rewriter->was_misused = rewriter->touched_symbols = rewriter->makes_loose_ops = false;
  pass->first_edit = pass->analyzed_edit = rewriter->edit_count;
  size_t errors_before = reported_errors();

  bool has_worked = (LIKELY(pass->is_prepared) || prepare(pass)) && definition->run(pass, self->op);
  rewriter->touched = NULL;
  if (UNLIKELY(!has_worked || pass->has_failed || rewriter->was_misused))
    has_worked = blame(pass, "failed", reported_errors() > errors_before);
  if (rewriter->edit_count == pass->first_edit) {
    tn_map_release(&touched); // edits that were undone have filled it
    return has_worked;
  }
  note_changes(self, (changes){true, rewriter->touched_symbols});
  drop_analyses(self, pass);
  if (has_worked && verifies_each(pass->worker) &&
      !verify_edits(pass->worker, self->op, tracks_children ? &touched : NULL,
                    rewriter->touched_symbols))
    has_worked = blame(pass, "left invalid IR", true);
  tn_map_release(&touched);
  return has_worked;
}

static bool runs_on_children_first(const tn_pass_def *pass, const tn_op *op) {
  return pass->flags & TN_PASS_IS_LOCAL && op_has(op, TN_SYMBOL_TABLE);
}

static bool takes_child(const tn_pass_def *pass, const tn_op *child) {
  return op_has(child, TN_ISOLATED) && pass_accepts(pass, child->kind);
}

bool tn_pass_skips(const tn_pass *pass, const tn_op *op) {
  const tn_pass_def *definition = &pass->use->record->definition;
  return pass->visit && op_parent(op) == pass->visit->op &&
         runs_on_children_first(definition, pass->visit->op) && takes_child(definition, op);
}

static bool apply_pass(run_worker *worker, pass_use *use, visit *self, const tn_step *step);

static bool run_local_job(run_worker *worker, job *self, const visit *outer) {
  visit inner = {.op = self->op, .outer = outer, .step = outer->step};
  bool has_worked = apply_pass(worker, (pass_use *)self->work, &inner, inner.step);
  end_job(worker, self, &inner, has_worked);
  return has_worked;
}

static void enter_pass(tn_pass *pass, visit *self, const tn_step *step) {
  pass->visit = self;
  pass->step = step;
  pass->has_failed = false;
  pass->preserved.count = 0;
}

// References between the children are checked last, as the call on the table may yet mend them.
static bool call_local_pass(tn_pass *pass) {
  visit *self = pass->visit;
  const tn_step *step = pass->step, *outer_step = self->step;
  job_list jobs = {0};
  FOR_EACH_BLOCK (block, op_regions(self->op))
    FOR_EACH_OP (child, block)
      if (takes_child(&pass->use->record->definition, child))
        TN_PUSH(jobs, (job){.op = child, .is_child = true, .work = pass->use});
  self->step = step;
  bool has_worked = run_on_children(pass->worker, self, jobs, run_local_job, pass);
  self->step = outer_step;
  enter_pass(pass, self, step); // this thread's share of the jobs has used the same instance
  has_worked = has_worked && call_pass(pass) &&
               (!verifies_each(pass->worker) || verify_after_jobs(pass->worker, self->op, jobs) ||
                blame(pass, "left invalid IR", true));
  release_jobs(&jobs);
  return has_worked;
}

static bool apply_pass(run_worker *worker, pass_use *use, visit *self, const tn_step *step) {
  tn_pass *pass = instance_of(worker, use);
  visit *outer_visit = pass->visit;
  enter_pass(pass, self, step);
  tn_pass *outer = set_running_pass(pass);
  bool has_worked = runs_on_children_first(&use->record->definition, self->op)
                        ? call_local_pass(pass)
                        : call_pass(pass);
  set_running_pass(outer);
  pass->visit = outer_visit;
  pass->preserved.count = 0;
  return has_worked;
}

static bool run_pass(run_worker *worker, pass_use *use, visit *self) {
  const tn_pass_def *definition = &use->record->definition;
  if (UNLIKELY(!pass_accepts(definition, self->op->kind)))
    return tn_op_error(self->op, "is not one that pass '%s' can run on", definition->name);
  if (!worker->run->instruments.count)
    return apply_pass(worker, use, self, NULL);
  live_step step;
  begin_step(&step, worker,
             (tn_step){.kind = TN_STEP_PASS,
                       .name = definition->name,
                       .title = definition->title,
                       .op = self->op,
                       .parent = self->step,
                       .identity = use});
  size_t changes_before = self->change_count;
  bool has_worked = apply_pass(worker, use, self, &step.step);
  end_step(&step, self->change_count != changes_before, !has_worked);
  return has_worked;
}

// ---- Pipelines

// An op that no plugin defines can be given to passes if it is isolated in fact.
static bool check_isolated(const tn_op *root) {
  if (root->kind->schema)
    return op_has(root, TN_ISOLATED) ||
           tn_op_error(root, "is not isolated from above, so passes cannot run on it");
  TN_FOR_EACH_NESTED (op, root)
    for (size_t i = 0; i < op->operand_count; i++)
      if (!tn_op_contains(root, tn_block_parent(value_block(op->operands[i]))))
        return tn_op_error(root, "uses values from outside, so passes cannot run on it");
  return true;
}

static bool run_pipeline_job(run_worker *worker, job *self, const visit *outer) {
  visit inner = {.op = self->op, .outer = outer, .step = outer ? outer->step : NULL};
  bool has_worked = check_isolated(self->op) && run_pipeline(worker, self->work, &inner);
  if (has_worked)
    remember_referrers(self->op);
  end_job(worker, self, &inner, has_worked);
  return has_worked;
}

static bool pipeline_accepts(const tn_pipeline *pipeline, tn_kind kind) {
  return pipeline->anchor_kind == ANCHOR_ANY ? any_pipeline_accepts(pipeline, kind)
                                             : strcmp(pipeline->anchor, kind->name.data) == 0;
}

static const tn_pipeline *choose_pipeline(const plan_item *nest, tn_kind kind) {
  TN_FOR_EACH (pipeline, nest->nest)
    if (pipeline_accepts(*pipeline, kind))
      return *pipeline;
  return NULL;
}

static void list_suspect(pass_use *use, void *message) {
  char suspect[TN_MESSAGE_SIZE];
  describe_pass(suspect, sizeof suspect, use, NULL);
  if (!strstr(buffer_text(message).data, suspect))
    append_format(message, "\n  %s", suspect);
}

// References between siblings can be checked only when all have been through their pipelines.
static bool blame_nest(const pipeline_run *run, const plan_item *nest) {
  buffer message = {0};
  append(&message, "one of these left invalid IR:");
  TN_FOR_EACH (pipeline, nest->nest)
    pipeline_visit_uses(*pipeline, list_suspect, &message);
  if (!(run->options.flags & TN_RUN_NO_BLAME))
    tn_report(run->context, TN_NOTE, NULL, buffer_text(&message).data);
  TN_RELEASE(message);
  return false;
}

static bool run_nest(run_worker *worker, const plan_item *nest, visit *self) {
  job_list jobs = {0};
  tn_kind kind = NULL;
  const tn_pipeline *chosen = NULL;
  for (tn_op *child = tn_walk_next(self->op, self->op); child;
       child = tn_walk_skip(self->op, child)) {
    if (child->kind != kind)
      chosen = choose_pipeline(nest, kind = child->kind);
    if (chosen)
      TN_PUSH(jobs, (job){.op = child, .is_child = true, .work = chosen});
  }
  bool has_worked = run_on_children(worker, self, jobs, run_pipeline_job, NULL) &&
                    (!verifies_each(worker) || verify_after_jobs(worker, self->op, jobs) ||
                     blame_nest(worker->run, nest));
  release_jobs(&jobs);
  return has_worked;
}

static bool run_pipeline(run_worker *worker, const tn_pipeline *pipeline, visit *self) {
  bool is_watched = worker->run->instruments.count, has_worked = true;
  if (pipeline->anchor_kind == ANCHOR_UNDEFINED)
    tn_map_put(&worker->matched, pipeline, pipeline);
  live_step step;
  if (is_watched)
    self->step = begin_step(&step, worker,
                            (tn_step){.kind = TN_STEP_PIPELINE,
                                      .name = pipeline->anchor,
                                      .title = pipeline->anchor,
                                      .op = self->op,
                                      .parent = self->step,
                                      .identity = pipeline});
  for (size_t i = 0; has_worked && i < pipeline->items.count; i++) {
    const plan_item *item = &pipeline->items.items[i];
    has_worked = item->use ? run_pass(worker, item->use, self) : run_nest(worker, item, self);
  }
  if (is_watched) {
    self->step = step.step.parent;
    end_step(&step, self->changes.any, !has_worked);
  }
  return has_worked;
}

// The passes of the pipeline use this thread's rewriter, so it is put back as the pass had it.
static void restore_rewriter(tn_rewriter *self, const tn_rewriter *saved) {
  self->insertion = saved->insertion;
  self->scope = saved->scope;
  self->author = saved->author;
  self->edit_count = saved->edit_count;
  self->was_misused = saved->was_misused;
  self->listener = saved->listener;
  self->journal = saved->journal;
  self->touched = saved->touched;
  self->touched_symbols = saved->touched_symbols;
  self->known.scope = NULL;
}

bool tn_pass_run_pipeline(tn_pass *pass, const tn_pipeline *pipeline, tn_ops ops) {
  visit *self = visit_of(pass, __func__);
  if (!self || !pipeline)
    return self != NULL;
  TN_FOR_EACH (op, ops)
    if ((*op)->is_erased || !tn_op_contains(self->op, *op))
      return fail_pass(pass, "ran a pipeline on an op outside of its own");
  tn_rewriter *rewriter = &pass->worker->rewriter, saved = *rewriter;
  if (rewriter->edit_count != pass->analyzed_edit) {
    note_changes(self, (changes){.any = true});
    drop_analyses(self, NULL);
  }
  job_list jobs = {0};
  TN_FOR_EACH (op, ops)
    TN_PUSH(jobs, (job){.op = *op, .work = pipeline});
  rewriter->listener = NULL;
  rewriter->journal = NULL;
  const tn_step *outer_step = self->step;
  self->step = pass->step;
  bool has_worked = run_jobs(pass->worker, jobs, run_pipeline_job, self);
  self->step = outer_step;
  restore_rewriter(rewriter, &saved);
  TN_FOR_EACH (each, jobs)
    if (each->changes.any) {
      begin_op_edit(rewriter, each->op);
      rewriter->touched_symbols |= each->changes.to_symbols;
      note_changes(self, each->changes);
      drop_analyses(self, NULL);
    }
  pass->analyzed_edit = rewriter->edit_count;
  release_jobs(&jobs);
  return has_worked;
}

// ---- A whole run

static void load_dialects(pass_use *use, void *context) {
  const char *rest = use->record->definition.dialects;
  for (tn_string name; (name = next_word(&rest)).size;)
    tn_context_load_dialect(context, name);
}

static bool was_matched(const pipeline_run *run, const tn_pipeline *pipeline) {
  TN_FOR_EACH (worker, run->workers)
    if (tn_map_get(&(*worker)->matched, pipeline))
      return true;
  return false;
}

// An anchor that no plugin defines may be right, but if it matches nothing it is likely misspelt.
static void warn_of_idle_anchors(const pipeline_run *run, const tn_pipeline *pipeline) {
  if (pipeline->anchor_kind != ANCHOR_UNDEFINED || was_matched(run, pipeline)) {
    TN_FOR_EACH (item, pipeline->items)
      TN_FOR_EACH (inner, item->nest)
        warn_of_idle_anchors(run, *inner);
    return;
  }
  tn_string dialect = {pipeline->anchor, strcspn(pipeline->anchor, ".")};
  const char *nearest = snapshot_nearest(run->store->snapshot, "dialect", dialect);
  buffer message = {0};
  append_format(&message, "no plugin defines '%s', and the pipeline on it matched no op",
                pipeline->anchor);
  if (nearest && !tn_string_is(dialect, nearest))
    append_format(&message, "; did you mean '%s%s'?", nearest, pipeline->anchor + dialect.size);
  reporter reports = {run->context->handler, run->context->handler_data, 0};
  report_at(&reports, TN_WARNING, pipeline->place, buffer_text(&message).data);
  TN_RELEASE(message);
}

static void release_worker(run_worker *self) {
  TN_FOR_EACH (pass, self->instance_list)
    release_instance(*pass);
  TN_FOR_EACH (analysis, self->analyses)
    tn_free(analysis->name);
  TN_RELEASE(self->instance_list);
  TN_RELEASE(self->analyses);
  tn_map_release(&self->instances);
  tn_map_release(&self->matched);
  rewriter_release(&self->rewriter);
  tn_free(self);
}

bool tn_pipeline_run(const tn_pipeline *pipeline, tn_op *op, const tn_run_options *options) {
  pipeline_run run = {.context = op->kind->context, .store = pipeline->store};
  if (options)
    memcpy(&run.options, options, MIN(options->size, sizeof run.options));
  if (pipeline->anchor_kind < ANCHOR_ANY && !pipeline_accepts(pipeline, op->kind))
    return tn_op_error(op, "cannot be given to a pipeline on '%s'; write %s(%s(...))",
                       pipeline->anchor, op->kind->name.data, pipeline->anchor);
  pipeline_visit_uses(pipeline, load_dialects, run.context);
  run_worker *worker = add_worker(&run);
  job whole = {.op = op, .work = pipeline};
  bool has_worked = start_instruments(&run, pipeline, op) && run_pipeline_job(worker, &whole, NULL);
  if (has_worked && whole.changes.any && !verifies_each(worker))
    has_worked = tn_verify(op);
  if (has_worked)
    warn_of_idle_anchors(&run, pipeline);
  finish_instruments(&run);
  TN_FOR_EACH (each, run.workers)
    release_worker(*each);
  TN_RELEASE(run.workers);
  return has_worked;
}
