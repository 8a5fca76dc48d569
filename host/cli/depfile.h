// --depfile: what a run depended on, as a rule for make or ninja.
#ifndef TENON_CLI_DEPFILE_H
#define TENON_CLI_DEPFILE_H

#include <tenon/registry.h>

#include "support/buffer.h"
#include "support/paths.h"

// Appends a rule that makes `target` depend on `files` (the inputs and the INI files; "-" is left
// out) and on each plugin or rule file of the snapshot that has been loaded.
void append_dependencies(buffer *out, const char *target, const string_list *files,
                         const tn_snapshot *snapshot);

#endif
