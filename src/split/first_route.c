// The route of a count: the fastest there is.
#include "split/route.h"
#include "split/spot_check.h"

// From this size on, every window is checked, however short.
enum { LEAST_ROWS_ALWAYS_CHECKED = 29 };

static nq_u128 count_window(nq_worker *worker, nq_window *window, nq_sets moving, uint64_t seed) {
  const bool always = nq_open_rows(window->shape.tiling) >= LEAST_ROWS_ALWAYS_CHECKED;
  nq_spots spots = nq_begin_spots(worker, seed, always);
  nq_u128 thirds = 0;
  for (const nq_set *rows = moving.set, *earlier = NULL; rows < moving.set + moving.count;
       earlier = rows++) {
    for (int colour = 0; colour < 2; colour++)
      if (earlier)
        nq_window_refill(window, colour, earlier->members, rows->members, worker);
      else
        nq_window_fill(window, colour, rows->members, worker);
    for (int i = 0; i < window->shape.fixed_rows.count; i++) {
      if (nq_watch_poll(worker->watch)) return 0;
      thirds += nq_window_numerator(window, worker->kernel, i, *rows);
    }
    nq_pick_spots(&spots, window, earlier, *rows);
  }
  nq_check_spots(&spots, window, worker);
  return thirds;
}

const nq_route nq_first_route = {nq_shape_of, count_window};
