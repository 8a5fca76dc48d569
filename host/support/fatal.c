// The process's one handler for what the library cannot recover from.
#include <stdlib.h>

#include "support/memory.h"

static tn_fatal_handler fatal_handler;

void tn_set_fatal_handler(tn_fatal_handler handler) { fatal_handler = handler; }

void tenon_fatal(const char *message) {
  if (fatal_handler)
    fatal_handler(message);
  abort();
}
