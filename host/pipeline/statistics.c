#include "pipeline/statistics.h"

#include <stdlib.h>

#include "pipeline/plan.h"

typedef struct tally {
  uint64_t count;
  const char *help; // NULL if the pass's table does not declare it
  char name[];
} tally;

static tally *tally_named(tallies *self, const char *name) {
  tally *found = text_map_get(&self->by_name, tn_str(name), NULL);
  if (found)
    return found;
  found = tn_allocate(1, sizeof(tally) + strlen(name) + 1);
  memcpy(found->name, name, strlen(name) + 1);
  *text_map_slot(&self->by_name, tn_str(found->name), NULL) = found;
  TN_PUSH(self->all, found);
  return found;
}

void tallies_add(tallies *self, const char *name, uint64_t amount) {
  tally_named(self, name)->count += amount;
}

void tallies_add_all(tallies *self, const tallies *more) {
  TN_FOR_EACH (each, more->all)
    tallies_add(self, (*each)->name, (*each)->count);
}

void tallies_release(tallies *self) {
  TN_FOR_EACH (each, self->all)
    tn_free(*each);
  TN_RELEASE(self->all);
  text_map_release(&self->by_name);
}

// ---- The report

static void add_use(tallies *self, pass_use *use) {
  for (const tn_statistic_def *each = use->record->definition.statistics; each && each->name;
       each++)
    tally_named(self, each->name)->help = each->help ? each->help : "";
  pthread_mutex_lock(&use->lock);
  tallies_add_all(self, &use->totals);
  pthread_mutex_unlock(&use->lock);
}

static int compare_tallies(const void *left, const void *right) {
  const tally *a = *(tally *const *)left, *b = *(tally *const *)right;
  int order = !a->help - !b->help;
  return order ? order : strcmp(a->name, b->name);
}

// Writes the pass's title and its counters, and releases those.
static void append_pass(buffer *out, const pass_use *use, tallies *counters, size_t indent) {
  append_spaces(out, indent);
  append_format(out, "%s\n", use->record->definition.title);
  int count_width = 0, name_width = 0;
  TN_FOR_EACH (each, counters->all) {
    count_width = MAX(count_width, snprintf(NULL, 0, "%llu", (unsigned long long)(*each)->count));
    name_width = MAX(name_width, (*each)->help ? (int)strlen((*each)->name) : 0);
  }
  if (counters->all.count)
    qsort((void *)counters->all.items, counters->all.count, sizeof(tally *), compare_tallies);
  TN_FOR_EACH (each, counters->all) {
    append_spaces(out, indent + 2);
    append_format(out, "(S) %*llu ", count_width, (unsigned long long)(*each)->count);
    if ((*each)->help)
      append_format(out, "%-*s - %s\n", name_width, (*each)->name, (*each)->help);
    else
      append_format(out, "%s\n", (*each)->name);
  }
  tallies_release(counters);
}

void append_statistics(buffer *out, const tn_pipeline *pipeline, size_t indent) {
  TN_FOR_EACH (item, pipeline->items) {
    TN_FOR_EACH (inner, item->nest) {
      append_spaces(out, indent);
      append_format(out, "'%s' Pipeline\n", (*inner)->anchor);
      append_statistics(out, *inner, indent + 2);
    }
    if (!item->use)
      continue;
    tallies counters = {0};
    add_use(&counters, item->use);
    append_pass(out, item->use, &counters, indent);
    TN_FOR_EACH (inner, item->use->pipelines)
      append_statistics(out, *inner, indent + 2);
  }
}

typedef TN_VECTOR(pass_use *) use_list;

static void collect_use(pass_use *use, void *uses) { TN_PUSH(*(use_list *)uses, use); }

static int compare_uses(const void *left, const void *right) {
  const tn_pass_def *a = &(*(pass_use *const *)left)->record->definition;
  const tn_pass_def *b = &(*(pass_use *const *)right)->record->definition;
  int order = strcmp(a->title, b->title);
  return order ? order : strcmp(a->name, b->name);
}

void append_statistics_list(buffer *out, const tn_pipeline *pipeline) {
  use_list uses = {0};
  pipeline_visit_uses(pipeline, collect_use, &uses);
  if (uses.count)
    qsort((void *)uses.items, uses.count, sizeof(pass_use *), compare_uses);
  for (size_t i = 0; i < uses.count;) {
    const pass_use *first = uses.items[i];
    tallies counters = {0};
    for (; i < uses.count && uses.items[i]->record == first->record; i++)
      add_use(&counters, uses.items[i]);
    if (counters.all.count)
      append_pass(out, first, &counters, 2);
  }
  TN_RELEASE(uses);
}
