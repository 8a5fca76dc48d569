#include "references.h"

typedef struct reference_walk {
  const tn_op *root, *user;
  void (*visit)(tn_op *symbol, void *data);
  void *data;
} reference_walk;

static void visit_path(const reference_walk *walk, const tn_op *table, tn_attrs path) {
  for (size_t i = 0; i < path.count && tn_op_has(table, TN_SYMBOL_TABLE); i++) {
    tn_op *symbol = tn_symbol_lookup(table, path.items[i]);
    if (!symbol)
      return;
    walk->visit(symbol, walk->data);
    table = symbol;
  }
}

static void visit_reference(tn_attr reference, void *data) {
  const reference_walk *walk = data;
  tn_attrs path = tn_symbol_ref_attr_path(reference);
  // What a table's own attribute names may be inside or outside of it.
  visit_path(walk, walk->user, path);
  if (walk->user == walk->root)
    return;
  const tn_op *table = tn_op_parent(walk->user);
  while (!tn_op_has(table, TN_SYMBOL_TABLE))
    table = tn_op_parent(table);
  visit_path(walk, table, path);
}

void visit_referenced_symbols(const tn_op *root, const tn_op *user,
                              void (*visit)(tn_op *symbol, void *data), void *data) {
  tn_op_visit_symbol_refs(user, visit_reference, &(reference_walk){root, user, visit, data});
}

tn_block *function_entry(const tn_op *function) {
  return tn_op_has(function, TN_FUNCTION | TN_ISOLATED) && tn_op_region_count(function)
             ? tn_region_first_block(tn_op_region(function, 0))
             : NULL;
}

tn_values call_arguments(const tn_op *call) {
  const tn_call_interface *interface = tn_op_interface(call, TN_CALL_INTERFACE);
  return tn_op_group(call, interface->arguments);
}

tn_op *called_function(const tn_op *op) {
  const tn_call_interface *interface = tn_op_interface(op, TN_CALL_INTERFACE);
  tn_attr callee = interface ? tn_op_attr(op, interface->callee) : NULL;
  if (!tn_attr_is(callee, TN_ATTR_SYMBOL_REF) || tn_symbol_ref_attr_path(callee).count != 1)
    return NULL;
  tn_op *function = tn_symbol_resolve(op, callee);
  const tn_block *entry = function ? function_entry(function) : NULL;
  return entry && have_same_types(call_arguments(op), tn_block_arguments(entry)) ? function : NULL;
}

bool is_replaceable(const tn_op *function) {
  const tn_callable_interface *callable = tn_op_interface(function, TN_CALLABLE_INTERFACE);
  return callable && callable->is_replaceable && callable->is_replaceable(function);
}
