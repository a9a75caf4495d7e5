// The vector backtracker's memory: a pool of partial boards for each open row.
#pragma once

#include "core/run/engine.h"

enum {
  NQ_POOL_BATCH = 256, // boards advanced at a time: enough to fill the lanes, few enough for L1
  NQ_POOL_ROOM = 2 * NQ_POOL_BATCH + 16 // two batches, and a vector stored past their end
};

typedef struct {
  _Alignas(64) uint32_t columns[NQ_POOL_ROOM]; // attacked in this row, as in the classic search
  uint32_t left[NQ_POOL_ROOM], right[NQ_POOL_ROOM];
  uint32_t open[NQ_POOL_ROOM]; // this row's squares that are still to try: at least one
  int count;
  uint32_t allowed; // this row's squares
  int gap;          // rows down to the next open one
} nq_pool;

// Counts the ways to fill three or more rows. Their pools are `first` to `last`, and must be empty.
typedef uint64_t nq_pool_search(nq_worker *worker, nq_pool *first, nq_pool *last);
NQ_DECLARE_KERNELS(nq_pool_search, nq_search_pools);
