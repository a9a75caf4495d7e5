// Arrays that grow by one element at a time.
#pragma once

#include <stdlib.h>

// The array, moved if need be, with room for one more than `count`; or NULL, and it is as it was.
// Its room doubles, so it must have grown from NULL in this way, though it may since have shrunk.
static inline void *nq_with_room(void *array, size_t count, size_t size) {
  return count & (count + 1) ? array : realloc(array, (2 * count + 1) * size);
}
