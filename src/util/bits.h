// Sets of rows, columns or squares as bit masks, and a few macros for arithmetic.
//
// This folder holds small helpers that any other may include. The rest are:
//
//   costly_assert.h  assertions that are too slow for real counts
//   grow.h           arrays that grow
//   search.h         binary search
//   system.h         what differs between Linux and macOS
#pragma once

#include <stdint.h>

// Old releases of clang lack "#pragma GCC unroll", which is only a hint to the hot loops.
#if defined(__clang__) && __clang_major__ < 14
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#endif

#define NQ_INLINE static inline __attribute__((always_inline))

// The lowest `count` bits, for counts from 0 to 32.
static inline uint32_t nq_low_bits(int count) { return (uint32_t)((UINT64_C(1) << count) - 1); }

static inline int nq_popcount(uint64_t bits) { return __builtin_popcountll(bits); }

static inline int nq_lowest(uint64_t bits) { return __builtin_ctzll(bits); }

// The position of the set bit that has `index` set bits below it.
static inline int nq_nth_lowest(uint32_t bits, int index) {
  for (; index > 0; index--) bits &= bits - 1;
  return nq_lowest(bits);
}

// The lowest `width` bits, read backwards.
static inline uint32_t nq_reversed(uint32_t bits, int width) {
  uint32_t reversed = 0;
  for (; bits; bits &= bits - 1) reversed |= UINT32_C(1) << (width - 1 - nq_lowest(bits));
  return reversed;
}

#define NQ_MIN(a, b) ((a) < (b) ? (a) : (b))
#define NQ_MAX(a, b) ((a) > (b) ? (a) : (b))
#define NQ_DIVIDE_UP(a, b) (((a) + (b)-1) / (b))
#define NQ_LENGTH(array) (sizeof(array) / sizeof *(array))
