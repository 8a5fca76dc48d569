#include "support/memory.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum { FIRST_CHUNK = 4 << 10, LAST_SMALL_CHUNK = 256 << 10 };

static void *checked(void *memory) {
  if (!memory)
    fatal("out of memory");
  return memory;
}

void *tn_allocate(size_t count, size_t item_size) {
  return checked(calloc(MAX(count, 1), MAX(item_size, 1)));
}

void *allocate_aligned(size_t size) {
  return memset(checked(aligned_alloc(CACHE_LINE, round_up(size, CACHE_LINE))), 0, size);
}

void tn_free(void *memory) { free(memory); }

void *tn_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
  *capacity = MAX(MAX(needed, 2 * *capacity), 16);
  return checked(reallocarray(items, *capacity, item_size));
}

char *copy_string(tn_string text) {
  char *copy = tn_allocate(text.size + 1, 1);
  copy_bytes(copy, text.data, text.size);
  return copy;
}

char *format_string(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = NULL;
  int size = vasprintf(&text, format, arguments);
  va_end(arguments);
  return checked(size < 0 ? NULL : text);
}

static int64_t thread_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// A huge page that is at hand costs a tenth of what its small pages would. One that the kernel must
// compact memory for, or fetch from a hypervisor, costs several times as much as they do; after
// such a one, small pages are used for a while.
void fault_in(char *pages, size_t size) {
  size = round_up(size, HUGE_PAGE);
  enum { SLOW_MICROSECONDS = 1000, PAUSE = 64 << 20 };
  static _Atomic int64_t bytes_to_wait;
  size_t done = 0;
  for (; done < size && bytes_to_wait <= 0; done += HUGE_PAGE) {
    madvise(pages + done, HUGE_PAGE, MADV_HUGEPAGE);
    int64_t start = thread_microseconds();
    *(volatile char *)(pages + done) = 0;
    if (thread_microseconds() - start > SLOW_MICROSECONDS)
      bytes_to_wait = PAUSE;
  }
  if (done < size) {
    bytes_to_wait -= (int64_t)(size - done);
    madvise(pages + done, size - done, MADV_POPULATE_WRITE);
  }
}

void *reserve_pages(size_t size) {
  // The kernel gives huge pages only to aligned ranges, so map too much and trim both ends.
  size = round_up(size, HUGE_PAGE);
  char *mapped =
      mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  checked(mapped == MAP_FAILED ? NULL : mapped);
  size_t lead = round_up((uintptr_t)mapped, HUGE_PAGE) - (uintptr_t)mapped;
  if (lead)
    munmap(mapped, lead);
  munmap(mapped + lead + size, HUGE_PAGE - lead);
  return mapped + lead;
}

// A fresh page that is read before it is written faults twice, and interrupts the other threads.
void *allocate_pages(size_t size) {
  bool is_large = size >= LEAST_MAPPED;
  char *pages = is_large ? reserve_pages(size) : checked(malloc(MAX(size, 1)));
  if (is_large)
    fault_in(pages, size);
  else
    explicit_bzero(pages, size); // memset would be turned into calloc, which writes nothing
  return pages;
}

void free_pages(void *pages, size_t size) {
  if (size < LEAST_MAPPED)
    free(pages);
  else
    munmap(pages, round_up(size, HUGE_PAGE));
}

struct tn_arena_chunk {
  struct tn_arena_chunk *older;
  size_t size;
  size_t next_size; // of the chunk that will follow it
};

// Chunks double while the arena is small, and then jump to one huge page each.
void *arena_refill(tn_arena *arena, size_t size) {
  size_t usual = arena->chunks ? arena->chunks->next_size : FIRST_CHUNK;
  size_t needed = sizeof(struct tn_arena_chunk) + size;
  bool is_oversized = needed > usual / 2;
  size_t chunk_size = is_oversized ? needed : usual;
  struct tn_arena_chunk *chunk = allocate_pages(chunk_size);
  size_t next_size = usual < LAST_SMALL_CHUNK ? 2 * usual : HUGE_PAGE;
  *chunk = (struct tn_arena_chunk){arena->chunks, chunk_size, next_size};
  arena->chunks = chunk;
  if (!is_oversized) {
    arena->next = (char *)chunk + needed;
    arena->end = (char *)chunk + chunk_size;
  }
  return chunk + 1;
}

void *tn_arena_allocate(tn_arena *arena, size_t size) { return arena_allocate(arena, size); }

void tn_arena_release(tn_arena *arena) {
  for (struct tn_arena_chunk *chunk = arena->chunks, *older; chunk; chunk = older) {
    older = chunk->older;
    free_pages(chunk, chunk->size);
  }
  *arena = (tn_arena){0};
}
