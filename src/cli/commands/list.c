// nqueens list
#include "cli/board_input.h"
#include "cli/outcome.h"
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

// Solutions may be rare, so those in hand go out whenever the search polls.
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

// ---- The command ----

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
  const nq_board board = read_board(arguments);
  listing.n = listing.sheet.n = board.n;
  nq_options options = read_settings(arguments);

  catch_stop_signals();
  obey_stop_signals_at_once();
  if (listing.format) setvbuf(stdout, NULL, _IONBF, 0);
  options.stop = flush_on_poll;
  options.context = &listing;
  const nq_status status = nq_list(&board, &options, visit, &listing);
  if (status != NQ_OK && status != NQ_STOPPED) return report_status(status, 0);
  if (!listing.format) write_svg(stdout, &listing.sheet);
  flush_listing(&listing);

  if (isatty(STDOUT_FILENO))
    note("%" PRIu64 " %ssolution%s%s", listing.listed, options.unique ? "unique " : "",
         listing.listed == 1 ? "" : "s", status == NQ_STOPPED ? ", which is the limit" : "");
  return EXIT_DONE;
}

const command list_command = {
    .name = "list",
    .operands = "[N]",
    .summary = "Write the solutions, in lexicographic order",
    .options =
        (const option *const[]){&format_option, &limit_option, &unique_option, BOARD_OPTIONS, NULL},
    .most_operands = 1,
    .explain = explain_formats,
    .run = run,
};
