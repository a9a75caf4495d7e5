// Marks the gaps between arrays that lie in one mapping, since AddressSanitizer cannot otherwise
// see an overrun from one into the next. In a build without it, these macros do nothing.
#pragma once

#include <stddef.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define NQ_HAS_ASAN
#endif
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(NQ_HAS_ASAN)
#include <sanitizer/asan_interface.h>
#define NQ_CAN_POISON 1
#define nq_poison(start, bytes) __asan_poison_memory_region(start, bytes)
#define nq_unpoison(start, bytes) __asan_unpoison_memory_region(start, bytes)
#else
#define NQ_CAN_POISON 0
#define nq_poison(start, bytes) ((void)(start), (void)(bytes))
#define nq_unpoison(start, bytes) ((void)(start), (void)(bytes))
#endif
