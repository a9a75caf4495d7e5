// What all the files of the GPU's backend use: a window's state, and the way to launch a kernel.
#pragma once

#include "core/gpu/stream.h"
#include "split/gpu/kernels/arguments.h"
#include "split/window/window.h"

// A window's results. They build up on the device, and come back together when the thread waits.
typedef struct {
  nq_gpu_checks checks;
  uint32_t picked[NQ_MOST_PICKS];
  nq_products products[NQ_MAX_TASK_SETS * NQ_MAX_TASK_SETS];
} nq_gpu_results;

// The indices from `first` to before `end`.
typedef struct {
  int first, end;
} nq_range;

// The backend's memory in a window.
typedef struct {
  const nq_gpu_slab *slab; // its offset in the mirror is where the device reads each slab
  uint64_t serial;         // of the last slab that was sent
  int begun_lists;         // moving lists that the fill in hand has written counts for

  // What has been asked of the device since the last wait.
  uint32_t launches, jobs;
  nq_range picks, steps;

  nq_gpu_results results; // only the mirror of this is used
} nq_gpu_window;

// The threads in a work-group: as many as are wanted, or the most that the device allows.
int nq_group_size(const nq_stream *stream, int wanted);

// Launches one of the kernels of matrix.cl. The caller need not set the source, the options or the
// size of a group.
void nq_launch_matrix_kernel(nq_stream *stream, nq_gpu_window *state, nq_launch launch);

// The number of work-groups that give such a kernel at least that many threads.
size_t nq_matrix_groups(const nq_stream *stream, long threads);

// Describes a matrix to the kernels. It has `sets` fixed column sets, and `place_of` gives the
// places of the `row_sets` row sets that the kernel is to work on.
nq_gpu_matrix nq_describe_matrix(const nq_stream *stream, const nq_matrix *matrix, int sets,
                                 const int place_of[], int row_sets);

// The Makefile generates these from kernels/.
extern const nq_source nq_join_source, nq_matrix_source;
