#include "core/run/scheduler.h"

#include "core/u128.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
  uint64_t next, end;
  double task_cost;
} share;

struct nq_scheduler {
  const nq_costs *costs;
  int threads;
  uint64_t stride;
  pthread_mutex_t lock; // for what follows
  uint64_t groups_taken;
  share share[]; // by thread
};

static uint64_t gcd(uint64_t a, uint64_t b) { return b ? gcd(b, a % b) : a; }

// Multiples of the stride, modulo `count`, visit every number once. Steps of the golden ratio
// leave the most even gaps.
static uint64_t scattering_stride(uint64_t count) {
  uint64_t stride = (uint64_t)((double)count * 0.6180339887498949);
  while (gcd(stride, count) > 1) stride++;
  return stride;
}

nq_scheduler *nq_scheduler_new(const nq_costs *costs, int threads) {
  assert(threads >= 1);
  nq_scheduler *scheduler = calloc(1, sizeof *scheduler + (size_t)threads * sizeof(share));
  if (!scheduler) return NULL;
  scheduler->costs = costs;
  scheduler->threads = threads;
  scheduler->stride = scattering_stride(costs->groups);
  pthread_mutex_init(&scheduler->lock, NULL);
  return scheduler;
}

void nq_scheduler_free(nq_scheduler *scheduler) {
  if (scheduler) pthread_mutex_destroy(&scheduler->lock);
  free(scheduler);
}

static share take_group(nq_scheduler *scheduler) {
  const nq_costs *costs = scheduler->costs;
  const nq_u128 step = (nq_u128)scheduler->groups_taken++ * scheduler->stride;
  const uint64_t group = (uint64_t)(step % costs->groups);
  share taken = {nq_group_start(costs, group), nq_group_start(costs, group + 1), 0};
  if (taken.next < taken.end) taken.task_cost = nq_cost_of_task(costs, taken.next);
  return taken;
}

static double cost_left(const share *share) {
  return share->next < share->end ? (double)(share->end - share->next) * share->task_cost : -1;
}

static share take_half(nq_scheduler *scheduler) {
  share *busiest = scheduler->share;
  for (int thread = 1; thread < scheduler->threads; thread++)
    if (cost_left(&scheduler->share[thread]) > cost_left(busiest))
      busiest = &scheduler->share[thread];
  share taken = *busiest;
  taken.next = busiest->end = taken.next + (taken.end - taken.next) / 2;
  return taken;
}

bool nq_scheduler_next(nq_scheduler *scheduler, int thread, uint64_t *task) {
  assert(thread >= 0 && thread < scheduler->threads);
  share *own = &scheduler->share[thread];
  pthread_mutex_lock(&scheduler->lock);
  while (own->next == own->end && scheduler->groups_taken < scheduler->costs->groups)
    *own = take_group(scheduler);
  if (own->next == own->end) *own = take_half(scheduler);
  const bool found = own->next < own->end;
  if (found) *task = own->next++;
  pthread_mutex_unlock(&scheduler->lock);
  return found;
}
