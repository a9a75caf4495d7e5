// The vector operations that kernels are written in. The Makefile compiles each kernel_*.c once
// for each instruction set, with NQ_ISA set to its name. C's own operators work on the types.
//
// Each instruction set defines the operations in a header of its own: portable.h, avx2.h, avx512.h,
// avx512bw.h or neon.h. The two for AVX-512 both include avx512_common.h, and packing.h has the
// tables of shuffles for AVX2 and NEON.
//
// `lanes` holds LANES 32-bit masks. A `keep` mask has one bit for each lane.
//   nonzero_lanes(v)               the lanes that are not zero
//   store_kept_lanes(to, v, keep)  packs those lanes to the front; may write a whole vector
//   count_kept(keep)               how many they are
//   lowest_in_lanes(v)             the position of each nonzero lane's lowest set bit
//
// `words` holds WORDS 64-bit words, with zero_words, nonzero_words and store_kept_words likewise.
//   is_zero(v)                     true if no bit is set
//   count_in_bytes(v)              each byte's population count
//
// A strip is 16 bytes of `words`, and a short is 16 bits.
//   load_strips(arrays, at)        strip s holds 8 shorts from arrays[8 * s] + at
//   zip_low(a, b), zip_high(a, b)  in each strip, interleaves the first or last 4 shorts of a and b
//   multiply_shorts(a, b)          multiplies shorts below 2^15, and adds them in 32-bit pairs
#pragma once

#include "util/bits.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the kernels read words as bytes");

// A loop of a few steps, whose number is known once it is inlined. Vectors in an array stay in
// registers only if every loop over the array is unrolled, and below -O3 compilers must be asked to
// do that. We give clang no number of steps, because it would then unroll before it inlines, which
// makes the code a tenth slower.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" // where the steps are not known, the loop stays
#define NQ_UNROLLED_FOR _Pragma("clang loop unroll(full)") for
#else
#define NQ_UNROLLED_FOR _Pragma("GCC unroll 32") for
#endif

#define NQ_PASTE(name, suffix) name##_##suffix
#define NQ_SUFFIXED(name, suffix) NQ_PASTE(name, suffix)
#define NQ_KERNEL(name) NQ_SUFFIXED(name, NQ_ISA)

#define NQ_QUOTE(text) #text
#define NQ_HEADER(name) NQ_QUOTE(name.h)
#include NQ_HEADER(NQ_ISA)

enum { LANES = sizeof(lanes) / 4, WORDS = sizeof(words) / 8, STRIPS = sizeof(words) / 16 };

NQ_INLINE lanes load_lanes(const void *from) {
  lanes v;
  memcpy(&v, from, sizeof v);
  return v;
}

NQ_INLINE void store_lanes(void *to, lanes v) { memcpy(to, &v, sizeof v); }

// The first `count` lanes, or all of them. `count` is at least 1.
NQ_INLINE unsigned first_lanes(long count) {
  return LANES == 1 || count >= LANES ? (1U << LANES) - 1 : (1U << count) - 1;
}

NQ_INLINE words load_words(const void *from) {
  words v;
  memcpy(&v, from, sizeof v);
  return v;
}

NQ_INLINE void store_words(void *to, words v) { memcpy(to, &v, sizeof v); }

NQ_INLINE unsigned first_words(long count) {
  return count >= WORDS ? (1U << WORDS) - 1 : (1U << count) - 1;
}

// A full adder for each bit: adds a and b to *sum, and returns the carry.
#ifndef NQ_HAS_ADD_BITS
NQ_INLINE words add_bits(words *sum, words a, words b) {
  const words either = a ^ b, carry = (a & b) | (either & *sum);
  *sum ^= either;
  return carry;
}
#endif

// Swaps the bits of *b that the mask selects with the bits of *a that lie `distance` places higher.
NQ_INLINE void swap_bits(words *a, words *b, int distance, uint64_t mask) {
  const words differ = (*a >> distance ^ *b) & mask;
  *a ^= differ << distance;
  *b ^= differ;
}

// Transposes 8 x 8 shorts in each strip: v[i] gets short at + i of each of 8 * STRIPS arrays.
NQ_INLINE void load_transposed(const uint16_t *const *arrays, long at, words v[8]) {
  NQ_UNROLLED_FOR (int i = 0; i < 8; i++) v[i] = load_strips(arrays + i, at);
  NQ_UNROLLED_FOR (int round = 0; round < 3; round++) {
    words zipped[8];
    NQ_UNROLLED_FOR (int i = 0; i < 4; i++) {
      zipped[2 * i] = zip_low(v[i], v[i + 4]);
      zipped[2 * i + 1] = zip_high(v[i], v[i + 4]);
    }
    NQ_UNROLLED_FOR (int i = 0; i < 8; i++) v[i] = zipped[i];
  }
}
