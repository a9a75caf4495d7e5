// CSPLib's blocked n-queens instances: "letting n = 28" and "letting blocks = [[1,2], ...]".
#pragma once

#include "formats/position.h"
#include "formats/records.h"

// Reads both statements, in either order. The first one's RECORD_LETTING has been taken.
bool read_csplib(record_source *records, position *position);
