#include "support/file_watch.h"

#include <stdalign.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// How many milliseconds of quiet each kind of event calls for.
enum {
  AFTER_FINISH = 3,   // closed or renamed into place; a chmod may follow
  AFTER_LINK = 50,    // made but not written, so perhaps a link
  AFTER_DELETE = 250, // a rebuild starts like this
  AFTER_WRITE = 5000, // still open, and a linker may be filling it through a mapping
  RETRY_FOLDER = 100,
};

enum {
  FILE_EVENTS = IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE | IN_MOVE,
  FOLDER_EVENTS = IN_DELETE_SELF | IN_MOVE_SELF
};

typedef struct watched_folder {
  char *path;
  int handle; // -1 while it cannot be watched
} watched_folder;

typedef struct pending_file {
  char *path;
  double deadline;
  bool was_deleted, was_remade;
  bool is_abandoned; // deleted, made and deleted again; it has no deadline
} pending_file;

struct file_watch {
  int descriptor;
  bool (*is_wanted)(const char *path, void *data);
  void *data;
  TN_VECTOR(watched_folder) folders;
  TN_VECTOR(pending_file) pending;
};

double monotonic_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

file_watch *file_watch_create(bool (*is_wanted)(const char *path, void *data), void *data) {
  int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (descriptor < 0)
    return NULL;
  file_watch *self = NEW(file_watch);
  *self = (file_watch){.descriptor = descriptor, .is_wanted = is_wanted, .data = data};
  return self;
}

void file_watch_destroy(file_watch *self) {
  close(self->descriptor);
  TN_FOR_EACH (folder, self->folders)
    tn_free(folder->path);
  TN_FOR_EACH (file, self->pending)
    tn_free(file->path);
  TN_RELEASE(self->folders);
  TN_RELEASE(self->pending);
  tn_free(self);
}

static int start_watching(const file_watch *self, const char *folder) {
  return inotify_add_watch(self->descriptor, folder, FILE_EVENTS | FOLDER_EVENTS | IN_ONLYDIR);
}

bool file_watch_add(file_watch *self, const char *folder) {
  TN_FOR_EACH (known, self->folders)
    if (strcmp(known->path, folder) == 0)
      return false;
  TN_PUSH(self->folders,
          (watched_folder){copy_string(tn_str(folder)), start_watching(self, folder)});
  return true;
}

void file_watch_add_place(file_watch *self, const char *path) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (!exists || S_ISDIR(status.st_mode))
    file_watch_add(self, path);
  if (!exists || !S_ISDIR(status.st_mode)) {
    char *folder = parent_folder(path);
    file_watch_add(self, folder);
    tn_free(folder);
  }
}

int file_watch_descriptor(const file_watch *self) { return self->descriptor; }

int file_watch_timeout(const file_watch *self) {
  int timeout = -1;
  TN_FOR_EACH (folder, self->folders)
    if (folder->handle < 0)
      timeout = RETRY_FOLDER;
  double now = monotonic_milliseconds();
  TN_FOR_EACH (file, self->pending) {
    int left = (int)MAX(file->deadline - now + 1, 0);
    if (!file->is_abandoned && (timeout < 0 || left < timeout))
      timeout = left;
  }
  return timeout;
}

static pending_file *pending_named(file_watch *self, const char *path) {
  TN_FOR_EACH (file, self->pending)
    if (strcmp(file->path, path) == 0)
      return file;
  TN_PUSH(self->pending, (pending_file){.path = copy_string(tn_str(path))});
  return &TN_LAST(self->pending);
}

static void note_file_event(pending_file *file, uint32_t mask) {
  double now = monotonic_milliseconds();
  file->is_abandoned = false;
  if (mask & (IN_DELETE | IN_MOVED_FROM)) {
    file->is_abandoned = file->was_remade;
    file->was_deleted = true;
    file->deadline = now + AFTER_DELETE;
  } else if (mask & IN_CREATE) {
    file->was_remade = file->was_deleted;
    file->deadline = now + AFTER_LINK;
  } else if (mask & IN_MODIFY) {
    file->deadline = now + AFTER_WRITE;
  } else if (mask & IN_ATTRIB) {
    file->deadline = MAX(file->deadline, now + AFTER_FINISH);
  } else {
    file->deadline = now + AFTER_FINISH;
  }
}

static void note_folder_change(file_watch *self, const watched_folder *folder, int quiet) {
  pending_named(self, folder->path)->deadline = monotonic_milliseconds() + quiet;
}

static void note_event(file_watch *self, watched_folder *folder,
                       const struct inotify_event *event) {
  if (event->mask & IN_Q_OVERFLOW) {
    note_folder_change(self, folder, AFTER_FINISH);
  } else if (event->wd != folder->handle) {
    return;
  } else if (event->mask & (FOLDER_EVENTS | IN_IGNORED)) {
    inotify_rm_watch(self->descriptor, folder->handle);
    folder->handle = -1;
    note_folder_change(self, folder, AFTER_DELETE);
  } else if (event->len) {
    char *path = format_string("%s/%s", folder->path[1] ? folder->path : "", event->name);
    if (self->is_wanted(path, self->data))
      note_file_event(pending_named(self, path), event->mask);
    tn_free(path);
  }
}

static void read_events(file_watch *self) {
  alignas(struct inotify_event) char bytes[8192];
  for (ssize_t size; (size = read(self->descriptor, bytes, sizeof(bytes))) > 0;) {
    for (const char *at = bytes; at < bytes + size;) {
      const struct inotify_event *event = (const struct inotify_event *)at;
      // One folder may be watched under several paths.
      TN_FOR_EACH (folder, self->folders)
        note_event(self, folder, event);
      at += sizeof(*event) + event->len;
    }
  }
}

void file_watch_update(file_watch *self, string_list *changed) {
  read_events(self);
  TN_FOR_EACH (folder, self->folders) {
    if (folder->handle >= 0)
      continue;
    folder->handle = start_watching(self, folder->path);
    if (folder->handle >= 0)
      note_folder_change(self, folder, AFTER_FINISH);
  }
  double now = monotonic_milliseconds();
  size_t kept = 0;
  TN_FOR_EACH (file, self->pending) {
    if (file->is_abandoned || file->deadline > now)
      self->pending.items[kept++] = *file;
    else
      TN_PUSH(*changed, file->path);
  }
  self->pending.count = kept;
}

void file_watch_hurry(file_watch *self) {
  read_events(self);
  double now = monotonic_milliseconds();
  TN_FOR_EACH (file, self->pending)
    if (file->deadline <= now + AFTER_LINK)
      file->deadline = now;
}

string_list file_watch_unsettled(const file_watch *self) {
  string_list paths = {0};
  TN_FOR_EACH (file, self->pending)
    string_list_add(&paths, file->path);
  return paths;
}
