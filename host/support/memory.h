// Allocation. The SDK's vectors, maps and arenas (tenon/containers.h) are the host's own too.
#ifndef TENON_SUPPORT_MEMORY_H
#define TENON_SUPPORT_MEMORY_H

#include <tenon/containers.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// Marks a `tenon_*` function that the command needs from the library, but that is not in the SDK.
#define HOST_API __attribute__((visibility("default")))

// Hands `message` to the fatal handler.
HOST_API _Noreturn void tenon_fatal(const char *message);
_Noreturn static inline void fatal(const char *message) { tenon_fatal(message); }

// Ends the process over a call that breaks the SDK's rules and has no way to fail. The message goes
// to the misuse handler, or else to the fatal handler.
_Noreturn TN_PRINTF(1) __attribute__((cold)) void misuse(const char *format, ...);
HOST_API void tenon_set_misuse_handler(tn_fatal_handler handler);

#define NEW(type) ((type *)tn_allocate(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)tn_allocate(count, sizeof(type)))

// Zeroed memory that starts a cache line, for what different threads write. tn_free gives it back.
enum { CACHE_LINE = 64 };
void *allocate_aligned(size_t size);

// Copies that end in a NUL, to be given back with tn_free.
char *copy_string(tn_string text);
char *format_string(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Zeroed memory straight from the kernel, in huge pages if it is large. Page faults would
// otherwise be the largest cost of reading a big file.
void *allocate_pages(size_t size);
void free_pages(void *pages, size_t size);

// Its two halves, for LEAST_MAPPED bytes or more, so that threads can share the second. That takes
// any part that starts at a multiple of HUGE_PAGE.
enum { HUGE_PAGE = 2 << 20, LEAST_MAPPED = HUGE_PAGE / 2 };
void *reserve_pages(size_t size);
void fault_in(char *pages, size_t size);

static inline size_t round_up(size_t size, size_t unit) { return (size + unit - 1) & ~(unit - 1); }

void *arena_refill(tn_arena *arena, size_t size) __attribute__((returns_nonnull));

static inline void *arena_allocate(tn_arena *arena, size_t size) {
  size = round_up(size, 8);
  if (UNLIKELY(size >= (uintptr_t)arena->end - (uintptr_t)arena->next))
    return arena_refill(arena, size);
  void *memory = arena->next;
  arena->next += size;
  return memory;
}

#define ARENA_NEW(arena, type) ((type *)arena_allocate(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_allocate(arena, (count) * sizeof(type)))

// memcpy that allows NULL with a size of 0.
static inline void copy_bytes(void *to, const void *from, size_t size) {
  if (size)
    memcpy(to, from, size);
}

// A copy of `size` bytes, followed by a NUL.
static inline void *arena_copy(tn_arena *arena, const void *bytes, size_t size) {
  void *copy = arena_allocate(arena, size + 1);
  copy_bytes(copy, bytes, size);
  return copy;
}

// A vector's items, copied into an arena.
#define ARENA_KEEP(arena, vector)                                                                  \
  ((__typeof__((vector).items))arena_copy(arena, (vector).items,                                   \
                                          (vector).count * sizeof(__typeof__(*(vector).items))))

#endif
