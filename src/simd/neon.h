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
