// Hoisting and merging constants, in the order that mlir-opt leaves them in: those that already
// lead the entry block stay, and each of the others goes to the very front.
#include "rewrite/regions.h"

// Where the op's twin is kept. The value alone is the key, unless a constant of another dialect or
// type has taken that.
static tn_op **twin_of(constant_pool *pool, const tn_op *op, tn_attr value) {
  tn_op **twin = (tn_op **)tn_map_slot(&pool->ops, value);
  tn_type type = op->results[0]->type;
  if (LIKELY(!*twin ||
             ((*twin)->kind->dialect == op->kind->dialect && (*twin)->results[0]->type == type)))
    return twin;
  const node *parts[] = {attr_node(value), type_node(type)};
  const node *key =
      node_intern(op->kind->context, &(node_key){.kind = NODE_BINDING,
                                                 .children = parts,
                                                 .child_count = TN_COUNT(parts),
                                                 .bytes = (const void *)&op->kind->dialect,
                                                 .byte_count = sizeof(void *)});
  return (tn_op **)tn_map_slot(&pool->ops, key);
}

// A constant that has moved, or that stands for several, has no location: a debugger would jump.
static void forget_location(tn_rewriter *rewriter, tn_op *op) {
  if (op->location)
    tn_set_location(rewriter, op, NULL);
}

void pool_constant(constant_pool *pool, tn_rewriter *rewriter, tn_op *op) {
  tn_attr value = tn_value_constant(op->results[0]);
  if (!value)
    return;
  tn_op **twin = twin_of(pool, op, value);
  if (*twin) {
    tn_replace(rewriter, op, tn_op_results(*twin));
    forget_location(rewriter, *twin);
    return;
  }
  *twin = op;
  if (op->block == pool->home && (!op->previous || op_has(op->previous, TN_CONSTANT)))
    return;
  tn_insert_at_start(rewriter, pool->home);
  tn_move(rewriter, op);
  forget_location(rewriter, op);
}
