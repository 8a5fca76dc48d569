// What the verifier remembers of an op does not outlast an edit.
#include "testing.h"

static const char source[] = "func.func private @g(i32)\n"
                             "func.func @f(%x: i32, %y: i64) {\n"
                             "  %0 = arith.addi %x, %x : i32\n"
                             "  scf.execute_region {\n"
                             "    scf.yield\n"
                             "  }\n"
                             "  return\n"
                             "}\n";

typedef struct fixture {
  tn_rewriter *rewriter;
  tn_op *module, *sum, *holder;
  tn_values arguments;
} fixture;

static fixture verified(void) {
  tn_context *context = test_context();
  tn_op *module = read_module(context, source);
  tn_op *function = tn_symbol_lookup(module, tn_string_attr(context, tn_str("f")));
  tn_op *sum = tn_walk_next(function, function);
  return (fixture){tn_rewriter_create(context), module, sum, tn_op_next(sum),
                   tn_block_arguments(tn_op_block(sum))};
}

TEST_LOOP(an_edit_has_the_fields_checked_again, 4) {
  fixture f = verified();
  tn_value *wide = f.arguments.items[1];
  if (_i == 0)
    tn_set_operand(f.rewriter, f.sum, 1, wide);
  else if (_i == 1)
    tn_set_operands(f.rewriter, f.sum, TN_VALUES(f.arguments.items[0]));
  else if (_i == 2)
    tn_set_type(f.rewriter, tn_op_result(f.sum, 0), tn_value_type(wide));
  else
    tn_set_attr(f.rewriter, f.sum, "overflowFlags", tn_unit_attr(tn_op_context(f.sum)));
  ck_assert(!tn_verify(f.module));
  assert_contains(take_diagnostics(), "'arith.addi' op");
  tn_rewriter_destroy(f.rewriter);
}

static void count_user(tn_op *user, void *count) {
  (void)user;
  ++*(int *)count;
}

static int user_count(const tn_op *root) {
  int count = 0;
  tn_visit_symbol_users(root, count_user, &count);
  return count;
}

TEST(the_users_of_symbols_follow_each_edit) {
  fixture f = verified();
  tn_attr name = tn_symbol_ref_attr(TN_ATTRS(tn_string_attr(tn_op_context(f.sum), tn_str("g"))));
  ck_assert_int_eq(user_count(f.module), 0);
  tn_insert_before(f.rewriter, tn_walk_next(f.holder, f.holder));
  TN_CREATE(f.rewriter, "func.call", .operands = tn_op_results(f.sum),
            .attrs = TN_SETTINGS({"callee", name}));
  ck_assert_int_eq(user_count(f.module), 1);
  tn_insert_after(f.rewriter, f.holder);
  tn_op *copy = tn_clone(f.rewriter, f.holder, NULL);
  ck_assert_int_eq(user_count(f.module), 2);
  tn_set_attr(f.rewriter, f.sum, "other.link", name);
  ck_assert_int_eq(user_count(f.module), 3);
  tn_erase_blocks(f.rewriter, TN_BLOCKS(tn_region_first_block(tn_op_region(copy, 0))));
  ck_assert_int_eq(user_count(f.module), 2);
  tn_erase(f.rewriter, f.holder);
  ck_assert_int_eq(user_count(f.module), 1);
  tn_set_attr(f.rewriter, f.sum, "other.link", NULL);
  ck_assert_int_eq(user_count(f.module), 0);
  tn_rewriter_destroy(f.rewriter);
}
