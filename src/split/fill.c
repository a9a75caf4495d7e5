// Fills a half's matrix: lists the moving placements a slab at a time, and joins each slab.
#include "core/bits.h"
#include "split/cost.h"
#include "split/half.h"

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

static void join_slab(nq_half *half, nq_sets columns, nq_workbench *bench, nq_worker *worker) {
  static nq_join_kernel *const dense[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_join_dense);
  static nq_join_kernel *const sparse[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_join_sparse);
  const nq_kernel kernel = worker->plan->kernel;
  nq_join_kernel *const join_kernel = (half->method == NQ_DENSE ? dense : sparse)[kernel];
  nq_lister *lister = &bench->moving_lister;
  nq_join join = {.worker = worker,
                  .method = half->method,
                  .fixed = &half->blocks,
                  .matrix = &half->matrix,
                  .rows = &lister->rows,
                  .moving = bench->slab,
                  .first_column = (int)(columns.set - half->moving.columns.set),
                  .columns = columns.count,
                  .spare = bench->spare,
                  .spare_words = NQ_SPARE_PER_WORD * bench->slab_words,
                  .pending = half->pending};
  for (int t = 0; t < NQ_MAX_TABLES; t++) join.tables.table[t] = bench->tables[t];

  for (int column = 0; column < columns.count; column++) {
    nq_lister_start(lister, nq_lattice_columns(half->moving.lattice, columns.set[column].members),
                    (uint64_t)column << NQ_COLUMN_SHIFT);
    do {
      long room = bench->slab_words - join.count;
      if (half->method == NQ_DENSE) room = NQ_MIN(room, NQ_MAX_DENSE_RUN - NQ_LISTER_SLACK);
      const long listed = nq_lister_next(lister, kernel, bench->slab + join.count, room);
      join.count += listed;
      if (listed < room) break;
      join_kernel(&join); // there are more placements than expected
      join.count = 0;
    } while (!nq_watch_poll(worker->watch) && nq_lister_has_more(lister));
    if (nq_watch_has_ended(worker->watch)) return;
  }
  if (join.count) join_kernel(&join);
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
