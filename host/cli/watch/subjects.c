#include "cli/watch/subjects.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/config.h"
#include "support/words.h"

static const char *last_part(const char *path) { return strrchr(path, '/') + 1; }

static bool has_suffix(const char *name, const char *suffixes) {
  const char *dot = strrchr(name, '.');
  return dot && word_list_has(suffixes, tn_str(dot));
}

// What editors and compilers leave beside a source. A build that took it for one would never rest.
static bool is_by_product(const char *name) {
  return strchr(".#", *name) || name[strlen(name) - 1] == '~' ||
         !name[strspn(name, "0123456789")] || has_suffix(name, ".o .d .so .a .tmp .swp .log");
}

static bool has_parent_in(const string_list *folders, const char *path) {
  char *parent = parent_folder(path);
  bool is_found = string_list_has(folders, parent);
  tn_free(parent);
  return is_found;
}

file_role role_of(const subjects *self, const char *path) {
  const char *name = last_part(path);
  if (string_list_has(&self->inputs, path))
    return ROLE_INPUT;
  if (string_list_has(&self->configs, path))
    return ROLE_CONFIG;
  if (string_list_has(&self->sources, path))
    return ROLE_SOURCE;
  if (string_list_has(&self->plugin_places, path) ||
      (*name != '.' && has_suffix(name, ".so .rules") && has_parent_in(&self->plugin_places, path)))
    return ROLE_PLUGIN;
  bool is_source = !is_by_product(name) && !string_list_has(&self->outputs, path) &&
                   has_parent_in(&self->source_folders, path);
  return is_source ? ROLE_SOURCE : ROLE_NONE;
}

static bool is_wanted(const char *path, void *self) { return role_of(self, path) != ROLE_NONE; }

// An editor that saves through a link changes only the file that it leads to.
static void add_names(string_list *names, const char *path) {
  TN_PUSH(*names, absolute_path(tn_str(path)));
  char *real = realpath(path, NULL);
  if (real && !string_list_has(names, real))
    string_list_add(names, real);
  free(real);
}

static void watch_all(const subjects *self, const string_list *paths) {
  TN_FOR_EACH (path, *paths)
    file_watch_add_place(self->files, *path);
}

bool subjects_init(subjects *self, const char *input, const char *output) {
  *self = (subjects){.files = file_watch_create(is_wanted, self)};
  if (!self->files)
    return false;
  add_names(&self->inputs, input);
  if (output)
    add_names(&self->outputs, output);
  watch_all(self, &self->inputs);
  return true;
}

static void add_subfolders(string_list *folders, const char *path) {
  DIR *folder = opendir(path);
  if (!folder)
    return;
  for (const struct dirent *item; (item = readdir(folder));) {
    char *inner = format_string("%s/%s", path, item->d_name);
    char *build_mark = format_string("%s/CMakeFiles", inner);
    struct stat status;
    if (*item->d_name != '.' && !word_list_has("build target CMakeFiles", tn_str(item->d_name)) &&
        lstat(inner, &status) == 0 && S_ISDIR(status.st_mode) && access(build_mark, F_OK) != 0)
      string_list_add(folders, inner);
    tn_free(build_mark);
    tn_free(inner);
  }
  closedir(folder);
}

void subjects_refresh_sources(subjects *self) {
  string_list_release(&self->source_folders);
  TN_FOR_EACH (source, self->sources)
    string_list_add(&self->source_folders, *source);
  for (size_t i = 0; i < self->source_folders.count; i++)
    add_subfolders(&self->source_folders, self->source_folders.items[i]);
  watch_all(self, &self->source_folders);
}

static void forget_project(subjects *self) {
  string_list_release(&self->configs);
  string_list_release(&self->plugin_places);
  string_list_release(&self->sources);
  string_list_release(&self->source_folders);
}

void subjects_follow(subjects *self, project *project) {
  forget_project(self);
  tn_strings files = tenon_config_files(project->config);
  TN_FOR_EACH (file, files)
    add_names(&self->configs, file->data);
  if (!project->config_path)
    add_names(&self->configs, "tenon.ini"); // in case it is yet to be written
  watch_all(self, &self->configs);

  self->plugin_places = project_plugin_places(project);
  watch_all(self, &self->plugin_places);

  const tn_config_section *section = tn_config_find(project->config, "watch", NULL);
  for (const tn_config_entry *entry = tn_config_get(section, NULL); entry; entry = entry->next)
    TN_FOR_EACH (word, entry->words)
      if (strcmp(entry->key, "sources") == 0) {
        char *path = tenon_config_path(entry, *word);
        add_names(&self->sources, path);
        tn_free(path);
      }
  subjects_refresh_sources(self);
}

void subjects_release(subjects *self) {
  forget_project(self);
  string_list_release(&self->inputs);
  string_list_release(&self->outputs);
  if (self->files)
    file_watch_destroy(self->files);
}
