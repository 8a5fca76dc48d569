// Walks over nested ops. They follow parent links, and so need no stack.
#include "ir/ir.h"

// The first op in `block` or a later block of its region, or in a later region of `op`.
static tn_op *first_op_from(const tn_op *op, const tn_region *region, const tn_block *block) {
  for (const tn_region *end = op_regions(op) + op->region_count;; block = region->first_block) {
    for (; block; block = block->next)
      if (block->first_op)
        return block->first_op;
    if (++region == end)
      return NULL;
  }
}

static inline tn_op *first_child(const tn_op *op) {
  return op->region_count ? first_op_from(op, op_regions(op), op_regions(op)->first_block) : NULL;
}

// The next op that has the same parent op.
static inline tn_op *next_sibling(const tn_op *op) {
  if (op->next)
    return op_next(op);
  if (UNLIKELY(!op->block || !op->block->region))
    misuse("a walk went on from '%s', which had been erased or lies outside of its root",
           op->kind->name.data);
  return first_op_from(op->block->region->op, op->block->region, op->block->next);
}

tn_op *tn_walk_skip(const tn_op *root, const tn_op *op) {
  for (; op != root; op = op->block->region->op) {
    tn_op *next = next_sibling(op);
    if (next)
      return next;
  }
  return NULL;
}

tn_op *tn_walk_next(const tn_op *root, const tn_op *op) {
  tn_op *child = first_child(op);
  return child ? child : tn_walk_skip(root, op);
}

static tn_op *innermost_first(tn_op *op) {
  for (tn_op *child; (child = first_child(op));)
    op = child;
  return op;
}

static bool walk_post_order(tn_op *root, tn_kind kind, tn_walk_step (*visit)(tn_op *, void *),
                            void *data) {
  for (tn_op *op = innermost_first(root), *next; op != root; op = next) {
    next = next_sibling(op);
    next = next ? innermost_first(next) : op->block->region->op;
    if ((!kind || op->kind == kind) && visit(op, data) == TN_STOP)
      return false;
  }
  return true;
}

static bool walk_pre_order(tn_op *root, tn_kind kind, tn_walk_step (*visit)(tn_op *, void *),
                           void *data) {
  for (tn_op *op = first_child(root); op;) {
    tn_op *sibling = next_sibling(op), *parent = op->block->region->op;
    tn_walk_step step = !kind || op->kind == kind ? visit(op, data) : TN_CONTINUE;
    if (step == TN_STOP)
      return false;
    tn_op *child = step == TN_CONTINUE && !op->is_erased ? first_child(op) : NULL;
    op = child ? child : sibling ? sibling : tn_walk_skip(root, parent);
  }
  return true;
}

bool tn_walk(tn_op *root, tn_walk_order order, tn_kind kind,
             tn_walk_step (*visit)(tn_op *op, void *data), void *data) {
  return (order == TN_PRE_ORDER ? walk_pre_order : walk_post_order)(root, kind, visit, data);
}

static void index_blocks(const tn_op *op, tn_counts *counts) {
  for (size_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
      block->index = counts->blocks++;
      for (size_t j = 0; j < block->argument_count; j++)
        block->arguments[j]->index = counts->values++;
    }
}

tn_counts tn_assign_indices(tn_op *root) {
  tn_counts counts = {0};
  index_blocks(root, &counts);
  TN_FOR_EACH_NESTED (op, root) {
    op->index = counts.ops++;
    for (size_t i = 0; i < op->result_count; i++)
      op->results[i]->index = counts.values++;
    index_blocks(op, &counts);
  }
  return counts;
}

size_t op_size_hint(const tn_op *op) {
  size_t count = 1;
  for (size_t i = 0; i < op->region_count; i++)
    count += op_regions(op)[i].op_count;
  return count;
}

void op_prefetch(const tn_op *op) {
  enum { BYTES_PER_OP = 1024, CACHE_SIZE = 512 << 10 };
  const tn_region *body = op_regions(op);
  if (!op->region_count || !body->first_block || op_has(op, TN_SYMBOL_TABLE))
    return;
  const char *start = (const char *)body->first_block;
  size_t size = (uintptr_t)body->last_block->last_op - (uintptr_t)start;
  if (size <= MIN(CACHE_SIZE, (size_t)body->op_count * BYTES_PER_OP))
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
      __builtin_prefetch(start + offset, 0, 2);
      atomic_signal_fence(memory_order_seq_cst); // or GCC finds the loop idle, and drops it
    }
}

unsigned workers_for_walk(const tn_op *root) {
  const tn_context *context = root->kind->context;
  size_t enough = (size_t)parallel_workers(context->threads) * OPS_PER_WORKER, count = 0;
  for (const tn_op *op = root; op && count < enough; op = tn_walk_next(root, op))
    count++;
  return context_workers(context, count);
}
