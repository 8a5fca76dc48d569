// What a transaction has to say, kept until no lock is held. The list starts as {0}.
#ifndef TENON_REGISTRY_REPORTS_H
#define TENON_REGISTRY_REPORTS_H

#include <tenon/context.h>

#include "support/memory.h"

typedef struct held_report {
  tn_severity severity;
  char *message;
} held_report;

typedef TN_VECTOR(held_report) reports;

// Takes over `message`, and drops it if it was said already, as by the other side of a conflict.
void reports_add(reports *self, tn_severity severity, char *message);

// Empties the list into `handler`, which may be NULL. False if it had an error.
bool reports_deliver(reports *self, tn_diagnostic_handler handler, void *data);

// A sentence for the caller to free.
char *describe_load_failure(const char *origin, const char *problem);

#endif
