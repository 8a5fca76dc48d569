// What the files of this plugin have in common. They know traits and interfaces, and no op names.
// Several recurse over nested regions, whose depth the host limits; none does over blocks or calls.
#ifndef TENON_TRANSFORMS_H
#define TENON_TRANSFORMS_H

#include <tenon/tenon.h>

extern const tn_pass_def cse_pass, inline_pass, licm_pass, mem2reg_pass, op_stats_pass, sccp_pass,
    sroa_pass, strip_debuginfo_pass, symbol_dce_pass;

bool register_alias_analyses(tn_plugin *plugin);

// Marks the absence of an index.
#define NONE TN_NO_INDEX

// Gives a vector `size` items that are all `byte`, in the memory that it has if that is enough.
#define REFILL(vector, size, byte)                                                                 \
  do {                                                                                             \
    (vector).count = 0;                                                                            \
    TN_RESERVE(vector, (size_t)(size) + 1);                                                        \
    (vector).count = (size);                                                                       \
    memset((void *)(vector).items, byte, (vector).count * sizeof(__typeof__(*(vector).items)));    \
  } while (0)
#define RESET(vector, size) REFILL(vector, size, 0)
#define RESET_TO_NONE(vector, size) REFILL(vector, size, 0xff)

// For a tn_map that holds or is keyed by numbers other than 0.
static inline void *number_as_pointer(uintptr_t number) {
  return (void *)number; // NOLINT(performance-no-int-to-ptr): it is never dereferenced
}

// For qsort.
static inline int compare_numbers(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

// The op after `op` in a TN_PASS_IS_LOCAL pass's walk, or NULL. Start with `op` = `root`.
static inline tn_op *next_local_op(const tn_pass *pass, const tn_op *root, const tn_op *op) {
  bool is_skipped = op != root && tn_op_region_count(op) && tn_pass_skips(pass, op);
  return is_skipped ? tn_walk_skip(root, op) : tn_walk_next(root, op);
}

static inline bool have_same_types(tn_values a, tn_values b) {
  if (a.count != b.count)
    return false;
  for (size_t i = 0; i < a.count; i++)
    if (tn_value_type(a.items[i]) != tn_value_type(b.items[i]))
      return false;
  return true;
}

// Whether the op's regions may be barred from using values from outside.
static inline bool may_be_isolated(const tn_op *op) {
  return tn_op_has(op, TN_ISOLATED) || !tn_kind_is_defined(tn_op_kind(op));
}

// Whether the op's regions run only while the op itself does.
static inline bool runs_regions_in_place(const tn_op *op) {
  return !may_be_isolated(op) && (tn_op_interface(op, TN_REGION_BRANCH_INTERFACE) ||
                                  tn_op_interface(op, TN_LOOP_INTERFACE));
}

#endif
