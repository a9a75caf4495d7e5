#include "split/window/shape.h"

#include "split/window/fold.h"
#include "split/window/time_model.h"

#include <assert.h>
#include <string.h>

// In chains, the even sets that have the first row make a section of their own.
static bool is_in_first_section(const nq_tiling *tiling, nq_set even_rows) {
  return tiling->listing == NQ_IN_CHAINS && even_rows.members & 1;
}

nq_task nq_task_in_sections(const nq_tiling *tiling, uint64_t number) {
  nq_task task = nq_task_of(tiling, number);
  nq_set *const sets = task.set[NQ_EVEN];
  for (int i = 0, front = 0; i < task.sets[NQ_EVEN]; i++) {
    const nq_set set = sets[i];
    if (!is_in_first_section(tiling, set)) continue;
    sets[i] = sets[front];
    sets[front++] = set;
  }
  return task;
}

static nq_shape unfolded_shape(const nq_backend *backend, const nq_tiling *tiling,
                               const nq_task *task, int fixed_parity) {
  const nq_tile *tile = task->tile;
  return (nq_shape){.backend = backend,
                    .tiling = tiling,
                    .layer = tile->layer,
                    .fixed_parity = fixed_parity,
                    .fixed_rows = nq_task_rows(task, fixed_parity),
                    .columns = {tile->columns[0], tile->columns[1]},
                    .level = tile->rows[NQ_EVEN].set->level};
}

nq_shape nq_shape_of(const nq_backend *backend, const nq_tiling *tiling, const nq_task *task) {
  nq_shape shape = unfolded_shape(backend, tiling, task, nq_best_fixed_parity(tiling));
  shape.folds = tiling->symmetry.folds;
  int first = 0;
  while (first < task->sets[NQ_EVEN] && is_in_first_section(tiling, task->set[NQ_EVEN][first]))
    first++;
  if (first < task->sets[NQ_EVEN]) shape.second_section = first;
  return shape;
}

nq_shape nq_other_shape_of(const nq_backend *backend, const nq_tiling *tiling,
                           const nq_task *task) {
  nq_shape shape = unfolded_shape(backend, tiling, task, !nq_best_fixed_parity(tiling));
  shape.is_read_out = true;
  return shape;
}

nq_shape nq_kept_shape(nq_shape shape, nq_set rows[NQ_MAX_TASK_SETS]) {
  assert(shape.fixed_rows.count > 0 && shape.fixed_rows.count <= NQ_MAX_TASK_SETS);
  shape.fixed_rows.set =
      memcpy(rows, shape.fixed_rows.set, (size_t)shape.fixed_rows.count * sizeof *rows);
  return shape;
}

// Column sets belong to the scheme, so it is enough to compare their addresses. Each task has its
// own copy of its row sets, so those are compared by value.
bool nq_is_same_shape(const nq_shape *a, const nq_shape *b) {
  bool same = a->layer == b->layer && a->fixed_parity == b->fixed_parity && a->level == b->level &&
              a->folds == b->folds && a->second_section == b->second_section &&
              a->fixed_rows.count == b->fixed_rows.count && a->is_read_out == b->is_read_out &&
              a->stored_colour == b->stored_colour && a->stored_width == b->stored_width &&
              a->own_store_bytes == b->own_store_bytes;
  for (int i = 0; same && i < 2; i++)
    same = a->columns[i].set == b->columns[i].set && a->columns[i].count == b->columns[i].count;
  for (int i = 0; same && i < a->fixed_rows.count; i++)
    same = a->fixed_rows.set[i].members == b->fixed_rows.set[i].members;
  return same;
}

nq_section nq_section_of(const nq_shape *shape, int index) {
  const int first = index ? shape->second_section : 0;
  const int end = index + 1 < nq_sections(shape) ? shape->second_section : shape->fixed_rows.count;
  return (nq_section){first, end - first};
}

int nq_reusable_set(const nq_shape *shape, int colour, int row_set, uint16_t earlier,
                    uint16_t next) {
  const nq_sets sets = shape->fixed_rows;
  const int width = shape->tiling->lattice[0][0].n / 2;
  uint16_t wanted;
  if (shape->folds &&
      nq_rows_fold(width, colour, sets.set[row_set].members, next, earlier, &wanted))
    for (int i = 0; i < sets.count; i++)
      if (sets.set[i].members == wanted) return i;
  return -1;
}

bool nq_needs_fill(const nq_shape *shape, int colour, nq_section section, uint16_t earlier,
                   uint16_t next) {
  for (int i = section.first; i < section.first + section.count; i++)
    if (nq_reusable_set(shape, colour, i, earlier, next) < 0) return true;
  return false;
}

static nq_side side_of(const nq_shape *shape, int row_parity, int column_parity) {
  return (nq_side){&shape->tiling->lattice[row_parity][column_parity],
                   shape->layer->queens[row_parity][column_parity], shape->columns[column_parity]};
}

nq_side nq_fixed_side(const nq_shape *shape, int colour) {
  return side_of(shape, shape->fixed_parity, nq_fixed_columns(shape, colour));
}

nq_side nq_moving_side(const nq_shape *shape, int colour) {
  return side_of(shape, !shape->fixed_parity, !nq_fixed_columns(shape, colour));
}

int nq_matrix_width(const nq_shape *shape, int colour) {
  return colour == shape->stored_colour ? shape->stored_width
                                        : nq_moving_side(shape, colour).columns.count;
}

long nq_fixed_lists(const nq_shape *shape, int colour) {
  return (long)shape->fixed_rows.count * shape->columns[nq_fixed_columns(shape, colour)].count;
}
