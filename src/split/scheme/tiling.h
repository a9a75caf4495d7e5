// How the split's schemes divide the cells into tasks. Journals hold task numbers, so whatever
// changes a task's count needs a scheme with a new name.
//
// A layer is the cells with k queens on EE. A tile is a range of a layer's even row sets. A task is
// a tile with a range of odd row sets, and the column sets that the symmetry rules allow with them.
#pragma once

#include "core/scheme.h"
#include "split/scheme/symmetry.h"

enum { NQ_MAX_TASK_SETS = 32 }; // row sets of one parity

// The most sets that a task has.
typedef struct {
  int even_rows, odd_rows;
  int odd_columns; // roughly, since they are cut between levels; 0 for no limit
} nq_task_size;

// How the row sets are listed, so that the row folds apply within a task: see window/fold.h.
typedef enum {
  NQ_SINGLY,   // the board does not fold
  NQ_IN_PAIRS, // each even set stands for its reversal too, and each odd one for its fold
  NQ_IN_CHAINS // see nq_chain_sets
} nq_listing;

typedef struct {
  int k;
  int queens[2][2]; // still to place on each sub-lattice
  bool can_have_solutions;
  bool stands_for_two; // it is paired or halved: see nq_symmetry
} nq_layer;

typedef struct {
  const nq_layer *layer;
  nq_sets rows[2], columns[2]; // by parity
  uint64_t first_task;
} nq_tile;

// The description of a split scheme.
typedef struct {
  nq_lattice lattice[2][2]; // by the parity of row and column
  nq_listing listing;
  nq_symmetry symmetry;
  nq_layer layer[NQ_MAX_WIDTH + 1];
  int tiles;
  nq_tile *tile; // and one more, whose first task is the number of tasks
} nq_tiling;

// What one scheme chooses.
typedef struct {
  bool uses_symmetry;
  bool chains, large_levels_last; // on a board that folds
  nq_task_size (*task_size)(const nq_tiling *tiling, const nq_layer *layer);
} nq_tiling_rules;

// Fills in a scheme, as the open() of its kind.
nq_status nq_tile_board(nq_scheme *scheme, nq_tiling_rules rules);

// The first_colour_queens() of a scheme's kind.
int nq_first_colour_queens(const nq_scheme *scheme, uint64_t task, bool *is_divided);

int nq_open_rows(const nq_tiling *tiling);
bool nq_is_halved(const nq_tiling *tiling, const nq_layer *layer);

static inline uint64_t nq_tasks_in(const nq_tile *tile) {
  return tile[1].first_task - tile->first_task;
}

// The most row sets that one entry of a tile's `rows` stands for.
static inline int nq_sets_in_each(const nq_tiling *tiling) {
  return tiling->listing == NQ_IN_PAIRS ? 2 : 1;
}

// A task, with its row sets written out.
typedef struct {
  const nq_tile *tile;
  nq_set set[2][NQ_MAX_TASK_SETS]; // by parity
  int sets[2];
} nq_task;

nq_task nq_task_of(const nq_tiling *tiling, uint64_t number);

static inline nq_sets nq_task_rows(const nq_task *task, int parity) {
  return (nq_sets){task->set[parity], task->sets[parity]};
}

// A cell's weight, in thirds.
static inline unsigned nq_cell_weight(const nq_tiling *tiling, const nq_layer *layer, nq_set a,
                                      nq_set b, nq_set c, nq_set d) {
  return nq_weight_under(&tiling->symmetry, layer->stands_for_two, a, b, c, d);
}
