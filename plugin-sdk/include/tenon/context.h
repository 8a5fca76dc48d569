// Contexts, locations and diagnostics. registry.h creates contexts.
#ifndef TENON_CONTEXT_H
#define TENON_CONTEXT_H

#include <stdarg.h>
#include <stdio.h>

#include <tenon/base.h>

// Frees all that was made in the context. No other thread may be using it.
TN_API void tn_context_destroy(tn_context *context);

// The most threads that work in this context may use; 0, the default, means one per core.
// Set it while no work is under way.
TN_API void tn_context_set_threads(tn_context *context, unsigned threads);

// Loads a dialect ahead of its first use. False if no plugin provides it.
TN_API bool tn_context_load_dialect(tn_context *context, tn_string name);

// A location as an attribute, and back. `attr` is one of the TN_ATTR_*_LOCATION kinds.
TN_API tn_attr tn_location_attr(tn_context *context, tn_location location);
TN_API tn_location tn_location_attr_value(tn_attr attr);

typedef struct tn_position {
  tn_string file; // empty if the location names no file
  uint32_t line, column;
} tn_position;

// The first place in a file that `location` mentions.
TN_API tn_position tn_location_position(tn_context *context, tn_location location);

typedef enum tn_severity { TN_ERROR, TN_WARNING, TN_NOTE, TN_REMARK } tn_severity;

// The host fills this in; it and its strings last until the handler returns.
typedef struct tn_diagnostic {
  size_t size;
  tn_severity severity; // a note belongs to the diagnostic before it
  tn_location location;
  tn_position position;
  tn_string message;
  tn_string source_line; // the line at `position`, if the context read that file
} tn_diagnostic;

// Called on one thread at a time, in the order that a run on a single thread would give.
typedef void (*tn_diagnostic_handler)(const tn_diagnostic *diagnostic, void *data);

// Without a handler, diagnostics are dropped. Set it while no work is under way.
TN_API void tn_context_set_diagnostic_handler(tn_context *context, tn_diagnostic_handler handler,
                                              void *data);

// Receives text piece by piece; `text` lasts until it returns. False stops the writer.
typedef bool (*tn_sink)(tn_string text, void *data);

// Writes `file:line:column: error: message`, then the source line and a caret.
TN_API void tn_diagnostic_write(const tn_diagnostic *diagnostic, tn_sink sink, void *data);

// Reports a diagnostic, from any thread.
TN_API void tn_report(tn_context *context, tn_severity severity, tn_location location,
                      const char *message);

// Reports "'dialect.op' op MESSAGE" at the op.
TN_API void tn_op_report(const tn_op *op, tn_severity severity, const char *message);

enum { TN_MESSAGE_SIZE = 2048 };

// Declares `message`, the formatted arguments of the enclosing variadic function.
#define TN_FORMAT_MESSAGE(message, format)                                                         \
  char message[TN_MESSAGE_SIZE];                                                                   \
  va_list tn_arguments;                                                                            \
  va_start(tn_arguments, format);                                                                  \
  (void)vsnprintf(message, sizeof(message), format, tn_arguments);                                 \
  va_end(tn_arguments)

// Reports an error at the op and returns false: `return tn_op_error(op, "needs a body");`.
TN_PRINTF(2) static inline bool tn_op_error(const tn_op *op, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  tn_op_report(op, TN_ERROR, message);
  return false;
}

// Reports an error at a location and returns false.
TN_PRINTF(3)
static inline bool tn_error(tn_context *context, tn_location location, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  tn_report(context, TN_ERROR, location, message);
  return false;
}

#endif
