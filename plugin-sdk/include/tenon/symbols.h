// Symbols: ops with a `sym_name`, directly inside an op that has the trait TN_SYMBOL_TABLE.
#ifndef TENON_SYMBOLS_H
#define TENON_SYMBOLS_H

#include <tenon/base.h>

typedef enum tn_visibility { TN_PUBLIC, TN_PRIVATE, TN_NESTED } tn_visibility;

// The op's `sym_name`, a string attribute, or NULL.
TN_API tn_attr tn_symbol_name(const tn_op *op);
TN_API tn_visibility tn_symbol_visibility(const tn_op *op);

// The nearest symbol table that is `op` or holds it. NULL if there is none, or if an undefined op
// that might be one comes first.
TN_API tn_op *tn_nearest_symbol_table(const tn_op *op);

// The symbol that `reference`, a symbol reference or a string, names in `table`; or NULL. It takes
// constant time, and any thread may ask while no thread adds, removes or renames a symbol there.
TN_API tn_op *tn_symbol_lookup(const tn_op *table, tn_attr reference);
// The same, in the nearest symbol table around `user`.
TN_API tn_op *tn_symbol_resolve(const tn_op *user, tn_attr reference);

// A string attribute that no symbol in `table` has for its name: `stem`, or else `stem_N`.
TN_API tn_attr tn_unique_symbol_name(const tn_op *table, tn_string stem);

// Has every reference to `symbol`, in all that the rewriter may edit, say `name` in place of the
// symbol's own. `name` is a string attribute. To rename the symbol, then set its `sym_name`. It
// takes time in proportion to the references to all symbols.
TN_API void tn_replace_symbol_uses(tn_rewriter *rewriter, const tn_op *symbol, tn_attr name);

// Calls `visit` with each symbol reference in the op's own properties and attributes. A name that
// follows `@` in the text of an undefined dialect's attribute counts as one.
TN_API void tn_op_visit_symbol_refs(const tn_op *op, void (*visit)(tn_attr reference, void *data),
                                    void *data);

// Calls `visit` for each op in `root` that holds such a reference or is a symbol table; not for the
// ops inside those tables. It is far quicker than a walk. The calling thread must be the one that
// may edit `root`, and `visit` edits nothing.
TN_API void tn_visit_symbol_users(const tn_op *root, void (*visit)(tn_op *user, void *data),
                                  void *data);

#endif
