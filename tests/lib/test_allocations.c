// Each allocation of a count fails in turn, for every engine.
#include "support/support.h"

#include <stdlib.h>
#include <sys/mman.h>

static atomic_int allocations, blocks_held;
static int failing_allocation; // counted from 1

static bool allocation_succeeds(void) {
  if (++allocations == failing_allocation) return false;
  blocks_held++;
  return true;
}

// An allocator that the library took up without a wrapper here would unbalance blocks_held.
extern __typeof__(malloc) __real_malloc;
extern __typeof__(calloc) __real_calloc;
extern __typeof__(free) __real_free;
extern __typeof__(mmap) __real_mmap;
extern __typeof__(munmap) __real_munmap;

void *__wrap_malloc(size_t size) { return allocation_succeeds() ? __real_malloc(size) : NULL; }

void *__wrap_calloc(size_t count, size_t size) {
  return allocation_succeeds() ? __real_calloc(count, size) : NULL;
}

void __wrap_free(void *block) {
  blocks_held -= block != NULL;
  __real_free(block);
}

void *__wrap_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset) {
  return allocation_succeeds() ? __real_mmap(at, size, protection, flags, file, offset)
                               : MAP_FAILED;
}

int __wrap_munmap(void *at, size_t size) {
  blocks_held--;
  return __real_munmap(at, size);
}

// Returns how many allocations there were to fail.
static int fail_each_allocation(const nq_board *board, const nq_options *options,
                                const char *count) {
  for (failing_allocation = 1;; failing_allocation++) {
    allocations = blocks_held = 0;
    nq_result result = NQ_RESULT_INIT;
    const nq_status status = nq_count(board, options, &result);
    const bool one_failed = allocations >= failing_allocation;
    assert_int_equal(status, one_failed ? NQ_OUT_OF_MEMORY : NQ_OK);
    assert_count_equal(result.count, one_failed ? "0" : count);
    assert_int_equal(blocks_held, 0);
    if (!one_failed) return allocations;
  }
}

static void a_failed_allocation_is_reported_and_leaks_nothing(void **state) {
  nq_board empty = empty_board(9), with_queen = empty;
  nq_board_place(&with_queen, 0, 0);
  int failures = 0;
  FOR_EACH_ENGINE(engine) {
    for (int threads = 1; threads <= 3; threads += 2) {
      const nq_options options = options_for(engine->name, NQ_PORTABLE, threads);
      failures += fail_each_allocation(&empty, &options, "352");
      failures += fail_each_allocation(&with_queen, &options, "28");
    }
  }
  assert_true(failures >= 10); // the vector engine's alone
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_failed_allocation_is_reported_and_leaks_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
