// Making a use of a pass, or taking it over from the previous pipeline if nothing that went into it
// has changed.
#include "pipeline/build.h"
#include "pipeline/run.h"
#include "support/words.h"

static bool is_current(const builder *self, const pass_use *use) {
  return use->is_initialized &&
         (!use->has_read_config || configs_are_equal(use->store->config, self->store->config)) &&
         snapshots_agree(use->store->snapshot, self->store->snapshot, &use->queries);
}

// The uses that another one runs are taken over with it, or not at all.
void collect_spare_uses(builder *self, const tn_pipeline *previous) {
  TN_FOR_EACH (item, previous->items) {
    if (item->use && is_current(self, item->use))
      TN_PUSH(self->spare_uses, item->use);
    TN_FOR_EACH (inner, item->nest)
      collect_spare_uses(self, *inner);
  }
}

static pass_use *take_spare_use(builder *self, const pass_use *like) {
  TN_FOR_EACH (slot, self->spare_uses) {
    pass_use *spare = *slot;
    if (spare && spare->record == like->record && strcmp(spare->text, like->text) == 0) {
      *slot = NULL;
      spare->references++;
      return spare;
    }
  }
  return NULL;
}

static bool check_dialects(builder *self, const pass_use *use, place where) {
  const tn_pass_def *pass = &use->record->definition;
  const char *rest = pass->dialects;
  for (tn_string name; (name = next_word(&rest)).size;)
    if (!tn_string_is(name, "builtin") &&
        !tn_snapshot_find(self->store->snapshot, "dialect", name).count)
      return error_at(&self->reports, where,
                      "pass '%s' needs the dialect '%.*s', which no plugin provides", pass->name,
                      TN_STRING_ARGS(name));
  return true;
}

// Initializes the passes of the use's options, and then its own.
static bool initialize(builder *self, pass_use *use, place where);

static bool initialize_pipeline(builder *self, const tn_pipeline *pipeline) {
  TN_FOR_EACH (item, pipeline->items) {
    if (item->use && !item->use->is_initialized && !initialize(self, item->use, item->place))
      return false;
    TN_FOR_EACH (inner, item->nest)
      if (!initialize_pipeline(self, *inner))
        return false;
  }
  return true;
}

static bool call_initialize_hook(builder *self, pass_use *use, place where) {
  const tn_pass_def *definition = &use->record->definition;
  tn_pass pass = {.use = use, .builder = self, .place = where};
  size_t errors_before = self->reports.error_count;
  pass_use *owner = self->owner;
  self->owner = use;
  tn_pass *outer = set_running_pass(&pass);
  use->is_initialized = !definition->initialize || definition->initialize(&pass, &use->shared);
  set_running_pass(outer);
  self->owner = owner;
  owner->has_read_config |= use->has_read_config;
  if (!use->is_initialized && self->reports.error_count == errors_before)
    error_at(&self->reports, where, "pass '%s' could not be initialized", definition->name);
  return self->reports.error_count == errors_before;
}

static bool initialize(builder *self, pass_use *use, place where) {
  TN_FOR_EACH (pipeline, use->pipelines)
    if (!initialize_pipeline(self, *pipeline))
      return false;
  return call_initialize_hook(self, use, where);
}

const tn_pipeline *tn_pass_parse_pipeline(tn_pass *pass, const char *text) {
  builder *self = builder_of(pass, __func__);
  if (!self)
    return NULL;
  const passage *source = passage_create(&self->store->arena, "<pipeline>", text);
  const tn_pipeline *pipeline =
      parse_owned_pipeline(self, passage_start(source), source->text.size);
  return pipeline && initialize_pipeline(self, pipeline) ? pipeline : NULL;
}

// A use inside another's option is initialized along with the outermost, once that has turned out
// not to be a spare one; and all that it looks at is put down to the outermost.
pass_use *use_create(builder *self, const pass_record *record, tn_plugin *plugin, place where,
                     tn_string options) {
  tn_arena *arena = &self->store->arena;
  pass_use *use = ARENA_NEW(arena, pass_use), *outer = self->owner, *spare = NULL;
  atomic_init(&use->references, 1);
  use->store = store_retain(self->store);
  use->record = record;
  use->plugin = plugin;
  pthread_mutex_init(&use->lock, NULL);

  self->owner = use;
  if (!outer)
    snapshot_record_queries(&use->queries);
  bool is_valid =
      check_dialects(self, use, where) && read_options(self, use, where.passage, options);
  if (is_valid) {
    buffer text = {0};
    append_use(&text, use);
    use->text = ARENA_KEEP(arena, text);
    text.count = 0;
    append_format(&text, "pass '%s'", record->definition.name);
    use->author = ARENA_KEEP(arena, text);
    TN_RELEASE(text);
  }
  if (is_valid && !outer && self->initializes) {
    spare = take_spare_use(self, use);
    is_valid = spare || initialize(self, use, where);
  }
  if (outer)
    outer->has_read_config |= use->has_read_config;
  else
    snapshot_record_queries(NULL);
  self->owner = outer;

  if (is_valid && !spare)
    return use;
  use_release(use);
  return spare;
}
