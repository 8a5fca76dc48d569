// Timing: MLIR's report, and a trace in the Trace Event format.
//
// A timer stands for one item of the pipeline. Its user time is the sum over all threads, and its
// wall time that of the thread which spent the longest in it.
#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <cJSON.h>

#include <tenon/attributes.h>
#include <tenon/ir.h>
#include <tenon/symbols.h>

#include "cli/console.h"
#include "cli/debug/debugging.h"
#include "cli/output.h"

static const double NANOSECONDS = 1e9, NANOSECONDS_PER_MICROSECOND = 1e3;

typedef struct timer {
  const void *identity;
  char *title;
  TN_VECTOR(uint64_t) by_thread;
  TN_VECTOR(struct timer *) children;
} timer;

struct profile {
  const debug_settings *settings;
  uint64_t start;
  pthread_mutex_t lock; // guards all below
  timer root;
  buffer trace;
};

uint64_t profile_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * (uint64_t)NANOSECONDS + (uint64_t)now.tv_nsec;
}

profile *profile_create(const debug_settings *settings) {
  if (!settings->shows_timing && !settings->trace_file)
    return NULL;
  profile *self = NEW(profile);
  *self = (profile){settings, profile_clock(), .lock = PTHREAD_MUTEX_INITIALIZER};
  return self;
}

static void append_json_string(buffer *out, const char *text) {
  cJSON *string = cJSON_CreateStringReference(text);
  char *written = string ? cJSON_PrintUnformatted(string) : NULL;
  if (!written)
    fatal("out of memory");
  append(out, written);
  cJSON_free(written);
  cJSON_Delete(string);
}

// ---- Measuring

static char *title_of(const tn_step *step) {
  return step->kind == TN_STEP_PIPELINE   ? format_string("'%s' Pipeline", step->title)
         : step->kind == TN_STEP_ANALYSIS ? format_string("(A) %s", step->title)
                                          : format_string("%s", step->title);
}

// The outermost pipeline has no timer of its own.
static timer *timer_of(profile *self, const tn_step *step) {
  if (!step || (step->kind == TN_STEP_PIPELINE && !step->parent))
    return &self->root;
  timer *parent = timer_of(self, step->parent);
  TN_FOR_EACH (child, parent->children)
    if ((*child)->identity == step->identity)
      return *child;
  timer *added = NEW(timer);
  *added = (timer){.identity = step->identity, .title = title_of(step)};
  TN_PUSH(parent->children, added);
  return added;
}

static void append_event(buffer *out, const profile *self, const tn_step *step, uint64_t start,
                         uint64_t end) {
  char *title = title_of(step);
  append(out, "\n{\"name\":");
  append_json_string(out, title);
  tn_free(title);
  append_format(out, ",\"ph\":\"X\",\"pid\":%d,\"tid\":%d,\"ts\":%.3f,\"dur\":%.3f", (int)getpid(),
                step->thread ? (int)step->thread : (int)gettid(),
                (double)(start - self->start) / NANOSECONDS_PER_MICROSECOND,
                (double)(end - start) / NANOSECONDS_PER_MICROSECOND);
  if (step->op) {
    tn_attr symbol = tn_symbol_name(step->op);
    append(out, ",\"args\":{\"op\":");
    append_json_string(out, tn_op_name(step->op));
    append(out, ",\"symbol\":");
    append_json_string(out, symbol ? tn_string_attr_value(symbol).data : "");
    append_format(out, ",\"changed\":%s}", step->has_changed ? "true" : "false");
  }
  append_char(out, '}');
}

static void record(profile *self, const tn_step *step, uint64_t start) {
  uint64_t end = profile_clock();
  buffer event = {0};
  if (self->settings->trace_file)
    append_event(&event, self, step, start, end);
  pthread_mutex_lock(&self->lock);
  timer *own = timer_of(self, step);
  while (own->by_thread.count <= step->thread)
    TN_PUSH(own->by_thread, 0);
  own->by_thread.items[step->thread] += end - start;
  if (event.count) {
    append(&self->trace, self->trace.count ? "," : "{\"traceEvents\":[");
    append_string(&self->trace, buffer_text(&event));
  }
  pthread_mutex_unlock(&self->lock);
  TN_RELEASE(event);
}

void profile_phase(profile *self, const char *title, uint64_t start) {
  if (self)
    record(self, &(tn_step){.kind = TN_STEP_PASS, .title = title, .identity = title}, start);
}

static void start_timer(const tn_step *step, void **note, void *data) {
  (void)step, (void)data;
  uint64_t *start = *note = NEW(uint64_t);
  *start = profile_clock();
}

static void stop_timer(const tn_step *step, void *note, void *data) {
  record(data, step, *(uint64_t *)note);
  tn_free(note);
}

tn_instrumentation_def profile_instrumentation(profile *self) {
  if (!self)
    return (tn_instrumentation_def){0};
  return (tn_instrumentation_def){sizeof(tn_instrumentation_def), "profile", self,
                                  .before = start_timer, .after = stop_timer};
}

// ---- The report

typedef struct row {
  const char *title;
  double user, wall;
} row;

typedef TN_VECTOR(row) row_list;

typedef struct table {
  buffer text;
  row total;
  bool is_json;
} table;

static row row_of(const timer *self) {
  row sums = {self->title, 0, 0};
  TN_FOR_EACH (time, self->by_thread) {
    sums.user += (double)*time / NANOSECONDS;
    sums.wall = MAX(sums.wall, (double)*time / NANOSECONDS);
  }
  return sums;
}

static void append_time(table *self, const char *key, double time, double total) {
  double share = total > 0 ? 100 * time / total : 0;
  if (self->is_json)
    append_format(&self->text, "\"%s\": {\"duration\": %8.4f, \"percentage\": %5.1f}, ", key, time,
                  share);
  else
    append_format(&self->text, "  %8.4f (%5.1f%%)", time, share);
}

// In JSON, `ending` closes the row.
static void append_row(table *self, row times, size_t indent, const char *ending) {
  if (self->is_json) {
    append_spaces(&self->text, indent);
    append_char(&self->text, '{');
  }
  if (self->total.user != self->total.wall)
    append_time(self, "user", times.user, self->total.user);
  append_time(self, "wall", times.wall, self->total.wall);
  if (self->is_json) {
    append(&self->text, "\"name\": ");
    append_json_string(&self->text, times.title);
    append_format(&self->text, "%s\n", ending);
  } else {
    append_format(&self->text, "  %*s%s\n", (int)indent, "", times.title);
  }
}

static void append_tree(table *self, const timer *parent, size_t indent) {
  TN_FOR_EACH (child, parent->children) {
    append_row(self, row_of(*child), indent, ", \"passes\": [");
    append_tree(self, *child, indent + 2);
    if (self->is_json)
      append_format(&self->text, "%*s{}]},\n", (int)indent, "");
  }
}

static void sum_by_title(row_list *rows, const timer *parent) {
  TN_FOR_EACH (child, parent->children) {
    row times = row_of(*child);
    size_t at = 0;
    while (at < rows->count && strcmp(rows->items[at].title, times.title) != 0)
      at++;
    if (at == rows->count)
      TN_PUSH(*rows, (row){times.title, 0, 0});
    rows->items[at].user += times.user;
    rows->items[at].wall += times.wall;
    sum_by_title(rows, *child);
  }
}

static int compare_rows(const void *left, const void *right) {
  const row *a = left, *b = right;
  return (a->wall < b->wall) - (a->wall > b->wall);
}

static void append_list(table *self, const timer *root) {
  row_list rows = {0};
  TN_PUSH(rows, (row){"root", self->total.user, self->total.wall});
  sum_by_title(&rows, root);
  qsort(rows.items, rows.count, sizeof(row), compare_rows);
  TN_FOR_EACH (each, rows)
    append_row(self, *each, 0, "},");
  TN_RELEASE(rows);
}

static void write_report(const profile *self) {
  double elapsed = (double)(profile_clock() - self->start) / NANOSECONDS;
  row sums = {0};
  TN_FOR_EACH (child, self->root.children) {
    sums.user += row_of(*child).user;
    sums.wall += row_of(*child).wall;
  }
  double rest = MAX(elapsed - sums.wall, 0);
  table report = {.total = {"Total", sums.user + rest, sums.wall + rest},
                  .is_json = self->settings->timing_format == FORMAT_JSON};
  if (report.is_json) {
    append(&report.text, "[\n");
  } else {
    append_report_title(&report.text, "... Execution time report ...");
    append_format(&report.text,
                  "  Total Execution Time: %.4f seconds\n\n%s  ----Wall Time----  ----Name----\n",
                  elapsed, report.total.user != report.total.wall ? "  ----User Time----" : "");
  }
  if (self->settings->timing_display == DISPLAY_LIST)
    append_list(&report, &self->root);
  else
    append_tree(&report, &self->root, 0);
  append_row(&report, (row){"Rest", rest, rest}, 0, "},");
  append_row(&report, report.total, 0, "}\n]");
  to_standard_error(buffer_text(&report.text), NULL);
  TN_RELEASE(report.text);
}

static void release_timer(timer *self) {
  TN_FOR_EACH (child, self->children) {
    release_timer(*child);
    tn_free(*child);
  }
  TN_RELEASE(self->children);
  TN_RELEASE(self->by_thread);
  tn_free(self->title);
}

bool profile_finish(profile *self) {
  if (!self)
    return true;
  if (self->settings->shows_timing)
    write_report(self);
  append(&self->trace, self->trace.count ? "\n]}\n" : "{\"traceEvents\":[]}\n");
  bool has_worked = !self->settings->trace_file ||
                    write_whole_file(self->settings->trace_file, buffer_text(&self->trace));
  release_timer(&self->root);
  TN_RELEASE(self->trace);
  tn_free(self);
  return has_worked;
}
