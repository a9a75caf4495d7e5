#include "core/run/plan.h"

#include "core/board.h"
#include "core/note.h"
#include "core/run/gpu_budget.h"
#include "core/run/relay.h"
#include "core/system/resources.h"
#include "util/bits.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

static nq_status choose_kernel(nq_plan *plan, const char *name) {
  const nq_status status = nq_kernel_find(nq_names_gpu(name) ? NULL : name, &plan->kernel);
  if (!plan->engine->has_kernels) plan->kernel = NQ_PORTABLE;
  return status;
}

nq_status nq_plan_open(nq_plan *plan, const nq_engine *engine, const nq_scheme_kind *kind,
                       const nq_board *board) {
  *plan = (nq_plan){.engine = engine};
  choose_kernel(plan, NULL);
  nq_status status = nq_scheme_open(&plan->scheme, kind, board);
  if (status != NQ_OK) return status;
  plan->costs = nq_equal_costs(plan->scheme.tasks);
  if (engine->costs) status = engine->costs(&plan->scheme, &plan->costs);
  assert(status != NQ_OK || nq_costs_are_valid(&plan->costs));
  plan->scheme_bytes =
      plan->scheme.bytes + (plan->costs.group ? plan->costs.groups * sizeof(nq_group) : 0);
  return status;
}

void nq_plan_close(nq_plan *plan) {
  nq_costs_free(&plan->costs);
  nq_scheme_close(&plan->scheme);
}

nq_status nq_check_engine_suits(const nq_engine *engine, const nq_options *options) {
  if (engine->runs_on_gpu || !nq_names_gpu(options->kernel)) return NQ_OK;
  return nq_note(options, NQ_BAD_ARGUMENT,
                 "a GPU runs only the split engine, and this count's engine is %s", engine->name);
}

const char *nq_plan_kernel_name(const nq_plan *plan) {
  return plan->gpus.devices.count ? "gpu" : nq_kernel_name(plan->kernel);
}

// ---- Memory ----

// What a thread touches of its stack.
enum { STACK_BYTES = 16 << 10 };

uint64_t nq_plan_memory(const nq_plan *plan) {
  const uint64_t threads = (uint64_t)plan->threads;
  return plan->scheme_bytes + (NQ_MAX(threads, 1) - 1) * STACK_BYTES +
         threads * plan->memory.scratch_bytes +
         (uint64_t)(nq_crews_for(&plan->gpus) * plan->memory.stores) * plan->memory.store_bytes;
}

// Each crew gets an equal part of the cap, and keeps at least one thread.
static nq_status fit_memory(nq_plan *plan, uint64_t cap) {
  const nq_engine *engine = plan->engine;
  const int crews = nq_crews_for(&plan->gpus), threads = NQ_DIVIDE_UP(plan->threads, crews);
  plan->memory = (nq_allotment){0};
  const uint64_t rest = (cap - NQ_MIN(cap, nq_plan_memory(plan))) / (uint64_t)crews;
  if (engine->sharing)
    plan->memory =
        engine->sharing->allot(&plan->scheme, &plan->costs, threads, rest, plan->recounts);
  if (engine->scratch && !plan->memory.stores) {
    const nq_scratch_need need = engine->scratch(&plan->scheme);
    assert(need.least <= need.wanted);
    const size_t least = plan->gpus.devices.count ? need.least_on_gpu : need.least;
    const uint64_t each = rest / (uint64_t)threads;
    plan->memory.scratch_bytes = (size_t)NQ_MAX(NQ_MIN(each, need.wanted), least);
  }
  while (plan->threads > crews && nq_plan_memory(plan) > cap) plan->threads--;
  return nq_plan_memory(plan) <= cap ? NQ_OK : NQ_MEMORY_LIMIT;
}

static nq_status fit_gpus(nq_plan *plan, const nq_options *options, uint64_t cap) {
  const nq_devices *devices = &plan->gpus.devices;
  const size_t wanted = plan->engine->scratch(&plan->scheme).wanted;
  const uint64_t for_each = NQ_MIN(cap / (uint64_t)devices->count, nq_room_for_mirrors(devices));
  plan->threads = options->threads ? NQ_MAX(options->threads, devices->count)
                                   : nq_threads_for_gpus(devices, plan->threads, for_each, wanted);
  const nq_status status = fit_memory(plan, for_each * (uint64_t)devices->count);
  plan->memory.scratch_bytes = NQ_MIN(plan->memory.scratch_bytes, nq_largest_buffer(devices));
  plan->memory.store_bytes = NQ_MIN(plan->memory.store_bytes, nq_largest_buffer(devices));
  nq_choose_lanes(&plan->gpus, plan->threads, for_each, wanted);
  return status;
}

static nq_plan refitted(nq_plan plan, int threads, uint64_t cap) {
  plan.threads = threads;
  fit_memory(&plan, cap);
  return plan;
}

// Only the ratio of two speeds has a meaning.
static double speed_of(nq_plan plan) {
  return plan.threads / plan.engine->slowdown(&plan.scheme, &plan.costs, plan.memory);
}

// Notes if the cap makes a long count much slower, and says how much memory would do. The search
// for that amount goes down from ample memory, since the engine's model takes long to work out for
// very little memory.
static void note_if_starved(const nq_plan *plan, int threads, uint64_t cap,
                            const nq_options *options) {
  const double LEAST_SECONDS = 10, STARVED = 0.8, WILL_DO = 0.9;
  if (!options->note || !plan->engine->slowdown || nq_total_cost(&plan->costs) < LEAST_SECONDS)
    return;
  const nq_plan ample = refitted(*plan, threads, UINT64_MAX);
  const double full = speed_of(ample), share = speed_of(*plan) / full;
  if (share >= STARVED || !nq_may_warn_of_memory(options)) return;
  uint64_t mebibytes = NQ_DIVIDE_UP(nq_plan_memory(&ample), 1 << 20);
  while (mebibytes * 4 / 5 << 20 > cap &&
         speed_of(refitted(*plan, threads, mebibytes * 4 / 5 << 20)) >= WILL_DO * full)
    mebibytes = mebibytes * 4 / 5;
  nq_note(options, NQ_OK,
          "memory is short: with %.0f MiB, N=%d runs at about %.0f%% of its speed; %" PRIu64
          " MiB would do",
          (double)cap / 0x1p20, plan->scheme.board.n, fmax(100 * share, 1), mebibytes);
}

nq_status nq_plan_equip(nq_plan *plan, const nq_options *options) {
  assert(options->threads >= 0 && options->threads <= NQ_MAX_THREADS);
  nq_status status = nq_check_engine_suits(plan->engine, options);
  if (status == NQ_OK) status = choose_kernel(plan, options->kernel);
  plan->gpus.devices.count = 0;
  if (status == NQ_OK && nq_names_gpu(options->kernel))
    status = nq_choose_devices(options->kernel, options, &plan->gpus.devices);
  if (status != NQ_OK) return status;

  const nq_cgroup_limits limits = nq_limits_for(plan->scheme.board.n);
  const int open_rows = nq_popcount(nq_board_open_rows(&plan->scheme.board));
  const bool has_work_for_one = plan->scheme.tasks == 1 && !plan->engine->sharing;
  const int threads = options->threads   ? options->threads
                      : has_work_for_one ? 1
                                         : nq_threads_for(open_rows, limits);
  const uint64_t cap =
      options->memory_bytes ? options->memory_bytes : nq_default_memory(limits, threads);
  plan->threads = threads;
  if (plan->gpus.devices.count) return fit_gpus(plan, options, cap);
  if (fit_memory(plan, cap) != NQ_OK) return NQ_MEMORY_LIMIT;
  note_if_starved(plan, threads, cap, options);
  return NQ_OK;
}

nq_status nq_plan_check_cap(nq_plan *plan, const nq_options *options) {
  if (!options->memory_bytes) return NQ_OK;
  if (!nq_names_gpu(options->kernel)) return nq_plan_equip(plan, options);
  const nq_status status = nq_check_engine_suits(plan->engine, options);
  if (status != NQ_OK) return status;
  plan->threads = 1;
  plan->memory = (nq_allotment){.scratch_bytes = plan->engine->scratch(&plan->scheme).least_on_gpu};
  return nq_plan_memory(plan) <= options->memory_bytes ? NQ_OK : NQ_MEMORY_LIMIT;
}

// ---- Jobs ----

// Small scratch memory comes from the heap, since touching the first pages of a new mapping takes
// longer than a small board's whole count.
nq_worker nq_plan_worker(const nq_plan *plan) {
  enum { MOST_FROM_HEAP = 1 << 20 };
  const size_t bytes = plan->memory.scratch_bytes;
  return (nq_worker){.scheme = &plan->scheme,
                     .kernel = plan->kernel,
                     .scratch_bytes = bytes,
                     .may_use_heap = bytes * (size_t)NQ_MAX(plan->threads, 1) <= MOST_FROM_HEAP};
}

static nq_u128 count_by_engine(const void *engine, nq_worker *worker, uint64_t task) {
  return ((const nq_engine *)engine)->count(worker, task);
}

static nq_u128 recount_by_engine(const void *engine, nq_worker *worker, uint64_t task) {
  return ((const nq_engine *)engine)->recount(worker, task);
}

nq_job nq_plan_job(const nq_plan *plan) {
  return (nq_job){.costs = plan->costs,
                  .count = count_by_engine,
                  .context = plan->engine,
                  .threads = plan->threads,
                  .worker = nq_plan_worker(plan),
                  .gpus = &plan->gpus,
                  .stores = plan->memory.stores,
                  .store_bytes = plan->memory.store_bytes,
                  .teamwork = plan->engine->sharing ? &plan->engine->sharing->count : NULL};
}

nq_job nq_plan_recount_job(const nq_plan *plan, uint64_t seed) {
  nq_job job = nq_plan_job(plan);
  job.worker.seed = seed;
  if (plan->engine->recount) job.count = recount_by_engine;
  if (job.teamwork) job.teamwork = &plan->engine->sharing->recount;
  return job;
}
