// What the rest of the host needs of the registry: to define kinds of entry, and to look them up.
//
// A kind is a word, such as "pass", and the registry does not look into an entry's value. Only one
// plugin may provide a name of the kinds in snapshot.c's table; any other kind is shared, so that
// several plugins can contribute to one name. A name has no spaces, and may have parts, as in
// "canonicalize/arith", so that a caller can load only the contributors that it needs.
//
// An `error` that is set is a sentence for the caller to report and to free.
#ifndef TENON_REGISTRY_ENTRIES_H
#define TENON_REGISTRY_ENTRIES_H

#include <tenon/registry.h>

#include "support/paths.h"

// ---- For the tn_register_* functions

// Gives the manifest's KIND:NAME its value, which is not NULL. `destroy`, if any, gets the value
// before the plugin is unloaded, even if this fails. It fails as tn_plugin_fail does, if the
// manifest does not list the entry or the entry has a value.
bool plugin_register(tn_plugin *plugin, const char *kind, const char *name, const void *value,
                     void (*destroy)(void *value));

// The value that the plugin has given KIND:NAME so far, or NULL.
void *plugin_registered(const tn_plugin *plugin, const char *kind, const char *name);

// A copy, at this host's `size`, of a struct that starts with its own size. It is freed with the
// plugin.
void *plugin_copy_definition(tn_plugin *plugin, const void *definition, size_t size);

// tn_plugin_fail, with a format.
TN_PRINTF(2) bool plugin_fail(tn_plugin *plugin, const char *format, ...);

// The entry point of a file NAME.rules, whose manifest is "rules:NAME pass:NAME". pipeline/ defines
// it. `text` is followed by a NUL, and lasts as long as the plugin. With `may_replace` a syntax
// error fails the plugin, so that its last version stays; otherwise the set's first user reports
// it.
bool rule_file_entry(tn_plugin *plugin, tn_string text, bool may_replace);

// ---- Looking up. Values last as long as their plugin, and so at least as long as the snapshot.

// The entries of a kind whose names start with `prefix`. It loads nothing.
tn_entries snapshot_with_prefix(const tn_snapshot *snapshot, const char *kind, tn_string prefix);

// The value of an entry of the snapshot, whose plugin it loads if need be. NULL with `*error` set
// if that fails.
void *snapshot_load(const tn_snapshot *snapshot, const tn_entry *entry, char **error);

// The value of the one entry of that name; `*entry` is set too, unless `entry` is NULL. NULL if
// there is none; NULL with `*error` set if two plugins claim it or its plugin cannot be loaded.
void *snapshot_lookup(const tn_snapshot *snapshot, const char *kind, tn_string name,
                      const tn_entry **entry, char **error);

// The name of that kind that `name` may be a misspelling of, or NULL.
const char *snapshot_nearest(const tn_snapshot *snapshot, const char *kind, tn_string name);

// A context that takes its dialects from that snapshot, and not from the present one.
tn_context *context_on_snapshot(tn_snapshot *snapshot);

// ---- What a result depends on

// The entries of a kind, or of all kinds for "", whose names start with the prefix.
typedef struct snapshot_query {
  const char *kind, *prefix;
} snapshot_query;

typedef TN_VECTOR(snapshot_query) snapshot_queries;

// Adds each look-up that this thread makes, in any snapshot, to `queries`; NULL ends that.
void snapshot_record_queries(snapshot_queries *queries);
void snapshot_queries_release(snapshot_queries *queries);
// Whether each query finds the same entries, of the same versions of plugins, in both.
bool snapshots_agree(const tn_snapshot *a, const tn_snapshot *b, const snapshot_queries *queries);

// ---- For the command

// Loads every plugin of the snapshot, and reports each that fails as an error. False if any does.
HOST_API bool tenon_snapshot_check(const tn_snapshot *snapshot, tn_diagnostic_handler handler,
                                   void *data);

// Whether the plugin has been loaded, which is to say that something has needed it.
HOST_API bool tenon_plugin_is_loaded(const tn_plugin *plugin);

// Whether one of the plugin's values has been looked up since the last call.
HOST_API bool tenon_plugin_take_use(tn_plugin *plugin);

// Has the context look things up in `snapshot` from now on. The dialects that it has loaded must be
// the same there. The caller gets the reference to the snapshot before, which must outlast the
// context.
HOST_API tn_snapshot *tenon_context_adopt(tn_context *context, tn_snapshot *snapshot);

// The files and folders that a search looks in, as absolute paths that the caller releases.
HOST_API string_list tenon_search_places(const tn_search *search);

// The plugins that were found but are not in service, since an earlier one has their name.
HOST_API tn_plugins tenon_snapshot_shadowed(const tn_snapshot *snapshot);

// The folder that holds libtenon, as an absolute path that the caller frees.
HOST_API char *tenon_library_folder(void);

#endif
