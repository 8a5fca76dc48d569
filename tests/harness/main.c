// Runs the tests of one suite: all of them, or those whose names hold the first argument.
#include <stdlib.h>

#include "testing.h"

// Only a hang should reach this, even under a sanitizer on a busy machine.
enum { TIMEOUT_SECONDS = 300 };

typedef struct listed_test {
  const TTest *test;
  int count;
} listed_test;

static TN_VECTOR(listed_test) tests;

void add_test(const TTest *test, int count) { TN_PUSH(tests, (listed_test){test, count}); }

static void begin_test(void) {
  tn_search search = {.size = sizeof(search),
                      .flags = TN_SEARCH_NO_ENVIRONMENT | TN_SEARCH_IN_PLACE};
  ck_assert(tn_registry_search(&search, NULL, NULL));
}

int main(int argument_count, char **arguments) {
  TCase *chosen = tcase_create("all");
  tcase_set_timeout(chosen, TIMEOUT_SECONDS);
  tcase_add_checked_fixture(chosen, begin_test, end_test);
  TN_FOR_EACH (each, tests)
    if (argument_count < 2 || strstr(each->test->name, arguments[1]))
      tcase_add_loop_test(chosen, each->test, 0, each->count);

  Suite *suite = suite_create(basename(arguments[0]));
  suite_add_tcase(suite, chosen);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  bool has_passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
  srunner_free(runner);
  return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
