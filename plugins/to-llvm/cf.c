// Lowers the cf dialect.
#include "lowering.h"

// ---- Branches

static tn_attr with_type(const tn_attr *numbers, tn_type type, const void *data) {
  (void)data;
  return tn_number_attr(type, tn_number_attr_words(numbers[0]));
}

// The branches of llvm have the same operand groups and attributes as those of cf.
static bool lower_branch(tn_rewriter *rewriter, tn_op *op, const void *name) {
  tn_blocks successors = tn_op_successors(op);
  TN_FOR_EACH (successor, successors)
    if (!tn_convert_arguments(rewriter, *successor))
      return tn_decline(rewriter, "a successor has an argument that cannot be converted");
  tn_op *branch =
      TN_CREATE(rewriter, name, .operands = tn_converted_values(rewriter, tn_op_operands(op)),
                .successors = successors, .attrs_from = op);
  tn_attr cases = tn_op_attr(op, "case_values");
  tn_type type = cases ? tn_converted_type(rewriter, tn_attr_type(cases)) : NULL;
  if (type && type != tn_attr_type(cases)) // the flag has lost its sign
    tn_set_attr(rewriter, branch, "case_values",
                tn_compute_with(with_type, NULL, TN_ATTRS(cases), type));
  tn_erase(rewriter, op);
  return true;
}

// ---- Assertions

// `assert_msg`, then `assert_msg_0`, and so on.
static tn_attr message_name(tn_context *context, size_t number) {
  char name[40] = "assert_msg";
  if (number)
    (void)snprintf(name, sizeof(name), "assert_msg_%zu", number - 1);
  return tn_string_attr(context, tn_str(name));
}

// Names are taken in order, so a search by halves finds the next of many quickly.
static tn_attr free_message_name(const tn_op *module) {
  tn_context *context = tn_op_context(module);
  size_t low = 0, high = 0;
  for (; tn_symbol_lookup(module, message_name(context, high)); high = 2 * high + 1)
    low = high + 1;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (tn_symbol_lookup(module, message_name(context, middle)))
      low = middle + 1;
    else
      high = middle;
  }
  return message_name(context, high);
}

// Adds a global that holds the message as a C string, and returns a reference to it.
static tn_attr define_message(tn_rewriter *rewriter, tn_op *module, tn_attr message) {
  tn_context *context = tn_op_context(module);
  tn_string text = tn_string_attr_value(message);
  text.size++;
  tn_type type = array_type(rewriter, (int64_t)text.size, tn_integer_type(context, 8));
  tn_attr name = free_message_name(module);
  tn_insert_at_start(rewriter, tn_op_body(module, 0));
  TN_CREATE(rewriter, "llvm.mlir.global",
            .attrs = TN_SETTINGS(
                {"sym_name", name}, {"global_type", tn_type_attr(type)},
                {"value", tn_string_attr(context, text)}, {"constant", tn_unit_attr(context)},
                {"linkage", tn_attr_from_text(context, "#llvm.linkage<private>")}));
  return tn_symbol_ref_attr(TN_ATTRS(name));
}

static tn_type puts_type(tn_rewriter *rewriter, tn_type result) {
  return function_type(rewriter, result, TN_TYPES(pointer_type(rewriter, 0)), false);
}

// The result of `puts`: none, as MLIR declares it, unless the module already has C's declaration.
static tn_type puts_result(tn_rewriter *rewriter, const tn_op *module) {
  tn_context *context = tn_op_context(module);
  const tn_op *known = tn_symbol_lookup(module, tn_string_attr(context, tn_str("puts")));
  tn_type i32 = tn_integer_type(context, 32);
  return known && tn_op_attr(known, "function_type") == tn_type_attr(puts_type(rewriter, i32))
             ? i32
             : NULL;
}

static void lower_one_assertion(tn_rewriter *rewriter, tn_op *module, tn_op *op) {
  tn_insert_before(rewriter, op);
  tn_attr message = define_message(rewriter, module, tn_op_attr(op, "msg"));
  tn_block *block = tn_op_block(op), *rest = tn_split_block(rewriter, op);
  tn_block *failure = tn_create_block(rewriter, tn_block_region(block), NULL, (tn_types){0});

  tn_insert_at_end(rewriter, failure);
  tn_value *text = TN_CREATE_VALUE(rewriter, "llvm.mlir.addressof",
                                   .results = TN_TYPES(pointer_type(rewriter, 0)),
                                   .attrs = TN_SETTINGS({"global_name", message}));
  call(rewriter, "puts", TN_VALUES(text), puts_result(rewriter, module));
  call(rewriter, "abort", (tn_values){0}, NULL);
  TN_CREATE(rewriter, "llvm.unreachable");

  tn_insert_at_end(rewriter, block);
  TN_CREATE(rewriter, "llvm.cond_br", .operands = tn_op_operands(op),
            .group_sizes = TN_INTEGERS(1, 0, 0), .successors = TN_BLOCKS(rest, failure));
  tn_erase(rewriter, op);
}

// It lowers the later assertions of the block too, the last first, so that each op moves once.
static bool lower_assertions(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *module = can_branch_at(rewriter, op) ? editable_module(rewriter, op) : NULL;
  if (!module ||
      !declare_function(rewriter, op, "puts", puts_type(rewriter, puts_result(rewriter, module))) ||
      !declare_function(rewriter, op, "abort", function_type(rewriter, NULL, (tn_types){0}, false)))
    return false;
  for (tn_op *last = tn_block_last_op(tn_op_block(op)), *previous; last != op; last = previous) {
    previous = tn_op_previous(last);
    if (tn_op_kind(last) == tn_op_kind(op))
      lower_one_assertion(rewriter, module, last);
  }
  lower_one_assertion(rewriter, module, op);
  return true;
}

#define BRANCH(name)                                                                               \
  TN_PATTERN("cf." name "-to-llvm", .root = "cf." name, .generates = "llvm",                       \
             .rewrite = lower_branch, .data = "llvm." name)

static const tn_pattern_def patterns[] = {
    BRANCH("br"),
    BRANCH("cond_br"),
    BRANCH("switch"),
    TN_PATTERN("cf.assert-to-llvm", .root = "cf.assert", .generates = "llvm",
               .rewrite = lower_assertions),
    {0},
};

const tn_rules_def cf_rules = {
    TN_RULES_SIZES,
    .name = "to-llvm/cf",
    .patterns = (const tn_pattern_def *const[]){patterns, NULL},
};
