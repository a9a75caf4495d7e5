// Many passes over one count as a single run, so that a small board keeps any number of threads
// busy: none waits for the others between passes.
#pragma once

#include "cli/report.h"

// Sets the report's status, and its result as for one pass. Returns the steps of all the passes.
uint64_t count_repeatedly(count_report *report, const nq_options *options, uint64_t passes);
