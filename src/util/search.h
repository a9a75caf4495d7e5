// Binary search in an array of structs.
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline size_t nq_last_up_to(uint64_t value, const char *first_key, size_t stride,
                                   size_t count) {
  size_t low = 0, high = count;
  while (high - low > 1) {
    const size_t middle = (low + high) / 2;
    if (*(const uint64_t *)(first_key + middle * stride) <= value)
      low = middle;
    else
      high = middle;
  }
  return low;
}

// The index of the last element whose `key`, a uint64_t that never falls, is at most `value`. The
// first one's must be.
#define NQ_LAST_UP_TO(value, array, count, key)                                                    \
  nq_last_up_to(value, (const char *)&(array)->key, sizeof *(array), (size_t)(count))
