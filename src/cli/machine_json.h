// A machine in JSON, as `status` and `report` both give it.
#pragma once

#include "nqueens.h"

// Writes `before` and then the member. An empty text was not recorded, and becomes null.
void print_text_member(const char *before, const char *name, const char *text);

// What the count's journals alone say of the machine, without the braces around it.
void print_machine_members(const nq_machine *machine);
