// The inside of a pipeline: a tree whose leaves are uses of passes.
//
// parse.c makes the tree from text, with use.c making its leaves; merge.c joins its neighbouring
// nests. From then on it does not change. A use may be in several trees, which is how a pipeline
// that is built again after a reload keeps the passes that are as they were.
#ifndef TENON_PIPELINE_PLAN_H
#define TENON_PIPELINE_PLAN_H

#include <pthread.h>
#include <stdatomic.h>

#include <tenon/analysis.h>
#include <tenon/pipeline.h>

#include "pipeline/config.h"
#include "pipeline/statistics.h"
#include "registry/entries.h"
#include "support/buffer.h"

// All that was made by one build, and what it was made from. Its pipelines and uses each hold it.
typedef struct plan_store {
  atomic_size_t references;
  tn_arena arena;
  tn_snapshot *snapshot;
  const tn_config *config; // or NULL
} plan_store;

plan_store *store_retain(plan_store *self);
void store_release(plan_store *self);

// What the registry holds for "pass:NAME".
typedef struct pass_record {
  tn_pass_def definition; // at this host's size, and so are its options
  const tn_pass_def *original;
  size_t option_count, statistic_count;
} pass_record;

typedef struct option_value {
  place place; // where it was set; nowhere if it has its default
  union {
    int64_t integer; // also a bool, and the position of an enum's case
    double real;
    tn_string string;
    tn_pipeline *pipeline;
    tn_integers integers;
    tn_strings strings;
  };
} option_value;

typedef TN_VECTOR(tn_pipeline *) pipeline_list;

// A pass with its options, and what its `initialize` has made of them.
typedef struct pass_use {
  atomic_size_t references;
  plan_store *store;
  const pass_record *record;
  tn_plugin *plugin;
  option_value *options;   // one for each in the table
  const char *text;        // `name{option=value}`
  const char *author;      // "pass 'name'", for the rewriter's reports
  pipeline_list pipelines; // those that it may run
  bool is_initialized;
  void *shared;

  pthread_mutex_t lock; // guards the totals
  tallies totals;       // of its statistics, over all runs

  // What else went into it.
  snapshot_queries queries;
  bool has_read_config;
} pass_use;

void use_release(pass_use *self);
// Whether the pass may be run on ops of that kind.
bool pass_accepts(const tn_pass_def *pass, tn_kind kind);

// A pass; or a nest, which gives each op directly in its own to the pipeline that accepts it.
typedef struct plan_item {
  pass_use *use;      // NULL in a nest
  pipeline_list nest; // no two of these accept the same op
  place place;
  const char *why_apart; // why this nest is not merged into the nest before it, or NULL
} plan_item;

typedef enum anchor_kind {
  ANCHOR_DEFINED,
  ANCHOR_UNDEFINED, // no plugin defines the op
  ANCHOR_ANY,
  ANCHOR_NONE, // a pass chooses what to run the pipeline on
} anchor_kind;

struct tn_pipeline {
  plan_store *store;
  const char *anchor;
  anchor_kind anchor_kind;
  place place;
  TN_VECTOR(plan_item) items;
};

tn_pipeline *pipeline_create(plan_store *store, const char *anchor, anchor_kind kind, place where);
// Whether `any(...)` takes ops of that kind.
bool any_pipeline_accepts(const tn_pipeline *self, tn_kind kind);
// Calls `visit` for each use in order, and after it for those in the pipelines that it may run.
void pipeline_visit_uses(const tn_pipeline *self, void (*visit)(pass_use *use, void *data),
                         void *data);

// `context` serves to look up anchors, and may be NULL if the nests name no op.
void pipeline_merge(tn_pipeline *self, tn_context *context);

// Writes what stands between the pipeline's parentheses.
void append_items(buffer *out, const tn_pipeline *self, const char *separator);

#endif
