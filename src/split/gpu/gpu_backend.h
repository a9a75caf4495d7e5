// The GPU's side of a window. The threads list and sort as they do for the CPU. The device joins,
// folds and multiplies, on matrices of 32-bit counts that never leave it.
//
// A call to a driver takes as long as a small kernel, and a wait leaves the device idle. So a slab
// is one copy and three launches, and a thread waits for results only at the end of a window.
//
//   gpu_backend.c  the steps of nq_backend, and the checks on what the device has done
//   jobs.c         divides a load among the work-groups
//   slab.c         describes a slab to the kernels
//   joining.c      launches a slab's join
//   launch.c       launches the kernels of matrix.cl; its header has a window's state
//   kernels/       the OpenCL C; the Makefile has the order in which to read it
#pragma once

#include "split/window/backend.h"

extern const nq_backend nq_gpu_backend;
