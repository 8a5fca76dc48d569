#include "ir/referrers.h"

#include <tenon/symbols.h>

typedef TN_VECTOR(tn_op *) op_list;

static void find_referrers(const tn_op *root, void (*visit)(tn_op *op, void *data), void *data) {
  for (tn_op *op = tn_walk_next(root, root); op;
       op = is_boundary(op) ? tn_walk_skip(root, op) : tn_walk_next(root, op))
    if (is_referrer(op))
      visit(op, data);
}

static void add_to_list(tn_op *op, void *list) { TN_PUSH(*(op_list *)list, op); }

void remember_referrers(const tn_op *boundary) {
  static tn_op *const none[] = {NULL};
  if (!boundary->region_count || op_regions(boundary)->referrers)
    return;
  op_regions(boundary)->referrers = none;
  op_list found = {0};
  find_referrers(boundary, add_to_list, &found);
  if (!found.count)
    return;
  TN_PUSH(found, NULL);
  tn_context *context = boundary->kind->context;
  context_lock(context);
  op_regions(boundary)->referrers =
      arena_copy(&context->arena, (void *)found.items, found.count * sizeof(void *));
  context_unlock(context);
  TN_RELEASE(found);
}

void forget_referrers(const tn_region *region) {
  const tn_op *op = region ? region->op : NULL;
  while (op && !is_boundary(op))
    op = op_parent(op);
  if (op)
    op_regions(op)->referrers = NULL;
}

void visit_referrers(const tn_op *root, void (*visit)(tn_op *op, void *data), void *data) {
  if (!root->region_count || !is_boundary(root)) {
    find_referrers(root, visit, data);
    return;
  }
  remember_referrers(root);
  for (tn_op *const *op = op_regions(root)->referrers; *op; op++)
    visit(*op, data);
}

typedef struct user_visitor {
  void (*visit)(tn_op *user, void *data);
  void *data;
} user_visitor;

static void visit_if_user(tn_op *op, void *data) {
  const user_visitor *self = data;
  if (holds_symbol_ref(op) || op_has(op, TN_SYMBOL_TABLE))
    self->visit(op, self->data);
  if (is_boundary(op) && !op_has(op, TN_SYMBOL_TABLE))
    visit_referrers(op, visit_if_user, data);
}

void tn_visit_symbol_users(const tn_op *root, void (*visit)(tn_op *user, void *data), void *data) {
  visit_referrers(root, visit_if_user, &(user_visitor){visit, data});
}
