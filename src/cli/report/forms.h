// This folder prints the two forms of `nqueens report`. page.c writes the Markdown page, with the
// machines named by labels.c, and json.c writes the JSON.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

void print_evidence_page(const nq_evidence *evidence, bool wants_names); // in Markdown
void print_evidence_json(const nq_evidence *evidence);
