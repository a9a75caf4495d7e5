// How fast a saved count has been going lately, by the dates of its records.
#pragma once

#include "journal/journal.h"

typedef struct {
  int64_t now;   // in seconds since 1970
  int64_t since; // the start of the period, which is `now` at first
  double share;  // of a count's work, saved in that period
} nq_pace;

// Adds the journal's recent work, and widens the period to cover it.
nq_status nq_pace_add(nq_pace *pace, const nq_journal *journal);

// How long that share of a count's work would take. Negative if nothing was saved lately.
double nq_seconds_at_pace(const nq_pace *pace, double share);
