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

// Converting the lowest set bit to a float puts its position in the exponent.
NQ_INLINE lanes lowest_in_lanes(lanes v) {
  return ((lanes)_mm256_cvtepi32_ps((__m256i)(v & -v)) >> 23 & 0xff) - 127;
}

typedef uint64_t words __attribute__((vector_size(32)));

NQ_INLINE unsigned zero_words(words v) { return (unsigned)_mm256_movemask_pd((__m256d)(v == 0)); }
NQ_INLINE unsigned nonzero_words(words v) { return zero_words(v) ^ 15; }
NQ_INLINE bool is_zero(words v) { return _mm256_testz_si256((__m256i)v, (__m256i)v); }

NQ_INLINE void store_kept_words(uint64_t *to, words v, unsigned keep) {
  const __m256i order = _mm256_load_si256((const __m256i *)nq_packing_of_4_pairs[keep]);
  _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32((__m256i)v, order));
}

NQ_INLINE words count_in_bytes(words v) {
  const __m256i in_nibble = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, //
                                             0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  const uint64_t low = 0x0f0f0f0f0f0f0f0f;
  return (words)_mm256_shuffle_epi8(in_nibble, (__m256i)(v & low)) +
         (words)_mm256_shuffle_epi8(in_nibble, (__m256i)(v >> 4 & low));
}

NQ_INLINE words load_strips(const uint16_t *const *arrays, long at) {
  const __m256i low = _mm256_castsi128_si256(_mm_loadu_si128((const void *)(arrays[0] + at)));
  return (words)_mm256_insertf128_si256(low, _mm_loadu_si128((const void *)(arrays[8] + at)), 1);
}

NQ_INLINE words zip_low(words a, words b) {
  return (words)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
}

NQ_INLINE words zip_high(words a, words b) {
  return (words)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

NQ_INLINE words multiply_shorts(words a, words b) {
  return (words)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}
