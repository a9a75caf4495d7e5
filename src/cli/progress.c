#include "cli/progress.h"

#include "cli/settings.h"
#include "cli/signals.h"
#include "cli/units.h"
#include "util/bits.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

const option progress_option = {"progress", NULL, "show progress, even in a log"};
const option no_progress_option = {"no-progress", NULL, "show none, even on a terminal"};

static const double QUIET_SECONDS = 1, BAR_SECONDS = 0.2, MOST_LINE_SECONDS = 600;

static bool bar_is_drawn;

static bool progress_is_wanted(const arguments *arguments, bool otherwise) {
  for (int i = arguments->option_count - 1; i >= 0; i--) {
    if (arguments->options[i].option == &progress_option) return true;
    if (arguments->options[i].option == &no_progress_option) return false;
  }
  return otherwise;
}

// The line is cut to the terminal's width, since one that wraps cannot be redrawn.
static void draw_bar(const char *label, double fraction, const char *figures) {
  enum { WIDTH = 24 };
  char bar[WIDTH + 1] = "", line[528];
  for (int i = 0; i < WIDTH; i++) bar[i] = i + 1 <= fraction * WIDTH ? '#' : '-';
  snprintf(line, sizeof line, "%s [%s] %s", label, bar, figures);
  struct winsize terminal = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal);
  fprintf(stderr, "\r%.*s\033[K", terminal.ws_col - 1, line);
  bar_is_drawn = true;
}

void erase_progress_bar(void) {
  if (bar_is_drawn) fputs("\r\033[K", stderr);
  bar_is_drawn = false;
}

static void suggest_saving(progress_display *display, const nq_progress *progress) {
  const double SETTLING_SECONDS = 3, LONG_SECONDS = 3600;
  if (progress->seconds < SETTLING_SECONDS || progress->seconds_left <= LONG_SECONDS) return;
  display->may_suggest_saving = false;
  erase_progress_bar();
  note("%s: about %s left, and nothing is saved; with --save DIR, a count resumes after a stop",
       display->label, duration_phrase(progress->seconds_left).text);
}

static void progress_show(const nq_progress *progress, void *context) {
  progress_display *display = context;
  if (display->may_suggest_saving) suggest_saving(display, progress);
  if (display->style == PROGRESS_NONE) return;
  if (progress->seconds < display->seconds) display->due = QUIET_SECONDS; // another count has begun
  display->seconds = progress->seconds;
  if (progress->seconds < display->due) return;
  char figures[400], tasks[64] = "", gpu[192] = "";
  if (progress->gpu)
    snprintf(gpu, sizeof gpu, ", %s of work by %s", duration_phrase(progress->gpu_seconds).text,
             progress->gpu);
  if (display->shows_tasks)
    snprintf(tasks, sizeof tasks, ", %" PRIu64 " of %" PRIu64 " tasks", progress->tasks_done,
             progress->tasks);
  snprintf(figures, sizeof figures, "%.1f%% in %s, %s left%s%s", 100 * progress->fraction,
           duration_phrase(progress->seconds).text,
           progress->seconds_left < 0 ? "unknown time"
                                      : duration_phrase(progress->seconds_left).text,
           tasks, gpu);
  display->shown = true;
  if (display->style == PROGRESS_BAR) {
    draw_bar(display->label, progress->fraction, figures);
    display->due = progress->seconds + BAR_SECONDS;
  } else {
    note("%s: %s", display->label, figures);
    display->due = progress->seconds + NQ_MIN(progress->seconds, MOST_LINE_SECONDS);
  }
}

void progress_begin(progress_display *display, const arguments *arguments, const char *label,
                    nq_options *options) {
  const bool terminal = isatty(STDERR_FILENO);
  *display = (progress_display){.due = QUIET_SECONDS, .shows_tasks = options->shards};
  snprintf(display->label, sizeof display->label, "%s%s%s", label, options->shards ? ", " : "",
           options->shards ? shard_phrase(options).text : "");
  if (progress_is_wanted(arguments, terminal))
    display->style = terminal ? PROGRESS_BAR : PROGRESS_LINES;
  catch_stop_signals();
  options->progress = display->style == PROGRESS_NONE ? NULL : progress_show;
  options->stop = stop_was_signalled;
  options->context = display;
}

void suggest_saving_if_long(progress_display *display, const arguments *arguments,
                            nq_options *options) {
  display->may_suggest_saving = progress_is_wanted(arguments, true);
  if (display->may_suggest_saving) options->progress = progress_show;
}

bool progress_end(progress_display *display) {
  erase_progress_bar();
  return display->style == PROGRESS_LINES || display->shown;
}
