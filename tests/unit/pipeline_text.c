// Pipeline text: merging, options, errors, and reading back what is printed.
#include "pipelines.h"

static const tn_option_def options[] = {
    {"s", TN_OPTION_STRING, .help = ""},           {"l", TN_OPTION_STRING_LIST, .help = ""},
    {"n", TN_OPTION_INTEGER_LIST, .help = ""},     {"p", TN_OPTION_PIPELINE, .help = ""},
    {"b", TN_OPTION_BOOL, "", .help = ""},         {"i", TN_OPTION_INTEGER, "", .help = ""},
    {"u", TN_OPTION_UNSIGNED, "", .help = ""},     {"f", TN_OPTION_FLOAT, "", .help = ""},
    {"e", TN_OPTION_ENUM, "", .cases = "one two"}, {0},
};

static const tn_option_def defaults[] = {
    {"z", TN_OPTION_INTEGER, "7", .help = ""},
    {"l", TN_OPTION_STRING_LIST, "x,y", .help = ""},
    {"a", TN_OPTION_BOOL, .help = ""},
    {0},
};

static const tn_pass_def passes[] = {
    {TN_PASS_SIZES, .name = "a", .run = do_nothing},
    {TN_PASS_SIZES, .name = "b", .run = do_nothing},
    {TN_PASS_SIZES, .name = "c", .run = do_nothing},
    {TN_PASS_SIZES, .name = "d", .run = do_nothing},
    {TN_PASS_SIZES, .name = "fn-only", .run = do_nothing, .traits = TN_FUNCTION},
    {TN_PASS_SIZES, .name = "func-only", .run = do_nothing, .op = "func.func"},
    {TN_PASS_SIZES, .name = "o", .run = do_nothing, .options = options},
    {TN_PASS_SIZES, .name = "defaults", .run = do_nothing, .options = defaults},
    {0},
};

static const tn_pipeline_def pipelines[] = {
    {sizeof(tn_pipeline_def), "both", "", "a, b", NULL},
    {sizeof(tn_pipeline_def), "each", "", "both, c", "func.func"},
    {sizeof(tn_pipeline_def), "nesting", "", "a, func-only, fn-only", NULL},
    {sizeof(tn_pipeline_def), "ring", "", "a, o{p=ring}", NULL},
};

static bool enter(tn_plugin *plugin, void *data) {
  for (size_t i = 0; i < TN_COUNT(pipelines); i++)
    ck_assert(tn_register_pipeline(plugin, &pipelines[i]));
  return register_passes(plugin, data);
}

static void add_passes(void) {
  add_plugin("letters",
             "pass:a pass:b pass:c pass:d pass:fn-only pass:func-only pass:o pass:defaults "
             "pipeline:both pipeline:each pipeline:nesting pipeline:ring",
             enter, passes);
}

// A module's pipeline, in which F, G and M stand for anchors.
static const char *spelt_out(const char *items) {
  buffer out = {0};
  for (const char *at = items; *at; at++) {
    if (*at == 'F' || *at == 'G' || *at == 'M')
      append(&out, *at == 'F' ? "func.func" : *at == 'G' ? "gpu.module" : "builtin.module");
    else
      append_char(&out, *at);
  }
  const char *text = formatted("builtin.module(%s)", buffer_text(&out).data);
  TN_RELEASE(out);
  return text;
}

static const char *const rewrites[][2] = {
    // Merging.
    {"F(a),F(b)", "F(a,b)"},
    {"G(a),F(b),M(c),G(d)", "M(c),F(b),G(a,d)"},
    {"M(F(a)),M(F(b))", "M(F(a,b))"},
    {"F(a),c,F(b)", "F(a),c,F(b)"},
    {"any(a),any(b)", "any(a),any(b)"},
    {"any(cse),F(b)", "any(cse),F(b)"},
    {"any(fn-only),G(a),F(b)", "G(a),any(fn-only),F(b)"},
    {"any(fn-only),M(a),M(b)", "M(a,b),any(fn-only)"},
    {"M(F(a)),M(F(b)),any(c)", "M(F(a,b)),any(c)"},
    {"any(a),F(b),arm.module(c)", "any(a),F(b),arm.module(c)"},
    // Spaces, and pipelines of plugins.
    {" a , F ( b ,\n c ) ", "a,F(b,c)"},
    {"", ""},
    {"both,each,F(each),each", "a,b,F(a,b,c,a,b,c,a,b,c)"},
    {"nesting", "a,F(func-only),any(fn-only)"},
    {"F(nesting)", "F(a,func-only,fn-only)"},
    // Options.
    {"o{}", "o"},
    {"defaults", "defaults{a=false l={x,y} z=7}"},
    {"defaults{l=q a}", "defaults{a=true l={q} z=7}"},
    {"defaults{l={}}", "defaults{a=false l={} z=7}"},
    {"o{b}", "o{b=true}"},
    {"o{b=0   i=0x10\nu=010}", "o{b=false i=16 u=8}"},
    {"o{i=1 i=-2}", "o{i=-2}"},
    {"o{f=1e-1 e=two}", "o{e=two f=0.1}"},
    {"o{s= b}", "o{b=true s={}}"},
    {"o{s=\" a \"}", "o{s=a}"},
    {"o{s='a b'}", "o{s={a b}}"},
    {"o{s={a b}}", "o{s={a b}}"},
    {"o{s={a}{b}}", "o{s={{a}{b}}}"},
    {"o{s={{a}}}", "o{s={{a}}}"},
    {"o{s=\"a}b\"}", "o{s=\"a}b\"}"},
    {"o{s=a\\ b}", "o{b=true s=a\\}"},
    {"o{s=it's},o{s=it's}", "o{s={it's}},o{s={it's}}"},
    {"o{l=a,,b}", "o{l={a,{},b}}"},
    {"o{l=\"a,b\"}", "o{l={a,b}}"},
    {"o{l=\"a,b\",\"c\"}", "o{l={{a,b},c}}"},
    {"o{l=a l=b}", "o{l={a,b}}"},
    {"o{l=f(a,b),[c,d]}", "o{l={{f(a,b)},{[c,d]}}}"},
    {"o{l={{x=1 y=2,3},{x=4}}}", "o{l={{x=1 y=2,3},x=4}}"},
    {"o{n=1,0x2 n={ -3 }}", "o{n={1,2,-3}}"},
    {"o{p=F(a),F(o{i=1})}", "o{p={F(a,o{i=1})}}"},
};

TEST_LOOP(text_is_read_and_merged_as_in_mlir, TN_COUNT(rewrites)) {
  add_passes();
  const char *expected = spelt_out(rewrites[_i][1]);
  ck_assert_str_eq(reprinted(spelt_out(rewrites[_i][0]), NULL), expected);
  ck_assert_str_eq(reprinted(expected, NULL), expected);
}

static const char *const mistakes[][2] = {
    {"a", "1:1: error: expected one anchor around"},
    {"any(a),any(b)", "1:7: error: expected one anchor around"},
    {"any(a))", "1:7: error: this `)` closes nothing"},
    {"any(a", "1:4: error: this `(` is never closed"},
    {"any(a b)", "1:7: error: expected `,` or `)`"},
    {"any(a,)", "1:7: error: expected the name of a pass"},
    {"any(a,\n  sroaa)", "2:3: error: unknown pass or pipeline 'sroaa'; did you mean 'sroa'?"},
    {"any(func.fnuc(a))", "'func.func'"},
    {"any(cse(a))", "1:5: error: 'cse' is not an op's name"},
    {"any(scf.for(a))", "'scf.for', which is not isolated"},
    {"any(func.func{b}(a))", "an anchor takes no options"},
    {"builtin.module(func-only)", "cannot run on 'builtin.module'; write func.func(func-only)"},
    {"llvm.func(each)", "pipeline 'each' runs on 'func.func'"},
    {"any(both{b})", "'both' is a pipeline, which takes no options"},
    {"any(ring)", "holds itself: ring -> ring"},
    {"any(o{b)", "1:6: error: this `{` is never closed"},
    {"any(o{q=1})", "1:7: error: pass 'o' has no option 'q'"},
    {"any(o{i =1})", "no space before the `=`"},
    {"any(o{b=yes})", "1:9: error: option 'b' of pass 'o' needs true or false, not 'yes'"},
    {"any(o{i=1x})", "needs an integer, not '1x'"},
    {"any(o{i=99999999999999999999})", "needs an integer"},
    {"any(o{u=-1})", "needs an integer, 0 or more"},
    {"any(o{e=three})", "needs one of one, two, not 'three'"},
    {"any(o{n=1,x})", "1:11: error: option 'n' of pass 'o' needs a list of integers, not 'x'"},
    {"any(o{s=(a c)})", "has no option 'c)'"},
    {"any(o{p=a,nothing})", "1:11: error: unknown pass or pipeline 'nothing'"},
};

TEST_LOOP(mistakes_are_placed_and_explained, TN_COUNT(mistakes)) {
  add_passes();
  assert_contains(reprinted(mistakes[_i][0], NULL), mistakes[_i][1]);
}

TEST(deep_and_long_pipelines_are_refused) {
  add_passes();
  buffer deep = {0}, wide = {0};
  for (int i = 0; i < 100000; i++) {
    append(&deep, "any(");
    append(&wide, i ? ",a" : "any(a");
  }
  assert_contains(reprinted(buffer_text(&deep).data, NULL), "nest at most 200 deep");
  assert_contains(reprinted(buffer_text(&wide).data, NULL), "at most 20000 items");
  TN_RELEASE(deep);
  TN_RELEASE(wide);
}

#define PICK(seed, ...)                                                                            \
  ((const char *[]){__VA_ARGS__})[next_random(seed) % TN_COUNT(((const char *[]){__VA_ARGS__}))]

static void append_random_items(buffer *out, uint64_t *seed, int depth) {
  for (uint64_t count = 1 + next_random(seed) % 4; count--; append(out, count ? "," : "")) {
    uint64_t choice = next_random(seed) % (depth ? 7 : 3);
    if (choice < 2) {
      append(out, PICK(seed, "a", "b", "defaults", "both", "defaults{l=}", "o{f=0.3 n=1,2}"));
    } else if (choice == 2) {
      append(out, PICK(seed, "o{s=", "o{l="));
      for (uint64_t size = next_random(seed) % 5; size--;)
        append(out,
               PICK(seed, "x", "y", ",", "\"", "'", "{}", "{ x}", "(", "]", "'}'", "\"{\"", "="));
      append(out, "}");
    } else {
      append(out,
             choice == 3 ? "o{p={" : PICK(seed, "any(", "any(fn-only,", "F(", "G(", "M(", "a.b("));
      append_random_items(out, seed, depth - 1);
      append(out, choice == 3 ? "}}" : ")");
    }
  }
}

TEST_LOOP(printed_pipelines_read_back, 8) {
  add_passes();
  uint64_t seed = (uint64_t)_i + 1;
  int valid_count = 0;
  for (int round = 0; round < 300; round++) {
    buffer items = {0};
    append_random_items(&items, &seed, 2);
    const char *printed = reprinted(spelt_out(buffer_text(&items).data), NULL);
    TN_RELEASE(items);
    if (strstr(printed, "error: "))
      continue;
    valid_count++;
    ck_assert_str_eq(reprinted(printed, NULL), printed);
  }
  ck_assert_int_gt(valid_count, 150);
}
