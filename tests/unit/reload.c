// Replacing plugins while they are in use.
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "testing.h"

static tn_string version(int number, char behaviour) {
  static tn_string original;
  if (!original.size)
    original = read_file(TEST_PLUGINS "/stamp.so");
  return patched(original, "STAMP:0000:-", formatted("STAMP:%04d:%c", number, behaviour));
}

static const char *plugin_path(void) { return scratch_path("stamp.so"); }

static void search_scratch(void) {
  tn_search search = {.size = sizeof(search),
                      .folders = (const char *[]){scratch_path(""), NULL},
                      .flags = TN_SEARCH_NO_BUNDLED | TN_SEARCH_NO_ENVIRONMENT};
  ck_assert(tn_registry_search(&search, collect_diagnostic, NULL));
}

static void start_with(int number) {
  write_file(plugin_path(), version(number, '-'));
  search_scratch();
}

static bool rescan(void) { return tn_registry_rescan(collect_diagnostic, NULL); }

// The one version that the pass, the analysis and the dialect show on every module of a run; or -1
// if there is no such pass.
static int64_t version_in(tn_context *context) {
  tn_pipeline_options options = {.size = sizeof(options), .snapshot = tn_context_snapshot(context)};
  tn_pipeline *pipeline =
      tn_pipeline_parse(&options, "builtin.module(builtin.module(stamp),stamp)");
  if (!pipeline)
    return -1;
  tn_op *module = read_module(context, "module {} module {}");
  ck_assert(tn_pipeline_run(pipeline, module, NULL));
  tn_pipeline_destroy(pipeline);
  tn_attr versions = tn_op_attr(module, "test.versions");
  TN_FOR_EACH_NESTED (op, module)
    ck_assert(tn_op_attr(op, "test.versions") == versions);
  const tn_attr *each = tn_array_attr_items(versions).items;
  ck_assert(each[0] == each[1] && each[1] == each[2]);
  return tn_integer_attr_value(each[0]);
}

static int64_t version_in_service(void) {
  tn_context *context = tn_context_create();
  int64_t number = version_in(context);
  tn_context_destroy(context);
  return number;
}

static size_t count_mappings(const char *part) {
  size_t count = 0;
  for (const char *at = read_file("/proc/self/maps").data; (at = strstr(at, part)); at++)
    count++;
  return count;
}

// ---- Rescanning

TEST(old_code_serves_its_users_and_is_unmapped_after_the_last) {
  start_with(1);
  size_t one_image = count_mappings("stamp.so");
  ck_assert_uint_gt(one_image, 0);
  tn_context *old = tn_context_create();
  write_file(plugin_path(), version(2, '-'));
  ck_assert(rescan());
  ck_assert_int_eq(version_in_service(), 2);
  ck_assert_int_eq(version_in(old), 1);
  ck_assert_uint_eq(count_mappings("stamp.so"), 2 * one_image);
  tn_context_destroy(old);
  ck_assert_uint_eq(count_mappings("stamp.so"), one_image);

  unlink(plugin_path());
  ck_assert(rescan());
  ck_assert_int_eq(version_in_service(), -1);
  ck_assert_uint_eq(count_mappings("stamp.so"), 0);
}

TEST(a_bad_version_leaves_the_old_one_in_service) {
  start_with(1);
  tn_string whole = version(2, '-');
  const struct {
    tn_string file;
    const char *cause;
  } bad[] = {{{whole.data, whole.size / 2}, "cut short"},
             {tn_str("not a library"), "not a shared library"},
             {patched(whole, "tn_set_attr", "tn_set_altr"), "undefined symbol: tn_set_altr"},
             {version(2, 'f'), "it was told to fail"}};
  for (size_t i = 0; i < TN_COUNT(bad); i++) {
    write_file(plugin_path(), bad[i].file);
    ck_assert(!rescan());
    const char *reports = take_diagnostics();
    assert_contains(reports, bad[i].cause);
    assert_contains(reports, "the version before stays in service");
    ck_assert_int_eq(version_in_service(), 1);
    ck_assert_msg(rescan(), "the same problem is reported again");
  }
  write_file(plugin_path(), whole);
  ck_assert(rescan());
  ck_assert_int_eq(version_in_service(), 2);
}

static void count_event(const tn_event *event, void *counts) {
  ((atomic_int *)counts)[event->kind]++;
}

static void count_events(atomic_int *counts) {
  uint64_t subscription;
  tn_subscribe(&(tn_listener_def){sizeof(tn_listener_def), NULL, count_event, counts, false},
               &subscription);
}

TEST(the_same_bytes_are_no_new_version) {
  start_with(1);
  static atomic_int events[4];
  count_events(events);
  write_file(plugin_path(), version(1, '-'));
  ck_assert(rescan());
  ck_assert_int_eq(events[TN_PLUGIN_ADDED] + events[TN_PLUGIN_REMOVED], 0);
}

// ---- Watching

static void await_version(int64_t wanted, bool may_vanish) {
  for (int64_t found; (found = version_in_service()) != wanted; usleep(1000))
    ck_assert_msg(may_vanish || found >= 0, "the plugin was out of service");
}

static void shell(const char *command) {
  ck_assert_int_eq(chdir(scratch_path("")), 0);
  ck_assert_int_eq(system(command), 0); // NOLINT(cert-env33-c): these are what users type
}

static const char *const replacements[] = {
    "cp next stamp.so",
    "mv next stamp.so",
    "install next stamp.so",
    "ln -sf next stamp.so",
    "rm stamp.so && ln next stamp.so",
    "{ head -c 5000 next && sleep 0.1 && tail -c +5001 next; } >stamp.so",
};

TEST_LOOP(a_watcher_takes_up_a_replaced_file, TN_COUNT(replacements)) {
  start_with(1);
  tn_watcher *watcher = tn_watcher_start(collect_diagnostic, NULL);
  write_file(scratch_path("next"), version(2, '-'));
  shell(replacements[_i]);
  await_version(2, false);
  tn_watcher_stop(watcher);
  ck_assert_str_eq(take_diagnostics(), "");
}

TEST(a_watcher_follows_files_and_folders_that_come_and_go) {
  tn_watcher *watcher = tn_watcher_start(NULL, NULL);
  tn_search search = {.size = sizeof(search),
                      .folders = (const char *[]){scratch_path("later"), NULL}};
  tn_registry_search(&search, NULL, NULL);
  for (int number = 1; number <= 2; number++) {
    ck_assert_int_eq(mkdir(scratch_path("later"), 0700), 0);
    write_file(scratch_path("later/stamp.so"), version(number, '-'));
    await_version(number, true);
    shell("rm -r later");
    await_version(-1, true);
  }
  tn_watcher_stop(watcher);
}

// It runs on the watcher's thread, which thus finds all of it done at once, as a linker would do
// it.
static void fail_to_link(const tn_event *event, void *has_removed) {
  if (event->kind == TN_PLUGIN_ADDED && strcmp(tn_plugin_name(event->plugin), "mark0000") == 0)
    shell("rm stamp.so && echo half >stamp.so && rm stamp.so mark.so");
  if (event->kind == TN_PLUGIN_REMOVED)
    *(atomic_bool *)has_removed = true;
}

TEST(a_failed_link_leaves_the_old_version_in_service) {
  start_with(1);
  static atomic_bool has_removed;
  uint64_t subscription;
  tn_subscribe(&(tn_listener_def){sizeof(tn_listener_def), NULL, fail_to_link, &has_removed, false},
               &subscription);
  write_file(scratch_path("mark.so"), read_file(TEST_PLUGINS "/mark0000.so"));
  tn_watcher *watcher = tn_watcher_start(collect_diagnostic, NULL);
  // The removal of the second file shows when the watcher has dealt with the first.
  while (!has_removed)
    usleep(1000);
  ck_assert_int_eq(version_in_service(), 1);
  write_file(plugin_path(), version(2, '-'));
  await_version(2, false);
  tn_watcher_stop(watcher);
}

// ---- Under load

enum { RELOADS = 2000, RUNNERS = 4 };

static struct {
  pthread_mutex_t lock;
  pthread_cond_t has_changed;
  int64_t published, runs;
  bool is_over;
} load = {.lock = PTHREAD_MUTEX_INITIALIZER, .has_changed = PTHREAD_COND_INITIALIZER};

static void *run_pipelines(void *data) {
  (void)data;
  pthread_mutex_lock(&load.lock);
  while (!load.is_over) {
    int64_t least = load.published;
    pthread_mutex_unlock(&load.lock);
    ck_assert_int_ge(version_in_service(), least);
    pthread_mutex_lock(&load.lock);
    load.runs++;
    pthread_cond_signal(&load.has_changed);
  }
  pthread_mutex_unlock(&load.lock);
  return NULL;
}

static size_t count_descriptors(void) {
  DIR *folder = opendir("/proc/self/fd");
  size_t count = 0;
  while (readdir(folder))
    count++;
  closedir(folder);
  return count;
}

TEST(each_run_sees_one_version_through_many_reloads) {
  start_with(0);
  static atomic_int events[4];
  count_events(events);
  size_t mappings = count_mappings("stamp.so"), descriptors = count_descriptors();
  pthread_t runners[RUNNERS];
  for (size_t i = 0; i < RUNNERS; i++)
    pthread_create(&runners[i], NULL, run_pipelines, NULL);

  for (int number = 1; number <= RELOADS; number++) {
    write_file(plugin_path(), version(number, '-'));
    ck_assert(rescan());
    pthread_mutex_lock(&load.lock);
    load.published = number;
    load.is_over = number == RELOADS;
    while (load.runs < number) // so that the reloads cannot leave the runs behind
      pthread_cond_wait(&load.has_changed, &load.lock);
    pthread_mutex_unlock(&load.lock);
  }
  for (size_t i = 0; i < RUNNERS; i++)
    pthread_join(runners[i], NULL);

  ck_assert_int_eq(version_in_service(), RELOADS);
  ck_assert_int_eq(events[TN_PLUGIN_ADDED], RELOADS);
  ck_assert_int_eq(events[TN_PLUGIN_REMOVED], RELOADS);
  ck_assert_uint_eq(count_mappings("stamp.so"), mappings);
  ck_assert_uint_eq(count_descriptors(), descriptors);
}
