#include "ir/source.h"
#include "support/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// The offsets at which a source's lines start.
typedef struct line_table {
  size_t *items;
  size_t count, capacity;
} line_table;

// Getting the pages for a large text takes long enough for threads to help.
static bool is_shared_out(size_t size) { return size >= (size_t)2 * HUGE_PAGE; }

static source *new_source(tn_context *context, const char *name, size_t room) {
  source *self = NEW(source);
  self->name = tn_string_attr(context, tn_str(name));
  self->allocated = room + SOURCE_PADDING;
  self->text = (is_shared_out(room) ? reserve_pages : allocate_pages)(self->allocated);
  self->first_line = 1;
  return self;
}

static void free_source(source *self) {
  line_table *lines = atomic_load(&self->lines);
  if (lines)
    TN_RELEASE(*lines);
  tn_free(lines);
  free_pages(self->text, self->allocated);
  tn_free(self);
}

static const source *publish(tn_context *context, source *self) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  if (strncmp(self->text, byte_order_mark, 3) == 0) {
    self->size -= 3;
    memmove(self->text, self->text + 3, self->size + 3);
    memset(self->text + self->size, 0, 3);
  }
  context_lock(context);
  self->older = atomic_load(&context->sources);
  self->base = self->older ? self->older->base + self->older->size + 1 : 0;
  atomic_store(&context->sources, self);
  context_unlock(context);
  return self;
}

const source *source_add(tn_context *context, tn_string text, const char *name,
                         uint32_t first_line) {
  source *self = new_source(context, name, text.size);
  copy_bytes(self->text, text.data, text.size);
  self->size = text.size;
  self->first_line = first_line;
  return publish(context, self);
}

typedef struct file_pieces {
  char *text;
  int file;
  off_t start;
  atomic_bool is_short;
} file_pieces;

static void read_piece(size_t task, unsigned worker, void *data) {
  (void)worker;
  file_pieces *self = data;
  size_t offset = task * HUGE_PAGE;
  fault_in(self->text + offset, HUGE_PAGE);
  if (pread(self->file, self->text + offset, HUGE_PAGE, self->start + (off_t)offset) != HUGE_PAGE)
    self->is_short = true;
}

// Reads the whole huge pages of a regular file. If any comes short, read_all starts from the top.
static void read_pieces(tn_context *context, source *self, int file, size_t size) {
  file_pieces pieces = {self->text, file, lseek(file, 0, SEEK_CUR), false};
  size_t count = (size - MIN(size, (size_t)pieces.start)) / HUGE_PAGE;
  parallel_run(parallel_workers(context->threads), count, read_piece, &pieces);
  if (pieces.is_short || lseek(file, (off_t)(count * HUGE_PAGE), SEEK_CUR) < 0)
    memset(self->text, 0, count * HUGE_PAGE);
  else
    self->size = count * HUGE_PAGE;
}

// Reads to the end of the file. It is copied rather than mapped, so that a file that shrinks
// meanwhile cannot crash the reader.
static bool read_all(source *self, int file) {
  for (;;) {
    if (self->size + SOURCE_PADDING == self->allocated) {
      char *larger = allocate_pages(2 * self->allocated);
      memcpy(larger, self->text, self->size);
      free_pages(self->text, self->allocated);
      self->text = larger;
      self->allocated *= 2;
    }
    ssize_t got =
        read(file, self->text + self->size, self->allocated - SOURCE_PADDING - self->size);
    if (got == 0 || (got < 0 && errno != EINTR))
      return got == 0;
    self->size += (size_t)MAX(got, 0);
  }
}

const source *source_load(tn_context *context, const char *path) {
  enum { PIPE_ROOM = 1 << 16 };
  bool is_standard_input = strcmp(path, "-") == 0;
  const char *name = is_standard_input ? "<stdin>" : path, *problem = NULL;
  int file = is_standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  struct stat status;
  source *self = NULL;
  if (file < 0 || fstat(file, &status) != 0) {
    problem = strerror(errno);
  } else {
    self =
        new_source(context, name, S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : PIPE_ROOM);
    if (S_ISREG(status.st_mode) && is_shared_out((size_t)status.st_size))
      read_pieces(context, self, file, (size_t)status.st_size);
    problem = read_all(self, file) ? change_while_reading(file, &status) : strerror(errno);
  }
  if (file >= 0 && !is_standard_input)
    close(file);
  if (self && !problem)
    return publish(context, self);
  if (self)
    free_source(self);
  tn_error(context, NULL, "cannot read '%s': %s", name, problem);
  return NULL;
}

void sources_release(tn_context *context) {
  for (source *self = atomic_load(&context->sources), *older; self; self = older) {
    older = self->older;
    free_source(self);
  }
}

static const line_table *lines_of(tn_context *context, source *self) {
  line_table *lines = atomic_load(&self->lines);
  if (lines)
    return lines;
  context_lock(context);
  lines = atomic_load(&self->lines);
  if (!lines) {
    lines = NEW(line_table);
    TN_PUSH(*lines, 0);
    const char *end = self->text + self->size;
    for (const char *at = self->text; (at = memchr(at, '\n', (size_t)(end - at)));)
      TN_PUSH(*lines, (size_t)(++at - self->text));
    atomic_store(&self->lines, lines);
  }
  context_unlock(context);
  return lines;
}

static source *source_at(tn_context *context, tn_location location) {
  source *self = atomic_load(&context->sources);
  while (self->base > (uintptr_t)location >> 1)
    self = self->older;
  return self;
}

tn_position source_position(tn_context *context, tn_location location) {
  source *self = source_at(context, location);
  const line_table *lines = lines_of(context, self);
  size_t offset = ((uintptr_t)location >> 1) - self->base, line = 0;
  for (size_t end = lines->count; end - line > 1;) {
    size_t middle = line + (end - line) / 2;
    *(lines->items[middle] <= offset ? &line : &end) = middle;
  }
  return (tn_position){tn_string_attr_value(self->name), self->first_line + (uint32_t)line,
                       (uint32_t)(offset - lines->items[line]) + 1};
}

tn_position source_position_by_counting(tn_context *context, tn_location location) {
  const source *self = source_at(context, location);
  tn_position position = {tn_string_attr_value(self->name), self->first_line, 1};
  for (size_t i = 0; i < ((uintptr_t)location >> 1) - self->base; i++) {
    position.line += self->text[i] == '\n';
    position.column = self->text[i] == '\n' ? 1 : position.column + 1;
  }
  return position;
}

tn_string source_line(tn_context *context, tn_location location) {
  tn_position position = tn_location_position(context, location);
  source *self =
      location_is_offset(location) ? source_at(context, location) : atomic_load(&context->sources);
  for (; self; self = self->older) {
    if (!tn_string_equal(tn_string_attr_value(self->name), position.file))
      continue;
    const line_table *lines = lines_of(context, self);
    size_t line = (size_t)position.line - self->first_line;
    if (line < lines->count) {
      const char *start = self->text + lines->items[line];
      return (tn_string){start, strcspn(start, "\r\n")};
    }
  }
  return tn_str("");
}
