// The inliner's limits.
#include "testing.h"

#include "support/buffer.h"

#define INLINE_ONLY "builtin.module(inline{default-pipeline=})"

// @f0 calls @f1, and so on. `link` is a body that names the next function with %1$d.
static const char *chain(int length, const char *link) {
  buffer text = {0};
  for (int i = 0; i <= length; i++) {
    append_format(&text, "func.func %s@f%d(%%c: i1, %%p: memref<i1>) {\n", i ? "private " : "", i);
    if (i < length)
      append_format(&text, link, i + 1);
    append(&text, "memref.store %c, %p[] : memref<i1>\nreturn\n}\n");
  }
  const char *kept = formatted("%s", buffer_text(&text).data);
  TN_RELEASE(text);
  return kept;
}

#define CALL "func.call @f%1$d(%%c, %%p) : (i1, memref<i1>) -> ()\n"

static tn_op *inlined(const char *text) {
  tn_context *context = test_context();
  tn_pipeline_options options = {.size = sizeof(options), .snapshot = tn_context_snapshot(context)};
  tn_pipeline *pipeline = tn_pipeline_parse(&options, INLINE_ONLY);
  tn_op *module = read_module(context, text);
  ck_assert_msg(tn_pipeline_run(pipeline, module, NULL), "%s", take_diagnostics());
  tn_pipeline_destroy(pipeline);
  return module;
}

static int count_ops(const tn_op *root, const char *name) {
  int count = 0;
  TN_FOR_EACH_NESTED (op, root)
    count += tn_op_is(op, name);
  return count;
}

TEST(a_long_chain_becomes_one_function_whose_locations_read_back) {
  enum { LENGTH = TN_MAX_NESTING + 100 };
  const char *text = written(inlined(chain(LENGTH, CALL)), TN_WRITE_LOCATIONS);
  const tn_op *module = read_module(test_context(), text);
  ck_assert_int_eq(count_ops(module, "func.func"), 1);
  ck_assert_int_eq(count_ops(module, "memref.store"), LENGTH + 1);
}

TEST(a_call_stays_where_regions_would_nest_too_deeply) {
  enum { LENGTH = TN_MAX_NESTING + 100 };
  const tn_op *module = inlined(chain(LENGTH, "scf.if %%c {\n" CALL "}\n"));
  ck_assert_int_eq(count_ops(module, "func.call"), 1);
  ck_assert_int_eq(count_ops(module, "memref.store"), LENGTH + 1);
}

TEST(exponential_growth_stops_with_a_warning) {
  const tn_op *module = inlined(chain(64, CALL CALL));
  assert_contains(take_diagnostics(), "inlining has reached its limit on growth");
  ck_assert_int_lt(count_ops(module, "memref.store"), 110000);
}
