#include "split/spot_check.h"

#include "core/board.h"
#include "core/random.h"

// ---- Plain enumeration ----

typedef struct {
  const nq_board *board;
  int colour;
  int64_t steps;
  nq_watch *watch;
} enumeration;

static uint64_t place(enumeration *all, uint32_t rows, uint32_t columns, uint64_t sums,
                      uint64_t differences) {
  if (!rows) return 1;
  if (--all->steps % NQ_STEPS_BETWEEN_POLLS == 0 && nq_watch_poll(all->watch)) all->steps = 0;
  const int row = nq_lowest(rows), up = NQ_MAX_N - 1 - row;
  const uint32_t own_colour = (row + all->colour) % 2 ? 0xaaaaaaaa : 0x55555555;
  uint64_t ways = 0;
  for (uint64_t open =
           all->board->allowed[row] & columns & own_colour & ~(sums >> row | differences >> up);
       open && all->steps > 0; open &= open - 1) {
    const uint64_t queen = open & -open;
    ways += place(all, rows & (rows - 1), columns ^ (uint32_t)queen, sums | queen << row,
                  differences | queen << up);
  }
  return ways;
}

uint64_t nq_plain_count(const nq_board *board, int colour, uint32_t rows, uint32_t columns,
                        int64_t *steps, nq_watch *watch) {
  enumeration all = {board, colour, *steps, watch};
  const uint64_t ways = place(&all, rows, columns, 0, 0);
  *steps = all.steps;
  return ways;
}

uint32_t nq_interleaved(uint16_t even, uint16_t odd) {
  uint32_t lines = 0;
  for (int i = 0; i < 16; i++) lines |= (even >> i & 1U) << 2 * i | (odd >> i & 1U) << (2 * i + 1);
  return lines;
}

// ---- The budget ----

// A step that mispredicts its branch takes about as long as two meetings, so this is under 1%.
enum { MEETINGS_FOR_A_STEP = 400 };

// Fewer steps would seldom finish a cell. The second number takes a fraction of a second, and is
// enough for a cell of the less crowded colour on any board.
enum { FEWEST_STEPS = 1 << 13, STEPS_IF_ALWAYS = 1 << 25 };

nq_spots nq_begin_spots(const nq_worker *worker, uint64_t seed, bool always) {
  return (nq_spots){
      .random = seed, .work_before = worker->work, .least_steps = always ? STEPS_IF_ALWAYS : 0};
}

// ---- Picking ----

// A cell of a window: a fixed row set, and a column set of each parity.
typedef struct {
  int row_set, column_set[2];
} cell;

static cell random_cell(const nq_window *window, uint64_t *random) {
  cell cell = {.row_set = (int)nq_random_below(random, (uint64_t)window->shape.fixed_rows.count)};
  for (int parity = 0; parity < 2; parity++)
    cell.column_set[parity] = (int)nq_random_below(random, (uint64_t)window->columns[parity].count);
  return cell;
}

static nq_origin origin_of(const nq_window *window, int colour, cell cell, const nq_set *earlier,
                           nq_set moving) {
  const nq_shape *shape = &window->shape;
  if (earlier &&
      nq_reusable_set(shape, colour, cell.row_set, earlier->members, moving.members) >= 0)
    return NQ_ROW_FOLDED;
  const int fixed = nq_fixed_columns(shape, colour);
  return nq_pair_is_joined(&window->columns[fixed], &window->columns[!fixed],
                           cell.column_set[fixed], cell.column_set[!fixed])
             ? NQ_JOINED
             : NQ_COLUMN_FOLDED;
}

// Of all the cells that are offered, each is as likely to be the one that stays.
static void offer(nq_spot *spot, const nq_window *window, int colour, cell cell, nq_set moving,
                  uint64_t *random) {
  if (nq_random_below(random, ++spot->offers)) return;
  const nq_shape *shape = &window->shape;
  const uint16_t rows[] = {shape->fixed_rows.set[cell.row_set].members, moving.members};
  spot->rows = nq_interleaved(rows[shape->fixed_parity], rows[!shape->fixed_parity]);
  spot->columns = nq_interleaved(window->columns[NQ_EVEN].set[cell.column_set[NQ_EVEN]].members,
                                 window->columns[NQ_ODD].set[cell.column_set[NQ_ODD]].members);
  spot->count = nq_window_count(window, colour, cell.row_set, cell.column_set);
}

// Too few counts carry for a random cell to be one of them.
static void offer_last_carry(nq_spots *spots, const nq_window *window, int colour, nq_set moving) {
  const nq_colour *own = &window->colour[colour];
  const int fixed = nq_fixed_columns(&window->shape, colour), sets = window->columns[fixed].count;
  const long list = own->matrix.last_carry / own->matrix.stride;
  cell cell;
  cell.column_set[fixed] = (int)(list % sets);
  cell.column_set[!fixed] = (int)(own->matrix.last_carry % own->matrix.stride);
  for (cell.row_set = 0; cell.row_set < window->shape.fixed_rows.count; cell.row_set++)
    if (own->place_of[cell.row_set] == list / sets)
      offer(&spots->spot[colour][NQ_CARRIED], window, colour, cell, moving, &spots->random);
}

// Most counts of a crowded colour are zero, and those show few faults. So only the first try takes
// whatever it finds, and the others look for more.
void nq_pick_spots(nq_spots *spots, const nq_window *window, const nq_set *earlier, nq_set moving) {
  enum { MOST_TRIES = 64, CELLS_FOR_A_TRY = 1 << 15 };
  const long cells = nq_fixed_lists(&window->shape, 0) * nq_matrix_width(&window->shape, 0);
  const long tries = spots->least_steps ? MOST_TRIES : NQ_MIN(cells / CELLS_FOR_A_TRY, MOST_TRIES);
  for (int colour = 0; colour < 2; colour++) {
    for (int attempt = 0; attempt < tries; attempt++) {
      const cell cell = random_cell(window, &spots->random);
      if (attempt && !nq_window_count(window, colour, cell.row_set, cell.column_set)) continue;
      offer(&spots->spot[colour][origin_of(window, colour, cell, earlier, moving)], window, colour,
            cell, moving, &spots->random);
    }
    if (window->colour[colour].matrix.carried) offer_last_carry(spots, window, colour, moving);
  }
}

// ---- Checking ----

// The colour with fewer queens goes first, since a cell of the other may take all the steps. The
// origins take turns at going first, for the same reason.
void nq_check_spots(const nq_spots *spots, const nq_window *window, nq_worker *worker) {
  const uint64_t earned = (worker->work - spots->work_before) / MEETINGS_FOR_A_STEP;
  int64_t steps = (int64_t)NQ_MAX(earned, spots->least_steps);
  if (steps < FEWEST_STEPS) return;
  nq_board board = worker->scheme->board;
  nq_board_settle(&board);
  const nq_layer *layer = window->shape.layer;
  const int lighter =
      layer->queens[0][1] + layer->queens[1][0] < layer->queens[0][0] + layer->queens[1][1];
  for (unsigned turn = 0; turn < 2 * NQ_ORIGINS && steps > 0; turn++) {
    const int colour = turn < NQ_ORIGINS ? lighter : !lighter;
    const nq_spot *spot = &spots->spot[colour][(spots->random + turn) % NQ_ORIGINS];
    if (!spot->offers) continue;
    const uint32_t rows = colour ? nq_board_open_rows(&board) & ~spot->rows : spot->rows;
    const uint32_t columns = colour ? ~spot->columns : spot->columns;
    const uint64_t count = nq_plain_count(&board, colour, rows, columns, &steps, worker->watch);
    if (steps > 0 && count != spot->count) nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  }
}
