// tenon watch: the supervisor, which turns changes into builds and runs, and shows their outcome.
//
// A round lasts from a change until the line that reports on it. It has at most one build or run
// under way; changes that come meanwhile are taken into it.
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/watch/build.h"
#include "cli/watch/results.h"
#include "cli/watch/subjects.h"
#include "cli/watch/worker.h"
#include "pipeline/config.h"

enum { DEFAULT_TIMEOUT_SECONDS = 10, WORKER_CHECK_MILLISECONDS = 20, MOST_NAMES_SHOWN = 4 };

typedef struct supervisor {
  watch_job job;
  project project; // only its config; the job's is for the workers to open
  subjects subjects;
  results results;
  build build;
  int signals;

  // The round.
  double start; // or 0 between rounds
  bool needs_config, needs_build, needs_run, has_new_input;
  bool is_running, has_timed_out, has_built;
  string_list reloaded;
} supervisor;

// ---- Settings

static const tn_config_entry *watch_setting(const supervisor *self, const char *key) {
  return tn_config_get(tn_config_find(self->project.config, "watch", NULL), key);
}

static double timeout_seconds(const supervisor *self) {
  const tn_config_entry *entry = watch_setting(self, "timeout");
  return entry ? strtod(entry->value, NULL) : DEFAULT_TIMEOUT_SECONDS;
}

static bool check_timeout(const supervisor *self) {
  const tn_config_entry *entry = watch_setting(self, "timeout");
  char *end = NULL;
  if (!entry || (strtod(entry->value, &end) >= 0 && end > entry->value && !*end))
    return true;
  char *message = format_string("%s:%u: error: timeout takes a number of seconds, not '%s'\n",
                                entry->file, entry->line, entry->value);
  to_standard_error(tn_str(message), NULL);
  tn_free(message);
  return false;
}

static bool read_config(supervisor *self) {
  project_close(&self->project);
  bool is_valid = project_read_config(&self->project, PROJECT_FINDS_CONFIG) && check_timeout(self);
  subjects_follow(&self->subjects, &self->project);
  return is_valid;
}

// ---- Rounds

static void end_round(supervisor *self, bool has_succeeded, const char *outcome) {
  bool is_coloured = shows_colours(STDERR_FILENO);
  buffer line = {0};
  append(&line, !is_coloured ? "" : has_succeeded ? "\033[1m" : "\033[1;31m");
  append(&line, self->has_built ? "tenon: built; " : "tenon: ");
  for (size_t i = 0; i < MIN(self->reloaded.count, MOST_NAMES_SHOWN); i++)
    append_format(&line, "%s%s", i ? ", " : "reloaded ", self->reloaded.items[i]);
  if (self->reloaded.count > MOST_NAMES_SHOWN)
    append_format(&line, " and %zu more", self->reloaded.count - MOST_NAMES_SHOWN);
  append_format(&line, "%s%s; %.0f ms%s\n", self->reloaded.count ? "; " : "", outcome,
                monotonic_milliseconds() - self->start, is_coloured ? "\033[0m" : "");
  to_standard_error(buffer_text(&line), NULL);
  TN_RELEASE(line);
  string_list_release(&self->reloaded);
  self->start = 0;
  self->has_built = false;
}

static void note_change(supervisor *self, const char *path) {
  file_role role = role_of(&self->subjects, path);
  const char *name = strrchr(path, '/') + 1;
  if (role == ROLE_PLUGIN && !string_list_has(&self->reloaded, name))
    string_list_add(&self->reloaded, name);
  // A folder that has come or gone has no role, and may have held anything.
  self->has_new_input |= role == ROLE_INPUT || role == ROLE_NONE;
  self->needs_config |= role == ROLE_CONFIG || role == ROLE_NONE;
  self->needs_build |= role == ROLE_SOURCE;
  self->needs_run |= role != ROLE_SOURCE;
  if (!self->start)
    self->start = monotonic_milliseconds();
}

static void note_changes(supervisor *self) {
  string_list changed = {0};
  file_watch_update(self->subjects.files, &changed);
  TN_FOR_EACH (path, changed)
    note_change(self, *path);
  string_list_release(&changed);
}

// ---- Building

static void start_build(supervisor *self) {
  self->needs_build = false;
  subjects_refresh_sources(&self->subjects);
  const tn_config_entry *command = watch_setting(self, "build");
  if (!command || !*command->value)
    return;
  char *folder = tenon_config_path(command, tn_str("."));
  build_start(&self->build, command->value, folder);
  tn_free(folder);
}

static void check_build(supervisor *self) {
  bool has_succeeded;
  if (!build_has_ended(&self->build, &has_succeeded))
    return;
  file_watch_hurry(self->subjects.files);
  note_changes(self);
  self->has_built = has_succeeded;
  if (has_succeeded || self->needs_build)
    return;
  // The first round goes on with the plugins that there are; any other keeps what is on the screen.
  self->needs_run = !self->results.last.data;
  end_round(self, false, "the build failed");
  self->start = self->needs_run ? monotonic_milliseconds() : 0;
}

// ---- Running

static void start_run(supervisor *self) {
  watch_progress *progress = self->job.progress;
  *progress = (watch_progress){.input_version = progress->input_version + self->has_new_input,
                               .result_file = results_prepare(&self->results),
                               .busy_since = monotonic_milliseconds(),
                               .first_changed = PTRDIFF_MAX};
  self->needs_run = self->has_new_input = self->has_timed_out = false;
  self->is_running = true;
  checkpoints_resume(&self->job.checkpoints);
}

static bool is_run_stale(const supervisor *self) { return self->needs_run || self->needs_build; }

static void check_worker(supervisor *self) {
  double limit = timeout_seconds(self) * 1000;
  self->has_timed_out |=
      limit > 0 && monotonic_milliseconds() - self->job.progress->busy_since > limit;
  if (self->has_timed_out || is_run_stale(self))
    checkpoints_interrupt(&self->job.checkpoints);
}

static char *accept_result(supervisor *self) {
  const watch_progress *progress = self->job.progress;
  bool has_changed = results_accept(&self->results, self->job.output);
  bool has_resumed = progress->passes_run && progress->passes_run < progress->pass_count;
  return format_string("ran %zu of %zu passes%s%s%s", progress->passes_run, progress->pass_count,
                       has_resumed ? ", from " : "", has_resumed ? progress->first_pass : "",
                       has_changed ? "" : "; the result is the same");
}

static char *describe_failure(const supervisor *self, int status) {
  const watch_progress *progress = self->job.progress;
  if (progress->has_ended)
    return format_string("failed");
  if (self->has_timed_out)
    return format_string("%s ran out of time ([watch] timeout = %g)", progress->activity,
                         timeout_seconds(self));
  if (WIFSIGNALED(status))
    return format_string("%s crashed (%s)", progress->activity, strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) == STATUS_FAULT) // and it has been said how
    return format_string("%s crashed", progress->activity);
  return format_string("%s ended the process with status %d", progress->activity,
                       WEXITSTATUS(status));
}

static void end_run(supervisor *self, int status) {
  self->is_running = false;
  if (is_run_stale(self)) {
    self->needs_run = true;
    return;
  }
  bool has_succeeded = self->job.progress->has_succeeded;
  char *outcome = has_succeeded ? accept_result(self) : describe_failure(self, status);
  end_round(self, has_succeeded, outcome);
  tn_free(outcome);
}

// ---- The loop

// Starts what the round needs next, when nothing is under way.
static void advance(supervisor *self) {
  if (self->needs_config && !read_config(self)) {
    self->needs_run = false;
    end_round(self, false, "the settings are not valid");
    return;
  }
  self->needs_config = false;
  if (self->needs_build)
    start_build(self);
  if (self->build.process)
    return;
  if (self->needs_run)
    start_run(self);
  else
    end_round(self, true, "no plugin has changed");
}

static bool was_told_to_stop(const supervisor *self) {
  struct signalfd_siginfo heard;
  while (read(self->signals, &heard, sizeof(heard)) > 0)
    if (heard.ssi_signo != SIGCHLD)
      return true;
  return false;
}

static bool supervise(supervisor *self) {
  self->start = monotonic_milliseconds();
  self->needs_config = self->needs_build = self->needs_run = true;
  while (!was_told_to_stop(self) && !has_standard_output_failed()) {
    note_changes(self);
    check_build(self);
    if (self->is_running)
      check_worker(self);
    else if (self->start && !self->build.process)
      advance(self);

    struct pollfd awaited[] = {{self->job.checkpoints.socket, POLLIN, 0},
                               {self->signals, POLLIN, 0},
                               {file_watch_descriptor(self->subjects.files), POLLIN, 0}};
    int timeout = file_watch_timeout(self->subjects.files), status = 0;
    if (self->is_running && (timeout < 0 || timeout > WORKER_CHECK_MILLISECONDS))
      timeout = WORKER_CHECK_MILLISECONDS;
    poll(awaited, TN_COUNT(awaited), timeout);
    if (awaited[0].revents && !checkpoints_await(&self->job.checkpoints, &status))
      return print_error("the processes that run the pipeline have been killed");
    if (awaited[0].revents && self->is_running)
      end_run(self, status);
  }
  return true;
}

static int catch_signals(void) {
  static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD};
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < TN_COUNT(caught); i++) {
    struct sigaction action;
    sigaction(caught[i], NULL, &action);
    if (caught[i] != SIGHUP || action.sa_handler != SIG_IGN) // as under nohup
      sigaddset(&set, caught[i]);
  }
  signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &set, NULL);
  return signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
}

static bool check_files(watch_job *job) {
  struct stat input, output;
  if (job->output && strcmp(job->output, "-") == 0)
    job->output = NULL;
  if (strcmp(job->input, "-") == 0)
    return print_error("standard input cannot be watched; name a file");
  if (stat(job->input, &input) != 0)
    return print_error("cannot read '%s': %s", job->input, strerror(errno));
  if (!S_ISREG(input.st_mode))
    return print_error("'%s' cannot be watched; name a regular file", job->input);
  if (job->output && stat(job->output, &output) == 0 && input.st_dev == output.st_dev &&
      input.st_ino == output.st_ino)
    return print_error("the output is the input, so each run would cause another; choose another");
  return true;
}

static bool watch(supervisor *self) {
  self->project = self->job.project;
  self->job.progress = share_memory(sizeof(watch_progress));
  if (!results_init(&self->results) ||
      !checkpoints_start(&self->job.checkpoints, watch_work, &self->job))
    return print_error("cannot start a process: %s", strerror(errno));
  self->signals = catch_signals();
  bool has_worked =
      self->signals >= 0 && subjects_init(&self->subjects, self->job.input, self->job.output)
          ? supervise(self)
          : print_error("cannot watch files: %s", strerror(errno));
  build_stop(&self->build);
  checkpoints_stop(&self->job.checkpoints);
  subjects_release(&self->subjects);
  results_release(&self->results);
  project_close(&self->project);
  string_list_release(&self->reloaded);
  return has_worked;
}

int watch_command(const string_list *arguments) {
  static const flag own_flags[] = {
      {"o", FLAG_TEXT, offsetof(watch_job, output), "OUT", .help = "keep the result in this file"},
      {0},
  };
  supervisor self = {.job = {.settings = COMPILE_DEFAULTS}};
  command_line line = {
      .usage = "tenon watch [-p NAME] FILE [-o OUT]",
      .summary = "Runs a pipeline, and runs it again whenever the input, an INI file, a plugin or "
                 "its source changes.",
      .groups = (const flag_group[]){{"Flags", own_flags, &self.job},
                                     {"The pipeline", pipeline_flags, &self.job.pipeline},
                                     {"Plugins", project_flags, &self.job.project},
                                     {"Writing IR", writing_flags, &self.job.settings},
                                     {0}},
      .least_operands = 1,
      .most_operands = 1};
  if (read_command_line(&line, arguments)) {
    self.job.input = line.operands.items[0];
    line.status = status_of(check_files(&self.job) && watch(&self));
  }
  release_command_line(&line);
  return line.status;
}
