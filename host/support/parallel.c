#include "support/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "support/memory.h"

enum { WORKER_STACK = 16 << 20 };

typedef struct batch {
  task_function run;
  void *data;
  size_t task_count;
  atomic_size_t next_task;
  bool starts_elsewhere;
  cpu_set_t cores; // that the caller may use
} batch;

typedef struct worker {
  batch *batch;
  unsigned number;
  pthread_t thread;
  void *signal_stack; // not zeroed, so that its pages are never touched in a sound run
} worker;

static _Thread_local bool runs_beside_others;

unsigned parallel_workers(unsigned limit) {
  if (runs_beside_others)
    return 1;
  cpu_set_t cores;
  if (!limit)
    limit = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
  return MIN(limit, MOST_WORKERS);
}

static void take_tasks(batch *batch, unsigned number) {
  for (size_t task; (task = atomic_fetch_add(&batch->next_task, 1)) < batch->task_count;)
    batch->run(task, number, batch->data);
}

// Left to itself, Linux often queues a new thread behind its busy parent while another core sleeps,
// and is slow to move it. So a worker starts on any other core, and is then free to go where it
// will.
static void start_elsewhere(batch *self, pthread_attr_t *attributes) {
  int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof self->cores, &self->cores) != 0)
    return;
  cpu_set_t others = self->cores;
  CPU_CLR(own, &others);
  self->starts_elsewhere =
      CPU_COUNT(&others) && pthread_attr_setaffinity_np(attributes, sizeof others, &others) == 0;
}

static void *worker_main(void *data) {
  const worker *self = data;
  if (self->batch->starts_elsewhere)
    sched_setaffinity(0, sizeof self->batch->cores, &self->batch->cores);
  runs_beside_others = true;
  stack_t before;
  sigaltstack(&(stack_t){.ss_sp = self->signal_stack, .ss_size = SIGNAL_STACK_SIZE}, &before);
  take_tasks(self->batch, self->number);
  sigaltstack(&before, NULL);
  return NULL;
}

void parallel_run(unsigned workers, size_t task_count, task_function run, void *data) {
  if (workers <= 1 || task_count <= 1) {
    for (size_t task = 0; task < task_count; task++)
      run(task, 0, data);
    return;
  }
  batch batch = {.run = run, .data = data, .task_count = task_count};
  worker *crew = NEW_ARRAY(worker, workers);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, WORKER_STACK);
  start_elsewhere(&batch, &attributes);
  // If a thread cannot be had, those that there are do its share.
  unsigned started = 1;
  for (; started < MIN(workers, task_count); started++) {
    crew[started] =
        (worker){.batch = &batch, .number = started, .signal_stack = malloc(SIGNAL_STACK_SIZE)};
    if (!crew[started].signal_stack ||
        pthread_create(&crew[started].thread, &attributes, worker_main, &crew[started]) != 0)
      break;
  }
  pthread_attr_destroy(&attributes);

  bool was_beside_others = runs_beside_others;
  runs_beside_others = true;
  take_tasks(&batch, 0);
  runs_beside_others = was_beside_others;
  for (unsigned i = 1; i < started; i++)
    pthread_join(crew[i].thread, NULL);
  for (unsigned i = 1; i < workers; i++)
    free(crew[i].signal_stack);
  tn_free(crew);
}
