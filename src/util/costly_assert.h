// An assertion that is too slow for real counts. Only builds with -DNQ_COSTLY_ASSERTS evaluate it,
// but every build compiles it, so it cannot fall out of date. Cheap invariants use plain assert.
#pragma once

#include <assert.h>

#ifdef NQ_COSTLY_ASSERTS
#define NQ_ASSERT_COSTLY(condition) assert(condition)
#else
#define NQ_ASSERT_COSTLY(condition) ((void)(0 && (condition)))
#endif
