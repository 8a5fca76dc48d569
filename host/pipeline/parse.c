// Pipeline text, and the pipelines that a config or a plugin names:
//
//   list = [item {"," item}]
//   item = anchor "(" list ")" | name ["{" options "}"]
//
// A name is that of a pipeline, which is expanded in place, or else that of a pass.
#include <tenon/ir.h>

#include "ir/diagnostics.h"
#include "ir/schema.h"
#include "pipeline/build.h"
#include "pipeline/command.h"
#include "pipeline/quoting.h"
#include "support/suggest.h"

typedef struct parser {
  builder *builder;
  const passage *source;
  tn_string text;
  const char *at;
  bool nests; // a pass that needs other ops than the anchor's is put in a pipeline of its own
} parser;

// ---- The builder

void builder_init(builder *self, const tn_pipeline_options *options) {
  plan_store *store = NEW(plan_store);
  atomic_init(&store->references, 1);
  store->snapshot =
      options->snapshot ? tn_snapshot_retain(options->snapshot) : tn_snapshot_acquire();
  store->config = config_retain(options->config);
  *self = (builder){store, {options->handler, options->handler_data, 0}, .initializes = true};
  if (options->previous)
    collect_spare_uses(self, options->previous);
}

static tn_context *builder_context(builder *self) {
  if (!self->context)
    self->context = context_on_snapshot(self->store->snapshot);
  return self->context;
}

tn_pipeline *builder_finish(builder *self, tn_pipeline *pipeline) {
  if (self->reports.error_count) {
    tn_pipeline_destroy(pipeline);
    pipeline = NULL;
  } else if (pipeline) {
    pipeline_merge(pipeline, self->context);
  }
  if (self->context)
    tn_context_destroy(self->context);
  TN_RELEASE(self->spare_uses);
  TN_RELEASE(self->open_names);
  store_release(self->store);
  return pipeline;
}

const tn_config *builder_config(builder *self) {
  if (self->owner)
    self->owner->has_read_config = true;
  return self->store->config;
}

const void *builder_lookup(builder *self, const char *kind, tn_string name, place where,
                           tn_plugin **plugin) {
  const tn_entry *entry = NULL;
  char *error = NULL;
  const void *value = snapshot_lookup(self->store->snapshot, kind, name, &entry, &error);
  if (error)
    report_at(&self->reports, TN_ERROR, where, error);
  tn_free(error);
  if (value && plugin)
    *plugin = entry->plugin;
  return value;
}

// ---- Anchors

static bool refuse_undefined_anchor(builder *self, tn_kind kind, place where) {
  held_diagnostics held = {0}, *outer = hold_diagnostics(&held);
  kind_is_usable(kind, NULL);
  hold_diagnostics(outer);
  if (held.count)
    report_at(&self->reports, TN_ERROR, where, held.items[0].message);
  bool is_usable = !held.count;
  drop_diagnostics(&held);
  return is_usable;
}

static tn_pipeline *anchored_pipeline(builder *self, tn_string name, place where) {
  const char *anchor = builder_copy(self, name);
  if (tn_string_is(name, "any"))
    return pipeline_create(self->store, anchor, ANCHOR_ANY, where);
  if (!strchr(anchor, '.')) {
    bool is_pass = tn_snapshot_find(self->store->snapshot, "pass", name).count;
    error_at(&self->reports, where, "'%s' is not an op's name, such as func.func, or 'any'%s",
             anchor, is_pass ? "; a pass takes its options in {braces}" : "");
    return NULL;
  }
  tn_kind kind = tn_kind_named(builder_context(self), anchor);
  if (!refuse_undefined_anchor(self, kind, where))
    return NULL;
  if (kind->schema && !(kind->traits & TN_ISOLATED)) {
    error_at(&self->reports, where, "passes cannot run on '%s', which is not isolated from above",
             anchor);
    return NULL;
  }
  return pipeline_create(self->store, anchor, kind->schema ? ANCHOR_DEFINED : ANCHOR_UNDEFINED,
                         where);
}

tn_pipeline *module_pipeline(builder *self) {
  return pipeline_create(self->store, "builtin.module", ANCHOR_DEFINED, (place){0});
}

// Adds a nest of one empty pipeline, and returns that; or NULL.
static tn_pipeline *add_nest(builder *self, tn_pipeline *into, tn_string anchor, place where) {
  tn_pipeline *nested = anchored_pipeline(self, anchor, where);
  if (nested) {
    plan_item nest = {.place = where};
    TN_PUSH(nest.nest, nested);
    TN_PUSH(into->items, nest);
  }
  return nested;
}

// Whether the pipeline's op is one that functions stand in.
static bool holds_anchors(builder *self, const tn_pipeline *pipeline) {
  if (pipeline->anchor_kind != ANCHOR_DEFINED)
    return pipeline->anchor_kind != ANCHOR_ANY;
  return tn_kind_named(builder_context(self), pipeline->anchor)->traits & TN_SYMBOL_TABLE;
}

// ---- Names

static bool parse_list(parser *self, tn_pipeline *into);
static bool parse_to_end(parser *self, tn_pipeline *into);

static bool can_run_under(builder *self, const tn_pass_def *pass, const tn_pipeline *pipeline) {
  return !(pass->op || pass->interface || pass->traits) || pipeline->anchor_kind >= ANCHOR_ANY ||
         pass_accepts(pass, tn_kind_named(builder_context(self), pipeline->anchor));
}

static bool add_pass(builder *self, tn_pipeline *into, const pass_record *record, tn_plugin *plugin,
                     place where, tn_string options, bool nests) {
  const tn_pass_def *pass = &record->definition;
  if (!can_run_under(self, pass, into)) {
    const char *anchor = pass->op ? pass->op : "any";
    if (!nests || !holds_anchors(self, into))
      return error_at(&self->reports, where, "pass '%s' cannot run on '%s'; write %s(%s)",
                      pass->name, into->anchor, anchor, pass->name);
    into = add_nest(self, into, tn_str(anchor), where);
  }
  pass_use *use = into ? use_create(self, record, plugin, where, options) : NULL;
  if (use)
    TN_PUSH(into->items, (plan_item){.use = use, .place = where});
  return use;
}

static bool refuse_cycle(builder *self, const char *name, place where) {
  buffer cycle = {0};
  TN_FOR_EACH (open, self->open_names)
    if (cycle.count || strcmp(*open, name) == 0)
      append_format(&cycle, "%s -> ", *open);
  bool is_free = !cycle.count || error_at(&self->reports, where, "pipeline '%s' holds itself: %s%s",
                                          name, buffer_text(&cycle).data, name);
  TN_RELEASE(cycle);
  return is_free;
}

typedef struct named_pipeline {
  const char *name;
  const passage *passes, *anchor; // the anchor may be NULL
} named_pipeline;

static bool expand(builder *self, tn_pipeline *into, named_pipeline named, place where) {
  if (!refuse_cycle(self, named.name, where))
    return false;
  tn_string anchor = named.anchor ? unwrap(named.anchor->text) : tn_str(into->anchor);
  if (!tn_string_is(anchor, into->anchor)) {
    if (holds_anchors(self, into))
      into = add_nest(self, into, anchor, (place){named.anchor, anchor.data});
    else if (!tn_string_is(anchor, "any"))
      return error_at(&self->reports, where,
                      "pipeline '%s' runs on '%.*s', so it cannot be under '%s'", named.name,
                      TN_STRING_ARGS(anchor), into->anchor);
  }
  TN_PUSH(self->open_names, named.name);
  tn_string passes = unwrap(named.passes->text);
  parser inner = {self, named.passes, passes, passes.data, true};
  bool is_valid = into && parse_to_end(&inner, into);
  self->open_names.count--;
  return is_valid;
}

// Its passes are NULL if there is no such pipeline, or on error.
static named_pipeline find_pipeline(builder *self, const char *name, place where) {
  const tn_config_section *section = tn_config_find(self->store->config, "pipeline", name);
  if (section) {
    const tn_config_entry *passes = tn_config_get(section, "passes");
    const tn_config_entry *anchor = tn_config_get(section, "on");
    if (!passes)
      error_at(&self->reports, section->place, "pipeline '%s' needs `passes = ...`", name);
    return (named_pipeline){name, passes ? &setting_of(passes)->value : NULL,
                            anchor ? &setting_of(anchor)->value : NULL};
  }
  tn_plugin *plugin = NULL;
  const tn_pipeline_def *found = builder_lookup(self, "pipeline", tn_str(name), where, &plugin);
  if (!found)
    return (named_pipeline){0};
  tn_arena *arena = &self->store->arena;
  const char *file = *tn_plugin_path(plugin) ? tn_plugin_path(plugin) : tn_plugin_name(plugin);
  return (named_pipeline){name, passage_create(arena, file, found->passes),
                          found->op ? passage_create(arena, file, found->op) : NULL};
}

const char *tenon_nearest_pass(const tn_pipeline_options *options, tn_string name) {
  suggestion search = {.wanted = name};
  static const char *const kinds[] = {"pass", "pipeline"};
  for (size_t i = 0; i < TN_COUNT(kinds); i++) {
    tn_entries entries = tn_snapshot_entries(options->snapshot, kinds[i]);
    TN_FOR_EACH (entry, entries)
      suggest(&search, entry->name);
  }
  for (const tn_config_section *section = NULL;
       (section = tn_config_next(options->config, "pipeline", section));)
    suggest(&search, section->name);
  return search.best;
}

static bool add_leaf(builder *self, tn_pipeline *into, tn_string name, place where,
                     tn_string options, bool nests) {
  size_t errors_before = self->reports.error_count;
  named_pipeline named = find_pipeline(self, builder_copy(self, name), where);
  if (named.passes && trim(options).size)
    return error_at(&self->reports, (place){where.passage, options.data},
                    "'%s' is a pipeline, which takes no options", named.name);
  if (named.passes)
    return expand(self, into, named, where);
  tn_plugin *plugin = NULL;
  const pass_record *record = self->reports.error_count == errors_before
                                  ? builder_lookup(self, "pass", name, where, &plugin)
                                  : NULL;
  if (record)
    return add_pass(self, into, record, plugin, where, options, nests);
  if (self->reports.error_count > errors_before)
    return false;
  tn_pipeline_options known = {.snapshot = self->store->snapshot, .config = self->store->config};
  return error_suggesting(&self->reports, where, tenon_nearest_pass(&known, name),
                          "unknown pass or pipeline '%.*s'", TN_STRING_ARGS(name));
}

bool add_named(builder *self, tn_pipeline *into, tn_string name, place where, tn_string options) {
  return add_leaf(self, into, name, where, options, true);
}

// ---- The grammar

static place here(const parser *self) { return (place){self->source, self->at}; }

// The next character that is not blank, or NUL at the end.
static char peek(parser *self) {
  while (self->at < string_end(self->text) && is_blank(*self->at))
    self->at++;
  return (char)(self->at < string_end(self->text) ? *self->at : '\0');
}

static bool take(parser *self, char wanted) {
  bool is_there = peek(self) == wanted;
  self->at += is_there;
  return is_there;
}

static tn_string parse_name(parser *self) {
  peek(self);
  const char *start = self->at;
  while (self->at < string_end(self->text) && !is_blank(*self->at) && !strchr(",(){}", *self->at))
    self->at++;
  return string_between(start, self->at);
}

static bool parse_parenthesized(parser *self, tn_pipeline *into) {
  place opening = {self->source, self->at++};
  if (!parse_list(self, into))
    return false;
  if (!peek(self))
    return error_at(&self->builder->reports, opening, "this `(` is never closed");
  return take(self, ')') || error_at(&self->builder->reports, here(self), "expected `,` or `)`");
}

static bool parse_item(parser *self, tn_pipeline *into) {
  reporter *reports = &self->builder->reports;
  tn_string name = parse_name(self), options = {self->at, 0};
  place where = {self->source, name.data};
  if (!name.size)
    return error_at(reports, where, "expected the name of a pass, a pipeline or an op");
  if (++self->builder->item_count > MOST_PIPELINE_ITEMS)
    return error_at(reports, where, "a pipeline may have at most %d items", MOST_PIPELINE_ITEMS);
  if (peek(self) == '(') {
    tn_pipeline *nested = add_nest(self->builder, into, name, where);
    return nested && parse_parenthesized(self, nested);
  }
  if (peek(self) == '{') {
    const char *closing = find_closing(self->text, self->at);
    if (!closing)
      return error_at(reports, here(self), "this `{` is never closed");
    options = string_between(self->at + 1, closing);
    self->at = closing + 1;
    if (peek(self) == '(')
      return error_at(reports, (place){self->source, options.data}, "an anchor takes no options");
  }
  return add_leaf(self->builder, into, name, where, options, self->nests);
}

static bool parse_list(parser *self, tn_pipeline *into) {
  if (!peek(self) || peek(self) == ')')
    return true;
  bool is_valid = ++self->builder->depth <= DEEPEST_PIPELINE ||
                  error_at(&self->builder->reports, here(self),
                           "pipelines may nest at most %d deep", DEEPEST_PIPELINE);
  do
    is_valid = is_valid && parse_item(self, into);
  while (is_valid && take(self, ','));
  self->builder->depth--;
  return is_valid;
}

static bool expect_end(parser *self, const char *otherwise) {
  return !peek(self) || error_at(&self->builder->reports, here(self), "%s",
                                 peek(self) == ')' ? "this `)` closes nothing" : otherwise);
}

static bool parse_to_end(parser *self, tn_pipeline *into) {
  return parse_list(self, into) && expect_end(self, "expected `,`");
}

tn_pipeline *parse_owned_pipeline(builder *self, place where, size_t size) {
  builder_config(self); // it says what the names mean
  tn_pipeline *pipeline = pipeline_create(self->store, "any", ANCHOR_NONE, where);
  TN_PUSH(self->owner->pipelines, pipeline);
  parser inner = {self, where.passage, {where.at, size}, where.at, false};
  if (!parse_to_end(&inner, pipeline))
    return NULL;
  pipeline_merge(pipeline, self->context);
  return pipeline;
}

tn_pipeline *tn_pipeline_parse(const tn_pipeline_options *options, const char *text) {
  static const char needs_anchor[] =
      "expected one anchor around the whole pipeline, as in builtin.module(...)";
  builder self;
  builder_init(&self, options);
  const passage *source = passage_create(&self.store->arena, "<pipeline>", text);
  parser top = {&self, source, source->text, source->text.data, false};
  tn_string anchor = parse_name(&top);
  place where = {source, anchor.data};
  tn_pipeline *pipeline = NULL;
  if (anchor.size && peek(&top) == '(')
    pipeline = anchored_pipeline(&self, anchor, where);
  else
    report_at(&self.reports, TN_ERROR, where, needs_anchor);
  if (pipeline && parse_parenthesized(&top, pipeline))
    expect_end(&top, needs_anchor);
  return builder_finish(&self, pipeline);
}

tn_pipeline *tn_pipeline_named(const tn_pipeline_options *options, const char *name) {
  builder self;
  builder_init(&self, options);
  tn_pipeline *pipeline = module_pipeline(&self);
  add_named(&self, pipeline, tn_str(name), (place){0}, tn_str(""));
  return builder_finish(&self, pipeline);
}

tn_pipeline *tenon_pipeline_from_flags(const tn_pipeline_options *options, tn_strings flags) {
  builder self;
  builder_init(&self, options);
  tn_pipeline *pipeline = module_pipeline(&self);
  TN_FOR_EACH (flag, flags) {
    const passage *source = passage_create(&self.store->arena, "<command line>", flag->data);
    const char *start = source->text.data + strspn(source->text.data, "-");
    tn_string name = {start, strcspn(start, "=")};
    add_named(&self, pipeline, name, (place){source, start},
              tn_str(string_end(name) + (*string_end(name) == '=')));
  }
  return builder_finish(&self, pipeline);
}
