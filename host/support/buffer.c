#include "support/buffer.h"

#include <stdarg.h>
#include <stdio.h>

void append_unsigned(buffer *out, uint64_t value) {
  size_t size = 1;
  for (uint64_t bound = 10; size < 20 && value >= bound; bound *= 10)
    size++;
  TN_RESERVE(*out, size);
  char *first = out->items + out->count;
  out->count += size;
  for (; size; value /= 10)
    first[--size] = (char)('0' + value % 10);
}

void append_signed(buffer *out, int64_t value) {
  if (value < 0)
    append_char(out, '-');
  append_unsigned(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void append_spaces(buffer *out, size_t count) {
  TN_RESERVE(*out, count + 1);
  memset(out->items + out->count, ' ', count);
  out->count += count;
}

void append_format(buffer *out, const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  int size = vsnprintf(NULL, 0, format, arguments);
  if (size > 0) {
    TN_RESERVE(*out, (size_t)size + 1);
    out->count += (size_t)vsnprintf(out->items + out->count, (size_t)size + 1, format, again);
  }
  va_end(again);
  va_end(arguments);
}

bool append_sink(tn_string text, void *out) {
  append_string(out, text);
  return true;
}
