// Constraints on types and attributes, and the enums that they can name. docs/dialects.md has the
// language.
#ifndef TENON_IR_CONSTRAINT_H
#define TENON_IR_CONSTRAINT_H

#include "ir/table_text.h"

typedef struct enum_case {
  tn_string name;
  int64_t value;
  tn_attr attr;
} enum_case;

typedef struct enumeration {
  const char *name;
  const char *separator; // NULL unless the cases are flags
  uint32_t quoting;
  tn_type type;
  const enum_case *items;
  size_t count;
} enumeration;

// The dialect's enum of that name, or NULL.
const enumeration *enumeration_named(const dialect *owner, tn_string name);
const enum_case *enum_case_named(const enumeration *self, tn_string name);
const enum_case *enum_case_with_value(const enumeration *self, int64_t value);

typedef enum constraint_kind {
  IS_ANYTHING,
  IS_EITHER,
  IS_BOTH,
  IS_OF_KIND,  // one of `kinds`; with `inner`, a container of that
  IS_DATA,     // the dialect's type or attribute called `data_name`
  IS_ACCEPTED, // by `custom`
  IS_THE_TYPE, // `only_type`
  IS_SIGNLESS,
  IS_LIKE,
  IS_NUMBER, // of `only_type`
  IS_TYPED,
  IS_TYPE_ATTR,
  IS_FLAT_SYMBOL,
  IS_SYMBOL_NAME,
  IS_LIST,
  IS_DENSE_ARRAY,
  IS_ENUM,
} constraint_kind;

typedef struct constraint {
  constraint_kind kind;
  bool is_on_types;
  uint64_t bit; // that records in node.satisfied that it holds, or 0
  tn_type only_type;
  tn_string text, data_name;
  const struct constraint *inner, *other;
  uint32_t kinds; // a bit for each tn_type_kind, or each tn_attr_kind
  const tn_constraint_def *custom;
  const enumeration *enumeration;
} constraint;

// The bit of node.satisfied that says that a node meets its own schema.
enum { MEETS_ITS_SCHEMA = 1 };

static inline bool node_satisfies(const node *self, uint64_t bit) {
  return atomic_load_explicit(&((node *)self)->satisfied, memory_order_relaxed) & bit;
}
static inline void node_set_satisfied(const node *self, uint64_t bit) {
  atomic_fetch_or_explicit(&((node *)self)->satisfied, bit, memory_order_relaxed);
}

// `i32`, `ui8`, `f64`, `index` and the like; NULL for any other word. A NUL follows `name`.
tn_type scalar_named(tn_context *context, tn_string name);

// Reads a constraint. If `part` is not NULL, a type variable is allowed, and is recorded there.
const constraint *read_constraint(table_text *text, bool is_on_types, field *part);
// The number of the type variable `name`, which is added to the schema if it is new.
int variable_named(table_text *text, tn_string name);

bool constraint_evaluate(const constraint *self, const node *subject);

static inline bool constraint_accepts(const constraint *self, const node *subject) {
  return self->kind == IS_ANYTHING || node_satisfies(subject, self->bit) ||
         constraint_evaluate(self, subject);
}

// The part of an attribute's constraint that decides how the attribute is written.
static inline const constraint *leading_constraint(const constraint *self) {
  while (self->kind == IS_BOTH)
    self = self->inner;
  return self;
}

static inline bool constraint_is_unit(const constraint *self) {
  return self->kind == IS_OF_KIND && self->kinds == 1U << TN_ATTR_UNIT;
}

static inline bool is_vector_or_tensor(const node *subject) {
  int kind = subject->kind - NODE_TYPE;
  return kind == TN_TYPE_VECTOR || kind == TN_TYPE_TENSOR || kind == TN_TYPE_UNRANKED_TENSOR;
}

// Says which of the attribute fields is missing or not as its constraint wants, in text for the
// caller to free; or returns NULL.
char *check_attr_fields(const schema *self, const tn_attr *slots);

#endif
