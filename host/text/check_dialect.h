// Checking all of a dialect's table at once. A run compiles only the entries that it meets.
#ifndef TENON_TEXT_CHECK_DIALECT_H
#define TENON_TEXT_CHECK_DIALECT_H

#include "support/memory.h"

// Reports each mistake as one of the plugin at `path`. False if there was any.
HOST_API bool tenon_check_dialect(tn_context *context, const char *name, const char *path);

#endif
