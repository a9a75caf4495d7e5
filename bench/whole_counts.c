// Whole counts: every engine, with every kernel, on one thread. `nqueens bench --sweep` has more.
#include "api/engines.h"
#include "harness.h"
#include "util/bits.h"

#include <string.h>

// A board that takes the engine some tenths of a second on one thread.
static int size_for(const nq_engine *engine) {
  static const struct {
    const char *engine;
    int n;
  } sizes[] = {{"permutation", 10}, {"bitboard", 14}, {"vector", 15}, {"split", 17}};
  for (size_t i = 0; i < NQ_LENGTH(sizes); i++)
    if (strcmp(engine->name, sizes[i].engine) == 0) return sizes[i].n;
  return 12;
}

static void count_board(bench_state *state, const bench_case *it) {
  nq_board board;
  nq_board_init(&board, it->n);
  nq_options options = NQ_OPTIONS_INIT;
  options.engine = it->name;
  options.kernel = nq_kernel_name(it->kernel);
  options.threads = it->threads;
  nq_result result = NQ_RESULT_INIT;
  while (bench_repeat(state)) {
    const nq_status status = nq_count(&board, &options, &result);
    if (status != NQ_OK) bench_fail(state, nq_status_text(status));
  }
  bench_rate(state, "solutions", (double)nq_from_words(result.count));
}

BENCH_SUITE(whole_counts) {
  for (const nq_engine *const *engine = nq_engines; *engine; engine++) {
    const bench_case it = {(*engine)->name, size_for(*engine), .threads = 1};
    ((*engine)->has_kernels ? bench_add_kernels : bench_add)(count_board, it);
  }
}
