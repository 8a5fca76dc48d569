// The parallel loops: parallel with its reductions, and forall with its shared tensors.
#include "scf.h"

static const tn_interface parallel_interfaces[] = {{TN_LOOP_INTERFACE, &whole_loop}, {0}};

static const char *const before_bound[BOUND_COUNT] = {"=", "to", "step"};

static bool verify_counters(const tn_op *op, size_t count, size_t other_arguments) {
  tn_values arguments = arguments_of(op, 0);
  if (arguments.count != count + other_arguments)
    return tn_op_error(op, "needs its body to have %zu arguments, not %zu", count + other_arguments,
                       arguments.count);
  for (size_t i = 0; i < count; i++)
    if (tn_type_kind_of(tn_value_type(arguments.items[i])) != TN_TYPE_INDEX)
      return tn_op_error(op, "needs counter #%zu to be an 'index'", i);
  return true;
}

static void print_bound_keyword(tn_printer *printer, size_t bound) {
  tn_print(printer, " ");
  tn_print(printer, before_bound[bound]);
  tn_print(printer, " ");
}

// ---- parallel

const char *const parallel_bounds[BOUND_COUNT] = {"lowerBound", "upperBound", "step"};

static bool parse_parallel(tn_parser *parser) {
  size_t rank;
  if (!parse_counters(parser, &rank))
    return false;
  for (size_t i = 0; i < BOUND_COUNT; i++)
    if (!tn_expect(parser, before_bound[i]) || !parse_operand_list(parser, parallel_bounds[i]))
      return false;
  return (!tn_accept(parser, "init") || parse_operand_list(parser, "initVals")) &&
         tn_parse_arrow_types(parser, "outputs") && type_like_results(parser, "initVals") &&
         tn_parse_region(parser, "region") && tn_parse_attr_dict(parser);
}

static void print_parallel(tn_printer *printer, tn_op *op) {
  print_value_list(printer, " ", arguments_of(op, 0));
  for (size_t i = 0; i < BOUND_COUNT; i++) {
    print_bound_keyword(printer, i);
    print_value_list(printer, "", tn_op_group(op, parallel_bounds[i]));
  }
  if (tn_op_results(op).count)
    print_value_list(printer, " init ", tn_op_group(op, "initVals"));
  tn_print_arrow_types(printer, tn_op_results(op));
  tn_print(printer, " ");
  tn_print_region(printer, tn_op_region(op, 0), TN_HIDE_ARGUMENTS);
  tn_print_attr_dict(printer, "");
}

static bool verify_parallel(tn_op *op) {
  tn_values steps = tn_op_group(op, "step"), results = tn_op_results(op);
  if (steps.count == 0)
    return tn_op_error(op, "needs at least one counter");
  for (size_t i = 0; i < STEP; i++)
    if (tn_op_group(op, parallel_bounds[i]).count != steps.count)
      return tn_op_error(op, "needs as many lower bounds and upper bounds as steps");
  TN_FOR_EACH (step, steps) {
    tn_attr value = tn_value_constant(*step);
    if (tn_attr_is(value, TN_ATTR_INTEGER) && tn_integer_attr_value(value) <= 0)
      return tn_op_error(op, "needs positive steps, not %lld",
                         (long long)tn_integer_attr_value(value));
  }
  return verify_counters(op, steps.count, 0) &&
         verify_same_types(op, "initial values", tn_op_group(op, "initVals"), "results", results) &&
         verify_same_types(op, "reduced values", yielded_by(op, 0), "results", results);
}

static bool verify_reduce(tn_op *op) {
  tn_values operands = tn_op_operands(op);
  if (operands.count != tn_op_region_count(op))
    return tn_op_error(op, "needs a region for each of its %zu operands, but has %zu",
                       operands.count, tn_op_region_count(op));
  for (size_t i = 0; i < operands.count; i++) {
    tn_value *operand = operands.items[i];
    tn_op *last = terminator_of(op, i);
    if (!tn_op_is(last, "scf.reduce.return"))
      return tn_op_error(op, "needs region #%zu to end with 'scf.reduce.return'", i);
    if (!verify_same_types(op, "region arguments", arguments_of(op, i), "values to combine",
                           TN_VALUES(operand, operand)) ||
        !verify_same_types(last, "returned values", tn_op_operands(last), "reduced values",
                           TN_VALUES(operand)))
      return false;
  }
  return true;
}

// ---- forall

const tn_index_fields forall_bounds[BOUND_COUNT] = {
    {"dynamicLowerBound", "staticLowerBound"},
    {"dynamicUpperBound", "staticUpperBound"},
    {"dynamicStep", "staticStep"},
};

static void set_uniform_bound(tn_parser *parser, size_t bound, size_t rank, int64_t value) {
  int64_t *numbers = tn_allocate(rank, sizeof(int64_t));
  for (size_t i = 0; i < rank; i++)
    numbers[i] = value;
  tn_type i64 = tn_integer_type(tn_parser_context(parser), 64);
  tn_parser_set_attr(parser, forall_bounds[bound].numbers,
                     tn_dense_array_attr(i64, (tn_integers){numbers, rank}));
  tn_free(numbers);
}

static bool parse_forall_bounds(tn_parser *parser) {
  size_t rank;
  if (!parse_counters(parser, &rank))
    return false;
  if (tn_accept(parser, "in")) {
    set_uniform_bound(parser, LOWER, rank, 0);
    set_uniform_bound(parser, STEP, rank, 1);
    return tn_parse_index_list(parser, "(", forall_bounds[UPPER], ")");
  }
  for (size_t i = 0; i < BOUND_COUNT; i++)
    if (!tn_expect(parser, before_bound[i]) ||
        !tn_parse_index_list(parser, "(", forall_bounds[i], ")"))
      return false;
  return true;
}

static bool parse_forall_shared(tn_parser *parser) {
  return parse_assignments(parser, "shared") && tn_parse_arrow_types(parser, "outputs") &&
         type_like_results(parser, "shared") &&
         tn_parser_type_arguments(parser, tn_parser_types(parser, "outputs"));
}

static bool parse_forall(tn_parser *parser) {
  return parse_forall_bounds(parser) &&
         (!tn_accept(parser, "shared_outs") || parse_forall_shared(parser)) &&
         tn_parse_region(parser, "region") && tn_parse_attr_dict(parser);
}

static bool is_uniform_bound(const tn_op *op, size_t bound, int64_t value) {
  tn_index_list list = tn_op_index_list(op, forall_bounds[bound]);
  while (list.numbers.count)
    if (tn_index_constant(tn_index_list_take(&list)) != value)
      return false;
  return true;
}

static void print_forall(tn_printer *printer, tn_op *op) {
  tn_values arguments = arguments_of(op, 0), shared = tn_op_group(op, "shared");
  size_t rank = arguments.count - shared.count;
  print_value_list(printer, " ", first_values(arguments, rank));
  if (is_uniform_bound(op, LOWER, 0) && is_uniform_bound(op, STEP, 1)) {
    tn_print_index_list(printer, " in (", forall_bounds[UPPER], ")");
  } else {
    for (size_t i = 0; i < BOUND_COUNT; i++) {
      print_bound_keyword(printer, i);
      tn_print_index_list(printer, "(", forall_bounds[i], ")");
    }
  }
  print_assignments(printer, " shared_outs", values_after(arguments, rank), shared);
  print_result_types(printer);
  print_body(printer, 0);
  tn_print_attr_dict(printer, "staticLowerBound staticUpperBound staticStep");
}

// What the items mean is up to their dialects. One of them may be a mask, which maps no counter.
static bool verify_mapping(const tn_op *op, size_t rank) {
  tn_attr mapping = tn_op_attr(op, "mapping");
  tn_attrs items = mapping ? tn_array_attr_items(mapping) : (tn_attrs){0};
  TN_FOR_EACH (item, items)
    if (!tn_attr_is(*item, TN_ATTR_OPAQUE) && !tn_attr_is(*item, TN_ATTR_DIALECT))
      return tn_op_error(op, "needs 'mapping' to hold a dialect's device mappings, not %s",
                         tn_attr_text(*item));
  if (items.count && items.count != rank && items.count != rank + 1)
    return tn_op_error(op, "needs a mapping for each of its %zu counters, but has %zu", rank,
                       items.count);
  return true;
}

static bool verify_forall(tn_op *op) {
  size_t rank = tn_op_index_list(op, forall_bounds[LOWER]).numbers.count;
  tn_values shared = tn_op_group(op, "shared");
  for (size_t i = 0; i < BOUND_COUNT; i++)
    if (!tn_verify_index_list(op, forall_bounds[i], rank))
      return false;
  return verify_counters(op, rank, shared.count) &&
         verify_same_types(op, "shared tensors", shared, "results", tn_op_results(op)) &&
         verify_same_types(op, "shared tensors", shared, "arguments after the counters",
                           values_after(arguments_of(op, 0), rank)) &&
         verify_mapping(op, rank);
}

// The ops that belong here, such as tensor.parallel_insert_slice, write to a shared tensor.
static bool verify_in_parallel(tn_op *op) {
  tn_block *loop_body = tn_op_block(op);
  TN_FOR_EACH_OP (inner, tn_op_body(op, 0)) {
    tn_values operands = tn_op_operands(inner);
    bool writes_shared = false;
    TN_FOR_EACH (operand, operands)
      writes_shared |= !tn_value_op(*operand) && tn_value_block(*operand) == loop_body &&
                       tn_type_kind_of(tn_value_type(*operand)) == TN_TYPE_TENSOR;
    if (!writes_shared || tn_op_results(inner).count)
      return tn_op_error(op, "may only hold ops that write to a tensor of 'shared_outs', not '%s'",
                         tn_op_name(inner));
  }
  return true;
}

const tn_op_def parallel_ops[] = {
    {.name = "parallel",
     .operands = "lowerBound: index..., upperBound: index..., step: index..., initVals: any...",
     .results = "outputs: any...",
     .regions = "region: block ends scf.reduce",
     .traits = TN_RECURSIVE_EFFECTS | TN_ALLOCATION_SCOPE,
     .parse = parse_parallel,
     .print = print_parallel,
     .verify = verify_parallel,
     .interfaces = parallel_interfaces},
    {.name = "reduce",
     .operands = "values: any...",
     .regions = "reductions: block...",
     .format = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict",
     .traits = TN_RECURSIVE_EFFECTS | TN_TERMINATOR,
     .parents = "scf.parallel",
     .verify = verify_reduce},
    {.name = "reduce.return",
     .operands = "value: any",
     .format = "$value attr-dict `:` type($value)",
     .traits = TN_PURE | TN_TERMINATOR,
     .parents = "scf.reduce"},
    {.name = "forall",
     .operands = "dynamicLowerBound: index..., dynamicUpperBound: index..., "
                 "dynamicStep: index..., shared: tensor...",
     .results = "outputs: any...",
     .attributes = "staticLowerBound: dense_array<i64>, staticUpperBound: dense_array<i64>, "
                   "staticStep: dense_array<i64>, mapping: array?",
     .regions = "region: block ends scf.forall.in_parallel",
     .traits = TN_RECURSIVE_EFFECTS | TN_ALLOCATION_SCOPE,
     .parse = parse_forall,
     .print = print_forall,
     .verify = verify_forall,
     .interfaces = parallel_interfaces},
    {.name = "forall.in_parallel",
     .regions = "region: block",
     .format = "$region attr-dict",
     .traits = TN_PURE | TN_TERMINATOR | TN_NO_TERMINATOR | TN_GRAPH_REGIONS,
     .parents = "scf.forall",
     .verify = verify_in_parallel},
    {0},
};
