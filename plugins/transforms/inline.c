// Inlining, callees first, so that a body is simplified once before it is copied many times.
//
// A private function with a single call goes the other way round: its body is moved into the caller
// as it is, and its own calls are inlined there. Each op of a long chain of such functions then
// moves once. Functions of one level need only lower ones, and are simplified in parallel.
#include <stdlib.h>

#include "call_graph.h"
#include "splice.h"

// Copies may add this many ops, and this many times the input, so that the output stays linear.
enum { FREE_GROWTH = 100000, GROWTH_FACTOR = 16 };
// Inlined frames that one round adds to a location, well within what may nest.
enum { MOST_FRAMES = 256 };

typedef struct op_pipeline {
  char *op_name;
  const tn_pipeline *pipeline;
} op_pipeline;

typedef TN_VECTOR(op_pipeline) op_pipelines;

typedef struct function_plan {
  uint32_t level;
  uint32_t frames;     // the most that inlining has added to a location in it
  uint32_t calls_left; // NONE if it must stay. The last call takes its body, and not a copy
  bool waits;          // for its only call, before its own calls are inlined
  bool is_summarized;
  body_summary body;
} function_plan;

typedef struct call_site {
  tn_op *call;
  uint32_t callee;
  uint32_t nesting, frames;
} call_site;

typedef struct inliner {
  tn_pass *pass;
  tn_op *root;
  splicer splicer;
  call_graph graph;
  uint64_t threshold, largest_copy, growth_left, inlined_count;
  bool has_warned;
  TN_VECTOR(function_plan) plans; // by node
  TN_VECTOR(uint64_t) schedule;   // the level and the node of each function that stays
  TN_VECTOR(uint32_t) callers;    // of this level, that have yet to be visited
  TN_VECTOR(call_site) sites;     // likewise, in the current caller
  TN_VECTOR(tn_op *) changed, batch;
} inliner;

static uint64_t count_nested_ops(const tn_op *root) {
  uint64_t count = 0;
  TN_FOR_EACH_NESTED (op, root)
    count++;
  return count;
}

// ---- Simplifying

static const tn_pipeline *pipeline_for(const inliner *self, const tn_op *function) {
  const op_pipelines *special = tn_pass_shared(self->pass);
  TN_FOR_EACH (entry, *special)
    if (tn_op_is(function, entry->op_name))
      return entry->pipeline;
  return tn_option_pipeline(self->pass, "default-pipeline");
}

// Runs their pipelines on the functions in `changed`, and empties it.
static bool simplify_changed(inliner *self) {
  while (self->changed.count) {
    const tn_op *first = self->changed.items[0];
    size_t kept = self->batch.count = 0;
    TN_FOR_EACH (function, self->changed) {
      if (tn_op_kind(*function) == tn_op_kind(first))
        TN_PUSH(self->batch, *function);
      else
        self->changed.items[kept++] = *function;
    }
    self->changed.count = kept;
    const tn_pipeline *pipeline = pipeline_for(self, first);
    if (pipeline && !tn_pass_run_pipeline(self->pass, pipeline, TN_AS(tn_ops, self->batch)))
      return false;
  }
  return true;
}

// ---- One caller

static void add_sites(inliner *self, const tn_region *region, uint32_t nesting, uint32_t frames) {
  TN_FOR_EACH_BLOCK (block, region) {
    TN_FOR_EACH_OP (op, block) {
      uint32_t callee = call_graph_callee(&self->graph, op);
      if (callee != NONE && !self->graph.nodes.items[callee].is_recursive)
        TN_PUSH(self->sites, (call_site){op, callee, nesting, frames});
      for (size_t i = 0; i < tn_op_region_count(op) && !tn_op_has(op, TN_ISOLATED); i++)
        add_sites(self, tn_op_region(op, i), nesting + 1, frames);
    }
  }
}

static bool can_afford_copy(inliner *self, const tn_op *call, uint64_t op_count) {
  if (self->largest_copy && op_count > self->largest_copy)
    return false;
  if (op_count <= self->growth_left) {
    self->growth_left -= op_count;
    return true;
  }
  if (!self->has_warned)
    tn_op_report(call, TN_WARNING,
                 "and other calls are not inlined, because inlining has reached its limit on "
                 "growth; set max-copy-size to choose among them");
  self->has_warned = true;
  return false;
}

static bool should_inline(inliner *self, call_site site, uint64_t caller_size) {
  function_plan *callee = &self->plans.items[site.callee];
  const tn_op *function = self->graph.nodes.items[site.callee].function;
  if (!callee->is_summarized)
    callee->body = summarize_body(&self->splicer, function);
  callee->is_summarized = true;
  return self->threshold && callee->body.op_count * 100 / caller_size <= self->threshold &&
         site.nesting + callee->body.nesting < TN_MAX_NESTING &&
         can_splice(&self->splicer, site.call, function, &callee->body) &&
         (callee->calls_left == 1 || can_afford_copy(self, site.call, callee->body.op_count));
}

static void inline_site(inliner *self, function_plan *caller, call_site site) {
  function_plan *callee = &self->plans.items[site.callee];
  tn_op *function = self->graph.nodes.items[site.callee].function;
  uint32_t frames = site.frames + 1 + callee->frames;
  bool adds_frame = frames <= MOST_FRAMES;
  if (!adds_frame)
    frames = site.frames;
  if (frames > caller->frames)
    caller->frames = frames;
  if (callee->waits)
    add_sites(self, tn_op_region(function, 0), site.nesting, frames);
  tn_op *donor = callee->calls_left == 1 ? function : copy_function(&self->splicer, function);
  callee->calls_left -= callee->calls_left != NONE;
  splice(&self->splicer, site.call, function, donor, adds_frame);
  self->inlined_count++;
}

// The last call goes first, so that splitting a block moves no op twice.
static void inline_into(inliner *self, uint32_t node) {
  tn_op *function = self->graph.nodes.items[node].function;
  uint32_t nesting = 0;
  for (const tn_op *op = function; op; op = tn_op_parent(op))
    nesting++;
  add_sites(self, tn_op_region(function, 0), nesting, 0);
  if (!self->sites.count)
    return;
  uint64_t inlined_count = self->inlined_count, size = count_nested_ops(function);
  while (self->sites.count) {
    call_site site = TN_POP(self->sites);
    function_plan *callee = &self->plans.items[site.callee];
    if (should_inline(self, site, size)) {
      inline_site(self, &self->plans.items[node], site);
      size += callee->body.op_count;
      continue;
    }
    callee->calls_left = NONE;
    if (callee->waits) {
      callee->waits = callee->is_summarized = false;
      TN_PUSH(self->callers, site.callee);
    }
  }
  if (self->inlined_count != inlined_count)
    TN_PUSH(self->changed, function);
}

// ---- One round over the module

static int compare_entries(const void *a, const void *b) {
  return compare_numbers(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void schedule_functions(inliner *self) {
  const call_graph *graph = &self->graph;
  RESET(self->plans, graph->nodes.count);
  self->schedule.count = 0;
  TN_FOR_EACH (index, graph->order) {
    const call_node *node = &graph->nodes.items[*index];
    function_plan *plan = &self->plans.items[*index];
    plan->calls_left =
        !node->is_recursive && has_only_known_callers(node) ? node->call_count : NONE;
    plan->waits = plan->calls_left == 1;
    for (uint32_t i = node->first_callee; i < node->end_callee; i++) {
      const function_plan *callee = &self->plans.items[graph->callees.items[i]];
      uint32_t level = callee->level + !callee->waits;
      if (level > plan->level && !graph->nodes.items[graph->callees.items[i]].is_recursive)
        plan->level = level;
    }
    if (!plan->waits && node->first_callee != node->end_callee)
      TN_PUSH(self->schedule, (uint64_t)plan->level << 32 | *index);
  }
  if (self->schedule.count)
    qsort(self->schedule.items, self->schedule.count, sizeof(uint64_t), compare_entries);
}

static bool run_round(inliner *self) {
  call_graph_build(&self->graph, self->root);
  call_graph_order(&self->graph);
  schedule_functions(self);
  for (size_t i = 0; i < self->schedule.count; i++) {
    uint64_t entry = self->schedule.items[i];
    TN_PUSH(self->callers, (uint32_t)entry);
    while (self->callers.count)
      inline_into(self, TN_POP(self->callers));
    bool ends_level =
        i + 1 == self->schedule.count || self->schedule.items[i + 1] >> 32 != entry >> 32;
    if (ends_level && !simplify_changed(self))
      return false;
  }
  return true;
}

static bool has_body(const tn_op *symbol) { return function_entry(symbol); }

// Simplifying can make a call direct, or bring it to where it can be inlined; hence the rounds.
static bool inline_all(inliner *self) {
  tn_rewriter *rewriter = tn_pass_rewriter(self->pass);
  call_graph_find_functions(&self->graph, self->root);
  TN_FOR_EACH (node, self->graph.nodes)
    TN_PUSH(self->changed, node->function);
  if (!simplify_changed(self))
    return false;
  erase_dead_symbols(rewriter, self->root, has_body);
  int64_t rounds_left = tn_option_integer(self->pass, "max-iterations");
  do {
    uint64_t inlined_count = self->inlined_count;
    if (!run_round(self))
      return false;
    if (self->inlined_count == inlined_count)
      break;
    erase_dead_symbols(rewriter, self->root, has_body);
  } while (--rounds_left > 0);
  return true;
}

static bool run(tn_pass *pass, tn_op *root) {
  inliner self = {.pass = pass,
                  .root = root,
                  .splicer = {.rewriter = tn_pass_rewriter(pass)},
                  .threshold = (uint64_t)tn_option_integer(pass, "inlining-threshold"),
                  .largest_copy = (uint64_t)tn_option_integer(pass, "max-copy-size"),
                  .growth_left = FREE_GROWTH + GROWTH_FACTOR * count_nested_ops(root)};
  bool succeeded = inline_all(&self);
  tn_pass_count(pass, "num-inlined", self.inlined_count);
  splicer_release(&self.splicer);
  call_graph_release(&self.graph);
  TN_RELEASE(self.plans);
  TN_RELEASE(self.schedule);
  TN_RELEASE(self.callers);
  TN_RELEASE(self.sites);
  TN_RELEASE(self.changed);
  TN_RELEASE(self.batch);
  return succeeded;
}

// ---- Options

static void release_shared(void *shared) {
  op_pipelines *special = shared;
  TN_FOR_EACH (entry, *special)
    tn_free(entry->op_name);
  TN_RELEASE(*special);
  tn_free(special);
}

static bool add_op_pipeline(tn_pass *pass, op_pipelines *special, tn_string text) {
  const char *open = strchr(text.data, '(');
  if (!open || open == text.data || text.data[text.size - 1] != ')')
    return tn_pass_error(pass, "has '%s' in op-pipelines; write it as in func.func(cse)",
                         text.data);
  // One copy holds both the name and the passes.
  char *name = memcpy(tn_allocate(text.size, 1), text.data, text.size - 1);
  char *passes = name + (open - text.data);
  *passes++ = '\0';
  const tn_pipeline *pipeline = *passes ? tn_pass_parse_pipeline(pass, passes) : NULL;
  TN_PUSH(*special, (op_pipeline){name, pipeline});
  return pipeline || !*passes;
}

static bool initialize(tn_pass *pass, void **shared) {
  op_pipelines *special = tn_allocate(1, sizeof(op_pipelines));
  tn_strings texts = tn_option_strings(pass, "op-pipelines");
  TN_FOR_EACH (text, texts) {
    if (!add_op_pipeline(pass, special, *text)) {
      release_shared(special);
      return false;
    }
  }
  *shared = special;
  return true;
}

static const tn_option_def options[] = {
    {.name = "default-pipeline",
     .type = TN_OPTION_PIPELINE,
     .default_value = "canonicalize",
     .help = "Simplifies each function at the start, and after calls were inlined into it"},
    {.name = "inlining-threshold",
     .type = TN_OPTION_UNSIGNED,
     .default_value = "4294967295",
     .help = "The most ops that a callee may have, in percent of the caller's"},
    {.name = "max-copy-size",
     .type = TN_OPTION_UNSIGNED,
     .default_value = "", // mlir-opt lacks the option, and must be able to run a reproducer
     .help = "The most ops that a body may have if it has to be copied; 0 for no limit"},
    {.name = "max-iterations",
     .type = TN_OPTION_UNSIGNED,
     .default_value = "4",
     .help = "The most rounds of inlining and simplifying"},
    {.name = "op-pipelines",
     .type = TN_OPTION_STRING_LIST,
     .help = "Pipelines for particular kinds of function, such as func.func(cse)"},
    {0},
};

const tn_pass_def inline_pass = {
    TN_PASS_SIZES,
    .name = "inline",
    .title = "Inliner",
    .summary = "Replace calls with the bodies of the functions that they call",
    .run = run,
    .options = options,
    .statistics = (const tn_statistic_def[]){{"num-inlined", "Calls inlined"}, {0}},
    .traits = TN_SYMBOL_TABLE,
    .initialize = initialize,
    .release_shared = release_shared,
};
