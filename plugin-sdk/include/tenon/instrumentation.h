// Watching a pipeline run.
#ifndef TENON_INSTRUMENTATION_H
#define TENON_INSTRUMENTATION_H

#include <tenon/pass.h>

typedef enum tn_step_kind { TN_STEP_PIPELINE, TN_STEP_PASS, TN_STEP_ANALYSIS } tn_step_kind;

// A pipeline, a pass or an analysis at work on one op. The host fills this in. It is at one address
// from `before` until `after` has returned.
typedef struct tn_step {
  size_t size;
  tn_step_kind kind;
  const char *name;             // of the pass or the analysis; the anchor of a pipeline
  const char *title;            // of a pass; else the name
  tn_op *op;                    // may be read and written out, but not edited
  const struct tn_step *parent; // the step that this is a part of, or NULL
  const void *identity;         // the same for all steps of one item of the pipeline
  unsigned thread;              // counted from 0
  bool has_changed;             // in `after`: whether it edited the IR
  bool has_failed;              // in `after`: whether it, or the verifier after it, failed
} tn_step;

// Hooks are called on the thread that does the step, so on many at once. Each may be NULL. A step's
// `after` is always called, also on failure; `before` hooks go in order, `after` hooks in reverse.
typedef struct tn_instrumentation_def {
  size_t size;
  const char *name;
  void *data;

  // Called on the caller's thread around each run. `start` may replace `*data` for this run; false
  // leaves the instrumentation out of it.
  bool (*start)(const tn_pipeline *pipeline, tn_op *op, void **data);
  void (*finish)(void *data);

  // `*note` starts as NULL, and carries what `before` wants to tell `after`.
  void (*before)(const tn_step *step, void **note, void *data);
  void (*after)(const tn_step *step, void *note, void *data);

  bool needs_one_thread; // it looks at IR outside of the step's op, so passes must take turns
} tn_instrumentation_def;

// Has every run watched. Call it from the plugin's entry; the table must last until the plugin is
// unloaded. The manifest lists it as "instrumentation:NAME".
TN_API bool tn_register_instrumentation(tn_plugin *plugin, const tn_instrumentation_def *hooks);

// Writes to the run's log, as tn_pass_print does.
TN_API void tn_step_print(const tn_step *step, tn_string text);

#endif
