// Tells the user which records disagree, and which commands lead to a total.
#pragma once

#include "audit/ruling.h"

// NQ_CHECK_FAILED, with notes, if a task is disputed. It names the records of the first few.
nq_status nq_note_disputes(const nq_rulings *rulings, const nq_options *options);

// A machine may repeat its fault when it audits itself. So this warns of the tasks in which only
// one machine's records stand against those of a dropped machine.
void nq_note_lone_winners(const nq_rulings *rulings, const nq_options *options);
