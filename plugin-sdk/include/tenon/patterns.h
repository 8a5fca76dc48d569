// Rewrite patterns, written in C or as rules (docs/rules.md), and the greedy driver that applies
// them.
//
// A table and all that it points to must last until the plugin is unloaded. A list ends with an
// entry that is all zero. Hooks are called on many threads at once, for different ops.
#ifndef TENON_PATTERNS_H
#define TENON_PATTERNS_H

#include <tenon/context.h>

// ---- Defining patterns

typedef struct tn_pattern_def {
  const char *name;
  const char *file; // TN_PATTERN fills in these three
  uint32_t line;
  int32_t priority;      // the higher is tried first
  const char *root;      // the ops that it is tried on, separated by spaces; NULL for every op
  const char *generates; // the ops that it may make, likewise; only the legalizer asks

  // Replaces, erases or changes `op` and returns true, or edits nothing and returns false. The
  // insertion point is before `op`. It may edit other ops too.
  bool (*rewrite)(tn_rewriter *rewriter, tn_op *op, const void *data);
  const void *data;
} tn_pattern_def;

// TN_PATTERN("drop-empty-loop", .root = "scf.for", .rewrite = drop_empty_loop)
#define TN_PATTERN(pattern_name, ...)                                                              \
  { .name = pattern_name, .file = __FILE_NAME__, .line = __LINE__, __VA_ARGS__ }

// Says why the running pattern does not apply, and returns false: `return tn_decline(rewriter,
// "the step is not a constant");`. `reason` is not copied.
TN_API bool tn_decline(tn_rewriter *rewriter, const char *reason);

// What a rule hands to a function. A value that is a constant has both members.
typedef struct tn_rule_argument {
  tn_attr attr;    // a constant, an attribute or a type; a computed number is an i64
  tn_value *value; // for `%x`
} tn_rule_argument;

// A function for rules to call. It edits nothing, and checks the kinds of its arguments itself.
typedef struct tn_rule_function {
  const char *name;
  size_t argument_count;
  // A predicate returns tn_bool_attr. NULL keeps the rule from firing.
  tn_attr (*call)(tn_context *context, const tn_rule_argument *arguments);
} tn_rule_function;

// One plugin's part of a rule set. Any number of plugins may add to one set.
typedef struct tn_rules_def {
  size_t size, pattern_def_size; // TN_RULES_SIZES
  // "SET", or "SET/DIALECT" if every root is an op of that dialect. Such a part is loaded only when
  // one of those ops is met. The manifest says "rules:" and this name.
  const char *name;
  const char *text;                      // rules, or NULL
  const char *file;                      // what messages call `text`
  const tn_pattern_def *const *patterns; // lists, so that a part can have several files; or NULL
  const tn_rule_function *functions;     // for `text`, and for rules that `use` the part; or NULL
} tn_rules_def;

#define TN_RULES_SIZES .size = sizeof(tn_rules_def), .pattern_def_size = sizeof(tn_pattern_def)

struct tn_plugin;

TN_API bool tn_register_rules(struct tn_plugin *plugin, const tn_rules_def *rules);

// A pass that applies a rule set with the greedy driver, and has the options of `canonicalize`.
typedef struct tn_rule_pass_def {
  size_t size;
  const char *name, *summary, *title; // as in tn_pass_def
  const char *rules;    // the set's name; NULL gives the pass an option `rules`, which lists sets
  bool is_set_optional; // no plugin need provide the set; the pass then only folds
} tn_rule_pass_def;

// The manifest says "pass:" and its name.
TN_API bool tn_register_rule_pass(struct tn_plugin *plugin, const tn_rule_pass_def *pass);

// ---- What ops mean, for the rule checker
//
// `tenon check` evaluates an op with its `fold` hook. Unless the op has this interface, it is never
// undefined, and its results are poison exactly if an operand is.

#define TN_SEMANTICS_INTERFACE "tenon.semantics"

typedef enum tn_outcome {
  TN_OUTCOME_FOLDED,      // the results are what `fold` gives for these operands
  TN_OUTCOME_EITHER_ZERO, // the same, but a zero may have either sign
  TN_OUTCOME_POISON,
  TN_OUTCOME_UNDEFINED, // running the op is undefined behaviour
  TN_OUTCOME_UNKNOWN,   // many results are allowed, as with reassociation
} tn_outcome;

typedef struct tn_semantics_interface {
  size_t size;
  // Each of `operands` is a scalar constant, or NULL for poison.
  tn_outcome (*outcome)(tn_op *op, const tn_attr *operands);
} tn_semantics_interface;

// Reports each rule that is ill-formed, that can never fire, or that changes what a program means,
// with a counterexample; and warns of those that it cannot evaluate. False if there was an error.
TN_API bool tn_check_rules(tn_context *context, const tn_rules_def *rules);

// ---- Pattern sets
//
// A pattern set holds rules and C patterns for one context, and is used by one thread at a time.
// Sets are cheap, since the context keeps the compiled rules. Fill a set before its first use, and
// destroy it before the context.

typedef struct tn_pattern_set tn_pattern_set;
typedef struct tn_pattern tn_pattern; // lasts as long as the context

TN_API tn_pattern_set *tn_pattern_set_create(tn_context *context);
TN_API void tn_pattern_set_destroy(tn_pattern_set *set);

// Adds every part of the registered rule set `name`. False, with a report, if there is no such set
// or a rule is ill-formed.
TN_API bool tn_pattern_set_add(tn_pattern_set *set, const char *name);
// The same for a table that need not be registered. It must outlast the context.
TN_API bool tn_pattern_set_add_rules(tn_pattern_set *set, const tn_rules_def *rules);

// Switches the patterns of that name on or off; a `*` in it stands for any text. Later calls win.
// False, with a report, if no pattern has the name.
TN_API bool tn_pattern_set_enable(tn_pattern_set *set, const char *name, bool is_enabled);
// Has the greedy driver say in a remark, for each op that is left, why these patterns did not fire.
TN_API bool tn_pattern_set_explain(tn_pattern_set *set, const char *name);

// Hands over the counts of the patterns that have fired since the last call.
TN_API void tn_pattern_set_take_hits(tn_pattern_set *set,
                                     void (*visit)(const tn_pattern *pattern, uint64_t hits,
                                                   void *data),
                                     void *data);

TN_API const char *tn_pattern_name(const tn_pattern *pattern);
TN_API tn_location tn_pattern_location(const tn_pattern *pattern);

// ---- The greedy driver

typedef enum tn_region_simplification {
  TN_SIMPLIFY_NORMAL, // erases unreachable blocks, and values that only keep each other alive
  TN_SIMPLIFY_NOTHING,
  TN_SIMPLIFY_AGGRESSIVE, // also merges blocks that do the same, and drops redundant arguments
} tn_region_simplification;

// All zero but for `size` gives the defaults.
typedef struct tn_greedy_options {
  size_t size;
  uint64_t max_iterations; // stop, without an error, after this many rounds; 0 for no limit
  uint64_t max_rewrites;   // likewise for the folds and patterns in one round
  tn_region_simplification regions;
  bool is_bottom_up;
  bool must_converge; // stopping at a limit is an error
  // Isolated ops whose regions are to be left alone. May be NULL.
  bool (*skips)(const tn_op *op, void *data);
  void *data;
} tn_greedy_options;

// Folds the ops nested in `op`, applies patterns to them and erases dead ones, until nothing
// changes. It uses the indices of ir.h. `set` and `options` may be NULL. False, with a report, if
// patterns loop or are ill-formed.
TN_API bool tn_rewrite_greedily(tn_rewriter *rewriter, tn_op *op, tn_pattern_set *set,
                                const tn_greedy_options *options);

// ---- Watching rewrites

// The host fills this in; it lasts until the hook returns.
typedef struct tn_rewrite_event {
  size_t size;
  const char *name;          // the pattern's, or "fold", "erase-dead" or "simplify-regions"
  const tn_pattern *pattern; // NULL for those three
  const tn_op *op;           // it may have been erased
} tn_rewrite_event;

// In a context with one thread, the same input always gives the same events in the same order.
typedef struct tn_rewrite_observer {
  size_t size;
  void (*rewrote)(const tn_rewrite_event *event, void *data);
  // Asked before each step of the greedy driver, which ends without an error on false. May be NULL.
  bool (*may_rewrite)(void *data);
  void *data;
} tn_rewrite_observer;

// `observer` is not copied, and may be NULL. Set it while no work is under way.
TN_API void tn_context_set_rewrite_observer(tn_context *context,
                                            const tn_rewrite_observer *observer);

#endif
