// Arithmetic on floats of any format.
//
// MPFR computes more bits than any format has, cutting off the rest, and one further bit says
// whether anything was cut off. Rounding that to a format gives the correctly rounded result.
#include "ir/arithmetic.h"

#include <mpfr.h>

#include "ir/floats.h"

enum { WORD_BITS = 64, SPARE_BITS = 3, PRECISION = 2 * WORD_BITS - SPARE_BITS };

typedef struct operand {
  tn_attr attr;
  const float_format *format;
  float_bits bits;
  float_value value;
} operand;

static const float_format *format_of(tn_type type) { return float_format_of((const node *)type); }

static operand operand_of(tn_attr number) {
  const float_format *format = format_of(tn_attr_type(number));
  float_bits bits = float_from_words(format, tn_number_attr_words(number));
  return (operand){number, format, bits, float_decode(format, bits)};
}

static bool is_nan(float_value value) { return value.category == FLOAT_NAN; }
static bool is_zero(float_value value) {
  return value.category == FLOAT_NUMBER && !value.significand;
}

static tn_attr from_bits(tn_type type, float_bits bits) {
  return tn_number_attr(type, (uint64_t[]){(uint64_t)bits, (uint64_t)(bits >> WORD_BITS)});
}

// NULL if the format has no way to write the value.
static tn_attr from_value(tn_type type, float_value value) {
  const float_format *format = format_of(type);
  if (format->style == FLOAT_FINITE && value.category != FLOAT_NUMBER)
    return NULL;
  if (format->style == FLOAT_EXPONENT_ONLY && !is_nan(value) &&
      (value.is_negative || is_zero(value)))
    return NULL;
  return from_bits(type, float_encode(format, value));
}

// ---- To and from MPFR

static void load(mpfr_ptr target, float_value value) {
  if (is_nan(value)) {
    mpfr_set_nan(target);
  } else if (value.category == FLOAT_INFINITY) {
    mpfr_set_inf(target, 1);
  } else {
    const mp_limb_t limbs[] = {(mp_limb_t)value.significand,
                               (mp_limb_t)(value.significand >> WORD_BITS)};
    mpz_t integer;
    mpfr_set_z_2exp(target, mpz_roinit_n(integer, limbs, 2), value.exponent, MPFR_RNDZ);
  }
  mpfr_setsign(target, target, value.is_negative, MPFR_RNDZ);
}

static float_value unload(mpfr_ptr source, bool is_inexact) {
  if (mpfr_nan_p(source))
    return (float_value){.category = FLOAT_NAN};
  float_value value = {.category = mpfr_inf_p(source) ? FLOAT_INFINITY : FLOAT_NUMBER,
                       .is_negative = mpfr_signbit(source)};
  if (mpfr_regular_p(source)) {
    const mp_limb_t *limbs = mpfr_custom_get_significand(source);
    float_bits bits = (float_bits)limbs[1] << WORD_BITS | limbs[0];
    value.significand = bits >> (SPARE_BITS - 1) | is_inexact;
    value.exponent = (int)mpfr_get_exp(source) - PRECISION - 1;
  }
  return value;
}

static unsigned compare(float_value left, float_value right) {
  if (is_nan(left) || is_nan(right))
    return UNORDERED;
  MPFR_DECL_INIT(a, PRECISION);
  MPFR_DECL_INIT(b, PRECISION);
  load(a, left);
  load(b, right);
  return outcome_of(mpfr_cmp(a, b));
}

// ---- Operations within one format

// A NaN operand comes out with its payload, made quiet.
static tn_attr quiet(const operand *nan) {
  if (nan->format->style != FLOAT_IEEE && nan->format->style != FLOAT_X87)
    return nan->attr;
  float_bits quiet_nan = float_encode(nan->format, (float_value){.category = FLOAT_NAN});
  return from_bits(tn_attr_type(nan->attr), nan->bits | quiet_nan);
}

static tn_attr with_sign(const operand *number, bool is_negative) {
  if (number->value.is_negative == is_negative)
    return number->attr;
  float_style style = number->format->style;
  if (style == FLOAT_EXPONENT_ONLY)
    return NULL;
  if (style == FLOAT_SIGN_IS_NAN && (is_nan(number->value) || is_zero(number->value)))
    return number->attr;
  return from_bits(tn_attr_type(number->attr),
                   number->bits ^ (float_bits)1 << (number->format->width - 1));
}

static tn_attr choose(tn_operation operation, const operand *left, const operand *right) {
  if (is_nan(left->value) || is_nan(right->value)) {
    bool wants_nan = operation == TN_FLOAT_MAXIMUM || operation == TN_FLOAT_MINIMUM;
    const operand *chosen = is_nan(left->value) == wants_nan ? left : right;
    return is_nan(chosen->value) ? quiet(chosen) : chosen->attr;
  }
  unsigned order = compare(left->value, right->value);
  bool is_less = order == LESS || (order == EQUAL && left->value.is_negative);
  bool wants_less = operation == TN_FLOAT_MINIMUM || operation == TN_FLOAT_MIN_NUMBER;
  return is_less == wants_less ? left->attr : right->attr;
}

static const struct rounded_operation {
  int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
  int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
} rounded_operations[TN_FLOAT_RESIZE] = {
    [TN_FLOAT_ADD] = {.binary = mpfr_add},
    [TN_FLOAT_SUBTRACT] = {.binary = mpfr_sub},
    [TN_FLOAT_MULTIPLY] = {.binary = mpfr_mul},
    [TN_FLOAT_DIVIDE] = {.binary = mpfr_div},
    [TN_FLOAT_REMAINDER] = {.binary = mpfr_fmod},
    [TN_FLOAT_CEIL] = {.unary = mpfr_rint_ceil},
    [TN_FLOAT_FLOOR] = {.unary = mpfr_rint_floor},
    [TN_FLOAT_TRUNCATE] = {.unary = mpfr_rint_trunc},
    [TN_FLOAT_ROUND] = {.unary = mpfr_rint_round},
    [TN_FLOAT_ROUND_EVEN] = {.unary = mpfr_rint_roundeven},
};

static tn_attr compute_rounded(tn_operation operation, const operand *left, const operand *right) {
  const struct rounded_operation *entry = &rounded_operations[operation];
  if (!entry->binary && !entry->unary)
    return NULL;
  if (is_nan(left->value) || is_nan(right->value))
    return quiet(is_nan(left->value) ? left : right);
  MPFR_DECL_INIT(a, PRECISION);
  MPFR_DECL_INIT(b, PRECISION);
  load(a, left->value);
  load(b, right->value);
  int error = entry->binary ? entry->binary(a, a, b, MPFR_RNDZ) : entry->unary(a, a, MPFR_RNDZ);
  if (operation == TN_FLOAT_REMAINDER) // it leaves integers in a pool that belongs to the thread
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  return from_value(tn_attr_type(left->attr), unload(a, error != 0));
}

// ---- Conversions

static tn_attr resize(const operand *source, tn_type type, bool must_be_exact) {
  tn_attr result = from_value(type, source->value);
  if (!result || !must_be_exact)
    return result;
  float_value value = operand_of(result).value;
  bool is_same = is_nan(source->value) || (compare(value, source->value) == EQUAL &&
                                           value.is_negative == source->value.is_negative);
  return is_same ? result : NULL;
}

static tn_attr from_integer(tn_attr integer, bool is_signed, tn_type type) {
  tn_type source = tn_attr_type(integer);
  bool is_negative = is_signed && (integer_facts(integer) & TN_IS_NEGATIVE);
  if (is_negative)
    integer = compute_integer(TN_ABSOLUTE, integer, integer, source);
  mpz_t magnitude;
  mpz_roinit_n(magnitude, tn_number_attr_words(integer),
               (mp_size_t)words_for(tn_type_width(source)));
  MPFR_DECL_INIT(number, PRECISION);
  bool is_inexact = mpfr_set_z(number, magnitude, MPFR_RNDZ) != 0;
  float_value value = unload(number, is_inexact);
  value.is_negative = is_negative;
  return from_value(type, value);
}

static tn_attr to_integer(float_value value, bool is_signed, tn_type type) {
  uint32_t width = tn_type_width(type);
  if (value.category != FLOAT_NUMBER || !width)
    return NULL;
  mpz_t integer;
  mpz_init(integer);
  mpz_import(integer, 1, -1, sizeof(value.significand), 0, 0, &value.significand);
  if (value.exponent < 0)
    mpz_tdiv_q_2exp(integer, integer, (mp_bitcnt_t)-value.exponent);
  else
    mpz_mul_2exp(integer, integer, (mp_bitcnt_t)value.exponent);
  if (value.is_negative)
    mpz_neg(integer, integer);

  // It fits if all bits from the sign's position up are alike.
  bool is_negative = mpz_sgn(integer) < 0;
  mp_bitcnt_t first_sign_bit = is_signed ? width - 1 : width;
  mp_bitcnt_t odd_bit = (is_negative ? mpz_scan0 : mpz_scan1)(integer, first_sign_bit);
  tn_attr result = NULL;
  if (odd_bit == ~(mp_bitcnt_t)0 && (is_signed || !is_negative)) {
    uint64_t *words = tn_allocate(words_for(width), sizeof(uint64_t));
    mpz_fdiv_r_2exp(integer, integer, width);
    mpz_export(words, NULL, -1, sizeof(uint64_t), 0, 0, integer);
    result = tn_number_attr(type, words);
    tn_free(words);
  }
  mpz_clear(integer);
  return result;
}

static tn_attr convert(tn_operation operation, tn_attr number, tn_type type) {
  bool from_float = tn_attr_is(number, TN_ATTR_FLOAT);
  bool to_float = tn_type_kind_of(type) == TN_TYPE_FLOAT;
  if (operation == TN_BITCAST) {
    bool is_possible =
        tn_type_width(type) && tn_type_width(type) == tn_type_width(tn_attr_type(number));
    return is_possible ? tn_number_attr(type, tn_number_attr_words(number)) : NULL;
  }
  if (operation == TN_SIGNED_TO_FLOAT || operation == TN_UNSIGNED_TO_FLOAT)
    return !from_float && to_float ? from_integer(number, operation == TN_SIGNED_TO_FLOAT, type)
                                   : NULL;
  if (!from_float)
    return NULL;
  operand source = operand_of(number);
  if (operation == TN_FLOAT_TO_SIGNED || operation == TN_FLOAT_TO_UNSIGNED)
    return to_float ? NULL : to_integer(source.value, operation == TN_FLOAT_TO_SIGNED, type);
  return to_float ? resize(&source, type, operation == TN_FLOAT_RESIZE_EXACTLY) : NULL;
}

// ---- The entry points

// The outcomes for which each predicate holds.
static const uint8_t predicates[] = {
    0,
    EQUAL,
    GREATER,
    GREATER | EQUAL,
    LESS,
    LESS | EQUAL,
    LESS | GREATER,
    LESS | EQUAL | GREATER,
    UNORDERED | EQUAL,
    UNORDERED | GREATER,
    UNORDERED | GREATER | EQUAL,
    UNORDERED | LESS,
    UNORDERED | LESS | EQUAL,
    UNORDERED | LESS | GREATER,
    UNORDERED,
    UNORDERED | LESS | EQUAL | GREATER,
};

tn_attr compute_float(tn_operation operation, tn_attr left, tn_attr right, tn_type type) {
  if (operation >= TN_FLOAT_RESIZE && operation <= TN_BITCAST)
    return convert(operation, left, type);
  if (!tn_attr_is(left, TN_ATTR_FLOAT))
    return NULL;
  operand a = operand_of(left), b = operand_of(right);
  if (operation >= TN_FLOAT_COMPARE) {
    size_t predicate = operation - TN_FLOAT_COMPARE;
    if (predicate >= TN_COUNT(predicates) || tn_type_kind_of(type) != TN_TYPE_INTEGER)
      return NULL;
    return tn_integer_attr(type, (predicates[predicate] & compare(a.value, b.value)) != 0);
  }
  if (type != tn_attr_type(left) || operation > TN_BITCAST)
    return NULL;
  switch (operation) {
  case TN_FLOAT_NEGATE:
    return with_sign(&a, !a.value.is_negative);
  case TN_FLOAT_ABSOLUTE:
    return with_sign(&a, false);
  case TN_FLOAT_COPY_SIGN:
    return with_sign(&a, b.value.is_negative);
  case TN_FLOAT_MAXIMUM:
  case TN_FLOAT_MINIMUM:
  case TN_FLOAT_MAX_NUMBER:
  case TN_FLOAT_MIN_NUMBER:
    return choose(operation, &a, &b);
  default:
    return compute_rounded(operation, &a, &b);
  }
}

tn_number_facts float_facts(tn_attr number) {
  operand self = operand_of(number);
  tn_number_facts sign = self.value.is_negative ? TN_IS_NEGATIVE : 0;
  if (self.value.category != FLOAT_NUMBER)
    return sign | (is_nan(self.value) ? TN_IS_NAN : TN_IS_INFINITE);
  bool is_one = self.bits == float_encode(self.format, (float_value){.significand = 1});
  bool is_normal = self.value.significand >> (self.format->precision - 1);
  return sign | (is_zero(self.value) ? TN_IS_ZERO : 0) | (is_one ? TN_IS_ONE : 0) |
         (is_normal ? TN_IS_NORMAL : 0);
}
