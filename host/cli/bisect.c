// tenon bisect: the first pass, and in it the one rewrite, after which a command fails.
//
// Runs are deterministic, so each probe starts again from the input and stops a little earlier or
// later: first between the stages of the pipeline, and then between the rewrites of one stage.
#include <tenon/tenon.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/diff.h"
#include "cli/subject.h"
#include "cli/test_command.h"
#include "pipeline/command.h"

enum { MOST_DIFF_LINES = 40 };

// Where to stop: after that many stages, and then that many rewrites of the next.
typedef struct stop {
  size_t stages;
  uint64_t rewrites;
  bool enters_next;
} stop;

typedef struct bisection {
  subject subject;
  test_command test;
  stop stop;

  // Of the last probe.
  buffer text;
  uint64_t rewrite_count;
  buffer last_rewrite; // the one at the stop, in words
} bisection;

static void append_position(buffer *out, tn_context *context, tn_location location) {
  tn_position place = tn_location_position(context, location);
  if (place.file.size && place.line)
    append_format(out, " (%.*s:%u:%u)", TN_STRING_ARGS(place.file), place.line, place.column);
}

// The legalizer stops only between the ops of its input. It tells of the rewrite of such an op
// last, after those of the ops that it made.
static void count_rewrite(const tn_rewrite_event *event, void *data) {
  bisection *self = data;
  if (++self->rewrite_count < self->stop.rewrites)
    return;
  tn_context *context = tn_op_context(event->op);
  buffer *out = &self->last_rewrite;
  out->count = 0;
  append_format(out, event->pattern ? "rule '%s'" : "%s", event->name);
  if (event->pattern)
    append_position(out, context, tn_pattern_location(event->pattern));
  append_format(out, " on '%s'", tn_op_name(event->op));
  append_position(out, context, tn_op_location(event->op));
  if (self->rewrite_count > self->stop.rewrites)
    append(out, ", with the rewrites of what it made");
}

static bool may_rewrite(void *data) {
  const bisection *self = data;
  return self->rewrite_count < self->stop.rewrites;
}

static bool run_stages(const bisection *self, tn_op *module, size_t first, size_t end) {
  tn_pipeline *part = tenon_pipeline_slice(self->subject.pipeline, first, end);
  bool has_worked = tn_pipeline_run(part, module, NULL);
  tn_pipeline_destroy(part);
  return has_worked;
}

// Leaves the IR at the stop in `text`. False, with a report, on error.
static bool run_to(bisection *self, stop where) {
  self->stop = where;
  self->rewrite_count = self->text.count = self->last_rewrite.count = 0;
  tn_op *module = read_alone(buffer_text(&self->subject.text), self->subject.name);
  if (!module)
    return false;
  const tn_rewrite_observer observer = {sizeof observer, count_rewrite, may_rewrite, self};
  bool has_worked = run_stages(self, module, 0, where.stages);
  tn_context_set_rewrite_observer(tn_op_context(module), &observer);
  has_worked = has_worked &&
               (!where.enters_next || run_stages(self, module, where.stages, where.stages + 1)) &&
               tn_write(module, NULL, append_sink, &self->text);
  tn_context_destroy(tn_op_context(module));
  return has_worked ||
         print_error("the pipeline itself fails; `tenon reduce` shrinks such a failure");
}

typedef enum verdict { PASSES, FAILS, UNKNOWN } verdict;

static verdict probe(bisection *self, stop where) {
  int status =
      run_to(self, where) ? run_test_command(&self->test, buffer_text(&self->text)) : TEST_NOT_RUN;
  if (status != TEST_NOT_RUN) {
    char *line = where.enters_next
                     ? format_string("after %llu rewrites", (unsigned long long)where.rewrites)
                     : format_string("after %zu passes", where.stages);
    (void)fprintf(stderr, "%s: the test %s\n", line, status ? "fails" : "passes");
    tn_free(line);
  }
  return status == TEST_NOT_RUN ? UNKNOWN : status ? FAILS : PASSES;
}

// Narrows a count at which the test passes and one at which it fails, until they are neighbours.
static bool narrow(bisection *self, stop where, uint64_t good, uint64_t *bad) {
  while (*bad - good > 1) {
    uint64_t middle = good + (*bad - good) / 2;
    if (where.enters_next)
      where.rewrites = middle;
    else
      where.stages = middle;
    verdict found = probe(self, where);
    if (found == UNKNOWN)
      return false;
    *(found == PASSES ? &good : bad) = middle;
  }
  return true;
}

static bool append_change(bisection *self, buffer *out, stop before, stop after) {
  if (!run_to(self, before))
    return false;
  buffer old = self->text;
  self->text = (buffer){0};
  bool has_run = run_to(self, after);
  if (has_run && after.enters_next)
    append_format(out, "first bad rewrite: number %llu, %s\n", (unsigned long long)after.rewrites,
                  buffer_text(&self->last_rewrite).data);
  if (has_run)
    append_diff(out, buffer_text(&old), buffer_text(&self->text), MOST_DIFF_LINES,
                shows_colours(fileno(stdout)));
  TN_RELEASE(old);
  return has_run;
}

static bool blame_rewrite(bisection *self, size_t stage, buffer *out) {
  if (!run_to(self, (stop){stage, UINT64_MAX, true}))
    return false;
  uint64_t bad = self->rewrite_count;
  verdict without_any = bad ? probe(self, (stop){stage, 0, true}) : FAILS;
  if (without_any == FAILS) {
    append(out, bad ? "the test fails even without its rewrites\n"
                    : "it applies no rules or patterns, so it cannot be divided\n");
    return append_change(self, out, (stop){.stages = stage}, (stop){.stages = stage + 1});
  }
  return without_any == PASSES && narrow(self, (stop){stage, 0, true}, 0, &bad) &&
         append_change(self, out, (stop){stage, bad - 1, true}, (stop){stage, bad, true});
}

static bool check_ends(bisection *self, size_t stage_count) {
  verdict first = probe(self, (stop){0});
  if (first == FAILS) {
    to_standard_error(buffer_text(&self->test.output), NULL);
    return print_error("the test fails on the input, before any pass");
  }
  verdict last = first == PASSES ? probe(self, (stop){.stages = stage_count}) : UNKNOWN;
  return last == FAILS ||
         (last == PASSES && print_error("the test passes after the whole pipeline"));
}

static bool bisect(bisection *self) {
  size_t stage_count = tenon_pipeline_stage_count(self->subject.pipeline);
  uint64_t bad = stage_count;
  if (!check_ends(self, stage_count) || !narrow(self, (stop){0}, 0, &bad))
    return false;
  buffer out = {0};
  append_format(&out, "first bad pass: number %llu of %zu, ", (unsigned long long)bad, stage_count);
  tn_pipeline *stage = tenon_pipeline_slice(self->subject.pipeline, bad - 1, bad);
  tn_pipeline_write(stage, append_sink, &out);
  tn_pipeline_destroy(stage);
  append_char(&out, '\n');
  bool is_found = blame_rewrite(self, bad - 1, &out);
  is_found &= to_standard_output(buffer_text(&out), NULL);
  TN_RELEASE(out);
  return is_found;
}

static const flag bisect_flags[] = {
    {"test", FLAG_TEXT, offsetof(test_command, command), "COMMAND",
     .help = "fails if the IR in the file $1 is wrong"},
    {0},
};

int bisect_command(const string_list *arguments) {
  bisection self = {0};
  command_line line = {
      .usage = "tenon bisect --test COMMAND [-p NAME] FILE",
      .summary = "Finds the first pass, and the rewrite in it, after which the command fails.",
      .groups = (const flag_group[]){{"Flags", bisect_flags, &self.test},
                                     SUBJECT_FLAG_GROUPS(&self.subject),
                                     {0}},
      .least_operands = 1,
      .most_operands = 1};
  if (read_command_line(&line, arguments))
    line.status = status_of((self.test.command || print_error("bisect needs --test COMMAND")) &&
                            subject_open(&self.subject, line.operands.items[0]) && bisect(&self));
  subject_close(&self.subject);
  test_command_release(&self.test);
  TN_RELEASE(self.text);
  TN_RELEASE(self.last_rewrite);
  release_command_line(&line);
  return line.status;
}
