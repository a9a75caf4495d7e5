// A sweep searches the last open rows of a listing in vector lanes. Its solutions come in no order.
#pragma once

#include "backtrack/pools.h"

// A path records the queens so far, in 5 bits a row, with the newest in the lowest bits. Lanes have
// no instruction that turns a queen's bit into its column. So a path holds a perfect hash of the
// bit, made by multiplying with a de Bruijn sequence, and a table turns that into the column
// afterwards.
enum { NQ_CODE_BITS = 5, NQ_SWEPT_ROWS = 64 / NQ_CODE_BITS };
#define NQ_CODE_OF(queen) (UINT32_C(0x077cb531) * (queen) >> (32 - NQ_CODE_BITS))

// The first four are as in nq_pool.
enum { NQ_COLUMNS, NQ_LEFT, NQ_RIGHT, NQ_OPEN, NQ_PATH_LOW, NQ_PATH_HIGH, NQ_FIELDS };

typedef struct {
  _Alignas(64) uint32_t field[NQ_FIELDS][NQ_POOL_ROOM];
  int count;
} nq_path_pool;

enum { NQ_MOST_PATHS = 8192 };

typedef struct {
  nq_path_pool pools[NQ_SWEPT_ROWS];
  uint32_t allowed[NQ_SWEPT_ROWS + 1]; // the extra row lets a step look two rows ahead
  int gap[NQ_SWEPT_ROWS];              // rows down to the next open one
  int rows, found;
  uint64_t paths[NQ_MOST_PATHS], spare_paths[NQ_MOST_PATHS]; // the spares are for sorting
} nq_sweep;

// Finds the paths through `rows` rows of `allowed`. False if there are too many to hold.
typedef bool nq_sweeper(nq_sweep *sweep);
NQ_DECLARE_KERNELS(nq_sweeper, nq_sweep_rows);
