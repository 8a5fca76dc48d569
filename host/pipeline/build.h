// Building a pipeline: what the parser, the options and the uses of passes share.
#ifndef TENON_PIPELINE_BUILD_H
#define TENON_PIPELINE_BUILD_H

#include "pipeline/plan.h"

enum { DEEPEST_PIPELINE = 200, MOST_PIPELINE_ITEMS = 20000 };

typedef struct builder {
  plan_store *store;
  reporter reports;
  bool initializes;                 // false if the pipeline is only being checked
  TN_VECTOR(pass_use *) spare_uses; // those of the previous pipeline that are still current
  tn_context *context;              // for looking up anchors; made on first use

  TN_VECTOR(const char *) open_names; // the named pipelines that are being expanded
  size_t depth, item_count;
  pass_use *owner; // the innermost use that is being made, or NULL
} builder;

void builder_init(builder *self, const tn_pipeline_options *options);
// Merges `pipeline`, which may be NULL, and ends the builder. NULL if anything was reported.
tn_pipeline *builder_finish(builder *self, tn_pipeline *pipeline);

static inline const char *builder_copy(builder *self, tn_string text) {
  return arena_copy(&self->store->arena, text.data, text.size);
}

// The config, which the use that is being made then depends on.
const tn_config *builder_config(builder *self);

// The value of an entry. NULL if there is none; also, with a report, if it cannot be loaded.
const void *builder_lookup(builder *self, const char *kind, tn_string name, place where,
                           tn_plugin **plugin);

// ---- parse.c

// An empty pipeline on builtin.module.
tn_pipeline *module_pipeline(builder *self);
// Adds the pass or the named pipeline, nested if it runs on other ops than `into` does. `options`
// is a part of the passage of `where`.
bool add_named(builder *self, tn_pipeline *into, tn_string name, place where, tn_string options);
// Builds the list of items that starts at `where`, for the owner to run. NULL on error.
tn_pipeline *parse_owned_pipeline(builder *self, place where, size_t size);

// ---- use.c

// Notes the uses of `previous` that would come out the same if they were made again.
void collect_spare_uses(builder *self, const tn_pipeline *previous);
// NULL on error. `options` is a part of the passage of `where`.
pass_use *use_create(builder *self, const pass_record *record, tn_plugin *plugin, place where,
                     tn_string options);

// ---- options.c

// Sets each option from `given`, or else from the config, or else to its default.
bool read_options(builder *self, pass_use *use, const passage *source, tn_string given);
// `name{option=value}`, with every option that has a value.
void append_use(buffer *out, const pass_use *use);
void append_option_value(buffer *out, const tn_option_def *option, const option_value *value);
// "an integer", or the cases of an enum.
void append_option_type(buffer *out, const tn_option_def *option);

#endif
