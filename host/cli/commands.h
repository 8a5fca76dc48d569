// The commands of main.c's table. Each gets the arguments after its name, and gives an exit status.
#ifndef TENON_CLI_COMMANDS_H
#define TENON_CLI_COMMANDS_H

#include "support/paths.h"

#define VERSION_LINE "Tenon " TENON_VERSION "\n"

enum { STATUS_SUCCESS = 0, STATUS_FAILURE = 1, STATUS_FAULT = 3 };

static inline int status_of(bool has_worked) {
  return has_worked ? STATUS_SUCCESS : STATUS_FAILURE;
}

int watch_command(const string_list *arguments);
int list_command(const string_list *arguments);
int new_command(const string_list *arguments);
int opt_command(const string_list *arguments);
int run_command(const string_list *arguments);
int explain_command(const string_list *arguments);
int check_command(const string_list *arguments);
int reduce_command(const string_list *arguments);
int bisect_command(const string_list *arguments);
int report_command(const string_list *arguments);

#endif
