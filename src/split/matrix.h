// One colour's counts for a window. A row is one of the tile's row sets with a fixed column set,
// and a column is a moving column set.
//
// A count is held in two 15-bit digits, since the vector multiply is signed. Nearly all counts fit
// the low one, so the high digits are touched only after a carry.
#pragma once

#include "core/engine.h"

enum {
  NQ_DIGIT_LIMIT = 1 << 15,
  NQ_BAND = 32 // kernels read and add to this many cells of a row at a time, past its end too
};

typedef struct {
  uint16_t *low, *high;
  long rows, stride;
  bool carried; // else the high digits are undefined
} nq_matrix;

size_t nq_matrix_bytes(long rows, int columns);
nq_matrix nq_matrix_at(void *memory, long rows, int columns);
void nq_matrix_clear(nq_matrix *matrix);

// Carries from those of `count` low digits that have reached NQ_DIGIT_LIMIT. If a high one does
// too, the check fails.
void nq_matrix_carry(nq_matrix *matrix, uint16_t *low, int count, nq_watch *watch);

static inline uint32_t nq_matrix_count(const nq_matrix *matrix, long row, long column) {
  const long at = row * matrix->stride + column;
  return matrix->low[at] + (matrix->carried ? matrix->high[at] * (uint32_t)NQ_DIGIT_LIMIT : 0);
}

// One unit's rows of a matrix.
typedef struct {
  const nq_matrix *matrix;
  long first_row;
} nq_unit_view;

// For each i below `count`: sums[i] = the sum of x[i][j] * y[j][i], over j from `from` to before
// `to`.
void nq_dot(nq_kernel kernel, nq_unit_view x, nq_unit_view y, int count, int from, int to,
            nq_u128 sums[]);

// sums[i] = the sum of x[i * stride + j] * y[j][at + i], over j below `length`, for 8 values of i.
// NQ_BAND more rows of y must be zero.
typedef void nq_dot_kernel(const uint16_t *x, long stride, const uint16_t *const y[], long at,
                           long length, uint64_t sums[8]);
NQ_DECLARE_KERNELS(nq_dot_kernel, nq_dot_8);
