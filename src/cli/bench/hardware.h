// What tells two machines apart when their CPUs have one name. It is read from Linux's files, and
// whatever they do not give is left empty or zero.
#pragma once

enum { MOST_CACHES = 8 };

typedef struct {
  char name[16]; // such as "L1d" or "L3"
  long kibibytes;
} cache;

// The identity and the caches are those of the first CPU.
typedef struct {
  char cpu_id[96];
  int cores, cpus; // that are online; a core with two hardware threads is two CPUs
  int caches;
  cache cache[MOST_CACHES];
} hardware;

// `root` is "" but in tests.
hardware read_hardware(const char *root);
