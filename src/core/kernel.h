// The instruction sets that the hot loops are compiled for, and the choice among them for this CPU.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

// Among the kernels that a CPU can run, a later one in this list is faster.
typedef enum { NQ_PORTABLE, NQ_NEON, NQ_AVX2, NQ_AVX512BW, NQ_AVX512, NQ_KERNELS } nq_kernel;

const char *nq_kernel_name(nq_kernel kernel);
bool nq_kernel_is_supported(nq_kernel kernel);

// NULL and "auto" find the fastest that this CPU can run.
nq_status nq_kernel_find(const char *name, nq_kernel *kernel);

// Files named kernel_*.c are compiled once for each instruction set, and NQ_KERNEL (simd/simd.h)
// gives each copy of a name its suffix. These declare the copies, and list them by nq_kernel.
#define NQ_DECLARE_KERNELS(type, name)                                                             \
  extern type name##_portable, name##_neon, name##_avx2, name##_avx512bw, name##_avx512

#if defined(__x86_64__)
#define NQ_KERNEL_TABLE(name)                                                                      \
  {                                                                                                \
    [NQ_PORTABLE] = &name##_portable, [NQ_AVX2] = &name##_avx2, [NQ_AVX512BW] = &name##_avx512bw,  \
    [NQ_AVX512] = &name##_avx512                                                                   \
  }
#elif defined(__aarch64__)
#define NQ_KERNEL_TABLE(name)                                                                      \
  { [NQ_PORTABLE] = &name##_portable, [NQ_NEON] = &name##_neon }
#else
#define NQ_KERNEL_TABLE(name)                                                                      \
  { [NQ_PORTABLE] = &name##_portable }
#endif
