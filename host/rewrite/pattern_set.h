// Patterns as the drivers see them. A rule and a pattern in C are one kind of thing here.
#ifndef TENON_REWRITE_PATTERN_SET_H
#define TENON_REWRITE_PATTERN_SET_H

#include "rewrite/rule_part.h"
#include "support/buffer.h"

// The enabled patterns that may apply to ops of `kind`, by priority and then in the order of
// definition. The list lasts as long as the set. Ill-formed rules are reported and left out.
pattern_list pattern_set_rooted_at(tn_pattern_set *set, tn_kind kind);

typedef TN_VECTOR(tn_kind) kind_vector;

void add_kind_once(kind_vector *kinds, tn_kind kind);

typedef struct kind_collector {
  tn_context *context;
  kind_vector *kinds;
} kind_collector;

// A visitor of names whose data is a kind_collector.
void collect_kind(tn_string name, void *collector);

// Adds each kind that an enabled pattern names as its root, once. It loads every part.
void pattern_set_roots(tn_pattern_set *set, kind_vector *roots);
// Whether an ill-formed rule, or a part that cannot be loaded, has been met.
bool pattern_set_has_failed(const tn_pattern_set *set);

// Adds each kind of op that the pattern may make, once. A rule's are exact; a C pattern's are those
// that it declares.
void pattern_generates(const tn_pattern *pattern, kind_vector *kinds);

// Tries one pattern on `op`. If it does not apply, and `why_not` is not NULL, appends the reason.
bool pattern_apply(const tn_pattern *pattern, tn_rewriter *rewriter, tn_op *op, buffer *why_not);

// The same for one variant of a rule, with some of its commutative ops taken the other way round.
bool candidate_apply(const candidate *self, tn_rewriter *rewriter, tn_op *op);

// Applies the first pattern of pattern_set_rooted_at that applies, and counts the hit; or NULL.
const tn_pattern *pattern_set_apply(tn_pattern_set *set, tn_rewriter *rewriter, tn_op *op);

// For a driver that calls pattern_apply itself.
void pattern_set_count_hit(tn_pattern_set *set, const tn_pattern *pattern);

// Whether some rule for ops of `kind` matches ops more than `levels` under its root.
bool pattern_set_looks_past(tn_pattern_set *set, tn_kind kind, unsigned levels);

// Whether tn_pattern_set_explain was called, and the remarks that it asks for about one op.
bool pattern_set_explains(const tn_pattern_set *set);
void pattern_set_explain_op(tn_pattern_set *set, tn_rewriter *rewriter, tn_op *op);

// Tells the context's observer, if any. `pattern` may be NULL.
static inline void announce_rewrite(const tn_context *context, const char *name,
                                    const tn_pattern *pattern, const tn_op *op) {
  const tn_rewrite_observer *observer = context->rewrite_observer;
  if (UNLIKELY(observer))
    observer->rewrote(&(tn_rewrite_event){sizeof(tn_rewrite_event), name, pattern, op},
                      observer->data);
}

#endif
