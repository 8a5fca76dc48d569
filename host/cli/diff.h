// The difference between two texts, line by line, for a person to read.
#ifndef TENON_CLI_DIFF_H
#define TENON_CLI_DIFF_H

#include "support/buffer.h"

// Appends hunks in the unified format, or nothing if the texts are equal. It ends, with a line that
// says so, after `most_lines` changed lines; its time is proportional to that times the texts'
// size.
void append_diff(buffer *out, tn_string before, tn_string after, size_t most_lines,
                 bool is_coloured);

#endif
