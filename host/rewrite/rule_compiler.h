// What the steps of compiling one variant of a rule share. The first error is kept, and the steps
// go on harmlessly after it.
#ifndef TENON_REWRITE_RULE_COMPILER_H
#define TENON_REWRITE_RULE_COMPILER_H

#include "rewrite/rule.h"

// Each use of a fragment has names of its own. The rule's are in scope 0.
typedef unsigned scope;

typedef struct scoped_term {
  const term *term;
  scope scope;
} scoped_term;

typedef struct rule_name {
  scope scope;
  tn_string text;
  unsigned slot;
  scoped_term argument; // what a fragment's parameter such as `C` stands for, in place of a slot
} rule_name;

// A check whose expression waits until all names are known.
typedef struct pending_check {
  rule_check check;
  scoped_term formula;
} pending_check;

typedef struct written_type {
  unsigned slot;
  const expression *type;
  const term *source;
} written_type;

typedef struct rule_compiler {
  tn_context *context;
  const rule_syntax *syntax;
  function_lists functions;
  rule_error *error;
  TN_VECTOR(const alternative *) choices; // for each use of a fragment, as they are met

  // These start afresh for each variant.
  size_t choices_made;
  scope scope_count;
  size_t expression_count;
  TN_VECTOR(rule_name) names;
  TN_VECTOR(rule_slot) slots;
  TN_VECTOR(rule_op) matched;
  TN_VECTOR(pending_check) pending;
  TN_VECTOR(rule_check) checks;
  TN_VECTOR(rule_op) made;
  TN_VECTOR(written_type) written_types;
  port_list replacements;
  unsigned swap_count, reach;
} rule_compiler;

static inline bool has_failed(const rule_compiler *self) { return self->error->error.message; }
TN_PRINTF(3) void fail_rule_at(rule_compiler *self, const term *at, const char *format, ...);
// The same with a note at another place.
TN_PRINTF(5)
void fail_at_both(rule_compiler *self, const term *at, const term *other, const char *note,
                  const char *format, ...);
// Says that there is no such `noun`, and names the nearest if there is one.
void fail_unknown(rule_compiler *self, const term *at, const char *noun, const char *nearest,
                  const char *advice);

// Slot 0, with an error, if there are too many.
unsigned add_slot(rule_compiler *self, slot_role role, const term *source);
const rule_name *find_name(const rule_compiler *self, scope within, tn_string text);
// Follows a fragment's parameter to its argument.
scoped_term resolve_term(const rule_compiler *self, scoped_term given);

// Looks up the op, and fills in its ports but for their slots. NULL kind on error.
rule_op describe_op(rule_compiler *self, const term *source, size_t result_count);
// NULL on error.
const rule_attribute *describe_attribute(rule_compiler *self, const rule_op *op,
                                         const term *source);

// `cases` is the enum that a bare word most likely belongs to, or NULL. Never returns NULL.
const expression *compile_expression(rule_compiler *self, scoped_term formula,
                                     const enumeration *cases);
// The same for an expression that must give a type.
const expression *compile_type(rule_compiler *self, scoped_term formula);
expression *new_expression(rule_compiler *self, expression_kind kind, size_t argument_count);
const expression *slot_expression(rule_compiler *self, unsigned slot);
// Refuses a literal that the attribute cannot be.
void check_attribute_value(rule_compiler *self, const rule_attribute *attribute,
                           const expression *value, const term *source);

// The steps, in order.
void compile_match(rule_compiler *self);
void compile_apply(rule_compiler *compiler);
void infer_types(rule_compiler *compiler);

#endif
