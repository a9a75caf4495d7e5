#include "split/window/load.h"

#include "split/join/sieve.h"
#include "split/window/backend.h"

#include <assert.h>

void nq_describe_load(nq_load *load, const nq_shape *shape, int colour, int section,
                      const nq_columns *columns, int joined) {
  const nq_section rows = nq_section_of(shape, section);
  load->backend = shape->backend;
  load->rows = (nq_sets){shape->fixed_rows.set + rows.first, rows.count};
  load->side = nq_fixed_side(shape, colour);
  load->side.columns = (nq_sets){columns->set, columns->count};
  load->first_skipped = nq_first_skipped(columns);
  load->skipped = columns->skipped;
  load->moving = nq_moving_side(shape, colour);
  load->method = shape->backend->method_for(&load->side, &load->moving);
  load->first_list = (long)rows.first * columns->count;
  load->matrix_stride = nq_matrix_of(0, nq_matrix_width(shape, colour)).stride;
  load->pending_stride = nq_pending_stride(joined);
}

// Writes up to about `room` placements of the cursor's list, and returns their number. If that
// completes the list, the cursor moves to the next.
static long list_next(const nq_load *load, nq_load_cursor *at, nq_lister *lister, nq_kernel kernel,
                      uint64_t *out, long room) {
  const nq_side *side = &load->side;
  const nq_set rows = load->rows.set[at->list / side->columns.count];
  const long column_set = at->list % side->columns.count;
  if (!at->has_rows)
    nq_lister_set_rows(lister, nq_rows_of(side->lattice, rows.members), NQ_AS_DIAGONALS);
  long listed = 0;
  if (column_set < load->first_skipped || column_set >= load->first_skipped + load->skipped) {
    const uint16_t columns = nq_own_columns(side->lattice, side->columns.set[column_set].members);
    if (!at->is_begun) nq_lister_start(lister, columns, 0);
    listed = nq_lister_next(lister, kernel, out, room);
    at->is_begun = nq_lister_has_more(lister);
  }
  at->list += !at->is_begun;
  at->has_rows = at->is_begun || column_set + 1 < side->columns.count;
  return listed;
}

// Adds empty slots until `end` is a multiple of `multiple`, and returns the new end.
static long pad_to(uint64_t *diagonals, long end, int multiple) {
  while (end % multiple) diagonals[end++] = NQ_NO_PLACEMENT;
  return end;
}

static void set_counts_at(nq_blocks *blocks, long first, long end, long counts_at) {
  assert(counts_at <= UINT32_MAX);
  for (long i = first; i < end; i++) blocks->counts_at[i] = (uint32_t)counts_at;
}

static void fill_blocks(const nq_load *load, nq_load_cursor *cursor, bool whole_lists,
                        nq_blocks *blocks, nq_lister *lister, nq_worker *worker) {
  static nq_bundle_kernel *const bundle[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_sort_into_bundles);
  static nq_sort_kernel *const sort[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_sort_into_blocks);
  static nq_slice_kernel *const slice[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_slice_block);
  nq_sieve sieve = {.watch = worker->watch};
  nq_diagonal_lengths(load->moving.lattice, sieve.length);

  const bool dense = load->method == NQ_DENSE;
  const int span = dense ? NQ_BUNDLE : 1; // slots for each entry of counts_at
  const long room = blocks->capacity * NQ_BLOCK - NQ_LISTER_SLACK;
  long slots = 0;
  while (cursor->list < nq_lists_in(load) && slots < room && !nq_watch_poll(worker->watch)) {
    const long counts_at = dense ? (load->first_list + cursor->list) * load->matrix_stride
                                 : cursor->list * load->pending_stride;
    uint64_t *const out = blocks->diagonals + slots;
    const long listed = list_next(load, cursor, lister, worker->kernel, out, room - slots);
    if (whole_lists && cursor->is_begun) break;
    if (dense) bundle[worker->kernel](&sieve, out, listed);
    const long end = pad_to(blocks->diagonals, slots + listed, span);
    set_counts_at(blocks, slots / span, end / span, counts_at);
    slots = end;
  }
  blocks->count = pad_to(blocks->diagonals, slots, NQ_BLOCK) / NQ_BLOCK;
  assert(blocks->count <= blocks->capacity);
  set_counts_at(blocks, slots / span, blocks->count * NQ_BLOCK / span, 0);

  sort[worker->kernel](&sieve, blocks, span);
  for (long b = 0; b < blocks->count && !nq_watch_poll(worker->watch); b++)
    slice[worker->kernel](blocks->diagonals + b * NQ_BLOCK);
  if (load->backend->load && !nq_watch_has_ended(worker->watch))
    load->backend->load(load, blocks, worker);
}

void nq_make_load(nq_load *load, nq_lister *lister, nq_worker *worker) {
  nq_load_cursor cursor = {0};
  fill_blocks(load, &cursor, true, &load->blocks, lister, worker);
  load->lists_held = cursor.list;
}

void nq_load_more(const nq_load *load, nq_load_cursor *cursor, nq_blocks *blocks, nq_lister *lister,
                  nq_worker *worker) {
  fill_blocks(load, cursor, false, blocks, lister, worker);
}
