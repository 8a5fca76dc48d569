// The legalizer's choice of routes, its undoing of them, and its conversion of types.
#include "testing.h"

typedef struct conversion {
  tn_context *context;
  tn_rules_def rules;
  tn_legalizer *legalizer;
} conversion;

static void start(conversion *self, const tn_target_def *target, const char *rules,
                  const tn_pattern_def *const *patterns) {
  self->context = test_context();
  self->rules = (tn_rules_def){TN_RULES_SIZES, .name = "test", .text = rules, .file = "test.rules",
                               .patterns = patterns};
  tn_pattern_set *set = tn_pattern_set_create(self->context);
  ck_assert_msg(tn_pattern_set_add_rules(set, &self->rules), "%s", take_diagnostics());
  self->legalizer = tn_legalizer_create(self->context, target, set);
}

// The text afterwards, which starts with `!` if the conversion failed. It ends the legalizer.
static const char *convert(conversion *self, const char *source, uint32_t flags) {
  tn_op *module = read_module(self->context, source);
  tn_rewriter *rewriter = tn_rewriter_create(self->context);
  bool has_worked = tn_legalize(self->legalizer, rewriter, module, flags);
  tn_rewriter_destroy(rewriter);
  tn_legalizer_destroy(self->legalizer);
  ck_assert_msg(tn_verify(module), "%s", take_diagnostics());
  return formatted("%s%s", has_worked ? "" : "!", written(module, TN_WRITE_LOCATIONS));
}

static bool keep_text(tn_string text, void *kept) {
  *(const char **)kept = formatted("%.*s", TN_STRING_ARGS(text));
  return true;
}

// ---- Routes

static const tn_target_def only_xor = {
    sizeof(tn_target_def), "xor",
    .legality = (const tn_legality_def[]){
        {"func arith.xori", .legality = TN_LEGAL}, {"arith", .legality = TN_ILLEGAL}, {0}}};

static const char one_addition[] = "func.func @f(%a: i1, %b: i1) -> i1 {\n"
                                   "  %r = arith.addi %a, %b : i1\n"
                                   "  return %r : i1\n}";

#define RULE(head, from, to)                                                                       \
  "rule " head " { match %r = arith." from "(%a, %b) apply %r = arith." to " }\n"

static const char *const cycle[] = {
    RULE("p1", "addi", "xori(%a, %b)"),
    RULE("p2 priority 5", "addi", "subi(%b, %a)"),
    RULE("p3", "subi", "addi(%a, %b)"),
};

TEST_LOOP(a_cycle_gets_its_true_depths_in_any_order, 6) {
  int first = _i / 2, second = (first + 1 + _i % 2) % 3;
  conversion self;
  start(&self, &only_xor,
        formatted("%s%s%s", cycle[first], cycle[second], cycle[3 - first - second]), NULL);
  const char *graph = NULL;
  tn_legalizer_explain(self.legalizer, false, keep_text, (void *)&graph);
  assert_contains(graph, "arith.addi: depth 1\n  depth 1, priority 0: rule 'p1'");
  assert_contains(graph, "  depth 3, priority 5: rule 'p2'");
  assert_contains(graph, "arith.subi: depth 2\n");
  assert_contains(convert(&self, one_addition, TN_LEGALIZE_FULL), "arith.xori %arg0, %arg1");
}

TEST(a_shallow_route_beats_a_deeper_one_of_higher_priority) {
  conversion self;
  start(&self, &only_xor,
        RULE("deep priority 9", "addi", "subi(%b, %a)") RULE("on", "subi", "xori(%a, %b)")
            RULE("shallow", "addi", "xori(%a, %b)"),
        NULL);
  assert_contains(convert(&self, one_addition, TN_LEGALIZE_FULL), "arith.xori %arg0, %arg1");
}

TEST(a_route_that_fails_is_undone_and_the_next_is_tried) {
  conversion self;
  start(
      &self, &only_xor,
      RULE("first priority 1", "addi", "subi(%a, %b)")
          RULE("second", "addi", "ori(%b, %a)") "rule wide { match %r = arith.subi(%a: i64, %b) apply %r = arith.xori(%a, %b) }\n" RULE(
              "on", "ori", "xori(%a, %b)"),
      NULL);
  const char *text = convert(&self, one_addition, TN_LEGALIZE_FULL);
  assert_contains(text, "%0 = arith.xori %arg1, %arg0");
  ck_assert_ptr_null(strstr(text, "subi"));
}

// ---- Undoing, with a pattern that makes every kind of edit

static uint64_t seed;

static void edit_at_random(tn_rewriter *rewriter, tn_op *op) {
  tn_block *block = tn_op_block(op);
  tn_region *region = tn_block_region(block);
  tn_type wide = tn_integer_type(tn_op_context(op), 64);
  tn_op *first = tn_block_first_op(block), *last = tn_block_last_op(block);
  tn_insert_before(rewriter, op);
  switch (next_random(&seed) % 10) {
  case 0:
    tn_split_block(rewriter, op);
    break;
  case 1:
    tn_clone(rewriter, last, NULL);
    break;
  case 2:
    tn_move(rewriter, first);
    break;
  case 3:
    tn_set_operands(rewriter, op,
                    TN_VALUES(tn_add_argument(rewriter, block, wide, NULL), tn_op_operand(op, 0)));
    break;
  case 4:
    tn_set_attr(rewriter, first, "edited", tn_type_attr(wide));
    tn_set_location(rewriter, last, NULL);
    break;
  case 5:
    tn_set_type(rewriter, tn_op_operand(op, 0), wide);
    break;
  case 6:
    tn_move_block(rewriter, tn_region_last_block(region), region, tn_region_first_block(region));
    break;
  case 7:
    if (last != op && !tn_op_has_uses(last))
      tn_erase(rewriter, last);
    break;
  case 8:
    if (tn_block_arguments(block).count) {
      bool *erase = tn_allocate(tn_block_arguments(block).count, sizeof(bool));
      tn_replace_uses(rewriter, tn_block_arguments(block).items[0],
                      TN_CREATE_VALUE(rewriter, "t.new", .results = TN_TYPES(wide)));
      erase[0] = true;
      tn_erase_arguments(rewriter, block, erase);
      tn_free(erase);
    }
    break;
  default:
    if (tn_op_successors(last).count)
      tn_set_successor(rewriter, last, 0, tn_create_block(rewriter, region, NULL, TN_TYPES(wide)));
  }
}

static bool scramble(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  for (int i = 0; i < 6; i++)
    edit_at_random(rewriter, op);
  if (next_random(&seed) % 2)
    return false;
  tn_replace(rewriter, op,
             TN_VALUES(TN_CREATE_VALUE(rewriter, "t.new",
                                       .results = TN_TYPES(tn_value_type(tn_op_result(op, 0))))));
  return true;
}

TEST_LOOP(a_failed_conversion_leaves_the_text_unchanged, 150) {
  static const char source[] = "\"t.f\"() ({\n^bb0(%a: i8, %b: i8):\n"
                               "  %0 = \"x.old\"(%a) : (i8) -> i8\n"
                               "  %1 = \"x.old\"(%0) : (i8) -> i8\n"
                               "  \"t.jump\"(%1, %b)[^next] : (i8, i8) -> ()\n^next(%c: i8):\n"
                               "  %2 = \"x.old\"(%c) : (i8) -> i8\n"
                               "  \"t.end\"(%2) ({\"t.use\"(%0) : (i8) -> ()}) : (i8) -> ()\n"
                               "}) : () -> ()\n\"x.stuck\"() : () -> ()";
  static const tn_pattern_def patterns[] = {
      TN_PATTERN("scramble", .root = "x.old", .generates = "*", .rewrite = scramble), {0}};
  const tn_target_def target = {
      sizeof target, "t", .legality = (const tn_legality_def[]){{"t", .legality = TN_LEGAL}, {0}}};
  seed = (uint64_t)_i;
  conversion self;
  start(&self, &target, NULL, (const tn_pattern_def *const[]){patterns, NULL});
  const char *before = written(read_module(self.context, source), TN_WRITE_LOCATIONS);
  ck_assert_str_eq(convert(&self, source, TN_LEGALIZE_FULL), formatted("!%s", before));
  assert_contains(take_diagnostics(), "failed to legalize operation 'x.stuck'");
}

// ---- Types: a tuple becomes its members

static bool flatten(tn_rewriter *rewriter, tn_type type, tn_type_list *converted) {
  (void)rewriter;
  tn_types members =
      tn_type_kind_of(type) == TN_TYPE_TUPLE ? tn_tuple_type_members(type) : (tn_types){&type, 1};
  TN_FOR_EACH (member, members)
    TN_PUSH(*converted, *member);
  return tn_type_kind_of(type) != TN_TYPE_NONE;
}

static tn_legality has_flat_types(tn_rewriter *rewriter, const tn_op *op, const void *data) {
  (void)data;
  return tn_has_legal_types(rewriter, op) ? TN_LEGAL : TN_ILLEGAL;
}

static bool flatten_op(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (tn_op_is(op, "func.func"))
    return tn_convert_signature(rewriter, op);
  tn_types results = {0};
  if (tn_op_results(op).count)
    tn_converted_types(rewriter, TN_TYPES(tn_value_type(tn_op_result(op, 0))), &results);
  tn_op *flat =
      TN_CREATE(rewriter, tn_op_name(op),
                .operands = tn_converted_values(rewriter, tn_op_operands(op)), .results = results);
  tn_replace_converted(rewriter, op, tn_op_results(flat));
  return true;
}

static bool bridge(tn_rewriter *rewriter, tn_values inputs, tn_types types, tn_value **results) {
  if (!inputs.count)
    return false;
  tn_op *made = TN_CREATE(rewriter, types.count == 1 ? "t.pack" : "t.unpack", .operands = inputs,
                          .results = types);
  for (size_t i = 0; i < types.count; i++)
    results[i] = tn_op_result(made, i);
  return true;
}

static const char *flattened(const char *source, tn_materializer materializer,
                             const char *generates) {
  const tn_pattern_def patterns[] = {TN_PATTERN("flatten", .root = "func.func func.return t.flat",
                                                .generates = generates, .rewrite = flatten_op),
                                     {0}};
  const tn_legality_def legality[] = {{"func t.flat", .decide = has_flat_types}, {0}};
  tn_target_def target = {sizeof target, "flat",       legality, flatten,
                          materializer,  materializer, NULL};
  conversion self;
  start(&self, &target, NULL, (const tn_pattern_def *const[]){patterns, NULL});
  const char *text = convert(&self, source, TN_LEGALIZE_PARTIAL);
  tn_op *module = read_module(test_context(), text + (*text == '!'));
  return written(module, 0);
}

static const char pairs[] =
    "func.func @f(%a: tuple<i1, i8> {t.note}, %none: tuple<>) -> tuple<i1, i8> {\n"
    "  %0 = \"t.flat\"(%a, %none) : (tuple<i1, i8>, tuple<>) -> tuple<i1, i8>\n"
    "  %1 = \"t.other\"(%0) : (tuple<i1, i8>) -> tuple<i1, i8>\n"
    "  return %1 : tuple<i1, i8>\n}";

TEST(types_convert_to_none_one_or_many_and_casts_join_what_is_left) {
  assert_contains(
      flattened(pairs, NULL, "func.return t.flat"),
      "  func.func @f(%arg0: i1 {t.note}, %arg1: i8 {t.note}) -> (i1, i8) {\n"
      "    %0:2 = \"t.flat\"(%arg0, %arg1) : (i1, i8) -> (i1, i8)\n"
      "    %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i1, i8 to tuple<i1, i8>\n"
      "    %2 = \"t.other\"(%1) : (tuple<i1, i8>) -> tuple<i1, i8>\n"
      "    %3:2 = builtin.unrealized_conversion_cast %2 : tuple<i1, i8> to i1, i8\n"
      "    return %3#0, %3#1 : i1, i8\n");
}

TEST(materializers_replace_the_casts_that_stay) {
  const char *text = flattened(pairs, bridge, "func t");
  assert_contains(text, "%1 = \"t.pack\"(%0#0, %0#1)");
  assert_contains(text, "%3:2 = \"t.unpack\"(%2)");
}

TEST(a_materializer_that_fails_names_the_user_and_undoes_all) {
  assert_contains(
      flattened("func.func @f(%a: tuple<>) {\n \"t.other\"(%a) : (tuple<>) -> ()\n return\n}",
                bridge, "*"),
      "@f(%arg0: tuple<>)");
  const char *errors = take_diagnostics();
  assert_contains(errors, "cannot make a value of type 'tuple<>' from nothing");
  assert_contains(errors, "'t.other' op still needs that value");
}

TEST(a_type_that_cannot_be_converted_is_named) {
  flattened("%0 = \"t.flat\"() : () -> none", NULL, "*");
  assert_contains(take_diagnostics(),
                  "'t.flat' has the type 'none', which the target cannot convert");
}

TEST(what_a_pattern_generates_is_checked) {
  flattened(pairs, NULL, "func.return");
  assert_contains(take_diagnostics(),
                  "the pattern 'flatten' made 't.flat', which its `generates` does not name");
}
