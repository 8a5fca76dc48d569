// Sizes, alignments and offsets of types, under the data layout of the module.
#ifndef LLVM_LAYOUT_H
#define LLVM_LAYOUT_H

#include "llvm.h"

// The size of what has none that is fixed and known. Sums and products of sizes stop at it.
#define UNSIZED UINT64_MAX

typedef struct data_layout {
  tn_attr rows; // a dense array, or NULL: see layout.c
} data_layout;

// What the nearest `llvm.data_layout` or `dlti.dl_spec` says, and MLIR's defaults for the rest.
data_layout layout_around(const tn_op *op);
bool is_big_endian(const data_layout *layout);

uint64_t bit_size(const data_layout *layout, tn_type type);
// The bytes that a load or a store touches.
uint64_t stored_size(const data_layout *layout, tn_type type);
// The bytes from one element of an array to the next.
uint64_t allocated_size(const data_layout *layout, tn_type type);
uint64_t alignment_of(const data_layout *layout, tn_type type);
// Of a member of a struct, an array or a vector.
uint64_t member_offset(const data_layout *layout, tn_type type, uint64_t index);
// The member that holds the byte at `offset`, or else the last before it.
uint64_t member_at(const data_layout *layout, tn_type type, uint64_t offset);
// What a getelementptr adds to its base; UNSIZED unless that is constant and not negative.
uint64_t gep_offset(const data_layout *layout, const tn_op *gep);

#endif
