// Loads a half's fixed placements: lists them, sieves them into blocks, and slices those.
#include "split/half.h"
#include "split/sieve.h"

// Lists placements of the cursor's matrix row, up to `room`, and moves on if those were its last.
static long list_next(const nq_half *half, nq_load_cursor *at, nq_lister *lister, nq_kernel kernel,
                      uint64_t *out, long room) {
  const nq_side *side = &half->fixed;
  const long in_tile = at->row / side->columns.count, column_set = at->row % side->columns.count;
  if (!at->within_row && column_set == 0)
    nq_lister_set_rows(lister, nq_lattice_rows(side->lattice, half->tile.set[in_tile].members),
                       NQ_AS_DIAGONALS);
  if (!at->within_row)
    nq_lister_start(lister,
                    nq_lattice_columns(side->lattice, side->columns.set[column_set].members), 0);
  const long listed = nq_lister_next(lister, kernel, out, room);
  at->within_row = nq_lister_has_more(lister);
  at->row += !at->within_row;
  return listed;
}

// Returns the new end.
static long pad_to(uint64_t *diagonals, long end, int multiple) {
  while (end % multiple) diagonals[end++] = NQ_NO_PLACEMENT;
  return end;
}

static void set_rows(nq_blocks *blocks, long first_item, long end_item, long row_start) {
  for (long item = first_item; item < end_item; item++) blocks->row[item] = (uint32_t)row_start;
}

bool nq_half_load(nq_half *half, nq_load_cursor *cursor, nq_workbench *bench, nq_worker *worker) {
  static nq_slice_kernel *const slice[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_slice_block);
  const nq_kernel kernel = worker->kernel;
  nq_blocks *blocks = &half->blocks;
  nq_sieve sieve = {.watch = worker->watch};
  nq_lattice_diagonal_lengths(half->moving.lattice, sieve.length);

  const bool dense = half->method == NQ_DENSE;
  const int span = dense ? NQ_BUNDLE : 1; // placements in an item
  const long stride = dense ? half->matrix.stride : half->pending.stride;
  const long room = blocks->capacity * NQ_BLOCK - NQ_LISTER_SLACK;
  long count = 0;
  while (cursor->row < half->matrix.rows && count < room && !nq_watch_poll(worker->watch)) {
    const long row_start = cursor->row * stride;
    const long listed = list_next(half, cursor, &bench->fixed_lister, kernel,
                                  blocks->diagonals + count, room - count);
    if (dense) nq_sieve_into_bundles(&sieve, blocks->diagonals + count, listed);
    const long end = pad_to(blocks->diagonals, count + listed, span);
    set_rows(blocks, count / span, end / span, row_start);
    count = end;
  }
  blocks->count = pad_to(blocks->diagonals, count, NQ_BLOCK) / NQ_BLOCK;
  set_rows(blocks, count / span, blocks->count * NQ_BLOCK / span, 0);

  nq_sieve_into_blocks(&sieve, blocks, span);
  for (long b = 0; b < blocks->count && !nq_watch_poll(worker->watch); b++)
    slice[kernel](blocks->diagonals + b * NQ_BLOCK);
  if (nq_watch_has_ended(worker->watch)) blocks->count = 0; // they are not all sorted
  return cursor->row == half->matrix.rows;
}
