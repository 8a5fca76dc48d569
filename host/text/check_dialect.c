#include "text/check_dialect.h"

#include <tenon/interfaces.h>

#include "ir/constraint.h"
#include "ir/table_check.h"
#include "support/words.h"
#include "text/format.h"

typedef struct dialect_check {
  const dialect *dialect;
  const char *path;
  const char *subject; // the entry at hand, or the dialect
  schema_role role;
  bool is_valid;
} dialect_check;

TN_PRINTF(2) static void complain(dialect_check *self, const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  self->is_valid =
      tn_error(self->dialect->context, NULL, "%s has a mistake in its table for '%s': %s",
               self->path, self->subject, message);
}

static const schema *definition_of(tn_context *context, schema_role role, tn_string name) {
  return role == SCHEMA_OP ? kind_named(context, name)->schema : schema_named(context, role, name);
}

// A name may belong to a dialect that is not installed.
static void check_name(dialect_check *self, schema_role role, tn_string name) {
  tn_context *context = self->dialect->context;
  if (!memchr(name.data, '.', name.size))
    complain(self, "'%.*s' needs its dialect's name in front", TN_STRING_ARGS(name));
  else if (dialect_is_closed(dialect_of_name(context, name)) && !definition_of(context, role, name))
    complain(self, "it names '%.*s', which is not defined", TN_STRING_ARGS(name));
}

static void check_constraint(dialect_check *self, const constraint *rule) {
  if (!rule)
    return;
  if (rule->kind == IS_DATA)
    check_name(self, rule->is_on_types ? SCHEMA_TYPE : SCHEMA_ATTR, rule->data_name);
  check_constraint(self, rule->inner);
  check_constraint(self, rule->other);
}

static void check_schema(dialect_check *self, const schema *defined) {
  const char *error = defined->error ? defined->error : format_of(defined)->error;
  if (error) {
    complain(self, "%s", error);
    return;
  }
  for (field_role role = 0; role < FIELD_ROLE_COUNT; role++)
    TN_FOR_EACH (part, defined->fields[role]) {
      check_constraint(self, part->constraint);
      if (part->terminator)
        check_name(self, SCHEMA_OP, tn_str(part->terminator));
    }
  for (size_t i = 0; i < defined->variable_count; i++)
    check_constraint(self, defined->variables[i]);
  const char *parents = defined->op.parents;
  for (tn_string parent; (parent = next_word(&parents)).size;)
    check_name(self, SCHEMA_OP, parent);
}

static void check_entry(const char *const *entry, void *data) {
  dialect_check *self = data;
  const dialect *owner = self->dialect;
  char *name = format_string("%s.%s", owner->name, *entry);
  self->subject = name;
  const schema *defined = definition_of(owner->context, self->role, tn_str(name));
  if (strncmp(*entry, name, strlen(owner->name) + 1) == 0)
    complain(self, "an entry's name must leave out the dialect's");
  else if (!defined || defined->entry != (const void *)entry)
    complain(self, "it is defined twice");
  else
    check_schema(self, defined);
  self->subject = owner->name;
  tn_free(name);
}

static void check_whole(dialect_check *self) {
  const tn_dialect_def *definition = self->dialect->definition;
  for (const tn_enum_def *each = definition->enums; each && each->name; each++)
    if (!each->cases || strstr(each->cases, ", "))
      complain(self, "the enum '%s' needs cases with only spaces between them", each->name);
  char *mistake = interface_mistake(definition->interfaces, NULL);
  const tn_inline_interface *inlining =
      tn_dialect_interface(self->dialect->context, definition->name, TN_INLINE_INTERFACE);
  if (mistake)
    complain(self, "%s", mistake);
  else if (inlining && inlining->jump)
    check_name(self, SCHEMA_OP, tn_str(inlining->jump));
  tn_free(mistake);
}

bool tenon_check_dialect(tn_context *context, const char *name, const char *path) {
  if (!tn_context_load_dialect(context, tn_str(name)))
    return false;
  dialect_check self = {dialect_named(context, tn_str(name)), path, name, .is_valid = true};
  check_whole(&self);
  for (self.role = SCHEMA_OP; self.role <= SCHEMA_ATTR; self.role++)
    visit_entries(self.dialect, self.role, check_entry, &self);
  return self.is_valid;
}
