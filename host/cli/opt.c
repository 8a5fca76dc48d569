// tenon-opt: mlir-opt's command line.
#include <unistd.h>

#include "cli/commands.h"
#include "cli/compile.h"
#include "cli/console.h"
#include "pipeline/command.h"
#include "pipeline/config.h"

typedef struct opt_settings {
  const char *output, *pipeline;
  bool shows_dialects, lists_passes;
} opt_settings;

static const flag opt_flags[] = {
    {"o", FLAG_TEXT, offsetof(opt_settings, output), "FILE",
     .help = "write here, and not to standard output"},
    {"pass-pipeline", FLAG_TEXT, offsetof(opt_settings, pipeline), "TEXT",
     .help = "run a pipeline such as 'builtin.module(func.func(cse),symbol-dce)'"},
    {"p", FLAG_TEXT, offsetof(opt_settings, pipeline), "TEXT", .help = "the same"},
    {"show-dialects", FLAG_SWITCH, offsetof(opt_settings, shows_dialects),
     .help = "list the dialects"},
    {"list-passes", FLAG_SWITCH, offsetof(opt_settings, lists_passes), .help = "list the passes"},
    {0},
};

// Of mlir-opt's own flags, those that Tenon lacks. They are no misspellings of the others.
static const char *const missing_flags[] = {
    "elide-resource-data-from-bytecode",
    "emit-bytecode",
    "emit-bytecode-version",
    "irdl-file",
    "log-actions-to",
    "log-mlir-actions-filter",
    "mlir-debug-counter",
    "mlir-elide-resource-strings-if-larger",
    "mlir-enable-debugger-hook",
    "mlir-pretty-debuginfo",
    "mlir-print-debug-counter",
    "mlir-print-elementsattrs-with-hex-if-larger",
    "mlir-print-op-on-diagnostic",
    "mlir-print-skip-regions",
    "mlir-print-stacktrace-on-diagnostic",
    "mlir-print-unique-ssa-ids",
    "mlir-print-value-users",
    "mlir-use-nameloc-as-prefix",
    "mlir-very-unsafe-disable-verifier-on-parsing",
    "no-implicit-module",
};

static void append_pass_row(const char *name, const char *summary, void *out) {
  char *flag = format_string("--%s", name);
  append_help_row(out, flag, summary);
  tn_free(flag);
}

static void append_passes(buffer *out, const tn_pipeline_options *options) {
  append(out, "Passes and pipelines, as --NAME or --NAME='option=value ...':\n");
  tenon_visit_summaries(options, append_pass_row, out);
}

static void append_dialects(buffer *out, const tn_snapshot *snapshot) {
  string_list names = {0};
  string_list_add(&names, "builtin");
  tn_entries dialects = tn_snapshot_entries(snapshot, "dialect");
  TN_FOR_EACH (dialect, dialects)
    string_list_add(&names, dialect->name);
  string_list_sort(&names);
  TN_FOR_EACH (name, names)
    append_format(out, "%s%s", name == names.items ? "Available Dialects: " : ",", *name);
  append_char(out, '\n');
  string_list_release(&names);
}

static bool answer_question(const command_line *line, const opt_settings *own,
                            const tn_pipeline_options *options) {
  buffer out = {0};
  if (line->wants_help) {
    append_help(&out, line);
    append_char(&out, '\n');
  }
  if (line->wants_help || own->lists_passes)
    append_passes(&out, options);
  if (own->shows_dialects)
    append_dialects(&out, options->snapshot);
  bool has_worked = to_standard_output(buffer_text(&out), NULL);
  TN_RELEASE(out);
  return has_worked;
}

static bool is_from_plugin(const tn_snapshot *snapshot, tn_string name) {
  return tn_snapshot_find(snapshot, "pass", name).count ||
         tn_snapshot_find(snapshot, "pipeline", name).count;
}

static bool check_pass_flag(const command_line *line, const tn_pipeline_options *options,
                            const char *argument) {
  suggestion search = {.wanted = flag_name(argument)};
  char *name = copy_string(search.wanted);
  bool is_known = is_from_plugin(options->snapshot, search.wanted) ||
                  tn_config_find(options->config, "pipeline", name);
  tn_free(name);
  if (is_known)
    return true;
  for (size_t i = 0; i < TN_COUNT(missing_flags); i++)
    if (tn_string_is(search.wanted, missing_flags[i]))
      return print_error("Tenon does not have mlir-opt's flag '--%s'", missing_flags[i]);
  const char *nearest_pass = tenon_nearest_pass(options, search.wanted);
  if (nearest_pass)
    suggest(&search, nearest_pass);
  suggest_flags(line, &search);
  return refuse_flag(search.wanted, search.best);
}

static tn_pipeline *build_pipeline(const command_line *line, const opt_settings *own,
                                   const tn_pipeline_options *options) {
  TN_FOR_EACH (argument, line->unknown_flags)
    if (!check_pass_flag(line, options, argument->data))
      return NULL;
  if (!own->pipeline)
    return tenon_pipeline_from_flags(options, TN_AS(tn_strings, line->unknown_flags));
  if (!line->unknown_flags.count)
    return tn_pipeline_parse(options, own->pipeline);
  print_error("%s cannot be used with --pass-pipeline; add it to the pipeline",
              line->unknown_flags.items[0].data);
  return NULL;
}

// The stock file is read only on demand, so other runs neither pay for it nor depend on it.
static bool offer_stock_pipelines(const command_line *line, const opt_settings *own,
                                  project *project) {
  bool is_wanted = line->wants_help || own->lists_passes;
  TN_FOR_EACH (argument, line->unknown_flags)
    is_wanted |= !is_from_plugin(project->snapshot, flag_name(argument->data));
  return !is_wanted || project->config || project->has_no_default_plugins ||
         project_read_config(project, PROJECT_READS_STOCK);
}

static bool optimize(const command_line *line, const opt_settings *own, const project *project,
                     const compile_settings *settings) {
  tn_pipeline_options options = project_pipeline_options(project);
  if (line->wants_help || own->lists_passes || own->shows_dialects)
    return answer_question(line, own, &options);
  if (!check_compile_settings(settings, project))
    return false;
  bool runs_reproducer = settings->reproducer.runs_reproducer;
  tn_pipeline *pipeline = build_pipeline(line, own, &options);
  if (!pipeline)
    return false;
  const char *input = line->operands.count ? line->operands.items[0] : "-";
  if (!line->operands.count && isatty(STDIN_FILENO))
    to_standard_error(tn_str("(reading IR from the terminal; end it with Ctrl-D)\n"), NULL);
  compilation job = {settings, project,     runs_reproducer ? NULL : pipeline,
                     input,    own->output, .is_last = true};
  bool has_worked = runs_reproducer && (own->pipeline || line->unknown_flags.count)
                        ? print_error("--run-reproducer takes its passes from the input alone")
                        : compile(&job) && write_depfile(settings, project, own->output, &input, 1);
  tn_pipeline_destroy(pipeline);
  return has_worked;
}

int opt_command(const string_list *arguments) {
  opt_settings own = {0};
  project project = {0};
  compile_settings settings = COMPILE_DEFAULTS;
  command_line line = {
      .usage = "tenon-opt [FILE] [FLAGS]",
      .summary = "Reads MLIR from FILE or standard input, runs passes on it, and writes it out.",
      .groups = (const flag_group[]){{"Flags", opt_flags, &own},
                                     {"Plugins", project_flags, &project},
                                     COMPILE_FLAG_GROUPS(&settings),
                                     {"Reproducers", reproducing_flags, &settings.reproducer},
                                     {0}},
      .most_operands = 1,
      .keeps_unknown_flags = true};
  if (read_command_line(&line, arguments))
    line.status =
        status_of(project_open(&project, 0) && offer_stock_pipelines(&line, &own, &project) &&
                  optimize(&line, &own, &project, &settings));
  project_close(&project);
  release_command_line(&line);
  return line.status;
}
