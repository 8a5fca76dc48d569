// References to symbols, for the passes that look at a whole module.
#ifndef TENON_TRANSFORMS_REFERENCES_H
#define TENON_TRANSFORMS_REFERENCES_H

#include "transforms.h"

// Calls `visit` for each symbol that the op's attributes may name, with those on the path to it. An
// undefined op around `user` is taken not to be a symbol table, so that no reference is missed.
// `root` is a symbol table that is or holds `user`; symbols outside of it are left out.
void visit_referenced_symbols(const tn_op *root, const tn_op *user,
                              void (*visit)(tn_op *symbol, void *data), void *data);

// The function with a body that `op` calls directly, with arguments that fit; or NULL. It is in the
// nearest symbol table.
tn_op *called_function(const tn_op *op);
// What such a call passes.
tn_values call_arguments(const tn_op *call);
tn_block *function_entry(const tn_op *function);
bool is_replaceable(const tn_op *function);

// Erases the symbols in the table `root` that nothing in or outside of it can reach, and returns
// their number. Those for which `may_erase` is false count as reached; it may be NULL.
size_t erase_dead_symbols(tn_rewriter *rewriter, tn_op *root, bool (*may_erase)(const tn_op *));

#endif
