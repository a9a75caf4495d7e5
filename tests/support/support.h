// What the cmocka tests share.
#pragma once

#include "api/engines.h"
#include "core/random.h"
#include "util/bits.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define FOR_EACH_KERNEL(kernel)                                                                    \
  for (nq_kernel kernel = 0; kernel < NQ_KERNELS; kernel++)                                        \
    if (nq_kernel_is_supported(kernel))

#define FOR_EACH_ENGINE(engine)                                                                    \
  for (const nq_engine *const *each = nq_engines, *engine; (engine = *each); each++)

nq_board empty_board(int n);

// A random solution's queens in all but `open_rows` rows, so it has at least one completion.
nq_board nearly_full_board(int n, int open_rows, uint64_t *random);

// The empty board with each square blocked `percent` times in 100.
nq_board blocked_board(int n, int percent, uint64_t *random);

nq_options options_for(const char *engine, nq_kernel kernel, int threads);

// Fails the test unless the count succeeds.
uint64_t count_with(const nq_board *board, const char *engine, nq_kernel kernel, int threads);

// cmocka's own comparisons see only 64 bits.
#define assert_count_equal(words, decimal)                                                         \
  assert_string_equal(NQ_DECIMAL(nq_from_words(words)), decimal)
