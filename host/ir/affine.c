// Each simplify_* function gives a simpler form of an operation, or NULL. None folds constants
// whose result would overflow.
#include "ir/affine.h"
#include "ir/expect.h"

static const node *left_of(const node *expression) { return expression->children[0]; }
static const node *right_of(const node *expression) { return expression->children[1]; }
static bool is_symbolic(const node *expression) { return affine_of(expression)->is_symbolic; }
static uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : (uint64_t)value; }

static bool is_constant(const node *expression, int64_t *value) {
  *value = affine_of(expression)->value;
  return affine_is(expression, AFFINE_CONSTANT);
}

static bool is_multiple(const node *expression, int64_t factor) {
  return affine_of(expression)->divisor % magnitude(factor) == 0;
}

bool affine_has_constant(const node *expression, affine_kind kind, int64_t *constant) {
  return affine_is(expression, kind) && is_constant(right_of(expression), constant);
}

const node *affine_leaf(tn_context *context, affine_kind kind, int64_t value) {
  affine_facts facts = {value, kind == AFFINE_CONSTANT ? magnitude(value) : 1, kind,
                        kind != AFFINE_DIMENSION};
  return builtin_node(context, NODE_AFFINE_EXPRESSION, NO_NODES, BYTES_OF(facts));
}

static const node *constant_like(const node *other, int64_t value) {
  return affine_leaf(other->context, AFFINE_CONSTANT, value);
}

static const node *with_constant(affine_kind kind, const node *left, int64_t right) {
  return affine_binary(kind, left, constant_like(left, right));
}

const node *affine_negate(const node *expression) {
  return with_constant(AFFINE_MULTIPLY, expression, -1);
}

// ---- Sums and products

static bool fold(affine_kind kind, int64_t left, int64_t right, int64_t *result) {
  return kind == AFFINE_ADD ? !__builtin_add_overflow(left, right, result)
                            : !__builtin_mul_overflow(left, right, result);
}

// `(x OP c) OP y`: the constant moves to the end, or joins `y` if that is a constant too.
static const node *move_constant_last(affine_kind kind, const node *left, const node *right) {
  int64_t inner, outer;
  if (!affine_has_constant(left, kind, &inner))
    return NULL;
  if (!is_constant(right, &outer))
    return with_constant(kind, affine_binary(kind, left_of(left), right), inner);
  return fold(kind, inner, outer, &outer) ? with_constant(kind, left_of(left), outer) : NULL;
}

// Splits `x * c` into its parts; anything else is itself times 1.
static const node *split_factor(const node *term, int64_t *factor) {
  if (affine_has_constant(term, AFFINE_MULTIPLY, factor))
    return left_of(term);
  *factor = 1;
  return term;
}

// `x * a + x * b` is `x * (a + b)`.
static const node *merge_terms(const node *left, const node *right) {
  int64_t a, b;
  const node *base = split_factor(left, &a);
  if (base != split_factor(right, &b) || !fold(AFFINE_ADD, a, b, &a))
    return NULL;
  return with_constant(AFFINE_MULTIPLY, base, a);
}

static const node *simplify_sum(const node *left, const node *right);

// `x - (x floordiv q) * q` is `x mod q`.
static const node *recognize_remainder(const node *left, const node *right) {
  int64_t factor, divisor;
  if (!affine_is(right, AFFINE_MULTIPLY))
    return NULL;
  const node *term = left_of(right);
  bool is_scaled = is_constant(right_of(right), &factor);
  if (is_scaled && factor == -1 && affine_is(term, AFFINE_MULTIPLY)) {
    const node *quotient = left_of(term);
    bool matches = affine_is(quotient, AFFINE_FLOOR_DIVIDE) && left_of(quotient) == left &&
                   right_of(quotient) == right_of(term);
    return matches ? affine_binary(AFFINE_MODULO, left, right_of(term)) : NULL;
  }
  if (!affine_is(term, AFFINE_FLOOR_DIVIDE))
    return NULL;
  if (is_scaled && is_constant(right_of(term), &divisor) && divisor > 0 && factor == -divisor &&
      left_of(term) == left)
    return with_constant(AFFINE_MODULO, left, divisor);
  // The dividend may also be the last term of a longer sum.
  const node *last = affine_is(left, AFFINE_ADD) ? simplify_sum(right_of(left), right) : NULL;
  return last ? affine_binary(AFFINE_ADD, left_of(left), last) : NULL;
}

static const node *simplify_sum(const node *left, const node *right) {
  int64_t a, b;
  if (is_constant(left, &a) && is_constant(right, &b))
    return fold(AFFINE_ADD, a, b, &a) ? constant_like(left, a) : NULL;
  if (is_constant(left, &a) || (is_symbolic(left) && !is_symbolic(right)))
    return affine_binary(AFFINE_ADD, right, left);
  if (is_constant(right, &b) && b == 0)
    return left;
  const node *simpler = merge_terms(left, right);
  if (!simpler)
    simpler = move_constant_last(AFFINE_ADD, left, right);
  return simpler ? simpler : recognize_remainder(left, right);
}

static const node *simplify_product(const node *left, const node *right) {
  int64_t a, b;
  if (is_constant(left, &a) && is_constant(right, &b))
    return fold(AFFINE_MULTIPLY, a, b, &a) ? constant_like(left, a) : NULL;
  if (!is_symbolic(left) && !is_symbolic(right))
    return NULL;
  if (!is_symbolic(right) || is_constant(left, &a))
    return affine_binary(AFFINE_MULTIPLY, right, left);
  if (is_constant(right, &b) && (b == 0 || b == 1))
    return b ? left : right;
  return move_constant_last(AFFINE_MULTIPLY, left, right);
}

// ---- Quotients and remainders

static bool can_divide(int64_t dividend, int64_t divisor) {
  return dividend != INT64_MIN || divisor != -1;
}

static int64_t divide(affine_kind kind, int64_t dividend, int64_t divisor) {
  int64_t quotient = dividend / divisor;
  if (dividend % divisor == 0)
    return quotient;
  bool is_negative = (dividend < 0) != (divisor < 0);
  return kind == AFFINE_FLOOR_DIVIDE ? quotient - is_negative : quotient + !is_negative;
}

static const node *simplify_quotient(affine_kind kind, const node *left, const node *right) {
  int64_t a, divisor;
  if (!is_constant(right, &divisor) || divisor == 0)
    return NULL;
  if (is_constant(left, &a))
    return can_divide(a, divisor) ? constant_like(left, divide(kind, a, divisor)) : NULL;
  if (divisor == 1)
    return left;
  if (affine_has_constant(left, AFFINE_MULTIPLY, &a) && can_divide(a, divisor) && a % divisor == 0)
    return with_constant(AFFINE_MULTIPLY, left_of(left), a / divisor);
  if (kind == AFFINE_FLOOR_DIVIDE && affine_is(left, AFFINE_ADD) &&
      (is_multiple(left_of(left), divisor) || is_multiple(right_of(left), divisor)))
    return affine_binary(AFFINE_ADD, affine_binary(kind, left_of(left), right),
                         affine_binary(kind, right_of(left), right));
  return NULL;
}

static const node *simplify_remainder(const node *left, const node *right) {
  int64_t a, modulus;
  if (!is_constant(right, &modulus) || modulus < 1)
    return NULL;
  if (is_constant(left, &a))
    return constant_like(left, a % modulus + (a % modulus < 0 ? modulus : 0));
  if (is_multiple(left, modulus))
    return constant_like(left, 0);
  if (affine_is(left, AFFINE_ADD) && is_multiple(left_of(left), modulus))
    return affine_binary(AFFINE_MODULO, right_of(left), right);
  if ((affine_is(left, AFFINE_ADD) && is_multiple(right_of(left), modulus)) ||
      (affine_has_constant(left, AFFINE_MODULO, &a) && a >= 1 && a % modulus == 0))
    return affine_binary(AFFINE_MODULO, left_of(left), right);
  return NULL;
}

// ---- Making an operation

static uint64_t common_divisor(uint64_t a, uint64_t b) { return b ? common_divisor(b, a % b) : a; }

static uint64_t known_divisor(affine_kind kind, const node *left, const node *right) {
  uint64_t a = affine_of(left)->divisor, b = affine_of(right)->divisor, product;
  if (kind == AFFINE_ADD || kind == AFFINE_MODULO)
    return common_divisor(a, b);
  if (kind == AFFINE_MULTIPLY)
    return __builtin_mul_overflow(a, b, &product) ? 1 : product;
  return affine_is(right, AFFINE_CONSTANT) && b && a % b == 0 ? a / b : 1;
}

// Of two inputs, dimensions come before symbols and lower positions before higher ones.
static bool comes_before(const node *a, const node *b) {
  const affine_facts *first = affine_of(a), *second = affine_of(b);
  if (first->kind < AFFINE_DIMENSION || second->kind < AFFINE_DIMENSION)
    return false;
  return first->kind == second->kind ? first->value < second->value : first->kind < second->kind;
}

const node *affine_binary(affine_kind kind, const node *left, const node *right) {
  const node *simpler = kind == AFFINE_ADD        ? simplify_sum(left, right)
                        : kind == AFFINE_MULTIPLY ? simplify_product(left, right)
                        : kind == AFFINE_MODULO   ? simplify_remainder(left, right)
                                                  : simplify_quotient(kind, left, right);
  if (simpler)
    return simpler;
  bool swaps = kind <= AFFINE_MULTIPLY && comes_before(right, left);
  affine_facts facts = {0, known_divisor(kind, left, right), kind,
                        is_symbolic(left) && is_symbolic(right)};
  return builtin_node(left->context, NODE_AFFINE_EXPRESSION,
                      NODES(swaps ? right : left, swaps ? left : right), BYTES_OF(facts));
}

// ---- Maps

tn_attr tn_permutation_map_attr(tn_context *context, tn_integers targets) {
  const node **results = NEW_ARRAY(const node *, targets.count);
  for (size_t i = 0; i < targets.count; i++)
    results[i] = affine_leaf(context, AFFINE_DIMENSION, targets.items[i]);
  affine_inputs inputs = {targets.count, 0};
  const node *map = builtin_node(context, TN_ATTR_AFFINE_MAP, (node_list){results, targets.count},
                                 BYTES_OF(inputs));
  tn_free((void *)results);
  return node_attr(map);
}

size_t tn_affine_map_attr_dimension_count(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_AFFINE_MAP));
  return affine_inputs_of(attr_node(attr)).dimensions;
}

size_t tn_affine_map_attr_symbol_count(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_AFFINE_MAP));
  return affine_inputs_of(attr_node(attr)).symbols;
}

size_t tn_affine_map_attr_result_count(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_AFFINE_MAP));
  return attr_node(attr)->child_count;
}

int64_t tn_affine_map_attr_result_dimension(tn_attr attr, size_t result) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_AFFINE_MAP));
  const node *expression =
      attr_node(attr)->children[EXPECT_INDEX(result, attr_node(attr)->child_count)];
  return affine_is(expression, AFFINE_DIMENSION) ? affine_of(expression)->value : -1;
}

bool affine_map_is_identity(const node *map) {
  for (size_t i = 0; i < map->child_count; i++)
    if (tn_affine_map_attr_result_dimension(node_attr(map), i) != (int64_t)i)
      return false;
  return map->child_count == affine_inputs_of(map).dimensions;
}

static int64_t fold_dynamic(affine_kind kind, int64_t a, int64_t b) {
  return a != TN_DYNAMIC && b != TN_DYNAMIC && fold(kind, a, b, &a) ? a : TN_DYNAMIC;
}

static int64_t value_or_dynamic(const node *expression) {
  int64_t value;
  return is_constant(expression, &value) ? value : TN_DYNAMIC;
}

// Adds `factor` times the expression to the strides and the offset.
static bool add_strides(const node *expression, int64_t factor, int64_t *strides, int64_t *offset) {
  switch (affine_of(expression)->kind) {
  case AFFINE_DIMENSION:
    strides += affine_of(expression)->value;
    *strides = fold_dynamic(AFFINE_ADD, *strides, factor);
    return true;
  case AFFINE_CONSTANT:
  case AFFINE_SYMBOL:
    factor = fold_dynamic(AFFINE_MULTIPLY, factor, value_or_dynamic(expression));
    *offset = fold_dynamic(AFFINE_ADD, *offset, factor);
    return true;
  case AFFINE_ADD:
    return add_strides(left_of(expression), factor, strides, offset) &&
           add_strides(right_of(expression), factor, strides, offset);
  case AFFINE_MULTIPLY:
    factor = fold_dynamic(AFFINE_MULTIPLY, factor, value_or_dynamic(right_of(expression)));
    return add_strides(left_of(expression), factor, strides, offset);
  default:
    return false;
  }
}

bool affine_map_strides(const node *map, int64_t *strides, int64_t *offset) {
  for (size_t i = 0; i < affine_inputs_of(map).dimensions; i++)
    strides[i] = 0;
  *offset = 0;
  return map->child_count == 1 && add_strides(map->children[0], 1, strides, offset);
}
