// The counts that `nqueens bench` holds its pieces to, by the audit's other route.
#include "support/support.h"

#include "cli/bench/workload.h"

static void recount(const piece *piece) {
  nq_plan plan;
  assert_int_equal(open_piece(&plan, piece, &(nq_options)NQ_OPTIONS_INIT), NQ_OK);
  nq_worker worker = nq_plan_worker(&plan);
  nq_watch watch = {0};
  assert_true(nq_worker_open(&worker, &watch));
  assert_true(plan.engine->recount(&worker, 0) == piece->thirds);
  assert_int_equal(watch.status, NQ_OK);
  nq_worker_close(&worker);
  nq_plan_close(&plan);
}

static void every_piece_agrees_with_a_recount(void **state) {
  int recounted = 0;
  const workload *workload;
  for (int i = 0; (workload = workload_at(i)); i++)
    for (int j = 0; j < MOST_PIECES && workload->pieces[j].n; j++, recounted++)
      recount(&workload->pieces[j]);
  assert_int_equal(recounted, 9);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_piece_agrees_with_a_recount)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
