// The dominance frontier of a block consists of the targets of the joins that start in its subtree
// and end no deeper than the block itself (Sreedhar and Gao). A subtree's joins are contiguous, so
// the segment tree finds each in logarithmic time, and a search takes a join out once it has found
// it. Frontiers, which can be quadratic in size, are never stored.
#include "flow.h"

static uint32_t add_block(region_flow *flow, tn_block *block, uint32_t depth, uint32_t position) {
  tn_block_set_index(block, (uint32_t)flow->blocks.count);
  TN_PUSH(flow->blocks,
          (flow_block){
              .block = block, .depth = depth, .start = position++, .first_edge = flow->edge_count});
  flow->edge_count += (uint32_t)tn_block_successors(block).count;
  TN_FOR_EACH_OP (op, block)
    tn_op_set_index(op, position++);
  return position;
}

static void add_reachable_blocks(region_flow *flow, tn_block *block) {
  uint32_t position = 0, depth = 0;
  while (block) {
    position = add_block(flow, block, depth++, position);
    tn_block *next = tn_block_first_dominated(block);
    for (; !next && block; block = tn_block_dominator(block), depth--) {
      flow->blocks.items[tn_block_index(block)].end = position;
      next = tn_block_next_dominated(block);
    }
    block = next;
  }
  flow->reachable_end = position;
}

static void add_joins(region_flow *flow) {
  TN_FOR_EACH (source, flow->blocks) {
    source->first_join = (uint32_t)flow->joins.count;
    tn_blocks successors = tn_block_successors(source->block);
    TN_FOR_EACH (target, successors)
      if (tn_block_dominator(*target) != source->block)
        TN_PUSH(flow->joins, tn_block_index(*target));
    source->end_join = (uint32_t)flow->joins.count;
  }
  for (size_t i = flow->blocks.count - 1; i > 0; i--) {
    const flow_block *child = &flow->blocks.items[i];
    flow_block *parent = &flow->blocks.items[tn_block_index(tn_block_dominator(child->block))];
    if (parent->end_join < child->end_join)
      parent->end_join = child->end_join;
  }
}

static uint32_t least_of_children(const region_flow *flow, size_t node) {
  const uint32_t *children = &flow->least_depth.items[2 * node];
  return children[0] < children[1] ? children[0] : children[1];
}

// Node 1 is the root, and the second half of the nodes are the leaves.
static void build_join_tree(region_flow *flow) {
  size_t width = 1;
  while (width < flow->joins.count)
    width *= 2;
  RESET(flow->least_depth, 2 * width);
  for (size_t i = 0; i < width; i++)
    flow->least_depth.items[width + i] =
        i < flow->joins.count ? flow->blocks.items[flow->joins.items[i]].depth : NONE;
  for (size_t node = width - 1; node > 0; node--)
    flow->least_depth.items[node] = least_of_children(flow, node);
}

void flow_build(region_flow *flow, tn_region *region) {
  flow->blocks.count = flow->joins.count = 0;
  flow->search = flow->edge_count = 0;
  add_reachable_blocks(flow, tn_region_first_block(region));
  add_joins(flow);
  build_join_tree(flow);
  uint32_t position = flow->reachable_end;
  TN_FOR_EACH_BLOCK (block, region)
    if (!tn_block_is_reachable(block))
      position = add_block(flow, block, 0, position);
  flow->position_count = position;
}

void flow_release(region_flow *flow) {
  TN_RELEASE(flow->blocks);
  TN_RELEASE(flow->joins);
  TN_RELEASE(flow->least_depth);
  TN_RELEASE(flow->saved);
  TN_RELEASE(flow->defining);
  TN_RELEASE(flow->merges);
}

void flow_begin_search(region_flow *flow) {
  flow->search++;
  flow->defining.count = flow->merges.count = 0;
}

void flow_add_definition(region_flow *flow, uint32_t reachable_block) {
  flow_block *block = &flow->blocks.items[reachable_block];
  if (block->defined_in == flow->search)
    return;
  block->defined_in = flow->search;
  TN_PUSH(flow->defining, reachable_block);
}

static void add_merge(region_flow *flow, uint32_t index) {
  flow_block *block = &flow->blocks.items[index];
  if (block->merged_in == flow->search)
    return;
  block->merged_in = flow->search;
  TN_PUSH(flow->merges, index);
  flow_add_definition(flow, index);
}

// Takes the frontier of `block` out of `node`, which covers `width` joins from `first`.
static void take_frontier(region_flow *flow, const flow_block *block, uint32_t node, uint32_t first,
                          uint32_t width) {
  uint32_t before = flow->least_depth.items[node], after = NONE;
  if (before > block->depth || first >= block->end_join || first + width <= block->first_join)
    return;
  if (width == 1) {
    add_merge(flow, flow->joins.items[first]);
  } else {
    take_frontier(flow, block, 2 * node, first, width / 2);
    take_frontier(flow, block, 2 * node + 1, first + width / 2, width / 2);
    after = least_of_children(flow, node);
  }
  if (after != before) {
    TN_PUSH(flow->saved, (saved_node){node, before});
    flow->least_depth.items[node] = after;
  }
}

void flow_find_merges(region_flow *flow) {
  while (flow->defining.count) {
    const flow_block *block = &flow->blocks.items[TN_POP(flow->defining)];
    take_frontier(flow, block, 1, 0, (uint32_t)flow->least_depth.count / 2);
  }
  while (flow->saved.count) {
    saved_node saved = TN_POP(flow->saved);
    flow->least_depth.items[saved.node] = saved.depth;
  }
}
