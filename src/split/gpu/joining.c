#include "split/gpu/joining.h"

#include "core/gpu/backlog.h"
#include "split/gpu/jobs.h"
#include "split/gpu/slab.h"
#include "split/window/time_model.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

// ---- Methods ----

// A tally's buckets hold each placement in 32 bits, and a queen takes four.
enum { MOST_TALLIED_QUEENS = 8 };

// The limit is where tallying and recording each hit were measured to be equally fast on an H100.
nq_method nq_best_gpu_method(const nq_side *fixed, const nq_side *moving) {
  const double LEAST_HITS_TO_TALLY = 50; // of a block with one moving list
  const double hits = NQ_BLOCK * nq_mean_list_length(moving) * nq_hit_rate(fixed, moving);
  return moving->queens <= MOST_TALLIED_QUEENS && hits >= LEAST_HITS_TO_TALLY ? NQ_LONG_TALLY
                                                                              : NQ_QUEUE;
}

// How a method's kernel is launched. The numbers are chosen so that the groups on one NVIDIA
// multiprocessor use all or nearly all of its 65,536 registers.
typedef struct {
  int group_size, groups_on_a_unit, registers;
} tuning;

static tuning tuning_for(nq_method method) {
  return method == NQ_QUEUE ? (tuning){512, 2, 64} : (tuning){256, 3, 80};
}

int nq_resident_groups(const nq_stream *stream, nq_method method) {
  return nq_gpu_of(stream)->device->compute_units * tuning_for(method).groups_on_a_unit;
}

// ---- The lane's buffer, of which each work-group has an equal share ----

// With less room for the sieve, a job would have to take its slab in many small ranges.
enum { LEAST_SIEVE_WORDS = 1 << 13 };

typedef struct {
  nq_method method;
  long groups, group_words, sieve_words;
} division;

// The sieve gets at least as much as the buckets, even if that leaves room for fewer groups.
static division divide_lane(const nq_stream *stream, const nq_join *join, nq_method method) {
  enum { ALIGNMENT = 16 };
  const long all = (long)(nq_gpu_of(stream)->lane_bytes / sizeof(uint64_t));
  const long buckets =
      method == NQ_QUEUE ? 0 : NQ_DIVIDE_UP(nq_most_bucket_words(join), 2 * ALIGNMENT) * ALIGNMENT;
  const long fitting = all / (2 * buckets + LEAST_SIEVE_WORDS);
  assert(fitting || buckets);
  if (!fitting) return divide_lane(stream, join, NQ_QUEUE);
  const long groups = NQ_MIN(fitting, nq_resident_groups(stream, method));
  const long each = all / groups / ALIGNMENT * ALIGNMENT;
  return (division){method, groups, each, each - buckets};
}

// ---- Launches ----

// We cannot trust the size of local memory that a device reports: NVIDIA's devices report 48 KB,
// and have up to 227. So the widest meeting is tried first, and a narrower one only if the device
// refuses that.
static void launch_widest(nq_stream *stream, nq_method method, int queens, nq_launch launch) {
  const tuning tuning = tuning_for(method);
  char options[NQ_BUILD_OPTIONS_SIZE], register_limit[64] = "";
  if (nq_gpu_of(stream)->device->can_limit_registers)
    snprintf(register_limit, sizeof register_limit, " -DLIMITS_REGISTERS -cl-nv-maxrregcount=%d",
             tuning.registers);
  launch.options = options;
  launch.group_size = (size_t)nq_group_size(stream, tuning.group_size);
  for (int team = 4; team >= 1; team /= 2) {
    snprintf(options, sizeof options, "-w -DGROUP=%zu -DQUEENS=%d -DTEAM=%d%s%s", launch.group_size,
             NQ_MAX(queens, NQ_LEAST_GPU_QUEENS), team, method == NQ_QUEUE ? "" : " -DTALLY",
             register_limit);
    if (team == 1)
      nq_launch_kernel(stream, &launch);
    else if (nq_try_kernel(stream, &launch))
      return;
  }
}

static void launch_jobs(nq_gpu_window *state, const nq_join *join, nq_slice_arguments moving,
                        division lane, nq_range range) {
  nq_stream *stream = join->worker->stream;
  const nq_blocks *blocks = join->fixed;
  const nq_jobs *jobs = blocks->backend_memory;
  const nq_join_arguments arguments = {.moving = moving,
                                       .planes = nq_offset_of(stream, blocks->diagonals),
                                       .counts_at = nq_offset_of(stream, blocks->counts_at),
                                       .key = nq_offset_of(stream, blocks->key),
                                       .jobs = nq_offset_of(stream, jobs->job + range.first),
                                       .pending = nq_offset_of(stream, join->pending.count),
                                       .job_count = (uint32_t)(range.end - range.first),
                                       .lists = (uint32_t)join->lists,
                                       .group_words = (uint32_t)lane.group_words,
                                       .sieve_words = (uint32_t)lane.sieve_words};
  launch_widest(stream, lane.method, join->rows->count,
                (nq_launch){.source = &nq_join_source,
                            .name = "join",
                            .groups = {NQ_MIN((size_t)lane.groups, arguments.job_count), 1, 1},
                            .load = blocks->diagonals,
                            NQ_ARGUMENTS(arguments)});
  state->launches++;
  state->jobs += arguments.job_count;
}

static void launch_slice(nq_gpu_window *state, nq_stream *stream, nq_slice_arguments moving) {
  const size_t groups = nq_matrix_groups(stream, (long)moving.strips * NQ_DIAGONALS);
  nq_launch_matrix_kernel(
      stream, state, (nq_launch){.name = "slice", .groups = {groups, 1, 1}, NQ_ARGUMENTS(moving)});
}

static void launch_flush(nq_gpu_window *state, const nq_filler *filler, const nq_join *join) {
  nq_stream *stream = join->worker->stream;
  const int sets = filler->load->side.columns.count, row_sets = filler->load->rows.count;
  const nq_flush_arguments arguments = {
      .checks = nq_offset_of(stream, &state->results.checks),
      .slab = nq_offset_of(stream, state->slab),
      .pending = nq_offset_of(stream, join->pending.count),
      .serial = state->serial,
      .matrix = nq_describe_matrix(stream, join->matrix, sets, filler->place_of, row_sets),
      .pending_stride = (uint32_t)join->pending.stride,
      .first_list = (uint32_t)join->first_list,
      .lists = (uint32_t)join->lists,
      .begun_lists = (uint32_t)state->begun_lists};
  nq_launch_matrix_kernel(
      stream, state,
      (nq_launch){.name = "flush",
                  .groups = {nq_matrix_groups(stream, join->lists),
                             (size_t)NQ_DIVIDE_UP(sets, NQ_GPU_LISTS_IN_GROUP), (size_t)row_sets},
                  NQ_ARGUMENTS(arguments)});
  state->begun_lists = NQ_MAX(state->begun_lists, join->first_list + join->lists);
}

// ---- Batches ----

// A batch is one launch of the join, followed by a flush of the pending counts. A pending count
// must stay below 65,536, but counts reach about 20,000 at N=30 and 90,000 at N=32. So on the
// largest boards each batch takes only some of the jobs, and therefore only some of the hits.
static double most_cost_in_batch(const nq_load *load, const nq_jobs *jobs) {
  enum { LARGEST_IN_ONE_BATCH = 30, BATCHES = 5 };
  return load->side.lattice->n > LARGEST_IN_ONE_BATCH ? jobs->cost / BATCHES : INFINITY;
}

// Returns the jobs of the batch that begins at `first`, and sets their cost. The batch ends once
// its cost reaches `most`. It also ends at `affordable`, but only if it has a job for each
// work-group, so that the device is kept busy.
static nq_range next_batch(const nq_jobs *jobs, int first, long groups, double affordable,
                           double most, double *cost) {
  nq_range range = {first, first};
  for (*cost = 0; range.end < (int)jobs->count && *cost < most; range.end++) {
    if (*cost >= affordable && range.end - first >= groups) break;
    *cost += jobs->job[range.end].cost;
  }
  return range;
}

// A driver need not tell us if a copy fails, so each slab has a number for the device to check.
static void send_slab(nq_gpu_window *state, const nq_filler *filler, const nq_join *join,
                      nq_method method) {
  static _Atomic uint64_t slabs_sent;
  uint64_t *const words = (uint64_t *)join->moving;
  const long padded = NQ_DIVIDE_UP(join->count, NQ_GPU_STRIP) * NQ_GPU_STRIP;
  for (long i = join->count; i < padded; i++) words[i] = 0;
  nq_gpu_slab *slab = (nq_gpu_slab *)words - 1;
  nq_describe_slab(slab, join, filler->moving.lattice, method != NQ_QUEUE);
  slab->serial = state->serial = ++slabs_sent;
  nq_send_staging(join->worker->stream,
                  (nq_span){state->slab, sizeof *slab + (size_t)padded * sizeof *words});
}

// It is an error to launch a kernel with no threads, so an empty join only zeroes its counts.
void nq_launch_join(nq_gpu_window *state, const nq_filler *filler, const nq_join *join) {
  nq_stream *stream = join->worker->stream;
  const nq_jobs *jobs = join->fixed->backend_memory;
  const division lane = divide_lane(stream, join, join->method);
  const nq_slice_arguments moving = {.checks = nq_offset_of(stream, &state->results.checks),
                                     .slab = nq_offset_of(stream, state->slab),
                                     .sliced = nq_offset_of(stream, join->survivors),
                                     .words = (uint32_t)join->count,
                                     .strips = (uint32_t)NQ_DIVIDE_UP(join->count, NQ_GPU_STRIP)};
  send_slab(state, filler, join, lane.method);
  if (!join->count || !jobs->count) {
    launch_flush(state, filler, join);
    return;
  }

  launch_slice(state, stream, moving);
  const double scale = fmax((double)join->count / jobs->slab_words,
                            (double)join->lists / (double)join->pending.stride);
  const double most = most_cost_in_batch(filler->load, jobs);
  for (nq_range range = {0, 0};
       range.end < (int)jobs->count && !nq_watch_has_ended(join->worker->watch);) {
    double cost;
    range = next_batch(jobs, range.end, lane.groups, nq_affordable_cost(nq_gpu_of(stream)) / scale,
                       most, &cost);
    nq_begin_work(stream, cost * scale);
    launch_jobs(state, join, moving, lane, range);
    launch_flush(state, filler, join);
    nq_submit_work(stream);
  }
}
