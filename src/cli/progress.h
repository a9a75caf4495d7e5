// Progress on standard error: a bar on a terminal, occasional plain lines in a log.
#pragma once

#include "cli/arguments.h"
#include "nqueens.h"

extern const option progress_option, no_progress_option;

typedef struct {
  enum { PROGRESS_NONE, PROGRESS_BAR, PROGRESS_LINES } style;
  int n;
  double due; // seconds into the run
  bool shown;
} progress_display;

// Also makes the options report to the display, and stop on a signal.
void progress_begin(progress_display *display, const arguments *arguments, int n,
                    nq_options *options);

// The progress callback that progress_begin installs; its context is the display.
void progress_show(const nq_progress *progress, void *display);

// Erases the bar. True if the run has been showing progress, and so should say how it ended.
bool progress_end(progress_display *display);
