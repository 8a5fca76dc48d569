// Testing types and attributes against constraints.
#include "ir/constraint.h"

#include <tenon/text.h>

const enum_case *enum_case_named(const enumeration *self, tn_string name) {
  TN_FOR_EACH (item, *self)
    if (tn_string_equal(item->name, name))
      return item;
  return NULL;
}

const enum_case *enum_case_with_value(const enumeration *self, int64_t value) {
  TN_FOR_EACH (item, *self)
    if (item->value == value)
      return item;
  return NULL;
}

static bool is_number_of(const node *subject, tn_type type) {
  return (subject->kind == TN_ATTR_INTEGER || subject->kind == TN_ATTR_FLOAT) &&
         tn_attr_type(node_attr(subject)) == type;
}

static bool is_case_of(const enumeration *cases, const node *subject) {
  if (!is_number_of(subject, cases->type))
    return false;
  uint64_t value = tn_integer_attr_unsigned(node_attr(subject));
  if (!cases->separator)
    return enum_case_with_value(cases, (int64_t)value);
  TN_FOR_EACH (item, *cases)
    value &= ~(uint64_t)item->value;
  return !value;
}

static bool accepts_type(const constraint *self, tn_type type) {
  return type && constraint_accepts(self, type_node(type));
}

// Whether all that the container holds meets `inner`.
static bool holds_only(const constraint *inner, const node *subject) {
  if (subject->kind == NODE_TYPE + TN_TYPE_COMPLEX)
    return accepts_type(inner, tn_complex_type_element(node_type(subject)));
  if (node_is_type(subject))
    return accepts_type(inner, tn_type_element(node_type(subject)));
  tn_attrs items = tn_array_attr_items(node_attr(subject));
  TN_FOR_EACH (item, items)
    if (!constraint_accepts(inner, attr_node(*item)))
      return false;
  return true;
}

static bool is_of_kind(const constraint *self, const node *subject) {
  unsigned kind =
      self->is_on_types ? subject->kind - (unsigned)NODE_TYPE : tn_attr_kind_of(node_attr(subject));
  return kind < 32 && (self->kinds >> kind & 1) &&
         (!self->inner || holds_only(self->inner, subject));
}

static bool holds(const constraint *self, const node *subject) {
  tn_attr attr = node_attr(subject);
  switch (self->kind) {
  case IS_ANYTHING:
    return true;
  case IS_EITHER:
    return constraint_accepts(self->inner, subject) || constraint_accepts(self->other, subject);
  case IS_BOTH:
    return constraint_accepts(self->inner, subject) && constraint_accepts(self->other, subject);
  case IS_OF_KIND:
  case IS_LIST:
  case IS_SYMBOL_NAME:
    return is_of_kind(self, subject);
  case IS_DATA:
    return subject->schema && node_is_type(subject) == self->is_on_types &&
           tn_string_equal(subject->schema->name, self->data_name);
  case IS_ACCEPTED:
    return self->is_on_types ? self->custom->accepts_type(node_type(subject))
                             : self->custom->accepts_attr(attr);
  case IS_THE_TYPE:
    return subject == type_node(self->only_type);
  case IS_SIGNLESS:
    return tn_type_is_signless(node_type(subject), 0);
  case IS_LIKE:
    return is_vector_or_tensor(subject) ? holds_only(self->inner, subject)
                                        : constraint_accepts(self->inner, subject);
  case IS_NUMBER:
    return is_number_of(subject, self->only_type);
  case IS_TYPED:
    return !node_is_type(subject) && accepts_type(self->inner, tn_attr_type(attr));
  case IS_TYPE_ATTR:
    return node_is_type(subject) && (!self->inner || constraint_accepts(self->inner, subject));
  case IS_FLAT_SYMBOL:
    return subject->kind == TN_ATTR_SYMBOL_REF && tn_symbol_ref_attr_path(attr).count == 1;
  case IS_DENSE_ARRAY:
    return subject->kind == TN_ATTR_DENSE_ARRAY &&
           accepts_type(self->inner, tn_dense_array_attr_element(attr));
  case IS_ENUM:
    return is_case_of(self->enumeration, subject);
  }
  return false;
}

bool constraint_evaluate(const constraint *self, const node *subject) {
  bool is_met = holds(self, subject);
  if (is_met && self->bit)
    node_set_satisfied(subject, self->bit);
  return is_met;
}

char *check_attr_fields(const schema *self, const tn_attr *slots) {
  const char *noun = self->role == SCHEMA_OP ? "attribute" : "parameter";
  TN_FOR_EACH (slot, self->fields[FIELD_ATTR]) {
    tn_attr value = slots[slot->position];
    if (!value && slot->arity == FIELD_ONE)
      return format_string("requires %s '%s'", noun, slot->name.data);
    if (value && !constraint_accepts(slot->constraint, attr_node(value)))
      return format_string("%s '%s' must be %.*s, but is %s", noun, slot->name.data,
                           TN_STRING_ARGS(slot->constraint->text), tn_attr_text(value));
  }
  return NULL;
}
