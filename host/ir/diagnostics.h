// Holding diagnostics back, to put them in order or to drop them.
#ifndef TENON_IR_DIAGNOSTICS_H
#define TENON_IR_DIAGNOSTICS_H

#include <tenon/context.h>

#include "support/memory.h"

typedef struct held_diagnostic {
  tn_context *context;
  tn_severity severity;
  tn_location location;
  char *message;
} held_diagnostic;

typedef TN_VECTOR(held_diagnostic) held_diagnostics;

// Sends this thread's diagnostics to `held`, or to the handler if that is NULL. Returns where they
// went before, for the caller to restore.
held_diagnostics *hold_diagnostics(held_diagnostics *held);

// How many errors this thread has reported.
size_t reported_errors(void);

// Both empty the list; the first reports each entry anew.
void release_diagnostics(held_diagnostics *held);
void drop_diagnostics(held_diagnostics *held);

#endif
