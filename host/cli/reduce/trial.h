// Trying whether a smaller input still fails in the same way.
//
// Each trial runs in a forked child. So an edit needs no undoing, and neither a crash nor an edit
// that goes wrong can harm the search.
#ifndef TENON_CLI_REDUCE_TRIAL_H
#define TENON_CLI_REDUCE_TRIAL_H

#include "cli/project.h"
#include "cli/reduce/cuts.h"
#include "cli/test_command.h"
#include "pipeline/command.h"

// The smallest input so far.
typedef struct specimen {
  buffer text;
  tn_op *module;                // in a context of its own
  reproducer_settings settings; // without a pipeline if it is no reproducer
  size_t op_count;
} specimen;

typedef struct symptom {
  int status;
  buffer words; // the first error and the pass that it blames, without places and names of symbols
} symptom;

typedef struct trial_bench {
  project project;
  test_command test; // without a command, the reproducer's own pipeline is the test
  double timeout;
  bool needs_threads; // to fail; with one thread, which of several crashes comes first is certain
  uint32_t write_flags;
  const char *name; // of the input
  specimen best;
  symptom wanted;
  size_t trial_count;
  bool is_broken; // the system has refused something, and that has been reported
} trial_bench;

// What a trial changes. Each member may be zero.
typedef struct change {
  const cut *cut;
  const site *sites;
  size_t site_count;
  const char *pipeline;
} change;

// Makes the input the best so far, and finds how it fails. False, with a report, if it does not.
bool bench_start(trial_bench *self, const char *input);
// Keeps the change, and returns true, if its result is valid and smaller and fails in the same way.
bool try_change(trial_bench *self, change made);
void bench_release(trial_bench *self);

#endif
