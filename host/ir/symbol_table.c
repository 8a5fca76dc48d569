#include "ir/symbol_table.h"

#include "ir/schema.h"

tn_attr tn_symbol_name(const tn_op *op) {
  const schema *defined = op->kind->schema;
  tn_attr name = defined && defined->symbol_name
                     ? node_attrs(op->properties)[defined->symbol_name->position]
                     : tn_op_attr(op, "sym_name");
  return tn_attr_is(name, TN_ATTR_STRING) ? name : NULL;
}

tn_visibility tn_symbol_visibility(const tn_op *op) {
  tn_attr attr = tn_op_attr(op, "sym_visibility");
  tn_string word = tn_attr_is(attr, TN_ATTR_STRING) ? tn_string_attr_value(attr) : tn_str("");
  return tn_string_is(word, "private")  ? TN_PRIVATE
         : tn_string_is(word, "nested") ? TN_NESTED
                                        : TN_PUBLIC;
}

void symbol_table_add(symbol_table *table, const tn_op *op) {
  tn_attr name = tn_symbol_name(op);
  if (!name)
    return;
  void **slot = tn_map_slot(&table->symbols, name);
  if (!*slot)
    *slot = (void *)op;
  else if (!table->duplicate)
    table->duplicate = op;
}

void symbol_table_remove(symbol_table *table, tn_attr name) {
  if (!name)
    return;
  tn_map_remove(&table->symbols, name);
  if (table->duplicate) { // another op may have the name, so start afresh
    atomic_store(&table->region->symbols, NULL);
    tn_map_release(&table->symbols);
  }
}

const symbol_table *symbol_table_of(tn_region *region) {
  symbol_table *table = atomic_load_explicit(&region->symbols, memory_order_acquire);
  if (table)
    return table;
  tn_context *context = region->op->kind->context;
  context_lock(context);
  table = atomic_load(&region->symbols);
  if (!table) {
    table = ARENA_NEW(&context->arena, symbol_table);
    table->region = region;
    TN_PUSH(context->symbol_tables, table);
    FOR_EACH_BLOCK (block, region)
      FOR_EACH_OP (op, block)
        symbol_table_add(table, op);
    atomic_store(&region->symbols, table);
  }
  context_unlock(context);
  return table;
}

void symbol_tables_release(tn_context *context) {
  TN_FOR_EACH (table, context->symbol_tables)
    tn_map_release(&(*table)->symbols);
  TN_RELEASE(context->symbol_tables);
}

static bool may_be_table(const tn_op *op) {
  return op->region_count == 1 && (op_has(op, TN_SYMBOL_TABLE) || !op->kind->schema);
}

tn_op *tn_nearest_symbol_table(const tn_op *op) {
  while (op && !may_be_table(op))
    op = op_parent(op);
  return op && op->kind->schema ? (tn_op *)op : NULL;
}

tn_op *tn_symbol_lookup(const tn_op *table, tn_attr reference) {
  tn_attrs path = tn_attr_is(reference, TN_ATTR_SYMBOL_REF) ? tn_symbol_ref_attr_path(reference)
                                                            : (tn_attrs){&reference, 1};
  for (size_t i = 0; table && i < path.count; i++)
    table = may_be_table(table)
                ? tn_map_get(&symbol_table_of(op_regions(table))->symbols, path.items[i])
                : NULL;
  return (tn_op *)table;
}

tn_op *tn_symbol_resolve(const tn_op *user, tn_attr reference) {
  // An undefined op may be a symbol table or not, so look both in it and past it.
  for (const tn_op *op = op_parent(user); op; op = op_parent(op)) {
    tn_op *found = tn_symbol_lookup(op, reference);
    if (found || op_has(op, TN_SYMBOL_TABLE))
      return found;
  }
  return NULL;
}

typedef struct reference_search {
  void (*visit)(tn_attr reference, void *data);
  void *data;
  tn_map seen; // deep nodes, which may be shared many times over
} reference_search;

static void find_references(reference_search *search, const node *self) {
  enum { SHALLOW = 4 };
  if (!self || !(self->flags & NODE_HAS_SYMBOL_REF))
    return;
  if (self->kind == TN_ATTR_SYMBOL_REF) {
    search->visit(node_attr(self), search->data);
    return;
  }
  if (self->depth > SHALLOW) {
    if (tn_map_get(&search->seen, self))
      return;
    tn_map_put(&search->seen, self, self);
  }
  for (size_t i = 0; i < self->child_count; i++)
    find_references(search, self->children[i]);
}

void tn_op_visit_symbol_refs(const tn_op *op, void (*visit)(tn_attr reference, void *data),
                             void *data) {
  reference_search search = {visit, data, {0}};
  find_references(&search, op->properties);
  find_references(&search, attr_node(op->attributes));
  if (search.seen.count)
    tn_map_release(&search.seen);
}
