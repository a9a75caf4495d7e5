#include "split/gpu/gpu_backend.h"

#include "split/gpu/jobs.h"
#include "split/gpu/joining.h"

#include <assert.h>
#include <string.h>

static nq_gpu_window *state_of(const nq_window *window) { return window->buffers.backend_memory; }

static nq_offset checks_of(const nq_window *window, const nq_stream *stream) {
  return nq_offset_of(stream, &state_of(window)->results.checks);
}

static nq_gpu_matrix matrix_of(const nq_window *window, int colour, nq_section rows,
                               const nq_stream *stream) {
  const nq_colour *own = &window->colour[colour];
  return nq_describe_matrix(stream, &own->matrix, nq_fixed_columns_of(window, colour)->count,
                            own->place_of + rows.first, rows.count);
}

// ---- Loading ----

// The slab gets room for all its lists, even on the rows whose lists are longest, but it may take
// at most a quarter of the memory. The thread's two staging buffers are not counted. They are as
// large as the slab and the sliced words, whose memory on the host is never touched.
static long slab_words(const nq_shape *shape, size_t scratch_bytes) {
  enum { LONGEST_OVER_MEAN = 2, LEAST = 1 << 12 };
  double length = 0;
  for (int colour = 0; colour < 2; colour++) {
    const nq_side moving = nq_moving_side(shape, colour);
    length = NQ_MAX(length, nq_mean_list_length(&moving));
  }
  const long most = (long)(scratch_bytes / 4 / (2 * sizeof(uint64_t)));
  return NQ_MIN((long)(LONGEST_OVER_MEAN * NQ_SLAB_LISTS * length) + LEAST, most);
}

static void load_blocks(const nq_load *load, nq_blocks *blocks, nq_worker *worker) {
  nq_jobs *jobs = blocks->backend_memory;
  if (!nq_cut_into_jobs(load, blocks, nq_resident_groups(worker->stream, load->method), jobs))
    nq_watch_end(worker->watch, NQ_OUT_OF_MEMORY);
  const size_t count = (size_t)blocks->count;
  const nq_span spans[] = {{blocks->diagonals, count * NQ_BLOCK * sizeof *blocks->diagonals},
                           {blocks->counts_at, count * NQ_BLOCK * sizeof *blocks->counts_at},
                           {blocks->key, count * sizeof *blocks->key},
                           {jobs->job, jobs->count * sizeof *jobs->job}};
  nq_upload(worker->stream, spans, NQ_LENGTH(spans));
}

// Gives the thread a staging buffer for its next slab. If the device has failed and there is none,
// the thread writes to the slab in its scratch memory until it notices the failure.
static void take_next_slab(nq_buffers *buffers, nq_stream *stream) {
  const nq_gpu_window *state = buffers->backend_memory;
  const size_t words = (size_t)buffers->slab_words + NQ_LISTER_SLACK + NQ_GPU_STRIP;
  const nq_gpu_slab *slab = nq_take_staging(
      stream, NQ_MAX(sizeof *slab + words * sizeof(uint64_t), sizeof(nq_gpu_results)));
  buffers->slab = (uint64_t *)((slab ? slab : state->slab) + 1);
}

static void upload_folds(const nq_window *window, int colour, nq_stream *stream) {
  const nq_columns *fixed = nq_fixed_columns_of(window, colour);
  const size_t skipped_counts =
      (size_t)fixed->skipped * (size_t)nq_first_copied(nq_moving_columns_of(window, colour));
  const nq_span spans[] = {
      {fixed->reversal, (size_t)fixed->count * sizeof *fixed->reversal},
      {window->colour[colour].skipped_from, skipped_counts * sizeof(uint32_t)}};
  nq_upload(stream, spans, NQ_LENGTH(spans));
}

static void open_window(nq_window *window, nq_worker *worker) {
  nq_stream *stream = worker->stream;
  nq_gpu_window *state = state_of(window);
  memset(state, 0, offsetof(nq_gpu_window, results));
  state->slab = (const nq_gpu_slab *)window->buffers.slab - 1;
  take_next_slab(&window->buffers, stream);
  nq_upload(stream, &(nq_span){window->kind_of_c, (size_t)window->columns[NQ_EVEN].count}, 1);
  for (int colour = 0; colour < 2 && window->shape.folds; colour++)
    upload_folds(window, colour, stream);
  nq_zero(stream, (nq_span){window->buffers.pending, window->buffers.pending_bytes});
  nq_zero(stream, (nq_span){&state->results, sizeof state->results});
}

// ---- Filling ----

// The kernels can fill any places of the matrix, so the section takes the free places and no counts
// are moved. The places need no zeroing, since the first flush of each moving list overwrites them.
static void clear(nq_window *window, int colour, int index) {
  const nq_section section = nq_section_of(&window->shape, index);
  nq_colour *own = &window->colour[colour];
  uint32_t unused = ~nq_places_of(own, nq_other_section(&window->shape, index));
  for (int i = section.first; i < section.first + section.count; i++, unused &= unused - 1) {
    own->place_of[i] = nq_lowest(unused);
    assert(own->place_of[i] < window->shape.fixed_rows.count);
  }
  state_of(window)->begun_lists = 0;
}

static void join_slab(const nq_filler *filler, const nq_join *join, nq_buffers *buffers) {
  if (nq_watch_has_ended(join->worker->watch)) return;
  nq_launch_join(buffers->backend_memory, filler, join);
  take_next_slab(buffers, join->worker->stream);
}

static void unfold(nq_window *window, int colour, int index, nq_worker *worker) {
  nq_stream *stream = worker->stream;
  const nq_columns *fixed = nq_fixed_columns_of(window, colour);
  const nq_columns *moving = nq_moving_columns_of(window, colour);
  const nq_section section = nq_section_of(&window->shape, index);
  if (!fixed->skipped && !moving->copied) return;
  const nq_unfold_arguments arguments = {
      .checks = checks_of(window, stream),
      .skipped_from = nq_offset_of(stream, window->colour[colour].skipped_from),
      .reversal = nq_offset_of(stream, fixed->reversal),
      .matrix = matrix_of(window, colour, section, stream),
      .first_skipped = (uint32_t)nq_first_skipped(fixed),
      .skipped = (uint32_t)fixed->skipped,
      .lists = (uint32_t)moving->count,
      .joined = (uint32_t)nq_first_copied(moving),
      .tied = (uint32_t)moving->tied};
  nq_launch_matrix_kernel(
      stream, state_of(window),
      (nq_launch){.name = "unfold",
                  .groups = {nq_matrix_groups(stream, moving->count),
                             (size_t)NQ_DIVIDE_UP(fixed->count, NQ_GPU_LISTS_IN_GROUP),
                             (size_t)section.count},
                  NQ_ARGUMENTS(arguments)});
}

// ---- Using the matrices ----

// Adds to the range of steps or picks that the next wait must fetch. The range can have no gaps.
static void extend(nq_range *range, int first, int end) {
  if (range->first == range->end) range->first = range->end = first;
  assert(range->end == first);
  range->end = end;
}

static void multiply(nq_window *window, int step, nq_worker *worker) {
  nq_stream *stream = worker->stream;
  nq_gpu_window *state = state_of(window);
  const nq_section rows = {0, window->shape.fixed_rows.count};
  const int fixes_c = nq_colour_that_fixes(&window->shape, NQ_EVEN);
  const nq_multiply_arguments arguments = {
      .checks = checks_of(window, stream),
      .kind_of_c = nq_offset_of(stream, window->kind_of_c),
      .products = nq_offset_of(stream, state->results.products + step * rows.count),
      .by_c = matrix_of(window, fixes_c, rows, stream),
      .by_d = matrix_of(window, !fixes_c, rows, stream),
      .tied = (uint64_t)window->columns[NQ_ODD].tied};
  const size_t tiles = NQ_DIVIDE_UP(arguments.by_c.sets, NQ_GPU_TILE);
  nq_launch_matrix_kernel(stream, state,
                          (nq_launch){.name = "multiply",
                                      .groups = {tiles, (size_t)rows.count, 1},
                                      NQ_ARGUMENTS(arguments)});
  extend(&state->steps, step, step + 1);
}

static void pick(nq_window *window, int first, nq_worker *worker) {
  nq_stream *stream = worker->stream;
  nq_gpu_window *state = state_of(window);
  const nq_pick *picks = window->picks + first;
  nq_pick_arguments arguments = {.checks = checks_of(window, stream),
                                 .counts =
                                     nq_offset_of(stream, window->colour[picks->colour].matrix.low),
                                 .picked = nq_offset_of(stream, state->results.picked + first),
                                 .count = (uint64_t)(window->pick_count - first)};
  assert(arguments.count <= NQ_GPU_PICKS_AT_ONCE);
  for (uint64_t i = 0; i < arguments.count; i++) arguments.index[i] = picks[i].index;
  nq_launch_matrix_kernel(
      stream, state, (nq_launch){.name = "pick", .groups = {1, 1, 1}, NQ_ARGUMENTS(arguments)});
  extend(&state->picks, first, window->pick_count);
}

static void read_place(const nq_window *window, int colour, int place, uint32_t *counts,
                       nq_worker *worker) {
  const size_t bytes = (size_t)nq_counts_in_place(window, colour) * sizeof *counts;
  const char *matrix = (const char *)window->colour[colour].matrix.low;
  nq_download(worker->stream, (nq_span){matrix + (size_t)place * bytes, bytes}, counts);
}

// ---- Waiting ----

static uint64_t wide(const uint32_t word[2]) { return (uint64_t)word[1] << 32 | word[0]; }

// True if the device has done all that it was asked, with no sign of a fault. If a pending count
// wraps or an addition is lost, fewer hits reach the matrix than the joins found.
static bool has_done_all(const nq_gpu_checks *checks, const nq_gpu_window *asked) {
  return checks->launches == asked->launches && checks->jobs == asked->jobs &&
         wide(checks->hits_kept) == wide(checks->hits_found) && !checks->has_huge_count &&
         !checks->has_stale_slab;
}

static void take_results(nq_window *window, const nq_gpu_results *results) {
  const nq_gpu_window *state = state_of(window);
  const int row_sets = window->shape.fixed_rows.count;
  for (int i = state->picks.first; i < state->picks.end; i++)
    window->picks[i].count = results->picked[i];
  for (int step = state->steps.first; step < state->steps.end; step++)
    memcpy(nq_products_of(window, step), results->products + step * row_sets,
           (size_t)row_sets * sizeof(nq_products));
}

static void wait_for_results(nq_window *window, nq_worker *worker) {
  nq_gpu_window *state = state_of(window);
  const size_t products = (size_t)state->steps.end * (size_t)window->shape.fixed_rows.count;
  const size_t bytes = offsetof(nq_gpu_results, products) + products * sizeof(nq_products);
  const nq_gpu_results *results = nq_collect(worker->stream, (nq_span){&state->results, bytes});
  if (!results) return;
  if (!has_done_all(&results->checks, state)) nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  take_results(window, results);
  worker->work += wide(results->checks.meetings);
  state->launches = state->jobs = 0;
  state->picks = state->steps = (nq_range){0, 0};
}

const nq_backend nq_gpu_backend = {.slab_words = slab_words,
                                   .sieve_words_per_word = 1,
                                   .pending_count_bytes = sizeof(uint16_t),
                                   .slab_header_bytes = sizeof(nq_gpu_slab),
                                   .window_bytes = sizeof(nq_gpu_window),
                                   .blocks_bytes = sizeof(nq_jobs),
                                   .method_for = nq_best_gpu_method,
                                   .load = load_blocks,
                                   .open = open_window,
                                   .clear = clear,
                                   .join = join_slab,
                                   .unfold = unfold,
                                   .multiply = multiply,
                                   .pick = pick,
                                   .read = read_place,
                                   .wait = wait_for_results};
