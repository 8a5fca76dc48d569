// The ops that are given offsets, sizes and strides: subview, whose lists are relative to its
// source, and reinterpret_cast, whose lists are relative to the allocation.
#include "memref.h"

const tn_index_fields slice_lists[SLICE_LIST_COUNT] = {
    {"offsets", "static_offsets"},
    {"sizes", "static_sizes"},
    {"strides", "static_strides"},
};

// The numbers of the three lists.
typedef struct slice {
  tn_integers lists[SLICE_LIST_COUNT];
} slice;

static slice slice_of(const tn_op *op) {
  slice numbers;
  for (size_t i = 0; i < SLICE_LIST_COUNT; i++)
    numbers.lists[i] = tn_op_index_list(op, slice_lists[i]).numbers;
  return numbers;
}

static bool is_stride(int64_t number) { return number != 0; }

// The same, with the constant operands that may be written as numbers.
static slice known_slice_of(const tn_op *op) {
  slice numbers;
  for (size_t i = 0; i < SLICE_LIST_COUNT; i++)
    numbers.lists[i] = tn_index_list_constants(tn_op_index_list(op, slice_lists[i]),
                                               i == STRIDES ? is_stride : is_size);
  return numbers;
}

static bool is_same_slice(slice a, slice b) {
  for (size_t i = 0; i < SLICE_LIST_COUNT; i++)
    if (!same_numbers(a.lists[i], b.lists[i]))
      return false;
  return true;
}

static void refine_slice(tn_rewriter *rewriter, tn_op *op, slice numbers, tn_type type) {
  for (size_t i = 0; i < SLICE_LIST_COUNT; i++)
    tn_set_index_list(rewriter, op, slice_lists[i], tn_op_index_list(op, slice_lists[i]),
                      numbers.lists[i]);
  refine_result(rewriter, op, type);
}

static bool verify_lists(const tn_op *op, size_t offset_count, size_t rank) {
  slice numbers = slice_of(op);
  for (size_t i = 0; i < SLICE_LIST_COUNT; i++) {
    if (!tn_verify_index_list(op, slice_lists[i], i == OFFSETS ? offset_count : rank))
      return false;
    TN_FOR_EACH (number, numbers.lists[i])
      if (i != STRIDES && *number < 0 && *number != TN_DYNAMIC)
        return tn_op_error(op, "needs %s that are not negative, but has %lld",
                           slice_lists[i].values, (long long)*number);
  }
  return verify_same_element(op) && verify_same_space(op);
}

// ---- subview

// The type of a subview that drops no dimension.
static tn_type full_subview_type(tn_type source, slice numbers) {
  strided_form form = strided_form_of(source);
  number_vector strides = {0};
  for (size_t i = 0; i < form.strides.count; i++) {
    form.offset =
        add(form.offset, multiply(numbers.lists[OFFSETS].items[i], form.strides.items[i]));
    TN_PUSH(strides, multiply(numbers.lists[STRIDES].items[i], form.strides.items[i]));
  }
  return retype_strided(source, numbers.lists[SIZES], keep_numbers(source, &strides), form.offset);
}

// Finds the dimensions of `full` that `reduced` has. False if it differs in more than the lack of
// some of size 1. Of several that are alike, the last are kept.
static bool find_kept(tn_type full, tn_type reduced, tn_integers *dimensions) {
  strided_form from = strided_form_of(full), to = strided_form_of(reduced);
  size_t left = to.sizes.count;
  number_vector kept = {tn_allocate(left, sizeof(int64_t)), left, 0};
  bool fits = to.is_strided && from.offset == to.offset;
  for (size_t i = from.sizes.count; fits && i-- > 0;) {
    if (left && from.sizes.items[i] == to.sizes.items[left - 1] &&
        from.strides.items[i] == to.strides.items[left - 1])
      kept.items[--left] = (int64_t)i;
    else
      fits = from.sizes.items[i] == 1;
  }
  *dimensions = keep_numbers(full, &kept);
  return fits && left == 0;
}

tn_integers kept_dimensions(const tn_op *subview) {
  tn_integers kept;
  find_kept(full_subview_type(tn_op_operand_type(subview, 0), slice_of(subview)),
            tn_op_result_type(subview, 0), &kept);
  return kept;
}

// The first dimension in which a subview certainly leaves `source`, or SIZE_MAX.
static size_t find_out_of_bounds(tn_type source, slice numbers) {
  tn_integers shape = tn_type_shape(source);
  for (size_t i = 0; i < shape.count; i++) {
    int64_t first = numbers.lists[OFFSETS].items[i], stride = numbers.lists[STRIDES].items[i];
    int64_t last = add(first, multiply(add(numbers.lists[SIZES].items[i], -1), stride));
    if (shape.items[i] != TN_DYNAMIC && (first >= shape.items[i] || last >= shape.items[i]))
      return i;
  }
  return SIZE_MAX;
}

static bool verify_subview(tn_op *op) {
  tn_type source = tn_op_operand_type(op, 0);
  if (!verify_lists(op, rank_of(source), rank_of(source)))
    return false;
  tn_type full = full_subview_type(source, slice_of(op));
  tn_integers kept;
  if (!find_kept(full, tn_op_result_type(op, 0), &kept))
    return tn_op_error(op, "needs the result type '%s', from which sizes of 1 may be dropped",
                       tn_type_text(full));
  size_t outside = find_out_of_bounds(source, slice_of(op));
  return outside == SIZE_MAX || tn_op_error(op, "is out of the bounds of '%s' in dimension %zu",
                                            tn_type_text(source), outside);
}

static bool is_same_index(tn_index a, tn_index b) {
  return (a.value && a.value == b.value) ||
         (tn_index_constant(a) != TN_DYNAMIC && tn_index_constant(a) == tn_index_constant(b));
}

static bool is_same_list(tn_index_list a, tn_index_list b) {
  if (a.numbers.count != b.numbers.count)
    return false;
  while (a.numbers.count)
    if (!is_same_index(tn_index_list_take(&a), tn_index_list_take(&b)))
      return false;
  return true;
}

static bool drop_whole_subview(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0);
  tn_integers shape = tn_type_shape(tn_value_type(source));
  slice known = known_slice_of(op);
  if (shape.count != rank_of(tn_op_result_type(op, 0)) ||
      !all_numbers_are(known.lists[OFFSETS], 0) || !all_numbers_are(known.lists[STRIDES], 1))
    return false;
  tn_op *inner = defined_by(source, "memref.subview");
  bool is_whole = (count_dynamic(shape) == 0 && same_numbers(shape, known.lists[SIZES])) ||
                  (inner && is_same_list(tn_op_index_list(inner, slice_lists[SIZES]),
                                         tn_op_index_list(op, slice_lists[SIZES])));
  return is_whole && replace_with_cast(rewriter, op, source);
}

// Takes in what constant operands say, and what was known before a cast of the source.
static bool refine_subview(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = skip_forgetful_cast(tn_op_operand(op, 0));
  slice known = known_slice_of(op);
  if (source == tn_op_operand(op, 0) && is_same_slice(known, slice_of(op)))
    return false;
  if (find_out_of_bounds(tn_value_type(source), known) != SIZE_MAX)
    return tn_decline(rewriter, "it would be out of bounds, which is not valid even in dead code");
  tn_type type =
      pick_dimensions(full_subview_type(tn_value_type(source), known), kept_dimensions(op));
  if (!can_cast(type, tn_op_result_type(op, 0)))
    return false;
  tn_set_operand(rewriter, op, 0, source);
  refine_slice(rewriter, op, known, type);
  return true;
}

// ---- reinterpret_cast

static tn_type reinterpreted_type(const tn_op *op, slice numbers) {
  return retype_strided(tn_op_result_type(op, 0), numbers.lists[SIZES], numbers.lists[STRIDES],
                        numbers.lists[OFFSETS].items[0]);
}

static bool verify_reinterpret(tn_op *op) {
  if (!verify_lists(op, 1, rank_of(tn_op_result_type(op, 0))))
    return false;
  tn_type expected = reinterpreted_type(op, slice_of(op));
  return implies_form(expected, tn_op_result_type(op, 0)) ||
         tn_op_error(op, "needs the result type '%s', in which any number may be a '?'",
                     tn_type_text(expected));
}

static bool fold_reinterpret(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  results->value = tn_op_operand(op, 0);
  return tn_op_operand_type(op, 0) == tn_op_result_type(op, 0) &&
         is_fully_static(tn_op_result_type(op, 0));
}

// Whether each item of the list is the result of `metadata` that says the same of its source.
static bool repeats_metadata(const tn_op *op, size_t list, const tn_op *metadata, size_t first,
                             tn_integers known) {
  tn_index_list items = tn_op_index_list(op, slice_lists[list]);
  for (size_t i = 0; i < known.count; i++) {
    tn_index item = tn_index_list_take(&items);
    if (item.value != tn_op_result(metadata, first + i) &&
        !is_same_index(item, (tn_index){NULL, known.items[i]}))
      return false;
  }
  return true;
}

static bool reassembles(const tn_op *op, const tn_op *metadata) {
  strided_form form = strided_form_of(tn_op_operand_type(metadata, 0));
  size_t rank = form.sizes.count;
  return rank == rank_of(tn_op_result_type(op, 0)) &&
         repeats_metadata(op, OFFSETS, metadata, METADATA_OFFSET, TN_INTEGERS(form.offset)) &&
         repeats_metadata(op, SIZES, metadata, METADATA_SIZES, form.sizes) &&
         repeats_metadata(op, STRIDES, metadata, METADATA_SIZES + rank, form.strides);
}

// Only the allocation of the source counts, and these ops keep it.
static bool reinterpret_origin(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *inner = tn_value_op(tn_op_operand(op, 0));
  if (tn_op_is(inner, "memref.extract_strided_metadata")) {
    if (reassembles(op, inner) && replace_with_cast(rewriter, op, tn_op_operand(inner, 0)))
      return true;
  } else if (!tn_op_is(inner, "memref.reinterpret_cast") && !tn_op_is(inner, "memref.cast") &&
             !(tn_op_is(inner, "memref.subview") &&
               all_numbers_are(known_slice_of(inner).lists[OFFSETS], 0))) {
    return false;
  }
  // Views in a graph region can form a cycle, in which one comes before its source.
  tn_op *next = tn_value_op(tn_op_operand(inner, 0));
  if (next && tn_op_block(next) == tn_op_block(inner) && !tn_op_is_before(next, inner))
    return tn_decline(rewriter, "the views may form a cycle");
  tn_set_operand(rewriter, op, 0, tn_op_operand(inner, 0));
  return true;
}

static bool refine_reinterpret(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  slice known = known_slice_of(op);
  if (is_same_slice(known, slice_of(op)))
    return false;
  tn_type type = reinterpreted_type(op, known);
  if (!can_cast(type, tn_op_result_type(op, 0)))
    return false;
  refine_slice(rewriter, op, known, type);
  return true;
}

static const tn_view_interface sliced = {sizeof(sliced), 0, kept_dimensions};
static const tn_interface subview_interfaces[] = {{TN_VIEW_INTERFACE, &sliced}, {0}};

#define SLICE_OPERANDS "offsets: index..., sizes: index..., strides: index..."
#define SLICE_ATTRIBUTES                                                                           \
  "static_offsets: dense_array<i64>, static_sizes: dense_array<i64>, "                             \
  "static_strides: dense_array<i64>"

const tn_op_def slice_ops[] = {
    {.name = "subview",
     .operands = "source: strided, " SLICE_OPERANDS,
     .results = "result: memref",
     .attributes = SLICE_ATTRIBUTES,
     .format = "$source `` custom<List>($offsets, $static_offsets) "
               "custom<List>($sizes, $static_sizes) custom<List>($strides, $static_strides) "
               "attr-dict `:` type($source) `to` type($result)",
     .verify = verify_subview,
     VIEW_WITH("subview", subview_interfaces)},
    {.name = "reinterpret_cast",
     .operands = "source: any_memref, " SLICE_OPERANDS,
     .results = "result: strided",
     .attributes = SLICE_ATTRIBUTES,
     .format = "$source `to` `offset` `` `:` custom<List>($offsets, $static_offsets) "
               "`,` `sizes` `` `:` custom<List>($sizes, $static_sizes) "
               "`,` `strides` `` `:` custom<List>($strides, $static_strides) "
               "attr-dict `:` type($source) `to` type($result)",
     .verify = verify_reinterpret,
     .fold = fold_reinterpret,
     VIEW("reinterpret_cast")},
    {0},
};

const tn_pattern_def slice_patterns[] = {
    TN_PATTERN("whole-subview", .root = "memref.subview", .rewrite = drop_whole_subview),
    TN_PATTERN("refine-subview", .root = "memref.subview", .rewrite = refine_subview),
    TN_PATTERN("reinterpret-origin", .root = "memref.reinterpret_cast",
               .rewrite = reinterpret_origin),
    TN_PATTERN("refine-reinterpret", .root = "memref.reinterpret_cast",
               .rewrite = refine_reinterpret),
    {0},
};
