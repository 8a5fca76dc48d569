// The thread that turns changes to plugin files into rescans.
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "registry/plugin_file.h"
#include "registry/registry.h"
#include "support/file_watch.h"

// A new search wakes nobody, so the thread looks for one this often.
enum { SEARCH_CHECK_MILLISECONDS = 200 };

struct tn_watcher {
  pthread_t thread;
  int stop_descriptor;
  file_watch *files;
  string_list places;
  uint64_t search_count; // that `places` is of
  tn_diagnostic_handler handler;
  void *data;
};

static bool is_wanted(const char *path, void *data) {
  const tn_watcher *self = data;
  return is_plugin_file_name(strrchr(path, '/') + 1) || string_list_has(&self->places, path);
}

static void follow_search(tn_watcher *self) {
  self->search_count = registry_search_count();
  string_list_release(&self->places);
  self->places = registry_places();
  TN_FOR_EACH (place, self->places)
    file_watch_add_place(self->files, *place);
}

static void rescan(const tn_watcher *self) {
  string_list unsettled = file_watch_unsettled(self->files);
  registry_rescan(&unsettled, self->handler, self->data);
  string_list_release(&unsettled);
}

// False once the watcher is to stop.
static bool await_change(const tn_watcher *self) {
  struct pollfd awaited[] = {{.fd = self->stop_descriptor, .events = POLLIN},
                             {.fd = file_watch_descriptor(self->files), .events = POLLIN}};
  int timeout = file_watch_timeout(self->files);
  poll(awaited, TN_COUNT(awaited),
       timeout < 0 ? SEARCH_CHECK_MILLISECONDS : MIN(timeout, SEARCH_CHECK_MILLISECONDS));
  return !awaited[0].revents;
}

static void *watch(void *data) {
  tn_watcher *self = data;
  bool is_stale = true; // files may have changed between the search and the start of watching
  do {
    if (self->search_count != registry_search_count()) {
      follow_search(self);
      is_stale = true;
    }
    string_list changed = {0};
    file_watch_update(self->files, &changed);
    if (is_stale || changed.count)
      rescan(self);
    is_stale = false;
    string_list_release(&changed);
  } while (await_change(self));
  return NULL;
}

static void destroy(tn_watcher *self) {
  int cause = errno;
  if (self->files)
    file_watch_destroy(self->files);
  if (self->stop_descriptor >= 0)
    close(self->stop_descriptor);
  string_list_release(&self->places);
  tn_free(self);
  errno = cause;
}

// The program's signals stay with the program's own threads.
static int start_thread(tn_watcher *self) {
  sigset_t blocked, before;
  sigfillset(&blocked);
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
  for (size_t i = 0; i < TN_COUNT(faults); i++)
    sigdelset(&blocked, faults[i]);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  int error = pthread_create(&self->thread, NULL, watch, self);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return error;
}

tn_watcher *tn_watcher_start(tn_diagnostic_handler handler, void *data) {
  tn_watcher *self = NEW(tn_watcher);
  *self =
      (tn_watcher){.stop_descriptor = eventfd(0, EFD_CLOEXEC), .handler = handler, .data = data};
  if (self->stop_descriptor >= 0)
    self->files = file_watch_create(is_wanted, self);
  if (self->files) {
    follow_search(self);
    errno = start_thread(self);
    if (!errno)
      return self;
  }
  destroy(self);
  return NULL;
}

void tn_watcher_stop(tn_watcher *watcher) {
  eventfd_write(watcher->stop_descriptor, 1);
  pthread_join(watcher->thread, NULL);
  destroy(watcher);
}
