// The input and the pipeline that `bisect` and `report` look into.
#ifndef TENON_CLI_SUBJECT_H
#define TENON_CLI_SUBJECT_H

#include "cli/project.h"

// It starts as {0}, and gets its first members from the flags.
typedef struct subject {
  pipeline_choice choice;
  project project;

  const char *name; // of the input
  buffer text;
  tn_pipeline *pipeline;
} subject;

#define SUBJECT_FLAG_GROUPS(self)                                                                  \
  {"The pipeline", pipeline_flags, &(self)->choice}, { "Plugins", project_flags, &(self)->project }

// False, with a report, on error; it must be closed in any case.
bool subject_open(subject *self, const char *input);
void subject_close(subject *self);

// Reads a whole file, or standard input for "-". False, with a report, on error.
bool load_file(buffer *text, const char *input);

// The verified module, in a context of its own that works on one thread and reports to standard
// error; the caller destroys that. NULL, with a report, on error.
tn_op *read_alone(tn_string text, const char *name);

#endif
