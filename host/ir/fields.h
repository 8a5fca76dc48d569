// An op seen through its schema: which values and attributes make up each field, and which types
// follow from which.
#ifndef TENON_IR_FIELDS_H
#define TENON_IR_FIELDS_H

#include "ir/schema.h"

typedef struct span {
  size_t start, count;
} span;

// The field of that role and name, or NULL.
const field *field_named(const schema *self, field_role role, tn_string name);
// The field of any role with that name, or NULL.
const field *any_field_named(const schema *self, tn_string name);
// The attribute field whose name is the string attribute `name`, or NULL.
const field *attr_field(const schema *self, tn_attr name);

// Whether `total` items can be shared among the fields, if those that vary get equally many.
bool fields_can_hold(const field_list *list, size_t total);
// The items that `part` then gets.
span field_share(const field_list *list, const field *part, size_t total);

// These need an op whose counts and group sizes are valid.
span field_span(const tn_op *op, const field *part);
tn_values field_values(const tn_op *op, const field *group);
tn_values field_part(const tn_op *op, const field *group, size_t part);
// The successor field that a successor belongs to.
const field *successor_field(const tn_op *op, size_t successor);

// ---- Attributes

// An op's attributes while they are being put together.
typedef struct attr_draft {
  const schema *schema;            // NULL for an undefined op
  TN_VECTOR(tn_attr) slots;        // one for each attribute field
  TN_VECTOR(tn_named_attr) others; // the discardable ones
} attr_draft;

void attr_draft_start(attr_draft *self, const schema *defined);
// Makes `name` a property if the schema has it, and discardable if not. NULL removes it.
void attr_draft_set(attr_draft *self, tn_attr name, tn_attr value);
void attr_draft_set_named(attr_draft *self, tn_context *context, tn_string name, tn_attr value);
// Sets each entry of a dictionary, or each property of a NODE_PROPERTIES; or nothing for NULL.
void attr_draft_add_all(attr_draft *self, const node *entries);
// These give what op_set_attributes needs. The first fills in the defaults.
const node *attr_draft_properties(attr_draft *self);
tn_attr attr_draft_discardable(const attr_draft *self, tn_context *context);
void attr_draft_release(attr_draft *self);

// The attribute that records the sizes of groups or parts.
tn_attr sizes_attr(tn_context *context, tn_integers sizes);

// ---- Types

typedef struct bindings {
  tn_type types[MOST_VARIABLES];
} bindings;

// Binds the field's variable to `type`, if it has one that is not bound yet.
static inline void bind_field(bindings *bound, const field *part, tn_type type) {
  if (part->variable != NO_VARIABLE && !part->derive && !bound->types[part->variable])
    bound->types[part->variable] = type;
}

// The type that an attribute field's variable stands for, given the field's value.
tn_type type_in_attr(tn_attr attr);
void bind_attrs(bindings *bound, const schema *self, const tn_attr *slots);

// The one type that the field's values can have, or NULL if that is open.
tn_type implied_type(const bindings *bound, const field *part);

// Asks the `infer` hook for each result type that is NULL. False, with a report, if one stays so.
bool infer_missing_results(tn_op *op);

#endif
