// Text that grows at its end. It starts as {0}, and TN_RELEASE frees it.
#ifndef TENON_SUPPORT_BUFFER_H
#define TENON_SUPPORT_BUFFER_H

#include "support/memory.h"

typedef TN_VECTOR(char) buffer;

static inline void append_bytes(buffer *out, const char *bytes, size_t size) {
  if (size > PTRDIFF_MAX) // or GCC warns of the case in which the next line wraps
    __builtin_unreachable();
  TN_RESERVE(*out, size + 1);
  copy_bytes(out->items + out->count, bytes, size);
  out->count += size;
}

static inline void append_char(buffer *out, char character) { TN_PUSH(*out, character); }
static inline void append(buffer *out, const char *text) { append_bytes(out, text, strlen(text)); }
static inline void append_string(buffer *out, tn_string text) {
  append_bytes(out, text.data, text.size);
}

void append_unsigned(buffer *out, uint64_t value);
void append_signed(buffer *out, int64_t value);
void append_spaces(buffer *out, size_t count);
void append_format(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Adds all that is left of an open file, or all of the file at `path`. False, with errno set, on
// error; it is EFBIG if the buffer would grow past `limit`.
bool append_file(buffer *out, int file, size_t limit);
bool append_path(buffer *out, const char *path, size_t limit);

static inline tn_string without_byte_order_mark(tn_string text) {
  size_t size = text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  return (tn_string){text.data + size, text.size - size};
}

// A tn_sink whose data is a buffer.
bool append_sink(tn_string text, void *out);

// The text so far, followed by a NUL. Valid until the buffer next changes.
static inline tn_string buffer_text(buffer *out) {
  TN_RESERVE(*out, 1);
  out->items[out->count] = '\0';
  return (tn_string){out->items, out->count};
}

#endif
