// Fills a half's matrix: lists the moving placements a slab at a time, and joins each slab.
#include "split/cost.h"
#include "split/half.h"
#include "util/bits.h"

// Equal slabs, of whole bands where they can be, since the dense join adds a band at a time.
static int slab_columns(const nq_half *half, const nq_workbench *bench) {
  const double fitting = (double)bench->slab_words / nq_placements_per_set(&half->moving);
  const int most = (int)NQ_MIN(fitting + 1, NQ_SLAB_COLUMNS);
  const int band = most >= NQ_BAND ? NQ_BAND : 1;
  const int bands = NQ_DIVIDE_UP(half->moving.columns.count, band);
  const int slabs = NQ_DIVIDE_UP(bands, most / band);
  return NQ_DIVIDE_UP(bands, slabs) * band;
}

int nq_half_slabs(const nq_half *half, const nq_workbench *bench) {
  const int columns = slab_columns(half, bench);
  return NQ_DIVIDE_UP(half->moving.columns.count, columns);
}

static long room_for_column(const nq_join *join, const nq_workbench *bench) {
  const long room = bench->slab_words - join->count;
  return join->method == NQ_DENSE ? NQ_MIN(room, NQ_MAX_DENSE_RUN - NQ_LISTER_SLACK) : room;
}

// Joins what the slab holds, and empties it.
static void flush(nq_join *join, nq_workbench *bench) {
  static nq_join_kernel *const dense[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_join_dense);
  static nq_join_kernel *const sparse[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_join_sparse);
  if (join->count) (join->method == NQ_DENSE ? dense : sparse)[join->worker->kernel](join);
  join->count = 0;
  nq_forget_originals(&bench->originals, join->rows);
}

// Lists a column set's placements into the slab. If they are more than expected, it flushes.
static void list_column(nq_join *join, nq_workbench *bench, uint16_t set, uint64_t tag) {
  nq_lister *lister = &bench->moving_lister;
  nq_lister_start(lister, set, tag);
  for (bool whole = true; nq_lister_has_more(lister); whole = false) {
    uint64_t *const out = bench->slab + join->count;
    const long room = room_for_column(join, bench);
    const long listed = nq_lister_next(lister, join->worker->kernel, out, room);
    join->count += listed;
    if (listed >= room)
      flush(join, bench);
    else if (whole)
      nq_add_original(&bench->originals, (nq_original){set, out, listed});
    if (listed < room || nq_watch_poll(join->worker->watch)) return;
  }
}

static void join_slab(nq_half *half, nq_sets columns, nq_workbench *bench, nq_worker *worker) {
  nq_join join = {.worker = worker,
                  .method = half->method,
                  .fixed = &half->blocks,
                  .matrix = &half->matrix,
                  .rows = &bench->moving_lister.rows,
                  .moving = bench->slab,
                  .first_column = (int)(columns.set - half->moving.columns.set),
                  .columns = columns.count,
                  .spare = bench->spare,
                  .spare_words = NQ_SPARE_PER_WORD * bench->slab_words,
                  .pending = half->pending};
  for (int t = 0; t < NQ_MAX_TABLES; t++) join.tables.table[t] = bench->tables[t];

  nq_forget_originals(&bench->originals, join.rows);
  for (int column = 0; column < columns.count; column++) {
    const uint16_t set = nq_lattice_columns(half->moving.lattice, columns.set[column].members);
    const uint64_t tag = (uint64_t)column << NQ_COLUMN_SHIFT;
    const nq_original *original = nq_find_original(&bench->originals, set);
    if (original && original->count < room_for_column(&join, bench)) {
      nq_copy_placements(&bench->originals, original, set, tag, bench->slab + join.count);
      join.count += original->count;
    } else {
      list_column(&join, bench, set, tag);
    }
    if (nq_watch_has_ended(worker->watch)) return;
  }
  flush(&join, bench);
}

void nq_half_fill(nq_half *half, uint16_t moving_rows, int first, int end, nq_workbench *bench,
                  nq_worker *worker) {
  const nq_sets all = half->moving.columns;
  const int columns = slab_columns(half, bench);
  nq_lister_set_rows(&bench->moving_lister, nq_lattice_rows(half->moving.lattice, moving_rows),
                     NQ_AS_COLUMNS);
  nq_load_cursor cursor = {0};
  for (bool last = false; !last && !nq_watch_has_ended(worker->watch);) {
    last = half->holds_all || nq_half_load(half, &cursor, bench, worker);
    for (int slab = first; slab < end && !nq_watch_poll(worker->watch); slab++)
      join_slab(half,
                (nq_sets){all.set + slab * columns, NQ_MIN(columns, all.count - slab * columns)},
                bench, worker);
  }
}
