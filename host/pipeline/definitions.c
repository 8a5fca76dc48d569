// Registering passes, analyses, pipelines and instrumentations.
#include "pipeline/plan.h"

static bool check_name(tn_plugin *plugin, const char *kind, const char *name) {
  return (name && *name && !strpbrk(name, " ,(){}=")) ||
         plugin_fail(plugin, "a %s needs a name, without spaces, commas or brackets", kind);
}

static bool register_copy(tn_plugin *plugin, const char *kind, const char *name, const void *copy) {
  return check_name(plugin, kind, name) && plugin_register(plugin, kind, name, copy, NULL);
}

static const tn_option_def *option_at(const tn_pass_def *pass, size_t index) {
  return (const tn_option_def *)((const char *)pass->options + index * pass->option_def_size);
}

static bool check_option(tn_plugin *plugin, const tn_pass_def *pass, const tn_option_def *option) {
  if (option->type > TN_OPTION_STRING_LIST)
    return plugin_fail(plugin, "option '%s' of pass '%s' has no known type", option->name,
                       pass->name);
  if (option->type == TN_OPTION_ENUM && !(option->cases && *option->cases))
    return plugin_fail(plugin, "option '%s' of pass '%s' is an enum without cases", option->name,
                       pass->name);
  return check_name(plugin, "pass option", option->name);
}

bool tn_register_pass(tn_plugin *plugin, const tn_pass_def *pass) {
  const tn_pass_def *given = plugin_copy_definition(plugin, pass, sizeof *pass);
  if (!given->option_def_size)
    return plugin_fail(plugin, "the table of a pass must start with TN_PASS_SIZES");
  if (!check_name(plugin, "pass", given->name))
    return false;
  if (!given->run)
    return plugin_fail(plugin, "pass '%s' has no `run`", given->name);

  size_t option_count = 0;
  while (given->options && option_at(given, option_count)->name)
    option_count++;
  pass_record *record = tn_allocate(1, sizeof *record + (option_count + 1) * sizeof(tn_option_def));
  tn_option_def *options = (tn_option_def *)(record + 1);
  *record = (pass_record){*given, pass, option_count, 0};
  record->definition.options = options;
  record->definition.title = given->title ? given->title : given->name;
  record->definition.summary = given->summary ? given->summary : "";
  while (given->statistics && given->statistics[record->statistic_count].name)
    record->statistic_count++;
  bool is_valid = true;
  for (size_t i = 0; i < option_count; i++) {
    memcpy(&options[i], option_at(given, i), MIN(given->option_def_size, sizeof *options));
    is_valid &= check_option(plugin, given, &options[i]);
  }
  return plugin_register(plugin, "pass", given->name, record, tn_free) && is_valid;
}

bool tn_register_analysis(tn_plugin *plugin, const tn_analysis_def *analysis) {
  const tn_analysis_def *copy = plugin_copy_definition(plugin, analysis, sizeof *analysis);
  return register_copy(plugin, "analysis", copy->name, copy);
}

bool tn_register_analysis_group(tn_plugin *plugin, const tn_analysis_group_def *group) {
  const tn_analysis_group_def *copy = plugin_copy_definition(plugin, group, sizeof *group);
  return register_copy(plugin, "analysis-group", copy->name, copy) &&
         (copy->default_analysis ||
          plugin_fail(plugin, "analysis group '%s' has no default", copy->name));
}

bool tn_register_pipeline(tn_plugin *plugin, const tn_pipeline_def *pipeline) {
  const tn_pipeline_def *copy = plugin_copy_definition(plugin, pipeline, sizeof *pipeline);
  return register_copy(plugin, "pipeline", copy->name, copy) &&
         (copy->passes || plugin_fail(plugin, "pipeline '%s' has no `passes`", copy->name));
}

bool tn_register_instrumentation(tn_plugin *plugin, const tn_instrumentation_def *hooks) {
  const tn_instrumentation_def *copy = plugin_copy_definition(plugin, hooks, sizeof *hooks);
  return register_copy(plugin, "instrumentation", copy->name, copy);
}
