// Making, changing and copying ops, and the edits that the rewriter refuses.
#include "testing.h"

static const char source[] =
    "func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {\n"
    "  %sum = arith.addi %a, %b : i32\n"
    "  cf.switch %a : i32, [default: ^one(%sum : i32), 1: ^one(%a : i32), 2: ^two]\n"
    "^one(%x: i32):\n"
    "  return %x : i32\n"
    "^two:\n"
    "  return %b : i32\n"
    "}\n";

typedef struct scene {
  tn_rewriter *rewriter;
  tn_op *module, *function, *sum, *branch;
  tn_values arguments;
} scene;

static scene open_scene(void) {
  tn_context *context = test_context();
  scene made = {tn_rewriter_create(context), read_module(context, source), NULL, NULL, NULL, {0}};
  made.function = tn_walk_next(made.module, made.module);
  made.sum = tn_walk_next(made.module, made.function);
  made.branch = tn_op_next(made.sum);
  made.arguments = tn_block_arguments(tn_op_block(made.sum));
  tn_insert_before(made.rewriter, made.sum);
  return made;
}

static const char *close_scene(scene done) {
  tn_rewriter_destroy(done.rewriter);
  ck_assert_msg(tn_verify(done.module), "%s", take_diagnostics());
  return written(done.module, 0);
}

TEST(result_types_and_defaults_follow_from_the_definition) {
  scene s = open_scene();
  tn_attr less = tn_integer_attr(tn_integer_type(tn_op_context(s.sum), 64), 2);
  tn_value *test = TN_CREATE_VALUE(s.rewriter, "arith.cmpi", .operands = tn_op_operands(s.sum),
                                   .attrs = TN_SETTINGS({"predicate", less}, {"note", less}));
  tn_value *chosen =
      TN_CREATE_VALUE(s.rewriter, "arith.select",
                      .operands = TN_VALUES(test, s.arguments.items[1], s.arguments.items[2]));
  tn_replace(s.rewriter, s.sum, TN_VALUES(chosen));
  ck_assert(tn_op_is_erased(s.sum));
  assert_contains(close_scene(s), "%0 = arith.cmpi slt, %arg1, %arg2 {note = 2 : i64} : i32\n"
                                  "    %1 = arith.select %0, %arg1, %arg2 : i32\n");
}

TEST(successor_operands_keep_the_sizes_right) {
  scene s = open_scene();
  tn_block *two = tn_op_successors(s.branch).items[2];
  tn_add_argument(s.rewriter, two, tn_value_type(s.arguments.items[0]), NULL);
  tn_set_successor_operands(s.rewriter, s.branch, 2, TN_VALUES(s.arguments.items[0]));
  tn_values lists[] = {TN_VALUES(s.arguments.items[2]), {0}, {0}};
  ck_assert(tn_op_successor_operands(s.branch, 0, &lists[1]));
  ck_assert(tn_op_successor_operands(s.branch, 2, &lists[2]));
  tn_set_all_successor_operands(s.rewriter, s.branch, lists);
  assert_contains(
      close_scene(s),
      "default: ^bb1(%arg2 : i32),\n      1: ^bb1(%0 : i32),\n      2: ^bb2(%arg0 : i1)");
}

TEST(a_copy_refers_to_its_own_values_and_blocks) {
  scene s = open_scene();
  const char *before = written(s.function, 0);
  tn_insert_after(s.rewriter, s.function);
  tn_op *copy = tn_clone(s.rewriter, s.function, NULL);
  tn_erase(s.rewriter, s.function);
  ck_assert_str_eq(written(copy, 0), before);
  ck_assert_ptr_eq(tn_symbol_lookup(s.module, tn_symbol_name(copy)), copy);
  close_scene(s);
}

TEST(inlining_a_block_undoes_splitting_it) {
  scene s = open_scene();
  const char *before = written(s.module, 0);
  tn_block *rest = tn_split_block(s.rewriter, s.branch);
  ck_assert_ptr_null(tn_op_next(s.sum));
  tn_insert_after(s.rewriter, s.sum);
  tn_inline_block(s.rewriter, rest, (tn_values){0});
  ck_assert_str_eq(close_scene(s), before);
}

static void erase_used(scene s) { tn_erase(s.rewriter, s.sum); }
static void erase_null(scene s) { tn_erase(s.rewriter, NULL); }
static void erase_target(scene s) {
  tn_erase_blocks(s.rewriter, TN_BLOCKS(tn_op_successors(s.branch).items[0]));
}
static void erase_argument(scene s) {
  tn_erase_arguments(s.rewriter, tn_op_block(s.sum), (bool[]){true, true, false});
}
static void replace_wrongly(scene s) { tn_replace(s.rewriter, s.sum, s.arguments); }
static void set_past_end(scene s) { tn_set_operand(s.rewriter, s.sum, 2, s.arguments.items[1]); }
static void move_inside(scene s) { tn_move(s.rewriter, s.function); }
static void use_null(scene s) {
  TN_CREATE(s.rewriter, "arith.addi", .operands = TN_VALUES(NULL, NULL));
}
static void misspell(scene s) { TN_CREATE(s.rewriter, "arith.adi"); }

static const struct {
  void (*edit)(scene s);
  const char *message;
} misuses[] = {
    {erase_used, "erased 'arith.addi', which 'cf.switch' still uses"},
    {erase_null, "passed a null handle"},
    {erase_target, "erased a block that 'cf.switch' still refers to"},
    {erase_argument, "erased a block argument that"},
    {replace_wrongly, "replaced the 1 results of 'arith.addi' with 3 values"},
    {set_past_end, "set operand #2 of 'arith.addi', which has only 2"},
    {move_inside, "moved 'func.func' into itself"},
    {use_null, "passed a null handle as a value"},
    {misspell, "did you mean 'arith.addi'?"},
};

TEST_LOOP(misuse_is_reported_and_changes_nothing, TN_COUNT(misuses)) {
  scene s = open_scene();
  const char *before = written(s.module, 0);
  misuses[_i].edit(s);
  assert_contains(take_diagnostics(), misuses[_i].message);
  ck_assert_str_eq(close_scene(s), before);
}
