// The binary floating-point formats, and conversions between their bits and exact values.
#ifndef TENON_IR_FLOATS_H
#define TENON_IR_FLOATS_H

#include "ir/builtin.h"

typedef unsigned __int128 float_bits;

// How a format spends the ends of its range.
typedef enum float_style {
  FLOAT_IEEE,
  FLOAT_X87,           // likewise, but the leading bit is stored
  FLOAT_ONES_ARE_NAN,  // no infinity
  FLOAT_SIGN_IS_NAN,   // no infinity, and no negative zero
  FLOAT_FINITE,        // no infinity and no NaN
  FLOAT_EXPONENT_ONLY, // no infinity, no sign and no zero; all ones are NaN
} float_style;

typedef struct float_format {
  char name[16];
  uint8_t width;
  uint8_t precision; // with the leading bit
  int16_t bias;
  float_style style;
} float_format;

enum { FLOAT_F32, FLOAT_F64, FLOAT_FORMAT_COUNT = 18 };

extern const float_format float_formats[FLOAT_FORMAT_COUNT];

static inline const float_format *float_format_of(const node *type) {
  return &float_formats[scalar_of(type).variant];
}

typedef enum float_class { FLOAT_NUMBER, FLOAT_INFINITY, FLOAT_NAN } float_class;

// A number is `significand` times two to the `exponent`, and `significand` has at most 126 bits.
typedef struct float_value {
  float_class category;
  bool is_negative;
  int exponent;
  float_bits significand;
} float_value;

float_value float_decode(const float_format *format, float_bits bits);
// Rounds to the nearest, ties to even. A NaN becomes the format's quiet one.
float_bits float_encode(const float_format *format, float_value value);

float_bits float_from_double(const float_format *format, double value);
double float_to_double(const float_format *format, float_bits bits);

// The float nearest to the decimal literal that `text` starts with.
float_bits float_from_decimal(const float_format *format, const char *text, bool is_negative);

static inline float_bits float_from_words(const float_format *format, const uint64_t *words) {
  return format->width > 64 ? (float_bits)words[1] << 64 | words[0] : words[0];
}

#endif
