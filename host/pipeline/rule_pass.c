// Registering rules, and the passes that apply them. A rule file is a plugin that does both.

#include "pipeline/build.h"
#include "pipeline/run.h"
#include "registry/entries.h"
#include "rewrite/rule_part.h"

// ---- The pass

// The first is only for a pass without a set of its own.
static const tn_option_def options[] = {
    {"rules", TN_OPTION_STRING_LIST, .help = "The rule sets to apply"},
    {"disable-patterns", TN_OPTION_STRING_LIST,
     .help = "Rules and patterns to leave out; * stands for any text"},
    {"enable-patterns", TN_OPTION_STRING_LIST, .help = "The only rules and patterns to use"},
    {"explain", TN_OPTION_STRING_LIST,
     .help = "Rules and patterns that are to say why they did not fire on the ops that are left"},
    {"max-iterations", TN_OPTION_INTEGER, "10",
     .help = "The most rounds of rewriting and simplifying regions; -1 for no limit"},
    {"max-num-rewrites", TN_OPTION_INTEGER, "-1",
     .help = "The most rewrites in one round; -1 for no limit"},
    {"region-simplify", TN_OPTION_ENUM, "normal",
     "'normal' erases unreachable blocks and dead arguments; 'aggressive' also merges blocks",
     "normal disabled aggressive"},
    {"test-convergence", TN_OPTION_BOOL, .help = "Fail if the last round still changed something"},
    {"top-down", TN_OPTION_BOOL, "true", .help = "Visit ops from first to last"},
    {0},
};

static const tn_statistic_def statistics[] = {{"rewrites", "Rules and patterns that fired"}, {0}};

typedef struct rule_pass_state {
  tn_pattern_set *set;
  tn_greedy_options options;
  bool is_idle; // a limit of 0 allows nothing
} rule_pass_state;

static const tn_rule_pass_def *definition_of(const tn_pass *pass) {
  return tn_pass_definition(pass)->data;
}

static bool has_rule_set(const tn_snapshot *snapshot, tn_string name) {
  tn_entries entries = snapshot_with_prefix(snapshot, "rules", name);
  TN_FOR_EACH (entry, entries)
    if (!entry->name[name.size] || entry->name[name.size] == '/')
      return true;
  return false;
}

static bool add_sets(tn_pass *pass, tn_pattern_set *set) {
  const tn_rule_pass_def *definition = definition_of(pass);
  if (definition->rules)
    return (definition->is_set_optional &&
            !has_rule_set(tn_pass_snapshot(pass), tn_str(definition->rules))) ||
           tn_pattern_set_add(set, definition->rules);
  tn_strings names = tn_option_strings(pass, "rules");
  TN_FOR_EACH (name, names)
    if (!tn_pattern_set_add(set, name->data))
      return false;
  return true;
}

static bool set_switches(tn_pass *pass, tn_pattern_set *set) {
  tn_strings enabled = tn_option_strings(pass, "enable-patterns");
  tn_strings disabled = tn_option_strings(pass, "disable-patterns");
  tn_strings explained = tn_option_strings(pass, "explain");
  bool are_known = !enabled.count || tn_pattern_set_enable(set, "*", false);
  TN_FOR_EACH (name, enabled)
    are_known &= tn_pattern_set_enable(set, name->data, true);
  TN_FOR_EACH (name, disabled)
    are_known &= tn_pattern_set_enable(set, name->data, false);
  TN_FOR_EACH (name, explained)
    are_known &= tn_pattern_set_explain(set, name->data);
  return are_known;
}

// A fault in a rule has a place of its own; one in the options has the pass's.
static void report_to_pipeline(const tn_diagnostic *diagnostic, void *data) {
  tn_pass *pass = data;
  reporter *reports = &pass->builder->reports;
  if (!diagnostic->position.file.size) {
    tn_pass_error(pass, "%.*s", TN_STRING_ARGS(diagnostic->message));
    return;
  }
  reports->error_count += diagnostic->severity == TN_ERROR;
  if (reports->handler)
    reports->handler(diagnostic, reports->data);
}

// Fills a set for nothing, so that mistakes are reported once and before any IR is read.
static bool rehearse(tn_pass *pass) {
  tn_context *context = context_on_snapshot(tn_pass_snapshot(pass));
  tn_context_set_diagnostic_handler(context, report_to_pipeline, pass);
  tn_pattern_set *set = tn_pattern_set_create(context);
  bool is_valid = add_sets(pass, set) && set_switches(pass, set);
  tn_pattern_set_destroy(set);
  tn_context_destroy(context);
  return is_valid;
}

static bool initialize(tn_pass *pass, void **shared) {
  (void)shared;
  const tn_rule_pass_def *definition = definition_of(pass);
  if (tn_option_integer(pass, "max-iterations") < -1 ||
      tn_option_integer(pass, "max-num-rewrites") < -1)
    return tn_pass_error(pass, "needs limits of 0 or more, or -1 for none");
  if (!definition->rules && !tn_option_strings(pass, "rules").count)
    return tn_pass_error(pass, "needs rule sets, as in {rules=NAME}");
  bool has_switches = tn_option_strings(pass, "enable-patterns").count ||
                      tn_option_strings(pass, "disable-patterns").count ||
                      tn_option_strings(pass, "explain").count;

  if (!definition->is_set_optional || !definition->rules || has_switches)
    return rehearse(pass);
  // Plain `canonicalize` loads its parts only as they are needed. Looking them up makes the pass
  // count as changed when one of them is reloaded.
  snapshot_with_prefix(tn_pass_snapshot(pass), "rules", tn_str(definition->rules));
  return true;
}

static bool skips(const tn_op *op, void *pass) { return tn_pass_skips(pass, op); }

static bool prepare(tn_pass *pass) {
  rule_pass_state *state = tn_pass_state(pass);
  int64_t rounds = tn_option_integer(pass, "max-iterations");
  int64_t rewrites = tn_option_integer(pass, "max-num-rewrites");
  state->is_idle = !rounds || !rewrites;
  state->options = (tn_greedy_options){
      .size = sizeof(tn_greedy_options),
      .max_iterations = (uint64_t)MAX(rounds, 0),
      .max_rewrites = (uint64_t)MAX(rewrites, 0),
      .regions = (tn_region_simplification)tn_option_enum(pass, "region-simplify"),
      .is_bottom_up = !tn_option_bool(pass, "top-down"),
      .must_converge = tn_option_bool(pass, "test-convergence"),
      .skips = skips};
  state->set = tn_pattern_set_create(tn_pass_context(pass));
  return add_sets(pass, state->set) && set_switches(pass, state->set);
}

static void release(void *state) {
  tn_pattern_set *set = ((rule_pass_state *)state)->set;
  if (set)
    tn_pattern_set_destroy(set);
}

static void count_hits(const tn_pattern *pattern, uint64_t hits, void *pass) {
  tn_pass_count(pass, pattern->name, hits);
  tn_pass_count(pass, "rewrites", hits);
}

static bool run(tn_pass *pass, tn_op *op) {
  rule_pass_state *state = tn_pass_state(pass);
  state->options.data = pass;
  bool succeeded = state->is_idle ||
                   tn_rewrite_greedily(tn_pass_rewriter(pass), op, state->set, &state->options);
  tn_pattern_set_take_hits(state->set, count_hits, pass);
  return succeeded;
}

// Zeroed memory that lasts as long as the plugin.
static void *allocate_for(tn_plugin *plugin, size_t size) {
  void *memory = tn_allocate(1, size);
  tn_plugin_on_unload(plugin, tn_free, memory);
  return memory;
}

bool tn_register_rule_pass(tn_plugin *plugin, const tn_rule_pass_def *pass) {
  const tn_rule_pass_def *given = plugin_copy_definition(plugin, pass, sizeof *pass);
  tn_pass_def *definition = allocate_for(plugin, sizeof(tn_pass_def));
  *definition = (tn_pass_def){TN_PASS_SIZES,
                              .name = given->name,
                              .summary = given->summary,
                              .title = given->title,
                              .run = run,
                              .options = given->rules ? options + 1 : options,
                              .statistics = statistics,
                              .flags = TN_PASS_IS_LOCAL,
                              .initialize = initialize,
                              .state_size = sizeof(rule_pass_state),
                              .prepare = prepare,
                              .release = release,
                              .data = given};
  return tn_register_pass(plugin, definition);
}

// ---- Rule sets

static bool register_rules(tn_plugin *plugin, const tn_rules_def *rules, const rule_file *file) {
  if (!rules || !rules->size || !rules->pattern_def_size)
    return plugin_fail(plugin, "its table of rules must start with TN_RULES_SIZES");
  registered_rules *value = allocate_for(plugin, sizeof(registered_rules));
  *value = rules_from_definition(rules);
  value->file = file;
  return plugin_register(plugin, "rules", value->definition.name, value, NULL);
}

bool tn_register_rules(tn_plugin *plugin, const tn_rules_def *rules) {
  return register_rules(plugin, rules, NULL);
}

static void release_arena(void *arena) { tn_arena_release(arena); }

static bool fail_at_error(tn_plugin *plugin, const rule_file *file) {
  const syntax_error *first = file->errors.items;
  const char *line_start = file->text.data;
  size_t line = 1;
  for (const char *at = line_start; at < first->at; at++)
    if (*at == '\n') {
      line++;
      line_start = at + 1;
    }
  return plugin_fail(plugin, "%s:%zu:%td: %s", tn_plugin_path(plugin), line,
                     first->at - line_start + 1, first->message);
}

bool rule_file_entry(tn_plugin *plugin, tn_string text, bool may_replace) {
  tn_arena *arena = allocate_for(plugin, sizeof(tn_arena));
  tn_plugin_on_unload(plugin, release_arena, arena);
  const rule_file *file = parse_rules(text, arena);
  if (may_replace && file->errors.count)
    return fail_at_error(plugin, file);
  const char *name = tn_plugin_name(plugin);
  tn_rules_def rules = {TN_RULES_SIZES, .name = name, .text = text.data,
                        .file = tn_plugin_path(plugin)};
  tn_rule_pass_def pass = {sizeof pass, name, "Applies the rules of its file", .rules = name};
  return register_rules(plugin, &rules, file) && tn_register_rule_pass(plugin, &pass);
}
