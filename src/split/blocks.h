// The fixed side of a join: placements in blocks of 512, bit-sliced into one plane for each
// diagonal, so that one AND tests a moving queen against all of a block.
#pragma once

#include "core/engine.h"
#include "split/lattice.h"

enum {
  NQ_BLOCK = 512,
  NQ_BUNDLE = 8, // the dense join keeps placements of one matrix row together, a byte of each plane
  NQ_MAX_PATH = 2 * NQ_MAX_QUEENS // a placement has no more diagonals
};

// Fills an unused slot. It stands on every diagonal, so it has no partner.
#define NQ_NO_PLACEMENT UINT64_MAX

// One bit for each placement of a block.
typedef struct {
  _Alignas(64) uint64_t word[NQ_BLOCK / 64];
} nq_plane;

// Diagonals that every placement of a block uses. The block before had the same first `shared`.
typedef struct {
  uint8_t diagonal[NQ_MAX_PATH], length, shared;
} nq_path;

typedef struct {
  uint64_t
      *diagonals; // a word for each placement; once sliced, the planes of those that are off it
  uint32_t *row;  // where its row of counts starts, for each placement or for each bundle
  nq_path *path;  // for each block
  long count, capacity; // of blocks
} nq_blocks;

enum { NQ_BLOCK_BYTES = NQ_BLOCK * (sizeof(uint64_t) + sizeof(uint32_t)) + sizeof(nq_path) };

static inline const nq_plane *nq_planes_of(const nq_blocks *blocks, long block) {
  return (const nq_plane *)(blocks->diagonals + block * NQ_BLOCK);
}

// Turns a block's words into planes, in place.
typedef void nq_slice_kernel(uint64_t *diagonals);
NQ_DECLARE_KERNELS(nq_slice_kernel, nq_slice_block);
