#include "split/gpu/launch.h"

#include <assert.h>
#include <stdio.h>

#define ASSERT_EQUAL(a, b) _Static_assert((int)(a) == (int)(b), #a " must equal " #b)
ASSERT_EQUAL(NQ_GPU_DIAGONALS, NQ_DIAGONALS);
ASSERT_EQUAL(NQ_GPU_BLOCK, NQ_BLOCK);
ASSERT_EQUAL(NQ_GPU_KEY_LENGTH + 2, sizeof(nq_key));
ASSERT_EQUAL(NQ_GPU_SLAB_LISTS, NQ_SLAB_LISTS);
ASSERT_EQUAL(NQ_GPU_LIST_SHIFT, NQ_LIST_SHIFT);
ASSERT_EQUAL(NQ_GPU_ROWS, NQ_MAX_WIDTH);
ASSERT_EQUAL(NQ_GPU_ROW_SETS, NQ_MAX_TASK_SETS);
ASSERT_EQUAL(NQ_GPU_KINDS_OF_C, NQ_KINDS_OF_C);
ASSERT_EQUAL(NQ_TIED, 0);

// The size never falls below LEAST. If a device does not allow even that, it refuses the launch,
// which ends the count.
int nq_group_size(const nq_stream *stream, int wanted) {
  enum { LEAST = 64 };
  while (wanted > LEAST && wanted > nq_gpu_of(stream)->device->largest_group) wanted /= 2;
  return wanted;
}

enum { MATRIX_GROUP = 256 };

void nq_launch_matrix_kernel(nq_stream *stream, nq_gpu_window *state, nq_launch launch) {
  const int group = nq_group_size(stream, MATRIX_GROUP);
  char options[NQ_BUILD_OPTIONS_SIZE];
  snprintf(options, sizeof options, "-w -DGROUP=%d", group);
  launch.source = &nq_matrix_source;
  launch.options = options;
  launch.group_size = (size_t)group;
  nq_launch_kernel(stream, &launch);
  state->launches++;
}

// The device's 32-bit counts take the place of both arrays of digits.
nq_gpu_matrix nq_describe_matrix(const nq_stream *stream, const nq_matrix *matrix, int sets,
                                 const int place_of[], int row_sets) {
  assert((char *)matrix->high >= (char *)matrix->low + nq_digit_bytes(matrix));
  nq_gpu_matrix described = {.counts = nq_offset_of(stream, matrix->low),
                             .sets = (uint32_t)sets,
                             .stride = (uint32_t)matrix->stride};
  for (int i = 0; i < row_sets; i++) described.place_of[i] = (uint8_t)place_of[i];
  return described;
}

size_t nq_matrix_groups(const nq_stream *stream, long threads) {
  return (size_t)NQ_DIVIDE_UP(threads, nq_group_size(stream, MATRIX_GROUP));
}
