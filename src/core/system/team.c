// GCC's OpenMP runtime keeps a pool of threads for each thread that has led a team. After a fork,
// the child's one thread still has its pool, and would wait for ever for threads that are gone. A
// new thread has no pool yet, so it leads in that thread's place.
#include "core/system/team.h"

#include <omp.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

static _Thread_local bool came_through_fork;

static void remember_fork(void) { came_through_fork = true; }

// The handler is set when the library is loaded, and not at the first count, since the program's
// own parallel regions leave a pool too.
__attribute__((constructor)) static void watch_for_forks(void) {
  pthread_atfork(NULL, NULL, remember_fork);
}

typedef struct {
  nq_member *member;
  void *context;
  int threads;
} team;

static void *lead(void *context) {
  const team *team = context;
#pragma omp parallel num_threads(team->threads)
  team->member(team->context, omp_get_thread_num(), omp_get_num_threads());
  return NULL;
}

// After a fork, release 11 of LLVM's runtime takes whichever thread calls it first for the one that
// forked. So that thread must call it before a new leader does.
static void call_runtime(void) {
  volatile const int ignored = omp_get_max_threads();
  (void)ignored;
}

void nq_lead_team(nq_member *member, void *context, int threads) {
  team team = {member, context, threads};
  if (threads == 1 || !came_through_fork) {
    lead(&team);
    return;
  }
  call_runtime();
  pthread_t leader;
  if (pthread_create(&leader, NULL, lead, &team) == 0)
    pthread_join(leader, NULL);
  else
    member(context, 0, 1);
}

int nq_team_processors(void) { return omp_get_num_procs(); }

int nq_team_limit(void) { return omp_get_thread_limit(); }
