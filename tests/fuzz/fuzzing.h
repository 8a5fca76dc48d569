// What the targets share.
#ifndef TENON_FUZZ_FUZZING_H
#define TENON_FUZZ_FUZZING_H

#include <stdlib.h>

#include <tenon/registry.h>
#include <tenon/tenon.h>

typedef TN_VECTOR(char) text;

static inline bool append(tn_string piece, void *data) {
  text *out = data;
  TN_RESERVE(*out, piece.size + 1);
  memcpy(out->items + out->count, piece.data, piece.size);
  out->count += piece.size;
  out->items[out->count] = '\0';
  return true;
}

static inline void keep_error(const tn_diagnostic *diagnostic, void *errors) {
  if (diagnostic->severity == TN_ERROR)
    tn_diagnostic_write(diagnostic, append, errors);
}

static inline void require(bool holds, const char *claim, const text *first, const text *second) {
  if (holds)
    return;
  (void)fprintf(stderr, "not so: %s\n%s\n%s\n", claim, first->count ? first->items : "",
                second->count ? second->items : "");
  abort();
}

// libFuzzer follows only the code that is loaded before it starts.
static inline void load_plugins(void) {
  tn_registry_search(&(tn_search){.size = sizeof(tn_search), .flags = TN_SEARCH_IN_PLACE}, NULL,
                     NULL);
  tn_context *context = tn_context_create();
  tn_entries dialects = tn_snapshot_entries(tn_context_snapshot(context), "dialect");
  TN_FOR_EACH (dialect, dialects)
    tn_context_load_dialect(context, tn_str(dialect->name));
  tn_context_destroy(context);
}

#endif
