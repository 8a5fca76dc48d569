// Showing the IR before and after passes: in full, as MLIR does, or as a diff.
#include <pthread.h>

#include <tenon/attributes.h>
#include <tenon/ir.h>
#include <tenon/symbols.h>

#include "cli/debug/debugging.h"
#include "cli/diff.h"
#include "cli/output.h"
#include "pipeline/command.h"

// An op that is nested has no aliases, and one that is not valid has only its generic form.
static void append_op(buffer *out, tn_op *op, tn_write_options options) {
  options.flags |= tn_op_parent(op) ? TN_WRITE_LOCAL_SCOPE : 0;
  options.flags |= tenon_is_valid(op) ? 0 : TN_WRITE_GENERIC;
  tn_write(op, &options, append_sink, out);
  append(out, options.flags & TN_WRITE_LOCAL_SCOPE ? "\n" : "\n\n");
}

static void append_heading(buffer *out, const char *what, const tn_step *step, bool names_op) {
  append_format(out, "// -----// IR %s %s%s (%s)", what, step->title,
                step->has_failed ? " Failed" : "", step->name);
  tn_attr symbol = tn_symbol_name(step->op);
  if (names_op && symbol)
    append_format(out, " ('%s' operation: @%.*s)", tn_op_name(step->op),
                  TN_STRING_ARGS(tn_string_attr_value(symbol)));
  else if (names_op)
    append_format(out, " ('%s' operation)", tn_op_name(step->op));
  append(out, " //----- //\n");
}

// ---- Dumps

// One run's dumps.
typedef struct dumper {
  const dump_request *request;
  pthread_mutex_t lock; // guards all below
  tn_arena arena;
  tn_map counters; // op -> the number in the name of its last file
} dumper;

static bool start_dumping(const tn_pipeline *pipeline, tn_op *op, void **data) {
  (void)pipeline, (void)op;
  dumper *self = NEW(dumper);
  *self = (dumper){.request = *data, .lock = PTHREAD_MUTEX_INITIALIZER};
  *data = self;
  return true;
}

static void finish_dumping(void *data) {
  dumper *self = data;
  tn_arena_release(&self->arena);
  tn_map_release(&self->counters);
  tn_free(self);
}

// A symbol's name is the input's text, which must not lead out of the folder.
static void append_folder_name(buffer *out, const tn_op *op) {
  enum { LONGEST_NAME = 200 };
  size_t start = out->count;
  for (const char *at = tn_op_name(op); *at; at++)
    append_char(out, (char)(*at == '.' ? '_' : *at));
  tn_attr symbol = tn_symbol_name(op);
  append_char(out, '_');
  append_string(out, symbol ? tn_string_attr_value(symbol) : tn_str("no-symbol-name"));
  if (out->count - start > LONGEST_NAME) {
    uint64_t hash = tn_hash(out->items + start, out->count - start);
    out->count = start + LONGEST_NAME;
    append_format(out, "_%016llx", (unsigned long long)hash);
  }
  for (size_t i = start; i < out->count; i++)
    if (out->items[i] == '/' || out->items[i] == '\0')
      out->items[i] = '_';
}

// Adds a folder for each op from the root down to `op`, and the counter of each to `prefix`.
static void append_folders(dumper *self, buffer *path, buffer *prefix, const tn_op *op,
                           bool is_dumped) {
  if (tn_op_parent(op))
    append_folders(self, path, prefix, tn_op_parent(op), false);
  append_char(path, '/');
  append_folder_name(path, op);
  void **slot = tn_map_slot(&self->counters, op);
  if (*slot)
    *(uint64_t *)*slot += is_dumped;
  else
    *slot = ARENA_NEW(&self->arena, uint64_t);
  append_unsigned(prefix, *(uint64_t *)*slot);
  append_char(prefix, '_');
}

static void write_to_tree(dumper *self, const tn_step *step, tn_string text) {
  buffer path = {0}, prefix = {0};
  append(&path, self->request->settings->tree_folder);
  pthread_mutex_lock(&self->lock);
  append_folders(self, &path, &prefix, step->op, true);
  pthread_mutex_unlock(&self->lock);
  if (make_folders(buffer_text(&path).data)) {
    append_format(&path, "/%s%s.mlir", buffer_text(&prefix).data, step->name);
    write_whole_file(buffer_text(&path).data, text);
  }
  TN_RELEASE(path);
  TN_RELEASE(prefix);
}

static void dump(dumper *self, const tn_step *step, const char *when) {
  const debug_settings *settings = self->request->settings;
  tn_op *op = step->op;
  while (settings->has_module_scope && tn_op_parent(op))
    op = tn_op_parent(op);
  buffer text = {0};
  append_heading(&text, when, step, settings->has_module_scope);
  append_op(&text, op, self->request->options);
  if (settings->tree_folder)
    write_to_tree(self, step, buffer_text(&text));
  else
    tn_step_print(step, buffer_text(&text));
  TN_RELEASE(text);
}

static bool is_listed(const string_list *lists, const char *name) {
  TN_FOR_EACH (list, *lists)
    for (const char *at = *list; *at; at += strcspn(at, ","), at += *at == ',')
      if (tn_string_is((tn_string){at, strcspn(at, ",")}, name))
        return true;
  return false;
}

static void dump_before(const tn_step *step, void **note, void *data) {
  (void)note;
  const debug_settings *settings = ((dumper *)data)->request->settings;
  if (step->kind == TN_STEP_PASS &&
      (settings->before_all || is_listed(&settings->before, step->name)))
    dump(data, step, "Dump Before");
}

// A condition on its own holds for all passes.
static bool dumps_after_all(const debug_settings *settings) {
  return settings->after_all ||
         (!settings->after.count && (settings->only_on_change || settings->only_on_failure));
}

static void dump_after(const tn_step *step, void *note, void *data) {
  (void)note;
  const debug_settings *settings = ((dumper *)data)->request->settings;
  bool is_of_interest = step->has_failed || (!settings->only_on_failure &&
                                             (step->has_changed || !settings->only_on_change));
  if (step->kind == TN_STEP_PASS && is_of_interest &&
      (dumps_after_all(settings) || is_listed(&settings->after, step->name)))
    dump(data, step, "Dump After");
}

tn_instrumentation_def dump_instrumentation(const dump_request *request) {
  const debug_settings *settings = request->settings;
  if (!settings->before_all && !settings->before.count && !settings->after.count &&
      !dumps_after_all(settings))
    return (tn_instrumentation_def){0};
  return (tn_instrumentation_def){.size = sizeof(tn_instrumentation_def),
                                  .name = "dumps",
                                  .data = (void *)request,
                                  .start = start_dumping,
                                  .finish = finish_dumping,
                                  .before = dump_before,
                                  .after = dump_after,
                                  .needs_one_thread = settings->has_module_scope};
}

// ---- Diffs

static void remember_text(const tn_step *step, void **note, void *data) {
  const dump_request *request = data;
  if (step->kind == TN_STEP_PASS)
    append_op(*note = NEW(buffer), step->op, request->options);
}

static void show_diff(const tn_step *step, void *note, void *data) {
  enum { MOST_CHANGED_LINES = 4000 };
  const dump_request *request = data;
  buffer *before = note, after = {0}, text = {0};
  if (!before)
    return;
  if (step->has_changed) {
    append_op(&after, step->op, request->options);
    append_heading(&text, "Diff After", step, true);
    size_t heading_size = text.count;
    append_diff(&text, buffer_text(before), buffer_text(&after), MOST_CHANGED_LINES,
                request->is_coloured);
    append_char(&text, '\n');
    if (text.count > heading_size + 1)
      tn_step_print(step, buffer_text(&text));
  }
  TN_RELEASE(text);
  TN_RELEASE(after);
  TN_RELEASE(*before);
  tn_free(before);
}

tn_instrumentation_def diff_instrumentation(const dump_request *request) {
  if (!request->settings->shows_diffs)
    return (tn_instrumentation_def){0};
  return (tn_instrumentation_def){.size = sizeof(tn_instrumentation_def),
                                  .name = "diffs",
                                  .data = (void *)request,
                                  .before = remember_text,
                                  .after = show_diff};
}
