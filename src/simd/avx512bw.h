// x86-64 with AVX-512 but not its population counts: Skylake and Cascade Lake servers.
#pragma once

#include "simd/avx512_common.h"

NQ_INLINE lanes lowest_in_lanes(lanes v) {
  return 31 - (lanes)_mm512_lzcnt_epi32((__m512i)(v & -v));
}

NQ_INLINE words count_in_bytes(words v) {
  const __m512i in_nibble = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
  const uint64_t low = 0x0f0f0f0f0f0f0f0f;
  return (words)_mm512_shuffle_epi8(in_nibble, (__m512i)(v & low)) +
         (words)_mm512_shuffle_epi8(in_nibble, (__m512i)(v >> 4 & low));
}
