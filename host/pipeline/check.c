// Checking a config against the plugins, before any IR is read.
//
// What only the stock file says is left out, since a project may do without the plugins for it.
#include "pipeline/build.h"
#include "pipeline/command.h"
#include "pipeline/run.h"

static void check_pass(builder *self, const tn_config_section *section) {
  tn_string name = tn_str(section->name);
  tn_plugin *plugin = NULL;
  const pass_record *record = builder_lookup(self, "pass", name, section->place, &plugin);
  if (!record && !self->reports.error_count)
    error_suggesting(&self->reports, section->place,
                     snapshot_nearest(self->store->snapshot, "pass", name), "unknown pass '%s'",
                     section->name);
  self->initializes = false; // a use may yet give the options that the pass cannot do without
  pass_use *use = record ? use_create(self, record, plugin, section->place, tn_str("")) : NULL;
  if (use)
    use_release(use);
}

static void check_pipeline(builder *self, const tn_config_section *section) {
  tn_pipeline *pipeline = module_pipeline(self);
  add_named(self, pipeline, tn_str(section->name), section->place, tn_str(""));
  tn_pipeline_destroy(pipeline);
}

static void check_analyses(builder *self, const tn_config_section *section) {
  const tn_snapshot *snapshot = self->store->snapshot;
  for (const tn_config_entry *entry = section->first; entry; entry = entry->next) {
    char *error = NULL;
    if (!tn_snapshot_find(snapshot, "analysis-group", tn_str(entry->key)).count)
      error_suggesting(&self->reports, setting_of(entry)->key_place,
                       snapshot_nearest(snapshot, "analysis-group", tn_str(entry->key)),
                       "unknown analysis group '%s'", entry->key);
    else if (!find_analysis(self->store, entry->key, &error))
      error_suggesting(&self->reports, entry_place(entry, NULL),
                       tn_snapshot_find(snapshot, "analysis", tn_str(entry_word(entry))).count
                           ? NULL
                           : snapshot_nearest(snapshot, "analysis", tn_str(entry_word(entry))),
                       "%s", error);
    tn_free(error);
  }
}

// Passes reports on, but each only once: a pipeline is checked along with each one that holds it.
typedef struct sieve {
  const tn_pipeline_options *options;
  tn_map seen;
} sieve;

static void pass_on_once(const tn_diagnostic *diagnostic, void *data) {
  sieve *self = data;
  const char *line = diagnostic->position.line ? diagnostic->source_line.data : NULL;
  void **slot = line ? tn_map_slot(&self->seen, line + diagnostic->position.column - 1) : NULL;
  if (self->options->handler && !(slot && *slot && diagnostic->severity != TN_NOTE))
    self->options->handler(diagnostic, self->options->handler_data);
  if (slot)
    *slot = self;
}

bool tenon_config_check(const tn_pipeline_options *options, bool is_thorough) {
  static const struct {
    const char *kind;
    void (*check)(builder *self, const tn_config_section *section);
  } checks[] = {{"pass", check_pass}, {"pipeline", check_pipeline}, {"analysis", check_analyses}};
  sieve reports = {options, {0}};
  builder self;
  builder_init(&self, &(tn_pipeline_options){sizeof *options, options->snapshot, options->config,
                                             pass_on_once, &reports, NULL});
  bool is_valid = true;
  for (size_t i = 0; i < TN_COUNT(checks); i++)
    for (const tn_config_section *section = NULL;
         (section = tn_config_next(options->config, checks[i].kind, section));) {
      self.initializes = is_thorough;
      self.item_count = self.reports.error_count = 0;
      if (!section->is_stock)
        checks[i].check(&self, section);
      is_valid &= !self.reports.error_count;
    }
  builder_finish(&self, NULL);
  tn_map_release(&reports.seen);
  return is_valid;
}
