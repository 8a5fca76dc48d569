// Writing an op many times over, so that the texts differ only where the IR does.
#ifndef TENON_TEXT_LASTING_NAMES_H
#define TENON_TEXT_LASTING_NAMES_H

#include <tenon/text.h>

#include "support/memory.h"

// Writes the op without aliases. Each value and block keeps the number that it had the last time,
// unless tn_write has named it since; new ones are numbered on from `*last_number`.
HOST_API bool tenon_write_with_lasting_names(tn_op *op, uint32_t *last_number, tn_sink sink,
                                             void *data);

#endif
