// Writes affine maps and integer sets.
#include "ir/affine.h"
#include "text/builtin_syntax.h"

static void write_expression(tn_printer *printer, const node *self, bool needs_parentheses);

// The least integer has no literal, and no opposite.
static bool is_negative(int64_t constant) { return constant < 0 && constant != INT64_MIN; }

// A sum with a negative term is written as a difference.
static void write_sum(tn_printer *printer, const node *left, const node *right) {
  write_expression(printer, left, false);
  int64_t constant = affine_of(right)->value;
  if (affine_is(right, AFFINE_CONSTANT) && is_negative(constant)) {
    put(printer, " - ");
    append_signed(&printer->out, -constant);
  } else if (affine_has_constant(right, AFFINE_MULTIPLY, &constant) && is_negative(constant)) {
    const node *term = right->children[0];
    put(printer, " - ");
    write_expression(printer, term, constant != -1 || affine_is(term, AFFINE_ADD));
    if (constant != -1) {
      put(printer, " * ");
      append_signed(&printer->out, -constant);
    }
  } else {
    put(printer, " + ");
    write_expression(printer, right, false);
  }
}

static void write_operation(tn_printer *printer, const node *self) {
  static const char *const operators[] = {[AFFINE_MULTIPLY] = " * ",
                                          [AFFINE_MODULO] = " mod ",
                                          [AFFINE_FLOOR_DIVIDE] = " floordiv ",
                                          [AFFINE_CEILING_DIVIDE] = " ceildiv "};
  int64_t factor;
  if (affine_is(self, AFFINE_ADD)) {
    write_sum(printer, self->children[0], self->children[1]);
  } else if (affine_has_constant(self, AFFINE_MULTIPLY, &factor) && factor == -1) {
    put_char(printer, '-');
    write_expression(printer, self->children[0], true);
  } else {
    write_expression(printer, self->children[0], true);
    put(printer, operators[affine_of(self)->kind]);
    write_expression(printer, self->children[1], true);
  }
}

static void write_expression(tn_printer *printer, const node *self, bool needs_parentheses) {
  const affine_facts *facts = affine_of(self);
  if (facts->kind < AFFINE_CONSTANT) {
    put(printer, needs_parentheses ? "(" : "");
    write_operation(printer, self);
    put(printer, needs_parentheses ? ")" : "");
  } else if (facts->value == INT64_MIN) {
    put(printer, "(-9223372036854775807 - 1)");
  } else {
    put(printer, facts->kind == AFFINE_DIMENSION ? "d" : facts->kind == AFFINE_SYMBOL ? "s" : "");
    append_signed(&printer->out, facts->value);
  }
}

static void write_inputs(tn_printer *printer, const char *name, size_t count) {
  for (size_t i = 0; i < count; i++) {
    put(printer, i ? ", " : "");
    put(printer, name);
    append_unsigned(&printer->out, i);
  }
}

void write_affine(tn_printer *printer, const node *self) {
  bool is_map = self->kind == TN_ATTR_AFFINE_MAP;
  affine_inputs inputs = affine_inputs_of(self);
  put(printer, is_map ? "affine_map<(" : "affine_set<(");
  write_inputs(printer, "d", inputs.dimensions);
  put_char(printer, ')');
  if (inputs.symbols) {
    put_char(printer, '[');
    write_inputs(printer, "s", inputs.symbols);
    put_char(printer, ']');
  }
  put(printer, is_map ? " -> (" : " : (");
  for (size_t i = 0; i < self->child_count; i += is_map ? 1 : 2) {
    put(printer, i ? ", " : "");
    write_expression(printer, self->children[i], false);
    if (!is_map)
      put(printer, self->children[i + 1] ? " == 0" : " >= 0");
  }
  put(printer, ")>");
}
