// MLIR's calling convention: how a function's arguments and results become those of an LLVM
// function.
//
// A memref argument is passed as the scalars of its descriptor; with *bare pointers*, a memref of
// static layout is just its aligned pointer, as an argument or a result. Several results make a
// struct.
#ifndef TO_LLVM_CONVENTION_H
#define TO_LLVM_CONVENTION_H

#include "lowering.h"

typedef struct convention {
  tn_rewriter *rewriter;
  bool uses_bare_pointers;
} convention;

// `function` may be NULL.
convention convention_of(tn_rewriter *rewriter, const tn_op *function);

static inline bool is_memref(tn_type type) {
  return tn_type_kind_of(type) == TN_TYPE_MEMREF ||
         tn_type_kind_of(type) == TN_TYPE_UNRANKED_MEMREF;
}

// Whether the convention can pass a value of this type. The rest may be called only if so.
bool can_pass(convention self, tn_type type);

void add_parameter_types(convention self, tn_type type, tn_type_list *parameters);
// NULL for void.
tn_type packed_result_type(convention self, tn_types results);

// Adds what is passed for a converted value of the original `type`.
void pass_argument(convention self, tn_type type, tn_value *value, value_list *passed);
// The converted value that the next of `passed` stand for; it moves `passed` on.
tn_value *receive_argument(convention self, tn_type type, tn_value *const **passed);

// What a function was before it was lowered.
typedef struct original {
  tn_attr name;
  tn_type type;
  tn_attr argument_attrs; // or NULL
} original;

// Adds the `llvm.func` of its C interface after `lowered`.
void add_c_interface(convention self, original function, tn_op *lowered);

#endif
