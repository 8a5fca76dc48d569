// tenon list: what the manifests and the INI files provide. It loads no plugin for that.
#include <cJSON.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/project.h"
#include "registry/entries.h"

static const struct topic {
  const char *name;
  const char *kind; // of entries, and of INI sections; NULL for the plugins themselves
} topics[] = {
    {"plugins", NULL},       {"passes", "pass"},        {"pipelines", "pipeline"},
    {"dialects", "dialect"}, {"analyses", "analysis"},  {"rules", "rules"},
    {"targets", "target"},   {"listeners", "listener"},
};

// What does not apply is NULL.
typedef struct row {
  const char *name, *plugin, *version, *file, *shadowed_by;
} row;

typedef TN_VECTOR(row) row_list;

static void add_plugins(row_list *rows, const tn_snapshot *snapshot) {
  tn_plugins in_service = tn_snapshot_plugins(snapshot);
  tn_plugins shadowed = tenon_snapshot_shadowed(snapshot);
  TN_FOR_EACH (plugin, in_service) {
    const char *name = tn_plugin_name(*plugin), *file = tn_plugin_path(*plugin);
    TN_PUSH(*rows, (row){name, .version = tn_plugin_version(*plugin), .file = file});
    TN_FOR_EACH (other, shadowed)
      if (strcmp(tn_plugin_name(*other), name) == 0)
        TN_PUSH(*rows, (row){name, NULL, tn_plugin_version(*other), tn_plugin_path(*other), file});
  }
}

static void add_sections(row_list *rows, const tn_config *config, const char *kind) {
  for (const tn_config_section *section = NULL;
       (section = tn_config_next(config, kind, section));) {
    const tn_config_entry *first = tn_config_get(section, NULL);
    TN_PUSH(*rows, (row){tn_config_section_name(section), .file = first ? first->file : NULL});
  }
}

static row_list rows_of(const project *project, const char *kind) {
  row_list rows = {0};
  if (!kind) {
    add_plugins(&rows, project->snapshot);
    return rows;
  }
  if (strcmp(kind, "dialect") == 0)
    TN_PUSH(rows, (row){.name = "builtin"});
  if (strcmp(kind, "pipeline") == 0 || strcmp(kind, "target") == 0)
    add_sections(&rows, project->config, kind);
  tn_entries entries = tn_snapshot_entries(project->snapshot, kind);
  TN_FOR_EACH (entry, entries)
    TN_PUSH(rows, (row){entry->name, tn_plugin_name(entry->plugin),
                        .file = tn_plugin_path(entry->plugin)});
  return rows;
}

static void append_table(buffer *out, row_list rows, const char *indent) {
  int name_width = 0, version_width = 0;
  TN_FOR_EACH (each, rows) {
    name_width = MAX(name_width, (int)strlen(each->name));
    version_width = MAX(version_width, each->version ? (int)strlen(each->version) + 2 : 0);
  }
  TN_FOR_EACH (each, rows) {
    append_format(out, "%s%-*s  %-*s%s", indent, name_width, each->name, version_width,
                  each->version ? each->version : "", each->file ? each->file : "-");
    if (each->shadowed_by)
      append_format(out, " (shadowed by %s)", each->shadowed_by);
    append_char(out, '\n');
  }
}

static void add_array(cJSON *array, row_list rows) {
  TN_FOR_EACH (each, rows) {
    const char *const members[][2] = {{"name", each->name},
                                      {"plugin", each->plugin},
                                      {"version", each->version},
                                      {"file", each->file},
                                      {"shadowed_by", each->shadowed_by}};
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    for (size_t i = 0; i < TN_COUNT(members); i++)
      if (members[i][1])
        cJSON_AddStringToObject(object, members[i][0], members[i][1]);
  }
}

// `only` is NULL for all topics.
static bool list_topics(const project *project, const struct topic *only, bool as_json) {
  buffer out = {0};
  cJSON *json = as_json ? cJSON_CreateObject() : NULL;
  for (const struct topic *topic = topics; topic < topics + TN_COUNT(topics); topic++) {
    if (only && topic != only)
      continue;
    row_list rows = rows_of(project, topic->kind);
    if (as_json) {
      add_array(cJSON_AddArrayToObject(json, topic->name), rows);
    } else if (only) {
      append_table(&out, rows, "");
    } else if (rows.count) {
      append_format(&out, "%s%s:\n", out.count ? "\n" : "", topic->name);
      append_table(&out, rows, "  ");
    }
    TN_RELEASE(rows);
  }
  if (as_json) {
    char *text = cJSON_Print(json);
    if (!text)
      fatal("out of memory");
    append_format(&out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(json);
  }
  bool has_worked = to_standard_output(buffer_text(&out), NULL);
  TN_RELEASE(out);
  return has_worked;
}

static const struct topic *find_topic(const char *name) {
  suggestion search = {.wanted = tn_str(name)};
  for (size_t i = 0; i < TN_COUNT(topics); i++) {
    if (strcmp(name, topics[i].name) == 0)
      return &topics[i];
    suggest(&search, topics[i].name);
  }
  if (search.best)
    print_error("there is no list of '%s'; did you mean '%s'?", name, search.best);
  else
    print_error("there is no list of '%s'; `tenon list --help` names them", name);
  return NULL;
}

int list_command(const string_list *arguments) {
  static const flag own_flags[] = {{"json", FLAG_SWITCH, 0, .help = "write JSON"}, {0}};
  bool as_json = false;
  project project = {0};
  command_line line = {
      .usage = "tenon list [plugins|passes|pipelines|dialects|analyses|rules|targets|listeners]",
      .summary = "Shows what there is, and which file it comes from.",
      .groups = (const flag_group[]){{"Flags", own_flags, &as_json},
                                     {"Plugins", project_flags, &project},
                                     {0}},
      .most_operands = 1};
  if (read_command_line(&line, arguments)) {
    const struct topic *only = line.operands.count ? find_topic(line.operands.items[0]) : NULL;
    line.status = status_of((only || !line.operands.count) &&
                            project_open(&project, PROJECT_FINDS_CONFIG | PROJECT_UNCHECKED) &&
                            list_topics(&project, only, as_json));
  }
  project_close(&project);
  release_command_line(&line);
  return line.status;
}
