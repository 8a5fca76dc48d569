// The functions that canonicalize.rules calls, and the patterns that no rule can say.
#include "arith.h"

#include <tenon/rewriter.h>

#include "canonicalize.rules.h"

// ---- Predicates

enum { EQ, NE, SLT, SLE, SGT, SGE, ULT, ULE, UGT, UGE, PREDICATE_COUNT };
enum { OLT = 4 };

static tn_attr look_up(const uint8_t *table, tn_attr predicate) {
  if (!tn_attr_is(predicate, TN_ATTR_INTEGER) ||
      tn_integer_attr_unsigned(predicate) >= PREDICATE_COUNT)
    return NULL;
  return tn_integer_attr(tn_attr_type(predicate), table[tn_integer_attr_unsigned(predicate)]);
}

// The predicate that says the same of the operands in the other order.
static tn_attr swapped(tn_context *context, const tn_rule_argument *arguments) {
  (void)context;
  static const uint8_t table[] = {EQ, NE, SGT, SGE, SLT, SLE, UGT, UGE, ULT, ULE};
  return look_up(table, arguments[0].attr);
}

static tn_attr inverted(tn_context *context, const tn_rule_argument *arguments) {
  (void)context;
  static const uint8_t table[] = {NE, EQ, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT};
  return look_up(table, arguments[0].attr);
}

// ---- Conversions that lose nothing

static tn_attr convert(tn_operation operation, tn_attr number, tn_type type) {
  return tn_compute(operation, TN_ATTRS(number), type);
}

// Each float format that is narrower than this lacks something: zero, a sign, infinity or range.
enum { ORDINARY_WIDTH = 16 };

static bool holds_bits(tn_type wide, tn_type narrow, uint64_t bits) {
  return convert(TN_FLOAT_RESIZE_EXACTLY, tn_number_attr(narrow, (uint64_t[]){bits, 0}), wide);
}

static bool holds_every_float(tn_type wide, tn_type narrow) {
  if (tn_float_type_precision(wide) < tn_float_type_precision(narrow))
    return false;
  // A format's range is about as large above 1 as below, so its least number stands for both ends.
  if (tn_type_width(wide) >= ORDINARY_WIDTH)
    return holds_bits(wide, narrow, 1);
  for (uint64_t bits = 0; bits >> tn_type_width(narrow) == 0; bits++)
    if (!holds_bits(wide, narrow, bits))
      return false;
  return true;
}

// holds_every(F, T): whether the float type F has every value of T, an integer or float type.
static tn_attr holds_every(tn_context *context, const tn_rule_argument *arguments) {
  if (!tn_attr_is(arguments[0].attr, TN_ATTR_TYPE) || !tn_attr_is(arguments[1].attr, TN_ATTR_TYPE))
    return NULL;
  tn_type wide = tn_type_element(tn_type_attr_value(arguments[0].attr));
  tn_type narrow = tn_type_element(tn_type_attr_value(arguments[1].attr));
  if (tn_type_kind_of(wide) != TN_TYPE_FLOAT)
    return NULL;
  if (tn_type_kind_of(narrow) == TN_TYPE_FLOAT)
    return tn_bool_attr(context, holds_every_float(wide, narrow));
  return tn_bool_attr(context, tn_type_width(wide) >= ORDINARY_WIDTH &&
                                   tn_type_width(narrow) <= tn_float_type_precision(wide));
}

// rounds_by_default(%x): whether the op that defines %x has no rounding mode.
static tn_attr rounds_by_default(tn_context *context, const tn_rule_argument *arguments) {
  const tn_op *op = arguments[0].value ? tn_value_op(arguments[0].value) : NULL;
  return tn_bool_attr(context, op && !tn_op_attr(op, "roundingmode"));
}

// ---- Extended ops whose second result is unused

static bool drop_extension(tn_rewriter *rewriter, tn_op *op, const void *plain_name) {
  if (tn_value_first_use(tn_op_result(op, 1)))
    return tn_decline(rewriter, "the second result is used");
  tn_replace_uses(rewriter, tn_op_result(op, 0),
                  TN_CREATE_VALUE(rewriter, plain_name, .operands = tn_op_operands(op)));
  tn_erase(rewriter, op);
  return true;
}

// ---- A converted integer against a float constant

static bool holds(tn_operation comparison, tn_attr left, tn_attr right) {
  tn_type i1 = tn_integer_type(tn_attr_context(left), 1);
  return tn_facts_of(tn_compute(comparison, TN_ATTRS(left, right), i1)) & TN_IS_ONE;
}

static bool is_less(tn_attr left, tn_attr right) {
  return holds(TN_FLOAT_COMPARE + OLT, left, right);
}

static bool replace_with(tn_rewriter *rewriter, tn_op *op, tn_value *value) {
  tn_replace(rewriter, op, TN_VALUES(value));
  return true;
}

static tn_value *constant(tn_rewriter *rewriter, tn_attr value) {
  return TN_CREATE_VALUE(rewriter, "arith.constant", .attrs = TN_SETTINGS({"value", value}));
}

// The integer nearest to a float constant, and what it and its neighbours convert to. A conversion
// never decreases, so if those lie on either side of the constant, they speak for all integers.
typedef struct neighbourhood {
  tn_attr pivot;
  tn_attr below, at, above;
} neighbourhood;

// False if several integers round to `bound`.
static bool find_neighbourhood(tn_operation conversion, tn_type type, tn_attr bound,
                               neighbourhood *found) {
  bool is_signed = conversion == TN_SIGNED_TO_FLOAT;
  tn_attr one = tn_integer_attr(type, 1), top_bit = tn_integer_attr(type, tn_type_width(type) - 1);
  tn_attr least = is_signed ? combine(TN_SHIFT_LEFT, one, top_bit) : tn_integer_attr(type, 0);
  tn_attr greatest = combine(TN_SUBTRACT, least, one);
  tn_attr pivot = convert(is_signed ? TN_FLOAT_TO_SIGNED : TN_FLOAT_TO_UNSIGNED, bound, type);
  if (!pivot)
    pivot = tn_facts_of(bound) & TN_IS_NEGATIVE ? least : greatest;

  tn_type float_type = tn_attr_type(bound);
  tn_attr at = convert(conversion, pivot, float_type);
  *found = (neighbourhood){pivot, at, at, at};
  if ((pivot == greatest && is_less(at, bound)) || (pivot == least && is_less(bound, at)))
    return true;
  if (pivot != least)
    found->below = convert(conversion, combine(TN_SUBTRACT, pivot, one), float_type);
  if (pivot != greatest)
    found->above = convert(conversion, combine(TN_ADD, pivot, one), float_type);
  return (pivot == least || is_less(found->below, bound)) &&
         (pivot == greatest || is_less(bound, found->above));
}

static bool compare_as_integers(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_attr bound = tn_value_constant(tn_op_operand(op, 1));
  const tn_op *cast = tn_value_op(tn_op_operand(op, 0));
  bool is_signed = tn_op_is(cast, "arith.sitofp");
  if (!tn_attr_is(bound, TN_ATTR_FLOAT) || (!is_signed && !tn_op_is(cast, "arith.uitofp")))
    return tn_decline(rewriter, "it does not compare a converted integer with a constant");
  tn_value *integer = tn_op_operand(cast, 0);
  tn_type type = tn_value_type(integer);
  if (!tn_type_width(type) || tn_type_width(tn_attr_type(bound)) < ORDINARY_WIDTH)
    return tn_decline(rewriter, "a type is too narrow");
  neighbourhood near;
  if (!find_neighbourhood(operation_of(cast), type, bound, &near))
    return tn_decline(rewriter, "several integers round to the constant");

  enum { BELOW = 1, AT = 2, ABOVE = 4, ALWAYS = 7 };
  static const uint8_t predicates[][2] = {[BELOW] = {ULT, SLT},       [AT] = {EQ, EQ},
                                          [BELOW | AT] = {ULE, SLE},  [ABOVE] = {UGT, SGT},
                                          [BELOW | ABOVE] = {NE, NE}, [AT | ABOVE] = {UGE, SGE}};
  tn_operation comparison = comparison_of(op);
  unsigned answers = (holds(comparison, near.below, bound) ? BELOW : 0) |
                     (holds(comparison, near.at, bound) ? AT : 0) |
                     (holds(comparison, near.above, bound) ? ABOVE : 0);
  tn_context *context = tn_op_context(op);
  if (answers == 0 || answers == ALWAYS)
    return replace_with(rewriter, op, constant(rewriter, tn_bool_attr(context, answers)));
  tn_attr predicate = tn_integer_attr(tn_integer_type(context, 64), predicates[answers][is_signed]);
  return replace_with(
      rewriter, op,
      TN_CREATE_VALUE(rewriter, "arith.cmpi",
                      .operands = TN_VALUES(integer, constant(rewriter, near.pivot)),
                      .attrs = TN_SETTINGS({"predicate", predicate})));
}

static const tn_pattern_def patterns[] = {
    TN_PATTERN("drop-unused-carry", .root = "arith.addui_extended", .rewrite = drop_extension,
               .data = "arith.addi"),
    TN_PATTERN("drop-unused-high-half", .root = "arith.mulsi_extended arith.mului_extended",
               .rewrite = drop_extension, .data = "arith.muli"),
    TN_PATTERN("compare-as-integers", .root = "arith.cmpf", .rewrite = compare_as_integers),
    {0},
};

static const tn_rule_function functions[] = {
    {"swapped", 1, swapped},
    {"inverted", 1, inverted},
    {"holds_every", 2, holds_every},
    {"rounds_by_default", 1, rounds_by_default},
    {0},
};

const tn_rules_def canonicalization = {
    TN_RULES_SIZES,
    .name = "canonicalize/arith",
    .text = canonicalize_rules,
    .file = "arith/canonicalize.rules",
    .patterns = (const tn_pattern_def *const[]){patterns, NULL},
    .functions = functions,
};
