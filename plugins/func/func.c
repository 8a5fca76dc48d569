// The func dialect: functions, calls and returns.
#include <tenon/tenon.h>

// Positions among the attributes in the table below.
enum { FUNCTION_TYPE = 1, CALLEE = 0 };

static bool verify_function(tn_op *op);

static bool is_function(const tn_op *op) {
  const tn_op_def *definition = op ? tn_op_definition(op) : NULL;
  return definition && definition->verify == verify_function;
}

static tn_type signature_of(const tn_op *function) {
  return tn_type_attr_value(tn_op_property(function, FUNCTION_TYPE));
}

// Checks that the op's `values`, each called a `role`, have the types that `owner` asks for.
static bool verify_types(const tn_op *op, const char *role, tn_values values, const char *owner,
                         tn_types types) {
  if (values.count != types.count)
    return tn_op_error(op, "has %zu %s%s, but %s needs %zu", values.count, role,
                       values.count == 1 ? "" : "s", owner, types.count);
  for (size_t i = 0; i < types.count; i++)
    if (tn_value_type(values.items[i]) != types.items[i])
      return tn_op_error(op, "has '%s' as %s #%zu, but %s needs '%s'",
                         tn_type_text(tn_value_type(values.items[i])), role, i, owner,
                         tn_type_text(types.items[i]));
  return true;
}

// ---- func and return

static bool parse_function(tn_parser *parser) {
  tn_string word = tn_peek_keyword(parser);
  tn_attr visibility = NULL;
  if (word.size &&
      (tn_accept(parser, "private") || tn_accept(parser, "public") || tn_accept(parser, "nested")))
    visibility = tn_string_attr(tn_parser_context(parser), word);
  tn_attr name = tn_parse_symbol_name(parser);
  tn_type type = name ? tn_parse_signature(parser, NULL) : NULL;
  tn_location attributes = tn_parser_location(parser);
  if (!type || !tn_parse_attr_dict_with_keyword(parser))
    return false;

  const tn_setting implied[] = {
      {"sym_name", name}, {"function_type", tn_type_attr(type)}, {"sym_visibility", visibility}};
  for (size_t i = 0; i < TN_COUNT(implied); i++) {
    if (tn_parser_attr(parser, implied[i].name))
      return tn_error(tn_parser_context(parser), attributes,
                      "'%s' is part of a function's heading, not of its attributes",
                      implied[i].name);
    tn_parser_set_attr(parser, implied[i].name, implied[i].value);
  }
  return !tn_peek(parser, "{") || tn_parse_region(parser, "body");
}

static void print_function(tn_printer *printer, tn_op *op) {
  tn_attr visibility = tn_op_attr(op, "sym_visibility");
  tn_print(printer, " ");
  if (visibility) {
    tn_print(printer, tn_string_attr_value(visibility).data);
    tn_print(printer, " ");
  }
  tn_print_symbol_name(printer, tn_symbol_name(op));
  tn_type type = signature_of(op);
  const tn_region *body = tn_op_region(op, 0);
  tn_print_signature(printer, tn_function_type_inputs(type), false, tn_function_type_results(type),
                     body);
  tn_print_attr_dict_with_keyword(printer,
                                  "sym_name function_type sym_visibility arg_attrs res_attrs");
  if (tn_region_first_block(body)) {
    tn_print(printer, " ");
    tn_print_region(printer, body, TN_HIDE_ARGUMENTS);
  }
}

static bool verify_return(tn_op *op, tn_type signature) {
  return verify_types(op, "operand", tn_op_operands(op), "its function",
                      tn_function_type_results(signature));
}

static bool verify_function(tn_op *op) {
  const tn_region *body = tn_op_region(op, 0);
  if (!tn_region_first_block(body) && tn_symbol_visibility(op) == TN_PUBLIC)
    return tn_op_error(op, "has no body, so it cannot be public; write 'func.func private'");
  tn_type type = signature_of(op);
  if (!tn_verify_signature(op, tn_function_type_inputs(type), tn_function_type_results(type)))
    return false;
  TN_FOR_EACH_BLOCK (block, body) {
    tn_op *last = tn_block_last_op(block);
    if (tn_op_is(last, "func.return") && !verify_return(last, type))
      return false;
  }
  return true;
}

// ---- Calls and addresses

// The type of the function that a call or a constant names. NULL, with a report, if there is none.
static tn_type resolve_signature(const tn_op *op) {
  tn_attr name = tn_op_property(op, CALLEE);
  const tn_op *function = tn_symbol_resolve(op, name);
  if (is_function(function))
    return signature_of(function);
  if (function)
    tn_op_error(op, "needs a 'func.func', but %s is a '%s'", tn_attr_text(name),
                tn_op_name(function));
  else
    tn_op_error(op, "refers to the function %s, which is not declared", tn_attr_text(name));
  return NULL;
}

static bool verify_call_types(const tn_op *op, tn_values arguments, tn_type signature) {
  return verify_types(op, "argument", arguments, "the callee",
                      tn_function_type_inputs(signature)) &&
         verify_types(op, "result", tn_op_results(op), "the callee",
                      tn_function_type_results(signature));
}

static bool verify_call(tn_op *op) {
  tn_type signature = resolve_signature(op);
  return signature && verify_call_types(op, tn_op_operands(op), signature);
}

static bool verify_indirect_call(tn_op *op) {
  return verify_call_types(op, tn_op_group(op, "arguments"), tn_op_operand_type(op, 0));
}

static bool verify_address(tn_op *op) {
  tn_type signature = resolve_signature(op);
  return signature &&
         verify_types(op, "result", tn_op_results(op), "the function", TN_TYPES(signature));
}

static void name_address(tn_namer *namer, tn_op *op) {
  tn_name_value(namer, tn_op_result(op, 0), "f");
}

// The type of an indirect call's callee, which gives those of its arguments and results.
static bool parse_callee_type(tn_parser *parser, const char *const *fields) {
  tn_location location = tn_parser_location(parser);
  tn_type type = tn_parse_type(parser);
  if (!type)
    return false;
  if (tn_type_kind_of(type) != TN_TYPE_FUNCTION)
    return tn_error(tn_parser_context(parser), location, "expected a function type, not '%s'",
                    tn_type_text(type));
  tn_parser_add_type(parser, fields[0], type);
  const tn_types lists[] = {tn_function_type_inputs(type), tn_function_type_results(type)};
  for (size_t i = 0; i < TN_COUNT(lists); i++)
    TN_FOR_EACH (item, lists[i])
      tn_parser_add_type(parser, fields[i + 1], *item);
  return true;
}

static void print_callee_type(tn_printer *printer, const char *const *fields) {
  tn_print_value_types(printer, tn_op_group(tn_printer_op(printer), fields[0]));
}

static bool call_directly(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *callee = tn_op_operand(op, 0);
  if (!tn_op_is(tn_value_op(callee), "func.constant"))
    return tn_decline(rewriter, "the callee is not a constant");
  tn_op *call =
      TN_CREATE(rewriter, "func.call", .operands = tn_op_group(op, "arguments"),
                .results = tn_function_type_results(tn_value_type(callee)),
                .attrs = TN_SETTINGS({"callee", tn_value_constant(callee)}), .attrs_from = op);
  tn_replace(rewriter, op, tn_op_results(call));
  return true;
}

// ---- The dialect

#define SIGNATURE_ATTRS "arg_attrs: array<dictionary>?, res_attrs: array<dictionary>?"

// Lowering passes LLVM's attributes on, so they already say what a call of the function means.
static bool is_replaceable(const tn_op *function) {
  tn_attr linkage = tn_op_attr(function, "llvm.linkage");
  const char *text = linkage ? tn_attr_text(linkage) : "";
  return strstr(text, "weak>") || strstr(text, "linkonce>");
}

static bool copies_argument(const tn_op *function, size_t index) {
  tn_attr all = tn_op_attr(function, "arg_attrs");
  return all && tn_dictionary_attr_get(tn_array_attr_items(all).items[index], "llvm.byval");
}

static const tn_callable_interface callable = {sizeof(callable), is_replaceable, copies_argument};
static const tn_call_interface direct_call = {sizeof(direct_call), "callee", "arguments"};

static const tn_op_def ops[] = {
    {.name = "func",
     .attributes = "sym_name: symbol_name, function_type: type<function>, sym_visibility: string?, "
                   "no_inline: unit, " SIGNATURE_ATTRS,
     .regions = "body",
     .traits = TN_FUNCTION | TN_SYMBOL | TN_ISOLATED | TN_ALLOCATION_SCOPE,
     .default_dialect = "func",
     .parse = parse_function,
     .print = print_function,
     .verify = verify_function,
     .interfaces = (const tn_interface[]){{TN_CALLABLE_INTERFACE, &callable}, {0}}},
    {.name = "return",
     .operands = "values: any...",
     .format = "attr-dict ($values^ `:` type($values))?",
     .traits = TN_PURE | TN_TERMINATOR | TN_RETURN_LIKE,
     .parents = "func.func"},
    {.name = "call",
     .operands = "arguments: any...",
     .results = "outputs: any...",
     .attributes = "callee: symbol, no_inline: unit, " SIGNATURE_ATTRS,
     .format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $outputs)",
     .verify_symbols = verify_call,
     .interfaces = (const tn_interface[]){{TN_CALL_INTERFACE, &direct_call}, {0}}},
    {.name = "call_indirect",
     .operands = "callee: function, arguments: any...",
     .results = "outputs: any...",
     .attributes = SIGNATURE_ATTRS,
     .format = "$callee `(` $arguments `)` attr-dict `:` "
               "custom<CalleeType>(type($callee), type($arguments), type($outputs))",
     .verify = verify_indirect_call},
    {.name = "constant",
     .results = "result: any",
     .attributes = "value: symbol",
     .format = "attr-dict $value `:` type($result)",
     .traits = TN_PURE | TN_CONSTANT,
     .verify_symbols = verify_address,
     .name_values = name_address},
    {0},
};

static tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  if (!tn_attr_is(value, TN_ATTR_SYMBOL_REF) || tn_symbol_ref_attr_path(value).count != 1 ||
      tn_type_kind_of(type) != TN_TYPE_FUNCTION)
    return NULL;
  return TN_CREATE_VALUE(rewriter, "func.constant", .results = TN_TYPES(type),
                         .attrs = TN_SETTINGS({"value", value}));
}

static bool can_inline(const tn_op *call, const tn_op *function) {
  for (size_t i = 0; tn_op_is(function, "func.func") && i < tn_op_operands(call).count; i++)
    if (copies_argument(function, i))
      return false;
  return !tn_op_attr(call, "no_inline") && !tn_op_attr(function, "no_inline");
}

static const tn_inline_interface inlining = {
    .size = sizeof(inlining), .jump = "cf.br", .can_inline = can_inline};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "func",
    .summary = "Functions and calls",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .directives =
        (const tn_directive_def[]){{"CalleeType", parse_callee_type, print_callee_type}, {0}},
    .interfaces = (const tn_interface[]){{TN_INLINE_INTERFACE, &inlining}, {0}},
    .create_constant = create_constant,
};

static const tn_pattern_def patterns[] = {
    TN_PATTERN("call-directly", .root = "func.call_indirect", .rewrite = call_directly),
    {0},
};

static const tn_rules_def canonicalization = {
    TN_RULES_SIZES,
    .name = "canonicalize/func",
    .patterns = (const tn_pattern_def *const[]){patterns, NULL},
};

TN_PLUGIN("func", "1.0", "dialect:func rules:canonicalize/func") {
  return tn_register_dialect(plugin, &dialect) && tn_register_rules(plugin, &canonicalization);
}
