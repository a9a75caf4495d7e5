// The seam between a window and whatever holds its counts: the CPU's memory, or a GPU's. All that
// lies above it is written once: the cuts, listing and sorting, which counts the folds reuse, the
// weights and the spot checks.
//
// A backend may only queue what it is asked to do, in order. Its results are due after wait().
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

  // Takes over blocks that have just been made for that load. NULL: it joins them where they lie.
  void (*load)(const nq_load *load, nq_blocks *blocks, nq_worker *worker);

  // Takes over a window that has just been laid out for a new shape.
  void (*open)(nq_window *window, nq_worker *worker);

  // ---- Filling one section of one colour's matrix ----

  // Finds places for the section that leave the other section's counts whole. The fill that
  // follows counts from zero there.
  void (*clear)(nq_window *window, int colour, int section);

  // Adds a slab's hits. It may then give the buffers another slab to write to.
  void (*join)(const nq_filler *filler, const nq_join *join, nq_buffers *buffers);

  // Copies the counts that the column folds have spared it from joining.
  void (*unfold)(nq_window *window, int colour, int section, nq_worker *worker);

  // ---- Using the matrices ----

  // Sets the window's products for that step.
  void (*multiply)(nq_window *window, int step, nq_worker *worker);

  // Sets the count of each of the window's picks, from `first` on.
  void (*pick)(nq_window *window, int first, nq_worker *worker);

  // Copies one of a matrix's places to `counts`. It is called only after wait().
  void (*read)(const nq_window *window, int colour, int place, uint32_t *counts, nq_worker *worker);

  // NULL: it queues nothing.
  void (*wait)(nq_window *window, nq_worker *worker);
};

extern const nq_backend nq_cpu_backend;
