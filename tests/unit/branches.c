// Random graphs of blocks compute the same before and after `canonicalize`.
#include "testing.h"

enum { SEEDS = 8, GRAPHS = 40, BLOCKS = 8, STEP_LIMIT = 200, LOOPS = -1 };

// ---- Making graphs

static const char *pick(uint64_t *seed, const char *const *choices, size_t count) {
  return choices[next_random(seed) % count];
}

static const char *any_value(uint64_t *seed, int block) {
  const char *const choices[] = {"%a", "%b", "%one", formatted("%%x%d", block),
                                 formatted("%%y%d", block)};
  return pick(seed, choices, TN_COUNT(choices));
}

// Most edges lead a short way forwards, so that most runs end and many edges share a target.
static const char *any_edge(uint64_t *seed, int block) {
  int target = block + 1 + (int)(next_random(seed) % 3);
  if (next_random(seed) % 8 == 0)
    target = 1 + (int)(next_random(seed) % BLOCKS);
  const char *first = any_value(seed, block);
  return formatted("^b%d(%s, %s : i2, i2)", target < BLOCKS ? target : BLOCKS, first,
                   any_value(seed, block));
}

static const char *any_body(uint64_t *seed, int block) {
  const char *edges[4];
  for (size_t i = 0; i < TN_COUNT(edges); i++)
    edges[i] = i && next_random(seed) % 4 == 0 ? edges[0] : any_edge(seed, block);
  const char *flag = any_value(seed, block);
  uint64_t cases = next_random(seed);
  const char *const choices[] = {
      formatted("cf.br %s", edges[0]),
      formatted("cf.cond_br %%c, %s, %s", edges[0], edges[1]),
      formatted("%%t%d = arith.trunci %s : i2 to i1\ncf.cond_br %%t%d, %s, %s", block, flag, block,
                edges[0], edges[1]),
      formatted("%%s%d = arith.select %%c, %s, %%b : i2\ncf.br ^b%d(%%s%d, %%x%d : i2, i2)", block,
                flag, block + 1, block, block),
      formatted("cf.switch %s : i2, [default: %s, %d: %s, %d: %s, 2: %s]", cases & 16 ? "%a" : flag,
                edges[0], (int)(cases & 3), edges[1], (int)(cases >> 2 & 3), edges[2], edges[3]),
  };
  return pick(seed, choices, TN_COUNT(choices));
}

static const char *any_graph(uint64_t *seed) {
  const char *text = "func.func @f(%a: i2, %b: i2, %c: i1) -> (i2, i2) {\n"
                     "%one = arith.constant 1 : i2\n"
                     "cf.br ^b1(%a, %b : i2, i2)";
  for (int block = 1; block <= BLOCKS; block++)
    text = formatted("%s\n^b%d(%%x%d: i2, %%y%d: i2):\n%s", text, block, block, block,
                     block < BLOCKS ? any_body(seed, block)
                                    : formatted("return %%x%d, %%y%d : i2, i2\n}", block, block));
  return text;
}

// ---- Running them, with the ops' own folders

static void look_up(const tn_map *known, tn_values values, tn_attr *constants) {
  for (size_t i = 0; i < values.count; i++)
    constants[i] = tn_map_get(known, values.items[i]);
}

static tn_attr evaluate(const tn_map *known, tn_op *op, const tn_attr *constants) {
  if (tn_op_has(op, TN_CONSTANT))
    return tn_value_constant(tn_op_result(op, 0));
  tn_folded result = {0};
  ck_assert(tn_op_definition(op)->fold(op, constants, &result));
  return result.value ? tn_map_get(known, result.value) : result.constant;
}

// The two results as one number, or LOOPS. `input` has the bits of the three arguments.
static int run(tn_op *module, int input) {
  tn_op *function = tn_walk_next(module, module);
  tn_block *block = tn_region_first_block(tn_op_region(function, 0));
  tn_attr constants[16];
  for (size_t i = 0; i < 3; i++)
    constants[i] =
        tn_integer_attr(tn_value_type(tn_block_arguments(block).items[i]), input >> 2 * i);

  tn_map known = {0};
  int steps = 0;
  for (; block && steps < STEP_LIMIT; steps++) {
    tn_values arguments = tn_block_arguments(block);
    for (size_t i = 0; i < arguments.count; i++)
      tn_map_put(&known, arguments.items[i], constants[i]);
    TN_FOR_EACH_OP (op, block) {
      look_up(&known, tn_op_operands(op), constants);
      if (tn_op_results(op).count)
        tn_map_put(&known, tn_op_result(op, 0), evaluate(&known, op, constants));
    }
    const tn_op *last = tn_block_last_op(block);
    const tn_branch_interface *branch = tn_op_interface(last, TN_BRANCH_INTERFACE);
    size_t chosen = branch ? branch->choose(last, constants) : 0;
    tn_values passed;
    block = tn_op_successors(last).count ? tn_op_successors(last).items[chosen] : NULL;
    if (block && tn_op_successor_operands(last, chosen, &passed))
      look_up(&known, passed, constants);
  }
  tn_map_release(&known);
  return block ? LOOPS
               : (int)(tn_integer_attr_unsigned(constants[0]) * 4 +
                       tn_integer_attr_unsigned(constants[1]));
}

TEST_LOOP(canonicalize_keeps_what_a_graph_computes, SEEDS) {
  uint64_t seed = (uint64_t)_i;
  tn_context *context = test_context();
  for (int graph = 0; graph < GRAPHS; graph++) {
    const char *before = any_graph(&seed);
    const char *after = after_pipeline(
        before, _i % 2 ? "builtin.module(canonicalize{top-down=false test-convergence})"
                       : "builtin.module(canonicalize{test-convergence})");
    ck_assert_msg(after, "%s\n%s", take_diagnostics(), before);
    tn_op *original = read_module(context, before), *simplified = read_module(context, after);
    for (int input = 0; input < 32; input++)
      if (run(original, input) != run(simplified, input))
        ck_abort_msg("the results differ for input %d:\n%s", input, before);
  }
}
