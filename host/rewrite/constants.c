// Hoisting and merging constants, in the order that mlir-opt leaves them in: those that already
// lead the entry block stay, and each of the others goes to the very front.
#include "rewrite/regions.h"
#include "support/hash.h"

typedef struct constant_key {
  const tn_region *home;
  const struct dialect *dialect;
  tn_attr value;
  tn_type type;
} constant_key;

typedef struct pooled_constant {
  constant_key key;
  tn_op *op;
} pooled_constant;

enum { FIRST_CAPACITY = 64 };

// The entry that holds `key`, or the empty one where it would go.
static pooled_constant *probe(const constant_pool *pool, const constant_key *key) {
  size_t at = hash_bytes(key, sizeof *key, 0);
  for (;; at++) {
    pooled_constant *entry = &pool->entries[at & (pool->capacity - 1)];
    if (!entry->op || (entry->key.value == key->value && entry->key.type == key->type &&
                       entry->key.home == key->home && entry->key.dialect == key->dialect))
      return entry;
  }
}

static void grow(constant_pool *pool) {
  constant_pool old = *pool;
  pool->capacity = MAX(4 * old.capacity, FIRST_CAPACITY);
  pool->entries = NEW_ARRAY(pooled_constant, pool->capacity);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.entries[i].op)
      *probe(pool, &old.entries[i].key) = old.entries[i];
  constant_pool_release(&old);
}

// A constant that has moved, or that stands for several, has no location: a debugger would jump.
static void forget_location(tn_rewriter *rewriter, tn_op *op) {
  if (op->location)
    tn_set_location(rewriter, op, NULL);
}

void pool_constant(constant_pool *pool, tn_rewriter *rewriter, tn_op *op, tn_region *home) {
  tn_value *result = op->results[0];
  constant_key key = {home, op->kind->dialect, tn_value_constant(result), result->type};
  if (!key.value)
    return;
  if (2 * pool->count >= pool->capacity)
    grow(pool);
  pooled_constant *entry = probe(pool, &key);
  if (entry->op) {
    tn_replace(rewriter, op, tn_op_results(entry->op));
    forget_location(rewriter, entry->op);
    return;
  }
  *entry = (pooled_constant){key, op};
  pool->count++;
  if (op->block == home->first_block && (!op->previous || op_has(op->previous, TN_CONSTANT)))
    return;
  tn_insert_at_start(rewriter, home->first_block);
  tn_move(rewriter, op);
  forget_location(rewriter, op);
}

void constant_pool_clear(constant_pool *pool) {
  if (pool->count)
    memset(pool->entries, 0, pool->capacity * sizeof(pooled_constant));
  pool->count = 0;
}

void constant_pool_release(constant_pool *pool) { tn_free(pool->entries); }
