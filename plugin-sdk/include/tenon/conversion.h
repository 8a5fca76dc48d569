// Legalization: applying patterns until every op is one that a target allows, and converting types
// on the way. docs/legalization.md explains how routes are chosen.
//
// Edits take effect at once, and the legalizer undoes those of a route that fails. So under it, a
// pattern may also return false after it has edited. Its `generates` must name each op that it
// makes, or that op's dialect; `*` stands for any op.
#ifndef TENON_CONVERSION_H
#define TENON_CONVERSION_H

#include <tenon/config.h>
#include <tenon/containers.h>
#include <tenon/patterns.h>

// ---- Targets

typedef enum tn_legality {
  TN_UNDECIDED, // a partial conversion tries to legalize such an op, but may leave it
  TN_LEGAL,
  TN_ILLEGAL,
  TN_RECURSIVELY_LEGAL, // with all that it holds
} tn_legality;

typedef struct tn_legality_def {
  // Ops and dialects, separated by spaces; `*` is every op. An op goes by the entries that name it,
  // then by those that name its dialect, then by `*`: each time the last first, until one decides.
  const char *names;
  tn_legality legality;
  // In place of `legality`, for what is dynamically legal. It edits nothing.
  tn_legality (*decide)(tn_rewriter *rewriter, const tn_op *op, const void *data);
  const void *data;
} tn_legality_def;

typedef TN_VECTOR(tn_type) tn_type_list;

// Makes ops at the insertion point that turn `inputs` into a value of each of `types`, and puts
// those in `results`. False if it cannot.
typedef bool (*tn_materializer)(tn_rewriter *rewriter, tn_values inputs, tn_types types,
                                tn_value **results);

// A table and all that it points to must outlast the legalizers that are made from it.
typedef struct tn_target_def {
  size_t size;
  const char *name;                // for messages
  const tn_legality_def *legality; // ends with an entry that is all zero

  // Pushes the types, none or one or many, that stand for `type`; false if there are no such types.
  // It is asked once for each type. NULL: every type stays.
  bool (*convert_type)(tn_rewriter *rewriter, tn_type type, tn_type_list *converted);
  // Where converted and unconverted code meet, a `builtin.unrealized_conversion_cast` joins them.
  // If it is still needed at the end, one of these replaces it; without one, it stays.
  tn_materializer to_target; // from a value of the old type
  tn_materializer to_source; // back to it
  const void *data;          // see tn_target_data
} tn_target_def;

// ---- Legalizers
//
// A legalizer works out its graph of routes as it needs it, and keeps it. It is used by one thread
// at a time, and is destroyed before its context.

typedef struct tn_legalizer tn_legalizer;

// It takes over `patterns`.
TN_API tn_legalizer *tn_legalizer_create(tn_context *context, const tn_target_def *target,
                                         tn_pattern_set *patterns);
// The legalizer that a `[target.NAME]` section describes. NULL, with a report, if that is wrong.
TN_API tn_legalizer *tn_legalizer_from_config(tn_context *context,
                                              const tn_config_section *section);
TN_API void tn_legalizer_destroy(tn_legalizer *legalizer);

enum {
  TN_LEGALIZE_PARTIAL = 0,  // fails only if an op stays that is TN_ILLEGAL
  TN_LEGALIZE_FULL = 1,     // fails unless all ops end up legal
  TN_LEGALIZE_ANALYSIS = 2, // changes nothing, and says in a remark what would become of each op
  // Takes the later of two sibling ops first, so that patterns that split blocks move each op once.
  TN_LEGALIZE_BACKWARDS = 4,
};

// Legalizes what `op` holds. If it fails, it reports each op that stayed and why, and leaves the IR
// as it was.
TN_API bool tn_legalize(tn_legalizer *legalizer, tn_rewriter *rewriter, tn_op *op, uint32_t flags);

// The same for the op of a running pass. Where a TN_PASS_IS_LOCAL pass comes to the symbol table,
// it goes again only into the functions in which ops have stayed.
TN_API bool tn_pass_legalize(tn_pass *pass, tn_legalizer *legalizer, tn_op *op, uint32_t flags);

// Writes each op that has patterns, with its depth, its routes in the order that they are tried,
// and those that were dropped: as text, or as a graph for Graphviz. False if `sink` stopped it.
TN_API bool tn_legalizer_explain(tn_legalizer *legalizer, bool as_graphviz, tn_sink sink,
                                 void *data);

// ---- For patterns and a target's hooks, while a legalizer is at work
//
// A pattern is tried only on ops whose operand and result types can be converted. Views last until
// tn_legalize returns.

TN_API const void *tn_target_data(const tn_rewriter *rewriter);

// False if one of `types` cannot be converted.
TN_API bool tn_converted_types(tn_rewriter *rewriter, tn_types types, tn_types *converted);
// NULL unless `type` converts to exactly one.
TN_API tn_type tn_converted_type(tn_rewriter *rewriter, tn_type type);
// Whether the types of the op's operands and results, and of its blocks' arguments, all stay.
TN_API bool tn_has_legal_types(tn_rewriter *rewriter, const tn_op *op);

// What stands for the values, in their converted types, one after another. A value whose type
// cannot be converted stands for itself.
TN_API tn_values tn_converted_values(tn_rewriter *rewriter, tn_values values);
// The same for a value whose type converts to exactly one.
TN_API tn_value *tn_converted_value(tn_rewriter *rewriter, tn_value *value);

// tn_replace_uses and tn_replace, with values of the converted types. Users that have not been
// converted yet go on seeing the old type.
TN_API void tn_replace_uses_converted(tn_rewriter *rewriter, tn_value *value, tn_values converted);
TN_API void tn_replace_converted(tn_rewriter *rewriter, tn_op *op, tn_values converted);

// Gives the block arguments of the converted types. False, with nothing changed, if there are none.
TN_API bool tn_convert_arguments(tn_rewriter *rewriter, tn_block *block);
// The same for a function whose `function_type` is a builtin one: its type, its entry block, and
// its `arg_attrs` and `res_attrs`. Calls and returns need patterns of their own.
TN_API bool tn_convert_signature(tn_rewriter *rewriter, tn_op *function);

// ---- Taking part in `convert-to-llvm`
//
// A dialect adds its patterns as the rules "to-llvm/DIALECT", and gives each of its types this.

#define TN_LLVM_TYPE_INTERFACE "tenon.llvm_type"

typedef struct tn_llvm_type_interface {
  size_t size;
  // The LLVM type that stands for `type`, or NULL. It may ask tn_converted_type about other types.
  tn_type (*convert)(tn_rewriter *rewriter, tn_type type);
} tn_llvm_type_interface;

#endif
