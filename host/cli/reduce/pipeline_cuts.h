// The ways in which `reduce` makes the text of a pipeline shorter.
#ifndef TENON_CLI_REDUCE_PIPELINE_CUTS_H
#define TENON_CLI_REDUCE_PIPELINE_CUTS_H

#include <stddef.h>

// The text without one of its passes, nests or sets of options, which are numbered in the order of
// the text. The caller frees it. NULL if there are not that many.
char *pipeline_without(const char *text, size_t number);

#endif
