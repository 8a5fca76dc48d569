// The interner. Readers probe a table without a lock. A writer publishes a finished node, or a
// finished larger table, with one store; outgrown tables stay in the arena for late readers.
#include "ir/node.h"

#include "ir/context.h"
#include "support/hash.h"

// The hashes lie apart, so that a miss, and growing, need not visit any node.
typedef struct node_table {
  size_t mask;
  const node **nodes;
  _Atomic uint32_t hashes[]; // 0 in an empty slot; storing one publishes the slot's node
} node_table;

enum { FIRST_CAPACITY = 64 };

static node_table *new_table(tn_arena *arena, size_t capacity) {
  node_table *table =
      arena_allocate(arena, sizeof(node_table) + capacity * (sizeof(uint32_t) + sizeof(node *)));
  table->mask = capacity - 1;
  table->nodes = (const node **)(table->hashes + capacity);
  return table;
}

void interner_init(interner *nodes) {
  for (size_t i = 0; i < INTERNER_SHARDS; i++) {
    struct interner_shard *shard = &nodes->shards[i];
    pthread_mutex_init(&shard->lock, NULL);
    atomic_init(&shard->table, new_table(&shard->arena, FIRST_CAPACITY));
  }
}

void interner_release(interner *nodes) {
  for (size_t i = 0; i < INTERNER_SHARDS; i++) {
    pthread_mutex_destroy(&nodes->shards[i].lock);
    tn_arena_release(&nodes->shards[i].arena);
  }
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  unsigned __int128 product = (unsigned __int128)(hash ^ word) * 0x9E3779B97F4A7C15;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static uint64_t hash_key(const node_key *key) {
  uint64_t hash = (uintptr_t)key->schema + key->kind;
  for (size_t i = 0; i < key->child_count; i++) // most of an op's many properties are absent
    if (key->children[i])
      hash = mix(hash + i, (uintptr_t)key->children[i]);
  hash = mix(hash, key->child_count);
  return key->byte_count ? hash_bytes(key->bytes, key->byte_count, hash) : hash;
}

static bool has_key(const node *self, const node_key *key) {
  if (self->kind != key->kind || self->schema != key->schema ||
      self->child_count != key->child_count)
    return false;
  uintptr_t difference = 0;
  for (size_t i = 0; i < key->child_count; i++)
    difference |= (uintptr_t)self->children[i] ^ (uintptr_t)key->children[i];
  return !difference && tn_string_equal(node_text(self), (tn_string){key->bytes, key->byte_count});
}

static const node *find(const node_table *table, const node_key *key, uint32_t hash) {
  for (size_t at = hash & table->mask;; at = (at + 1) & table->mask) {
    uint32_t found = atomic_load_explicit(&table->hashes[at], memory_order_acquire);
    if (found == hash && has_key(table->nodes[at], key))
      return table->nodes[at];
    if (!found)
      return NULL;
  }
}

static void place(node_table *table, const node *added, uint32_t hash) {
  size_t at = hash & table->mask;
  while (atomic_load_explicit(&table->hashes[at], memory_order_relaxed))
    at = (at + 1) & table->mask;
  table->nodes[at] = added;
  atomic_store_explicit(&table->hashes[at], hash, memory_order_release);
}

static node_table *grow(struct interner_shard *shard, const node_table *old) {
  node_table *table = new_table(&shard->arena, 2 * (old->mask + 1));
  for (size_t i = 0; i <= old->mask; i++) {
    uint32_t hash = atomic_load_explicit(&old->hashes[i], memory_order_relaxed);
    if (hash)
      place(table, old->nodes[i], hash);
  }
  atomic_store_explicit(&shard->table, table, memory_order_release);
  return table;
}

static const node *new_node(tn_context *context, tn_arena *arena, const node_key *key) {
  size_t size = sizeof(node) + key->child_count * sizeof(node *) + key->byte_count + 1;
  node *self = arena_allocate(arena, size);
  self->context = context;
  self->schema = key->schema;
  self->byte_count = key->byte_count;
  self->child_count = (uint32_t)key->child_count;
  self->kind = key->kind;
  self->flags = key->flags | (key->flags & NODE_HAS_ALIAS ? NODE_IS_ABBREVIATED : 0);
  unsigned deepest = 0;
  uint64_t weight = 1 + key->byte_count / sizeof(uint64_t);
  for (size_t i = 0; i < key->child_count; i++) {
    const node *child = self->children[i] = key->children[i];
    if (child) {
      self->flags |= child->flags & ~NODE_IS_ABBREVIATED;
      weight += child->flags & NODE_IS_ABBREVIATED ? 1 : child->weight;
      deepest = MAX(deepest, child->depth);
    }
  }
  if (self->flags & NODE_HAS_ALIAS)
    self->serial = atomic_fetch_add_explicit(&context->nodes.next_serial, 1, memory_order_relaxed);
  self->weight = (uint32_t)MIN(weight, UINT32_MAX);
  self->depth = (uint16_t)(MIN(deepest, NESTING_LIMIT) + 1);
  copy_bytes((void *)node_bytes(self), key->bytes, key->byte_count);
  return self;
}

const node *node_intern(tn_context *context, const node_key *key) {
  uint64_t wide_hash = hash_key(key);
  uint32_t hash = (uint32_t)wide_hash | 1U << 31;
  struct interner_shard *shard = &context->nodes.shards[(wide_hash >> 32) % INTERNER_SHARDS];
  const node *found = find(atomic_load_explicit(&shard->table, memory_order_acquire), key, hash);
  if (LIKELY(found))
    return found;

  pthread_mutex_lock(&shard->lock);
  node_table *table = atomic_load_explicit(&shard->table, memory_order_relaxed);
  found = find(table, key, hash);
  if (!found) {
    if (4 * ++shard->count > 3 * table->mask)
      table = grow(shard, table);
    found = new_node(context, &shard->arena, key);
    place(table, found, hash);
  }
  pthread_mutex_unlock(&shard->lock);
  return found;
}

const void *node_bind(tn_context *context, const node_key *key, const void *value) {
  node *binding = (node *)node_intern(context, key);
  const void *bound = atomic_load(&binding->companion);
  if (!bound && value && atomic_compare_exchange_strong(&binding->companion, &bound, value))
    return value;
  return bound;
}
