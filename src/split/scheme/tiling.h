// How the split's schemes divide the cells into tasks. Journals hold task numbers, so whatever
// changes a task's count needs a scheme with a new name.
//
// A layer is the cells with k queens on EE. A tile is a run of a layer's even row sets. A task is a
// tile with a run of odd row sets, and all the column sets that the symmetry rules allow with them.
#pragma once

#include "core/scheme.h"
#include "split/scheme/symmetry.h"

enum { NQ_MAX_TASK_SETS = 24 }; // row sets of one parity

// The most even and odd row sets that a task has.
typedef struct {
  int even_sets, odd_sets;
} nq_task_size;

typedef struct {
  int k;
  int queens[2][2]; // still to place on each sub-lattice
  bool can_have_solutions;
  bool stands_for_two; // it is paired or halved: see nq_symmetry
} nq_layer;

// On a board that folds, each even row set here stands for its reversal too, and each odd one for
// its fold, so that the two always fall in one task.
typedef struct {
  const nq_layer *layer;
  nq_sets rows[2], columns[2]; // by parity
  uint64_t first_task;
} nq_tile;

// The description of a split scheme.
typedef struct {
  nq_lattice lattice[2][2]; // by the parity of row and column
  nq_symmetry symmetry;
  nq_layer layer[NQ_MAX_WIDTH + 1];
  int tiles;
  nq_tile *tile; // and one more, whose first task is the number of tasks
} nq_tiling;

// What one scheme chooses.
typedef struct {
  nq_symmetry symmetry;
  nq_task_size (*task_size)(const nq_tiling *tiling, const nq_layer *layer);
} nq_tiling_rules;

// Fills in a scheme, as the open() of its kind.
nq_status nq_tile_board(nq_scheme *scheme, nq_tiling_rules rules);

int nq_open_rows(const nq_tiling *tiling);
bool nq_is_halved(const nq_tiling *tiling, const nq_layer *layer);

static inline uint64_t nq_tasks_in(const nq_tile *tile) {
  return tile[1].first_task - tile->first_task;
}

// How many row sets each of those in an nq_tile stands for, at most.
static inline int nq_sets_in_each(const nq_tiling *tiling) {
  return tiling->symmetry.folds ? 2 : 1;
}

// Of the fills of a colour with this many queens on its moving side, and of the moving lists in
// each fill, the share that the folds leave to be joined.
double nq_share_joined(const nq_tiling *tiling, int queens);

enum { NQ_NO_COLOUR = -1 };

// A task, with its row sets written out.
typedef struct {
  const nq_tile *tile;
  nq_set set[2][NQ_MAX_TASK_SETS]; // by parity
  int sets[2];

  // If odd set j is the fold of the one before it, the colour reused[j] has the same counts for
  // (even set i, odd set j) as for (even set reversal[i], odd set j - 1).
  int reused[NQ_MAX_TASK_SETS], reversal[NQ_MAX_TASK_SETS];
} nq_task;

nq_task nq_task_of(const nq_tiling *tiling, uint64_t number);

static inline nq_sets nq_task_rows(const nq_task *task, int parity) {
  return (nq_sets){task->set[parity], task->sets[parity]};
}

// A cell's weight, in thirds. It depends on d only through whether d is tied.
static inline unsigned nq_cell_weight(const nq_tiling *tiling, const nq_layer *layer, nq_set a,
                                      nq_set b, nq_set c, nq_set d) {
  return nq_weight_under(&tiling->symmetry, layer->stands_for_two, a, b, c, d);
}

// How many of these odd column sets tie with an even row set of that level. They come last.
int nq_tied_sets(const nq_tiling *tiling, nq_sets odd_columns, uint32_t level);
