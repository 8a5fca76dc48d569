// Passes that change the shape of a module: `outline-regions` and `rename-symbol`.
#include <tenon/tenon.h>

typedef TN_VECTOR(tn_value *) value_list;

// The values from outside that the op's regions use, in the order of their first use.
static value_list captured_values(const tn_op *op) {
  value_list captured = {0};
  tn_map seen = {0};
  TN_FOR_EACH_NESTED (inner, op)
    TN_FOR_EACH (operand, tn_op_operands(inner))
      if (!tn_op_contains(op, tn_block_parent(tn_value_block(*operand))) &&
          !tn_map_get(&seen, *operand)) {
        tn_map_put(&seen, *operand, *operand);
        TN_PUSH(captured, *operand);
      }
  tn_map_release(&seen);
  return captured;
}

static void outline(tn_rewriter *rewriter, tn_op *op) {
  tn_context *context = tn_op_context(op);
  tn_op *module = tn_nearest_symbol_table(op);
  value_list captured = captured_values(op);
  tn_values passed = TN_AS(tn_values, captured);
  tn_types results = tn_value_types(tn_op_results(op));
  tn_attr name = tn_unique_symbol_name(module, tn_str("outlined"));
  tn_set_insertion(rewriter, (tn_insertion){tn_op_body(module, 0), NULL, tn_op_location(op)});
  tn_op *function =
      TN_CREATE(rewriter, "func.func",
                .attrs = TN_SETTINGS(
                    {"sym_name", name},
                    {"function_type",
                     tn_type_attr(tn_function_type(context, tn_value_types(passed), results))}));

  tn_block *entry =
      tn_create_block(rewriter, tn_op_region(function, 0), NULL, tn_value_types(passed));
  tn_map mapping = {0};
  for (size_t i = 0; i < passed.count; i++)
    tn_map_put(&mapping, passed.items[i], tn_block_argument(entry, i));
  tn_insert_at_end(rewriter, entry);
  TN_CREATE(rewriter, "func.return", .operands = tn_op_results(tn_clone(rewriter, op, &mapping)));
  tn_op *copy = tn_block_first_op(entry);

  tn_insert_before(rewriter, op);
  tn_op *call = TN_CREATE(rewriter, "func.call", .operands = passed, .results = results,
                          .attrs = TN_SETTINGS({"callee", tn_symbol_ref_attr(TN_ATTRS(name))}));
  tn_replace(rewriter, op, tn_op_results(call));
  tn_set_attr(rewriter, copy, "outline", NULL);
  tn_map_release(&mapping);
  TN_RELEASE(captured);
}

static tn_walk_step outline_if_marked(tn_op *op, void *rewriter) {
  if (tn_op_attr(op, "outline"))
    outline(rewriter, op);
  return TN_CONTINUE;
}

static bool outline_regions(tn_pass *pass, tn_op *module) {
  return tn_walk(module, TN_POST_ORDER, tn_kind_named(tn_op_context(module), "scf.execute_region"),
                 outline_if_marked, tn_pass_rewriter(pass));
}

static bool rename_symbol(tn_pass *pass, tn_op *module) {
  tn_context *context = tn_op_context(module);
  tn_attr reference = tn_attr_from_text(context, tn_option_string(pass, "from"));
  tn_op *symbol = reference ? tn_symbol_lookup(module, reference) : NULL;
  if (!symbol)
    return tn_op_error(module, "has no such symbol");
  tn_attr name = tn_unique_symbol_name(tn_op_parent(symbol), tn_str(tn_option_string(pass, "to")));
  tn_replace_symbol_uses(tn_pass_rewriter(pass), symbol, name);
  tn_set_attr(tn_pass_rewriter(pass), symbol, "sym_name", name);
  return true;
}

static const tn_pass_def outlining = {
    TN_PASS_SIZES,
    .name = "outline-regions",
    .summary = "Move each scf.execute_region that is marked `outline` to a new function",
    .run = outline_regions,
    .dialects = "func",
    .traits = TN_SYMBOL_TABLE};

static const tn_pass_def renaming = {
    TN_PASS_SIZES,
    .name = "rename-symbol",
    .summary = "Rename a symbol and its uses",
    .run = rename_symbol,
    .options =
        (const tn_option_def[]){
            {"from", TN_OPTION_STRING, .help = "A reference to the symbol"},
            {"to", TN_OPTION_STRING, .help = "The stem of its new name"},
            {0},
        },
    .traits = TN_SYMBOL_TABLE};

TN_PLUGIN("reshape", "1.0", "pass:outline-regions pass:rename-symbol") {
  return tn_register_pass(plugin, &outlining) && tn_register_pass(plugin, &renaming);
}
