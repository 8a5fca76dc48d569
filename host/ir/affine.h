// Affine expressions, and the maps and sets that are made of them.
//
// An expression is a node whose children are its operands. Making one simplifies it just as far as
// MLIR does, so that both print the same text and agree on which maps are equal.
#ifndef TENON_IR_AFFINE_H
#define TENON_IR_AFFINE_H

#include "ir/builtin.h"

typedef enum affine_kind {
  AFFINE_ADD,
  AFFINE_MULTIPLY,
  AFFINE_MODULO,
  AFFINE_FLOOR_DIVIDE,
  AFFINE_CEILING_DIVIDE,
  AFFINE_CONSTANT,
  AFFINE_DIMENSION,
  AFFINE_SYMBOL,
} affine_kind;

// The bytes of an expression.
typedef struct affine_facts {
  int64_t value;        // of a constant, or the position of a dimension or a symbol
  uint64_t divisor;     // the largest number that is known to divide it
  uint32_t kind;        // an affine_kind
  uint32_t is_symbolic; // it mentions no dimension
} affine_facts;

static inline const affine_facts *affine_of(const node *expression) {
  return node_bytes(expression);
}
static inline bool affine_is(const node *expression, affine_kind kind) {
  return affine_of(expression)->kind == kind;
}

// Whether the expression is `something OP constant`, and that constant.
bool affine_has_constant(const node *expression, affine_kind kind, int64_t *constant);

const node *affine_leaf(tn_context *context, affine_kind kind, int64_t value);
const node *affine_binary(affine_kind kind, const node *left, const node *right);
const node *affine_negate(const node *expression);

// The bytes of a map, whose children are its results, or of a set. A set has two children for each
// constraint: the expression, and the unit attribute if that must equal zero, else NULL.
typedef struct affine_inputs {
  size_t dimensions, symbols;
} affine_inputs;

static inline affine_inputs affine_inputs_of(const node *map) {
  return *(const affine_inputs *)node_bytes(map);
}

bool affine_map_is_identity(const node *map);
// As tn_memref_type_strides, for a layout that is this map.
bool affine_map_strides(const node *map, int64_t *strides, int64_t *offset);

#endif
