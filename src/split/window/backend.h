// The interface between a window and the hardware that holds its counts, which is the CPU or a GPU.
// Everything else is the same code for both: cutting windows, listing and sorting, choosing the
// counts that the folds reuse, the weights and the spot checks.
//
// A backend need not do a step at once. It may queue the steps, as long as it keeps their order, so
// their results are ready only after wait().
#pragma once

#include "split/window/window.h"

struct nq_backend {
  // ---- What it needs of the memory ----
  long (*slab_words)(const nq_shape *shape, size_t scratch_bytes);
  int sieve_words_per_word; // for each word of a slab
  int pending_count_bytes;  // for each pending count
  size_t slab_header_bytes; // directly before a slab's words
  size_t window_bytes;      // for the `backend_memory` of nq_buffers
  size_t blocks_bytes;      // likewise for nq_blocks

  // ---- Loading ----
  nq_method (*method_for)(const nq_side *fixed, const nq_side *moving);

  // Called when blocks have just been made for that load. It is NULL if the backend can join them
  // as they are.
  void (*load)(const nq_load *load, nq_blocks *blocks, nq_worker *worker);

  // Called when a window has just been laid out for a new shape.
  void (*open)(nq_window *window, nq_worker *worker);

  // ---- Filling one section of one colour's matrix ----

  // Chooses the places of the matrix that the section's next fill will write to, without losing any
  // counts of the other section. That fill counts from zero.
  void (*clear)(nq_window *window, int colour, int section);

  // Adds a slab's hits. It may then give the buffers another slab to write to.
  void (*join)(const nq_filler *filler, const nq_join *join, nq_buffers *buffers);

  // Fills in the counts that were not joined, by copying the counts that the column folds show to
  // be equal to them.
  void (*unfold)(nq_window *window, int colour, int section, nq_worker *worker);

  // ---- Using the matrices ----

  // Sets the window's products for that step.
  void (*multiply)(nq_window *window, int step, nq_worker *worker);

  // Sets the count of each of the window's picks, from `first` on.
  void (*pick)(nq_window *window, int first, nq_worker *worker);

  // Copies one of a matrix's places to `counts`. It is called only after wait().
  void (*read)(const nq_window *window, int colour, int place, uint32_t *counts, nq_worker *worker);

  // Waits until all the queued steps are done. It is NULL if the backend queues nothing.
  void (*wait)(nq_window *window, nq_worker *worker);
};

extern const nq_backend nq_cpu_backend;
