// A plugin with one of everything, each of which shows the plugin's version. Tests make other
// versions, and other plugins, by changing the marked strings in the bytes of the built file.
#include <stdlib.h>

#include <tenon/tenon.h>

// The digits are the version. An `f` at the end makes the entry point fail.
static const volatile char marker[] = "STAMP:0000:-";

static int64_t version(void) {
  int64_t number = 0;
  for (size_t i = strlen("STAMP:"); marker[i] != ':'; i++)
    number = number * 10 + (marker[i] - '0');
  return number;
}

static char behaviour(void) { return marker[sizeof(marker) - 2]; }

static tn_attr number_attr(tn_context *context, int64_t number) {
  return tn_integer_attr(tn_integer_type(context, 64), number);
}

static bool compute(tn_pass *pass, tn_op *op, void **result) {
  (void)op;
  *result = (void *)number_attr(tn_pass_context(pass), version());
  return true;
}

static const tn_analysis_def analysis = {
    .size = sizeof(analysis), .name = "stamp", .summary = "The version", .compute = compute};

static tn_attr dialect_version(tn_context *context) { return number_attr(context, version()); }

static const struct stamp_interface {
  tn_attr (*version)(tn_context *context);
} interface = {dialect_version};

static const tn_dialect_def dialect = {TN_DIALECT_SIZES, .name = "stamp", .is_open = true,
                                       .interfaces =
                                           (const tn_interface[]){{"stamp", &interface}, {0}}};

// Sets `test.versions = [pass, analysis, dialect]`.
static bool run(tn_pass *pass, tn_op *op) {
  tn_context *context = tn_pass_context(pass);
  const tn_analysis *analyzed = tn_get_analysis(pass, op, "stamp");
  const struct stamp_interface *table = tn_dialect_interface(context, "stamp", "stamp");
  if (!analyzed || !table)
    return false;
  tn_attrs versions =
      TN_ATTRS(number_attr(context, version()), analyzed->result, table->version(context));
  tn_set_attr(tn_pass_rewriter(pass), op, "test.versions", tn_array_attr(context, versions));
  return true;
}

static const tn_pass_def pass = {TN_PASS_SIZES, .name = "stamp", .summary = "Note the version",
                                 .run = run};

// Its code must still be there whenever it is called.
static void notify(const tn_event *event, void *data) {
  (void)event, (void)data;
  if (version() < 0)
    abort();
}

static const tn_listener_def listener = {
    .size = sizeof(listener), .name = "stamp", .notify = notify};

TN_PLUGIN("stamp", "0000", "pass:stamp analysis:stamp dialect:stamp listener:stamp") {
  if (behaviour() == 'f')
    return tn_plugin_fail(plugin, "it was told to fail");
  return tn_register_pass(plugin, &pass) && tn_register_analysis(plugin, &analysis) &&
         tn_register_dialect(plugin, &dialect) && tn_register_listener(plugin, &listener);
}
