// The rewriter itself: where it inserts, and which edits it allows.
#include "rewrite/rewriter.h"

#include <tenon/patterns.h>

void rewriter_init(tn_rewriter *self, tn_context *context) {
  *self = (tn_rewriter){.context = context, .arena = context_borrow_arena(context)};
}

void rewriter_release(tn_rewriter *self) {
  context_return_arena(self->context, self->arena);
  attr_draft_release(&self->attrs);
  TN_RELEASE(self->values);
  TN_RELEASE(self->sizes);
  TN_RELEASE(self->folded);
}

tn_rewriter *tn_rewriter_create(tn_context *context) {
  tn_rewriter *self = NEW(tn_rewriter);
  rewriter_init(self, context);
  return self;
}

void tn_rewriter_destroy(tn_rewriter *rewriter) {
  rewriter_release(rewriter);
  tn_free(rewriter);
}

tn_context *tn_rewriter_context(const tn_rewriter *rewriter) { return rewriter->context; }

// ---- The insertion point

tn_insertion tn_get_insertion(const tn_rewriter *rewriter) { return rewriter->insertion; }

void tn_set_insertion(tn_rewriter *rewriter, tn_insertion insertion) {
  rewriter->insertion = insertion;
  rewriter->makes_loose_ops = !insertion.block;
}

static bool is_given(tn_rewriter *self, const void *handle) {
  return LIKELY(handle) || refuse_edit(self, NULL, "passed a null handle");
}

void tn_insert_before(tn_rewriter *rewriter, tn_op *op) {
  if (is_given(rewriter, op))
    rewriter->insertion = (tn_insertion){op->block, op, op->location};
}

void tn_insert_after(tn_rewriter *rewriter, tn_op *op) {
  if (is_given(rewriter, op))
    rewriter->insertion = (tn_insertion){op->block, op->next, op->location};
}

void tn_insert_at_start(tn_rewriter *rewriter, tn_block *block) {
  if (is_given(rewriter, block))
    rewriter->insertion = (tn_insertion){block, block->first_op, rewriter->insertion.location};
}

void tn_insert_at_end(tn_rewriter *rewriter, tn_block *block) {
  if (is_given(rewriter, block))
    rewriter->insertion = (tn_insertion){block, NULL, rewriter->insertion.location};
}

// ---- What may be edited

bool refuse_edit(tn_rewriter *self, const tn_op *op, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  if (!self->was_misused) { // what follows the first refusal is mostly its consequence
    const tn_op *at = op ? op : self->scope;
    tn_error(self->context, at ? at->location : self->insertion.location, "%s %s",
             self->author ? self->author : "the caller", message);
    if (self->pattern) {
      char *note = format_string("in the pattern '%s'", tn_pattern_name(self->pattern));
      tn_report(self->context, TN_NOTE, tn_pattern_location(self->pattern), note);
      tn_free(note);
    }
  }
  self->was_misused = true;
  return false;
}

const tn_op *root_of(const tn_op *op) {
  while (op_parent(op))
    op = op_parent(op);
  return op;
}

// The op directly in the scope that is or holds `op`, or the scope itself; or else NULL.
static const tn_op *top_in_scope(tn_rewriter *self, const tn_op *op) {
  const tn_op *holder = op_parent(op);
  if (op == self->scope || holder == self->scope)
    return op;
  const tn_op *known = self->known.scope == self->scope ? self->known.op : NULL, *top = holder;
  if (known && op_parent(known) == holder) // edits go outwards as well as inwards
    known = holder;
  while (top && top != known && op_parent(top) != self->scope)
    top = op_parent(top);
  if (!top)
    return NULL;
  if (top != known)
    self->known.top = top;
  self->known.scope = self->scope;
  self->known.op = holder;
  return self->known.top;
}

// Ops that are on their own, outside of the scope's tree, belong to whoever made them.
static bool is_in_reach(tn_rewriter *self, const tn_op *op) {
  const tn_op *top = top_in_scope(self, op);
  if (top && self->touched)
    tn_map_put(self->touched, top, top);
  return LIKELY(top) || root_of(op) != root_of(self->scope) ||
         refuse_edit(self, op, "edited '%s', which is outside of the '%s' that it runs on",
                     op->kind->name.data, self->scope->kind->name.data);
}

bool tn_can_edit(tn_rewriter *rewriter, const tn_op *op) {
  return !rewriter->scope || top_in_scope(rewriter, op);
}

bool begin_op_edit(tn_rewriter *self, const tn_op *op) {
  if (!is_given(self, op))
    return false;
  if (UNLIKELY(op->is_erased))
    return refuse_edit(self, op, "edited '%s' after it was erased", op->kind->name.data);
  self->edit_count++;
  return !self->scope || is_in_reach(self, op);
}

bool begin_block_edit(tn_rewriter *self, const tn_block *block) {
  if (!is_given(self, block))
    return false;
  return block->region ? begin_op_edit(self, block->region->op)
                       : refuse_edit(self, NULL, "edited a block after it was erased");
}

bool begin_op_removal(tn_rewriter *self, const tn_op *op) {
  if (!begin_op_edit(self, op) || (op->block && !begin_block_edit(self, op->block)))
    return false;
  if (op == self->scope)
    return refuse_edit(self, op, "removed the '%s' that it runs on", op->kind->name.data);
  if (op->region_count && !(op_parent(op) && self->known.op == op_parent(op_parent(op))))
    self->known.op = NULL; // it may be inside of `op`
  if (self->insertion.before == op)
    self->insertion.before = op->next;
  note_symbol_edit(self, op);
  return true;
}

bool insert_op(tn_rewriter *self, tn_op *op) {
  tn_op *before = self->insertion.before;
  if (before && before->block) // that op may have moved since
    self->insertion.block = before->block;
  tn_block *block = self->insertion.block;
  if (before && !before->block && (block || before->is_erased))
    return refuse_edit(self, before, "inserted an op next to an erased '%s'",
                       before->kind->name.data);
  if (!block && self->scope && !self->makes_loose_ops)
    return refuse_edit(self, NULL,
                       "has set no insertion point for '%s'; call tn_insert_before first",
                       op->kind->name.data);
  if (block && !begin_block_edit(self, block))
    return false;
  journal_place_op(self->journal, op, block, before);
  if (block)
    announce_insertion(self, op);
  return true;
}

void announce_insertion(tn_rewriter *self, tn_op *op) {
  if (self->touched && op_parent(op) == self->scope)
    tn_map_put(self->touched, op, op);
  note_symbol_edit(self, op);
  if (self->listener && self->listener->inserted)
    self->listener->inserted(self->listener, op);
}
