#include "elementwise.h"

// ---- Making ops

// The bits of an attribute that holds an enum or flags, bare or in a dialect's attribute.
static int64_t bits_of(tn_attr attr) {
  if (tn_attr_is(attr, TN_ATTR_DIALECT))
    attr = tn_attr_parameters(attr).items[0];
  return attr ? tn_integer_attr_value(attr) : 0;
}

static tn_attr integer_of(const row *self, uint32_t width, int64_t value) {
  return tn_integer_attr(tn_integer_type(tn_op_context(self->op), width), value);
}

// The flags of arith are those of llvm, but `reassoc` is the lowest bit in one and the highest in
// the other.
static tn_attr fastmath_flags(const row *self, int64_t bits) {
  return tn_dialect_attr(tn_op_context(self->op), "llvm.fastmath",
                         TN_ATTRS(integer_of(self, 32, bits >> 1 | (bits & 1) << 6)));
}

tn_value *emit_like(const row *self, const char *name, tn_values operands, tn_settings attrs) {
  TN_VECTOR(tn_setting) all = {0};
  tn_attr discardable = tn_op_discardable_attrs(self->op);
  tn_named_attrs entries =
      discardable ? tn_dictionary_attr_entries(discardable) : (tn_named_attrs){0};
  TN_FOR_EACH (entry, entries)
    TN_PUSH(all, (tn_setting){tn_string_attr_value(entry->name).data, entry->value});
  TN_FOR_EACH (attr, attrs)
    TN_PUSH(all, *attr);

  // Flags are told by their kind, which is quicker than asking for each by name.
  tn_attr properties = tn_op_properties(self->op);
  tn_attrs values = properties ? tn_attr_children(properties) : (tn_attrs){0};
  TN_FOR_EACH (value, values) {
    if (tn_attr_is(*value, TN_ATTR_UNIT))
      TN_PUSH(all, (tn_setting){"isExact", *value});
    else if (!tn_attr_is(*value, TN_ATTR_DIALECT) || !bits_of(*value))
      continue;
    else if (tn_attr_is_named(*value, "arith.overflow"))
      TN_PUSH(all, (tn_setting){"overflowFlags", integer_of(self, 32, bits_of(*value))});
    else if (tn_attr_is_named(*value, "arith.fastmath"))
      TN_PUSH(all, (tn_setting){"fastmathFlags", fastmath_flags(self, bits_of(*value))});
  }
  tn_value *result = TN_CREATE_VALUE(self->rewriter, name, .operands = operands,
                                     .results = {self->types, 1}, .attrs = TN_AS(tn_settings, all));
  TN_RELEASE(all);
  return result;
}

tn_value *emit_binary(const row *self, const char *name, tn_value *left, tn_value *right) {
  return TN_CREATE_VALUE(self->rewriter, name, .operands = TN_VALUES(left, right),
                         .results = TN_TYPES(tn_value_type(left)));
}

tn_value *emit_cast(const row *self, const char *name, tn_value *value, tn_type type) {
  return TN_CREATE_VALUE(self->rewriter, name, .operands = TN_VALUES(value),
                         .results = TN_TYPES(type));
}

tn_value *emit_splat(const row *self, tn_type type, tn_attr number) {
  return TN_CREATE_VALUE(self->rewriter, "llvm.mlir.constant", .results = TN_TYPES(type),
                         .attrs = TN_SETTINGS({"value", tn_splat(type, number)}));
}

// ---- Builders

tn_value *build_pair(row *self) {
  row whole = *self;
  whole.types[0] = struct_type(self->rewriter, (tn_types){self->types, 2});
  tn_value *pair = emit_like(&whole, self->recipe->name, self->operands, (tn_settings){0});
  tn_value *first = extract(self->rewriter, pair, TN_INTEGERS(0));
  self->second_result = extract(self->rewriter, pair, TN_INTEGERS(1));
  return first;
}

tn_value *build_resize(row *self) {
  tn_value *source = self->operands.items[0];
  uint32_t from = tn_type_width(tn_type_element(tn_value_type(source)));
  uint32_t to = tn_type_width(tn_type_element(self->types[0]));
  if (tn_type_kind_of(tn_op_operand_type(self->op, 0)) == TN_TYPE_MEMREF) {
    tn_decline(self->rewriter, "the elements of a memref cannot be resized in place");
    return NULL;
  }
  if (from == to)
    return source;
  return emit_cast(self, from < to ? self->recipe->name : "llvm.trunc", source, self->types[0]);
}

// All three dialects number their predicates alike.
tn_value *build_comparison(row *self) {
  tn_attr predicate = integer_of(self, 64, bits_of(tn_op_property(self->op, 0)));
  return emit_like(self, self->recipe->name, self->operands, TN_SETTINGS({"predicate", predicate}));
}

enum { NOT_EQUAL = 1, LESS = 2, AT_LEAST = 5 };

static tn_value *compare(const row *self, int64_t predicate, tn_value *left, tn_value *right) {
  return TN_CREATE_VALUE(self->rewriter, "llvm.icmp", .operands = TN_VALUES(left, right),
                         .attrs = TN_SETTINGS({"predicate", integer_of(self, 64, predicate)}));
}

// An inexact quotient takes one step if it was rounded the other way, which its sign tells.
tn_value *build_rounded_division(row *self) {
  tn_value *dividend = self->operands.items[0], *divisor = self->operands.items[1];
  tn_type type = self->types[0], element = tn_type_element(type);
  int64_t direction = self->recipe->number;
  tn_value *quotient = emit_binary(self, self->recipe->name, dividend, divisor);
  tn_value *must_step =
      compare(self, NOT_EQUAL, dividend, emit_binary(self, "llvm.mul", quotient, divisor));
  if (strcmp(self->recipe->name, "llvm.sdiv") == 0) {
    tn_value *zero = emit_splat(self, type, tn_integer_attr(element, 0));
    tn_value *signs = emit_binary(self, "llvm.xor", dividend, divisor);
    tn_value *went_other_way = compare(self, direction > 0 ? AT_LEAST : LESS, signs, zero);
    must_step = emit_binary(self, "llvm.and", must_step, went_other_way);
  }
  tn_value *step = emit_splat(self, type, tn_integer_attr(element, direction));
  tn_value *stepped = emit_binary(self, "llvm.add", quotient, step);
  return emit_like(self, "llvm.select", TN_VALUES(must_step, stepped, quotient), (tn_settings){0});
}

// ---- Rows

// The dimensions of a vector that become arrays.
static tn_integers outer_shape(tn_type type) {
  if (tn_type_kind_of(type) != TN_TYPE_VECTOR)
    return (tn_integers){0};
  tn_integers shape = tn_type_shape(type);
  return (tn_integers){shape.items, shape.count ? shape.count - 1 : 0};
}

// What one row of a value of this unconverted type becomes.
static tn_type row_type(tn_rewriter *rewriter, tn_type type) {
  size_t last = outer_shape(type).count;
  if (last) {
    bool is_scalable = tn_vector_type_is_scalable(type, last);
    type = tn_vector_type(TN_INTEGERS(tn_type_shape(type).items[last]), &is_scalable,
                          tn_type_element(type));
  }
  return tn_converted_type(rewriter, type);
}

static bool has_foreign_floats(tn_rewriter *rewriter, tn_values values) {
  TN_FOR_EACH (value, values) {
    tn_type element = tn_type_element(tn_value_type(*value));
    if (tn_type_kind_of(element) == TN_TYPE_FLOAT &&
        tn_converted_type(rewriter, element) != element)
      return true;
  }
  return false;
}

static bool has_too_many_rows(tn_integers shape) {
  enum { MOST_ROWS = 65536 };
  int64_t rows = 1;
  TN_FOR_EACH (size, shape)
    if (*size > MOST_ROWS || (rows *= *size) > MOST_ROWS)
      return true;
  return false;
}

static bool build_row(row *self, tn_value **results) {
  const recipe *how = self->recipe;
  results[0] =
      how->build ? how->build(self) : emit_like(self, how->name, self->operands, (tn_settings){0});
  results[1] = self->second_result;
  return results[0] != NULL;
}

// Counts upwards in row-major order. False after the last position.
static bool advance(int64_t *position, tn_integers shape) {
  for (size_t i = shape.count; i-- > 0; position[i] = 0)
    if (++position[i] < shape.items[i])
      return true;
  return false;
}

static bool build_each_row(row self, tn_integers shape, tn_value **results) {
  tn_values wholes = self.operands, old_results = tn_op_results(self.op);
  for (size_t i = 0; i < old_results.count; i++)
    results[i] = poison(self.rewriter,
                        tn_converted_type(self.rewriter, tn_value_type(old_results.items[i])));

  tn_value *operands[MOST_OPERANDS], *parts[MOST_RESULTS];
  self.operands.items = operands;
  int64_t *indices = tn_allocate(shape.count, sizeof(int64_t));
  tn_integers position = {indices, shape.count};
  bool ok = true;
  do {
    for (size_t i = 0; i < wholes.count; i++)
      operands[i] = outer_shape(tn_op_operand_type(self.op, i)).count
                        ? extract(self.rewriter, wholes.items[i], position)
                        : wholes.items[i];
    ok = build_row(&self, parts);
    for (size_t i = 0; ok && i < old_results.count; i++)
      results[i] = insert(self.rewriter, results[i], position, parts[i]);
  } while (ok && advance(indices, shape));
  tn_free(indices);
  return ok;
}

bool lower_elementwise(tn_rewriter *rewriter, tn_op *op, const void *data) {
  row self = {.rewriter = rewriter, .op = op, .recipe = data};
  tn_values operands = tn_op_operands(op), old_results = tn_op_results(op);
  if (!self.recipe->only_moves_bits &&
      (has_foreign_floats(rewriter, operands) || has_foreign_floats(rewriter, old_results)))
    return tn_decline(rewriter, "LLVM cannot compute with floats of under 16 bits");
  tn_integers shape = outer_shape(tn_value_type(old_results.items[0]));
  if (has_too_many_rows(shape))
    return tn_decline(rewriter, "the vector has more than 65536 rows");
  self.operands = tn_converted_values(rewriter, operands);
  for (size_t i = 0; i < old_results.count; i++)
    self.types[i] = row_type(rewriter, tn_value_type(old_results.items[i]));

  tn_value *results[MOST_RESULTS] = {0};
  if (!(shape.count ? build_each_row(self, shape, results) : build_row(&self, results)))
    return false;
  tn_replace_converted(rewriter, op, (tn_values){results, old_results.count});
  return true;
}
