// The position of a checkpoint is the number of stages that have been run. A worker that resumes
// loads the project anew, and either goes on, or rewinds to where its IR is still what a whole run
// would give. It frees nothing, since its process ends with it.
#include "cli/watch/worker.h"

#include <sys/stat.h>

#include <tenon/ir.h>

#include "cli/console.h"
#include "cli/repeats.h"
#include "pipeline/command.h"
#include "registry/entries.h"
#include "support/file_watch.h"
#include "support/text_map.h"

// After a checkpoint, each page that a pass writes to is copied. Above this size of input, that
// costs more than most passes do.
enum { SMALL_INPUT_SIZE = 1 << 20 };

typedef struct worker {
  watch_job *job;
  watch_progress *progress;
  uint64_t input_version;
  bool has_small_input;
  tn_pipeline *pipeline;
  ptrdiff_t stage_count;
  tn_context *context;
  repeats repeats;
  tn_op *module;
  ptrdiff_t position;
  text_map first_uses; // a plugin's name -> the position where the IR came to depend on it
} worker;

static void announce(const worker *self, const char *activity, const char *name) {
  snprintf(self->progress->activity, ACTIVITY_SIZE, "%s%s", activity, name);
  self->progress->busy_since = monotonic_milliseconds();
}

_Noreturn static void finish(const worker *self, bool has_succeeded) {
  fflush(NULL);
  self->progress->has_succeeded = has_succeeded;
  self->progress->has_ended = true;
  checkpoints_finish(&self->job->checkpoints);
}

// ---- What the IR depends on
//
// The pipeline knows what its passes were built from. It cannot know what they look up as they run,
// such as the rules for the dialects that they meet.

static void note_uses(worker *self, bool is_of_the_ir) {
  tn_plugins plugins = tn_snapshot_plugins(self->job->project.snapshot);
  TN_FOR_EACH (plugin, plugins) {
    if (!tenon_plugin_take_use(*plugin) || !is_of_the_ir)
      continue;
    void **first = text_map_slot(&self->first_uses, tn_str(tn_plugin_name(*plugin)), NULL);
    if (!*first) {
      *first = NEW(ptrdiff_t);
      *(ptrdiff_t *)*first = self->position;
    }
  }
}

// The last position that the change from one snapshot to the other leaves valid. If the two do not
// have the same entries, a look-up that found nothing may now find something.
static ptrdiff_t valid_until(const worker *self, const tn_snapshot *old, const tn_snapshot *now) {
  tn_entries before = tn_snapshot_entries(old, NULL), after = tn_snapshot_entries(now, NULL);
  if (before.count != after.count)
    return START;
  ptrdiff_t position = PTRDIFF_MAX;
  for (size_t i = 0; i < before.count; i++) {
    if (before.items[i].id != after.items[i].id)
      return START;
    const tn_plugin *plugin = before.items[i].plugin;
    const ptrdiff_t *first = text_map_get(&self->first_uses, tn_str(tn_plugin_name(plugin)), NULL);
    if (first && plugin != after.items[i].plugin)
      position = MIN(position, *first);
  }
  return position;
}

// ---- Loading

static void load_project(worker *self) {
  announce(self, "a plugin that was being loaded", "");
  if (!project_open(&self->job->project, PROJECT_FINDS_CONFIG | PROJECT_RELOADS))
    finish(self, false);
  tn_pipeline_options options = project_pipeline_options(&self->job->project);
  options.previous = self->pipeline;
  self->pipeline = build_chosen_pipeline(self->job->pipeline, &options);
  if (!self->pipeline)
    finish(self, false);
  self->stage_count = (ptrdiff_t)tenon_pipeline_stage_count(self->pipeline);
  self->progress->pass_count = (size_t)self->stage_count;
  note_uses(self, false);
}

static void resume(worker *self) {
  if (self->input_version != self->progress->input_version)
    checkpoints_rewind(&self->job->checkpoints, START);
  const tn_pipeline *previous = self->pipeline;
  const tn_snapshot *old = self->job->project.snapshot;
  load_project(self);
  tn_snapshot *now = self->job->project.snapshot;
  ptrdiff_t unchanged = (ptrdiff_t)tenon_pipeline_unchanged_stages(self->pipeline, previous);
  unchanged = MIN(unchanged, valid_until(self, old, now));
  self->progress->first_changed = MIN(unchanged, self->progress->first_changed);
  if (unchanged < self->position)
    checkpoints_rewind(&self->job->checkpoints, unchanged);
  tenon_context_adopt(self->context, now);
}

static void show_diagnostic(const tn_diagnostic *diagnostic, void *data) {
  write_unless_repeated(data, diagnostic, to_standard_error, NULL);
}

static void read_input(worker *self) {
  announce(self, "reading the input", "");
  struct stat status;
  self->has_small_input = stat(self->job->input, &status) == 0 && status.st_size < SMALL_INPUT_SIZE;
  self->context = tn_context_create();
  tn_context_set_diagnostic_handler(self->context, show_diagnostic, &self->repeats);
  self->module = tn_read_file(self->context, self->job->input);
  if (!self->module || !tn_verify(self->module))
    finish(self, false);
  note_uses(self, true);
}

// ---- Running

static const char *stage_name(const worker *self) {
  return tenon_pipeline_stage_name(self->pipeline, (size_t)self->position);
}

static bool is_bundled(const worker *self, const char *pass) {
  tn_entries found = tn_snapshot_find(self->job->project.snapshot, "pass", tn_str(pass));
  char *folder = tenon_library_folder();
  return !found.count || strncmp(tn_plugin_path(found.items->plugin), folder, strlen(folder)) == 0;
}

static bool is_worth_a_checkpoint(const worker *self) {
  if (self->position == 0 || self->has_small_input)
    return true;
  return self->position < self->stage_count &&
         (self->position == self->progress->first_changed || !is_bundled(self, stage_name(self)));
}

static void run_stage(worker *self) {
  announce(self, "the pass ", stage_name(self));
  if (!self->progress->passes_run++)
    snprintf(self->progress->first_pass, ACTIVITY_SIZE, "%s", stage_name(self));
  size_t stage = (size_t)self->position;
  tn_run_options options = {.size = sizeof(options), .log = to_standard_error};
  if (!tn_pipeline_run(tenon_pipeline_slice(self->pipeline, stage, stage + 1), self->module,
                       &options))
    finish(self, false);
  note_uses(self, true);
}

static bool write_result(tn_string text, void *data) {
  const worker *self = data;
  return write_fully(self->progress->result_file, text) || print_error("out of memory");
}

void watch_work(void *data) {
  watch_job *job = data;
  worker self = {.job = job,
                 .progress = job->progress,
                 .input_version = job->progress->input_version,
                 .position = START};
  load_project(&self);
  read_input(&self);
  for (self.position = 0;; self.position++) {
    if (is_worth_a_checkpoint(&self) && checkpoint_here(&job->checkpoints, self.position))
      resume(&self);
    if (self.position == self.stage_count)
      break;
    run_stage(&self);
  }
  announce(&self, "writing the result", "");
  finish(&self, write_module(&job->settings, self.module, write_result, &self));
}
