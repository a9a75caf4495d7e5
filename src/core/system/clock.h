// The only two clocks that time anything. Dates in a journal come from time().
#pragma once

// Seconds from some fixed moment. It never steps back, whatever happens to the time of day, which
// omp_get_wtime does not promise.
double nq_now(void);

// The CPU time that the calling thread has used. It costs a system call.
double nq_thread_seconds(void);
