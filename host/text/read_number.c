// Reads integers and floats of any width.
#include <gmp.h>
#include <inttypes.h>

#include "ir/floats.h"
#include "text/builtin_syntax.h"

// ---- Literals

// The end of a float's fraction and exponent, from its point.
static const char *skip_fraction(const char *point) {
  const char *at = skip_while(point + 1, CHAR_DIGIT);
  if (*at != 'e' && *at != 'E')
    return at;
  const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
  return char_is(*digits, CHAR_DIGIT) ? skip_while(digits, CHAR_DIGIT) : at;
}

bool read_number_literal(tn_parser *parser, number_literal *literal) {
  *literal = (number_literal){.start = parser->cursor};
  literal->is_negative = accept_char(parser, '-');
  const char *start = parser->cursor, *end = skip_while(start, CHAR_DIGIT);
  if (UNLIKELY(start == end)) {
    literal->form = LITERAL_TRUTH;
    literal->digits = peek_word(parser);
    return (!literal->is_negative && (tn_accept(parser, "true") || tn_accept(parser, "false"))) ||
           fail_expected(parser, "a number");
  }
  if (*end == '.') {
    literal->form = LITERAL_FLOAT;
    end = skip_fraction(end);
  } else if (start[0] == '0' && start[1] == 'x' && char_is(start[2], CHAR_HEX)) {
    literal->form = LITERAL_HEX;
    start += 2;
    end = skip_while(start, CHAR_HEX);
  }
  literal->digits = (tn_string){start, (size_t)(end - start)};
  advance_to(parser, end);
  return true;
}

// ---- Integers

static unsigned base_of(const number_literal *literal) {
  return literal->form == LITERAL_HEX ? 16 : 10;
}

// False if the digits need more than a word.
static bool word_value(const number_literal *literal, uint64_t *word) {
  uint64_t value = 0, base = base_of(literal);
  for (size_t i = 0; i < literal->digits.size; i++)
    if (__builtin_mul_overflow(value, base, &value) ||
        __builtin_add_overflow(value, hex_value(literal->digits.data[i]), &value))
      return false;
  *word = value;
  return true;
}

// False if the digits need more than `width` bits.
static bool read_magnitude(const number_literal *literal, uint32_t width, number *value) {
  if (value->count > 1)
    memset(value->words, 0, value->count * sizeof(uint64_t));
  if (LIKELY(word_value(literal, value->words)))
    return width >= 64 || value->words[0] >> width == 0;
  if (width <= 64)
    return false;
  char *digits = copy_string(literal->digits);
  mpz_t wide;
  mpz_init_set_str(wide, digits, (int)base_of(literal));
  bool fits = mpz_sizeinbase(wide, 2) <= width;
  if (fits)
    mpz_export(value->words, NULL, -1, sizeof(uint64_t), 0, 0, wide);
  mpz_clear(wide);
  tn_free(digits);
  return fits;
}

// A signless integer may be written as either a signed or an unsigned one.
static bool integer_fits(const number_literal *literal, const node *type, number *value) {
  uint32_t width = scalar_of(type).width;
  if (!read_magnitude(literal, width, value))
    return false;
  if (literal->is_negative)
    number_negate(value, width);
  bool has_sign_bit = number_has_sign_bit(value->words, width);
  if (literal->is_negative)
    return has_sign_bit;
  return !has_sign_bit || (scalar_of(type).variant != TN_SIGNED && !node_is(type, TN_TYPE_INDEX));
}

static const char *integer_problem(const number_literal *literal, const node *type, number *value) {
  if (literal->form == LITERAL_FLOAT)
    return "a float is not a value of";
  if (literal->form == LITERAL_TRUTH) {
    value->words[0] = *literal->digits.data == 't';
    return is_bit_type(type) ? NULL : "'true' and 'false' are not values of";
  }
  if (literal->is_negative && scalar_of(type).variant == TN_UNSIGNED)
    return "a negative integer is not a value of";
  return integer_fits(literal, type, value) ? NULL : "integer constant out of range for";
}

bool read_natural(tn_parser *parser, const char *what, uint64_t limit, uint64_t *value) {
  number_literal literal;
  if (!char_is(*parser->cursor, CHAR_DIGIT) || !read_number_literal(parser, &literal))
    return fail_expected(parser, what);
  if (literal.form == LITERAL_FLOAT)
    return fail_at(parser, literal.start, "expected %s, found a float", what);
  return (word_value(&literal, value) && *value <= limit) ||
         fail_at(parser, literal.start, "this integer can be at most %" PRIu64, limit);
}

// ---- Any number

static const char *float_problem(const number_literal *literal, const node *type, number *value) {
  const float_format *format = float_format_of(type);
  if (literal->form == LITERAL_FLOAT) {
    float_bits bits = float_from_decimal(format, literal->digits.data, literal->is_negative);
    memcpy(value->words, &bits, value->count * sizeof(uint64_t));
    return NULL;
  }
  if (literal->form != LITERAL_HEX)
    return "write a number with a point, or its bits in hexadecimal, for";
  if (literal->is_negative)
    return "the sign must be among the hexadecimal bits of";
  return read_magnitude(literal, format->width, value) ? NULL : "too many bits for";
}

bool convert_literal(tn_parser *parser, const number_literal *literal, const node *type,
                     number *value) {
  const char *problem = node_is(type, TN_TYPE_FLOAT) ? float_problem(literal, type, value)
                                                     : integer_problem(literal, type, value);
  return !problem ||
         fail_at(parser, literal->start, "%s type '%s'", problem, tn_type_text(node_type(type)));
}

const node *read_number(tn_parser *parser, tn_type type) {
  number_literal literal;
  if (!read_number_literal(parser, &literal))
    return NULL;
  if (!type)
    type = accept_char(parser, ':')        ? tn_parse_type(parser)
           : literal.form == LITERAL_FLOAT ? tn_float_type(parser->context, "f64")
                                           : tn_integer_type(parser->context, 64);
  if (!type)
    return NULL;
  if (!is_scalar_type(type_node(type)))
    return REFUSE(parser, literal.start, "a number is not a value of type '%s'",
                  tn_type_text(type));
  number value;
  number_init(&value, type_node(type));
  bool ok = convert_literal(parser, &literal, type_node(type), &value);
  tn_attr read = ok ? tn_number_attr(type, value.words) : NULL;
  number_release(&value);
  return attr_node(read);
}
