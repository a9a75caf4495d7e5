#include "split/gpu/jobs.h"

#include <math.h>
#include <stdlib.h>

// ---- Costs, in meetings ----

// What a block costs even if it has no meetings: filling its tables, and adding a tally's sums to
// the pending counts.
static double flat_cost(const nq_load *load) {
  enum { TABLES = 500, TALLIED_LIST = 20 };
  return TABLES + (load->method == NQ_QUEUE ? 0 : TALLIED_LIST * (double)load->pending_stride);
}

// before[b] is the cost of the blocks before b.
static void add_up_costs(const nq_load *load, const nq_blocks *blocks, double slab_words,
                         double before[]) {
  uint8_t length[NQ_DIAGONALS];
  double share_off[NQ_DIAGONALS]; // the share of the moving placements that avoid each diagonal
  nq_diagonal_lengths(load->moving.lattice, length);
  const double squares = pow(load->moving.lattice->n / 2.0, 2);
  for (int diagonal = 0; diagonal < NQ_DIAGONALS; diagonal++)
    share_off[diagonal] = fmax(1 - load->moving.queens * length[diagonal] / squares, 0.1);
  before[0] = 0;
  for (long b = 0; b < blocks->count; b++) {
    double meetings = slab_words;
    for (int i = 0; i < blocks->key[b].count; i++)
      meetings *= share_off[blocks->key[b].diagonal[i]];
    before[b + 1] = before[b] + meetings + flat_cost(load);
  }
}

// ---- Cutting ----

typedef struct {
  const nq_key *key;
  const double *before;
  double most_cost; // of a job
  nq_jobs *jobs;    // its count may pass NQ_MOST_JOBS, but no more than that are stored
} cutter;

static double cost_of(const cutter *cutter, uint32_t first, uint32_t end) {
  return cutter->before[end] - cutter->before[first];
}

static void add_jobs(cutter *cutter, uint32_t first, uint32_t end, uint32_t common) {
  const double cost = cost_of(cutter, first, end);
  const uint32_t parts = (uint32_t)ceil(cost / cutter->most_cost);
  nq_jobs *jobs = cutter->jobs;
  for (uint32_t part = 0; part < parts; part++, jobs->count++)
    if (jobs->count < NQ_MOST_JOBS)
      jobs->job[jobs->count] = (nq_gpu_job){first, end, common, part, parts, (float)(cost / parts)};
}

// Cuts a range of blocks into jobs. The blocks are divided into branches, by the first diagonal in
// which their keys differ. Neighbouring branches stay together as long as they fit in one job.
static void cut(cutter *cutter, uint32_t first, uint32_t end) {
  uint32_t common = cutter->key[first].count;
  for (uint32_t b = first + 1; b < end; b++) common = NQ_MIN(common, cutter->key[b].as_before);
  if (end - first == 1 || cost_of(cutter, first, end) <= cutter->most_cost) {
    add_jobs(cutter, first, end, common);
    return;
  }
  for (uint32_t branch = first, branch_end = first + 1; branch_end <= end; branch_end++) {
    if (branch_end < end && cutter->key[branch_end].as_before > common) continue;
    if (branch > first && cost_of(cutter, first, branch_end) > cutter->most_cost) {
      cut(cutter, first, branch);
      first = branch;
    }
    branch = branch_end;
  }
  cut(cutter, first, end);
}

static int costliest_first(const void *a, const void *b) {
  const float first = ((const nq_gpu_job *)a)->cost, second = ((const nq_gpu_job *)b)->cost;
  return (second > first) - (second < first);
}

bool nq_cut_into_jobs(const nq_load *load, const nq_blocks *blocks, int groups, nq_jobs *jobs) {
  // With fewer jobs for each group, some groups would end long before others. A job that is too
  // long could not be stopped in time on a slow device.
  const double JOBS_FOR_A_GROUP = 5, LONGEST_JOB = 1e6, FEWEST_BLOCKS = 2;
  jobs->count = 0;
  jobs->cost = 0;
  jobs->slab_words = fmax(nq_mean_list_length(&load->moving) * (double)load->pending_stride, 1);
  if (!blocks->count) return true;
  double *before = malloc((size_t)(blocks->count + 1) * sizeof *before);
  if (!before) return false;
  add_up_costs(load, blocks, jobs->slab_words, before);
  jobs->cost = before[blocks->count];

  const double balanced = fmin(jobs->cost / groups / JOBS_FOR_A_GROUP, LONGEST_JOB);
  cutter cutter = {blocks->key, before, fmax(balanced, FEWEST_BLOCKS * flat_cost(load)), jobs};
  do {
    jobs->count = 0;
    cut(&cutter, 0, (uint32_t)blocks->count);
    cutter.most_cost *= 1.5;
  } while (jobs->count > NQ_MOST_JOBS);
  qsort(jobs->job, jobs->count, sizeof *jobs->job, costliest_first);
  free(before);
  return true;
}
