// x86-64 with AVX-512 and its population counts: Ice Lake, Zen 4 and later.
#pragma once

#include <immintrin.h>

typedef uint32_t lanes __attribute__((vector_size(64)));

NQ_INLINE unsigned nonzero_lanes(lanes v) { return _mm512_test_epi32_mask((__m512i)v, (__m512i)v); }

// Compressing straight to memory is microcoded on Zen 4, so compress in a register.
NQ_INLINE void store_kept_lanes(uint32_t *to, lanes v, unsigned keep) {
  _mm512_storeu_si512(to, _mm512_maskz_compress_epi32((__mmask16)keep, (__m512i)v));
}

NQ_INLINE unsigned count_kept(unsigned keep) { return (unsigned)__builtin_popcount(keep); }
