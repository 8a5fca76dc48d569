// What is said about rules that are ill-formed, wrong or useless. In each text, `@` marks the place
// that the first report must point at.
#include "testing.h"

typedef struct example {
  const char *text, *message;
} example;

// Returns the verdict, having checked the first report.
static bool check_example(const example *self, const char *severity) {
  const char *mark = strchr(self->text, '@');
  int column = (int)(mark - self->text);
  const char *text = formatted("%.*s%s", column, self->text, mark + 1);
  bool is_right =
      tn_check_rules(test_context(), &(tn_rules_def){TN_RULES_SIZES, .text = text, .file = "t"});
  const char *reports = take_diagnostics();
  const char *first = formatted("%.*s", (int)strcspn(reports, "\n"), reports);
  assert_contains(first, formatted("t:1:%d: %s: ", column + 1, severity));
  assert_contains(first, self->message);
  return is_right;
}

#define RULE(match, apply) "rule r { match " match " apply " apply " }"
#define SUM "%r = arith.addi(%a, %b)"
#define NEGATED "fragment f(%x) -> %r { match %r = arith.subi(const 0, %x) } "

static const example ill_formed[] = {
    // Shape
    {"@rul r {}", "expected 'rule', 'fragment' or 'use'"},
    {"rule @{", "expected a name"},
    {"rule\xC2\xA0r {@\x1B[0m", "the byte 0x1B"},
    {"rule r priority @high {", "expected a priority"},
    {"rule r { @apply %r = %a }", "expected 'match'"},
    {"rule r { match @apply %r = %a }", "expected a statement"},
    {"rule r { match " SUM " @}", "expected 'apply'"},
    {"rule r { match " SUM " apply %r = %a@", "before the end of the file"},
    {RULE(SUM, "%r = %a") " rule @r {", "there is already a rule 'r'"},
    {RULE("%r = arith.addi(%a, @3)", "%r = %a"), "expected a value, 'const' and a number"},
    {RULE("%r = @arith.adi(%a, %b)", "%r = %a"), "arith.addi"},
    {RULE("%r = @arith.addi(%a)", "%r = %a"), "has 2 operands, but the rule gives it 1"},
    {RULE(SUM, "%r = @arith.addi(%a, %b, %b)"), "has 2 operands, but the rule gives it 3"},
    {RULE("%r, %s = @arith.addi(%a, %b)", "%r = %a"), "has 1 result, but the rule gives it 2"},
    {RULE("%r = @scf.if(%c)", "%r = %c"), "needs a pattern in C"},
    {RULE(SUM " @or " SUM, "%r = %a"), "only a fragment has alternatives"},
    {RULE(SUM, "%r, %s = @const 1"), "this is one value"},
    {RULE(SUM, "%r = const @`1"), "not closed"},
    {RULE(SUM, "%r = const @0x100000000000000000000000000000000"), "up to 127 bits"},

    // The root
    {RULE(SUM " %s = @arith.muli(%a, %b)", "%r = %a"), "a match has one root"},
    {RULE("%r = @arith.addi(%s, %b) %s = arith.addi(%r, %b)", "%r = %b"), "cycle"},
    {RULE("%r = arith.addi(@%r, %b)", "%r = %b"), "from itself"},
    {RULE("%r = @const 1", "%r = const 2"), "the root must be an op"},
    {RULE("%r = @%a", "%r = %a"), "belongs in 'apply'"},
    {RULE("%l, @%h = arith.mulsi_extended(%a, %b)", "%l = %a"), "must define it again"},
    {RULE(SUM " %a = arith.subi(%c, %b) %c = arith.subi(@%a, %b)", "%r = %b"), "from itself"},
    {RULE(SUM " %c = @arith.subi(%d, %b) %d = arith.subi(%c, %b)", "%r = %b"), "no operands lead"},

    // Names
    {RULE(SUM " %a = arith.subi(%b, %b) @%a = arith.xori(%b, %b)", "%r = %b"), "defined twice"},
    {RULE(SUM " %a = arith.subi(%b, %b) @%a = const 1", "%r = %b"), "defined twice"},
    {RULE(SUM, "%r = %a @%r = %b"), "defined twice in 'apply'"},
    {RULE(SUM, "%r = @%c"), "neither matched nor defined"},
    {RULE(SUM, "@%a = const 1 %r = %a"), "is not a result of the root"},
    {RULE(SUM " %a = arith.subi(%b, %b)", "@%a = %b %r = %a"), "is not a result of the root"},
    {RULE(SUM, "%r = arith.addi(@%r, %a)"), "from itself"},
    {RULE(SUM, "%r = arith.addi(%t, %a) %t = arith.addi(%u, %a) %u = arith.addi(@%t, %a)"),
     "from itself"},
    {RULE(SUM, "%r = %a @%t = arith.addi(%a, %b)"), "nothing uses '%t'"},
    {RULE(SUM, "%r = arith.addi(%a, @_)"), "can only be matched"},
    {RULE(SUM, "%r = const @C"), "nothing in 'match' binds 'C'"},

    // Types
    {RULE("%r: @i32 = arith.addi(%a: i64, %b)", "%r = %a"), "both 'i32' and 'i64'"},
    {RULE("%r = arith.addi(%a: i32, %b)", "%r: @i64 = arith.subi(%a, %b)"), "both"},
    {RULE("%r = arith.addf(@%a: i32, %b)", "%r = %a"), "but this is 'i32'"},
    {RULE("%r = arith.addi(%a: @i32x, %b)", "%r = %a"), "no type or enum case 'i32x'"},
    {RULE("%r = arith.addi(%a: @`vector<`, %b)", "%r = %a"), "expected"},
    {RULE("%r = arith.addi(%a: @3, %b)", "%r = %a"), "expected a type"},
    {RULE(SUM, "%r = arith.trunci(@arith.extsi(%a))"), "nothing implies the type"},
    {RULE(SUM, "%r = arith.extsi(@const 1)"), "nothing implies the type"},
    {RULE(SUM, "%t = %a %r: typeof(@%t) = arith.subi(%t, %b)"), "is not matched"},
    {RULE(SUM, "%r = arith.subi(%a: @i32, %b)"), "belongs in 'match'"},
    {RULE("%r = memref.load(%m, %i...)", "%r: typeof(@%i) = const 0"), "needs a type or one value"},

    // Packs and groups
    {RULE("%r = memref.load(%m, @%i..., %j)", "%r = const 0"), "must come last"},
    {RULE("@%r... = memref.load(%m)", "%r = const 0"), "a result cannot be a pack"},
    {RULE("%r = memref.load(%m, @%m...)", "%r = const 0"), "both as a pack and as one value"},
    {RULE("%r = memref.load(%m, %i...)", "%r = memref.load(%m, @%i)"), "is a pack"},
    {RULE("%r = memref.load(%m, @%i...: index)", "%r = const 0"), "only a single value"},
    {RULE("%r = @memref.alloc(%n)", "%r = const 0"), "has 2 operand groups"},
    {RULE("%r = arith.addi(@[%a, %c], %b)", "%r = %a"), "cannot have 2 values"},
    {RULE("%r = memref.alloc([@[%n]], [])", "%r = const 0"), "do not nest"},

    // Erasing
    {RULE("@erase", "erase"), "belongs in 'apply'"},
    {RULE(SUM, "@erase"), "the root has the result '%r'"},
    {RULE("memref.dealloc(%m)", "@erase memref.dealloc(%m)"), "must stand alone"},

    // Attributes and flags
    {RULE(SUM " {@overflowFlag = F}", "%r = %a"), "did you mean 'overflowFlags'?"},
    {RULE(SUM " {overflowFlags has @nsv}", "%r = %a"), "did you mean 'nsw'?"},
    {RULE(SUM " {overflowFlags has nsw, @overflowFlags has nuw}", "%r = %a"), "given twice"},
    {RULE(SUM " {overflowFlags = @64}", "%r = %a"), "'overflowFlags' must be"},
    {RULE(SUM, "%r = arith.subi(%a, %b) {@overflowFlags has nsw}"), "belong in 'match'"},
    {RULE(SUM, "%r = arith.subi(%a, %b) {overflowFlags = @%a}"), "this is a value"},
    {RULE("%r = arith.cmpi(%a, %b) {@predicate has eq}", "%r = const 0"), "not a set of flags"},
    {RULE(SUM, "%r = @arith.cmpi(%a, %b)"), "needs the attribute 'predicate'"},

    // Expressions
    {RULE(SUM " where @is_powr_of_2(1)", "%r = %a"), "did you mean 'is_power_of_2'?"},
    {RULE(SUM " where @log2(1, 2)", "%r = %a"), "takes 1 argument"},
    {RULE(SUM " where @%a + 1 > 0", "%r = %a"), "needs an integer"},
    {RULE(SUM " where has_one_use(@3)", "%r = %a"), "needs one value"},
    {RULE(SUM " where @%a", "%r = %a"), "this is a value"},
    {RULE(SUM " where @1 > 2", "%r = %a"), "never true"},
    {RULE(SUM, "%r = const @1 / 0"), "has no value"},
    {"use @canonicalise/arith", "did you mean 'canonicalize/arith'?"},

    // Fragments
    {"fragment f(@3) {", "a parameter is"},
    {"fragment f(%x, @%x) {", "already a parameter"},
    {"fragment f(%x) -> @%x {", "already a parameter"},
    {"fragment f(%a) -> %r { match " SUM " or %s = @arith.subi(%a, %a) }", "must define '%r'"},
    {"fragment f(%a) -> %r { match " SUM " @%a = const 1 }", "is a parameter"},
    {"fragment f(%a) -> %r { match %r = @f(%a) }", "not a fragment that is defined above"},
    {NEGATED RULE(SUM, "%r = @f(%a)"), "can only be matched"},
    {NEGATED RULE("%r = f(%a@, %b)", "%r = %a"), "has 1 parameters"},
    {NEGATED RULE("%r = f(@%a...)", "%r = const 0"), "stands for one value"},
    {NEGATED RULE("%r, %s = @f(%a)", "%r = %a"), "has 1 results"},
    {"fragment f(%a, %c) -> %r { match " SUM " } " RULE("%r = f(%a, @%z)", "%r = %z"),
     "nothing binds it"},
    {"fragment f(%a) -> %r { match " SUM
     " or %r = arith.subi(%a, _) or %r = arith.divsi(%a, _) } " RULE("%r = @f(f(f(f(%a))))",
                                                                     "%r = %a"),
     "more than 64 combinations"},
};

TEST_LOOP(ill_formed_rules_are_errors_at_the_fault, TN_COUNT(ill_formed)) {
  ck_assert(!check_example(&ill_formed[_i], "error"));
}

TEST_LOOP(deep_nesting_is_refused, 4) {
  static const char *const openers[] = {"arith.negf(", "[", "(", "1 + "};
  const char *text = _i < 2 ? "rule r { match %r = " : "rule r { match " SUM " where ";
  const char *run = openers[_i];
  for (int i = 0; i < 14; i++)
    run = formatted("%s%s", run, run);
  ck_assert(!tn_check_rules(test_context(),
                            &(tn_rules_def){TN_RULES_SIZES, .text = formatted("%s%s", text, run)}));
  assert_contains(take_diagnostics(), "nested more than 100 deep");
}

#define MARKED(match, apply) "rule @r { match " match " apply " apply " }"

static const example wrong[] = {
    {MARKED("%r = arith.divsi(%x, const 2)", "%r = arith.shrsi(%x, const 1)"), "%x = -1 : i32"},
    // Only one constant, at one width, shows it.
    {MARKED("%r = arith.addi(%x, const C) where C == 1000003", "%r = %x"), "C = 1000003"},
    {MARKED("%r = arith.divsi(%x, const C) where C == 1", "%r = const 0"), "counterexample"},
    {MARKED("%r = arith.addi(%x, const 1) where width(%x) == 24", "%r = %x"), ": i24"},
    {MARKED("%r = arith.trunci(arith.extui(%x))", "%r = arith.extsi(%x)"), "counterexample"},
    {MARKED("%r = arith.cmpi(%a, %b) {predicate = P}", "%r = arith.cmpi(%b, %a) {predicate = P}"),
     "P = s"},
    // Poison and undefined behaviour.
    {MARKED(SUM, SUM " {overflowFlags = nsw}"), "but becomes poison"},
    {MARKED("%r = arith.select(%c, %a, const false)", "%r = arith.andi(%c, %a)"), "%a = poison"},
    {MARKED("%r = arith.muli(%x, const -1)", "%r = arith.divsi(%x, const -1)"),
     "undefined behaviour"},
    // Floats.
    {MARKED("%r = arith.addf(%x, const 0.0)", "%r = %x"), "%x = -0.0"},
    {MARKED("%r = arith.subf(%x, %x)", "%r = const 0.0"), "%r was 0x"},
    {MARKED("%r = arith.divf(%x, const 3.0)", "%r = arith.mulf(%x, arith.divf(const 1, const 3))"),
     "counterexample"},
    // The second result, and the second alternative.
    {MARKED("%l, %h = arith.mului_extended(%x, const -1)", "%l = arith.subi(const 0, %x) %h = %x"),
     "%h was"},
    {"fragment f(%x) -> %r { match %r = arith.extui(%x) or %r = arith.extsi(%x) } " MARKED(
         "%r = arith.extui(f(%x))", "%r = arith.extui(%x)"),
     "counterexample"},
    // Rules that another hides.
    {"rule first { match %r = arith.subi(%a, %b) apply %r = arith.addi(%a, arith.muli(%b, const -1)) "
     "} " MARKED("%r = arith.subi(%a, const 3)", "%r = arith.addi(%a, const -3)"),
     "can never fire, since 'first' matches first"},
    {"rule first { match %r = arith.muli(%x, const C) where is_power_of_2(C) "
     "apply %r = arith.shli(%x, const log2(C)) } " MARKED("%r = arith.muli(%x, const 8)",
                                                          "%r = arith.shli(%x, const 3)"),
     "can never fire, since 'first' matches first"},
};

TEST_LOOP(wrong_rules_are_errors, TN_COUNT(wrong)) {
  ck_assert(!check_example(&wrong[_i], "error"));
}

static const example doubtful[] = {
    {MARKED(
         "%r = arith.subi(%a, const 3)",
         "%r = arith.addi(%a, const -3)") " rule all priority 1 { match %r = arith.subi(%a, %b) apply %r = arith.addi(%a, arith.muli(%b, const -1)) }",
     "can never fire, since 'all' matches first"},
    {RULE("%r = arith.ori(%x, const C) where C > 3, @C < 2", "%r = %x"), "can never fire"},
    {RULE("%r = arith.extsi(%x)", "@%r = %x"), "can never fire"},
    {MARKED("%r = arith.addi(%x, const 0)", "%r = %x"), "its root folds first"},
    {MARKED("%r = arith.muli(%a, %b)", "%r = arith.muli(%b, %a)"), "so it loops"},
    {RULE("%r = @toy.twice(%x)", "%r = arith.addi(%x, %x)"), "'toy.twice' is defined by no plugin"},
    {RULE("%r = @memref.load(%m)", "%r = const 0"), "could not evaluate"},
    {MARKED("%r = memref.cast(%m)", "%r = %m"), "could not evaluate"},
};

TEST_LOOP(doubtful_rules_are_warnings, TN_COUNT(doubtful)) {
  ck_assert(check_example(&doubtful[_i], "warning"));
}

static const char *const right[] = {
    RULE("%r = arith.divui(%x, const C) where is_power_of_2(C)",
         "%r = arith.shrui(%x, const log2(C))"),
    RULE("%r = arith.divsi(%x, %x)", "%r = const 1"), // zero is undefined, and so may become 1
    RULE("%r = arith.cmpi(arith.addi(%x, const C) {overflowFlags has nsw}, %x) {predicate = sgt} "
         "where C > 0",
         "%r = const true"),
    RULE("%r = arith.mulf(%x, const 2.0)", "%r = arith.addf(%x, %x)"),
    RULE("%r = arith.subf(%x, %x) {fastmath has nnan | ninf}", "%r = const 0.0"),
    RULE("%r = arith.subf(const 0.0, %x) {fastmath has nsz}", "%r = arith.negf(%x)"),
    RULE("%l, _ = arith.mulsi_extended(%a, %b)", "%l = arith.muli(%a, %b)"),
};

TEST_LOOP(right_rules_pass_in_silence, TN_COUNT(right)) {
  bool is_right =
      tn_check_rules(test_context(), &(tn_rules_def){TN_RULES_SIZES, .text = right[_i]});
  ck_assert_str_eq(take_diagnostics(), "");
  ck_assert(is_right);
}

TEST(a_part_for_one_dialect_cannot_have_roots_in_another) {
  ck_assert(!tn_check_rules(
      test_context(), &(tn_rules_def){TN_RULES_SIZES, .name = "set/index", .text = right[1]}));
  assert_contains(take_diagnostics(), "only for the dialect 'index'");
}
