// The caller's structs may be older or newer than the library's.
#pragma once

#include "nqueens.h"

// Copies the caller's options, which may be NULL, and defaults the fields that they lack. Options
// from a later version are refused only if they set a field that this one does not know.
nq_status nq_options_import(nq_options *options, const nq_options *given);
