// The split's schemes. Each is frozen: saved counts depend on every number here.
#pragma once

#include "core/scheme.h"

extern const nq_scheme_kind nq_split_1, nq_split_2, nq_split_3;
