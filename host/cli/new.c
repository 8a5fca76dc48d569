// tenon new: a plugin project, copied from the templates.
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/project.h"
#include "registry/entries.h"

enum { LONGEST_NAME = 64 };

// A project gets the files of the folder `any`, of its own kind's, and of `c` if it is compiled.
static const struct kind {
  const char *name;
  bool is_compiled;
} kinds[] = {{"pass", true}, {"dialect", true}, {"listener", true}, {"rules", false}};

typedef struct substitution {
  const char *from, *to;
} substitution;

typedef struct new_project {
  const char *name;
  char *dialect; // the name as it can stand in an op's
  char *prefix;  // of this installation
  string_list files;
} new_project;

// `substitutions` ends with a NULL.
static void append_substituted(buffer *out, const char *text, const substitution *substitutions) {
  while (*text) {
    const substitution *found = substitutions;
    while (found->from && strncmp(text, found->from, strlen(found->from)) != 0)
      found++;
    append_string(out, found->from ? tn_str(found->to) : (tn_string){text, 1});
    text += found->from ? strlen(found->from) : 1;
  }
}

static bool copy_template(new_project *self, const char *folder, const char *file) {
  char *source = format_string("%s/%s", folder, file);
  buffer path = {0}, template = {0}, text = {0};
  append_format(&path, "%s/", self->name);
  append_substituted(&path, file, (substitution[]){{"NAME", self->name}, {"DOT", ""}, {0}});
  string_list_add(&self->files, buffer_text(&path).data);

  bool has_worked = append_path(&template, source, SIZE_MAX) ||
                    print_error("cannot read '%s': %s", source, strerror(errno));
  append_substituted(
      &text, buffer_text(&template).data,
      (substitution[]){
          {"@NAME@", self->name}, {"@DIALECT@", self->dialect}, {"@PREFIX@", self->prefix}, {0}});
  has_worked = has_worked && write_whole_file(path.items, buffer_text(&text));
  struct stat status;
  if (has_worked && strncmp(text.items, "#!", 2) == 0 && stat(path.items, &status) == 0)
    chmod(path.items, status.st_mode | (status.st_mode & 0444) >> 2);
  TN_RELEASE(path);
  TN_RELEASE(template);
  TN_RELEASE(text);
  tn_free(source);
  return has_worked;
}

static bool copy_templates(new_project *self, const char *group) {
  char *path = format_string("%s/share/tenon/templates/%s", self->prefix, group);
  DIR *folder = opendir(path);
  bool has_worked = folder || print_error("cannot read '%s': %s", path, strerror(errno));
  for (const struct dirent *item; folder && has_worked && (item = readdir(folder));)
    has_worked = *item->d_name == '.' || copy_template(self, path, item->d_name);
  if (folder)
    closedir(folder);
  tn_free(path);
  return has_worked;
}

static bool write_project(new_project *self, const struct kind *kind) {
  if (mkdir(self->name, 0777) != 0)
    return print_error("cannot make the folder '%s': %s", self->name, strerror(errno));
  if (copy_templates(self, "any") && copy_templates(self, kind->name) &&
      (!kind->is_compiled || copy_templates(self, "c")))
    return true;
  TN_FOR_EACH (file, self->files)
    unlink(*file);
  rmdir(self->name);
  return false;
}

static bool describe_project(new_project *self, const struct kind *kind) {
  buffer out = {0};
  string_list_sort(&self->files);
  TN_FOR_EACH (file, self->files)
    append_format(&out, "wrote %s\n", *file);
  append_format(&out, "\nNext:\n  cd %s\n%s  tenon run example.mlir\n  tenon watch example.mlir\n",
                self->name, kind->is_compiled ? "  cmake -B build && cmake --build build\n" : "");
  bool has_worked = to_standard_output(buffer_text(&out), NULL);
  TN_RELEASE(out);
  return has_worked;
}

// ---- Checking the request

static const struct kind *find_kind(const char *name) {
  suggestion search = {.wanted = tn_str(name)};
  for (size_t i = 0; i < TN_COUNT(kinds); i++) {
    if (strcmp(name, kinds[i].name) == 0)
      return &kinds[i];
    suggest(&search, kinds[i].name);
  }
  if (search.best)
    print_error("there is no kind of plugin '%s'; did you mean '%s'?", name, search.best);
  else
    print_error("there is no kind of plugin '%s'; use pass, dialect, listener or rules", name);
  return NULL;
}

static bool check_spelling(const char *name) {
  bool is_valid = isalpha((unsigned char)*name) && strlen(name) <= LONGEST_NAME;
  for (const char *at = name; *at; at++)
    is_valid &= isalnum((unsigned char)*at) || *at == '-' || *at == '_';
  return is_valid || print_error("'%s' cannot be a plugin's name; start with a letter, and use up "
                                 "to %d letters, digits, '-' and '_'",
                                 name, LONGEST_NAME);
}

static bool is_stock_pipeline(const char *name) {
  project stock = {0};
  bool is_found = project_read_config(&stock, PROJECT_READS_STOCK) &&
                  tn_config_find(stock.config, "pipeline", name);
  project_close(&stock);
  return is_found;
}

// The new plugin would shadow a bundled one, be in conflict with it, or be hidden by a pipeline.
static bool check_unused(const new_project *self) {
  tn_registry_search(&(tn_search){.size = sizeof(tn_search),
                                  .flags = TN_SEARCH_NO_ENVIRONMENT | TN_SEARCH_IN_PLACE},
                     NULL, NULL);
  tn_snapshot *snapshot = tn_snapshot_acquire();
  bool is_taken = is_stock_pipeline(self->name) || strcmp(self->name, "builtin") == 0;
  tn_entries entries = tn_snapshot_entries(snapshot, NULL);
  TN_FOR_EACH (entry, entries)
    is_taken |= strcmp(entry->name, self->name) == 0 ||
                strcmp(tn_plugin_name(entry->plugin), self->name) == 0;
  tn_snapshot_release(snapshot);
  return !is_taken || print_error("the name '%s' is taken by a part of Tenon", self->name);
}

static bool create_project(const char *kind_name, const char *name) {
  const struct kind *kind = find_kind(kind_name);
  if (!kind || !check_spelling(name))
    return false;
  char *library = tenon_library_folder();
  new_project self = {name, copy_string(tn_str(name)), parent_folder(library), {0}};
  for (char *at = self.dialect; (at = strchr(at, '-'));)
    *at = '_';
  bool has_worked =
      check_unused(&self) && write_project(&self, kind) && describe_project(&self, kind);
  string_list_release(&self.files);
  tn_free(self.prefix);
  tn_free(self.dialect);
  tn_free(library);
  return has_worked;
}

int new_command(const string_list *arguments) {
  command_line line = {.usage = "tenon new pass|dialect|listener|rules NAME",
                       .summary = "Writes a working plugin project into the new folder NAME.",
                       .groups = (const flag_group[]){{0}},
                       .least_operands = 2,
                       .most_operands = 2};
  if (read_command_line(&line, arguments))
    line.status = status_of(create_project(line.operands.items[0], line.operands.items[1]));
  release_command_line(&line);
  return line.status;
}
