// The process's handlers for what the library cannot recover from.
#include <stdlib.h>

#include <tenon/context.h>

#include "support/memory.h"

static tn_fatal_handler fatal_handler, misuse_handler;

void tn_set_fatal_handler(tn_fatal_handler handler) { fatal_handler = handler; }

void tenon_fatal(const char *message) {
  if (fatal_handler)
    fatal_handler(message);
  abort();
}

void tenon_set_misuse_handler(tn_fatal_handler handler) { misuse_handler = handler; }

void misuse(const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  if (misuse_handler)
    misuse_handler(message);
  tenon_fatal(message);
}
