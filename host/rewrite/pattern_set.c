// A pattern set: a choice of the context's parts, with switches and counts of its own.
#include "rewrite/pattern_set.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "registry/entries.h"
#include "support/suggest.h"

typedef struct pattern_state {
  uint64_t hits;
  bool is_disabled, is_explained;
} pattern_state;

typedef struct member {
  const tn_entry *entry; // NULL unless the part is still to be loaded
  const char *dialect;   // the only one whose ops it is for, or NULL
  rule_part *part;       // NULL until then, or if it cannot be
  pattern_state *states; // one for each of its patterns
} member;

// What the set has for one kind of op.
typedef struct root_entry {
  tn_kind kind;
  pattern_list enabled; // NULL items until it is asked for
  unsigned reach;
  size_t count;
  struct root_source {
    const root_index *index;
    pattern_state *states;
  } sources[];
} root_entry;

typedef struct fired_pattern {
  const tn_pattern *pattern;
  pattern_state *state;
} fired_pattern;

enum { RECENT_ROOTS = 256 };

struct tn_pattern_set {
  tn_context *context;
  tn_arena arena;
  TN_VECTOR(member) members;
  tn_map roots;                     // kind -> root_entry
  root_entry *recent[RECENT_ROOTS]; // spares most ops the look-up in `roots`
  candidate_vector candidates;
  TN_VECTOR(fired_pattern) fired;
  unsigned reach; // the greatest in `roots`
  bool has_failed, explains;
};

tn_pattern_set *tn_pattern_set_create(tn_context *context) {
  tn_pattern_set *set = NEW(tn_pattern_set);
  set->context = context;
  return set;
}

void tn_pattern_set_destroy(tn_pattern_set *set) {
  tn_arena_release(&set->arena);
  tn_map_release(&set->roots);
  TN_RELEASE(set->members);
  TN_RELEASE(set->candidates);
  TN_RELEASE(set->fired);
  tn_free(set);
}

bool pattern_set_has_failed(const tn_pattern_set *set) { return set->has_failed; }

// ---- Members

static bool fail(tn_pattern_set *set, char *message) {
  tn_report(set->context, TN_ERROR, NULL, message);
  tn_free(message);
  return false;
}

static void forget_roots(tn_pattern_set *set) {
  tn_map_clear(&set->roots);
  memset((void *)set->recent, 0, sizeof set->recent);
}

static void adopt_part(tn_pattern_set *set, member *self, rule_part *part) {
  self->part = part;
  self->states = ARENA_ARRAY(&set->arena, pattern_state, part->patterns.count);
  set->has_failed |= part->is_ill_formed;
  for (size_t i = 0; !self->dialect && i < part->patterns.count; i++)
    set->has_failed |= !pattern_compile(&part->patterns.items[i]);
}

static void load(tn_pattern_set *set, member *self) {
  if (!self->entry)
    return;
  char *error = NULL;
  const registered_rules *rules =
      snapshot_load(tn_context_snapshot(set->context), self->entry, &error);
  self->entry = NULL;
  if (rules)
    adopt_part(set, self, rule_part_for(set->context, rules, rules));
  else
    set->has_failed = !fail(set, error);
}

static void load_all(tn_pattern_set *set) {
  TN_FOR_EACH (self, set->members)
    load(set, self);
}

bool tn_pattern_set_add(tn_pattern_set *set, const char *name) {
  const tn_snapshot *snapshot = tn_context_snapshot(set->context);
  tn_entries entries = snapshot_with_prefix(snapshot, "rules", tn_str(name));
  size_t count = set->members.count, length = strlen(name);
  TN_FOR_EACH (entry, entries) {
    if (entry->name[length] && entry->name[length] != '/')
      continue;
    const char *slash = strchr(entry->name, '/');
    TN_PUSH(set->members, (member){.entry = entry, .dialect = slash ? slash + 1 : NULL});
    if (!slash)
      load(set, &TN_LAST(set->members));
  }
  forget_roots(set);
  return set->members.count > count ? !set->has_failed
                                    : fail(set, describe_missing_rules(snapshot, tn_str(name)));
}

bool tn_pattern_set_add_rules(tn_pattern_set *set, const tn_rules_def *rules) {
  if (!rules->size || !rules->pattern_def_size)
    return fail(set, format_string("a table of rules must start with TN_RULES_SIZES"));
  registered_rules copy = rules_from_definition(rules);
  TN_PUSH(set->members, (member){0});
  adopt_part(set, &TN_LAST(set->members), rule_part_for(set->context, rules, &copy));
  forget_roots(set);
  return !set->has_failed;
}

// ---- Switches

static bool switch_patterns(tn_pattern_set *set, const char *name, bool is_explaining, bool value) {
  load_all(set);
  forget_roots(set);
  bool is_found = strcmp(name, "*") == 0;
  suggestion nearest = {.wanted = tn_str(name)};
  TN_FOR_EACH (self, set->members) {
    for (size_t i = 0; self->part && i < self->part->patterns.count; i++) {
      const char *own = self->part->patterns.items[i].name;
      if (fnmatch(name, own, 0) == 0) {
        *(is_explaining ? &self->states[i].is_explained : &self->states[i].is_disabled) = value;
        is_found = true;
      } else if (!is_found) {
        suggest(&nearest, own);
      }
    }
  }
  return is_found ||
         fail(set, nearest.best ? format_string("no rule or pattern is called '%s'; did you mean "
                                                "'%s'?",
                                                name, nearest.best)
                                : format_string("no rule or pattern is called '%s'", name));
}

bool tn_pattern_set_enable(tn_pattern_set *set, const char *name, bool is_enabled) {
  return switch_patterns(set, name, false, !is_enabled);
}

bool tn_pattern_set_explain(tn_pattern_set *set, const char *name) {
  set->explains = true;
  return switch_patterns(set, name, true, true);
}

void tn_pattern_set_take_hits(tn_pattern_set *set,
                              void (*visit)(const tn_pattern *pattern, uint64_t hits, void *data),
                              void *data) {
  TN_FOR_EACH (fired, set->fired) {
    visit(fired->pattern, fired->state->hits, data);
    fired->state->hits = 0;
  }
  set->fired.count = 0;
}

// ---- Roots

static root_entry *create_entry(tn_pattern_set *set, tn_kind kind) {
  root_entry *entry =
      arena_allocate(&set->arena, sizeof(root_entry) + set->members.count * sizeof *entry->sources);
  TN_FOR_EACH (self, set->members) {
    if (self->dialect && strcmp(self->dialect, kind->dialect->name) != 0)
      continue;
    load(set, self);
    const root_index *index = self->part ? rule_part_index(self->part, kind) : NULL;
    set->has_failed |= index && index->is_ill_formed;
    if (!index || !index->patterns.count)
      continue;
    entry->sources[entry->count++] = (struct root_source){index, self->states};
    entry->reach = MAX(entry->reach, index->reach);
  }
  set->reach = MAX(set->reach, entry->reach);
  entry->kind = kind;
  tn_map_put(&set->roots, kind, entry);
  return entry;
}

static inline root_entry *entry_for(tn_pattern_set *set, tn_kind kind) {
  root_entry **recent = &set->recent[((uintptr_t)kind * 0x9E3779B97F4A7C15 >> 32) % RECENT_ROOTS];
  if (LIKELY(*recent && (*recent)->kind == kind))
    return *recent;
  root_entry *entry = tn_map_get(&set->roots, kind);
  return *recent = entry ? entry : create_entry(set, kind);
}

static pattern_state *state_of(const root_entry *entry, const tn_pattern *pattern) {
  const struct root_source *source = entry->sources;
  while (source->index->patterns.items[0]->part != pattern->part)
    source++;
  return &source->states[pattern - pattern->part->patterns.items];
}

bool pattern_set_looks_past(tn_pattern_set *set, tn_kind kind, unsigned levels) {
  return set->reach > levels && entry_for(set, kind)->reach > levels;
}

// Within a source, the ranks already follow the priorities.
static int compare_candidates(const void *left, const void *right) {
  const candidate *a = left, *b = right;
  if (a->pattern->priority != b->pattern->priority)
    return a->pattern->priority < b->pattern->priority ? 1 : -1;
  return (a->rank > b->rank) - (a->rank < b->rank);
}

// Most ops have only a few, for which qsort would cost more than trying them.
static void sort_candidates(candidate_vector *candidates, size_t start) {
  enum { FEW = 16 };
  candidate *items = candidates->items;
  if (candidates->count > start + FEW)
    qsort(items + start, candidates->count - start, sizeof(candidate), compare_candidates);
  for (size_t i = start + 1; i < candidates->count; i++) {
    for (size_t j = i; j > start && compare_candidates(&items[j - 1], &items[j]) > 0; j--) {
      candidate later = items[j - 1];
      items[j - 1] = items[j];
      items[j] = later;
    }
  }
}

pattern_list pattern_set_rooted_at(tn_pattern_set *set, tn_kind kind) {
  root_entry *entry = entry_for(set, kind);
  if (entry->enabled.items)
    return entry->enabled;
  candidate_vector all = {0};
  for (size_t i = 0; i < entry->count; i++)
    TN_FOR_EACH (pattern, entry->sources[i].index->patterns)
      if (!state_of(entry, *pattern)->is_disabled)
        TN_PUSH(all, (candidate){.pattern = *pattern, .rank = all.count});
  sort_candidates(&all, 0);
  const tn_pattern **patterns = ARENA_ARRAY(&set->arena, const tn_pattern *, all.count + 1);
  for (size_t i = 0; i < all.count; i++)
    patterns[i] = all.items[i].pattern;
  entry->enabled = (pattern_list){patterns, all.count};
  TN_RELEASE(all);
  return entry->enabled;
}

void pattern_set_roots(tn_pattern_set *set, kind_vector *roots) {
  load_all(set);
  TN_FOR_EACH (self, set->members)
    for (size_t i = 0; self->part && i < self->part->patterns.count; i++)
      if (!self->states[i].is_disabled)
        pattern_visit_roots(&self->part->patterns.items[i], collect_kind,
                            &(kind_collector){set->context, roots});
}

// ---- Applying

static void count_hit(tn_pattern_set *set, const tn_pattern *pattern, pattern_state *state) {
  if (!state->hits++)
    TN_PUSH(set->fired, (fired_pattern){pattern, state});
}

void pattern_set_count_hit(tn_pattern_set *set, const tn_pattern *pattern) {
  const member *owner = set->members.items;
  while (owner->part != pattern->part)
    owner++;
  count_hit(set, pattern, &owner->states[pattern - pattern->part->patterns.items]);
}

static void find_candidates(tn_pattern_set *set, const root_entry *entry, tn_op *op) {
  candidate_vector *found = &set->candidates;
  size_t start = found->count;
  for (size_t i = 0; i < entry->count; i++) {
    size_t own = found->count;
    decision_find(entry->sources[i].index->tree, op, found);
    for (; i && own < found->count; own++)
      found->items[own].rank += (uint64_t)i << 32;
  }
  if (found->count > start + 1)
    sort_candidates(found, start);
}

// The candidates are a stack, since a pattern may run a driver with this same set.
const tn_pattern *pattern_set_apply(tn_pattern_set *set, tn_rewriter *rewriter, tn_op *op) {
  const root_entry *entry = entry_for(set, op->kind);
  if (!entry->count)
    return NULL;
  size_t start = set->candidates.count;
  find_candidates(set, entry, op);
  const tn_pattern *applied = NULL;
  for (size_t i = start; i < set->candidates.count && !applied && !rewriter->was_misused; i++) {
    candidate next = set->candidates.items[i];
    pattern_state *state = state_of(entry, next.pattern);
    if (state->is_disabled || !candidate_apply(&next, rewriter, op))
      continue;
    applied = next.pattern;
    count_hit(set, applied, state);
  }
  set->candidates.count = start;
  return applied;
}

// ---- Explaining

bool pattern_set_explains(const tn_pattern_set *set) { return set->explains; }

// Tries the pattern, and takes back what it does.
static void explain_pattern(const tn_pattern *pattern, tn_rewriter *rewriter, tn_op *op,
                            buffer *why_not) {
  journal trial = {0}, *outer_journal = rewriter->journal;
  rewrite_listener *listener = rewriter->listener;
  rewriter->journal = &trial;
  rewriter->listener = NULL;
  if (pattern_apply(pattern, rewriter, op, why_not))
    append(why_not, "it applies, but the driver had stopped");
  journal_undo(&trial, 0);
  journal_release(&trial);
  rewriter->journal = outer_journal;
  rewriter->listener = listener;
}

void pattern_set_explain_op(tn_pattern_set *set, tn_rewriter *rewriter, tn_op *op) {
  const root_entry *entry = entry_for(set, op->kind);
  buffer message = {0};
  for (size_t i = 0; i < entry->count; i++) {
    TN_FOR_EACH (pattern, entry->sources[i].index->patterns) {
      const pattern_state *state = state_of(entry, *pattern);
      if (!state->is_explained)
        continue;
      message.count = 0;
      append_format(&message, "'%s' did not fire: ", (*pattern)->name);
      if (state->is_disabled)
        append(&message, "it is disabled");
      else
        explain_pattern(*pattern, rewriter, op, &message);
      tn_report(set->context, TN_REMARK, op->location, buffer_text(&message).data);
    }
  }
  TN_RELEASE(message);
}
