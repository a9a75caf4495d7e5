// The split engine's tasks, and the weights that make up for the cells that symmetry leaves out.
// Journals hold task numbers: whatever changes a task's count needs a new NQ_SPLIT_SCHEME.
//
// A cell (a, b, c, d) gives the first colour's even rows, odd rows, even columns and odd columns.
// A unit is one (a, b), with all its cells. A layer is the units with k queens on EE. A tile is a
// block of a layer's even row sets, and a task is a tile with a block of odd row sets.
#pragma once

#include "split/lattice.h"
#include "split/sets.h"

#define NQ_SPLIT_SCHEME "split-1"

enum {
  NQ_SPLIT_DENOMINATOR = 3,
  NQ_MAX_TASK_SETS = 24 // row sets of one parity
};

typedef enum { NQ_NO_SYMMETRY, NQ_ODD_SYMMETRY, NQ_EVEN_SYMMETRY } nq_symmetry;

typedef struct {
  int k;
  int queens[2][2]; // still to place on each sub-lattice
  bool can_have_solutions;
  int odd_sets_per_task;
} nq_layer;

// Under NQ_EVEN_SYMMETRY each even row set stands for its reversal too, and each odd one for its
// fold: see nq_rows_of.
typedef struct {
  const nq_layer *layer;
  nq_sets rows[2], columns[2]; // by parity; no level exceeds the tile's
  uint64_t first_task;
} nq_tile;

typedef struct {
  nq_lattice lattice[2][2];
  nq_symmetry symmetry;
  nq_layer layer[NQ_MAX_WIDTH + 1];
  int tiles;
  nq_tile *tile; // and one more, whose first task is the number of tasks
  size_t bytes;
} nq_split_scheme;

// One block from malloc, or NULL.
nq_split_scheme *nq_split_scheme_new(const nq_board *board);

// A task's row sets, written out.
typedef struct {
  const nq_tile *tile;
  nq_set even[NQ_MAX_TASK_SETS], odd[NQ_MAX_TASK_SETS];
  int evens, odds;
  uint8_t reversal[NQ_MAX_TASK_SETS]; // under NQ_EVEN_SYMMETRY: where each even set's reversal is
  bool folds_previous[NQ_MAX_TASK_SETS];
} nq_task_rows;

const nq_tile *nq_tile_of(const nq_split_scheme *scheme, uint64_t task);
nq_task_rows nq_rows_of(const nq_split_scheme *scheme, uint64_t task);

// A cell's weight, in thirds. Of d it only matters whether it ties with a: see nq_first_tied.
unsigned nq_cell_weight(const nq_split_scheme *scheme, nq_set a, nq_set b, nq_set c, bool d_ties);

// The odd column sets from this one on have the level of a.
int nq_first_tied(const nq_split_scheme *scheme, nq_set a, nq_sets odd_columns);
