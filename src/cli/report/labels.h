// What the page calls each machine. It is made to be published, and host names can be personal.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

// Unless names are wanted, the machines are numbered from 1, each with one number in all its roles.
void choose_labels(const nq_evidence *evidence, bool wants_names);
void free_labels(void);

// In Markdown.
void print_label(const nq_machine *machine);
