#include "cli/watch/results.h"

#include <sys/mman.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/diff.h"
#include "cli/output.h"
#include "support/parallel.h"

enum { MOST_LINES_SHOWN = 200, LARGE_RESULT = 1 << 20 };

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

typedef struct delivery {
  tn_string last, next;
  const char *output;
  bool has_changed;
  buffer shown;
} delivery;

// One task writes the file while the other works out what to show.
static void deliver(size_t task, unsigned worker, void *data) {
  (void)worker;
  delivery *job = data;
  if (task == 0 && job->output)
    write_whole_file(job->output, job->next);
  else if (task == 1 && job->last.data && job->has_changed)
    append_diff(&job->shown, job->last, job->next, MOST_LINES_SHOWN, shows_colours(STDOUT_FILENO));
  else if (task == 1 && !job->last.data && !job->output)
    append_start(&job->shown, job->next);
}

bool results_accept(results *self, const char *output) {
  tn_string next = {.size = (size_t)lseek(self->next_file, 0, SEEK_CUR)};
  next.data = mmap(NULL, next.size, PROT_READ, MAP_SHARED | MAP_POPULATE, self->next_file, 0);
  if (next.data == MAP_FAILED)
    fatal("out of memory");
  delivery job = {self->last, next, output, !tn_string_equal(self->last, next), {0}};
  parallel_run(parallel_workers(next.size > LARGE_RESULT ? 2 : 1), 2, deliver, &job);
  to_standard_output(buffer_text(&job.shown), NULL);
  TN_RELEASE(job.shown);

  unmap(self->last);
  *self = (results){self->next_file, self->last_file, next};
  return job.has_changed;
}
