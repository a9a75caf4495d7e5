// The dot product. The column sets that are fixed in one colour move in the other, so y is
// transposed on the way. The time goes to the shuffles, and to fetching the matrices.
#include "simd/simd.h"
#include "split/join/matrix.h"

void NQ_KERNEL(nq_dot_8)(const uint16_t *x, long stride, const uint16_t *const y[], long at,
                         long length, uint64_t sums[8]) {
  words total[8] = {0};
  for (long j = 0; j < length; j += 8L * STRIPS) {
    words from_y[8];
    load_transposed(y + j, at, from_y);
    NQ_UNROLLED_FOR (int i = 0; i < 8; i++) {
      const words pairs = multiply_shorts(from_y[i], load_words(x + i * stride + j));
      total[i] += (pairs & 0xffffffff) + (pairs >> 32);
    }
  }
  NQ_UNROLLED_FOR (int i = 0; i < 8; i++) {
    sums[i] = 0;
    NQ_UNROLLED_FOR (int word = 0; word < WORDS; word++) sums[i] += total[i][word];
  }
}
