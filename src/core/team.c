// GCC's OpenMP runtime keeps a pool of threads for each thread that has led a team. After a fork,
// the child's one thread still has its pool, and would wait for ever for threads that are gone. A
// new thread has no pool yet, so it leads in that thread's place.
#include "core/team.h"

#include <omp.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

static _Thread_local bool came_through_fork;

static void remember_fork(void) { came_through_fork = true; }

// This cannot wait for the first count, since the program's own regions leave a pool too.
__attribute__((constructor)) static void watch_for_forks(void) {
  pthread_atfork(NULL, NULL, remember_fork);
}

typedef struct {
  nq_region *region;
  void *context;
  int threads;
} team;

static void *lead(void *context) {
  const team *team = context;
  team->region(team->context, team->threads);
  return NULL;
}

// After a fork, release 11 of LLVM's runtime gives the old thread's number to whichever thread
// calls it first. That had better be the old thread.
static void greet_runtime(void) {
  volatile const int ignored = omp_get_max_threads();
  (void)ignored;
}

void nq_lead_team(nq_region *region, void *context, int threads) {
  team team = {region, context, threads};
  if (threads == 1 || !came_through_fork) {
    lead(&team);
    return;
  }
  greet_runtime();
  pthread_t leader;
  if (pthread_create(&leader, NULL, lead, &team) == 0)
    pthread_join(leader, NULL);
  else
    region(context, 1);
}
