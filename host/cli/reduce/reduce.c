// tenon reduce: shrinks a pipeline and its input for as long as they fail in the same way.
#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/reduce/pipeline_cuts.h"
#include "cli/reduce/trial.h"

enum { DEFAULT_TIMEOUT_SECONDS = 10 };

typedef struct reduction {
  trial_bench bench;
  const char *output;
  bool is_on_terminal;
} reduction;

// On a terminal one line changes with each trial; elsewhere each step that gained has a line.
static void show_progress(const reduction *self, const char *step, bool has_ended) {
  const trial_bench *bench = &self->bench;
  if (self->is_on_terminal || has_ended)
    (void)fprintf(stderr, "%s%zu ops, %zu bytes, %zu trials: %s%s",
                  self->is_on_terminal ? "\r\033[K" : "", bench->best.op_count,
                  bench->best.text.count, bench->trial_count, step,
                  self->is_on_terminal ? "" : "\n");
}

static bool shrink_pipeline(reduction *self) {
  bool has_gained = false;
  char *shorter = NULL;
  for (size_t number = 0;
       self->bench.best.settings.pipeline &&
       (shorter = pipeline_without(self->bench.best.settings.pipeline, number));) {
    bool is_kept = try_change(&self->bench, (change){.pipeline = shorter});
    has_gained |= is_kept;
    number += !is_kept;
    tn_free(shorter);
    show_progress(self, "passes", false);
  }
  if (has_gained)
    show_progress(self, "passes", true);
  return has_gained;
}

// Delta debugging: it tries the sites in batches, which halve until each is a single site.
static bool shrink_by(reduction *self, const cut *kind) {
  trial_bench *bench = &self->bench;
  site_list sites = find_sites(kind, bench->best.module);
  bool has_gained = false;
  for (size_t batch = kind->goes_in_batches ? sites.count : 1; batch;
       batch = batch > 1 ? MIN(batch + 1, sites.count + 1) / 2 : 0)
    for (size_t first = 0; first < sites.count && !bench->is_broken;) {
      if (try_change(bench,
                     (change){kind, sites.items + first, MIN(batch, sites.count - first), NULL})) {
        has_gained = true;
        TN_RELEASE(sites);
        sites = find_sites(kind, bench->best.module);
      } else {
        first += batch;
      }
      show_progress(self, kind->name, false);
    }
  TN_RELEASE(sites);
  if (has_gained)
    show_progress(self, kind->name, true);
  return has_gained;
}

// Locations are kept only if the failure needs them.
static void choose_form(trial_bench *bench) {
  if (try_change(bench, (change){0}) || !strstr(bench->best.text.items, "loc("))
    return;
  bench->write_flags = TN_WRITE_LOCATIONS;
  bench->write_flags = try_change(bench, (change){0}) ? TN_WRITE_LOCATIONS : 0;
}

static bool reduce(reduction *self, const char *input) {
  trial_bench *bench = &self->bench;
  if (!project_open(&bench->project, PROJECT_FINDS_CONFIG) || !bench_start(bench, input))
    return false;
  size_t op_count = bench->best.op_count;
  choose_form(bench);
  for (bool has_gained = true; has_gained && !bench->is_broken;) {
    has_gained = shrink_pipeline(self);
    for (const cut *kind = cuts; kind->name; kind++)
      has_gained |= shrink_by(self, kind);
  }
  (void)fprintf(stderr, "%sreduced %zu ops to %zu in %zu trials\n",
                self->is_on_terminal ? "\r\033[K" : "", op_count, bench->best.op_count,
                bench->trial_count);
  return write_whole_file(self->output, buffer_text(&bench->best.text)) && !bench->is_broken;
}

static const flag reduce_flags[] = {
    {"o", FLAG_TEXT, offsetof(reduction, output), "SMALL",
     .help = "write here, and not to standard output"},
    {"test", FLAG_TEXT, offsetof(reduction, bench.test.command), "COMMAND",
     .help = "keep the status that this command gives on the file $1"},
    {"pass-timeout", FLAG_SECONDS, offsetof(reduction, bench.timeout), "SECONDS",
     .help = "a pass that takes longer has hung; 10 by default"},
    {0},
};

int reduce_command(const string_list *arguments) {
  reduction self = {.bench.timeout = DEFAULT_TIMEOUT_SECONDS,
                    .is_on_terminal = isatty(STDERR_FILENO)};
  command_line line = {
      .usage = "tenon reduce REPRODUCER [-o SMALL] [--test COMMAND]",
      .summary = "Shrinks the pipeline and the IR, for as long as they fail in the same way.",
      .groups = (const flag_group[]){{"Flags", reduce_flags, &self},
                                     {"Plugins", project_flags, &self.bench.project},
                                     {0}},
      .least_operands = 1,
      .most_operands = 1};
  if (read_command_line(&line, arguments))
    line.status = status_of(reduce(&self, line.operands.items[0]));
  bench_release(&self.bench);
  release_command_line(&line);
  return line.status;
}
