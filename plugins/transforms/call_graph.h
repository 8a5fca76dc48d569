// The functions in a symbol table and in the tables nested in it, and the direct calls among them.
// A function inside another one is left out, as are calls from any other isolated op.
#ifndef TENON_TRANSFORMS_CALL_GRAPH_H
#define TENON_TRANSFORMS_CALL_GRAPH_H

#include "references.h"

typedef struct call_node {
  tn_op *function;                      // which has a body
  uint32_t first_callee, end_callee;    // in `callees`, one for each call
  uint32_t call_count, reference_count; // of the calls to it in the graph, and of all references
  bool is_recursive;                    // set by call_graph_order
} call_node;

typedef struct call_graph {
  TN_VECTOR(call_node) nodes;
  TN_VECTOR(uint32_t) callees;
  TN_VECTOR(uint32_t) order; // set by call_graph_order
  tn_map places;             // from a function to its place in `nodes`, plus one
} call_graph;

// Finds the functions, and nothing else about them.
void call_graph_find_functions(call_graph *graph, const tn_op *root);
void call_graph_build(call_graph *graph, const tn_op *root);
// Lists the nodes with callees before their callers, as far as recursion allows.
void call_graph_order(call_graph *graph);
void call_graph_release(call_graph *graph);

// The node of a function, and of what an op calls. NONE if there is none.
uint32_t call_graph_node(const call_graph *graph, const tn_op *function);
uint32_t call_graph_callee(const call_graph *graph, const tn_op *op);

// Whether the calls in the graph are all that can reach the function.
bool has_only_known_callers(const call_node *node);

#endif
