#include "cli/debug/debugging.h"

#include <tenon/registry.h>

#include "cli/console.h"
#include "pipeline/command.h"

#define SETTING(member) offsetof(debug_settings, member)

const flag debug_flags[] = {
    {"print-ir-diff", FLAG_SWITCH, SETTING(shows_diffs), .help = "show what each pass changed"},
    {"mlir-print-ir-before", FLAG_LIST, SETTING(before), "PASS,...",
     .help = "show the IR before these passes"},
    {"mlir-print-ir-after", FLAG_LIST, SETTING(after), "PASS,...",
     .help = "show the IR after these passes"},
    {"mlir-print-ir-before-all", FLAG_SWITCH, SETTING(before_all), .help = "before each pass"},
    {"mlir-print-ir-after-all", FLAG_SWITCH, SETTING(after_all), .help = "after each pass"},
    {"mlir-print-ir-after-change", FLAG_SWITCH, SETTING(only_on_change),
     .help = "after a pass only if it changed something"},
    {"mlir-print-ir-after-failure", FLAG_SWITCH, SETTING(only_on_failure),
     .help = "after a pass only if it failed"},
    {"mlir-print-ir-module-scope", FLAG_SWITCH, SETTING(has_module_scope),
     .help = "show the whole module each time"},
    {"mlir-print-ir-tree-dir", FLAG_TEXT, SETTING(tree_folder), "FOLDER",
     .help = "put each dump in a file of its own"},
    {"dump-pass-pipeline", FLAG_SWITCH, SETTING(dumps_pipeline),
     .help = "show the merged pipeline"},
    {"mlir-timing", FLAG_SWITCH, SETTING(shows_timing), .help = "show the time of each pass"},
    {"mlir-timing-display", FLAG_CHOICE, SETTING(timing_display), "list|tree",
     .help = "summed by name, or as the pipeline is nested"},
    {"mlir-output-format", FLAG_CHOICE, SETTING(timing_format), "text|json",
     .help = "the format of the times"},
    {"trace", FLAG_TEXT, SETTING(trace_file), "FILE",
     .help = "write each thread's timeline, for Perfetto"},
    {"mlir-pass-statistics", FLAG_SWITCH, SETTING(shows_statistics),
     .help = "show what each pass counted"},
    {"mlir-pass-statistics-display", FLAG_CHOICE, SETTING(statistics_display), "list|pipeline",
     .help = "summed by pass, or as the pipeline is nested"},
    {"pass-timeout", FLAG_SECONDS, SETTING(timeout), "SECONDS",
     .help = "end with status 3 if a pass takes longer on one op"},
    {0},
};

static bool check_pass_names(const string_list *lists, const tn_pipeline_options *options) {
  TN_FOR_EACH (list, *lists)
    for (const char *at = *list; *at; at += *at == ',') {
      tn_string name = {at, strcspn(at, ",")};
      at += name.size;
      if (tn_snapshot_find(options->snapshot, "pass", name).count)
        continue;
      const char *nearest = tenon_nearest_pass(options, name);
      if (nearest && !tn_string_is(name, nearest))
        return print_error("there is no pass '%.*s' to show the IR at; did you mean '%s'?",
                           TN_STRING_ARGS(name), nearest);
      return print_error("there is no pass '%.*s' to show the IR at", TN_STRING_ARGS(name));
    }
  return true;
}

bool check_debug_settings(const debug_settings *self, const tn_pipeline_options *options) {
  return check_pass_names(&self->before, options) && check_pass_names(&self->after, options);
}

void append_report_title(buffer *out, const char *title) {
  enum { WIDTH = 80 };
  static const char rule[] =
      "===-------------------------------------------------------------------------===\n";
  append(out, rule);
  append_spaces(out, (WIDTH - strlen(title)) / 2);
  append_format(out, "%s\n%s", title, rule);
}

void report_statistics(const debug_settings *self, const tn_pipeline *pipeline) {
  if (!self->shows_statistics || !pipeline)
    return;
  buffer out = {0};
  append_report_title(&out, "... Pass statistics report ...");
  tenon_pipeline_describe(pipeline,
                          self->statistics_display == DISPLAY_LIST ? PIPELINE_STATISTICS_LIST
                                                                   : PIPELINE_STATISTICS,
                          append_sink, &out);
  append_char(&out, '\n');
  to_standard_error(buffer_text(&out), NULL);
  TN_RELEASE(out);
}
