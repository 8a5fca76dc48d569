#include "cli/watch/build.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/watch/checkpoints.h"
#include "support/buffer.h"

// A build tool needs a moment to remove what it has half made.
enum { GRACE_MILLISECONDS = 1000, POLL_MILLISECONDS = 10 };

// Gives an errno.
static int spawn(build *self, const char *command, const char *folder) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, self->log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, self->log, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &none);
  char *arguments[] = {"sh", "-c", (char *)command, NULL};
  int error = posix_spawn(&self->process, "/bin/sh", &actions, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

static void forget(build *self) {
  if (self->log >= 0)
    close(self->log);
  *self = (build){0};
}

bool build_start(build *self, const char *command, const char *folder) {
  self->log = memfd_create("build", MFD_CLOEXEC);
  int error = self->log < 0 || fcntl(self->log, F_SETFL, O_APPEND) != 0
                  ? errno
                  : spawn(self, command, folder);
  if (!error)
    return true;
  forget(self);
  return print_error("cannot run '%s': %s", command, strerror(error));
}

bool build_has_ended(build *self, bool *has_succeeded) {
  int status = 0;
  if (!self->process || waitpid(self->process, &status, WNOHANG) == 0)
    return false;
  *has_succeeded = status == 0;
  buffer log = {0};
  lseek(self->log, 0, SEEK_SET);
  append_file(&log, self->log, SIZE_MAX);
  if (status || strcasestr(buffer_text(&log).data, "warning"))
    to_standard_error(buffer_text(&log), NULL);
  TN_RELEASE(log);
  forget(self);
  return true;
}

void build_stop(build *self) {
  if (!self->process)
    return;
  prctl(PR_SET_CHILD_SUBREAPER, 1); // so that all that it has started can be waited for
  kill(-self->process, SIGTERM);
  for (int waited = 0; waited < GRACE_MILLISECONDS;) {
    pid_t ended = waitpid(-self->process, NULL, WNOHANG);
    if (ended < 0)
      break;
    if (ended == 0) {
      usleep(POLL_MILLISECONDS * 1000);
      waited += POLL_MILLISECONDS;
    }
  }
  kill_process_group(self->process);
  forget(self);
}
