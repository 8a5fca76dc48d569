// An output file, which is replaced whole or not at all.
//
// The text goes to a file without a name in the same folder, so that however the process ends, the
// old file is as it was and nothing is left behind. Standard output, a device or a pipe is written
// to directly.
#ifndef TENON_CLI_OUTPUT_H
#define TENON_CLI_OUTPUT_H

#include <tenon/context.h>

// It starts as {.path = ...}, and is opened by the first write.
typedef struct output {
  const char *path;  // NULL or "-" for standard output
  const char *input; // the path that the text was made from, or NULL
  bool is_open;
  bool replaces_input; // so that the new text must be on the disk before the old goes
  int file;
  char *target;    // the file that is to be replaced, after links; NULL if it is written directly
  char *temporary; // the new file's name, once it has one
  int error;       // the first errno
} output;

// A tn_sink whose data is an output.
bool output_write(tn_string text, void *data);

// Puts the new file in place if `keeps`, or else drops it. True if it was kept; any failure of the
// system has been reported.
bool output_close(output *self, bool keeps);

// All three steps at once.
bool write_whole_file(const char *path, tn_string text);

// Makes the folder, and those above it. False, with a report, on error.
bool make_folders(const char *path);

#endif
