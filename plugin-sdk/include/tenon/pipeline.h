// Building and running pipelines, for embedders; and naming them, for plugins.
#ifndef TENON_PIPELINE_H
#define TENON_PIPELINE_H

#include <tenon/config.h>
#include <tenon/instrumentation.h>
#include <tenon/text.h>

// A list of passes under a name, which then serves as a pass. It must last until the plugin is
// unloaded.
typedef struct tn_pipeline_def {
  size_t size;
  const char *name;
  const char *summary;
  const char *passes; // "inline,func.func(cse)"
  const char *op;     // that it runs on, and nests itself under; NULL for the op where it is used
} tn_pipeline_def;

// Call it from the plugin's entry. The manifest lists it as "pipeline:NAME".
TN_API bool tn_register_pipeline(tn_plugin *plugin, const tn_pipeline_def *pipeline);

typedef struct tn_pipeline_options {
  size_t size;
  struct tn_snapshot *snapshot;  // the plugins to use, or NULL for the present; it is retained
  const tn_config *config;       // or NULL; the pipeline retains it
  tn_diagnostic_handler handler; // is told what is wrong with the pipeline; or NULL
  void *handler_data;
  const tn_pipeline *previous; // or NULL; its unchanged passes are not initialized anew
} tn_pipeline_options;

// Builds a pipeline from text such as `builtin.module(func.func(cse),symbol-dce)`: loads its
// plugins, merges its nested pipelines and initializes its passes. NULL, with a report, on error.
// A pipeline is immutable, belongs to no context, and may be run on many threads at once.
TN_API tn_pipeline *tn_pipeline_parse(const tn_pipeline_options *options, const char *text);
// The same for a pipeline that the config or a plugin names, on a module.
TN_API tn_pipeline *tn_pipeline_named(const tn_pipeline_options *options, const char *name);
TN_API void tn_pipeline_destroy(tn_pipeline *pipeline);

// Writes the merged pipeline with all its options, as text that reads back the same.
TN_API void tn_pipeline_write(const tn_pipeline *pipeline, tn_sink sink, void *data);

enum {
  TN_RUN_VERIFY_AT_END = 1, // in place of verifying after each pass that changed something
  TN_RUN_NO_BLAME = 2,      // leaves out the note that names a failed pass, its plugin and its op
};

typedef struct tn_run_options {
  size_t size;
  uint32_t flags;
  tn_sink log; // gets what passes and instrumentations print, on one thread at a time; or NULL
  void *log_data;
  const tn_instrumentation_def *const *instrumentations; // on top of the plugins'; ends with NULL
} tn_run_options;

// Runs the pipeline on `op`, which has been verified. `options` may be NULL. Diagnostics go to the
// op's context. If it fails, the IR may be invalid.
TN_API bool tn_pipeline_run(const tn_pipeline *pipeline, tn_op *op, const tn_run_options *options);

#endif
