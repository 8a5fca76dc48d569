// One generation of a plugin: its manifest, its code once that is needed, and what it registered.
//
// The manifest never changes. The rest is written by the one thread that loads the plugin, and is
// only read afterwards. The last release frees the values and then unloads the code.
#ifndef TENON_REGISTRY_PLUGIN_H
#define TENON_REGISTRY_PLUGIN_H

#include <pthread.h>
#include <stdatomic.h>

#include "registry/entries.h"
#include "registry/manifest.h"

typedef struct unload_action {
  void (*finish)(void *data);
  void *data;
} unload_action;

struct tn_plugin {
  atomic_size_t references;
  uint64_t generation;
  manifest manifest;
  char *path;

  atomic_bool was_used; // see tenon_plugin_take_use

  pthread_mutex_t load_lock;
  atomic_bool was_tried; // once it is set, all below is final
  char *error;           // why it cannot be loaded, or NULL
  char *image;           // the file's bytes, from the scan until they are loaded; or NULL
  size_t image_size;
  void *library;
  void **values; // one for each of manifest.provides
  TN_VECTOR(unload_action) unload_actions;
};

// Makes a plugin that is not loaded, and has one reference. It takes over the manifest.
tn_plugin *plugin_create(manifest *manifest, const char *path);

// Runs the entry point of a plugin that has no file. False if `self->error` is set.
bool plugin_run_entry(tn_plugin *self, const tn_plugin_def *definition);

// Loads the file and runs its entry point, unless that was tried. False if `self->error` is set.
bool plugin_load(tn_plugin *self);

// Whether this thread is in some plugin's entry point.
bool plugin_is_loading_here(void);

// Its file, or its name if it has none.
const char *plugin_origin(const tn_plugin *self);

#endif
