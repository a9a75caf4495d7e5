#include "cli/bench_workload.h"

#include "util/bits.h"

// Odd and even boards take different paths through the split engine, so workloads 1 and 2 have
// both. The pieces are of tasks that were drawn by their cost. Most keep one range of
// column sets whole, so that the crowded colour's fixed side is as large as in the real task.
//
// The last two are for regression checks, which run them from the start many times, or under
// valgrind. They have more sets b, so that loading is a small share.
static const workload workloads[] = {
    {"1", "whole counts of N=15, 17 and 18",
     .counts = {{"split", 17}, {"split", 18}, {"vector", 15}}},
    {"2", "pieces of N=24 to 28, with their use of memory",
     .pieces = {{24, 71, {72, 2}, {0, 552}, {0, 552}, 18605946564},
                {25, 104, {270, 1}, {0, 328}, {0, 924}, 43909560324},
                {26, 103, {269, 1}, {416, 312}, {0, 1157}, 22227623496},
                {26, 163, {1284, 1}, {520, 312}, {0, 1300}, 194574204412},
                {27, 346, {1032, 1}, {0, 511}, {600, 512}, 129062449536},
                {28, 410, {2057, 1}, {1204, 224}, {0, 924}, 307461114456}}},
    {"n22", "a second or so of N=22, for regression checks",
     .pieces = {{22, 34, {108, 8}, {0, 308}, {0, 308}, 706358012},
                {22, 57, {319, 32}, {0, 407}, {0, 407}, 41362952644}}},
    {"n26", "likewise of N=26",
     .pieces = {{26, 174, {1045, 8}, {624, 338}, {624, 338}, 373851867840}}}};

const workload *workload_at(int index) {
  return index < (int)NQ_LENGTH(workloads) ? &workloads[index] : NULL;
}
