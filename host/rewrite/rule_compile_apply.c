// Compiling `apply`. Its statements are taken in the order of writing, but each first has those
// compiled that define its operands.
#include "rewrite/rule_compiler.h"

typedef struct definition {
  const term *name, *statement;
  unsigned slot; // NO_SLOT until the statement has been compiled
  bool is_used;
} definition;

typedef struct apply_compiler {
  rule_compiler *compiler;
  TN_VECTOR(definition) definitions;
  TN_VECTOR(const term *) entered; // the statements that are being compiled, or have been
} apply_compiler;

static definition *find_definition(const apply_compiler *self, tn_string name) {
  TN_FOR_EACH (candidate, self->definitions)
    if (candidate->name->kind == TERM_VALUE && tn_string_equal(candidate->name->name, name))
      return candidate;
  return NULL;
}

static void check_definition(apply_compiler *self, const term *name) {
  rule_compiler *compiler = self->compiler;
  const definition *earlier = find_definition(self, name->name);
  const rule_name *matched = find_name(compiler, 0, name->name);
  size_t definer = matched ? compiler->slots.items[matched->slot].definer : 0;
  if (earlier)
    fail_at_both(compiler, name, earlier->name, "it is first defined here",
                 "'%.*s' is defined twice in 'apply'", TN_STRING_ARGS(name->name));
  else if (definer != 0)
    fail_rule_at(compiler, name,
                 "'%.*s' is matched, but is not a result of the root, so 'apply' cannot define it; "
                 "choose another name",
                 TN_STRING_ARGS(name->name));
}

static void list_definitions(apply_compiler *self) {
  rule_compiler *compiler = self->compiler;
  size_t count = 0;
  FOR_EACH_TERM(statement, compiler->syntax->apply) {
    if (++count + self->definitions.count + term_count(statement->results) > MOST_SLOTS)
      fail_rule_at(compiler, statement, "the rule has too many statements; split it up");
    if (has_failed(compiler))
      return;
    FOR_EACH_TERM(name, statement->results) {
      if (name->kind == TERM_VALUE)
        check_definition(self, name);
      TN_PUSH(self->definitions, (definition){name, statement, NO_SLOT, false});
    }
  }
}

static void note_type(rule_compiler *self, const term *typed, unsigned slot) {
  if (!typed->type || has_failed(self))
    return;
  if (!self->slots.items[slot].is_new)
    fail_rule_at(self, typed->type, "the type of a matched value belongs in 'match'");
  const expression *type = compile_type(self, (scoped_term){typed->type, 0});
  TN_PUSH(self->written_types, (written_type){slot, type, typed->type});
}

static void add_made(rule_compiler *self, rule_op *op) {
  TN_FOR_EACH (result, op->results) {
    result->slot = (uint16_t)add_slot(self, SLOT_VALUE, result->source);
    self->slots.items[result->slot].is_new = true;
  }
  if (self->made.count == MOST_SLOTS)
    fail_rule_at(self, op->source, "the rule makes more than %d ops; split it up", MOST_SLOTS);
  TN_PUSH(self->made, *op);
}

static const expression *compile_number(rule_compiler *self, const term *formula,
                                        const enumeration *cases) {
  const expression *number = compile_expression(self, (scoped_term){formula, 0}, cases);
  if (number->kind == EXPRESSION_SLOT && self->slots.items[number->slot].role != SLOT_VARIABLE)
    fail_rule_at(self, formula, "expected a number or an attribute, but this is a value");
  return number;
}

static port_list make_constant(rule_compiler *self, const term *source, tn_kind user) {
  rule_op op = {.kind = user,
                .source = source,
                .results = {ARENA_NEW(&self->context->arena, rule_port), 1},
                .constant = compile_number(self, source->children, NULL)};
  op.results.items->source = source->results ? source->results : source;
  add_made(self, &op);
  return op.results;
}

static void compile_settings(rule_compiler *self, rule_op *op) {
  op->settings.items =
      ARENA_ARRAY(&self->context->arena, rule_setting, term_count(op->source->attributes));
  FOR_EACH_TERM(source, op->source->attributes) {
    if (source->kind != TERM_EQUALS)
      fail_rule_at(self, source, "'has' and 'lacks' belong in 'match'; set an attribute with '='");
    const rule_attribute *attribute = describe_attribute(self, op, source);
    if (!attribute)
      return;
    const expression *value = compile_number(self, source->children, attribute->cases);
    check_attribute_value(self, attribute, value, source->children);
    op->settings.items[op->settings.count++] = (rule_setting){*attribute, value};
  }
  for (size_t i = 0; op->kind->schema && i < op->kind->schema->fields[FIELD_ATTR].count; i++) {
    const field *slot = &op->kind->schema->fields[FIELD_ATTR].items[i];
    bool is_given = slot->arity != FIELD_ONE || slot->default_value || slot->is_implicit;
    TN_FOR_EACH (setting, op->settings)
      is_given |= setting->attribute.field == slot;
    if (!is_given)
      fail_rule_at(self, op->source, "'%s' needs the attribute '%s'; add {%s = ...}",
                   op->kind->name.data, slot->name.data, slot->name.data);
  }
}

static unsigned compile_operand(apply_compiler *self, const term *source, tn_kind user);

static port_list make_op(apply_compiler *self, const term *source, size_t result_count) {
  rule_compiler *compiler = self->compiler;
  rule_op op = describe_op(compiler, source, result_count);
  if (!op.kind)
    return op.results;
  TN_FOR_EACH (port, op.operands)
    port->slot = (uint16_t)compile_operand(self, port->source, op.kind);
  compile_settings(compiler, &op);
  add_made(compiler, &op);
  return op.results;
}

static void compile_statement(apply_compiler *self, const term *statement);

static unsigned compile_name(apply_compiler *self, const term *source) {
  rule_compiler *compiler = self->compiler;
  definition *defined = find_definition(self, source->name);
  const rule_name *matched = find_name(compiler, 0, source->name);
  if (defined) {
    defined->is_used = true;
    compile_statement(self, defined->statement);
    if (defined->slot == NO_SLOT)
      fail_rule_at(compiler, source, "'%.*s' would be computed from itself%s",
                   TN_STRING_ARGS(source->name), matched ? ", since 'apply' defines it again" : "");
  } else if (!matched) {
    fail_rule_at(compiler, source, "'%.*s' is neither matched nor defined in 'apply'",
                 TN_STRING_ARGS(source->name));
  }
  if (has_failed(compiler))
    return 0;
  unsigned slot = defined ? defined->slot : matched->slot;
  bool is_pack = compiler->slots.items[slot].role == SLOT_PACK;
  if (is_pack != (source->kind == TERM_PACK))
    fail_rule_at(compiler, source, "'%.*s' is %s, so write it %s '...'",
                 TN_STRING_ARGS(source->name), is_pack ? "a pack" : "one value",
                 is_pack ? "with" : "without");
  return slot;
}

static unsigned compile_operand(apply_compiler *self, const term *source, tn_kind user) {
  rule_compiler *compiler = self->compiler;
  if (source->kind == TERM_ANY || source->kind == TERM_FRAGMENT)
    fail_rule_at(compiler, source, "%s can only be matched; write out what 'apply' is to use",
                 source->kind == TERM_ANY ? "'_'" : "a fragment");
  if (has_failed(compiler))
    return 0;
  unsigned slot = 0;
  if (source->kind == TERM_VALUE || source->kind == TERM_PACK) {
    slot = compile_name(self, source);
  } else {
    port_list results = source->kind == TERM_CONSTANT ? make_constant(compiler, source, user)
                                                      : make_op(self, source, 1);
    slot = results.count ? results.items->slot : 0;
  }
  note_type(compiler, source, slot);
  return slot;
}

static void compile_statement(apply_compiler *self, const term *statement) {
  rule_compiler *compiler = self->compiler;
  TN_FOR_EACH (entered, self->entered)
    if (*entered == statement)
      return;
  TN_PUSH(self->entered, statement);
  size_t count = term_count(statement->results);
  rule_port single = {0};
  port_list results = {&single, 1};
  if (statement->kind == TERM_OP && count != 1)
    results = make_op(self, statement, count);
  else
    single.slot = (uint16_t)compile_operand(self, statement, compiler->matched.items->kind);
  if (statement->type && count != 1)
    fail_rule_at(compiler, statement->type, "write the type after the result that has it");
  TN_FOR_EACH (defined, self->definitions) {
    if (defined->statement != statement || has_failed(compiler))
      continue;
    defined->slot = results.items++->slot;
    note_type(compiler, defined->name, defined->slot);
  }
}

static void find_replacements(apply_compiler *self) {
  rule_compiler *compiler = self->compiler;
  port_list results = compiler->matched.items->results;
  compiler->replacements =
      (port_list){ARENA_ARRAY(&compiler->context->arena, rule_port, results.count), results.count};
  for (size_t i = 0; i < results.count; i++) {
    const term *name = compiler->slots.items[results.items[i].slot].source;
    definition *defined = name->kind == TERM_VALUE ? find_definition(self, name->name) : NULL;
    if (name->kind == TERM_VALUE && !defined)
      fail_rule_at(compiler, name,
                   "'%.*s' is a result of the root, so 'apply' must define it again",
                   TN_STRING_ARGS(name->name));
    if (defined)
      defined->is_used = true;
    compiler->replacements.items[i] =
        (rule_port){.slot = NO_SLOT, .source = defined ? defined->name : name};
  }
}

static void check_erase(rule_compiler *self, const term *erase) {
  if (erase != self->syntax->apply || erase->next)
    fail_rule_at(self, erase, "'erase' must stand alone; the root is erased in any case");
  FOR_EACH_TERM(result, self->syntax->match.root->results)
  if (result->kind == TERM_VALUE)
    fail_rule_at(self, erase, "the root has the result '%.*s', so define that again instead",
                 TN_STRING_ARGS(result->name));
}

static void check_all_used(const apply_compiler *self) {
  FOR_EACH_TERM(statement, self->compiler->syntax->apply) {
    bool is_used = !statement->results;
    TN_FOR_EACH (defined, self->definitions)
      is_used |=
          defined->statement == statement && (defined->is_used || defined->name->kind == TERM_ANY);
    if (!is_used)
      fail_rule_at(
          self->compiler, statement->results,
          "nothing uses '%.*s'; remove it, or write '_' if the op is needed for its effects",
          TN_STRING_ARGS(statement->results->name));
  }
}

void compile_apply(rule_compiler *compiler) {
  apply_compiler self = {.compiler = compiler};
  FOR_EACH_TERM(statement, compiler->syntax->apply)
  if (statement->kind == TERM_ERASE)
    check_erase(compiler, statement);
  list_definitions(&self);
  find_replacements(&self);
  FOR_EACH_TERM(statement, compiler->syntax->apply)
  if (statement->kind != TERM_ERASE && !has_failed(compiler))
    compile_statement(&self, statement);
  if (!has_failed(compiler)) {
    check_all_used(&self);
    TN_FOR_EACH (port, compiler->replacements)
      if (port->source->kind == TERM_VALUE)
        port->slot = (uint16_t)find_definition(&self, port->source->name)->slot;
  }
  TN_RELEASE(self.definitions);
  TN_RELEASE(self.entered);
}
