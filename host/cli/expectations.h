// --verify-diagnostics: holding diagnostics against the `expected-error {{text}}` in the input.
#ifndef TENON_CLI_EXPECTATIONS_H
#define TENON_CLI_EXPECTATIONS_H

#include <tenon/context.h>

typedef struct expectations expectations;

// Finds them in `text`, which starts on `first_line` of `file`; both must outlast the result.
// `handler` is told of each mismatch. If it `is_lenient`, a diagnostic need not be expected.
expectations *expectations_create(tn_string text, const char *file, uint32_t first_line,
                                  bool is_lenient, tn_diagnostic_handler handler, void *data);

// A diagnostic handler whose data is the expectations.
void expectations_check(const tn_diagnostic *diagnostic, void *data);

// Reports those that were not met, and frees them. True if all was as expected.
bool expectations_finish(expectations *self);

#endif
