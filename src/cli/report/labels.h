// What the report's page calls each machine. The page is meant to be published, and host names can
// be personal, so by default the machines get numbers.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

// Unless names are wanted, this numbers the machines from 1. A machine has the same number whether
// it counted, audited or was dropped.
void choose_labels(const nq_evidence *evidence, bool wants_names);
void free_labels(void);

// Prints the machine's number or name, escaped for Markdown.
void print_label(const nq_machine *machine);
