// Doing one thing to many ops, on as many threads as pay for themselves.
#include <stdlib.h>
#include <time.h>

#include <tenon/dominance.h>

#include "pipeline/run.h"

enum {
  WALKS_PER_PIPELINE = 4, // a pipeline is taken to cost at least this many walks over the ops
  PATIENCE = 2000000,     // nanoseconds on one thread, after which small ops get threads as well
};

run_worker *add_worker(pipeline_run *run) {
  run_worker *self = NEW(run_worker);
  self->run = run;
  self->number = (unsigned)run->workers.count;
  rewriter_init(&self->rewriter, run->context);
  TN_PUSH(run->workers, self);
  return self;
}

void release_jobs(job_list *jobs) {
  TN_FOR_EACH (each, *jobs)
    TN_RELEASE(each->symbol_users);
  TN_RELEASE(*jobs);
}

typedef struct turn {
  size_t size, index;
} turn;

typedef struct batch {
  pipeline_run *run;
  job *jobs;
  turn *turns;
  held_diagnostics *held; // one list for each job
  job_function function;
  const visit *outer;
} batch;

static int compare_turns(const void *left, const void *right) {
  const turn *a = left, *b = right;
  return a->size != b->size ? (a->size < b->size ? 1 : -1) : (a->index < b->index ? -1 : 1);
}

static void take_turn(size_t task, unsigned number, void *data) {
  const batch *self = data;
  size_t index = self->turns[task].index;
  run_worker *worker = self->run->workers.items[number];
  worker->held = &self->held[index];
  held_diagnostics *before = hold_diagnostics(worker->held);
  op_prefetch(self->jobs[index].op);
  self->jobs[index].has_failed = !self->function(worker, &self->jobs[index], self->outer);
  hold_diagnostics(before);
  worker->held = NULL;
}

static void release_held(run_worker *worker, held_diagnostics *held) {
  TN_FOR_EACH (entry, *held) {
    if (entry->context)
      tn_report(entry->context, entry->severity, entry->location, entry->message);
    else
      worker_print(worker, tn_str(entry->message));
  }
  drop_diagnostics(held);
}

// Works out now what the verifier would work out on demand about the blocks around the op.
static void settle_surroundings(const tn_op *op) {
  for (; op && op->block; op = op_parent(op)) {
    if (!op->block->is_ordered)
      block_order_ops(op->block);
    tn_block_is_reachable(op->block);
  }
}

// The largest go first, so that no thread is left alone with one of them at the end.
static void run_in_parallel(run_worker *caller, unsigned workers, batch self, size_t count) {
  workers = (unsigned)MIN(workers, count);
  while (self.run->workers.count < workers)
    add_worker(self.run);
  self.turns = NEW_ARRAY(turn, count);
  self.held = NEW_ARRAY(held_diagnostics, count);
  for (size_t i = 0; i < count; i++) {
    self.turns[i] = (turn){op_size_hint(self.jobs[i].op), i};
    settle_surroundings(self.jobs[i].op);
  }
  qsort(self.turns, count, sizeof(turn), compare_turns);
  parallel_run(workers, count, take_turn, &self);
  for (size_t i = 0; i < count; i++)
    release_held(caller, &self.held[i]);
  tn_free(self.turns);
  tn_free(self.held);
}

// How many workers the size of the ops calls for. It stops counting once that is all of them.
static unsigned workers_for_size(job_list jobs, unsigned allowed) {
  size_t ops_each = OPS_PER_WORKER / WALKS_PER_PIPELINE, enough = allowed * ops_each, count = 0;
  for (size_t i = 0; i < jobs.count && count < enough; i++)
    for (const tn_op *root = jobs.items[i].op, *op = root; op && count < enough;
         op = tn_walk_next(root, op))
      count++;
  return (unsigned)(count / ops_each);
}

static uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

bool run_jobs(run_worker *worker, job_list jobs, job_function function, const visit *outer) {
  pipeline_run *run = worker->run;
  unsigned allowed =
      jobs.count < 2 || run->needs_one_thread ? 1 : parallel_workers(run->context->threads);
  unsigned workers = allowed > 1 ? workers_for_size(jobs, allowed) : 1;
  uint64_t start = allowed > 1 ? nanoseconds() : 0;
  size_t done = 0;
  for (; done < jobs.count && workers <= 1; done++) {
    jobs.items[done].has_failed = !function(worker, &jobs.items[done], outer);
    if (allowed > 1 && done + 2 < jobs.count && nanoseconds() - start > PATIENCE)
      workers = allowed;
  }
  if (done < jobs.count)
    run_in_parallel(worker, workers, (batch){run, jobs.items + done, NULL, NULL, function, outer},
                    jobs.count - done);
  TN_FOR_EACH (each, jobs)
    if (each->has_failed)
      return false;
  return true;
}
