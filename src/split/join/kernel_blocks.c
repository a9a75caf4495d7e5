// Slices a block: eight 64 x 64 bit transpositions side by side, one for each word of a plane.
#include "simd/simd.h"
#include "split/join/blocks.h"

void NQ_KERNEL(nq_slice_block)(uint64_t *diagonals) {
  nq_plane plane[NQ_DIAGONALS];
  for (int i = 0; i < NQ_BLOCK; i++) plane[i % 64].word[i / 64] = ~diagonals[i];

  // Swaps the off-diagonal quarters of ever smaller squares.
  uint64_t low = 0x00000000ffffffff;
  for (int size = 32; size; size /= 2, low ^= low << size)
    for (int i = 0; i < 64; i = (i + size + 1) & ~size)
      NQ_UNROLLED_FOR (int at = 0; at < 8; at += WORDS) {
        uint64_t *const upper = plane[i].word + at, *const lower = plane[i + size].word + at;
        words a = load_words(upper), b = load_words(lower);
        swap_bits(&a, &b, size, low);
        store_words(upper, a);
        store_words(lower, b);
      }
  memcpy(diagonals, plane, sizeof plane);
}
