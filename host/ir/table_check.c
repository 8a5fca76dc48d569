#include "ir/table_check.h"

#include <ctype.h>

#include <tenon/interfaces.h>
#include <tenon/slots.h>

#include "ir/constraint.h"
#include "ir/fields.h"

// ---- Fields

static char *repeated_name(const schema *self) {
  for (field_role role = 0; role < FIELD_ROLE_COUNT; role++)
    TN_FOR_EACH (part, self->fields[role])
      if (any_field_named(self, part->name) != part)
        return format_string("two fields are called '%s'", part->name.data);
  return NULL;
}

// As a type variable, ODS's `I32` or `AnyFloat` would quietly accept every type.
static bool looks_like_constraint(const schema *self, tn_string name) {
  char lower[16] = {0};
  for (size_t i = 0; i < name.size && i + 1 < sizeof lower; i++)
    lower[i] = (char)tolower((unsigned char)name.data[i]);
  return strncmp(lower, "any", 3) == 0 || scalar_named(self->dialect->context, tn_str(lower));
}

static char *variable_mistake(const schema *self, int variable, tn_string name) {
  size_t uses = 0;
  for (field_role role = 0; role <= FIELD_ATTR; role++)
    TN_FOR_EACH (part, self->fields[role])
      uses += part->variable != variable ? 0 : part->arity == FIELD_VARIADIC ? 2 : 1;
  if (!uses)
    return format_string("`where` names '%s', which no field has", name.data);
  if (self->variables[variable] || (uses > 1 && !looks_like_constraint(self, name)))
    return NULL;
  return format_string("'%s' would be a type variable that accepts every type; constraints are in "
                       "lower case, such as i32, float and any",
                       name.data);
}

// ---- Traits and hooks

static const char *op_mistake(const schema *self) {
  const tn_op_def *op = &self->op;
  if (op->traits & TN_NO_EFFECTS && self->effect_count)
    return "it has `effects`, but also TN_NO_EFFECTS or TN_PURE";
  if (self->fields[FIELD_SUCCESSOR].count && !(op->traits & TN_TERMINATOR))
    return "it has successors, but not TN_TERMINATOR";
  if (op->traits & TN_FUNCTION && !(op->traits & TN_SYMBOL && self->fields[FIELD_REGION].count))
    return "TN_FUNCTION needs TN_SYMBOL and a region";
  if (op->traits & TN_CONSTANT && !op->fold && !self->fields[FIELD_ATTR].count)
    return "TN_CONSTANT needs an attribute or a `fold` hook";
  return NULL;
}

// ---- Interfaces

static const char *missing_member(const tn_interface *given) {
#define NEEDS(interface, type, member)                                                             \
  { interface, #member, offsetof(type, member) }
  static const struct {
    const char *interface, *member;
    size_t offset;
  } needs[] = {
      NEEDS(TN_BRANCH_INTERFACE, tn_branch_interface, choose),
      NEEDS(TN_REGION_BRANCH_INTERFACE, tn_region_branch_interface, visit_edges),
      NEEDS(TN_CALL_INTERFACE, tn_call_interface, callee),
      NEEDS(TN_CALL_INTERFACE, tn_call_interface, arguments),
      NEEDS(TN_SLOT_INTERFACE, tn_slot_interface, content_type),
      NEEDS(TN_SLOT_INTERFACE, tn_slot_interface, create_undefined),
      NEEDS(TN_ACCESS_INTERFACE, tn_access_interface, classify),
  };
#undef NEEDS
  if (!given->table || !*(const size_t *)given->table)
    return "size";
  for (size_t i = 0; i < TN_COUNT(needs); i++) {
    const void *member = given;
    if (strcmp(given->name, needs[i].interface) == 0)
      memcpy((void *)&member, (const char *)given->table + needs[i].offset, sizeof member);
    if (!member)
      return needs[i].member;
  }
  return NULL;
}

static char *call_mistake(const tn_call_interface *call, const schema *owner) {
  if (!field_named(owner, FIELD_ATTR, tn_str(call->callee)))
    return format_string("its call interface names the attribute '%s', which it lacks",
                         call->callee);
  if (!field_named(owner, FIELD_OPERAND, tn_str(call->arguments)))
    return format_string("its call interface names the operands '%s', which it lacks",
                         call->arguments);
  return NULL;
}

// Only the SDK's own interfaces are known here.
char *interface_mistake(const tn_interface *list, const schema *owner) {
  static const char prefix[] = "tenon.";
  char *mistake = NULL;
  for (; list && list->name && !mistake; list++) {
    const char *missing =
        strncmp(list->name, prefix, strlen(prefix)) == 0 ? missing_member(list) : NULL;
    if (missing)
      mistake = format_string("its table for the interface '%s' lacks `%s`", list->name, missing);
    else if (owner && strcmp(list->name, TN_CALL_INTERFACE) == 0)
      mistake = call_mistake(list->table, owner);
  }
  return mistake;
}

char *schema_mistake(const schema *self, const tn_string *variable_names) {
  bool is_op = self->role == SCHEMA_OP;
  if (is_op ? !self->op.parse != !self->op.print : !self->data.parse != !self->data.print)
    return format_string("it needs both `parse` and `print`, or neither");
  if (is_op && op_mistake(self))
    return format_string("%s", op_mistake(self));
  char *mistake = repeated_name(self);
  for (size_t i = 0; i < self->variable_count && !mistake; i++)
    mistake = variable_mistake(self, (int)i, variable_names[i]);
  return mistake ? mistake
                 : interface_mistake(is_op ? self->op.interfaces : self->data.interfaces, self);
}
