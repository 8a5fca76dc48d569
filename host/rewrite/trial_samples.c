// The types and numbers that the checker tries.
#include <math.h>

#include "rewrite/trial.h"

// ---- Choices

// SplitMix64.
static uint64_t next_random(uint64_t *state) {
  uint64_t mixed = *state += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

size_t choose(chooser *self, size_t count) {
  enum { FAVOURED = 12 };
  self->space = MIN(self->space * count, UINT32_MAX);
  if (self->is_exhaustive) {
    size_t digit = self->rest % count;
    self->rest /= count;
    return digit;
  }
  uint64_t random = next_random(&self->random);
  return (random >> 1) % (random & 1 ? MIN(count, FAVOURED) : count);
}

// ---- Expressions

static void visit_parts(const expression *whole, void (*visit)(const expression *part, void *data),
                        void *data) {
  if (!whole)
    return;
  visit(whole, data);
  for (size_t i = 0; i < whole->argument_count; i++)
    visit_parts(whole->arguments[i], visit, data);
}

void visit_expressions(const rule *variant, void (*visit)(const expression *part, void *data),
                       void *data) {
  TN_FOR_EACH (check, variant->checks)
    visit_parts(check->expression, visit, data);
  TN_FOR_EACH (slot, variant->slots)
    visit_parts(slot->type, visit, data);
  TN_FOR_EACH (op, variant->made) {
    visit_parts(op->constant, visit, data);
    TN_FOR_EACH (setting, op->settings)
      visit_parts(setting->value, visit, data);
  }
}

// ---- Numbers

enum { MOST_ENUMERATED_BITS = 8, RANDOM_SAMPLES = 48, WIDEST_SAMPLE = 128 };

typedef struct sampler {
  tn_type type;
  tn_map seen;
  TN_VECTOR(tn_attr) numbers;
} sampler;

static void add_attr(sampler *self, tn_attr number) {
  void **seen = number ? tn_map_slot(&self->seen, number) : NULL;
  if (seen && !*seen) {
    *seen = self;
    TN_PUSH(self->numbers, number);
  }
}

static void add_bits(sampler *self, exact_bits bits) {
  add_attr(self, tn_number_attr(self->type, (uint64_t[]){(uint64_t)bits, (uint64_t)(bits >> 64)}));
}

static void add_literal(const expression *part, void *data) {
  sampler *self = data;
  if (part->kind != EXPRESSION_LITERAL)
    return;
  const datum *value = &part->literal;
  if (value->kind == DATUM_REAL || tn_attr_is(value->attr, TN_ATTR_FLOAT))
    add_attr(self, datum_constant(value, self->type));
  for (int step = -1; value->kind == DATUM_INTEGER && step <= 1; step++) {
    datum near = integer_datum((exact)((exact_bits)value->integer + (exact_bits)step));
    add_attr(self, datum_constant(&near, self->type));
  }
}

static void add_integer_edges(sampler *self, const rule *variant, uint32_t width) {
  exact_bits sign = (exact_bits)1 << (width - 1), all = ~(exact_bits)0;
  const exact_bits edges[] = {0,    1,        all,      2,        all - 1,  3,
                              sign, sign - 1, sign + 1, sign - 2, width - 1};
  for (size_t i = 0; i < TN_COUNT(edges); i++)
    add_bits(self, edges[i]);
  visit_expressions(variant, add_literal, self);
  for (uint32_t i = 0; i < width; i++) {
    add_bits(self, i + 1);
    add_bits(self, (exact_bits)1 << i);
    if (i % 4 == 0) {
      add_bits(self, all << i);
      add_bits(self, ~(all << i));
    }
  }
}

static void add_float_edges(sampler *self, const rule *variant, uint32_t width) {
  static const double edges[] = {0.0, -0.0, 1.0, -1.0, NAN,  INFINITY, -INFINITY, 2.0,
                                 0.5, 3.0,  0.1, -2.5, 10.0, 1e-3,     255.0,     16777217.0};
  for (size_t i = 0; i < TN_COUNT(edges); i++)
    add_attr(self, tn_float_attr(self->type, edges[i]));
  visit_expressions(variant, add_literal, self);
  // The least and the greatest number, and the least normal one, in IEEE formats.
  exact_bits sign = (exact_bits)1 << (width - 1);
  exact_bits normal = (exact_bits)1 << (tn_float_type_precision(self->type) - 1);
  const exact_bits patterns[] = {1, sign - normal - 1, normal};
  for (size_t i = 0; i < TN_COUNT(patterns); i++) {
    add_bits(self, patterns[i]);
    add_bits(self, patterns[i] | sign);
  }
}

static void add_samples(sampler *self, const rule *variant) {
  uint32_t width = tn_type_width(self->type);
  bool is_float = tn_type_kind_of(self->type) == TN_TYPE_FLOAT;
  if (!width || width > WIDEST_SAMPLE)
    return;
  (is_float ? add_float_edges : add_integer_edges)(self, variant, width);
  for (unsigned bits = 0; width <= MOST_ENUMERATED_BITS && bits < 1U << width; bits++)
    add_bits(self, bits);
  uint64_t state = width;
  for (size_t i = 0; width > MOST_ENUMERATED_BITS && i < RANDOM_SAMPLES; i++) {
    uint64_t high = next_random(&state), low = next_random(&state);
    if (is_float && i % 2)
      add_attr(self, tn_float_attr(self->type, (double)(int16_t)low / (double)(1 + high % 100)));
    else
      add_bits(self,
               ((exact_bits)high << 64 | low) >> (i % 2 ? WIDEST_SAMPLE - 1 - high % width : 0));
  }
}

tn_attrs samples_of(samples *self, tn_type type) {
  tn_attrs *known = tn_map_get(&self->of_type, type);
  if (known)
    return *known;
  sampler found = {.type = type};
  add_samples(&found, self->variant);
  known = ARENA_NEW(&self->arena, tn_attrs);
  *known = (tn_attrs){ARENA_KEEP(&self->arena, found.numbers), found.numbers.count};
  tn_map_put(&self->of_type, type, known);
  tn_map_release(&found.seen);
  TN_RELEASE(found.numbers);
  return *known;
}

void samples_release(samples *self) {
  tn_arena_release(&self->arena);
  tn_map_release(&self->of_type);
}

// ---- Types

enum { MOST_TYPINGS = 2048, MOST_TYPING_STEPS = 1 << 16 };

typedef struct typing_search {
  const rule *variant;
  type_vector candidates, *rows;
  tn_type of_class[MOST_SLOTS];
  size_t steps;
} typing_search;

static void add_candidate(typing_search *self, tn_type type) {
  TN_FOR_EACH (known, self->candidates)
    if (*known == type)
      return;
  TN_PUSH(self->candidates, type);
}

// A number that the rule compares a width with suggests a type, as does a type that it names.
static void add_named_type(const expression *part, void *data) {
  typing_search *self = data;
  if (part->kind == EXPRESSION_LITERAL && datum_type(&part->literal))
    add_candidate(self, datum_type(&part->literal));
  if (part->argument_count != 2 || !expression_calls(part->arguments[0], "width") ||
      part->arguments[1]->kind != EXPRESSION_LITERAL)
    return;
  const datum *width = &part->arguments[1]->literal;
  for (int step = 0; step < 2 && width->kind == DATUM_INTEGER; step++)
    if (width->integer > 0 && width->integer <= WIDEST_SAMPLE - step)
      add_candidate(self, tn_integer_type(tn_type_context(self->candidates.items[0]),
                                          (uint32_t)(width->integer + step)));
}

static tn_type type_of_slot(const typing_search *self, unsigned slot) {
  return self->of_class[self->variant->slots.items[slot].type_class];
}

static bool port_can_fit(const typing_search *self, const rule_op *op, const rule_port *port) {
  const field *part = port->field;
  tn_type type = type_of_slot(self, port->slot);
  if (!part || !type)
    return true;
  const constraint *shared = part->variable == NO_VARIABLE || part->derive
                                 ? NULL
                                 : op->kind->schema->variables[part->variable];
  for (size_t i = 0; part->derive && i < op->operands.count; i++) {
    const rule_port *other = &op->operands.items[i];
    tn_type source = type_of_slot(self, other->slot);
    if (source && other->field && other->field->variable == part->variable &&
        !other->field->derive && part->derive(source) != type)
      return false;
  }
  return constraint_accepts(part->constraint, type_node(type)) &&
         (!shared || constraint_accepts(shared, type_node(type)));
}

static bool can_fit(const typing_search *self) {
  TN_FOR_EACH (op, self->variant->matched) {
    TN_FOR_EACH (port, op->operands)
      if (!port_can_fit(self, op, port))
        return false;
    TN_FOR_EACH (port, op->results)
      if (!port_can_fit(self, op, port))
        return false;
  }
  TN_FOR_EACH (check, self->variant->checks) {
    tn_type type = check->subject == OF_TYPE ? type_of_slot(self, check->owner) : NULL;
    if (type && check->expression->kind == EXPRESSION_LITERAL &&
        datum_type(&check->expression->literal) != type)
      return false;
  }
  return true;
}

static void assign_from(typing_search *self, size_t slot) {
  const rule_slot *slots = self->variant->slots.items;
  size_t count = self->variant->slots.count;
  while (slot < count &&
         (slots[slot].role != SLOT_VALUE || slots[slot].is_new || type_of_slot(self, slot)))
    slot++;
  for (unsigned i = 0; slot == count && i < count; i++)
    TN_PUSH(*self->rows, type_of_slot(self, i));
  for (size_t i = 0; slot < count && i < self->candidates.count; i++) {
    if (++self->steps > MOST_TYPING_STEPS || self->rows->count >= MOST_TYPINGS * count)
      return;
    self->of_class[slots[slot].type_class] = self->candidates.items[i];
    if (can_fit(self))
      assign_from(self, slot + 1);
    self->of_class[slots[slot].type_class] = NULL;
  }
}

void find_typings(const rule *variant, type_vector *rows) {
  // Familiar types come first, since the first counterexample is the one that is shown.
  static const char *const names[] = {"i32", "i8",    "i64", "i16", "i1",  "i2",    "i3",
                                      "i4",  "index", "f32", "f64", "f16", "f8E5M2"};
  tn_context *context = variant->matched.items->kind->context;
  typing_search self = {.variant = variant, .rows = rows};
  for (size_t i = 0; i < TN_COUNT(names); i++)
    add_candidate(&self, scalar_named(context, tn_str(names[i])));
  visit_expressions(variant, add_named_type, &self);
  assign_from(&self, 0);
  TN_RELEASE(self.candidates);
}
