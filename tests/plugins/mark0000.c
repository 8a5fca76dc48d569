// A plugin with one pass, which says that it runs and sets the attribute `test.mark0000`. Tests
// make other plugins and other versions from it by changing its name or its marker in the bytes of
// the file.
#include <stdlib.h>
#include <unistd.h>

#include <tenon/tenon.h>

// After the colon comes the attribute's value. Some of those make the plugin misbehave.
static const volatile char marker[] = "MARK:first";

static tn_string read_marker(char *text) {
  for (size_t i = 0; i < sizeof(marker); i++)
    text[i] = marker[i];
  return tn_str(text + strlen("MARK:"));
}

static bool run(tn_pass *pass, tn_op *op) {
  char text[sizeof(marker)];
  tn_string value = read_marker(text);
  if (tn_string_is(value, "crash"))
    abort();
  if (tn_string_is(value, "exits"))
    _exit(0);
  while (tn_string_is(value, "hangs"))
    pause();
  const char *name = tn_pass_definition(pass)->name;
  tn_pass_print(pass, tn_str(name));
  tn_pass_print(pass, tn_str(" runs\n"));
  char attribute[32];
  snprintf(attribute, sizeof(attribute), "test.%s", name);
  tn_set_attr(tn_pass_rewriter(pass), op, attribute, tn_string_attr(tn_pass_context(pass), value));
  return true;
}

static const tn_pass_def pass = {TN_PASS_SIZES, .name = "mark0000", .summary = "Set an attribute",
                                 .run = run};

TN_PLUGIN("mark0000", "1", "pass:mark0000") {
  char text[sizeof(marker)];
  if (tn_string_is(read_marker(text), "early"))
    abort();
  return tn_register_pass(plugin, &pass);
}
