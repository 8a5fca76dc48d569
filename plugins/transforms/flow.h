// A region's control flow, laid out so that mem2reg's work on a slot is proportional to the slot's
// own accesses and merges, and not to the size of the region.
//
// Blocks and ops get positions on one line, in a pre-order walk of the dominator tree: what a point
// dominates is then the range from it to the end of its block's subtree. Unreachable blocks come
// last. An op's index (ir.h) is its position, and a block's is its place in `blocks`.
#ifndef TENON_TRANSFORMS_FLOW_H
#define TENON_TRANSFORMS_FLOW_H

#include "transforms.h"

typedef struct flow_block {
  tn_block *block;
  uint32_t depth;                 // in the dominator tree
  uint32_t start, end;            // its own position, and the one after its subtree
  uint32_t first_edge;            // edges are numbered by their source, then by its successor index
  uint32_t first_join, end_join;  // the joins that leave its subtree's blocks
  uint32_t defined_in, merged_in; // the last search in which it was such a block
} flow_block;

// A node of the join tree, before it was changed.
typedef struct saved_node {
  uint32_t node, depth;
} saved_node;

typedef struct region_flow {
  TN_VECTOR(flow_block) blocks;
  uint32_t reachable_end; // the position after the reachable blocks
  uint32_t position_count, edge_count;

  // A join is an edge that does not come from its target's immediate dominator. `joins` has their
  // targets, and `least_depth` is a segment tree of the targets' depths.
  TN_VECTOR(uint32_t) joins;
  TN_VECTOR(uint32_t) least_depth;
  TN_VECTOR(saved_node) saved;

  uint32_t search;
  TN_VECTOR(uint32_t) defining; // blocks whose frontier has yet to be found
  TN_VECTOR(uint32_t) merges;   // the result of find_merges
} region_flow;

// Lays out a region that has dominance and at least one block.
void flow_build(region_flow *flow, tn_region *region);
void flow_release(region_flow *flow);

// Starts a search for the blocks in which different definitions of one variable meet.
void flow_begin_search(region_flow *flow);
void flow_add_definition(region_flow *flow, uint32_t reachable_block);
// Fills `merges` with the iterated dominance frontier of the definitions.
void flow_find_merges(region_flow *flow);

#endif
