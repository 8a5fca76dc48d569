#include "registry/snapshot.h"

#include <stdlib.h>

#include "registry/reports.h"
#include "support/suggest.h"
#include "support/text_map.h"

struct tn_snapshot {
  atomic_size_t references;
  plugin_list plugins; // by name
  plugin_list shadowed;
  entry_list entries; // by kind, name and plugin
};

// The kinds in which a name has one owner.
static const char *const exclusive_kinds[] = {"analysis", "analysis-group", "dialect",
                                              "pass",     "pipeline",       "target"};

static bool is_exclusive(const char *kind) {
  for (size_t i = 0; i < TN_COUNT(exclusive_kinds); i++)
    if (strcmp(kind, exclusive_kinds[i]) == 0)
      return true;
  return false;
}

static int compare_name_to_plugin(const void *name, const void *plugin) {
  return strcmp(name, tn_plugin_name(*(tn_plugin *const *)plugin));
}

static int compare_plugins(const void *a, const void *b) {
  return compare_name_to_plugin(tn_plugin_name(*(tn_plugin *const *)a), b);
}

static int compare_entries(const void *left, const void *right) {
  const tn_entry *a = left, *b = right;
  int order = strcmp(a->kind, b->kind);
  if (!order)
    order = strcmp(a->name, b->name);
  return order ? order : compare_plugins((const void *)&a->plugin, (const void *)&b->plugin);
}

tn_snapshot *snapshot_create(tn_plugins plugins) {
  tn_snapshot *self = NEW(tn_snapshot);
  atomic_init(&self->references, 1);
  // qsort and bsearch allow no NULL, even for an empty array.
  TN_RESERVE(self->plugins, plugins.count + 1);
  TN_RESERVE(self->entries, plugins.count + 1);
  text_map taken = {0};
  TN_FOR_EACH (each, plugins) {
    tn_plugin *plugin = tn_plugin_retain(*each);
    void **owner = text_map_slot(&taken, tn_str(tn_plugin_name(plugin)), NULL);
    if (*owner) {
      TN_PUSH(self->shadowed, plugin);
      continue;
    }
    *owner = plugin;
    TN_PUSH(self->plugins, plugin);
    TN_FOR_EACH (entry, plugin->manifest.provides)
      TN_PUSH(self->entries, *entry);
  }
  text_map_release(&taken);
  qsort((void *)self->plugins.items, self->plugins.count, sizeof(tn_plugin *), compare_plugins);
  qsort(self->entries.items, self->entries.count, sizeof(tn_entry), compare_entries);
  return self;
}

tn_snapshot *tn_snapshot_retain(tn_snapshot *snapshot) {
  snapshot->references++;
  return snapshot;
}

void tn_snapshot_release(tn_snapshot *snapshot) {
  if (--snapshot->references)
    return;
  TN_FOR_EACH (plugin, snapshot->plugins)
    tn_plugin_release(*plugin);
  TN_FOR_EACH (plugin, snapshot->shadowed)
    tn_plugin_release(*plugin);
  TN_RELEASE(snapshot->plugins);
  TN_RELEASE(snapshot->shadowed);
  TN_RELEASE(snapshot->entries);
  tn_free(snapshot);
}

// ---- What a result depends on

static _Thread_local snapshot_queries *recorded_queries;

void snapshot_record_queries(snapshot_queries *queries) { recorded_queries = queries; }

static void record_query(const char *kind, tn_string prefix) {
  if (recorded_queries)
    TN_PUSH(*recorded_queries, (snapshot_query){copy_string(tn_str(kind)), copy_string(prefix)});
}

void snapshot_queries_release(snapshot_queries *queries) {
  TN_FOR_EACH (query, *queries) {
    tn_free((void *)query->kind);
    tn_free((void *)query->prefix);
  }
  TN_RELEASE(*queries);
}

static tn_entries answer(const tn_snapshot *self, const snapshot_query *query) {
  return *query->kind ? snapshot_with_prefix(self, query->kind, tn_str(query->prefix))
                      : TN_AS(tn_entries, self->entries);
}

bool snapshots_agree(const tn_snapshot *a, const tn_snapshot *b, const snapshot_queries *queries) {
  TN_FOR_EACH (query, *queries) {
    tn_entries left = answer(a, query), right = answer(b, query);
    if (left.count != right.count)
      return false;
    for (size_t i = 0; i < left.count; i++)
      if (left.items[i].id != right.items[i].id || left.items[i].plugin != right.items[i].plugin)
        return false;
  }
  return true;
}

// ---- Plugins

tn_plugins tn_snapshot_plugins(const tn_snapshot *snapshot) {
  record_query("", tn_str(""));
  return TN_AS(tn_plugins, snapshot->plugins);
}

tn_plugins tenon_snapshot_shadowed(const tn_snapshot *snapshot) {
  return TN_AS(tn_plugins, snapshot->shadowed);
}

tn_plugin *snapshot_plugin_named(const tn_snapshot *self, const char *name) {
  tn_plugin **found = (tn_plugin **)bsearch(name, (void *)self->plugins.items, self->plugins.count,
                                            sizeof(tn_plugin *), compare_name_to_plugin);
  return found ? *found : NULL;
}

bool snapshot_has(const tn_snapshot *self, const tn_plugin *plugin) {
  return snapshot_plugin_named(self, tn_plugin_name(plugin)) == plugin;
}

// ---- Entries

// Zero if the entry is of the kind and its name starts with the prefix.
static int compare_to_prefix(const tn_entry *entry, const char *kind, tn_string prefix) {
  int order = strcmp(entry->kind, kind);
  return order || !prefix.size ? order : strncmp(entry->name, prefix.data, prefix.size);
}

// The first entry that compares as `least` or more.
static size_t bound(const tn_snapshot *self, const char *kind, tn_string prefix, int least) {
  size_t low = 0, high = self->entries.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (compare_to_prefix(&self->entries.items[middle], kind, prefix) < least)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

tn_entries snapshot_with_prefix(const tn_snapshot *snapshot, const char *kind, tn_string prefix) {
  record_query(kind, prefix);
  size_t first = bound(snapshot, kind, prefix, 0);
  return (tn_entries){snapshot->entries.items + first, bound(snapshot, kind, prefix, 1) - first};
}

tn_entries tn_snapshot_entries(const tn_snapshot *snapshot, const char *kind) {
  if (!kind)
    record_query("", tn_str(""));
  return kind ? snapshot_with_prefix(snapshot, kind, tn_str(""))
              : TN_AS(tn_entries, snapshot->entries);
}

tn_entries tn_snapshot_find(const tn_snapshot *snapshot, const char *kind, tn_string name) {
  tn_entries longer = snapshot_with_prefix(snapshot, kind, name);
  size_t count = 0;
  while (count < longer.count && tn_string_is(name, longer.items[count].name))
    count++;
  return (tn_entries){longer.items, count};
}

tn_entries tn_snapshot_find_id(const tn_snapshot *snapshot, uint64_t id) {
  TN_FOR_EACH (entry, snapshot->entries)
    if (entry->id == id)
      return tn_snapshot_find(snapshot, entry->kind, tn_str(entry->name));
  return (tn_entries){0};
}

const char *snapshot_nearest(const tn_snapshot *snapshot, const char *kind, tn_string name) {
  suggestion search = {.wanted = name};
  tn_entries entries = tn_snapshot_entries(snapshot, kind);
  TN_FOR_EACH (entry, entries)
    suggest(&search, entry->name);
  return search.best;
}

// ---- Loading

static char *describe_conflict(tn_entries claims) {
  return format_string("%s '%s' is claimed by both %s and %s; rename it in one, or disable one",
                       claims.items->kind, claims.items->name,
                       plugin_origin(claims.items[0].plugin),
                       plugin_origin(claims.items[1].plugin));
}

char *snapshot_conflict(const tn_snapshot *self, const tn_plugin *plugin) {
  TN_FOR_EACH (entry, plugin->manifest.provides) {
    tn_entries claims = tn_snapshot_find(self, entry->kind, tn_str(entry->name));
    if (claims.count > 1 && is_exclusive(entry->kind))
      return describe_conflict(claims);
  }
  return NULL;
}

char *snapshot_load_plugin(const tn_snapshot *self, tn_plugin *plugin) {
  TN_FOR_EACH (need, plugin->manifest.needs)
    if (!tn_snapshot_find(self, need->kind, tn_str(need->name)).count)
      return format_string("it needs %s:%s, which no plugin provides", need->kind, need->name);
  return plugin_load(plugin) ? NULL : copy_string(tn_str(plugin->error));
}

void *snapshot_load(const tn_snapshot *snapshot, const tn_entry *entry, char **error) {
  entry->plugin->was_used = true;
  char *problem = snapshot_load_plugin(snapshot, entry->plugin);
  if (!problem)
    return plugin_registered(entry->plugin, entry->kind, entry->name);
  *error = describe_load_failure(plugin_origin(entry->plugin), problem);
  tn_free(problem);
  return NULL;
}

void *snapshot_lookup(const tn_snapshot *snapshot, const char *kind, tn_string name,
                      const tn_entry **entry, char **error) {
  tn_entries claims = tn_snapshot_find(snapshot, kind, name);
  if (claims.count > 1)
    *error = describe_conflict(claims);
  if (claims.count != 1)
    return NULL;
  if (entry)
    *entry = claims.items;
  return snapshot_load(snapshot, claims.items, error);
}

bool tenon_snapshot_check(const tn_snapshot *snapshot, tn_diagnostic_handler handler, void *data) {
  reports found = {0};
  TN_FOR_EACH (plugin, snapshot->plugins) {
    char *problem = snapshot_conflict(snapshot, *plugin);
    if (!problem)
      problem = snapshot_load_plugin(snapshot, *plugin);
    if (problem)
      reports_add(&found, TN_ERROR, describe_load_failure(plugin_origin(*plugin), problem));
    tn_free(problem);
  }
  return reports_deliver(&found, handler, data);
}
