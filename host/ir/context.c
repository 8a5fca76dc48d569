#include "ir/context.h"

#include "ir/diagnostics.h"
#include "ir/source.h"
#include "ir/symbol_table.h"

tn_context *context_create(dialect_source dialects) {
  tn_context *context = NEW(tn_context);
  context->dialect_source = dialects;
  interner_init(&context->nodes);
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&context->lock, &attributes);
  pthread_mutexattr_destroy(&attributes);
  return context;
}

void tn_context_destroy(tn_context *context) {
  dialect_source dialects = context->dialect_source;
  symbol_tables_release(context);
  sources_release(context);
  TN_FOR_EACH (arena, context->spare_arenas)
    tn_arena_release(arena);
  TN_RELEASE(context->spare_arenas);
  TN_RELEASE(context->resources);
  tn_map_release(&context->dialects);
  tn_map_release(&context->rule_parts);
  text_map_release(&context->constraint_bits);
  tn_arena_release(&context->arena);
  interner_release(&context->nodes);
  pthread_mutex_destroy(&context->lock);
  tn_free(context);
  if (dialects.release)
    dialects.release(dialects.data);
}

void tn_context_set_threads(tn_context *context, unsigned threads) { context->threads = threads; }

tn_attr tn_context_bind(tn_context *context, tn_attr key, tn_attr value) {
  const node *name = attr_node(key);
  node_key binding = {.kind = NODE_BINDING, .children = &name, .child_count = 1};
  return node_bind(context, &binding, value);
}

tn_arena context_borrow_arena(tn_context *context) {
  context_lock(context);
  tn_arena arena = context->spare_arenas.count ? TN_POP(context->spare_arenas) : (tn_arena){0};
  context_unlock(context);
  return arena;
}

void context_return_arena(tn_context *context, tn_arena arena) {
  context_lock(context);
  TN_PUSH(context->spare_arenas, arena);
  context_unlock(context);
}

unsigned context_workers(const tn_context *context, size_t op_count) {
  size_t worthwhile = op_count / OPS_PER_WORKER;
  if (worthwhile < 2)
    return 1;
  unsigned allowed = parallel_workers(context->threads);
  return (unsigned)MIN(worthwhile, allowed);
}

typedef struct ordered_tasks {
  task_function run;
  void *data;
  held_diagnostics *held; // one list for each task
} ordered_tasks;

static void run_holding(size_t task, unsigned worker, void *data) {
  const ordered_tasks *tasks = data;
  held_diagnostics *before = hold_diagnostics(&tasks->held[task]);
  tasks->run(task, worker, tasks->data);
  hold_diagnostics(before);
}

void context_run_tasks(tn_context *context, unsigned workers, size_t task_count, task_function run,
                       void *data) {
  (void)context;
  if (workers <= 1) {
    parallel_run(1, task_count, run, data);
    return;
  }
  ordered_tasks tasks = {run, data, NEW_ARRAY(held_diagnostics, task_count)};
  parallel_run(workers, task_count, run_holding, &tasks);
  for (size_t task = 0; task < task_count; task++)
    release_diagnostics(&tasks.held[task]);
  tn_free(tasks.held);
}
