// An order in which any stretch is spread evenly over the whole.
#pragma once

#include <stdint.h>

static inline uint64_t nq_gcd(uint64_t a, uint64_t b) { return b ? nq_gcd(b, a % b) : a; }

// Multiples of the stride, modulo `count`, visit every number once. Steps of the golden ratio
// leave the most even gaps.
static inline uint64_t nq_scattering_stride(uint64_t count) {
  uint64_t stride = (uint64_t)((double)count * 0.6180339887498949);
  while (nq_gcd(stride, count) > 1) stride++;
  return stride;
}
