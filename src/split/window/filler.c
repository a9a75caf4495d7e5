#include "split/window/filler.h"

#include "split/join/sieve.h"

#include <assert.h>
#include <math.h>

_Static_assert((int)NQ_MOST_ORIGINALS >= NQ_SLAB_LISTS, "any list of a slab may be an original");

static long fixed_lists(const nq_filler *filler) {
  return (long)filler->fixed_rows.count * filler->fixed.columns.count;
}

// ---- Loading the fixed side ----

// Where a load has got to. It starts zeroed.
typedef struct {
  long list;
  bool is_begun;
} load_cursor;

// Writes placements of the cursor's list, up to `room`, and moves on if those were its last.
static long list_fixed(const nq_filler *filler, load_cursor *at, nq_lister *lister,
                       nq_kernel kernel, uint64_t *out, long room) {
  const nq_side *side = &filler->fixed;
  const nq_set rows = filler->fixed_rows.set[at->list / side->columns.count];
  const long column_set = at->list % side->columns.count;
  if (!at->is_begun && column_set == 0)
    nq_lister_set_rows(lister, nq_rows_of(side->lattice, rows.members), NQ_AS_DIAGONALS);
  if (column_set >= filler->first_skipped && column_set < filler->first_skipped + filler->skipped) {
    at->list++;
    return 0;
  }
  if (!at->is_begun)
    nq_lister_start(lister, nq_own_columns(side->lattice, side->columns.set[column_set].members),
                    0);
  const long listed = nq_lister_next(lister, kernel, out, room);
  at->is_begun = nq_lister_has_more(lister);
  at->list += !at->is_begun;
  return listed;
}

// Returns the new end.
static long pad_to(uint64_t *diagonals, long end, int multiple) {
  while (end % multiple) diagonals[end++] = NQ_NO_PLACEMENT;
  return end;
}

static void set_counts_at(nq_blocks *blocks, long first, long end, long counts_at) {
  assert(counts_at <= UINT32_MAX);
  for (long i = first; i < end; i++) blocks->counts_at[i] = (uint32_t)counts_at;
}

// Loads as many placements as the blocks hold. True only if those were the last, and are ready to
// join. A load that is stopped leaves no blocks, and is false.
static bool load_part(nq_filler *filler, load_cursor *cursor, nq_buffers *buffers,
                      nq_worker *worker) {
  static nq_bundle_kernel *const bundle[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_sort_into_bundles);
  static nq_sort_kernel *const sort[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_sort_into_blocks);
  static nq_slice_kernel *const slice[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_slice_block);
  nq_blocks *blocks = &filler->blocks;
  nq_sieve sieve = {.watch = worker->watch};
  nq_diagonal_lengths(filler->moving.lattice, sieve.length);

  const bool dense = filler->method == NQ_DENSE;
  const int span = dense ? NQ_BUNDLE : 1; // slots for each entry of counts_at
  const long lists = fixed_lists(filler);
  const long room = blocks->capacity * NQ_BLOCK - NQ_LISTER_SLACK;
  long slots = 0;
  while (cursor->list < lists && slots < room && !nq_watch_poll(worker->watch)) {
    const long counts_at =
        dense ? nq_matrix_index(filler->matrix, filler->first_fixed + cursor->list, 0)
              : cursor->list * filler->pending.stride;
    const long listed = list_fixed(filler, cursor, &buffers->fixed_lister, worker->kernel,
                                   blocks->diagonals + slots, room - slots);
    if (dense) bundle[worker->kernel](&sieve, blocks->diagonals + slots, listed);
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
  if (!nq_watch_has_ended(worker->watch)) return cursor->list == lists;
  blocks->count = 0;
  return false;
}

void nq_filler_load(nq_filler *filler, nq_buffers *buffers, nq_worker *worker) {
  filler->holds_all = load_part(filler, &(load_cursor){0}, buffers, worker);
}

// ---- Filling the matrix ----

// The slabs are equal. They are multiples of NQ_COUNTS_AT_ONCE where they can be, since the dense
// join takes as long for fewer.
static int lists_in_slab(const nq_filler *filler, const nq_buffers *buffers) {
  const double fitting = (double)buffers->slab_words / nq_mean_list_length(&filler->moving);
  const int most = (int)fmin(fitting + 1, NQ_SLAB_LISTS);
  const int step = most >= NQ_COUNTS_AT_ONCE ? NQ_COUNTS_AT_ONCE : 1;
  const int steps = NQ_DIVIDE_UP(filler->moving.columns.count, step);
  const int slabs = NQ_DIVIDE_UP(steps, most / step);
  return NQ_DIVIDE_UP(steps, slabs) * step;
}

int nq_filler_slabs(const nq_filler *filler, const nq_buffers *buffers) {
  const int lists = lists_in_slab(filler, buffers);
  return NQ_DIVIDE_UP(filler->moving.columns.count, lists);
}

void nq_filler_clear(nq_filler *filler) {
  nq_matrix_clear_lists(filler->matrix, filler->first_fixed, fixed_lists(filler));
}

static long room_for_list(const nq_join *join, const nq_buffers *buffers) {
  const long room = buffers->slab_words - join->count;
  return join->method == NQ_DENSE ? NQ_MIN(room, NQ_MAX_DENSE_LIST - NQ_LISTER_SLACK) : room;
}

static void join_and_empty(nq_join *join, nq_buffers *buffers) {
  nq_join_slab(join);
  join->count = 0;
  nq_forget_originals(&buffers->originals, join->rows);
}

// Writes a moving list into the slab. If that runs out of room, it joins what it has and goes on.
static void list_moving(nq_join *join, nq_buffers *buffers, uint16_t columns, uint64_t tag) {
  nq_lister *lister = &buffers->moving_lister;
  nq_lister_start(lister, columns, tag);
  for (bool whole = true; nq_lister_has_more(lister); whole = false) {
    uint64_t *const out = buffers->slab + join->count;
    const long room = room_for_list(join, buffers);
    const long listed = nq_lister_next(lister, join->worker->kernel, out, room);
    join->count += listed;
    if (listed >= room)
      join_and_empty(join, buffers);
    else if (whole)
      nq_add_original(&buffers->originals, (nq_original){columns, out, listed});
    if (listed < room || nq_watch_poll(join->worker->watch)) return;
  }
}

static void fill_slab(nq_filler *filler, int first_list, int lists, nq_buffers *buffers,
                      nq_worker *worker) {
  nq_join join = {.worker = worker,
                  .method = filler->method,
                  .fixed = &filler->blocks,
                  .first_fixed = filler->first_fixed,
                  .fixed_lists = fixed_lists(filler),
                  .matrix = filler->matrix,
                  .rows = &buffers->moving_lister.rows,
                  .moving = buffers->slab,
                  .first_list = first_list,
                  .lists = lists,
                  .survivors = buffers->survivors,
                  .survivor_words = NQ_SURVIVORS_PER_WORD * buffers->slab_words,
                  .pending = filler->pending,
                  .hits = &buffers->hits};
  for (int t = 0; t < NQ_MAX_TABLES; t++) join.tables.table[t] = buffers->tables[t];

  const nq_side *side = &filler->moving;
  nq_forget_originals(&buffers->originals, join.rows);
  for (int list = 0; list < lists; list++) {
    const uint16_t columns =
        nq_own_columns(side->lattice, side->columns.set[first_list + list].members);
    const uint64_t tag = (uint64_t)list << NQ_LIST_SHIFT;
    const nq_original *original = nq_find_original(&buffers->originals, columns);
    if (original && original->count < room_for_list(&join, buffers)) {
      nq_copy_placements(&buffers->originals, original, columns, tag, buffers->slab + join.count);
      join.count += original->count;
    } else {
      list_moving(&join, buffers, columns, tag);
    }
    if (nq_watch_has_ended(worker->watch)) return;
  }
  join_and_empty(&join, buffers);
}

void nq_filler_add(nq_filler *filler, uint16_t moving_rows, int first, int end, nq_buffers *buffers,
                   nq_worker *worker) {
  const int all = filler->moving.columns.count, lists = lists_in_slab(filler, buffers);
  nq_lister_set_rows(&buffers->moving_lister, nq_rows_of(filler->moving.lattice, moving_rows),
                     NQ_AS_COLUMNS);
  load_cursor cursor = {0};
  for (bool last = false; !last && !nq_watch_has_ended(worker->watch);) {
    last = filler->holds_all || load_part(filler, &cursor, buffers, worker);
    for (int slab = first; slab < end && !nq_watch_poll(worker->watch); slab++)
      fill_slab(filler, slab * lists, NQ_MIN(lists, all - slab * lists), buffers, worker);
  }
}
