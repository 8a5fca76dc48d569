// What the lowerings to the llvm dialect share. Each dialect's patterns are a part of the rule set
// "to-llvm", to which any other plugin can add a part of its own.
#ifndef TO_LLVM_LOWERING_H
#define TO_LLVM_LOWERING_H

#include <tenon/tenon.h>

// The options of the running pass. A pass that lacks one leaves it at its default.
typedef struct lowering_options {
  uint32_t index_width;
  bool uses_bare_pointers; // as memref arguments and results
  bool uses_aligned_alloc, uses_generic_functions;
  bool approximates_log1p;
} lowering_options;

static inline const lowering_options *options_of(const tn_rewriter *rewriter) {
  return tn_target_data(rewriter);
}

// ---- types.c

bool convert_type(tn_rewriter *rewriter, tn_type type, tn_type_list *converted);

tn_type index_type(tn_rewriter *rewriter); // the integer that `index` becomes
tn_type pointer_type(tn_rewriter *rewriter, uint32_t address_space);
tn_type struct_type(tn_rewriter *rewriter, tn_types members);
tn_type array_type(tn_rewriter *rewriter, int64_t count, tn_type element);
// `result` is NULL for void.
tn_type function_type(tn_rewriter *rewriter, tn_type result, tn_types parameters, bool is_variadic);
// Of an array, or of a struct that has its body.
tn_type member_type(tn_type aggregate, int64_t position);
// The pointer that a ranked or unranked memref holds; NULL if its memory space is not an integer.
tn_type memref_pointer_type(tn_rewriter *rewriter, tn_type memref);

// ---- build.c: ops at the insertion point

tn_value *integer_constant(tn_rewriter *rewriter, tn_type type, int64_t value);
tn_value *index_constant(tn_rewriter *rewriter, int64_t value);
tn_value *poison(tn_rewriter *rewriter, tn_type type);
tn_value *extract(tn_rewriter *rewriter, tn_value *aggregate, tn_integers position);
tn_value *insert(tn_rewriter *rewriter, tn_value *aggregate, tn_integers position,
                 tn_value *member);
// `llvm.getelementptr base[offset]`, counting in `element`s.
tn_value *offset_pointer(tn_rewriter *rewriter, tn_value *base, tn_type element, tn_value *offset);
// The bytes that a value of an LLVM type takes, as an index.
tn_value *size_of(tn_rewriter *rewriter, tn_type type);
tn_value *stack_memory(tn_rewriter *rewriter, tn_type element, tn_value *count);
tn_value *load(tn_rewriter *rewriter, tn_type type, tn_value *address);
tn_op *store(tn_rewriter *rewriter, tn_value *value, tn_value *address);
void copy_memory(tn_rewriter *rewriter, tn_value *target, tn_value *source, tn_value *size);
// `llvm.call @name(arguments)`. `result` is NULL for void.
tn_op *call(tn_rewriter *rewriter, const char *name, tn_values arguments, tn_type result);

// Whether a pattern may split the block of `op`. False, having declined, if not.
bool can_branch_at(tn_rewriter *rewriter, const tn_op *op);

// The symbol table around `user`, for a pattern that adds to it. NULL, having declined, while the
// pass is still working on single functions: it comes back to `user` afterwards.
tn_op *editable_module(tn_rewriter *rewriter, const tn_op *user);
// Makes sure that the module has the `llvm.func` of that name and type, and keeps the insertion
// point. False, having declined, as above or if the name stands for something else.
bool declare_function(tn_rewriter *rewriter, const tn_op *user, const char *name, tn_type type);

// ---- descriptors.c: a memref's descriptor, as MLIR lays it out

enum { ALLOCATED_POINTER, ALIGNED_POINTER, OFFSET, SIZES, STRIDES }; // of a ranked memref
enum { RANK, RANKED_DESCRIPTOR };                                    // of an unranked one

// Whether its shape, strides and offset are static; and the descriptor of such a memref.
bool has_static_layout(tn_type memref);
tn_value *static_descriptor(tn_rewriter *rewriter, tn_type memref, tn_value *allocated,
                            tn_value *aligned);
// The bytes in the ranked descriptor that an unranked one points to.
tn_value *ranked_descriptor_size(tn_rewriter *rewriter, tn_type memref, tn_value *descriptor);

// A descriptor is passed to a function member by member.
typedef TN_VECTOR(tn_value *) value_list;
size_t scalar_count(tn_type memref);
void add_member_types(tn_rewriter *rewriter, tn_type memref, tn_type_list *types);
void unpack_descriptor(tn_rewriter *rewriter, tn_type memref, tn_value *descriptor,
                       value_list *members);
tn_value *pack_descriptor(tn_rewriter *rewriter, tn_type memref, tn_value *const *members);

// ---- The parts of the rule set, one for each dialect

extern const tn_rules_def arith_rules, cf_rules, index_rules, math_rules, ub_rules;
extern const tn_rules_def func_rules;
extern const tn_rules_def memref_rules;

#endif
