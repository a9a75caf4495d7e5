#include "split/second_route.h"

#include "core/board.h"
#include "core/random.h"
#include "split/window/layout.h"

// ---- Plain enumeration ----

static uint64_t place(nq_worker *worker, const nq_board *board, int colour, uint32_t rows,
                      uint32_t columns, uint64_t sums, uint64_t differences) {
  if (!rows) return 1;
  if (nq_worker_step(worker)) return 0;
  const int row = nq_lowest(rows), up = NQ_MAX_N - 1 - row;
  const uint32_t own_colour = (row + colour) % 2 ? 0xaaaaaaaa : 0x55555555;
  uint64_t ways = 0;
  for (uint64_t open =
           board->allowed[row] & columns & own_colour & ~(sums >> row | differences >> up);
       open; open &= open - 1) {
    const uint64_t queen = open & -open;
    ways += place(worker, board, colour, rows & (rows - 1), columns ^ (uint32_t)queen,
                  sums | queen << row, differences | queen << up);
  }
  return ways;
}

uint64_t nq_plain_count(nq_worker *worker, const nq_board *board, int colour, uint32_t rows,
                        uint32_t columns) {
  return place(worker, board, colour, rows, columns, 0, 0);
}

uint32_t nq_interleaved(uint16_t even, uint16_t odd) {
  uint32_t lines = 0;
  for (int i = 0; i < 16; i++) lines |= (even >> i & 1U) << 2 * i | (odd >> i & 1U) << (2 * i + 1);
  return lines;
}

// ---- The recount ----

// The cells of a window that have these row sets.
typedef struct {
  nq_set a, b;
  int fixed; // the index of the one that is fixed
} row_sets;

// The symmetries that the scheme uses, over how many of them take the cell to one that is counted.
static unsigned plain_thirds(const nq_shape *shape, nq_set a, nq_set b, nq_set c, nq_set d) {
  const nq_symmetry *rules = &shape->tiling->symmetry;
  const bool is_middle = 4 * shape->layer->k == shape->tiling->lattice[0][0].n;
  const struct {
    bool applies, image_is_counted;
  } rivals[] = {{rules->b_is_rival, b.level == a.level},
                {rules->c_is_rival, c.level == a.level},
                {rules->d_is_rival, d.level == a.level}},
    doublings[] = {{rules->a_up_to_reversal, a.is_palindrome},
                   {rules->c_up_to_reversal, c.is_palindrome},
                   {is_middle ? rules->halves_middle_layer : rules->pairs_layers, false}};
  unsigned symmetries = 1, counted = 1;
  for (int i = 0; i < 3; i++) {
    symmetries += rivals[i].applies;
    counted += rivals[i].applies && rivals[i].image_is_counted;
  }
  for (int i = 0; i < 3; i++) {
    if (doublings[i].applies) symmetries *= 2;
    if (doublings[i].applies && doublings[i].image_is_counted) counted *= 2;
  }
  return 3 * symmetries / counted;
}

// One cell at a time. Taking a few sets d at once only keeps their counts in the cache.
static nq_u128 plain_numerator(const nq_window *window, row_sets rows) {
  enum { AT_ONCE = 256 };
  const nq_columns *c = &window->columns[NQ_EVEN], *d = &window->columns[NQ_ODD];
  nq_u128 thirds = 0;
  for (int first = 0; first < d->count; first += AT_ONCE)
    for (int i = 0; i < c->count; i++) {
      unsigned weight = 0;
      for (int j = first; j < NQ_MIN(first + AT_ONCE, d->count); j++) {
        if (j == first || d->set[j].level != d->set[j - 1].level)
          weight = plain_thirds(&window->shape, rows.a, rows.b, c->set[i], d->set[j]);
        const int at[] = {i, j};
        thirds += (nq_u128)weight * nq_window_count(window, 0, rows.fixed, at) *
                  nq_window_count(window, 1, rows.fixed, at);
      }
    }
  return thirds;
}

// Most cells of a crowded colour are zero, so every other pick looks for one that is not.
static void pick_cell(const nq_window *window, int colour, row_sets rows, bool nonzero,
                      uint64_t *random, int at[2]) {
  enum { TRIES = 1000 };
  for (int tries = nonzero ? TRIES : 1; tries > 0; tries--) {
    for (int parity = 0; parity < 2; parity++)
      at[parity] = (int)nq_random_below(random, (uint64_t)window->columns[parity].count);
    if (nq_window_count(window, colour, rows.fixed, at)) return;
  }
}

static void check_cells(nq_worker *worker, const nq_window *window, row_sets sets,
                        uint64_t *random) {
  enum { CELLS_FOR_EACH_COLOUR = 4 };
  nq_board board = worker->scheme->board;
  nq_board_settle(&board);
  const uint32_t open_rows = nq_board_open_rows(&board);
  const uint32_t rows = nq_interleaved(sets.a.members, sets.b.members);
  for (int pick = 0; pick < 2 * CELLS_FOR_EACH_COLOUR; pick++) {
    const int colour = pick / CELLS_FOR_EACH_COLOUR;
    int at[2];
    pick_cell(window, colour, sets, pick % 2, random, at);
    const uint32_t columns = nq_interleaved(window->columns[0].set[at[0]].members,
                                            window->columns[1].set[at[1]].members);
    if (nq_window_count(window, colour, sets.fixed, at) !=
        nq_plain_count(worker, &board, colour, colour ? open_rows & ~rows : rows,
                       colour ? ~columns : columns))
      nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  }
}

// The cells are checked once in the task, at a random pair of row sets in a random window.
nq_u128 nq_split_recount(nq_worker *worker, uint64_t number, uint64_t *random) {
  const nq_tiling *tiling = worker->scheme->description;
  const nq_task task = nq_task_of(tiling, number);
  const nq_windows windows =
      nq_cut_into_windows(nq_other_shape_of(tiling, &task), worker->scratch_bytes);
  if (!windows.count) return 0;
  const int fixed = windows.whole.fixed_parity;
  const int pairs = task.sets[NQ_EVEN] * task.sets[NQ_ODD];
  uint64_t pairs_before_check = nq_random_below(random, (uint64_t)windows.count * (uint64_t)pairs);
  nq_u128 thirds = 0;
  for (int w = 0; w < windows.count; w++) {
    nq_window *window = nq_window_open(worker, nq_window_shape(&windows, w));
    int at[2]; // the row sets, by parity
    for (at[!fixed] = 0; at[!fixed] < task.sets[!fixed]; at[!fixed]++) {
      for (int colour = 0; colour < 2; colour++)
        nq_window_fill(window, colour, task.set[!fixed][at[!fixed]].members, worker);
      for (at[fixed] = 0; at[fixed] < task.sets[fixed]; at[fixed]++) {
        if (nq_watch_poll(worker->watch)) return 0;
        const row_sets rows = {task.set[NQ_EVEN][at[0]], task.set[NQ_ODD][at[1]], at[fixed]};
        thirds += plain_numerator(window, rows);
        if (pairs_before_check-- == 0) check_cells(worker, window, rows, random);
      }
    }
  }
  return thirds;
}
