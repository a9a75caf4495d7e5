// The only two clocks that time anything. Dates in a journal come from time().
#pragma once

// Seconds from some fixed moment. It never steps back, whatever happens to the time of day, which
// omp_get_wtime does not promise.
double nq_now(void);

// The CPU time that the calling thread has used. It costs a system call.
double nq_thread_seconds(void);

// Measures the CPU time of some work on one thread, however brief the work is. The wall clock is
// too high if the thread had to wait for a core, and the CPU clock is too high by its own system
// call, which may take longer than the work. So the lesser of the two is taken.
typedef struct {
  double cpu_began, wall_began;
} nq_cpu_timer;

static inline nq_cpu_timer nq_start_cpu_timer(void) {
  const double cpu_began = nq_thread_seconds();
  return (nq_cpu_timer){cpu_began, nq_now()};
}

static inline double nq_cpu_seconds_since(nq_cpu_timer timer) {
  const double wall_seconds = nq_now() - timer.wall_began;
  const double cpu_seconds = nq_thread_seconds() - timer.cpu_began;
  return wall_seconds < cpu_seconds ? wall_seconds : cpu_seconds;
}
