// Calls, invokes, calls of intrinsics by name, and inline assembly.
#include "llvm.h"

// The first properties of a call or an invoke.
enum { CALLEE, VARIADIC_TYPE, CALLING_CONVENTION, TAIL_KIND };

// ---- Syntax

// `fastcc tail @callee(%a, %b)`. `fields[0]` is the operand group; a call has a tail kind too.
bool parse_callee(tn_parser *parser, const char *const *fields) {
  if (tn_peek_keyword(parser).size) {
    parse_wrapped_case(parser, "CallingConvention", "llvm.cconv", "CConv");
    if (strcmp(fields[1], "TailCallKind") == 0)
      parse_wrapped_case(parser, "TailCall", "llvm.tailcallkind", fields[1]);
  }
  bool is_read =
      tn_peek(parser, "%") ? tn_parse_operand(parser, fields[0]) : tn_parse_field(parser, "callee");
  if (!is_read || !tn_expect(parser, "("))
    return false;
  if (tn_accept(parser, ")"))
    return true;
  do {
    if (!tn_parse_operand(parser, fields[0]))
      return false;
  } while (tn_accept(parser, ","));
  return tn_expect(parser, ")");
}

void print_callee(tn_printer *printer, const char *const *fields) {
  const tn_op *op = tn_printer_op(printer);
  tn_values arguments = tn_op_group(op, fields[0]);
  print_optional_case(printer, "CallingConvention", tn_op_property(op, CALLING_CONVENTION));
  if (!tn_op_has(op, TN_TERMINATOR))
    print_optional_case(printer, "TailCall", tn_op_property(op, TAIL_KIND));
  tn_print(printer, " ");
  if (tn_op_property(op, CALLEE)) {
    tn_print_attr(printer, tn_op_property(op, CALLEE));
  } else {
    tn_print_value(printer, *arguments.items++);
    arguments.count--;
  }
  tn_print(printer, "(");
  tn_print_values(printer, arguments);
  tn_print(printer, ")");
}

static bool parse_type_of(tn_parser *parser, const char *group) {
  tn_type type = tn_parse_type(parser);
  if (type)
    tn_parser_add_type(parser, group, type);
  return type;
}

// `(i32 {llvm.noundef}, f32)`. The field `attrs` is set if any dictionary has entries.
static bool parse_annotated_types(tn_parser *parser, const char *group, const char *attrs) {
  if (!tn_expect(parser, "("))
    return false;
  if (tn_accept(parser, ")"))
    return true;
  tn_context *context = tn_parser_context(parser);
  TN_VECTOR(tn_attr) lists = {0};
  bool is_read = true, has_entries = false;
  do {
    is_read = parse_type_of(parser, group);
    TN_PUSH(lists, is_read && tn_peek(parser, "{")
                       ? tn_parse_attr(parser, NULL)
                       : tn_dictionary_attr(context, (tn_named_attrs){0}));
    is_read = is_read && TN_LAST(lists);
    has_entries |= is_read && tn_dictionary_attr_entries(TN_LAST(lists)).count;
  } while (is_read && tn_accept(parser, ","));
  if (is_read && has_entries)
    tn_parser_set_attr(parser, attrs, tn_array_attr(context, TN_AS(tn_attrs, lists)));
  TN_RELEASE(lists);
  return is_read && tn_expect(parser, ")");
}

// `fields` has the operand group, the result group, and what names the target of a direct call.
bool parse_call_type(tn_parser *parser, const char *const *fields) {
  if (!tn_parser_attr(parser, fields[2]) &&
      !(parse_type_of(parser, fields[0]) && tn_expect(parser, ",")))
    return false;
  if (!parse_annotated_types(parser, fields[0], "arg_attrs") || !tn_expect(parser, "->"))
    return false;
  tn_location start = tn_parser_location(parser);
  if (!(tn_peek(parser, "(") ? parse_annotated_types(parser, fields[1], "res_attrs")
                             : parse_type_of(parser, fields[1])))
    return false;
  tn_types results = tn_parser_types(parser, fields[1]);
  return !results.count || !type_is(results.items[0], LLVM_VOID) ||
         tn_error(tn_parser_context(parser), start, "expected a type that is not void");
}

// Types, each with its dictionary from `attrs` if that has entries.
static void print_annotated_types(tn_printer *printer, tn_values values, tn_attrs attrs) {
  for (size_t i = 0; i < values.count; i++) {
    if (i)
      tn_print(printer, ", ");
    tn_print_type(printer, tn_value_type(values.items[i]));
    if (i < attrs.count && tn_dictionary_attr_entries(attrs.items[i]).count) {
      tn_print(printer, " ");
      tn_print_attr(printer, attrs.items[i]);
    }
  }
}

void print_call_type(tn_printer *printer, const char *const *fields) {
  const tn_op *op = tn_printer_op(printer);
  tn_values arguments = tn_op_group(op, fields[0]), results = tn_op_results(op);
  if (!tn_op_property(op, CALLEE)) {
    tn_print_type(printer, tn_value_type(*arguments.items++));
    arguments.count--;
    tn_print(printer, ", ");
  }
  tn_attrs of_results = items_of(tn_op_attr(op, "res_attrs"));
  bool is_bare =
      results.count && !(of_results.count && tn_dictionary_attr_entries(of_results.items[0]).count);
  tn_print(printer, "(");
  print_annotated_types(printer, arguments, items_of(tn_op_attr(op, "arg_attrs")));
  tn_print(printer, is_bare ? ") -> " : ") -> (");
  print_annotated_types(printer, results, of_results);
  if (!is_bare)
    tn_print(printer, ")");
}

// `["tag"(%a : i32), "other"()]`, or nothing.
bool parse_bundles(tn_parser *parser, const char *const *fields) {
  if (!tn_accept(parser, "[") || tn_accept(parser, "]"))
    return true;
  TN_VECTOR(tn_attr) tags = {0};
  bool is_read = true;
  do {
    TN_PUSH(tags, tn_parse_string(parser));
    is_read = TN_LAST(tags) && tn_expect(parser, "(") &&
              (tn_accept(parser, ")") || parse_operand_part(parser, fields[0]));
    tn_parser_end_part(parser, fields[0]);
  } while (is_read && tn_accept(parser, ","));
  if (is_read)
    tn_parser_set_attr(parser, fields[2],
                       tn_array_attr(tn_parser_context(parser), TN_AS(tn_attrs, tags)));
  TN_RELEASE(tags);
  return is_read && tn_expect(parser, "]");
}

void print_bundles(tn_printer *printer, const char *const *fields) {
  tn_attrs tags = items_of(tn_printer_attr(printer, fields[2]));
  for (size_t i = 0; i < tags.count; i++) {
    tn_print(printer, i ? ", " : " [");
    tn_print_attr(printer, tags.items[i]);
    tn_print(printer, "(");
    print_operand_part(printer, tn_op_group_part(tn_printer_op(printer), fields[0], i));
  }
  if (tags.count)
    tn_print(printer, "]");
}

// ---- Verifying

bool verify_bundles(tn_op *op) {
  tn_attrs tags = items_of(tn_op_attr(op, "op_bundle_tags"));
  size_t count = tn_dense_array_attr_items(tn_op_attr(op, "op_bundle_sizes")).count;
  TN_FOR_EACH (tag, tags)
    if (!tn_attr_is(*tag, TN_ATTR_STRING))
      return tn_op_error(op, "operand bundle tag must be a string");
  return tags.count == count ||
         tn_op_error(op, "expected %zu operand bundle tags, but actually got %zu", count,
                     tags.count);
}

static bool verify_against(const tn_op *op, tn_values arguments, signature callee) {
  if (callee.is_variadic ? arguments.count < callee.inputs.count
                         : arguments.count != callee.inputs.count)
    return tn_op_error(op, "incorrect number of operands (%zu) for callee (expecting%s: %zu)",
                       arguments.count, callee.is_variadic ? " at least" : "", callee.inputs.count);
  for (size_t i = 0; i < callee.inputs.count; i++)
    if (tn_value_type(arguments.items[i]) != callee.inputs.items[i])
      return tn_op_error(op, "operand type mismatch for operand %zu: '%s' != '%s'", i,
                         tn_type_text(tn_value_type(arguments.items[i])),
                         tn_type_text(callee.inputs.items[i]));
  if (tn_op_results(op).count != callee.results.count)
    return tn_op_error(op, callee.results.count
                               ? "expected function call to produce a value"
                               : "calling function with void result must not produce values");
  return !callee.results.count || tn_op_result_type(op, 0) == callee.results.items[0] ||
         tn_op_error(op, "result type mismatch: '%s' != '%s'",
                     tn_type_text(tn_op_result_type(op, 0)), tn_type_text(callee.results.items[0]));
}

static bool verify_call(tn_op *op) {
  tn_values arguments = tn_op_group(op, "callee_operands");
  if (!tn_op_property(op, CALLEE)) {
    if (!arguments.count || !is_pointer(tn_value_type(*arguments.items++)))
      return tn_op_error(op, "must have either a callee, or a pointer as its first operand");
    arguments.count--;
  }
  if (tn_op_property(op, VARIADIC_TYPE)) {
    signature declared = signature_of(tn_type_attr_value(tn_op_property(op, VARIADIC_TYPE)));
    if (!declared.is_variadic)
      return tn_op_error(op, "expected var_callee_type to be a variadic function type");
    if (!verify_against(op, arguments, declared))
      return false;
  }
  return verify_bundles(op);
}

// LLVM cannot inline a call that has no place in the debug info.
static bool lacks_needed_location(const tn_op *op, const tn_op *callee) {
  if (tn_op_location(op) || !tn_op_is(callee, "llvm.func") || !tn_op_body(callee, 0))
    return false;
  const tn_op *caller = enclosing_function(op);
  return caller && subprogram_of(caller) && subprogram_of(callee);
}

static bool verify_callee(tn_op *op) {
  tn_attr name = tn_op_property(op, CALLEE);
  if (!name)
    return true;
  const tn_op *callee = tn_symbol_resolve(op, name);
  if (!callee)
    return tn_op_error(op, "'%s' does not reference a symbol in the current scope",
                       tn_attr_text(name));
  tn_type type = callable_type(callee);
  if (!type)
    return tn_op_error(op, "'%s' does not reference a valid LLVM function or IFunc",
                       tn_attr_text(name));
  if (lacks_needed_location(op, callee))
    return tn_op_error(op, "inlinable function call in a function with a DISubprogram location "
                           "must have a debug location");
  signature parts = signature_of(type);
  if (parts.is_variadic && !tn_op_property(op, VARIADIC_TYPE))
    return tn_op_error(op, "missing var_callee_type attribute for vararg call");
  return verify_against(op, tn_op_group(op, "callee_operands"), parts);
}

static bool verify_invoke(tn_op *op) {
  return verify_call(op) && verify_weights(op) &&
         (tn_op_is(tn_block_first_op(tn_op_successors(op).items[1]), "llvm.landingpad") ||
          tn_op_error(
              op, "first operation in unwind destination should be a llvm.landingpad operation"));
}

static bool verify_intrinsic_call(tn_op *op) {
  if (!starts_with(tn_string_attr_value(tn_op_attr(op, "intrin")), "llvm."))
    return tn_op_error(op, "intrinsic name must start with 'llvm.'");
  return verify_bundles(op);
}

static bool verify_assembly(tn_op *op) {
  enum { MUST_TAIL = 2 };
  return case_of(tn_op_attr(op, "tail_call_kind")) != MUST_TAIL ||
         tn_op_error(op, "tail call kind 'musttail' is not supported by this operation");
}

// Assembly also touches memory through an indirect operand, `*`, or by clobbering it.
static tn_effects assembly_effects(const tn_op *op) {
  const char *constraints = tn_string_attr_value(tn_op_attr(op, "constraints")).data;
  bool touches_memory = tn_op_attr(op, "has_side_effects") || strchr(constraints, '*') ||
                        strstr(constraints, "{memory}");
  return touches_memory ? TN_ANY_EFFECT : 0;
}

static const tn_call_interface call = {sizeof(tn_call_interface), "callee", "callee_operands"};

#define TARGET_ATTRS "callee: symbol?, var_callee_type: type<!llvm.func>?, " CONVENTION ", "
#define TAIL_CALL ": #llvm.tailcallkind = `#llvm.tailcallkind<none>`"
#define CALL_TYPE(arguments, result, target)                                                       \
  BUNDLE_FORMAT "attr-dict `:` custom<CallType>(type($" arguments "), type($" result "), "         \
                "ref($" target "), $arg_attrs, $res_attrs)"
#define CALL_END                                                                                   \
  "(`vararg` `(` $var_callee_type^ `)`)? " CALL_TYPE("callee_operands", "result", "callee")

const tn_op_def call_ops[] = {
    {"call", "callee_operands: llvm_type..., " BUNDLE_OPERANDS, "result: llvm_type?",
     TARGET_ATTRS
     "TailCallKind" TAIL_CALL ", " BUNDLE_ATTRS ", " SIGNATURE_ATTRS ", " FASTMATH
     ", memory_effects: #llvm.memory_effects?, convergent: unit, no_unwind: unit, "
     "will_return: unit, no_inline: unit, always_inline: unit, inline_hint: unit, " ALIASING_ATTRS,
     .format = "`` custom<Callee>($callee_operands, $TailCallKind, $CConv, $callee) " CALL_END,
     .verify = verify_call, .verify_symbols = verify_callee,
     .interfaces = INTERFACES({TN_CALL_INTERFACE, &call})},
    {"invoke",
     "callee_operands: llvm_type..., normalDestOperands: llvm_type..., "
     "unwindDestOperands: llvm_type..., " BUNDLE_OPERANDS,
     "result: llvm_type?",
     TARGET_ATTRS BUNDLE_ATTRS ", " SIGNATURE_ATTRS ", branch_weights: dense_array<i32>?",
     .successors = "normalDest(normalDestOperands), unwindDest(unwindDestOperands)",
     .format = "`` custom<Callee>($callee_operands, $CConv, $callee) `to` " DESTINATION(
         "normalDest", "normalDestOperands") "`unwind` " DESTINATION("unwindDest",
                                                                     "unwindDestOperands") CALL_END,
     .traits = TN_TERMINATOR, .verify = verify_invoke,
     .interfaces = INTERFACES({TN_CALL_INTERFACE, &call})},
    {"call_intrinsic", "args: llvm_type..., " BUNDLE_OPERANDS, "result: llvm_type?",
     "intrin: string, " BUNDLE_ATTRS ", " SIGNATURE_ATTRS ", " FASTMATH,
     .format = "$intrin `(` $args `)` " CALL_TYPE("args", "result", "intrin"),
     .verify = verify_intrinsic_call},
    {"inline_asm", "inputs: llvm_type...", "res: llvm_type?",
     "asm_string: string, constraints: string, has_side_effects: unit, is_align_stack: unit, "
     "tail_call_kind" TAIL_CALL ", asm_dialect: AsmDialect?, operand_attrs: array?",
     .format = "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? "
               "(`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? "
               "(`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints "
               "$inputs `:` functional-type(operands, results)",
     .traits = TN_NO_EFFECTS, .extra_effects = assembly_effects, .verify = verify_assembly},
    {0},
};
