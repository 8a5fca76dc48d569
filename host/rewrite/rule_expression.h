// The expressions of rules, once their names have been looked up, and what they evaluate to.
#ifndef TENON_REWRITE_RULE_EXPRESSION_H
#define TENON_REWRITE_RULE_EXPRESSION_H

#include <tenon/patterns.h>

#include "ir/constraint.h"

__extension__ typedef __int128 exact __attribute__((aligned(8)));
__extension__ typedef unsigned __int128 exact_bits;

typedef enum datum_kind {
  DATUM_NOTHING, // a name that is not bound yet, or an expression that has no value
  DATUM_INTEGER,
  DATUM_REAL, // a float that has no type yet
  DATUM_ATTR, // any other attribute, or a type; NULL if it is absent
  DATUM_VALUE,
  DATUM_PACK,
} datum_kind;

typedef struct datum {
  datum_kind kind;
  tn_attr attr;    // also what an integer was read from, if anything
  tn_value *value; // also the value that a constant was read from, if any
  union {
    exact integer;
    double real;
    tn_values pack;
  };
} datum;

static inline datum integer_datum(exact integer) {
  return (datum){.kind = DATUM_INTEGER, .integer = integer};
}
static inline datum type_datum(tn_type type) {
  return (datum){.kind = type ? DATUM_ATTR : DATUM_NOTHING, .attr = (tn_attr)type};
}
// An integer attribute gives its value, which is signed unless its type says otherwise, if that has
// 128 bits or fewer.
datum attr_datum(tn_attr attr);

// The type that the datum is, or that it has; or NULL.
tn_type datum_type(const datum *self);
// A constant of `type`, cut to its width and splat over its shape; or NULL.
tn_attr datum_constant(const datum *self, tn_type type);
bool datums_equal(const datum *left, const datum *right);
// Also true if `wanted` is the unsigned reading of the constant's bits.
bool constant_matches(const datum *constant, const datum *wanted);

// An attribute of an op, and how rules see it: enums, flags and units are integers.
typedef struct rule_attribute {
  const char *name;
  const field *field;       // NULL if the op's definition does not have it
  const enumeration *cases; // or NULL
  const schema *wrapper;    // the dialect's attribute that holds the enum, or NULL
  tn_type type;             // of a number, if the definition fixes it
  bool is_unit;
} rule_attribute;

rule_attribute attribute_of_field(const field *slot);
datum attribute_read(const rule_attribute *self, const tn_op *op);
// Sets `*attr`, to NULL for an attribute that is left out. False if the datum cannot be one.
bool attribute_encode(const rule_attribute *self, tn_context *context, const datum *given,
                      tn_attr *attr);

enum { MOST_ARGUMENTS = 8 };

typedef struct builtin {
  const char *name;
  // A letter for each argument: an `i`nteger, the `b`its of a constant, a `t`ype or what has one, a
  // `v`alue, a `p`ack, a `n`umber of either kind, or `a`nything.
  const char *signature;
  int operation;
} builtin;

// The operators and functions; an entry that is all zero ends them.
extern const builtin builtins[];

typedef enum expression_kind {
  EXPRESSION_LITERAL,
  EXPRESSION_SLOT,
  EXPRESSION_BUILTIN,
  EXPRESSION_NATIVE,
  EXPRESSION_DERIVE, // a type that follows from that of its argument
} expression_kind;

typedef struct expression {
  expression_kind kind;
  uint32_t argument_count;
  union {
    datum literal;
    unsigned slot;
    const builtin *builtin;
    const tn_rule_function *native;
    tn_type (*derive)(tn_type type);
  };
  const struct expression *arguments[];
} expression;

static inline bool expression_calls(const expression *self, const char *name) {
  return self->kind == EXPRESSION_BUILTIN && strcmp(self->builtin->name, name) == 0;
}

datum evaluate(const expression *self, tn_context *context, const datum *slots);

#endif
