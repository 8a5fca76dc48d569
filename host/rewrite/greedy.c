// The greedy driver. It works in rounds: a sweep pools the constants and seeds the worklist, the
// worklist is drained, and the regions are simplified. Only the first sweep seeds every op. After
// that an op is visited again if it, an op shortly upstream of it or an op inside it has changed,
// or if its patterns look far, as those of ops with regions or successors do. A block in which
// nothing has changed since the last sweep `is_settled`, and the next one looks only at its branch.
//
// An op's `queue_position` is 0 unless it is waiting; then it is 1 more than how many levels of its
// users are to follow it. Its `index` is its generation: how many rewrites led to it. Only rewrites
// that go round in circles raise that without bound.
#include <stdlib.h>

#include <tenon/dominance.h>

#include "rewrite/pattern_set.h"
#include "rewrite/regions.h"

enum {
  // How far downstream a change is felt: a root and three levels of ops under it can be matched.
  RIPPLE = 3,
  GENERATION_ALLOWANCE = 1000, // on top of one for each op, operand and successor
  GRACE = 8,                   // more generations, for what was made beside an op that is given up
  RECENT_COUNT = 64,
  SWEEP_LOOKAHEAD = 2048, // in bytes: most ops lie in memory in their order
  WORKLIST_LOOKAHEAD = 8,
};

typedef struct driver {
  rewrite_listener listener; // first, so that it can be cast to the driver
  tn_rewriter *rewriter;
  tn_op *root;
  tn_pattern_set *set;
  tn_greedy_options options;

  op_vector worklist;   // a stack, which may hold erased ops
  op_vector holders;    // ops whose contents changed; they wait until the stack is empty
  region_vector graphs; // the regions that could hold cycles at the last sweep
  TN_VECTOR(tn_attr) operand_constants;
  TN_VECTOR(tn_value *) values;

  bool is_first_round;
  bool has_deep_rules;   // some op has rules that see further than a change is felt
  bool has_released;     // a value has lost a use since dead values were last erased
  bool has_stale_graphs; // a branch or a region has been inserted since the last sweep
  bool is_stopped;       // by the observer
  uint32_t generation;   // of the ops that are being made
  uint64_t generation_limit;
  uint64_t rewrite_count;
  const tn_pattern *recent[RECENT_COUNT]; // a ring; NULL stands for a fold
} driver;

// Cache misses are most of the cost of a large function. Any address will do.
static inline void prefetch_op(const void *op) {
  for (size_t line = 0; line < 4; line++)
    __builtin_prefetch((const char *)op + line * CACHE_LINE);
}

// ---- The worklist

static inline void enqueue_on(driver *self, op_vector *queue, tn_op *op, uint32_t ripple) {
  if (op->queue_position > ripple || !is_within(self->root, op))
    return;
  if (!op->queue_position)
    TN_PUSH(*queue, op);
  op->queue_position = ripple + 1;
}

// An op with many operands waits with the holders, or each of them could cost a visit to all.
static inline void enqueue(driver *self, tn_op *op, uint32_t ripple) {
  enum { MANY_OPERANDS = 64 };
  enqueue_on(self, op->operand_count > MANY_OPERANDS ? &self->holders : &self->worklist, op,
             ripple);
}

static inline void enqueue_holder(driver *self, const tn_op *op) {
  tn_op *holder = op == self->root ? NULL : op_parent(op);
  if (holder)
    enqueue_on(self, &self->holders, holder, 1);
}

static inline void unsettle(const driver *self, const tn_op *op) {
  for (; op && op != self->root && op->block && op->block->is_settled; op = op_parent(op))
    op->block->is_settled = false;
}

static void on_changed(rewrite_listener *listener, tn_op *op) {
  driver *self = (driver *)listener;
  unsettle(self, op);
  enqueue(self, op, RIPPLE);
  enqueue_holder(self, op);
}

static void on_inserted(rewrite_listener *listener, tn_op *op) {
  driver *self = (driver *)listener;
  unsettle(self, op);
  // A moved op is still waiting, or has been seen; what a clone holds is new.
  bool is_new = op->index == TN_NO_INDEX;
  if (is_new) {
    op->index = self->generation;
    for (tn_op *inner = op; op->region_count && (inner = tn_walk_next(op, inner));)
      if (inner->index == TN_NO_INDEX) {
        inner->index = self->generation;
        enqueue(self, inner, 0);
      }
  }
  self->has_stale_graphs |= op->successor_count || op->region_count;
  // A move changes nothing that the ops downstream match.
  bool is_constant = op_has(op, TN_CONSTANT);
  enqueue(self, op, is_new && !is_constant ? RIPPLE : 0);
  if (!is_constant)
    enqueue_holder(self, op);
}

static void on_erasing(rewrite_listener *listener, tn_op *op) {
  unsettle((driver *)listener, op);
  enqueue_holder((driver *)listener, op);
}

static void on_released(rewrite_listener *listener, tn_value *value) {
  driver *self = (driver *)listener;
  const tn_use *use = value->first_use;
  self->has_released = true;
  if (value->op && value->op->region_count)
    unsettle(self, value->op);
  // Patterns ask whether a value has no use or one, but seldom count further.
  if (use && use->next && (!value->op || op_has(value->op, TN_NO_EFFECTS)))
    return;
  if (value->op && use && op_has(value->op, TN_CONSTANT))
    return;
  if (value->op)
    enqueue_on(self, use && use->next ? &self->holders : &self->worklist, value->op, 0);
  if (use && !use->next)
    enqueue(self, use->op, 1);
}

// ---- Sweeping

static bool enters(const driver *self, const tn_op *op) {
  const tn_greedy_options *options = &self->options;
  return op->region_count &&
         !(options->skips && op_has(op, TN_ISOLATED) && options->skips(op, options->data));
}

// An op that no plugin defines may be isolated.
static bool keeps_its_constants(const tn_op *op) {
  return op_has(op, TN_ISOLATED) || !op->kind->schema;
}

static inline void seed(driver *self, tn_op *op) {
  if (self->is_first_round || op->region_count || op->successor_count || op->queue_position ||
      (self->has_deep_rules && pattern_set_looks_past(self->set, op->kind, RIPPLE))) {
    op->queue_position = MAX(op->queue_position, 1);
    TN_PUSH(self->worklist, op);
  }
}

static void sweep(driver *self, tn_op *parent, constant_pool *outer_pool);

static void sweep_block(driver *self, tn_block *block, constant_pool *pool) {
  bool is_settled = block->is_settled && !self->is_first_round && !self->has_deep_rules;
  block->is_settled = true;
  if (is_settled && block != pool->home) {
    if (block->last_op && block->last_op->successor_count)
      seed(self, block->last_op);
    return;
  }
  for (tn_op *op = block->first_op, *next; op; op = next) {
    next = op->next;
    prefetch_op((const char *)op + SWEEP_LOOKAHEAD);
    if (self->is_first_round) {
      op->index = 0;
      self->generation_limit += 1 + (uint64_t)op->operand_count + op->successor_count;
    }
    if (op_has(op, TN_CONSTANT) && op->result_count == 1) {
      pool_constant(pool, self->rewriter, op);
      if (op->is_erased)
        continue;
    }
    if (!self->options.is_bottom_up)
      seed(self, op);
    if (enters(self, op))
      sweep(self, op, keeps_its_constants(op) ? NULL : pool);
    if (self->options.is_bottom_up)
      seed(self, op);
  }
}

// Constants go to `outer_pool`, or to their own region of `parent` if that is NULL.
static void sweep(driver *self, tn_op *parent, constant_pool *outer_pool) {
  for (size_t i = 0; i < parent->region_count; i++) {
    tn_region *region = &op_regions(parent)[i];
    // Unreachable code may use its own results, which no pattern expects.
    if (region->first_block != region->last_block)
      erase_unreachable_blocks(self->rewriter, region);
    if (region->first_block != region->last_block || !tn_region_has_dominance(region))
      TN_PUSH(self->graphs, region);
    constant_pool own = {.home = region->first_block};
    FOR_EACH_BLOCK (block, region)
      sweep_block(self, block, outer_pool ? outer_pool : &own);
    if (!outer_pool)
      tn_map_release(&own.ops);
  }
}

// An op can be on the stack twice after this, since a sweep seeds the waiting ops again to put them
// in order. The entry that comes up second finds that the op is not waiting.
static void start_round(driver *self) {
  self->graphs.count = 0;
  // A region that is new, or has gained blocks, has not been searched for dead values.
  self->has_released |= self->has_stale_graphs;
  self->has_stale_graphs = false;

  size_t start = self->worklist.count;
  self->rewriter->listener = self->is_first_round ? NULL : &self->listener;
  sweep(self, self->root, NULL);
  self->rewriter->listener = &self->listener;
  for (size_t i = start, j = self->worklist.count; !self->options.is_bottom_up && i + 1 < j;) {
    tn_op *first = self->worklist.items[i];
    self->worklist.items[i++] = self->worklist.items[--j];
    self->worklist.items[j] = first;
  }
  self->is_first_round = false;
}

// ---- Folding

static bool holds_own_user(const tn_op *op) {
  for (size_t i = 0; op->region_count && i < op->result_count; i++)
    FOR_EACH_USE (use, op->results[i])
      if (use->op->block != op->block && tn_op_contains(op, use->op))
        return true;
  return false;
}

// False if the op uses its own result, as it can in a graph region, or in code that has just become
// unreachable. No folder or pattern expects that.
static bool gather_constants(driver *self, const tn_op *op) {
  if (holds_own_user(op))
    return false;
  TN_RESERVE(self->operand_constants, op->operand_count + 1);
  for (size_t i = 0; i < op->operand_count; i++) {
    const tn_op *definer = op->operands[i]->op;
    if (definer == op)
      return false;
    self->operand_constants.items[i] =
        definer && op_has(definer, TN_CONSTANT) ? tn_value_constant(op->operands[i]) : NULL;
  }
  return true;
}

// Moves the constant operands of a commutative op behind the others.
static bool order_operands(driver *self, tn_op *op) {
  const tn_attr *constants = self->operand_constants.items;
  bool is_ordered = true;
  for (size_t i = 1; i < op->operand_count; i++)
    is_ordered &= !constants[i - 1] || constants[i];
  if (is_ordered)
    return false;
  self->values.count = 0;
  for (int is_constant = 0; is_constant < 2; is_constant++)
    for (size_t i = 0; i < op->operand_count; i++)
      if ((constants[i] != NULL) == is_constant)
        TN_PUSH(self->values, op->operands[i]);
  tn_set_operands(self->rewriter, op, TN_AS(tn_values, self->values));
  return true;
}

static bool fold(driver *self, tn_op *op) {
  return (op_has(op, TN_COMMUTATIVE) && order_operands(self, op)) ||
         fold_op(self->rewriter, op, self->operand_constants.items);
}

// ---- Visiting

static inline bool may_rewrite(driver *self) {
  const tn_rewrite_observer *observer = self->rewriter->context->rewrite_observer;
  if (UNLIKELY(observer) && observer->may_rewrite && !observer->may_rewrite(observer->data))
    self->is_stopped = true;
  return !self->is_stopped;
}

static bool is_dead(const tn_op *op) {
  return !(op->result_count && op->results[0]->first_use) && tn_op_is_dead(op);
}

// A later round erases such a block, with all that only it leads to.
static bool is_cut_off(const tn_block *block) { return block->previous && !block->first_use; }

// Whether a folder or a pattern changed something.
static bool rewrite(driver *self, tn_op *op) {
  if (!gather_constants(self, op))
    return false;
  self->generation = op->index + 1;
  const tn_pattern *pattern = NULL;
  if (!fold(self, op) &&
      !(self->set && (pattern = pattern_set_apply(self->set, self->rewriter, op)))) {
    self->has_deep_rules |= self->set && pattern_set_looks_past(self->set, op->kind, RIPPLE);
    return false;
  }
  op->index = self->generation;
  self->recent[self->rewrite_count++ % RECENT_COUNT] = pattern;
  announce_rewrite(self->rewriter->context, pattern ? pattern->name : "fold", pattern, op);
  return true;
}

static void pass_on(driver *self, const tn_op *op, uint32_t ripple) {
  for (size_t i = 0; i < op->result_count; i++)
    FOR_EACH_USE (use, op->results[i])
      enqueue(self, use->op, ripple - 1);
  if (op->region_count)
    enqueue_holder(self, op);
}

static void visit(driver *self, tn_op *op) {
  uint32_t ripple = op->queue_position - 1;
  op->queue_position = 0;
  if (!op->block || is_cut_off(op->block))
    return;
  if (is_dead(op)) {
    tn_erase(self->rewriter, op);
    announce_rewrite(self->rewriter->context, "erase-dead", NULL, op);
  } else if (rewrite(self, op)) {
    if (!op->is_erased)
      enqueue(self, op, ripple);
  } else if (ripple) {
    pass_on(self, op, ripple);
  }
}

// Whether something that the op is computed from uses a value before its definition, as one op in
// each cycle of a graph region does.
static bool may_depend_on_cycle(tn_op *start) {
  op_vector pending = {0};
  tn_map seen = {0};
  bool is_found = false;
  TN_PUSH(pending, start);
  while (pending.count && !is_found) {
    const tn_op *op = TN_POP(pending);
    for (size_t i = 0; i < op->operand_count; i++) {
      tn_op *definer = op->operands[i]->op;
      if (!definer)
        continue;
      is_found |= definer->block == op->block && !tn_op_is_before(definer, op);
      if (!tn_map_get(&seen, definer))
        TN_PUSH(pending, definer);
      tn_map_put(&seen, definer, definer);
    }
  }
  TN_RELEASE(pending);
  tn_map_release(&seen);
  return is_found;
}

static int compare_names(const void *left, const void *right) {
  return strcmp((*(const tn_pattern *const *)left)->name,
                (*(const tn_pattern *const *)right)->name);
}

// The fault is in the rules, so the error is there, and is the same for each op that sets it off.
static bool report_loop(const driver *self, const tn_op *op) {
  tn_context *context = self->rewriter->context;
  const tn_pattern *patterns[RECENT_COUNT];
  size_t count = 0;
  for (size_t i = 0; i < RECENT_COUNT; i++) {
    bool is_new = self->recent[i] != NULL;
    for (size_t seen = 0; seen < count; seen++)
      is_new &= patterns[seen] != self->recent[i];
    if (is_new)
      patterns[count++] = self->recent[i];
  }
  if (!count)
    return tn_op_error(op, "is rewritten in an endless loop by folders");
  qsort(patterns, count, sizeof(const tn_pattern *), compare_names);
  buffer message = {0};
  append(&message, "ops are rewritten in an endless loop by ");
  for (size_t i = 0; i < count; i++)
    append_format(
        &message, "%s'%s' (%.*s)", i ? ", " : "", patterns[i]->name,
        TN_STRING_ARGS(tn_location_position(context, tn_pattern_location(patterns[i])).file));
  append(&message, "; disable one of them, or add a condition");
  for (size_t i = 0; i < count; i++)
    tn_report(context, i ? TN_NOTE : TN_ERROR, tn_pattern_location(patterns[i]),
              i ? "this is part of the loop" : buffer_text(&message).data);
  tn_op_report(op, TN_NOTE, "is caught in the loop");
  TN_RELEASE(message);
  return false;
}

// It also forgets the regions that are gone.
static void erase_all_unreachable_blocks(driver *self) {
  TN_FOR_EACH (region, self->graphs)
    if (!(*region)->op->is_erased && (*region)->first_block != (*region)->last_block)
      erase_unreachable_blocks(self->rewriter, *region);
  size_t kept = 0;
  TN_FOR_EACH (region, self->graphs)
    if (!(*region)->op->is_erased && (*region)->first_block)
      self->graphs.items[kept++] = *region;
  self->graphs.count = kept;
}

static bool drain(driver *self) {
  uint64_t most = self->options.max_rewrites;
  uint64_t last = most ? self->rewrite_count + most : UINT64_MAX;
  while ((self->worklist.count || self->holders.count) && self->rewrite_count < last) {
    if (self->worklist.count > WORKLIST_LOOKAHEAD)
      prefetch_op(self->worklist.items[self->worklist.count - WORKLIST_LOOKAHEAD]);
    tn_op *op = self->worklist.count ? TN_POP(self->worklist) : TN_POP(self->holders);
    if (op->is_erased || !op->queue_position)
      continue;
    if (UNLIKELY(op->index > self->generation_limit && op->index != TN_NO_INDEX)) {
      // In unreachable code or a cyclic graph, patterns can go round through no fault of their own.
      erase_all_unreachable_blocks(self);
      if (op->is_erased)
        continue;
      if (may_depend_on_cycle(op)) {
        op->queue_position = 0;
        continue;
      }
      if (op->index > self->generation_limit + GRACE) {
        op->queue_position = 0;
        return report_loop(self, op);
      }
    }
    if (!may_rewrite(self)) {
      op->queue_position = 0;
      break;
    }
    visit(self, op);
    if (UNLIKELY(self->rewriter->was_misused))
      return false;
  }
  return !self->set || !pattern_set_has_failed(self->set);
}

static void simplify_regions(driver *self) {
  if (self->options.regions == TN_SIMPLIFY_NOTHING || !may_rewrite(self))
    return;
  uint64_t edit_count = self->rewriter->edit_count;
  erase_all_unreachable_blocks(self);
  if (self->has_released) {
    erase_dead_values(self->rewriter, self->root, &self->graphs);
    self->has_released = false;
  }
  if (self->options.regions == TN_SIMPLIFY_AGGRESSIVE)
    TN_FOR_EACH (region, self->graphs)
      if (!(*region)->op->is_erased && (*region)->first_block)
        merge_blocks(self->rewriter, *region);
  if (self->rewriter->edit_count != edit_count)
    announce_rewrite(self->rewriter->context, "simplify-regions", NULL, self->root);
}

static bool run_rounds(driver *self) {
  uint64_t limit = self->options.max_iterations;
  for (uint64_t round = 0; !limit || round < limit; round++) {
    if (!may_rewrite(self))
      return true;
    start_round(self);
    uint64_t edit_count = self->rewriter->edit_count;
    if (!drain(self))
      return false;
    simplify_regions(self);
    if (self->rewriter->edit_count == edit_count)
      return true;
  }
  return !self->options.must_converge ||
         tn_op_error(self->root, "was still changing after %llu round%s; raise max-iterations",
                     (unsigned long long)limit, limit == 1 ? "" : "s");
}

static void explain(const driver *self) {
  const tn_op *root = self->root;
  for (tn_op *op = tn_walk_next(root, root); op;
       op = enters(self, op) ? tn_walk_next(root, op) : tn_walk_skip(root, op))
    pattern_set_explain_op(self->set, self->rewriter, op);
}

static void release_queue(op_vector *queue) {
  TN_FOR_EACH (op, *queue)
    (*op)->queue_position = 0;
  TN_RELEASE(*queue);
}

bool tn_rewrite_greedily(tn_rewriter *rewriter, tn_op *op, tn_pattern_set *set,
                         const tn_greedy_options *options) {
  driver self = {
      .listener = {.inserted = on_inserted,
                   .changed = on_changed,
                   .erasing = on_erasing,
                   .released = on_released},
      .rewriter = rewriter,
      .root = op,
      .set = set,
      .is_first_round = true,
      .has_released = true,
      .generation_limit = GENERATION_ALLOWANCE,
  };
  if (options)
    memcpy(&self.options, options, MIN(options->size, sizeof self.options));
  rewrite_listener *outer_listener = rewriter->listener;
  tn_insertion insertion = rewriter->insertion;
  bool succeeded = run_rounds(&self);
  rewriter->listener = outer_listener;
  rewriter->insertion = (tn_insertion){.location = insertion.location};
  if (succeeded && set && pattern_set_explains(set))
    explain(&self);

  release_queue(&self.worklist);
  release_queue(&self.holders);
  TN_RELEASE(self.graphs);
  TN_RELEASE(self.operand_constants);
  TN_RELEASE(self.values);
  return succeeded;
}

void tn_context_set_rewrite_observer(tn_context *context, const tn_rewrite_observer *observer) {
  context->rewrite_observer = observer;
}
