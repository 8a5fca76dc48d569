// Reproducers: a file with IR and a pipeline, which fails as a run did.
//
// They cost nothing until a run fails. The command is then started anew, with flags that say what
// happened, and as runs are deterministic it can get to the failure again.
#ifndef TENON_CLI_DEBUG_REPRODUCERS_H
#define TENON_CLI_DEBUG_REPRODUCERS_H

#include "cli/flags.h"

// It starts as {0}.
typedef struct reproducer_flags {
  const char *failure_file, *input_file; // to write on failure, and in any case
  bool is_local;
  bool runs_reproducer;

  // Set only in the process that was started anew.
  int64_t failed_status, failed_line;
} reproducer_flags;

extern const flag reproducing_flags[];

// The command's name and its arguments, which must last until the process ends.
void remember_arguments(const string_list *arguments);

// Whether the input cannot be read a second time, as a pipe cannot. Its text is then handed to the
// new process as its standard input; false, with a report, if that fails.
bool is_read_only_once(const char *input);
bool hand_over_input(tn_string text);

// Called around the run on the part of the input that starts at `first_line`. If that has failed,
// the second has the reproducer written.
void expect_failure(uint32_t first_line);
void stop_expecting_failure(bool has_failed);

struct compilation;

// For the new process: writes the reproducer, and ends with the status of the failure.
_Noreturn void reproduce_failure(const struct compilation *job, tn_string text,
                                 uint32_t first_line);

#endif
