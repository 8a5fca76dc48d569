// Open addressing with linear probing, at most half full.
#include "support/text_map.h"

#include "support/hash.h"

typedef struct text_entry {
  const char *text; // NULL in an empty entry
  const void *role;
  void *value;
  uint32_t size, hash;
} text_entry;

enum { FIRST_CAPACITY = 64 };

static text_entry key_of(tn_string text, const void *role) {
  uint32_t hash = (uint32_t)hash_bytes(text.data, text.size, (uintptr_t)role);
  return (text_entry){text.data, role, NULL, (uint32_t)text.size, hash};
}

// The entry that holds `key`, or the empty one where it would go.
static inline text_entry *probe(const text_map *map, const text_entry *key) {
  for (size_t at = key->hash;; at++) {
    text_entry *entry = &map->entries[at & (map->capacity - 1)];
    if (!entry->text || (entry->hash == key->hash && entry->size == key->size &&
                         entry->role == key->role && !memcmp(entry->text, key->text, key->size)))
      return entry;
  }
}

static void grow(text_map *map) {
  text_map old = *map;
  map->capacity = MAX(4 * old.capacity, FIRST_CAPACITY);
  map->entries = allocate_pages(map->capacity * sizeof(text_entry));
  for (size_t i = 0; i < old.capacity; i++)
    if (old.entries[i].text)
      *probe(map, &old.entries[i]) = old.entries[i];
  text_map_release(&old);
}

void *text_map_get(const text_map *map, tn_string text, const void *role) {
  text_entry key = key_of(text, role);
  return map->count ? probe(map, &key)->value : NULL;
}

void **text_map_slot(text_map *map, tn_string text, const void *role) {
  if (2 * map->count >= map->capacity)
    grow(map);
  text_entry key = key_of(text, role), *entry = probe(map, &key);
  if (!entry->text) {
    *entry = key;
    map->count++;
  }
  return &entry->value;
}

void text_map_clear(text_map *map) {
  if (map->capacity > 16 * (map->count + FIRST_CAPACITY))
    text_map_release(map);
  else if (map->count)
    memset(map->entries, 0, map->capacity * sizeof(text_entry));
  map->count = 0;
}

void text_map_release(text_map *map) {
  free_pages(map->entries, map->capacity * sizeof(text_entry));
  *map = (text_map){0};
}
