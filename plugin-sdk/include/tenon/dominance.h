// Dominance. The host works out a region's dominator tree on the first question, and again after
// its control flow has changed, so ask only about regions that the calling thread may edit.
#ifndef TENON_DOMINANCE_H
#define TENON_DOMINANCE_H

#include <tenon/base.h>

// False for a graph region, in which the order of ops means nothing.
TN_API bool tn_region_has_dominance(const tn_region *region);

TN_API bool tn_block_is_reachable(const tn_block *block);
// For blocks of one region. A block dominates itself, and every unreachable block.
TN_API bool tn_block_dominates(const tn_block *block, const tn_block *other);

// The dominator tree of the reachable blocks. Each returns NULL where there is no such block.
TN_API tn_block *tn_block_dominator(const tn_block *block);
TN_API tn_block *tn_block_first_dominated(const tn_block *block);
TN_API tn_block *tn_block_next_dominated(const tn_block *sibling);

// The reachable block after `block` in reverse post-order, which starts at the entry block.
TN_API tn_block *tn_block_next_in_flow(const tn_block *block);

// Whether `op` may use `value` as an operand, as far as dominance goes.
TN_API bool tn_value_dominates(const tn_value *value, const tn_op *op);

#endif
