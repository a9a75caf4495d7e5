// The dot product. One colour's rows are the other's columns, so y is transposed on the way. The
// time goes to the shuffles, and to fetching the matrices.
#include "simd/simd.h"
#include "split/matrix.h"

void NQ_KERNEL(nq_dot_8)(const uint16_t *x, long stride, const uint16_t *const y[], long at,
                         long length, uint64_t sums[8]) {
  words total[8] = {0};
  for (long j = 0; j < length; j += 8L * STRIPS) {
    words column[8];
    load_columns(y + j, at, column);
    for (int i = 0; i < 8; i++) {
      const words pairs = multiply_cells(column[i], load_words(x + i * stride + j));
      total[i] += (pairs & 0xffffffff) + (pairs >> 32);
    }
  }
  for (int i = 0; i < 8; i++) {
    sums[i] = 0;
    for (int word = 0; word < WORDS; word++) sums[i] += total[i][word];
  }
}
