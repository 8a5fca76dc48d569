// Running pipelines: hooks, analyses, instrumentation, threads and failures.
#include <pthread.h>

#include "pipelines.h"

// What the passes and analyses below have done, on one thread.
static const char *journal = "";

static void note(const char *word) {
  journal = formatted("%s%s%s", journal, *journal ? " " : "", word);
}

static const char *take_journal(void) {
  const char *taken = journal;
  journal = "";
  return taken;
}

static const char *name_of(const tn_op *op) {
  return tn_symbol_name(op) ? tn_string_attr_value(tn_symbol_name(op)).data : "module";
}

// ---- Analyses: `derived` is worked out from `base`, and `circular` from itself

static bool compute_base(tn_pass *pass, tn_op *op, void **result) {
  (void)pass, (void)result;
  note(formatted("base(%s)", name_of(op)));
  return true;
}

static bool compute_derived(tn_pass *pass, tn_op *op, void **result) {
  (void)result;
  bool has_base = tn_get_analysis(pass, op, "base");
  note(formatted("derived(%s)", name_of(op)));
  return has_base;
}

static bool compute_circular(tn_pass *pass, tn_op *op, void **result) {
  (void)result;
  return tn_get_analysis(pass, op, "circular");
}

static const tn_analysis_def analyses[] = {
    {sizeof(tn_analysis_def), "base", .compute = compute_base},
    {sizeof(tn_analysis_def), "derived", .compute = compute_derived},
    {sizeof(tn_analysis_def), "circular", .compute = compute_circular},
};

// ---- Passes

static bool get(tn_pass *pass, tn_op *op) {
  return tn_get_analysis(pass, op, tn_option_string(pass, "name"));
}

static bool get_of_children(tn_pass *pass, tn_op *op) {
  TN_FOR_EACH_OP (child, tn_region_first_block(tn_op_region(op, 0)))
    get(pass, child);
  return true;
}

static bool peek_at_parent(tn_pass *pass, tn_op *op) {
  note(tn_cached_analysis(pass, tn_op_parent(op), "base") ? "cached" : "absent");
  return true;
}

static bool edit(tn_pass *pass, tn_op *op) {
  tn_set_attr(tn_pass_rewriter(pass), op, "test.edited", tn_unit_attr(tn_op_context(op)));
  tn_strings kept = tn_option_strings(pass, "keep");
  TN_FOR_EACH (name, kept)
    tn_preserve_analysis(pass, name->data);
  return true;
}

static bool rename_symbol(tn_pass *pass, tn_op *op) {
  char name[64];
  (void)snprintf(name, sizeof name, "new_%s", name_of(op));
  tn_set_attr(tn_pass_rewriter(pass), op, "sym_name",
              tn_string_attr(tn_op_context(op), tn_str(name)));
  return true;
}

static bool tell(tn_pass *pass, tn_op *op) {
  tn_pass_print(pass, tn_str(name_of(op)));
  tn_op_report(op, TN_REMARK, name_of(op));
  tn_pass_print(pass, tn_str(";"));
  return true;
}

static bool fail_silently(tn_pass *pass, tn_op *op) { return !pass && !op; }

static bool run_on_parent(tn_pass *pass, tn_op *op) {
  return tn_pass_run_pipeline(pass, tn_pass_shared(pass), TN_OPS(tn_op_parent(op)));
}

static bool run_on_last_child(tn_pass *pass, tn_op *op) {
  tn_op *last = tn_block_last_op(tn_region_first_block(tn_op_region(op, 0)));
  return tn_pass_run_pipeline(pass, tn_pass_shared(pass), TN_OPS(last));
}

static bool parse_inner(tn_pass *pass, void **shared) {
  return (*shared = (void *)tn_pass_parse_pipeline(pass, "edit,tell"));
}

static bool note_initialize(tn_pass *pass, void **shared) {
  *shared = (void *)tn_option_string(pass, "name");
  note(formatted("+%s", (const char *)*shared));
  return true;
}

static void note_release(void *shared) { note(formatted("-%s", (const char *)shared)); }

static const tn_option_def name_option[] = {{"name", TN_OPTION_STRING, "derived", .help = ""}, {0}};
static const tn_option_def keep_option[] = {{"keep", TN_OPTION_STRING_LIST, .help = ""}, {0}};

static const tn_pass_def passes[] = {
    {TN_PASS_SIZES, .name = "get", .run = get, .options = name_option},
    {TN_PASS_SIZES, .name = "get-children", .run = get_of_children, .options = name_option},
    {TN_PASS_SIZES, .name = "peek", .run = peek_at_parent},
    {TN_PASS_SIZES, .name = "edit", .run = edit, .options = keep_option},
    {TN_PASS_SIZES, .name = "edit-gently", .run = edit, .options = keep_option,
     .preserves = "base derived"},
    {TN_PASS_SIZES, .name = "rename", .run = rename_symbol},
    {TN_PASS_SIZES, .name = "tell", .run = tell},
    {TN_PASS_SIZES, .name = "tell-functions", .run = tell, .traits = TN_FUNCTION},
    {TN_PASS_SIZES, .name = "fail", .run = fail_silently},
    {TN_PASS_SIZES, .name = "on-parent", .run = run_on_parent, .initialize = parse_inner},
    {TN_PASS_SIZES, .name = "on-last", .run = run_on_last_child, .initialize = parse_inner},
    {TN_PASS_SIZES, .name = "init", .run = do_nothing, .options = name_option,
     .initialize = note_initialize, .release_shared = note_release},
    {0},
};

static bool enter(tn_plugin *plugin, void *data) {
  for (size_t i = 0; i < TN_COUNT(analyses); i++)
    ck_assert(tn_register_analysis(plugin, &analyses[i]));
  return register_passes(plugin, data);
}

static void add_passes(void) {
  add_plugin(
      "probes",
      "pass:get pass:get-children pass:peek pass:edit pass:edit-gently pass:rename pass:tell "
      "pass:tell-functions pass:fail pass:on-parent pass:on-last pass:init "
      "analysis:base analysis:derived analysis:circular",
      enter, passes);
}

// ---- Running them

static void log_remark(const tn_diagnostic *diagnostic, void *log) {
  if (diagnostic->severity == TN_REMARK)
    append_char(log, '!');
  else
    collect_diagnostic(diagnostic, NULL);
}

// The run's log, with a `!` for each remark, and then "failed" if it has.
static const char *run_on(const char *text, const char *items, unsigned threads, uint32_t flags) {
  tn_context *context = test_context();
  buffer log = {0};
  tn_context_set_threads(context, threads);
  tn_context_set_diagnostic_handler(context, log_remark, &log);
  tn_pipeline *pipeline = build_pipeline(formatted("builtin.module(%s)", items), NULL, NULL);
  ck_assert_msg(pipeline, "%s", take_diagnostics());
  tn_run_options options = {sizeof options, flags, append_sink, &log, NULL};
  append(&log, tn_pipeline_run(pipeline, read_module(context, text), &options) ? "" : "failed");
  tn_pipeline_destroy(pipeline);
  const char *kept = formatted("%s", buffer_text(&log).data);
  TN_RELEASE(log);
  return kept;
}

static const char one_function[] = "func.func @f() {\n  func.call @f() : () -> ()\n  return\n}";

static const char *const analysis_cases[][2] = {
    {"edit", ""},
    {"get,get,tell,get", "base(module) derived(module)"},
    {"get,edit,get", "base(module) derived(module) base(module) derived(module)"},
    {"get,edit-gently,get", "base(module) derived(module)"},
    {"get,edit{keep=base},get", "base(module) derived(module) derived(module)"},
    {"get,edit{keep=derived},get", "base(module) derived(module) base(module) derived(module)"},
    {"get{name=base},any(tell),get{name=base}", "base(module)"},
    {"get{name=base},any(edit),get{name=base}", "base(module) base(module)"},
    {"any(peek),get{name=base},any(edit,peek)", "absent base(module) cached"},
    {"get-children{name=base},any(get,edit,get)", "base(f) derived(f) base(f) derived(f)"},
    {"func.func(get{name=base}),func.func(get{name=base})", "base(f)"},
    {"get{name=base},on-last,get{name=base}", "base(module) base(module)"},
};

TEST_LOOP(an_analysis_lasts_until_a_pass_may_have_spoilt_it, TN_COUNT(analysis_cases)) {
  add_passes();
  ck_assert(!strstr(run_on(one_function, analysis_cases[_i][0], 1, 0), "failed"));
  ck_assert_str_eq(take_journal(), analysis_cases[_i][1]);
}

static const char *const failures[][2] = {
    {"get{name=circular}", "the analysis 'circular', which depends on itself"},
    {"get{name=none}", "needs the analysis 'none', which no plugin provides"},
    {"any(fail)", "test.mlir:1:1: error: pass 'fail' of plugin probes 1 (part of the program) on "
                  "'func.func' @f failed"},
    {"any(on-parent)", "ran a pipeline on an op outside of its own"},
    {"any(rename)", "one of these left invalid IR:\n  pass 'rename' of plugin probes 1"},
    {"any(rename)", "test.mlir:2:3: error: 'func.call' op"},
};

TEST_LOOP(a_failure_ends_the_pipeline_with_its_reason, TN_COUNT(failures)) {
  add_passes();
  ck_assert_str_eq(run_on(one_function, formatted("%s,tell", failures[_i][0]), 1, 0), "failed");
  assert_contains(take_diagnostics(), failures[_i][1]);
}

TEST(verifying_can_wait_until_the_end) {
  add_passes();
  ck_assert_str_eq(run_on(one_function, "any(rename),tell", 1, TN_RUN_VERIFY_AT_END),
                   "module!;failed");
}

TEST(a_nest_takes_the_direct_children_that_its_passes_accept) {
  static const char text[] =
      "func.func private @f()\nmodule @m { func.func private @g() }\n"
      "\"my.box\"() ({ func.func private @h() }) {sym_name = \"b\"} : () -> ()";
  add_passes();
  ck_assert_str_eq(run_on(text, "func.func(tell)", 1, 0), "f!;");
  ck_assert_str_eq(run_on(text, "any(tell)", 1, 0), "f!;m!;");
  ck_assert_str_eq(run_on(text, "any(tell,tell-functions)", 1, 0), "f!;f!;");
  ck_assert_str_eq(run_on(text, "builtin.module(any(tell)),my.box(any(tell))", 1, 0), "g!;h!;");
  ck_assert_str_eq(take_diagnostics(), "");
  ck_assert_str_eq(run_on(text, "fnuc.func(tell)", 1, 0), "");
  assert_contains(take_diagnostics(), "1:16: warning: no plugin defines 'fnuc.func'");
}

TEST(an_undefined_anchor_must_be_isolated_in_fact) {
  add_passes();
  ck_assert_str_eq(
      run_on("%0 = \"my.a\"() : () -> i1\n\"my.box\"() ({ \"my.b\"(%0) : (i1) -> () }) : () -> ()",
             "my.box(tell)", 1, 0),
      "failed");
  assert_contains(take_diagnostics(), "uses values from outside");
}

// The later functions are the larger, so threads take them first.
static const char *many_functions(void) {
  buffer text = {0};
  for (int i = 0; i < 120; i++) {
    append_format(&text, "func.func @f%d(%%a: i32) {\n", i);
    for (int op = 0; op < i; op++)
      append(&text, "arith.addi %a, %a : i32\n");
    append(&text, "return\n}\n");
  }
  const char *kept = formatted("%s", buffer_text(&text).data);
  TN_RELEASE(text);
  return kept;
}

TEST(logs_and_diagnostics_come_in_the_order_of_one_thread) {
  add_passes();
  const char *alone = run_on(many_functions(), "any(tell,edit,tell,fail)", 1, 0);
  const char *errors = take_diagnostics();
  assert_contains(alone, "f0!;f0!;f1!;f1!;f2");
  assert_contains(errors, "@f119 failed");
  ck_assert(strcmp(run_on(many_functions(), "any(tell,edit,tell,fail)", 8, 0), alone) == 0);
  ck_assert(strcmp(take_diagnostics(), errors) == 0);
}

static void *run_shared_pipeline(void *pipeline) {
  tn_context *context = tn_context_create();
  bool has_worked =
      tn_pipeline_run(pipeline, tn_read(context, tn_str(one_function), "test", 1), NULL);
  tn_context_destroy(context);
  return has_worked ? pipeline : NULL;
}

TEST(one_pipeline_runs_on_several_threads_at_once) {
  tn_pipeline *pipeline =
      build_pipeline("builtin.module(inline,repeat{pipeline=canonicalize,cse})", NULL, NULL);
  pthread_t threads[4];
  for (size_t i = 0; i < TN_COUNT(threads); i++)
    pthread_create(&threads[i], NULL, run_shared_pipeline, pipeline);
  for (size_t i = 0; i < TN_COUNT(threads); i++) {
    void *result = NULL;
    pthread_join(threads[i], &result);
    ck_assert_ptr_nonnull(result);
  }
  tn_pipeline_destroy(pipeline);
}

TEST(repeat_stops_when_nothing_changes_or_warns) {
  add_passes();
  ck_assert_str_eq(run_on(one_function, "repeat{pipeline=tell}", 1, 0), "module!;");
  ck_assert_str_eq(take_diagnostics(), "");
  ck_assert_str_eq(
      run_on("func.func private @f()", "repeat{pipeline=any(rename,tell) max-iterations=2}", 1, 0),
      "new_f!;new_new_f!;");
  assert_contains(take_diagnostics(), "still changing after 2 rounds");
}

// ---- Instrumentation

static void note_before(const tn_step *step, void **memo, void *data) {
  *memo = (void *)step;
  note(formatted("%s<%s", (const char *)data, step->name));
}

static void note_after(const tn_step *step, void *memo, void *data) {
  ck_assert_ptr_eq(memo, step);
  note(formatted("%s>%s%s", (const char *)data, step->has_changed ? "*" : "",
                 step->has_failed ? "!" : ""));
}

static bool enter_instruments(tn_plugin *plugin, void *name) {
  return tn_register_instrumentation(
      plugin, &(tn_instrumentation_def){sizeof(tn_instrumentation_def), name, name,
                                        .before = note_before, .after = note_after});
}

TEST(a_plugin_hears_of_each_pipeline_pass_and_analysis) {
  add_passes();
  add_plugin("x", "instrumentation:x", enter_instruments, "x");
  run_on(one_function, "func.func(get{name=base},edit,fail),tell", 1, 0);
  ck_assert_str_eq(take_journal(), "x<builtin.module x<func.func x<get x<base base(f) x> x> "
                                   "x<edit x>* x<fail x>! x>*! x>*!");
  add_plugin("y", "instrumentation:y", enter_instruments, "y");
  run_on(one_function, "", 1, 0);
  ck_assert_str_eq(take_journal(), "x<builtin.module y<builtin.module y> x>");
}

// ---- Building again

static void rebuild(tn_pipeline **pipeline, const char *items) {
  tn_pipeline *previous = *pipeline;
  *pipeline = build_pipeline(formatted("builtin.module(%s)", items), NULL, previous);
  ck_assert_ptr_nonnull(*pipeline);
  tn_pipeline_destroy(previous);
}

TEST(a_pass_is_initialized_anew_only_if_its_plugin_or_options_change) {
  add_passes();
  tn_pipeline *pipeline = NULL;
  rebuild(&pipeline, "init{name=a},any(init{name=b}),repeat{pipeline=init{name=c}}");
  ck_assert_str_eq(take_journal(), "+a +b +c");
  add_plugin("x", "instrumentation:x", enter_instruments, "x");
  rebuild(&pipeline, "cse,init{name=a},any(init{name=d}),repeat{pipeline=init{name=c}}");
  ck_assert_str_eq(take_journal(), "+d -b");
  add_passes();
  rebuild(&pipeline, "init{name=a},repeat{pipeline=init{name=c}}");
  ck_assert_str_eq(take_journal(), "+a +c -a -d -c");
  tn_pipeline_destroy(pipeline);
  ck_assert_str_eq(take_journal(), "-a -c");
}
