// A local reproducer takes three replays, each in a child of a process that has no other thread:
// one counts the passes up to the failure, one writes the IR just before that pass, and one tries
// what was written. A pass that another pass runs is not counted, since the IR around it may be
// half done.
#include "cli/debug/reproducers.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tenon/ir.h>

#include "cli/commands.h"
#include "cli/compile.h"
#include "cli/console.h"
#include "cli/debug/faults.h"
#include "cli/output.h"
#include "pipeline/command.h"

#define SETTING(member) offsetof(reproducer_flags, member)

const flag reproducing_flags[] = {
    {"mlir-pass-pipeline-crash-reproducer", FLAG_TEXT, SETTING(failure_file), "FILE",
     .help = "if a pass fails or crashes, write the input and the pipeline here"},
    {"mlir-pass-pipeline-local-reproducer", FLAG_SWITCH, SETTING(is_local),
     .help = "write only that pass, with the IR just before it"},
    {"mlir-generate-reproducer", FLAG_TEXT, SETTING(input_file), "FILE",
     .help = "write the input and the pipeline here in any case"},
    {"run-reproducer", FLAG_SWITCH, SETTING(runs_reproducer),
     .help = "run the pipeline that the input names"},
    {"failed-with-status", FLAG_COUNT, SETTING(failed_status), "N", .help = NULL},
    {"failed-at-line", FLAG_COUNT, SETTING(failed_line), "N", .help = NULL},
    {0},
};

// ---- In the process that fails

enum { STATUS_ARGUMENT = 2, ADDED_ARGUMENTS = 3 };

static const string_list *own_arguments;
static char **restart_arguments;
static bool has_reproduced;

void remember_arguments(const string_list *arguments) { own_arguments = arguments; }

bool is_read_only_once(const char *input) {
  struct stat status;
  return strcmp(input, "-") == 0 || (stat(input, &status) == 0 && !S_ISREG(status.st_mode));
}

bool hand_over_input(tn_string text) {
  int file = memfd_create("input", 0);
  bool has_worked = file >= 0 && write_fully(file, text) && lseek(file, 0, SEEK_SET) == 0 &&
                    dup2(file, STDIN_FILENO) >= 0;
  if (!has_worked)
    print_error("cannot keep the input for a reproducer: %s", strerror(errno));
  if (file > STDIN_FILENO)
    close(file);
  return has_worked;
}

void expect_failure(uint32_t first_line) {
  static char line_argument[32];
  if (has_reproduced) // a second failure must not overwrite the first
    return;
  (void)snprintf(line_argument, sizeof line_argument, "--failed-at-line=%u", first_line);
  restart_arguments = NEW_ARRAY(char *, own_arguments->count + ADDED_ARGUMENTS + 1);
  char *const added[] = {"tenon", own_arguments->items[0], "--failed-with-status=3", line_argument};
  memcpy((void *)restart_arguments, (const void *)added, sizeof added);
  for (size_t i = 1; i < own_arguments->count; i++)
    restart_arguments[i + ADDED_ARGUMENTS] = own_arguments->items[i];
  restart_after_fault(restart_arguments);
}

// The child's exit status, which is that of a fault if a signal has ended it.
static int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR)
    ;
  return WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_FAULT;
}

void stop_expecting_failure(bool has_failed) {
  restart_after_fault(NULL);
  if (has_failed && restart_arguments) {
    has_reproduced = true;
    restart_arguments[STATUS_ARGUMENT] = "--failed-with-status=1";
    pid_t child = 0;
    int error = posix_spawn(&child, "/proc/self/exe", NULL, NULL, restart_arguments, environ);
    if (error)
      print_error("cannot start a process to write the reproducer: %s", strerror(error));
    else
      wait_for(child);
  }
  tn_free((void *)restart_arguments);
  restart_arguments = NULL;
}

// ---- In the process that was started anew

// What the children tell their parent.
typedef struct findings {
  size_t pass_count;
  size_t culprit; // the pass that is running or has failed, counted from 1; or 0
} findings;

typedef struct replay {
  const compilation *job;
  tn_string text;
  uint32_t first_line;
  findings *findings; // shared with the children
  size_t wanted;      // the pass before which to write the IR, or 0
  int capture;        // the file to write it to
  bool is_of_capture; // the text is what was written there
  reproducer_settings settings;
} replay;

static bool is_outermost_pass(const tn_step *step) {
  for (const tn_step *outer = step->parent; outer; outer = outer->parent)
    if (outer->kind != TN_STEP_PIPELINE)
      return false;
  return step->kind == TN_STEP_PASS;
}

static bool write_to_file(tn_string text, void *file) { return write_fully(*(int *)file, text); }

_Noreturn static void capture(replay *self, const tn_step *step) {
  char *pipeline = copy_string(tn_str(tenon_step_text(step)));
  tn_op *root = step->op;
  for (tn_op *op = step->op; op; root = op, op = tn_op_parent(op)) {
    char *inner = pipeline;
    pipeline = format_string("%s(%s)", tn_op_name(op), inner);
    tn_free(inner);
  }
  self->settings.pipeline = pipeline;
  _exit(status_of(tenon_reproducer_write(root, &self->settings,
                                         write_options_of(self->job->settings).flags, write_to_file,
                                         &self->capture)));
}

static void before_pass(const tn_step *step, void **note, void *data) {
  (void)note;
  replay *self = data;
  if (!is_outermost_pass(step))
    return;
  self->findings->culprit = ++self->findings->pass_count;
  if (self->findings->culprit == self->wanted)
    capture(self, step);
}

// A crash may come after a sibling has merely failed.
static void after_pass(const tn_step *step, void *note, void *data) {
  (void)note;
  replay *self = data;
  if (!is_outermost_pass(step))
    return;
  if (step->has_failed && self->job->settings->reproducer.failed_status == STATUS_FAILURE)
    _exit(STATUS_FAILURE);
  self->findings->culprit = 0;
}

// Reads the text, and gives the pipeline and the settings that go with it. NULL on error.
static tn_op *read_for_replay(replay *self, const tn_pipeline **pipeline) {
  tn_context *context = tn_context_create();
  tn_context_set_threads(context, 1);
  tn_op *module = tn_read(context, self->text, input_name(self->job->input), self->first_line);
  *pipeline = self->job->pipeline;
  if (!module || !tn_verify(module))
    return NULL;
  if (self->is_of_capture || !*pipeline)
    *pipeline = take_reproducer(module, self->job->project, &self->settings);
  return *pipeline ? module : NULL;
}

static int run_replay(replay *self) {
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const tn_pipeline *pipeline = NULL;
  tn_op *module = read_for_replay(self, &pipeline);
  tn_instrumentation_def timeout = timeout_instrumentation(&self->job->settings->debug.timeout);
  tn_instrumentation_def counter = {sizeof counter, "replay", self, .before = before_pass,
                                    .after = after_pass};
  tn_run_options options = {.size = sizeof options,
                            .flags = self->settings.verifies_each ? 0 : TN_RUN_VERIFY_AT_END,
                            .instrumentations = (const tn_instrumentation_def *const[]){
                                &counter, timeout.size ? &timeout : NULL, NULL}};
  return status_of(module && tn_pipeline_run(pipeline, module, &options));
}

// The status of the replay, or -1 if there could be none.
static int replay_in_child(replay self) {
  *self.findings = (findings){0};
  pid_t child = fork();
  if (child == 0) {
    catch_faults();
    _exit(run_replay(&self));
  }
  return child < 0 ? -1 : wait_for(child);
}

// Puts the local reproducer in `out`, or says why there is none.
static const char *make_local_reproducer(replay self, buffer *out) {
  int status = (int)self.job->settings->reproducer.failed_status;
  self.findings =
      mmap(NULL, sizeof(findings), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  self.capture = memfd_create("reproducer", MFD_CLOEXEC);
  if (self.findings == MAP_FAILED || self.capture < 0)
    return strerror(errno);
  if (replay_in_child(self) != status)
    return "a replay on one thread did not fail in that way";
  self.wanted = self.findings->culprit;
  if (!self.wanted)
    return "the failure does not lie within one pass";
  if (replay_in_child(self) != STATUS_SUCCESS || lseek(self.capture, 0, SEEK_SET) != 0 ||
      !append_file(out, self.capture, SIZE_MAX) || !out->count)
    return "a second replay did not get as far as the first";
  self.text = buffer_text(out);
  self.is_of_capture = true;
  self.wanted = 0;
  if (replay_in_child(self) != status || !self.findings->culprit)
    return "the pass does not fail in that way on its own";
  return NULL;
}

static bool make_whole_reproducer(replay self, buffer *out) {
  const tn_pipeline *pipeline = NULL;
  tn_op *module = read_for_replay(&self, &pipeline);
  out->count = 0;
  if (!module)
    return print_error("the input has changed, so there is no reproducer");
  return write_reproducer(module, pipeline, self.settings, self.job->settings, append_sink, out);
}

static void announce(const compile_settings *settings) {
  const char *file = settings->reproducer.failure_file;
  buffer text = {0};
  append_format(&text,
                "note: wrote a reproducer to '%s'; give it, and the same plugins, to "
                "`tenon-opt --run-reproducer",
                file);
  if (settings->debug.timeout != 0)
    append_format(&text, " --pass-timeout=%g", settings->debug.timeout);
  append(&text, "`\n");
  to_standard_error(buffer_text(&text), NULL);
  TN_RELEASE(text);
}

void reproduce_failure(const compilation *job, tn_string text, uint32_t first_line) {
  const compile_settings *settings = job->settings;
  replay self = {job, text, first_line,
                 .settings = {NULL, thread_limit(settings) == 1, settings->verifies_each}};
  buffer out = {0};
  const char *problem = settings->reproducer.is_local ? make_local_reproducer(self, &out) : NULL;
  if (problem)
    dprintf(STDERR_FILENO, "note: the reproducer has the whole input and pipeline, since %s\n",
            problem);
  if (((settings->reproducer.is_local && !problem) || make_whole_reproducer(self, &out)) &&
      write_whole_file(settings->reproducer.failure_file, buffer_text(&out)))
    announce(settings);
  _exit((int)settings->reproducer.failed_status);
}
