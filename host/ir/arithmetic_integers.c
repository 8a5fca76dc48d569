// Arithmetic on integers of any width.
//
// Operands are extended, as the operation reads them, to twice the words that they need. There they
// are two's complement numbers with their true values, so one function serves both the signed and
// the unsigned operation, and a result wraps exactly if cutting it to the width changes it.
#include "ir/arithmetic.h"

#include <gmp.h>

#include <tenon/containers.h>

_Static_assert(GMP_NUMB_BITS == 64, "a limb must be one of an attribute's words");

enum {
  WORD_BITS = 64,
  WIDEST_POWER = 4096, // the work grows with the cube of the width
  WORKSPACE_PARTS = 5,
  INLINE_WORDS = WORKSPACE_PARTS * 4, // integers of up to 128 bits need no allocation
};

typedef struct workspace {
  uint32_t width;
  mp_size_t size; // of each number, in words
  mp_limb_t *left, *right, *result;
  mp_limb_t *spare; // has room for two numbers
  mp_limb_t inline_words[INLINE_WORDS];
} workspace;

static mp_size_t words_for(uint32_t width) { return (width + WORD_BITS - 1) / WORD_BITS; }

static bool has_bit(const mp_limb_t *words, uint32_t position) {
  return (words[position / WORD_BITS] >> (position % WORD_BITS)) & 1;
}

// Fills all above the low `width` bits with their sign, or with zeros.
static void extend(mp_limb_t *words, mp_size_t size, uint32_t width, bool is_signed) {
  mp_limb_t fill = is_signed && width && has_bit(words, width - 1) ? GMP_NUMB_MAX : 0;
  mp_limb_t high = GMP_NUMB_MAX << (width % WORD_BITS);
  for (mp_size_t i = width / WORD_BITS; i < size; i++, high = GMP_NUMB_MAX)
    words[i] = (words[i] & ~high) | (fill & high);
}

static void load(const workspace *self, mp_limb_t *words, tn_attr number, bool is_signed) {
  const uint64_t *bits = tn_number_attr_words(number);
  mp_size_t count = words_for(self->width);
  for (mp_size_t i = 0; i < self->size; i++)
    words[i] = i < count ? bits[i] : 0;
  extend(words, self->size, self->width, is_signed);
}

static void open_workspace(workspace *self, tn_attr left, tn_attr right, bool is_signed,
                           uint32_t result_width) {
  self->width = tn_type_width(tn_attr_type(left));
  uint32_t widest = self->width > result_width ? self->width : result_width;
  self->size = 2 * words_for(widest ? widest : 1);
  size_t needed = (size_t)self->size * WORKSPACE_PARTS;
  self->left = needed <= INLINE_WORDS ? self->inline_words : tn_allocate(needed, sizeof(mp_limb_t));
  self->right = self->left + self->size;
  self->result = self->right + self->size;
  self->spare = self->result + self->size;
  load(self, self->left, left, is_signed);
  load(self, self->right, right, is_signed);
}

static void close_workspace(workspace *self) {
  if (self->left != self->inline_words)
    tn_free(self->left);
}

static bool is_negative(const workspace *self, const mp_limb_t *words) {
  return words[self->size - 1] >> (WORD_BITS - 1);
}

// The words up to the highest that is not zero.
static mp_size_t used_words(const workspace *self, const mp_limb_t *words) {
  mp_size_t size = self->size;
  while (size && !words[size - 1])
    size--;
  return size;
}

static uint32_t used_bits(const workspace *self, const mp_limb_t *words) {
  mp_size_t size = used_words(self, words);
  return size ? (uint32_t)mpn_sizeinbase(words, size, 2) : 0;
}

static unsigned compare(const workspace *self) {
  bool left_is_negative = is_negative(self, self->left);
  if (left_is_negative != is_negative(self, self->right))
    return left_is_negative ? LESS : GREATER;
  return outcome_of(mpn_cmp(self->left, self->right, self->size));
}

static bool result_fits(const workspace *self, bool is_signed) {
  mpn_copyi(self->spare, self->result, self->size);
  extend(self->spare, self->size, self->width, is_signed);
  return mpn_cmp(self->spare, self->result, self->size) == 0;
}

// ---- The operations. Each sets `result`, or returns false if that is undefined.

static bool give(const workspace *self, const mp_limb_t *words) {
  mpn_copyi(self->result, words, self->size);
  return true;
}

static bool give_word(const workspace *self, mp_limb_t word) {
  mpn_zero(self->result, self->size);
  self->result[0] = word;
  return true;
}

static bool add(const workspace *self) {
  mpn_add_n(self->result, self->left, self->right, self->size);
  return true;
}

static bool subtract(const workspace *self) {
  mpn_sub_n(self->result, self->left, self->right, self->size);
  return true;
}

static void multiply_by(const workspace *self, mp_limb_t *product, const mp_limb_t *factor) {
  mpn_mul_n(self->spare, product, factor, self->size);
  mpn_copyi(product, self->spare, self->size);
}

static bool multiply(const workspace *self) {
  give(self, self->left);
  multiply_by(self, self->result, self->right);
  return true;
}

// The sign that belongs in the top words is left out, since those lie past the width.
static void shift_result_down(const workspace *self, uint32_t count) {
  mp_size_t skipped = count / WORD_BITS;
  mpn_copyi(self->result, self->result + skipped, self->size - skipped);
  if (count % WORD_BITS)
    mpn_rshift(self->result, self->result, self->size, count % WORD_BITS);
}

static bool multiply_high(const workspace *self) {
  multiply(self);
  shift_result_down(self, self->width);
  return true;
}

static bool is_valid_shift(const workspace *self) {
  return used_words(self, self->right) <= 1 && self->right[0] < self->width;
}

static bool shift_right(const workspace *self) {
  if (!is_valid_shift(self))
    return false;
  give(self, self->left);
  shift_result_down(self, (uint32_t)self->right[0]);
  return true;
}

static bool shift_left(const workspace *self) {
  if (!is_valid_shift(self))
    return false;
  mp_size_t skipped = (mp_size_t)(self->right[0] / WORD_BITS);
  mpn_zero(self->result, self->size);
  mpn_copyi(self->result + skipped, self->left, self->size - skipped);
  if (self->right[0] % WORD_BITS)
    mpn_lshift(self->result, self->result, self->size, self->right[0] % WORD_BITS);
  return true;
}

// Negates a negative number, and says whether it was.
static bool take_sign(const workspace *self, mp_limb_t *words) {
  return is_negative(self, words) && mpn_neg(words, words, self->size);
}

// Divides the magnitudes, leaving the quotient in `result` and the remainder in `spare`.
static bool divide_magnitudes(const workspace *self) {
  mp_size_t divisor_size = used_words(self, self->right);
  if (!divisor_size)
    return false;
  mpn_zero(self->result, self->size);
  mpn_zero(self->spare, self->size);
  mpn_tdiv_qr(self->result, self->spare, 0, self->left, self->size, self->right, divisor_size);
  return true;
}

typedef enum rounding { TOWARD_ZERO, UPWARD, DOWNWARD } rounding;

static bool divide_rounding(const workspace *self, rounding direction) {
  bool left_is_negative = take_sign(self, self->left);
  bool is_below_zero = left_is_negative != take_sign(self, self->right);
  if (!divide_magnitudes(self))
    return false;
  if (direction == (is_below_zero ? DOWNWARD : UPWARD) && used_words(self, self->spare))
    mpn_add_1(self->result, self->result, self->size, 1);
  if (is_below_zero)
    mpn_neg(self->result, self->result, self->size);
  return !left_is_negative || result_fits(self, true); // the least number over -1 does not
}

static bool divide(const workspace *self) { return divide_rounding(self, TOWARD_ZERO); }
static bool ceil_divide(const workspace *self) { return divide_rounding(self, UPWARD); }
static bool floor_divide(const workspace *self) { return divide_rounding(self, DOWNWARD); }

static bool take_remainder(const workspace *self) {
  bool left_is_negative = take_sign(self, self->left);
  take_sign(self, self->right);
  if (!divide_magnitudes(self))
    return false;
  if (left_is_negative)
    mpn_neg(self->spare, self->spare, self->size);
  return give(self, self->spare);
}

static bool bitwise_and(const workspace *self) {
  mpn_and_n(self->result, self->left, self->right, self->size);
  return true;
}

static bool bitwise_or(const workspace *self) {
  mpn_ior_n(self->result, self->left, self->right, self->size);
  return true;
}

static bool bitwise_xor(const workspace *self) {
  mpn_xor_n(self->result, self->left, self->right, self->size);
  return true;
}

static bool maximum(const workspace *self) {
  return give(self, compare(self) == LESS ? self->right : self->left);
}

static bool minimum(const workspace *self) {
  return give(self, compare(self) == LESS ? self->left : self->right);
}

static bool absolute(const workspace *self) {
  give(self, self->left);
  take_sign(self, self->result);
  return true;
}

static bool power(const workspace *self) {
  // A negative power is a fraction, which rounds to zero, unless the base is 1 or -1.
  if (take_sign(self, self->right)) {
    absolute(self);
    uint32_t base_bits = used_bits(self, self->result);
    if (base_bits != 1)
      return base_bits != 0 && give_word(self, 0);
  }
  if (self->width > WIDEST_POWER)
    return false;
  give_word(self, 1);
  for (uint32_t bit = used_bits(self, self->right); bit-- > 0;) {
    multiply_by(self, self->result, self->result);
    if (has_bit(self->right, bit))
      multiply_by(self, self->result, self->left);
  }
  return true;
}

static bool resize(const workspace *self) { return give(self, self->left); }

static bool leading_zeros(const workspace *self) {
  return give_word(self, self->width - used_bits(self, self->left));
}

static bool trailing_zeros(const workspace *self) {
  return give_word(self, used_words(self, self->left) ? mpn_scan1(self->left, 0) : self->width);
}

static bool population(const workspace *self) {
  return give_word(self, mpn_popcount(self->left, self->size));
}

static const struct integer_operation {
  bool (*apply)(const workspace *self); // NULL for a comparison
  bool is_signed;
  uint8_t outcomes; // for which a comparison holds
} operations[TN_FLOAT_ADD] = {
    [TN_ADD] = {.apply = add},
    [TN_SUBTRACT] = {.apply = subtract},
    [TN_MULTIPLY] = {.apply = multiply},
    [TN_MULTIPLY_HIGH_SIGNED] = {.apply = multiply_high, .is_signed = true},
    [TN_MULTIPLY_HIGH_UNSIGNED] = {.apply = multiply_high},
    [TN_DIVIDE_SIGNED] = {.apply = divide, .is_signed = true},
    [TN_DIVIDE_UNSIGNED] = {.apply = divide},
    [TN_CEIL_DIVIDE_SIGNED] = {.apply = ceil_divide, .is_signed = true},
    [TN_CEIL_DIVIDE_UNSIGNED] = {.apply = ceil_divide},
    [TN_FLOOR_DIVIDE_SIGNED] = {.apply = floor_divide, .is_signed = true},
    [TN_REMAINDER_SIGNED] = {.apply = take_remainder, .is_signed = true},
    [TN_REMAINDER_UNSIGNED] = {.apply = take_remainder},
    [TN_AND] = {.apply = bitwise_and},
    [TN_OR] = {.apply = bitwise_or},
    [TN_XOR] = {.apply = bitwise_xor},
    [TN_SHIFT_LEFT] = {.apply = shift_left},
    [TN_SHIFT_RIGHT_SIGNED] = {.apply = shift_right, .is_signed = true},
    [TN_SHIFT_RIGHT_UNSIGNED] = {.apply = shift_right},
    [TN_MAX_SIGNED] = {.apply = maximum, .is_signed = true},
    [TN_MAX_UNSIGNED] = {.apply = maximum},
    [TN_MIN_SIGNED] = {.apply = minimum, .is_signed = true},
    [TN_MIN_UNSIGNED] = {.apply = minimum},
    [TN_POWER] = {.apply = power, .is_signed = true},
    [TN_RESIZE_SIGNED] = {.apply = resize, .is_signed = true},
    [TN_RESIZE_UNSIGNED] = {.apply = resize},
    [TN_ABSOLUTE] = {.apply = absolute, .is_signed = true},
    [TN_LEADING_ZEROS] = {.apply = leading_zeros},
    [TN_TRAILING_ZEROS] = {.apply = trailing_zeros},
    [TN_POPULATION] = {.apply = population},
    [TN_EQUAL] = {.outcomes = EQUAL},
    [TN_NOT_EQUAL] = {.outcomes = LESS | GREATER},
    [TN_LESS_SIGNED] = {.outcomes = LESS, .is_signed = true},
    [TN_AT_MOST_SIGNED] = {.outcomes = LESS | EQUAL, .is_signed = true},
    [TN_GREATER_SIGNED] = {.outcomes = GREATER, .is_signed = true},
    [TN_AT_LEAST_SIGNED] = {.outcomes = GREATER | EQUAL, .is_signed = true},
    [TN_LESS_UNSIGNED] = {.outcomes = LESS},
    [TN_AT_MOST_UNSIGNED] = {.outcomes = LESS | EQUAL},
    [TN_GREATER_UNSIGNED] = {.outcomes = GREATER},
    [TN_AT_LEAST_UNSIGNED] = {.outcomes = GREATER | EQUAL},
};

tn_attr compute_integer(tn_operation operation, tn_attr left, tn_attr right, tn_type type) {
  const struct integer_operation *entry = &operations[operation];
  tn_type_kind kind = tn_type_kind_of(type);
  if (!tn_attr_is(left, TN_ATTR_INTEGER) || (kind != TN_TYPE_INTEGER && kind != TN_TYPE_INDEX))
    return NULL;
  workspace space;
  open_workspace(&space, left, right, entry->is_signed, tn_type_width(type));
  bool is_defined = entry->outcomes ? give_word(&space, (compare(&space) & entry->outcomes) != 0)
                                    : entry->apply && entry->apply(&space);
  tn_attr result = is_defined ? tn_number_attr(type, space.result) : NULL;
  close_workspace(&space);
  return result;
}

bool integer_wraps(tn_operation operation, tn_attr left, tn_attr right, bool is_signed) {
  if (!tn_attr_is(left, TN_ATTR_INTEGER) || operation >= TN_POWER)
    return true;
  workspace space;
  open_workspace(&space, left, right, is_signed, 0);
  bool fits = operations[operation].apply(&space) && result_fits(&space, is_signed);
  close_workspace(&space);
  return !fits;
}

tn_number_facts integer_facts(tn_attr number) {
  uint32_t width = tn_type_width(tn_attr_type(number));
  if (width == 0)
    return TN_IS_ZERO;
  const uint64_t *words = tn_number_attr_words(number);
  mp_bitcnt_t ones = mpn_popcount(words, words_for(width));
  bool has_sign = has_bit(words, width - 1);
  return (ones == 0 ? TN_IS_ZERO : 0) | (ones == 1 && words[0] == 1 ? TN_IS_ONE : 0) |
         (has_sign ? TN_IS_NEGATIVE : 0) | (ones == width ? TN_IS_ALL_ONES : 0) |
         (has_sign && ones == 1 ? TN_IS_SIGNED_MIN : 0) |
         (!has_sign && ones == width - 1 ? TN_IS_SIGNED_MAX : 0);
}
