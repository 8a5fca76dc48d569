#include "cli/repeats.h"

static bool is_repetition(repeats *self, const tn_diagnostic *error) {
  buffer text = {0};
  tn_diagnostic_write(error, append_sink, &text);
  bool is_same = tn_string_is(buffer_text(&self->last_error), buffer_text(&text).data);
  self->count = is_same ? self->count + 1 : 0;
  TN_RELEASE(self->last_error);
  self->last_error = text;
  return is_same;
}

void write_unless_repeated(repeats *self, const tn_diagnostic *diagnostic, tn_sink sink,
                           void *data) {
  if (diagnostic->severity != TN_NOTE)
    self->is_hiding = diagnostic->severity == TN_ERROR && is_repetition(self, diagnostic);
  if (!self->is_hiding)
    tn_diagnostic_write(diagnostic, sink, data);
  else if (diagnostic->severity == TN_ERROR && self->count == 1)
    sink(tn_str("note: the same error comes again, and is shown only once\n"), data);
}
