// From the sum of all a scheme's tasks to a checked count.
#pragma once

#include "core/scheme.h"
#include "core/u128.h"

// Divides by the denominator, and sets the result's counts and its check. NQ_CHECK_FAILED, with a
// note, if there is a remainder or the count disagrees with what has been published.
nq_status nq_check_total(const nq_scheme *scheme, nq_u128 numerator, const nq_options *options,
                         nq_result *result);
