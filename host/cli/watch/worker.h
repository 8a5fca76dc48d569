// The part of `tenon watch` that loads plugins and runs the pipeline, in a process of its own.
#ifndef TENON_CLI_WATCH_WORKER_H
#define TENON_CLI_WATCH_WORKER_H

#include <stdatomic.h>

#include "cli/compile.h"
#include "cli/watch/checkpoints.h"

enum { ACTIVITY_SIZE = 200 };

// In shared memory. Only `busy_since` may be read while there is a worker.
typedef struct watch_progress {
  uint64_t input_version; // the supervisor adds to this when the input changes
  int result_file;        // for the worker to write to

  _Atomic double busy_since;
  char activity[ACTIVITY_SIZE];   // "the pass cse"
  char first_pass[ACTIVITY_SIZE]; // that was run
  size_t passes_run, pass_count;
  bool has_ended, has_succeeded; // by its own will
  ptrdiff_t first_changed;       // for the worker that comes after a rewind
} watch_progress;

typedef struct watch_job {
  const char *input, *output;
  pipeline_choice pipeline;
  project project;
  compile_settings settings;
  checkpoints checkpoints;
  watch_progress *progress;
} watch_job;

// For checkpoints_start; the data is a watch_job.
_Noreturn void watch_work(void *data);

#endif
