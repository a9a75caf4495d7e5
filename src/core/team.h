// The way into an OpenMP parallel region, which also works in the child of a fork.
#pragma once

// Opens a parallel region of that many threads.
typedef void nq_region(void *context, int threads);

// Calls `region` once, perhaps on another thread, and returns when it has.
void nq_lead_team(nq_region *region, void *context, int threads);
