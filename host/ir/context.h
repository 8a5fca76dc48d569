// The context: the owner of everything that one piece of IR is made of.
#ifndef TENON_IR_CONTEXT_H
#define TENON_IR_CONTEXT_H

#include <tenon/context.h>
#include <tenon/dialect.h>

#include "ir/node.h"
#include "support/parallel.h"
#include "support/text_map.h"

// Where a context gets its dialects. The registry supplies this, so that ir/ need not know of it.
typedef struct dialect_source {
  // The dialect's table, which must last until `release`; NULL if no plugin provides it. If one
  // does but cannot be loaded, it also sets `*error` to text for the caller to free.
  const tn_dialect_def *(*find)(void *data, tn_string name, char **error);
  void (*release)(void *data);
  void *data;
} dialect_source;

// One entry of a file's `{-# section: { group: { key: value } } #-}`.
typedef struct resource {
  tn_attr section, group, key; // strings
  tn_string value;             // as it was written
} resource;

struct tn_context {
  interner nodes;
  dialect_source dialect_source;
  unsigned threads;
  tn_diagnostic_handler handler;
  void *handler_data;
  const struct tn_rewrite_observer *rewrite_observer; // or NULL
  _Atomic(struct source *) sources;                   // the newest first

  pthread_mutex_t lock; // recursive; guards all below
  tn_arena arena;
  tn_map dialects;          // name -> struct dialect
  tn_map rule_parts;        // what rewrite/ has compiled for this context
  text_map constraint_bits; // a constraint's text -> its bit in node.satisfied
  TN_VECTOR(resource) resources;
  TN_VECTOR(tn_arena) spare_arenas;
  TN_VECTOR(struct symbol_table *) symbol_tables;
};

tn_context *context_create(dialect_source dialects);

static inline void context_lock(tn_context *context) { pthread_mutex_lock(&context->lock); }
static inline void context_unlock(tn_context *context) { pthread_mutex_unlock(&context->lock); }

// An arena for one thread to make IR in. Once it is given back, the context keeps its contents.
tn_arena context_borrow_arena(tn_context *context);
void context_return_arena(tn_context *context, tn_arena arena);

// The least work that pays for starting a thread.
enum { OPS_PER_WORKER = 2000 };

// How many workers are worth starting for work on about `op_count` ops.
unsigned context_workers(const tn_context *context, size_t op_count);

// parallel_run, but each task's diagnostics are held back and come out in the order of the tasks.
void context_run_tasks(tn_context *context, unsigned workers, size_t task_count, task_function run,
                       void *data);

#endif
