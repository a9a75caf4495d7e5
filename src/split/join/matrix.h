// One colour's counts for a window: a count for each fixed list with each moving list. Those of one
// fixed list lie side by side.
//
// A count is held in two 15-bit digits, since the vector multiplication is signed. Nearly all
// counts fit in the low digit, so the high digits are touched only after a carry.
#pragma once

#include "core/run/worker.h"
#include "core/u128.h"

enum {
  NQ_DIGIT_LIMIT = 1 << 15,
  NQ_COUNTS_AT_ONCE = 32 // kernels read and add to this many counts at a time, past the last too
};

typedef struct {
  uint16_t *low, *high;
  long fixed_lists, stride;
  bool carried;    // until a count has carried, the high digits are undefined
  long last_carry; // the index of the count that last carried, if any has
} nq_matrix;

// The caller must then point `low` and `high` at two arrays, of nq_digit_bytes each.
nq_matrix nq_matrix_of(long fixed_lists, int moving_lists);
size_t nq_digit_bytes(const nq_matrix *matrix);

void nq_matrix_clear(nq_matrix *matrix);
void nq_matrix_clear_lists(nq_matrix *matrix, long first_fixed, long fixed_lists);

// Looks at `count` low digits, and carries from each that has reached NQ_DIGIT_LIMIT. If a high
// digit reaches that limit, it ends the watch with NQ_CHECK_FAILED.
void nq_matrix_carry(nq_matrix *matrix, uint16_t *low, int count, nq_watch *watch);

// The index of one count.
static inline long nq_matrix_index(const nq_matrix *matrix, long fixed_list, long moving_list) {
  return fixed_list * matrix->stride + moving_list;
}

static inline uint32_t nq_count_at(const nq_matrix *matrix, long index) {
  return matrix->low[index] +
         (matrix->carried ? matrix->high[index] * (uint32_t)NQ_DIGIT_LIMIT : 0);
}

static inline uint32_t nq_matrix_count(const nq_matrix *matrix, long fixed_list, long moving_list) {
  return nq_count_at(matrix, nq_matrix_index(matrix, fixed_list, moving_list));
}

void nq_matrix_copy(nq_matrix *matrix, long to_index, long from_index, long counts);

// For each i below `counts`, copies the count at base + from[i] to to_index + i.
void nq_matrix_gather(nq_matrix *matrix, long to_index, long base, const uint32_t from[],
                      int counts);

// The part of a matrix from one fixed list on.
typedef struct {
  const nq_matrix *matrix;
  long first;
} nq_submatrix;

// For each i below `count`: sums[i] = the sum of x[i][j] * y[j][i], over j from `from` to before
// `to`.
void nq_dot(nq_kernel kernel, nq_submatrix x, nq_submatrix y, int count, int from, int to,
            nq_u128 sums[]);

// sums[i] = the sum of x[i * stride + j] * y[j][at + i], over j below `length`, for 8 values of i.
// NQ_COUNTS_AT_ONCE more of the y[j] must point to zeros.
typedef void nq_dot_kernel(const uint16_t *x, long stride, const uint16_t *const y[], long at,
                           long length, uint64_t sums[8]);
NQ_DECLARE_KERNELS(nq_dot_kernel, nq_dot_8);
