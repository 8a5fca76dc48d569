// INI files: as people type them, how they add up, and what is said of mistakes.
#include "pipeline/command.h"
#include "pipelines.h"

static const char *save(const char *name, const char *text) {
  write_file(scratch_path(name), tn_str(text));
  return scratch_path(name);
}

// What the file's pipeline `default` prints as, or else the diagnostics.
static const char *default_pipeline(const char *text) {
  tn_config *config = tn_config_create();
  tn_pipeline_options options = {
      sizeof options, tn_snapshot_acquire(), config, collect_diagnostic, NULL, NULL};
  bool is_valid = tn_config_read(config, save("tenon.ini", text), collect_diagnostic, NULL) &&
                  tenon_config_check(&options, true);
  const char *result = is_valid ? reprinted("builtin.module(default)", config) : take_diagnostics();
  tn_snapshot_release(options.snapshot);
  tn_config_destroy(config);
  return result;
}

static const char tidy[] = "[pipeline.clean]\n"
                           "on = func.func\n"
                           "passes = mem2reg, cse\n"
                           "[pipeline.default]\n"
                           "passes = clean, func.func(sccp), symbol-dce\n"
                           "[pass.mem2reg]\n"
                           "region-simplify = false\n";

static const char *const untidy[] = {
    // Indented.
    "  [pipeline.clean]\n    on = func.func\n\tpasses = mem2reg, cse\n\n  [pipeline.default]\n"
    "  passes = clean, func.func(sccp), symbol-dce\n  [pass.mem2reg]\n  region-simplify = false\n",
    // Continued, with comments.
    "# a comment, (\n[pipeline.clean] ; it's one,\non = func.func # and (another\n"
    "passes = mem2reg, ; first\n; between\n\n  cse\n[pipeline.default]\npasses = clean, func.func( # on\n"
    "sccp\n), symbol-dce\n[pass.mem2reg]\nregion-simplify = false ; no",
    // A byte order mark, and CRLF.
    "\xEF\xBB\xBF[pipeline.clean]\r\non = func.func\r\npasses = mem2reg,\r\n cse\r\n"
    "[pipeline.default]\r\npasses = clean, func.func(sccp), symbol-dce\r\n"
    "[pass.mem2reg]\r\nregion-simplify = false\r\n",
    // CR alone, letter case, spacing and quotes.
    "[ Pipeline.clean ]\rON='func.func'\rPasses\t=\t\"mem2reg,cse\"\r[PIPELINE . default]\r"
    "PASSES: clean,func.func(sccp),symbol-dce\r[Pass.mem2reg]\rRegion-Simplify = \"false\"\r[plugins]",
};

TEST_LOOP(an_untidy_file_gives_what_a_tidy_one_does, TN_COUNT(untidy)) {
  ck_assert_str_eq(default_pipeline(tidy),
                   "builtin.module(func.func(mem2reg{region-simplify=false},cse,sccp),symbol-dce)");
  ck_assert_str_eq(default_pipeline(untidy[_i]), default_pipeline(tidy));
}

TEST(long_lines_and_names_are_kept_whole) {
  const char *name = formatted("%0300d", 7);
  ck_assert_str_eq(
      default_pipeline(formatted("; %01000d passes = sroa\n[pipeline.%s]\npasses =%1000s\n"
                                 "[pipeline.default]\npasses = sccp,%1000s, %s",
                                 0, name, "cse", "sroa", name)),
      "builtin.module(sccp,sroa,cse)");
}

TEST(a_use_overrides_the_projects_default) {
  ck_assert_str_eq(default_pipeline("[pass.print-op-stats]\njson = true\n[pipeline.default]\n"
                                    "passes = print-op-stats, print-op-stats{json=0}"),
                   "builtin.module(print-op-stats{json=true},print-op-stats{json=false})");
}

TEST(a_file_overrides_those_that_it_includes) {
  save("shared.ini",
       "[pipeline.step]\non = func.func\npasses = sccp\n[pipeline.last]\npasses = sroa\n"
       "[pass.print-op-stats]\njson = true\n");
  save("left.ini", "[project]\ninclude = shared.ini\n");
  ck_assert_str_eq(default_pipeline("[pipeline.step]\npasses = cse\n[pipeline.default]\n"
                                    "passes = step, last, print-op-stats\n"
                                    "[project]\ninclude = left.ini, shared.ini\n"),
                   "builtin.module(cse,sroa,print-op-stats{json=true})");
}

TEST(a_list_has_the_later_files_entries_first) {
  save("base.ini", "[plugins]\npath = d\n");
  tn_config *config = tn_config_create();
  ck_assert(tn_config_read(
      config,
      save("tenon.ini", "[project]\ninclude = base.ini\n[plugins]\npath = a, 'b, b'\npath = c"),
      collect_diagnostic, NULL));
  const char *words = "";
  for (const tn_config_entry *entry = tn_config_get(tn_config_find(config, "plugins", NULL), NULL);
       entry; entry = entry->next)
    TN_FOR_EACH (word, entry->words)
      words = formatted("%s<%s>", words, word->data);
  ck_assert_str_eq(words, "<a><b, b><c><d>");
  tn_config_destroy(config);
}

static const char *const mistakes[][2] = {
    {"[pipeline.default]\n\npases = cse", "tenon.ini:3:1: error: unknown key 'pases'"},
    {"[pipeline.default]\npases = cse", "did you mean 'passes'?"},
    {"\n[pipelin.default]",
     "tenon.ini:2:2: error: unknown section 'pipelin'; did you mean 'pipeline'?"},
    {"[pipeline]", "tenon.ini:1:2: error: write this section as [pipeline.NAME]"},
    {"[pipeline.a", "tenon.ini:1:12: error: expected a section's header to end"},
    {"[pipeline.a]", "tenon.ini:1:2: error: pipeline 'a' needs `passes = ...`"},
    {"passes = cse", "tenon.ini:1:1: error: 'passes' needs a `[section]`"},
    {"[pipeline.a]\npasses = cse\n  sccp", "tenon.ini:3:3: error: expected `key = value`"},
    {"[pipeline.a]\npasses = cse\npasses = sccp",
     "tenon.ini:3:1: error: 'passes' is already set, on line 2"},
    {"[pipeline.a]\npasses = cse,\n[pipeline.b]",
     "tenon.ini:2:13: error: the value ends in a comma"},
    {"[pipeline.a]\npasses = any(cse\n\n[pipeline.b]",
     "tenon.ini:2:1: error: a bracket in this value"},
    {"[pipeline.a]\npasses = cse,\n; note\n   sccpp",
     "tenon.ini:4:4: error: unknown pass or pipeline 'sccpp'"},
    {"[pipeline.a]\non = func.fun\npasses = cse", "tenon.ini:2:6: error: "},
    {"[pipeline.a]\npasses = b\n[pipeline.b]\npasses = cse, a",
     "tenon.ini:4:15: error: pipeline 'a' holds itself: a -> b -> a"},
    {"[project]\ninclude = tenon.ini", "tenon.ini:2:11: error: "},
    {"[project]\ninclude = ring.ini", "tenon.ini' is included in a cycle"},
    {"[project]\ninclude = none.ini", "none.ini': No such file"},
    {"[project]\ninclude = .", "Is a directory"},
    {"[pass.canonicalize]\nmax-iterations = lots",
     "tenon.ini:2:18: error: option 'max-iterations'"},
    {"[pass.canonicalize]\nmax-iteration = 1",
     "tenon.ini:2:1: error: pass 'canonicalize' has no option"},
    {"[pass.canonicalise]", "tenon.ini:1:2: error: unknown pass 'canonicalise'; did you mean"},
    {"[pass.repeat]\npipeline = repeat", "nest at most"},
    {"[pipeline.a]\npasses = repeat", "tenon.ini:2:10: error: pass 'repeat': needs something"},
    {"[analysis]\nalias = basic-alais", "tenon.ini:2:9: error: no plugin provides an analysis"},
    {"[analysis]\nalais = basic-alias", "tenon.ini:2:1: error: unknown analysis group 'alais'"},
};

TEST_LOOP(a_mistake_is_reported_at_its_line, TN_COUNT(mistakes)) {
  save("ring.ini", "[project]\ninclude = tenon.ini\n");
  assert_contains(default_pipeline(mistakes[_i][0]), mistakes[_i][1]);
}

TEST(a_section_with_too_many_keys_is_refused) {
  buffer text = {0};
  for (int i = 0; i < 100000; i++)
    append(&text, i ? "disable = x\n" : "[plugins]\n");
  assert_contains(default_pipeline(buffer_text(&text).data),
                  "4098:1: error: a section may have at most");
  TN_RELEASE(text);
}

TEST(pipelines_that_double_at_each_level_are_refused) {
  const char *text = "[pipeline.p0]\npasses = cse\n[pipeline.default]\npasses = p16\n";
  for (int i = 1; i <= 16; i++)
    text = formatted("%s[pipeline.p%d]\npasses = p%d, p%d\n", text, i, i - 1, i - 1);
  assert_contains(default_pipeline(text), "at most 20000 items");
}
