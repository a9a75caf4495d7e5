// x86-64 with AVX-512 and its population counts: Ice Lake, Zen 4 and later.
#pragma once

#include "simd/avx512_common.h"

NQ_INLINE lanes lowest_in_lanes(lanes v) {
  return (lanes)_mm512_popcnt_epi32((__m512i)(~v & (v - 1)));
}

NQ_INLINE words count_in_bytes(words v) { return (words)_mm512_popcnt_epi8((__m512i)v); }
