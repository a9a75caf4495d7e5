#include "cli/bench/workload.h"

#include "util/bits.h"

// Odd and even boards take different paths through the split engine, so workloads 1 and 2 have
// both. The pieces come from tasks that were drawn at random, in proportion to their cost. Most
// pieces keep one range of column sets whole, so that for the colour with more queens, the fixed
// side of the join is as long as in the real task. A piece of an even board has two neighbouring
// sets b, so that we also time the reuse from one set to the next. As a result, workload 2 divides
// its time among the stages much as a real count of N=26 does.
//
// The last two workloads are for regression checks, which start them afresh many times, or run them
// under valgrind. They have more sets b, so that loading takes only a small part of their time.
static const workload workloads[] = {
    {"1", "whole counts of N=15, 17 and 18",
     .counts = {{"split", 17}, {"split", 18}, {"vector", 15}}},
    {"2", "pieces of N=24 to 28, with their use of memory",
     .pieces = {{24, 71, {0, 24}, {72, 2}, {0, 552}, {0, 552}, 18605946564},
                {25, 173, {8, 1}, {270, 24}, {0, 328}, {0, 924}, 43085848656},
                {26, 105, {0, 26}, {1040, 2}, {403, 312}, {0, 1079}, 92190680328},
                {26, 174, {0, 26}, {1040, 2}, {520, 312}, {0, 1326}, 579360755280},
                {27, 383, {8, 1}, {1032, 16}, {0, 256}, {0, 1716}, 220202718912},
                {28, 280, {0, 28}, {2052, 2}, {1127, 168}, {0, 1267}, 1421727119328}}},
    {"n22", "a second or so of N=22, for regression checks",
     .pieces = {{22, 34, {0, 11}, {108, 8}, {0, 308}, {0, 308}, 706358012},
                {22, 57, {0, 11}, {319, 32}, {0, 407}, {0, 407}, 41362952644}}},
    {"n26", "a piece of N=26, for regression checks",
     .pieces = {{26, 183, {0, 26}, {1040, 8}, {624, 338}, {624, 156}, 401245076184}}}};

const workload *workload_at(int index) {
  return index < (int)NQ_LENGTH(workloads) ? &workloads[index] : NULL;
}
