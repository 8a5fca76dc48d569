// What a pass can ask of the host, and what the host can say about the pass that is running.
#include <tenon/attributes.h>
#include <tenon/symbols.h>

#include "ir/source.h"
#include "pipeline/build.h"
#include "pipeline/command.h"
#include "pipeline/run.h"

// ---- Reports

static const char *name_of(const tn_pass *pass) { return pass->use->record->definition.name; }

void tn_pass_report(tn_pass *pass, const char *message) {
  if (pass->builder)
    error_at(&pass->builder->reports, pass->place, "pass '%s': %s", name_of(pass), message);
  else
    tn_error(tn_pass_context(pass), pass->visit ? pass->visit->op->location : NULL, "pass '%s': %s",
             name_of(pass), message);
}

bool fail_pass(tn_pass *pass, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  tn_pass_report(pass, message);
  pass->has_failed = true;
  return false;
}

void tn_pass_report_entry(tn_pass *pass, tn_severity severity, const tn_config_entry *entry,
                          const char *at, const char *message) {
  if (pass->builder) {
    report_at(&pass->builder->reports, severity, entry_place(entry, at), message);
    return;
  }
  char *text = format_string("%s:%u: %s", entry->file, entry->line, message);
  tn_report(tn_pass_context(pass), severity, NULL, text);
  tn_free(text);
}

builder *builder_of(tn_pass *pass, const char *function) {
  if (!pass->builder)
    fail_pass(pass, "%s is only for `initialize`", function);
  return pass->builder;
}

visit *visit_of(tn_pass *pass, const char *function) {
  if (!pass->visit)
    fail_pass(pass, "%s is only for `run`", function);
  return pass->visit;
}

// ---- Options

static const option_value *find_option(tn_pass *pass, const char *name, tn_option_type type) {
  static const option_value nothing;
  const pass_record *record = pass->use->record;
  for (size_t i = 0; i < record->option_count; i++) {
    const tn_option_def *option = &record->definition.options[i];
    tn_option_type declared = option->type == TN_OPTION_UNSIGNED ? TN_OPTION_INTEGER : option->type;
    if (declared == type && strcmp(option->name, name) == 0)
      return &pass->use->options[i];
  }
  fail_pass(pass, "asked for the option '%s', which its table does not declare with that type",
            name);
  return &nothing;
}

bool tn_option_bool(tn_pass *pass, const char *name) {
  return find_option(pass, name, TN_OPTION_BOOL)->integer;
}

int64_t tn_option_integer(tn_pass *pass, const char *name) {
  return find_option(pass, name, TN_OPTION_INTEGER)->integer;
}

double tn_option_float(tn_pass *pass, const char *name) {
  return find_option(pass, name, TN_OPTION_FLOAT)->real;
}

const char *tn_option_string(tn_pass *pass, const char *name) {
  const char *text = find_option(pass, name, TN_OPTION_STRING)->string.data;
  return text ? text : "";
}

size_t tn_option_enum(tn_pass *pass, const char *name) {
  return (size_t)find_option(pass, name, TN_OPTION_ENUM)->integer;
}

const tn_pipeline *tn_option_pipeline(tn_pass *pass, const char *name) {
  return find_option(pass, name, TN_OPTION_PIPELINE)->pipeline;
}

tn_integers tn_option_integers(tn_pass *pass, const char *name) {
  return find_option(pass, name, TN_OPTION_INTEGER_LIST)->integers;
}

tn_strings tn_option_strings(tn_pass *pass, const char *name) {
  return find_option(pass, name, TN_OPTION_STRING_LIST)->strings;
}

// ---- Its surroundings

const tn_pass_def *tn_pass_definition(const tn_pass *pass) { return pass->use->record->original; }
void *tn_pass_shared(const tn_pass *pass) { return pass->use->shared; }
void *tn_pass_state(const tn_pass *pass) { return pass->state; }
tn_snapshot *tn_pass_snapshot(tn_pass *pass) { return pass->use->store->snapshot; }

const tn_config *tn_pass_config(tn_pass *pass) {
  return pass->builder ? builder_config(pass->builder) : pass->use->store->config;
}

tn_context *tn_pass_context(const tn_pass *pass) {
  return pass->worker ? pass->worker->run->context : NULL;
}

tn_rewriter *tn_pass_rewriter(const tn_pass *pass) {
  return pass->worker ? &pass->worker->rewriter : NULL;
}

uint64_t tn_pass_edit_count(const tn_pass *pass) {
  return pass->visit ? pass->worker->rewriter.edit_count - pass->first_edit : 0;
}

void tn_pass_count(tn_pass *pass, const char *statistic, uint64_t amount) {
  if (amount && visit_of(pass, __func__))
    tallies_add(&pass->counts, statistic, amount);
}

void tn_pass_print(tn_pass *pass, tn_string text) {
  if (visit_of(pass, __func__))
    worker_print(pass->worker, text);
}

// ---- Naming a pass, also from a signal handler

static _Thread_local tn_pass *running_pass;

tn_pass *set_running_pass(tn_pass *pass) {
  tn_pass *before = running_pass;
  running_pass = pass;
  return before;
}

tn_pass *const *tenon_running_pass(void) { return &running_pass; }

void describe_pass(char *out, size_t size, const pass_use *use, const tn_op *op) {
  const char *path = tn_plugin_path(use->plugin), *version = tn_plugin_version(use->plugin);
  int used = snprintf(out, size, "pass '%s' of plugin %s%s%s (%s)", use->record->definition.name,
                      tn_plugin_name(use->plugin), *version ? " " : "", version,
                      *path ? path : "part of the program");
  if (!op || used < 0 || (size_t)used >= size)
    return;
  tn_attr symbol = tn_symbol_name(op);
  tn_string name = symbol ? tn_string_attr_value(symbol) : tn_str("");
  (void)snprintf(out + used, size - (size_t)used, " on '%s'%s%.*s", op->kind->name.data,
                 symbol ? " @" : "", TN_STRING_ARGS(name));
}

tn_position tenon_describe_pass(const tn_pass *pass, char *out, size_t size) {
  const tn_op *op = pass->visit ? pass->visit->op : NULL;
  describe_pass(out, size, pass->use, op);
  if (!op)
    return place_position(pass->place);
  return location_is_offset(op->location)
             ? source_position_by_counting(op->kind->context, op->location)
             : tn_location_position(op->kind->context, op->location);
}

bool tenon_pass_is_at_work(const tn_pass *pass) { return pass->visit; }

void tenon_write_held_text(const tn_pass *pass, tn_sink sink, void *data) {
  if (!pass->worker || !pass->worker->held)
    return;
  TN_FOR_EACH (entry, *pass->worker->held) {
    sink(tn_str(entry->message), data);
    sink(tn_str(entry->context ? "\n" : ""), data);
  }
}
