// The containers that most passes need. Each starts out as {0}, belongs to the code that declares
// it, and is used by one thread at a time. Allocation never fails: see tn_set_fatal_handler.
#ifndef TENON_CONTAINERS_H
#define TENON_CONTAINERS_H

#include <tenon/base.h>

// Zeroed memory for `count` items, to be given back with tn_free.
TN_API void *tn_allocate(size_t count, size_t item_size) __attribute__((returns_nonnull));
TN_API void tn_free(void *memory);

// A growable array: `TN_VECTOR(tn_op *) ops = {0}; TN_PUSH(ops, op); ... TN_RELEASE(ops);`.
#define TN_VECTOR(item)                                                                            \
  struct {                                                                                         \
    item *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

// Moves `items` to room for `needed` items or more, and updates `*capacity`.
TN_API void *tn_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));

// Makes room for `extra` more items.
#define TN_RESERVE(vector, extra)                                                                  \
  ((vector).count + (extra) > (vector).capacity                                                    \
       ? (void)((vector).items = (__typeof__((vector).items))tn_grow(                              \
                    (void *)(vector).items, &(vector).capacity, (vector).count + (extra),          \
                    sizeof(__typeof__(*(vector).items))))                                          \
       : (void)0)
#define TN_PUSH(vector, ...)                                                                       \
  do {                                                                                             \
    __typeof__(*(vector).items) tn_pushed = (__VA_ARGS__);                                         \
    TN_RESERVE(vector, 1);                                                                         \
    (vector).items[(vector).count++] = tn_pushed;                                                  \
  } while (0)
#define TN_POP(vector) ((vector).items[--(vector).count])
#define TN_LAST(vector) ((vector).items[(vector).count - 1])
#define TN_RELEASE(vector)                                                                         \
  (tn_free((void *)(vector).items), (vector).items = NULL, (vector).count = (vector).capacity = 0)

// A vector's items as one of the views of base.h: TN_AS(tn_values, operands).
#define TN_AS(view, vector) TN_LITERAL(view, (vector).items, (vector).count)

// A hash map from pointers other than NULL to pointers. It has no order, so that no result can
// come to depend on addresses.
typedef struct tn_map {
  struct tn_map_entry *entries;
  size_t count, capacity;
} tn_map;

// The value under `key`, or NULL.
TN_API void *tn_map_get(const tn_map *map, const void *key);
// Where the value under `key` is kept, NULL in a new entry. Valid until the map next changes.
TN_API void **tn_map_slot(tn_map *map, const void *key) __attribute__((returns_nonnull));
TN_API void tn_map_remove(tn_map *map, const void *key);
// Empties the map, in time proportional to what it held.
TN_API void tn_map_clear(tn_map *map);
TN_API void tn_map_release(tn_map *map);

static inline void tn_map_put(tn_map *map, const void *key, const void *value) {
  *tn_map_slot(map, key) = (void *)value;
}

// Memory that is handed out piece by piece, never moves, and is given back all at once.
typedef struct tn_arena {
  char *next, *end;
  struct tn_arena_chunk *chunks;
} tn_arena;

// Zeroed memory, aligned to 8 bytes.
TN_API void *tn_arena_allocate(tn_arena *arena, size_t size) __attribute__((returns_nonnull));
TN_API void tn_arena_release(tn_arena *arena);

TN_API uint64_t tn_hash(const void *bytes, size_t size);

#endif
