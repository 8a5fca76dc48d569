// Reads affine maps and integer sets.
#include "ir/affine.h"
#include "text/builtin_syntax.h"

typedef struct affine_reader {
  tn_parser *parser;
  text_map names; // -> the dimension or symbol
  affine_inputs inputs;
} affine_reader;

// ---- Dimensions and symbols

static bool read_names(affine_reader *self, char close, affine_kind kind, size_t *count) {
  tn_parser *parser = self->parser;
  for (bool more = *parser->cursor != close; more; more = accept_char(parser, ',')) {
    tn_string name = peek_word(parser);
    if (!name.size)
      return fail_expected(parser, "a name");
    void **slot = text_map_slot(&self->names, name, NULL);
    if (*slot)
      return fail_at(parser, name.data, "redefinition of identifier '%.*s'", TN_STRING_ARGS(name));
    *slot = (void *)affine_leaf(parser->context, kind, (int64_t)(*count)++);
    skip_text(parser, name);
  }
  return expect_char(parser, close);
}

static bool read_inputs(affine_reader *self) {
  return expect_char(self->parser, '(') &&
         read_names(self, ')', AFFINE_DIMENSION, &self->inputs.dimensions) &&
         (!accept_char(self->parser, '[') ||
          read_names(self, ']', AFFINE_SYMBOL, &self->inputs.symbols));
}

// ---- Expressions

static const node *read_sum(affine_reader *self);

static const node *read_operand(affine_reader *self) {
  tn_parser *parser = self->parser;
  const char *start = parser->cursor;
  if (*start == '(' || *start == '-') {
    if (!enter(parser))
      return NULL;
    advance_to(parser, start + 1);
    const node *inner = *start == '(' ? read_sum(self) : read_operand(self);
    leave(parser);
    if (!inner || (*start == '(' && !expect_char(parser, ')')))
      return NULL;
    return *start == '(' ? inner : affine_negate(inner);
  }
  tn_string name = peek_word(parser);
  if (name.size) {
    skip_text(parser, name);
    const node *input = text_map_get(&self->names, name, NULL);
    return input
               ? input
               : REFUSE(parser, start, "use of undeclared identifier '%.*s'", TN_STRING_ARGS(name));
  }
  uint64_t value = 0;
  return read_natural(parser, "an affine expression", INT64_MAX, &value)
             ? affine_leaf(parser->context, AFFINE_CONSTANT, (int64_t)value)
             : NULL;
}

// An operator that binds more tightly than a sum; AFFINE_ADD if none is next.
static affine_kind read_tight_operator(tn_parser *parser) {
  return accept_char(parser, '*')        ? AFFINE_MULTIPLY
         : tn_accept(parser, "mod")      ? AFFINE_MODULO
         : tn_accept(parser, "floordiv") ? AFFINE_FLOOR_DIVIDE
         : tn_accept(parser, "ceildiv")  ? AFFINE_CEILING_DIVIDE
                                         : AFFINE_ADD;
}

static const node *read_product(affine_reader *self) {
  tn_parser *parser = self->parser;
  const node *left = read_operand(self);
  while (left) {
    const char *at = parser->cursor;
    affine_kind kind = read_tight_operator(parser);
    if (kind == AFFINE_ADD)
      break;
    const node *right = read_operand(self);
    if (!right)
      return NULL;
    if (!affine_of(right)->is_symbolic && kind != AFFINE_MULTIPLY)
      return REFUSE(parser, at, "non-affine expression: a divisor cannot mention a dimension");
    if (!affine_of(right)->is_symbolic && !affine_of(left)->is_symbolic)
      return REFUSE(parser, at, "non-affine expression: only one factor can mention a dimension");
    left = within_limits(parser, at, affine_binary(kind, left, right));
  }
  return left;
}

static const node *read_sum(affine_reader *self) {
  tn_parser *parser = self->parser;
  const node *left = read_product(self);
  while (left && (*parser->cursor == '+' || *parser->cursor == '-')) {
    const char *sign = parser->cursor;
    advance_to(parser, sign + 1);
    const node *right = read_product(self);
    if (!right)
      return NULL;
    right = *sign == '-' ? affine_negate(right) : right;
    left = within_limits(parser, sign, affine_binary(AFFINE_ADD, left, right));
  }
  return left;
}

// ---- Maps and sets

static bool read_result(affine_reader *self) { return push_node(self->parser, read_sum(self)); }

static void push_constraint(tn_parser *parser, const node *expression, bool is_equality) {
  TN_PUSH(parser->nodes, expression);
  TN_PUSH(parser->nodes, is_equality ? attr_node(tn_unit_attr(parser->context)) : NULL);
}

static bool read_relation(affine_reader *self) {
  tn_parser *parser = self->parser;
  const node *left = read_sum(self);
  if (!left)
    return false;
  char relation = *parser->cursor;
  if (!accept_char(parser, '>') && !accept_char(parser, '<') && !accept_char(parser, '='))
    return fail_expected(parser, "'>=', '<=' or '=='");
  const node *right = expect_char(parser, '=') ? read_sum(self) : NULL;
  if (!right)
    return false;
  push_constraint(parser,
                  relation == '<' ? affine_binary(AFFINE_ADD, right, affine_negate(left))
                                  : affine_binary(AFFINE_ADD, left, affine_negate(right)),
                  relation == '=');
  return true;
}

static const node *read_affine(tn_parser *parser, tn_attr_kind kind) {
  affine_reader self = {.parser = parser};
  bool is_map = kind == TN_ATTR_AFFINE_MAP;
  size_t base = parser->nodes.count;
  bool ok = expect_char(parser, '<') && read_inputs(&self) &&
            (is_map ? tn_expect(parser, "->") : expect_char(parser, ':')) &&
            expect_char(parser, '(');
  for (bool more = ok && *parser->cursor != ')'; more; more = ok && accept_char(parser, ','))
    ok = is_map ? read_result(&self) : read_relation(&self);
  text_map_release(&self.names);
  if (!ok || !expect_char(parser, ')') || !expect_char(parser, '>'))
    return NULL;
  if (!is_map && parser->nodes.count == base) // a set has at least one constraint
    push_constraint(parser, affine_leaf(parser->context, AFFINE_CONSTANT, 0), true);
  return builtin_node(parser->context, kind, pop_nodes(parser, base), BYTES_OF(self.inputs));
}

const node *read_affine_map(tn_parser *parser, tn_type type) {
  (void)type;
  return read_affine(parser, TN_ATTR_AFFINE_MAP);
}

const node *read_affine_set(tn_parser *parser, tn_type type) {
  (void)type;
  return read_affine(parser, TN_ATTR_INTEGER_SET);
}
