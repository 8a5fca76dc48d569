// Running numbered tasks on several threads.
//
// Threads last for one call. Starting one costs about 50 microseconds, and in return no idle thread
// pins a plugin's thread-local data or outlives a fork.
#ifndef TENON_SUPPORT_PARALLEL_H
#define TENON_SUPPORT_PARALLEL_H

#include <stddef.h>

enum { MOST_WORKERS = 256 };

// Each thread has a stack of this size for signal handlers, so that one can report an overflow.
enum { SIGNAL_STACK_SIZE = 128 << 10 };

// `worker` is below the number of workers, and no two tasks that run at once share one.
typedef void (*task_function)(size_t task, unsigned worker, void *data);

// How many workers may be used here: `limit`, or one per core if that is 0; but 1 inside a task
// that already runs beside others.
unsigned parallel_workers(unsigned limit);

// Starts the tasks in order, and returns when all have ended. The caller is worker 0.
void parallel_run(unsigned workers, size_t task_count, task_function run, void *data);

#endif
