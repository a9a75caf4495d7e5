// Seeded random numbers for sampling (Steele, Lea and Flood's SplitMix64).
#pragma once

#include <stdint.h>

static inline uint64_t nq_random(uint64_t *state) {
  uint64_t z = *state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

static inline uint64_t nq_random_below(uint64_t *state, uint64_t bound) {
  return nq_random(state) % bound;
}

// From 0 up to, but not including, 1.
static inline double nq_random_fraction(uint64_t *state) {
  return (double)(nq_random(state) >> 11) * 0x1p-53;
}
