// What a run did, pass by pass, for `tenon report`. The run is on one thread.
#ifndef TENON_CLI_REPORT_RECORD_H
#define TENON_CLI_REPORT_RECORD_H

#include <tenon/tenon.h>

#include "support/buffer.h"

typedef struct function_change {
  const char *name;
  buffer diff; // in the unified format
} function_change;

typedef struct rule_hits {
  const char *name;
  tn_position place; // empty for folding and the like
  uint64_t count;
} rule_hits;

// A pass or a pipeline, with all the times that it ran added up.
typedef struct item {
  const char *name; // a pass with its options, or a pipeline's anchor
  bool is_pass, has_failed;
  TN_VECTOR(struct item *) children;
  uint64_t nanoseconds; // of a pass, without the time that the record took
  size_t run_count, change_count;
  int64_t added_ops;
  TN_VECTOR(function_change) changes;
  TN_VECTOR(rule_hits *) rules;
  tn_map hits_by_rule; // a pattern, or a name as a string attribute -> its entry in `rules`
} item;

typedef struct record {
  item root;
  size_t first_op_count;
  buffer diagnostics;

  tn_map items;     // a step's identity -> its item
  tn_map functions; // name -> struct function_text
  TN_VECTOR(struct function_text *) function_list;
  TN_VECTOR(item *) item_list;
  item *running; // the innermost pass
  uint64_t overhead;
  tn_arena arena;
} record;

// Runs the pipeline and fills in `self`, which starts as {0}. False if the pipeline failed.
bool record_run(record *self, const tn_pipeline *pipeline, tn_op *module);
void record_release(record *self);

// page.c: one HTML page that needs no other file and runs no script.
void append_page(buffer *out, const record *run, const char *input_name);

#endif
