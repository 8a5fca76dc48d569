#include "cli/compile.h"

#include <errno.h>
#include <unistd.h>

#include <tenon/ir.h>

#include "cli/console.h"
#include "cli/depfile.h"
#include "cli/expectations.h"
#include "cli/output.h"
#include "pipeline/config.h"

#define SETTING(member) offsetof(compile_settings, member)

#ifdef TENON_SANITIZED
enum { FINDS_LEAKS = true };
#else
enum { FINDS_LEAKS = false };
#endif

static const char default_split_marker[] = "// -----";

const flag compile_flags[] = {
    {"j", FLAG_COUNT, SETTING(threads), "N",
     .help = "use at most N threads; one per core by default"},
    {"mlir-disable-threading", FLAG_SWITCH, SETTING(has_one_thread), .help = "the same as -j 1"},
    {"verify-each", FLAG_SWITCH, SETTING(verifies_each),
     .help = "verify after each pass; if false, only at the end"},
    {"split-input-file", FLAG_TEXT, SETTING(split_marker), "MARKER",
     "take the parts between `// -----` lines one by one", default_split_marker},
    {"output-split-marker", FLAG_TEXT, SETTING(output_split_marker), "MARKER",
     .help = "put this between the parts of the output"},
    {"verify-diagnostics", FLAG_CHOICE, SETTING(diagnostics_check), "all|only-expected",
     "hold diagnostics against the input's `expected-error {{...}}`", "all"},
    {"mlir-diagnostic-verbosity-level", FLAG_CHOICE, SETTING(verbosity), "errors|warnings|remarks",
     .help = "the least that is shown"},
    {"mlir-disable-diagnostic-notes", FLAG_SWITCH, SETTING(hides_notes), .help = "show no notes"},
    {"allow-unregistered-dialect", FLAG_SWITCH, SETTING(ignored),
     .help = "always so: the generic form of any dialect is read and kept"},
    {"depfile", FLAG_TEXT, SETTING(depfile), "FILE",
     .help = "write a rule for make or ninja, with all that the output depends on"},
    {0},
};

const flag writing_flags[] = {
    {"mlir-print-op-generic", FLAG_SWITCH, SETTING(writes_generic), .help = "use the generic form"},
    {"mlir-print-debuginfo", FLAG_SWITCH, SETTING(writes_locations), .help = "write locations"},
    {"mlir-print-local-scope", FLAG_SWITCH, SETTING(writes_local_scope), .help = "use no aliases"},
    {"mlir-elide-elementsattrs-if-larger", FLAG_COUNT, SETTING(element_limit), "N",
     .help = "leave out constants of more than N elements"},
    {0},
};

unsigned thread_limit(const compile_settings *settings) {
  return settings->has_one_thread ? 1 : (unsigned)MIN(settings->threads, UINT16_MAX);
}

tn_write_options write_options_of(const compile_settings *settings) {
  uint32_t flags = (settings->writes_generic ? TN_WRITE_GENERIC : 0) |
                   (settings->writes_locations ? TN_WRITE_LOCATIONS : 0) |
                   (settings->writes_local_scope ? TN_WRITE_LOCAL_SCOPE : 0) |
                   (settings->element_limit >= 0 ? TN_WRITE_ELIDE_ELEMENTS : 0);
  return (tn_write_options){sizeof(tn_write_options), flags, (uint64_t)settings->element_limit};
}

// A compilation that is under way.
typedef struct compiler {
  const compilation *job;
  const compile_settings *settings;
  const char *name; // of the input, in locations
  output output;
  bool is_hiding; // the last diagnostic was not shown, so its notes are not
} compiler;

// A part of the input. Its text is NULL if it is the whole file, and that has not been read yet.
typedef struct part {
  tn_string text;
  uint32_t first_line;
  bool is_last;
} part;

static bool write_log(tn_string text, void *data) {
  const compiler *self = data;
  return self->job->log ? append_sink(text, self->job->log) : to_standard_error(text, NULL);
}

static void show_diagnostic(const tn_diagnostic *diagnostic, void *data) {
  static const int needed[] = {
      [TN_ERROR] = SHOW_ERRORS, [TN_WARNING] = SHOW_WARNINGS, [TN_REMARK] = SHOW_REMARKS};
  compiler *self = data;
  int verbosity = self->settings->verbosity;
  if (diagnostic->severity != TN_NOTE)
    self->is_hiding = verbosity != SHOW_DEFAULT && verbosity < needed[diagnostic->severity];
  if (!self->is_hiding && !(diagnostic->severity == TN_NOTE && self->settings->hides_notes))
    tn_diagnostic_write(diagnostic, write_log, self);
}

static bool transform(compiler *self, tn_op *module) {
  const compile_settings *settings = self->settings;
  tn_run_options options = {.size = sizeof options,
                            .flags = (settings->verifies_each ? 0 : TN_RUN_VERIFY_AT_END) |
                                     (settings->diagnostics_check ? TN_RUN_NO_BLAME : 0),
                            .log = write_log,
                            .log_data = self};
  return tn_pipeline_run(self->job->pipeline, module, &options);
}

bool write_module(const compile_settings *settings, tn_op *module, tn_sink sink, void *data) {
  tn_write_options options = write_options_of(settings);
  return tn_write(module, &options, sink, data) &&
         (settings->writes_local_scope || sink(tn_str("\n"), data));
}

static bool compile_in_context(compiler *self, tn_context *context, part input) {
  tn_op *module = input.text.data ? tn_read(context, input.text, self->name, input.first_line)
                                  : tn_read_file(context, self->job->input);
  return module && tn_verify(module) && transform(self, module) &&
         write_module(self->settings, module, output_write, &self->output);
}

static bool compile_part(compiler *self, part input) {
  const compile_settings *settings = self->settings;
  tn_context *context = tn_context_create();
  tn_context_set_threads(context, self->job->threads ? self->job->threads : thread_limit(settings));
  expectations *expected = NULL;
  if (settings->diagnostics_check) {
    expected = expectations_create(input.text, self->name, input.first_line,
                                   settings->diagnostics_check == CHECK_ONLY_EXPECTED,
                                   show_diagnostic, self);
    tn_context_set_diagnostic_handler(context, expectations_check, expected);
  } else {
    tn_context_set_diagnostic_handler(context, show_diagnostic, self);
  }
  bool has_worked = compile_in_context(self, context, input);
  if (expected)
    has_worked = expectations_finish(expected);
  if (FINDS_LEAKS || !(self->job->is_last && input.is_last))
    tn_context_destroy(context);
  return has_worked;
}

static uint32_t count_lines(const char *start, const char *end) {
  uint32_t count = 0;
  for (; (start = memchr(start, '\n', (size_t)(end - start))); start++)
    count++;
  return count;
}

// A part that fails does not stop the rest. Each keeps the line numbers of the whole file.
static bool compile_parts(compiler *self, tn_string text) {
  const char *marker = self->settings->split_marker, *end = text.data + text.size;
  const char *joint = self->settings->output_split_marker;
  bool has_worked = true;
  part next = {.first_line = 1};
  for (const char *start = text.data;;) {
    const char *cut =
        marker && *marker ? memmem(start, (size_t)(end - start), marker, strlen(marker)) : NULL;
    next.text = (tn_string){start, (size_t)((cut ? cut : end) - start)};
    next.is_last = !cut;
    has_worked &= compile_part(self, next);
    if (!cut)
      return has_worked;
    next.first_line += count_lines(start, cut + strlen(marker));
    start = cut + strlen(marker);
    start += strcspn(start, "\n");
    output_write(tn_str(joint ? joint : default_split_marker), &self->output);
    output_write(tn_str("\n"), &self->output);
  }
}

static bool load_input(compiler *self, buffer *text) {
  const char *input = self->job->input;
  if (strcmp(input, "-") == 0 ? append_file(text, STDIN_FILENO, SIZE_MAX)
                              : append_path(text, input, SIZE_MAX))
    return true;
  char *message = format_string("error: cannot read '%s': %s\n", self->name, strerror(errno));
  write_log(tn_str(message), self);
  tn_free(message);
  return false;
}

bool compile(const compilation *job) {
  compiler self = {.job = job,
                   .settings = job->settings,
                   .name = strcmp(job->input, "-") == 0 ? "<stdin>" : job->input,
                   .output = {.path = job->output}};
  buffer text = {0};
  bool has_worked = job->settings->split_marker || job->settings->diagnostics_check
                        ? load_input(&self, &text) && compile_parts(&self, buffer_text(&text))
                        : compile_part(&self, (part){.is_last = true});
  TN_RELEASE(text);
  return output_close(&self.output, has_worked);
}

bool write_depfile(const compile_settings *settings, const project *project, const char *target,
                   const char *const *inputs, size_t input_count) {
  if (!settings->depfile)
    return true;
  string_list files = {0};
  for (size_t i = 0; i < input_count; i++)
    string_list_add(&files, inputs[i]);
  tn_strings config_files = project->config ? tenon_config_files(project->config) : (tn_strings){0};
  TN_FOR_EACH (file, config_files)
    string_list_add(&files, file->data);
  buffer rule = {0};
  append_dependencies(&rule, target ? target : "-", &files, project->snapshot);
  bool has_worked = write_whole_file(settings->depfile, buffer_text(&rule));
  TN_RELEASE(rule);
  string_list_release(&files);
  return has_worked;
}
