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

// A window earns one step of the plain enumeration for this many meetings. A step that mispredicts
// its branch takes about as long as two meetings, so the checks take under 1% of the time.
enum { MEETINGS_FOR_A_STEP = 400 };

// A window that has earned less than FEWEST_STEPS is not checked, since it would seldom finish a
// cell. STEPS_IF_ALWAYS take a fraction of a second, and are enough for a cell of the less crowded
// colour on any board.
enum { FEWEST_STEPS = 1 << 13, STEPS_IF_ALWAYS = 1 << 25 };

void nq_begin_spots(nq_spots *spots, const nq_worker *worker, uint64_t seed, nq_sets moving,
                    bool always) {
  spots->random = seed;
  spots->work_before = worker->work;
  spots->least_steps = always ? STEPS_IF_ALWAYS : 0;
  spots->moving = moving;
  spots->first_step = (int)nq_random_below(&spots->random, (uint64_t)NQ_MAX(moving.count - 1, 1));
}

// ---- Picking ----

// A try picks one random cell, and each colour gets up to MOST_TRIES at a step of the window. The
// tries are made at two steps in a row, because those include both kinds of row fold.
enum { MOST_TRIES = 64, STEPS_WITH_TRIES = 2 };
_Static_assert(2 * (STEPS_WITH_TRIES * MOST_TRIES + NQ_MAX_TASK_SETS) <= NQ_MOST_PICKS,
               "each colour needs room for its tries, and for a carry at every step");

static nq_cell random_cell(const nq_window *window, uint64_t *random) {
  nq_cell cell;
  cell.row_set = (int)nq_random_below(random, (uint64_t)window->shape.fixed_rows.count);
  for (int parity = 0; parity < 2; parity++)
    cell.column_set[parity] = (int)nq_random_below(random, (uint64_t)window->columns[parity].count);
  return cell;
}

static nq_origin origin_of(const nq_window *window, int colour, nq_cell cell, nq_sets moving,
                           int step) {
  const nq_shape *shape = &window->shape;
  if (step && nq_reusable_set(shape, colour, cell.row_set, moving.set[step - 1].members,
                              moving.set[step].members) >= 0)
    return NQ_ROW_FOLDED;
  const int fixed = nq_fixed_columns(shape, colour);
  return nq_pair_is_joined(&window->columns[fixed], &window->columns[!fixed],
                           cell.column_set[fixed], cell.column_set[!fixed])
             ? NQ_JOINED
             : NQ_COLUMN_FOLDED;
}

static nq_candidate candidate_for(const nq_window *window, nq_cell cell, nq_set moving,
                                  nq_origin origin) {
  const nq_shape *shape = &window->shape;
  const uint16_t rows[] = {shape->fixed_rows.set[cell.row_set].members, moving.members};
  return (nq_candidate){
      .rows = nq_interleaved(rows[shape->fixed_parity], rows[!shape->fixed_parity]),
      .columns = nq_interleaved(window->columns[NQ_EVEN].set[cell.column_set[NQ_EVEN]].members,
                                window->columns[NQ_ODD].set[cell.column_set[NQ_ODD]].members),
      .origin = (uint8_t)origin};
}

// Finds the cell of the count that last carried. False if no count has carried, or if that count is
// no longer in use.
static bool find_last_carry(const nq_window *window, int colour, nq_cell *cell) {
  const nq_colour *own = &window->colour[colour];
  if (!own->matrix.carried) return false;
  const int fixed = nq_fixed_columns(&window->shape, colour), sets = window->columns[fixed].count;
  const long list = own->matrix.last_carry / own->matrix.stride;
  cell->column_set[fixed] = (int)(list % sets);
  cell->column_set[!fixed] = (int)(own->matrix.last_carry % own->matrix.stride);
  for (cell->row_set = 0; cell->row_set < window->shape.fixed_rows.count; cell->row_set++)
    if (own->place_of[cell->row_set] == list / sets) return true;
  return false;
}

static int tries_at(const nq_spots *spots, const nq_window *window, int step) {
  enum { CELLS_FOR_A_TRY = 1 << 14 };
  if (step < spots->first_step || step >= spots->first_step + STEPS_WITH_TRIES) return 0;
  const long cells = nq_fixed_lists(&window->shape, 0) * nq_matrix_width(&window->shape, 0);
  return spots->least_steps ? MOST_TRIES : (int)NQ_MIN(cells / CELLS_FOR_A_TRY, MOST_TRIES);
}

// Most counts of a crowded colour are zero, and a zero shows few faults. So the first try may be
// checked whatever its count is, but the others only if their counts are not zero. Too few counts
// carry for a random cell to find one, so we also pick the count that last carried.
void nq_pick_spots(nq_spots *spots, nq_window *window, int step, nq_worker *worker) {
  if (nq_watch_has_ended(worker->watch)) return;
  const nq_set moving = spots->moving.set[step];
  const int tries = tries_at(spots, window, step);
  for (int colour = 0; colour < 2; colour++) {
    nq_candidate *candidates = spots->candidates + window->pick_count;
    nq_cell cells[MOST_TRIES + 1];
    for (int i = 0; i < tries; i++) {
      cells[i] = random_cell(window, &spots->random);
      candidates[i] = candidate_for(window, cells[i], moving,
                                    origin_of(window, colour, cells[i], spots->moving, step));
      candidates[i].may_be_zero = i == 0;
    }
    const bool has_carry = find_last_carry(window, colour, &cells[tries]);
    if (has_carry) {
      candidates[tries] = candidate_for(window, cells[tries], moving, NQ_CARRIED);
      candidates[tries].may_be_zero = true;
    }
    nq_window_pick(window, colour, cells, tries + has_carry, worker);
  }
}

// ---- Checking ----

// A random one of the picks that have this colour and origin, or -1.
static int choose_pick(nq_spots *spots, const nq_window *window, int colour, unsigned origin) {
  int chosen = -1;
  uint64_t offered = 0;
  for (int i = 0; i < window->pick_count; i++) {
    const nq_candidate *candidate = &spots->candidates[i];
    const bool suits = window->picks[i].colour == colour && candidate->origin == origin &&
                       (window->picks[i].count || candidate->may_be_zero);
    if (suits && nq_random_below(&spots->random, ++offered) == 0) chosen = i;
  }
  return chosen;
}

// The colour with fewer queens goes first, since a cell of the other may take all the steps. The
// origins take turns at going first, for the same reason.
void nq_check_spots(nq_spots *spots, const nq_window *window, nq_worker *worker) {
  const uint64_t earned = (worker->work - spots->work_before) / MEETINGS_FOR_A_STEP;
  int64_t steps = (int64_t)NQ_MAX(earned, spots->least_steps);
  if (steps < FEWEST_STEPS) return;
  nq_board board = worker->scheme->board;
  nq_board_settle(&board);
  const nq_layer *layer = window->shape.layer;
  const int lighter =
      layer->queens[0][1] + layer->queens[1][0] < layer->queens[0][0] + layer->queens[1][1];
  const unsigned first_origin = (unsigned)nq_random_below(&spots->random, NQ_ORIGINS);
  for (unsigned turn = 0; turn < 2 * NQ_ORIGINS && steps > 0; turn++) {
    const int colour = turn < NQ_ORIGINS ? lighter : !lighter;
    const int chosen = choose_pick(spots, window, colour, (first_origin + turn) % NQ_ORIGINS);
    if (chosen < 0) continue;
    const nq_candidate *spot = &spots->candidates[chosen];
    const uint32_t rows = colour ? nq_board_open_rows(&board) & ~spot->rows : spot->rows;
    const uint32_t columns = colour ? ~spot->columns : spot->columns;
    const uint64_t count = nq_plain_count(&board, colour, rows, columns, &steps, worker->watch);
    if (steps > 0 && count != window->picks[chosen].count)
      nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  }
}
