// A config: which sections and keys there are, and how the files of a project add up.
//
// A file is merged after those that it includes, so that it overrides them.
#include "pipeline/config.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/quoting.h"
#include "support/hash.h"
#include "support/suggest.h"
#include "support/text_map.h"
#include "support/words.h"

enum { LARGEST_FILE = 16 << 20, DEEPEST_INCLUDE = 64, MOST_ENTRIES = 4096 };

typedef struct section_rule {
  const char *kind;
  bool is_named;
  bool is_whole;        // a later file's section replaces it, and does not add to it
  const char *keys[10]; // if there are none, they are checked against the plugins
  const char *lists;    // the keys that may be given several times
} section_rule;

static const section_rule section_rules[] = {
    {"project", .keys = {"include"}, .lists = "include"},
    {"plugins", .keys = {"path", "disable"}, .lists = "path disable"},
    {"pipeline", .is_named = true, .is_whole = true, .keys = {"on", "passes", "summary"}},
    {"pass", .is_named = true},
    {"analysis", .is_named = false},
    {"target", .is_named = true, .is_whole = true,
     .keys = {"legal", "illegal", "recursively-legal", "dynamic", "types", "rules"},
     .lists = "legal illegal recursively-legal dynamic types rules"},
    {"watch", .keys = {"sources", "build", "timeout"}, .lists = "sources"},
};

typedef struct file_record {
  dev_t device;
  ino_t inode;
  bool is_open; // the files that it includes are being read
} file_record;

struct tn_config {
  atomic_size_t references;
  tn_arena arena;
  tn_config_section *sections, **next_section;
  text_map by_name; // with its rule as the role
  TN_VECTOR(tn_string) paths;
  TN_VECTOR(file_record) files;
  uint64_t digest;
};

tn_config *tn_config_create(void) {
  tn_config *self = NEW(tn_config);
  atomic_init(&self->references, 1);
  self->next_section = &self->sections;
  return self;
}

void tn_config_destroy(tn_config *config) {
  if (--config->references)
    return;
  tn_arena_release(&config->arena);
  text_map_release(&config->by_name);
  TN_RELEASE(config->paths);
  TN_RELEASE(config->files);
  tn_free(config);
}

const tn_config *config_retain(const tn_config *config) {
  if (config)
    ((tn_config *)config)->references++;
  return config;
}

void config_release(const tn_config *config) {
  if (config)
    tn_config_destroy((tn_config *)config);
}

bool configs_are_equal(const tn_config *a, const tn_config *b) {
  return a && b ? a->digest == b->digest : a == b;
}

// ---- Looking up

static const section_rule *rule_for(const char *kind) {
  for (size_t i = 0; i < TN_COUNT(section_rules); i++)
    if (strcmp(section_rules[i].kind, kind) == 0)
      return &section_rules[i];
  return NULL;
}

const tn_config_section *tn_config_find(const tn_config *config, const char *kind,
                                        const char *name) {
  return config ? text_map_get(&config->by_name, tn_str(name ? name : ""), rule_for(kind)) : NULL;
}

const tn_config_section *tn_config_next(const tn_config *config, const char *kind,
                                        const tn_config_section *section) {
  section = section ? section->next : config ? config->sections : NULL;
  while (section && strcmp(section->kind, kind) != 0)
    section = section->next;
  return section;
}

const char *tn_config_section_name(const tn_config_section *section) { return section->name; }

const tn_config_entry *tn_config_get(const tn_config_section *section, const char *key) {
  const tn_config_entry *entry = section ? section->first : NULL;
  while (entry && key && strcmp(entry->key, key) != 0)
    entry = entry->next;
  return entry;
}

tn_strings tenon_config_files(const tn_config *config) { return TN_AS(tn_strings, config->paths); }

char *tenon_config_path(const tn_config_entry *entry, tn_string word) {
  const char *slash = strrchr(entry->file, '/');
  int folder_size = slash && word.data[0] != '/' ? (int)(slash + 1 - entry->file) : 0;
  return format_string("%.*s%.*s", folder_size, entry->file, TN_STRING_ARGS(word));
}

// ---- Checking and merging one file

static const section_rule *check_header(const tn_config_section *section, reporter *reports) {
  const section_rule *rule = rule_for(section->kind);
  if (!rule) {
    suggestion search = {.wanted = tn_str(section->kind)};
    for (size_t i = 0; i < TN_COUNT(section_rules); i++)
      suggest(&search, section_rules[i].kind);
    error_suggesting(reports, section->place, search.best, "unknown section '%s'", section->kind);
  } else if (rule->is_named != (section->name[0] != '\0')) {
    error_at(reports, section->place, "write this section as [%s%s]", rule->kind,
             rule->is_named ? ".NAME" : "");
  } else if (strpbrk(section->name, " \t,(){}")) {
    error_at(reports, section->place, "a name may have no spaces, commas or brackets");
  } else {
    return rule;
  }
  return NULL;
}

static bool check_key(const section_rule *rule, const tn_config_entry *entry, reporter *reports) {
  suggestion search = {.wanted = tn_str(entry->key)};
  buffer known = {0};
  bool is_known = !rule->keys[0];
  for (const char *const *key = rule->keys; *key; key++) {
    is_known |= strcmp(*key, entry->key) == 0;
    suggest(&search, *key);
    append_format(&known, "%s%s", known.count ? ", " : "", *key);
  }
  if (!is_known)
    error_suggesting(reports, setting_of(entry)->key_place, search.best,
                     "unknown key '%s' in [%s], which has: %s", entry->key, rule->kind,
                     buffer_text(&known).data);
  TN_RELEASE(known);
  return is_known;
}

static bool are_in_one_file(place a, place b) { return a.passage->file == b.passage->file; }

// Puts the entry after those of its own file and before those of earlier files. Unless its key is a
// list, it replaces theirs.
static void merge_entry(tn_config_section *section, const section_rule *rule,
                        tn_config_entry *entry, reporter *reports) {
  bool is_list = word_list_has(rule->lists, tn_str(entry->key));
  const tn_config_entry **link = &section->first;
  for (; *link && (*link)->file == entry->file; link = &((tn_config_entry *)*link)->next)
    if (!is_list && strcmp((*link)->key, entry->key) == 0) {
      error_at(reports, setting_of(entry)->key_place, "'%s' is already set, on line %u", entry->key,
               (*link)->line);
      return;
    }
  entry->next = *link;
  *link = entry;
  for (link = &entry->next; *link && !is_list; link = &((tn_config_entry *)*link)->next)
    if (strcmp((*link)->key, entry->key) == 0) {
      *link = (*link)->next;
      return;
    }
}

static void merge_section(tn_config *self, const tn_config_section *read, bool is_stock,
                          reporter *reports) {
  const section_rule *rule = check_header(read, reports);
  if (!rule)
    return;
  void **slot = text_map_slot(&self->by_name, tn_str(read->name), rule);
  tn_config_section *section = *slot;
  if (!section) {
    *slot = *self->next_section = section = ARENA_NEW(&self->arena, tn_config_section);
    *section = (tn_config_section){.kind = read->kind, .name = read->name, .place = read->place};
    self->next_section = &section->next;
  } else if (!are_in_one_file(section->place, read->place)) {
    section->place = read->place;
    section->first = rule->is_whole ? NULL : section->first;
  }
  section->is_stock = is_stock;
  for (const tn_config_entry *entry = read->first, *next; entry; entry = next) {
    next = entry->next;
    if (++section->entry_count > MOST_ENTRIES) {
      error_at(reports, setting_of(entry)->key_place, "a section may have at most %d keys",
               MOST_ENTRIES);
      return;
    }
    if (check_key(rule, entry, reports))
      merge_entry(section, rule, (tn_config_entry *)entry, reports);
  }
}

// ---- Files

typedef struct reading {
  tn_config *config;
  config_source source;
  reporter reports;
  unsigned depth;
} reading;

static const char *why_distrusted(const struct stat *status) {
  if (status->st_uid != geteuid())
    return "it belongs to another user; if you trust it, name it with --config";
  if (status->st_mode & S_IWOTH)
    return "anyone may write to it; run `chmod o-w` on it, or name it with --config";
  return NULL;
}

// Reads the file into `text`, or says why not.
static const char *load_file(const char *path, config_source source, struct stat *status,
                             buffer *text) {
  // A pipe that someone else has laid in the way must not make the search wait.
  int file = open(path, O_RDONLY | O_CLOEXEC | (source == CONFIG_FOUND ? O_NONBLOCK : 0));
  if (file < 0)
    return strerror(errno);
  const char *problem = fstat(file, status) != 0 ? strerror(errno)
                        : source == CONFIG_FOUND ? why_distrusted(status)
                                                 : NULL;
  if (!problem && !append_file(text, file, LARGEST_FILE))
    problem = errno == EFBIG ? "it is larger than 16 MB" : strerror(errno);
  close(file);
  return problem;
}

static void read_file(reading *self, const char *path, place asked_at);

static void read_includes(reading *self, const tn_config_section *section) {
  for (const tn_config_entry *entry = section->first; entry; entry = entry->next)
    if (strcmp(entry->key, "include") == 0)
      TN_FOR_EACH (word, entry->words) {
        char *path = tenon_config_path(entry, *word);
        read_file(self, path, entry_place(entry, word->data));
        tn_free(path);
      }
}

static void merge_file(reading *self, const char *path, tn_string text) {
  tn_config *config = self->config;
  config->digest = hash_bytes(text.data, text.size, hash_bytes(path, strlen(path), config->digest));
  const tn_config_section *sections = ini_read(&config->arena, path, text, &self->reports);
  self->depth++;
  for (const tn_config_section *section = sections; section; section = section->next)
    if (strcmp(section->kind, "project") == 0)
      read_includes(self, section);
  self->depth--;
  for (const tn_config_section *section = sections; section; section = section->next)
    merge_section(config, section, self->source == CONFIG_STOCK, &self->reports);
}

static const file_record *find_record(const tn_config *config, const struct stat *status) {
  TN_FOR_EACH (record, config->files)
    if (record->device == status->st_dev && record->inode == status->st_ino)
      return record;
  return NULL;
}

static void read_file(reading *self, const char *path, place asked_at) {
  tn_config *config = self->config;
  path = arena_copy(&config->arena, path, strlen(path));
  TN_PUSH(config->paths, tn_str(path));
  struct stat status = {0};
  buffer text = {0};
  const char *problem = self->depth > DEEPEST_INCLUDE
                            ? "files include each other more than 64 deep"
                            : load_file(path, self->source, &status, &text);
  const file_record *earlier = problem ? NULL : find_record(config, &status);
  if (problem) {
    error_at(&self->reports, asked_at, "cannot use '%s': %s", path, problem);
  } else if (earlier && earlier->is_open) {
    error_at(&self->reports, asked_at, "'%s' is included in a cycle", path);
  } else if (!earlier || !self->depth) {
    size_t index = config->files.count;
    TN_PUSH(config->files, (file_record){status.st_dev, status.st_ino, true});
    merge_file(self, path, buffer_text(&text));
    config->files.items[index].is_open = false;
  }
  TN_RELEASE(text);
}

bool tenon_config_read(tn_config *config, const char *path, config_source source,
                       tn_diagnostic_handler handler, void *data) {
  reading self = {config, source, {handler, data, 0}, 0};
  read_file(&self, path, (place){0});
  return !self.reports.error_count;
}

bool tn_config_read(tn_config *config, const char *path, tn_diagnostic_handler handler,
                    void *data) {
  return tenon_config_read(config, path, CONFIG_NAMED, handler, data);
}
