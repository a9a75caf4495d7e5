// A listing that goes on from where another one stopped.
#pragma once

#include "nqueens.h"

// As nq_list, but only for the solutions that come after `last`, which is one of them. If `last` is
// NULL, it lists them all.
nq_status nq_list_after(const nq_board *board, const uint8_t *last, const nq_options *options,
                        nq_visitor *visit, void *context);
