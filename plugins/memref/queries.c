// The ops that ask about a memref without touching its memory.
#include "memref.h"

static tn_attr index_attr(const tn_op *op, int64_t number) {
  return tn_integer_attr(tn_index_type(tn_op_context(op)), number);
}

static bool fold_rank(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  if (!tn_type_has_rank(tn_op_operand_type(op, 0)))
    return false;
  results->constant = index_attr(op, (int64_t)rank_of(tn_op_operand_type(op, 0)));
  return true;
}

// ---- dim

static bool verify_dim(tn_op *op) {
  tn_type type = tn_op_operand_type(op, 0);
  return !tn_type_has_rank(type) || rank_of(type) > 0 ||
         tn_op_error(op, "needs a memref that has a dimension, not '%s'", tn_type_text(type));
}

static bool is_dimension_of(tn_type type, int64_t dimension) {
  return dimension >= 0 && (size_t)dimension < rank_of(type);
}

static bool asks_for_real_dimension(const tn_op *op) {
  return is_dimension_of(tn_op_operand_type(op, 0), constant_of(tn_op_operand(op, 1)));
}

// The value that the maker of `memref` was given for a dynamic size, or NULL.
static tn_value *given_size(const tn_value *memref, size_t dimension) {
  const tn_op *op = tn_value_op(memref);
  if (tn_op_is(op, "memref.alloc") || tn_op_is(op, "memref.alloca") || tn_op_is(op, "memref.view"))
    return tn_index_list_get(result_sizes(op), dimension).value;
  if (tn_op_is(op, "memref.expand_shape"))
    return tn_index_list_get(tn_op_index_list(op, output_shape), dimension).value;
  if (tn_op_is(op, "memref.subview"))
    dimension = (size_t)kept_dimensions(op).items[dimension];
  else if (!tn_op_is(op, "memref.reinterpret_cast"))
    return NULL;
  return tn_index_list_get(tn_op_index_list(op, slice_lists[SIZES]), dimension).value;
}

static bool fold_dim(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_type type = tn_op_operand_type(op, 0);
  if (!tn_attr_is(constants[1], TN_ATTR_INTEGER) ||
      !is_dimension_of(type, tn_integer_attr_value(constants[1])))
    return false;
  size_t dimension = tn_integer_attr_unsigned(constants[1]);
  int64_t size = tn_type_shape(type).items[dimension];
  if (size != TN_DYNAMIC)
    results->constant = index_attr(op, size);
  else
    results->value = given_size(tn_op_operand(op, 0), dimension);
  return results->constant || results->value;
}

static bool ask_before_cast(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = skip_cast(tn_op_operand(op, 0));
  if (source == tn_op_operand(op, 0))
    return false;
  if (rank_of(tn_value_type(source)) == 0)
    return tn_decline(rewriter, "a dim of rank 0 is not valid even in dead code");
  tn_set_operand(rewriter, op, 0, source);
  return true;
}

// The load goes next to the reshape, since the shape may be overwritten after that. It must then be
// in bounds even where the dim would not have run.
static bool load_dim_of_reshape(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *reshape = defined_by(tn_op_operand(op, 0), "memref.reshape");
  tn_value *dimension = tn_op_operand(op, 1);
  if (!reshape || !tn_value_dominates(dimension, reshape))
    return false;
  if (tn_op_block(reshape) != tn_op_block(op) && !asks_for_real_dimension(op))
    return tn_decline(rewriter, "the dimension may not exist where the reshape runs");
  tn_insert_after(rewriter, reshape);
  tn_value *size = TN_CREATE_VALUE(rewriter, "memref.load",
                                   .operands = TN_VALUES(tn_op_operand(reshape, 1), dimension));
  if (tn_value_type(size) != tn_op_result_type(op, 0))
    size = TN_CREATE_VALUE(rewriter, "arith.index_cast", .operands = TN_VALUES(size),
                           .results = TN_TYPES(tn_op_result_type(op, 0)));
  tn_replace(rewriter, op, TN_VALUES(size));
  return true;
}

// ---- extract_strided_metadata, whose results are the base, the offset, the sizes and the strides

static bool verify_metadata(tn_op *op) {
  tn_type source = tn_op_operand_type(op, 0), base = retype(source, (tn_integers){0}, NULL);
  if (tn_op_result_type(op, 0) != base)
    return tn_op_error(op, "needs its first result to be '%s'", tn_type_text(base));
  if (tn_op_results(op).count != METADATA_SIZES + 2 * rank_of(source))
    return tn_op_error(op, "needs a base, an offset, %zu sizes and %zu strides as results",
                       rank_of(source), rank_of(source));
  return true;
}

static void name_metadata(tn_namer *namer, tn_op *op) {
  size_t rank = rank_of(tn_op_operand_type(op, 0));
  tn_name_value(namer, tn_op_result(op, 0), "base_buffer");
  tn_name_value(namer, tn_op_result(op, METADATA_OFFSET), "offset");
  if (rank) {
    tn_name_value(namer, tn_op_result(op, METADATA_SIZES), "sizes");
    tn_name_value(namer, tn_op_result(op, METADATA_SIZES + rank), "strides");
  }
}

static bool replace_by_number(tn_rewriter *rewriter, tn_value *value, int64_t number) {
  if (number == TN_DYNAMIC || !tn_value_first_use(value))
    return false;
  tn_replace_uses(rewriter, value, index_value(rewriter, (tn_index){NULL, number}));
  return true;
}

static bool fold_metadata(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  strided_form form = strided_form_of(tn_op_operand_type(op, 0));
  size_t rank = form.sizes.count;
  bool changed = replace_by_number(rewriter, tn_op_result(op, METADATA_OFFSET), form.offset);
  for (size_t i = 0; i < 2 * rank; i++)
    changed |= replace_by_number(rewriter, tn_op_result(op, METADATA_SIZES + i),
                                 i < rank ? form.sizes.items[i] : form.strides.items[i - rank]);
  tn_value *source = skip_cast(tn_op_operand(op, 0));
  if (source == tn_op_operand(op, 0))
    return changed;
  tn_set_operand(rewriter, op, 0, source);
  return true;
}

const tn_op_def query_ops[] = {
    {.name = "rank",
     .operands = "memref: any_memref",
     .results = "result: index",
     .format = "$memref attr-dict `:` type($memref)",
     .traits = TN_PURE,
     .fold = fold_rank},
    {.name = "dim",
     .operands = "source: any_memref, index: index",
     .results = "result: index",
     .format = "attr-dict $source `,` $index `:` type($source)",
     .traits = TN_NO_EFFECTS,
     .verify = verify_dim,
     .fold = fold_dim,
     .is_speculatable = asks_for_real_dimension,
     .name_values = name_result,
     .data = "dim"},
    {.name = "extract_aligned_pointer_as_index",
     .operands = "source: any_memref",
     .results = "result: index",
     .format = "$source `:` type($source) `->` type($result) attr-dict",
     .traits = TN_PURE,
     .name_values = name_result,
     .data = "intptr"},
    {.name = "extract_strided_metadata",
     .operands = "source: strided",
     .results = "base: memref, offset: index, dimensions: index...",
     .format = "$source `:` type($source) `->` type(results) attr-dict",
     .traits = TN_PURE,
     .verify = verify_metadata,
     .name_values = name_metadata,
     .interfaces = view_interfaces},
    {0},
};

const tn_pattern_def query_patterns[] = {
    TN_PATTERN("dim-before-cast", .root = "memref.dim", .rewrite = ask_before_cast),
    TN_PATTERN("dim-of-reshape", .root = "memref.dim", .rewrite = load_dim_of_reshape),
    TN_PATTERN("known-metadata", .root = "memref.extract_strided_metadata",
               .rewrite = fold_metadata),
    {0},
};
