// What the host and the kernels pass to each other. This file is both C and OpenCL C, and it comes
// first in every program. A member of the type nq_offset says where an array lies in a mirror.
#pragma once

#ifdef __OPENCL_C_VERSION__
#define uint8_t uchar
#define uint32_t uint
#define uint64_t ulong
#else
#include <stdint.h>
#endif

typedef uint64_t nq_offset;

// The host asserts that these equal its own constants.
enum {
  NQ_GPU_DIAGONALS = 64,
  NQ_GPU_BLOCK = 512,
  NQ_GPU_KEY_LENGTH = 26,
  NQ_GPU_SLAB_LISTS = 256,
  NQ_GPU_LIST_SHIFT = 56,
  NQ_GPU_ROWS = 16,
  NQ_GPU_ROW_SETS = 32,
  NQ_GPU_KINDS_OF_C = 4
};

enum {
  NQ_GPU_STRIP = 64,         // moving words that are sliced together, a bit for each
  NQ_GPU_LISTS_IN_GROUP = 8, // fixed lists that a work-group takes, where it goes over a matrix
  NQ_GPU_TILE = 32,          // column sets that are multiplied at a time
  NQ_GPU_PICKS_AT_ONCE = 128,
  NQ_GPU_COUNT_LIMIT = 1 << 24 // below it, a row of products cannot wrap 64 bits
};

// Work for one work-group. It joins some neighbouring blocks with part number `part` of the slab,
// which is cut into `parts`. The blocks' keys all begin with the same `common` diagonals.
typedef struct {
  uint32_t first_block, end_block, common, part, parts;
  float cost; // for a typical slab
} nq_gpu_job;

// The rows of the moving placements, as in nq_rows.
typedef struct {
  uint32_t allowed[NQ_GPU_ROWS], rising[NQ_GPU_ROWS], falling[NQ_GPU_ROWS];
} nq_gpu_rows;

// The header of a slab, which lies directly before the slab's words.
typedef struct {
  uint64_t columns[NQ_GPU_DIAGONALS], ones[NQ_GPU_DIAGONALS]; // as in nq_crossing
  nq_gpu_rows rows;

  // The lists are ranked, and a list's pending counts are stored by its rank and not by its number.
  uint8_t rank_of[NQ_GPU_SLAB_LISTS], list_at[NQ_GPU_SLAB_LISTS];
  uint32_t bucket[NQ_GPU_SLAB_LISTS]; // for a tally: where each list's survivors go

  uint64_t serial;     // tells this slab from the one that lay here before
  uint64_t padding[7]; // so that the words begin on a line of the cache
} nq_gpu_slab;

// What the kernels have done, for the host to check. A wide number is in 32-bit words, with the
// lowest first, since not every device can add 64 bits atomically.
typedef struct {
  uint32_t hits_found[2], hits_kept[2]; // by the joins, and in the matrices
  uint32_t meetings[2];
  uint32_t launches, jobs;
  uint32_t has_huge_count, has_stale_slab;
  uint32_t jobs_taken; // by the join that is running
} nq_gpu_checks;

// Where the counts of some row sets lie. Each fixed list's counts begin `stride` after those of the
// list before.
typedef struct {
  nq_offset counts;
  uint32_t sets, stride;
  uint8_t place_of[NQ_GPU_ROW_SETS];
} nq_gpu_matrix;

// ---- Each kernel's arguments ----

typedef struct {
  nq_offset checks, slab, sliced;
  uint32_t words, strips;
} nq_slice_arguments;

typedef struct {
  nq_slice_arguments moving;
  nq_offset planes, counts_at, key, jobs; // in the load's mirror
  nq_offset pending;
  uint32_t job_count, lists;
  // Each work-group has `group_words` of the lane's buffer. The sieve has the first `sieve_words`
  // of those, and the buckets have the rest.
  uint32_t group_words, sieve_words;
} nq_join_arguments;

typedef struct {
  nq_offset checks, slab, pending;
  uint64_t serial; // that the slab must have
  nq_gpu_matrix matrix;
  uint32_t pending_stride, first_list, lists;
  uint32_t begun_lists; // the moving lists that have counts in the matrix so far
} nq_flush_arguments;

typedef struct {
  nq_offset checks, skipped_from, reversal;
  nq_gpu_matrix matrix;
  uint32_t first_skipped, skipped; // of the fixed sets
  uint32_t lists, joined, tied;    // of the moving sets
} nq_unfold_arguments;

typedef struct {
  nq_offset checks, kind_of_c, products;
  nq_gpu_matrix by_c, by_d;
  uint64_t tied; // of the sets d
} nq_multiply_arguments;

typedef struct {
  nq_offset checks, counts, picked;
  uint32_t index[NQ_GPU_PICKS_AT_ONCE];
  uint64_t count;
} nq_pick_arguments;
