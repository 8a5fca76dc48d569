// Sparse conditional constant propagation (Wegman and Zadeck), through branches, regions and calls.
//
// A constant is only a guess until the end. So an op's facts may depend on nothing but the facts of
// its operands, since only a change in those has it visited again.
#include "propagation.h"

static fact *fact_of(const propagation *state, const tn_value *value) {
  return &state->facts.items[tn_value_index(value)];
}

static fact varying(const propagation *state) { return (fact){NULL, tn_op_kind(state->root)}; }

// True if `known` has changed.
static bool merge_fact(fact *known, fact incoming) {
  if (!incoming.origin ||
      (known->origin && (!known->constant || known->constant == incoming.constant)))
    return false;
  *known = (fact){known->origin ? NULL : incoming.constant, incoming.origin};
  return true;
}

static void revisit(propagation *state, tn_op *op) {
  op_marks *marks = &state->marks.items[tn_op_index(op)];
  if (marks->is_current) {
    marks->is_current = false;
    TN_PUSH(state->stale, op);
  }
}

static void learn(propagation *state, const tn_value *value, fact incoming) {
  fact *known = fact_of(state, value);
  bool was_constant = known->constant;
  if (!merge_fact(known, incoming))
    return;
  state->discovery_count += (size_t)(known->constant != NULL) - was_constant;
  TN_FOR_EACH_USE (use, tn_value_first_use(value))
    revisit(state, tn_use_op(use));
}

static void give_up_on(propagation *state, tn_values values) {
  TN_FOR_EACH (value, values)
    learn(state, *value, varying(state));
}

static void pass_values(propagation *state, tn_values from, tn_values to) {
  if (!have_same_types(from, to)) {
    give_up_on(state, to);
    return;
  }
  for (size_t i = 0; i < to.count; i++)
    learn(state, to.items[i], *fact_of(state, from.items[i]));
}

static void reach_block(propagation *state, const tn_block *block) {
  bool *is_reached = &state->block_is_reached.items[tn_block_index(block)];
  if (!*is_reached && tn_block_first_op(block))
    TN_PUSH(state->fresh, tn_block_first_op(block));
  *is_reached = true;
}

// ---- Branches and regions

static void follow_branch(propagation *state, const tn_op *op, tn_blocks successors) {
  const tn_branch_interface *branch = tn_op_interface(op, TN_BRANCH_INTERFACE);
  size_t chosen = branch ? branch->choose(op, state->constants.items) : TN_ANY_SUCCESSOR;
  bool is_any = chosen == TN_ANY_SUCCESSOR;
  for (size_t i = is_any ? 0 : chosen; i < (is_any ? successors.count : chosen + 1); i++) {
    tn_values passed = {0}, arguments = tn_block_arguments(tn_op_successor(op, i));
    if (arguments.count)
      tn_op_successor_operands(op, i, &passed);
    pass_values(state, passed, arguments);
    reach_block(state, successors.items[i]);
  }
}

static void enter_all_regions(propagation *state, const tn_op *op) {
  for (size_t i = tn_op_region_count(op); i-- > 0;) {
    const tn_block *entry = tn_region_first_block(tn_op_region(op, i));
    if (entry) {
      give_up_on(state, tn_block_arguments(entry));
      reach_block(state, entry);
    }
  }
}

static const tn_region_branch_interface *edges_of(const propagation *state, const tn_op *op) {
  return op == state->root || tn_op_has(op, TN_NO_TERMINATOR)
             ? NULL
             : tn_op_interface(op, TN_REGION_BRANCH_INTERFACE);
}

typedef struct edge_walk {
  propagation *state;
  const tn_op *op;
} edge_walk;

static void follow_edge(tn_region_edge edge, void *data) {
  const edge_walk *walk = data;
  const tn_block *entry = edge.target ? tn_region_first_block(edge.target) : NULL;
  tn_values all = entry ? tn_block_arguments(entry) : tn_op_results(walk->op);
  size_t next = 0;
  TN_FOR_EACH (value, all) {
    if (next < edge.inputs.count && edge.inputs.items[next] == *value)
      next++;
    else
      learn(walk->state, *value, varying(walk->state));
  }
  pass_values(walk->state, edge.operands, edge.inputs);
  if (entry)
    reach_block(walk->state, entry);
}

// False if the op does not say where control goes.
static bool follow_edges(propagation *state, const tn_op *op, const tn_op *from) {
  const tn_region_branch_interface *edges = edges_of(state, op);
  if (edges)
    edges->visit_edges(op, from, state->constants.items, follow_edge, &(edge_walk){state, op});
  return edges;
}

// ---- Calls

static void link_op(propagation *state, uint32_t *last, tn_op *op) {
  TN_PUSH(state->links, (linked_op){op, *last});
  *last = (uint32_t)state->links.count - 1;
}

static void revisit_list(propagation *state, uint32_t last) {
  for (uint32_t at = last; at != NONE; at = state->links.items[at].previous)
    revisit(state, state->links.items[at].op);
}

static void pass_arguments(propagation *state, const tn_op *call, const tn_op *function) {
  const tn_callable_interface *callable = tn_op_interface(function, TN_CALLABLE_INTERFACE);
  const tn_block *entry = function_entry(function);
  tn_values passed = call_arguments(call), arguments = tn_block_arguments(entry);
  for (size_t i = 0; i < arguments.count; i++) {
    bool is_copied =
        callable && callable->copies_argument && callable->copies_argument(function, i);
    learn(state, arguments.items[i], is_copied ? varying(state) : *fact_of(state, passed.items[i]));
  }
  reach_block(state, entry);
}

static void follow_call(propagation *state, tn_op *call, uint32_t node, bool is_first) {
  const tn_op *function = state->graph.nodes.items[node].function;
  function_facts *callee = &state->functions.items[node];
  tn_values results = tn_op_results(call);
  pass_arguments(state, call, function);
  if (callee->first_result == NONE) {
    callee->results = results;
    callee->first_result = (uint32_t)state->facts.count;
    for (size_t i = 0; i < results.count; i++)
      TN_PUSH(state->facts, (fact){0});
    revisit_list(state, callee->last_exit);
  }
  if (is_first)
    link_op(state, &callee->last_call, call);
  if (is_replaceable(function) || !have_same_types(results, callee->results))
    give_up_on(state, results);
  else
    for (size_t i = 0; i < results.count; i++)
      learn(state, results.items[i], state->facts.items[callee->first_result + i]);
}

static void follow_return(propagation *state, tn_op *op, function_facts *function, bool is_first) {
  if (is_first)
    link_op(state, &function->last_exit, op);
  tn_values operands = tn_op_operands(op);
  bool is_plain = tn_op_has(op, TN_RETURN_LIKE) && have_same_types(operands, function->results);
  bool has_changed = false;
  for (size_t i = 0; i < function->results.count; i++)
    has_changed |= merge_fact(&state->facts.items[function->first_result + i],
                              is_plain ? *fact_of(state, operands.items[i]) : varying(state));
  if (has_changed)
    revisit_list(state, function->last_call);
}

// For the last op of a block, if it has no successors.
static void follow_exit(propagation *state, tn_op *op, bool is_first) {
  const tn_op *parent = tn_op_parent(op);
  uint32_t node = call_graph_node(&state->graph, parent);
  if (node != NONE)
    follow_return(state, op, &state->functions.items[node], is_first);
  else
    follow_edges(state, parent, op);
}

// ---- Ops

// A folder may give a value from further up, whose facts can change without the op hearing of it.
static fact fact_of_folded(const propagation *state, const tn_op *op, tn_folded folded) {
  if (folded.constant)
    return (fact){folded.constant, tn_op_kind(op)};
  tn_values operands = tn_op_operands(op);
  TN_FOR_EACH (operand, operands)
    if (*operand == folded.value)
      return *fact_of(state, folded.value);
  tn_attr constant = folded.value ? tn_value_constant(folded.value) : NULL;
  return constant ? (fact){constant, tn_op_kind(tn_value_op(folded.value))} : varying(state);
}

static void fold(propagation *state, tn_op *op, tn_values results) {
  const tn_op_def *definition = tn_op_definition(op);
  if (results.count == 1 && tn_op_has(op, TN_CONSTANT)) {
    tn_attr constant = tn_value_constant(results.items[0]);
    state->discovery_count -= constant && !fact_of(state, results.items[0])->origin;
    learn(state, results.items[0], (fact){constant, tn_op_kind(op)});
    return;
  }
  RESET(state->folded, results.count);
  if (!definition || !definition->fold ||
      !definition->fold(op, state->constants.items, state->folded.items)) {
    give_up_on(state, results);
    return;
  }
  for (size_t i = 0; i < results.count; i++)
    learn(state, results.items[i], fact_of_folded(state, op, state->folded.items[i]));
}

// False if an operand is unreached, so that the op is as well. That does not follow in a graph
// region, where the operand may be waiting for this very op.
static bool gather_constants(propagation *state, const tn_op *op) {
  tn_values operands = tn_op_operands(op);
  state->constants.count = 0;
  TN_RESERVE(state->constants, operands.count + 1);
  for (size_t i = 0; i < operands.count; i++) {
    const fact *known = fact_of(state, operands.items[i]);
    if (!known->origin) {
      if (tn_region_has_dominance(tn_block_region(tn_value_block(operands.items[i]))))
        return false;
      learn(state, operands.items[i], varying(state));
    }
    state->constants.items[i] = known->constant;
  }
  return true;
}

static void visit_holder(propagation *state, const tn_op *op) {
  if (follow_edges(state, op, op))
    return;
  give_up_on(state, tn_op_results(op));
  uint32_t node = call_graph_node(&state->graph, op);
  if (node == NONE || !has_only_known_callers(&state->graph.nodes.items[node]))
    enter_all_regions(state, op);
}

static void visit(propagation *state, tn_op *op) {
  op_marks *marks = &state->marks.items[tn_op_index(op)];
  marks->is_current = true;
  if (!gather_constants(state, op))
    return;
  bool is_first = !marks->is_reached;
  marks->is_reached = true;
  tn_values results = tn_op_results(op);
  uint32_t callee = call_graph_callee(&state->graph, op);
  if (callee != NONE)
    follow_call(state, op, callee, is_first);
  if (tn_op_region_count(op))
    visit_holder(state, op);
  else if (callee == NONE && results.count)
    fold(state, op, results);
  if (tn_op_next(op))
    return;
  tn_blocks successors = tn_op_successors(op);
  if (successors.count)
    follow_branch(state, op, successors);
  else
    follow_exit(state, op, is_first);
}

void propagate_constants(propagation *state, tn_op *root) {
  tn_counts counts = tn_assign_indices(root);
  state->root = root;
  state->discovery_count = state->links.count = state->functions.count = 0;
  RESET(state->facts, counts.values);
  RESET(state->marks, counts.ops);
  RESET(state->block_is_reached, counts.blocks);
  if (tn_op_has(root, TN_SYMBOL_TABLE))
    call_graph_build(&state->graph, root);
  else if (state->graph.nodes.count)
    call_graph_release(&state->graph);
  for (size_t i = 0; i < state->graph.nodes.count; i++)
    TN_PUSH(state->functions, (function_facts){{0}, NONE, NONE, NONE});

  // Facts settle before the walk goes on, so that few ops are folded with a wrong guess.
  enter_all_regions(state, root);
  while (state->stale.count || state->fresh.count) {
    bool is_fresh = !state->stale.count;
    tn_op *op = is_fresh ? TN_POP(state->fresh) : TN_POP(state->stale);
    if (is_fresh && tn_op_next(op))
      TN_PUSH(state->fresh, tn_op_next(op));
    visit(state, op);
  }
}

void propagation_release(propagation *state) {
  TN_RELEASE(state->facts);
  TN_RELEASE(state->marks);
  TN_RELEASE(state->block_is_reached);
  TN_RELEASE(state->fresh);
  TN_RELEASE(state->stale);
  TN_RELEASE(state->constants);
  TN_RELEASE(state->folded);
  call_graph_release(&state->graph);
  TN_RELEASE(state->functions);
  TN_RELEASE(state->links);
}
