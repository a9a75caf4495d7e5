// The machine's OpenCL devices, and the choice among them by a kernel's name. They are listed once,
// when one is first named, and then last as long as the process.
#pragma once

#include "core/gpu/opencl.h"
#include "nqueens.h"

#include <pthread.h>
#include <stdbool.h>

enum { NQ_MOST_DEVICES = 64 };

typedef struct {
  const nq_opencl *cl;
  cl_device_id id;
  int number; // as in "gpu:0"; the GPUs come first
  bool is_gpu;
  nq_text name;
  uint64_t memory_bytes, largest_buffer;
  int compute_units, largest_group;
  bool can_limit_registers; // its compiler has NVIDIA's option to limit registers

  pthread_mutex_t lock; // for what follows
  cl_context context;   // NULL until it is first used
  struct nq_program *programs;
} nq_device;

typedef struct {
  nq_device *at[NQ_MOST_DEVICES];
  int count;
  nq_text name; // of them all, such as "2 x NVIDIA H100"
} nq_devices;

// True if the kernel's name is "gpu", or begins with "gpu:". It may be NULL.
bool nq_names_gpu(const char *kernel);

// Checks the form of such a name, and loads no driver. NQ_UNKNOWN_KERNEL, with a note, if it is
// bad.
nq_status nq_check_gpu_name(const char *kernel, const nq_options *options);

// Finds the devices that the kernel's name asks for. If any is missing, or there are none, the
// status is NQ_UNSUPPORTED_KERNEL, and a note says which devices there are or what to install.
nq_status nq_choose_devices(const char *kernel, const nq_options *options, nq_devices *chosen);

// Creates the device's context, unless it has one. Returns OpenCL's status.
int32_t nq_start_device(nq_device *device);
