// The one way to start threads, which also works in the child of a fork. team.c is the library's
// only use of OpenMP, and plain_team.c does without it for Python.
#pragma once

// What each thread of a team does. They are numbered from 0, and `threads` is how many there are.
typedef void nq_member(void *context, int thread, int threads);

// Runs `member` on that many threads, or on fewer if the system allows no more, and returns when
// all have. They all run at once, so they may wait for each other.
void nq_lead_team(nq_member *member, void *context, int threads);

// The CPUs that the process may run on, and the most threads that a team may have.
int nq_team_processors(void);
int nq_team_limit(void);
