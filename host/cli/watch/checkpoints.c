#include "cli/watch/checkpoints.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// A larger mapping is a reservation, such as a sanitizer makes.
enum { PAGES_AT_ONCE = 256, LARGEST_MAPPING = 1 << 30 };

struct checkpoints_shared {
  _Atomic pid_t worker; // or 0
  bool is_rewinding, has_reported;
  ptrdiff_t wanted_position;
};

void *share_memory(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    fatal("out of memory");
  return memory;
}

// The child is killed when its parent ends, so the stack goes with the supervisor whatever happens.
static pid_t fork_dependant(void) {
  pid_t parent = getpid(), child = fork();
  if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
    _exit(EXIT_FAILURE);
  return child;
}

static void await_supervisor(const checkpoints *self) {
  char order;
  if (TEMP_FAILURE_RETRY(recv(self->socket, &order, sizeof(order), 0)) <= 0)
    _exit(EXIT_FAILURE);
}

static void report(const checkpoints *self, int status) {
  self->shared->worker = 0;
  send(self->socket, &status, sizeof(status), MSG_NOSIGNAL);
  self->shared->has_reported = true;
}

static bool has_order(const checkpoints *self) {
  char order;
  return recv(self->socket, &order, sizeof(order), MSG_PEEK | MSG_DONTWAIT) >= 0;
}

// Takes a copy of each page that is in use, until the supervisor calls.
static void copy_pages(const checkpoints *self, char *start, const char *end) {
  size_t page_size = (size_t)getpagesize();
  unsigned char is_resident[PAGES_AT_ONCE];
  for (size_t count; start < end && !has_order(self); start += count * page_size) {
    count = MIN((size_t)(end - start) / page_size, PAGES_AT_ONCE);
    if (mincore(start, count * page_size, is_resident) != 0)
      return;
    for (size_t first = 0, last; first < count; first = last + 1) {
      for (last = first; last < count && is_resident[last] & 1;)
        last++;
      if (last > first)
        madvise(start + first * page_size, (last - first) * page_size, MADV_POPULATE_WRITE);
    }
  }
}

// A worker shares its pages with the checkpoint until it writes to them. On a large input those
// faults would be half of its time, so it has them while the user is still typing.
static void copy_memory(const checkpoints *self) {
  FILE *mappings = fopen("/proc/self/maps", "re");
  if (!mappings)
    return;
  char line[PATH_MAX + 100], access[5];
  for (char *start, *end; fgets(line, sizeof(line), mappings);)
    if (sscanf(line, "%p-%p %4s", (void **)&start, (void **)&end, access) == 3 &&
        strcmp(access, "rw-p") == 0 && end - start < LARGEST_MAPPING)
      copy_pages(self, start, end);
  fclose(mappings);
}

bool checkpoint_here(const checkpoints *self, ptrdiff_t position) {
  struct checkpoints_shared *shared = self->shared;
  fflush(NULL); // or each worker would write again what a plugin has left in a stream
  for (bool is_resuming = false, is_idle = false;; is_resuming = true) {
    pid_t worker = fork_dependant();
    if (worker < 0)
      fatal("cannot start a process");
    if (worker == 0) {
      if (is_idle) {
        copy_memory(self);
        await_supervisor(self);
      }
      shared->worker = getpid();
      return is_resuming;
    }
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(worker, &status, 0));
    shared->worker = 0;
    is_idle = !shared->is_rewinding;
    if (is_idle && !shared->has_reported)
      report(self, status);
    if (!is_idle && position > shared->wanted_position)
      _exit(EXIT_SUCCESS);
    shared->is_rewinding = shared->has_reported = false;
  }
}

// The supervisor need not wait while the system takes back the memory.
void checkpoints_finish(const checkpoints *self) {
  report(self, 0);
  _exit(EXIT_SUCCESS);
}

void checkpoints_rewind(const checkpoints *self, ptrdiff_t position) {
  self->shared->wanted_position = position;
  self->shared->is_rewinding = true;
  _exit(EXIT_SUCCESS);
}

// In a group of their own, they are not hit by the terminal's Ctrl-C, and can be killed at once.
static void become_bottom(const checkpoints *self) {
  setpgid(0, 0);
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGTTOU);
  sigprocmask(SIG_SETMASK, &blocked, NULL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  await_supervisor(self);
  checkpoint_here(self, START);
}

bool checkpoints_start(checkpoints *self, void (*work)(void *data), void *data) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return false;
  self->shared = share_memory(sizeof(*self->shared));
  self->bottom = fork_dependant();
  bool is_bottom = self->bottom == 0;
  self->socket = ends[is_bottom];
  close(ends[!is_bottom]);
  if (is_bottom) {
    become_bottom(self);
    work(data);
  }
  if (self->bottom > 0)
    setpgid(self->bottom, self->bottom);
  return self->bottom > 0;
}

void checkpoints_resume(const checkpoints *self) { send(self->socket, "", 1, MSG_NOSIGNAL); }

bool checkpoints_await(const checkpoints *self, int *status) {
  return TEMP_FAILURE_RETRY(recv(self->socket, status, sizeof(*status), 0)) == sizeof(*status);
}

void checkpoints_interrupt(const checkpoints *self) {
  pid_t worker = self->shared->worker;
  if (worker)
    kill(worker, SIGKILL);
}

void kill_process_group(pid_t group) {
  prctl(PR_SET_CHILD_SUBREAPER, 1); // so that grandchildren can be waited for too
  kill(-group, SIGKILL);
  while (TEMP_FAILURE_RETRY(waitpid(-group, NULL, 0)) > 0)
    continue;
}

void checkpoints_stop(checkpoints *self) {
  kill_process_group(self->bottom);
  close(self->socket);
  munmap(self->shared, sizeof(*self->shared));
}
