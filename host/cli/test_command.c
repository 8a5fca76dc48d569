#include "cli/test_command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/console.h"

enum { SIGNALLED = 128, NOT_EXECUTABLE = 126, NOT_FOUND = 127, MOST_OUTPUT = 1 << 20 };

static const char suffix[] = ".mlir";
static const char *volatile file_to_remove;

int wait_for_child(int process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR)
    continue;
  return WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

static void remove_file_and_end(int signal_number) {
  if (file_to_remove)
    unlink(file_to_remove);
  (void)raise(signal_number);
}

static bool write_new_file(test_command *self, tn_string text) {
  const struct sigaction action = {.sa_handler = remove_file_and_end, .sa_flags = SA_RESETHAND};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  const char *folder = getenv("TMPDIR");
  self->path = format_string("%s/tenon-XXXXXX%s", folder && *folder ? folder : P_tmpdir, suffix);
  int file = mkostemps(self->path, (int)strlen(suffix), O_CLOEXEC);
  if (file < 0)
    return false;
  file_to_remove = self->path;
  bool is_written = write_fully(file, text);
  return close(file) == 0 && is_written;
}

static void remove_file(test_command *self) {
  if (file_to_remove)
    unlink(self->path);
  file_to_remove = NULL;
  tn_free(self->path);
  self->path = NULL;
}

// The path is an argument of the shell, and never a part of the text that the shell reads.
static int spawn(const test_command *self, int log, pid_t *process) {
  // After a pipe or a list, the path would go to the wrong command.
  bool takes_path = !strstr(self->command, "$1") && !strstr(self->command, "${1") &&
                    !strpbrk(self->command, "|;&\n");
  char *script = format_string("%s%s", self->command, takes_path ? " \"$1\"" : "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, self->path, O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
  char *arguments[] = {"sh", "-c", script, "sh", self->path, NULL};
  int error = posix_spawn(process, "/bin/sh", &actions, NULL, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  tn_free(script);
  return error;
}

int run_test_command(test_command *self, tn_string text) {
  int log = memfd_create("test", MFD_CLOEXEC), status = TEST_NOT_RUN;
  pid_t process = 0;
  int error = log < 0 || !write_new_file(self, text) ? errno : spawn(self, log, &process);
  self->output.count = 0;
  if (error) {
    print_error("cannot run '%s': %s", self->command, strerror(error));
  } else {
    status = wait_for_child(process);
    lseek(log, 0, SEEK_SET);
    append_file(&self->output, log, MOST_OUTPUT);
  }
  if (status == NOT_EXECUTABLE || status == NOT_FOUND) {
    to_standard_error(buffer_text(&self->output), NULL);
    print_error("cannot run '%s'", self->command);
    status = TEST_NOT_RUN;
  }
  if (log >= 0)
    close(log);
  remove_file(self);
  return status;
}

void test_command_release(test_command *self) { TN_RELEASE(self->output); }
