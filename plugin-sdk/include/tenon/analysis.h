// Analyses: facts about an op that are worked out on demand and kept until a pass changes the op.
//
// A group is an interface with several implementations, from any plugins. Its users ask for the
// group's name, and get the implementation that the project has chosen, or else the default.
// Tables must last until their plugin is unloaded.
#ifndef TENON_ANALYSIS_H
#define TENON_ANALYSIS_H

#include <tenon/pass.h>

typedef struct tn_analysis_def {
  size_t size;
  const char *name;
  const char *summary;
  const char *group; // that it implements, or NULL
  const void *table; // of functions, as the group's or the analysis's own header declares them

  // Works out `*result` for `op` without editing it; on many threads at once, for different ops.
  // It may ask `pass` for other analyses of `op`, and is dropped whenever one of those is. False,
  // after a report, fails the pass. May be NULL, for an analysis that is only a table.
  bool (*compute)(tn_pass *pass, tn_op *op, void **result);
  void (*release)(void *result); // may be NULL
} tn_analysis_def;

typedef struct tn_analysis_group_def {
  size_t size;
  const char *name;
  const char *summary;
  const char *default_analysis;
} tn_analysis_group_def;

// Call these from the plugin's entry, in any order. The manifest lists them as "analysis:NAME" and
// "analysis-group:NAME".
TN_API bool tn_register_analysis(tn_plugin *plugin, const tn_analysis_def *analysis);
TN_API bool tn_register_analysis_group(tn_plugin *plugin, const tn_analysis_group_def *group);

// The host owns this. It is valid until the pass returns or runs a pipeline.
typedef struct tn_analysis {
  const void *table;
  void *result;
} tn_analysis;

// The analysis or group `name` of the pass's op, or of an op nested in it. If there is no such
// analysis or it fails, that is reported, the pass fails, and the result is NULL.
TN_API const tn_analysis *tn_get_analysis(tn_pass *pass, tn_op *op, const char *name);

// The same if it has already been worked out, else NULL. `op` may also be an ancestor.
TN_API const tn_analysis *tn_cached_analysis(tn_pass *pass, const tn_op *op, const char *name);

// Whether some plugin provides the analysis or group, for a pass that can do without it.
TN_API bool tn_analysis_exists(tn_pass *pass, const char *name);

// Says that this call of `run` leaves the analysis or group valid, in spite of its edits.
TN_API void tn_preserve_analysis(tn_pass *pass, const char *name);

#endif
