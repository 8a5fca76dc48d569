// A hash map from pieces of text to pointers. It does not copy the text, which must outlast it.
// A key also has a role, any pointer, so that one map can serve for several kinds of key.
#ifndef TENON_SUPPORT_TEXT_MAP_H
#define TENON_SUPPORT_TEXT_MAP_H

#include "support/memory.h"

typedef struct text_map {
  struct text_entry *entries;
  size_t count, capacity;
} text_map;

// The value under the key, or NULL.
void *text_map_get(const text_map *map, tn_string text, const void *role);
// Where the value under the key is kept, NULL in a new entry. Valid until the map next changes.
void **text_map_slot(text_map *map, tn_string text, const void *role);
// For a map of names that count up, such as `%v17`. Those that differ only in a last digit share an
// entry with TEXT_MAP_SIBLINGS items, which leaves the map a tenth of the size, and in the cache.
// This shortens the name to its entry's, and returns its place in that entry.
enum { TEXT_MAP_SIBLINGS = 11 };
static inline size_t take_last_digit(tn_string *name) {
  size_t digit = (size_t)(name->data[name->size - 1] - '0');
  name->size -= digit < 10;
  return MIN(digit, 10);
}

void text_map_clear(text_map *map);
void text_map_release(text_map *map);

#endif
