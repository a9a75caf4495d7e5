// Progress on standard error: a bar on a terminal, occasional plain lines in a log.
#pragma once

#include "cli/arguments.h"
#include "nqueens.h"

extern const option progress_option, no_progress_option;

typedef struct {
  enum { PROGRESS_NONE, PROGRESS_BAR, PROGRESS_LINES } style;
  char label[48];
  double seconds, due; // into the count: when last heard, and when next shown
  bool shown, shows_tasks, may_suggest_saving;
} progress_display;

// Also makes the options report to the display, and stop on a signal. The label, and the options'
// shard, begin each line.
void progress_begin(progress_display *display, const arguments *arguments, const char *label,
                    nq_options *options);

// Has the display suggest --save, once, if much time is left.
void suggest_saving_if_long(progress_display *display, const arguments *arguments,
                            nq_options *options);

// Makes room for a message. The bar comes back when it is next drawn.
void erase_progress_bar(void);

// Erases the bar. True if the run has been showing progress, and so should say how it ended.
bool progress_end(progress_display *display);
