// A context takes its dialects from one snapshot, whose code its IR may call until it is destroyed.
#include "ir/context.h"
#include "registry/entries.h"

static const tn_dialect_def *find_dialect(void *snapshot, tn_string name, char **error) {
  return snapshot_lookup(snapshot, "dialect", name, NULL, error);
}

static void release_snapshot(void *snapshot) { tn_snapshot_release(snapshot); }

tn_context *tn_context_create(void) {
  return context_create((dialect_source){find_dialect, release_snapshot, tn_snapshot_acquire()});
}

tn_context *context_on_snapshot(tn_snapshot *snapshot) {
  return context_create(
      (dialect_source){find_dialect, release_snapshot, tn_snapshot_retain(snapshot)});
}

tn_snapshot *tn_context_snapshot(const tn_context *context) { return context->dialect_source.data; }

tn_snapshot *tenon_context_adopt(tn_context *context, tn_snapshot *snapshot) {
  tn_snapshot *before = tn_context_snapshot(context);
  context->dialect_source.data = tn_snapshot_retain(snapshot);
  tn_map_clear(&context->rule_parts); // they may call functions of the plugins before
  return before;
}
