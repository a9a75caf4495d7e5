// Times a task from one of its windows and one slab in each half, at their real sizes.
#include "core/random.h"
#include "split/task.h"

#include <omp.h>

static int random_below(uint64_t *random, int bound) {
  return (int)nq_random_below(random, (uint64_t)bound);
}

static int fills_of(const nq_worker *worker, const nq_task_rows *rows, int half) {
  int fills = 0;
  for (int j = 0; j < rows->odds; j++) fills += nq_half_reused(worker, rows, j) != half;
  return fills;
}

static double seconds_to_fill(nq_worker *worker, nq_window *window, nq_half *half, nq_set b,
                              uint64_t *random) {
  const int slabs = nq_half_slabs(half, &window->bench), slab = random_below(random, slabs);
  nq_matrix_clear(&half->matrix); // the first time also maps its pages
  const double began = omp_get_wtime();
  nq_matrix_clear(&half->matrix);
  const double cleared = omp_get_wtime();
  nq_half_fill(half, b.members, slab, slab + 1, &window->bench, worker);
  return cleared - began + (omp_get_wtime() - cleared) * slabs;
}

double nq_split_sample(nq_worker *worker, uint64_t number, uint64_t *random) {
  const nq_task task = nq_task_open(worker, number, NQ_EVEN);
  const nq_task_rows *rows = &task.rows;
  if (!task.windows) return 0;

  double began = omp_get_wtime();
  nq_window *window =
      nq_window_open(worker, nq_task_window(worker, &task, random_below(random, task.windows)));
  double seconds = omp_get_wtime() - began;
  if (task.windows == 1) // then the tile's other tasks find it loaded
    seconds /= (double)(rows->tile[1].first_task - rows->tile->first_task);

  const nq_set b = rows->odd[random_below(random, rows->odds)];
  for (int half = 0; half < 2; half++)
    seconds += seconds_to_fill(worker, window, &window->half[half], b, random) *
               fills_of(worker, rows, half);
  if (nq_watch_has_ended(worker->watch)) return 0;

  began = omp_get_wtime();
  nq_window_share(window, worker, (const int[]){0, 0}, rows->even[0], b);
  seconds += (omp_get_wtime() - began) * rows->evens * rows->odds;
  return seconds * task.windows;
}
