// 64-bit Arm.
#pragma once

#include "simd/packing.h"

#include <arm_neon.h>

typedef uint32x4_t lanes;

NQ_INLINE unsigned nonzero_lanes(lanes v) {
  return vaddvq_u32(vtstq_u32(v, v) & (lanes){1, 2, 4, 8});
}

NQ_INLINE void store_kept_lanes(uint32_t *to, lanes v, unsigned keep) {
  vst1q_u32(to, (lanes)vqtbl1q_u8((uint8x16_t)v, vld1q_u8(nq_packing_of_4[keep])));
}

// The constant is a table of 16 population counts, four bits each.
NQ_INLINE unsigned count_kept(unsigned keep) { return 0x4332322132212110 >> 4 * keep & 15; }

NQ_INLINE lanes lowest_in_lanes(lanes v) { return 31 - vclzq_u32(v & -v); }

typedef uint64x2_t words;

NQ_INLINE unsigned nonzero_words(words v) {
  return (unsigned)vaddvq_u64(vtstq_u64(v, v) & (words){1, 2});
}

NQ_INLINE unsigned zero_words(words v) { return nonzero_words(v) ^ 3; }
NQ_INLINE bool is_zero(words v) { return !vmaxvq_u32((uint32x4_t)v); }

NQ_INLINE void store_kept_words(uint64_t *to, words v, unsigned keep) {
  vst1q_lane_u64(to, v, 0);
  vst1q_lane_u64(to + (keep & 1), v, 1);
}

NQ_INLINE words count_in_bytes(words v) { return (words)vcntq_u8((uint8x16_t)v); }

NQ_INLINE words load_strips(const uint16_t *const *arrays, long at) {
  return (words)vld1q_u16(arrays[0] + at);
}

NQ_INLINE words zip_low(words a, words b) {
  return (words)vzip1q_u16((uint16x8_t)a, (uint16x8_t)b);
}
NQ_INLINE words zip_high(words a, words b) {
  return (words)vzip2q_u16((uint16x8_t)a, (uint16x8_t)b);
}

NQ_INLINE words multiply_shorts(words a, words b) {
  const uint16x8_t x = (uint16x8_t)a, y = (uint16x8_t)b;
  return (words)vmlal_high_u16(vmull_u16(vget_low_u16(x), vget_low_u16(y)), x, y);
}
