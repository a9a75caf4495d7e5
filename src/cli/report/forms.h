// The two forms of `nqueens report`.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

void print_evidence_page(const nq_evidence *evidence, bool wants_names); // in Markdown
void print_evidence_json(const nq_evidence *evidence);
