// Every solution of a board, one at a time.
#pragma once

#include "core/kernel.h"

// The memory that a listing takes.
extern const size_t nq_listing_bytes;

// As nq_list, for a valid board. Of the options, only stop is read.
nq_status nq_list_solutions(const nq_board *board, nq_kernel kernel, const nq_options *options,
                            nq_visitor *visit, void *context);
