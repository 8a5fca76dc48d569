// The life of a pipeline's tree, and which ops its parts accept.
#include "pipeline/plan.h"

#include <tenon/ir.h>

plan_store *store_retain(plan_store *self) {
  self->references++;
  return self;
}

void store_release(plan_store *self) {
  if (--self->references)
    return;
  tn_arena_release(&self->arena);
  config_release(self->config);
  tn_snapshot_release(self->snapshot);
  tn_free(self);
}

static void release_pipelines(pipeline_list *list) {
  TN_FOR_EACH (pipeline, *list)
    tn_pipeline_destroy(*pipeline);
  TN_RELEASE(*list);
}

void use_release(pass_use *self) {
  if (--self->references)
    return;
  if (self->is_initialized && self->shared && self->record->definition.release_shared)
    self->record->definition.release_shared(self->shared);
  release_pipelines(&self->pipelines);
  tallies_release(&self->totals);
  snapshot_queries_release(&self->queries);
  store_release(self->store);
}

tn_pipeline *pipeline_create(plan_store *store, const char *anchor, anchor_kind kind, place where) {
  tn_pipeline *self = NEW(tn_pipeline);
  *self = (tn_pipeline){store_retain(store), anchor, kind, where, {0}};
  return self;
}

void tn_pipeline_destroy(tn_pipeline *pipeline) {
  if (!pipeline)
    return;
  TN_FOR_EACH (item, pipeline->items) {
    if (item->use)
      use_release(item->use);
    release_pipelines(&item->nest);
  }
  TN_RELEASE(pipeline->items);
  store_release(pipeline->store);
  tn_free(pipeline);
}

bool pass_accepts(const tn_pass_def *pass, tn_kind kind) {
  return (!pass->op || strcmp(pass->op, tn_kind_name(kind)) == 0) &&
         (!pass->traits || (tn_kind_traits(kind) & pass->traits) == pass->traits) &&
         (!pass->interface || tn_kind_interface(kind, pass->interface));
}

bool any_pipeline_accepts(const tn_pipeline *self, tn_kind kind) {
  if (!(tn_kind_traits(kind) & TN_ISOLATED))
    return false;
  TN_FOR_EACH (item, self->items)
    if (item->use && !pass_accepts(&item->use->record->definition, kind))
      return false;
  return true;
}

void pipeline_visit_uses(const tn_pipeline *self, void (*visit)(pass_use *use, void *data),
                         void *data) {
  TN_FOR_EACH (item, self->items) {
    if (item->use)
      visit(item->use, data);
    pipeline_list inside = item->use ? item->use->pipelines : item->nest;
    TN_FOR_EACH (inner, inside)
      pipeline_visit_uses(*inner, visit, data);
  }
}
