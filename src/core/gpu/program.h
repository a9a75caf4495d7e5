// OpenCL programs. A build takes about a second, so each is built only when it is first needed, and
// is then kept with its device for as long as the process lasts.
#pragma once

#include "core/gpu/device.h"

#include <stdatomic.h>

// The lines of some OpenCL C, which the Makefile has turned into C.
typedef struct {
  const char *const *lines;
  uint32_t count;
} nq_source;

enum { NQ_BUILD_OPTIONS_SIZE = 128 };

typedef struct nq_program {
  const nq_source *source;
  char options[NQ_BUILD_OPTIONS_SIZE];
  struct nq_program *next;
  atomic_bool is_unfit; // the device has refused to build or to launch it

  pthread_mutex_t lock; // for what follows, and held while it is built
  cl_program built;
  bool was_rejected;   // by the compiler, which would only do so again
  char complaint[256]; // the first line of the compiler's log, if the build failed
} nq_program;

// Finds the device's program for that source and those options, or adds one that is not yet built.
// NULL if out of memory. The device must have been started.
nq_program *nq_find_program(nq_device *device, const nq_source *source, const char *options);

// Builds the program unless that has been done, and returns OpenCL's status. Other programs may be
// built at the same time.
int32_t nq_build_program(const nq_device *device, nq_program *program);
