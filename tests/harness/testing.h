// What the Check suites share. Each test runs in a process of its own, with the bundled plugins.
//
// Strings and contexts that come from here last until the test ends, and are freed then.
#ifndef TENON_TESTS_TESTING_H
#define TENON_TESTS_TESTING_H

#include <check.h>
#include <tenon/tenon.h>

// TEST(erasing_leaves_no_use) { ... } defines a test and adds it to the file's suite.
#define TEST(name) TEST_LOOP(name, 1)

// The same, run once for each `_i` below `count`: for the rows of a table, or for seeds.
#define TEST_LOOP(name, count)                                                                     \
  static const TTest *const name;                                                                  \
  __attribute__((constructor)) static void add_##name(void) { add_test(name, (int)(count)); }      \
  static void name##_body(int);                                                                    \
  static const TTest name##_test = {#name, name##_body, __FILE__, __LINE__};                       \
  static const TTest *const name = &name##_test;                                                   \
  static void name##_body(__attribute__((unused)) int _i)

void add_test(const TTest *test, int count);
// Frees what the functions below have handed out.
void end_test(void);

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    const char *whole = (text), *wanted = (part);                                                  \
    ck_assert_msg(whole &&strstr(whole, wanted), "'%s' is not in: %.1500s", wanted,                \
                  whole ? whole : "NULL");                                                         \
  } while (0)

TN_PRINTF(1) const char *formatted(const char *format, ...);

// A diagnostic handler that needs no data.
void collect_diagnostic(const tn_diagnostic *diagnostic, void *data);
// What that has been told since the last call, as the command would print it.
const char *take_diagnostics(void);

// A new context, whose diagnostics are collected.
tn_context *test_context(void);
// Reads and verifies the text, as the file test.mlir. The test fails if that does.
tn_op *read_module(tn_context *context, const char *text);
// `flags` are TN_WRITE_*.
const char *written(tn_op *op, uint32_t flags);
// The text after a pipeline such as "builtin.module(cse)", or NULL if that cannot be built or
// fails.
const char *after_pipeline(const char *text, const char *pipeline);

// The path of `name` in an empty folder, which is removed when the test ends.
const char *scratch_path(const char *name);
void write_file(const char *path, tn_string bytes);
tn_string read_file(const char *path);
// A copy of `bytes` with each `from` replaced by `to`, which is as long.
tn_string patched(tn_string bytes, const char *from, const char *to);

// The next of the pseudo-random numbers that follow from `*seed`.
uint64_t next_random(uint64_t *seed);

#endif
