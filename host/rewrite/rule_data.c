// Between the data that rules compute with and the attributes of the IR.
#include <math.h>

#include <tenon/numbers.h>

#include "rewrite/rule_expression.h"

enum { WORD_BITS = 64, EXACT_BITS = 128 };

// ---- Numbers

datum attr_datum(tn_attr attr) {
  datum other = {.kind = DATUM_ATTR, .attr = attr};
  if (!tn_attr_is(attr, TN_ATTR_INTEGER))
    return other;
  tn_type type = tn_attr_type(attr);
  uint32_t width = tn_type_width(type);
  bool is_unsigned =
      tn_type_kind_of(type) == TN_TYPE_INTEGER && tn_integer_type_signedness(type) == TN_UNSIGNED;
  if (!width)
    return (datum){.kind = DATUM_INTEGER, .attr = attr};
  const uint64_t *words = tn_number_attr_words(attr);
  unsigned spare = width < EXACT_BITS && !is_unsigned ? EXACT_BITS - width : 0;
  exact_bits low = (exact_bits)(width > WORD_BITS ? words[1] : 0) << WORD_BITS | words[0];
  datum number = integer_datum((exact)(low << spare) >> spare);
  if ((is_unsigned && number.integer < 0) ||
      (width > EXACT_BITS && datum_constant(&number, type) != attr))
    return other;
  number.attr = attr;
  return number;
}

tn_type datum_type(const datum *self) {
  if (self->value)
    return self->value->type;
  if (!self->attr)
    return NULL;
  return node_is_type(attr_node(self->attr)) ? tn_type_attr_value(self->attr)
                                             : tn_attr_type(self->attr);
}

static tn_attr integer_of_type(exact value, tn_type type) {
  uint32_t width = tn_type_width(type);
  if (width <= WORD_BITS || value == (int64_t)value)
    return tn_integer_attr(type, (int64_t)value);
  size_t count = (width + WORD_BITS - 1) / WORD_BITS;
  uint64_t *words = NEW_ARRAY(uint64_t, count);
  for (size_t i = 0; i < count; i++)
    words[i] = (uint64_t)(value >> MIN(i * WORD_BITS, EXACT_BITS - 1));
  tn_attr number = tn_number_attr(type, words);
  tn_free(words);
  return number;
}

// NULL if the float would not be that very integer.
static tn_attr float_of_integer(exact value, tn_type type) {
  tn_type wide = tn_integer_type(tn_type_context(type), EXACT_BITS);
  tn_attr integer = integer_of_type(value, wide);
  tn_attr number = tn_compute(TN_SIGNED_TO_FLOAT, TN_ATTRS(integer), type);
  return tn_compute(TN_FLOAT_TO_SIGNED, TN_ATTRS(number), wide) == integer ? number : NULL;
}

static tn_attr number_of_type(const datum *self, tn_type type) {
  tn_type_kind kind = tn_type_kind_of(type);
  if (self->kind == DATUM_INTEGER && (kind == TN_TYPE_INTEGER || kind == TN_TYPE_INDEX))
    return integer_of_type(self->integer, type);
  if (self->attr && tn_attr_type(self->attr) == type)
    return self->attr;
  if (kind != TN_TYPE_FLOAT)
    return NULL;
  if (self->kind == DATUM_INTEGER)
    return float_of_integer(self->integer, type);
  if (self->kind == DATUM_REAL)
    return tn_float_attr(type, self->real);
  return tn_attr_is(self->attr, TN_ATTR_FLOAT)
             ? tn_compute(TN_FLOAT_RESIZE_EXACTLY, TN_ATTRS(self->attr), type)
             : NULL;
}

static bool is_number(tn_attr attr) {
  return tn_attr_is(attr, TN_ATTR_INTEGER) || tn_attr_is(attr, TN_ATTR_FLOAT);
}

tn_attr datum_constant(const datum *self, tn_type type) {
  if (self->kind == DATUM_ATTR && !is_number(self->attr))
    return self->attr;
  tn_attr number = number_of_type(self, tn_type_element(type));
  return number ? tn_splat(type, number) : NULL;
}

// ---- Comparing

static bool packs_equal(tn_values left, tn_values right) {
  for (size_t i = 0; left.count == right.count && i < left.count; i++)
    if (left.items[i] != right.items[i])
      return false;
  return left.count == right.count;
}

static bool is_typed_float(const datum *self) { return tn_attr_is(self->attr, TN_ATTR_FLOAT); }

bool datums_equal(const datum *left, const datum *right) {
  if (left->kind != right->kind) {
    const datum *typed = is_typed_float(left) ? left : right, *plain = typed == left ? right : left;
    return is_typed_float(typed) && number_of_type(plain, tn_attr_type(typed->attr)) == typed->attr;
  }
  switch (left->kind) {
  case DATUM_INTEGER:
    return left->integer == right->integer;
  case DATUM_REAL:
    return left->real == right->real && !signbit(left->real) == !signbit(right->real);
  case DATUM_ATTR:
    return left->attr == right->attr;
  case DATUM_VALUE:
    return left->value == right->value;
  case DATUM_PACK:
    return packs_equal(left->pack, right->pack);
  default:
    return false;
  }
}

bool constant_matches(const datum *constant, const datum *wanted) {
  if (constant->kind != DATUM_INTEGER || wanted->kind != DATUM_INTEGER || constant->integer >= 0 ||
      wanted->integer < 0)
    return datums_equal(constant, wanted);
  uint32_t width = tn_type_width(tn_attr_type(constant->attr));
  return width < EXACT_BITS &&
         (exact_bits)wanted->integer - (exact_bits)constant->integer == (exact_bits)1 << width;
}

// ---- Attributes of ops

rule_attribute attribute_of_field(const field *slot) {
  const constraint *rule = leading_constraint(slot->constraint);
  rule_attribute self = {.name = slot->name.data,
                         .field = slot,
                         .type = rule->kind == IS_NUMBER ? rule->only_type : NULL,
                         .is_unit = constraint_is_unit(rule)};
  if (rule->kind == IS_DATA) {
    const schema *wrapper =
        schema_named(tn_attr_context(slot->name_attr), SCHEMA_ATTR, rule->data_name);
    if (wrapper && !wrapper->error && wrapper->fields[FIELD_ATTR].count == 1) {
      rule = leading_constraint(wrapper->fields[FIELD_ATTR].items->constraint);
      self.wrapper = rule->kind == IS_ENUM ? wrapper : NULL;
    }
  }
  self.cases = rule->kind == IS_ENUM ? rule->enumeration : NULL;
  return self;
}

datum attribute_read(const rule_attribute *self, const tn_op *op) {
  const field *slot = self->field;
  tn_attr attr = slot ? node_attrs(op->properties)[slot->position] : tn_op_attr(op, self->name);
  if (!attr && slot)
    attr = slot->default_value;
  if (self->is_unit || (!attr && self->cases && self->cases->separator))
    return integer_datum(attr != NULL);
  tn_attr number = attr && self->wrapper ? node_attrs(attr_node(attr))[0] : attr;
  if (!tn_attr_is(number, TN_ATTR_INTEGER) ||
      !(self->cases || tn_type_is_signless(tn_attr_type(number), 1)))
    return attr_datum(attr);
  return (datum){.kind = DATUM_INTEGER, .attr = attr, .integer = tn_integer_attr_unsigned(number)};
}

static bool encode_case(const rule_attribute *self, exact value, tn_attr *attr) {
  const enumeration *cases = self->cases;
  if (!value && cases->separator && self->field->arity == FIELD_OPTIONAL) {
    *attr = NULL;
    return true;
  }
  tn_attr number = tn_integer_attr(cases->type, (int64_t)value);
  const field *holder = self->wrapper ? self->wrapper->fields[FIELD_ATTR].items : self->field;
  if (tn_integer_attr_unsigned(number) != value ||
      !constraint_accepts(holder->constraint, attr_node(number)))
    return false;
  *attr = self->wrapper ? node_attr(data_create(self->wrapper, &number, NULL)) : number;
  return *attr;
}

bool attribute_encode(const rule_attribute *self, tn_context *context, const datum *given,
                      tn_attr *attr) {
  *attr = given->attr;
  bool is_integer = given->kind == DATUM_INTEGER;
  if (is_integer && self->is_unit) {
    *attr = given->integer ? tn_unit_attr(context) : NULL;
    return true;
  }
  if (is_integer && self->cases)
    return encode_case(self, given->integer, attr);
  if (!is_integer && given->kind != DATUM_REAL)
    return given->kind == DATUM_ATTR;
  if (self->type || !given->attr)
    *attr = number_of_type(given, self->type   ? self->type
                                  : is_integer ? tn_integer_type(context, WORD_BITS)
                                               : tn_float_type(context, "f64"));
  if (!*attr || !is_integer || *attr == given->attr)
    return *attr;
  datum made = attr_datum(*attr);
  return constant_matches(&made, given);
}
