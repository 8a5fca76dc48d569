#include "cli/round_trip.h"

#include <tenon/registry.h>
#include <tenon/text.h>

#include "cli/diff.h"

enum { MOST_CHANGED_LINES = 20 };

static tn_string written(buffer *out, tn_op *module, uint32_t flags) {
  tn_write(module, &(tn_write_options){sizeof(tn_write_options), flags, 0}, append_sink, out);
  return buffer_text(out);
}

static void keep_diagnostic(const tn_diagnostic *diagnostic, void *out) {
  tn_diagnostic_write(diagnostic, append_sink, out);
}

// `wanted` is the module's generic form.
static bool reads_back(tn_op *module, tn_string text, const char *form, tn_string wanted) {
  buffer problems = {0}, again = {0};
  tn_context *context = tn_context_create();
  tn_context_set_diagnostic_handler(context, keep_diagnostic, &problems);
  tn_op *copy = tn_read(context, text, "<written>", 1);
  bool is_same =
      copy && tn_verify(copy) && tn_string_equal(written(&again, copy, TN_WRITE_GENERIC), wanted);
  if (!is_same && again.count)
    append_diff(&problems, wanted, buffer_text(&again), MOST_CHANGED_LINES, false);
  if (!is_same)
    tn_error(tn_op_context(module), tn_op_location(module),
             "the %s form does not read back the same:\n%s", form, buffer_text(&problems).data);
  tn_context_destroy(context);
  TN_RELEASE(again);
  TN_RELEASE(problems);
  return is_same;
}

bool verify_round_trip(tn_op *module) {
  buffer generic = {0}, custom = {0};
  tn_string wanted = written(&generic, module, TN_WRITE_GENERIC);
  bool is_same = reads_back(module, wanted, "generic", wanted) &&
                 reads_back(module, written(&custom, module, 0), "custom", wanted);
  TN_RELEASE(custom);
  TN_RELEASE(generic);
  return is_same;
}
