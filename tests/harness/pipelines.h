// For the suites that define passes of their own, and build pipelines of them.
#ifndef TENON_TESTS_PIPELINES_H
#define TENON_TESTS_PIPELINES_H

#include "support/buffer.h"
#include "testing.h"

// Adds a plugin, in place of any earlier one of its name. The test fails if that does.
static inline void add_plugin(const char *name, const char *contents,
                              bool (*entry)(tn_plugin *plugin, void *data), const void *data) {
  tn_plugin_def definition = {sizeof definition, name, "1", contents, entry, (void *)data};
  ck_assert_msg(tn_registry_add(&definition, collect_diagnostic, NULL), "%s", take_diagnostics());
}

// An entry point whose data is a list of passes, which ends with one that has no name.
static inline bool register_passes(tn_plugin *plugin, void *passes) {
  for (const tn_pass_def *pass = passes; pass->name; pass++)
    if (!tn_register_pass(plugin, pass))
      return false;
  return true;
}

static inline bool do_nothing(tn_pass *pass, tn_op *op) { return pass && op; }

// With the present plugins. The caller destroys it; NULL, with diagnostics, on error.
static inline tn_pipeline *build_pipeline(const char *text, const tn_config *config,
                                          const tn_pipeline *previous) {
  return tn_pipeline_parse(&(tn_pipeline_options){sizeof(tn_pipeline_options), NULL, config,
                                                  collect_diagnostic, NULL, previous},
                           text);
}

// The text that the pipeline prints as, or else its diagnostics.
static inline const char *reprinted(const char *text, const tn_config *config) {
  tn_pipeline *pipeline = build_pipeline(text, config, NULL);
  if (!pipeline)
    return take_diagnostics();
  buffer out = {0};
  tn_pipeline_write(pipeline, append_sink, &out);
  const char *kept = formatted("%s", buffer_text(&out).data);
  TN_RELEASE(out);
  tn_pipeline_destroy(pipeline);
  return kept;
}

#endif
