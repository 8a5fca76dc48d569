// Fuzzes the languages of a dialect's table, and the reader and the writer that follow them. The
// input has one line for each string of an op and of an attribute, and then IR that may use them.
// seeds: tests/fuzz/formats/*.txt
#include <stdlib.h>

#include <tenon/tenon.h>

static tn_op_def ops[] = {
    {.name = "op"}, {.name = "end", .format = "attr-dict", .traits = TN_TERMINATOR}, {0}};
static tn_data_def attributes[] = {{.name = "attr"}, {0}};

static const char **const strings[] = {
    &ops[0].operands,          &ops[0].results,       &ops[0].attributes, &ops[0].regions,
    &ops[0].successors,        &ops[0].where,         &ops[0].effects,    &ops[0].format,
    &attributes[0].parameters, &attributes[0].format,
};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "f",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .types = attributes,
    .attributes = attributes,
    .enums = (const tn_enum_def[]){{"Mode", "on off", .width = 8},
                                   {"Bits", "none=0 a=1 b=2 all=3", 32, .separator = "|"},
                                   {0}},
    .constraints = (const tn_constraint_def[]){{"small", .means = "i1 | i8"}, {0}},
};

static bool enter(tn_plugin *plugin, void *data) {
  (void)data;
  return tn_register_dialect(plugin, &dialect);
}

static bool discard(tn_string text, void *data) {
  (void)text, (void)data;
  return true;
}

static void count_error(const tn_diagnostic *diagnostic, void *count) {
  *(size_t *)count += diagnostic->severity == TN_ERROR;
}

// A context compiles the table when it first meets the op, so the strings may change between
// contexts.
int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  (void)count, (void)arguments;
  tn_registry_add(&(tn_plugin_def){sizeof(tn_plugin_def), "f", "1", "dialect:f", enter, NULL}, NULL,
                  NULL);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = strndup((const char *)data, size), *rest = text;
  for (size_t i = 0; i < TN_COUNT(strings); i++)
    *strings[i] = strsep(&rest, "\n");
  size_t error_count = 0;
  tn_context *context = tn_context_create();
  tn_context_set_diagnostic_handler(context, count_error, &error_count);
  tn_op *module = tn_read(context, tn_str(rest ? rest : ""), "fuzz.mlir", 1);
  if (module && tn_verify(module)) {
    tn_write(module, NULL, discard, NULL);
    TN_FOR_EACH_NESTED (op, module)
      tn_op_is_removable(op);
  } else if (!error_count) {
    abort();
  }
  tn_context_destroy(context);
  free(text);
  return 0;
}
