// Where a window's arrays lie in a thread's scratch memory, and a stock's in its store.
// AddressSanitizer reports any use of the gaps between them.
#pragma once

#include "split/window/window.h"

// The least scratch memory for a thread. With less, even the smallest window might not fit.
enum { NQ_LEAST_SCRATCH = 4 << 20, NQ_LEAST_GPU_SCRATCH = 12 << 20 };

// The bytes that a window of this shape takes apart from its loads, and the bytes that one colour's
// loads should have.
size_t nq_array_bytes(const nq_shape *shape, size_t scratch_bytes);
size_t nq_load_bytes(const nq_shape *shape, int colour);

// How much of the scratch memory a thread that works alone gives to its store, if the rest must
// hold a window of this shape.
size_t nq_own_store_bytes(const nq_shape *shape, size_t scratch_bytes);

// These place the arrays of a window or a stock, whose shape must be set. `store` is NULL for the
// store in the worker's scratch memory.
void nq_lay_out(nq_window *window, nq_worker *worker);
void nq_lay_out_stock(nq_stock *stock, nq_store *store, nq_worker *worker);
