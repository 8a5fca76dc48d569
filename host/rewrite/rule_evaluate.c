// The operators and functions of the rule language. Integers are exact: what would need more than
// 128 bits has no value, and nor has anything that is computed from it.
#include <tenon/numbers.h>

#include "rewrite/rule_expression.h"

enum { WORD_BITS = 64, EXACT_BITS = 128 };

// Each group is evaluated by one function below.
enum {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  MODULO,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  AND,
  OR,
  XOR,
  COMPLEMENT,
  NOT,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  MINIMUM,
  MAXIMUM,
  ABSOLUTE,

  UNSIGNED,
  IS_POWER_OF_2,
  LOG2,
  TRAILING_ZEROS,
  COUNT_ONES,

  TYPEOF,
  ELEMENT,
  IS_INTEGER,
  IS_INDEX,
  IS_FLOAT,
  IS_SCALAR,
  WIDTH,
  SIGNED_MIN,
  SIGNED_MAX,
  UNSIGNED_MAX,

  FITS_SIGNED,
  FITS_UNSIGNED,
  WITH_ELEMENT,
  INTEGER,
  NEGATE,
  EQUAL,
  NOT_EQUAL,
  IS_CONSTANT,
  HAS_ONE_USE,
  IS_UNUSED,
  COUNT,

  IF,
  BOTH,
  EITHER,
};

const builtin builtins[] = {
    {"+", "ii", ADD},
    {"-", "ii", SUBTRACT},
    {"-", "n", NEGATE},
    {"*", "ii", MULTIPLY},
    {"/", "ii", DIVIDE},
    {"<<", "ii", SHIFT_LEFT},
    {">>", "ii", SHIFT_RIGHT},
    {"&", "ii", AND},
    {"|", "ii", OR},
    {"^", "ii", XOR},
    {"~", "i", COMPLEMENT},
    {"!", "i", NOT},
    {"==", "aa", EQUAL},
    {"!=", "aa", NOT_EQUAL},
    {"<", "ii", LESS},
    {"<=", "ii", AT_MOST},
    {">", "ii", GREATER},
    {">=", "ii", AT_LEAST},
    {"&&", "ii", BOTH},
    {"||", "ii", EITHER},
    {"typeof", "t", TYPEOF},
    {"element", "t", ELEMENT},
    {"with_element", "tt", WITH_ELEMENT},
    {"integer", "i", INTEGER},
    {"width", "t", WIDTH},
    {"is_integer", "t", IS_INTEGER},
    {"is_index", "t", IS_INDEX},
    {"is_float", "t", IS_FLOAT},
    {"is_scalar", "t", IS_SCALAR},
    {"unsigned", "b", UNSIGNED},
    {"signed_min", "t", SIGNED_MIN},
    {"signed_max", "t", SIGNED_MAX},
    {"unsigned_max", "t", UNSIGNED_MAX},
    {"fits_signed", "it", FITS_SIGNED},
    {"fits_unsigned", "it", FITS_UNSIGNED},
    {"is_power_of_2", "b", IS_POWER_OF_2},
    {"log2", "b", LOG2},
    {"trailing_zeros", "b", TRAILING_ZEROS},
    {"count_ones", "b", COUNT_ONES},
    {"min", "ii", MINIMUM},
    {"max", "ii", MAXIMUM},
    {"abs", "i", ABSOLUTE},
    {"mod", "ii", MODULO},
    {"if", "iaa", IF},
    {"is_constant", "v", IS_CONSTANT},
    {"has_one_use", "v", HAS_ONE_USE},
    {"is_unused", "v", IS_UNUSED},
    {"count", "p", COUNT},
    {0},
};

static const datum nothing = {.kind = DATUM_NOTHING};

// ---- Integers

static datum checked(int operation, exact a, exact b) {
  exact result;
  bool overflows = operation == ADD        ? __builtin_add_overflow(a, b, &result)
                   : operation == SUBTRACT ? __builtin_sub_overflow(a, b, &result)
                                           : __builtin_mul_overflow(a, b, &result);
  return overflows ? nothing : integer_datum(result);
}

static datum divide(int operation, exact a, exact b) {
  if (b == 0)
    return nothing;
  if (b == -1)
    return checked(MULTIPLY, operation == DIVIDE ? a : 0, b);
  bool rounds_up = a % b && (a < 0) != (b < 0);
  return integer_datum(operation == DIVIDE ? a / b - rounds_up : a % b + (rounds_up ? b : 0));
}

static datum shift(int operation, exact a, exact count) {
  if (count < 0)
    return nothing;
  unsigned bounded = (unsigned)MIN(count, EXACT_BITS - 1);
  if (operation == SHIFT_RIGHT)
    return integer_datum(a >> bounded);
  exact shifted = (exact)((exact_bits)a << bounded);
  return shifted >> bounded == a && (!a || count == bounded) ? integer_datum(shifted) : nothing;
}

static datum on_integers(int operation, exact a, exact b) {
  switch (operation) {
  case DIVIDE:
  case MODULO:
    return divide(operation, a, b);
  case SHIFT_LEFT:
  case SHIFT_RIGHT:
    return shift(operation, a, b);
  case AND:
    return integer_datum(a & b);
  case OR:
    return integer_datum(a | b);
  case XOR:
    return integer_datum(a ^ b);
  case COMPLEMENT:
    return integer_datum(~a);
  case NOT:
    return integer_datum(!a);
  case LESS:
    return integer_datum(a < b);
  case AT_MOST:
    return integer_datum(a <= b);
  case GREATER:
    return integer_datum(a > b);
  case AT_LEAST:
    return integer_datum(a >= b);
  case MINIMUM:
    return integer_datum(MIN(a, b));
  case MAXIMUM:
    return integer_datum(MAX(a, b));
  case ABSOLUTE:
    return checked(MULTIPLY, a, a < 0 ? -1 : 1);
  default:
    return checked(operation, a, b);
  }
}

static datum on_bits(int operation, const datum *number) {
  bool is_constant = tn_attr_is(number->attr, TN_ATTR_INTEGER);
  uint32_t width = is_constant ? tn_type_width(tn_attr_type(number->attr)) : UINT32_MAX;
  if (number->integer < 0 && width > EXACT_BITS)
    return nothing;
  exact_bits bits = (exact_bits)number->integer;
  if (width < EXACT_BITS)
    bits &= ((exact_bits)1 << width) - 1;
  uint64_t low = (uint64_t)bits, high = (uint64_t)(bits >> WORD_BITS);
  int ones = __builtin_popcountll(low) + __builtin_popcountll(high);
  switch (operation) {
  case UNSIGNED:
    return (exact)bits < 0 ? nothing : integer_datum((exact)bits);
  case IS_POWER_OF_2:
    return integer_datum(ones == 1);
  case LOG2:
    if (!bits)
      return nothing;
    return integer_datum(high ? EXACT_BITS - 1 - __builtin_clzll(high)
                              : WORD_BITS - 1 - __builtin_clzll(low));
  case TRAILING_ZEROS:
    if (!bits)
      return is_constant ? integer_datum(width) : nothing;
    return integer_datum(low ? __builtin_ctzll(low) : WORD_BITS + __builtin_ctzll(high));
  default:
    return integer_datum(ones);
  }
}

// ---- Types

// The number whose lowest `count` bits are set.
static datum ones(uint32_t count) {
  return count < EXACT_BITS ? integer_datum((exact)(((exact_bits)1 << count) - 1)) : nothing;
}

static datum on_type(int operation, tn_type type) {
  tn_type element = tn_type_element(type);
  uint32_t width = tn_type_width(element);
  switch (operation) {
  case TYPEOF:
    return type_datum(type);
  case ELEMENT:
    return type_datum(element);
  case IS_INTEGER:
    return integer_datum(tn_type_kind_of(element) == TN_TYPE_INTEGER);
  case IS_INDEX:
    return integer_datum(tn_type_kind_of(element) == TN_TYPE_INDEX);
  case IS_FLOAT:
    return integer_datum(tn_type_kind_of(element) == TN_TYPE_FLOAT);
  case IS_SCALAR:
    return integer_datum(element == type);
  case WIDTH:
    return width ? integer_datum(width) : nothing;
  case SIGNED_MIN:
    return width && width <= EXACT_BITS ? integer_datum(~ones(width - 1).integer) : nothing;
  default:
    return width ? ones(operation == SIGNED_MAX ? width - 1 : width) : nothing;
  }
}

static datum fits(int operation, exact number, tn_type type) {
  uint32_t width = tn_type_width(tn_type_element(type));
  if (!width)
    return nothing;
  if (operation == FITS_UNSIGNED)
    return integer_datum(number >= 0 && number >> MIN(width, EXACT_BITS - 1) == 0);
  return integer_datum((number < 0 ? ~number : number) >> (MIN(width, EXACT_BITS) - 1) == 0);
}

static datum with_element(tn_type shape, tn_type element) {
  return tn_type_width(element) ? type_datum(tn_type_with_element(shape, element)) : nothing;
}

// ---- The rest

static datum negate(const datum *number) {
  if (number->kind == DATUM_INTEGER)
    return checked(SUBTRACT, 0, number->integer);
  if (number->kind == DATUM_REAL)
    return (datum){.kind = DATUM_REAL, .real = -number->real};
  tn_attr negated = tn_compute(TN_FLOAT_NEGATE, TN_ATTRS(number->attr), tn_attr_type(number->attr));
  return negated ? attr_datum(negated) : nothing;
}

static datum call_builtin(int operation, tn_context *context, const datum *arguments) {
  enum { WIDEST_INTEGER = (1 << 24) - 1 };
  const datum *a = &arguments[0], *b = &arguments[1];
  if (operation < UNSIGNED)
    return on_integers(operation, a->integer, b->integer);
  if (operation < TYPEOF)
    return on_bits(operation, a);
  if (operation < FITS_SIGNED)
    return on_type(operation, datum_type(a));
  switch (operation) {
  case FITS_SIGNED:
  case FITS_UNSIGNED:
    return fits(operation, a->integer, datum_type(b));
  case WITH_ELEMENT:
    return with_element(datum_type(a), datum_type(b));
  case INTEGER:
    return a->integer > 0 && a->integer <= WIDEST_INTEGER
               ? type_datum(tn_integer_type(context, (uint32_t)a->integer))
               : nothing;
  case NEGATE:
    return negate(a);
  case IS_CONSTANT:
    return integer_datum(tn_value_constant(a->value) != NULL);
  case HAS_ONE_USE:
    return integer_datum(tn_value_has_one_use(a->value));
  case IS_UNUSED:
    return integer_datum(!a->value->first_use);
  case COUNT:
    return integer_datum(a->pack.count);
  default:
    return integer_datum(datums_equal(a, b) == (operation == EQUAL));
  }
}

static bool is_fit_for(const datum *argument, char letter) {
  switch (letter) {
  case 'i':
  case 'b':
    return argument->kind == DATUM_INTEGER;
  case 'n':
    return argument->kind == DATUM_INTEGER || argument->kind == DATUM_REAL ||
           tn_attr_is(argument->attr, TN_ATTR_FLOAT);
  case 't':
    return datum_type(argument);
  case 'v':
    return argument->value;
  case 'p':
    return argument->kind == DATUM_PACK;
  default:
    return argument->kind != DATUM_NOTHING;
  }
}

// These leave out the argument that does not matter, which may have no value.
static datum choose(const expression *self, bool is_true, tn_context *context, const datum *slots) {
  int operation = self->builtin->operation;
  if (operation == IF)
    return evaluate(self->arguments[is_true ? 1 : 2], context, slots);
  if (is_true == (operation == EITHER))
    return integer_datum(is_true);
  datum second = evaluate(self->arguments[1], context, slots);
  return second.kind == DATUM_INTEGER ? integer_datum(second.integer != 0) : nothing;
}

static datum evaluate_builtin(const expression *self, tn_context *context, const datum *slots) {
  datum arguments[2] = {0};
  for (size_t i = 0; i < self->argument_count && i < TN_COUNT(arguments); i++) {
    arguments[i] = evaluate(self->arguments[i], context, slots);
    if (!is_fit_for(&arguments[i], self->builtin->signature[i]))
      return nothing;
    if (self->builtin->operation >= IF)
      return choose(self, arguments[0].integer != 0, context, slots);
  }
  return call_builtin(self->builtin->operation, context, arguments);
}

static datum evaluate_native(const expression *self, tn_context *context, const datum *slots) {
  tn_rule_argument arguments[MOST_ARGUMENTS];
  for (size_t i = 0; i < self->argument_count; i++) {
    datum given = evaluate(self->arguments[i], context, slots);
    arguments[i].value = given.value;
    if (given.kind == DATUM_VALUE)
      arguments[i].attr = tn_value_constant(given.value);
    else if (!attribute_encode(&(rule_attribute){0}, context, &given, &arguments[i].attr))
      return nothing;
  }
  tn_attr result = self->native->call(context, arguments);
  if (!result)
    return nothing;
  datum converted = attr_datum(result);
  if (result == tn_bool_attr(context, true))
    converted.integer = 1;
  return converted;
}

datum evaluate(const expression *self, tn_context *context, const datum *slots) {
  switch (self->kind) {
  case EXPRESSION_LITERAL:
    return self->literal;
  case EXPRESSION_SLOT:
    return slots[self->slot];
  case EXPRESSION_BUILTIN:
    return evaluate_builtin(self, context, slots);
  case EXPRESSION_NATIVE:
    return evaluate_native(self, context, slots);
  default: {
    datum source = evaluate(self->arguments[0], context, slots);
    tn_type type = datum_type(&source);
    return type_datum(type ? self->derive(type) : NULL);
  }
  }
}
