// The optimizing passes keep the meaning of random control flow, irreducible loops included.
//
// A program is a set of blocks that update variables in stack slots. It is run twice: here, from
// its description, and as IR after the passes, by way of the ops' folders.
#include "testing.h"

enum { VARIABLES = 4, MOST_BLOCKS = 12, UPDATES = 2, FUEL = 40, SEEDS = 60 };

// target = left OPERATION right, where the variable after the last stands for `constant`.
typedef struct update {
  unsigned target, left, right, operation, constant;
} update;

// Goes to `odd` or `even` by the tested variable, unless the fuel has run out.
typedef struct block_plan {
  update updates[UPDATES];
  unsigned update_count, tested, odd, even;
} block_plan;

typedef struct program {
  block_plan blocks[MOST_BLOCKS];
  unsigned block_count;
} program;

static const char *const operations[] = {"addi", "subi", "muli", "xori", "andi"};

static unsigned below(uint64_t *seed, unsigned limit) {
  return (unsigned)(next_random(seed) % limit);
}

static program random_program(uint64_t seed) {
  program made = {.block_count = 2 + below(&seed, MOST_BLOCKS - 1)};
  for (block_plan *block = made.blocks; block < made.blocks + made.block_count; block++) {
    block->update_count = below(&seed, UPDATES + 1);
    block->tested = below(&seed, VARIABLES);
    block->odd = below(&seed, made.block_count);
    block->even = below(&seed, made.block_count);
    for (update *step = block->updates; step < block->updates + UPDATES; step++) {
      step->target = below(&seed, VARIABLES);
      step->left = below(&seed, VARIABLES + 1);
      step->right = below(&seed, VARIABLES + 1);
      step->operation = below(&seed, TN_COUNT(operations));
      step->constant = below(&seed, 4);
    }
  }
  return made;
}

static uint32_t expected_result(const program *plan, uint32_t argument) {
  uint32_t values[VARIABLES + 1] = {argument, 1, 2, 3};
  const block_plan *block = plan->blocks;
  for (int fuel = FUEL; fuel > 0; fuel--) {
    for (const update *step = block->updates; step < block->updates + block->update_count; step++) {
      values[VARIABLES] = step->constant;
      uint32_t a = values[step->left], b = values[step->right];
      values[step->target] = (uint32_t[]){a + b, a - b, a * b, a ^ b, a & b}[step->operation];
    }
    block = &plan->blocks[values[block->tested] & 1 ? block->odd : block->even];
  }
  return (values[0] ^ values[1]) + values[2] * values[3];
}

static const char *operand_text(const char *name, unsigned variable, unsigned constant) {
  return variable == VARIABLES
             ? formatted("%s = arith.constant %u : i32\n", name, constant)
             : formatted("%s = memref.load %%v%u[] : memref<i32>\n", name, variable);
}

static const char *block_text(const block_plan *block, unsigned n) {
  const char *text = formatted("^b%u:\n", n);
  for (unsigned i = 0; i < block->update_count; i++) {
    const update *step = &block->updates[i];
    const char *name = formatted("%%u%u_%u", n, i);
    const char *a = formatted("%sa", name), *b = formatted("%sb", name);
    text = formatted("%s%s%s%s = func.call @%s(%s, %s) : (i32, i32) -> i32\n"
                     "memref.store %s, %%v%u[] : memref<i32>\n",
                     text, operand_text(a, step->left, step->constant),
                     operand_text(b, step->right, step->constant), name,
                     operations[step->operation], a, b, name, step->target);
  }
  return formatted("%2$s%%f%1$u = memref.load %%fuel[] : memref<i32>\n"
                   "%%g%1$u = arith.subi %%f%1$u, %%c1 : i32\n"
                   "memref.store %%g%1$u, %%fuel[] : memref<i32>\n"
                   "cf.switch %%g%1$u : i32, [default: ^test%1$u, 0: ^done]\n"
                   "^test%1$u:\n"
                   "%%t%1$u = memref.load %%v%3$u[] : memref<i32>\n"
                   "%%odd%1$u = arith.trunci %%t%1$u : i32 to i1\n"
                   "cf.cond_br %%odd%1$u, ^b%4$u, ^b%5$u\n",
                   n, text, block->tested, block->odd, block->even);
}

static const char *program_text(const program *plan) {
  const char *text = formatted("func.func @main(%%c0: i32) -> i32 {\n"
                               "%%fuel = memref.alloca() : memref<i32>\n"
                               "%%full = arith.constant %d : i32\n"
                               "memref.store %%full, %%fuel[] : memref<i32>\n",
                               FUEL);
  const char *done = "^done:\n";
  for (unsigned i = 0; i < VARIABLES; i++) {
    text = formatted("%2$s%3$s%%v%1$u = memref.alloca() : memref<i32>\n"
                     "memref.store %%c%1$u, %%v%1$u[] : memref<i32>\n",
                     i, text, i ? operand_text(formatted("%%c%u", i), VARIABLES, i) : "");
    done = formatted("%s%s", done, operand_text(formatted("%%r%u", i), i, 0));
  }
  text = formatted("%scf.br ^b0\n", text);
  for (unsigned i = 0; i < plan->block_count; i++)
    text = formatted("%s%s", text, block_text(&plan->blocks[i], i));
  text = formatted("%s%s%%x = arith.xori %%r0, %%r1 : i32\n%%y = arith.muli %%r2, %%r3 : i32\n"
                   "%%z = arith.addi %%x, %%y : i32\nreturn %%z : i32\n}\n",
                   text, done);
  for (size_t i = 0; i < TN_COUNT(operations); i++)
    text = formatted("%1$sfunc.func private @%2$s(%%a: i32, %%b: i32) -> i32 {\n"
                     "cf.br ^next\n^next:\n%%r = arith.%2$s %%a, %%b : i32\nreturn %%r : i32\n}\n",
                     text, operations[i]);
  return text;
}

// ---- Running IR that no longer uses memory

enum { MOST_OPERANDS = 32 };

static void look_up(const tn_map *frame, tn_values values, tn_attr *constants) {
  ck_assert(values.count <= MOST_OPERANDS);
  for (size_t i = 0; i < values.count; i++)
    constants[i] = tn_map_get(frame, values.items[i]);
}

static tn_op *enter(tn_map *frame, const tn_block *block, const tn_attr *constants) {
  tn_values arguments = tn_block_arguments(block);
  for (size_t i = 0; i < arguments.count; i++)
    tn_map_put(frame, arguments.items[i], constants[i]);
  return tn_block_first_op(block);
}

static tn_attr run_function(const tn_op *function, const tn_attr *arguments);

static tn_attr evaluate(const tn_map *frame, tn_op *op, const tn_attr *constants) {
  if (tn_op_is(op, "func.call"))
    return run_function(tn_symbol_resolve(op, tn_op_attr(op, "callee")), constants);
  if (tn_op_has(op, TN_CONSTANT))
    return tn_value_constant(tn_op_result(op, 0));
  tn_folded folded = {0};
  const tn_op_def *definition = tn_op_definition(op);
  if (!definition->fold || !definition->fold(op, constants, &folded))
    ck_abort_msg("'%s' is left", tn_op_name(op));
  return folded.constant ? folded.constant : tn_map_get(frame, folded.value);
}

static tn_attr run_function(const tn_op *function, const tn_attr *arguments) {
  tn_map frame = {0};
  tn_attr constants[MOST_OPERANDS] = {0};
  tn_op *op = enter(&frame, tn_region_first_block(tn_op_region(function, 0)), arguments);
  while (look_up(&frame, tn_op_operands(op), constants), !tn_op_has(op, TN_RETURN_LIKE)) {
    if (tn_op_next(op)) {
      tn_attr result = evaluate(&frame, op, constants);
      tn_map_put(&frame, tn_op_result(op, 0), result);
      op = tn_op_next(op);
      continue;
    }
    const tn_branch_interface *branch = tn_op_interface(op, TN_BRANCH_INTERFACE);
    size_t taken = tn_op_successors(op).count == 1 ? 0 : branch->choose(op, constants);
    tn_values passed = {0};
    tn_op_successor_operands(op, taken, &passed);
    look_up(&frame, passed, constants);
    op = enter(&frame, tn_op_successors(op).items[taken], constants);
  }
  tn_map_release(&frame);
  return constants[0];
}

static const char *const pipelines[] = {
    "builtin.module(mem2reg{region-simplify=false})",
    "builtin.module(cse,mem2reg,sccp,cse)",
    "builtin.module(inline{default-pipeline=cse},mem2reg,sccp)",
    "builtin.module(inline,mem2reg,canonicalize,cse,sccp,canonicalize)",
};

TEST_LOOP(passes_keep_the_result, TN_COUNT(pipelines)) {
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    program plan = random_program(seed);
    const char *text = after_pipeline(program_text(&plan), pipelines[_i]);
    ck_assert_msg(text, "seed %d: %s", (int)seed, take_diagnostics());
    tn_context *context = test_context();
    const tn_op *module = read_module(context, text);
    const tn_op *entry = tn_symbol_lookup(module, tn_string_attr(context, tn_str("main")));
    for (uint32_t argument = 6; argument <= 7; argument++) {
      tn_attr passed = tn_integer_attr(tn_integer_type(context, 32), argument);
      uint64_t result = tn_integer_attr_unsigned(run_function(entry, &passed));
      ck_assert_msg(result == expected_result(&plan, argument), "seed %d", (int)seed);
    }
    end_test();
  }
}
