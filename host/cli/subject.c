#include "cli/subject.h"

#include <errno.h>
#include <unistd.h>

#include <tenon/ir.h>

#include "cli/compile.h"
#include "cli/console.h"

const flag subject_flags[] = {
    {"p", FLAG_TEXT, offsetof(subject, pipeline_name), "NAME",
     .help = "this pipeline of the project, and not `default`"},
    {"pass-pipeline", FLAG_TEXT, offsetof(subject, pipeline_text), "TEXT",
     .help = "or one such as 'builtin.module(cse)'"},
    {0},
};

bool load_file(buffer *text, const char *input) {
  return (strcmp(input, "-") == 0 ? append_file(text, STDIN_FILENO, SIZE_MAX)
                                  : append_path(text, input, SIZE_MAX)) ||
         print_error("cannot read '%s': %s", input_name(input), strerror(errno));
}

bool subject_open(subject *self, const char *input) {
  if (self->pipeline_name && self->pipeline_text)
    return print_error("give either -p or --pass-pipeline");
  self->name = input_name(input);
  if (!project_open(&self->project, PROJECT_FINDS_CONFIG))
    return false;
  tn_pipeline_options options = project_pipeline_options(&self->project);
  self->pipeline =
      self->pipeline_text
          ? tn_pipeline_parse(&options, self->pipeline_text)
          : tn_pipeline_named(&options, self->pipeline_name ? self->pipeline_name : "default");
  return self->pipeline && load_file(&self->text, input);
}

void subject_close(subject *self) {
  tn_pipeline_destroy(self->pipeline);
  TN_RELEASE(self->text);
  project_close(&self->project);
}

tn_op *read_alone(tn_string text, const char *name) {
  tn_context *context = tn_context_create();
  tn_context_set_threads(context, 1);
  tn_context_set_diagnostic_handler(context, print_diagnostic, NULL);
  tn_op *module = tn_read(context, text, name, 1);
  if (module && tn_verify(module))
    return module;
  tn_context_destroy(context);
  return NULL;
}
