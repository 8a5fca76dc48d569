// expand_shape and collapse_shape. Of an op's two types the one of higher rank is called fine, and
// the other coarse. Each coarse dimension stands for a group of neighbouring fine ones.
#include "memref.h"

const tn_index_fields output_shape = {"output_shape", "static_output_shape"};

static bool is_expand(const tn_op *op) { return tn_op_is(op, "memref.expand_shape"); }

tn_integers group_lengths(const tn_op *op) {
  tn_attrs groups = tn_array_attr_items(tn_op_attr(op, "reassociation"));
  number_vector lengths = {0};
  TN_FOR_EACH (group, groups)
    TN_PUSH(lengths, (int64_t)tn_array_attr_items(*group).count);
  return keep_numbers(tn_op_result_type(op, 0), &lengths);
}

// Removes the first `count` numbers, and returns them.
static tn_integers take_numbers(tn_integers *numbers, int64_t count) {
  tn_integers taken = {numbers->items, (size_t)count};
  *numbers = (tn_integers){numbers->items + count, numbers->count - taken.count};
  return taken;
}

// A `?` among the sizes makes it `?`, even beside a 0.
static int64_t joined_size(tn_integers sizes) {
  int64_t product = 1;
  TN_FOR_EACH (size, sizes)
    product = multiply(product, *size);
  return count_dynamic(sizes) ? TN_DYNAMIC : product;
}

static tn_integers joined_shape(tn_type like, tn_integers fine, tn_integers lengths) {
  number_vector coarse = {0};
  TN_FOR_EACH (length, lengths)
    TN_PUSH(coarse, joined_size(take_numbers(&fine, *length)));
  return keep_numbers(like, &coarse);
}

tn_type expanded_type(tn_type source, tn_integers lengths, tn_integers sizes) {
  if (!same_numbers(joined_shape(source, sizes, lengths), tn_type_shape(source)))
    return NULL;
  if (has_identity_layout(source))
    return retype(source, sizes, NULL);
  strided_form form = strided_form_of(source);
  number_vector strides = {tn_allocate(sizes.count, sizeof(int64_t)), sizes.count, 0};
  size_t fine = sizes.count;
  for (size_t group = lengths.count; group-- > 0;) {
    int64_t stride = form.strides.items[group];
    for (int64_t i = 0; i < lengths.items[group]; i++) {
      strides.items[--fine] = stride;
      stride = multiply(stride, sizes.items[fine]);
    }
  }
  while (fine) // a source of rank 0 has no groups
    strides.items[--fine] = 1;
  return retype_strided(source, sizes, keep_numbers(source, &strides), form.offset);
}

// Sets `stride` to that of the group as one dimension. False if it is certainly not contiguous.
static bool join_strides(tn_integers sizes, tn_integers strides, int64_t *stride) {
  size_t last = sizes.count - 1;
  while (last > 0 && sizes.items[last] == 1)
    last--;
  // A dynamic size may turn out to be 1, and then its stride means nothing.
  *stride = last > 0 && sizes.items[last] == TN_DYNAMIC ? TN_DYNAMIC : strides.items[last];
  int64_t needed = *stride;
  for (size_t i = last; i > 0; i--) {
    needed = multiply(needed, sizes.items[i]);
    if (sizes.items[i - 1] != 1 && !may_be_equal(needed, strides.items[i - 1]))
      return false;
  }
  return true;
}

tn_type collapsed_type(tn_type source, tn_integers lengths) {
  strided_form form = strided_form_of(source);
  tn_integers shape = joined_shape(source, form.sizes, lengths);
  if (has_identity_layout(source))
    return retype(source, shape, NULL);
  number_vector strides = {0};
  bool is_contiguous = true;
  TN_FOR_EACH (length, lengths) {
    TN_PUSH(strides, 0);
    is_contiguous &= join_strides(take_numbers(&form.sizes, *length),
                                  take_numbers(&form.strides, *length), &TN_LAST(strides));
  }
  tn_type type = retype_strided(source, shape, keep_numbers(source, &strides), form.offset);
  return is_contiguous ? type : NULL;
}

// ---- Checks

static bool verify_groups(const tn_op *op, tn_type fine, tn_type coarse) {
  tn_attrs groups = tn_array_attr_items(tn_op_attr(op, "reassociation"));
  if (groups.count != rank_of(coarse))
    return tn_op_error(op, "needs a group for each dimension of '%s', but has %zu",
                       tn_type_text(coarse), groups.count);
  if (groups.count == 0)
    return all_numbers_are(tn_type_shape(fine), 1) ||
           tn_op_error(op, "has a side of rank 0, so all sizes of '%s' must be 1",
                       tn_type_text(fine));
  size_t next = 0;
  bool is_in_order = true;
  TN_FOR_EACH (group, groups) {
    tn_attrs members = tn_array_attr_items(*group);
    is_in_order &= members.count > 0;
    TN_FOR_EACH (member, members)
      is_in_order &= tn_integer_attr_unsigned(*member) == next++;
  }
  return (is_in_order && next == rank_of(fine)) ||
         tn_op_error(op, "needs its groups to list each dimension of '%s' once, in order",
                     tn_type_text(fine));
}

static bool verify_result_type(const tn_op *op, tn_type expected) {
  return expected == tn_op_result_type(op, 0) ||
         tn_op_error(op, "needs the result type '%s'", tn_type_text(expected));
}

static bool verify_expand(tn_op *op) {
  tn_type source = tn_op_operand_type(op, 0);
  tn_integers sizes = tn_type_shape(tn_op_result_type(op, 0));
  if (!verify_groups(op, tn_op_result_type(op, 0), source) ||
      !tn_verify_index_list(op, output_shape, sizes.count))
    return false;
  if (!implies(tn_op_index_list(op, output_shape).numbers, sizes))
    return tn_op_error(op, "needs 'output_shape' to have each static size of its result");
  tn_type expected = expanded_type(source, group_lengths(op), sizes);
  if (!expected)
    return tn_op_error(op, "needs the sizes of each group to multiply to a size of '%s'",
                       tn_type_text(source));
  return verify_result_type(op, expected);
}

static bool verify_collapse(tn_op *op) {
  tn_type source = tn_op_operand_type(op, 0);
  if (!verify_groups(op, source, tn_op_result_type(op, 0)))
    return false;
  tn_type expected = collapsed_type(source, group_lengths(op));
  if (!expected)
    return tn_op_error(op, "joins dimensions that are not contiguous in '%s'",
                       tn_type_text(source));
  return verify_result_type(op, expected);
}

static bool fold_same_rank(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  results->value = tn_op_operand(op, 0);
  return tn_op_operand_type(op, 0) == tn_op_result_type(op, 0);
}

#define GROUPS "reassociation: array<array<i64>>"

const tn_op_def reshape_ops[] = {
    {.name = "expand_shape",
     .operands = "source: strided, output_shape: index...",
     .results = "result: strided",
     .attributes = GROUPS ", static_output_shape: dense_array<i64>",
     .format = "$source $reassociation `output_shape` "
               "custom<List>($output_shape, $static_output_shape) attr-dict `:` type($source) "
               "`into` type($result)",
     .verify = verify_expand,
     .fold = fold_same_rank,
     VIEW("expand_shape")},
    {.name = "collapse_shape",
     .operands = "source: strided",
     .results = "result: strided",
     .attributes = GROUPS,
     .format = "$source $reassociation attr-dict `:` type($source) `into` type($result)",
     .verify = verify_collapse,
     .fold = fold_same_rank,
     VIEW("collapse_shape")},
    {0},
};

// ---- Patterns

static bool reshape_before_cast(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = skip_forgetful_cast(tn_op_operand(op, 0));
  if (source == tn_op_operand(op, 0))
    return false;
  tn_index_list list = is_expand(op) ? tn_op_index_list(op, output_shape) : (tn_index_list){0};
  tn_integers sizes = tn_index_list_constants(list, is_size);
  tn_type type = is_expand(op) ? expanded_type(tn_value_type(source), group_lengths(op), sizes)
                               : collapsed_type(tn_value_type(source), group_lengths(op));
  if (!type || !can_cast(type, tn_op_result_type(op, 0)))
    return tn_decline(rewriter, "the type before the cast does not fit the groups");
  if (is_expand(op))
    tn_set_index_list(rewriter, op, output_shape, list, sizes);
  tn_set_operand(rewriter, op, 0, source);
  refine_result(rewriter, op, type);
  return true;
}

// Two reshapes in a row each give lengths, from the fine side to the coarse side of the pair. Each
// of these three functions adds the lengths of one reshape that does the same, or returns false.

// Both go the same way: `coarse` groups the groups of `fine`.
static bool chain_groups(tn_integers fine, tn_integers coarse, number_vector *lengths) {
  TN_FOR_EACH (length, coarse) {
    tn_integers parts = take_numbers(&fine, *length);
    TN_PUSH(*lengths, 0);
    TN_FOR_EACH (part, parts)
      TN_LAST(*lengths) += *part;
  }
  return true;
}

// Both group the dimensions of the type between them.
static bool nest_groups(tn_integers fine, tn_integers coarse, number_vector *lengths) {
  TN_FOR_EACH (length, coarse) {
    int64_t covered = 0, count = 0;
    for (; covered < *length; count++)
      covered += *take_numbers(&fine, 1).items;
    if (covered != *length)
      return false;
    TN_PUSH(*lengths, count);
  }
  return true;
}

// One dimension of the type between them is split into both lists of sizes.
static bool match_sizes(tn_integers fine, tn_integers coarse, number_vector *lengths) {
  // With one `?` on each side and all else equal, those two are equal as well.
  if (count_dynamic(fine) > 1 && coarse.count > 1)
    return false;
  for (size_t i = 0; i < coarse.count; i++) {
    size_t count = i + 1 == coarse.count ? fine.count : 1;
    while (count < fine.count && joined_size((tn_integers){fine.items, count}) != coarse.items[i])
      count++;
    if (count == 0 || count > fine.count ||
        joined_size(take_numbers(&fine, (int64_t)count)) != coarse.items[i])
      return false;
    TN_PUSH(*lengths, (int64_t)count);
  }
  return true;
}

static bool find_direct_groups(const tn_op *fine_op, tn_type fine, const tn_op *coarse_op,
                               tn_type coarse, bool has_finer_middle, number_vector *lengths) {
  tn_integers fine_groups = group_lengths(fine_op), coarse_groups = group_lengths(coarse_op);
  if (rank_of(coarse) == 0)
    return true;
  if (is_expand(fine_op) == is_expand(coarse_op))
    return chain_groups(fine_groups, coarse_groups, lengths);
  if (has_finer_middle)
    return nest_groups(fine_groups, coarse_groups, lengths);
  tn_integers fine_sizes = tn_type_shape(fine), coarse_sizes = tn_type_shape(coarse);
  if (fine_groups.count == 0)
    return match_sizes(fine_sizes, coarse_sizes, lengths);
  for (size_t i = 0; i < fine_groups.count; i++)
    if (!match_sizes(take_numbers(&fine_sizes, fine_groups.items[i]),
                     take_numbers(&coarse_sizes, coarse_groups.items[i]), lengths))
      return false;
  return true;
}

static tn_attr groups_attr(tn_context *context, tn_integers lengths) {
  TN_VECTOR(tn_attr) groups = {0}, members = {0};
  int64_t next = 0;
  TN_FOR_EACH (length, lengths) {
    for (members.count = 0; members.count < (size_t)*length;)
      TN_PUSH(members, tn_integer_attr(tn_integer_type(context, 64), next++));
    TN_PUSH(groups, tn_array_attr(context, TN_AS(tn_attrs, members)));
  }
  tn_attr attr = tn_array_attr(context, TN_AS(tn_attrs, groups));
  TN_RELEASE(groups);
  TN_RELEASE(members);
  return attr;
}

// The product of the next `count` items.
static tn_value *create_product(tn_rewriter *rewriter, tn_index_list *sizes, int64_t count) {
  tn_value *product = index_value(rewriter, tn_index_list_take(sizes));
  while (--count)
    product = TN_CREATE_VALUE(
        rewriter, "arith.muli",
        .operands = TN_VALUES(product, index_value(rewriter, tn_index_list_take(sizes))));
  return product;
}

// An expand_shape from the source of `inner` to the result of `op`.
static tn_value *create_expand(tn_rewriter *rewriter, const tn_op *inner, const tn_op *op,
                               tn_attr groups) {
  tn_integers shape = tn_type_shape(tn_op_result_type(op, 0)), lengths = group_lengths(op);
  tn_index_list sizes = tn_op_index_list(is_expand(op) ? op : inner, output_shape);
  TN_VECTOR(tn_value *) operands = {0};
  TN_PUSH(operands, tn_op_operand(inner, 0));
  for (size_t i = 0; i < shape.count; i++) {
    int64_t count = is_expand(op) ? 1 : lengths.items[i];
    if (shape.items[i] == TN_DYNAMIC)
      TN_PUSH(operands, create_product(rewriter, &sizes, count));
    else
      while (count--)
        tn_index_list_take(&sizes);
  }
  tn_attr numbers = tn_dense_array_attr(tn_integer_type(tn_op_context(op), 64), shape);
  tn_value *result = TN_CREATE_VALUE(
      rewriter, "memref.expand_shape", .operands = TN_AS(tn_values, operands),
      .results = TN_TYPES(tn_op_result_type(op, 0)),
      .attrs = TN_SETTINGS({"reassociation", groups}, {output_shape.numbers, numbers}));
  TN_RELEASE(operands);
  return result;
}

static bool join_reshapes(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *inner = tn_value_op(tn_op_operand(op, 0));
  if (!is_expand(inner) && !tn_op_is(inner, "memref.collapse_shape"))
    return false;
  tn_value *source = tn_op_operand(inner, 0);
  tn_type from = tn_value_type(source), to = tn_op_result_type(op, 0);
  if (from == to && count_dynamic(tn_type_shape(to)) < 2)
    return replace_with_cast(rewriter, op, source);

  bool expands = rank_of(to) > rank_of(from);
  number_vector found = {0};
  bool exists = expands ? find_direct_groups(op, to, inner, from, is_expand(inner), &found)
                        : find_direct_groups(inner, from, op, to, is_expand(inner), &found);
  tn_integers lengths = keep_numbers(to, &found);
  if (!exists)
    return tn_decline(rewriter, "no single reshape does what the two do");
  if (rank_of(to) == rank_of(from))
    return replace_with_cast(rewriter, op, source);
  if (to !=
      (expands ? expanded_type(from, lengths, tn_type_shape(to)) : collapsed_type(from, lengths)))
    return tn_decline(rewriter, "a single reshape would give another type");
  tn_attr groups = groups_attr(tn_op_context(op), lengths);
  tn_value *result = expands
                         ? create_expand(rewriter, inner, op, groups)
                         : TN_CREATE_VALUE(rewriter, "memref.collapse_shape",
                                           .operands = TN_VALUES(source), .results = TN_TYPES(to),
                                           .attrs = TN_SETTINGS({"reassociation", groups}));
  return replace_with_cast(rewriter, op, result);
}

#define RESHAPES "memref.expand_shape memref.collapse_shape"

const tn_pattern_def reshape_patterns[] = {
    TN_PATTERN("reshape-twice", .root = RESHAPES, .rewrite = join_reshapes),
    TN_PATTERN("reshape-before-cast", .root = RESHAPES, .rewrite = reshape_before_cast),
    {0},
};
