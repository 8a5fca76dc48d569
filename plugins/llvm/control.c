// Branches, returns and exception handling.
#include "llvm.h"

// ---- Syntax

// `^block` or `^block(%a : i32)`, with the operands as one part of `group`.
static bool parse_destination(tn_parser *parser, const char *successors, const char *group) {
  if (!tn_parse_successor(parser, successors) ||
      (tn_accept(parser, "(") && !parse_operand_part(parser, group)))
    return false;
  tn_parser_end_part(parser, group);
  return true;
}

// `rest` holds the operands of this and all later destinations.
static void print_destination(tn_printer *printer, const tn_block *block, tn_values *rest) {
  size_t count = tn_block_arguments(block).count;
  tn_print_block_name(printer, block);
  if (count) {
    tn_print(printer, "(");
    print_operand_part(printer, (tn_values){rest->items, count});
    rest->items += count;
  }
}

static bool parse_case(tn_parser *parser, tn_type type, tn_attr *value) {
  if (!tn_peek_integer(parser))
    return tn_parser_error(parser, "expected the integer of a case");
  return (*value = tn_parse_attr(parser, type)) && tn_expect(parser, ":") &&
         parse_destination(parser, "caseDestinations", "caseOperands");
}

bool parse_switch_cases(tn_parser *parser, const char *const *fields) {
  tn_type type = tn_parser_types(parser, fields[0]).items[0];
  if (!tn_type_is_signless(type, 0))
    return tn_parser_error(parser, "a switch needs a signless integer");
  if (!tn_expect(parser, "["))
    return false;
  if (tn_accept(parser, "]"))
    return true;
  TN_VECTOR(tn_attr) values = {0};
  bool is_read = true;
  do {
    TN_PUSH(values, NULL);
    is_read = parse_case(parser, type, &TN_LAST(values));
  } while (is_read && tn_accept(parser, ","));
  if (is_read) {
    tn_type vector = tn_vector_type(TN_INTEGERS((int64_t)values.count), NULL, type);
    tn_parser_set_attr(parser, fields[1], tn_dense_elements_attr(vector, TN_AS(tn_attrs, values)));
  }
  TN_RELEASE(values);
  return is_read && tn_expect(parser, "]");
}

void print_switch_cases(tn_printer *printer, const char *const *fields) {
  const tn_op *op = tn_printer_op(printer);
  tn_attr values = tn_printer_attr(printer, fields[1]);
  tn_blocks blocks = tn_op_successors(op);
  tn_values operands = tn_op_group(op, "caseOperands");
  tn_print(printer, "[");
  for (size_t i = 1; i < blocks.count; i++) {
    tn_print(printer, i > 1 ? "," : "");
    tn_print_newline(printer);
    tn_print(printer, "  ");
    print_signed(printer, tn_dense_elements_attr_get(values, i - 1));
    tn_print(printer, ": ");
    print_destination(printer, blocks.items[i], &operands);
  }
  tn_print_newline(printer);
  tn_print(printer, "]");
}

// MLIR writes the address type of an indirectbr as `!llvm.ptr`, or as a bare `<1>`.
bool parse_address_type(tn_parser *parser, const char *const *fields) {
  if (!tn_accept(parser, "<"))
    return tn_parse_field_types(parser, fields[0]);
  tn_context *context = tn_parser_context(parser);
  tn_attr space = tn_parse_attr(parser, tn_integer_type_with_sign(context, 32, TN_UNSIGNED));
  tn_type type = space ? tn_dialect_type(context, "llvm.ptr", TN_ATTRS(space)) : NULL;
  if (type)
    tn_parser_add_type(parser, fields[0], type);
  return type && tn_expect(parser, ">");
}

void print_address_type(tn_printer *printer, const char *const *fields) {
  tn_type type = tn_value_type(tn_op_value(tn_printer_op(printer), fields[0]));
  if (!address_space(type)) {
    tn_print_type(printer, type);
    return;
  }
  tn_print(printer, "<");
  tn_print_integer(printer, (int64_t)address_space(type));
  tn_print(printer, ">");
}

bool parse_destinations(tn_parser *parser, const char *const *fields) {
  if (!tn_expect(parser, "["))
    return false;
  if (tn_accept(parser, "]"))
    return true;
  do {
    if (!parse_destination(parser, fields[0], fields[1]))
      return false;
  } while (tn_accept(parser, ","));
  return tn_expect(parser, "]");
}

void print_destinations(tn_printer *printer, const char *const *fields) {
  const tn_op *op = tn_printer_op(printer);
  tn_blocks blocks = tn_op_successors(op);
  tn_values operands = tn_op_group(op, fields[1]);
  tn_print(printer, "[");
  for (size_t i = 0; i < blocks.count; i++) {
    tn_print(printer, i ? "," : "");
    tn_print_newline(printer);
    print_destination(printer, blocks.items[i], &operands);
  }
  if (blocks.count)
    tn_print_newline(printer);
  tn_print(printer, "]");
}

bool parse_clauses(tn_parser *parser, const char *const *fields) {
  for (size_t count = 1; tn_accept(parser, "("); count++) {
    if (!(tn_accept(parser, "filter") || tn_expect(parser, "catch")) ||
        !parse_operand_part(parser, fields[0]))
      return false;
    if (tn_parser_operand_count(parser, fields[0]) != count)
      return tn_parser_error(parser, "a clause has one value");
  }
  return true;
}

void print_clauses(tn_printer *printer, const char *const *fields) {
  const tn_op *op = tn_printer_op(printer);
  tn_values clauses = tn_op_group(op, fields[0]);
  TN_FOR_EACH (clause, clauses) {
    tn_print(printer, type_is(tn_value_type(*clause), LLVM_ARRAY) ? "(filter " : "(catch ");
    print_operand_part(printer, (tn_values){clause, 1});
    tn_print(printer, " ");
  }
}

// ---- Verifying

bool verify_weights(tn_op *op) {
  tn_attr attr = tn_op_attr(op, "branch_weights");
  tn_integers weights = attr ? tn_dense_array_attr_items(attr) : (tn_integers){0};
  if (!weights.count)
    return true;
  if (weights.count != tn_op_successors(op).count)
    return tn_op_error(op,
                       "expects number of branch weights to match number of successors: %zu vs %zu",
                       weights.count, tn_op_successors(op).count);
  TN_FOR_EACH (weight, weights)
    if (*weight)
      return true;
  return tn_op_error(op, "branch weights cannot all be zero");
}

static bool verify_switch(tn_op *op) {
  tn_attr values = tn_op_attr(op, "case_values");
  size_t count = values ? (size_t)tn_type_element_count(tn_attr_type(values)) : 0;
  if (count + 1 != tn_op_successors(op).count)
    return tn_op_error(op, "expects number of case values to match number of case destinations");
  if (values && tn_type_element(tn_attr_type(values)) != tn_op_operand_type(op, 0))
    return tn_op_error(op, "expects case value type to match condition value type");
  return verify_weights(op);
}

static bool verify_return(tn_op *op) {
  const tn_op *function = enclosing_function(op);
  tn_type type = function ? callable_type(function) : NULL;
  if (!type)
    return true;
  tn_types expected = signature_of(type).results;
  if (expected.count != tn_op_operands(op).count)
    return tn_op_error(op, expected.count ? "expected 1 operand" : "expected no operands");
  return !expected.count || expected.items[0] == tn_op_operand_type(op, 0) ||
         tn_op_error(op, "mismatching result types: the function returns '%s'",
                     tn_type_text(expected.items[0]));
}

// All landing pads of a function make, and all resumes take, one type of exception. The first op
// of either kind checks that.
static bool verify_exception_type(tn_op *first) {
  tn_op *function = enclosing_function(first);
  if (!function || !is_first_of_its_kind(first))
    return true;
  tn_type expected = NULL;
  TN_FOR_EACH_NESTED (op, function) {
    bool makes = tn_op_is(op, "llvm.landingpad");
    tn_values values = makes ? tn_op_results(op) : tn_op_operands(op);
    if (!values.count || !(makes || tn_op_is(op, "llvm.resume")))
      continue;
    if (expected && tn_value_type(values.items[0]) != expected)
      return tn_op_error(op, "should have a consistent exception type inside a function");
    expected = tn_value_type(values.items[0]);
  }
  return true;
}

static bool verify_landingpad(tn_op *op) {
  const tn_op *function = enclosing_function(op);
  if (function && !tn_op_attr(function, "personality"))
    return tn_op_error(op, "needs to be in a function with a personality");
  tn_values clauses = tn_op_operands(op);
  if (!clauses.count && !tn_op_attr(op, "cleanup"))
    return tn_op_error(op, "expects at least one clause or cleanup attribute");
  for (size_t i = 0; i < clauses.count; i++) {
    const tn_op *source = tn_value_op(clauses.items[i]);
    if (type_is(tn_op_operand_type(op, i), LLVM_ARRAY) || tn_op_is(source, "llvm.mlir.zero"))
      continue;
    if (tn_op_is(source, "llvm.bitcast"))
      source = tn_value_op(tn_op_operand(source, 0));
    if (!tn_op_is(source, "llvm.mlir.addressof"))
      return tn_op_error(op, "clause #%zu is not a known constant - null, addressof, bitcast", i);
  }
  return verify_exception_type(op);
}

static tn_walk_step stop_at_duplicate(tn_op *op, void *seen) {
  void **slot = tn_map_slot(seen, tn_op_attr(op, "tag"));
  if (*slot) {
    tn_op_error(op, "duplicate block tag in the same function");
    return TN_STOP;
  }
  *slot = op;
  return TN_CONTINUE;
}

static tn_attr tag_key(const tn_op *function) {
  return context_key("llvm.blocktag", tn_symbol_name(function));
}

bool is_in_tagged_function(const tn_op *op) {
  const tn_op *function = enclosing_function(op);
  return function && tn_context_bind(tn_op_context(op), tag_key(function), NULL);
}

// The first tag checks them all, so that a function without tags is never searched.
static bool verify_tag(tn_op *op) {
  tn_op *function = enclosing_function(op);
  if (!function || !tn_symbol_name(function) || !is_first_of_its_kind(op))
    return true;
  tn_context_bind(tn_op_context(op), tag_key(function), tn_unit_attr(tn_op_context(op)));
  tn_map seen = {0};
  bool are_unique = tn_walk(function, TN_PRE_ORDER, tn_op_kind(op), stop_at_duplicate, &seen);
  tn_map_release(&seen);
  return are_unique;
}

// ---- Which way a branch goes

static size_t choose_side(const tn_op *op, const tn_attr *constants) {
  tn_attr condition = as_numbers(constants[0], tn_op_operand_type(op, 0));
  return condition ? !tn_integer_attr_value(condition) : TN_ANY_SUCCESSOR;
}

static size_t choose_case(const tn_op *op, const tn_attr *constants) {
  tn_attr value = as_numbers(constants[0], tn_op_operand_type(op, 0));
  if (!value)
    return TN_ANY_SUCCESSOR;
  tn_attr cases = tn_op_attr(op, "case_values");
  for (size_t i = 1; i < tn_op_successors(op).count; i++)
    if (tn_dense_elements_attr_get(cases, i - 1) == value)
      return i;
  return 0;
}

static const tn_branch_interface two_ways = {sizeof(tn_branch_interface), choose_side};
static const tn_branch_interface many_ways = {sizeof(tn_branch_interface), choose_case};

#define WEIGHTS "branch_weights: dense_array<i32>?"
#define LOOP "loop_annotation: #llvm.loop_annotation?"

const tn_op_def control_ops[] = {
    {"br", "destOperands: llvm_type...", .attributes = LOOP, .successors = "dest(destOperands)",
     .format = DESTINATION("dest", "destOperands") "attr-dict", .traits = TN_TERMINATOR | TN_PURE},
    {"cond_br", "condition: i1, trueDestOperands: llvm_type..., falseDestOperands: llvm_type...",
     .attributes = WEIGHTS ", " LOOP,
     .successors = "trueDest(trueDestOperands), falseDest(falseDestOperands)",
     .format = "$condition (`weights` `(` $branch_weights^ `)`)? `,` " DESTINATION(
         "trueDest", "trueDestOperands") "`,` " DESTINATION("falseDest",
                                                            "falseDestOperands") "attr-dict",
     .traits = TN_TERMINATOR | TN_PURE, .verify = verify_weights,
     .interfaces = INTERFACES({TN_BRANCH_INTERFACE, &two_ways})},
    {"switch",
     "value: signless, defaultOperands: any..., caseOperands: any... by case_operand_segments",
     .attributes =
         "case_values: dense_elements?, case_operand_segments: dense_array<i32>, " WEIGHTS,
     .successors = "defaultDestination(defaultOperands), caseDestinations(caseOperands)...",
     .format = "$value `:` type($value) `,` " DESTINATION(
         "defaultDestination",
         "defaultOperands") "custom<SwitchCases>(ref(type($value)), $case_values, $caseDestinations, "
                            "$caseOperands, type($caseOperands)) attr-dict",
     .traits = TN_TERMINATOR | TN_PURE, .verify = verify_switch,
     .interfaces = INTERFACES({TN_BRANCH_INTERFACE, &many_ways})},
    {"indirectbr", "addr: pointer, succOperands: any... by indbr_operand_segments",
     .attributes = "indbr_operand_segments: dense_array<i32>",
     .successors = "destinations(succOperands)...",
     .format = "$addr `:` custom<AddressType>(type($addr)) `,` "
               "custom<Destinations>($destinations, $succOperands, type($succOperands)) attr-dict",
     .traits = TN_TERMINATOR | TN_PURE},
    {"blocktag", .attributes = "tag: #llvm.blocktag", .format = "$tag attr-dict",
     .verify = verify_tag},
    {"return", "arg: llvm_type?", .format = "attr-dict ($arg^ `:` type($arg))?",
     .traits = TN_TERMINATOR | TN_RETURN_LIKE | TN_PURE, .verify = verify_return},
    {"unreachable", .format = "attr-dict", .traits = TN_TERMINATOR},
    {"resume", "value: llvm_type", .format = "$value attr-dict `:` type($value)",
     .traits = TN_TERMINATOR, .verify = verify_exception_type},
    {"landingpad", "clauses: llvm_type...", "res: llvm_type", "cleanup: unit",
     .format =
         "(`cleanup` $cleanup^)? custom<Clauses>($clauses, type($clauses)) attr-dict `` `:` type($res)",
     .verify = verify_landingpad},
    {0},
};
