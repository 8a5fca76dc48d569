#include "call_graph.h"

uint32_t call_graph_node(const call_graph *graph, const tn_op *function) {
  return (uint32_t)((uintptr_t)tn_map_get(&graph->places, function) - 1);
}

uint32_t call_graph_callee(const call_graph *graph, const tn_op *op) {
  const tn_op *function = graph->nodes.count ? called_function(op) : NULL;
  return function ? call_graph_node(graph, function) : NONE;
}

bool has_only_known_callers(const call_node *node) {
  return node->call_count == node->reference_count &&
         tn_symbol_visibility(node->function) == TN_PRIVATE && !tn_op_has_uses(node->function);
}

void call_graph_find_functions(call_graph *graph, const tn_op *root) {
  graph->nodes.count = graph->callees.count = graph->order.count = 0;
  tn_map_clear(&graph->places);
  for (const tn_op *op = root; op;) {
    if (op != root && function_entry(op)) {
      TN_PUSH(graph->nodes, (call_node){.function = (tn_op *)op});
      tn_map_put(&graph->places, op, number_as_pointer(graph->nodes.count));
    } else if (tn_op_has(op, TN_SYMBOL_TABLE)) {
      op = tn_walk_next(root, op);
      continue;
    }
    op = tn_walk_skip(root, op);
  }
}

static void count_reference(tn_op *symbol, void *data) {
  call_graph *graph = data;
  uint32_t node = call_graph_node(graph, symbol);
  if (node != NONE)
    graph->nodes.items[node].reference_count++;
}

typedef struct user_scan {
  call_graph *graph;
  const tn_op *root; // or the function whose calls are being added
} user_scan;

static void count_references(tn_op *user, void *data) {
  const user_scan *scan = data;
  visit_referenced_symbols(scan->root, user, count_reference, scan->graph);
  if (tn_op_has(user, TN_SYMBOL_TABLE))
    tn_visit_symbol_users(user, count_references, data);
}

static void add_call(tn_op *user, void *data) {
  const user_scan *scan = data;
  uint32_t callee = call_graph_callee(scan->graph, user);
  if (callee == NONE)
    return;
  const tn_op *caller = tn_op_parent(user);
  while (!tn_op_has(caller, TN_ISOLATED))
    caller = tn_op_parent(caller);
  if (caller == scan->root) {
    TN_PUSH(scan->graph->callees, callee);
    scan->graph->nodes.items[callee].call_count++;
  }
}

void call_graph_build(call_graph *graph, const tn_op *root) {
  call_graph_find_functions(graph, root);
  count_references((tn_op *)root, &(user_scan){graph, root});
  TN_FOR_EACH (node, graph->nodes) {
    node->first_callee = (uint32_t)graph->callees.count;
    tn_visit_symbol_users(node->function, add_call, &(user_scan){graph, node->function});
    node->end_callee = (uint32_t)graph->callees.count;
  }
}

// ---- Strongly connected components, by Tarjan's algorithm without recursion

typedef struct vertex {
  uint32_t number; // in the search, from 1; 0 before it, and NONE once it is in the order
  uint32_t lowest; // the least number that it reaches
  uint32_t parent; // in the search
  uint32_t next_callee;
} vertex;

typedef struct component_search {
  call_graph *graph;
  vertex *vertices;
  uint32_t count;
  TN_VECTOR(uint32_t) open; // nodes whose component is not complete
} component_search;

static uint32_t enter(component_search *search, uint32_t node, uint32_t parent) {
  search->count++;
  search->vertices[node] =
      (vertex){search->count, search->count, parent, search->graph->nodes.items[node].first_callee};
  TN_PUSH(search->open, node);
  return node;
}

static void close_component(component_search *search, uint32_t first) {
  bool is_cycle = TN_LAST(search->open) != first;
  for (uint32_t node = NONE; node != first;) {
    node = TN_POP(search->open);
    search->vertices[node].number = NONE;
    search->graph->nodes.items[node].is_recursive |= is_cycle;
    TN_PUSH(search->graph->order, node);
  }
}

static void lower(vertex *at, uint32_t number) {
  if (number < at->lowest)
    at->lowest = number;
}

static void search_from(component_search *search, uint32_t start) {
  call_graph *graph = search->graph;
  for (uint32_t node = enter(search, start, NONE); node != NONE;) {
    vertex *at = &search->vertices[node];
    if (at->next_callee == graph->nodes.items[node].end_callee) {
      if (at->lowest == at->number)
        close_component(search, node);
      else
        lower(&search->vertices[at->parent], at->lowest);
      node = at->parent;
      continue;
    }
    uint32_t callee = graph->callees.items[at->next_callee++];
    graph->nodes.items[node].is_recursive |= callee == node;
    if (search->vertices[callee].number)
      lower(at, search->vertices[callee].number);
    else
      node = enter(search, callee, node);
  }
}

void call_graph_order(call_graph *graph) {
  component_search search = {.graph = graph,
                             .vertices = tn_allocate(graph->nodes.count, sizeof(vertex))};
  for (uint32_t node = 0; node < graph->nodes.count; node++)
    if (!search.vertices[node].number)
      search_from(&search, node);
  tn_free(search.vertices);
  TN_RELEASE(search.open);
}

void call_graph_release(call_graph *graph) {
  TN_RELEASE(graph->nodes);
  TN_RELEASE(graph->callees);
  TN_RELEASE(graph->order);
  tn_map_release(&graph->places);
}
