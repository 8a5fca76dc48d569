// What the tenon command needs of pipelines, beyond the SDK.
#ifndef TENON_PIPELINE_COMMAND_H
#define TENON_PIPELINE_COMMAND_H

#include <tenon/pipeline.h>

#include "support/memory.h"

// ---- Building

// A pipeline on a module, from flags such as `--canonicalize=max-iterations=2`.
HOST_API tn_pipeline *tenon_pipeline_from_flags(const tn_pipeline_options *options,
                                                tn_strings flags);

// The pass or pipeline that `name` may be a misspelling of, or NULL.
HOST_API const char *tenon_nearest_pass(const tn_pipeline_options *options, tn_string name);

// Checks the config's pipelines, options and analyses against the plugins. A thorough check also
// initializes each pass.
HOST_API bool tenon_config_check(const tn_pipeline_options *options, bool is_thorough);

// ---- Describing

typedef enum pipeline_style {
  PIPELINE_DUMP,       // as --dump-pass-pipeline
  PIPELINE_REPRODUCER, // on one line, as in a reproducer
  PIPELINE_PLAN,       // with the file and line of each pass and setting
  PIPELINE_STATISTICS, // the counts of all its runs, under each pass
  PIPELINE_STATISTICS_LIST,
} pipeline_style;

HOST_API void tenon_pipeline_describe(const tn_pipeline *pipeline, pipeline_style style,
                                      tn_sink sink, void *data);

// Writes a pass's summary, plugin, options and statistics. False, with a report, on error.
HOST_API bool tenon_pass_describe(const tn_pipeline_options *options, const char *name,
                                  tn_sink sink, void *data);

// Calls `visit` for each pass and then for each pipeline, loading their plugins.
HOST_API void
tenon_visit_summaries(const tn_pipeline_options *options,
                      void (*visit)(const char *name, const char *summary, void *data), void *data);

// The pass of a TN_STEP_PASS with its options, as pipeline text.
HOST_API const char *tenon_step_text(const tn_step *step);

// ---- Stages
//
// A pipeline can be cut between any two of its stages, and running the parts one after the other
// gives what running the whole does. A stage is a pass, or a nest that cannot be cut.

HOST_API size_t tenon_pipeline_stage_count(const tn_pipeline *pipeline);
// The name of a stage's pass, or the anchor of a nest.
HOST_API const char *tenon_pipeline_stage_name(const tn_pipeline *pipeline, size_t stage);
// The stages from `first` up to `end`, as a pipeline for the caller to destroy.
HOST_API tn_pipeline *tenon_pipeline_slice(const tn_pipeline *pipeline, size_t first, size_t end);
// How many stages at its start `pipeline` has taken over, unchanged, from the `previous` of its
// options. It is 0 if a dialect or an analysis has changed.
HOST_API size_t tenon_pipeline_unchanged_stages(const tn_pipeline *pipeline,
                                                const tn_pipeline *previous);

// ---- Reproducers

typedef struct reproducer_settings {
  const char *pipeline;
  bool has_one_thread, verifies_each;
} reproducer_settings;

// Takes the settings out of the file that the module was read from; they last as long as its
// context. False, with a report, if it is no reproducer.
HOST_API bool tenon_reproducer_take(tn_op *module, reproducer_settings *settings);
// Writes the module with the settings. Of `flags`, it heeds those that lose nothing.
HOST_API bool tenon_reproducer_write(tn_op *module, const reproducer_settings *settings,
                                     uint32_t flags, tn_sink sink, void *data);

// tn_verify without its reports.
HOST_API bool tenon_is_valid(tn_op *op);

// ---- For a signal handler. None of these allocates or waits.

// Where the calling thread keeps the pass that it is in, or NULL.
HOST_API tn_pass *const *tenon_running_pass(void);
// Writes "pass 'cse' of plugin transforms 1.0 (FILE) on 'func.func' @f", and gives the op's place.
HOST_API tn_position tenon_describe_pass(const tn_pass *pass, char *out, size_t size);
// Whether it is at work on an op, and not being initialized or released.
HOST_API bool tenon_pass_is_at_work(const tn_pass *pass);
// Writes what the pass's thread has printed or reported, and is holding back until its turn.
HOST_API void tenon_write_held_text(const tn_pass *pass, tn_sink sink, void *data);

#endif
