// Reading rules and fragments. After an error it goes on at the next of them.
#include <stdlib.h>

#include "rewrite/rule_scanner.h"
#include "support/suggest.h"
#include "support/text_map.h"

typedef struct parser {
  scanner scan;   // first, so that it can be cast to the parser
  text_map names; // of fragments and of rules, each under its role
  TN_VECTOR(const char *) fragment_names;
  unsigned fragment_depth; // the greatest among the fragments that the present item uses
  TN_VECTOR(rule_syntax) rules;
  TN_VECTOR(tn_string) uses;
  TN_VECTOR(syntax_error) errors;
} parser;

// The roles of names.
static const char a_rule[] = "rule", a_fragment[] = "fragment", a_use[] = "use";

// ---- Operands

static term *read_operand(scanner *self);

static term *read_type_of(scanner *self, term *typed) {
  if (!scan_accept(self, ":"))
    return typed;
  if (typed->kind == TERM_PACK || typed->kind == TERM_GROUP)
    scan_fail(self, typed->start, "only a single value can be given a type");
  typed->type = read_primary(self);
  return typed;
}

static term *read_attribute(scanner *self) {
  term *attribute = term_begin(self, TERM_EQUALS);
  attribute->name = scan_name(self);
  if (!attribute->name.size)
    scan_fail_expecting(self, "the name of an attribute");
  if (scan_accept(self, "has"))
    attribute->kind = TERM_HAS;
  else if (scan_accept(self, "lacks"))
    attribute->kind = TERM_LACKS;
  else if (!scan_accept(self, "="))
    scan_fail_expecting(self, "'=', 'has' or 'lacks'");
  attribute->children = read_expression(self);
  return term_end(self, attribute);
}

static void fail_unknown_fragment(parser *self, const term *use) {
  suggestion nearest = {.wanted = use->name};
  TN_FOR_EACH (name, self->fragment_names)
    suggest(&nearest, *name);
  if (nearest.best)
    scan_fail(&self->scan, use->start, "there is no fragment '%.*s'; did you mean '%s'?",
              TN_STRING_ARGS(use->name), nearest.best);
  else
    scan_fail(&self->scan, use->start,
              "'%.*s' is not a fragment that is defined above; an op is written with its dialect, "
              "and a computed operand after 'const'",
              TN_STRING_ARGS(use->name));
}

static void read_fragment_use(parser *self, term *use) {
  scanner *scan = &self->scan;
  use->kind = TERM_FRAGMENT;
  use->fragment = text_map_get(&self->names, use->name, a_fragment);
  if (!use->fragment) {
    fail_unknown_fragment(self, use);
    return;
  }
  self->fragment_depth = MAX(self->fragment_depth, use->fragment->depth);
  const term **last = &use->children;
  FOR_EACH_TERM(parameter, use->fragment->parameters) {
    if (use->children && !scan_accept(scan, ","))
      scan_fail(scan, scan->at, "expected ',' and an argument for '%.*s'",
                TN_STRING_ARGS(parameter->name));
    term *argument = parameter->kind == TERM_VARIABLE ? read_expression(scan) : read_operand(scan);
    *last = argument;
    last = &argument->next;
  }
  if (!scan_accept(scan, ")"))
    scan_fail(scan, scan->at, "expected ')', since '%.*s' has %zu parameters",
              TN_STRING_ARGS(use->name), term_count(use->fragment->parameters));
}

static void read_op(scanner *self, term *op) {
  op->name = is_digit(*self->at) ? (tn_string){0} : scan_name(self);
  if (!op->name.size || !scan_accept(self, "(")) {
    scan_fail(self, op->start,
              "expected a value, 'const' and a number, or an op with its operands");
  } else if (!memchr(op->name.data, '.', op->name.size)) {
    read_fragment_use((parser *)self, op);
  } else {
    op->children = read_terms_until(self, read_operand, ")");
    if (scan_accept(self, "{"))
      op->attributes = read_terms_until(self, read_attribute, "}");
  }
}

static term *read_operand(scanner *self) {
  if (*self->at == '%')
    return read_type_of(self, read_value(self));
  term *operand = term_begin(self, TERM_OP);
  if (!scan_nest(self))
    return operand;
  if (scan_accept(self, "_")) {
    operand->kind = TERM_ANY;
  } else if (scan_accept(self, "const")) {
    operand->kind = TERM_CONSTANT;
    operand->children = read_expression(self);
  } else if (scan_accept(self, "[")) {
    operand->kind = TERM_GROUP;
    operand->children = read_terms_until(self, read_operand, "]");
  } else {
    read_op(self, operand);
  }
  self->depth--;
  return read_type_of(self, term_end(self, operand));
}

// ---- Statements

static term *read_result(scanner *self) {
  term *result = scan_sees(self, "_") ? term_begin(self, TERM_ANY) : read_value(self);
  if (result->kind == TERM_ANY)
    scan_expect(self, "_");
  if (result->kind == TERM_PACK)
    scan_fail(self, result->start, "a result cannot be a pack; name each result");
  return read_type_of(self, term_end(self, result));
}

static term *read_statement(scanner *self) {
  if (scan_sees(self, "erase")) {
    term *erase = term_begin(self, TERM_ERASE);
    scan_word(self);
    return term_end(self, erase);
  }
  const term *results = NULL;
  if (*self->at == '%' || scan_sees(self, "_")) {
    results = read_terms(self, read_result);
    scan_expect(self, "=");
  }
  term *statement = read_operand(self);
  statement->results = results;
  if (statement->kind == TERM_OP || statement->kind == TERM_FRAGMENT)
    return statement;
  if (statement->kind != TERM_VALUE && statement->kind != TERM_CONSTANT)
    scan_fail(self, statement->start, "expected an op, a value or a constant");
  if (term_count(results) != 1)
    scan_fail(self, statement->start, "this is one value, so write one name and '=' before it");
  return statement;
}

static bool sees_section(const scanner *self) {
  static const char *const openers[] = {"}", "where", "apply", "or", "match", a_rule, a_fragment};
  for (size_t i = 0; *self->at != '%' && i < TN_COUNT(openers); i++)
    if (scan_sees(self, openers[i]))
      return true;
  return !*self->at;
}

static const term *read_statements(scanner *self) {
  if (sees_section(self))
    scan_fail_expecting(self, "a statement, such as '%r = arith.addi(%a, %b)'");
  term *first = read_statement(self);
  for (term *last = first; !sees_section(self);) {
    term *statement = read_statement(self);
    last->next = statement;
    last = statement;
  }
  return first;
}

// ---- Finding the root

static void note_uses(text_map *used, const term *operand) {
  if (operand->kind == TERM_VALUE)
    *text_map_slot(used, operand->name, a_use) = used;
  else if (operand->kind == TERM_OP || operand->kind == TERM_FRAGMENT ||
           operand->kind == TERM_GROUP)
    FOR_EACH_TERM(child, operand->children)
  note_uses(used, child);
}

static bool is_used(const text_map *used, const term *statement) {
  FOR_EACH_TERM(result, statement->results)
  if (result->kind == TERM_VALUE && text_map_get(used, result->name, a_use))
    return true;
  return false;
}

static const term *find_root(scanner *self, const term *statements) {
  text_map used = {0};
  const term *root = NULL;
  FOR_EACH_TERM(statement, statements) {
    if (statement->kind == TERM_VALUE || statement->kind == TERM_ERASE)
      scan_fail(self, statement->start, "this belongs in 'apply'; 'match' lists ops and constants");
    if (statements->next)
      note_uses(&used, statement);
  }
  FOR_EACH_TERM(statement, statements) {
    if (is_used(&used, statement))
      continue;
    if (root)
      scan_fail(self, statement->start,
                "nothing uses this op, nor '%.*s'; a match has one root, from which operands lead "
                "to all other ops",
                TN_STRING_ARGS(term_text(root)));
    root = statement;
  }
  text_map_release(&used);
  if (!root)
    scan_fail(self, statements->start,
              "there is no root, since these ops use each other in a cycle");
  else if (root->kind == TERM_CONSTANT)
    scan_fail(self, root->start, "the root must be an op, not a constant");
  return root;
}

static void read_alternative(scanner *self, alternative *match) {
  match->statements = read_statements(self);
  if (scan_accept(self, "where"))
    match->conditions = read_terms(self, read_expression);
  if (!self->error.message)
    match->root = find_root(self, match->statements);
}

// ---- Rules and fragments

static tn_string read_new_name(parser *self, const char *role) {
  tn_string name = scan_name(&self->scan);
  if (!name.size)
    scan_fail(&self->scan, self->scan.at, "expected a name for the %s", role);
  else if (text_map_get(&self->names, name, role))
    scan_fail(&self->scan, name.data, "there is already a %s '%.*s'; rename one of them", role,
              TN_STRING_ARGS(name));
  return name;
}

static int32_t read_priority(scanner *self) {
  char *end;
  long long priority = strtoll(self->at, &end, 10);
  if (end == self->at || is_word_character(*end) || priority != (int32_t)priority)
    scan_fail_expecting(self, "a priority, which is an integer of 32 bits");
  else
    scan_take(self, (size_t)(end - self->at));
  return (int32_t)priority;
}

static void read_rule(parser *self) {
  scanner *scan = &self->scan;
  rule_syntax rule = {.name = read_new_name(self, a_rule)};
  if (scan_accept(scan, "priority"))
    rule.priority = read_priority(scan);
  scan_expect(scan, "{");
  scan_expect(scan, "match");
  read_alternative(scan, &rule.match);
  if (scan_sees(scan, "or"))
    scan_fail(scan, scan->at, "only a fragment has alternatives; move them into one");
  scan_expect(scan, "apply");
  rule.apply = read_statements(scan);
  scan_expect(scan, "}");
  if (scan->error.message)
    return;
  *text_map_slot(&self->names, rule.name, a_rule) = self;
  TN_PUSH(self->rules, rule);
}

static term *read_parameter(scanner *self) {
  term *parameter = read_primary(self);
  if (parameter->kind != TERM_VALUE && parameter->kind != TERM_VARIABLE)
    scan_fail(self, parameter->start,
              "a parameter is a value such as '%%x', or a name such as 'C'");
  return parameter;
}

static void read_signature(parser *self, fragment_syntax *fragment) {
  scanner *scan = &self->scan;
  scan_expect(scan, "(");
  fragment->parameters = read_terms_until(scan, read_parameter, ")");
  if (scan_accept(scan, "->"))
    fragment->results = read_terms(scan, read_value);
  const term *lists[] = {fragment->parameters, fragment->results};
  for (size_t i = 0; i < TN_COUNT(lists) && !scan->error.message; i++) {
    FOR_EACH_TERM(item, lists[i]) {
      void **slot = text_map_slot(&self->names, item->name, fragment);
      if (*slot)
        scan_fail(scan, item->start, "'%.*s' is already a parameter or a result of this fragment",
                  TN_STRING_ARGS(item->name));
      if (item->kind == TERM_PACK)
        scan_fail(scan, item->start, "a result cannot be a pack; name each result");
      *slot = self;
    }
  }
}

static bool defines(const term *statement, tn_string name) {
  FOR_EACH_TERM(result, statement->results)
  if (tn_string_equal(result->name, name))
    return true;
  return false;
}

static void check_alternative(scanner *self, const fragment_syntax *fragment,
                              const alternative *match) {
  FOR_EACH_TERM(result, fragment->results)
  if (!defines(match->root, result->name))
    scan_fail(self, match->root->start, "the root of each alternative must define '%.*s'",
              TN_STRING_ARGS(result->name));
  FOR_EACH_TERM(parameter, fragment->parameters)
  FOR_EACH_TERM(statement, match->statements)
  if (defines(statement, parameter->name))
    scan_fail(self, statement->results->start, "'%.*s' is a parameter, so its user defines it",
              TN_STRING_ARGS(parameter->name));
}

static void collect_root_names(tn_arena *arena, fragment_syntax *fragment) {
  TN_VECTOR(tn_string) names = {0};
  text_map seen = {0};
  for (const alternative *match = fragment->alternatives; match; match = match->next) {
    size_t count;
    const tn_string *own = root_names(match->root, &count);
    for (size_t i = 0; i < count; i++) {
      void **slot = text_map_slot(&seen, own[i], fragment);
      if (!*slot)
        TN_PUSH(names, own[i]);
      *slot = fragment;
    }
  }
  fragment->root_names = ARENA_KEEP(arena, names);
  fragment->root_count = names.count;
  text_map_release(&seen);
  TN_RELEASE(names);
}

static void read_fragment(parser *self) {
  scanner *scan = &self->scan;
  fragment_syntax *fragment = ARENA_NEW(scan->arena, fragment_syntax);
  fragment->name = read_new_name(self, a_fragment);
  if (memchr(fragment->name.data, '.', fragment->name.size))
    scan_fail(scan, fragment->name.data, "only the name of an op can have a dot");
  read_signature(self, fragment);
  scan_expect(scan, "{");
  scan_expect(scan, "match");
  self->fragment_depth = 0;
  const alternative **last = &fragment->alternatives;
  do {
    alternative *match = ARENA_NEW(scan->arena, alternative);
    read_alternative(scan, match);
    if (!scan->error.message)
      check_alternative(scan, fragment, match);
    *last = match;
    last = &match->next;
  } while (scan_accept(scan, "or"));
  scan_expect(scan, "}");
  fragment->depth = self->fragment_depth + 1;
  if (fragment->depth > RULE_NESTING_LIMIT)
    scan_fail(scan, fragment->name.data, "fragments nest more than %d deep", RULE_NESTING_LIMIT);
  if (scan->error.message)
    return;
  collect_root_names(scan->arena, fragment);
  *text_map_slot(&self->names, fragment->name, a_fragment) = fragment;
  TN_PUSH(self->fragment_names, arena_copy(scan->arena, fragment->name.data, fragment->name.size));
}

static void read_use(parser *self) {
  tn_string name = scan_name(&self->scan);
  if (name.size)
    TN_PUSH(self->uses, name);
  else
    scan_fail_expecting(&self->scan, "the name of a rule set");
}

// Keeps the error, and goes on at the next line that starts a rule or a fragment.
static void recover(parser *self, const char *item) {
  scanner *scan = &self->scan;
  TN_PUSH(self->errors, scan->error);
  const char *at = MAX(scan->error.at, item + 1);
  for (scan_from(scan, at); scan->at < scan->end;) {
    if (scan_sees(scan, a_rule) || scan_sees(scan, a_fragment))
      return;
    const char *line_end = memchr(scan->at, '\n', (size_t)(scan->end - scan->at));
    scan_from(scan, line_end ? line_end : scan->end);
  }
}

const rule_file *parse_rules(tn_string text, tn_arena *arena) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  if (strncmp(text.data, byte_order_mark, 3) == 0)
    text = (tn_string){text.data + 3, text.size - 3};
  parser self = {.scan = {.end = text.data + text.size, .arena = arena}};
  scanner *scan = &self.scan;
  for (scan_from(scan, text.data); scan->at < scan->end;) {
    const char *item = scan->at;
    if (scan_accept(scan, a_rule))
      read_rule(&self);
    else if (scan_accept(scan, a_fragment))
      read_fragment(&self);
    else if (scan_accept(scan, a_use))
      read_use(&self);
    else
      scan_fail_expecting(scan, "'rule', 'fragment' or 'use'");
    if (scan->error.message)
      recover(&self, item);
  }
  rule_file *file = ARENA_NEW(arena, rule_file);
  *file = (rule_file){text,
                      {ARENA_KEEP(arena, self.rules), self.rules.count},
                      {ARENA_KEEP(arena, self.uses), self.uses.count},
                      {ARENA_KEEP(arena, self.errors), self.errors.count}};
  text_map_release(&self.names);
  TN_RELEASE(self.fragment_names);
  TN_RELEASE(self.rules);
  TN_RELEASE(self.uses);
  TN_RELEASE(self.errors);
  return file;
}
