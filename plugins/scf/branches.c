// The ops that run one of their regions once: if, index_switch and execute_region, with yield.
#include <stdlib.h>

#include "scf.h"

// ---- What the three have in common

size_t chosen_region(const tn_op *op, tn_attr selector) {
  if (!tn_attr_is(selector, TN_ATTR_INTEGER))
    return SIZE_MAX;
  int64_t value = tn_integer_attr_value(selector);
  if (tn_op_is(op, "scf.if"))
    return value ? 0 : 1;
  tn_integers cases = tn_dense_array_attr_items(tn_op_attr(op, "cases"));
  for (size_t i = 0; i < cases.count; i++)
    if (cases.items[i] == value)
      return i + 1;
  return 0;
}

static void visit_branch_edges(const tn_op *op, const tn_op *from, const tn_attr *constants,
                               tn_region_edge_visitor visit, void *data) {
  if (from != op) {
    // A block of an execute_region may end in any terminator, which says nothing of the results.
    tn_region_edge exit = {NULL, tn_op_operands(from), tn_op_results(op)};
    visit(tn_op_is(from, "scf.yield") ? exit : (tn_region_edge){0}, data);
    return;
  }
  size_t chosen = constants && tn_op_operands(op).count ? chosen_region(op, *constants) : SIZE_MAX;
  for (size_t i = 0; i < tn_op_region_count(op); i++)
    if (chosen == SIZE_MAX || chosen == i)
      visit((tn_region_edge){.target = tn_op_region(op, i)}, data);
}

static const tn_region_branch_interface branch_edges = {sizeof(branch_edges), visit_branch_edges};
static const tn_interface branch_interfaces[] = {{TN_REGION_BRANCH_INTERFACE, &branch_edges}, {0}};

static bool verify_regions(tn_op *op) {
  for (size_t i = 0; i < tn_op_region_count(op); i++) {
    if (tn_op_body(op, i) && arguments_of(op, i).count)
      return tn_op_error(op, "passes nothing to region #%zu, so remove its arguments", i);
    TN_FOR_EACH_BLOCK (block, tn_op_region(op, i)) {
      tn_op *last = tn_block_last_op(block);
      if (tn_op_is(last, "scf.yield") &&
          !verify_same_types(op, "yielded values", tn_op_operands(last), "results",
                             tn_op_results(op)))
        return false;
    }
  }
  return true;
}

// ---- if

static bool parse_if(tn_parser *parser) {
  return tn_parse_operand(parser, "condition") && tn_parse_arrow_types(parser, "outputs") &&
         tn_parse_region(parser, "thenRegion") &&
         (!tn_accept(parser, "else") || tn_parse_region(parser, "elseRegion")) &&
         tn_parse_attr_dict(parser);
}

static void print_if(tn_printer *printer, tn_op *op) {
  tn_print(printer, " ");
  tn_print_value(printer, tn_op_operand(op, 0));
  print_result_types(printer);
  print_body(printer, 0);
  if (tn_op_body(op, 1)) {
    tn_print(printer, " else");
    print_body(printer, 1);
  }
  tn_print_attr_dict(printer, "");
}

static bool verify_if(tn_op *op) {
  if (tn_op_results(op).count && !tn_op_body(op, 1))
    return tn_op_error(op, "has results, so it needs an 'else' that yields them too");
  return verify_regions(op);
}

// ---- index_switch

static int compare_integers(const void *left, const void *right) {
  int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
  return (a > b) - (a < b);
}

static bool verify_distinct_cases(const tn_op *op, tn_integers cases) {
  if (cases.count < 2)
    return true;
  int64_t *sorted = tn_allocate(cases.count, sizeof(int64_t));
  memcpy(sorted, cases.items, cases.count * sizeof(int64_t));
  qsort(sorted, cases.count, sizeof(int64_t), compare_integers);
  bool ok = true;
  for (size_t i = 1; ok && i < cases.count; i++)
    if (sorted[i] == sorted[i - 1])
      ok = tn_op_error(op, "has two cases for %lld; remove one", (long long)sorted[i]);
  tn_free(sorted);
  return ok;
}

static bool verify_switch(tn_op *op) {
  tn_integers cases = tn_dense_array_attr_items(tn_op_attr(op, "cases"));
  if (cases.count + 1 != tn_op_region_count(op))
    return tn_op_error(op, "needs a region for each of its %zu cases, but has %zu", cases.count,
                       tn_op_region_count(op) - 1);
  for (size_t i = 0; i < cases.count; i++)
    if (!tn_op_is(terminator_of(op, i + 1), "scf.yield"))
      return tn_op_error(op, "needs case %lld to end with 'scf.yield'", (long long)cases.items[i]);
  return verify_distinct_cases(op, cases) && verify_regions(op);
}

// ---- execute_region

static bool parse_execute(tn_parser *parser) {
  if (!tn_parse_arrow_types(parser, "outputs"))
    return false;
  if (tn_accept(parser, "no_inline"))
    tn_parser_set_attr(parser, "no_inline", tn_unit_attr(tn_parser_context(parser)));
  return tn_parse_region(parser, "region") && tn_parse_attr_dict(parser);
}

static void print_execute(tn_printer *printer, tn_op *op) {
  tn_print_arrow_types(printer, tn_op_results(op));
  tn_print(printer, tn_op_attr(op, "no_inline") ? " no_inline " : " ");
  tn_print_region(printer, tn_op_region(op, 0), TN_HIDE_ARGUMENTS);
  tn_print_attr_dict(printer, "no_inline");
}

const tn_op_def branch_ops[] = {
    {.name = "if",
     .operands = "condition: i1",
     .results = "outputs: any...",
     .regions = "thenRegion: block ends scf.yield, elseRegion: block? ends scf.yield",
     .traits = TN_RECURSIVE_EFFECTS | TN_SPECULATABLE,
     .parse = parse_if,
     .print = print_if,
     .verify = verify_if,
     .interfaces = branch_interfaces},
    {.name = "index_switch",
     .operands = "arg: index",
     .results = "outputs: any...",
     .attributes = "cases: dense_array<i64>",
     .regions = "defaultRegion: block ends scf.yield, caseRegions: block...",
     .format = "$arg attr-dict (`->` type($outputs)^)? custom<SwitchCases>($cases, $caseRegions) "
               "`\\n` `` `default` $defaultRegion",
     .traits = TN_RECURSIVE_EFFECTS,
     .verify = verify_switch,
     .interfaces = branch_interfaces},
    {.name = "execute_region",
     .results = "outputs: any...",
     .attributes = "no_inline: unit",
     .regions = "region: blocks",
     .traits = TN_RECURSIVE_EFFECTS,
     .parse = parse_execute,
     .print = print_execute,
     .verify = verify_regions,
     .interfaces = branch_interfaces},
    {.name = "yield",
     .operands = "values: any...",
     .format = "attr-dict ($values^ `:` type($values))?",
     .traits = TN_PURE | TN_TERMINATOR | TN_RETURN_LIKE,
     .parents = "scf.execute_region scf.for scf.if scf.index_switch scf.while"},
    {0},
};
