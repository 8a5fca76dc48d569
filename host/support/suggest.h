// Finding the name that a misspelt one was meant to be.
#ifndef TENON_SUPPORT_SUGGEST_H
#define TENON_SUPPORT_SUGGEST_H

#include <tenon/base.h>

// Start with {.wanted = name}, offer each real name, and read `best`, which is NULL if none is
// near.
typedef struct suggestion {
  tn_string wanted;
  const char *best;
  size_t distance;
} suggestion;

void suggest(suggestion *search, const char *candidate);

#endif
