// convert-scf-to-cf. Each pattern splits the block at its op, and puts the op's blocks in the gap.
#include "scf.h"

static tn_op *create_jump(tn_rewriter *rewriter, tn_block *target, tn_values operands) {
  return TN_CREATE(rewriter, "cf.br", .operands = operands, .successors = TN_BLOCKS(target));
}

// `operands` has the condition, and then what `yes` takes.
static tn_op *create_choice(tn_rewriter *rewriter, tn_values operands, tn_block *yes,
                            tn_block *no) {
  return TN_CREATE(rewriter, "cf.cond_br", .operands = operands, .successors = TN_BLOCKS(yes, no),
                   .group_sizes = TN_INTEGERS(1, (int64_t)operands.count - 1, 0));
}

// Returns the block that starts with `op`. New ops go to the end of what came before it.
static tn_block *open_gap(tn_rewriter *rewriter, tn_op *op) {
  tn_block *before = tn_op_block(op), *after = tn_split_block(rewriter, op);
  tn_set_insertion(rewriter, (tn_insertion){before, NULL, tn_op_location(op)});
  return after;
}

static void move_region(tn_rewriter *rewriter, tn_op *op, size_t region, tn_block *before) {
  tn_move_blocks(rewriter, tn_op_region(op, region), tn_block_region(before), before);
}

// ---- The ops that run one region

// Moves the region in front of `join`, to which its yields then jump. Returns where it starts.
static tn_block *lower_branch(tn_rewriter *rewriter, tn_op *op, size_t region, tn_block *join) {
  tn_block *start = tn_op_body(op, region);
  tn_insertion gap = tn_get_insertion(rewriter);
  TN_FOR_EACH_BLOCK (block, tn_op_region(op, region)) {
    tn_op *end = tn_block_last_op(block);
    if (!tn_op_is(end, "scf.yield"))
      continue;
    tn_insert_before(rewriter, end);
    create_jump(rewriter, join, tn_op_operands(end));
    tn_erase(rewriter, end);
  }
  move_region(rewriter, op, region, join);
  tn_set_insertion(rewriter, gap);
  return start ? start : join;
}

static bool replace_by_arguments(tn_rewriter *rewriter, tn_op *op, tn_block *join) {
  for (size_t i = 0; i < tn_op_results(op).count; i++)
    tn_add_argument(rewriter, join, tn_op_result_type(op, i), tn_op_location(op));
  tn_replace(rewriter, op, tn_block_arguments(join));
  return true;
}

bool lower_execute(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_block *join = open_gap(rewriter, op);
  create_jump(rewriter, lower_branch(rewriter, op, 0, join), (tn_values){0});
  return replace_by_arguments(rewriter, op, join);
}

static bool lower_if(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_block *join = open_gap(rewriter, op);
  tn_block *yes = lower_branch(rewriter, op, 0, join), *no = lower_branch(rewriter, op, 1, join);
  create_choice(rewriter, tn_op_operands(op), yes, no);
  return replace_by_arguments(rewriter, op, join);
}

// The cases have 64 bits, so the value must not be cut to fewer.
static void create_switch(tn_rewriter *rewriter, const tn_op *op, tn_blocks targets) {
  tn_context *context = tn_op_context(op);
  tn_type i64 = tn_integer_type(context, 64);
  tn_integers cases = tn_dense_array_attr_items(tn_op_attr(op, "cases"));
  TN_VECTOR(tn_attr) numbers = {0};
  TN_FOR_EACH (number, cases)
    TN_PUSH(numbers, tn_integer_attr(i64, *number));
  tn_type vector = tn_vector_type(TN_INTEGERS((int64_t)cases.count), NULL, i64);
  tn_attr values = tn_dense_elements_attr(vector, TN_AS(tn_attrs, numbers));
  TN_RELEASE(numbers);
  int64_t *zeros = tn_allocate(cases.count, sizeof(int64_t));
  tn_attr parts =
      tn_dense_array_attr(tn_integer_type(context, 32), (tn_integers){zeros, cases.count});
  tn_free(zeros);
  tn_value *flag = TN_CREATE_VALUE(rewriter, "arith.index_cast", .operands = tn_op_operands(op),
                                   .results = TN_TYPES(i64));
  TN_CREATE(rewriter, "cf.switch", .operands = TN_VALUES(flag), .group_sizes = TN_INTEGERS(1, 0, 0),
            .successors = targets,
            .attrs = TN_SETTINGS({"case_values", values}, {"case_operand_segments", parts}));
}

static bool lower_switch(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_block *join = open_gap(rewriter, op);
  size_t count = tn_op_region_count(op);
  tn_block **targets = (tn_block **)tn_allocate(count, sizeof(tn_block *));
  for (size_t i = 1; i <= count; i++) // the default, which is region 0, goes last
    targets[i % count] = lower_branch(rewriter, op, i % count, join);
  if (count == 1)
    create_jump(rewriter, targets[0], (tn_values){0});
  else
    create_switch(rewriter, op, (tn_blocks){targets, count});
  tn_free((void *)targets);
  return replace_by_arguments(rewriter, op, join);
}

// ---- The sequential loops

// LLVM looks for a loop's annotations on its back edge.
static void annotate_back_edge(tn_rewriter *rewriter, tn_op *edge, const tn_op *loop) {
  tn_attr attrs = tn_op_discardable_attrs(loop);
  tn_named_attrs entries = attrs ? tn_dictionary_attr_entries(attrs) : (tn_named_attrs){0};
  TN_FOR_EACH (entry, entries)
    if (tn_attr_is_named(entry->value, "llvm.loop_annotation"))
      tn_set_attr(rewriter, edge, tn_string_attr_value(entry->name).data, entry->value);
}

static tn_op *last_op_of(const tn_op *op, size_t region) {
  return tn_block_last_op(tn_region_last_block(tn_op_region(op, region)));
}

static tn_op *jump_with_counter(tn_rewriter *rewriter, tn_block *test, tn_value *counter,
                                tn_values carried) {
  value_vector operands = {0};
  TN_PUSH(operands, counter);
  push_values(&operands, carried);
  tn_op *jump = create_jump(rewriter, test, TN_AS(tn_values, operands));
  TN_RELEASE(operands);
  return jump;
}

// The body's first block keeps its arguments and becomes the test.
static bool lower_for(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  enum { SIGNED_LESS = 2, UNSIGNED_LESS = 6 }; // predicates of arith.cmpi
  tn_block *exit = open_gap(rewriter, op), *test = tn_op_body(op, 0);
  tn_value *counter = tn_block_arguments(test).items[0];
  jump_with_counter(rewriter, test, tn_op_operand(op, FOR_LOWER),
                    values_after(tn_op_operands(op), FOR_INITS));
  tn_block *body = tn_split_block(rewriter, tn_block_first_op(test));

  tn_insert_at_end(rewriter, test);
  tn_attr less = tn_integer_attr(tn_integer_type(tn_op_context(op), 64),
                                 tn_op_attr(op, "unsignedCmp") ? UNSIGNED_LESS : SIGNED_LESS);
  tn_value *goes_on =
      TN_CREATE_VALUE(rewriter, "arith.cmpi", .attrs = TN_SETTINGS({"predicate", less}),
                      .operands = TN_VALUES(counter, tn_op_operand(op, FOR_UPPER)));
  create_choice(rewriter, TN_VALUES(goes_on), body, exit);

  tn_op *end = last_op_of(op, 0);
  tn_insert_at_end(rewriter, tn_op_block(end));
  tn_value *next = TN_CREATE_VALUE(rewriter, "arith.addi",
                                   .operands = TN_VALUES(counter, tn_op_operand(op, FOR_STEP)));
  annotate_back_edge(rewriter, jump_with_counter(rewriter, test, next, tn_op_operands(end)), op);
  tn_erase(rewriter, end);
  move_region(rewriter, op, 0, exit);
  tn_replace(rewriter, op, values_after(tn_block_arguments(test), 1));
  return true;
}

// Whether the `do` region only hands its arguments back.
static bool is_do_while(const tn_op *op) {
  tn_values arguments = arguments_of(op, 1), yielded = yielded_by(op, 1);
  bool forwards = is_idle(op, 1) && tn_op_is(terminator_of(op, 1), "scf.yield") &&
                  arguments.count == yielded.count;
  for (size_t i = 0; forwards && i < arguments.count; i++)
    forwards = arguments.items[i] == yielded.items[i];
  return forwards;
}

static bool lower_while(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_block *exit = open_gap(rewriter, op), *test = tn_op_body(op, 0);
  tn_op *condition = last_op_of(op, 0), *end = last_op_of(op, 1);
  bool has_body = !is_do_while(op);
  create_jump(rewriter, test, tn_op_operands(op));
  tn_insert_before(rewriter, condition);
  tn_op *back_edge =
      create_choice(rewriter, tn_op_operands(condition), has_body ? tn_op_body(op, 1) : test, exit);
  move_region(rewriter, op, 0, exit);
  if (has_body) {
    tn_insert_before(rewriter, end);
    back_edge = create_jump(rewriter, test, tn_op_operands(end));
    tn_erase(rewriter, end);
    move_region(rewriter, op, 1, exit);
  }
  annotate_back_edge(rewriter, back_edge, op);
  tn_replace(rewriter, op, values_after(tn_op_operands(condition), 1));
  tn_erase(rewriter, condition);
  return true;
}

// ---- The parallel loops become nests of sequential ones

// Makes an scf.for that starts from `totals`, which become its carried arguments, and enters it.
static tn_op *enter_new_loop(tn_rewriter *rewriter, const dimension *range, value_vector *totals) {
  value_vector operands = {0};
  TN_VECTOR(tn_type) types = {0};
  for (size_t i = 0; i < BOUND_COUNT; i++)
    TN_PUSH(operands, range->bounds[i].value);
  push_values(&operands, TN_AS(tn_values, *totals));
  for (size_t i = FOR_STEP; i < operands.count; i++)
    TN_PUSH(types, tn_value_type(operands.items[i]));
  tn_op *loop = TN_CREATE(rewriter, "scf.for", .operands = TN_AS(tn_values, operands),
                          .results = {types.items + 1, totals->count});
  tn_block *body = tn_create_block(rewriter, tn_op_region(loop, 0), NULL, TN_AS(tn_types, types));
  tn_insert_at_end(rewriter, body);
  totals->count = 0;
  push_values(totals, values_after(tn_block_arguments(body), 1));
  TN_RELEASE(operands);
  TN_RELEASE(types);
  return loop;
}

static bool lower_parallel(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (is_forall(op) && tn_op_results(op).count)
    return tn_decline(rewriter, "it has 'shared_outs'; bufferize it first");
  dimension_vector dimensions = {0};
  value_vector counters = {0}, totals = {0};
  push_dimensions(&dimensions, op);
  push_values(&totals, initial_values(op));
  for (size_t i = 0; i < BOUND_COUNT; i++)
    TN_FOR_EACH (range, dimensions)
      range->bounds[i].value = bound_value(rewriter, range->bounds[i]);
  TN_FOR_EACH (range, dimensions)
    TN_PUSH(counters, arguments_of(enter_new_loop(rewriter, range, &totals), 0).items[0]);
  inline_parallel_body(rewriter, op, TN_AS(tn_values, counters), &totals);
  tn_values results = TN_AS(tn_values, totals);
  while (counters.count) {
    tn_block *body = tn_value_block(TN_POP(counters));
    tn_insert_at_end(rewriter, body);
    TN_CREATE(rewriter, "scf.yield", .operands = results);
    results = tn_op_results(tn_block_parent(body));
  }
  tn_replace(rewriter, op, results);
  TN_RELEASE(dimensions);
  TN_RELEASE(counters);
  TN_RELEASE(totals);
  return true;
}

#define NEST "scf.for scf.yield arith.constant"

static const tn_pattern_def patterns[] = {
    TN_PATTERN("lower-if", .root = "scf.if", .generates = "cf.br cf.cond_br", .rewrite = lower_if),
    TN_PATTERN("lower-for", .root = "scf.for", .rewrite = lower_for,
               .generates = "cf.br cf.cond_br arith.cmpi arith.addi"),
    TN_PATTERN("lower-while", .root = "scf.while", .generates = "cf.br cf.cond_br",
               .rewrite = lower_while),
    TN_PATTERN("lower-index-switch", .root = "scf.index_switch", .rewrite = lower_switch,
               .generates = "cf.br cf.switch arith.index_cast"),
    TN_PATTERN("lower-execute-region", .root = "scf.execute_region", .generates = "cf.br",
               .rewrite = lower_execute),
    TN_PATTERN("lower-parallel", .root = "scf.parallel", .generates = NEST,
               .rewrite = lower_parallel),
    TN_PATTERN("lower-forall", .root = "scf.forall", .generates = NEST, .rewrite = lower_parallel),
    {0},
};

// ---- The pass

const tn_rules_def to_cf_rules = {TN_RULES_SIZES, .name = "convert-scf-to-cf",
                                  .patterns = (const tn_pattern_def *const[]){patterns, NULL}};

static const tn_legality_def legality[] = {
    {.names = "*", .legality = TN_LEGAL},
    {.names =
         "scf.if scf.for scf.while scf.index_switch scf.execute_region scf.parallel scf.forall",
     .legality = TN_ILLEGAL},
    {0},
};

static const tn_target_def target = {
    .size = sizeof(target), .name = "convert-scf-to-cf", .legality = legality};

static bool prepare(tn_pass *pass) {
  tn_pattern_set *set = tn_pattern_set_create(tn_pass_context(pass));
  if (!tn_pattern_set_add_rules(set, &to_cf_rules)) {
    tn_pattern_set_destroy(set);
    return false;
  }
  *(tn_legalizer **)tn_pass_state(pass) = tn_legalizer_create(tn_pass_context(pass), &target, set);
  return true;
}

static void release(void *state) {
  if (*(tn_legalizer **)state)
    tn_legalizer_destroy(*(tn_legalizer **)state);
}

static bool run(tn_pass *pass, tn_op *op) {
  return tn_pass_legalize(pass, *(tn_legalizer **)tn_pass_state(pass), op, TN_LEGALIZE_BACKWARDS);
}

static const tn_option_def options[] = {
    {.name = "allow-pattern-rollback",
     .type = TN_OPTION_BOOL,
     .default_value = "true",
     .help = "Makes no difference, since none of these patterns fails after an edit"},
    {0},
};

const tn_pass_def to_cf_pass = {
    TN_PASS_SIZES,
    .name = "convert-scf-to-cf",
    .title = "SCFToControlFlowPass",
    .summary = "Turn structured control flow into branches between blocks",
    .run = run,
    .options = options,
    .dialects = "arith cf",
    .flags = TN_PASS_IS_LOCAL,
    .state_size = sizeof(tn_legalizer *),
    .prepare = prepare,
    .release = release,
};
