#include "core/system/resources.h"

#include "core/system/allowance.h"
#include "core/system/team.h"
#include "nqueens.h"
#include "util/bits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

// So few rows are counted in less time than it takes to start a thread, or to read the limits.
enum { TINY_ROWS = 9 };

// The limits are cached for a second, since their files take far longer to read than a small board
// takes to count.
nq_cgroup_limits nq_own_limits(void) {
  static _Thread_local nq_cgroup_limits limits;
  static _Thread_local time_t read_at = -1;
  const time_t now = time(NULL);
  if (now == read_at) return limits;
  limits = nq_cgroup_read("");
  limits.memory_bytes = fmin(limits.memory_bytes, nq_memory_allowance(""));
  read_at = now;
  return limits;
}

nq_cgroup_limits nq_limits_for(int n) {
  return n <= TINY_ROWS ? (nq_cgroup_limits){INFINITY, INFINITY} : nq_own_limits();
}

// OMP_NUM_THREADS is a list with one number for each level of nesting. Zero if it is not valid.
static int threads_from_environment(void) {
  const char *text = getenv("OMP_NUM_THREADS");
  if (!text) return 0;
  char *end;
  const long threads = strtol(text, &end, 10);
  end += strspn(end, " \t");
  return (*end == '\0' || *end == ',') && threads >= 1 && threads <= NQ_MAX_THREADS ? (int)threads
                                                                                    : 0;
}

int nq_default_threads(nq_cgroup_limits limits) {
  const int asked = threads_from_environment();
  const int most = NQ_MIN(nq_team_limit(), NQ_MAX_THREADS);
  if (asked) return NQ_MIN(asked, most);
  int threads = NQ_MIN(nq_team_processors(), most);
  while (threads - 1 >= limits.cpus) threads--; // it takes two threads to spend 1.5 CPUs
  return threads;
}

int nq_threads_for(int open_rows, nq_cgroup_limits limits) {
  if (open_rows <= TINY_ROWS) limits.cpus = 1;
  return nq_default_threads(limits);
}

// A limit on the address space counts what is merely reserved: each thread's whole stack, and the
// heap that glibc's malloc sets aside for it.
static double address_space(int threads) {
  const double RESERVED_FOR_A_THREAD = 72 * 0x1p20;
  struct rlimit space = {.rlim_cur = RLIM_INFINITY}, data = space;
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  const double limit = (double)NQ_MIN(space.rlim_cur, data.rlim_cur);
  return fmax(limit - (threads - 1) * RESERVED_FOR_A_THREAD, limit / 8);
}

uint64_t nq_default_memory(nq_cgroup_limits limits, int threads) {
  const double ram = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  return (uint64_t)(0.75 * fmin(fmin(ram, limits.memory_bytes), address_space(threads)));
}
