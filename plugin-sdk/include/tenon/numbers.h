// Arithmetic on constants, for folders: integers of any width and floats of any format, alone or as
// the elements of dense vectors and tensors.
#ifndef TENON_NUMBERS_H
#define TENON_NUMBERS_H

#include <tenon/attributes.h>
#include <tenon/types.h>

// Each group keeps its order in later releases, and may grow at its end.
typedef enum tn_operation {
  // Two integers of the result's type. Results wrap, and `index` has 64 bits.
  TN_ADD = 0,
  TN_SUBTRACT,
  TN_MULTIPLY,
  TN_MULTIPLY_HIGH_SIGNED,
  TN_MULTIPLY_HIGH_UNSIGNED,
  TN_DIVIDE_SIGNED, // the divisions are undefined for a zero divisor, and if they overflow
  TN_DIVIDE_UNSIGNED,
  TN_CEIL_DIVIDE_SIGNED,
  TN_CEIL_DIVIDE_UNSIGNED,
  TN_FLOOR_DIVIDE_SIGNED,
  TN_REMAINDER_SIGNED, // the remainders are undefined for a zero divisor
  TN_REMAINDER_UNSIGNED,
  TN_AND,
  TN_OR,
  TN_XOR,
  TN_SHIFT_LEFT, // the shifts are undefined for a count of the width or more
  TN_SHIFT_RIGHT_SIGNED,
  TN_SHIFT_RIGHT_UNSIGNED,
  TN_MAX_SIGNED,
  TN_MAX_UNSIGNED,
  TN_MIN_SIGNED,
  TN_MIN_UNSIGNED,
  TN_POWER, // undefined for zero to a negative power, and beyond 4096 bits

  // One integer. The first two cut or extend it to the result's type.
  TN_RESIZE_SIGNED = 32,
  TN_RESIZE_UNSIGNED,
  TN_ABSOLUTE,
  TN_LEADING_ZEROS,
  TN_TRAILING_ZEROS,
  TN_POPULATION,

  // Two integers, giving i1. These are in the order of MLIR's predicates, so TN_EQUAL plus a
  // predicate is its operation.
  TN_EQUAL = 48,
  TN_NOT_EQUAL,
  TN_LESS_SIGNED,
  TN_AT_MOST_SIGNED,
  TN_GREATER_SIGNED,
  TN_AT_LEAST_SIGNED,
  TN_LESS_UNSIGNED,
  TN_AT_MOST_UNSIGNED,
  TN_GREATER_UNSIGNED,
  TN_AT_LEAST_UNSIGNED,

  // Two floats of the result's type. Results are rounded to nearest, with ties to even, and are
  // undefined if the format has no way to write them.
  TN_FLOAT_ADD = 64,
  TN_FLOAT_SUBTRACT,
  TN_FLOAT_MULTIPLY,
  TN_FLOAT_DIVIDE,
  TN_FLOAT_REMAINDER, // as C's fmod
  TN_FLOAT_MAXIMUM,   // NaN if either is
  TN_FLOAT_MINIMUM,
  TN_FLOAT_MAX_NUMBER, // NaN if both are
  TN_FLOAT_MIN_NUMBER,
  TN_FLOAT_COPY_SIGN,

  // One float of the result's type.
  TN_FLOAT_NEGATE = 96,
  TN_FLOAT_ABSOLUTE,
  TN_FLOAT_CEIL,
  TN_FLOAT_FLOOR,
  TN_FLOAT_TRUNCATE,
  TN_FLOAT_ROUND, // ties away from zero
  TN_FLOAT_ROUND_EVEN,

  // One number, converted to the result's type.
  TN_FLOAT_RESIZE = 112,
  TN_FLOAT_RESIZE_EXACTLY, // undefined if the value would change
  TN_SIGNED_TO_FLOAT,
  TN_UNSIGNED_TO_FLOAT,
  TN_FLOAT_TO_SIGNED, // these two drop the fraction, and are undefined if the rest does not fit
  TN_FLOAT_TO_UNSIGNED,
  TN_BITCAST,

  // Two floats, giving i1. TN_FLOAT_COMPARE plus one of MLIR's 16 predicates (false, oeq, ogt, oge,
  // olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true) is its operation.
  TN_FLOAT_COMPARE = 128,
} tn_operation;

// The operation on one or two constants, element by element, as a constant of `type`. NULL if an
// operand is NULL or is neither a number nor dense numbers, or if any element is undefined.
TN_API tn_attr tn_compute(tn_operation operation, tn_attrs operands, tn_type type);

// The same for any function of up to three numbers, which gives a number of `element_type` or NULL.
typedef tn_attr (*tn_number_function)(const tn_attr *numbers, tn_type element_type,
                                      const void *data);
TN_API tn_attr tn_compute_with(tn_number_function function, const void *data, tn_attrs operands,
                               tn_type type);

// Whether TN_ADD, TN_SUBTRACT, TN_MULTIPLY or TN_SHIFT_LEFT wraps for any element, when the
// operands are read with that signedness. Also true if tn_compute gives NULL.
TN_API bool tn_wraps(tn_operation operation, tn_attr left, tn_attr right, tn_signedness signedness);

// The number that `constant` is, or that all its elements are; otherwise NULL. It takes NULL.
TN_API tn_attr tn_splat_value(tn_attr constant);
// `number` itself, or in every element if `type` is shaped. NULL if the shape is not static.
TN_API tn_attr tn_splat(tn_type type, tn_attr number);

// The integer constant of `type`, in every element, that tn_integer_attr makes of `value`.
static inline tn_attr tn_integer_splat(tn_type type, int64_t value) {
  return tn_splat(type, tn_integer_attr(tn_type_element(type), value));
}

// What is special about a constant's value, in all of its elements. In i1, `true` is all of
// TN_IS_ONE, TN_IS_ALL_ONES and TN_IS_SIGNED_MIN.
typedef uint32_t tn_number_facts;

enum {
  TN_IS_ZERO = 1 << 0, // of a float, either zero
  TN_IS_ONE = 1 << 1,
  TN_IS_NEGATIVE = 1 << 2, // its sign bit is set
  TN_IS_ALL_ONES = 1 << 3, // these three are for integers
  TN_IS_SIGNED_MIN = 1 << 4,
  TN_IS_SIGNED_MAX = 1 << 5,
  TN_IS_NAN = 1 << 6, // and these three for floats
  TN_IS_INFINITE = 1 << 7,
  TN_IS_NORMAL = 1 << 8,
};

// 0 unless tn_splat_value gives a number.
TN_API tn_number_facts tn_facts_of(tn_attr constant);

#endif
