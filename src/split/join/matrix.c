#include "split/join/matrix.h"

#include "util/bits.h"

#include <assert.h>
#include <string.h>

// The stride is a multiple of half a cache line. With a smaller unit, vectors would straddle cache
// lines, and a larger unit would waste the cache on narrow windows.
nq_matrix nq_matrix_of(long fixed_lists, int moving_lists) {
  return (nq_matrix){.fixed_lists = fixed_lists, .stride = NQ_DIVIDE_UP(moving_lists, 16L) * 16};
}

// A matrix has room for a few extra fixed lists, whose counts stay zero. They pad the dot product,
// and the kernels may add zeros to them when they go past the last real count.
size_t nq_digit_bytes(const nq_matrix *matrix) {
  enum { PADDING_LISTS = 8 };
  const long counts =
      nq_matrix_index(matrix, matrix->fixed_lists + PADDING_LISTS, NQ_COUNTS_AT_ONCE);
  return (size_t)counts * sizeof *matrix->low;
}

void nq_matrix_clear(nq_matrix *matrix) {
  memset(matrix->low, 0, nq_digit_bytes(matrix));
  matrix->carried = false;
}

void nq_matrix_clear_lists(nq_matrix *matrix, long first_fixed, long fixed_lists) {
  const long first = nq_matrix_index(matrix, first_fixed, 0);
  const size_t bytes = (size_t)nq_matrix_index(matrix, fixed_lists, 0) * sizeof *matrix->low;
  memset(matrix->low + first, 0, bytes);
  if (matrix->carried) memset(matrix->high + first, 0, bytes);
}

void nq_matrix_carry(nq_matrix *matrix, uint16_t *low, int count, nq_watch *watch) {
  if (!matrix->carried) memset(matrix->high, 0, nq_digit_bytes(matrix));
  matrix->carried = true;
  uint16_t *const high = matrix->high + (low - matrix->low);
  for (int i = 0; i < count; i++) {
    if (low[i] < NQ_DIGIT_LIMIT) continue;
    low[i] -= NQ_DIGIT_LIMIT;
    matrix->last_carry = low + i - matrix->low;
    if (++high[i] == NQ_DIGIT_LIMIT) nq_watch_end(watch, NQ_CHECK_FAILED);
  }
}

void nq_matrix_copy(nq_matrix *matrix, long to_index, long from_index, long counts) {
  const size_t bytes = (size_t)counts * sizeof *matrix->low;
  memcpy(matrix->low + to_index, matrix->low + from_index, bytes);
  if (matrix->carried) memcpy(matrix->high + to_index, matrix->high + from_index, bytes);
}

static void gather(uint16_t *to, const uint16_t *base, const uint32_t from[], int counts) {
#pragma GCC unroll 4
  for (int i = 0; i < counts; i++) to[i] = base[from[i]];
}

void nq_matrix_gather(nq_matrix *matrix, long to_index, long base, const uint32_t from[],
                      int counts) {
  gather(matrix->low + to_index, matrix->low + base, from, counts);
  if (matrix->carried) gather(matrix->high + to_index, matrix->high + base, from, counts);
}

static void dot_both_digits(nq_submatrix x, nq_submatrix y, int count, int from, int to,
                            nq_u128 sums[]) {
  for (int i = 0; i < count; i++)
    for (int j = from; j < to; j++) {
      const uint64_t in_x = nq_matrix_count(x.matrix, x.first + i, j);
      sums[i] += in_x * nq_matrix_count(y.matrix, y.first + j, i);
    }
}

static const uint16_t *counts_of(const nq_matrix *matrix, long fixed_list) {
  return matrix->low + nq_matrix_index(matrix, fixed_list, 0);
}

void nq_dot(nq_kernel kernel, nq_submatrix x, nq_submatrix y, int count, int from, int to,
            nq_u128 sums[]) {
  static nq_dot_kernel *const kernels[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_dot_8);
  enum { AT_A_TIME = 256 }; // values of j: a cache line of each y[j] stays in L1 between calls
  assert(x.first + count <= x.matrix->fixed_lists && y.first + to <= y.matrix->fixed_lists);
  memset(sums, 0, (size_t)count * sizeof *sums);
  if (x.matrix->carried || y.matrix->carried) {
    dot_both_digits(x, y, count, from, to, sums);
    return;
  }
  for (; from < to; from += AT_A_TIME) {
    const int length = NQ_MIN(to - from, AT_A_TIME);
    const uint16_t *y_counts[AT_A_TIME + NQ_COUNTS_AT_ONCE];
    for (int j = 0; j < length + NQ_COUNTS_AT_ONCE; j++)
      y_counts[j] = counts_of(y.matrix, j < length ? y.first + from + j : y.matrix->fixed_lists);
    for (int first = 0; first < count; first += 8) {
      uint64_t part[8];
      kernels[kernel](counts_of(x.matrix, x.first + first) + from, x.matrix->stride, y_counts,
                      first, length, part);
      for (int i = 0; i < NQ_MIN(count - first, 8); i++) sums[first + i] += part[i];
    }
  }
}
