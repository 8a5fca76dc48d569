// A small language in a dialect of its own: functions, branches, a loop and variables. The bundled
// passes optimize it, and `convert-to-llvm` lowers it, without knowing of it.
#include <tenon/tenon.h>

#define INTERFACES(...) ((const tn_interface[]){__VA_ARGS__, {0}})

// ---- Numbers

static tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  return TN_CREATE_VALUE(rewriter, "calc.const", .results = TN_TYPES(type),
                         .attrs = TN_SETTINGS({"value", value}));
}

static tn_value *number(tn_rewriter *rewriter, tn_type type, int64_t value) {
  return create_constant(rewriter, tn_integer_attr(type, value), type);
}

static bool fold_add(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_type type = tn_op_result_type(op, 0);
  if (constants[1] == tn_integer_attr(type, 0))
    results->value = tn_op_operand(op, 0);
  else if (constants[0] && constants[1])
    results->constant = tn_integer_attr(type, (int64_t)(tn_integer_attr_unsigned(constants[0]) +
                                                        tn_integer_attr_unsigned(constants[1])));
  return results->value || results->constant;
}

// ---- Functions

static tn_type signature_of(const tn_op *function) {
  return tn_type_attr_value(tn_op_attr(function, "function_type"));
}

static bool parse_function(tn_parser *parser) {
  if (tn_accept(parser, "private"))
    tn_parser_set_attr(parser, "sym_visibility",
                       tn_string_attr(tn_parser_context(parser), tn_str("private")));
  tn_type type = tn_parse_field(parser, "sym_name") ? tn_parse_signature(parser, NULL) : NULL;
  if (!type)
    return false;
  tn_parser_set_attr(parser, "function_type", tn_type_attr(type));
  return tn_parse_attr_dict_with_keyword(parser) && tn_parse_region(parser, "body");
}

static void print_function(tn_printer *printer, tn_op *op) {
  tn_print(printer, tn_symbol_visibility(op) == TN_PRIVATE ? " private " : " ");
  tn_print_field(printer, "sym_name");
  tn_print_signature(printer, tn_function_type_inputs(signature_of(op)), false,
                     tn_function_type_results(signature_of(op)), tn_op_region(op, 0));
  tn_print_attr_dict_with_keyword(printer,
                                  "sym_name sym_visibility function_type arg_attrs res_attrs");
  tn_print(printer, " ");
  tn_print_region(printer, tn_op_region(op, 0), TN_HIDE_ARGUMENTS);
}

static bool verify_function(tn_op *op) {
  return tn_verify_signature(op, tn_function_type_inputs(signature_of(op)),
                             tn_function_type_results(signature_of(op)));
}

static const tn_call_interface call = {sizeof call, "callee", "arguments"};
static const tn_inline_interface inlining = {sizeof inlining, .jump = "calc.jump"};

// ---- Control flow

static size_t choose(const tn_op *op, const tn_attr *constants) {
  (void)op;
  return !constants[0] ? TN_ANY_SUCCESSOR : tn_integer_attr_value(constants[0]) ? 0 : 1;
}

// From the start, and from the end of each round, the loop either runs its body or ends.
static void visit_edges(const tn_op *op, const tn_op *from, const tn_attr *constants,
                        tn_region_edge_visitor visit, void *data) {
  (void)constants;
  tn_values passed = from == op ? tn_op_group(op, "initial") : tn_op_operands(from);
  visit((tn_region_edge){tn_op_region(op, 0), passed, tn_block_arguments(tn_op_body(op, 0))}, data);
  visit((tn_region_edge){NULL, passed, tn_op_results(op)}, data);
}

static const tn_branch_interface branch = {sizeof branch, choose};
static const tn_region_branch_interface rounds = {sizeof rounds, visit_edges};
static const tn_loop_interface loop = {.size = sizeof loop};

// ---- Variables

static tn_type pointee(tn_type type) {
  return tn_type_is_named(type, "calc.ref") ? tn_type_attr_value(tn_type_parameter(type, "element"))
                                            : NULL;
}

static tn_type content_type(const tn_op *slot) { return pointee(tn_op_result_type(slot, 0)); }

static tn_value *create_undefined(tn_rewriter *rewriter, const tn_op *slot) {
  return number(rewriter, content_type(slot), 0);
}

static tn_access classify(const tn_op *op, size_t operand, tn_type type) {
  (void)operand, (void)type;
  return tn_op_is(op, "calc.get") ? TN_ACCESS_READ : TN_ACCESS_WRITE;
}

static tn_value *promote(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                         tn_value *content) {
  (void)rewriter, (void)operand, (void)type;
  return tn_op_is(op, "calc.get") ? content : tn_op_value(op, "value");
}

static tn_type as_pointer(tn_rewriter *rewriter, tn_type type) {
  (void)type;
  return tn_dialect_type(tn_rewriter_context(rewriter), "llvm.ptr", (tn_attrs){0});
}

static const tn_slot_interface slot = {sizeof slot, .content_type = content_type,
                                       .create_undefined = create_undefined};
static const tn_access_interface use = {sizeof use, .classify = classify, .promote = promote};
static const tn_llvm_type_interface pointer = {sizeof pointer, as_pointer};

// ---- The table

#define BINARY                                                                                     \
  .operands = "lhs: T, rhs: T", .results = "result: T", .where = "T: signless",                    \
  .format = "operands attr-dict `:` type($result)", .traits = TN_PURE | TN_COMMUTATIVE
#define HANDS_BACK                                                                                 \
  .operands = "values: any...", .format = "attr-dict ($values^ `:` type($values))?",               \
  .traits = TN_TERMINATOR | TN_RETURN_LIKE | TN_PURE

static const tn_op_def ops[] = {
    {.name = "const",
     .attributes = "value: typed<T>",
     .results = "result: T",
     .where = "T: signless",
     .format = "attr-dict $value",
     .traits = TN_PURE | TN_CONSTANT},
    {.name = "add", BINARY, .fold = fold_add},
    {.name = "mul", BINARY},
    {.name = "func",
     .attributes =
         "sym_name: symbol_name, function_type: type<function>, sym_visibility: string?, arg_attrs: array<dictionary>?, res_attrs: array<dictionary>?",
     .regions = "body: blocks",
     .traits = TN_FUNCTION | TN_SYMBOL | TN_ISOLATED | TN_ALLOCATION_SCOPE,
     .parse = parse_function,
     .print = print_function,
     .verify = verify_function},
    {.name = "return", HANDS_BACK, .parents = "calc.func"},
    {.name = "call",
     .operands = "arguments: any...",
     .results = "values: any...",
     .attributes = "callee: symbol",
     .format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)",
     .interfaces = INTERFACES({TN_CALL_INTERFACE, &call})},
    {.name = "jump",
     .operands = "values: any...",
     .successors = "target(values)",
     .format = "$target (`(` $values^ `:` type($values) `)`)? attr-dict",
     .traits = TN_TERMINATOR | TN_PURE},
    {.name = "if",
     .operands = "condition: i1, a: any..., b: any...",
     .successors = "yes(a), no(b)",
     .format =
         "$condition `,` $yes (`(` $a^ `:` type($a) `)`)? `,` $no (`(` $b^ `:` type($b) `)`)? attr-dict",
     .traits = TN_TERMINATOR | TN_PURE,
     .interfaces = INTERFACES({TN_BRANCH_INTERFACE, &branch})},
    {.name = "repeat",
     .operands = "count: i32, initial: any...",
     .results = "final: any...",
     .regions = "body: block ends calc.next",
     .format = "$count `(` $initial `)` `:` functional-type($initial, $final) $body attr-dict",
     .traits = TN_RECURSIVE_EFFECTS,
     .interfaces = INTERFACES({TN_LOOP_INTERFACE, &loop}, {TN_REGION_BRANCH_INTERFACE, &rounds})},
    {.name = "next", HANDS_BACK, .parents = "calc.repeat"},
    {.name = "var",
     .results = "ref: !calc.ref",
     .format = "attr-dict `:` type($ref)",
     .effects = "allocate(ref)",
     .interfaces = INTERFACES({TN_SLOT_INTERFACE, &slot})},
    {.name = "get",
     .operands = "ref: R",
     .results = "value: pointee(R)",
     .where = "R: !calc.ref",
     .format = "$ref attr-dict `:` type($ref)",
     .effects = "read(ref)",
     .interfaces = INTERFACES({TN_ACCESS_INTERFACE, &use})},
    {.name = "set",
     .operands = "value: pointee(R), ref: R",
     .where = "R: !calc.ref",
     .format = "$ref `=` $value attr-dict `:` type($ref)",
     .effects = "write(ref)",
     .interfaces = INTERFACES({TN_ACCESS_INTERFACE, &use})},
    {0},
};

static const tn_data_def types[] = {
    {.name = "ref",
     .parameters = "element: type<signless>",
     .format = "`<` $element `>`",
     .interfaces = INTERFACES({TN_LLVM_TYPE_INTERFACE, &pointer})},
    {0},
};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "calc",
    .summary = "A small language, for tests",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .types = types,
    .constraints = (const tn_constraint_def[]){{.name = "pointee", .derive = pointee}, {0}},
    .interfaces = INTERFACES({TN_INLINE_INTERFACE, &inlining}),
    .create_constant = create_constant,
};

static const tn_rules_def simplifications = {TN_RULES_SIZES, .name = "canonicalize/calc",
                                             .file = __FILE_NAME__,
                                             .text = "rule times-two {\n"
                                                     "  match %r = calc.mul(%x, const 2)\n"
                                                     "  apply %r = calc.add(%x, %x)\n"
                                                     "}\n"};

// ---- Lowering. A pattern may make ops of any dialect that can itself be lowered.

// For an op that differs from the one called `name` only in its types.
static bool rename_op(tn_rewriter *rewriter, tn_op *op, const void *name) {
  tn_types results;
  tn_converted_types(rewriter, tn_value_types(tn_op_results(op)), &results);
  tn_op *made =
      TN_CREATE(rewriter, name, .operands = tn_converted_values(rewriter, tn_op_operands(op)),
                .results = results, .attrs_from = op, .successors = tn_op_successors(op));
  tn_replace_converted(rewriter, op, tn_op_results(made));
  return true;
}

// The same for one whose types the next pattern converts.
static bool hand_over(tn_rewriter *rewriter, tn_op *op, const void *name) {
  tn_op *made = TN_CREATE(rewriter, name, .operands = tn_op_operands(op),
                          .results = tn_value_types(tn_op_results(op)), .attrs_from = op,
                          .successors = tn_op_successors(op));
  for (size_t i = 0; i < tn_op_region_count(op); i++)
    tn_move_blocks(rewriter, tn_op_region(op, i), tn_op_region(made, i), NULL);
  tn_replace(rewriter, op, tn_op_results(made));
  return true;
}

static bool lower_variable(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *one = number(rewriter, tn_integer_type(tn_op_context(op), 64), 1);
  tn_op *made =
      TN_CREATE(rewriter, "llvm.alloca", .operands = TN_VALUES(one),
                .results = TN_TYPES(tn_converted_type(rewriter, tn_op_result_type(op, 0))),
                .attrs = TN_SETTINGS({"elem_type", tn_type_attr(content_type(op))}));
  tn_replace_converted(rewriter, op, tn_op_results(made));
  return true;
}

// Ends the block with `name`, whose operands are `first` and then `rest`.
static void end_block(tn_rewriter *rewriter, const char *name, tn_value *first, tn_values rest,
                      tn_blocks successors) {
  TN_VECTOR(tn_value *) operands = {0};
  TN_PUSH(operands, first);
  TN_FOR_EACH (value, rest)
    TN_PUSH(operands, *value);
  TN_CREATE(rewriter, name, .operands = TN_AS(tn_values, operands), .successors = successors);
  TN_RELEASE(operands);
}

static bool lower_repeat(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  enum { NOT_EQUAL = 1 };
  tn_block *before = tn_op_block(op), *body = tn_op_body(op, 0),
           *after = tn_split_block(rewriter, op);
  tn_region *region = tn_block_region(before);
  tn_block *head = tn_create_block(rewriter, region, after, tn_value_types(tn_op_operands(op)));
  tn_move_blocks(rewriter, tn_op_region(op, 0), region, after);
  tn_value *left = tn_block_argument(head, 0);
  tn_values carried = {tn_block_arguments(head).items + 1, tn_op_results(op).count};

  tn_insert_at_end(rewriter, before);
  TN_CREATE(rewriter, "calc.jump", .operands = tn_op_operands(op), .successors = TN_BLOCKS(head));

  tn_insert_at_end(rewriter, head);
  tn_attr predicate = tn_integer_attr(tn_integer_type(tn_op_context(op), 64), NOT_EQUAL);
  tn_value *goes_on = TN_CREATE_VALUE(
      rewriter, "arith.cmpi", .operands = TN_VALUES(left, number(rewriter, tn_value_type(left), 0)),
      .attrs = TN_SETTINGS({"predicate", predicate}));
  end_block(rewriter, "calc.if", goes_on, carried, TN_BLOCKS(body, after));

  tn_op *next = tn_block_last_op(body);
  tn_insert_before(rewriter, next);
  tn_value *fewer = TN_CREATE_VALUE(
      rewriter, "calc.add", .operands = TN_VALUES(left, number(rewriter, tn_value_type(left), -1)));
  end_block(rewriter, "calc.jump", fewer, tn_op_operands(next), TN_BLOCKS(head));
  tn_erase(rewriter, next);
  tn_replace(rewriter, op, carried);
  return true;
}

#define BECOMES(from, to, how)                                                                     \
  TN_PATTERN(from, .root = (from), .generates = (to), .rewrite = (how), .data = (to))

static const tn_pattern_def patterns[] = {
    BECOMES("calc.const", "llvm.mlir.constant", rename_op),
    BECOMES("calc.add", "llvm.add", rename_op),
    BECOMES("calc.mul", "llvm.mul", rename_op),
    BECOMES("calc.get", "llvm.load", rename_op),
    BECOMES("calc.set", "llvm.store", rename_op),
    BECOMES("calc.func", "func.func", hand_over),
    BECOMES("calc.return", "func.return", hand_over),
    BECOMES("calc.call", "func.call", hand_over),
    BECOMES("calc.jump", "cf.br", hand_over),
    BECOMES("calc.if", "cf.cond_br", hand_over),
    BECOMES("calc.var", "calc.const llvm.alloca", lower_variable),
    BECOMES("calc.repeat", "calc.jump calc.if calc.add calc.const arith.cmpi", lower_repeat),
    {0},
};

static const tn_rules_def lowering = {TN_RULES_SIZES, .name = "to-llvm/calc",
                                      .patterns = (const tn_pattern_def *const[]){patterns, NULL}};

TN_PLUGIN("calc", "1.0", "dialect:calc rules:canonicalize/calc rules:to-llvm/calc") {
  return tn_register_dialect(plugin, &dialect) && tn_register_rules(plugin, &simplifications) &&
         tn_register_rules(plugin, &lowering);
}
