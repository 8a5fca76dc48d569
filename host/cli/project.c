#include "cli/project.h"

#include <sys/stat.h>

#include "cli/console.h"
#include "pipeline/command.h"
#include "pipeline/config.h"
#include "registry/entries.h"

const flag project_flags[] = {
    {"config", FLAG_TEXT, offsetof(project, config_path), "FILE", .help = "read this INI file"},
    {"plugin-dir", FLAG_LIST, offsetof(project, plugin_paths), "FOLDER",
     .help = "take plugins from this folder first"},
    {"load-pass-plugin", FLAG_LIST, offsetof(project, plugin_paths), "FILE",
     .help = "take this plugin or rule file"},
    {"load-dialect-plugin", FLAG_LIST, offsetof(project, plugin_paths), "FILE", .help = "the same"},
    {"no-default-plugins", FLAG_SWITCH, offsetof(project, has_no_default_plugins),
     .help = "leave out the plugins that came with Tenon"},
    {0},
};

const flag pipeline_flags[] = {
    {"p", FLAG_TEXT, offsetof(pipeline_choice, name), "NAME",
     .help = "this pipeline of the project, and not `default`"},
    {"pass-pipeline", FLAG_TEXT, offsetof(pipeline_choice, text), "TEXT",
     .help = "or one such as 'builtin.module(cse)'"},
    {0},
};

// The nearest tenon.ini, as a path from the current folder for the caller to free; or NULL.
static char *find_config(void) {
  buffer path = {0};
  struct stat here, above, found;
  for (bool goes_on = stat(".", &here) == 0; goes_on; here = above) {
    size_t folder_size = path.count;
    append(&path, "tenon.ini");
    if (lstat(buffer_text(&path).data, &found) == 0)
      return path.items;
    path.count = folder_size;
    append(&path, "../");
    goes_on = stat(buffer_text(&path).data, &above) == 0 &&
              (above.st_dev != here.st_dev || above.st_ino != here.st_ino);
  }
  TN_RELEASE(path);
  return NULL;
}

bool project_read_config(project *self, unsigned mode) {
  if (!self->config_path && !(mode & (PROJECT_FINDS_CONFIG | PROJECT_READS_STOCK)))
    return true;
  self->config = tn_config_create();
  char *folder = tenon_library_folder(), *stock = format_string("%s/tenon/tenon.ini", folder);
  char *found = !self->config_path && mode & PROJECT_FINDS_CONFIG ? find_config() : NULL;
  const char *own = found ? found : self->config_path;
  bool is_valid = tenon_config_read(self->config, stock, CONFIG_STOCK, print_diagnostic, NULL) &&
                  (!own || tenon_config_read(self->config, own, found ? CONFIG_FOUND : CONFIG_NAMED,
                                             print_diagnostic, NULL));
  tn_free(found);
  tn_free(stock);
  tn_free(folder);
  return is_valid;
}

static const char *const *ended_with_null(string_list *list) {
  TN_RESERVE(*list, 1);
  list->items[list->count] = NULL;
  return (const char *const *)list->items;
}

typedef struct search_lists {
  string_list required, folders, disabled;
} search_lists;

static void search_lists_release(search_lists *lists) {
  string_list_release(&lists->required);
  string_list_release(&lists->folders);
  string_list_release(&lists->disabled);
}

// The search points into the lists, which this fills.
static tn_search plan_search(const project *self, search_lists *lists) {
  TN_FOR_EACH (path, self->plugin_paths)
    string_list_add(&lists->required, *path);
  const tn_config_section *section = tn_config_find(self->config, "plugins", NULL);
  for (const tn_config_entry *entry = tn_config_get(section, NULL); entry; entry = entry->next)
    TN_FOR_EACH (word, entry->words) {
      if (strcmp(entry->key, "path") == 0)
        TN_PUSH(lists->folders, tenon_config_path(entry, *word));
      else
        string_list_add(&lists->disabled, word->data);
    }
  return (tn_search){.size = sizeof(tn_search),
                     .required = ended_with_null(&lists->required),
                     .folders = ended_with_null(&lists->folders),
                     .disabled = ended_with_null(&lists->disabled),
                     .flags = self->has_no_default_plugins ? TN_SEARCH_NO_BUNDLED : 0};
}

string_list project_plugin_places(project *self) {
  search_lists lists = {0};
  tn_search search = plan_search(self, &lists);
  string_list places = tenon_search_places(&search);
  search_lists_release(&lists);
  return places;
}

// The note on a failed reload says that the old version serves on, but here the run does not go on.
static void print_all_but_notes(const tn_diagnostic *diagnostic, void *unused) {
  if (diagnostic->severity != TN_NOTE)
    print_diagnostic(diagnostic, unused);
}

bool project_find_plugins(project *self, unsigned mode) {
  search_lists lists = {0};
  tn_search search = plan_search(self, &lists);
  search.flags |= mode & PROJECT_RELOADS ? 0 : TN_SEARCH_IN_PLACE;
  bool is_valid = tn_registry_search(&search, print_all_but_notes, NULL);
  search_lists_release(&lists);
  self->snapshot = tn_snapshot_acquire();
  return is_valid;
}

bool project_open(project *self, unsigned mode) {
  if (!project_read_config(self, mode) || !project_find_plugins(self, mode))
    return false;
  tn_pipeline_options options = project_pipeline_options(self);
  return !self->config || mode & PROJECT_UNCHECKED || tenon_config_check(&options, false);
}

void project_close(project *self) {
  if (self->config)
    tn_config_destroy(self->config);
  if (self->snapshot)
    tn_snapshot_release(self->snapshot);
  self->config = NULL;
  self->snapshot = NULL;
}

tn_pipeline_options project_pipeline_options(const project *self) {
  return (tn_pipeline_options){.size = sizeof(tn_pipeline_options),
                               .snapshot = self->snapshot,
                               .config = self->config,
                               .handler = print_diagnostic};
}

tn_pipeline *build_chosen_pipeline(pipeline_choice choice, const tn_pipeline_options *options) {
  if (choice.name && choice.text) {
    print_error("give either -p or --pass-pipeline");
    return NULL;
  }
  // To `tenon-opt`, -p gives text, so that is taken here too.
  const char *text = choice.name && strchr(choice.name, '(') ? choice.name : choice.text;
  return text ? tn_pipeline_parse(options, text)
              : tn_pipeline_named(options, choice.name ? choice.name : "default");
}
