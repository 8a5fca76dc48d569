#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/console.h"
#include "support/memory.h"

enum { MOST_LINKS = 40 };

static bool is_standard_output(const output *self) {
  return !self->path || strcmp(self->path, "-") == 0;
}

// The size of the path up to and with its last slash.
static int folder_size(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (int)(slash + 1 - path) : 0;
}

// The path that the links lead to, which need not exist; NULL if they lead to one of the process's
// own open files, as /dev/stdout does.
static char *follow_links(const char *start) {
  char *path = copy_string(tn_str(start)), next[PATH_MAX];
  for (int i = 0; i < MOST_LINKS; i++) {
    if (strncmp(path, "/proc/", strlen("/proc/")) == 0 ||
        strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0) {
      tn_free(path);
      return NULL;
    }
    ssize_t size = readlink(path, next, sizeof next);
    if (size <= 0)
      break;
    char *link = path;
    path = format_string("%.*s%.*s", next[0] == '/' ? 0 : folder_size(link), link, (int)size, next);
    tn_free(link);
  }
  return path;
}

// Calls `create` with new hidden names beside the target, until one is free.
static bool take_temporary_name(output *self, bool (*create)(output *self)) {
  static atomic_uint next_number;
  do {
    tn_free(self->temporary);
    self->temporary = format_string("%.*s.tenon-%d-%u", folder_size(self->target), self->target,
                                    (int)getpid(), next_number++);
    if (create(self))
      return true;
  } while (errno == EEXIST);
  tn_free(self->temporary);
  self->temporary = NULL;
  return false;
}

static bool create_named_file(output *self) {
  self->file = open(self->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return self->file >= 0;
}

static bool link_nameless_file(output *self) {
  char handle[32];
  (void)snprintf(handle, sizeof handle, "/proc/self/fd/%d", self->file);
  return linkat(AT_FDCWD, handle, AT_FDCWD, self->temporary, AT_SYMLINK_FOLLOW) == 0;
}

static bool open_replacement(output *self) {
  char *folder = format_string("%.*s.", folder_size(self->target), self->target);
  self->file = access("/proc/self/fd", F_OK) == 0
                   ? open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666)
                   : -1;
  tn_free(folder);
  return self->file >= 0 || take_temporary_name(self, create_named_file);
}

static bool is_input(const output *self, const struct stat *old) {
  struct stat input;
  return self->input &&
         (strcmp(self->input, "-") == 0 ? fstat(STDIN_FILENO, &input)
                                        : stat(self->input, &input)) == 0 &&
         input.st_dev == old->st_dev && input.st_ino == old->st_ino;
}

static bool open_file(output *self) {
  struct stat old;
  bool exists = stat(self->path, &old) == 0;
  if (exists ? access(self->path, W_OK) != 0 : errno != ENOENT)
    return false;
  self->target = !exists || S_ISREG(old.st_mode) ? follow_links(self->path) : NULL;
  if (!self->target) {
    self->file = open(self->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return self->file >= 0;
  }
  if (!open_replacement(self))
    return false;
  self->replaces_input = exists && is_input(self, &old);
  // Where the owner cannot be kept, the file becomes the writer's, as a new one would.
  if (exists && (old.st_uid != geteuid() || old.st_gid != getegid()))
    (void)!fchown(self->file, old.st_uid, old.st_gid);
  if (exists)
    (void)fchmod(self->file, old.st_mode & ACCESSPERMS);
  return true;
}

bool output_write(tn_string text, void *data) {
  output *self = data;
  if (is_standard_output(self))
    return to_standard_output(text, NULL);
  if (self->error)
    return false;
  self->is_open = self->is_open || open_file(self);
  if (!self->is_open || !write_fully(self->file, text))
    self->error = errno;
  return !self->error;
}

// Notes the errno of a call that has failed, unless an earlier one has.
static void check(output *self, bool has_worked) {
  if (!has_worked && !self->error)
    self->error = errno;
}

// When a file is renamed over another, ext4 first starts writing it to the disk, which takes longer
// than a whole run on a small file. Swapping the two does not.
static bool put_in_place(const output *self) {
  if (renameat2(AT_FDCWD, self->temporary, AT_FDCWD, self->target, RENAME_EXCHANGE) != 0)
    return rename(self->temporary, self->target) == 0;
  unlink(self->temporary);
  return true;
}

bool output_close(output *self, bool keeps) {
  if (is_standard_output(self))
    return keeps && !has_standard_output_failed();
  bool replaces = keeps && output_write(tn_str(""), self) && self->target;
  if (replaces && self->replaces_input)
    check(self, fsync(self->file) == 0);
  if (replaces && !self->temporary)
    check(self, take_temporary_name(self, link_nameless_file));
  if (self->is_open)
    check(self, close(self->file) == 0);
  if (replaces && !self->error)
    check(self, put_in_place(self));
  if (self->temporary && (!replaces || self->error))
    unlink(self->temporary);
  if (self->error)
    print_error("cannot write '%s': %s", self->path, strerror(self->error));
  keeps &= !self->error;
  tn_free(self->target);
  tn_free(self->temporary);
  *self = (output){.path = self->path};
  return keeps;
}

bool write_whole_file(const char *path, tn_string text) {
  output file = {.path = path};
  return output_close(&file, output_write(text, &file));
}

bool make_folders(const char *path) {
  char *part = copy_string(tn_str(path));
  int error = 0;
  for (size_t end = 0; path[end];) {
    end += strspn(path + end, "/");
    end += strcspn(path + end, "/");
    part[end] = '\0';
    error = mkdir(part, 0777) == 0 ? 0 : errno;
    part[end] = path[end];
  }
  tn_free(part);
  struct stat status;
  return (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
         print_error("cannot make the folder '%s': %s", path, strerror(error ? error : ENOENT));
}
