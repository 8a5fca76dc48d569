#include "cli/reduce/trial.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/compile.h"
#include "cli/console.h"
#include "cli/debug/faults.h"
#include "cli/subject.h"

enum { MOST_LOG = 1 << 20 };

static size_t count_ops(const tn_op *module) {
  size_t count = 0;
  TN_FOR_EACH_NESTED (op, module)
    count++;
  return count;
}

static void specimen_release(specimen *self) {
  if (self->module)
    tn_context_destroy(tn_op_context(self->module));
  TN_RELEASE(self->text);
}

// It takes over the text. False, with a report, on error.
static bool specimen_read(specimen *self, const trial_bench *bench, buffer text) {
  *self = (specimen){.text = text};
  self->module = read_alone(buffer_text(&self->text), bench->name);
  if (!self->module)
    return false;
  self->op_count = count_ops(self->module);
  bool must_be_reproducer = !bench->test.command || strstr(self->text.items, "mlir_reproducer");
  return !must_be_reproducer || tenon_reproducer_take(self->module, &self->settings);
}

// ---- The child

static bool write_changed(const trial_bench *self, change made, buffer *text) {
  tn_op *module = self->best.module;
  tn_context_set_diagnostic_handler(tn_op_context(module), NULL, NULL);
  if (made.cut)
    apply_cut(made.cut, module, made.sites, made.site_count);
  if (!tn_verify(module))
    return false;
  reproducer_settings settings = self->best.settings;
  settings.pipeline = made.pipeline ? made.pipeline : settings.pipeline;
  if (settings.pipeline)
    tenon_reproducer_write(module, &settings, self->write_flags, append_sink, text);
  else
    tn_write(module, &(tn_write_options){sizeof(tn_write_options), self->write_flags, 0},
             append_sink, text);
  size_t op_count = count_ops(module);
  return op_count < self->best.op_count ||
         (op_count == self->best.op_count && text->count < self->best.text.count);
}

// The run is on the text, as the user's will be.
static bool run_reproducer(const trial_bench *self, tn_string text) {
  tn_op *module = read_alone(text, self->name);
  reproducer_settings settings;
  tn_pipeline *pipeline = module ? take_reproducer(module, &self->project, &settings) : NULL;
  const tn_instrumentation_def timer = timeout_instrumentation(&self->timeout);
  const tn_run_options options = {
      .size = sizeof options,
      .flags = pipeline && settings.verifies_each ? 0 : TN_RUN_VERIFY_AT_END,
      .instrumentations = (const tn_instrumentation_def *const[]){&timer, NULL}};
  if (self->needs_threads)
    tn_context_set_threads(tn_op_context(module), 0);
  return pipeline && tn_pipeline_run(pipeline, module, &options);
}

// `made` is NULL for the input as it is. The child leaves `text_file` empty if the change is no
// use.
_Noreturn static void run_child(trial_bench *self, const change *made, int text_file, int log) {
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  catch_faults();
  buffer text = made ? (buffer){0} : self->best.text;
  if ((made && !write_changed(self, *made, &text)) || !write_fully(text_file, buffer_text(&text)))
    _exit(STATUS_SUCCESS);
  _exit(self->test.command ? STATUS_SUCCESS : status_of(run_reproducer(self, buffer_text(&text))));
}

// ---- Symptoms

static void append_without_particulars(buffer *out, const char *log, const char *label) {
  const char *at = strstr(log, label);
  while (at && *at && *at != '\n') {
    if (*at == '@' || *at == '#' || *at == '%')
      at += strcspn(at, " ,'\n");
    else
      append_char(out, *at++);
  }
  append(out, at ? "\n" : "");
}

static void read_back(buffer *text, int file, size_t limit) {
  lseek(file, 0, SEEK_SET);
  append_file(text, file, limit);
  close(file);
}

// False if the change was no use. `log` gets what the run printed.
static bool run_trial(trial_bench *self, const change *made, buffer *text, buffer *log,
                      symptom *found) {
  int text_file = memfd_create("trial", MFD_CLOEXEC), log_file = memfd_create("log", MFD_CLOEXEC);
  pid_t child = text_file < 0 || log_file < 0 ? -1 : fork();
  if (child == 0)
    run_child(self, made, text_file, log_file);
  self->is_broken = child < 0 && !print_error("cannot start a process: %s", strerror(errno));
  found->status = child > 0 ? wait_for_child(child) : TEST_NOT_RUN;
  read_back(text, text_file, SIZE_MAX);
  read_back(log, log_file, MOST_LOG);
  if (!text->count)
    return false;
  self->trial_count++;
  if (self->test.command) {
    found->status = run_test_command(&self->test, buffer_text(text));
    self->is_broken = found->status == TEST_NOT_RUN;
    return !self->is_broken;
  }
  append_without_particulars(&found->words, buffer_text(log).data, "error: ");
  append_without_particulars(&found->words, buffer_text(log).data, "note: pass '");
  return true;
}

bool bench_start(trial_bench *self, const char *input) {
  buffer text = {0}, log = {0};
  self->name = input_name(input);

  if (!load_file(&self->best.text, input) || !specimen_read(&self->best, self, self->best.text))
    return false;
  if (self->best.settings.pipeline && !self->test.command) { // a mistake in it is not the failure
    tn_pipeline_options options = project_pipeline_options(&self->project);
    tn_pipeline *pipeline = tn_pipeline_parse(&options, self->best.settings.pipeline);
    if (!pipeline)
      return false;
    tn_pipeline_destroy(pipeline);
  }
  bool has_run = run_trial(self, NULL, &text, &log, &self->wanted);
  if (has_run && !self->wanted.status && !self->test.command &&
      !self->best.settings.has_one_thread) {
    self->needs_threads = true;
    text.count = log.count = self->wanted.words.count = 0;
    has_run = run_trial(self, NULL, &text, &log, &self->wanted);
  }
  if (has_run && self->test.command)
    (void)fprintf(stderr, "keeping what makes the test exit with status %d\n", self->wanted.status);
  else if (has_run && self->wanted.status)
    (void)fprintf(stderr, "keeping the status %d and this:\n%s", self->wanted.status,
                  buffer_text(&self->wanted.words).data);
  TN_RELEASE(text);
  TN_RELEASE(log);
  return has_run ? self->test.command || self->wanted.status ||
                       print_error("the reproducer does not fail")
                 : !self->is_broken && print_error("'%s' is empty", self->name);
}

bool try_change(trial_bench *self, change made) {
  buffer text = {0}, log = {0};
  symptom found = {0};
  bool is_kept = !self->is_broken && run_trial(self, &made, &text, &log, &found) &&
                 found.status == self->wanted.status &&
                 tn_string_equal(buffer_text(&found.words), buffer_text(&self->wanted.words));
  TN_RELEASE(log);
  TN_RELEASE(found.words);
  specimen next = {.text = text};
  is_kept = is_kept && specimen_read(&next, self, text);
  specimen_release(is_kept ? &self->best : &next);
  if (is_kept)
    self->best = next;
  return is_kept;
}

void bench_release(trial_bench *self) {
  specimen_release(&self->best);
  TN_RELEASE(self->wanted.words);
  test_command_release(&self->test);
  project_close(&self->project);
}
