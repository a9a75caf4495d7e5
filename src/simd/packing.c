#include "simd/packing.h"

_Alignas(32) uint32_t nq_packing_of_8[256][8];
_Alignas(32) uint32_t nq_packing_of_4_pairs[16][8];
_Alignas(16) uint8_t nq_packing_of_4[16][16];

// The priority puts this before the constructors of a program that links the static library.
__attribute__((constructor(101))) static void fill_packings(void) {
  for (unsigned keep = 0; keep < 256; keep++)
    for (unsigned lane = 0, place = 0; lane < 8; lane++)
      if (keep >> lane & 1) nq_packing_of_8[keep][place++] = lane;
  for (unsigned keep = 0; keep < 16; keep++)
    for (unsigned half = 0; half < 8; half++)
      nq_packing_of_4_pairs[keep][half] = 2 * nq_packing_of_8[keep][half / 2] + half % 2;
  for (unsigned keep = 0; keep < 16; keep++)
    for (unsigned byte = 0; byte < 16; byte++)
      nq_packing_of_4[keep][byte] = (uint8_t)(4 * nq_packing_of_8[keep][byte / 4] + byte % 4);
}
