// Details of the hardware, which tell two machines apart when their CPUs have the same name. They
// come from Linux's /proc and /sys, and anything that is missing there is left empty or zero.
#pragma once

enum { MOST_CACHES = 8 };

typedef struct {
  char name[16]; // such as "L1d" or "L3"
  long kibibytes;
} cache;

// The identity and the caches are those of the first CPU.
typedef struct {
  char cpu_id[96];
  int cores, cpus; // online only; a core with two hardware threads is two CPUs
  int caches;
  cache cache[MOST_CACHES];
} hardware;

// `root` is put before each path. It is "" except in tests.
hardware read_hardware(const char *root);
