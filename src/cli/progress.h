// Progress on standard error: a bar on a terminal, occasional plain lines in a log.
#pragma once

#include "cli/arguments.h"
#include "nqueens.h"

extern const option progress_option, no_progress_option;

typedef struct {
  enum { PROGRESS_NONE, PROGRESS_BAR, PROGRESS_LINES } style;
  char label[48];
  double seconds, due; // the count's time at its last report, and when to show progress next
  bool shown, shows_tasks, may_suggest_saving;
} progress_display;

// Starts the display, and sets the options' callbacks so that the count reports to it and stops on
// a signal. Each line begins with the label, and with the options' shard if there is one.
void progress_begin(progress_display *display, const arguments *arguments, const char *label,
                    nq_options *options);

// Makes the display suggest --save, once, if much time is left.
void suggest_saving_if_long(progress_display *display, const arguments *arguments,
                            nq_options *options);

// Makes room for a message. The bar comes back when it is next drawn.
void erase_progress_bar(void);

// Erases the bar. True if the run has been showing progress, and so should say how it ended.
bool progress_end(progress_display *display);
