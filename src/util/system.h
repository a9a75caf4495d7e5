// What Linux and macOS spell differently. Every other file uses only what glibc, musl and macOS all
// have, with two exceptions: it may read a file of Linux's if it can do without it, and it may use
// a flag that is only a hint if it first tests for it.
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

// getentropy is in sys/random.h on macOS, and in unistd.h on musl.
static inline bool nq_draw_entropy(uint64_t *bits) { return getentropy(bits, sizeof *bits) == 0; }

#ifdef __APPLE__

#define NQ_OPENCL_LIBRARY "/System/Library/Frameworks/OpenCL.framework/OpenCL"

// We declare this ourselves, because sys/sysctl.h would bring in plain names such as `audit`.
int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size);

static inline const char *nq_program_name(void) { return getprogname(); }

// fsync alone leaves the data in the drive's cache, but is all that some file systems offer.
static inline bool nq_sync_data(int file) {
  return fcntl(file, F_FULLFSYNC) == 0 || fsync(file) == 0;
}

static inline void nq_read_cpu_name(char *name, size_t size) {
  if (sysctlbyname("machdep.cpu.brand_string", name, &size, NULL, 0) != 0) *name = '\0';
}

#else

#define NQ_OPENCL_LIBRARY "libOpenCL.so.1"

static inline const char *nq_program_name(void) { return program_invocation_short_name; }

static inline bool nq_sync_data(int file) { return fdatasync(file) == 0; }

// The name is cut off before any character that JSON would have to escape. Linux on Arm gives no
// name.
static inline void nq_read_cpu_name(char *name, size_t size) {
  char found[128] = "";
  FILE *file = fopen("/proc/cpuinfo", "re");
  for (char line[256]; file && !*found && fgets(line, sizeof line, file);)
    sscanf(line, "model name : %127[^\"\\\t\n]", found);
  if (file) fclose(file);
  snprintf(name, size, "%s", found);
}

#endif
