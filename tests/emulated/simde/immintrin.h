// Stands in for the compiler's header, so that the AVX-512 kernels run as plain C.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

// SIMDe 0.7.4 lacks the mask types' names, and gives this alias the wrong arguments.
#define __mmask8 simde__mmask8
#define __mmask16 simde__mmask16
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16

#ifndef _mm512_lzcnt_epi32
static inline __m512i _mm512_lzcnt_epi32(__m512i v) {
  uint32_t lane[16];
  _mm512_storeu_si512(lane, v);
  for (int i = 0; i < 16; i++) lane[i] = lane[i] ? (uint32_t)__builtin_clz(lane[i]) : 32;
  return _mm512_loadu_si512(lane);
}
#endif
