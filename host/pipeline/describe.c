// Pipelines and passes as text: to be read back, and to be read by people.
#include "pipeline/build.h"
#include "pipeline/command.h"

static void send(buffer *text, tn_sink sink, void *data) {
  sink(buffer_text(text), data);
  TN_RELEASE(*text);
}

// ---- On one line

static void append_pipeline(buffer *out, const tn_pipeline *self, const char *separator) {
  append_format(out, "%s(", self->anchor);
  append_items(out, self, separator);
  append_char(out, ')');
}

void append_items(buffer *out, const tn_pipeline *self, const char *separator) {
  TN_FOR_EACH (item, self->items) {
    append(out, item == self->items.items ? "" : separator);
    append(out, item->use ? item->use->text : "");
    TN_FOR_EACH (inner, item->nest) {
      append(out, inner == item->nest.items ? "" : ",");
      append_pipeline(out, *inner, ",");
    }
  }
}

void tn_pipeline_write(const tn_pipeline *pipeline, tn_sink sink, void *data) {
  buffer out = {0};
  append_pipeline(&out, pipeline, ",");
  send(&out, sink, data);
}

const char *tenon_step_text(const tn_step *step) {
  return ((const pass_use *)step->identity)->text;
}

// ---- The dump

static void append_dump(buffer *out, const tn_pipeline *self, size_t indent) {
  append_format(out, "%s(\n", self->anchor);
  const char *separator = "";
  TN_FOR_EACH (item, self->items)
    for (size_t i = 0; i < (item->use ? 1 : item->nest.count); i++) {
      append(out, separator);
      separator = ",\n";
      append_spaces(out, indent + 2);
      if (item->use)
        append(out, item->use->text);
      else
        append_dump(out, item->nest.items[i], indent + 2);
    }
  append_char(out, '\n');
  append_spaces(out, indent);
  append_char(out, ')');
}

// ---- The plan

enum { ORIGIN_COLUMN = 44 };

// Ends the line that began at `start` with the place, if that is in a file.
static void end_line_with_place(buffer *out, size_t start, place where) {
  tn_position position = place_position(where);
  if (position.file.size) {
    append_spaces(out, MAX(start + ORIGIN_COLUMN, out->count + 2) - out->count);
    append_format(out, "%.*s:%u", TN_STRING_ARGS(position.file), position.line);
  }
  append_char(out, '\n');
}

static void append_plan_line(buffer *out, size_t indent, const char *text, place where) {
  size_t start = out->count;
  append_spaces(out, indent);
  append(out, text);
  end_line_with_place(out, start, where);
}

static void append_settings(buffer *out, const pass_use *use, size_t indent) {
  for (size_t i = 0; i < use->record->option_count; i++) {
    if (!use->options[i].place.passage)
      continue;
    size_t start = out->count;
    append_spaces(out, indent);
    append_format(out, "%s = ", use->record->definition.options[i].name);
    append_option_value(out, &use->record->definition.options[i], &use->options[i]);
    end_line_with_place(out, start, use->options[i].place);
  }
}

static void append_plan(buffer *out, const tn_pipeline *self, size_t indent) {
  append_plan_line(out, indent, self->anchor, self->place);
  TN_FOR_EACH (item, self->items) {
    if (item->why_apart) {
      append_spaces(out, indent + 2);
      append_format(out, "(not merged with the above: %s)\n", item->why_apart);
    }
    if (item->use) {
      append_plan_line(out, indent + 2, item->use->record->definition.name, item->place);
      append_settings(out, item->use, indent + 6);
    }
    TN_FOR_EACH (inner, item->nest)
      append_plan(out, *inner, indent + 2);
  }
}

void tenon_pipeline_describe(const tn_pipeline *pipeline, pipeline_style style, tn_sink sink,
                             void *data) {
  buffer out = {0};
  switch (style) {
  case PIPELINE_DUMP:
    append_format(&out, "Pass Manager with %zu passes:\n", pipeline->items.count);
    append_dump(&out, pipeline, 0);
    append(&out, "\n\n");
    break;
  case PIPELINE_REPRODUCER:
    append_pipeline(&out, pipeline, ", ");
    break;
  case PIPELINE_PLAN:
    append_plan(&out, pipeline, 0);
    break;
  case PIPELINE_STATISTICS:
    append_statistics(&out, pipeline, 0);
    break;
  case PIPELINE_STATISTICS_LIST:
    append_statistics_list(&out, pipeline);
    break;
  }
  send(&out, sink, data);
}

// ---- A pass

static void append_option_help(buffer *out, const pass_use *use, size_t index) {
  const tn_option_def *option = &use->record->definition.options[index];
  size_t start = out->count;
  append_format(out, "  %s = ", option->name);
  append_option_value(out, option, &use->options[index]);
  end_line_with_place(out, start, use->options[index].place);
  if (option->help)
    append_format(out, "      %s\n", option->help);
  append(out, "      Takes ");
  append_option_type(out, option);
  append(out, ".\n");
}

static void append_pass_help(buffer *out, const pass_use *use) {
  const tn_pass_def *pass = &use->record->definition;
  append_format(out, "pass %s: %s\n", pass->name, pass->summary);
  append_format(out, "from plugin %s %s (%s)\n", tn_plugin_name(use->plugin),
                tn_plugin_version(use->plugin), tn_plugin_path(use->plugin));
  if (pass->op)
    append_format(out, "runs on %s\n", pass->op);
  if (pass->interface)
    append_format(out, "runs on ops with the interface %s\n", pass->interface);
  if (pass->traits)
    append_format(out, "runs on %s\n",
                  pass->traits & TN_FUNCTION ? "functions" : "ops with certain traits");
  append(out, use->record->option_count ? "\noptions:\n" : "");
  for (size_t i = 0; i < use->record->option_count; i++)
    append_option_help(out, use, i);
  append(out, use->record->statistic_count ? "\nstatistics:\n" : "");
  for (size_t i = 0; i < use->record->statistic_count; i++)
    append_format(out, "  %s: %s\n", pass->statistics[i].name,
                  pass->statistics[i].help ? pass->statistics[i].help : "");
}

bool tenon_pass_describe(const tn_pipeline_options *options, const char *name, tn_sink sink,
                         void *data) {
  builder self;
  builder_init(&self, options);
  self.initializes = false;
  tn_plugin *plugin = NULL;
  const pass_record *record = builder_lookup(&self, "pass", tn_str(name), (place){0}, &plugin);
  pass_use *use = record ? use_create(&self, record, plugin, (place){0}, tn_str("")) : NULL;
  if (use) {
    buffer out = {0};
    append_pass_help(&out, use);
    send(&out, sink, data);
    use_release(use);
  }
  builder_finish(&self, NULL);
  return use;
}

// ---- All passes and pipelines

static const char *summary_of(const tn_entry *entry, const void *value) {
  if (!value)
    return "(its plugin cannot be loaded)";
  return strcmp(entry->kind, "pass") == 0 ? ((const pass_record *)value)->definition.summary
                                          : ((const tn_pipeline_def *)value)->summary;
}

void tenon_visit_summaries(const tn_pipeline_options *options,
                           void (*visit)(const char *name, const char *summary, void *data),
                           void *data) {
  static const char *const kinds[] = {"pass", "pipeline"};
  for (size_t i = 0; i < TN_COUNT(kinds); i++) {
    tn_entries entries = tn_snapshot_entries(options->snapshot, kinds[i]);
    TN_FOR_EACH (entry, entries) {
      char *error = NULL;
      const char *summary = summary_of(entry, snapshot_load(options->snapshot, entry, &error));
      visit(entry->name, summary ? summary : "", data);
      tn_free(error);
    }
  }
  for (const tn_config_section *section = NULL;
       (section = tn_config_next(options->config, "pipeline", section));) {
    const tn_config_entry *summary = tn_config_get(section, "summary");
    visit(section->name, summary ? entry_word(summary) : "", data);
  }
}
