// A task by another route, for audits: the odd rows are fixed and the even ones move, no counts are
// carried over by a fold, and some cells are held against the plain enumeration.
#include "core/board.h"
#include "core/random.h"
#include "split/plain.h"
#include "split/task.h"

enum { CELLS_CHECKED = 4 }; // in each colour of one unit in one window

typedef struct {
  nq_set a, b;
  int in_tile;
} unit;

// Most cells of a crowded colour are zero, so every other pick looks for one that is not.
static void pick_cell(const nq_window *window, int half, unit unit, bool nonzero, uint64_t *random,
                      int at[2]) {
  enum { TRIES = 1000 };
  for (int tries = nonzero ? TRIES : 1; tries > 0; tries--) {
    for (int parity = 0; parity < 2; parity++)
      at[parity] = (int)nq_random_below(random, (uint64_t)window->columns[parity].count);
    if (nq_window_count(window, half, unit.in_tile, at)) return;
  }
}

static void check_cells(nq_worker *worker, const nq_window *window, unit unit, uint64_t *random) {
  nq_board board = worker->scheme->board;
  nq_board_settle(&board);
  const uint32_t open_rows = nq_board_open_rows(&board);
  const nq_columns *columns = window->columns;
  for (int pick = 0; pick < 2 * CELLS_CHECKED; pick++) {
    const int half = pick / CELLS_CHECKED, colour = !half;
    int at[2];
    pick_cell(window, half, unit, pick % 2, random, at);
    const uint32_t rows = nq_interleaved(unit.a.members, unit.b.members);
    const uint32_t taken =
        nq_interleaved(columns[0].set[at[0]].members, columns[1].set[at[1]].members);
    if (nq_window_count(window, half, unit.in_tile, at) !=
        nq_plain_count(worker, &board, colour, colour ? open_rows & ~rows : rows,
                       colour ? ~taken : taken))
      nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  }
}

nq_u128 nq_split_recount(nq_worker *worker, uint64_t number, uint64_t *random) {
  const nq_task task = nq_task_open(worker, number, NQ_ODD);
  const nq_task_rows *rows = &task.rows;
  if (!task.windows) return 0;
  uint64_t units_before_check =
      nq_random_below(random, (uint64_t)task.windows * (uint64_t)(rows->evens * rows->odds));
  nq_u128 thirds = 0;
  for (int w = 0; w < task.windows; w++) {
    nq_window *window = nq_window_open(worker, nq_task_window(worker, &task, w));
    for (const nq_set *a = rows->even; a < rows->even + rows->evens; a++) {
      for (int half = 0; half < 2; half++) nq_window_fill(window, half, a->members, worker);
      for (int j = 0; j < rows->odds; j++) {
        if (nq_watch_poll(worker->watch)) return 0;
        thirds += nq_window_share(window, worker, (const int[]){j, j}, *a, rows->odd[j]);
        if (units_before_check-- == 0)
          check_cells(worker, window, (unit){*a, rows->odd[j], j}, random);
      }
    }
  }
  return thirds;
}
