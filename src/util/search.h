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

// The index of the last element whose member `key` is at most `value`. The keys must be uint64_t
// and in rising order, though they may repeat, and the first key must be at most `value`.
#define NQ_LAST_UP_TO(value, array, count, key)                                                    \
  nq_last_up_to(value, (const char *)&(array)->key, sizeof *(array), (size_t)(count))
