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
void text_map_clear(text_map *map);
void text_map_release(text_map *map);

#endif
