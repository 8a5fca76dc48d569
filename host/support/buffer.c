#include "support/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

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

bool append_file(buffer *out, int file, size_t limit) {
  enum { LEAST_READ = 4096 };
  while (out->count <= limit) {
    TN_RESERVE(*out, LEAST_READ);
    ssize_t got = read(file, out->items + out->count, out->capacity - out->count);
    if (got == 0 || (got < 0 && errno != EINTR))
      return got == 0;
    out->count += (size_t)MAX(got, 0);
  }
  errno = EFBIG;
  return false;
}

bool append_path(buffer *out, const char *path, size_t limit) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return false;
  bool has_worked = append_file(out, file, limit);
  int error = errno;
  close(file);
  errno = error;
  return has_worked;
}

bool append_sink(tn_string text, void *out) {
  append_string(out, text);
  return true;
}
