#include "core/plan.h"

#include "core/board.h"
#include "core/known.h"
#include "core/resources.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static nq_status resolve_options(nq_plan *plan, const nq_options *options) {
  if (options->threads < 0 || options->threads > NQ_MAX_THREADS) return NQ_BAD_ARGUMENT;
  const bool automatic = !options->engine || strcmp(options->engine, "auto") == 0;
  plan->engine = automatic ? nq_engine_for(&plan->board) : nq_engine_named(options->engine);
  if (!plan->engine) return NQ_UNKNOWN_ENGINE;

  const nq_status status = nq_kernel_find(options->kernel, &plan->kernel);
  if (!plan->engine->has_kernels) plan->kernel = NQ_PORTABLE;

  const nq_cgroup_limits limits = nq_cgroup_read("");
  plan->threads = options->threads ? options->threads : nq_threads_for(plan->board.n, limits);
  plan->memory_limit = options->memory_bytes ? options->memory_bytes : nq_default_memory(limits);
  return status;
}

nq_status nq_plan_open(nq_plan *plan, const nq_board *board, const nq_options *options) {
  *plan = (nq_plan){.denominator = 1};
  if (!nq_board_is_valid(board)) return NQ_BAD_ARGUMENT;
  plan->board.n = board->n;
  memcpy(plan->board.allowed, board->allowed, (size_t)board->n * sizeof *board->allowed);

  nq_status status = resolve_options(plan, options);
  if (status == NQ_OK) status = plan->engine->plan(plan);
  if (status != NQ_OK) return status;

  while (plan->threads > 1 && nq_plan_memory(plan) > plan->memory_limit) plan->threads--;
  return nq_plan_memory(plan) <= plan->memory_limit ? NQ_OK : NQ_MEMORY_LIMIT;
}

void nq_plan_close(nq_plan *plan) {
  free(plan->state);
  plan->state = NULL;
}

uint64_t nq_plan_memory(const nq_plan *plan) {
  return plan->shared_bytes + (uint64_t)plan->threads * plan->scratch_bytes;
}

double nq_plan_cost(const nq_plan *plan, uint64_t task) {
  return plan->engine->cost ? plan->engine->cost(plan, task) : 1;
}

uint64_t nq_plan_groups(const nq_plan *plan) {
  return plan->engine->group_start ? plan->groups : plan->tasks;
}

uint64_t nq_plan_group_start(const nq_plan *plan, uint64_t group) {
  return plan->engine->group_start ? plan->engine->group_start(plan, group) : group;
}

double nq_plan_group_cost(const nq_plan *plan, uint64_t group) {
  const uint64_t first = nq_plan_group_start(plan, group);
  return (double)(nq_plan_group_start(plan, group + 1) - first) * nq_plan_cost(plan, first);
}

double nq_plan_total_cost(const nq_plan *plan) {
  if (!plan->engine->cost) return (double)plan->tasks;
  double total = 0;
  for (uint64_t group = 0; group < nq_plan_groups(plan); group++)
    total += nq_plan_group_cost(plan, group);
  return total;
}

nq_status nq_plan_total(const nq_plan *plan, nq_u128 numerator, nq_result *result) {
  if (numerator % plan->denominator) return NQ_CHECK_FAILED;
  const nq_u128 count = numerator / plan->denominator;
  nq_known known;
  unsigned residue;
  const bool is_known = nq_known_count(&plan->board, &known);
  if (!is_known && nq_known_residue(&plan->board, &residue) && count % 8 != residue)
    return NQ_CHECK_FAILED;
  result->count = nq_to_words(count);
  result->check = !is_known              ? NQ_CHECK_UNKNOWN
                  : count == known.count ? NQ_CHECK_MATCH
                                         : NQ_CHECK_MISMATCH;
  return result->check == NQ_CHECK_MISMATCH ? NQ_CHECK_FAILED : NQ_OK;
}

// A mapping is aligned and zero, and costs only the pages that are touched.
bool nq_worker_open(nq_worker *worker, const nq_plan *plan, nq_watch *watch) {
  *worker = (nq_worker){.plan = plan, .watch = watch};
  if (!plan->scratch_bytes) return true;
  void *scratch =
      mmap(NULL, plan->scratch_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (scratch == MAP_FAILED) return false;
  worker->scratch = scratch;
#ifdef MADV_HUGEPAGE
  madvise(scratch, plan->scratch_bytes, MADV_HUGEPAGE); // only a hint, so a failure is no matter
#endif
  return true;
}

void nq_worker_close(nq_worker *worker) {
  if (worker->scratch) munmap(worker->scratch, worker->plan->scratch_bytes);
}
