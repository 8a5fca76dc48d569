// Arithmetic on constants, against the machine's own and against identities.
#include <math.h>

#include "testing.h"

enum { ROUNDS = 300 };

typedef __int128 exact;

static tn_attr apply(tn_operation operation, tn_attr left, tn_attr right) {
  return tn_compute(operation, TN_ATTRS(left, right), tn_attr_type(left));
}

static tn_attr convert(tn_operation operation, tn_attr number, tn_type type) {
  return tn_compute(operation, TN_ATTRS(number), type);
}

static bool holds(tn_operation operation, tn_attr left, tn_attr right) {
  tn_type i1 = tn_integer_type(tn_attr_context(left), 1);
  return tn_integer_attr_unsigned(tn_compute(operation, TN_ATTRS(left, right), i1));
}

// Each word is often all zeros, all ones or small, since that is where carries go wrong.
static tn_attr random_number(tn_type type, uint64_t *seed) {
  uint64_t words[8];
  for (size_t i = 0; i < TN_COUNT(words); i++) {
    uint64_t any = next_random(seed);
    const uint64_t choices[] = {0, UINT64_MAX, any % 70, (uint64_t)1 << any % 64, any, any, any};
    words[i] = choices[next_random(seed) % TN_COUNT(choices)];
  }
  return tn_number_attr(type, words);
}

// ---- Integers

static void expect_integer(tn_operation operation, tn_attr left, tn_attr right, bool is_defined,
                           exact value) {
  tn_attr wanted = is_defined ? tn_integer_attr(tn_attr_type(left), (int64_t)value) : NULL;
  if (apply(operation, left, right) != wanted)
    ck_abort_msg("operation %d of %s and %s", operation, tn_attr_text(left), tn_attr_text(right));
}

static void check_divisions(tn_attr x, tn_attr y, exact limit) {
  exact a = tn_integer_attr_value(x), b = tn_integer_attr_value(y);
  exact ua = tn_integer_attr_unsigned(x), ub = tn_integer_attr_unsigned(y);
  bool is_defined = b && ub;
  if (!is_defined)
    b = ub = 1;
  bool fits = is_defined && a / b < limit, is_negative = (a < 0) != (b < 0);
  expect_integer(TN_DIVIDE_SIGNED, x, y, fits, a / b);
  expect_integer(TN_CEIL_DIVIDE_SIGNED, x, y, fits, a / b + (a % b && !is_negative));
  expect_integer(TN_FLOOR_DIVIDE_SIGNED, x, y, fits, a / b - (a % b && is_negative));
  expect_integer(TN_REMAINDER_SIGNED, x, y, is_defined, a % b);
  expect_integer(TN_DIVIDE_UNSIGNED, x, y, is_defined, ua / ub);
  expect_integer(TN_CEIL_DIVIDE_UNSIGNED, x, y, is_defined, (ua + ub - 1) / ub);
  expect_integer(TN_REMAINDER_UNSIGNED, x, y, is_defined, ua % ub);
}

static const uint32_t narrow_widths[] = {1, 2, 3, 8, 31, 32, 63, 64};

TEST_LOOP(narrow_integers_agree_with_exact_arithmetic, TN_COUNT(narrow_widths)) {
  uint32_t width = narrow_widths[_i];
  tn_type type = tn_integer_type(test_context(), width);
  exact limit = (exact)1 << (width - 1);
  uint64_t seed = width;
  for (int round = 0; round < ROUNDS; round++) {
    tn_attr x = random_number(type, &seed), y = random_number(type, &seed);
    exact a = tn_integer_attr_value(x), b = tn_integer_attr_value(y);
    unsigned __int128 ua = tn_integer_attr_unsigned(x), ub = tn_integer_attr_unsigned(y);
    unsigned count = ub < width ? (unsigned)ub : 0;
    expect_integer(TN_ADD, x, y, true, a + b);
    expect_integer(TN_SUBTRACT, x, y, true, a - b);
    expect_integer(TN_MULTIPLY, x, y, true, a * b);
    expect_integer(TN_MULTIPLY_HIGH_SIGNED, x, y, true, a * b >> width);
    expect_integer(TN_MULTIPLY_HIGH_UNSIGNED, x, y, true, (exact)(ua * ub >> width));
    expect_integer(TN_SHIFT_LEFT, x, y, ub < width, (exact)(ua << count));
    expect_integer(TN_SHIFT_RIGHT_SIGNED, x, y, ub < width, a >> count);
    expect_integer(TN_SHIFT_RIGHT_UNSIGNED, x, y, ub < width, (exact)(ua >> count));
    expect_integer(TN_MAX_SIGNED, x, y, true, a > b ? a : b);
    expect_integer(TN_MIN_UNSIGNED, x, y, true, ua < ub ? a : b);
    check_divisions(x, y, limit);
    ck_assert(holds(TN_LESS_SIGNED, x, y) == (a < b));
    ck_assert(holds(TN_AT_LEAST_UNSIGNED, x, y) == (ua >= ub));
    ck_assert(tn_wraps(TN_MULTIPLY, x, y, TN_SIGNED) == (a * b < -limit || a * b >= limit));
    ck_assert(tn_wraps(TN_ADD, x, y, TN_UNSIGNED) == ((ua + ub) >> width != 0));
    ck_assert(tn_wraps(TN_SUBTRACT, x, y, TN_UNSIGNED) == (ua < ub));
  }
}

static const uint32_t wide_widths[] = {65, 128, 129, 200, 256};

TEST_LOOP(wide_integers_meet_the_identities, TN_COUNT(wide_widths)) {
  uint32_t width = wide_widths[_i];
  tn_type type = tn_integer_type(test_context(), width);
  tn_type twice = tn_integer_type(tn_type_context(type), 2 * width);
  uint64_t seed = width;
  for (int round = 0; round < ROUNDS; round++) {
    tn_attr x = random_number(type, &seed), y = random_number(type, &seed);
    ck_assert(apply(TN_SUBTRACT, apply(TN_ADD, x, y), y) == x);
    tn_attr quotient = apply(TN_DIVIDE_SIGNED, x, y), rest = apply(TN_REMAINDER_SIGNED, x, y);
    ck_assert(!quotient || apply(TN_ADD, apply(TN_MULTIPLY, quotient, y), rest) == x);

    tn_attr product = apply(TN_MULTIPLY, convert(TN_RESIZE_SIGNED, x, twice),
                            convert(TN_RESIZE_SIGNED, y, twice));
    tn_attr high = apply(TN_SHIFT_RIGHT_UNSIGNED, product, tn_integer_attr(twice, width));
    ck_assert(convert(TN_RESIZE_UNSIGNED, high, type) == apply(TN_MULTIPLY_HIGH_SIGNED, x, y));

    tn_attr count = tn_integer_attr(type, (int64_t)(next_random(&seed) % (width - 1)));
    tn_attr power = apply(TN_POWER, tn_integer_attr(type, 2), count);
    ck_assert(apply(TN_SHIFT_LEFT, x, count) == apply(TN_MULTIPLY, x, power));
    ck_assert(apply(TN_SHIFT_RIGHT_SIGNED, x, count) == apply(TN_FLOOR_DIVIDE_SIGNED, x, power));
    ck_assert(convert(TN_TRAILING_ZEROS, power, type) == count);
  }
}

// ---- Floats

static void expect_float(tn_attr result, tn_type type, double value) {
  if (isnan(value) ? !(tn_facts_of(result) & TN_IS_NAN) : result != tn_float_attr(type, value))
    ck_abort_msg("got %s, not %a", result ? tn_attr_text(result) : "nothing", value);
}

// A double has over twice the precision of the others, so rounding through it is harmless.
static const char *const float_names[] = {"f64", "f32", "f16", "bf16", "f8E5M2"};

TEST_LOOP(floats_agree_with_the_machine, TN_COUNT(float_names)) {
  tn_type type = tn_float_type(test_context(), float_names[_i]);
  uint64_t seed = (uint64_t)_i;
  for (int round = 0; round < 2 * ROUNDS; round++) {
    tn_attr x = random_number(type, &seed), y = random_number(type, &seed);
    double ratio = (double)(next_random(&seed) % 999) / 97 - 5;
    if (round % 2) // numbers of one size, so that sums round and cancel
      y = tn_float_attr(type, tn_float_attr_value(x) * ratio);
    double a = tn_float_attr_value(x), b = tn_float_attr_value(y);
    expect_float(apply(TN_FLOAT_ADD, x, y), type, a + b);
    expect_float(apply(TN_FLOAT_SUBTRACT, x, y), type, a - b);
    expect_float(apply(TN_FLOAT_MULTIPLY, x, y), type, a * b);
    expect_float(apply(TN_FLOAT_DIVIDE, x, y), type, a / b);
    expect_float(apply(TN_FLOAT_REMAINDER, x, y), type, fmod(a, b));
    expect_float(convert(TN_FLOAT_CEIL, x, type), type, ceil(a));
    expect_float(convert(TN_FLOAT_FLOOR, x, type), type, floor(a));
    expect_float(convert(TN_FLOAT_TRUNCATE, x, type), type, trunc(a));
    expect_float(convert(TN_FLOAT_ROUND_EVEN, x, type), type, nearbyint(a));
    // The predicates from `oeq` to `one` come again, 7 places on, as those that hold for NaNs too.
    const bool ordered[] = {a == b, a > b, a >= b, a < b, a <= b, islessgreater(a, b)};
    for (unsigned i = 0; i < TN_COUNT(ordered); i++) {
      ck_assert(holds(TN_FLOAT_COMPARE + 1 + i, x, y) == ordered[i]);
      ck_assert(holds(TN_FLOAT_COMPARE + 8 + i, x, y) == (ordered[i] || isunordered(a, b)));
    }
  }
}

TEST(conversions_agree_with_the_machine) {
  tn_context *context = test_context();
  tn_type i64 = tn_integer_type(context, 64), i8 = tn_integer_type(context, 8);
  tn_type f32 = tn_float_type(context, "f32"), f64 = tn_float_type(context, "f64");
  uint64_t seed = 1;
  for (int round = 0; round < 4 * ROUNDS; round++) {
    tn_attr x = random_number(i64, &seed);
    expect_float(convert(TN_SIGNED_TO_FLOAT, x, f32), f32, (float)tn_integer_attr_value(x));
    expect_float(convert(TN_UNSIGNED_TO_FLOAT, x, f64), f64, (double)tn_integer_attr_unsigned(x));
  }
  for (int quarters = -1100; quarters < 1100; quarters++) {
    double value = quarters / 4.0;
    tn_attr x = tn_float_attr(f32, value), whole = tn_integer_attr(i8, quarters / 4);
    ck_assert(convert(TN_FLOAT_TO_SIGNED, x, i8) == (value > -129 && value < 128 ? whole : NULL));
    ck_assert(convert(TN_FLOAT_TO_UNSIGNED, x, i8) == (value > -1 && value < 256 ? whole : NULL));
  }
}

static const struct {
  tn_operation operation;
  const char *left, *right, *type, *result;
} examples[] = {
    {TN_FLOAT_MAXIMUM, "-0.0 : f32", "0.0 : f32", "f32", "0.0 : f32"},
    {TN_FLOAT_MINIMUM, "0.0 : f32", "-0.0 : f32", "f32", "-0.0 : f32"},
    {TN_FLOAT_MAXIMUM, "1.0 : f32", "0x7F800001 : f32", "f32", "0x7FC00001 : f32"},
    {TN_FLOAT_MAX_NUMBER, "0x7FC00000 : f32", "1.0 : f32", "f32", "1.0 : f32"},
    {TN_FLOAT_DIVIDE, "1.0 : f128", "3.0 : f128", "f128",
     "0x3FFD5555555555555555555555555555 : f128"},
    {TN_FLOAT_DIVIDE, "1.0 : f80", "3.0 : f80", "f80", "0x3FFDAAAAAAAAAAAAAAAB : f80"},
    {TN_FLOAT_DIVIDE, "1.0 : f4E2M1FN", "0.0 : f4E2M1FN", "f4E2M1FN", NULL},
    {TN_FLOAT_NEGATE, "0.0 : f8E4M3FNUZ", NULL, "f8E4M3FNUZ", "0.0 : f8E4M3FNUZ"},
    {TN_FLOAT_NEGATE, "1.0 : f8E8M0FNU", NULL, "f8E8M0FNU", NULL},
    {TN_FLOAT_ROUND, "-2.5 : f32", NULL, "f32", "-3.0 : f32"},
    {TN_FLOAT_RESIZE_EXACTLY, "0.1 : f64", NULL, "f32", NULL},
    {TN_FLOAT_RESIZE_EXACTLY, "0xFF800000 : f32", NULL, "f16", "0xFC00 : f16"},
    {TN_FLOAT_TO_SIGNED, "-1.0e20 : f64", NULL, "i128", "-100000000000000000000 : i128"},
    {TN_SIGNED_TO_FLOAT, "true", NULL, "f32", "-1.0 : f32"},
    {TN_POWER, "-1 : i8", "-3 : i8", "i8", "-1 : i8"},
    {TN_POWER, "0 : i8", "-3 : i8", "i8", NULL},
    {TN_ADD, "dense<[1, 2]> : vector<2xi8>", "dense<127> : vector<2xi8>", "vector<2xi8>",
     "dense<[-128, -127]> : vector<2xi8>"},
    {TN_DIVIDE_SIGNED, "dense<4> : vector<2xi8>", "dense<[1, 0]> : vector<2xi8>", "vector<2xi8>",
     NULL},
    {TN_ADD, "1 : i8", "1.0 : f32", "i8", NULL},
};

TEST_LOOP(edge_cases_have_their_known_results, TN_COUNT(examples)) {
  tn_context *context = test_context();
  const char *right = examples[_i].right, *wanted = examples[_i].result;
  const tn_attr operands[] = {tn_attr_from_text(context, examples[_i].left),
                              right ? tn_attr_from_text(context, right) : NULL};
  tn_attr result = tn_compute(examples[_i].operation, (tn_attrs){operands, right ? 2 : 1},
                              tn_type_from_text(context, examples[_i].type));
  ck_assert_pstr_eq(result ? tn_attr_text(result) : NULL,
                    wanted ? tn_attr_text(tn_attr_from_text(context, wanted)) : NULL);
}
