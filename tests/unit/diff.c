// The line diff of `tenon watch`.
#include "cli/diff.h"

#include <stdlib.h>

#include "testing.h"

static const char *diff(const char *before, const char *after, size_t most_lines,
                        bool is_coloured) {
  buffer out = {0};
  append_diff(&out, tn_str(before), tn_str(after), most_lines, is_coloured);
  const char *text = formatted("%s", buffer_text(&out).data);
  TN_RELEASE(out);
  return text;
}

TEST(changes_come_in_hunks_with_three_lines_around) {
  ck_assert_str_eq(diff("a\nb\n", "a\nb\n", 9, false), "");
  ck_assert_str_eq(diff("a\n1\n2\n3\n4\n5\n6\n7\nb\n", "A\n1\n2\n3\n4\n5\n6\n7\n", 9, false),
                   "@@ -1,4 +1,4 @@\n-a\n+A\n 1\n 2\n 3\n@@ -6,4 +6,3 @@\n 5\n 6\n 7\n-b\n");
  ck_assert_str_eq(diff("a\n", "b\n", 9, true),
                   "\033[36m@@ -1,1 +1,1 @@\033[0m\n\033[31m-a\033[0m\n\033[32m+b\033[0m\n");
}

TEST(a_long_diff_is_cut_off) {
  ck_assert_str_eq(
      diff("a\nb\nc\nd\n", "A\nB\nC\nD\n", 4, false),
      "@@ -1,2 +1,2 @@\n-a\n-b\n+A\n+B\n... only the first 4 changed lines are shown\n");
}

// Each line is one letter.
static const char *random_lines(uint64_t *seed) {
  const char *text = "";
  for (uint64_t count = next_random(seed) % 30; count; count--)
    text = formatted("%s%c\n", text, (char)('a' + next_random(seed) % 3));
  return text;
}

static const char *applied(const char *before, const char *hunks) {
  const char *result = "", *rest = before;
  for (const char *line = hunks; *line; line = strchr(line, '\n') + 1) {
    if (*line == '@') {
      const char *start = before + 2 * (strtol(line + strlen("@@ -"), NULL, 10) - 1);
      result = formatted("%s%.*s", result, (int)(start - rest), rest);
      rest = start;
      continue;
    }
    ck_assert(*line == '+' || *rest == line[1]);
    rest += *line == '+' ? 0 : 2;
    result = *line == '-' ? result : formatted("%s%c\n", result, line[1]);
  }
  return formatted("%s%s", result, rest);
}

TEST(applying_the_diff_gives_the_second_text) {
  for (uint64_t round = 0, seed = 1; round < 500; round++) {
    const char *before = random_lines(&seed), *after = random_lines(&seed);
    ck_assert_str_eq(applied(before, diff(before, after, 60, false)), after);
  }
}
