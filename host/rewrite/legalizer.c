// The legalizer's search. For each op that is not legal it tries folding and then each route, and
// legalizes in turn what that made. A route that fails anywhere is undone as a whole.
#include "rewrite/legalizer.h"

#include <tenon/text.h>

enum {
  LONGEST_CHAIN = 64, // of patterns that each rewrite what the one before made
  MOST_REPEATS = 8,   // of one pattern in such a chain
  MOST_UNDONE = 1000, // routes, for one op of the input
  MOST_NOTES = 24,    // on one op that stayed
};

typedef struct search {
  tn_legalizer *legalizer;
  tn_rewriter *rewriter;
  const tn_op *root;
  const tn_pattern *chain[LONGEST_CHAIN];
  size_t chain_length;
  unsigned undone;
  bool is_broken;     // a pattern has misbehaved, and that has been reported
  bool is_explaining; // the search is being repeated, to say in notes how it goes
  unsigned note_count;
} search;

tn_legalizer *tn_legalizer_create(tn_context *context, const tn_target_def *target,
                                  tn_pattern_set *patterns) {
  tn_legalizer *self = NEW(tn_legalizer);
  self->context = context;
  memcpy(&self->target, target, MIN(target->size, sizeof self->target));
  self->target.name = self->target.name ? self->target.name : "";
  self->patterns = patterns;
  for (const tn_legality_def *entry = self->target.legality; entry && entry->names; entry++)
    self->is_dynamic |= entry->decide || entry->legality == TN_RECURSIVELY_LEGAL;
  self->cast = tn_kind_named(context, "builtin.unrealized_conversion_cast");
  return self;
}

void tn_legalizer_destroy(tn_legalizer *legalizer) {
  graph_release(legalizer);
  tn_pattern_set_destroy(legalizer->patterns);
  journal_release(&legalizer->journal);
  tn_map_release(&legalizer->types);
  tn_map_release(&legalizer->target_casts);
  TN_RELEASE(legalizer->casts);
  TN_RELEASE(legalizer->constants);
  TN_RELEASE(legalizer->values);
  TN_RELEASE(legalizer->pending);
  tn_arena_release(&legalizer->arena);
  tn_free(legalizer);
}

static inline tn_legality legality_of(tn_legalizer *self, const legal_node *kind, const tn_op *op) {
  for (size_t i = 0; i < kind->entries.count; i++) {
    const tn_legality_def *entry = kind->entries.items[i];
    tn_legality verdict =
        entry->decide ? entry->decide(self->rewriter, op, entry->data) : entry->legality;
    if (verdict != TN_UNDECIDED)
      return verdict;
  }
  return TN_UNDECIDED;
}

static inline bool is_legal(tn_legality verdict) {
  return verdict == TN_LEGAL || verdict == TN_RECURSIVELY_LEGAL;
}

// ---- Notes

// Says what became of a route from `op`; or of `op` itself, if `pattern` is NULL.
TN_PRINTF(4)
static bool note(search *self, const tn_op *op, const tn_pattern *pattern, const char *format,
                 ...) {
  if (!self->is_explaining || ++self->note_count > MOST_NOTES)
    return false;
  TN_FORMAT_MESSAGE(message, format);
  buffer text = {0};
  for (size_t i = 0; i < self->chain_length; i++)
    append_format(&text, "%s'%s'%s", i ? "" : "after ",
                  self->chain[i] ? self->chain[i]->name : "fold",
                  i + 1 < self->chain_length ? ", then " : ": ");
  if (pattern)
    append_format(&text, "%s '%s' for '%s' ", pattern_noun(pattern), pattern->name,
                  op->kind->name.data);
  append(&text, self->note_count < MOST_NOTES ? message : "... and so on");
  tn_report(self->legalizer->context, TN_NOTE, pattern ? tn_pattern_location(pattern) : NULL,
            buffer_text(&text).data);
  TN_RELEASE(text);
  return false;
}

static void note_dropped_routes(search *self, const tn_op *op, const legal_node *from) {
  if (!from->routes.count)
    note(self, op, NULL, "no pattern exists for '%s'", op->kind->name.data);
  buffer why = {0};
  TN_FOR_EACH (by, from->routes) {
    if (by->depth != UNREACHABLE)
      continue;
    why.count = 0;
    describe_drop(&why, by);
    note(self, op, by->pattern, "was dropped: %s", buffer_text(&why).data);
  }
  TN_RELEASE(why);
}

// ---- One op

static bool legalize(search *self, tn_op *op);

static bool is_declared(const route *by, const tn_op *made) {
  for (size_t i = 0; i < by->generated_count; i++) {
    tn_kind kind = by->generated[i]->kind;
    if (kind == made->kind || (by->generated[i]->stands_for_many &&
                               (kind->dialect == made->kind->dialect || *kind->name.data == '*')))
      return true;
  }
  return false;
}

static bool fail_undeclared(search *self, const route *by, const tn_op *made) {
  self->is_broken = true;
  return tn_error(self->legalizer->context, tn_pattern_location(by->pattern),
                  "the pattern '%s' made '%s', which its `generates` does not name",
                  by->pattern->name, made->kind->name.data);
}

// Whether the op lies in a recursively legal one, within what is being converted.
static bool is_exempt(tn_legalizer *self, const tn_op *op, const tn_op *root) {
  while (self->is_dynamic && (op = op_parent(op)) && op != root)
    if (legality_of(self, node_for_kind(self, op->kind), op) == TN_RECURSIVELY_LEGAL)
      return true;
  return false;
}

// Legalizes the ops that were made since `checkpoint`, and `root` if it is still there. `by` is
// NULL after a fold. Returns the op that cannot be legalized, or NULL.
static const tn_op *legalize_outcome(search *self, tn_op *root, const route *by,
                                     size_t checkpoint) {
  const journal *edits = &self->legalizer->journal;
  const tn_op *stuck = NULL;
  self->chain[self->chain_length++] = by ? by->pattern : NULL;
  for (size_t i = checkpoint, end = edits->count; i < end && !stuck; i++) {
    tn_op *made = journal_new_op(edits, i);
    if (!made || made->is_erased || made->kind == self->legalizer->cast)
      continue;
    if (by && by->pattern->native.rewrite && !is_declared(by, made))
      fail_undeclared(self, by, made);
    if (self->is_broken || (!is_exempt(self->legalizer, made, self->root) && !legalize(self, made)))
      stuck = made;
  }
  if (!stuck && !root->is_erased && !legalize(self, root))
    stuck = root;
  self->chain_length--;
  return stuck;
}

static void undo(search *self, size_t checkpoint) {
  self->undone += self->legalizer->journal.count > checkpoint;
  journal_undo(&self->legalizer->journal, checkpoint);
  self->rewriter->known.op = NULL;
}

static bool try_folding(search *self, tn_op *op) {
  tn_legalizer *legalizer = self->legalizer;
  if (!op->kind->definition || !op->kind->definition->fold || op_has(op, TN_CONSTANT))
    return false;
  legalizer->constants.count = 0;
  for (size_t i = 0; i < op->operand_count; i++) {
    // A converted constant may keep an attribute of its old type, which no folder expects.
    tn_attr constant = tn_value_constant(op->operands[i]);
    TN_PUSH(legalizer->constants,
            constant && tn_attr_type(constant) == op->operands[i]->type ? constant : NULL);
  }
  size_t checkpoint = legalizer->journal.count;
  if (fold_op(self->rewriter, op, legalizer->constants.items) &&
      !legalize_outcome(self, op, NULL, checkpoint)) {
    announce_rewrite(legalizer->context, "fold", NULL, op);
    return true;
  }
  undo(self, checkpoint);
  return false;
}

static bool try_route(search *self, tn_op *op, const route *by) {
  size_t repeats = 0, checkpoint = self->legalizer->journal.count;
  for (size_t i = 0; i < self->chain_length; i++)
    repeats += self->chain[i] == by->pattern;
  if (repeats >= MOST_REPEATS)
    return note(self, op, by->pattern, "has been applied %d times on this route", MOST_REPEATS);
  buffer why_not = {0};
  tn_insert_before(self->rewriter, op);
  bool applies =
      pattern_apply(by->pattern, self->rewriter, op, self->is_explaining ? &why_not : NULL);
  self->is_broken |= self->rewriter->was_misused;
  const tn_op *stuck =
      applies && !self->is_broken ? legalize_outcome(self, op, by, checkpoint) : op;
  if (!stuck) {
    announce_rewrite(self->legalizer->context, by->pattern->name, by->pattern, op);
    return true;
  }
  undo(self, checkpoint);
  if (!self->is_explaining)
    return false;
  if (applies)
    note(self, op, by->pattern, "was undone, as '%s' could not be legalized after it",
         stuck->kind->name.data);
  else
    note(self, op, by->pattern, "does not apply: %s", buffer_text(&why_not).data);
  TN_RELEASE(why_not);
  return false;
}

static bool legalize(search *self, tn_op *op) {
  legal_node *kind = node_for_kind(self->legalizer, op->kind);
  if (is_legal(legality_of(self->legalizer, kind, op)))
    return true;
  if (self->chain_length == LONGEST_CHAIN)
    return note(self, op, NULL, "the route is given up after %d patterns", LONGEST_CHAIN);
  const legal_node *from = explored_node(self->legalizer, kind);
  if (try_folding(self, op))
    return true;
  tn_type obstacle = from->routes.count ? unconvertible_type(self->legalizer, op) : NULL;
  if (obstacle)
    return self->is_explaining &&
           note(self, op, NULL, "'%s' has the type '%s', which the target cannot convert",
                op->kind->name.data, tn_type_text(obstacle));
  for (size_t i = 0; i < from->routes.count && from->routes.items[i].depth != UNREACHABLE; i++) {
    if (self->is_broken || self->undone >= MOST_UNDONE)
      return false;
    if (try_route(self, op, &from->routes.items[i]))
      return true;
  }
  if (self->is_explaining)
    note_dropped_routes(self, op, from);
  return false;
}

// ---- All ops

typedef TN_VECTOR(tn_op *) op_stack;

// Stacks what the op directly holds, so that the first to be visited is on top.
static void stack_children(op_stack *stack, const tn_op *op, bool is_backwards) {
  size_t low = stack->count;
  for (size_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op_regions(op)[i])
      FOR_EACH_OP (child, block)
        TN_PUSH(*stack, child);
  for (size_t high = stack->count; !is_backwards && low + 1 < high; low++, high--) {
    tn_op *swapped = stack->items[low];
    stack->items[low] = stack->items[high - 1];
    stack->items[high - 1] = swapped;
  }
}

// Lists the ops in `root` that are not legal, each before those that it holds.
static void find_pending(tn_legalizer *self, const tn_op *root, uint32_t flags) {
  op_stack stack = {0};
  self->pending.count = 0;
  stack_children(&stack, root, flags & TN_LEGALIZE_BACKWARDS);
  while (stack.count) {
    tn_op *op = TN_POP(stack);
    tn_legality verdict = legality_of(self, node_for_kind(self, op->kind), op);
    if (!is_legal(verdict) && op->kind != self->cast)
      TN_PUSH(self->pending, op);
    if (op->region_count && verdict != TN_RECURSIVELY_LEGAL &&
        !(self->skips && self->skips(op, self->skips_data)))
      stack_children(&stack, op, flags & TN_LEGALIZE_BACKWARDS);
  }
  TN_RELEASE(stack);
}

static bool may_stay(tn_legalizer *self, const tn_op *op, uint32_t flags) {
  tn_legality verdict = legality_of(self, node_for_kind(self, op->kind), op);
  return is_legal(verdict) || (verdict == TN_UNDECIDED && !(flags & TN_LEGALIZE_FULL));
}

// Searches again, this time with notes.
static void report(search *self, tn_op *op, tn_severity severity) {
  tn_legalizer *legalizer = self->legalizer;
  char *message = format_string("%s operation '%s' for the target '%s'",
                                severity == TN_ERROR ? "failed to legalize" : "cannot legalize",
                                op->kind->name.data, legalizer->target.name);
  tn_report(legalizer->context, severity, op->location, message);
  tn_free(message);
  search again = {.legalizer = legalizer,
                  .rewriter = self->rewriter,
                  .root = self->root,
                  .is_explaining = true};
  size_t checkpoint = legalizer->journal.count;
  legalize(&again, op);
  undo(&again, checkpoint);
  again.note_count = 0;
  if (again.undone >= MOST_UNDONE)
    note(&again, op, NULL, "the search is given up after %d routes were undone", MOST_UNDONE);
}

static bool may_go_on(const tn_context *context) {
  const tn_rewrite_observer *observer = context->rewrite_observer;
  return LIKELY(!observer) || !observer->may_rewrite || observer->may_rewrite(observer->data);
}

static bool legalize_all(search *self, uint32_t flags) {
  tn_legalizer *legalizer = self->legalizer;
  const tn_op *root = self->root;
  // A function may itself be recursively legal, or lie in an op that is.
  if (legality_of(legalizer, node_for_kind(legalizer, root->kind), root) == TN_RECURSIVELY_LEGAL ||
      is_exempt(legalizer, root, NULL))
    return true;
  find_pending(legalizer, root, flags);

  for (size_t i = 0; i < legalizer->pending.count && !self->is_broken; i++) {
    tn_op *op = legalizer->pending.items[i];
    if (op->is_erased)
      continue;
    if (!may_go_on(legalizer->context))
      return settle_casts(legalizer);
    self->undone = 0;
    bool is_done = legalize(self, op);
    legalizer->has_leftovers |= !is_done;
    if ((flags & TN_LEGALIZE_ANALYSIS) && is_done)
      tn_op_report(op, TN_REMARK, "is legalizable");
    else if (flags & TN_LEGALIZE_ANALYSIS)
      report(self, op, TN_REMARK);
  }
  if (self->is_broken || pattern_set_has_failed(legalizer->patterns))
    return false;
  if (flags & TN_LEGALIZE_ANALYSIS)
    return true;

  // An op that was dynamically legal may have ceased to be, and one that failed may be gone since.
  if (legalizer->is_dynamic)
    find_pending(legalizer, root, flags);
  bool holds = true;
  for (size_t i = 0;
       (legalizer->is_dynamic || legalizer->has_leftovers) && i < legalizer->pending.count; i++) {
    tn_op *op = legalizer->pending.items[i];
    self->undone = 0;
    if (op->is_erased || may_stay(legalizer, op, flags) || legalize(self, op))
      continue;
    report(self, op, TN_ERROR);
    holds = false;
  }
  return holds && !self->is_broken && settle_casts(legalizer);
}

bool tn_legalize(tn_legalizer *legalizer, tn_rewriter *rewriter, tn_op *op, uint32_t flags) {
  if (rewriter->legalizer)
    return refuse_edit(rewriter, op, "started a conversion inside another");
  rewrite_listener *listener = rewriter->listener;
  tn_insertion insertion = rewriter->insertion;
  uint64_t edit_count = rewriter->edit_count;
  legalizer->rewriter = rewriter;
  legalizer->has_leftovers = false;
  rewriter->legalizer = legalizer;
  rewriter->journal = &legalizer->journal;
  rewriter->listener = NULL;

  search self = {.legalizer = legalizer, .rewriter = rewriter, .root = op};
  bool holds = legalize_all(&self, flags);
  if (!holds || (flags & TN_LEGALIZE_ANALYSIS))
    undo(&self, 0);
  if (!legalizer->journal.count)
    rewriter->edit_count = edit_count;

  legalizer->journal.count = legalizer->casts.count = 0;
  tn_map_clear(&legalizer->target_casts);
  tn_arena_release(&legalizer->views);
  rewriter->legalizer = NULL;
  rewriter->journal = NULL;
  rewriter->listener = listener;
  rewriter->insertion = insertion;
  return holds;
}
