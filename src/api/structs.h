// Copies structs to and from the caller, who may have been built against an older or newer
// nqueens.h, in which they have other sizes.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

// Copies the caller's options, which may be NULL, and defaults the fields that they lack. Options
// from a later version are refused only if they set a field that this one does not know.
nq_status nq_options_copy(nq_options *options, const nq_options *given);

// The same, and then checks the kernel and the range of every number.
nq_status nq_options_import(nq_options *options, const nq_options *given);

// True if the caller's struct is there and reaches to the end of `field`, the last of the struct's
// first version.
#define NQ_REACHES(pointer, field)                                                                 \
  ((pointer) &&                                                                                    \
   (pointer)->size >= offsetof(__typeof__(*(pointer)), field) + sizeof((pointer)->field))

// Copies as much of the library's struct as the caller's holds, and leaves the caller's size.
void nq_export(void *callers, const void *ours, size_t our_size);
