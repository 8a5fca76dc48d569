// Applies arithmetic on single numbers to whole constants. A splat is computed once.
#include "ir/arithmetic.h"

#include <tenon/containers.h>

enum { MOST_OPERANDS = 3 };

static bool is_number(tn_attr attr) {
  tn_attr_kind kind = tn_attr_kind_of(attr);
  return kind == TN_ATTR_INTEGER || kind == TN_ATTR_FLOAT;
}

// Whether `attr` is dense and its elements are numbers.
static bool has_dense_numbers(tn_attr attr) {
  return tn_attr_is(attr, TN_ATTR_DENSE_ELEMENTS) &&
         tn_type_kind_of(tn_type_element(tn_attr_type(attr))) != TN_TYPE_COMPLEX;
}

tn_attr tn_splat_value(tn_attr constant) {
  if (!constant || is_number(constant))
    return constant;
  if (has_dense_numbers(constant) && tn_type_element_count(tn_attr_type(constant)) != 0 &&
      tn_dense_elements_attr_is_splat(constant))
    return tn_dense_elements_attr_get(constant, 0);
  return NULL;
}

static bool has_static_shape(tn_type type) {
  if (!tn_type_has_rank(type))
    return false;
  tn_integers shape = tn_type_shape(type);
  TN_FOR_EACH (size, shape)
    if (*size == TN_DYNAMIC)
      return false;
  return true;
}

tn_attr tn_splat(tn_type type, tn_attr number) {
  if (!tn_type_is_shaped(type))
    return number;
  return has_static_shape(type) ? tn_dense_elements_attr(type, TN_ATTRS(number)) : NULL;
}

tn_number_facts tn_facts_of(tn_attr constant) {
  tn_attr number = tn_splat_value(constant);
  if (!number)
    return 0;
  return tn_attr_kind_of(number) == TN_ATTR_INTEGER ? integer_facts(number) : float_facts(number);
}

// `numbers` has the value of each operand that is a splat, and NULL for the others.
static tn_attr compute_each_element(tn_number_function function, const void *data,
                                    tn_attrs operands, const tn_attr *numbers, tn_type type) {
  int64_t count = tn_type_element_count(type);
  for (size_t i = 0; i < operands.count; i++)
    if (!numbers[i] && tn_type_element_count(tn_attr_type(operands.items[i])) != count)
      return NULL;

  TN_VECTOR(tn_attr) results = {0};
  for (size_t index = 0; index < (size_t)count; index++) {
    tn_attr elements[MOST_OPERANDS] = {0};
    for (size_t i = 0; i < operands.count; i++)
      elements[i] = numbers[i] ? numbers[i] : tn_dense_elements_attr_get(operands.items[i], index);
    tn_attr element = function(elements, tn_type_element(type), data);
    if (!element)
      break;
    TN_PUSH(results, element);
  }
  tn_attr result = NULL;
  if (results.count == (size_t)count)
    result = tn_dense_elements_attr(type, TN_AS(tn_attrs, results));
  TN_RELEASE(results);
  return result;
}

tn_attr tn_compute_with(tn_number_function function, const void *data, tn_attrs operands,
                        tn_type type) {
  if (operands.count == 0 || operands.count > MOST_OPERANDS)
    return NULL;
  tn_attr numbers[MOST_OPERANDS] = {0};
  bool all_are_splats = true;
  for (size_t i = 0; i < operands.count; i++) {
    numbers[i] = tn_splat_value(operands.items[i]);
    if (!numbers[i] && !has_dense_numbers(operands.items[i]))
      return NULL;
    all_are_splats = all_are_splats && numbers[i];
  }
  if (!all_are_splats)
    return tn_type_is_shaped(type) ? compute_each_element(function, data, operands, numbers, type)
                                   : NULL;
  tn_attr result = function(numbers, tn_type_element(type), data);
  return result ? tn_splat(type, result) : NULL;
}

static tn_attr compute_number(const tn_attr *numbers, tn_type type, const void *data) {
  tn_operation operation = *(const tn_operation *)data;
  tn_attr right = numbers[1] ? numbers[1] : numbers[0];
  if (tn_attr_type(right) != tn_attr_type(numbers[0]))
    return NULL;
  return operation < TN_FLOAT_ADD ? compute_integer(operation, numbers[0], right, type)
                                  : compute_float(operation, numbers[0], right, type);
}

tn_attr tn_compute(tn_operation operation, tn_attrs operands, tn_type type) {
  return tn_compute_with(compute_number, &operation, operands, type);
}

typedef struct wrap_question {
  tn_operation operation;
  bool is_signed;
} wrap_question;

// Any number if the operation does not wrap, and NULL if it does.
static tn_attr refuse_wrapping(const tn_attr *numbers, tn_type type, const void *data) {
  const wrap_question *question = data;
  bool are_alike = tn_attr_type(numbers[0]) == type && tn_attr_type(numbers[1]) == type;
  if (!are_alike || integer_wraps(question->operation, numbers[0], numbers[1], question->is_signed))
    return NULL;
  return numbers[0];
}

bool tn_wraps(tn_operation operation, tn_attr left, tn_attr right, tn_signedness signedness) {
  wrap_question question = {operation, signedness != TN_UNSIGNED};
  return !left ||
         !tn_compute_with(refuse_wrapping, &question, TN_ATTRS(left, right), tn_attr_type(left));
}
