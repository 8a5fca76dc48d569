// A user's shell command that judges a file of IR, for `reduce` and `bisect`.
#ifndef TENON_CLI_TEST_COMMAND_H
#define TENON_CLI_TEST_COMMAND_H

#include "support/buffer.h"

// It starts as {.command = ...}.
typedef struct test_command {
  const char *command;
  char *path;    // of a temporary file
  buffer output; // what the command printed the last time
} test_command;

enum { TEST_NOT_RUN = -1 };

// Gives the command the text as a file, which is its standard input and `$1`; a command that does
// not mention `$1` gets the path as its last argument. Returns its status, as a shell would give
// it; or TEST_NOT_RUN, with a report.
int run_test_command(test_command *self, tn_string text);
void test_command_release(test_command *self);

// The status of a child that has ended, as a shell would give it.
int wait_for_child(int process);

#endif
