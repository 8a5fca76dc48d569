// The types and attributes that dialects define.
#include "ir/constraint.h"
#include "ir/fields.h"

const node *data_create(const schema *self, tn_attr *parameters, tn_location location) {
  tn_context *context = self->dialect->context;
  if (!schema_is_usable(self, location))
    return NULL;
  TN_FOR_EACH (slot, self->fields[FIELD_ATTR]) // so that each value has one spelling
    if (parameters[slot->position] == slot->default_value)
      parameters[slot->position] = NULL;
  apply_defaults(self, parameters);
  node_key key = {.kind = self->role == SCHEMA_TYPE ? NODE_TYPE + TN_TYPE_DIALECT : TN_ATTR_DIALECT,
                  .flags = self->data.alias ? NODE_HAS_ALIAS : 0,
                  .schema = self,
                  .children = (const node *const *)parameters,
                  .child_count = self->fields[FIELD_ATTR].count};
  const node *made = node_intern(context, &key);
  if (node_satisfies(made, MEETS_ITS_SCHEMA))
    return made;

  char *mismatch = check_attr_fields(self, parameters);
  const char *problem = mismatch;
  if (!problem && self->data.verify)
    problem = self->data.verify(context, parameters);
  if (problem)
    tn_error(context, location, "invalid %c%s: %s", self->role == SCHEMA_TYPE ? '!' : '#',
             self->name.data, problem);
  else
    node_set_satisfied(made, MEETS_ITS_SCHEMA);
  bool is_valid = !problem;
  tn_free(mismatch);
  return is_valid ? made : NULL;
}

static const node *create_named(tn_context *context, schema_role role, const char *name,
                                tn_attrs given) {
  enum { USUAL_COUNT = 32 };
  const schema *self = schema_named(context, role, tn_str(name));
  size_t count = self ? self->fields[FIELD_ATTR].count : 0;
  if (!self || given.count > count) {
    tn_error(context, NULL, "no loaded dialect defines '%s' with %zu parameters", name,
             given.count);
    return NULL;
  }
  tn_attr usual[USUAL_COUNT];
  tn_attr *parameters = count <= USUAL_COUNT ? usual : NEW_ARRAY(tn_attr, count);
  for (size_t i = 0; i < count; i++)
    parameters[i] = i < given.count ? given.items[i] : NULL;
  const node *made = data_create(self, parameters, NULL);
  if (parameters != usual)
    tn_free((void *)parameters);
  return made;
}

tn_type tn_dialect_type(tn_context *context, const char *name, tn_attrs parameters) {
  return node_type(create_named(context, SCHEMA_TYPE, name, parameters));
}

tn_attr tn_dialect_attr(tn_context *context, const char *name, tn_attrs parameters) {
  return node_attr(create_named(context, SCHEMA_ATTR, name, parameters));
}

static const schema *schema_in_role(const node *self, schema_role role) {
  return self && self->schema && self->schema->role == role ? self->schema : NULL;
}

const tn_data_def *tn_type_definition(tn_type type) {
  const schema *defined = schema_in_role(type_node(type), SCHEMA_TYPE);
  return defined ? defined->entry : NULL;
}

const tn_data_def *tn_attr_definition(tn_attr attr) {
  const schema *defined = schema_in_role(attr_node(attr), SCHEMA_ATTR);
  return defined ? defined->entry : NULL;
}

bool tn_type_is_named(tn_type type, const char *name) {
  const schema *defined = schema_in_role(type_node(type), SCHEMA_TYPE);
  return defined && strcmp(defined->name.data, name) == 0;
}

bool tn_attr_is_named(tn_attr attr, const char *name) {
  const schema *defined = schema_in_role(attr_node(attr), SCHEMA_ATTR);
  return defined && strcmp(defined->name.data, name) == 0;
}

tn_attr tn_attr_parameter(tn_attr attr, const char *name) {
  const node *self = attr_node(attr);
  const field *slot = self->schema ? field_named(self->schema, FIELD_ATTR, tn_str(name)) : NULL;
  if (!slot)
    misuse("%s has no parameter '%s'",
           self->schema ? self->schema->name.data : "a builtin or undefined type or attribute",
           name);
  return node_attrs(self)[slot->position];
}

tn_attrs tn_attr_parameters(tn_attr attr) {
  const node *self = attr_node(attr);
  return (tn_attrs){node_attrs(self), self->schema ? self->child_count : 0};
}

tn_attr tn_type_parameter(tn_type type, const char *name) {
  return tn_attr_parameter(tn_type_attr(type), name);
}

tn_attrs tn_type_parameters(tn_type type) { return tn_attr_parameters(tn_type_attr(type)); }
