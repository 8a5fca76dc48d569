// The greedy driver and pattern sets, through the SDK.
#include "testing.h"

static unsigned pick(uint64_t *seed, unsigned count) {
  return (unsigned)(next_random(seed) % count);
}

static tn_pattern_set *set_of(tn_context *context, const tn_rules_def *rules) {
  tn_pattern_set *set = tn_pattern_set_create(context);
  bool is_added =
      rules ? tn_pattern_set_add_rules(set, rules) : tn_pattern_set_add(set, "canonicalize");
  ck_assert_msg(is_added, "%s", take_diagnostics());
  return set;
}

// Takes over the set.
static bool drive(tn_op *module, tn_pattern_set *set, tn_greedy_options options) {
  options.size = sizeof options;
  tn_rewriter *rewriter = tn_rewriter_create(tn_op_context(module));
  bool succeeded = tn_rewrite_greedily(rewriter, module, set, &options);
  tn_rewriter_destroy(rewriter);
  if (set)
    tn_pattern_set_destroy(set);
  ck_assert_msg(!succeeded || tn_verify(module), "%s", take_diagnostics());
  return succeeded;
}

// ---- Expressions

static const char chain[] = "func.func @f(%x: i32) -> i32 {\n"
                            "  %c = arith.constant 8 : i32\n"
                            "  %a = arith.muli %x, %c : i32\n"
                            "  %b = arith.muli %a, %c : i32\n"
                            "  return %b : i32\n}";

TEST(expressions_have_their_values) {
  static const char *const truths[] = {
      "1 + 2 * 3 == 7 && (1 | 2 & 3 ^ 1) == 3 && 1 << 2 + 1 == 8",
      "-C / 3 == -3 && mod(-C, 3) == 1 && mod(C, -3) == -1 && -C >> 200 == -1",
      "C << 100 >> 100 == C && abs(-C) == max(C, 1) && min(C, 0x7) == 7 && ~C == -9",
      "unsigned_max(C) == 0xffffffff && signed_min(%x) == -signed_max(%x) - 1",
      "fits_signed(-128, i8) && !fits_signed(128, i8) && fits_unsigned(255, i8)",
      "!fits_unsigned(-1, i200) && fits_signed(1 << 126, i200)",
      "log2(C + 1) == 3 && trailing_zeros(C << 64) == 67 && count_ones(C - 1) == 3",
      "typeof(%x) == integer(32) && with_element(`vector<2xf32>`, C) == `vector<2xi32>`",
      "is_integer(%x) && !is_float(%x) && is_index(index) && !is_scalar(`tensor<?xi1>`)",
      "if(C > 0, 1, C / 0) && (C > 0 || C / 0) && -0.0 != 0.0 && \"a\" == `\"a\"`",
      "`255 : ui8` == 255 && `255 : i8` == -1 && `-1 : i300` == -1 && `0 : i0` == 0",
      "!is_constant(%x) && has_one_use(%x) && !is_unused(%r) && %x != %r",
  };
  static const char *const without_value[] = {"C / 0 == 0 || 1", "C << 127 != 0", "C << -1 != 0",
                                              "log2(C - 8) != 1", "(C << 64) * (C << 64) != 0"};
  for (size_t i = 0; i < TN_COUNT(truths) + TN_COUNT(without_value); i++) {
    const char *condition = i < TN_COUNT(truths) ? truths[i] : without_value[i - TN_COUNT(truths)];
    tn_rules_def rules = {
        TN_RULES_SIZES, .text = formatted("rule r { match %%r = arith.muli(%%x, const C) where %s "
                                          "apply %%r = %%x }",
                                          condition)};
    tn_op *module = read_module(test_context(), chain);
    ck_assert(drive(module, set_of(tn_op_context(module), &rules), (tn_greedy_options){0}));
    ck_assert_msg(!strstr(written(module, 0), "muli") == (i < TN_COUNT(truths)), "%s", condition);
  }
}

// ---- The decision tree

static const char *const op_names[] = {"addi", "muli", "subi", "xori"};
static const int numbers[] = {3, -3, 253, 7};

static const char *random_pattern(uint64_t *seed, unsigned depth, bool is_root) {
  static const char *const leaves[] = {"%a", "%b", "_", "const C", "%a: i8", "%c: i16"};
  static const char *const flags[] = {"", "", " {overflowFlags = nsw}",
                                      " {overflowFlags lacks nsw}"};
  if (!is_root && (!depth || pick(seed, 3)))
    return pick(seed, 3) ? leaves[pick(seed, TN_COUNT(leaves))]
                         : formatted("const %d", numbers[pick(seed, TN_COUNT(numbers))]);
  unsigned op = pick(seed, TN_COUNT(op_names));
  const char *left = random_pattern(seed, depth - 1, false);
  const char *right = random_pattern(seed, depth - 1, false);
  if (strstr(left, "i8") && strstr(right, "i16"))
    right = "_";
  if (strstr(left, "i16") && strstr(right, "i8"))
    left = "_";
  return formatted("arith.%s(%s, %s)%s", op_names[op], left, right,
                   op < 3 ? flags[pick(seed, TN_COUNT(flags))] : "");
}

static const char *random_arithmetic(uint64_t *seed, const char *type) {
  const char *text = formatted("func.func @%s(%%v0: %s, %%v1: %s) {\n", type, type, type);
  for (unsigned i = 2; i < 40; i++) {
    unsigned op = pick(seed, TN_COUNT(op_names)), left = pick(seed, i), right = pick(seed, i);
    if (i < 2 + TN_COUNT(numbers))
      text = formatted("%s%%v%u = arith.constant %d : %s\n", text, i, numbers[i - 2], type);
    else
      text = formatted("%s%%v%u = arith.%s %%v%u, %%v%u %s : %s\n\"t.use\"(%%v%u) : (%s) -> ()\n",
                       text, i, op_names[op], left, right % (i % 2 ? 6 : i),
                       op < 3 && i % 3 == 0 ? "overflow<nsw>" : "", type, i, type);
  }
  return formatted("%sreturn }\n", text);
}

// `explain` tries each rule without the tree, so it must find none that the driver has missed.
TEST_LOOP(the_tree_finds_every_rule_that_matches, 30) {
  uint64_t seed = (uint64_t)_i;
  const char *text = "";
  for (unsigned i = 0; i < 12 + 4 * (unsigned)_i; i++) {
    const char *pattern = random_pattern(&seed, 3, true);
    const char *condition = strstr(pattern, "const C") && i % 2 ? "where C == -3" : "";
    text = formatted("%srule r%u { match %%r = %s %s apply %%r = t.hit() }\n", text, i, pattern,
                     condition);
  }
  const char *narrow = random_arithmetic(&seed, "i8");
  tn_op *module =
      read_module(test_context(), formatted("%s%s", narrow, random_arithmetic(&seed, "i16")));
  tn_rules_def rules = {TN_RULES_SIZES, .text = text};
  tn_pattern_set *set = set_of(tn_op_context(module), &rules);
  ck_assert(tn_pattern_set_explain(set, "*"));
  ck_assert(drive(module, set, (tn_greedy_options){.is_bottom_up = true}));
  assert_contains(written(module, 0), "t.hit");
  ck_assert_ptr_null(strstr(take_diagnostics(), "it applies"));
}

// ---- Programs keep their meaning

enum { BLOCK_COUNT = 12 };

static const char *random_operand(uint64_t *seed) {
  static const char *const operands[] = {"%x", "%y", "%one", "%a#", "%b#"};
  return operands[pick(seed, TN_COUNT(operands))];
}

// Few shapes of block, so that many are alike; `#` stands for the block's number.
static const char *random_block(uint64_t *seed, unsigned number) {
  unsigned first = number + 1 + pick(seed, BLOCK_COUNT - number);
  unsigned second = BLOCK_COUNT - pick(seed, 2) * (number + 1 < BLOCK_COUNT);
  const char *operand = random_operand(seed), *passed = random_operand(seed);
  const char *end =
      pick(seed, 2)
          ? formatted("cf.br ^b%u(%%s#, %s : i8, i8)", second, passed)
          : formatted("%%c# = arith.cmpi slt, %%s#, %s : i8\n"
                      "cf.cond_br %%c#, ^b%u(%%s#, %%b# : i8, i8), ^b%u(%%a#, %%y : i8, i8)",
                      passed, first, second);
  const char *text = formatted("^b#(%%a#: i8, %%b#: i8):\n%%s# = arith.%s %%a#, %s : i8\n%s\n",
                               op_names[pick(seed, 2)], operand, end);
  for (const char *mark; (mark = strchr(text, '#'));)
    text = formatted("%.*s%u%s", (int)(mark - text), text, number, mark + 1);
  return text;
}

// What the function returns, as the text that is left when it is called with constants.
static const char *results_of(const char *function) {
  const char *calls = "";
  for (int i = 0; i < 6; i++)
    calls = formatted("%sfunc.func @call%d() -> i8 {\n%%x = arith.constant %d : i8\n"
                      "%%y = arith.constant %d : i8\n%%r = call @f(%%x, %%y) : (i8, i8) -> i8\n"
                      "return %%r : i8 }\n",
                      calls, i, 41 * i - 100, 7 - i * i);
  const char *result = after_pipeline(formatted("%s%s", function, calls),
                                      "builtin.module(inline{default-pipeline=},sccp,symbol-dce,"
                                      "canonicalize{max-iterations=-1})");
  ck_assert_msg(result && !strstr(result, "^bb"), "%s", result);
  return result;
}

TEST_LOOP(simplifying_keeps_results_and_reaches_a_fixed_point, 60) {
  uint64_t seed = (uint64_t)_i;
  const char *text = "func.func private @f(%x: i8, %y: i8) -> i8 {\n%one = arith.constant 1 : i8\n"
                     "%c = arith.cmpi ult, %x, %y : i8\n"
                     "cf.cond_br %c, ^b0(%x, %y : i8, i8), ^b1(%y, %one : i8, i8)\n";
  for (unsigned i = 0; i < BLOCK_COUNT; i++)
    text = formatted("%s%s", text, random_block(&seed, i));
  text = formatted("%s^b%d(%%r: i8, %%unused: i8):\nreturn %%r : i8 }\n", text, BLOCK_COUNT);
  tn_op *module = read_module(test_context(), text);
  tn_op *function = tn_walk_next(module, module);
  tn_greedy_options options = {.regions = TN_SIMPLIFY_AGGRESSIVE, .is_bottom_up = _i % 3 == 0};
  const char *results[2];
  for (size_t i = 0; i < TN_COUNT(results); i++) {
    ck_assert(drive(function, _i % 2 ? set_of(tn_op_context(module), NULL) : NULL, options));
    results[i] = written(function, 0);
  }
  ck_assert_str_eq(results[0], results[1]);
  ck_assert_str_eq(results_of(results[0]), results_of(text));
}

// ---- Patterns in C, counts and observers

static bool claim_success(tn_rewriter *rewriter, tn_op *op, const void *data) {
  if (data)
    tn_set_attr(rewriter, op, "t.mark", tn_unit_attr(tn_op_context(op)));
  return !data;
}

TEST_LOOP(a_pattern_that_misreports_its_edits_is_named, 2) {
  const tn_pattern_def patterns[] = {TN_PATTERN("liar", .root = "arith.muli",
                                                .rewrite = claim_success,
                                                .data = _i ? "edits" : NULL),
                                     {0}};
  tn_rules_def rules = {TN_RULES_SIZES,
                        .patterns = (const tn_pattern_def *const[]){patterns, NULL}};
  tn_op *module = read_module(test_context(), chain);
  ck_assert(!drive(module, set_of(tn_op_context(module), &rules), (tn_greedy_options){0}));
  assert_contains(take_diagnostics(), _i ? "'liar', which made an edit but returned false"
                                         : "'liar', which returned true without an edit");
}

static const tn_rules_def shift = {
    TN_RULES_SIZES, .file = "shift.rules",
    .text = "rule shift { match %r = arith.muli(%x, const 8) apply %r = arith.shli(%x, const 3) }"};

static void note_hits(const tn_pattern *pattern, uint64_t hits, void *text) {
  *(const char **)text =
      formatted("%s%s=%d", *(const char **)text, tn_pattern_name(pattern), (int)hits);
}

TEST(hits_are_handed_over_once) {
  tn_op *module = read_module(test_context(), chain);
  tn_pattern_set *set = set_of(tn_op_context(module), &shift);
  tn_rewriter *rewriter = tn_rewriter_create(tn_op_context(module));
  ck_assert(tn_rewrite_greedily(rewriter, module, set, NULL));
  const char *hits = "";
  tn_pattern_set_take_hits(set, note_hits, (void *)&hits);
  tn_pattern_set_take_hits(set, note_hits, (void *)&hits);
  ck_assert_str_eq(hits, "shift=2");
  tn_rewriter_destroy(rewriter);
  tn_pattern_set_destroy(set);
}

typedef struct watcher {
  int allowed;
  const char *events;
} watcher;

static void note_rewrite(const tn_rewrite_event *event, void *data) {
  watcher *self = data;
  self->allowed--;
  self->events = formatted("%s%s %s;", self->events, event->name, tn_op_name(event->op));
}

static bool allows_more(void *data) { return ((watcher *)data)->allowed > 0; }

TEST_LOOP(an_observer_can_stop_after_any_rewrite, 4) {
  static const char *const expected[] = {
      "", "shift arith.muli;", "shift arith.muli;shift arith.muli;",
      "shift arith.muli;shift arith.muli;erase-dead arith.constant;"};
  tn_op *module = read_module(test_context(), chain);
  watcher self = {_i, ""};
  tn_rewrite_observer observer = {sizeof observer, note_rewrite, allows_more, &self};
  tn_context_set_rewrite_observer(tn_op_context(module), &observer);
  ck_assert(drive(module, set_of(tn_op_context(module), &shift), (tn_greedy_options){0}));
  ck_assert_str_eq(self.events, expected[_i]);
  ck_assert_int_eq(strstr(written(module, 0), "muli") != NULL, _i < 2);
}

TEST(a_rule_that_grows_without_end_is_stopped) {
  tn_rules_def rules = {TN_RULES_SIZES, .file = "grow.rules",
                        .text = "rule grow { match %r = arith.muli(%a, %b) "
                                "apply %r = arith.muli(arith.muli(%a, %b), arith.muli(%b, %a)) }"};
  tn_op *module = read_module(test_context(), chain);
  ck_assert(!drive(module, set_of(tn_op_context(module), &rules), (tn_greedy_options){0}));
  assert_contains(take_diagnostics(), "endless loop by 'grow' (grow.rules)");
}

// The change is five levels above the root, and comes after the root's first visit.
TEST(a_deep_rule_sees_a_distant_change) {
  tn_rules_def rules = {
      TN_RULES_SIZES,
      .text =
          "rule deep { match %r = math.sin(math.cos(math.cos(math.cos(math.cos(math.exp(%x)))))) "
          "apply %r = %x } rule first { match %r = math.log(%x) apply %r = math.exp(%x) }"};
  const char *text = "func.func @f(%x: f32) -> f32 {\n%v0 = math.log %x : f32\n";
  for (int i = 1; i <= 5; i++)
    text = formatted("%s%%v%d = math.%s %%v%d : f32\n", text, i, i < 5 ? "cos" : "sin", i - 1);
  tn_op *module = read_module(test_context(), formatted("%sreturn %%v5 : f32 }", text));
  ck_assert(drive(module, set_of(tn_op_context(module), &rules),
                  (tn_greedy_options){.is_bottom_up = true}));
  assert_contains(written(module, 0), "return %arg0");
}
