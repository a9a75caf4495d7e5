// Teams of plain POSIX threads. The Python package links this in place of team.c, since an OpenMP
// runtime takes over the process that loads it: it leaves threads behind that break a fork, may pin
// the interpreter to one CPU, aborts beside a second copy of itself, and exits if it lacks a
// thread.
#include "core/system/team.h"

#include "util/bits.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

// These threads run Python in the callbacks, and a GPU's driver runs its compiler on them. A
// system's default stack may be too small for either.
enum { STACK_BYTES = 8 << 20 };

typedef struct {
  nq_member *member;
  void *context;
  pthread_mutex_t lock; // the leader holds it until `threads` is final
  int threads, numbered;
} team;

static void *take_part(void *context) {
  team *team = context;
  pthread_mutex_lock(&team->lock);
  const int thread = team->numbered++;
  pthread_mutex_unlock(&team->lock);
  team->member(team->context, thread, team->threads);
  return NULL;
}

// Returns the number of threads that the system allowed to start.
static int start_helpers(team *team, pthread_t *helpers, int wanted) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return 0;
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  int started = 0;
  while (started < wanted && pthread_create(&helpers[started], &attributes, take_part, team) == 0)
    started++;
  pthread_attr_destroy(&attributes);
  return started;
}

void nq_lead_team(nq_member *member, void *context, int threads) {
  const int wanted = NQ_MIN(threads, nq_team_limit()) - 1;
  pthread_t *const helpers = wanted > 0 ? calloc((size_t)wanted, sizeof *helpers) : NULL;
  team team = {member, context, PTHREAD_MUTEX_INITIALIZER, .numbered = 1};
  pthread_mutex_lock(&team.lock);
  const int started = helpers ? start_helpers(&team, helpers, wanted) : 0;
  team.threads = started + 1;
  pthread_mutex_unlock(&team.lock);

  member(context, 0, team.threads);
  for (int i = 0; i < started; i++) pthread_join(helpers[i], NULL);
  pthread_mutex_destroy(&team.lock);
  free(helpers);
}

int nq_team_processors(void) {
#ifdef __linux__
  cpu_set_t allowed[8192 / CPU_SETSIZE]; // the kernel refuses a set too small for its CPUs
  if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
    return CPU_COUNT_S(sizeof allowed, allowed);
#endif
  return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

// A limit that was set for the command holds for Python too.
int nq_team_limit(void) {
  const char *const text = getenv("OMP_THREAD_LIMIT");
  const long limit = text ? strtol(text, NULL, 10) : 0;
  return limit >= 1 && limit < INT_MAX ? (int)limit : INT_MAX;
}
