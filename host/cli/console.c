#include "cli/console.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static bool standard_output_has_failed;

bool write_fully(int file, tn_string text) {
  while (text.size) {
    ssize_t written = write(file, text.data, text.size);
    if (written >= 0)
      text = (tn_string){text.data + written, text.size - (size_t)written};
    else if (errno == EAGAIN)
      poll(&(struct pollfd){file, POLLOUT, 0}, 1, -1);
    else if (errno != EINTR)
      return false;
  }
  return true;
}

// A reader that has left, as `head` does, is nothing to tell the user about.
bool to_standard_output(tn_string text, void *unused) {
  (void)unused;
  if (!standard_output_has_failed && !write_fully(STDOUT_FILENO, text)) {
    standard_output_has_failed = true;
    if (errno != EPIPE)
      print_error("cannot write to standard output: %s", strerror(errno));
  }
  return !standard_output_has_failed;
}

bool has_standard_output_failed(void) { return standard_output_has_failed; }

bool to_standard_error(tn_string text, void *unused) {
  (void)unused;
  return write_fully(STDERR_FILENO, text);
}

void print_diagnostic(const tn_diagnostic *diagnostic, void *unused) {
  tn_diagnostic_write(diagnostic, to_standard_error, unused);
}

bool print_error(const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  print_diagnostic(&(tn_diagnostic){.size = sizeof(tn_diagnostic),
                                    .severity = TN_ERROR,
                                    .message = tn_str(message)},
                   NULL);
  return false;
}

bool shows_colours(int file) {
  const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) && isatty(file);
}
