// The members that the JSON of several commands has in common.
#pragma once

#include "cli/json.h"

// Writes "board" in a spelling that --board reads. Writes nothing for an empty board.
void json_board(const nq_board *board);

void json_check(nq_check check);

// "estimate_check", if an estimate was made.
void json_estimate_check(nq_estimate_check check);

// "gpu" and "gpu_seconds", unless the GPU's name is empty.
void json_gpu(const char *gpu, double seconds);

// The members of a machine that `status` and `report` both write. None depends on an audit.
void json_machine(const nq_machine *machine);
