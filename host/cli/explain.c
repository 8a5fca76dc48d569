// tenon explain: what a name stands for in this project.
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/project.h"
#include "pipeline/command.h"

static bool explain_pipeline(const tn_pipeline_options *options, const char *name) {
  tn_pipeline *pipeline =
      strchr(name, '(') ? tn_pipeline_parse(options, name) : tn_pipeline_named(options, name);
  if (!pipeline)
    return false;
  tenon_pipeline_describe(pipeline, PIPELINE_PLAN, to_standard_output, NULL);
  to_standard_output(tn_str("\nas text: "), NULL);
  tn_pipeline_write(pipeline, to_standard_output, NULL);
  tn_pipeline_destroy(pipeline);
  return to_standard_output(tn_str("\n"), NULL);
}

static bool explain_pass(const tn_pipeline_options *options, const char *name) {
  return tenon_pass_describe(options, name, to_standard_output, NULL);
}

// In the order in which a pipeline looks a name up.
static const struct subject {
  const char *kind; // of an entry of the registry
  bool has_sections; // a section of the config defines one too
  bool (*explain)(const tn_pipeline_options *options, const char *name);
} subjects[] = {
    {"pipeline", true, explain_pipeline},
    {"pass", false, explain_pass},
};

static bool explain(const project *project, const char *name) {
  tn_pipeline_options options = project_pipeline_options(project);
  for (const struct subject *subject = subjects; subject < subjects + TN_COUNT(subjects); subject++)
    if (tn_snapshot_find(project->snapshot, subject->kind, tn_str(name)).count ||
        (subject->has_sections && tn_config_find(project->config, subject->kind, name)))
      return subject->explain(&options, name);
  return explain_pipeline(&options, name); // it is pipeline text, or this names the nearest
}

int explain_command(const string_list *arguments) {
  project project = {0};
  command_line line = {
      .usage = "tenon explain NAME",
      .summary = "Shows a pass's options, or the merged plan of a pipeline or of pipeline text.",
      .groups = (const flag_group[]){{"Plugins", project_flags, &project}, {0}},
      .least_operands = 1,
      .most_operands = 1};
  if (read_command_line(&line, arguments))
    line.status = status_of(project_open(&project, PROJECT_FINDS_CONFIG) &&
                            explain(&project, line.operands.items[0]));
  project_close(&project);
  release_command_line(&line);
  return line.status;
}
