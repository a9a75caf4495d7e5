// Shuffles that move the kept lanes to the front, for instruction sets that cannot compress.
#pragma once

#include <stdint.h>

extern uint32_t nq_packing_of_8[256][8];      // [keep][place]: the lane to take
extern uint32_t nq_packing_of_4_pairs[16][8]; // the same, for 64-bit lanes
extern uint8_t nq_packing_of_4[16][16];       // [keep][place]: the byte to take
