// Hashing of bytes, inlined because most keys are a few bytes long.
#ifndef TENON_SUPPORT_HASH_H
#define TENON_SUPPORT_HASH_H

#define XXH_INLINE_ALL
#include <xxhash.h>

static inline uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

#endif
