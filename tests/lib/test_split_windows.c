// What a worker keeps in its scratch memory from one task to the next.
#include "core/run/poison.h"
#include "support/split_rig.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static long polls_until_stop; // 0: never

bool __wrap_nq_watch_poll(nq_watch *watch) {
  if (polls_until_stop && --polls_until_stop == 0) nq_watch_end(watch, NQ_STOPPED);
  return nq_watch_has_ended(watch);
}

// Polls fall in the listing, the sorting, the slicing, the fills and the products.
static void a_worker_that_was_stopped_at_any_poll_counts_rightly_afterwards(void **state) {
  const nq_board board = empty_board(12);
  rig rig;
  open_rig(&rig, &board, NQ_PORTABLE, SMALL_MEMORY);
  const uint64_t task = rig.plan.scheme.tasks - 1;
  const nq_u128 expected = nq_split_engine.count(&rig.worker, task);
  assert_true(expected > 0);
  long poll = 0;
  for (bool stopped = true; stopped;) {
    nq_split_engine.recount(&rig.worker, task); // leaves another shape loaded
    polls_until_stop = ++poll;
    nq_split_engine.count(&rig.worker, task);
    stopped = nq_watch_has_ended(&rig.watch);
    polls_until_stop = 0;
    rig.watch.status = NQ_OK;
    assert_true(nq_split_engine.count(&rig.worker, task) == expected);
  }
  assert_true(poll > 20);
  close_rig(&rig);
}

// Writes one byte in a child process, and tells whether AddressSanitizer objected.
static bool write_is_caught(void *at) {
  FILE *report = tmpfile();
  assert_non_null(report);
  const pid_t child = fork();
  if (!child) {
    dup2(fileno(report), STDERR_FILENO);
    *(volatile char *)at = 1;
    _exit(0);
  }
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  char text[512] = "";
  rewind(report);
  const size_t length = fread(text, 1, sizeof text - 1, report);
  fclose(report);
  return status && length && strstr(text, "use-after-poison");
}

static void an_overrun_of_any_array_is_caught(void **state) {
  if (!NQ_CAN_POISON) skip();
  const nq_board board = empty_board(14);
  rig rig;
  open_rig(&rig, &board, NQ_PORTABLE, SMALL_MEMORY);
  const nq_task task = last_task(&rig);
  const nq_windows windows = windows_of(&rig, &task);
  nq_window *window = open_window(&rig, &windows, 0);
  const nq_matrix *matrix = &window->colour[0].matrix;
  const nq_blocks *blocks = &load_of(window, 1, 0)->blocks;
  const nq_blocks *others = &load_of(window, 0, 0)->blocks;
  void *const ends[] = {window->sums + window->columns[NQ_EVEN].count,
                        window->columns[NQ_ODD].set + window->columns[NQ_ODD].count,
                        (char *)matrix->low + nq_digit_bytes(matrix),
                        blocks->diagonals + blocks->capacity * NQ_BLOCK,
                        blocks->key + blocks->capacity,
                        others->key + others->capacity};
  for (size_t i = 0; i < NQ_LENGTH(ends); i++) {
    assert_false(write_is_caught((char *)ends[i] - 1));
    assert_true(write_is_caught(ends[i]));
  }
  close_rig(&rig);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_worker_that_was_stopped_at_any_poll_counts_rightly_afterwards),
      cmocka_unit_test(an_overrun_of_any_array_is_caught),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
