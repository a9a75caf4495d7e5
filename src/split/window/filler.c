#include "split/window/filler.h"

#include "split/window/backend.h"

#include <assert.h>
#include <math.h>

_Static_assert((int)NQ_MOST_ORIGINALS >= NQ_SLAB_LISTS, "any list of a slab may be an original");

// The lists are divided evenly among the slabs. Where possible, a slab has a multiple of
// NQ_COUNTS_AT_ONCE lists, since the dense join takes just as long for a partial group.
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

static long room_for_list(const nq_join *join, const nq_buffers *buffers) {
  const long room = buffers->slab_words - join->count;
  return join->method == NQ_DENSE ? NQ_MIN(room, NQ_MAX_DENSE_LIST - NQ_LISTER_SLACK) : room;
}

static void join_and_empty(const nq_filler *filler, nq_join *join, nq_buffers *buffers) {
  filler->load->backend->join(filler, join, buffers);
  join->moving = buffers->slab;
  join->count = 0;
  nq_forget_originals(&buffers->originals, join->rows);
}

// Writes a moving list into the slab. Whenever the slab is full, it joins and empties the slab, and
// then goes on with the list.
static void list_moving(const nq_filler *filler, nq_join *join, nq_buffers *buffers,
                        uint16_t columns, uint64_t tag) {
  nq_lister *lister = &buffers->moving_lister;
  nq_lister_start(lister, columns, tag);
  for (bool whole = true; nq_lister_has_more(lister); whole = false) {
    uint64_t *const out = buffers->slab + join->count;
    const long room = room_for_list(join, buffers);
    const long listed = nq_lister_next(lister, join->worker->kernel, out, room);
    join->count += listed;
    if (listed >= room)
      join_and_empty(filler, join, buffers);
    else if (whole)
      nq_add_original(&buffers->originals, (nq_original){columns, out, listed});
    if (listed < room || nq_watch_poll(join->worker->watch)) return;
  }
}

static void fill_slab(nq_filler *filler, const nq_blocks *blocks, int first_list, int lists,
                      nq_buffers *buffers, nq_worker *worker) {
  nq_join join = {.worker = worker,
                  .method = filler->load->method,
                  .fixed = blocks,
                  .first_fixed = filler->load->first_list,
                  .fixed_lists = nq_lists_in(filler->load),
                  .matrix = filler->matrix,
                  .rows = &buffers->moving_lister.rows,
                  .moving = buffers->slab,
                  .first_list = first_list,
                  .lists = lists,
                  .survivors = buffers->survivors,
                  .survivor_words =
                      filler->load->backend->sieve_words_per_word * buffers->slab_words,
                  .pending = {buffers->pending, filler->load->pending_stride},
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
      list_moving(filler, &join, buffers, columns, tag);
    }
    if (nq_watch_has_ended(worker->watch)) return;
  }
  join_and_empty(filler, &join, buffers);
}

// The slabs from `first` to before `end`.
typedef struct {
  int first, end;
} slab_range;

static void join_blocks(nq_filler *filler, const nq_blocks *blocks, slab_range slabs,
                        nq_buffers *buffers, nq_worker *worker) {
  const int all = filler->moving.columns.count, lists = lists_in_slab(filler, buffers);
  for (int slab = slabs.first; slab < slabs.end && !nq_watch_poll(worker->watch); slab++)
    fill_slab(filler, blocks, slab * lists, NQ_MIN(lists, all - slab * lists), buffers, worker);
}

void nq_filler_add(nq_filler *filler, uint16_t moving_rows, int first, int end, nq_buffers *buffers,
                   nq_worker *worker) {
  const nq_load *load = filler->load;
  const slab_range slabs = {first, end};
  assert(load->matrix_stride == filler->matrix->stride);
  nq_lister_set_rows(&buffers->moving_lister, nq_rows_of(filler->moving.lattice, moving_rows),
                     NQ_AS_COLUMNS);
  join_blocks(filler, &load->blocks, slabs, buffers, worker);
  nq_load_cursor rest = {.list = load->lists_held};
  while (rest.list < nq_lists_in(load) && !nq_watch_has_ended(worker->watch)) {
    nq_load_more(load, &rest, &buffers->spare, &buffers->fixed_lister, worker);
    join_blocks(filler, &buffers->spare, slabs, buffers, worker);
  }
}
