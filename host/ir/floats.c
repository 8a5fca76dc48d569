// Every format is a sign, a biased exponent and a fraction, so one decoder and one encoder serve
// them all. Below the sign, the bits of a finite number count upwards with its magnitude; a carry
// out of the fraction thus lands in the exponent by itself.
#include "ir/floats.h"

#include <locale.h>
#include <mpfr.h>
#include <stdlib.h>

const float_format float_formats[FLOAT_FORMAT_COUNT] = {
    [FLOAT_F32] = {"f32", 32, 24, 127, FLOAT_IEEE},
    [FLOAT_F64] = {"f64", 64, 53, 1023, FLOAT_IEEE},
    {"f16", 16, 11, 15, FLOAT_IEEE},
    {"bf16", 16, 8, 127, FLOAT_IEEE},
    {"tf32", 19, 11, 127, FLOAT_IEEE},
    {"f80", 80, 64, 16383, FLOAT_X87},
    {"f128", 128, 113, 16383, FLOAT_IEEE},
    {"f8E5M2", 8, 3, 15, FLOAT_IEEE},
    {"f8E4M3", 8, 4, 7, FLOAT_IEEE},
    {"f8E3M4", 8, 5, 3, FLOAT_IEEE},
    {"f8E4M3FN", 8, 4, 7, FLOAT_ONES_ARE_NAN},
    {"f8E5M2FNUZ", 8, 3, 16, FLOAT_SIGN_IS_NAN},
    {"f8E4M3FNUZ", 8, 4, 8, FLOAT_SIGN_IS_NAN},
    {"f8E4M3B11FNUZ", 8, 4, 11, FLOAT_SIGN_IS_NAN},
    {"f8E8M0FNU", 8, 1, 127, FLOAT_EXPONENT_ONLY},
    {"f6E2M3FN", 6, 4, 1, FLOAT_FINITE},
    {"f6E3M2FN", 6, 3, 3, FLOAT_FINITE},
    {"f4E2M1FN", 4, 2, 1, FLOAT_FINITE},
};

static float_bits bit(int position) { return (float_bits)1 << position; }
static float_bits ones(int count) { return bit(count) - 1; }

static int bit_length(float_bits bits) {
  uint64_t high = (uint64_t)(bits >> 64);
  return high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)bits);
}

static int fraction_width(const float_format *format) { return format->precision - 1; }

// The bits of the exponent and the fraction together.
static int magnitude_width(const float_format *format) {
  return format->width - (format->style != FLOAT_EXPONENT_ONLY) - (format->style == FLOAT_X87);
}

static bool has_infinity(const float_format *format) { return format->style <= FLOAT_X87; }

static float_bits largest_magnitude(const float_format *format) {
  float_bits all = ones(magnitude_width(format));
  if (has_infinity(format))
    return all - bit(fraction_width(format));
  return all - (format->style == FLOAT_ONES_ARE_NAN || format->style == FLOAT_EXPONENT_ONLY);
}

static float_bits pack(const float_format *format, bool is_negative, float_bits magnitude) {
  if (format->style == FLOAT_X87) {
    float_bits exponent = magnitude >> 63;
    magnitude = exponent << 64 | (exponent ? bit(63) : 0) | (magnitude & ones(63));
  }
  return magnitude | (is_negative ? bit(format->width - 1) : 0);
}

float_value float_decode(const float_format *format, float_bits bits) {
  bool is_signed = format->style != FLOAT_EXPONENT_ONLY;
  int fraction = fraction_width(format);
  float_value value = {.is_negative = is_signed && bits >> (format->width - 1)};
  float_bits magnitude = bits & ones(format->width - is_signed);
  if (format->style == FLOAT_X87)
    magnitude = magnitude >> 64 << 63 | (magnitude & ones(63));

  float_bits largest = largest_magnitude(format);
  // An x87 number whose stored leading bit is wrong is no number.
  if (pack(format, value.is_negative, magnitude) != bits ||
      (format->style == FLOAT_SIGN_IS_NAN && value.is_negative && !magnitude))
    value.category = FLOAT_NAN;
  else if (magnitude > largest)
    value.category = has_infinity(format) && magnitude == largest + 1 ? FLOAT_INFINITY : FLOAT_NAN;

  int biased = (int)(magnitude >> fraction);
  bool is_normal = biased || !is_signed;
  value.significand = (magnitude & ones(fraction)) | (is_normal ? bit(fraction) : 0);
  value.exponent = (is_normal ? biased : 1) - format->bias - fraction;
  return value;
}

// What stands for a NaN, or for a number that is too large.
static float_bits encode_special(const float_format *format, float_value value) {
  float_bits largest = largest_magnitude(format);
  switch (format->style) {
  case FLOAT_SIGN_IS_NAN:
    return pack(format, true, 0);
  case FLOAT_FINITE:
    return pack(format, value.is_negative, largest);
  case FLOAT_EXPONENT_ONLY:
    return largest + 1;
  default:
    if (has_infinity(format) && value.category == FLOAT_NAN)
      largest += bit(fraction_width(format) - 1);
    return pack(format, value.is_negative, largest + 1);
  }
}

static float_bits shift_rounding(float_bits bits, int dropped) {
  if (dropped <= 0)
    return bits << -dropped;
  if (dropped >= 128)
    return 0;
  float_bits kept = bits >> dropped, rest = bits & ones(dropped), half = bit(dropped - 1);
  return kept + (rest > half || (rest == half && kept % 2));
}

// The magnitude of a number that is not zero; past the largest if it is too large.
static float_bits round_magnitude(const float_format *format, float_value value) {
  int fraction = fraction_width(format);
  int leading = value.exponent + bit_length(value.significand) - 1 + format->bias;
  if (leading >= 1 << (magnitude_width(format) - fraction))
    return largest_magnitude(format) + 1;
  int biased = MAX(leading, format->style == FLOAT_EXPONENT_ONLY ? 0 : 1);
  float_bits significand =
      shift_rounding(value.significand, biased - format->bias - fraction - value.exponent);
  // The significand's leading bit, if it has one, adds one to the exponent.
  return significand ? ((float_bits)biased << fraction) + significand - bit(fraction) : 0;
}

float_bits float_encode(const float_format *format, float_value value) {
  if (value.category != FLOAT_NUMBER)
    return encode_special(format, value);
  float_bits magnitude = value.significand ? round_magnitude(format, value) : 0;
  if (magnitude > largest_magnitude(format))
    return encode_special(format, value);
  if (format->style == FLOAT_EXPONENT_ONLY)
    return value.is_negative && value.significand ? encode_special(format, value) : magnitude;
  return pack(format, value.is_negative && (magnitude || format->style != FLOAT_SIGN_IS_NAN),
              magnitude);
}

// ---- Doubles

static const float_format *const double_format = &float_formats[FLOAT_F64];

static float_bits convert(const float_format *to, const float_format *from, float_bits bits) {
  return to == from ? bits : float_encode(to, float_decode(from, bits));
}

static uint64_t bits_of_double(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

float_bits float_from_double(const float_format *format, double value) {
  return convert(format, double_format, bits_of_double(value));
}

double float_to_double(const float_format *format, float_bits bits) {
  uint64_t converted = (uint64_t)convert(double_format, format, bits);
  double value;
  memcpy(&value, &converted, sizeof value);
  return value;
}

// ---- Decimal literals

// The literal's leading bits, with one more that says whether any were cut off. Rounding that to a
// format gives what rounding the literal itself would.
static float_value leading_bits(const char *text) {
  enum { PRECISION = 120, EXPONENT_BOUND = 1 << 20 };
  MPFR_DECL_INIT(parsed, PRECISION);
  // MPFR would take a `@` after the literal, or the locale's decimal point, as part of it.
  char *literal = copy_string((tn_string){text, strspn(text, "0123456789.eE+-")});
  bool is_inexact = mpfr_strtofr(parsed, literal, NULL, 10, MPFR_RNDZ) != 0;
  tn_free(literal);
  if (mpfr_zero_p(parsed))
    return (float_value){0};
  mpz_t integer;
  mpz_init(integer);
  mpfr_exp_t exponent = mpfr_get_z_2exp(integer, parsed);
  float_bits significand = 0;
  mpz_export(&significand, NULL, -1, sizeof significand, 0, 0, integer);
  mpz_clear(integer);
  mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  return (float_value){.significand = significand << 1 | is_inexact,
                       .exponent = (int)MAX(MIN(exponent, EXPONENT_BOUND), -EXPONENT_BOUND) - 1};
}

float_bits float_from_decimal(const float_format *format, const char *text, bool is_negative) {
  // The C library is many times faster than MPFR. Its double decides a narrower float too, unless
  // the doubles on either side of it round differently.
  if (format->width <= 64) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); // a static object, so this is cheap
    uint64_t nearest = bits_of_double(strtod_l(text, NULL, plain));
    freelocale(plain);
    uint64_t bits = nearest | (uint64_t)is_negative << 63;
    if (format == double_format || !nearest ||
        convert(format, double_format, bits - 1) == convert(format, double_format, bits + 1))
      return convert(format, double_format, bits);
  }
  float_value value = leading_bits(text);
  value.is_negative = is_negative;
  return float_encode(format, value);
}
