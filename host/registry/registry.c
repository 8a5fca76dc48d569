// Transactions. Each updates the list of files, decides which new versions to accept, and publishes
// one snapshot. They run one at a time, but readers never wait for one: see events.c.
//
// Handlers, listeners and the unloading of what went out of service all come after the unlock, so
// they are free to start a transaction of their own.
#include "registry/registry.h"

#include "registry/events.h"
#include "registry/scan.h"

static struct {
  pthread_mutex_t lock;
  search_plan plan;
  atomic_uint_fast64_t search_count;
  file_list built_in; // of tn_registry_add; they have no path
  file_list scanned;
} registry = {.lock = PTHREAD_MUTEX_INITIALIZER};

typedef struct transaction {
  tn_snapshot *before;
  tn_map refused; // the files whose candidates are left out
  file_list gone;
  plugin_list replaced;
  reports problems;
} transaction;

static void begin(transaction *self) {
  if (plugin_is_loading_here()) // it would wait for itself
    fatal("a plugin's entry point may not change the registry");
  pthread_mutex_lock(&registry.lock);
  *self = (transaction){.before = tn_snapshot_acquire()};
}

static bool end(transaction *self, tn_diagnostic_handler handler, void *data) {
  pthread_mutex_unlock(&registry.lock);
  bool is_clean = reports_deliver(&self->problems, handler, data);
  events_deliver();
  TN_FOR_EACH (file, self->gone)
    plugin_file_destroy(*file);
  TN_FOR_EACH (plugin, self->replaced)
    tn_plugin_release(*plugin);
  tn_snapshot_release(self->before);
  TN_RELEASE(self->gone);
  TN_RELEASE(self->replaced);
  tn_map_release(&self->refused);
  return is_clean;
}

// ---- Deciding on candidates

static bool is_proposing(const transaction *self, const plugin_file *file) {
  return file->candidate && !tn_map_get(&self->refused, file);
}

static tn_snapshot *draft_snapshot(const transaction *self, const file_list *files) {
  plugin_list plugins = {0};
  TN_FOR_EACH (file, *files) {
    tn_plugin *plugin = is_proposing(self, *file) ? (*file)->candidate : (*file)->plugin;
    if (plugin && !string_list_has(&registry.plan.disabled, tn_plugin_name(plugin)))
      TN_PUSH(plugins, plugin);
  }
  tn_snapshot *draft = snapshot_create(TN_AS(tn_plugins, plugins));
  TN_RELEASE(plugins);
  return draft;
}

// A version must prove itself before it takes the place of one that works, and so must a plugin
// that was asked for by name. Others are loaded when they are needed.
static char *examine(const transaction *self, const tn_snapshot *draft, const plugin_file *file) {
  tn_plugin *candidate = file->candidate;
  bool is_strict = file->is_named || file->plugin ||
                   snapshot_plugin_named(self->before, tn_plugin_name(candidate));
  char *problem = is_strict ? snapshot_conflict(draft, candidate) : NULL;
  if (!problem && (is_strict || plugin_has_listener(candidate)))
    problem = snapshot_load_plugin(draft, candidate);
  return problem;
}

// False if there was none to refuse.
static bool refuse_one(transaction *self, const tn_snapshot *draft, const file_list *files) {
  TN_FOR_EACH (file, *files) {
    if (!is_proposing(self, *file) || !snapshot_has(draft, (*file)->candidate))
      continue;
    char *problem = examine(self, draft, *file);
    if (problem) {
      plugin_file_set_problem(*file, problem);
      tn_map_put(&self->refused, *file, *file);
      return true;
    }
  }
  return false;
}

static void take_out_of_service(transaction *self, plugin_file *file) {
  if (file->plugin)
    TN_PUSH(self->replaced, file->plugin);
  file->plugin = NULL;
}

static void accept(transaction *self, plugin_file *file) {
  take_out_of_service(self, file);
  file->plugin = file->candidate;
  file->candidate = NULL;
  plugin_file_set_problem(file, NULL);
}

static void report_problem(transaction *self, plugin_file *file) {
  if (!file->problem || file->is_reported)
    return;
  file->is_reported = true;
  const char *origin = file->candidate ? plugin_origin(file->candidate) : file->path;
  reports_add(&self->problems, file->is_named || file->plugin ? TN_ERROR : TN_WARNING,
              describe_load_failure(origin, file->problem));
  if (file->plugin)
    reports_add(&self->problems, TN_NOTE, format_string("the version before stays in service"));
}

// Does for a plugin that has just come into service what examine has left undone.
static void greet(transaction *self, const tn_snapshot *snapshot, tn_plugin *plugin) {
  // Both sides of a conflict stay, so that only a run that needs the name fails.
  char *conflict = snapshot_conflict(snapshot, plugin);
  if (conflict)
    reports_add(&self->problems, TN_WARNING, conflict);
  // One that was shadowed until now was never examined.
  if (plugin_has_listener(plugin) && !plugin_load(plugin))
    reports_add(&self->problems, TN_WARNING,
                describe_load_failure(plugin_origin(plugin), plugin->error));
}

// A refused candidate is tried again each time, as what it needs or conflicts with may have
// changed.
static void commit(transaction *self) {
  file_list files = {0};
  TN_FOR_EACH (file, registry.built_in)
    TN_PUSH(files, *file);
  TN_FOR_EACH (file, registry.scanned)
    TN_PUSH(files, *file);

  tn_snapshot *draft = draft_snapshot(self, &files);
  while (refuse_one(self, draft, &files)) {
    tn_snapshot_release(draft);
    draft = draft_snapshot(self, &files);
  }
  TN_FOR_EACH (file, files) {
    if (is_proposing(self, *file))
      accept(self, *file);
    report_problem(self, *file);
  }
  tn_plugins plugins = tn_snapshot_plugins(draft);
  TN_FOR_EACH (plugin, plugins)
    if (!snapshot_has(self->before, *plugin))
      greet(self, draft, *plugin);
  events_publish(draft);
  tn_snapshot_release(draft);
  TN_RELEASE(files);
}

// ---- Plugins from files

static bool scan_and_end(transaction *self, const scan_options *options,
                         tn_diagnostic_handler handler, void *data) {
  scan(&registry.plan, options, &registry.scanned, &self->gone, &self->problems);
  commit(self);
  return end(self, handler, data);
}

bool tn_registry_search(const tn_search *search, tn_diagnostic_handler handler, void *data) {
  tn_search copy = {0};
  if (search)
    copy_bytes(&copy, search, MIN(search->size, sizeof(copy)));
  transaction self;
  begin(&self);
  search_plan_release(&registry.plan);
  registry.plan = search_plan_create(&copy);
  registry.search_count++;
  scan_options options = {.is_first = true, .in_place = copy.flags & TN_SEARCH_IN_PLACE};
  return scan_and_end(&self, &options, handler, data);
}

bool registry_rescan(const string_list *unsettled, tn_diagnostic_handler handler, void *data) {
  transaction self;
  begin(&self);
  return scan_and_end(&self, &(scan_options){.unsettled = unsettled}, handler, data);
}

bool tn_registry_rescan(tn_diagnostic_handler handler, void *data) {
  return registry_rescan(NULL, handler, data);
}

string_list registry_places(void) {
  pthread_mutex_lock(&registry.lock);
  string_list paths = search_plan_places(&registry.plan);
  pthread_mutex_unlock(&registry.lock);
  return paths;
}

uint64_t registry_search_count(void) { return registry.search_count; }

// ---- Plugins that are part of the program

// Drops the records that have nothing in service, and a refused candidate of any other.
static void prune_built_in(transaction *self) {
  size_t kept = 0;
  TN_FOR_EACH (each, registry.built_in) {
    plugin_file *file = *each;
    if (file->candidate)
      TN_PUSH(self->replaced, file->candidate);
    file->candidate = NULL;
    plugin_file_set_problem(file, NULL);
    if (file->plugin)
      registry.built_in.items[kept++] = file;
    else
      TN_PUSH(self->gone, file);
  }
  registry.built_in.count = kept;
}

static plugin_file *record_of(const file_list *files, const tn_plugin *plugin) {
  TN_FOR_EACH (file, *files)
    if (plugin && (*file)->plugin == plugin)
      return *file;
  return NULL;
}

static bool add_built_in(tn_plugin *plugin, tn_diagnostic_handler handler, void *data) {
  transaction self;
  begin(&self);
  plugin_file *file =
      record_of(&registry.built_in, snapshot_plugin_named(self.before, tn_plugin_name(plugin)));
  if (!file) {
    file = NEW(plugin_file);
    file->is_named = true;
    TN_PUSH(registry.built_in, file);
  }
  file->candidate = plugin;
  commit(&self);
  prune_built_in(&self);
  return end(&self, handler, data);
}

bool tn_registry_add(const tn_plugin_def *plugin, tn_diagnostic_handler handler, void *data) {
  manifest found;
  char *error = manifest_from_strings(&found, plugin->name, plugin->version, plugin->contents);
  if (error) {
    reports problems = {0};
    reports_add(&problems, TN_ERROR, describe_load_failure(plugin->name, error));
    tn_free(error);
    manifest_release(&found);
    return reports_deliver(&problems, handler, data);
  }
  tn_plugin *created = plugin_create(&found, "");
  plugin_run_entry(created, plugin);
  return add_built_in(created, handler, data);
}

bool tn_registry_remove(const char *name) {
  transaction self;
  begin(&self);
  const tn_plugin *plugin = snapshot_plugin_named(self.before, name);
  plugin_file *file = record_of(&registry.built_in, plugin);
  if (!file)
    file = record_of(&registry.scanned, plugin);
  if (file) {
    take_out_of_service(&self, file);
    prune_built_in(&self);
    commit(&self);
  }
  end(&self, NULL, NULL);
  return file != NULL;
}
