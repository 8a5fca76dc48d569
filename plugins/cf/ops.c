// The cf dialect: branches between blocks, and assertions.
#include <inttypes.h>

#include "cf.h"

tn_attr case_value(const tn_op *op, size_t successor) {
  return tn_dense_elements_attr_get(tn_op_attr(op, "case_values"), successor - FIRST_CASE);
}

tn_attr case_values_attr(tn_attrs values) {
  if (!values.count)
    return NULL;
  tn_type type =
      tn_vector_type(TN_INTEGERS((int64_t)values.count), NULL, tn_attr_type(values.items[0]));
  return tn_dense_elements_attr(type, values);
}

size_t choose_successor(const tn_op *op, const tn_attr *constants) {
  if (!constants || !tn_attr_is(constants[0], TN_ATTR_INTEGER))
    return TN_ANY_SUCCESSOR;
  if (tn_op_is(op, "cf.cond_br"))
    return tn_integer_attr_unsigned(constants[0]) ? 0 : 1;
  for (size_t i = FIRST_CASE; i < tn_op_successors(op).count; i++)
    if (case_value(op, i) == constants[0])
      return i;
  return DEFAULT_SUCCESSOR;
}

// ---- The cases of a switch

// Reads `^block` or `^block(%a, %b : i32, i32)`.
static bool parse_target(tn_parser *parser, const char *successors, const char *operands) {
  if (!tn_parse_successor(parser, successors))
    return false;
  if (!tn_accept(parser, "("))
    return true;
  size_t count = 0;
  for (; !count || tn_accept(parser, ","); count++)
    if (!tn_parse_operand(parser, operands))
      return false;
  for (size_t i = 0; i < count; i++) {
    tn_type type = tn_expect(parser, i ? "," : ":") ? tn_parse_type(parser) : NULL;
    if (!type)
      return false;
    tn_parser_add_type(parser, operands, type);
  }
  return tn_expect(parser, ")");
}

// A case is the signed or the unsigned reading of its bits, whatever the sign of `type`.
static tn_attr parse_case_value(tn_parser *parser, tn_type type) {
  if (tn_type_kind_of(type) != TN_TYPE_INTEGER) {
    tn_parser_error(parser, "a switch needs an integer flag, not '%s'", tn_type_text(type));
    return NULL;
  }
  if (!tn_peek_integer(parser)) {
    tn_parser_error(parser, "expected the integer of a case");
    return NULL;
  }
  tn_attr bits =
      tn_parse_attr(parser, tn_integer_type(tn_parser_context(parser), tn_type_width(type)));
  return bits ? tn_number_attr(type, tn_number_attr_words(bits)) : NULL;
}

static bool parse_cases(tn_parser *parser, const char *const *fields) {
  tn_type type = tn_parser_types(parser, fields[0]).items[0];
  bool ok = tn_expect(parser, "default") && tn_expect(parser, ":") &&
            parse_target(parser, "defaultDestination", "defaultOperands");
  TN_VECTOR(tn_attr) values = {0};
  while (ok && tn_accept(parser, ",")) {
    TN_PUSH(values, parse_case_value(parser, type));
    ok = TN_LAST(values) && tn_expect(parser, ":") &&
         parse_target(parser, "caseDestinations", "caseOperands");
    tn_parser_end_part(parser, "caseOperands");
  }
  if (ok)
    tn_parser_set_attr(parser, "case_values", case_values_attr(TN_AS(tn_attrs, values)));
  TN_RELEASE(values);
  return ok;
}

static void print_target(tn_printer *printer, const tn_op *op, size_t successor) {
  tn_print_block_name(printer, tn_op_successors(op).items[successor]);
  tn_values operands = successor_operands(op, successor);
  if (!operands.count)
    return;
  tn_print(printer, "(");
  tn_print_values(printer, operands);
  tn_print(printer, " : ");
  tn_print_value_types(printer, operands);
  tn_print(printer, ")");
}

static void print_case_value(tn_printer *printer, tn_attr value) {
  if (tn_type_width(tn_attr_type(value)) > 64) {
    tn_print_attr_without_type(printer, value);
    return;
  }
  char digits[24];
  (void)snprintf(digits, sizeof(digits), "%" PRIu64, tn_integer_attr_unsigned(value));
  tn_print(printer, digits);
}

static void print_cases(tn_printer *printer, const char *const *fields) {
  (void)fields;
  const tn_op *op = tn_printer_op(printer);
  tn_print(printer, "  default: ");
  print_target(printer, op, DEFAULT_SUCCESSOR);
  size_t count = tn_op_successors(op).count;
  for (size_t i = FIRST_CASE; i < count; i++) {
    tn_print(printer, ",");
    tn_print_newline(printer);
    tn_print(printer, "  ");
    print_case_value(printer, case_value(op, i));
    tn_print(printer, ": ");
    print_target(printer, op, i);
  }
  if (count > FIRST_CASE)
    tn_print_newline(printer);
}

// ---- Verifiers

static bool verify_switch(tn_op *op) {
  tn_attr values = tn_op_attr(op, "case_values");
  tn_type flag = tn_op_operand_type(op, 0);
  if (values && tn_type_element(tn_attr_type(values)) != flag)
    return tn_op_error(op, "needs case values of its flag's type, '%s'", tn_type_text(flag));
  size_t value_count = values ? (size_t)tn_type_element_count(tn_attr_type(values)) : 0;
  size_t case_count = tn_op_successors(op).count - FIRST_CASE;
  return value_count == case_count ||
         tn_op_error(op, "has %zu case values for %zu cases", value_count, case_count);
}

static bool verify_weights(tn_op *op) {
  tn_attr attr = tn_op_property(op, 0);
  tn_integers weights = attr ? tn_dense_array_attr_items(attr) : (tn_integers){0};
  if (!weights.count)
    return true;
  if (weights.count != 2)
    return tn_op_error(op, "needs a weight for each of its 2 successors, not %zu", weights.count);
  return weights.items[0] || weights.items[1] || tn_op_error(op, "needs a weight that is not zero");
}

// ---- The dialect

static const tn_branch_interface choice = {sizeof(choice), choose_successor};
static const tn_interface choosing[] = {{TN_BRANCH_INTERFACE, &choice}, {0}};

static const tn_op_def ops[] = {
    {.name = "assert",
     .operands = "arg: i1",
     .attributes = "msg: string",
     .format = "$arg `,` $msg attr-dict",
     .effects = "write"},
    {.name = "br",
     .operands = "destOperands: any...",
     .successors = "dest(destOperands)",
     .format = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
     .traits = TN_PURE | TN_TERMINATOR},
    {.name = "cond_br",
     .operands = "condition: i1, trueDestOperands: any..., falseDestOperands: any...",
     .attributes = "branch_weights: dense_array<i32>?",
     .successors = "trueDest(trueDestOperands), falseDest(falseDestOperands)",
     .format = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
               "$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` "
               "$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
     .traits = TN_PURE | TN_TERMINATOR,
     .verify = verify_weights,
     .interfaces = choosing},
    {.name = "switch",
     .operands =
         "flag: integer, defaultOperands: any..., caseOperands: any... by case_operand_segments",
     .attributes = "case_values: dense_elements?, case_operand_segments: dense_array<i32>",
     .successors = "defaultDestination(defaultOperands), caseDestinations(caseOperands)...",
     .format = "$flag `:` type($flag) `,` `[` `\\n` "
               "custom<SwitchCases>(ref(type($flag)), $defaultDestination, $defaultOperands, "
               "type($defaultOperands), $case_values, $caseDestinations, $caseOperands, "
               "type($caseOperands)) `]` attr-dict",
     .traits = TN_PURE | TN_TERMINATOR,
     .verify = verify_switch,
     .interfaces = choosing},
    {0},
};

static const tn_inline_interface inlining = {.size = sizeof(inlining)};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "cf",
    .summary = "Branches between blocks, and assertions",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .directives = (const tn_directive_def[]){{"SwitchCases", parse_cases, print_cases}, {0}},
    .interfaces = (const tn_interface[]){{TN_INLINE_INTERFACE, &inlining}, {0}},
};

TN_PLUGIN("cf", "1.0", "dialect:cf rules:canonicalize/cf needs dialect:arith") {
  return tn_register_dialect(plugin, &dialect) && tn_register_rules(plugin, &canonicalization);
}
