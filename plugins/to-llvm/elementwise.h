// Lowering ops that work on each element by itself. LLVM's vectors have one dimension, so a vector
// of more becomes an array of rows, and such an op is lowered once for each row.
#ifndef TO_LLVM_ELEMENTWISE_H
#define TO_LLVM_ELEMENTWISE_H

#include "lowering.h"

enum { MOST_OPERANDS = 3, MOST_RESULTS = 2 };

// One scalar or one-dimensional part of an op's work, in converted types.
typedef struct row {
  tn_rewriter *rewriter;
  const tn_op *op;
  const struct recipe *recipe;
  tn_values operands;
  tn_type types[MOST_RESULTS];
  tn_value *second_result; // set by `build` if the op has one
} row;

typedef struct recipe {
  const char *name; // of the llvm op that does the main work
  // Returns the first result, or NULL having declined. If it is NULL, `name` stands for the op.
  tn_value *(*build)(row *self);
  int64_t number;       // for `build`
  bool only_moves_bits; // so it also serves the floats that LLVM holds as integers
} recipe;

// A pattern whose data is a recipe.
bool lower_elementwise(tn_rewriter *rewriter, tn_op *op, const void *data);

// ELEMENTWISE("arith.addi", "llvm.add"), or with more members of a recipe.
#define ELEMENTWISE(source, ...)                                                                   \
  TN_PATTERN(source "-to-llvm", .root = (source), .generates = "llvm",                             \
             .rewrite = lower_elementwise, .data = (&(const recipe){.name = __VA_ARGS__}))

// The op `name` with the row's first type, `attrs`, and the flags and discardable attributes of the
// op that is being lowered.
tn_value *emit_like(const row *self, const char *name, tn_values operands, tn_settings attrs);
// The op `name` with the type of `left`, and nothing else.
tn_value *emit_binary(const row *self, const char *name, tn_value *left, tn_value *right);
tn_value *emit_cast(const row *self, const char *name, tn_value *value, tn_type type);
// A constant of `type` with `number` in each element.
tn_value *emit_splat(const row *self, tn_type type, tn_attr number);

// Builders that several dialects share.
tn_value *build_pair(row *self);       // `name` gives both results in a struct
tn_value *build_resize(row *self);     // `name` extends
tn_value *build_comparison(row *self); // the op's first property has the predicate
// `name` divides towards zero, and `number`, 1 or -1, says which way to round.
tn_value *build_rounded_division(row *self);

#endif
