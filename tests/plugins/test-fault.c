// test-fault{kind=KIND op=NAME} goes wrong in that way if its op holds an op of that name.
#include <stdlib.h>
#include <time.h>

#include <tenon/tenon.h>

enum { FAIL, INVALID_IR, SEGV, ABORT, OVERFLOW, EXIT, HANG };

// A module without a block is invalid wherever it stands.
static void break_ir(tn_rewriter *rewriter, tn_op *op) {
  tn_insert_before(rewriter, op);
  TN_CREATE(rewriter, "builtin.module");
}

__attribute__((no_sanitize("address", "undefined", "thread"))) static void write_to_nowhere(void) {
  static int *volatile nowhere;
  *nowhere = 1; // NOLINT(clang-analyzer-core.NullDereference)
}

static size_t recurse(size_t depth) {
  volatile size_t frame[64] = {depth};
  return depth == SIZE_MAX ? 0 : recurse(depth + 1) + frame[0];
}

static bool misbehave(tn_pass *pass, tn_op *op) {
  switch (tn_option_enum(pass, "kind")) {
  case FAIL:
    return tn_op_error(op, "is what test-fault was told to fail on");
  case INVALID_IR:
    break_ir(tn_pass_rewriter(pass), op);
    return true;
  case SEGV:
    write_to_nowhere();
    return true;
  case ABORT:
    abort();
  case OVERFLOW:
    return recurse(0);
  case EXIT:
    exit(EXIT_SUCCESS);
  default:
    for (;;)
      nanosleep(&(struct timespec){.tv_sec = 1}, NULL);
  }
}

static bool run(tn_pass *pass, tn_op *root) {
  const char *name = tn_option_string(pass, "op");
  TN_FOR_EACH_NESTED (op, root)
    if (!*name || tn_op_is(op, name))
      return misbehave(pass, op);
  return true;
}

static const tn_pass_def test_fault = {
    TN_PASS_SIZES,
    .name = "test-fault",
    .summary = "Go wrong, to test what the host makes of that",
    .run = run,
    .options =
        (const tn_option_def[]){
            {"kind", TN_OPTION_ENUM, .help = "How to go wrong",
             .cases = "fail invalid-ir segv abort overflow exit hang"},
            {"op", TN_OPTION_STRING, .help = "The op that sets it off; by default any"},
            {0},
        },
};

TN_PLUGIN("test-fault", "1.0", "pass:test-fault") { return tn_register_pass(plugin, &test_fault); }
