// The split engine on one thread, with its insides at hand.
#pragma once

#include "api/engines.h"
#include "split/task.h"

typedef struct {
  nq_plan plan;
  nq_watch watch;
  nq_worker worker;
  const nq_split_scheme *scheme;
} rig;

// `memory_bytes` is 0 for the default. Closing fails the test if a check has failed.
void open_rig(rig *rig, const nq_board *board, nq_kernel kernel, uint64_t memory_bytes);
void close_rig(rig *rig);

// A cell of an empty board: the first colour's even and odd rows, and its even and odd columns.
typedef struct {
  uint16_t a, b, c, d;
} cell;

// A window of just that cell. It is valid until the next call.
nq_window *open_cell(rig *rig, cell cell);

#define FOR_EACH_METHOD(method) for (nq_method method = NQ_DENSE; method <= NQ_LONG_TALLY; method++)

// Reloads both halves for that method, whichever the engine would choose.
void force_join(rig *rig, nq_window *window, nq_method method);

// One colour's count by the plain enumeration.
uint64_t plain_count(rig *rig, int colour, cell cell);

// The layer of an empty board that has k queens on EE, whether the scheme uses it or not.
nq_layer layer_of(int n, int k);

uint16_t random_set(int width, int size, uint64_t *random);
