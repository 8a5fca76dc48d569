// Writing a whole op with its aliases and resources.
//
// If the op is like a module, whose own block defines no value, then each op in that block can be
// named and written by itself, and threads share them out in runs. A run's text waits until those
// before it have gone to the sink.
#include "text/lasting_names.h"
#include "text/op_writer.h"
#include "text/tokens.h"

enum { FLUSH_SIZE = 256 << 10, OPS_PER_RUN = 1000, LARGE_RUN = 4 * OPS_PER_RUN };

// Neighbouring ops of the shared block.
typedef struct run {
  tn_op *first, *end;
  size_t first_unit, size;
  collected_nodes collected;
  buffer text;
  bool is_written;
} run;

typedef struct crew_member {
  _Alignas(CACHE_LINE) tn_printer printer;
  op_writer ops;
} crew_member;

typedef struct file_writer {
  crew_member *crew; // the first writes the op itself, and the others the runs
  unsigned workers;
  TN_VECTOR(run) runs;
  TN_VECTOR(run *) order;     // in which they are started
  name_counters *first_names; // for each op of the shared block
  tn_sink sink;
  void *sink_data;

  pthread_mutex_t lock; // guards the rest, and the runs' texts
  size_t turn;          // the first run that has not gone to the sink
  bool is_sending, is_stopped;
  TN_VECTOR(buffer) spare_texts;
} file_writer;

// ---- The sink

static void send(file_writer *self, buffer *text) {
  if (text->count && !self->is_stopped)
    self->is_stopped = !self->sink(buffer_text(text), self->sink_data);
  text->count = 0;
}

static void flush(tn_printer *printer) {
  if (printer->collected)
    printer->out.count = 0;
  else
    send(printer->ops->owner, &printer->out);
}

// Hands in a run's text, and sends all whose turn has come unless another thread is doing so.
static void hand_in(file_writer *self, run *done, buffer *text) {
  pthread_mutex_lock(&self->lock);
  done->text = *text;
  done->is_written = true;
  bool is_sender = !self->is_sending;
  self->is_sending = true;
  while (is_sender && self->turn < self->runs.count && self->runs.items[self->turn].is_written) {
    buffer next = self->runs.items[self->turn++].text;
    pthread_mutex_unlock(&self->lock);
    send(self, &next);
    pthread_mutex_lock(&self->lock);
    TN_PUSH(self->spare_texts, next);
  }
  self->is_sending = !is_sender;
  *text = self->spare_texts.count ? TN_POP(self->spare_texts) : (buffer){0};
  pthread_mutex_unlock(&self->lock);
}

// ---- The shared block

static void collect_run(size_t task, unsigned worker, void *writer) {
  file_writer *self = writer;
  run *part = self->order.items[task];
  tn_printer *printer = &self->crew[1 + worker].printer;
  collected_nodes collected = {0};
  printer->collected = &collected;
  size_t unit = part->first_unit;
  for (tn_op *op = part->first; op != part->end; op = op->next) {
    op_prefetch(op);
    printer->ops->counts = (name_counters){0};
    write_op(printer, op);
    self->first_names[unit++] = printer->ops->counts;
    printer->out.count = 0;
  }
  part->collected = collected;
  printer->collected = NULL;
}

static void write_run(size_t task, unsigned worker, void *writer) {
  file_writer *self = writer;
  run *part = self->order.items[task];
  tn_printer *printer = &self->crew[1 + worker].printer;
  size_t unit = part->first_unit;
  for (tn_op *op = part->first; op != part->end; op = op->next) {
    op_prefetch(op);
    name_values(&printer->ops->namer, op, self->first_names[unit++]);
    write_op(printer, op);
  }
  hand_in(self, part, &printer->out);
}

// The generic form numbers on from the last op to the first; the custom form starts each afresh.
static void settle_first_names(file_writer *self, size_t unit_count, bool is_generic) {
  name_counters next = {0};
  for (size_t unit = unit_count; unit--;) {
    name_counters used = is_generic ? self->first_names[unit] : (name_counters){0};
    self->first_names[unit] = next;
    next.values += used.values;
    next.arguments += used.arguments;
  }
}

static void write_shared(tn_printer *printer) {
  file_writer *self = printer->ops->owner;
  for (size_t i = 1; i <= self->workers; i++) {
    self->crew[i].printer.indent = printer->indent;
    self->crew[i].printer.aliases = printer->aliases;
    self->crew[i].ops.default_dialect = printer->ops->default_dialect;
  }
  flush(printer);
  parallel_run(self->workers, self->runs.count, printer->collected ? collect_run : write_run, self);
  if (!printer->collected)
    return;
  settle_first_names(self, printer->ops->shared_block->op_count, printer->ops->namer.is_generic);
  TN_FOR_EACH (part, self->runs) {
    TN_FOR_EACH (found, part->collected)
      TN_PUSH(*printer->collected, *found);
    TN_RELEASE(part->collected);
  }
}

// The few runs that are far larger than most start first, or all after them would wait at the end.
static void order_runs(file_writer *self) {
  for (int wants_large = 1; wants_large >= 0; wants_large--)
    TN_FOR_EACH (part, self->runs)
      if ((self->workers > 1 && part->size >= LARGE_RUN) == wants_large)
        TN_PUSH(self->order, part);
}

// Divides the op's block into runs and returns it, if it can be shared; otherwise NULL.
static tn_block *find_runs(file_writer *self, const tn_op *root) {
  tn_block *block = root->region_count == 1 ? op_regions(root)->first_block : NULL;
  if (!op_has(root, TN_ISOLATED | TN_NO_TERMINATOR) || root->result_count || root->operand_count ||
      !block || block->next || block->argument_count)
    return NULL;
  FOR_EACH_OP (op, block)
    if (op->result_count || op->successor_count)
      return NULL;
  size_t unit = 0;
  FOR_EACH_OP (op, block) {
    if (!self->runs.count || TN_LAST(self->runs).size >= OPS_PER_RUN)
      TN_PUSH(self->runs, (run){.first = op, .first_unit = unit});
    TN_LAST(self->runs).end = op->next;
    TN_LAST(self->runs).size += op_size_hint(op);
    unit++;
  }
  block->name = 0;
  self->first_names = NEW_ARRAY(name_counters, unit);
  self->workers = context_workers(root->kind->context, self->runs.count * OPS_PER_RUN);
  order_runs(self);
  return block;
}

// ---- The file

static void hire_crew(file_writer *self, tn_context *context, const tn_write_options *given) {
  tn_write_options options = {0};
  if (given)
    memcpy(&options, given, MIN(given->size, sizeof options));
  self->crew = allocate_aligned((1 + self->workers) * sizeof(crew_member));
  for (size_t i = 0; i <= self->workers; i++) {
    crew_member *member = &self->crew[i];
    member->printer = (tn_printer){.context = context, .options = options, .ops = &member->ops};
    member->ops = (op_writer){.namer.is_generic = options.flags & TN_WRITE_GENERIC,
                              .default_dialect = "builtin",
                              .flush_size = i && self->workers > 1 ? SIZE_MAX : FLUSH_SIZE,
                              .flush = flush,
                              .write_shared = write_shared,
                              .owner = self};
  }
}

static void file_writer_release(file_writer *self) {
  for (size_t i = 0; i <= self->workers; i++) {
    printer_release(&self->crew[i].printer);
    op_writer_release(&self->crew[i].ops);
  }
  TN_FOR_EACH (text, self->spare_texts)
    TN_RELEASE(*text);
  TN_RELEASE(self->spare_texts);
  TN_RELEASE(self->runs);
  TN_RELEASE(self->order);
  tn_free(self->first_names);
  tn_free(self->crew);
  pthread_mutex_destroy(&self->lock);
}

// The op whose values have to be named for those of `op` to come out as in the whole file.
static tn_op *naming_root(tn_op *op) {
  while (op_parent(op) && !(op_has(op, TN_ISOLATED) && !op->operand_count))
    op = op_parent(op);
  return op;
}

// Only the generic form counts names then, and only a node with a serial number has an alias.
static bool needs_collecting(const tn_context *context, uint32_t flags) {
  return flags & (TN_WRITE_GENERIC | TN_WRITE_LOCATIONS) ||
         atomic_load(&context->nodes.next_serial);
}

static bool write_file(tn_op *op, const tn_write_options *options, bool is_named, tn_sink sink,
                       void *data) {
  tn_context *context = op->kind->context;
  file_writer self = {.sink = sink, .sink_data = data, .lock = PTHREAD_MUTEX_INITIALIZER};
  const tn_block *shared_block = is_named ? NULL : find_runs(&self, op);
  hire_crew(&self, context, options);
  tn_printer *printer = &self.crew->printer;
  printer->ops->shared_block = shared_block;

  collected_nodes collected = {0};
  if (needs_collecting(context, printer->options.flags)) {
    printer->collected = &collected;
    write_op(printer, op);
    flush(printer);
    printer->collected = NULL;
  }
  struct alias_table *aliases = alias_table_create(context, &printer->options, &collected);
  TN_RELEASE(collected);

  printer->aliases = aliases;
  if (!shared_block && !is_named)
    name_values(&printer->ops->namer, naming_root(op), (name_counters){0});
  write_file_header(printer);
  write_op(printer, op);
  write_file_footer(printer);
  flush(printer);
  alias_table_destroy(aliases);
  file_writer_release(&self);
  return !self.is_stopped;
}

bool tn_write(tn_op *op, const tn_write_options *options, tn_sink sink, void *data) {
  return write_file(op, options, false, sink, data);
}

// What is newly made has the name 0.
static void number_if_new(uint32_t *name, uint32_t *last_number) {
  if (!*name)
    *name = ++*last_number;
}

bool tenon_write_with_lasting_names(tn_op *op, uint32_t *last_number, tn_sink sink, void *data) {
  for (tn_op *inner = op; inner; inner = tn_walk_next(op, inner)) {
    if (inner->result_count)
      number_if_new(&inner->name, last_number);
    for (size_t i = 0; i < inner->region_count; i++)
      FOR_EACH_BLOCK (block, &op_regions(inner)[i]) {
        number_if_new(&block->name, last_number);
        for (size_t j = 0; j < block->argument_count; j++)
          number_if_new(&((block_argument *)block->arguments[j])->name, last_number);
      }
  }
  return write_file(op, &(tn_write_options){sizeof(tn_write_options), TN_WRITE_LOCAL_SCOPE, 0},
                    true, sink, data);
}
