// Tells the user which records disagree, and which commands lead to a total.
#pragma once

#include "audit/ruling.h"

// NQ_CHECK_FAILED, with notes, if a task is disputed. It names the records of the first few.
nq_status nq_note_disputes(const nq_rulings *rulings, const nq_options *options);
