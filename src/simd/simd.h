// The vector operations that kernels are written in. The Makefile compiles each kernel_*.c once
// for each instruction set, with NQ_ISA set to its name. C's own operators work on the types.
//
// `lanes` holds LANES 32-bit masks. A `keep` mask has one bit for each lane.
//   nonzero_lanes(v)               the lanes that are not zero
//   store_kept_lanes(to, v, keep)  packs those lanes to the front; may write a whole vector
//   count_kept(keep)               how many they are
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define NQ_INLINE static inline __attribute__((always_inline))

#define NQ_PASTE(name, suffix) name##_##suffix
#define NQ_SUFFIXED(name, suffix) NQ_PASTE(name, suffix)
#define NQ_KERNEL(name) NQ_SUFFIXED(name, NQ_ISA)

#define NQ_QUOTE(text) #text
#define NQ_HEADER(name) NQ_QUOTE(name.h)
#include NQ_HEADER(NQ_ISA)

enum { LANES = sizeof(lanes) / 4 };

NQ_INLINE lanes load_lanes(const uint32_t *from) {
  lanes v;
  memcpy(&v, from, sizeof v);
  return v;
}

// The first `count` lanes, or all of them. `count` is at least 1.
NQ_INLINE unsigned first_lanes(long count) {
  return LANES == 1 || count >= LANES ? (1U << LANES) - 1 : (1U << count) - 1;
}
