// Arrays that grow by one element at a time.
#pragma once

#include <stdlib.h>

// Returns the array, which may have moved, with room for one more than `count` elements. If there
// is no memory, it returns NULL and leaves the array as it was. The room is worked out from
// `count`, so the array must have grown from NULL by this function, though elements may since have
// been removed.
static inline void *nq_with_room(void *array, size_t count, size_t size) {
  return count & (count + 1) ? array : realloc(array, (2 * count + 1) * size);
}
