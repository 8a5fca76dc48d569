// Checks on what the SDK's getters and constructors are given. They cannot fail softly, so each
// treats a bad argument as misuse, in the name of the function that makes the check.
#ifndef TENON_IR_EXPECT_H
#define TENON_IR_EXPECT_H

#include "ir/node.h"

// A set of tn_attr_kind, or of tn_type_kind.
#define KIND(kind) (UINT32_C(1) << (kind))

_Noreturn void wrong_kind(const char *function, const node *given, unsigned first, uint32_t kinds);
_Noreturn void wrong_index(const char *function, size_t index, size_t count);

// `first` is the node kind that bit 0 of `kinds` stands for.
static inline const node *expect_kind(const char *function, const node *given, unsigned first,
                                      uint32_t kinds) {
  if (UNLIKELY(!given || given->kind - first >= 32 || !(kinds >> (given->kind - first) & 1)))
    wrong_kind(function, given, first, kinds);
  return given;
}

static inline size_t expect_index(const char *function, size_t index, size_t count) {
  if (UNLIKELY(index >= count))
    wrong_index(function, index, count);
  return index;
}

// Each gives its first argument: a handle as its node.
#define EXPECT_ATTR(attr, kinds) expect_kind(__func__, attr_node(attr), 0, kinds)
#define EXPECT_TYPE(type, kinds) expect_kind(__func__, type_node(type), NODE_TYPE, kinds)
#define EXPECT_INDEX(index, count) expect_index(__func__, index, count)

#define INTEGER_TYPES (KIND(TN_TYPE_INTEGER) | KIND(TN_TYPE_INDEX))
#define SCALAR_TYPES (INTEGER_TYPES | KIND(TN_TYPE_FLOAT))

#endif
