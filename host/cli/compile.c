#include "cli/compile.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include <tenon/ir.h>

#include "cli/console.h"
#include "cli/debug/faults.h"
#include "cli/depfile.h"
#include "cli/expectations.h"
#include "cli/output.h"
#include "cli/repeats.h"
#include "cli/round_trip.h"
#include "pipeline/config.h"
#include "support/paths.h"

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
    {"verify-roundtrip", FLAG_SWITCH, SETTING(verifies_round_trip),
     .help = "check that the input, once written in either form, reads back the same"},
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

const char *input_name(const char *input) { return strcmp(input, "-") == 0 ? "<stdin>" : input; }

const char *append_input(buffer *text, const char *input) {
  bool is_standard_input = strcmp(input, "-") == 0;
  int file = is_standard_input ? STDIN_FILENO : open(input, O_RDONLY | O_CLOEXEC);
  struct stat status;
  const char *problem = file >= 0 && fstat(file, &status) == 0 && append_file(text, file, SIZE_MAX)
                            ? change_while_reading(file, &status)
                            : strerror(errno);
  if (file >= 0 && !is_standard_input)
    close(file);
  return problem;
}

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

tn_pipeline *take_reproducer(tn_op *module, const project *project, reproducer_settings *settings) {
  tn_pipeline_options options = project_pipeline_options(project);
  return tenon_reproducer_take(module, settings) ? tn_pipeline_parse(&options, settings->pipeline)
                                                 : NULL;
}

bool write_reproducer(tn_op *module, const tn_pipeline *pipeline, reproducer_settings reproducer,
                      const compile_settings *settings, tn_sink sink, void *data) {
  buffer text = {0};
  tenon_pipeline_describe(pipeline, PIPELINE_REPRODUCER, append_sink, &text);
  reproducer.pipeline = buffer_text(&text).data;
  bool has_worked =
      tenon_reproducer_write(module, &reproducer, write_options_of(settings).flags, sink, data);
  TN_RELEASE(text);
  return has_worked;
}

// A compilation that is under way.
typedef struct compiler {
  const compilation *job;
  const compile_settings *settings;
  const char *name; // of the input, in locations
  output output;
  profile *profile;
  repeats repeats;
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
    write_unless_repeated(&self->repeats, diagnostic, write_log, self);
}

// ---- The pipeline

static bool run_pipeline(compiler *self, tn_op *module, const tn_pipeline *pipeline,
                         bool verifies_each) {
  const compile_settings *settings = self->settings;
  if (settings->debug.dumps_pipeline)
    tenon_pipeline_describe(pipeline, PIPELINE_DUMP, write_log, self);
  dump_request dumps = {&settings->debug, write_options_of(settings),
                        settings->debug.shows_diffs && shows_colours(STDERR_FILENO)};
  // The clocks come last, so that they leave out the time of the others.
  const tn_instrumentation_def all[] = {dump_instrumentation(&dumps), diff_instrumentation(&dumps),
                                        timeout_instrumentation(&settings->debug.timeout),
                                        profile_instrumentation(self->profile)};
  const tn_instrumentation_def *wanted[TN_COUNT(all) + 1] = {0};
  for (size_t i = 0, count = 0; i < TN_COUNT(all); i++)
    if (all[i].size)
      wanted[count++] = &all[i];
  tn_run_options options = {.size = sizeof options,
                            .flags = (verifies_each ? 0 : TN_RUN_VERIFY_AT_END) |
                                     (settings->diagnostics_check ? TN_RUN_NO_BLAME : 0),
                            .log = write_log,
                            .log_data = self,
                            .instrumentations = wanted};
  return tn_pipeline_run(pipeline, module, &options);
}

static bool run_reproducibly(compiler *self, tn_op *module, const tn_pipeline *pipeline,
                             reproducer_settings mode, uint32_t first_line) {
  const reproducer_flags *flags = &self->settings->reproducer;
  output file = {.path = flags->input_file};
  if (file.path && !output_close(&file, write_reproducer(module, pipeline, mode, self->settings,
                                                         output_write, &file)))
    return false;
  if (flags->failure_file)
    expect_failure(first_line);
  bool has_worked = run_pipeline(self, module, pipeline, mode.verifies_each);
  if (flags->failure_file)
    stop_expecting_failure(!has_worked);
  return has_worked;
}

static bool transform(compiler *self, tn_op *module, uint32_t first_line) {
  const compile_settings *settings = self->settings;
  reproducer_settings mode = {NULL, thread_limit(settings) == 1, settings->verifies_each};
  if (self->job->pipeline)
    return run_reproducibly(self, module, self->job->pipeline, mode, first_line);
  tn_pipeline *pipeline = take_reproducer(module, self->job->project, &mode);
  if (mode.has_one_thread)
    tn_context_set_threads(tn_op_context(module), 1);
  bool has_worked = pipeline && run_reproducibly(self, module, pipeline, mode, first_line);
  report_statistics(&settings->debug, pipeline);
  tn_pipeline_destroy(pipeline);
  return has_worked;
}

// ---- The input, part by part

bool write_module(const compile_settings *settings, tn_op *module, tn_sink sink, void *data) {
  tn_write_options options = write_options_of(settings);
  return tn_write(module, &options, sink, data) &&
         (settings->writes_local_scope || sink(tn_str("\n"), data));
}

static bool compile_in_context(compiler *self, tn_context *context, part input) {
  uint64_t start = profile_clock();
  tn_op *module = input.text.data ? tn_read(context, input.text, self->name, input.first_line)
                                  : tn_read_file(context, self->job->input);
  bool is_valid = module && tn_verify(module) &&
                  (!self->settings->verifies_round_trip || verify_round_trip(module));
  profile_phase(self->profile, "Parser", start);
  if (!is_valid || !transform(self, module, input.first_line))
    return false;
  start = profile_clock();
  bool is_written = write_module(self->settings, module, output_write, &self->output);
  profile_phase(self->profile, "Output", start);
  return is_written;
}

static bool compile_part(compiler *self, part input) {
  const compile_settings *settings = self->settings;
  if (settings->reproducer.failed_line == input.first_line)
    reproduce_failure(self->job, input.text, input.first_line);
  if (settings->reproducer.failed_line)
    return false;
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

static void write_joint(compiler *self) {
  const char *joint = self->settings->output_split_marker;
  output_write(tn_str(joint ? joint : default_split_marker), &self->output);
  output_write(tn_str("\n"), &self->output);
}

// A part that fails does not stop the rest. Each keeps the line numbers of the whole file.
static bool compile_parts(compiler *self, tn_string text) {
  const char *marker = self->settings->split_marker, *end = text.data + text.size;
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
    if (!self->settings->reproducer.failed_line)
      write_joint(self);
  }
}

static bool load_input(compiler *self, buffer *text, bool is_handed_over) {
  bool is_restarted = self->settings->reproducer.failed_line;
  const char *problem = append_input(text, is_handed_over && is_restarted ? "-" : self->job->input);
  if (!problem)
    return !is_handed_over || is_restarted || hand_over_input(buffer_text(text));
  char *message = format_string("error: cannot read '%s': %s\n", self->name, problem);
  write_log(tn_str(message), self);
  tn_free(message);
  return false;
}

// The reader loads the file itself, unless its text is needed here too.
static bool compile_input(compiler *self) {
  const compile_settings *settings = self->settings;
  bool is_handed_over = settings->reproducer.failure_file && is_read_only_once(self->job->input);
  if (!settings->split_marker && !settings->diagnostics_check && !is_handed_over &&
      !settings->reproducer.failed_line)
    return compile_part(self, (part){.first_line = 1, .is_last = true});
  buffer text = {0};
  bool has_worked =
      load_input(self, &text, is_handed_over) && compile_parts(self, buffer_text(&text));
  TN_RELEASE(text);
  return has_worked;
}

bool check_compile_settings(const compile_settings *settings, const project *project) {
  tn_pipeline_options options = project_pipeline_options(project);
  if ((settings->reproducer.is_local || settings->reproducer.failed_line) &&
      !settings->reproducer.failure_file)
    return print_error("a local reproducer needs a file; add "
                       "--mlir-pass-pipeline-crash-reproducer=FILE");
  return check_debug_settings(&settings->debug, &options);
}

bool compile(const compilation *job) {
  const compile_settings *settings = job->settings;
  compiler self = {.job = job,
                   .settings = settings,
                   .name = input_name(job->input),
                   .output = {.path = job->output, .input = job->input},
                   .profile =
                       job->is_one_of_many ? job->profile : profile_create(&settings->debug)};
  bool has_worked = compile_input(&self);
  TN_RELEASE(self.repeats.last_error);
  if (settings->reproducer.failed_line) { // the input no longer has the part that failed
    print_error("the input has changed, so there is no reproducer");
    _exit((int)settings->reproducer.failed_status);
  }
  has_worked = output_close(&self.output, has_worked);
  if (job->is_one_of_many)
    return has_worked;
  report_statistics(&settings->debug, job->pipeline);
  return profile_finish(self.profile) && has_worked;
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
