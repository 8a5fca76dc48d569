// tenon explain: what a name stands for in this project.
#include <tenon/conversion.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/project.h"
#include "pipeline/command.h"

static bool explain_pipeline(const tn_pipeline_options *options, const char *name) {
  tn_pipeline *pipeline = build_chosen_pipeline((pipeline_choice){.name = name}, options);
  if (!pipeline)
    return false;
  tenon_pipeline_describe(pipeline, PIPELINE_PLAN, to_standard_output, NULL);
  to_standard_output(tn_str("\nas text: "), NULL);
  tn_pipeline_write(pipeline, to_standard_output, NULL);
  tn_pipeline_destroy(pipeline);
  return to_standard_output(tn_str("\n"), NULL);
}

static bool explain_target(const tn_config_section *target, bool as_graphviz) {
  tn_context *context = tn_context_create();
  tn_context_set_diagnostic_handler(context, print_diagnostic, NULL);
  tn_legalizer *legalizer = tn_legalizer_from_config(context, target);
  bool has_worked =
      legalizer && tn_legalizer_explain(legalizer, as_graphviz, to_standard_output, NULL);
  if (legalizer)
    tn_legalizer_destroy(legalizer);
  tn_context_destroy(context);
  return has_worked;
}

// A target may share its name with a pipeline or a pass, and `target.NAME` then means the target.
static bool explain(const project *project, const char *name, bool as_graphviz) {
  static const char target_prefix[] = "target.";
  tn_pipeline_options options = project_pipeline_options(project);
  bool is_pipeline = tn_config_find(project->config, "pipeline", name) ||
                     tn_snapshot_find(project->snapshot, "pipeline", tn_str(name)).count;
  bool is_pass = !is_pipeline && tn_snapshot_find(project->snapshot, "pass", tn_str(name)).count;
  size_t prefix_size =
      strncmp(name, target_prefix, strlen(target_prefix)) ? 0 : strlen(target_prefix);
  const tn_config_section *target = tn_config_find(project->config, "target", name + prefix_size);
  if (target && (as_graphviz || !(is_pipeline || is_pass)))
    return explain_target(target, as_graphviz);
  if (as_graphviz || prefix_size)
    return print_error("the project has no [target.%s]", name + prefix_size);
  return is_pass ? tenon_pass_describe(&options, name, to_standard_output, NULL)
                 : explain_pipeline(&options, name);
}

static const flag explain_flags[] = {
    {"dot", FLAG_SWITCH, 0, .help = "write a target's graph for Graphviz"},
    {0},
};

int explain_command(const string_list *arguments) {
  project project = {0};
  bool as_graphviz = false;
  command_line line = {
      .usage = "tenon explain NAME",
      .summary = "Shows a pass's options, the merged plan of a pipeline or of pipeline text, or\n"
                 "a target's legalization graph.",
      .groups = (const flag_group[]){{"Flags", explain_flags, &as_graphviz},
                                     {"Plugins", project_flags, &project},
                                     {0}},
      .least_operands = 1,
      .most_operands = 1};
  if (read_command_line(&line, arguments))
    line.status = status_of(project_open(&project, PROJECT_FINDS_CONFIG) &&
                            explain(&project, line.operands.items[0], as_graphviz));
  project_close(&project);
  release_command_line(&line);
  return line.status;
}
