#include "rewrite/rule_part.h"

#include <stdlib.h>

#include "ir/source.h"
#include "registry/entries.h"
#include "support/words.h"

// ---- Locations

tn_location rule_part_location(rule_part *self, const char *at) {
  context_lock(self->context);
  if (!self->source)
    self->source = source_add(self->context, self->file->text, self->file_name, 1);
  const source *copy = self->source;
  context_unlock(self->context);
  return source_location(copy, copy->text + MIN((size_t)(at - self->file->text.data), copy->size));
}

const char *tn_pattern_name(const tn_pattern *pattern) { return pattern->name; }

tn_location tn_pattern_location(const tn_pattern *pattern) {
  if (pattern->syntax)
    return rule_part_location(pattern->part, pattern->syntax->name.data);
  const char *file = pattern->native.file ? pattern->native.file : pattern->part->file_name;
  return tn_file_location(pattern->part->context,
                          (tn_position){tn_str(file), pattern->native.line, 1});
}

static void report(rule_part *self, tn_severity severity, syntax_error error) {
  tn_report(self->context, severity, rule_part_location(self, error.at), error.message);
}

// ---- Making a part

registered_rules rules_from_definition(const tn_rules_def *definition) {
  registered_rules rules = {0};
  memcpy(&rules.definition, definition, MIN(definition->size, sizeof(tn_rules_def)));
  return rules;
}

typedef TN_VECTOR(const tn_rule_function *) function_vector;

static void use_functions(rule_part *self, tn_string name, function_vector *lists) {
  const tn_snapshot *snapshot = tn_context_snapshot(self->context);
  tn_entries entries = tn_snapshot_find(snapshot, "rules", name);
  char *error = NULL;
  for (size_t i = 0; i < entries.count && !error; i++) {
    const registered_rules *used = snapshot_load(snapshot, &entries.items[i], &error);
    if (used && used->definition.functions)
      TN_PUSH(*lists, used->definition.functions);
  }
  if (!entries.count)
    error = describe_missing_rules(snapshot, name);
  if (error)
    report(self, TN_ERROR, (syntax_error){name.data, error});
  self->is_ill_formed |= error != NULL;
  tn_free(error);
}

char *describe_missing_rules(const tn_snapshot *snapshot, tn_string name) {
  const char *nearest = snapshot_nearest(snapshot, "rules", name);
  return nearest ? format_string("there is no rule set '%.*s'; did you mean '%s'?",
                                 TN_STRING_ARGS(name), nearest)
                 : format_string("there is no rule set '%.*s'; put %.*s.rules in a plugin folder",
                                 TN_STRING_ARGS(name), TN_STRING_ARGS(name));
}

static void find_functions(rule_part *self, const tn_rules_def *definition) {
  function_vector lists = {0};
  if (definition->functions)
    TN_PUSH(lists, definition->functions);
  TN_FOR_EACH (name, self->file->uses)
    use_functions(self, *name, &lists);
  self->functions = (function_lists){ARENA_KEEP(&self->context->arena, lists), lists.count};
  TN_RELEASE(lists);
}

static void list_patterns(rule_part *self, const tn_rules_def *definition) {
  tn_arena *arena = &self->context->arena;
  TN_VECTOR(tn_pattern) patterns = {0};
  TN_FOR_EACH (syntax, self->file->rules)
    TN_PUSH(patterns, (tn_pattern){.name = arena_copy(arena, syntax->name.data, syntax->name.size),
                                   .priority = syntax->priority,
                                   .part = self,
                                   .syntax = syntax});
  size_t stride = definition->pattern_def_size;
  for (const tn_pattern_def *const *list = definition->patterns; list && *list; list++) {
    for (const char *entry = (const char *)*list; *(const char *const *)entry; entry += stride) {
      tn_pattern pattern = {.part = self};
      memcpy(&pattern.native, entry, MIN(stride, sizeof(tn_pattern_def)));
      pattern.name = pattern.native.name;
      pattern.priority = pattern.native.priority;
      if (pattern.native.rewrite)
        TN_PUSH(patterns, pattern);
      else
        self->is_ill_formed = !tn_error(self->context, tn_pattern_location(&pattern),
                                        "the pattern '%s' has no `rewrite` function", pattern.name);
    }
  }
  self->patterns.items = ARENA_KEEP(arena, patterns);
  self->patterns.count = patterns.count;
  TN_RELEASE(patterns);
}

static rule_part *create_part(tn_context *context, const registered_rules *rules) {
  const tn_rules_def *definition = &rules->definition;
  rule_part *self = ARENA_NEW(&context->arena, rule_part);
  self->context = context;
  self->file_name = definition->file   ? definition->file
                    : definition->name ? definition->name
                                       : "rules";
  self->file = rules->file
                   ? rules->file
                   : parse_rules(tn_str(definition->text ? definition->text : ""), &context->arena);
  TN_FOR_EACH (error, self->file->errors)
    report(self, TN_ERROR, *error);
  self->is_ill_formed = self->file->errors.count;
  find_functions(self, definition);
  list_patterns(self, definition);
  return self;
}

rule_part *rule_part_for(tn_context *context, const void *key, const registered_rules *rules) {
  context_lock(context);
  rule_part *self = key ? tn_map_get(&context->rule_parts, key) : NULL;
  if (!self)
    self = create_part(context, rules);
  if (key)
    tn_map_put(&context->rule_parts, key, self);
  context_unlock(context);
  return self;
}

rule_part *rule_part_copy(const rule_part *self, tn_context *context) {
  rule_part *copy = ARENA_NEW(&context->arena, rule_part);
  *copy =
      (rule_part){context, self->file_name, self->file, self->functions,
                  .patterns = {ARENA_KEEP(&context->arena, self->patterns), self->patterns.count}};
  TN_FOR_EACH (pattern, copy->patterns) {
    pattern->part = copy;
    pattern->variants = NULL;
  }
  return copy;
}

// ---- Compiling

bool pattern_compile(tn_pattern *pattern) {
  rule_part *part = pattern->part;
  context_lock(part->context);
  if (pattern->syntax && !pattern->variants && !pattern->is_ill_formed) {
    rule_error found;
    pattern->variants = compile_rule(part->context, pattern->syntax, part->functions, &found);
    pattern->is_ill_formed = !pattern->variants;
    if (found.error.message)
      report(part, TN_ERROR, found.error);
    if (found.note.message)
      report(part, TN_NOTE, found.note);
  }
  bool is_well_formed = !pattern->is_ill_formed;
  context_unlock(part->context);
  return is_well_formed;
}

void pattern_visit_roots(const tn_pattern *pattern, void (*visit)(tn_string name, void *data),
                         void *data) {
  size_t count = 0;
  const tn_string *names = pattern->syntax ? root_names(pattern->syntax->match.root, &count) : NULL;
  for (size_t i = 0; i < count; i++)
    visit(names[i], data);
  visit_words(pattern->native.root, visit, data);
}

static bool is_rooted_at(const tn_pattern *pattern, tn_kind kind) {
  if (!pattern->syntax)
    return !pattern->native.root || word_list_has(pattern->native.root, kind->name);
  size_t count;
  const tn_string *names = root_names(pattern->syntax->match.root, &count);
  while (count && !tn_string_equal(names[count - 1], kind->name))
    count--;
  return count;
}

// The patterns of a part lie in one array, in the order of their definition.
static int compare_patterns(const void *left, const void *right) {
  const tn_pattern *a = *(const tn_pattern *const *)left, *b = *(const tn_pattern *const *)right;
  return a->priority != b->priority ? (a->priority < b->priority ? 1 : -1) : (a > b) - (a < b);
}

static void build_tree(root_index *self, tn_arena *arena) {
  candidate_vector candidates = {0};
  TN_FOR_EACH (pattern, self->patterns) {
    if (!(*pattern)->syntax)
      TN_PUSH(candidates, (candidate){*pattern, NULL, 0, candidates.count});
    for (const rule *variant = (*pattern)->variants; variant; variant = variant->next) {
      if (variant->matched.items->kind != self->kind)
        continue;
      self->reach = MAX(self->reach, variant->reach);
      for (uint32_t swaps = 0; swaps < variant->swap_count; swaps++)
        TN_PUSH(candidates, (candidate){*pattern, variant, swaps, candidates.count});
    }
  }
  self->tree = decision_build(arena, &candidates);
  TN_RELEASE(candidates);
}

static const root_index *create_index(rule_part *self, tn_kind kind) {
  tn_arena *arena = &self->context->arena;
  root_index *index = ARENA_NEW(arena, root_index);
  *index = (root_index){.next = self->indices, .kind = kind};
  TN_VECTOR(const tn_pattern *) patterns = {0};
  TN_FOR_EACH (pattern, self->patterns) {
    if (!is_rooted_at(pattern, kind))
      continue;
    if (pattern_compile(pattern))
      TN_PUSH(patterns, pattern);
    else
      index->is_ill_formed = true;
  }
  if (patterns.count) {
    qsort((void *)patterns.items, patterns.count, sizeof(void *), compare_patterns);
    index->patterns = (pattern_list){ARENA_KEEP(arena, patterns), patterns.count};
    build_tree(index, arena);
  }
  TN_RELEASE(patterns);
  return self->indices = index;
}

const root_index *rule_part_index(rule_part *self, tn_kind kind) {
  context_lock(self->context);
  const root_index *index = self->indices;
  while (index && index->kind != kind)
    index = index->next;
  if (!index)
    index = create_index(self, kind);
  context_unlock(self->context);
  return index;
}
