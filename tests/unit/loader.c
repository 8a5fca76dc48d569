// Finding plugin files, and refusing bad ones.
#include <elf.h>
#include <link.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "testing.h"

static tn_string mark_plugin(void) { return read_file(TEST_PLUGINS "/mark0000.so"); }

static bool search(const char *required, const char *folder, uint32_t flags) {
  tn_search search = {.size = sizeof(search),
                      .required = (const char *[]){required, NULL},
                      .folders = (const char *[]){folder, NULL},
                      .flags = TN_SEARCH_NO_BUNDLED | flags};
  return tn_registry_search(&search, collect_diagnostic, NULL);
}

static tn_plugins plugins(void) { return tn_snapshot_plugins(tn_context_snapshot(test_context())); }

// ---- Bad files

static ElfW(Ehdr) * header_of(tn_string file) { return (ElfW(Ehdr) *)file.data; }

static char *note_of(tn_string file) {
  return (char *)memmem(file.data, file.size, "Tenon\0\0", 8) + 8;
}

static void leave_empty(tn_string *file) { file->size = 0; }
static void cut_in_header(tn_string *file) { file->size = 20; }
static void cut_in_half(tn_string *file) { file->size /= 2; }
static void cut_last_byte(tn_string *file) { file->size--; }
static void make_text(tn_string *file) { *file = tn_str("int main(void) { return 0; }\n"); }
static void make_object(tn_string *file) { header_of(*file)->e_type = ET_REL; }
static void make_foreign(tn_string *file) { header_of(*file)->e_machine = EM_VAX; }
static void drop_manifest(tn_string *file) { note_of(*file)[-8] = 'X'; }
static void raise_abi(tn_string *file) { *note_of(*file) = 99; }
static void damage_manifest(tn_string *file) { memset(note_of(*file) + 4, 'x', 25); }

static const struct {
  void (*spoil)(tn_string *file);
  const char *cause;
} bad_files[] = {
    {leave_empty, "the file is cut short"},
    {cut_in_header, "the file is cut short"},
    {cut_in_half, "the file is cut short"},
    {cut_last_byte, "the file is cut short"},
    {make_text, "it is not a shared library"},
    {make_object, "it is not a shared library"},
    {make_foreign, "it was built for another kind of machine"},
    {drop_manifest, "it is not a Tenon plugin"},
    {raise_abi, "it was built for ABI version 99, and this Tenon"},
    {damage_manifest, "its manifest is damaged"},
};

TEST_LOOP(a_bad_file_is_an_error_only_if_it_was_named, 2 * TN_COUNT(bad_files)) {
  uint32_t flags = _i % 2 ? TN_SEARCH_IN_PLACE : 0;
  tn_string file = mark_plugin();
  bad_files[_i / 2].spoil(&file);
  const char *path = scratch_path("bad.so");
  write_file(path, file);
  const char *message = formatted("cannot load the plugin %s: %s", path, bad_files[_i / 2].cause);

  ck_assert(search(NULL, scratch_path(""), flags));
  assert_contains(take_diagnostics(), formatted("warning: %s", message));
  ck_assert(!search(path, NULL, flags));
  assert_contains(take_diagnostics(), formatted("error: %s", message));
  ck_assert_uint_eq(plugins().count, 0);
}

TEST(no_cut_of_a_library_is_loaded) {
  tn_string file = mark_plugin();
  for (size_t size = 1; size < file.size; size += file.size / 100) {
    write_file(scratch_path("cut.so"), (tn_string){file.data, size});
    ck_assert(!search(scratch_path("cut.so"), NULL, 0));
    assert_contains(take_diagnostics(), "cut short");
  }
}

TEST(a_missing_file_is_an_error_and_a_missing_folder_a_warning) {
  ck_assert(!search(scratch_path("absent.so"), NULL, 0));
  assert_contains(take_diagnostics(), "absent.so: No such file or directory");
  ck_assert(search(NULL, scratch_path("absent"), 0));
  assert_contains(take_diagnostics(), "warning: cannot load plugins from");
}

TEST(a_pipe_or_a_dangling_link_does_not_stop_the_scan) {
  ck_assert_int_eq(mkfifo(scratch_path("a.so"), 0600), 0);
  ck_assert_int_eq(symlink("nowhere", scratch_path("b.so")), 0);
  write_file(scratch_path("c.so"), mark_plugin());
  ck_assert(search(NULL, scratch_path(""), 0));
  const char *reports = take_diagnostics();
  assert_contains(reports, "a.so: it is not a regular file");
  assert_contains(reports, "b.so: No such file");
  ck_assert_uint_eq(plugins().count, 1);
}

TEST(a_missing_symbol_fails_only_the_run_that_needs_the_plugin) {
  write_file(scratch_path("mark.so"), patched(mark_plugin(), "tn_pass_print", "tn_pass_prank"));
  ck_assert(search(NULL, scratch_path(""), 0));
  ck_assert_ptr_nonnull(after_pipeline("module {}", "builtin.module()"));
  ck_assert_str_eq(take_diagnostics(), "");
  ck_assert_ptr_null(after_pipeline("module {}", "builtin.module(mark0000)"));
  assert_contains(take_diagnostics(), "mark.so: undefined symbol: tn_pass_prank");
}

// ---- The search

TEST(a_scan_runs_no_code) {
  write_file(scratch_path("mark.so"), patched(mark_plugin(), "MARK:first", "MARK:early"));
  ck_assert(search(NULL, scratch_path(""), 0));
  ck_assert_str_eq(tn_plugin_name(plugins().items[0]), "mark0000");
}

TEST(an_earlier_place_shadows_a_later_one) {
  static const char *const places[] = {"required", "folder", "environment"};
  for (size_t i = 0; i < TN_COUNT(places); i++) {
    ck_assert_int_eq(mkdir(scratch_path(places[i]), 0700), 0);
    write_file(scratch_path(formatted("%s/mark.so", places[i])), mark_plugin());
  }
  setenv("TENON_PLUGIN_PATH", formatted("::/absent:%s", scratch_path("environment")), 1);
  ck_assert(search(scratch_path("required"), scratch_path("folder"), 0));
  for (size_t i = 0; i < TN_COUNT(places); i++) {
    const char *path = scratch_path(formatted("%s/mark.so", places[i]));
    ck_assert_uint_eq(plugins().count, 1);
    ck_assert_str_eq(tn_plugin_path(plugins().items[0]), path);
    unlink(path);
    ck_assert(tn_registry_rescan(collect_diagnostic, NULL));
  }
  ck_assert_uint_eq(plugins().count, 0);
  ck_assert_str_eq(take_diagnostics(), "");
}

TEST(the_current_folder_is_not_scanned_unasked) {
  write_file(scratch_path("mark.so"), mark_plugin());
  ck_assert_int_eq(chdir(scratch_path("")), 0);
  setenv("TENON_PLUGIN_PATH", ":", 1);
  ck_assert(search(NULL, "", 0));
  ck_assert_uint_eq(plugins().count, 0);
  ck_assert(search("mark.so", NULL, 0));
  ck_assert_uint_eq(plugins().count, 1);
}

TEST(two_claims_to_one_pass_name_both_files) {
  tn_string other = mark_plugin();
  note_of(other)[4] = 'p'; // the plugin park0000
  write_file(scratch_path("one.so"), mark_plugin());
  write_file(scratch_path("two.so"), other);
  const char *message = formatted("pass 'mark0000' is claimed by both %s and %s",
                                  scratch_path("one.so"), scratch_path("two.so"));
  ck_assert(search(NULL, scratch_path(""), 0));
  assert_contains(take_diagnostics(), formatted("warning: %s", message));
  ck_assert_ptr_null(after_pipeline("module {}", "builtin.module(mark0000)"));
  assert_contains(take_diagnostics(), formatted("error: %s", message));

  tn_search without = {.size = sizeof(without),
                       .folders = (const char *[]){scratch_path(""), NULL},
                       .disabled = (const char *[]){"park0000", NULL}};
  ck_assert(tn_registry_search(&without, NULL, NULL));
  assert_contains(after_pipeline("module {}", "builtin.module(mark0000)"), "first");
}

TEST(of_a_thousand_plugins_only_the_one_in_use_is_loaded) {
  tn_string original = mark_plugin();
  for (int i = 0; i < 1000; i++)
    write_file(scratch_path(formatted("mark%04d.so", i)),
               patched(original, "mark0000", formatted("mark%04d", i)));
  ck_assert(search(NULL, scratch_path(""), TN_SEARCH_IN_PLACE));
  ck_assert_uint_eq(plugins().count, 1000);
  assert_contains(after_pipeline("module {}", "builtin.module(mark0777)"), "test.mark0777");
  const char *mappings = read_file("/proc/self/maps").data;
  for (const char *at = mappings; (at = strstr(at, "/mark0")); at++)
    ck_assert(strncmp(at, "/mark0777.so", strlen("/mark0777.so")) == 0);
  assert_contains(mappings, "/mark0777.so");
}
