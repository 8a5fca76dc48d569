// Cutting a pipeline into stages, to resume it or to run a part of it.
#include "pipeline/command.h"
#include "pipeline/plan.h"

// The one pipeline of a nest that can be cut between its items, or NULL. Which ops `any` takes
// depends on all its passes, unless none is choosy.
static const tn_pipeline *divisible_part(const plan_item *item) {
  if (item->nest.count != 1 || !item->nest.items[0]->items.count)
    return NULL;
  const tn_pipeline *inner = item->nest.items[0];
  TN_FOR_EACH (each, inner->items) {
    const tn_pass_def *pass = each->use ? &each->use->record->definition : NULL;
    if (inner->anchor_kind == ANCHOR_ANY && pass && (pass->op || pass->interface || pass->traits))
      return NULL;
  }
  return inner;
}

static size_t count_stages(const plan_item *item) {
  const tn_pipeline *inner = divisible_part(item);
  return inner ? tenon_pipeline_stage_count(inner) : 1;
}

size_t tenon_pipeline_stage_count(const tn_pipeline *pipeline) {
  size_t count = 0;
  TN_FOR_EACH (item, pipeline->items)
    count += count_stages(item);
  return count;
}

const char *tenon_pipeline_stage_name(const tn_pipeline *pipeline, size_t stage) {
  const plan_item *item = pipeline->items.items;
  for (; stage >= count_stages(item); item++)
    stage -= count_stages(item);
  if (item->use)
    return item->use->record->definition.name;
  const tn_pipeline *inner = divisible_part(item);
  return inner ? tenon_pipeline_stage_name(inner, stage) : item->nest.items[0]->anchor;
}

tn_pipeline *tenon_pipeline_slice(const tn_pipeline *pipeline, size_t first, size_t end) {
  tn_pipeline *slice =
      pipeline_create(pipeline->store, pipeline->anchor, pipeline->anchor_kind, pipeline->place);
  size_t next = 0;
  TN_FOR_EACH (item, pipeline->items) {
    size_t start = next;
    next += count_stages(item);
    if (MAX(start, first) >= MIN(next, end))
      continue;
    plan_item copy = {.use = item->use, .place = item->place};
    if (item->use)
      item->use->references++;
    bool is_cut = divisible_part(item);
    TN_FOR_EACH (inner, item->nest)
      TN_PUSH(copy.nest, tenon_pipeline_slice(*inner, is_cut ? first - MIN(first, start) : 0,
                                              is_cut ? end - start : SIZE_MAX));
    TN_PUSH(slice->items, copy);
  }
  return slice;
}

// Adds the stages that two pipelines start with in common. True if they are the same throughout.
static bool count_common(const tn_pipeline *a, const tn_pipeline *b, size_t *count) {
  if (strcmp(a->anchor, b->anchor) != 0)
    return false;
  for (size_t i = 0; i < MIN(a->items.count, b->items.count); i++) {
    const plan_item *left = &a->items.items[i], *right = &b->items.items[i];
    if (divisible_part(left) && divisible_part(right)) {
      if (!count_common(left->nest.items[0], right->nest.items[0], count))
        return false;
      continue;
    }
    if (left->use != right->use || left->nest.count != right->nest.count)
      return false;
    size_t ignored = 0;
    for (size_t j = 0; j < left->nest.count; j++)
      if (!count_common(left->nest.items[j], right->nest.items[j], &ignored))
        return false;
    ++*count;
  }
  return a->items.count == b->items.count;
}

static bool choose_the_same_analyses(const tn_config *a, const tn_config *b) {
  const tn_config_entry *left = tn_config_get(tn_config_find(a, "analysis", NULL), NULL);
  const tn_config_entry *right = tn_config_get(tn_config_find(b, "analysis", NULL), NULL);
  for (; left && right; left = left->next, right = right->next)
    if (strcmp(left->key, right->key) != 0 || strcmp(left->value, right->value) != 0)
      return false;
  return left == right;
}

size_t tenon_pipeline_unchanged_stages(const tn_pipeline *pipeline, const tn_pipeline *previous) {
  static snapshot_query used_by_any_pass[] = {
      {"dialect", ""}, {"analysis", ""}, {"analysis-group", ""}};
  const snapshot_queries queries = {used_by_any_pass, TN_COUNT(used_by_any_pass), 0};
  size_t count = 0;
  if (snapshots_agree(pipeline->store->snapshot, previous->store->snapshot, &queries) &&
      choose_the_same_analyses(pipeline->store->config, previous->store->config))
    count_common(pipeline, previous, &count);
  return count;
}
