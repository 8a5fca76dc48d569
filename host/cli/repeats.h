// Shows an error once if it comes many times in a row, as a fault in a rule does for each function.
#ifndef TENON_CLI_REPEATS_H
#define TENON_CLI_REPEATS_H

#include <tenon/context.h>

#include "support/buffer.h"

// It starts as {0}; the owner releases `last_error`.
typedef struct repeats {
  buffer last_error; // as it was written
  size_t count;      // of its repetitions
  bool is_hiding;    // the last diagnostic was one of them, so its notes are not shown
} repeats;

// As tn_diagnostic_write, but the repetitions of an error, with their notes, become one note.
void write_unless_repeated(repeats *self, const tn_diagnostic *diagnostic, tn_sink sink,
                           void *data);

#endif
