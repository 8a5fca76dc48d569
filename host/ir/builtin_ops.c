#include "ir/builtin_ops.h"

#include <tenon/interfaces.h>

#include "ir/ir.h"

static bool verify_module(tn_op *op) {
  if (op_regions(op)->first_block->argument_count)
    return tn_op_error(op, "region should have no arguments");
  tn_named_attrs entries =
      op->attributes ? tn_dictionary_attr_entries(op->attributes) : (tn_named_attrs){0};
  TN_FOR_EACH (entry, entries) {
    const char *name = tn_string_attr_value(entry->name).data;
    if (!strchr(name, '.'))
      return tn_op_error(op, "has the attribute '%s', whose name needs a dialect's prefix", name);
  }
  return true;
}

static bool verify_cast(tn_op *op) {
  return op->result_count || tn_op_error(op, "needs at least one result");
}

static bool give_if_types_match(const tn_op *op, tn_values values, tn_folded *results) {
  if (values.count != op->result_count)
    return false;
  for (size_t i = 0; i < values.count; i++)
    if (values.items[i]->type != op->results[i]->type || values.items[i] == op->results[i])
      return false;
  for (size_t i = 0; i < values.count; i++)
    results[i].value = values.items[i];
  return true;
}

// A cast that changes nothing, or that undoes the cast that feeds it.
static bool fold_cast(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  if (give_if_types_match(op, tn_op_operands(op), results))
    return true;
  const tn_op *feeder = op->operand_count ? op->operands[0]->op : NULL;
  if (!feeder || feeder->kind != op->kind || feeder->result_count != op->operand_count)
    return false;
  for (size_t i = 0; i < op->operand_count; i++)
    if (op->operands[i] != feeder->results[i])
      return false;
  return give_if_types_match(op, tn_op_operands(feeder), results);
}

static const tn_op_def ops[] = {
    {.name = "module",
     .attributes = "sym_name: symbol_name?, sym_visibility: string?",
     .regions = "body: block",
     .format = "($sym_name^)? attr-dict-with-keyword $body",
     .traits = TN_ISOLATED | TN_SYMBOL | TN_SYMBOL_TABLE | TN_NO_TERMINATOR | TN_GRAPH_REGIONS,
     .default_dialect = "builtin",
     .verify = verify_module},
    {.name = "unrealized_conversion_cast",
     .operands = "inputs: any...",
     .results = "outputs: any...",
     .format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
     .traits = TN_PURE,
     .verify = verify_cast,
     .fold = fold_cast},
    {0},
};

static const tn_inline_interface inlining = {.size = sizeof inlining};

const tn_dialect_def builtin_dialect = {
    TN_DIALECT_SIZES,
    .name = "builtin",
    .summary = "Modules, and the types and attributes that all dialects share",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .interfaces = (const tn_interface[]){{TN_INLINE_INTERFACE, &inlining}, {0}},
};
