// What avx512.h and avx512bw.h have in common: all but the operations that count bits in a vector.
#pragma once

#include <immintrin.h>

typedef uint32_t lanes __attribute__((vector_size(64)));

NQ_INLINE unsigned nonzero_lanes(lanes v) { return _mm512_test_epi32_mask((__m512i)v, (__m512i)v); }

// Compressing straight to memory is microcoded on Zen 4, so compress in a register.
NQ_INLINE void store_kept_lanes(uint32_t *to, lanes v, unsigned keep) {
  _mm512_storeu_si512(to, _mm512_maskz_compress_epi32((__mmask16)keep, (__m512i)v));
}

NQ_INLINE unsigned count_kept(unsigned keep) { return (unsigned)__builtin_popcount(keep); }

typedef uint64_t words __attribute__((vector_size(64)));

NQ_INLINE unsigned zero_words(words v) { return _mm512_testn_epi64_mask((__m512i)v, (__m512i)v); }
NQ_INLINE unsigned nonzero_words(words v) { return _mm512_test_epi64_mask((__m512i)v, (__m512i)v); }
NQ_INLINE bool is_zero(words v) { return !nonzero_words(v); }

NQ_INLINE void store_kept_words(uint64_t *to, words v, unsigned keep) {
  _mm512_storeu_si512(to, _mm512_maskz_compress_epi64((__mmask8)keep, (__m512i)v));
}

// Each constant is a truth table. If this is written with C's operators, compilers use twice as
// many instructions.
#define NQ_HAS_ADD_BITS
NQ_INLINE words add_bits(words *sum, words a, words b) {
  *sum = (words)_mm512_ternarylogic_epi64((__m512i)*sum, (__m512i)a, (__m512i)b, 0x96);
  return (words)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)b, (__m512i)*sum, 0xd4);
}

NQ_INLINE words load_strips(const uint16_t *const *arrays, long at) {
  __m512i v = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(arrays[0] + at)));
  v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(arrays[8] + at)), 1);
  v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(arrays[16] + at)), 2);
  return (words)_mm512_inserti32x4(v, _mm_loadu_si128((const void *)(arrays[24] + at)), 3);
}

NQ_INLINE words zip_low(words a, words b) {
  return (words)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b);
}

NQ_INLINE words zip_high(words a, words b) {
  return (words)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b);
}

NQ_INLINE words multiply_shorts(words a, words b) {
  return (words)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}
