// A compiled rule. Each name, and each value without one, is a slot, which holds a datum while the
// rule is being tried. A rule is immutable, and the context owns it.
#ifndef TENON_REWRITE_RULE_H
#define TENON_REWRITE_RULE_H

#include "rewrite/rewriter.h"
#include "rewrite/rule_expression.h"
#include "rewrite/rule_syntax.h"

enum {
  MOST_SLOTS = 256,
  MOST_MATCHED_OPS = 32,
  MOST_VARIANTS = 64,
  MOST_COMMUTATIVE_OPS = 8,
  NO_SLOT = MOST_SLOTS,
  NO_OP = MOST_SLOTS,
};

#define LIST_OF(item)                                                                              \
  struct {                                                                                         \
    item *items;                                                                                   \
    size_t count;                                                                                  \
  }

typedef enum slot_role { SLOT_VALUE, SLOT_PACK, SLOT_VARIABLE } slot_role;

typedef struct rule_slot {
  slot_role role;
  bool is_new;              // `apply` makes it
  bool is_constant;         // `match` says so
  uint16_t definer;         // the matched op that defines it, or NO_OP
  uint16_t type_class;      // the same for the slots to which `match` alone gives one type
  const term *source;       // where it is first mentioned
  const expression *type;   // of a new value; NULL leaves it to the op's `infer` hook
  const enumeration *cases; // of a variable that stands for an enum
} rule_slot;

// An operand or a result.
typedef struct rule_port {
  uint16_t slot;
  uint16_t group;     // 0 unless the op `is_grouped`
  const field *field; // NULL if a pack leaves that open
  const term *source;
} rule_port;

typedef LIST_OF(rule_port) port_list;

typedef struct rule_setting {
  rule_attribute attribute;
  const expression *value;
} rule_setting;

typedef struct rule_op {
  tn_kind kind; // of a new constant, that of an op whose dialect is to make it
  const term *source;
  port_list operands, results;
  bool is_grouped; // its operands are given group by group

  // In `match`.
  uint8_t swap_bit; // in a mask of the commutative ops that are taken the other way round; or 0
  uint16_t via;     // the slot of the result that leads to it

  // In `apply`.
  const expression *constant; // or NULL
  LIST_OF(rule_setting) settings;
} rule_op;

typedef enum check_subject { OF_CONSTANT, OF_TYPE, OF_ATTRIBUTE, OF_NOTHING } check_subject;
typedef enum check_relation { BINDS, EQUALS, HAS, LACKS, HOLDS } check_relation;

// What `match` and `where` ask besides the wiring of ops.
typedef struct rule_check {
  check_subject subject;
  check_relation relation;
  uint16_t owner; // the slot of the value, or the op that has the attribute
  const rule_attribute *attribute;
  const expression *expression; // for BINDS, the slot that it binds
  const term *source;
} rule_check;

typedef struct rule {
  const struct rule *next; // with other alternatives of its fragments
  LIST_OF(rule_slot) slots;
  LIST_OF(rule_op) matched;   // the root, and then each op after one that uses it
  LIST_OF(rule_check) checks; // those that bind come first
  LIST_OF(rule_op) made;      // each after those that it uses
  port_list replacements;     // for each result of the root; NO_SLOT if it must be unused
  unsigned swap_count;        // how many masks there are
  unsigned reach;             // how many levels of ops under the root it looks at
} rule;

// ---- Compiling

typedef LIST_OF(const tn_rule_function *const) function_lists;

typedef struct rule_error {
  syntax_error error, note; // the note's message may be NULL
} rule_error;

// The first variant, or NULL with `*error` set. The caller holds the context's lock.
const rule *compile_rule(tn_context *context, const rule_syntax *syntax, function_lists functions,
                         rule_error *error);

// ---- Trying

// Where a rule stopped. `reason` follows the text of `source` in a sentence.
typedef struct rule_miss {
  size_t progress;
  const term *source;
  const char *reason;
} rule_miss;

typedef struct rule_attempt {
  const rule *rule;
  rule_miss miss;
  tn_op *ops[MOST_MATCHED_OPS];
  datum slots[MOST_SLOTS];
} rule_attempt;

// What a check looks at: the op for OF_ATTRIBUTE, and otherwise the value.
datum check_subject_of(const rule_check *check, const tn_op *op, tn_value *value);

// Fills in the attempt, which need not be initialized.
bool rule_match(rule_attempt *attempt, const rule *variant, unsigned swaps, tn_op *root);

// After a match, replaces the root; or edits nothing, if the new ops would not be valid.
bool rule_apply(rule_attempt *attempt, tn_rewriter *rewriter);

// Has the dialect of the op that uses it, or else that of another op in the rule, make a constant.
// NULL if none can.
tn_value *create_rule_constant(const rule *variant, const rule_op *wanted, tn_rewriter *rewriter,
                               tn_attr constant, tn_type type);

static inline bool rule_missed(rule_attempt *attempt, const term *source, const char *reason) {
  attempt->miss.source = source;
  attempt->miss.reason = reason;
  return false;
}

// The index of the operand that a matched op's port at `index` stands for.
static inline size_t swapped_index(const rule_op *op, unsigned swaps, size_t index) {
  return swaps & op->swap_bit ? 1 - index : index;
}

#endif
