// The flags that show what a pipeline does, and the instrumentations behind them.
#ifndef TENON_CLI_DEBUG_DEBUGGING_H
#define TENON_CLI_DEBUG_DEBUGGING_H

#include <tenon/pipeline.h>

#include "cli/flags.h"

typedef enum report_display { DISPLAY_DEFAULT, DISPLAY_LIST, DISPLAY_NESTED } report_display;
typedef enum report_format { FORMAT_DEFAULT, FORMAT_TEXT, FORMAT_JSON } report_format;

// It starts as {0}.
typedef struct debug_settings {
  string_list before, after; // each entry is a list of passes, with commas between
  bool before_all, after_all, only_on_change, only_on_failure, has_module_scope;
  const char *tree_folder;
  bool shows_diffs;

  bool dumps_pipeline;
  bool shows_timing, shows_statistics;
  int timing_display, timing_format, statistics_display;
  const char *trace_file;
  double timeout;
} debug_settings;

extern const flag debug_flags[];

// False, with a report, if a flag names a pass that there is not.
bool check_debug_settings(const debug_settings *self, const tn_pipeline_options *options);

// Writes the report of --mlir-pass-statistics, if that was given.
void report_statistics(const debug_settings *self, const tn_pipeline *pipeline);

// The banner of such a report.
void append_report_title(buffer *out, const char *title);

// ---- dumps.c

typedef struct dump_request {
  const debug_settings *settings;
  tn_write_options options;
  bool is_coloured;
} dump_request;

// Each of these has no hooks if its flags were not given. The request must outlast the run.
tn_instrumentation_def dump_instrumentation(const dump_request *request);
tn_instrumentation_def diff_instrumentation(const dump_request *request);

// ---- profile.c

// The times of any number of runs, on any threads. NULL stands for one that was not asked for.
typedef struct profile profile;

profile *profile_create(const debug_settings *settings);
tn_instrumentation_def profile_instrumentation(profile *self);
// For the work around a pipeline: `profile_phase(self, "Parser", start)`, where `start` was
// `profile_clock()`. The title must outlast the profile.
uint64_t profile_clock(void);
void profile_phase(profile *self, const char *title, uint64_t start);
// Writes the report and the trace, and frees the profile. False, with a report, on error.
bool profile_finish(profile *self);

#endif
