// tenon run: a pipeline of the project, on one file or on many at once.
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/compile.h"
#include "cli/console.h"
#include "cli/output.h"
#include "support/parallel.h"
#include "support/text_map.h"

typedef struct run_settings {
  pipeline_choice pipeline;
  const char *output;
} run_settings;

static const flag run_flags[] = {
    {"o", FLAG_TEXT, offsetof(run_settings, output), "OUT",
     .help = "write to this file or, with several inputs, into this folder"},
    {0},
};

typedef struct file_job {
  const char *input;
  char *output;
  buffer log;
  bool is_done;
} file_job;

typedef struct batch {
  compilation common;
  file_job *files;
  size_t count;
  bool shows_progress;

  pthread_mutex_t lock; // guards standard error, and all below
  size_t done_count, shown_count, failed_count;
} batch;

// The logs come out in the order of the files, each as soon as those before it have.
static void note_done(batch *self, file_job *file, bool has_worked) {
  pthread_mutex_lock(&self->lock);
  file->is_done = true;
  self->done_count++;
  self->failed_count += !has_worked;
  buffer text = {0};
  append(&text, self->shows_progress ? "\r\033[K" : "");
  for (; self->shown_count < self->count && self->files[self->shown_count].is_done;
       self->shown_count++) {
    append_string(&text, buffer_text(&self->files[self->shown_count].log));
    TN_RELEASE(self->files[self->shown_count].log);
  }
  if (self->shows_progress && self->done_count < self->count)
    append_format(&text, "%zu of %zu files", self->done_count, self->count);
  to_standard_error(buffer_text(&text), NULL);
  TN_RELEASE(text);
  pthread_mutex_unlock(&self->lock);
}

static void compile_file(size_t task, unsigned worker, void *data) {
  (void)worker;
  batch *self = data;
  file_job *file = &self->files[task];
  compilation job = self->common;
  job.input = file->input;
  job.output = file->output;
  job.log = self->count > 1 ? &file->log : NULL;
  note_done(self, file, compile(&job));
}

static bool name_outputs(batch *self, const char *const *inputs, const char *folder) {
  text_map taken = {0};
  bool is_valid = true;
  for (size_t i = 0; i < self->count && is_valid; i++) {
    const char *slash = strrchr(inputs[i], '/'), *name = slash ? slash + 1 : inputs[i];
    const char *joint = folder[strlen(folder) - 1] == '/' ? "" : "/";
    self->files[i] =
        (file_job){.input = inputs[i], .output = format_string("%s%s%s", folder, joint, name)};
    void **owner = text_map_slot(&taken, tn_str(name), NULL);
    if (strcmp(inputs[i], "-") == 0)
      is_valid = print_error("standard input has no name to give its output in a folder");
    else if (*owner)
      is_valid = print_error("'%s' and '%s' would both be written to '%s'; run them separately",
                             (const char *)*owner, inputs[i], self->files[i].output);
    *owner = (void *)inputs[i];
  }
  text_map_release(&taken);
  return is_valid;
}

static bool compile_into_folder(compilation common, const char *const *inputs, size_t count) {
  batch self = {.common = common,
                .files = NEW_ARRAY(file_job, count),
                .count = count,
                .shows_progress = isatty(STDERR_FILENO),
                .lock = PTHREAD_MUTEX_INITIALIZER};
  bool is_valid = name_outputs(&self, inputs, common.output) && make_folders(common.output);
  unsigned threads = parallel_workers(thread_limit(common.settings));
  self.common.threads = (unsigned)MAX(threads / count, 1);
  if (is_valid) {
    self.common.is_one_of_many = true;
    self.common.profile = profile_create(&common.settings->debug);
    parallel_run(threads, count, compile_file, &self);
    report_statistics(&common.settings->debug, common.pipeline);
    is_valid = profile_finish(self.common.profile);
  }
  if (self.failed_count && count > 1)
    print_error("%zu of %zu files failed", self.failed_count, count);
  for (size_t i = 0; i < count; i++)
    tn_free(self.files[i].output);
  tn_free(self.files);
  return is_valid && !self.failed_count;
}

static bool names_folder(const char *path) {
  struct stat status;
  return path[strlen(path) - 1] == '/' || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

static bool run_files(const command_line *line, const run_settings *own, const project *project,
                      const compile_settings *settings) {
  const char *const *inputs = line->operands.items;
  size_t count = line->operands.count;
  bool has_output = own->output && *own->output && strcmp(own->output, "-") != 0;
  if (count > 1 && !has_output)
    return print_error("several files need a folder to go to; add -o FOLDER");
  const reproducer_flags *reproducer = &settings->reproducer;
  if (count > 1 && (reproducer->failure_file || reproducer->input_file))
    return print_error("a reproducer is of one file; run the files one by one");
  if (!check_compile_settings(settings, project))
    return false;
  tn_pipeline_options options = project_pipeline_options(project);
  tn_pipeline *pipeline =
      reproducer->runs_reproducer ? NULL : build_chosen_pipeline(own->pipeline, &options);
  if (!pipeline && !reproducer->runs_reproducer)
    return false;
  bool uses_folder = count > 1 || (has_output && names_folder(own->output));
  compilation job = {settings, project, pipeline, inputs[0], own->output, .is_last = !uses_folder};
  bool has_worked = (uses_folder ? compile_into_folder(job, inputs, count) : compile(&job)) &&
                    write_depfile(settings, project, own->output, inputs, count);
  tn_pipeline_destroy(pipeline);
  return has_worked;
}

int run_command(const string_list *arguments) {
  run_settings own = {0};
  project project = {0};
  compile_settings settings = COMPILE_DEFAULTS;
  command_line line = {
      .usage = "tenon run [-p NAME] FILE... [-o OUT]",
      .summary = "Runs a pipeline of the project's tenon.ini on each file.",
      .groups = (const flag_group[]){{"Flags", run_flags, &own},
                                     {"The pipeline", pipeline_flags, &own.pipeline},
                                     {"Plugins", project_flags, &project},
                                     COMPILE_FLAG_GROUPS(&settings),
                                     {"Reproducers", reproducing_flags, &settings.reproducer},
                                     {0}},
      .least_operands = 1,
      .most_operands = SIZE_MAX};
  if (read_command_line(&line, arguments))
    line.status = status_of(project_open(&project, PROJECT_FINDS_CONFIG) &&
                            run_files(&line, &own, &project, &settings));
  project_close(&project);
  release_command_line(&line);
  return line.status;
}
