// Taking one input through a pipeline to its output, as `opt`, `run` and `watch` do.
#ifndef TENON_CLI_COMPILE_H
#define TENON_CLI_COMPILE_H

#include "cli/debug/debugging.h"
#include "cli/debug/reproducers.h"
#include "cli/project.h"
#include "pipeline/command.h"

typedef enum diagnostics_check { CHECK_NONE, CHECK_ALL, CHECK_ONLY_EXPECTED } diagnostics_check;
typedef enum verbosity { SHOW_DEFAULT, SHOW_ERRORS, SHOW_WARNINGS, SHOW_REMARKS } verbosity;

// It starts as COMPILE_DEFAULTS, and is set by the flags.
typedef struct compile_settings {
  int64_t threads; // 0 for one per core
  bool has_one_thread;
  bool verifies_each, verifies_round_trip;
  const char *split_marker, *output_split_marker;
  int diagnostics_check, verbosity;
  bool hides_notes;
  const char *depfile;

  bool writes_generic, writes_locations, writes_local_scope;
  int64_t element_limit; // negative for none

  debug_settings debug;
  reproducer_flags reproducer;
  bool ignored;
} compile_settings;

#define COMPILE_DEFAULTS                                                                           \
  { .verifies_each = true, .element_limit = -1 }

extern const flag compile_flags[], writing_flags[];

// The groups of flags of a command that compiles.
// clang-format off
#define COMPILE_FLAG_GROUPS(settings)                                                              \
  {"Running", compile_flags, (settings)},                                                          \
  {"Writing IR", writing_flags, (settings)},                                                       \
  {"Looking inside", debug_flags, &(settings)->debug}
// clang-format on

typedef struct compilation {
  const compile_settings *settings;
  const project *project;
  const tn_pipeline *pipeline; // NULL if the input is a reproducer
  const char *input;           // "-" for standard input
  const char *output;          // NULL or "-" for standard output
  unsigned threads;            // in place of the settings', unless it is 0
  buffer *log;                 // gets what would go to standard error; or NULL
  bool is_last;                // the process ends after it, so the IR need not be freed

  bool is_one_of_many; // so the caller reports the statistics and the profile
  profile *profile;
} compilation;

// False, with a report, if the flags do not fit each other or the plugins.
bool check_compile_settings(const compile_settings *settings, const project *project);

// False, with a report, on error; an output file is then as it was.
bool compile(const compilation *self);

// Writes the file of --depfile, if that was given. False, with a report, on error.
bool write_depfile(const compile_settings *settings, const project *project, const char *target,
                   const char *const *inputs, size_t input_count);

// The pipeline of a reproducer, for the caller to destroy, and its settings. NULL, with a report,
// on error.
tn_pipeline *take_reproducer(tn_op *module, const project *project, reproducer_settings *settings);
// Writes the module with the pipeline, which stands in for that of `reproducer`.
bool write_reproducer(tn_op *module, const tn_pipeline *pipeline, reproducer_settings reproducer,
                      const compile_settings *settings, tn_sink sink, void *data);

// What locations call the input.
const char *input_name(const char *input);
// Adds the whole of a file, or of standard input for "-". Gives what went wrong, or NULL.
const char *append_input(buffer *text, const char *input);
unsigned thread_limit(const compile_settings *settings);
tn_write_options write_options_of(const compile_settings *settings);
// Writes the result as the flags ask. False if `sink` stopped it.
bool write_module(const compile_settings *settings, tn_op *module, tn_sink sink, void *data);

#endif
