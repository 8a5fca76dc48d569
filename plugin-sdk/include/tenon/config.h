// A project's settings, as read from INI files. docs/configuration.md describes them.
//
// A config is immutable once it is in use, and may then be read on any thread. Its sections,
// entries and strings last as long as it does.
#ifndef TENON_CONFIG_H
#define TENON_CONFIG_H

#include <tenon/pass.h>

typedef struct tn_config tn_config;
typedef struct tn_config_section tn_config_section; // `[kind]` or `[kind.name]`

// One `key = value`. The host fills this in.
typedef struct tn_config_entry {
  const char *key;   // in lower case
  const char *value; // without comments, and with continued lines joined
  tn_strings words;  // the value, split at commas
  const char *file;
  uint32_t line;
  const struct tn_config_entry *next; // in its section, or NULL
} tn_config_entry;

TN_API tn_config *tn_config_create(void);
TN_API void tn_config_destroy(tn_config *config);

// Reads a file and those that it includes; their settings override those already there. False if
// anything was wrong, which `handler` is told; the config is then only fit to be destroyed.
TN_API bool tn_config_read(tn_config *config, const char *path, tn_diagnostic_handler handler,
                           void *data);

// `[kind.name]`, or `[kind]` if `name` is NULL. NULL if there is none, or if `config` is NULL.
TN_API const tn_config_section *tn_config_find(const tn_config *config, const char *kind,
                                               const char *name);
// The section of that kind after `section`, or the first if that is NULL; NULL after the last.
TN_API const tn_config_section *tn_config_next(const tn_config *config, const char *kind,
                                               const tn_config_section *section);

TN_API const char *tn_config_section_name(const tn_config_section *section); // "" if it has none
// The first entry with that key, or with any key if `key` is NULL. NULL if there is none.
TN_API const tn_config_entry *tn_config_get(const tn_config_section *section, const char *key);

// For a pass's `initialize`: the project's settings, or NULL if there is no project.
TN_API const tn_config *tn_pass_config(tn_pass *pass);

// Reports a diagnostic at an entry's line. `at` points into its value or one of its words, to place
// the caret, or is NULL.
TN_API void tn_pass_report_entry(tn_pass *pass, tn_severity severity, const tn_config_entry *entry,
                                 const char *at, const char *message);

#endif
