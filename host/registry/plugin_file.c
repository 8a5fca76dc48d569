#include "registry/plugin_file.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

// The notes of a library nearly always lie this close to its start.
enum { START_SIZE = 2048 };

// File times come from a coarse clock, so two writes in quick succession can get the same ones.
static const double coarsest_tick_seconds = 0.05;

static const char rules_suffix[] = ".rules";

static bool ends_with(const char *text, const char *suffix) {
  size_t size = strlen(text);
  return size >= strlen(suffix) && strcmp(text + size - strlen(suffix), suffix) == 0;
}

bool is_rule_file(const char *path) { return ends_with(path, rules_suffix); }

bool is_plugin_file_name(const char *name) {
  return *name != '.' && (ends_with(name, ".so") || is_rule_file(name));
}

static bool same_time(struct timespec a, struct timespec b) {
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static bool same_status(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
         same_time(a->st_mtim, b->st_mtim) && same_time(a->st_ctim, b->st_ctim);
}

static double seconds_since(struct timespec then) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (double)(now.tv_sec - then.tv_sec) + (double)(now.tv_nsec - then.tv_nsec) / 1e9;
}

// Each function from here on that returns text returns NULL, or an error for the caller to free.

static char *open_regular(int folder, const char *path, open_file *file, struct stat *status) {
  // Without O_NONBLOCK, a pipe that happens to be called x.so would hang the scan.
  file->descriptor = openat(folder, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file->descriptor < 0 || fstat(file->descriptor, status) != 0)
    return format_string("%m");
  file->size = (uint64_t)status->st_size;
  return S_ISREG(status->st_mode) ? NULL : format_string("it is not a regular file");
}

static char *read_start(open_file *file, char *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = read(file->descriptor, bytes + done, size - done);
    if (count <= 0)
      return count ? format_string("%m") : format_string("it changed while it was being read");
    done += (size_t)count;
  }
  file->start = (tn_string){bytes, size};
  return NULL;
}

// The caller frees `*image` in any case.
static char *read_whole(open_file *file, const struct stat *status, char **image) {
  *image = tn_allocate(file->size + 1, 1);
  char *error = read_start(file, *image, file->size);
  struct stat after;
  if (!error && (fstat(file->descriptor, &after) != 0 || after.st_size != status->st_size ||
                 !same_time(after.st_mtim, status->st_mtim)))
    return format_string("it changed while it was being read");
  return error;
}

static void close_file(const open_file *file) {
  if (file->descriptor >= 0)
    close(file->descriptor);
}

char *plugin_file_read_image(tn_plugin *plugin) {
  open_file file = {0};
  struct stat status = {0};
  char *error = open_regular(AT_FDCWD, plugin->path, &file, &status);
  if (!error)
    error = read_whole(&file, &status, &plugin->image);
  plugin->image_size = file.size;
  close_file(&file);
  return error;
}

static char *manifest_of_rule_file(manifest *result, const char *path) {
  const char *base = strrchr(path, '/') + 1;
  char *name = copy_string((tn_string){base, strlen(base) - strlen(rules_suffix)});
  char *contents = format_string("rules:%s pass:%s", name, name);
  char *error = manifest_from_strings(result, name, "", contents);
  tn_free(contents);
  tn_free(name);
  return error;
}

static void drop_candidate(plugin_file *self) {
  if (self->candidate)
    tn_plugin_release(self->candidate);
  self->candidate = NULL;
}

static char *propose(plugin_file *self, const open_file *file) {
  manifest found;
  char *error = is_rule_file(self->path) ? manifest_of_rule_file(&found, self->path)
                                         : manifest_from_library(&found, file);
  drop_candidate(self);
  if (error)
    manifest_release(&found);
  else
    self->candidate = plugin_create(&found, self->path);
  return error;
}

static void read_manifest_only(plugin_file *self, open_file *file) {
  char start[START_SIZE];
  char *error = read_start(file, start, MIN(file->size, sizeof(start)));
  plugin_file_set_problem(self, error ? error : propose(self, file));
  file->start = (tn_string){0};
  self->is_settled = true; // by the promise that goes with TN_SEARCH_IN_PLACE
}

// The same bytes under new times are no new version.
static void read_if_different(plugin_file *self, open_file *file) {
  self->is_settled = seconds_since(self->status.st_ctim) > coarsest_tick_seconds;
  char *image = NULL;
  char *error = read_whole(file, &self->status, &image);
  uint64_t hash = error ? 0 : tn_hash(image, file->size);
  if (error || hash != self->hash) {
    self->hash = hash;
    self->is_reported = false;
    plugin_file_set_problem(self, error ? error : propose(self, file));
    if (!self->problem) {
      self->candidate->image = image;
      self->candidate->image_size = file->size;
      return;
    }
  }
  tn_free(image);
}

void plugin_file_refresh(plugin_file *self, int folder, bool in_place) {
  const char *path = folder == AT_FDCWD ? self->path : strrchr(self->path, '/') + 1;
  struct stat status;
  if (self->is_settled && fstatat(folder, path, &status, 0) == 0 &&
      same_status(&status, &self->status))
    return;
  open_file file = {0};
  char *error = open_regular(folder, path, &file, &self->status);
  if (error) {
    drop_candidate(self);
    plugin_file_set_problem(self, error);
    self->hash = 0;
    self->is_settled = false;
  } else if (in_place) {
    read_manifest_only(self, &file);
  } else {
    read_if_different(self, &file);
  }
  close_file(&file);
}

void plugin_file_set_problem(plugin_file *self, char *problem) {
  if (!problem || !self->problem || strcmp(problem, self->problem) != 0)
    self->is_reported = false;
  tn_free(self->problem);
  self->problem = problem;
}

void plugin_file_destroy(plugin_file *self) {
  drop_candidate(self);
  if (self->plugin)
    tn_plugin_release(self->plugin);
  tn_free(self->problem);
  tn_free(self->path);
  tn_free(self);
}
