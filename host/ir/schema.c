// Compiling one entry of a dialect's table into a schema.
#include <stdlib.h>

#include <tenon/text.h>

#include "ir/constraint.h"
#include "ir/fields.h"
#include "ir/table_check.h"

typedef struct compiler {
  table_text text;
  schema *schema;
  TN_VECTOR(field) fields; // of the list at hand
} compiler;

static tn_context *context_of(const compiler *self) { return self->text.dialect->context; }

// The field that the next name in the text refers to, which is in a list that is already compiled.
static const field *read_reference(compiler *self, field_role first, field_role last) {
  tn_string name = table_name(&self->text);
  const field *found = any_field_named(self->schema, name);
  if (found && found->role >= first && found->role <= last)
    return found;
  table_fail(&self->text, "'%s' is not a field that can stand here", name.data);
  return NULL;
}

static tn_attr read_default(compiler *self, const constraint *rule) {
  table_text *text = &self->text;
  tn_string spelling = table_quoted(text);
  tn_attr value = NULL;
  if (spelling.data) {
    value = tn_attr_from_text(context_of(self), spelling.data);
  } else if (rule->kind == IS_ENUM) {
    const enum_case *found = enum_case_named(rule->enumeration, table_name(text));
    value = found ? found->attr : NULL;
  } else {
    const char *word = table_name(text).data;
    if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
      value = tn_bool_attr(context_of(self), word[0] == 't');
    else if (rule->kind == IS_NUMBER && tn_type_kind_of(rule->only_type) != TN_TYPE_FLOAT)
      value = tn_integer_attr(rule->only_type, strtoll(word, NULL, 0));
  }
  if (!value)
    table_fail(text, "the default value does not fit the constraint");
  return value;
}

static void read_attr_field(compiler *self, field *part) {
  table_text *text = &self->text;
  part->name_attr = tn_string_attr(context_of(self), part->name);
  table_expect(text, ":");
  part->constraint = read_constraint(text, false, part);
  const constraint *rule = leading_constraint(part->constraint);
  if (table_accept(text, "?") || constraint_is_unit(rule))
    part->arity = FIELD_OPTIONAL;
  if (table_accept(text, "="))
    part->default_value = read_default(self, rule);
  else if (rule->kind == IS_LIST)
    part->default_value = tn_array_attr(context_of(self), (tn_attrs){0});
  self->schema->has_typed_attrs |= part->variable != NO_VARIABLE;
}

static void read_group_field(compiler *self, field *part) {
  table_text *text = &self->text;
  table_expect(text, ":");
  part->constraint = read_constraint(text, true, part);
  if (table_accept(text, "?")) {
    part->arity = FIELD_OPTIONAL;
  } else if (table_accept(text, "...")) {
    part->arity = FIELD_VARIADIC;
    if (table_accept(text, "by") && (part->linked = read_reference(self, FIELD_ATTR, FIELD_ATTR)))
      ((field *)part->linked)->is_implicit = true;
  }
}

static void read_region_field(compiler *self, field *part) {
  table_text *text = &self->text;
  bool is_variadic = table_accept(text, "...");
  if (table_accept(text, ":")) {
    if (table_accept(text, "blocks")) {
      part->blocks = SOME_BLOCKS;
    } else if (!table_accept(text, "any")) {
      table_expect(text, "block");
      part->blocks = table_accept(text, "?") ? AT_MOST_ONE_BLOCK : ONE_BLOCK;
    }
    is_variadic |= table_accept(text, "...");
    if (table_accept(text, "ends"))
      part->terminator = table_name(text).data;
  }
  if (table_accept(text, "...") || is_variadic)
    part->arity = FIELD_VARIADIC;
}

static void read_successor_field(compiler *self, field *part) {
  table_text *text = &self->text;
  if (table_accept(text, "(")) {
    part->linked = read_reference(self, FIELD_OPERAND, FIELD_OPERAND);
    table_expect(text, ")");
  }
  if (table_accept(text, "..."))
    part->arity = FIELD_VARIADIC;
}

static void read_fields(compiler *self, field_role role, const char *string) {
  static void (*const readers[])(compiler *, field *) = {
      [FIELD_OPERAND] = read_group_field,       [FIELD_RESULT] = read_group_field,
      [FIELD_ATTR] = read_attr_field,           [FIELD_REGION] = read_region_field,
      [FIELD_SUCCESSOR] = read_successor_field,
  };
  table_text *text = &self->text;
  for (table_start(text, string); !table_at_end(text);) {
    field part = {.name = table_name(text),
                  .role = role,
                  .position = (uint32_t)self->fields.count,
                  .variable = NO_VARIABLE};
    readers[role](self, &part);
    TN_PUSH(self->fields, part);
    if (!table_at_end(text))
      table_expect(text, ",");
  }
}

static void keep_fields(compiler *self, field_role role) {
  field_list *list = &self->schema->fields[role];
  list->items = ARENA_KEEP(self->text.arena, self->fields);
  list->count = self->fields.count;
  TN_FOR_EACH (part, *list)
    list->varying += part->arity != FIELD_ONE;
  self->fields.count = 0;
}

static void compile_list(compiler *self, field_role role, const char *string) {
  read_fields(self, role, string);
  keep_fields(self, role);
}

static int compare_names(const void *a, const void *b) {
  return strcmp((*(const field *const *)a)->name.data, (*(const field *const *)b)->name.data);
}

static void index_attrs(compiler *self) {
  schema *made = self->schema;
  const field_list *list = &made->fields[FIELD_ATTR];
  const field **sorted = ARENA_ARRAY(self->text.arena, const field *, list->count);
  const field **defaulted = ARENA_ARRAY(self->text.arena, const field *, list->count + 1);
  made->sorted_attrs = sorted;
  made->defaulted_attrs = defaulted;
  TN_FOR_EACH (slot, *list) {
    sorted[slot->position] = slot;
    if (slot->default_value && slot->arity == FIELD_ONE)
      *defaulted++ = slot;
  }
  qsort((void *)sorted, list->count, sizeof(void *), compare_names);
}

// Whether the op needs a property that says how long each of these groups is.
static bool needs_group_sizes(const tn_op_def *definition, const char *groups) {
  size_t varying = 0;
  bool is_quoted = false;
  for (const char *at = groups; at && *at; at++) {
    is_quoted ^= *at == '`';
    varying += !is_quoted && (*at == '?' || strncmp(at, "...", 3) == 0);
  }
  return varying > 1 && !(definition->traits & TN_EQUAL_GROUPS);
}

static void compile_op_attrs(compiler *self) {
  static const char *const records[] = {"operandSegmentSizes: dense_array<i32>",
                                        "resultSegmentSizes: dense_array<i32>"};
  schema *made = self->schema;
  const char *groups[] = {made->op.operands, made->op.results};
  size_t ends[TN_COUNT(records)] = {0};
  read_fields(self, FIELD_ATTR, made->op.attributes);
  for (size_t i = 0; i < TN_COUNT(records); i++) {
    if (!needs_group_sizes(&made->op, groups[i]) || self->text.error)
      continue;
    read_fields(self, FIELD_ATTR, records[i]);
    TN_LAST(self->fields).is_implicit = true;
    ends[i] = self->fields.count;
  }
  keep_fields(self, FIELD_ATTR);
  for (size_t i = 0; i < TN_COUNT(records); i++)
    made->group_sizes[i] = ends[i] ? &made->fields[FIELD_ATTR].items[ends[i] - 1] : NULL;
  made->symbol_name = field_named(made, FIELD_ATTR, tn_str("sym_name"));
}

static void compile_where(compiler *self) {
  table_text *text = &self->text;
  for (table_start(text, self->schema->op.where); !table_at_end(text);) {
    int variable = variable_named(text, table_name(text));
    table_expect(text, ":");
    self->schema->variables[variable] = read_constraint(text, true, NULL);
    if (!table_at_end(text))
      table_expect(text, ",");
  }
}

static void compile_effects(compiler *self) {
  static const char *const names[] = {"read", "write", "allocate", "free"};
  table_text *text = &self->text;
  TN_VECTOR(declared_effect) effects = {0};
  for (table_start(text, self->schema->op.effects); !table_at_end(text);) {
    declared_effect effect = {0};
    for (size_t i = 0; i < TN_COUNT(names) && !effect.effects; i++)
      effect.effects = table_accept(text, names[i]) ? 1U << i : 0;
    if (!effect.effects)
      table_fail(text, "expected read, write, allocate or free");
    if (table_accept(text, "(")) {
      effect.target = read_reference(self, FIELD_OPERAND, FIELD_RESULT);
      table_expect(text, ")");
    }
    TN_PUSH(effects, effect);
    self->schema->all_effects |= effect.effects;
    if (!table_at_end(text))
      table_expect(text, ",");
  }
  self->schema->effects = ARENA_KEEP(text->arena, effects);
  self->schema->effect_count = effects.count;
  TN_RELEASE(effects);
}

static void compile_op(compiler *self) {
  const tn_op_def *definition = &self->schema->op;
  compile_op_attrs(self);
  compile_list(self, FIELD_OPERAND, definition->operands);
  compile_list(self, FIELD_RESULT, definition->results);
  compile_list(self, FIELD_REGION, definition->regions);
  compile_list(self, FIELD_SUCCESSOR, definition->successors);
  compile_where(self);
  compile_effects(self);
}

static void compile_data(compiler *self) {
  schema *made = self->schema;
  compile_list(self, FIELD_ATTR, made->data.parameters);
  const field *type = field_named(made, FIELD_ATTR, tn_str("type"));
  if (made->role == SCHEMA_ATTR && type &&
      leading_constraint(type->constraint)->kind == IS_TYPE_ATTR)
    made->self_type = type;
}

const schema *schema_compile(const dialect *owner, schema_role role, tn_string name,
                             const void *entry) {
  tn_arena *arena = &owner->context->arena;
  schema *made = ARENA_NEW(arena, schema);
  *made = (schema){.role = role, .dialect = owner, .name = name, .entry = entry};
  compiler self = {.text = {.dialect = owner, .arena = arena}, .schema = made};
  if (role == SCHEMA_OP) {
    memcpy(&made->op, entry, MIN(sizeof made->op, owner->definition->op_def_size));
    compile_op(&self);
  } else {
    memcpy(&made->data, entry, MIN(sizeof made->data, owner->definition->data_def_size));
    compile_data(&self);
  }
  index_attrs(&self);
  made->variable_count = self.text.variable_count;
  char *mistake = self.text.error ? NULL : schema_mistake(made, self.text.variables);
  made->error = mistake ? arena_copy(arena, mistake, strlen(mistake)) : self.text.error;
  tn_free(mistake);
  TN_RELEASE(self.fields);
  return made;
}

bool schema_is_usable(const schema *self, tn_location location) {
  return !self->error || tn_error(self->dialect->context, location,
                                  "the plugin that defines '%s' has a mistake in its table: %s",
                                  self->name.data, self->error);
}
