// Command lines, read by tables. A flag has one dash or two, and its value follows `=` or is the
// next argument.
#ifndef TENON_CLI_FLAGS_H
#define TENON_CLI_FLAGS_H

#include "support/buffer.h"
#include "support/paths.h"
#include "support/suggest.h"

typedef enum flag_type {
  FLAG_SWITCH,  // bool; `--flag=false` turns it off
  FLAG_TEXT,    // const char *, which lasts as long as the arguments
  FLAG_LIST,    // string_list, with an entry for each time that it is given
  FLAG_COUNT,   // int64_t, not negative
  FLAG_SECONDS, // double, above zero
  FLAG_CHOICE,  // int: the position among the words of `value`, counted from 1
} flag_type;

typedef struct flag {
  const char *name; // NULL ends a table
  flag_type type;
  size_t offset;       // of its variable in the group's values
  const char *value;   // for --help: "FILE", or the choices as "tree|list"
  const char *help;    // NULL leaves it out of --help
  const char *implied; // the value if none follows `=`; NULL if it needs one
} flag;

typedef struct flag_group {
  const char *title;
  const flag *flags; // NULL ends a list of groups
  void *values;
} flag_group;

typedef struct command_line {
  const char *usage; // "tenon run [FLAGS] FILE..."
  const char *summary;
  const flag_group *groups;
  size_t least_operands, most_operands;
  bool keeps_unknown_flags; // and leaves it to the command to answer --help

  // What was read. The strings are those of the arguments.
  TN_VECTOR(const char *) operands;
  TN_VECTOR(tn_string) unknown_flags;
  bool wants_help;
  int status; // to exit with, if reading gave false
} command_line;

// False if the command has no more to do: after an error, --help or --version.
bool read_command_line(command_line *self, const string_list *arguments);
// Also frees the lists among the groups' values.
void release_command_line(command_line *self);

void append_help(buffer *out, const command_line *self);
// One row of a table of help.
void append_help_row(buffer *out, const char *name, const char *help);

// Offers the name of each flag.
void suggest_flags(const command_line *self, suggestion *search);
// Reports a flag that there is not. `nearest` may be NULL.
bool refuse_flag(tn_string name, const char *nearest);
// The name in `--name=value`.
tn_string flag_name(const char *argument);

// Adds an argument, or for `@FILE` the arguments in the file. False, with a report, on error.
bool add_argument(string_list *arguments, const char *argument);

#endif
