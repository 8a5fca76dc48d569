// The index of a symbol table's region. It is made on first use, and edits keep it up to date.
#ifndef TENON_IR_SYMBOL_TABLE_H
#define TENON_IR_SYMBOL_TABLE_H

#include <tenon/symbols.h>

#include "ir/ir.h"

typedef struct symbol_table {
  tn_region *region;
  tn_map symbols;         // name -> the first op of that name
  const tn_op *duplicate; // the first op whose name was taken, or NULL
} symbol_table;

// The index that covers the ops of `block`, if one has been made.
static inline symbol_table *symbols_of(const tn_block *block) {
  if (!block || !block->region)
    return NULL;
  return atomic_load_explicit(&block->region->symbols, memory_order_acquire);
}

const symbol_table *symbol_table_of(tn_region *region);
// These two do nothing for an op without a name.
void symbol_table_add(symbol_table *table, const tn_op *op);
void symbol_table_remove(symbol_table *table, tn_attr name);
void symbol_tables_release(tn_context *context);

#endif
