// x86-64 with AVX2, BMI2 and POPCNT: Haswell, Zen and later.
#pragma once

#include "simd/packing.h"

#include <immintrin.h>

typedef uint32_t lanes __attribute__((vector_size(32)));

NQ_INLINE unsigned nonzero_lanes(lanes v) {
  return (unsigned)_mm256_movemask_ps((__m256)(v == 0)) ^ 0xff;
}

NQ_INLINE void store_kept_lanes(uint32_t *to, lanes v, unsigned keep) {
  const __m256i order = _mm256_load_si256((const __m256i *)nq_packing_of_8[keep]);
  _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32((__m256i)v, order));
}

NQ_INLINE unsigned count_kept(unsigned keep) { return (unsigned)__builtin_popcount(keep); }
