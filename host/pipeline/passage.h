// Text that a user wrote outside of the IR (a pipeline, an option, a setting), and reports on it.
#ifndef TENON_PIPELINE_PASSAGE_H
#define TENON_PIPELINE_PASSAGE_H

#include <tenon/context.h>

#include "support/memory.h"

// The part of a passage that stands on one line of its file.
typedef struct passage_line {
  size_t offset; // in the passage's text
  uint32_t line, column;
  tn_string source; // the whole line, as it is in the file
} passage_line;

typedef struct passage {
  tn_string text; // a NUL follows it
  const char *file;
  const passage_line *lines; // at least one
  size_t line_count;
} passage;

// A spot in a passage. Without a passage it is nowhere.
typedef struct place {
  const passage *passage;
  const char *at;
} place;

// A copy of text that is in no file. `name` stands for the file in reports.
const passage *passage_create(tn_arena *arena, const char *name, const char *text);

static inline place passage_start(const passage *self) { return (place){self, self->text.data}; }

tn_position place_position(place where);

typedef struct reporter {
  tn_diagnostic_handler handler; // or NULL
  void *data;
  size_t error_count;
} reporter;

// These return false. The second adds "; did you mean 'NEAREST'?" unless `nearest` is NULL.
TN_PRINTF(3) bool error_at(reporter *self, place where, const char *format, ...);
TN_PRINTF(4)
bool error_suggesting(reporter *self, place where, const char *nearest, const char *format, ...);
void report_at(reporter *self, tn_severity severity, place where, const char *message);

#endif
