// tn_map: open addressing with linear probing, at most half full.
#include "support/hash.h"
#include "support/memory.h"

struct tn_map_entry {
  const void *key;
  void *value;
};

enum { FIRST_CAPACITY = 32 };

uint64_t tn_hash(const void *bytes, size_t size) { return hash_bytes(bytes, size, 0); }

static size_t home_of(const tn_map *map, const void *key) {
  // Fibonacci hashing, whose best bits are the highest. The capacity is a power of two.
  return (size_t)((uintptr_t)key * 0x9e3779b97f4a7c15U >> (64 - __builtin_ctzll(map->capacity)));
}

// The entry that holds `key`, or the empty one where it would go.
static struct tn_map_entry *probe(const tn_map *map, const void *key) {
  size_t at = home_of(map, key);
  while (map->entries[at].key && map->entries[at].key != key)
    at = (at + 1) & (map->capacity - 1);
  return &map->entries[at];
}

static void grow(tn_map *map) {
  tn_map old = *map;
  map->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
  map->entries = allocate_pages(map->capacity * sizeof(struct tn_map_entry));
  for (size_t i = 0; i < old.capacity; i++)
    if (old.entries[i].key)
      *probe(map, old.entries[i].key) = old.entries[i];
  tn_map_release(&old);
}

void *tn_map_get(const tn_map *map, const void *key) {
  return map->count ? probe(map, key)->value : NULL;
}

void **tn_map_slot(tn_map *map, const void *key) {
  if (2 * map->count >= map->capacity)
    grow(map);
  struct tn_map_entry *entry = probe(map, key);
  map->count += !entry->key;
  entry->key = key;
  return &entry->value;
}

void tn_map_remove(tn_map *map, const void *key) {
  if (!map->count || !probe(map, key)->key)
    return;
  // Close the gap with later entries of the run that have probed past it.
  size_t mask = map->capacity - 1, gap = (size_t)(probe(map, key) - map->entries);
  for (size_t at = (gap + 1) & mask; map->entries[at].key; at = (at + 1) & mask)
    if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - gap) & mask)) {
      map->entries[gap] = map->entries[at];
      gap = at;
    }
  map->entries[gap] = (struct tn_map_entry){0};
  map->count--;
}

void tn_map_clear(tn_map *map) {
  if (map->capacity > 8 * (map->count + FIRST_CAPACITY))
    tn_map_release(map);
  else if (map->count)
    memset(map->entries, 0, map->capacity * sizeof(struct tn_map_entry));
  map->count = 0;
}

void tn_map_release(tn_map *map) {
  free_pages(map->entries, map->capacity * sizeof(struct tn_map_entry));
  *map = (tn_map){0};
}
