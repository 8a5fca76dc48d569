// Functions, and the attributes of their arguments and results.
#include "llvm.h"

enum { FUNCTION_TYPE = 1 }; // the position of the property

tn_op *enclosing_function(const tn_op *op) {
  tn_op *outer = tn_op_parent(op);
  while (outer && tn_op_definition(outer) != function_ops)
    outer = tn_op_parent(outer);
  return outer;
}

bool is_first_of_its_kind(const tn_op *op) {
  const tn_block *block = tn_op_block(op);
  const tn_op *earlier = tn_op_previous(op);
  while (!earlier || tn_op_kind(earlier) != tn_op_kind(op)) {
    if (earlier)
      earlier = tn_op_previous(earlier);
    else if (block && (block = tn_block_previous(block)))
      earlier = tn_block_last_op(block);
    else
      return true;
  }
  return false;
}

tn_type callable_type(const tn_op *symbol) {
  tn_attr type = !symbol                                    ? NULL
                 : tn_op_definition(symbol) == function_ops ? tn_op_property(symbol, FUNCTION_TYPE)
                 : tn_op_is(symbol, "llvm.mlir.ifunc")      ? tn_op_attr(symbol, "i_func_type")
                                                            : NULL;
  bool is_function =
      tn_attr_is(type, TN_ATTR_TYPE) && type_is(tn_type_attr_value(type), LLVM_FUNCTION);
  return is_function ? tn_type_attr_value(type) : NULL;
}

tn_attr subprogram_of(const tn_op *function) {
  tn_attr location = tn_location_attr(tn_op_context(function), tn_op_location(function));
  if (!tn_attr_is(location, TN_ATTR_FUSED_LOCATION))
    return NULL;
  tn_attrs parts = tn_attr_children(location);
  TN_FOR_EACH (part, parts)
    if (tn_attr_is_named(*part, "llvm.di_subprogram"))
      return *part;
  return NULL;
}

tn_attr argument_attr(const tn_op *op, size_t index, const char *name) {
  tn_attrs lists = items_of(tn_op_attr(op, "arg_attrs"));
  return index < lists.count ? tn_dictionary_attr_get(lists.items[index], name) : NULL;
}

// ---- Syntax

static bool parse_function_type(tn_parser *parser) {
  tn_context *context = tn_parser_context(parser);
  tn_location start = tn_parser_location(parser);
  signature parts = {0};
  tn_type written = tn_parse_signature(parser, &parts.is_variadic);
  if (!written)
    return false;
  parts.inputs = tn_function_type_inputs(written);
  parts.results = tn_function_type_results(written);
  if (parts.results.count > 1)
    return tn_error(context, start, "expected zero or one function result");
  TN_FOR_EACH (input, parts.inputs)
    if (!is_llvm_type_throughout(*input) || !is_first_class(*input))
      return tn_error(context, start, "expected an LLVM type for each argument, not '%s'",
                      tn_type_text(*input));
  TN_FOR_EACH (result, parts.results)
    if (!is_llvm_type_throughout(*result))
      return tn_error(context, start, "expected an LLVM type for the result, not '%s'",
                      tn_type_text(*result));
  tn_type type = function_type(context, parts);
  if (!type)
    return tn_error(context, start, "failed to construct function type");
  tn_parser_set_attr(parser, "function_type", tn_type_attr(type));
  return true;
}

static bool parse_vscale_range(tn_parser *parser) {
  if (!tn_accept(parser, "vscale_range"))
    return true;
  tn_context *context = tn_parser_context(parser);
  int64_t least = 0, most = 0;
  if (!tn_expect(parser, "(") || !parse_integer_within(parser, INT32_MIN, UINT32_MAX, &least) ||
      !tn_expect(parser, ",") || !parse_integer_within(parser, INT32_MIN, UINT32_MAX, &most))
    return false;
  tn_attrs bounds = TN_ATTRS(integer_attr(context, 32, least), integer_attr(context, 32, most));
  tn_parser_set_attr(parser, "vscale_range", tn_dialect_attr(context, "llvm.vscale_range", bounds));
  return tn_expect(parser, ")");
}

static bool parse_function(tn_parser *parser) {
  if (!parse_linkage(parser, (const char *const[]){"linkage", NULL}))
    return false;
  parse_wrapped_case(parser, "CallingConvention", "llvm.cconv", "CConv");
  return tn_parse_field(parser, "sym_name") && parse_function_type(parser) &&
         parse_vscale_range(parser) && parse_comdat_use(parser) &&
         tn_parse_attr_dict_with_keyword(parser) &&
         (tn_accept(parser, "{}") || !tn_peek(parser, "{") || tn_parse_region(parser, "body"));
}

static void print_function(tn_printer *printer, tn_op *op) {
  print_optional_case(printer, "Linkage", tn_op_attr(op, "linkage"));
  print_optional_case(printer, "Visibility", tn_op_attr(op, "visibility_"));
  print_optional_case(printer, "UnnamedAddress", tn_op_attr(op, "unnamed_addr"));
  print_optional_case(printer, "CallingConvention", tn_op_attr(op, "CConv"));
  tn_print(printer, " ");
  tn_print_symbol_name(printer, tn_symbol_name(op));
  signature parts = signature_of(callable_type(op));
  tn_print_signature(printer, parts.inputs, parts.is_variadic, parts.results, tn_op_region(op, 0));
  tn_attr range = tn_op_attr(op, "vscale_range");
  if (range) {
    tn_print(printer, " vscale_range(");
    print_signed(printer, tn_attr_parameter(range, "minRange"));
    tn_print(printer, ", ");
    print_signed(printer, tn_attr_parameter(range, "maxRange"));
    tn_print(printer, ")");
  }
  print_comdat_use(printer);
  tn_print_attr_dict_with_keyword(printer,
                                  "sym_name function_type arg_attrs res_attrs linkage CConv "
                                  "visibility_ comdat unnamed_addr vscale_range");
  if (tn_op_body(op, 0)) {
    tn_print(printer, " ");
    tn_print_region(printer, tn_op_region(op, 0), TN_HIDE_ARGUMENTS);
  }
}

// ---- Verifying

static bool verify_function(tn_op *op) {
  signature parts = signature_of(callable_type(op));
  if (!parts.results.count && items_of(tn_op_attr(op, "res_attrs")).count)
    return tn_op_error(op, "cannot attach result attributes to functions with a void return");
  if (!tn_verify_signature(op, parts.inputs, parts.results))
    return false;
  linkage kind = linkage_of(op);
  if (kind == COMMON)
    return tn_op_error(op, "functions cannot have 'common' linkage");
  if (!tn_op_body(op, 0))
    return kind == EXTERNAL || kind == EXTERN_WEAK ||
           tn_op_error(op, "external functions must have 'external' or 'extern_weak' linkage");
  for (size_t i = 0; i < parts.inputs.count; i++)
    if (!is_llvm_type_throughout(parts.inputs.items[i]))
      return tn_op_error(op, "entry block argument #%zu is not of LLVM type", i);
  bool is_never_inlined = tn_op_attr(op, "no_inline");
  if (is_never_inlined && tn_op_attr(op, "always_inline"))
    return tn_op_error(op, "no_inline and always_inline attributes are incompatible");
  if (!is_never_inlined && tn_op_attr(op, "optimize_none"))
    return tn_op_error(op, "with optimize_none must also be no_inline");
  return true;
}

typedef enum subject { ON_ANY, ON_POINTER, ON_INTEGER } subject;

static const struct parameter_attr {
  const char *name;
  tn_attr_kind kind;
  subject subject;
  bool fits_results;
} parameter_attrs[] = {
    {"llvm.noundef", TN_ATTR_UNIT, ON_ANY, true},
    {"llvm.inreg", TN_ATTR_UNIT, ON_ANY, true},
    {"llvm.returned", TN_ATTR_UNIT, ON_ANY, false},
    {"llvm.signext", TN_ATTR_UNIT, ON_INTEGER, true},
    {"llvm.zeroext", TN_ATTR_UNIT, ON_INTEGER, true},
    {"llvm.allocalign", TN_ATTR_UNIT, ON_ANY, false},
    {"llvm.allocptr", TN_ATTR_UNIT, ON_ANY, false},
    {"llvm.noalias", TN_ATTR_UNIT, ON_POINTER, true},
    {"llvm.nonnull", TN_ATTR_UNIT, ON_POINTER, true},
    {"llvm.readonly", TN_ATTR_UNIT, ON_POINTER, false},
    {"llvm.readnone", TN_ATTR_UNIT, ON_POINTER, false},
    {"llvm.writeonly", TN_ATTR_UNIT, ON_POINTER, false},
    {"llvm.nest", TN_ATTR_UNIT, ON_POINTER, false},
    {"llvm.nocapture", TN_ATTR_UNIT, ON_POINTER, false},
    {"llvm.nofree", TN_ATTR_UNIT, ON_POINTER, false},
    {"llvm.sret", TN_ATTR_TYPE, ON_POINTER, false},
    {"llvm.byval", TN_ATTR_TYPE, ON_POINTER, false},
    {"llvm.byref", TN_ATTR_TYPE, ON_POINTER, false},
    {"llvm.elementtype", TN_ATTR_TYPE, ON_POINTER, true},
    {"llvm.inalloca", TN_ATTR_TYPE, ON_POINTER, false},
    {"llvm.preallocated", TN_ATTR_TYPE, ON_POINTER, false},
    {"llvm.align", TN_ATTR_INTEGER, ON_POINTER, true},
    {"llvm.dereferenceable", TN_ATTR_INTEGER, ON_POINTER, true},
    {"llvm.dereferenceable_or_null", TN_ATTR_INTEGER, ON_POINTER, true},
    {"llvm.alignstack", TN_ATTR_INTEGER, ON_ANY, false},
};

static bool verify_parameter(tn_op *function, tn_type type, tn_attr value, bool is_result,
                             const struct parameter_attr *rule) {
  if (is_result && !rule->fits_results)
    return tn_op_error(function, "\"%s\" is not a valid result attribute", rule->name);
  if (!tn_attr_is(value, rule->kind))
    return tn_op_error(function, "\"%s\" should be %s attribute", rule->name,
                       rule->kind == TN_ATTR_UNIT   ? "a unit"
                       : rule->kind == TN_ATTR_TYPE ? "a type"
                                                    : "an integer");
  // A type that has yet to be lowered may still become a fitting one.
  if (rule->subject == ON_ANY || (rule->subject == ON_POINTER ? is_pointer : is_integer)(type) ||
      !is_llvm_type_throughout(type) || tn_type_kind_of(type) == TN_TYPE_OPAQUE)
    return true;
  return tn_op_error(function, "\"%s\" attribute attached to non-%s LLVM type", rule->name,
                     rule->subject == ON_POINTER ? "pointer" : "integer");
}

bool verify_parameter_attr(tn_op *function, tn_type type, tn_named_attr attr, bool is_result) {
  tn_string name = tn_string_attr_value(attr.name);
  for (size_t i = 0; i < TN_COUNT(parameter_attrs); i++)
    if (strcmp(name.data, parameter_attrs[i].name) == 0)
      return verify_parameter(function, type, attr.value, is_result, &parameter_attrs[i]);
  return true;
}

const tn_op_def function_ops[] = {
    {"func",
     .attributes =
         "sym_name: symbol_name, function_type: type<!llvm.func>, "
         "linkage: #llvm.linkage = `#llvm.linkage<external>`, " VISIBILITY_ATTRS ", " CONVENTION
         ", " SIGNATURE_ATTRS
         ", unnamed_addr: UnnamedAddress?, sym_visibility: string?, comdat: symbol_path?, "
         "personality: symbol?, no_inline: unit, always_inline: unit, inline_hint: unit, "
         "optimize_none: unit, no_unwind: unit, will_return: unit, convergent: unit, "
         "vscale_range: #llvm.vscale_range?, garbageCollector: string?, passthrough: array?, "
         "function_entry_count: i64?, memory_effects: #llvm.memory_effects?, section: string?, "
         "alignment: i64?, frame_pointer: #llvm.framePointerKind?, "
         "uwtable_kind: #llvm.uwtableKind?, target_cpu: string?, tune_cpu: string?, "
         "target_features: #llvm.target_features?, reciprocal_estimates: string?, "
         "prefer_vector_width: string?, no_infs_fp_math: bool?, no_nans_fp_math: bool?, "
         "no_signed_zeros_fp_math: bool?, denormal_fp_math: string?, "
         "denormal_fp_math_f32: string?, fp_contract: string?, "
         "instrument_function_entry: string?, instrument_function_exit: string?, "
         "arm_streaming: unit, arm_locally_streaming: unit, arm_streaming_compatible: unit, "
         "arm_new_za: unit, arm_in_za: unit, arm_out_za: unit, arm_inout_za: unit, "
         "arm_preserves_za: unit, vec_type_hint: #llvm.vec_type_hint?, "
         "work_group_size_hint: dense_array<i32>?, reqd_work_group_size: dense_array<i32>?, "
         "intel_reqd_sub_group_size: i32?",
     .regions = "body", .traits = TN_SYMBOL | TN_FUNCTION | TN_ISOLATED | TN_ALLOCATION_SCOPE,
     .verify = verify_function, .verify_symbols = verify_comdat_use, .parse = parse_function,
     .print = print_function,
     .interfaces = INTERFACES({TN_CALLABLE_INTERFACE, &function_callable})},
    {0},
};
