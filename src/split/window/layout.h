// Where a window's arrays lie in a thread's scratch memory, and a shared load's in its store.
// AddressSanitizer reports any use of the gaps between them.
#pragma once

#include "split/window/window.h"

// With less, some window might not fit.
enum { NQ_LEAST_SCRATCH = 4 << 20 };

// What a window of this shape takes apart from its loads, and what one colour's loads want.
size_t nq_array_bytes(const nq_shape *shape, size_t scratch_bytes);
size_t nq_load_bytes(const nq_shape *shape, int colour);

// Places the arrays for the window's shape.
void nq_lay_out(nq_window *window, nq_worker *worker);

// Places the columns, and the blocks of each section, after the store's first `used` bytes.
void nq_lay_out_shared(nq_store *store, size_t used, const nq_shape *shape, int colour,
                       nq_columns *columns, nq_load loads[]);
