#include "core/kernel.h"

#include <string.h>

const char *nq_kernel_name(nq_kernel kernel) {
  static const char *const names[NQ_KERNELS] = {[NQ_PORTABLE] = "portable",
                                                [NQ_NEON] = "neon",
                                                [NQ_AVX2] = "avx2",
                                                [NQ_AVX512BW] = "avx512bw",
                                                [NQ_AVX512] = "avx512"};
  return names[kernel];
}

// The features are those that the Makefile compiles each kernel with. The compiler's runtime
// probes them once, together with the system's support for the registers.
bool nq_kernel_is_supported(nq_kernel kernel) {
  switch (kernel) {
  case NQ_PORTABLE: return true;
#if defined(__x86_64__)
  case NQ_AVX2:
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  case NQ_AVX512BW:
    return nq_kernel_is_supported(NQ_AVX2) && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd");
  case NQ_AVX512:
    return nq_kernel_is_supported(NQ_AVX512BW) && __builtin_cpu_supports("avx512bitalg") &&
           __builtin_cpu_supports("avx512vpopcntdq");
#elif defined(__aarch64__)
  case NQ_NEON: return true;
#endif
  default: return false;
  }
}

nq_status nq_kernel_find(const char *name, nq_kernel *kernel) {
  const bool fastest = !name || strcmp(name, "auto") == 0;
  for (int index = NQ_KERNELS - 1; index >= 0; index--) {
    *kernel = (nq_kernel)index;
    if (fastest ? nq_kernel_is_supported(*kernel) : strcmp(name, nq_kernel_name(*kernel)) == 0)
      return nq_kernel_is_supported(*kernel) ? NQ_OK : NQ_UNSUPPORTED_KERNEL;
  }
  return NQ_UNKNOWN_KERNEL;
}
