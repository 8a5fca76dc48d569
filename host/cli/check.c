// tenon check: finds what is wrong with a project, without running a pipeline.
#include <tenon/conversion.h>
#include <tenon/ir.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/project.h"
#include "pipeline/command.h"
#include "registry/entries.h"
#include "rewrite/rule_check.h"
#include "text/check_dialect.h"

static bool has_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  return dot && strcmp(dot, suffix) == 0;
}

static tn_context *create_context(void) {
  tn_context *context = tn_context_create();
  tn_context_set_diagnostic_handler(context, print_diagnostic, NULL);
  return context;
}

// IR, or rules.
static bool check_text(const char *path) {
  tn_context *context = create_context();
  bool is_valid;
  if (has_suffix(path, ".rules")) {
    is_valid = tenon_check_rule_file(context, path);
    if (is_valid)
      printf("%s: no rule was found to be wrong\n", path);
  } else {
    tn_op *module = tn_read_file(context, path);
    is_valid = module && tn_verify(module);
  }
  tn_context_destroy(context);
  return is_valid;
}

// The rules of the bundled plugins are left out, unless their files are named.
static bool check_rule_sets(const project *self) {
  string_list named = {0};
  TN_FOR_EACH (path, self->plugin_paths)
    if (*path)
      TN_PUSH(named, absolute_path(tn_str(*path)));
  char *library = tenon_library_folder(), *bundled = format_string("%s/tenon/plugins/", library);
  tn_context *context = create_context();
  bool is_valid = true;
  tn_entries entries = tn_snapshot_entries(self->snapshot, "rules");
  TN_FOR_EACH (entry, entries) {
    const char *path = tn_plugin_path(entry->plugin);
    if (strncmp(path, bundled, strlen(bundled)) != 0 || string_list_has(&named, path))
      is_valid &= tenon_check_rule_entry(context, entry);
  }
  tn_context_destroy(context);
  tn_free(bundled);
  tn_free(library);
  string_list_release(&named);
  return is_valid;
}

static bool check_dialects(const project *self) {
  tn_context *context = create_context();
  bool is_valid = true;
  tn_entries entries = tn_snapshot_entries(self->snapshot, "dialect");
  TN_FOR_EACH (entry, entries)
    is_valid &= tenon_check_dialect(context, entry->name, tn_plugin_path(entry->plugin));
  tn_context_destroy(context);
  return is_valid;
}

static bool check_targets(const project *self) {
  tn_context *context = create_context();
  bool is_valid = true;
  for (const tn_config_section *section = NULL;
       (section = tn_config_next(self->config, "target", section));) {
    tn_legalizer *legalizer = tn_legalizer_from_config(context, section);
    is_valid &= legalizer != NULL;
    if (legalizer)
      tn_legalizer_destroy(legalizer);
  }
  tn_context_destroy(context);
  return is_valid;
}

static size_t count_pipelines(const project *self) {
  size_t count = tn_snapshot_entries(self->snapshot, "pipeline").count;
  for (const tn_config_section *section = NULL;
       (section = tn_config_next(self->config, "pipeline", section));)
    count++;
  return count;
}

static bool check_project(project *self, const string_list *texts, bool checks_rule_sets) {
  if (!project_read_config(self, PROJECT_FINDS_CONFIG) || !project_find_plugins(self, 0))
    return false;
  tn_pipeline_options options = project_pipeline_options(self);
  bool is_valid = tenon_snapshot_check(self->snapshot, print_diagnostic, NULL) &&
                  check_dialects(self) && tenon_config_check(&options, true) && check_targets(self);
  is_valid = is_valid && (!checks_rule_sets || check_rule_sets(self));
  TN_FOR_EACH (path, *texts)
    is_valid &= check_text(*path);
  if (is_valid)
    printf("%zu plugins and %zu pipelines are in order\n",
           tn_snapshot_plugins(self->snapshot).count, count_pipelines(self));
  return is_valid;
}

static bool check_files(project *self, const command_line *line) {
  string_list texts = {0};
  bool is_valid = true;
  TN_FOR_EACH (path, line->operands) {
    if (has_suffix(*path, ".so"))
      string_list_add(&self->plugin_paths, *path);
    else if (!has_suffix(*path, ".ini"))
      string_list_add(&texts, *path);
    else if (self->config_path)
      is_valid = print_error("a project has one INI file; check '%s' separately", *path);
    else
      self->config_path = *path;
  }
  is_valid =
      is_valid && check_project(self, &texts, !texts.count || texts.count < line->operands.count);
  string_list_release(&texts);
  return is_valid;
}

int check_command(const string_list *arguments) {
  project project = {0};
  command_line line = {
      .usage = "tenon check [FILE...]",
      .summary = "Checks the project's INI file, plugins and rule files. A FILE is one more of\n"
                 "these (.ini, .so, .rules), or else IR, which is read and verified.",
      .groups = (const flag_group[]){{"Plugins", project_flags, &project}, {0}},
      .most_operands = SIZE_MAX};
  if (read_command_line(&line, arguments))
    line.status = status_of(check_files(&project, &line));
  project_close(&project);
  release_command_line(&line);
  return line.status;
}
