// The join of one colour's two sub-lattices. A fixed and a moving placement that share no diagonal
// are a hit, and each hit adds one to the matrix's count for their two lists.
//
//   blocks.h         the fixed side, in blocks; kernel_blocks.c slices them
//   sieve.h          sorts the fixed side and finds each block's key, in kernel_sieve.c
//   survivors.h      finds the moving placements that avoid a block's key
//   tables.h         tests one moving placement against a whole block
//   kernel_dense.c   the dense join
//   kernel_sparse.c  the sparse join, which gives each block to kernel_queue.c or kernel_tally.c
//   sparse.h         the pending counts, which those three files use
//   matrix.h         the counts; kernel_matrix.c multiplies the two colours' matrices
#pragma once

#include "split/join/blocks.h"
#include "split/join/matrix.h"
#include "util/bits.h"

enum {
  NQ_LIST_SHIFT = 56, // a moving word's top byte says which of the slab's lists it is in
  // With fewer lists in a slab, the pending counts would fit the cache better, but the tables would
  // be filled more often.
  NQ_SLAB_LISTS = 256,
  NQ_CACHE_LINE = 64,
  NQ_MAX_DENSE_LIST = NQ_DIGIT_LIMIT / NQ_BUNDLE, // placements of one moving list in a slab
  // The room for the sieve's survivors, for each word of a slab. Each diagonal leaves about half of
  // the placements, so few slabs need more.
  NQ_SURVIVORS_PER_WORD = 3,
  NQ_MAX_TABLES = (NQ_MAX_QUEENS + 1) / 2,
  // An entry for each value of a byte, and a gap so that the tables use different cache sets.
  NQ_TABLE_SIZE = 256 + 5
};

// Keeping a pointer to each table, instead of offsets from the first, saves two additions in every
// lookup.
typedef struct {
  nq_plane *table[NQ_MAX_TABLES];
} nq_tables;

typedef enum {
  NQ_DENSE,
  // NQ_SPARSE picks the best of the next three for each block. On the CPU, only tests and
  // benchmarks ask for one of those by name.
  NQ_SPARSE,
  NQ_QUEUE,
  NQ_SHORT_TALLY,
  NQ_LONG_TALLY
} nq_method;

// The sparse join's counts for one slab, a byte each, on their way to the matrix: see sparse.h.
typedef struct {
  uint8_t *count;
  long stride; // from one fixed list to the next
} nq_pending;

static inline long nq_pending_stride(int moving_lists) {
  return NQ_DIVIDE_UP(NQ_MIN(moving_lists, NQ_SLAB_LISTS), NQ_CACHE_LINE) * (long)NQ_CACHE_LINE;
}

enum { NQ_QUEUE_ROOM = 1296, NQ_TALLY_PLANES = 256 };

// A queue of 32-bit words of hits, each with a tag. A tag has the moving list in its high 16 bits,
// and the slot of the word's bit 0 in its low 16 bits.
typedef struct {
  uint32_t word[NQ_QUEUE_ROOM], tag[NQ_QUEUE_ROOM], hit[NQ_QUEUE_ROOM];
} nq_hit_queue;

// Where the sparse join gathers a block's hits. It is too large for a thread's stack.
typedef union {
  nq_hit_queue queue;
  nq_plane planes[NQ_TALLY_PLANES];
} nq_hits;

typedef struct {
  nq_worker *worker; // its work counts the meetings of a moving placement and a block
  nq_method method;
  const nq_blocks *fixed;
  // The matrix's fixed lists that the blocks hold. The pending counts begin with `first_fixed`.
  long first_fixed, fixed_lists;
  nq_matrix *matrix;

  // A slab: the placements of some moving lists, as NQ_AS_COLUMNS, one list after another.
  const nq_rows *rows;
  const uint64_t *moving;
  long count;
  int first_list, lists;

  uint64_t *survivors; // see survivors.h
  long survivor_words;
  nq_tables tables;
  nq_pending pending;
  nq_hits *hits;
} nq_join;

// Adds the slab's hits to the matrix, with the worker's kernel.
void nq_join_slab(const nq_join *join);

typedef void nq_join_kernel(const nq_join *join);
NQ_DECLARE_KERNELS(nq_join_kernel, nq_join_dense);
NQ_DECLARE_KERNELS(nq_join_kernel, nq_join_sparse);
