// What the public functions refuse, and callers built against another version of the header.
#include "support/support.h"

#include <limits.h>
#include <math.h>

// A failed count must also clear whatever count the result held.
static void assert_refused(const nq_board *board, const nq_options *options, nq_status status) {
  nq_result result = {.size = sizeof result, .count = {7, 7}, .check = NQ_CHECK_MATCH};
  assert_int_equal(nq_count(board, options, &result), status);
  assert_count_equal(result.count, "0");
  assert_int_equal(result.check, NQ_CHECK_UNKNOWN);
}

static void no_options_mean_the_defaults(void **state) {
  const nq_board board = empty_board(8);
  nq_result result = NQ_RESULT_INIT;
  assert_int_equal(nq_count(&board, NULL, &result), NQ_OK);
  assert_count_equal(result.count, "92");
  assert_int_equal(result.check, NQ_CHECK_MATCH);
  assert_string_equal(result.engine, nq_choose_engine(&board).engine->name);
  assert_string_equal(result.scheme, "frames-1");
  assert_memory_equal(&result.board, &board, sizeof board);
  assert_count_equal(result.all, "92");
  assert_count_equal(result.known, "92");
  assert_string_equal(result.source, "OEIS A000170");
  assert_in_range(result.threads, 1, NQ_MAX_THREADS);
  assert_true(result.seconds > 0);
}

static void bad_sizes_are_refused(void **state) {
  static const int sizes[] = {INT_MIN, -1, 0, NQ_MAX_N + 1, 256 + 8, INT_MAX};
  for (size_t i = 0; i < NQ_LENGTH(sizes); i++) {
    nq_board board = empty_board(8);
    assert_int_equal(nq_board_init(&board, sizes[i]), NQ_BAD_ARGUMENT);
    assert_int_equal(board.n, 8);
    board.n = sizes[i];
    assert_int_equal(nq_board_place(&board, 0, 0), NQ_BAD_ARGUMENT);
    assert_int_equal(nq_board_block(&board, 0, 0), NQ_BAD_ARGUMENT);
    assert_refused(&board, NULL, NQ_BAD_ARGUMENT);
  }
}

static void squares_off_the_board_are_refused(void **state) {
  static const int outside[] = {INT_MIN, -1, 8, 32, INT_MAX};
  const nq_board untouched = empty_board(8);
  nq_board board = untouched;
  for (size_t i = 0; i < NQ_LENGTH(outside); i++) {
    assert_int_equal(nq_board_place(&board, outside[i], 0), NQ_BAD_ARGUMENT);
    assert_int_equal(nq_board_place(&board, 0, outside[i]), NQ_BAD_ARGUMENT);
    assert_int_equal(nq_board_block(&board, outside[i], 0), NQ_BAD_ARGUMENT);
    assert_int_equal(nq_board_block(&board, 0, outside[i]), NQ_BAD_ARGUMENT);
  }
  assert_memory_equal(&board, &untouched, sizeof board);
  board.allowed[7] |= 1 << 8;
  assert_refused(&board, NULL, NQ_BAD_ARGUMENT);
}

static void rows_past_the_last_are_ignored(void **state) {
  nq_board board = empty_board(8);
  for (int row = 8; row < NQ_MAX_N; row++) board.allowed[row] = UINT32_MAX;
  FOR_EACH_ENGINE(engine) assert_int_equal(count_with(&board, engine->name, NQ_PORTABLE, 1), 92);
}

static void null_pointers_are_refused(void **state) {
  const nq_board board = empty_board(8);
  assert_int_equal(nq_board_init(NULL, 8), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_board_place(NULL, 0, 0), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_board_block(NULL, 0, 0), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_count(&board, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_refused(NULL, NULL, NQ_BAD_ARGUMENT);
  assert_int_equal(nq_estimate_count(&board, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_estimate_count(NULL, NULL, &(nq_estimate)NQ_ESTIMATE_INIT), NQ_BAD_ARGUMENT);
  const char *const folders[] = {".", NULL};
  assert_int_equal(nq_summarize(folders, 1, NULL, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_audit(folders, 1, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_merge(folders, 1, NULL, NULL), NQ_BAD_ARGUMENT);
  nq_result result = NQ_RESULT_INIT;
  assert_int_equal(nq_merge(NULL, 1, NULL, &result), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_merge(folders, 0, NULL, &result), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_merge(folders, 2, NULL, &result), NQ_BAD_ARGUMENT);
}

static void bad_options_are_refused(void **state) {
  const nq_board board = empty_board(8);
  const size_t size = sizeof(nq_options);
  assert_refused(&board, &(nq_options){size, .threads = -1}, NQ_BAD_ARGUMENT);
  assert_refused(&board, &(nq_options){size, .threads = NQ_MAX_THREADS + 1}, NQ_BAD_ARGUMENT);
  assert_refused(&board, &(nq_options){size, .shards = 2}, NQ_BAD_ARGUMENT);
  assert_refused(&board, &(nq_options){size, .prepare = 1}, NQ_BAD_ARGUMENT);
  assert_refused(&board, &(nq_options){size, .save = ""}, NQ_BAD_ARGUMENT);
  assert_refused(&board, &(nq_options){size, .seconds = NAN}, NQ_BAD_ARGUMENT);
  assert_refused(&board, &(nq_options){size, .engine = "warp"}, NQ_UNKNOWN_ENGINE);
  assert_refused(&board, &(nq_options){size, .engine = ""}, NQ_UNKNOWN_ENGINE);
  FOR_EACH_ENGINE(engine) {
    assert_refused(&board, &(nq_options){size, .engine = engine->name, .kernel = "mmx"},
                   NQ_UNKNOWN_KERNEL);
    // No CPU runs both.
    const nq_kernel foreign = nq_kernel_is_supported(NQ_NEON) ? NQ_AVX2 : NQ_NEON;
    const nq_options options = options_for(engine->name, foreign, 1);
    assert_refused(&board, &options, NQ_UNSUPPORTED_KERNEL);
  }
}

static void a_low_memory_cap_lowers_the_threads_or_names_the_need(void **state) {
  const nq_board board = empty_board(10);
  nq_options options = options_for("vector", NQ_PORTABLE, 8);
  nq_result result = NQ_RESULT_INIT;
  options.memory_bytes = 1;
  assert_int_equal(nq_count(&board, &options, &result), NQ_MEMORY_LIMIT);

  options.memory_bytes = result.memory_bytes - 1;
  assert_refused(&board, &options, NQ_MEMORY_LIMIT);
  options.memory_bytes++;
  assert_int_equal(nq_count(&board, &options, &result), NQ_OK);
  assert_count_equal(result.count, "724");
  assert_int_equal(result.threads, 1);
}

static void a_scheme_is_chosen_by_name(void **state) {
  nq_board board = empty_board(9);
  nq_result result = NQ_RESULT_INIT;
  FOR_EACH_ENGINE(engine) for (const nq_scheme_kind *const *kind = engine->schemes; *kind; kind++) {
    const char *const engines[] = {engine->name, "auto"};
    for (size_t i = 0; i < NQ_LENGTH(engines); i++) {
      const nq_options options = {sizeof options, .engine = engines[i], .scheme = (*kind)->name};
      assert_int_equal(nq_count(&board, &options, &result), NQ_OK);
      assert_count_equal(result.count, "352");
      assert_string_equal(result.scheme, (*kind)->name);
    }
  }
  const size_t size = sizeof(nq_options);
  assert_refused(&board, &(nq_options){size, .scheme = "split-0"}, NQ_UNKNOWN_SCHEME);
  assert_refused(&board, &(nq_options){size, .engine = "naive", .scheme = "frames-1"},
                 NQ_UNKNOWN_SCHEME);
  nq_board_block(&board, 0, 0); // frames need an empty board
  assert_refused(&board, &(nq_options){size, .scheme = "frames-1"}, NQ_UNKNOWN_SCHEME);
}

static void the_listed_engines_and_kernels_are_those_that_count(void **state) {
  const nq_board board = empty_board(6);
  nq_options options = NQ_OPTIONS_INIT;
  nq_result result = NQ_RESULT_INIT;
  int engines = 0, kernels = 0, runs;
  for (const char *summary; (options.engine = nq_engine_at(engines, &summary)); engines++) {
    assert_true(*summary);
    for (kernels = 0; (options.kernel = nq_kernel_at(kernels, &runs)); kernels++)
      assert_int_equal(nq_count(&board, &options, &result), runs ? NQ_OK : NQ_UNSUPPORTED_KERNEL);
  }
  assert_true(engines > 0 && !nq_engines[engines] && kernels == NQ_KERNELS);
  assert_true(!nq_engine_at(-1, NULL) && !nq_engine_at(INT_MAX, NULL) && !nq_kernel_at(-1, NULL));
}

static void each_status_has_its_own_text(void **state) {
  for (int status = NQ_OK; status <= NQ_SYSTEM_ERROR; status++) {
    assert_string_not_equal(nq_status_text(status), nq_status_text(-1));
    for (int other = NQ_OK; other < status; other++)
      assert_string_not_equal(nq_status_text(status), nq_status_text(other));
  }
}

// ---- Other versions of the header ----

// Version 1.0's structs, as programs already built have them. These never change.
typedef struct {
  size_t size;
  const char *engine, *kernel;
  int threads;
  uint64_t memory_bytes;
  void (*progress)(const nq_progress *, void *);
  int (*stop)(void *);
  void *context;
} first_options;

typedef struct {
  size_t size;
  uint64_t low, high;
  int check, threads;
  const char *engine, *kernel;
  double seconds;
  uint64_t memory_bytes;
} first_result;

static int count_calls(void *calls) { return ++*(int *)calls < 0; }

static void the_first_versions_structs_work(void **state) {
  const nq_board board = empty_board(8);
  int calls = 0;
  struct {
    first_options options;
    uint64_t after_options;
    first_result result;
    uint64_t after_result;
  } caller = {{sizeof(first_options), "vector", "portable", 3, 1 << 30, NULL, count_calls, &calls},
              UINT64_MAX,
              {.size = sizeof(first_result)},
              UINT64_MAX};
  assert_int_equal(nq_count(&board, (void *)&caller.options, (void *)&caller.result), NQ_OK);
  assert_true(calls > 0);
  assert_int_equal(caller.result.size, sizeof(first_result));
  assert_int_equal(caller.result.low, 92);
  assert_int_equal(caller.result.check, 1);
  assert_int_equal(caller.result.threads, 3);
  assert_string_equal(caller.result.engine, "vector");
  assert_string_equal(caller.result.kernel, "portable");
  assert_in_range(caller.result.memory_bytes, 1, 1 << 30);
  assert_int_equal(caller.after_result, UINT64_MAX);
}

static void structs_smaller_than_any_version_are_refused(void **state) {
  const nq_board board = empty_board(8);
  for (size_t size = 0; size < sizeof(first_options); size++)
    assert_refused(&board, &(nq_options){.size = size}, NQ_BAD_ARGUMENT);
  for (size_t size = 0; size < sizeof(first_result); size++) {
    nq_result result = {.size = size, .threads = -7};
    assert_int_equal(nq_count(&board, NULL, &result), NQ_BAD_ARGUMENT);
    assert_int_equal(result.threads, -7);
  }
}

static void later_structs_work_until_a_new_option_is_set(void **state) {
  const nq_board board = empty_board(8);
  struct {
    nq_options known;
    uint64_t added;
  } options = {{.size = sizeof options}, 0};
  struct {
    nq_result known;
    uint64_t added;
  } result = {{.size = sizeof result}, 77};
  assert_int_equal(nq_count(&board, &options.known, &result.known), NQ_OK);
  assert_count_equal(result.known.count, "92");
  assert_int_equal(result.known.size, sizeof result);
  assert_int_equal(result.added, 77);
  for (options.added = 1; options.added; options.added <<= 8)
    assert_refused(&board, &options.known, NQ_BAD_ARGUMENT);
  options.known.reserved = 1;
  assert_refused(&board, &options.known, NQ_BAD_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_options_mean_the_defaults),
      cmocka_unit_test(bad_sizes_are_refused),
      cmocka_unit_test(squares_off_the_board_are_refused),
      cmocka_unit_test(rows_past_the_last_are_ignored),
      cmocka_unit_test(null_pointers_are_refused),
      cmocka_unit_test(bad_options_are_refused),
      cmocka_unit_test(a_low_memory_cap_lowers_the_threads_or_names_the_need),
      cmocka_unit_test(a_scheme_is_chosen_by_name),
      cmocka_unit_test(the_listed_engines_and_kernels_are_those_that_count),
      cmocka_unit_test(each_status_has_its_own_text),
      cmocka_unit_test(the_first_versions_structs_work),
      cmocka_unit_test(structs_smaller_than_any_version_are_refused),
      cmocka_unit_test(later_structs_work_until_a_new_option_is_set),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
