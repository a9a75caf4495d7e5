// CSPLib's instances: "letting n = 28", with problem 80's blocks or problem 79's init or diags.
#pragma once

#include "formats/position.h"
#include "formats/records.h"

// Reads the statements that come next. False on an error, and for a mere "N = 8": a title.
bool read_csplib(record_source *records, position *position);
