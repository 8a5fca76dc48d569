// Finding dialects, and the ops, types and attributes that they define. Each name is looked up in
// the tables once; the answer is then the `companion` of an interned node.
#include "ir/builtin_ops.h"
#include "ir/constraint.h"
#include "ir/fields.h"
#include "support/suggest.h"

// The companion of the name of a type or an attribute that is not defined.
static const schema no_schema;

static void adopt_definition(dialect *self, const tn_dialect_def *found) {
  tn_arena *arena = &self->context->arena;
  tn_dialect_def *copy = ARENA_NEW(arena, tn_dialect_def);
  memcpy(copy, found, MIN(sizeof *copy, found->size));
  self->definition = copy;
  size_t enum_count = 0;
  while (copy->enums && copy->enums[enum_count].name)
    enum_count++;
  self->enums = arena_allocate(arena, enum_count * sizeof(void *));
}

static dialect *load_dialect(tn_context *context, tn_string name) {
  dialect *self = ARENA_NEW(&context->arena, dialect);
  self->context = context;
  self->name = name.data;
  const dialect_source *source = &context->dialect_source;
  char *error = NULL;
  const tn_dialect_def *found = tn_string_is(name, builtin_dialect.name) ? &builtin_dialect
                                : source->find ? source->find(source->data, name, &error)
                                               : NULL;
  if (found)
    adopt_definition(self, found);
  if (error)
    self->error = arena_copy(&context->arena, error, strlen(error));
  tn_free(error);
  return self;
}

const dialect *dialect_named(tn_context *context, tn_string name) {
  tn_attr key = tn_string_attr(context, name);
  context_lock(context);
  const dialect *self = tn_map_get(&context->dialects, key);
  if (!self) {
    self = load_dialect(context, tn_string_attr_value(key));
    tn_map_put(&context->dialects, key, self);
  }
  context_unlock(context);
  return self;
}

bool tn_context_load_dialect(tn_context *context, tn_string name) {
  const dialect *self = dialect_named(context, name);
  if (self->error)
    tn_report(context, TN_ERROR, NULL, self->error);
  return self->definition;
}

// ---- Table entries

// Steps through a dialect's ops, types or attributes. Each entry starts with its name.
typedef struct entry_cursor {
  const char *const *entry;
  size_t stride;
  const tn_op_def *const *more;
} entry_cursor;

static entry_cursor first_entry(const tn_dialect_def *definition, schema_role role) {
  if (role == SCHEMA_OP)
    return (entry_cursor){NULL, definition->op_def_size, definition->ops};
  const void *list = role == SCHEMA_TYPE ? definition->types : definition->attributes;
  return (entry_cursor){list, definition->data_def_size, NULL};
}

static const char *const *next_entry(entry_cursor *cursor) {
  while (!cursor->entry || !*cursor->entry) {
    if (!cursor->more || !*cursor->more)
      return NULL;
    cursor->entry = (const void *)*cursor->more++;
  }
  const char *const *entry = cursor->entry;
  cursor->entry = (const void *)((const char *)entry + cursor->stride);
  return entry;
}

void visit_entries(const dialect *self, schema_role role,
                   void (*visit)(const char *const *entry, void *data), void *data) {
  entry_cursor cursor = first_entry(self->definition, role);
  for (const char *const *entry; (entry = next_entry(&cursor));)
    visit(entry, data);
}

static tn_string prefix_of(tn_string name) {
  const char *dot = memchr(name.data, '.', name.size);
  return (tn_string){name.data, dot ? (size_t)(dot - name.data) : name.size};
}

static tn_string suffix_of(tn_string name) {
  size_t skipped = MIN(prefix_of(name).size + 1, name.size);
  return (tn_string){name.data + skipped, name.size - skipped};
}

static const schema *find_schema(const dialect *owner, schema_role role, tn_string name) {
  if (!owner->definition)
    return NULL;
  tn_string wanted = suffix_of(name);
  entry_cursor cursor = first_entry(owner->definition, role);
  for (const char *const *entry; (entry = next_entry(&cursor));)
    if (**entry == *wanted.data && tn_string_is(wanted, *entry))
      return schema_compile(owner, role, name, (const void *)entry);
  return NULL;
}

void report_undefined(const dialect *self, schema_role role, tn_string full_name,
                      tn_location location) {
  static const char *const nouns[] = {"op", "type", "attribute"};
  if (self->error) {
    tn_error(self->context, location, "the dialect '%s' cannot be loaded: %s", self->name,
             self->error);
    return;
  }
  suggestion search = {.wanted = suffix_of(full_name)};
  entry_cursor cursor = first_entry(self->definition, role);
  for (const char *const *entry; (entry = next_entry(&cursor));)
    suggest(&search, *entry);
  char *hint =
      search.best ? format_string("; did you mean '%s.%s'?", self->name, search.best) : NULL;
  tn_error(self->context, location, "the dialect '%s' has no %s '%.*s'%s", self->name, nouns[role],
           TN_STRING_ARGS(full_name), hint ? hint : "");
  tn_free(hint);
}

// ---- Names

static const void *make_companion(tn_context *context, schema_role role, tn_string name) {
  const dialect *owner = dialect_named(context, prefix_of(name));
  const schema *defined = find_schema(owner, role, name);
  if (role != SCHEMA_OP)
    return defined ? defined : &no_schema;
  struct tn_kind_storage *kind = ARENA_NEW(&context->arena, struct tn_kind_storage);
  *kind = (struct tn_kind_storage){.traits = defined ? defined->op.traits : 0,
                                   .schema = defined,
                                   .definition = defined ? &defined->op : NULL,
                                   .dialect = owner,
                                   .context = context,
                                   .name = name};
  return kind;
}

static const void *companion_of(tn_context *context, schema_role role, tn_string name) {
  node_key key = {
      .kind = (uint8_t)(NODE_OP_NAME + role), .bytes = name.data, .byte_count = name.size};
  node *named = (node *)node_intern(context, &key);
  const void *found = atomic_load_explicit(&named->companion, memory_order_acquire);
  if (LIKELY(found))
    return found;
  context_lock(context);
  found = atomic_load(&named->companion);
  if (!found) {
    found = make_companion(context, role, node_text(named));
    atomic_store(&named->companion, found);
  }
  context_unlock(context);
  return found;
}

tn_kind kind_named(tn_context *context, tn_string name) {
  return companion_of(context, SCHEMA_OP, name);
}

tn_kind tn_kind_named(tn_context *context, const char *name) {
  return kind_named(context, tn_str(name));
}

const dialect *dialect_of_name(tn_context *context, tn_string name) {
  return kind_named(context, prefix_of(name))->dialect;
}

const schema *schema_named(tn_context *context, schema_role role, tn_string full_name) {
  const schema *found = companion_of(context, role, full_name);
  return found == &no_schema ? NULL : found;
}

bool kind_is_usable(tn_kind kind, tn_location location) {
  if (kind->schema)
    return schema_is_usable(kind->schema, location);
  const tn_dialect_def *owner = kind->dialect->definition;
  if (!dialect_is_closed(kind->dialect) || (owner && owner->keeps_unknown_ops))
    return true;
  report_undefined(kind->dialect, SCHEMA_OP, kind->name, location);
  return false;
}

const tn_op_def *tn_op_definition(const tn_op *op) {
  return op->kind->schema ? op->kind->schema->entry : NULL;
}
