// The two forms of `nqueens report`.
#pragma once

#include "nqueens.h"

void print_evidence_page(const nq_evidence *evidence); // in Markdown
void print_evidence_json(const nq_evidence *evidence);
