// The route that a count takes through a task. It uses every shortcut, including the folds.
#include "split/route.h"
#include "split/spot_check.h"

// From this many open rows, every window is spot-checked, however short it is.
enum { LEAST_ROWS_ALWAYS_CHECKED = 29 };

static nq_u128 count_window(nq_worker *worker, nq_window *window, nq_sets moving, uint64_t seed) {
  const bool always = nq_open_rows(window->shape.tiling) >= LEAST_ROWS_ALWAYS_CHECKED;
  nq_spots spots;
  nq_begin_spots(&spots, worker, seed, moving, always);
  for (int step = 0; step < moving.count; step++) {
    const uint16_t rows = moving.set[step].members;
    for (int colour = 0; colour < 2; colour++)
      if (step)
        nq_window_refill(window, colour, moving.set[step - 1].members, rows, worker);
      else
        nq_window_fill(window, colour, rows, worker);
    nq_window_multiply(window, step, worker);
    nq_pick_spots(&spots, window, step, worker);
  }
  nq_window_wait(window, worker);
  if (nq_watch_has_ended(worker->watch)) return 0;
  nq_check_spots(&spots, window, worker);

  nq_u128 thirds = 0;
  for (int step = 0; step < moving.count; step++)
    thirds += nq_window_numerator(window, step, moving.set[step]);
  return thirds;
}

const nq_route nq_first_route = {nq_shape_of, count_window};
