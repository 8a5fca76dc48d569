#include "registry/reports.h"

void reports_add(reports *self, tn_severity severity, char *message) {
  TN_FOR_EACH (earlier, *self) {
    if (severity != TN_NOTE && strcmp(earlier->message, message) == 0) {
      tn_free(message);
      return;
    }
  }
  TN_PUSH(*self, (held_report){severity, message});
}

bool reports_deliver(reports *self, tn_diagnostic_handler handler, void *data) {
  bool has_error = false;
  TN_FOR_EACH (report, *self) {
    has_error |= report->severity == TN_ERROR;
    tn_diagnostic diagnostic = {.size = sizeof(diagnostic),
                                .severity = report->severity,
                                .position.file = tn_str(""),
                                .message = tn_str(report->message),
                                .source_line = tn_str("")};
    if (handler)
      handler(&diagnostic, data);
    tn_free(report->message);
  }
  TN_RELEASE(*self);
  return !has_error;
}

char *describe_load_failure(const char *origin, const char *problem) {
  return format_string("cannot load the plugin %s: %s", origin, problem);
}
