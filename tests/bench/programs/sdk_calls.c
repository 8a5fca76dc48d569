// A plugin that times the SDK's calls on each op of its input, and prints nanoseconds per call.
#include <time.h>

#include <tenon/tenon.h>

typedef TN_VECTOR(tn_op *) op_list;

static tn_walk_step collect(tn_op *op, void *ops) {
  if (tn_op_is(op, "arith.addi"))
    TN_PUSH(*(op_list *)ops, op);
  return TN_CONTINUE;
}

static tn_walk_step count_op(tn_op *op, void *count) {
  (void)op;
  ++*(size_t *)count;
  return TN_CONTINUE;
}

static double nanoseconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void report(tn_pass *pass, const char *name, double *start, size_t calls) {
  char line[100];
  snprintf(line, sizeof(line), "%s=%f\n", name, (nanoseconds() - *start) / (double)calls);
  tn_pass_print(pass, tn_str(line));
  *start = nanoseconds();
}

static bool run(tn_pass *pass, tn_op *root) {
  tn_rewriter *rewriter = tn_pass_rewriter(pass);
  op_list sums = {0};
  tn_walk(root, TN_PRE_ORDER, NULL, collect, &sums);
  tn_op **made = tn_allocate(sums.count, sizeof(tn_op *));
  size_t count = 0, found = 0;
  double start = nanoseconds();

  tn_walk(root, TN_PRE_ORDER, NULL, count_op, &count);
  report(pass, "walk", &start, count);
  TN_FOR_EACH (op, sums)
    found += tn_op_attr(*op, "overflowFlags") != NULL;
  report(pass, "attribute", &start, found);
  for (size_t i = 0; i < sums.count; i++) {
    tn_insert_before(rewriter, sums.items[i]);
    made[i] = TN_CREATE(rewriter, "arith.subi", .operands = tn_op_operands(sums.items[i]));
  }
  report(pass, "create", &start, sums.count);
  for (size_t i = 0; i < sums.count; i++)
    tn_replace(rewriter, sums.items[i], tn_op_results(made[i]));
  report(pass, "replace", &start, sums.count);
  for (size_t i = 0; i < sums.count; i++) {
    tn_insert_before(rewriter, made[i]);
    tn_clone(rewriter, made[i], NULL);
  }
  report(pass, "clone", &start, sums.count);

  tn_free(made);
  TN_RELEASE(sums);
  return true;
}

static const tn_pass_def pass = {TN_PASS_SIZES, .name = "sdk-calls",
                                 .summary = "Time the SDK's calls", .run = run};

TN_PLUGIN("sdk-calls", "1", "pass:sdk-calls") { return tn_register_pass(plugin, &pass); }
