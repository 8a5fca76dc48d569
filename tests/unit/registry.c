// Transactions, deferred freeing and listeners, with plugins that are part of the program.
#include <pthread.h>
#include <stdatomic.h>

#include "testing.h"

typedef struct counts {
  atomic_int runs, frees;
} counts;

static bool count_run(tn_pass *pass, tn_op *op) {
  (void)op;
  counts *counted = (counts *)tn_pass_definition(pass)->data;
  ck_assert_int_eq(counted->frees, 0);
  counted->runs++;
  return true;
}

static void free_pass(void *pass) {
  ((counts *)((tn_pass_def *)pass)->data)->frees++;
  tn_free(pass);
}

static bool enter(tn_plugin *plugin, void *pass) {
  tn_plugin_on_unload(plugin, free_pass, pass);
  return tn_register_pass(plugin, pass);
}

static bool add_listing(const char *plugin, const char *contents, const char *name,
                        counts *counted) {
  tn_pass_def *pass = tn_allocate(1, sizeof(*pass));
  *pass =
      (tn_pass_def){TN_PASS_SIZES, .name = name, .summary = "", .run = count_run, .data = counted};
  tn_plugin_def definition = {sizeof(definition), plugin, "1", contents, enter, pass};
  return tn_registry_add(&definition, collect_diagnostic, NULL);
}

// Adds a plugin with one pass.
static bool add(const char *plugin, const char *pass, counts *counted) {
  static counts ignored;
  return add_listing(plugin, formatted("pass:%s", pass), pass, counted ? counted : &ignored);
}

static void empty_registry(void) {
  tn_search search = {.size = sizeof(search),
                      .flags = TN_SEARCH_NO_BUNDLED | TN_SEARCH_NO_ENVIRONMENT};
  ck_assert(tn_registry_search(&search, NULL, NULL));
}

static tn_pipeline *pipeline_of(const char *pass) {
  tn_pipeline_options options = {
      .size = sizeof(options), .snapshot = tn_snapshot_acquire(), .handler = collect_diagnostic};
  tn_pipeline *pipeline = tn_pipeline_parse(&options, formatted("builtin.module(%s)", pass));
  tn_snapshot_release(options.snapshot);
  return pipeline;
}

static void run(const tn_pipeline *pipeline) {
  tn_context *context = tn_context_create();
  ck_assert(tn_pipeline_run(pipeline, read_module(context, "module {}"), NULL));
  tn_context_destroy(context);
}

// "pass/plugin" for each, in the registry's order.
static const char *passes(void) {
  tn_snapshot *snapshot = tn_snapshot_acquire();
  tn_entries entries = tn_snapshot_entries(snapshot, "pass");
  const char *text = "";
  TN_FOR_EACH (entry, entries)
    text = formatted("%s%s/%s ", text, entry->name, tn_plugin_name(entry->plugin));
  tn_snapshot_release(snapshot);
  return text;
}

// ---- Deferred freeing

TEST(an_unregistered_pass_serves_its_holders_and_is_freed_once) {
  counts counted = {0};
  ck_assert(add("mine", "tidy", &counted));
  tn_pipeline *first = pipeline_of("tidy"), *second = pipeline_of("tidy");
  ck_assert(tn_registry_remove("mine"));
  ck_assert_ptr_null(pipeline_of("tidy"));

  run(first);
  tn_pipeline_destroy(first);
  run(second);
  ck_assert_int_eq(counted.runs, 2);
  ck_assert_int_eq(counted.frees, 0);
  tn_pipeline_destroy(second);
  ck_assert_int_eq(counted.frees, 1);
  ck_assert(!tn_registry_remove("mine"));
  ck_assert_int_eq(counted.frees, 1);
}

TEST(a_context_or_a_reference_keeps_a_plugin) {
  counts counted = {0};
  ck_assert(add("mine", "tidy", &counted));
  tn_context *context = tn_context_create();
  tn_entries found = tn_snapshot_find(tn_context_snapshot(context), "pass", tn_str("tidy"));
  tn_plugin *plugin = tn_plugin_retain(found.items->plugin);
  tn_registry_remove("mine");
  tn_context_destroy(context);
  ck_assert_int_eq(counted.frees, 0);
  ck_assert_str_eq(tn_plugin_name(plugin), "mine");
  tn_plugin_release(plugin);
  ck_assert_int_eq(counted.frees, 1);
}

TEST(freeing_the_old_version_leaves_the_new_one_its_name) {
  static counts old, replacement;
  ck_assert(add("mine", "tidy", &old));
  tn_pipeline *held = pipeline_of("tidy");
  ck_assert(add("mine", "tidy", &replacement));
  run(held);
  tn_pipeline_destroy(held);
  tn_pipeline *fresh = pipeline_of("tidy");
  run(fresh);
  tn_pipeline_destroy(fresh);
  ck_assert(old.runs == 1 && old.frees == 1 && replacement.runs == 1 && replacement.frees == 0);
}

// ---- Transactions

TEST(entries_are_sorted_and_keep_their_id_across_versions) {
  empty_registry();
  ck_assert(add("a", "zebra", NULL) && add("c", "ant", NULL) && add("b", "antelope", NULL));
  ck_assert_str_eq(passes(), "ant/c antelope/b zebra/a ");

  tn_snapshot *before = tn_snapshot_acquire();
  tn_entries ant = tn_snapshot_find(before, "pass", tn_str("ant"));
  ck_assert_uint_eq(ant.count, 1);
  ck_assert_uint_eq(tn_snapshot_find(before, "dialect", tn_str("ant")).count, 0);
  ck_assert(add("c", "ant", NULL));
  tn_snapshot *after = tn_snapshot_acquire();
  tn_entries same = tn_snapshot_find_id(after, ant.items->id);
  ck_assert_str_eq(same.items->name, "ant");
  ck_assert(tn_plugin_generation(same.items->plugin) > tn_plugin_generation(ant.items->plugin));
  tn_snapshot_release(before);
  tn_snapshot_release(after);
}

static const struct {
  const char *contents, *pass, *error;
} refused[] = {
    {"pass:taken", "taken", "pass 'taken' is claimed by both mine and other"},
    {"pass:tidy", "sweep", "it registers pass:sweep; add that to the manifest"},
    {"pass:tidy pass:sweep", "tidy", "lists pass:sweep, which it does not register"},
    {"pass:tidy needs dialect:toy", "tidy", "it needs dialect:toy, which no plugin provides"},
};

TEST_LOOP(a_refused_version_changes_nothing, TN_COUNT(refused)) {
  empty_registry();
  ck_assert(add("other", "taken", NULL) && add("mine", "old", NULL));
  counts counted = {0};
  ck_assert(!add_listing("mine", refused[_i].contents, refused[_i].pass, &counted));
  assert_contains(take_diagnostics(), refused[_i].error);
  ck_assert_str_eq(passes(), "old/mine taken/other ");
  ck_assert_int_eq(counted.frees, 1);
}

static const char *const malformed[][3] = {
    {"two words", "pass:x", "cannot be a plugin's name"},
    {"mine", "x", "has 'x' in place of KIND:NAME"},
    {"mine", "pass:x pass:x", "lists pass:x twice"},
    {"mine", "pass:x when", "has 'when' in place of KIND:NAME"},
};

TEST_LOOP(a_malformed_manifest_is_refused, TN_COUNT(malformed)) {
  tn_plugin_def plugin = {sizeof(plugin), malformed[_i][0], "1", malformed[_i][1], enter, NULL};
  ck_assert(!tn_registry_add(&plugin, collect_diagnostic, NULL));
  assert_contains(take_diagnostics(), malformed[_i][2]);
}

// ---- Listeners

typedef struct hearer {
  const char *heard;
  void (*react)(struct hearer *self, const char *event);
  uint64_t subscription;
} hearer;

static void hear(const tn_event *event, void *data) {
  hearer *self = data;
  bool is_added = event->kind == TN_PLUGIN_ADDED || event->kind == TN_ENTRY_ADDED;
  const char *text = formatted("%c%s", is_added ? '+' : '-',
                               event->entry ? event->entry->name : tn_plugin_name(event->plugin));
  self->heard = formatted("%s%s ", self->heard, text);
  if (self->react)
    self->react(self, text);
}

static void subscribe(hearer *self, bool replay) {
  self->heard = "";
  tn_listener_def listener = {
      .size = sizeof(listener), .notify = hear, .data = self, .replay = replay};
  tn_subscribe(&listener, &self->subscription);
}

TEST(listeners_hear_of_every_change_in_order) {
  empty_registry();
  add("A", "a", NULL);
  hearer replayed = {0}, late = {0};
  subscribe(&replayed, true);
  subscribe(&late, false);
  add("A", "b", NULL);
  tn_unsubscribe(late.subscription);
  tn_registry_remove("A");
  ck_assert_str_eq(replayed.heard, "+A +a -a -A +A +b -b -A ");
  ck_assert_str_eq(late.heard, "-a -A +A +b ");
}

static void meddle(hearer *self, const char *event) {
  if (strcmp(event, "+a") == 0)
    ck_assert(add("B", "b", NULL));
  else if (strcmp(event, "+b") == 0)
    ck_assert(tn_registry_remove("A"));
  else if (strcmp(event, "-a") == 0)
    tn_unsubscribe(self->subscription);
}

TEST(a_listener_may_register_unregister_and_remove_itself) {
  empty_registry();
  hearer meddler = {.react = meddle}, bystander = {0};
  subscribe(&meddler, false);
  subscribe(&bystander, false);
  counts counted = {0};
  add("A", "a", &counted);
  ck_assert_str_eq(meddler.heard, "+A +a +B +b -a ");
  ck_assert_str_eq(bystander.heard, "+A +a +B +b -a -A ");
  ck_assert_str_eq(passes(), "b/B ");
  ck_assert_int_eq(counted.frees, 1);
}

static void remove_own_plugin(const tn_event *event, void *counted) {
  if (event->kind != TN_PLUGIN_ADDED)
    return;
  ck_assert(tn_registry_remove("ear"));
  ck_assert_int_eq(((counts *)counted)->frees, 0);
  ((counts *)counted)->runs++;
}

static void count_free(void *counted) { ((counts *)counted)->frees++; }

static bool enter_listener(tn_plugin *plugin, void *counted) {
  tn_plugin_on_unload(plugin, count_free, counted);
  return tn_register_listener(plugin, &(tn_listener_def){sizeof(tn_listener_def), "ear",
                                                         remove_own_plugin, counted, false});
}

TEST(a_plugins_listener_may_remove_that_plugin) {
  empty_registry();
  counts counted = {0};
  tn_plugin_def plugin = {sizeof(plugin), "ear", "1", "listener:ear", enter_listener, &counted};
  ck_assert(tn_registry_add(&plugin, NULL, NULL));
  add("A", "a", NULL);
  ck_assert(counted.runs == 1 && counted.frees == 1);
}

enum { CHURNERS = 3, CHURN_ROUNDS = 200 };

static void *churn(void *name) {
  for (int round = 0; round < CHURN_ROUNDS; round++) {
    ck_assert(add(name, name, NULL));
    if (round % 3 == 0)
      ck_assert(tn_registry_remove(name));
  }
  return NULL;
}

// The plugins are named by a digit, which is their place in `is_present`.
static void track(const tn_event *event, void *is_present) {
  bool *flag = (bool *)is_present + (*tn_plugin_name(event->plugin) - '0');
  ck_assert(*flag == (event->kind != TN_PLUGIN_ADDED));
  *flag = event->kind != TN_PLUGIN_REMOVED;
}

TEST(subscribing_amid_changes_misses_nothing_and_repeats_nothing) {
  empty_registry();
  static char names[CHURNERS][2] = {"0", "1", "2"};
  pthread_t threads[CHURNERS];
  for (size_t i = 0; i < CHURNERS; i++)
    pthread_create(&threads[i], NULL, churn, names[i]);
  bool is_present[20][CHURNERS] = {0};
  uint64_t subscription;
  for (size_t i = 0; i < TN_COUNT(is_present); i++)
    tn_subscribe(&(tn_listener_def){sizeof(tn_listener_def), NULL, track, is_present[i], true},
                 &subscription);
  for (size_t i = 0; i < CHURNERS; i++)
    pthread_join(threads[i], NULL);
  for (size_t i = 0; i < TN_COUNT(is_present); i++)
    ck_assert(is_present[i][0] && is_present[i][1] && is_present[i][2]);
}
