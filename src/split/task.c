#include "split/task.h"

static nq_window_shape whole_task(const nq_worker *worker, const nq_task *task) {
  const nq_split_scheme *scheme = worker->scheme->description;
  const nq_task_rows *rows = &task->rows;
  return (nq_window_shape){
      .layer = rows->tile->layer,
      .fixed_parity = task->fixed_parity,
      .tile = task->fixed_parity == NQ_EVEN ? (nq_sets){rows->even, rows->evens}
                                            : (nq_sets){rows->odd, rows->odds},
      .columns = {rows->tile->columns[0], rows->tile->columns[1]},
      .folds = scheme->symmetry == NQ_EVEN_SYMMETRY && task->fixed_parity == NQ_EVEN};
}

nq_task nq_task_open(const nq_worker *worker, uint64_t number, int fixed_parity) {
  nq_task task = {.rows = nq_rows_of(worker->scheme->description, number),
                  .fixed_parity = fixed_parity};
  if (!task.rows.tile->layer->can_have_solutions) return task;
  nq_window_parts(worker, whole_task(worker, &task), task.parts);
  task.windows = task.parts[0] * task.parts[1];
  return task;
}

nq_window_shape nq_task_window(const nq_worker *worker, const nq_task *task, int index) {
  nq_window_shape shape = nq_window_part(whole_task(worker, task), task->parts, index);
  shape.first_tied =
      nq_first_tied(worker->scheme->description, task->rows.even[0], shape.columns[NQ_ODD]);
  return shape;
}

int nq_half_reused(const nq_worker *worker, const nq_task_rows *rows, int odd) {
  if (!rows->folds_previous[odd]) return -1;
  return nq_half_kept_by_fold(rows->odd[odd].members, worker->scheme->board.n / 2, NQ_ODD);
}

// The half that a fold keeps has the same counts for (a, b) as for (a reversed, b folded).
static nq_u128 count_window(nq_worker *worker, const nq_task_rows *rows, nq_window *window) {
  nq_u128 thirds = 0;
  for (int j = 0; j < rows->odds; j++) {
    const nq_set b = rows->odd[j];
    const int kept = nq_half_reused(worker, rows, j);
    for (int half = 0; half < 2; half++)
      if (half != kept) nq_window_fill(window, half, b.members, worker);
    for (int i = 0; i < rows->evens; i++) {
      if (nq_watch_poll(worker->watch)) return 0;
      const int in_tile[] = {kept == 0 ? rows->reversal[i] : i, kept == 1 ? rows->reversal[i] : i};
      thirds += nq_window_share(window, worker, in_tile, rows->even[i], b);
    }
  }
  return thirds;
}

nq_u128 nq_split_count(nq_worker *worker, uint64_t number) {
  const nq_task task = nq_task_open(worker, number, NQ_EVEN);
  nq_u128 thirds = 0;
  for (int i = 0; i < task.windows && !nq_watch_has_ended(worker->watch); i++)
    thirds +=
        count_window(worker, &task.rows, nq_window_open(worker, nq_task_window(worker, &task, i)));
  return thirds;
}
