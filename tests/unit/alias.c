// The alias group: the project's choice decides which loads `cse` merges.
#include <dlfcn.h>

#include "testing.h"

#define THIRD_PLUGIN TEST_PLUGINS "/restrict-alias.so"

// The first store is to an allocation, and the second to another argument.
static const char three_loads[] = "func.func @f(%p: memref<i32>, %q: memref<i32>) -> (i32, i32) {\n"
                                  "  %own = memref.alloca() : memref<i32>\n"
                                  "  %0 = memref.load %p[] : memref<i32>\n"
                                  "  memref.store %0, %own[] : memref<i32>\n"
                                  "  %1 = memref.load %p[] : memref<i32>\n"
                                  "  memref.store %1, %q[] : memref<i32>\n"
                                  "  %2 = memref.load %p[] : memref<i32>\n"
                                  "  return %1, %2 : i32, i32\n"
                                  "}\n";

// `choice` is NULL for the default. -1 if the run fails.
static int loads_left(const char *choice) {
  tn_config *config = tn_config_create();
  const char *path = scratch_path("tenon.ini");
  write_file(path, tn_str(choice ? formatted("[analysis]\nalias = %s\n", choice) : ""));
  ck_assert(tn_config_read(config, path, collect_diagnostic, NULL));
  tn_context *context = test_context();
  tn_pipeline *pipeline =
      tn_pipeline_parse(&(tn_pipeline_options){.size = sizeof(tn_pipeline_options),
                                               .snapshot = tn_context_snapshot(context),
                                               .config = config,
                                               .handler = collect_diagnostic},
                        "builtin.module(cse)");
  ck_assert(pipeline);
  tn_op *module = read_module(context, three_loads);
  int count = -1;
  if (tn_pipeline_run(pipeline, module, NULL)) {
    count = 0;
    TN_FOR_EACH_NESTED (op, module)
      count += tn_op_is(op, "memref.load");
  }
  tn_pipeline_destroy(pipeline);
  tn_config_destroy(config);
  return count;
}

static bool third_plugin_is_loaded(void) {
  void *library = dlopen(THIRD_PLUGIN, RTLD_NOW | RTLD_NOLOAD);
  if (library)
    dlclose(library);
  return library;
}

TEST(the_project_chooses_among_the_bundled_implementations) {
  ck_assert_int_eq(loads_left(NULL), 2);
  ck_assert_int_eq(loads_left("basic-alias"), 2);
  ck_assert_int_eq(loads_left("conservative-alias"), 3);
}

TEST(a_third_implementation_takes_over_and_is_unloaded_again) {
  tn_search search = {.size = sizeof(search),
                      .required = (const char *const[]){THIRD_PLUGIN, NULL},
                      .flags = TN_SEARCH_IN_PLACE};
  ck_assert(tn_registry_search(&search, collect_diagnostic, NULL));
  ck_assert_int_eq(loads_left(NULL), 2);
  ck_assert_int_eq(loads_left("restrict-alias"), 1);
  ck_assert(third_plugin_is_loaded());

  ck_assert(tn_registry_remove("restrict-alias"));
  end_test(); // the contexts were its last users
  ck_assert(!third_plugin_is_loaded());
  ck_assert_int_eq(loads_left(NULL), 2);
  ck_assert_int_eq(loads_left("restrict-alias"), -1);
  assert_contains(take_diagnostics(), "no plugin provides an analysis 'restrict-alias'");
}
