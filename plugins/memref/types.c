// Shapes and layouts of memref types.
#include "memref.h"

tn_integers keep_numbers(tn_type type, number_vector *numbers) {
  tn_type i64 = tn_integer_type(tn_type_context(type), 64);
  tn_attr kept = tn_dense_array_attr(i64, TN_AS(tn_integers, *numbers));
  TN_RELEASE(*numbers);
  return tn_dense_array_attr_items(kept);
}

tn_integers pick_numbers(tn_type type, tn_integers numbers, tn_integers positions) {
  number_vector picked = {0};
  TN_FOR_EACH (position, positions)
    TN_PUSH(picked, numbers.items[*position]);
  return keep_numbers(type, &picked);
}

bool same_numbers(tn_integers a, tn_integers b) {
  return a.count == b.count &&
         (a.count == 0 || memcmp(a.items, b.items, a.count * sizeof(int64_t)) == 0);
}

bool all_numbers_are(tn_integers numbers, int64_t value) {
  TN_FOR_EACH (number, numbers)
    if (*number != value)
      return false;
  return true;
}

bool is_size(int64_t number) { return number >= 0; }

int64_t multiply(int64_t a, int64_t b) {
  int64_t product;
  if (a == 0 || b == 0)
    return 0;
  if (a == TN_DYNAMIC || b == TN_DYNAMIC || __builtin_mul_overflow(a, b, &product))
    return TN_DYNAMIC;
  return product;
}

int64_t add(int64_t a, int64_t b) {
  int64_t sum;
  if (a == TN_DYNAMIC || b == TN_DYNAMIC || __builtin_add_overflow(a, b, &sum))
    return TN_DYNAMIC;
  return sum;
}

size_t count_dynamic(tn_integers numbers) {
  size_t count = 0;
  TN_FOR_EACH (number, numbers)
    count += *number == TN_DYNAMIC;
  return count;
}

bool has_identity_layout(tn_type type) {
  tn_attr layout = tn_memref_type_layout(type);
  if (!tn_attr_is(layout, TN_ATTR_STRIDED_LAYOUT))
    return !layout;
  // `strided<[1]>` is the one strided layout whose affine map is an identity.
  tn_integers strides = tn_strided_layout_attr_strides(layout);
  return strides.count == 1 && strides.items[0] == 1 && tn_strided_layout_attr_offset(layout) == 0;
}

static bool may_all_be_equal(tn_integers a, tn_integers b) {
  if (a.count != b.count)
    return false;
  for (size_t i = 0; i < a.count; i++)
    if (!may_be_equal(a.items[i], b.items[i]))
      return false;
  return true;
}

bool may_have_same_shape(tn_type a, tn_type b) {
  return !tn_type_has_rank(a) || !tn_type_has_rank(b) ||
         may_all_be_equal(tn_type_shape(a), tn_type_shape(b));
}

strided_form strided_form_of(tn_type type) {
  strided_form form = {.sizes = tn_type_shape(type)};
  number_vector strides = {tn_allocate(form.sizes.count, sizeof(int64_t)), form.sizes.count, 0};
  form.is_strided = tn_memref_type_strides(type, strides.items, &form.offset);
  form.strides = keep_numbers(type, &strides);
  return form;
}

bool is_fully_static(tn_type type) {
  strided_form form = strided_form_of(type);
  return form.is_strided && form.offset != TN_DYNAMIC && count_dynamic(form.sizes) == 0 &&
         count_dynamic(form.strides) == 0;
}

tn_type retype(tn_type like, tn_integers sizes, tn_attr layout) {
  return tn_memref_type(sizes, tn_type_element(like), layout, tn_memref_type_memory_space(like));
}

tn_type retype_strided(tn_type like, tn_integers sizes, tn_integers strides, int64_t offset) {
  return retype(like, sizes, tn_strided_layout_attr(tn_type_context(like), strides, offset));
}

tn_type pick_dimensions(tn_type type, tn_integers dimensions) {
  strided_form form = strided_form_of(type);
  return retype_strided(type, pick_numbers(type, form.sizes, dimensions),
                        pick_numbers(type, form.strides, dimensions), form.offset);
}

bool have_same_form(tn_type a, tn_type b) {
  strided_form left = strided_form_of(a), right = strided_form_of(b);
  return left.is_strided && right.is_strided && left.offset == right.offset &&
         same_numbers(left.sizes, right.sizes) && same_numbers(left.strides, right.strides);
}

bool implies(tn_integers before, tn_integers after) {
  for (size_t i = 0; i < before.count; i++)
    if (before.items[i] != after.items[i] && after.items[i] != TN_DYNAMIC)
      return false;
  return true;
}

bool implies_form(tn_type before, tn_type after) {
  strided_form from = strided_form_of(before), to = strided_form_of(after);
  return from.is_strided && to.is_strided && implies(from.sizes, to.sizes) &&
         implies(from.strides, to.strides) &&
         implies(TN_INTEGERS(from.offset), TN_INTEGERS(to.offset));
}

bool can_cast(tn_type source, tn_type target) {
  if (tn_type_element(source) != tn_type_element(target) ||
      tn_memref_type_memory_space(source) != tn_memref_type_memory_space(target) ||
      !may_have_same_shape(source, target))
    return false;
  if (!tn_type_has_rank(source) || !tn_type_has_rank(target))
    return tn_type_has_rank(source) || tn_type_has_rank(target);
  if (tn_memref_type_layout(source) == tn_memref_type_layout(target))
    return true;
  strided_form a = strided_form_of(source), b = strided_form_of(target);
  return a.is_strided && b.is_strided && may_be_equal(a.offset, b.offset) &&
         may_all_be_equal(a.strides, b.strides);
}
