// The inside of a config. ini.c reads one file into sections, and config.c merges the files.
#ifndef TENON_PIPELINE_CONFIG_H
#define TENON_PIPELINE_CONFIG_H

#include <tenon/config.h>

#include "pipeline/passage.h"

typedef struct setting {
  tn_config_entry entry;
  place key_place;
  passage value;
  const char *word_text; // a copy of the value, which the words are cut out of
} setting;

static inline const setting *setting_of(const tn_config_entry *entry) {
  return (const setting *)entry;
}
// The value of a key that takes one word, without any quotes around it.
static inline const char *entry_word(const tn_config_entry *entry) {
  return entry->words.count == 1 ? entry->words.items[0].data : entry->value;
}
// `at` points into the entry's value or one of its words, or is NULL for the start of the value.
place entry_place(const tn_config_entry *entry, const char *at);

struct tn_config_section {
  const char *kind, *name;
  place place;
  const tn_config_entry *first;
  size_t entry_count; // with those that were overridden
  tn_config_section *next;
  bool is_stock; // no file but the one that came with Tenon has a part in it
};

// The sections of one file, in its order. All that they refer to is in the arena.
tn_config_section *ini_read(tn_arena *arena, const char *file, tn_string text, reporter *reports);

// A pipeline keeps its config.
const tn_config *config_retain(const tn_config *config);
void config_release(const tn_config *config);
// Whether two configs, or NULLs, were read from the same text.
bool configs_are_equal(const tn_config *a, const tn_config *b);

// ---- For the command

typedef enum config_source {
  CONFIG_NAMED, // by the user
  CONFIG_FOUND, // by a search, so it is refused if someone else could have written it
  CONFIG_STOCK,
} config_source;

// tn_config_read, for a file from any source.
HOST_API bool tenon_config_read(tn_config *config, const char *path, config_source source,
                                tn_diagnostic_handler handler, void *data);

// The files that were read, or were to be. The list lasts until the config next changes.
HOST_API tn_strings tenon_config_files(const tn_config *config);

// The path that a word of an entry names, which is relative to its file. The caller frees it.
HOST_API char *tenon_config_path(const tn_config_entry *entry, tn_string word);

#endif
