// The named counters of a pass. A list starts as {0}.
#ifndef TENON_PIPELINE_STATISTICS_H
#define TENON_PIPELINE_STATISTICS_H

#include <tenon/pass.h>

#include "support/buffer.h"
#include "support/text_map.h"

typedef struct tallies {
  text_map by_name;
  TN_VECTOR(struct tally *) all;
} tallies;

void tallies_add(tallies *self, const char *name, uint64_t amount);
void tallies_add_all(tallies *self, const tallies *more);
void tallies_release(tallies *self);

// The counts of all the pipeline's runs: under each use of a pass, or summed by pass.
void append_statistics(buffer *out, const tn_pipeline *pipeline, size_t indent);
void append_statistics_list(buffer *out, const tn_pipeline *pipeline);

#endif
