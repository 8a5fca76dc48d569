#include "ir/diagnostics.h"

#include "ir/ir.h"
#include "ir/source.h"
#include "support/buffer.h"

static _Thread_local held_diagnostics *holder;
static _Thread_local size_t error_count;

size_t reported_errors(void) { return error_count; }

held_diagnostics *hold_diagnostics(held_diagnostics *held) {
  held_diagnostics *before = holder;
  holder = held;
  return before;
}

void release_diagnostics(held_diagnostics *held) {
  TN_FOR_EACH (entry, *held)
    tn_report(entry->context, entry->severity, entry->location, entry->message);
  drop_diagnostics(held);
}

void drop_diagnostics(held_diagnostics *held) {
  TN_FOR_EACH (entry, *held)
    tn_free(entry->message);
  TN_RELEASE(*held);
}

void tn_context_set_diagnostic_handler(tn_context *context, tn_diagnostic_handler handler,
                                       void *data) {
  context->handler = handler;
  context->handler_data = data;
}

void tn_report(tn_context *context, tn_severity severity, tn_location location,
               const char *message) {
  error_count += severity == TN_ERROR;
  if (holder) {
    TN_PUSH(*holder, (held_diagnostic){context, severity, location, copy_string(tn_str(message))});
    return;
  }
  if (!context->handler)
    return;
  tn_diagnostic diagnostic = {.size = sizeof diagnostic,
                              .severity = severity,
                              .location = location,
                              .position = tn_location_position(context, location),
                              .message = tn_str(message),
                              .source_line = source_line(context, location)};
  context_lock(context);
  context->handler(&diagnostic, context->handler_data);
  context_unlock(context);
}

// The op's location if that names a place in a file, or else that of the nearest op around it
// whose location does.
static tn_location best_location(const tn_op *op) {
  for (const tn_op *around = op; around; around = op_parent(around))
    if (location_is_offset(around->location) ||
        tn_location_position(op->kind->context, around->location).line)
      return around->location;
  return op->location;
}

void tn_op_report(const tn_op *op, tn_severity severity, const char *message) {
  char *text = format_string("'%s' op %s", op->kind->name.data, message);
  tn_report(op->kind->context, severity, best_location(op), text);
  tn_free(text);
}

static bool is_continuation_byte(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

// The part of the line around the column, and under it a caret.
static void append_excerpt(buffer *out, tn_string line, size_t column) {
  enum { REACH = 120 };
  size_t caret = MIN(column ? column - 1 : 0, line.size);
  size_t start = caret > REACH ? caret - REACH : 0, end = MIN(line.size, caret + REACH);
  while (start < caret && is_continuation_byte(line.data[start]))
    start++;
  while (end < line.size && end > caret && is_continuation_byte(line.data[end]))
    end--;
  append(out, start ? "..." : "");
  for (size_t i = start; i < end; i++) {
    char byte = line.data[i];
    bool is_control = (unsigned char)byte < ' ' && byte != '\t';
    append_char(out, (char)(is_control ? '?' : byte));
  }
  append(out, end < line.size ? "...\n" : "\n");
  append(out, start ? "   " : "");
  for (size_t i = start; i < caret; i++)
    if (!is_continuation_byte(line.data[i]))
      append_char(out, line.data[i] == '\t' ? '\t' : ' ');
  append(out, "^\n");
}

void tn_diagnostic_write(const tn_diagnostic *diagnostic, tn_sink sink, void *data) {
  static const char *const severities[] = {"error", "warning", "note", "remark"};
  tn_position position = diagnostic->position;
  buffer out = {0};
  if (position.file.size) {
    append_string(&out, position.file);
    if (position.line)
      append_format(&out, ":%u:%u", position.line, position.column);
    append(&out, ": ");
  }
  append_format(&out, "%s: %.*s\n", severities[diagnostic->severity],
                TN_STRING_ARGS(diagnostic->message));
  if (diagnostic->source_line.size)
    append_excerpt(&out, diagnostic->source_line, position.column);
  sink(buffer_text(&out), data);
  TN_RELEASE(out);
}
