// Fuzzes the reader, the verifier and the writer. Whatever is refused must get an error. Whatever
// is valid must be read back from both forms, and then be written the same.
// seeds: tests/cases/**/*.mlir
#include <stdlib.h>

#include <tenon/registry.h>
#include <tenon/tenon.h>

typedef TN_VECTOR(char) text;

static bool append(tn_string piece, void *data) {
  text *out = data;
  TN_RESERVE(*out, piece.size + 1);
  memcpy(out->items + out->count, piece.data, piece.size);
  out->count += piece.size;
  out->items[out->count] = '\0';
  return true;
}

static void keep_error(const tn_diagnostic *diagnostic, void *errors) {
  if (diagnostic->severity == TN_ERROR)
    tn_diagnostic_write(diagnostic, append, errors);
}

static void require(bool holds, const char *claim, const text *first, const text *second) {
  if (holds)
    return;
  (void)fprintf(stderr, "not so: %s\n%s\n%s\n", claim, first->count ? first->items : "",
                second->count ? second->items : "");
  abort();
}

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

// libFuzzer follows only the code that is loaded before it starts.
int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  (void)count, (void)arguments;
  tn_registry_search(&(tn_search){.size = sizeof(tn_search), .flags = TN_SEARCH_IN_PLACE}, NULL,
                     NULL);
  tn_context *context = tn_context_create();
  tn_entries dialects = tn_snapshot_entries(tn_context_snapshot(context), "dialect");
  TN_FOR_EACH (dialect, dialects)
    tn_context_load_dialect(context, tn_str(dialect->name));
  tn_context_destroy(context);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tn_string input = {(const char *)data, size};
  if (check_form(input, 0))
    check_form(input, TN_WRITE_GENERIC | TN_WRITE_LOCATIONS);
  return 0;
}
