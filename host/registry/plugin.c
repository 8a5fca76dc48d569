#include "registry/plugin.h"

#include <dlfcn.h>

#include "registry/library.h"
#include "registry/plugin_file.h"

static atomic_uint_fast64_t last_generation;
static _Thread_local tn_plugin *loading;

tn_plugin *plugin_create(manifest *manifest, const char *path) {
  tn_plugin *self = NEW(tn_plugin);
  atomic_init(&self->references, 1);
  self->generation = ++last_generation;
  self->manifest = *manifest;
  self->path = copy_string(tn_str(path));
  pthread_mutex_init(&self->load_lock, NULL);
  TN_FOR_EACH (entry, self->manifest.provides)
    entry->plugin = self;
  return self;
}

tn_plugin *tn_plugin_retain(tn_plugin *plugin) {
  plugin->references++;
  return plugin;
}

void tn_plugin_release(tn_plugin *plugin) {
  if (--plugin->references)
    return;
  while (plugin->unload_actions.count) {
    unload_action action = TN_POP(plugin->unload_actions);
    action.finish(action.data);
  }
  if (plugin->library)
    library_close(plugin->library);
  TN_RELEASE(plugin->unload_actions);
  manifest_release(&plugin->manifest);
  pthread_mutex_destroy(&plugin->load_lock);
  tn_free((void *)plugin->values);
  tn_free(plugin->image);
  tn_free(plugin->error);
  tn_free(plugin->path);
  tn_free(plugin);
}

const char *tn_plugin_name(const tn_plugin *plugin) { return plugin->manifest.name; }
const char *tn_plugin_version(const tn_plugin *plugin) { return plugin->manifest.version; }
const char *tn_plugin_path(const tn_plugin *plugin) { return plugin->path; }
uint64_t tn_plugin_generation(const tn_plugin *plugin) { return plugin->generation; }

const char *plugin_origin(const tn_plugin *self) {
  return *self->path ? self->path : self->manifest.name;
}

bool tenon_plugin_is_loaded(const tn_plugin *plugin) { return plugin->was_tried && !plugin->error; }

bool tenon_plugin_take_use(tn_plugin *plugin) { return atomic_exchange(&plugin->was_used, false); }

// ---- What an entry point calls

bool tn_plugin_fail(tn_plugin *plugin, const char *reason) {
  if (plugin == loading && !plugin->error)
    plugin->error = copy_string(tn_str(reason));
  return false;
}

bool plugin_fail(tn_plugin *plugin, const char *format, ...) {
  TN_FORMAT_MESSAGE(reason, format);
  return tn_plugin_fail(plugin, reason);
}

void tn_plugin_on_unload(tn_plugin *plugin, void (*finish)(void *data), void *data) {
  TN_PUSH(plugin->unload_actions, (unload_action){finish, data});
}

static void **value_slot(const tn_plugin *plugin, const char *kind, const char *name) {
  TN_FOR_EACH (entry, plugin->manifest.provides)
    if (strcmp(entry->name, name) == 0 && strcmp(entry->kind, kind) == 0)
      return &plugin->values[entry - plugin->manifest.provides.items];
  return NULL;
}

bool plugin_register(tn_plugin *plugin, const char *kind, const char *name, const void *value,
                     void (*destroy)(void *value)) {
  if (destroy)
    tn_plugin_on_unload(plugin, destroy, (void *)value);
  if (plugin != loading)
    return false;
  if (!name)
    return plugin_fail(plugin, "it registers a %s that has no name", kind);
  void **slot = value_slot(plugin, kind, name);
  if (!slot)
    return plugin_fail(plugin, "it registers %s:%s; add that to the manifest in its TN_PLUGIN",
                       kind, name);
  if (*slot)
    return plugin_fail(plugin, "it registers %s:%s twice", kind, name);
  *slot = (void *)value;
  return true;
}

void *plugin_registered(const tn_plugin *plugin, const char *kind, const char *name) {
  void **slot = value_slot(plugin, kind, name);
  return slot ? *slot : NULL;
}

void *plugin_copy_definition(tn_plugin *plugin, const void *definition, size_t size) {
  size_t given = definition ? *(const size_t *)definition : 0;
  if (given < sizeof(size_t))
    plugin_fail(plugin, "it registers a definition that is NULL, or whose `size` is not set");
  void *copy = tn_allocate(size, 1);
  copy_bytes(copy, definition, MIN(given, size));
  tn_plugin_on_unload(plugin, tn_free, copy);
  return copy;
}

bool tn_register_dialect(tn_plugin *plugin, const tn_dialect_def *dialect) {
  if (!dialect || !dialect->size || !dialect->op_def_size || !dialect->data_def_size)
    return plugin_fail(plugin, "its dialect's table must start with TN_DIALECT_SIZES");
  return plugin_register(plugin, "dialect", dialect->name, dialect, NULL);
}

// ---- Loading

bool plugin_is_loading_here(void) { return loading != NULL; }

bool plugin_run_entry(tn_plugin *self, const tn_plugin_def *definition) {
  tn_plugin *outer = loading;
  loading = self;
  self->values = NEW_ARRAY(void *, self->manifest.provides.count);
  if (!definition->entry(self, definition->data))
    plugin_fail(self, "its entry point failed");
  TN_FOR_EACH (entry, self->manifest.provides)
    if (!plugin_registered(self, entry->kind, entry->name))
      plugin_fail(self, "its manifest lists %s:%s, which it does not register", entry->kind,
                  entry->name);
  loading = outer;
  self->was_tried = true;
  return !self->error;
}

static bool enter_rule_file(tn_plugin *self) {
  bool may_replace = self->image;
  if (!self->image)
    self->error = plugin_file_read_image(self);
  return !self->error &&
         rule_file_entry(self, (tn_string){self->image, self->image_size}, may_replace);
}

static bool enter_library(tn_plugin *self) {
  if (self->image)
    self->library = library_open_copy(self->path, (tn_string){self->image, self->image_size},
                                      self->generation, &self->error);
  else
    self->library = library_open(self->path, &self->error);
  tn_free(self->image);
  self->image = NULL;
  if (!self->library)
    return false;
  bool (*entry)(tn_plugin *) = (bool (*)(tn_plugin *))dlsym(self->library, "tn_plugin_entry");
  return entry ? entry(self) : plugin_fail(self, "it does not export tn_plugin_entry");
}

static bool enter_file(tn_plugin *self, void *data) {
  (void)data;
  return is_rule_file(self->path) ? enter_rule_file(self) : enter_library(self);
}

bool plugin_load(tn_plugin *self) {
  if (!self->was_tried) {
    pthread_mutex_lock(&self->load_lock);
    if (!self->was_tried)
      plugin_run_entry(self, &(tn_plugin_def){.entry = enter_file});
    pthread_mutex_unlock(&self->load_lock);
  }
  return !self->error;
}
