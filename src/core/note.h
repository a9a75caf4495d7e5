// What the library has to say beyond a status. It goes to the caller's note callback.
#pragma once

#include "nqueens.h"

// Passes on one line, and returns `status`: NQ_OK for a remark, or the failure that the line
// explains. nqueens.h promises that notes come on the caller's thread, so never call this from a
// task or a hook.
__attribute__((format(printf, 3, 4))) nq_status nq_note(const nq_options *options, nq_status status,
                                                        const char *format, ...);
