#include "split/matrix.h"

#include "util/bits.h"

#include <string.h>

// Half a cache line: finer would split vectors, coarser would waste the cache on narrow windows.
static long stride_for(int columns) { return (columns + 15L) / 16 * 16; }

// Spare rows stay zero. They pad the dot product, and take what kernels add past the last row.
static size_t cells_for(long rows, int columns) {
  enum { SPARE_ROWS = 8 };
  return (size_t)((rows + SPARE_ROWS) * stride_for(columns) + NQ_BAND);
}

size_t nq_matrix_bytes(long rows, int columns) {
  return 2 * cells_for(rows, columns) * sizeof(uint16_t);
}

nq_matrix nq_matrix_at(void *memory, long rows, int columns) {
  uint16_t *low = memory;
  return (nq_matrix){low, low + cells_for(rows, columns), rows, stride_for(columns), false};
}

static size_t digit_bytes(const nq_matrix *matrix) {
  return (size_t)(matrix->high - matrix->low) * sizeof *matrix->low;
}

void nq_matrix_clear(nq_matrix *matrix) {
  memset(matrix->low, 0, digit_bytes(matrix));
  matrix->carried = false;
}

void nq_matrix_carry(nq_matrix *matrix, uint16_t *low, int count, nq_watch *watch) {
  if (!matrix->carried) memset(matrix->high, 0, digit_bytes(matrix));
  matrix->carried = true;
  uint16_t *const high = matrix->high + (low - matrix->low);
  for (int i = 0; i < count; i++) {
    if (low[i] < NQ_DIGIT_LIMIT) continue;
    low[i] -= NQ_DIGIT_LIMIT;
    if (++high[i] == NQ_DIGIT_LIMIT) nq_watch_end(watch, NQ_CHECK_FAILED);
  }
}

static void dot_both_digits(nq_unit_view x, nq_unit_view y, int count, int from, int to,
                            nq_u128 sums[]) {
  for (int i = 0; i < count; i++)
    for (int j = from; j < to; j++) {
      const uint64_t in_x = nq_matrix_count(x.matrix, x.first_row + i, j);
      sums[i] += in_x * nq_matrix_count(y.matrix, y.first_row + j, i);
    }
}

static const uint16_t *row_of(const nq_matrix *matrix, long row) {
  return matrix->low + row * matrix->stride;
}

void nq_dot(nq_kernel kernel, nq_unit_view x, nq_unit_view y, int count, int from, int to,
            nq_u128 sums[]) {
  static nq_dot_kernel *const kernels[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_dot_8);
  enum { AT_A_TIME = 256 }; // rows of y: a line of each stays in L1 from one call to the next
  memset(sums, 0, (size_t)count * sizeof *sums);
  if (x.matrix->carried || y.matrix->carried) {
    dot_both_digits(x, y, count, from, to, sums);
    return;
  }
  for (; from < to; from += AT_A_TIME) {
    const int length = NQ_MIN(to - from, AT_A_TIME);
    const uint16_t *y_rows[AT_A_TIME + NQ_BAND];
    for (int j = 0; j < length + NQ_BAND; j++)
      y_rows[j] = row_of(y.matrix, j < length ? y.first_row + from + j : y.matrix->rows);
    for (int first = 0; first < count; first += 8) {
      uint64_t part[8];
      kernels[kernel](row_of(x.matrix, x.first_row + first) + from, x.matrix->stride, y_rows, first,
                      length, part);
      for (int i = 0; i < NQ_MIN(count - first, 8); i++) sums[first + i] += part[i];
    }
  }
}
