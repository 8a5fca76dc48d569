// The inside of a legalizer.
#ifndef TENON_REWRITE_LEGALIZER_H
#define TENON_REWRITE_LEGALIZER_H

#include <tenon/conversion.h>

#include "rewrite/pattern_set.h"

// ---- The graph (legal_graph.c)
//
// A node's depth is the fewest rounds of patterns that can turn it into ops that may be legal.

enum { UNREACHABLE = UINT32_MAX };

typedef struct route {
  const tn_pattern *pattern;
  struct legal_node **generated;
  size_t generated_count;
  uint32_t depth; // one more than the deepest node that it generates
  uint32_t order; // in the pattern set
} route;

typedef struct legal_node {
  tn_kind kind; // in what a pattern generates, this may be a dialect's name or `*`
  TN_VECTOR(const tn_legality_def *) entries; // that apply to it, the first to be asked first
  bool stands_for_many, may_be_legal, is_explored;
  uint32_t depth;
  TN_VECTOR(route) routes; // best first; those that were dropped, with no depth, come last
} legal_node;

typedef TN_VECTOR(legal_node *) legal_nodes;

typedef enum cast_direction { TO_TARGET, TO_SOURCE, LOOKED_THROUGH } cast_direction;

typedef struct known_cast {
  tn_op *op;
  cast_direction direction;
} known_cast;

struct tn_legalizer {
  tn_context *context;
  tn_target_def target;
  tn_pattern_set *patterns;
  bool is_dynamic; // an op's legality may depend on more than its name

  tn_map nodes; // kind -> legal_node
  legal_nodes all_nodes;
  tn_map types; // type -> a tuple of what it converts to, or `none` if it cannot be converted
  tn_kind cast;
  tn_arena arena;

  // These last for one conversion.
  bool (*skips)(const tn_op *op, void *data); // whose regions to leave alone; or NULL
  void *skips_data;
  bool has_leftovers; // an op has stayed that is not legal
  tn_rewriter *rewriter;
  journal journal;
  tn_arena views;
  tn_map target_casts;         // value -> the cast that converts it
  TN_VECTOR(known_cast) casts; // they may be dead at the end
  TN_VECTOR(tn_op *) pending;  // the ops that are not legal
  TN_VECTOR(tn_value *) values;
  TN_VECTOR(tn_attr) constants;
};

// The node with its legality alone, and then with its routes too.
legal_node *node_for_kind(tn_legalizer *self, tn_kind kind);
const legal_node *explored_node(tn_legalizer *self, legal_node *start);
void graph_release(tn_legalizer *self);

// ---- Explanations (legal_explain.c)

static inline const char *pattern_noun(const tn_pattern *pattern) {
  return pattern->native.rewrite ? "pattern" : "rule";
}

// Appends which op keeps the dropped route from reaching legal ones.
void describe_drop(buffer *out, const route *dropped);

// ---- Types (legal_types.c)

// The first type of an operand or a result that cannot be converted, or NULL.
tn_type unconvertible_type(tn_legalizer *self, const tn_op *op);
// Erases the casts that are dead, and has the target replace the rest. False, with a report, if
// not.
bool settle_casts(tn_legalizer *self);

#endif
