// Where a window's arrays lie in a thread's scratch memory, and a stock's in its store.
// AddressSanitizer reports any use of the gaps between them.
#pragma once

#include "split/window/window.h"

// With less, some window might not fit.
enum { NQ_LEAST_SCRATCH = 4 << 20, NQ_LEAST_GPU_SCRATCH = 12 << 20 };

// What a window of this shape takes apart from its loads, and what one colour's loads want.
size_t nq_array_bytes(const nq_shape *shape, size_t scratch_bytes);
size_t nq_load_bytes(const nq_shape *shape, int colour);

// The part of the scratch memory for a store that lies there, beside a window of this shape.
size_t nq_own_store_bytes(const nq_shape *shape, size_t scratch_bytes);

// Each places the arrays for its shape. `store` is NULL for the worker's own.
void nq_lay_out(nq_window *window, nq_worker *worker);
void nq_lay_out_stock(nq_stock *stock, nq_store *store, nq_worker *worker);
