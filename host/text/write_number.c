// Writes integers and floats.
//
// The text of a float is MLIR's: six digits if they read back as the same number, else as many as
// the format may need, else the bits. MLIR first cuts the exact decimal expansion to about the
// wanted length, and rounds only what is left; the last digit depends on that.
#include <gmp.h>

#include "ir/floats.h"
#include "text/builtin_syntax.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "words serve as GMP's limbs");

static void append_wide(buffer *out, mpz_srcptr value, int base) {
  TN_RESERVE(*out, mpz_sizeinbase(value, base < 0 ? -base : base) + 2);
  out->count += strlen(mpz_get_str(out->items + out->count, base, value));
}

// A negative base gives capital letters.
static void append_words(buffer *out, const uint64_t *words, size_t count, int base) {
  mpz_t view;
  append_wide(out, mpz_roinit_n(view, (const mp_limb_t *)words, (mp_size_t)count), base);
}

// ---- Integers

static void write_integer(buffer *out, const node *type, const uint64_t *words) {
  scalar_type scalar = scalar_of(type);
  bool is_negative = scalar.variant != TN_UNSIGNED && number_has_sign_bit(words, scalar.width);
  if (LIKELY(scalar.width <= 64)) {
    if (is_negative)
      append_signed(out, sign_extend(*words, scalar.width));
    else
      append_unsigned(out, *words & last_word_mask(scalar.width));
    return;
  }
  number magnitude;
  number_init(&magnitude, type);
  memcpy(magnitude.words, words, magnitude.count * sizeof(uint64_t));
  if (is_negative) {
    append_char(out, '-');
    number_negate(&magnitude, scalar.width);
  }
  append_words(out, magnitude.words, magnitude.count, 10);
  number_release(&magnitude);
}

// ---- Floats

// `digits`, which neither start nor end with a zero unless that is all, times ten to `exponent`.
typedef struct decimal {
  char digits[64];
  int count, exponent;
} decimal;

// A ratio just above the number of bits in a digit.
enum { BITS = 196, DIGITS = 59 };

static void cut_expansion(float_value value, int precision, decimal *self) {
  mpz_t integer, power;
  mpz_inits(integer, power, NULL);
  mpz_import(integer, 1, -1, sizeof value.significand, 0, 0, &value.significand);
  mp_bitcnt_t zeros = mpz_scan1(integer, 0);
  mpz_tdiv_q_2exp(integer, integer, zeros);
  int exponent = value.exponent + (int)zeros;
  mpz_ui_pow_ui(power, exponent < 0 ? 5 : 2, (unsigned)MAX(exponent, -exponent));
  mpz_mul(integer, integer, power);

  int spare_bits = (int)mpz_sizeinbase(integer, 2) - (precision * BITS + DIGITS - 1) / DIGITS;
  int spare_digits = MAX(spare_bits, 0) * DIGITS / BITS;
  mpz_ui_pow_ui(power, 10, (unsigned)spare_digits);
  mpz_tdiv_q(integer, integer, power);
  self->count = (int)strlen(mpz_get_str(self->digits, 10, integer));
  self->exponent = MIN(exponent, 0) + spare_digits;
  mpz_clears(integer, power, NULL);
}

static decimal decimal_of(float_value value, int precision) {
  decimal self = {"0", 1, 0};
  if (!value.significand)
    return self;
  cut_expansion(value, precision, &self);
  bool rounds_up = self.count > precision && self.digits[precision] >= '5';
  int kept = MIN(self.count, precision);
  while (kept && self.digits[kept - 1] == (rounds_up ? '9' : '0'))
    kept--;
  self.exponent += self.count - kept;
  self.count = MAX(kept, 1);
  if (!kept)
    self.digits[0] = '1';
  else if (rounds_up)
    self.digits[kept - 1]++;
  return self;
}

static void append_zeros(buffer *out, int count) {
  while (count-- > 0)
    append_char(out, '0');
}

// The power of ten of the first digit.
static int leading_power(const decimal *self) { return self->exponent + self->count - 1; }

static void write_scientific(buffer *out, const decimal *self, bool is_padded) {
  int power = leading_power(self);
  append_char(out, self->digits[0]);
  append_char(out, '.');
  append_bytes(out, self->digits + 1, (size_t)self->count - 1);
  append_zeros(out, (is_padded ? 6 : 1) - (self->count - 1));
  append_char(out, is_padded ? 'e' : 'E');
  append_char(out, power < 0 ? '-' : '+');
  append_zeros(out, is_padded && power > -10 && power < 10);
  append_unsigned(out, (unsigned)MAX(power, -power));
}

// False if the text would have no point, and so would read as an integer.
static bool write_all_digits(buffer *out, float_value value, int precision) {
  enum { MOST_PADDING = 3 };
  decimal self = decimal_of(value, precision);
  int power = leading_power(&self);
  if (self.exponent >= 0 && self.exponent <= MOST_PADDING && power < precision)
    return false;
  if (self.exponent >= 0 || power < -MOST_PADDING) {
    write_scientific(out, &self, false);
    return true;
  }
  size_t whole = (size_t)MAX(power + 1, 0);
  append_bytes(out, self.digits, whole);
  append(out, whole ? "." : "0.");
  append_zeros(out, -power - 1);
  append_bytes(out, self.digits + whole, (size_t)self.count - whole);
  return true;
}

static bool write_float(buffer *out, const float_format *format, const uint64_t *words) {
  float_bits bits = float_from_words(format, words);
  float_value value = float_decode(format, bits);
  size_t start = out->count;
  if (value.category == FLOAT_NUMBER) {
    if (value.is_negative)
      append_char(out, '-');
    size_t digits = out->count;
    decimal rounded = decimal_of(value, 6);
    write_scientific(out, &rounded, true);
    if (float_from_decimal(format, buffer_text(out).data + digits, value.is_negative) == bits)
      return true;
    out->count = digits;
    if (write_all_digits(out, value, 2 + format->precision * DIGITS / BITS))
      return true;
  }
  out->count = start;
  append(out, "0x");
  append_words(out, words, words_for(format->width), -16);
  return false;
}

// ---- Any number

bool write_scalar(tn_printer *printer, const node *type, const uint64_t *words) {
  if (node_is(type, TN_TYPE_FLOAT))
    return write_float(&printer->out, float_format_of(type), words);
  if (is_bit_type(type))
    put(printer, *words ? "true" : "false");
  else
    write_integer(&printer->out, type, words);
  return true;
}

void write_number(tn_printer *printer, const node *self, type_display display) {
  const node *type = self->children[0];
  bool is_default;
  if (self->kind == TN_ATTR_FLOAT) {
    is_default =
        write_scalar(printer, type, node_bytes(self)) && scalar_of(type).variant == FLOAT_F64;
  } else if (tn_type_is_signless(node_type(type), 1)) {
    write_scalar(printer, type, node_bytes(self));
    return;
  } else {
    write_integer(&printer->out, type, node_bytes(self));
    is_default = tn_type_is_signless(node_type(type), 64);
  }
  if (display == SHOW_TYPE || (display == HIDE_DEFAULT_TYPE && !is_default))
    write_colon_type(printer, type);
}
