// A dialect's table entries in the form that the verifier, the builder, the reader and the writer
// work from. An entry is compiled on its first use in a context.
#ifndef TENON_IR_SCHEMA_H
#define TENON_IR_SCHEMA_H

#include "ir/ir.h"

typedef struct dialect {
  tn_context *context;
  const char *name;
  const tn_dialect_def *definition; // a copy at this host's size; NULL if no plugin provides it
  const char *error;                // why its plugin could not be loaded, or NULL
  _Atomic(const struct enumeration *) *enums; // one for each in the table, compiled on first use
} dialect;

// The dialect of that name, loading it if need be. Any name has one.
const dialect *dialect_named(tn_context *context, tn_string name);

// The dialect that is named before the first dot. This takes no lock after the first time.
const dialect *dialect_of_name(tn_context *context, tn_string name);

// Whether an op, type or attribute that the dialect does not define is an error.
static inline bool dialect_is_closed(const dialect *self) {
  return self->error || (self->definition && !self->definition->is_open);
}

typedef enum schema_role { SCHEMA_OP, SCHEMA_TYPE, SCHEMA_ATTR } schema_role;

// Reports that a closed dialect has no such op, type or attribute, and names the nearest.
void report_undefined(const dialect *self, schema_role role, tn_string full_name,
                      tn_location location);

// Visits the name of each op, type or attribute in the dialect's table: the entry's first member.
void visit_entries(const dialect *self, schema_role role,
                   void (*visit)(const char *const *entry, void *data), void *data);

typedef enum field_role {
  FIELD_OPERAND,
  FIELD_RESULT,
  FIELD_ATTR,
  FIELD_REGION,
  FIELD_SUCCESSOR,
  FIELD_ROLE_COUNT
} field_role;

typedef enum field_arity { FIELD_ONE, FIELD_OPTIONAL, FIELD_VARIADIC } field_arity;
typedef enum region_rule { ANY_BLOCKS, ONE_BLOCK, AT_MOST_ONE_BLOCK, SOME_BLOCKS } region_rule;

enum { NO_VARIABLE = -1, MOST_VARIABLES = 8 };

typedef struct field {
  tn_string name; // a NUL follows it
  field_role role;
  field_arity arity;
  uint32_t position; // among the fields of its role
  const struct constraint *constraint;

  // The type of the values, or the type in the attribute, is `derive(variable)`, or `variable`.
  int variable;
  tn_type (*derive)(tn_type type);
  const char *derive_name;

  tn_attr name_attr;          // of an attribute
  tn_attr default_value;      // of an attribute, or NULL
  bool is_implicit;           // an attribute that holds the lengths of groups or of parts
  const struct field *linked; // the part lengths of a group, or the operands of a successor
  region_rule blocks;
  const char *terminator; // the op that a region's block ends with, or NULL
} field;

typedef struct field_list {
  const field *items;
  size_t count;
  size_t varying; // how many are not FIELD_ONE
} field_list;

typedef struct declared_effect {
  tn_effects effects;
  const field *target; // or NULL
} declared_effect;

typedef struct schema {
  schema_role role;
  const dialect *dialect;
  tn_string name;    // with the dialect's
  const void *entry; // in the plugin's table
  tn_op_def op;      // a copy of the entry at this host's size, for an op
  tn_data_def data;  // likewise, for a type or an attribute
  const char *error; // what is wrong with the entry, or NULL

  field_list fields[FIELD_ROLE_COUNT];
  const field *const *sorted_attrs;           // by name
  const field *group_sizes[FIELD_RESULT + 1]; // operandSegmentSizes and resultSegmentSizes, or NULL
  const field *symbol_name;                   // sym_name, or NULL
  const field *self_type;                     // a typed attribute's `type`, or NULL
  const struct constraint *variables[MOST_VARIABLES]; // what `where` says of each, or NULL
  size_t variable_count;
  const field *const *defaulted_attrs; // those that are never absent; NULL ends the list
  bool has_typed_attrs;                // an attribute mentions a type variable

  const declared_effect *effects;
  size_t effect_count;
  tn_effects all_effects;

  _Atomic(const struct format *) format; // compiled by text/ on first use
} schema;

// The caller holds the context's lock.
const schema *schema_compile(const dialect *owner, schema_role role, tn_string name,
                             const void *entry);
// These report at `location` if the table has a mistake, or if a closed dialect lacks the op.
bool schema_is_usable(const schema *self, tn_location location);
bool kind_is_usable(tn_kind kind, tn_location location);

static inline void apply_defaults(const schema *self, tn_attr *slots) {
  for (const field *const *slot = self->defaulted_attrs; *slot; slot++)
    if (!slots[(*slot)->position])
      slots[(*slot)->position] = (*slot)->default_value;
}

tn_kind kind_named(tn_context *context, tn_string name);
// The schema of a dialect's type or attribute, such as "llvm.ptr"; NULL if there is none.
const schema *schema_named(tn_context *context, schema_role role, tn_string full_name);

// The type or attribute with these parameters, one for each field, which it completes with their
// defaults. NULL, with a report at `location`, if they are not valid.
const node *data_create(const schema *self, tn_attr *parameters, tn_location location);

#endif
