// Fuzzes the reader, the verifier and the writer. Whatever is refused must get an error. Whatever
// is valid must be read back from both forms, and then be written the same.
// seeds: tests/cases/**/*.mlir
#include "fuzzing.h"

// Appends the module to `out` if it is valid, and otherwise its errors to `errors`.
static void rewrite(tn_string input, uint32_t flags, text *out, text *errors) {
  tn_context *context = tn_context_create();
  tn_context_set_diagnostic_handler(context, keep_error, errors);
  tn_op *module = tn_read(context, input, "fuzz.mlir", 1);
  if (module && tn_verify(module))
    tn_write(module, &(tn_write_options){.size = sizeof(tn_write_options), .flags = flags}, append,
             out);
  tn_context_destroy(context);
  require(!out->count != !errors->count, "there is either a result or an error", out, errors);
}

// Returns whether the input is valid.
static bool check_form(tn_string input, uint32_t flags) {
  text first = {0}, second = {0}, errors = {0};
  rewrite(input, flags, &first, &errors);
  bool is_valid = first.count;
  if (is_valid) {
    rewrite((tn_string){first.items, first.count}, flags, &second, &errors);
    require(second.count, "what is written can be read", &first, &errors);
    // As in MLIR, an affine expression may simplify further each time that it is read.
    require(strstr(first.items, "affine_") || strcmp(first.items, second.items) == 0,
            "it is then written the same", &first, &second);
  }
  TN_RELEASE(first);
  TN_RELEASE(second);
  TN_RELEASE(errors);
  return is_valid;
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  (void)count, (void)arguments;
  load_plugins();
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tn_string input = {(const char *)data, size};
  if (check_form(input, 0))
    check_form(input, TN_WRITE_GENERIC | TN_WRITE_LOCATIONS);
  return 0;
}
