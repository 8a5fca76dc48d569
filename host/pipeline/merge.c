// Joins neighbouring nests by MLIR's rule, so that an op goes through all their passes while it is
// in the cache and keeps its analyses: `f(a),g(b),f(c)` becomes the one nest `f(a,c),g(b)`.
#include <stdlib.h>

#include <tenon/ir.h>

#include "pipeline/plan.h"

// Whether `any` might take an op that `other` takes too.
static bool overlaps(const tn_pipeline *any, const tn_pipeline *other, tn_context *context) {
  return any->anchor_kind == ANCHOR_ANY &&
         (other->anchor_kind == ANCHOR_ANY ||
          any_pipeline_accepts(any, tn_kind_named(context, other->anchor)));
}

// The pipeline of the nest that keeps `added` from joining it, or NULL.
static const tn_pipeline *find_conflict(const plan_item *nest, const tn_pipeline *added,
                                        tn_context *context) {
  TN_FOR_EACH (each, nest->nest)
    if (overlaps(*each, added, context) || overlaps(added, *each, context))
      return *each;
  return NULL;
}

static void join(plan_item *nest, tn_pipeline *added) {
  TN_FOR_EACH (each, nest->nest)
    if (strcmp((*each)->anchor, added->anchor) == 0) {
      TN_FOR_EACH (item, added->items)
        TN_PUSH((*each)->items, *item);
      added->items.count = 0;
      tn_pipeline_destroy(added);
      return;
    }
  TN_PUSH(nest->nest, added);
}

static int compare_anchors(const void *left, const void *right) {
  const tn_pipeline *a = *(tn_pipeline *const *)left, *b = *(tn_pipeline *const *)right;
  int order = (a->anchor_kind == ANCHOR_ANY) - (b->anchor_kind == ANCHOR_ANY);
  return order ? order : strcmp(a->anchor, b->anchor);
}

// Sorts a nest. If it follows another, a pipeline that keeps the two apart stays first, so that the
// printed nests are not grouped in some other way when they are read back.
static void sort_nest(plan_item *nest, tn_context *context) {
  tn_pipeline **pipelines = nest->nest.items;
  qsort((void *)pipelines, nest->nest.count, sizeof(tn_pipeline *), compare_anchors);
  for (size_t i = 0; nest->why_apart && i < nest->nest.count; i++) {
    tn_pipeline *leader = pipelines[i];
    if (find_conflict(nest - 1, leader, context)) {
      memmove((void *)(pipelines + 1), (void *)pipelines, i * sizeof(tn_pipeline *));
      pipelines[0] = leader;
      return;
    }
  }
}

static const char *explain_conflict(tn_arena *arena, const tn_pipeline *a, const tn_pipeline *b) {
  const tn_pipeline *other = a->anchor_kind == ANCHOR_ANY ? b : a;
  char *text = other->anchor_kind == ANCHOR_ANY
                   ? format_string("two 'any' pipelines may take different ops")
                   : format_string("'any' takes '%s' too", other->anchor);
  const char *kept = arena_copy(arena, text, strlen(text));
  tn_free(text);
  return kept;
}

// Until now, each nest has had one pipeline.
void pipeline_merge(tn_pipeline *self, tn_context *context) {
  size_t kept = 0;
  TN_FOR_EACH (item, self->items) {
    plan_item *last = kept ? &self->items.items[kept - 1] : NULL;
    if (last && !last->use && !item->use) {
      tn_pipeline *added = item->nest.items[0];
      const tn_pipeline *conflict = find_conflict(last, added, context);
      if (!conflict) {
        join(last, added);
        TN_RELEASE(item->nest);
        continue;
      }
      item->why_apart = explain_conflict(&self->store->arena, conflict, added);
    }
    self->items.items[kept++] = *item;
  }
  self->items.count = kept;
  TN_FOR_EACH (item, self->items) {
    if (!item->use)
      sort_nest(item, context);
    TN_FOR_EACH (inner, item->nest)
      pipeline_merge(*inner, context);
  }
}
