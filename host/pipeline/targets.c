// Legalizers in pipelines: from a project's `[target.NAME]` section, and at work in a pass.
#include <tenon/text.h>

#include "ir/diagnostics.h"
#include "ir/schema.h"
#include "rewrite/legalizer.h"

typedef struct target_reader {
  tn_context *context;
  tn_arena arena; // for the target's table; the legalizer takes it over
  TN_VECTOR(tn_legality_def) entries;
  TN_VECTOR(tn_type) types;
  tn_pattern_set *patterns;
} target_reader;

static bool has_only(tn_values values, const node *types) {
  TN_FOR_EACH (value, values) {
    size_t i = 0;
    while (i < types->child_count && types->children[i] != type_node((*value)->type))
      i++;
    if (i == types->child_count)
      return false;
  }
  return true;
}

static tn_legality decide_by_types(tn_rewriter *rewriter, const tn_op *op, const void *data) {
  (void)data;
  const node *types = tn_target_data(rewriter);
  return has_only(tn_op_operands(op), types) && has_only(tn_op_results(op), types) ? TN_LEGAL
                                                                                   : TN_ILLEGAL;
}

static const struct {
  const char *key;
  tn_legality_def entry;
} legality_keys[] = {
    {"legal", {.legality = TN_LEGAL}},
    {"illegal", {.legality = TN_ILLEGAL}},
    {"recursively-legal", {.legality = TN_RECURSIVELY_LEGAL}},
    {"dynamic", {.decide = decide_by_types}},
};

// An op of a dialect that no plugin defines cannot be checked, and a whole dialect may be such a
// one.
static bool check_name(target_reader *self, tn_string name) {
  if (name.size != strcspn(name.data, " \t"))
    return tn_error(self->context, NULL, "'%s' is not one name; put commas between names",
                    name.data);
  return !strchr(name.data, '.') || kind_is_usable(kind_named(self->context, name), NULL);
}

static bool read_word(target_reader *self, const char *key, tn_string word) {
  if (strcmp(key, "rules") == 0)
    return tn_pattern_set_add(self->patterns, word.data);
  if (strcmp(key, "types") == 0) {
    TN_PUSH(self->types, tn_type_from_text(self->context, word.data));
    return TN_LAST(self->types);
  }
  for (size_t i = 0; i < TN_COUNT(legality_keys); i++)
    if (strcmp(key, legality_keys[i].key) == 0) {
      TN_PUSH(self->entries, legality_keys[i].entry);
      TN_LAST(self->entries).names = arena_copy(&self->arena, word.data, word.size);
    }
  return check_name(self, word);
}

// What goes wrong outside of a rule file is put at the entry's line.
static bool read_entry(target_reader *self, const tn_config_entry *entry) {
  tn_location line =
      tn_file_location(self->context, (tn_position){tn_str(entry->file), entry->line, 1});
  held_diagnostics held = {0}, *holder = hold_diagnostics(&held);
  bool is_read = true;
  TN_FOR_EACH (word, entry->words)
    is_read &= read_word(self, entry->key, *word);
  hold_diagnostics(holder);
  TN_FOR_EACH (problem, held)
    if (!problem->location || strcmp(entry->key, "rules") != 0)
      problem->location = line;
  release_diagnostics(&held);
  return is_read;
}

static bool check_types_key(target_reader *self, const tn_config_section *section) {
  const tn_config_entry *dynamic = tn_config_get(section, "dynamic"),
                        *types = tn_config_get(section, "types");
  if (!dynamic == !types)
    return true;
  const tn_config_entry *lone = dynamic ? dynamic : types;
  return tn_error(
      self->context,
      tn_file_location(self->context, (tn_position){tn_str(lone->file), lone->line, 1}),
      "'dynamic' and 'types' go together: the ops of the one are legal on the types of the other");
}

tn_legalizer *tn_legalizer_from_config(tn_context *context, const tn_config_section *section) {
  target_reader self = {.context = context, .patterns = tn_pattern_set_create(context)};
  bool is_read = check_types_key(&self, section);
  for (const tn_config_entry *entry = tn_config_get(section, NULL); entry; entry = entry->next)
    is_read &= read_entry(&self, entry);
  TN_PUSH(self.entries, (tn_legality_def){0});
  const char *name = tn_config_section_name(section);
  tn_target_def target = {.size = sizeof target,
                          .name = arena_copy(&self.arena, name, strlen(name)),
                          .legality = ARENA_KEEP(&self.arena, self.entries),
                          .data =
                              is_read ? tn_tuple_type(context, TN_AS(tn_types, self.types)) : NULL};
  tn_legalizer *made = tn_legalizer_create(context, &target, self.patterns);
  made->arena = self.arena;
  TN_RELEASE(self.entries);
  TN_RELEASE(self.types);
  if (is_read)
    return made;
  tn_legalizer_destroy(made);
  return NULL;
}

// ---- In a pass. A function's index says whether ops have stayed in it.

static bool is_finished(const tn_op *op, void *pass) {
  return tn_pass_skips(pass, op) && !op->index;
}

bool tn_pass_legalize(tn_pass *pass, tn_legalizer *legalizer, tn_op *op, uint32_t flags) {
  legalizer->skips = is_finished;
  legalizer->skips_data = pass;
  bool holds = tn_legalize(legalizer, tn_pass_rewriter(pass), op, flags);
  legalizer->skips = NULL;
  op->index = legalizer->has_leftovers;
  return holds;
}
