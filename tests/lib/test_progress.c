// The advice that the command gives as a count reports its progress.
#include "cli/progress.h"
#include "support/support.h"

#include <string.h>

static int suggestions;
void __wrap_note(const char *format, ...) { suggestions += strstr(format, "--save DIR") != NULL; }

// How often a count suggests --save in its first minute.
static int suggestions_with(double seconds_left, const arguments *arguments) {
  nq_options options = NQ_OPTIONS_INIT;
  progress_display display;
  progress_begin(&display, arguments, "N=24", &options);
  suggest_saving_if_long(&display, arguments, &options);
  suggestions = 0;
  for (int seconds = 0; seconds < 60 && options.progress; seconds++) {
    const nq_progress progress = {sizeof progress, .seconds = seconds,
                                  .seconds_left = seconds_left};
    options.progress(&progress, options.context);
  }
  progress_end(&display);
  return suggestions;
}

static void over_an_hour_left_suggests_saving_once(void **state) {
  const arguments none = {0}, quiet = {&(given_option){&no_progress_option, ""}, .option_count = 1};
  assert_int_equal(suggestions_with(3700, &none), 1);
  assert_int_equal(suggestions_with(3500, &none), 0);
  assert_int_equal(suggestions_with(-1, &none), 0);
  assert_int_equal(suggestions_with(3700, &quiet), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(over_an_hour_left_suggests_saving_once)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
