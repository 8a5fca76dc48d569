// What the command says to its user.
#ifndef TENON_CLI_CONSOLE_H
#define TENON_CLI_CONSOLE_H

#include <tenon/context.h>

// False, with errno set, if the system refuses. It may be called from a signal handler.
bool write_fully(int file, tn_string text);

// Sinks that need no data. The first reports its own failure, which then fails the command.
bool to_standard_output(tn_string text, void *unused);
bool to_standard_error(tn_string text, void *unused);
bool has_standard_output_failed(void);

// A diagnostic handler that writes to standard error, and needs no data.
void print_diagnostic(const tn_diagnostic *diagnostic, void *unused);

// Writes "error: MESSAGE" to standard error, and returns false.
TN_PRINTF(1) bool print_error(const char *format, ...);

// Whether the file is a terminal whose user has not asked to do without colours.
bool shows_colours(int file);

#endif
