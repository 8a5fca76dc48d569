#include "cli/subject.h"

#include <tenon/ir.h>

#include "cli/compile.h"
#include "cli/console.h"

bool load_file(buffer *text, const char *input) {
  const char *problem = append_input(text, input);
  return !problem || print_error("cannot read '%s': %s", input_name(input), problem);
}

bool subject_open(subject *self, const char *input) {
  self->name = input_name(input);
  if (!project_open(&self->project, PROJECT_FINDS_CONFIG))
    return false;
  tn_pipeline_options options = project_pipeline_options(&self->project);
  self->pipeline = build_chosen_pipeline(self->choice, &options);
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
