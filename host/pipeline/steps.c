// Telling instrumentations of each step, and the run's log.
#include "pipeline/run.h"

static void add_instrument(pipeline_run *self, const tn_instrumentation_def *given,
                           const tn_pipeline *pipeline, tn_op *op) {
  tn_instrumentation_def hooks = {0};
  memcpy(&hooks, given, MIN(given->size, sizeof hooks));
  if (hooks.start && !hooks.start(pipeline, op, &hooks.data))
    return;
  self->needs_one_thread |= hooks.needs_one_thread;
  TN_PUSH(self->instruments, hooks);
}

bool start_instruments(pipeline_run *self, const tn_pipeline *pipeline, tn_op *op) {
  tn_entries entries = tn_snapshot_entries(self->store->snapshot, "instrumentation");
  TN_FOR_EACH (entry, entries) {
    char *error = NULL;
    const tn_instrumentation_def *hooks = snapshot_load(self->store->snapshot, entry, &error);
    if (!hooks) {
      tn_report(self->context, TN_ERROR, NULL, error);
      tn_free(error);
      return false;
    }
    add_instrument(self, hooks, pipeline, op);
  }
  for (const tn_instrumentation_def *const *hooks = self->options.instrumentations; hooks && *hooks;
       hooks++)
    add_instrument(self, *hooks, pipeline, op);
  return true;
}

void finish_instruments(pipeline_run *self) {
  while (self->instruments.count) {
    tn_instrumentation_def hooks = TN_POP(self->instruments);
    if (hooks.finish)
      hooks.finish(hooks.data);
  }
  TN_RELEASE(self->instruments);
}

const tn_step *begin_step(live_step *self, run_worker *worker, tn_step step) {
  const pipeline_run *run = worker->run;
  size_t count = run->instruments.count;
  *self = (live_step){.step = step, .worker = worker};
  self->step.size = sizeof step;
  self->step.thread = worker->number;
  self->notes = count > INLINE_NOTES ? NEW_ARRAY(void *, count) : self->inline_notes;
  for (size_t i = 0; i < count; i++) {
    const tn_instrumentation_def *hooks = &run->instruments.items[i];
    if (hooks->before)
      hooks->before(&self->step, &self->notes[i], hooks->data);
  }
  return &self->step;
}

void end_step(live_step *self, bool has_changed, bool has_failed) {
  const pipeline_run *run = self->worker->run;
  self->step.has_changed = has_changed;
  self->step.has_failed = has_failed;
  for (size_t i = run->instruments.count; i-- > 0;) {
    const tn_instrumentation_def *hooks = &run->instruments.items[i];
    if (hooks->after)
      hooks->after(&self->step, self->notes[i], hooks->data);
  }
  if (self->notes != self->inline_notes)
    tn_free((void *)self->notes);
}

void worker_print(run_worker *self, tn_string text) {
  const tn_run_options *options = &self->run->options;
  if (options->log && self->held)
    TN_PUSH(*self->held, (held_diagnostic){.message = copy_string(text)});
  else if (options->log)
    options->log(text, options->log_data);
}

void tn_step_print(const tn_step *step, tn_string text) {
  worker_print(((const live_step *)step)->worker, text);
}
