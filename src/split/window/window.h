// A window is as much of a task as fits in a thread's scratch memory. It holds the loads of the
// colour that is not stored, and both colours' matrices for one moving row set at a time. Each
// moving row set in turn is a step.
//
// The counts themselves belong to a backend, which may still be at work when a function returns.
// Products and picks are complete only after nq_window_wait.
//
//   shape.h       which cells a window holds
//   cuts.h        cuts a task into windows that fit the memory
//   layout.h      places the arrays in that memory
//   load.h        lists and sorts the fixed side of one colour
//   store.h       keeps the loads that several windows use
//   filler.h      lists the moving side, and joins it with a load a slab at a time
//   fold.h        finds the counts that can be copied and need no join
//   backend.h     what the hardware must do; cpu_backend.c does it on the CPU
//   time_model.h  estimates how long the joins take
#pragma once

#include "split/window/filler.h"
#include "split/window/store.h"

typedef struct {
  nq_filler filler[2]; // by section
  nq_matrix matrix;

  // A place is the part of the matrix that holds the counts of one fixed row set. A row fold hands
  // counts from one set to another without moving them, so this says which place each set now has.
  int place_of[NQ_MAX_TASK_SETS];

  // For each skipped fixed list with each joined moving list, the index of the count to copy. The
  // indices are from the start of a place.
  uint32_t *skipped_from;

  uint32_t *read_out; // room for one place's counts, if the shape asks for it
} nq_colour;

// A cell's weight depends on its set d only through whether d is tied, which means that it has the
// level of a. It depends on its set c only through whether c is tied and whether c is a palindrome,
// which makes four kinds of c.
enum { NQ_TIED, NQ_UNTIED };
enum { NQ_KINDS_OF_C = 4 };

// The products of the two colours' counts for one pair of row sets. There is a sum for each kind of
// c and each tie of d, so the cells of one sum all have the same weight.
typedef struct {
  nq_u128 sum[NQ_KINDS_OF_C][2];
} nq_products;

// A cell of a window: indices of a fixed row set, and of a column set of each parity.
typedef struct {
  int row_set, column_set[2];
} nq_cell;

// One count that is wanted from a matrix.
typedef struct {
  int colour;
  uint32_t index, count;
} nq_pick;

enum { NQ_MOST_PICKS = 320 };

// A window lies at the start of the scratch memory, and its arrays follow.
typedef struct {
  nq_buffers buffers;
  nq_products products[NQ_MAX_TASK_SETS * NQ_MAX_TASK_SETS]; // see nq_products_of

  nq_stock own_stock; // for a thread that works alone

  nq_shape shape;
  nq_set fixed_rows[NQ_MAX_TASK_SETS];
  nq_columns columns[2]; // the shape's, in the order of the matrices
  nq_load load[2];       // by section
  nq_colour colour[2];

  uint8_t *kind_of_c;                       // for each even column set
  const nq_set *set_of_kind[NQ_KINDS_OF_C]; // any set c of each kind, or NULL if there is none
  nq_u128 *sums;                            // room for a sum for each even column set

  nq_pick picks[NQ_MOST_PICKS];
  int pick_count;

  bool is_loaded; // false until the shape's loads are complete
} nq_window;

// ---- Steps ----

// Opens one of the windows of the stock's stage, which must be loaded. It loads the other colour,
// unless the worker's last window had the same shape.
nq_window *nq_window_open(nq_worker *worker, const nq_stock *stock, int index);

// Makes a colour's matrix for one moving row set.
void nq_window_fill(nq_window *window, int colour, uint16_t moving_rows, nq_worker *worker);

// The same, for a matrix that was last made for the moving row set `earlier`. It keeps the counts
// that the row folds allow it to, and fills only the rest.
void nq_window_refill(nq_window *window, int colour, uint16_t earlier, uint16_t moving_rows,
                      nq_worker *worker);

// Multiplies the two matrices, as the products of that step.
void nq_window_multiply(nq_window *window, int step, nq_worker *worker);

// Adds a pick for each of the cells, whose counts are those that the colour's matrix holds now.
void nq_window_pick(nq_window *window, int colour, const nq_cell cells[], int count,
                    nq_worker *worker);

void nq_window_wait(nq_window *window, nq_worker *worker);

// ---- Results, after a wait ----

// The solutions of a step's cells, weighted and in thirds. `moving` is that step's row set.
nq_u128 nq_window_numerator(nq_window *window, int step, nq_set moving);

// The part of that numerator which comes from one of the fixed row sets.
nq_u128 nq_row_set_numerator(nq_window *window, int step, nq_set moving, int row_set);

// A copy of a colour's counts for one fixed row set, laid out as in a place of its matrix. The copy
// is valid until that colour is read again.
const uint32_t *nq_window_read(nq_window *window, int colour, int row_set, nq_worker *worker);

// ---- Where things lie ----

static inline const nq_columns *nq_fixed_columns_of(const nq_window *window, int colour) {
  return &window->columns[nq_fixed_columns(&window->shape, colour)];
}

static inline const nq_columns *nq_moving_columns_of(const nq_window *window, int colour) {
  return nq_fixed_columns_of(window, !colour);
}

static inline long nq_counts_in_place(const nq_window *window, int colour) {
  return nq_fixed_columns_of(window, colour)->count * window->colour[colour].matrix.stride;
}

// A bit for each place that holds counts of the section.
uint32_t nq_places_of(const nq_colour *colour, nq_section section);

// A step's products, one for each fixed row set.
static inline nq_products *nq_products_of(nq_window *window, int step) {
  return window->products + step * window->shape.fixed_rows.count;
}
