// Defining a pass. docs/pipelines.md says how passes are run.
//
//   static bool run(tn_pass *pass, tn_op *root) { ... tn_erase(tn_pass_rewriter(pass), op); ... }
//   static const tn_pass_def sweep = {TN_PASS_SIZES, .name = "sweep", .summary = "...", .run =
//   run}; TN_PLUGIN("sweep", "1.0", "pass:sweep") { return tn_register_pass(plugin, &sweep); }
//
// A table and all that it points to must last until the plugin is unloaded. A list ends with an
// entry that is all zero, and a list or hook that is not needed is NULL.
#ifndef TENON_PASS_H
#define TENON_PASS_H

#include <tenon/context.h>
#include <tenon/plugin.h>
#include <tenon/traits.h>

// One use of a pass in a pipeline, on one thread. It is valid during the hook that it is given to.
typedef struct tn_pass tn_pass;
typedef struct tn_pipeline tn_pipeline;

typedef enum tn_option_type {
  TN_OPTION_BOOL,
  TN_OPTION_INTEGER,
  TN_OPTION_UNSIGNED, // an integer that is not negative
  TN_OPTION_FLOAT,
  TN_OPTION_STRING,
  TN_OPTION_ENUM,
  TN_OPTION_PIPELINE, // `cse,func.func(sccp)`, for tn_pass_run_pipeline
  TN_OPTION_INTEGER_LIST,
  TN_OPTION_STRING_LIST,
} tn_option_type;

typedef struct tn_option_def {
  const char *name;
  tn_option_type type;
  // As a user would write it; NULL for false, 0, the first case or empty. "" is the same, and keeps
  // the option out of printed pipelines unless it is set.
  const char *default_value;
  const char *help;
  const char *cases; // of an enum, separated by spaces
} tn_option_def;

typedef struct tn_statistic_def {
  const char *name;
  const char *help;
} tn_statistic_def;

enum {
  // The pass treats each function on its own. Where it is run on a symbol table, the host first
  // runs it on the isolated ops directly in the table, in parallel, and then on the table itself,
  // where it must not go into the ops for which tn_pass_skips is true.
  TN_PASS_IS_LOCAL = 1,
};

typedef struct tn_pass_def {
  size_t size, option_def_size; // TN_PASS_SIZES
  const char *name;             // in pipelines and on the command line: "symbol-dce"
  const char *summary;          // one line

  // Works on `op`, which is isolated. It may edit `op` and what is in it, and read its ancestors.
  // It runs on many threads at once, for different ops. False fails the pipeline; report why first.
  bool (*run)(tn_pass *pass, tn_op *op);

  const tn_option_def *options;
  const tn_statistic_def *statistics;
  const char *title;     // in IR dumps and timing reports: "SymbolDCE"; by default the name
  const char *dialects;  // whose ops it makes, separated by spaces; they are loaded first
  const char *preserves; // analyses that stay valid whatever it edits, separated by spaces
  uint32_t flags;

  // The pass runs only on ops that meet each of these that is set.
  const char *op;
  const char *interface;
  tn_traits traits;

  // Called once for each use of the pass in a pipeline, before any IR is read: there is no context
  // yet. It checks the options and may set `*shared`, which all threads and contexts then read. It
  // is called again only if the plugin, the options or something else that it looked at changes.
  // To fail, return tn_pass_error(...).
  bool (*initialize)(tn_pass *pass, void **shared);
  void (*release_shared)(void *shared);

  // Each thread has `state_size` zeroed bytes of its own for one run of the pipeline, in one
  // context. They are for buffers and look-ups that serve many ops; no result may depend on which
  // ops came before. `prepare` is called before the thread's first op, `release` after its last.
  size_t state_size;
  bool (*prepare)(tn_pass *pass);
  void (*release)(void *state);

  const void *data; // for hooks that serve several passes
} tn_pass_def;

#define TN_PASS_SIZES .size = sizeof(tn_pass_def), .option_def_size = sizeof(tn_option_def)

// Call it from the plugin's entry. The manifest lists it as "pass:NAME".
TN_API bool tn_register_pass(tn_plugin *plugin, const tn_pass_def *pass);

// ---- In any hook

TN_API const tn_pass_def *tn_pass_definition(const tn_pass *pass);
TN_API void *tn_pass_shared(const tn_pass *pass);

// Reports an error about this use of the pass, at the place in the pipeline that asks for it.
TN_API void tn_pass_report(tn_pass *pass, const char *message);

// The same, returning false: `return tn_pass_error(pass, "needs a target");`.
TN_PRINTF(2) static inline bool tn_pass_error(tn_pass *pass, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  tn_pass_report(pass, message);
  return false;
}

typedef struct tn_strings {
  const tn_string *items; // a NUL follows each
  size_t count;
} tn_strings;

// The value of an option, which lasts as long as the pipeline. Asking for one that the table does
// not declare with that type fails the pass.
TN_API bool tn_option_bool(tn_pass *pass, const char *name);
TN_API int64_t tn_option_integer(tn_pass *pass, const char *name); // or TN_OPTION_UNSIGNED
TN_API double tn_option_float(tn_pass *pass, const char *name);
TN_API const char *tn_option_string(tn_pass *pass, const char *name);
TN_API size_t tn_option_enum(tn_pass *pass, const char *name); // the position of the case
TN_API const tn_pipeline *tn_option_pipeline(tn_pass *pass, const char *name); // NULL if empty
TN_API tn_integers tn_option_integers(tn_pass *pass, const char *name);
TN_API tn_strings tn_option_strings(tn_pass *pass, const char *name);

// ---- In `initialize`

// The plugins that the pipeline was built from; they last as long as it does.
TN_API struct tn_snapshot *tn_pass_snapshot(tn_pass *pass);

// Builds `cse,func.func(sccp)` for tn_pass_run_pipeline. It lasts as long as the pass's own
// pipeline. NULL, with a report, on error.
TN_API const tn_pipeline *tn_pass_parse_pipeline(tn_pass *pass, const char *text);

// ---- In `prepare` and `run`

TN_API tn_context *tn_pass_context(const tn_pass *pass);
TN_API void *tn_pass_state(const tn_pass *pass);

// ---- In `run`

TN_API tn_rewriter *tn_pass_rewriter(const tn_pass *pass);

// Whether this call of `run` has edited anything, itself or by running a pipeline; as a number that
// grows with each edit. A pass that edits nothing keeps all analyses and is not verified.
TN_API uint64_t tn_pass_edit_count(const tn_pass *pass);

// Whether the host has already run this TN_PASS_IS_LOCAL pass on `op`, so that it is to be skipped.
TN_API bool tn_pass_skips(const tn_pass *pass, const tn_op *op);

// Adds to a statistic. One that the table does not declare is shown only if it is above zero.
TN_API void tn_pass_count(tn_pass *pass, const char *statistic, uint64_t amount);

// Writes to the run's log, which is standard error in the commands. Text comes out in the order
// that a run on a single thread would give.
TN_API void tn_pass_print(tn_pass *pass, tn_string text);

typedef struct tn_ops {
  tn_op *const *items;
  size_t count;
} tn_ops;

#define TN_OPS(...) TN_VIEW(tn_ops, tn_op *, __VA_ARGS__)

// Runs a pipeline on each of `ops`, in parallel: on the pass's own op, or on isolated ops nested in
// it of which none holds another. Their indices (tn_op_index) are overwritten. False if it failed.
TN_API bool tn_pass_run_pipeline(tn_pass *pass, const tn_pipeline *pipeline, tn_ops ops);

#endif
