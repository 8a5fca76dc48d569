#include "cli/watch/results.h"

#include <sys/mman.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/diff.h"
#include "cli/output.h"

enum { MOST_LINES_SHOWN = 200 };

bool results_init(results *self) {
  *self = (results){.last_file = memfd_create("result", MFD_CLOEXEC),
                    .next_file = memfd_create("result", MFD_CLOEXEC)};
  return self->last_file >= 0 && self->next_file >= 0;
}

static void unmap(tn_string text) {
  if (text.data)
    munmap((void *)text.data, text.size);
}

void results_release(results *self) {
  unmap(self->last);
  close(self->last_file);
  close(self->next_file);
}

// The file keeps its pages, which is quicker than to get new ones. Its position says where it ends.
int results_prepare(const results *self) {
  lseek(self->next_file, 0, SEEK_SET);
  return self->next_file;
}

static void append_start(buffer *out, tn_string text) {
  size_t size = 0;
  for (size_t lines = 0; size < text.size && lines < MOST_LINES_SHOWN; size++)
    lines += text.data[size] == '\n';
  append_bytes(out, text.data, size);
  if (size < text.size)
    append_format(out, "... only the first %d lines are shown\n", MOST_LINES_SHOWN);
}

bool results_accept(results *self, const char *output) {
  tn_string next = {.size = (size_t)lseek(self->next_file, 0, SEEK_CUR)};
  next.data = mmap(NULL, next.size, PROT_READ, MAP_SHARED | MAP_POPULATE, self->next_file, 0);
  if (next.data == MAP_FAILED)
    fatal("out of memory");
  if (output)
    write_whole_file(output, next);

  bool has_changed = !tn_string_equal(self->last, next);
  buffer shown = {0};
  if (self->last.data && has_changed)
    append_diff(&shown, self->last, next, MOST_LINES_SHOWN, shows_colours(STDOUT_FILENO));
  else if (!self->last.data && !output)
    append_start(&shown, next);
  to_standard_output(buffer_text(&shown), NULL);
  TN_RELEASE(shown);

  unmap(self->last);
  *self = (results){self->next_file, self->last_file, next};
  return has_changed;
}
