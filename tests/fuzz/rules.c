// Fuzzes rule files. Whatever is refused must get an error. Whatever is accepted is applied to some
// IR, which must stay valid, since a rule fires only where its new ops fit their definitions.
// seeds: plugins/*/*.rules
// seeds: tests/cases/rules/*.rules
#include <stdlib.h>

#include <tenon/registry.h>
#include <tenon/tenon.h>

static const char subject[] =
    "func.func @f(%a: i32, %b: i32, %x: f32, %v: vector<2xi8>, %m: memref<?xi32>, %i: index) {\n"
    "  %c = arith.constant 8 : i32\n"
    "  %all = arith.constant dense<-1> : vector<2xi8>\n"
    "  %two = arith.constant 2.0 : f32\n"
    "  %0 = arith.addi %a, %c overflow<nsw> : i32\n"
    "  %1 = arith.muli %0, %c : i32\n"
    "  %2 = arith.subi %1, %b : i32\n"
    "  %3 = arith.cmpi slt, %2, %a : i32\n"
    "  %4 = arith.select %3, %2, %a : i32\n"
    "  %5 = arith.extsi %4 : i32 to i200\n"
    "  %6 = arith.trunci %5 : i200 to i16\n"
    "  %7 = arith.xori %v, %all : vector<2xi8>\n"
    "  %8 = arith.mulf %x, %two fastmath<nnan> : f32\n"
    "  %9:2 = arith.mulsi_extended %a, %c : i32\n"
    "  %10 = memref.load %m[%i] : memref<?xi32>\n"
    "  memref.store %10, %m[%i] : memref<?xi32>\n"
    "  %11 = memref.alloc(%i) : memref<?xi32>\n"
    "  \"t.use\"(%6, %7, %8, %9#0, %11) : (i16, vector<2xi8>, f32, i32, memref<?xi32>) -> ()\n"
    "  return\n"
    "}\n";

static bool to_standard_error(tn_string text, void *unused) {
  (void)unused;
  return fwrite(text.data, 1, text.size, stderr) == text.size;
}

static void count_errors(const tn_diagnostic *diagnostic, void *count) {
  *(size_t *)count += diagnostic->severity == TN_ERROR;
}

static void print_diagnostic(const tn_diagnostic *diagnostic, void *unused) {
  tn_diagnostic_write(diagnostic, to_standard_error, unused);
}

// libFuzzer follows only the code that is loaded before it starts.
int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  (void)count, (void)arguments;
  tn_registry_search(&(tn_search){.size = sizeof(tn_search), .flags = TN_SEARCH_IN_PLACE}, NULL,
                     NULL);
  tn_context *context = tn_context_create();
  tn_read(context, tn_str(subject), "subject.mlir", 1);
  tn_context_destroy(context);
  return 0;
}

static bool apply(tn_context *context, tn_pattern_set *set, tn_op **module) {
  *module = tn_read(context, tn_str(subject), "subject.mlir", 1);
  tn_rewriter *rewriter = tn_rewriter_create(context);
  tn_greedy_options options = {.size = sizeof options, .max_iterations = 2, .max_rewrites = 100};
  bool succeeded =
      tn_pattern_set_explain(set, "*") && tn_rewrite_greedily(rewriter, *module, set, &options);
  tn_rewriter_destroy(rewriter);
  return succeeded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { LONGEST_CHECKED = 200 }; // the checker is slow on many rules
  char *text = tn_allocate(size + 1, 1);
  memcpy(text, data, size);
  tn_rules_def rules = {TN_RULES_SIZES, .text = text};
  size_t errors = 0;
  tn_context *context = tn_context_create();
  tn_context_set_diagnostic_handler(context, count_errors, &errors);
  tn_pattern_set *set = tn_pattern_set_create(context);
  tn_op *module = NULL;
  bool is_applied = tn_pattern_set_add_rules(set, &rules) && apply(context, set, &module);
  if (is_applied == (errors != 0))
    abort();
  if (is_applied && size <= LONGEST_CHECKED && tn_check_rules(context, &rules) == (errors != 0))
    abort();
  tn_context_set_diagnostic_handler(context, print_diagnostic, NULL);
  if (is_applied && !tn_verify(module))
    abort();
  tn_pattern_set_destroy(set);
  tn_context_destroy(context);
  tn_free(text);
  return 0;
}
