// Snapshots: sorted tables of plugins and of their entries, which never change once they are made.
#ifndef TENON_REGISTRY_SNAPSHOT_H
#define TENON_REGISTRY_SNAPSHOT_H

#include "registry/plugin.h"

typedef TN_VECTOR(tn_plugin *) plugin_list;

// `plugins` are in the order of the search, so the first of a name shadows the others. The snapshot
// retains them all, and the caller owns it.
tn_snapshot *snapshot_create(tn_plugins plugins);

// Whether the plugin is in service there.
bool snapshot_has(const tn_snapshot *self, const tn_plugin *plugin);
// The plugin in service under that name, or NULL.
tn_plugin *snapshot_plugin_named(const tn_snapshot *self, const char *name);

// These two return NULL, or what is wrong with a plugin of the snapshot, for the caller to free.
char *snapshot_conflict(const tn_snapshot *self, const tn_plugin *plugin);
// Loads the plugin if its needs are met.
char *snapshot_load_plugin(const tn_snapshot *self, tn_plugin *plugin);

#endif
