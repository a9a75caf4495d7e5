// nqueens list: writes solutions, in order or drawn at random.
#include "cli/board_input.h"
#include "cli/outcome.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "cli/signals.h"
#include "formats/solution_writer.h"
#include "formats/svg.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const option format_option = {"format", "F", "one of those below (default: grid)"};
static const option limit_option = {"limit", "K", "stop after K solutions"};
static const option random_option = {
    "random", "K", "K independent draws, each exactly uniform; the options below need this"};
static const option seed_option = {"seed", "S", "repeat earlier draws (default: a random one)"};

#define DRAWING_OPTIONS                                                                            \
  &seed_option, &engine_option, &scheme_option, &kernel_option, &threads_option, &memory_option,   \
      &time_option, &progress_option, &no_progress_option, &double_check_option, &save_option,     \
      &machine_option

enum { BUFFER_BYTES = 1 << 16 };

typedef struct {
  int n;
  uint64_t listed, limit;
  const text_format *format; // NULL for SVG, whose size must be known before it is written
  sheet sheet;
  size_t used; // the buffer holds whole boards, so a stopped listing ends with one
  char buffer[BUFFER_BYTES + LONGEST_SOLUTION + 1];
} listing;

// ---- Output ----

static void flush_listing(listing *listing) {
  fwrite(listing->buffer, 1, listing->used, stdout);
  listing->used = 0;
  if ((fflush(stdout) != 0 || ferror(stdout)) && errno == EPIPE) leave(EXIT_DONE);
  flush_output();
}

// Solutions may be rare, so write out the buffer whenever the search polls, even if it is not full.
static int flush_on_poll(void *listing) {
  flush_listing(listing);
  return 0;
}

static void add_to_sheet(sheet *sheet, const int *columns) {
  if (sheet->count == MOST_ON_A_SHEET)
    fail(EXIT_BAD_INPUT,
         "an SVG sheet holds %d boards, and there are more; give --limit %d or less",
         MOST_ON_A_SHEET, MOST_ON_A_SHEET);
  memcpy(sheet->columns[sheet->count++], columns, (size_t)sheet->n * sizeof *columns);
}

static void add_to_buffer(listing *listing, const int *columns) {
  char *at = listing->buffer + listing->used;
  if (listing->format->is_grid && listing->listed) *at++ = '\n';
  listing->used = (size_t)(listing->format->write(at, listing->n, columns) - listing->buffer);
  if (listing->used >= BUFFER_BYTES) flush_listing(listing);
}

static int visit(const int *columns, void *context) {
  listing *const listing = context;
  if (listing->format)
    add_to_buffer(listing, columns);
  else
    add_to_sheet(&listing->sheet, columns);
  return ++listing->listed == listing->limit;
}

static void finish_listing(listing *listing) {
  if (!listing->format) write_svg(stdout, &listing->sheet);
  flush_listing(listing);
}

// ---- In order ----

static exit_status list_in_order(const arguments *arguments, const nq_board *board,
                                 listing *listing) {
  nq_options options = read_settings(arguments);
  catch_stop_signals();
  obey_stop_signals_at_once();
  options.stop = flush_on_poll;
  options.context = listing;
  const nq_status status = nq_list(board, &options, visit, listing);
  if (status != NQ_OK && status != NQ_STOPPED) return report_status(status, 0);
  finish_listing(listing);

  if (isatty(STDOUT_FILENO))
    note("%" PRIu64 " %ssolution%s%s", listing->listed, options.unique ? "unique " : "",
         listing->listed == 1 ? "" : "s", status == NQ_STOPPED ? ", which is the limit" : "");
  return EXIT_DONE;
}

// ---- At random ----

// All the counting is over before the first draw, so nothing is left to save. From then on a signal
// ends the program at once, because a full pipe could block our writes for ever.
static int visit_draw(const int *columns, void *context) {
  const listing *listing = context;
  if (!listing->listed) {
    erase_progress_bar();
    obey_stop_signals_at_once();
  }
  return visit(columns, context);
}

static exit_status list_at_random(const arguments *arguments, const nq_board *board, uint64_t draws,
                                  listing *listing) {
  nq_options options = read_settings(arguments);
  read_saving(arguments, &options);
  const uint64_t seed = option_number(arguments, &seed_option, 0, UINT64_MAX, 0);
  if (option_text(arguments, &seed_option)) options.seed = &seed;

  char label[16];
  snprintf(label, sizeof label, "N=%d", board->n);
  progress_display display;
  progress_begin(&display, arguments, label, &options);
  if (!options.save && !options.double_check) suggest_saving_if_long(&display, arguments, &options);
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_list_random(board, draws, &options, visit_draw, listing, &result);
  progress_end(&display);
  if (status == NQ_STOPPED && options.save) leave_to_resume();
  if (status != NQ_OK) return report_status(status, result.memory_bytes);
  if (listing->listed) finish_listing(listing);

  if (option_text(arguments, &time_option))
    note("%s took %.3f s (%s solutions, engine %s, scheme %s)", label, result.seconds,
         DECIMAL(result.count), result.engine, result.scheme);
  return EXIT_DONE;
}

// ---- The command ----

// Returns the K of --random, or 0 without it. Refuses options that do not suit the chosen way of
// listing.
static uint64_t read_draws(const arguments *arguments, const text_format *format) {
  const uint64_t draws = option_number(arguments, &random_option, 1, NQ_MAX_DRAWS, 0);
  for (const option *const *own = (const option *const[]){DRAWING_OPTIONS, NULL}; *own; own++)
    if (!draws && option_text(arguments, *own))
      fail(EXIT_BAD_INPUT, "--%s needs --random K", (*own)->name);
  if (draws && option_text(arguments, &unique_option))
    fail(EXIT_BAD_INPUT, "--random draws from all the solutions; leave out --unique");
  if (draws && option_text(arguments, &limit_option))
    fail(EXIT_BAD_INPUT, "--random K writes K boards; leave out --limit");
  if (!format && draws > MOST_ON_A_SHEET)
    fail(EXIT_BAD_INPUT, "an SVG sheet holds %d boards; give --random %d or less", MOST_ON_A_SHEET,
         MOST_ON_A_SHEET);
  return draws;
}

static const text_format *read_format(const arguments *arguments) {
  const char *const name = option_text(arguments, &format_option);
  char names[128] = "";
  for (const text_format *format = text_formats; format->name; format++) {
    if (!name || strcmp(name, format->name) == 0) return format;
    append_name(names, sizeof names, format->name);
  }
  if (strcmp(name, "svg") == 0) return NULL;
  fail(EXIT_BAD_INPUT, "unknown format '%s'; the formats are %s, svg", name, names);
}

static void explain_formats(void) {
  puts("\nFormats:");
  for (const text_format *format = text_formats; format->name; format++)
    printf("  %-18s %s\n", format->name, format->summary);
  printf("  %-18s a sheet of up to %d boards\n", "svg", MOST_ON_A_SHEET);
}

static exit_status run(const arguments *arguments) {
  static listing listing;
  listing.format = read_format(arguments);
  listing.limit = option_number(arguments, &limit_option, 1, UINT64_MAX, UINT64_MAX);
  const uint64_t draws = read_draws(arguments, listing.format);
  const nq_board board = read_board(arguments);
  listing.n = listing.sheet.n = board.n;
  if (listing.format) setvbuf(stdout, NULL, _IONBF, 0);
  return draws ? list_at_random(arguments, &board, draws, &listing)
               : list_in_order(arguments, &board, &listing);
}

const command list_command = {
    .name = "list",
    .operands = "[N]",
    .summary = "Write the solutions in lexicographic order, or draw some at random",
    .options = (const option *const[]){&format_option, &limit_option, &unique_option, BOARD_OPTIONS,
                                       &random_option, DRAWING_OPTIONS, NULL},
    .most_operands = 1,
    .explain = explain_formats,
    .run = run,
};
