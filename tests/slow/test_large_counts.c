// Whole boards that take seconds, with every kernel.
#include "support/support.h"

#include <string.h>

static int largest_size(const nq_engine *engine) {
  static const struct {
    const char *engine;
    int n;
  } limits[] = {{"permutation", 11}, {"bitboard", 16}, {"vector", 17}, {"split", 20}};
  for (size_t i = 0; i < NQ_LENGTH(limits); i++)
    if (strcmp(engine->name, limits[i].engine) == 0) return limits[i].n;
  return 13;
}

// The values are sequence A000170 of the OEIS. Q(19) is the first to pass 32 bits.
static void the_largest_totals_match(void **state) {
  static const uint64_t a000170[] = {[9] = 352, 724,       2680,       14200,
                                     73712,     365596,    2279184,    14772512,
                                     95815104,  666090624, 4968057848, 39029188884};
  FOR_EACH_ENGINE(engine) FOR_EACH_KERNEL(kernel) {
    if (kernel != NQ_PORTABLE && !engine->has_kernels) continue;
    for (int n = 9; n <= largest_size(engine); n++) {
      const nq_board board = empty_board(n);
      assert_int_equal(count_with(&board, engine->name, kernel, 0), a000170[n]);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_largest_totals_match)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
