// What a pass can learn about an op of any dialect. An undefined op has no trait, and may have any
// effect.
#ifndef TENON_TRAITS_H
#define TENON_TRAITS_H

#include <tenon/base.h>

typedef uint64_t tn_traits;

#define TN_TRAIT(bit) ((tn_traits)1 << (bit))

#define TN_TERMINATOR TN_TRAIT(0)
#define TN_RETURN_LIKE TN_TRAIT(1)   // a terminator that hands its operands to the parent op
#define TN_NO_TERMINATOR TN_TRAIT(2) // its regions' single blocks need no terminator
#define TN_GRAPH_REGIONS TN_TRAIT(3) // in its regions, a use may come before the definition
#define TN_ISOLATED TN_TRAIT(4)      // its regions use no value from outside
#define TN_SYMBOL TN_TRAIT(5)
#define TN_SYMBOL_TABLE TN_TRAIT(6)
#define TN_FUNCTION TN_TRAIT(7)         // a symbol whose region is a function's body
#define TN_ALLOCATION_SCOPE TN_TRAIT(8) // frees the stack memory that its regions allocate
#define TN_CONSTANT TN_TRAIT(9)         // its result is what it folds to, or its first property
#define TN_COMMUTATIVE TN_TRAIT(10)
#define TN_NO_EFFECTS TN_TRAIT(11)
#define TN_RECURSIVE_EFFECTS TN_TRAIT(12) // has the effects, and the traps, of the ops it holds
#define TN_SPECULATABLE TN_TRAIT(13)      // always ends, and has no undefined behaviour
#define TN_ELEMENTWISE TN_TRAIT(14)       // its vectors or tensors all have one shape
#define TN_EQUAL_GROUPS TN_TRAIT(15)      // its variadic groups all have one length
#define TN_PURE (TN_NO_EFFECTS | TN_SPECULATABLE)

TN_API tn_traits tn_kind_traits(tn_kind kind);
// Whether the op has all of `traits`.
TN_API bool tn_op_has(const tn_op *op, tn_traits traits);

// The constant that `value` is, or NULL.
TN_API tn_attr tn_value_constant(const tn_value *value);

// ---- Memory effects

typedef uint32_t tn_effects;

enum {
  TN_READS = 1,
  TN_WRITES = 2,
  TN_ALLOCATES = 4,
  TN_FREES = 8,
  TN_ANY_EFFECT = TN_READS | TN_WRITES | TN_ALLOCATES | TN_FREES,
};

// All that the op may do, with the ops that it holds.
TN_API tn_effects tn_op_effects(const tn_op *op);
// The same without what TN_RECURSIVE_EFFECTS adds, for a pass that sums effects up as it walks.
TN_API tn_effects tn_op_own_effects(const tn_op *op);

// Calls `visit` for each effect of the op and of the ops that it holds, until it returns false.
// `target` is the value that names the memory, or NULL for any memory. False if it was stopped.
TN_API bool tn_op_visit_effects(const tn_op *op,
                                bool (*visit)(tn_effects effects, tn_value *target, void *data),
                                void *data);

// Whether the op can be run where it would not have been, as far as traps and loops go.
TN_API bool tn_op_is_speculatable(const tn_op *op);
// Whether the op could be erased if its results were unused.
TN_API bool tn_op_is_removable(const tn_op *op);
// Whether it is removable, and its results are unused.
TN_API bool tn_op_is_dead(const tn_op *op);

// ---- Branches

// The operands that the op passes to a successor's arguments, as a part of tn_op_operands. False
// if its definition does not say.
TN_API bool tn_op_successor_operands(const tn_op *op, size_t successor, tn_values *operands);

// ---- Interfaces

// The table of functions that the op's definition gives under `name`, or NULL.
TN_API const void *tn_op_interface(const tn_op *op, const char *name);
TN_API const void *tn_kind_interface(tn_kind kind, const char *name);
// The same for a dialect as a whole, and for a dialect's type.
TN_API const void *tn_dialect_interface(tn_context *context, const char *dialect, const char *name);
TN_API const void *tn_type_interface(tn_type type, const char *name);

#endif
