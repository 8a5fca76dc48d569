// The last good result of `tenon watch`, and the next. Each is a file in memory.
#ifndef TENON_CLI_WATCH_RESULTS_H
#define TENON_CLI_WATCH_RESULTS_H

#include "support/memory.h"

typedef struct results {
  int last_file, next_file;
  tn_string last; // mapped; it has no data before the first result
} results;

// False, with errno set, on error. Workers must be forked after this.
bool results_init(results *self);
void results_release(results *self);

// The file for the next result, which ends where the worker leaves its position.
int results_prepare(const results *self);

// Takes the next result for the last: writes it to `output`, unless that is NULL, and shows how it
// differs. False if it does not.
bool results_accept(results *self, const char *output);

#endif
