// The sequential loops: for, and while with its condition.
#include "scf.h"

const tn_loop_interface whole_loop = {.size = sizeof(whole_loop)};

// ---- for

static bool parse_for_bounds(tn_parser *parser) {
  if (tn_accept(parser, "unsigned"))
    tn_parser_set_attr(parser, "unsignedCmp", tn_unit_attr(tn_parser_context(parser)));
  return tn_parse_argument(parser, false) && tn_expect(parser, "=") &&
         tn_parse_operand(parser, "lowerBound") && tn_expect(parser, "to") &&
         tn_parse_operand(parser, "upperBound") && tn_expect(parser, "step") &&
         tn_parse_operand(parser, "step");
}

static bool parse_for_carried(tn_parser *parser) {
  return parse_assignments(parser, "initArgs") &&
         (tn_peek(parser, "->") || tn_expect(parser, "->")) &&
         tn_parse_arrow_types(parser, "outputs") && type_like_results(parser, "initArgs");
}

static bool parse_for(tn_parser *parser) {
  if (!parse_for_bounds(parser) || (tn_accept(parser, "iter_args") && !parse_for_carried(parser)))
    return false;
  tn_type counter =
      tn_accept(parser, ":") ? tn_parse_type(parser) : tn_index_type(tn_parser_context(parser));
  if (!counter)
    return false;
  tn_parser_add_type(parser, "lowerBound", counter);
  return tn_parser_type_arguments(parser, TN_TYPES(counter)) &&
         tn_parser_type_arguments(parser, tn_parser_types(parser, "outputs")) &&
         tn_parse_region(parser, "region") && tn_parse_attr_dict(parser);
}

static void print_for(tn_printer *printer, tn_op *op) {
  static const char *const before_bound[] = {" = ", " to ", " step "};
  tn_values arguments = arguments_of(op, 0), operands = tn_op_operands(op);
  tn_print(printer, tn_op_attr(op, "unsignedCmp") ? " unsigned " : " ");
  tn_print_value(printer, arguments.items[0]);
  for (size_t i = 0; i < FOR_INITS; i++) {
    tn_print(printer, before_bound[i]);
    tn_print_value(printer, operands.items[i]);
  }
  print_assignments(printer, " iter_args", values_after(arguments, 1),
                    values_after(operands, FOR_INITS));
  print_result_types(printer);
  tn_type counter = tn_value_type(arguments.items[0]);
  if (tn_type_kind_of(counter) != TN_TYPE_INDEX) {
    tn_print(printer, "  : ");
    tn_print_type(printer, counter);
  }
  print_body(printer, 0);
  tn_print_attr_dict(printer, "unsignedCmp");
}

static bool verify_for(tn_op *op) {
  tn_values arguments = arguments_of(op, 0), results = tn_op_results(op);
  tn_type counter = tn_op_operand_type(op, FOR_LOWER);
  if (arguments.count == 0 || tn_value_type(arguments.items[0]) != counter)
    return tn_op_error(op, "needs its body's first argument to be a counter of type '%s'",
                       tn_type_text(counter));
  return verify_same_types(op, "initial values", values_after(tn_op_operands(op), FOR_INITS),
                           "results", results) &&
         verify_same_types(op, "carried arguments", values_after(arguments, 1), "results",
                           results) &&
         verify_same_types(op, "yielded values", yielded_by(op, 0), "results", results);
}

// With any other step, the counter could wrap and the loop never end.
static bool steps_by_one(const tn_op *op) {
  return tn_facts_of(tn_value_constant(tn_op_operand(op, FOR_STEP))) & TN_IS_ONE;
}

static void visit_for_edges(const tn_op *op, const tn_op *from, const tn_attr *constants,
                            tn_region_edge_visitor visit, void *data) {
  tn_values operands = values_after(tn_op_operands(from), from == op ? FOR_INITS : 0);
  tn_attr enters = NULL;
  if (from == op && constants)
    enters = tn_compute(tn_op_attr(op, "unsignedCmp") ? TN_LESS_UNSIGNED : TN_LESS_SIGNED,
                        (tn_attrs){constants, 2}, tn_integer_type(tn_op_context(op), 1));
  if (!enters || tn_integer_attr_value(enters))
    visit((tn_region_edge){tn_op_region(op, 0), operands, values_after(arguments_of(op, 0), 1)},
          data);
  if (!enters || !tn_integer_attr_value(enters))
    visit((tn_region_edge){NULL, operands, tn_op_results(op)}, data);
}

static const tn_region_branch_interface for_edges = {sizeof(for_edges), visit_for_edges};
static const tn_interface for_interfaces[] = {
    {TN_REGION_BRANCH_INTERFACE, &for_edges}, {TN_LOOP_INTERFACE, &whole_loop}, {0}};

// ---- while

static bool parse_while_type(tn_parser *parser) {
  tn_type type = tn_parse_type(parser);
  if (!type)
    return false;
  size_t count = tn_parser_operand_count(parser, "inits");
  if (tn_type_kind_of(type) != TN_TYPE_FUNCTION || tn_function_type_inputs(type).count != count)
    return tn_parser_error(parser, "expected a function type with %zu inputs, not '%s'", count,
                           tn_type_text(type));
  tn_types inputs = tn_function_type_inputs(type), results = tn_function_type_results(type);
  TN_FOR_EACH (input, inputs)
    tn_parser_add_type(parser, "inits", *input);
  TN_FOR_EACH (result, results)
    tn_parser_add_type(parser, "outputs", *result);
  return tn_parser_type_arguments(parser, inputs);
}

static bool parse_while(tn_parser *parser) {
  return (!tn_peek(parser, "(") || parse_assignments(parser, "inits")) && tn_expect(parser, ":") &&
         parse_while_type(parser) && tn_parse_region(parser, "before") && tn_expect(parser, "do") &&
         tn_parse_region(parser, "after") && tn_parse_attr_dict_with_keyword(parser);
}

static void print_while(tn_printer *printer, tn_op *op) {
  print_assignments(printer, " ", arguments_of(op, 0), tn_op_operands(op));
  tn_print(printer, " : ");
  tn_print_functional_type(printer, tn_op_operands(op), tn_op_results(op));
  tn_print(printer, " ");
  tn_print_region(printer, tn_op_region(op, 0), TN_HIDE_ARGUMENTS);
  tn_print(printer, " do ");
  tn_print_region(printer, tn_op_region(op, 1), 0);
  tn_print_attr_dict_with_keyword(printer, "");
}

static bool verify_while(tn_op *op) {
  if (!tn_op_is(terminator_of(op, 0), "scf.condition"))
    return tn_op_error(op, "needs its first region to end with 'scf.condition'");
  if (!tn_op_is(terminator_of(op, 1), "scf.yield"))
    return tn_op_error(op, "needs its 'do' region to end with 'scf.yield'");
  tn_values inits = tn_op_operands(op), results = tn_op_results(op);
  return verify_same_types(op, "arguments of the first region", arguments_of(op, 0),
                           "initial values", inits) &&
         verify_same_types(op, "values passed on by 'scf.condition'",
                           values_after(yielded_by(op, 0), 1), "results", results) &&
         verify_same_types(op, "arguments of the 'do' region", arguments_of(op, 1), "results",
                           results) &&
         verify_same_types(op, "yielded values", yielded_by(op, 1), "initial values", inits);
}

static void visit_while_edges(const tn_op *op, const tn_op *from, const tn_attr *constants,
                              tn_region_edge_visitor visit, void *data) {
  if (from != terminator_of(op, 0)) {
    visit((tn_region_edge){tn_op_region(op, 0), tn_op_operands(from), arguments_of(op, 0)}, data);
    return;
  }
  tn_values operands = values_after(tn_op_operands(from), 1);
  tn_number_facts condition = constants ? tn_facts_of(constants[0]) : 0;
  if (!(condition & TN_IS_ZERO))
    visit((tn_region_edge){tn_op_region(op, 1), operands, arguments_of(op, 1)}, data);
  if (!(condition & TN_IS_ONE))
    visit((tn_region_edge){NULL, operands, tn_op_results(op)}, data);
}

static const tn_region_branch_interface while_edges = {sizeof(while_edges), visit_while_edges};
static const tn_interface while_interfaces[] = {
    {TN_REGION_BRANCH_INTERFACE, &while_edges}, {TN_LOOP_INTERFACE, &whole_loop}, {0}};

const tn_op_def loop_ops[] = {
    {.name = "for",
     .operands = "lowerBound: T, upperBound: T, step: T, initArgs: any...",
     .results = "outputs: any...",
     .where = "T: signless | index",
     .attributes = "unsignedCmp: unit",
     .regions = "region: block ends scf.yield",
     .traits = TN_RECURSIVE_EFFECTS | TN_ALLOCATION_SCOPE,
     .parse = parse_for,
     .print = print_for,
     .verify = verify_for,
     .is_speculatable = steps_by_one,
     .interfaces = for_interfaces},
    {.name = "while",
     .operands = "inits: any...",
     .results = "outputs: any...",
     .regions = "before: block, after: block",
     .traits = TN_RECURSIVE_EFFECTS,
     .parse = parse_while,
     .print = print_while,
     .verify = verify_while,
     .interfaces = while_interfaces},
    {.name = "condition",
     .operands = "condition: i1, args: any...",
     .format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
     .traits = TN_PURE | TN_TERMINATOR,
     .parents = "scf.while"},
    {0},
};
