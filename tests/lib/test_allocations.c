// Each allocation of a call fails in turn: counts with every engine, and saved counts.
#include "api/engines.h"
#include "journal/writer.h"
#include "support/saving.h"
#include "support/support.h"

#include <stdlib.h>
#include <sys/mman.h>

static atomic_int allocations, held;
static int failing_allocation; // counted from 1

static bool allocation_succeeds(void) {
  if (++allocations == failing_allocation) return false;
  held++;
  return true;
}

// An allocator that the library took up without a wrapper here would unbalance held.
extern __typeof__(malloc) __real_malloc;
extern __typeof__(calloc) __real_calloc;
extern __typeof__(aligned_alloc) __real_aligned_alloc;
extern __typeof__(free) __real_free;
extern __typeof__(mmap) __real_mmap;
extern __typeof__(munmap) __real_munmap;

void *__wrap_malloc(size_t size) { return allocation_succeeds() ? __real_malloc(size) : NULL; }

void *__wrap_calloc(size_t count, size_t size) {
  return allocation_succeeds() ? __real_calloc(count, size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  return allocation_succeeds() ? __real_aligned_alloc(alignment, size) : NULL;
}

void __wrap_free(void *memory) {
  held -= memory != NULL;
  __real_free(memory);
}

void *__wrap_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset) {
  return allocation_succeeds() ? __real_mmap(at, size, protection, flags, file, offset)
                               : MAP_FAILED;
}

int __wrap_munmap(void *at, size_t size) {
  held--;
  return __real_munmap(at, size);
}

// Returns how many allocations there were to fail.
static int fail_each_allocation(const nq_board *board, const nq_options *options,
                                const char *count) {
  for (failing_allocation = 1;; failing_allocation++) {
    allocations = held = 0;
    nq_result result = NQ_RESULT_INIT;
    const nq_status status = nq_count(board, options, &result);
    const bool one_failed = allocations >= failing_allocation;
    assert_int_equal(status, one_failed ? NQ_OUT_OF_MEMORY : NQ_OK);
    assert_count_equal(result.count, one_failed ? "0" : count);
    assert_int_equal(held, 0);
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

typedef nq_status saved_call(const char *const *folders, const nq_options *options);

static nq_status call_count(const char *const *folders, const nq_options *options) {
  const nq_board board = empty_board(8);
  return nq_count(&board, options, &(nq_result)NQ_RESULT_INIT);
}

static nq_status call_summarize(const char *const *folders, const nq_options *options) {
  return nq_summarize(folders, 2, options, &(nq_summary)NQ_SUMMARY_INIT, NULL);
}

static nq_status call_merge(const char *const *folders, const nq_options *options) {
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_merge(folders, 2, options, &result);
  assert_count_equal(result.count, status == NQ_OK ? "92" : "0");
  return status;
}

static nq_status call_audit(const char *const *folders, const nq_options *options) {
  return nq_audit(folders, 2, options, &(nq_findings)NQ_FINDINGS_INIT);
}

static nq_status call_gather(const char *const *folders, const nq_options *options) {
  nq_evidence *evidence;
  const nq_status status = nq_gather_evidence(folders, 2, options, &evidence);
  assert_true(!evidence == (status == NQ_OUT_OF_MEMORY));
  nq_evidence_free(evidence);
  return status;
}

// The C library allocates for these too, past the wrappers, so leaks are left to the sanitizer.
static void fail_each_allocation_of_saved_calls(const nq_options *options, nq_status otherwise) {
  saved_call *const calls[] = {call_count, call_summarize, call_merge, call_audit, call_gather};
  const char *const twice[] = {"d", "d"};
  for (size_t i = 0; i < NQ_LENGTH(calls); i++) {
    for (failing_allocation = 1;; failing_allocation++) {
      allocations = 0;
      const nq_status status = calls[i](twice, options);
      if (allocations < failing_allocation) {
        assert_int_equal(status, otherwise);
        break;
      }
      assert_true(status == NQ_OUT_OF_MEMORY || (status == otherwise && status != NQ_OK));
    }
    assert_true(allocations >= 5);
  }
  failing_allocation = 0;
}

static void save_a_false_recount(const nq_options *options) {
  const nq_board board = empty_board(8);
  nq_plan plan;
  assert_int_equal(nq_plan_choose(&plan, &board, options), NQ_OK);
  nq_journal_header header = nq_header_for(&plan, NQ_OF_AUDIT);
  assert_int_equal(nq_begin_run(&header, &(nq_ledger){0}, options), NQ_OK);
  const nq_journal_record record = nq_record_for(&header, 0, 1000, (nq_times){0});
  nq_writer *writer;
  assert_int_equal(nq_writer_open(&writer, &header, options), NQ_OK);
  assert_int_equal(nq_writer_append(writer, &record), NQ_OK);
  assert_int_equal(nq_writer_close(writer, options), NQ_OK);
  nq_plan_close(&plan);
}

static void saved_counts_report_a_failed_allocation(void **state) {
  const nq_options options = {sizeof options, .engine = "split", .threads = 1, .save = "d"};
  fail_each_allocation_of_saved_calls(&options, NQ_OK);
  save_a_false_recount(&options);
  fail_each_allocation_of_saved_calls(&options, NQ_CHECK_FAILED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_failed_allocation_is_reported_and_leaks_nothing),
      test_in_new_folder(saved_counts_report_a_failed_allocation),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
