// Random solutions, on one thread. Each time includes the count that the draws begin with, so the
// case with one draw is the baseline for the others on its board.
#include "harness.h"
#include "nqueens.h"

static int count_visit(const int *columns, void *visits) {
  (void)columns;
  ++*(uint64_t *)visits;
  return 0;
}

static void draw_solutions(bench_state *state, const bench_case *it) {
  const uint64_t draws = *(const uint64_t *)it->detail, seed = 1;
  nq_board board;
  nq_board_init(&board, it->n);
  nq_options options = NQ_OPTIONS_INIT;
  options.kernel = nq_kernel_name(it->kernel);
  options.threads = 1;
  options.seed = &seed;
  while (bench_repeat(state)) {
    uint64_t visits = 0;
    const nq_status status = nq_list_random(&board, draws, &options, count_visit, &visits, NULL);
    if (status != NQ_OK)
      bench_fail(state, nq_status_text(status));
    else if (visits != draws)
      bench_fail(state, "wrong number of draws");
  }
  bench_rate(state, "draws", (double)draws);
}

// The first two should differ by a factor of four at most, and the last should take under 5 s.
BENCH_SUITE(draws) {
  static const uint64_t one = 1, thousand = 1000, million = 1000000;
  nq_kernel fastest;
  nq_kernel_find(NULL, &fastest);
  bench_add(draw_solutions, (bench_case){"draw_1", 20, fastest, .detail = &one});
  bench_add(draw_solutions, (bench_case){"draw_1000", 20, fastest, .detail = &thousand});
  bench_add(draw_solutions, (bench_case){"draw_1000000", 12, fastest, .detail = &million});
}
