// What the files of the arith dialect share.
#ifndef TENON_PLUGINS_ARITH_H
#define TENON_PLUGINS_ARITH_H

#include <tenon/dialect.h>
#include <tenon/ir.h>
#include <tenon/numbers.h>
#include <tenon/patterns.h>

// The values of the enums in ops.c that code needs to know.
enum { NO_SIGNED_WRAP = 1, NO_UNSIGNED_WRAP = 2 };
enum { NO_NANS = 2, NO_INFINITIES = 4, NO_SIGNED_ZEROS = 8 };

typedef enum self_result { NOTHING_SPECIAL, GIVES_ITSELF, GIVES_ZERO } self_result;

// The `data` of an op that computes one tn_operation. The facts are those of a right operand, and
// all of them must hold.
typedef struct arithmetic {
  tn_operation operation;
  tn_number_facts neutral;       // the result is the left operand,
  tn_number_facts never_neutral; // unless one of these holds too
  tn_number_facts absorbing;     // the result is the right operand
  tn_number_facts cancelling;    // the result is zero
  self_result with_itself;
} arithmetic;

static inline tn_operation operation_of(const tn_op *op) {
  return ((const arithmetic *)tn_op_definition(op)->data)->operation;
}

static inline bool is_poison(tn_attr constant) {
  return tn_attr_is(constant, TN_ATTR_DIALECT) && tn_attr_is_named(constant, "ub.poison");
}

// The bits of the op's `overflowFlags` or `fastmath`; 0 if it has no such property.
static inline uint64_t flags_of(const tn_op *op, const char *name) {
  tn_attr flags = tn_op_attr(op, name);
  return flags ? tn_integer_attr_unsigned(tn_attr_parameters(flags).items[0]) : 0;
}

// The operation on two constants, for a result of their own type.
static inline tn_attr combine(tn_operation operation, tn_attr left, tn_attr right) {
  return tn_compute(operation, TN_ATTRS(left, right), tn_attr_type(left));
}

// A comparison's operation, with its predicate.
static inline tn_operation comparison_of(const tn_op *op) {
  return operation_of(op) + (tn_operation)tn_integer_attr_value(tn_op_property(op, 0));
}

// verify.c
const char *fault_of_constant(tn_attr value); // why no arith.constant can hold it, or NULL
bool verify_constant(tn_op *op);
bool verify_widening(tn_op *op);
bool verify_narrowing(tn_op *op);
bool verify_conversion(tn_op *op);
bool verify_index_cast(tn_op *op);
bool verify_bitcast(tn_op *op);
bool verify_select(tn_op *op);

// fold.c
bool fold_unary(tn_op *op, const tn_attr *constants, tn_folded *results);
bool fold_binary(tn_op *op, const tn_attr *constants, tn_folded *results);
bool fold_float_product(tn_op *op, const tn_attr *constants, tn_folded *results);
bool fold_extended_sum(tn_op *op, const tn_attr *constants, tn_folded *results);
bool fold_extended_product(tn_op *op, const tn_attr *constants, tn_folded *results);
bool fold_integer_comparison(tn_op *op, const tn_attr *constants, tn_folded *results);
bool fold_float_comparison(tn_op *op, const tn_attr *constants, tn_folded *results);
bool fold_select(tn_op *op, const tn_attr *constants, tn_folded *results);

// semantics.c
bool is_safe_division(const tn_op *op);
extern const tn_interface wrapping_interfaces[], shift_interfaces[], division_interfaces[],
    truncation_interfaces[], float_interfaces[], number_choice_interfaces[], select_interfaces[];

// canonicalize.c
extern const tn_rules_def canonicalization;

#endif
