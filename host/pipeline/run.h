// One run of a pipeline: its threads, its instances of passes and its analyses.
#ifndef TENON_PIPELINE_RUN_H
#define TENON_PIPELINE_RUN_H

#include "ir/diagnostics.h"
#include "ir/verify.h"
#include "pipeline/plan.h"
#include "rewrite/rewriter.h"

typedef struct pipeline_run pipeline_run;

typedef struct resolved_analysis {
  char *name; // as it was asked for
  const tn_analysis_def *definition;
} resolved_analysis;

// All that one thread keeps to itself.
typedef struct run_worker {
  pipeline_run *run;
  unsigned number;
  tn_rewriter rewriter;
  tn_map instances; // pass_use -> tn_pass
  TN_VECTOR(tn_pass *) instance_list;
  TN_VECTOR(resolved_analysis) analyses;
  tn_map matched; // the pipelines with an undefined anchor that it has run

  // Where its diagnostics wait for their turn, or NULL. An entry with no context is text for the
  // log.
  held_diagnostics *held;
} run_worker;

struct pipeline_run {
  tn_context *context;
  const plan_store *store;
  tn_run_options options;
  TN_VECTOR(tn_instrumentation_def) instruments; // each with its data for this run
  bool needs_one_thread;
  TN_VECTOR(run_worker *) workers; // the first is the caller's
};

// What passes have done to an op.
typedef struct changes {
  bool any;
  bool to_symbols; // so that references elsewhere may have become invalid
} changes;

// An op's stay in a pipeline, with the analyses that have been worked out meanwhile.
typedef struct visit {
  tn_op *op;
  const struct visit *outer; // or NULL; it does not change while this lasts
  const tn_step *step;       // that steps on the op are parts of, or NULL
  changes changes;
  size_t change_count;
  TN_VECTOR(struct cached_analysis *) analyses; // each after those that it depends on
  tn_map analyses_by_op;
} visit;

struct tn_pass {
  pass_use *use;
  bool has_failed;

  // In `initialize`.
  struct builder *builder;
  place place;

  // In `prepare` and `run`.
  run_worker *worker;
  void *state;
  tallies counts;
  bool is_prepared;

  // In `run`.
  visit *visit;
  const tn_step *step;
  uint64_t first_edit;    // the rewriter's count when it began
  uint64_t analyzed_edit; // the count when analyses were last dropped
  TN_VECTOR(const tn_analysis_def *) preserved;
  struct cached_analysis *computing; // the innermost analysis that is being worked out, or NULL
};

// ---- pass.c

// Notes which pass this thread is in, for a report of a crash. Returns the one before.
tn_pass *set_running_pass(tn_pass *pass);
// These two fail the pass and give NULL if `function` has been called from the wrong hook.
struct builder *builder_of(tn_pass *pass, const char *function);
visit *visit_of(tn_pass *pass, const char *function);
// Reports an error and fails the pass, whatever its hook returns.
TN_PRINTF(2) bool fail_pass(tn_pass *pass, const char *format, ...);
// "pass 'cse' of plugin transforms 1.0 (FILE)", and " on 'func.func' @f". It allocates nothing.
void describe_pass(char *out, size_t size, const pass_use *use, const tn_op *op);

// ---- steps.c

enum { INLINE_NOTES = 8 };

typedef struct live_step {
  tn_step step;
  run_worker *worker;
  void **notes; // one for each instrumentation
  void *inline_notes[INLINE_NOTES];
} live_step;

// False, with a report, if a plugin's instrumentation cannot be loaded.
bool start_instruments(pipeline_run *self, const tn_pipeline *pipeline, tn_op *op);
void finish_instruments(pipeline_run *self);

// These are only for a run that has instruments.
const tn_step *begin_step(live_step *self, run_worker *worker, tn_step step);
void end_step(live_step *self, bool has_changed, bool has_failed);

void worker_print(run_worker *self, tn_string text);

// ---- jobs.c

typedef struct job {
  tn_op *op;
  const void *work; // for the job's function
  bool is_child;    // the op is one of those directly in the outer visit's
  changes changes;
  bool has_failed;
  op_list symbol_users; // in an op that has changed, to be checked once its siblings stand still
} job;

typedef TN_VECTOR(job) job_list;

// False if it failed.
typedef bool (*job_function)(run_worker *worker, job *self, const visit *outer);

void release_jobs(job_list *jobs);

run_worker *add_worker(pipeline_run *run);

// Runs all jobs, on several threads if that pays. Their reports come out in the order of the list.
// False if any failed.
bool run_jobs(run_worker *worker, job_list jobs, job_function function, const visit *outer);

// ---- recheck.c

// Verifies what a pass has edited in `op`. `touched` is the rewriter's, or NULL.
bool verify_edits(run_worker *worker, tn_op *op, const tn_map *touched, bool touched_symbols);
// Verifies what jobs on ops directly in `op`, which are valid in themselves, may have broken.
bool verify_after_jobs(run_worker *worker, tn_op *op, job_list jobs);

// ---- analysis.c

// Drops the visit's analyses, but for those that `pass` preserves. It may be NULL.
void drop_analyses(visit *self, tn_pass *pass);
void release_analyses(visit *self);

// The analysis that `name` means: that of the name, or the one chosen for the group. NULL if there
// is none, with `*error` set if something is wrong.
const tn_analysis_def *find_analysis(const plan_store *store, const char *name, char **error);

#endif
