// One tn_rules_def, as a context sees it. Its rules are compiled, and gathered by the kinds of
// their roots, when an op of such a kind is first met. All threads share the results.
#ifndef TENON_REWRITE_RULE_PART_H
#define TENON_REWRITE_RULE_PART_H

#include <tenon/registry.h>

#include "rewrite/decision.h"

// The value of a registry entry of the kind "rules".
typedef struct registered_rules {
  tn_rules_def definition; // at this host's size
  const rule_file *file;   // its text, if that has been parsed already
} registered_rules;

typedef struct rule_part rule_part;

struct tn_pattern {
  const char *name;
  int32_t priority;
  rule_part *part;
  tn_pattern_def native;     // `rewrite` is NULL in a rule
  const rule_syntax *syntax; // NULL in a C pattern

  // The context's lock guards these until the pattern is in a root_index.
  const rule *variants;
  bool is_ill_formed;
};

typedef LIST_OF(const tn_pattern *const) pattern_list;

// The patterns of a part for one kind of root.
typedef struct root_index {
  const struct root_index *next;
  tn_kind kind;
  pattern_list patterns; // in the order in which they are tried
  const decision *tree;
  unsigned reach;     // the greatest among its rules
  bool is_ill_formed; // a rule had to be left out
} root_index;

struct rule_part {
  tn_context *context;
  const char *file_name;
  const rule_file *file;
  function_lists functions;
  LIST_OF(tn_pattern) patterns; // the rules, and then the C patterns
  bool is_ill_formed;           // in its text or its tables, before any rule is compiled

  // The context's lock guards these.
  const struct source *source; // of the text, once a location in it has been needed
  const root_index *indices;
};

// Each of these reports a fault only the first time that the context meets it.

// The part that the context has for `key`, or a new one. With a NULL `key` it is always new.
rule_part *rule_part_for(tn_context *context, const void *key, const registered_rules *rules);
// The same rules, not yet compiled, for another context that does not outlast the first.
rule_part *rule_part_copy(const rule_part *self, tn_context *context);
// Compiles a rule unless it has been. False if it is ill-formed; true for a C pattern.
bool pattern_compile(tn_pattern *pattern);
const root_index *rule_part_index(rule_part *self, tn_kind kind);

// The location of a place in the part's text.
tn_location rule_part_location(rule_part *self, const char *at);

// Calls `visit` with the name of each op that the pattern is tried on; with none if that is any op.
void pattern_visit_roots(const tn_pattern *pattern, void (*visit)(tn_string name, void *data),
                         void *data);

// Says that there is no such rule set, in text for the caller to free.
char *describe_missing_rules(const tn_snapshot *snapshot, tn_string name);

// A copy of a plugin's table at this host's size.
registered_rules rules_from_definition(const tn_rules_def *definition);

#endif
