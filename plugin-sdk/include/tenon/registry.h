// The process's one registry of plugins: finding them, reloading them, and hearing of changes.
//
// Every function here may be called on any thread, and from a listener. Each change is one
// transaction, which makes a new snapshot and leaves the older ones as they were.
//
// A `handler` hears of bad files on the calling thread, before the call returns. It may be NULL.
#ifndef TENON_REGISTRY_H
#define TENON_REGISTRY_H

#include <tenon/context.h>
#include <tenon/plugin.h>

// ---- Finding plugins

enum {
  TN_SEARCH_NO_BUNDLED = 1,     // leaves out the plugins that came with the library
  TN_SEARCH_NO_ENVIRONMENT = 2, // leaves out the folders of TENON_PLUGIN_PATH
  // Loads each file where it lies, and not from a private copy. That is quicker, and suits a
  // process that does one job: the files must not be overwritten, and a rescan keeps what it has
  // loaded.
  TN_SEARCH_IN_PLACE = 4,
};

// Each list ends with NULL, or is NULL. Of two plugins with one name, the earlier shadows the
// later.
typedef struct tn_search {
  size_t size;
  const char *const *required; // files and folders; a missing one, or a bad file here, is an error
  const char *const *folders;  // searched next; then TENON_PLUGIN_PATH, then the bundled folder
  const char *const *disabled; // names of plugins to leave out
  uint32_t flags;
} tn_search;

// Sets where plugins come from, in place of any earlier search, and scans. NULL is the default
// search. A bad file in a folder is a warning. False if there was an error.
TN_API bool tn_registry_search(const tn_search *search, tn_diagnostic_handler handler, void *data);

// Takes up the files that were added, changed or removed. A changed plugin is loaded at once; if
// that fails, the version before it stays in service. False if there was an error.
TN_API bool tn_registry_rescan(tn_diagnostic_handler handler, void *data);

typedef struct tn_watcher tn_watcher;

// Starts a thread that rescans whenever a file of the search changes, and calls `handler`. The
// caller owns the watcher. NULL, with errno set, if the system refuses.
TN_API tn_watcher *tn_watcher_start(tn_diagnostic_handler handler, void *data);
// Waits for the thread to end, so it is not for a listener or a handler to call.
TN_API void tn_watcher_stop(tn_watcher *watcher);

// A plugin that is part of the program. The strings are those of TN_PLUGIN.
typedef struct tn_plugin_def {
  size_t size;
  const char *name, *version, *contents;
  bool (*entry)(tn_plugin *plugin, void *data);
  void *data;
} tn_plugin_def;

// Runs the entry point and adds the plugin, ahead of all files. It replaces an earlier plugin of
// its name. False, with nothing changed, on error.
TN_API bool tn_registry_add(const tn_plugin_def *plugin, tn_diagnostic_handler handler, void *data);

// Takes a plugin out of service; one from a file stays out until the file changes. False if there
// is none of that name.
TN_API bool tn_registry_remove(const char *name);

// ---- Snapshots

// The registry at one moment. All that is reached through it lasts until it is released.
typedef struct tn_snapshot tn_snapshot;

// The caller owns a reference to what these two return.
TN_API tn_snapshot *tn_snapshot_acquire(void);
TN_API tn_snapshot *tn_snapshot_retain(tn_snapshot *snapshot);
TN_API void tn_snapshot_release(tn_snapshot *snapshot);

// One KIND:NAME of a manifest.
typedef struct tn_entry {
  const char *kind, *name;
  uint64_t id; // follows from the kind and the name, so it is the same after a reload
  tn_plugin *plugin;
} tn_entry;

typedef struct tn_entries {
  const tn_entry *items;
  size_t count;
} tn_entries;

typedef struct tn_plugins {
  tn_plugin *const *items;
  size_t count;
} tn_plugins;

// None of these loads a plugin.

// The plugins in service, sorted by name.
TN_API tn_plugins tn_snapshot_plugins(const tn_snapshot *snapshot);
// The entries of a kind ("pass"), or of all kinds for NULL, sorted by kind, name and plugin name.
TN_API tn_entries tn_snapshot_entries(const tn_snapshot *snapshot, const char *kind);
// The entries with that name or ID, one for each plugin that provides it.
TN_API tn_entries tn_snapshot_find(const tn_snapshot *snapshot, const char *kind, tn_string name);
TN_API tn_entries tn_snapshot_find_id(const tn_snapshot *snapshot, uint64_t id);

// Makes a context, which keeps the present snapshot and takes its dialects from there. The caller
// owns it: see tn_context_destroy.
TN_API tn_context *tn_context_create(void);
// Lasts as long as the context.
TN_API tn_snapshot *tn_context_snapshot(const tn_context *context);

// ---- Listeners

// An entry is announced after its plugin is, and withdrawn before. A reload withdraws the old
// version and then announces the new.
typedef enum tn_event_kind {
  TN_PLUGIN_ADDED,
  TN_PLUGIN_REMOVED,
  TN_ENTRY_ADDED,
  TN_ENTRY_REMOVED
} tn_event_kind;

// The host fills this in; it lasts until the listener returns.
typedef struct tn_event {
  size_t size;
  tn_event_kind kind;
  tn_plugin *plugin;
  const tn_entry *entry; // NULL in an event about a plugin
} tn_event;

// Listeners hear of events in order, one call at a time, with no lock held. The calls are made by
// the thread that caused the event, unless another thread is making such calls already.
typedef struct tn_listener_def {
  size_t size;
  const char *name; // for tn_register_listener
  void (*notify)(const tn_event *event, void *data);
  void *data;
  bool replay; // first announces all that is registered already
} tn_listener_def;

// For an entry point. The manifest lists it as listener:NAME, which has the plugin loaded at once.
// It listens while the plugin is in service. With `when VARIABLE` in the manifest, all that happens
// only if the environment variable is set, and is not empty or 0.
TN_API bool tn_register_listener(tn_plugin *plugin, const tn_listener_def *listener);

// For a program. It sets `*subscription` before the first call.
TN_API void tn_subscribe(const tn_listener_def *listener, uint64_t *subscription);
// No call starts after this, and it waits for one that is under way on another thread.
TN_API void tn_unsubscribe(uint64_t subscription);

#endif
