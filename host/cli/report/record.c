// After each pass, each function that it may have changed is written again and compared with its
// text before. Values keep their numbers from one writing to the next, so only real changes show.
#include "cli/report/record.h"

#include "cli/console.h"
#include "cli/debug/debugging.h"
#include "cli/diff.h"
#include "pipeline/command.h"
#include "text/lasting_names.h"

enum { MOST_DIFF_LINES = 1000 };

// The last text of a function, or of all else that a module holds.
typedef struct function_text {
  const char *name;
  buffer text, next_text;
  uint32_t last_number;
} function_text;

// What `before` tells `after`.
typedef struct pass_start {
  item *outer;
  uint64_t time, overhead;
  size_t op_count;
} pass_start;

static size_t count_ops(const tn_op *root) {
  size_t count = 1;
  TN_FOR_EACH_NESTED (op, root)
    count++;
  return count;
}

// ---- Functions' texts

static bool is_function(const tn_op *op) {
  return tn_op_has(op, TN_ISOLATED) && !tn_op_has(op, TN_SYMBOL_TABLE) && tn_symbol_name(op) &&
         tn_op_parent(op) && tn_op_has(tn_op_parent(op), TN_SYMBOL_TABLE);
}

static void append_path_of(buffer *out, const tn_op *op) {
  if (!tn_op_parent(op))
    return;
  append_path_of(out, tn_op_parent(op));
  tn_attr name = tn_symbol_name(op);
  append_format(out, "%s@%s", out->count ? "::" : "",
                name ? tn_string_attr_value(name).data : tn_op_name(op));
}

// A function is known by its name, so that it is the same one after it is lowered to another op.
static function_text *text_of(record *self, const tn_op *op) {
  buffer path = {0};
  append_path_of(&path, op);
  if (!is_function(op))
    append(&path, path.count ? ", outside of its functions" : "outside of the functions");
  tn_attr key = tn_string_attr(tn_op_context(op), buffer_text(&path));
  TN_RELEASE(path);
  void **slot = tn_map_slot(&self->functions, key);
  if (!*slot) {
    function_text *added = *slot = ARENA_NEW(&self->arena, function_text);
    added->name = tn_string_attr_value(key).data;
    TN_PUSH(self->function_list, added);
  }
  return *slot;
}

static void write_into(function_text *into, tn_op *op) {
  tenon_write_with_lasting_names(op, &into->last_number, append_sink, &into->next_text);
}

static void write_table(record *self, const tn_op *table) {
  function_text *rest = text_of(self, table);
  for (tn_op *op = tn_walk_next(table, table); op; op = tn_walk_skip(table, op)) {
    if (tn_op_has(op, TN_SYMBOL_TABLE))
      write_table(self, op);
    else
      write_into(is_function(op) ? text_of(self, op) : rest, op);
  }
}

static void settle(function_text *self, item *pass) {
  tn_string before = buffer_text(&self->text), after = buffer_text(&self->next_text);
  if (pass && !tn_string_equal(before, after)) {
    TN_PUSH(pass->changes, (function_change){.name = self->name});
    append_diff(&TN_LAST(pass->changes).diff, before, after, MOST_DIFF_LINES, false);
  }
  TN_RELEASE(self->text);
  *self = (function_text){self->name, self->next_text, .last_number = self->last_number};
}

// `pass` is NULL for the input.
static void compare_texts(record *self, tn_op *op, item *pass) {
  while (tn_op_parent(op) && !is_function(op))
    op = tn_op_parent(op);
  if (is_function(op)) {
    function_text *function = text_of(self, op);
    write_into(function, op);
    settle(function, pass);
    return;
  }
  write_table(self, op);
  TN_FOR_EACH (function, self->function_list)
    settle(*function, pass);
}

// ---- Steps

static item *item_of(record *self, const tn_step *step) {
  while (step && step->kind == TN_STEP_ANALYSIS)
    step = step->parent;
  item *found = step ? tn_map_get(&self->items, step->identity) : &self->root;
  if (found)
    return found;
  item *parent = item_of(self, step->parent);
  found = ARENA_NEW(&self->arena, item);
  found->is_pass = step->kind == TN_STEP_PASS;
  const char *name = found->is_pass ? tenon_step_text(step) : step->name;
  found->name = arena_copy(&self->arena, name, strlen(name));
  TN_PUSH(parent->children, found);
  TN_PUSH(self->item_list, found);
  tn_map_put(&self->items, step->identity, found);
  return found;
}

static void before_step(const tn_step *step, void **note, void *data) {
  record *self = data;
  if (step->kind != TN_STEP_PASS)
    return;
  uint64_t now = profile_clock();
  pass_start *start = *note = NEW(pass_start);
  *start =
      (pass_start){.outer = self->running, .op_count = self->running ? 0 : count_ops(step->op)};
  self->running = item_of(self, step);
  start->time = profile_clock();
  start->overhead = self->overhead += start->time - now;
}

// What a pass does by running others is put down to that pass.
static void after_step(const tn_step *step, void *note, void *data) {
  record *self = data;
  pass_start *start = note;
  if (!start)
    return;
  uint64_t now = profile_clock();
  item *pass = self->running;
  pass->nanoseconds += now - start->time - (self->overhead - start->overhead);
  pass->run_count++;
  pass->change_count += step->has_changed;
  pass->has_failed |= step->has_failed;
  if (step->has_changed && !step->has_failed && !start->outer) {
    pass->added_ops += (int64_t)count_ops(step->op) - (int64_t)start->op_count;
    compare_texts(self, step->op, pass);
  }
  self->running = start->outer;
  self->overhead += profile_clock() - now;
  tn_free(start);
}

static void count_rewrite(const tn_rewrite_event *event, void *data) {
  record *self = data;
  item *pass = self->running;
  tn_context *context = tn_op_context(event->op);
  const void *key =
      event->pattern ? (const void *)event->pattern : tn_string_attr(context, tn_str(event->name));
  void **slot = tn_map_slot(&pass->hits_by_rule, key);
  if (!*slot) {
    rule_hits *added = *slot = ARENA_NEW(&self->arena, rule_hits);
    added->name = event->name;
    added->place =
        tn_location_position(context, event->pattern ? tn_pattern_location(event->pattern) : NULL);
    TN_PUSH(pass->rules, added);
  }
  ((rule_hits *)*slot)->count++;
}

static void keep_diagnostic(const tn_diagnostic *diagnostic, void *data) {
  print_diagnostic(diagnostic, NULL);
  tn_diagnostic_write(diagnostic, append_sink, &((record *)data)->diagnostics);
}

bool record_run(record *self, const tn_pipeline *pipeline, tn_op *module) {
  tn_context *context = tn_op_context(module);
  const tn_rewrite_observer observer = {sizeof observer, count_rewrite, .data = self};
  const tn_instrumentation_def hooks = {sizeof hooks, "report", self, .before = before_step,
                                        .after = after_step};
  const tn_run_options options = {.size = sizeof options,
                                  .log = to_standard_error,
                                  .instrumentations =
                                      (const tn_instrumentation_def *const[]){&hooks, NULL}};
  tn_context_set_diagnostic_handler(context, keep_diagnostic, self);
  tn_context_set_rewrite_observer(context, &observer);
  self->first_op_count = count_ops(module);
  compare_texts(self, module, NULL);
  bool has_worked = tn_pipeline_run(pipeline, module, &options);
  tn_context_set_rewrite_observer(context, NULL);
  return has_worked;
}

void record_release(record *self) {
  TN_PUSH(self->item_list, &self->root);
  TN_FOR_EACH (each, self->item_list) {
    TN_FOR_EACH (changed, (*each)->changes)
      TN_RELEASE(changed->diff);
    TN_RELEASE((*each)->changes);
    TN_RELEASE((*each)->children);
    TN_RELEASE((*each)->rules);
    tn_map_release(&(*each)->hits_by_rule);
  }
  TN_FOR_EACH (function, self->function_list)
    TN_RELEASE((*function)->text);
  TN_RELEASE(self->item_list);
  TN_RELEASE(self->function_list);
  TN_RELEASE(self->diagnostics);
  tn_map_release(&self->items);
  tn_map_release(&self->functions);
  tn_arena_release(&self->arena);
}
