// The fixed side of a join: placements in blocks of 512, bit-sliced into one plane for each
// diagonal, so that one AND tests a moving queen against all of a block.
#pragma once

#include "core/run/worker.h"
#include "split/placements/rows.h"

enum {
  NQ_BLOCK = 512,
  // The dense join keeps this many placements of one list together, as one byte of a plane. The
  // sparse join has no bundles, because in crowded layers even bundles of two would double its
  // meetings.
  NQ_BUNDLE = 8,
  NQ_MAX_KEY_LENGTH = 2 * NQ_MAX_QUEENS // a placement has no more diagonals
};

// Fills an unused slot. It stands on every diagonal, so it has no hits.
#define NQ_NO_PLACEMENT UINT64_MAX

// One bit for each slot of a block.
typedef struct {
  _Alignas(64) uint64_t word[NQ_BLOCK / 64];
} nq_plane;

// A block's key: diagonals that every placement of the block uses, in the order in which the sieve
// sorted by them. The first `as_before` of them are the same as in the key of the block before.
typedef struct {
  uint8_t diagonal[NQ_MAX_KEY_LENGTH], count, as_before;
} nq_key;

typedef struct {
  // At first this has a word for each slot, as NQ_AS_DIAGONALS. Slicing replaces a block's words by
  // a plane for each diagonal, whose set bits are the slots that do not use that diagonal.
  uint64_t *diagonals;
  uint32_t *counts_at;  // for each slot, or each bundle: where the counts of its list begin
  nq_key *key;          // for each block
  long count, capacity; // of blocks
  void *backend_memory; // see window/backend.h
} nq_blocks;

enum { NQ_BLOCK_BYTES = NQ_BLOCK * (sizeof(uint64_t) + sizeof(uint32_t)) + sizeof(nq_key) };

static inline const nq_plane *nq_planes_of(const nq_blocks *blocks, long block) {
  return (const nq_plane *)(blocks->diagonals + block * NQ_BLOCK);
}

// Turns a block's words into planes, in place.
typedef void nq_slice_kernel(uint64_t *diagonals);
NQ_DECLARE_KERNELS(nq_slice_kernel, nq_slice_block);
