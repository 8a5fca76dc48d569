// Reading and writing MLIR's text.
#ifndef TENON_TEXT_H
#define TENON_TEXT_H

#include <tenon/context.h>

// Reads a module, and reports what is wrong with its text; tn_verify checks the rest. Other ops at
// the top level are wrapped in a module. `name` and `first_line` are for locations. NULL on error.
TN_API tn_op *tn_read(tn_context *context, tn_string text, const char *name, uint32_t first_line);
// The same for the file at `path`, or for standard input if that is "-".
TN_API tn_op *tn_read_file(tn_context *context, const char *path);

// One type or attribute from its text. NULL, with a report, on error.
TN_API tn_type tn_type_from_text(tn_context *context, const char *text);
TN_API tn_attr tn_attr_from_text(tn_context *context, const char *text);

// The text without aliases, for messages. It lasts as long as the context.
TN_API const char *tn_type_text(tn_type type);
TN_API const char *tn_attr_text(tn_attr attr);

enum {
  TN_WRITE_GENERIC = 1,
  TN_WRITE_LOCATIONS = 2,
  TN_WRITE_LOCAL_SCOPE = 4, // no aliases and no resources
  TN_WRITE_ELIDE_ELEMENTS = 8,
};

typedef struct tn_write_options {
  size_t size;
  uint32_t flags;
  uint64_t element_limit; // with TN_WRITE_ELIDE_ELEMENTS, the most elements that are written
} tn_write_options;

// Writes `op` and a newline. `options` may be NULL. The custom form needs IR that verifies; the
// generic form does not. Writing numbers the values, so it counts as an edit of the nearest
// isolated op as far as threads go. `sink` is called on one thread at a time. False if it
// stopped the writer.
TN_API bool tn_write(tn_op *op, const tn_write_options *options, tn_sink sink, void *data);

#endif
