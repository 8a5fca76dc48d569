#include "registry/scan.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

#include "support/text_map.h"

// ---- The plan

static void add_place(search_plan *self, tn_string path, tn_severity missing) {
  // An empty path would mean the current folder, which is never scanned unasked.
  if (path.size)
    TN_PUSH(self->places, (search_place){absolute_path(path), missing});
}

static void add_environment(search_plan *self) {
  for (const char *at = secure_getenv("TENON_PLUGIN_PATH"); at && *at; at += *at == ':') {
    size_t size = strcspn(at, ":");
    add_place(self, (tn_string){at, size}, TN_REMARK);
    at += size;
  }
}

static void add_bundled(search_plan *self) {
  char *library = tenon_library_folder();
  TN_PUSH(self->places, (search_place){format_string("%s/tenon/plugins", library), TN_WARNING});
  tn_free(library);
}

search_plan search_plan_create(const tn_search *search) {
  search_plan self = {0};
  for (const char *const *path = search->required; path && *path; path++)
    add_place(&self, tn_str(*path), TN_ERROR);
  for (const char *const *path = search->folders; path && *path; path++)
    add_place(&self, tn_str(*path), TN_WARNING);
  if (!(search->flags & TN_SEARCH_NO_ENVIRONMENT))
    add_environment(&self);
  if (!(search->flags & TN_SEARCH_NO_BUNDLED))
    add_bundled(&self);
  for (const char *const *name = search->disabled; name && *name; name++)
    string_list_add(&self.disabled, *name);
  return self;
}

void search_plan_release(search_plan *self) {
  TN_FOR_EACH (place, self->places)
    tn_free(place->path);
  TN_RELEASE(self->places);
  string_list_release(&self->disabled);
}

string_list search_plan_places(const search_plan *self) {
  string_list paths = {0};
  TN_FOR_EACH (place, self->places)
    string_list_add(&paths, place->path);
  return paths;
}

string_list tenon_search_places(const tn_search *search) {
  search_plan plan = search_plan_create(search);
  string_list paths = search_plan_places(&plan);
  search_plan_release(&plan);
  return paths;
}

// ---- The scan

typedef struct scanner {
  const scan_options *options;
  reports *problems;
  text_map by_path; // every plugin_file, old or new
  tn_map visited;
  file_list files;
} scanner;

static bool is_unsettled(const scanner *self, const char *path) {
  return self->options->unsettled && string_list_has(self->options->unsettled, path);
}

// Takes over `path`.
static void visit_file(scanner *self, int folder, char *path, bool is_named) {
  void **known = text_map_slot(&self->by_path, tn_str(path), NULL);
  plugin_file *file = *known;
  // What is loaded under a path can be replaced only through a copy.
  bool in_place = self->options->in_place && !file;
  if (file) {
    tn_free(path);
  } else {
    *known = file = NEW(plugin_file);
    file->path = path;
  }
  if (tn_map_get(&self->visited, file)) {
    file->is_named |= is_named;
    return;
  }
  tn_map_put(&self->visited, file, file);
  TN_PUSH(self->files, file);
  file->is_named = is_named;
  file->is_reported &= !self->options->is_first;
  if (!is_unsettled(self, file->path))
    plugin_file_refresh(file, folder, in_place);
}

static void visit_folder(scanner *self, DIR *folder, const char *path) {
  string_list names = {0};
  for (const struct dirent *item; (item = readdir(folder));)
    if (is_plugin_file_name(item->d_name))
      string_list_add(&names, item->d_name);
  // A file that is being rebuilt keeps its place in the order while it is missing.
  size_t length = strlen(path);
  if (self->options->unsettled)
    TN_FOR_EACH (other, *self->options->unsettled)
      if (strncmp(*other, path, length) == 0 && strrchr(*other, '/') == *other + length)
        string_list_add(&names, *other + length + 1);
  string_list_sort(&names);
  TN_FOR_EACH (name, names)
    visit_file(self, dirfd(folder), format_string("%s/%s", path, *name), false);
  string_list_release(&names);
}

static void visit_place(scanner *self, const search_place *place) {
  DIR *folder = opendir(place->path);
  if (folder) {
    visit_folder(self, folder, place->path);
    closedir(folder);
  } else if (errno == ENOTDIR || is_unsettled(self, place->path)) {
    visit_file(self, AT_FDCWD, copy_string(tn_str(place->path)), place->missing == TN_ERROR);
  } else if (self->options->is_first && place->missing != TN_REMARK) {
    reports_add(self->problems, place->missing,
                format_string("cannot load plugins from %s: %m", place->path));
  }
}

void scan(const search_plan *plan, const scan_options *options, file_list *files, file_list *gone,
          reports *problems) {
  scanner self = {.options = options, .problems = problems};
  TN_FOR_EACH (file, *files)
    *text_map_slot(&self.by_path, tn_str((*file)->path), NULL) = *file;
  TN_FOR_EACH (place, plan->places)
    visit_place(&self, place);
  TN_FOR_EACH (file, *files)
    if (!tn_map_get(&self.visited, *file))
      TN_PUSH(*gone, *file);
  TN_RELEASE(*files);
  *files = self.files;
  text_map_release(&self.by_path);
  tn_map_release(&self.visited);
}
