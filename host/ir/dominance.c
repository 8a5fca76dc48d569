// Dominator trees, by the Semi-NCA algorithm (Georgiadis, 2005), without recursion.
#include <tenon/dominance.h>

#include "ir/ir.h"

// A reachable block, under its number in a depth-first search. The numbers start at 1, and a
// block's is kept in its `tree_start` until the tree is numbered.
typedef struct vertex {
  tn_block *block;
  uint32_t dominator; // at first its parent in the search
  uint32_t semidominator;
  uint32_t ancestor, least; // the compressed path, and the least semidominator on it
  uint32_t next_successor;
  uint32_t below; // the previous vertex on the path that is being compressed
} vertex;

// Numbers the reachable blocks, and chains them in reverse post-order. Returns how many there are.
static uint32_t search(const tn_region *region, vertex *vertices) {
  uint32_t count = 1;
  vertices[1].block = region->first_block;
  region->first_block->tree_start = 1;
  tn_block *finished = NULL;
  for (uint32_t at = 1; at;) {
    vertex *current = &vertices[at];
    tn_blocks successors = tn_block_successors(current->block);
    if (current->next_successor == successors.count) {
      current->block->next_in_flow = finished;
      finished = current->block;
      at = current->dominator;
      continue;
    }
    tn_block *next = successors.items[current->next_successor++];
    if (next && next->region == region && !next->tree_start) {
      next->tree_start = ++count;
      vertices[count] = (vertex){.block = next, .dominator = at, .ancestor = at};
      at = count;
    }
  }
  return count;
}

// The least semidominator on the path from `from` up through the vertices numbered above `done`.
static uint32_t least_on_path(vertex *vertices, uint32_t from, uint32_t done) {
  if (from <= done)
    return from;
  uint32_t top = from;
  for (vertices[from].below = 0; vertices[top].ancestor > done; top = vertices[top].ancestor)
    vertices[vertices[top].ancestor].below = top;
  for (uint32_t at = vertices[top].below; at; top = at, at = vertices[at].below) {
    vertices[at].least = MIN(vertices[at].least, vertices[top].least);
    vertices[at].ancestor = vertices[top].ancestor;
  }
  return vertices[from].least;
}

static void find_dominators(const tn_region *region, vertex *vertices, uint32_t count) {
  for (uint32_t at = count; at > 1; at--) {
    uint32_t least = vertices[at].dominator;
    FOR_EACH_USE (use, vertices[at].block) {
      const tn_block *from = use->op->block;
      if (from && from->region == region && from->tree_start) {
        uint32_t candidate = least_on_path(vertices, from->tree_start, at);
        least = MIN(least, candidate);
      }
    }
    vertices[at].semidominator = vertices[at].least = least;
  }
  for (uint32_t at = 2; at <= count; at++) {
    vertex *current = &vertices[at];
    while (current->dominator > current->semidominator)
      current->dominator = vertices[current->dominator].dominator;
    current->block->dominator = vertices[current->dominator].block;
  }
}

// Links each block's children, in the region's order, and numbers the tree in pre-order.
static void build_tree(const tn_region *region) {
  for (tn_block *block = region->last_block; block; block = block->previous)
    if (block->dominator) {
      block->next_dominated = block->dominator->first_dominated;
      block->dominator->first_dominated = block;
    }
  uint32_t number = 0;
  for (tn_block *block = region->first_block; block;) {
    block->tree_start = ++number;
    tn_block *next = block->first_dominated;
    for (; !next && block; block = block->dominator) {
      block->tree_end = number;
      next = block->next_dominated;
    }
    block = next;
  }
}

static void compute_tree(tn_region *region) {
  size_t block_count = 0;
  FOR_EACH_BLOCK (block, region) {
    block->tree_start = block->tree_end = 0;
    block->dominator = block->first_dominated = block->next_dominated = block->next_in_flow = NULL;
    block_count++;
  }
  if (block_count > 1) {
    vertex *vertices = NEW_ARRAY(vertex, block_count + 1);
    find_dominators(region, vertices, search(region, vertices));
    tn_free(vertices);
  }
  build_tree(region);
  region->has_dominators = true;
}

static inline const tn_block *in_tree(const tn_block *block) {
  if (UNLIKELY(!block->region->has_dominators))
    compute_tree(block->region);
  return block;
}

bool tn_region_has_dominance(const tn_region *region) {
  tn_kind kind = region->op->kind;
  bool may_be_graph = !kind->schema || (kind->traits & TN_GRAPH_REGIONS);
  return !may_be_graph || region->first_block != region->last_block;
}

bool tn_block_is_reachable(const tn_block *block) {
  return !block->previous || in_tree(block)->tree_start;
}

bool tn_block_dominates(const tn_block *block, const tn_block *other) {
  uint32_t number = in_tree(other)->tree_start;
  return !number || (block->tree_start <= number && number <= block->tree_end);
}

tn_block *tn_block_dominator(const tn_block *block) { return in_tree(block)->dominator; }
tn_block *tn_block_first_dominated(const tn_block *block) {
  return in_tree(block)->first_dominated;
}
tn_block *tn_block_next_dominated(const tn_block *sibling) {
  return in_tree(sibling)->next_dominated;
}
tn_block *tn_block_next_in_flow(const tn_block *block) { return in_tree(block)->next_in_flow; }

bool tn_value_dominates(const tn_value *value, const tn_op *op) {
  const tn_block *home = value_block(value);
  while (home && op && op->block && op->block->region != home->region)
    op = op_parent(op);
  if (!home || !op || !op->block)
    return false;
  if (op->block != home)
    return tn_block_dominates(home, op->block);
  return !value->op || tn_op_is_before(value->op, op) || !tn_region_has_dominance(home->region);
}
