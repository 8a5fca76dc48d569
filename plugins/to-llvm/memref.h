// What the files that lower the memref dialect share. A `memref` here is a value that has not been
// converted, so that its type says which parts of its descriptor are known.
#ifndef TO_LLVM_MEMREF_H
#define TO_LLVM_MEMREF_H

#include "lowering.h"

extern const tn_pattern_def memref_memory_patterns[], memref_access_patterns[],
    memref_copy_patterns[], memref_view_patterns[];

#define MEMREF_LOWERING(op_name, function)                                                         \
  TN_PATTERN("lower-memref-" op_name, .root = "memref." op_name, .generates = "llvm",              \
             .rewrite = (function))

// ---- Index arithmetic, which makes no op for what is known

static inline tn_index known(int64_t number) { return (tn_index){NULL, number}; }
static inline tn_index computed(tn_value *value) { return (tn_index){value, TN_DYNAMIC}; }

tn_value *materialize(tn_rewriter *rewriter, tn_index index);
tn_index index_sum(tn_rewriter *rewriter, tn_index a, tn_index b);
tn_index index_product(tn_rewriter *rewriter, tn_index a, tn_index b);
// tn_index_list_take, giving a converted value.
tn_index take_index(tn_rewriter *rewriter, tn_index_list *list);

// ---- Single ops

enum { ICMP_EQ = 0, ICMP_ULT = 6 };

tn_attr i64_attr(tn_rewriter *rewriter, int64_t number);
tn_value *binary(tn_rewriter *rewriter, const char *name, tn_value *left, tn_value *right);
tn_value *cast_to(tn_rewriter *rewriter, const char *name, tn_value *value, tn_type type);
tn_value *compare(tn_rewriter *rewriter, int64_t predicate, tn_value *left, tn_value *right);
tn_value *choose(tn_rewriter *rewriter, tn_value *condition, tn_value *yes, tn_value *no);
// Puts the value on the stack, and gives its address.
tn_value *spill(tn_rewriter *rewriter, tn_value *value);
tn_value *save_stack(tn_rewriter *rewriter);
// The same address as a pointer of `type`, which may be in another address space.
tn_value *as_pointer(tn_rewriter *rewriter, tn_value *pointer, tn_type type);

// ---- Reading descriptors

static inline size_t rank_of(tn_type type) { return tn_type_shape(type).count; }

tn_type element_of(tn_rewriter *rewriter, tn_type type); // converted
// What a ranked type says of the offset, or of one size or stride: `part` is OFFSET, SIZES or
// STRIDES.
int64_t static_part(tn_type type, int part, size_t dimension);
// Whether the type, of any rank or none, has its elements in row-major order without gaps.
bool is_contiguous(tn_type type);
tn_index read_part(tn_rewriter *rewriter, tn_value *memref, int part, size_t dimension);

// These take unranked memrefs too.
tn_value *read_pointer(tn_rewriter *rewriter, tn_value *memref, int which);
tn_index read_rank(tn_rewriter *rewriter, tn_value *memref);
// Where the offset is in a ranked descriptor in memory. The sizes and the strides follow it.
tn_value *numbers_in(tn_rewriter *rewriter, tn_value *descriptor_address, tn_type memref_type);

// The address of the element at `indices`, which are not converted; with none, of the first.
tn_value *element_address(tn_rewriter *rewriter, tn_value *memref, tn_values indices);
tn_index element_count(tn_rewriter *rewriter, tn_value *memref);

// ---- Making descriptors

// A ranked descriptor whose dimensions are still to be set.
tn_value *start_descriptor(tn_rewriter *rewriter, tn_type type, tn_value *allocated,
                           tn_value *aligned, tn_index offset);
void set_dimension(tn_rewriter *rewriter, tn_value **descriptor, size_t dimension, tn_index size,
                   tn_index stride);
// Sets the dimensions from `first` on to `sizes`, in row-major order, where the last has `stride`.
void set_row_major(tn_rewriter *rewriter, tn_value **descriptor, size_t first,
                   const tn_index *sizes, size_t count, tn_index stride);
// The converted items of a list, to be given back with tn_free.
tn_index *take_indices(tn_rewriter *rewriter, tn_index_list list);
// The sizes of the result of an op that has the operand group `dynamicSizes`, in the same way.
tn_index *result_sizes(tn_rewriter *rewriter, const tn_op *op);

// tn_replace_converted for an op with one result. Returns true.
bool replace_by(tn_rewriter *rewriter, tn_op *op, tn_value *converted);
// The same with a new descriptor of the default layout. It frees `sizes`.
bool replace_by_row_major(tn_rewriter *rewriter, tn_op *op, tn_value *allocated, tn_value *aligned,
                          tn_index *sizes);

#endif
