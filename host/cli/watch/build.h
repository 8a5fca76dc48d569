// The build command of `tenon watch`, which runs beside it with its output held back.
#ifndef TENON_CLI_WATCH_BUILD_H
#define TENON_CLI_WATCH_BUILD_H

#include <sys/types.h>

#include "support/memory.h"

// It starts as {0}.
typedef struct build {
  pid_t process; // 0 unless it is running
  int log;
} build;

// False, with a report, if it cannot be started.
bool build_start(build *self, const char *command, const char *folder);
// Whether it has just ended. If so, its output has been shown if it failed or warned.
bool build_has_ended(build *self, bool *has_succeeded);
// Ends it, if it is running, with all that it has started.
void build_stop(build *self);

#endif
