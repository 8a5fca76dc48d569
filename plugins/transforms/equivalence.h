// Whether two ops compute the same thing from the same values, whatever their locations.
#ifndef TENON_TRANSFORMS_EQUIVALENCE_H
#define TENON_TRANSFORMS_EQUIVALENCE_H

#include "transforms.h"

// Equivalent ops have equal hashes.
uint32_t hash_op(const tn_op *op);

// `scratch` is an empty map, and is left empty.
bool ops_are_equivalent(const tn_op *a, const tn_op *b, tn_map *scratch);

#endif
