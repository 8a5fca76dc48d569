// The dialect's types, and questions about any type as LLVM sees it.
#ifndef LLVM_TYPES_H
#define LLVM_TYPES_H

#include <tenon/tenon.h>

// In the order of `type_table`.
typedef enum llvm_type {
  LLVM_POINTER,
  LLVM_ARRAY,
  LLVM_STRUCT,
  LLVM_FUNCTION,
  LLVM_VOID,
  LLVM_TOKEN,
  LLVM_LABEL,
  LLVM_METADATA,
  LLVM_TARGET,
  LLVM_PPC_FP128,
  LLVM_X86_AMX,
} llvm_type;

extern const tn_data_def type_table[];

static inline bool type_is(tn_type type, llvm_type which) {
  return tn_type_definition(type) == &type_table[which];
}

static inline bool is_pointer(tn_type type) { return type_is(type, LLVM_POINTER); }
static inline bool is_integer(tn_type type) { return tn_type_kind_of(type) == TN_TYPE_INTEGER; }
static inline bool is_vector(tn_type type) { return tn_type_kind_of(type) == TN_TYPE_VECTOR; }

// Whether LLVM has such a type, whatever it holds. A type of an unknown dialect may be one.
bool is_llvm_type(tn_type type);
// The same for the type and all that it holds.
bool is_llvm_type_throughout(tn_type type);
bool is_llvm_float(tn_type type);
bool is_llvm_vector(tn_type type);
bool is_scalable(tn_type type);
bool is_aggregate(tn_type type);
bool is_first_class(tn_type type);
bool is_loadable(tn_type type);
// False for a target's type that may not be a global or be set to zero.
bool can_be_zero(tn_type type);

tn_type pointer_type(tn_context *context);
uint64_t address_space(tn_type pointer);

tn_type array_type(tn_type element, uint64_t length);
tn_type literal_struct_type(tn_context *context, tn_types members);
bool is_packed(tn_type structure);
// Whether it is, or holds, a struct that holds itself.
bool is_recursive(tn_type type);
// How many members a struct, an array or a vector has; 0 for any other type.
uint64_t member_count(tn_type type);
// NULL if there is no such member. An array or a vector has one at any index.
tn_type member_type(tn_type type, uint64_t index);

typedef struct signature {
  tn_types inputs;
  tn_types results; // none for `void`
  bool is_variadic;
} signature;

// NULL, with a report, if LLVM does not allow it.
tn_type function_type(tn_context *context, signature parts);
signature signature_of(tn_type function);

#endif
