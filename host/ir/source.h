// The texts that a context has read, and locations in them.
//
// The sources of a context lie end to end in one space of offsets. The location of something that
// was read is just its offset there, tagged with a low bit; locations.c has the other kinds.
// Reading thus neither counts lines nor interns a location for each op.
#ifndef TENON_IR_SOURCE_H
#define TENON_IR_SOURCE_H

#include "ir/context.h"

// NUL bytes after the text, so that the reader may look ahead without checking for the end.
enum { SOURCE_PADDING = 64 };

typedef struct source {
  struct source *older;
  tn_attr name;
  char *text;
  size_t size, allocated;
  size_t base; // the offset of `text`
  uint32_t first_line;
  _Atomic(struct line_table *) lines; // made on first use
} source;

// Adds a copy of `text`.
const source *source_add(tn_context *context, tn_string text, const char *name,
                         uint32_t first_line);
// Adds a file's contents, or standard input's for "-". NULL, with a report, on error.
const source *source_load(tn_context *context, const char *path);
void sources_release(tn_context *context);

static inline tn_location source_location(const source *self, const char *at) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the handle is never followed
  return (tn_location)((self->base + (uintptr_t)(at - self->text)) << 1 | 1);
}

static inline bool location_is_offset(tn_location location) { return (uintptr_t)location & 1; }

// The file, line and column of a location that is an offset.
tn_position source_position(tn_context *context, tn_location location);
// The same without a lock or an allocation, for a signal handler.
tn_position source_position_by_counting(tn_context *context, tn_location location);
// The text of the line that `location` is on, or an empty string if it is in no source.
tn_string source_line(tn_context *context, tn_location location);

#endif
