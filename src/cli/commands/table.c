// nqueens table: counts the solutions that have a queen on each square.
#include "cli/board_input.h"
#include "cli/json_members.h"
#include "cli/outcome.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "formats/table_writer.h"
#include "util/bits.h"

#include <assert.h>
#include <string.h>

static const option format_option = {"format", "F", "one of those below (default: text)"};
static const option row_option = {"row", "R", "only the squares aR, bR and so on; 1 is the bottom"};

static void write_json(FILE *file, const table_view *view) {
  assert(file == stdout);
  (void)file;
  const nq_table *table = view->table;
  const int n = view->board->n;
  json_begin_object(NULL);
  json_integer("n", (uint64_t)n);
  json_count("total", table->total);
  json_check(table->check);
  json_estimate_check(table->estimate_check);
  json_integer("threads", (uint64_t)table->threads);
  json_seconds("seconds", table->seconds);
  json_gpu(table->gpu, table->gpu_seconds);
  json_board(view->board);
  if (view->end_row - view->first_row < n) json_integer("row", (uint64_t)(n - view->first_row));
  json_begin_array("table");
  for (int row = view->first_row; row < view->end_row; row++) {
    json_begin_array(NULL);
    for (int column = 0; column < n; column++) json_count(NULL, table->through[row][column]);
    json_end_array();
  }
  json_end_array();
  json_end_object();
}

typedef struct {
  const char *name, *summary;
  void (*write)(FILE *file, const table_view *view);
} table_format;

static const table_format formats[] = {
    {"text", "the board with its ranks and files, and the total", write_table_text},
    {"csv", "a line of numbers for each row, from the top", write_table_csv},
    {"json", "one object, with the counts as strings", write_json},
    {"svg", "a heat map", write_heat_map},
};

static const table_format *read_format(const arguments *arguments) {
  const char *name = option_text(arguments, &format_option);
  if (option_text(arguments, &json_option)) {
    if (name && strcmp(name, "json") != 0)
      fail(EXIT_BAD_INPUT, "--json means --format json, not '%s'; give one of them", name);
    name = "json";
  }
  char names[64] = "";
  for (size_t i = 0; i < NQ_LENGTH(formats); i++) {
    if (!name || strcmp(name, formats[i].name) == 0) return &formats[i];
    append_name(names, sizeof names, formats[i].name);
  }
  fail(EXIT_BAD_INPUT, "unknown format '%s'; the formats are %s", name, names);
}

static void explain(void) {
  puts("\nFormats:");
  for (size_t i = 0; i < NQ_LENGTH(formats); i++)
    printf("  %-18s %s\n", formats[i].name, formats[i].summary);
  explain_engines();
}

static void say_checks(int n, int row, const nq_table *table) {
  if (row == NQ_ALL_ROWS)
    note("N=%d: every row and column adds up to %s", n, DECIMAL(table->total));
  say_check(n, table->check, table->source);
}

static exit_status run(const arguments *arguments) {
  const table_format *const format = read_format(arguments);
  const nq_board board = read_board(arguments);
  const int n = board.n, rank = (int)option_number(arguments, &row_option, 1, (uint64_t)n, 0);
  const int row = rank ? n - rank : NQ_ALL_ROWS;
  nq_options options = read_settings(arguments);
  read_saving(arguments, &options);

  char label[16];
  snprintf(label, sizeof label, "N=%d", n);
  progress_display display;
  progress_begin(&display, arguments, label, &options);
  nq_table table = NQ_TABLE_INIT;
  const nq_status status = nq_count_table(&board, row, &options, &table);
  const bool showed_progress = progress_end(&display), timed = option_text(arguments, &time_option);
  if (status == NQ_STOPPED && options.save) leave_to_resume();
  if (status != NQ_OK) return report_status(status, table.memory_bytes);

  format->write(stdout, &(table_view){&board, &table, rank ? row : 0, rank ? row + 1 : n});
  flush_output();
  if (timed || showed_progress) say_checks(n, row, &table);
  if (timed)
    note("N=%d took %.3f s (%d square%s counted)", n, table.seconds, table.squares_counted,
         table.squares_counted == 1 ? "" : "s");
  if (timed) say_gpu_time(table.gpu, table.gpu_seconds);
  return EXIT_DONE;
}

const command table_command = {
    .name = "table",
    .operands = "[N]",
    .summary = "Count the solutions that have a queen on each square",
    .options = (const option *const[]){&format_option, &row_option, BOARD_OPTIONS, &engine_option,
                                       &scheme_option, &kernel_option, &threads_option,
                                       &memory_option, &time_option, &json_option, &progress_option,
                                       &no_progress_option, &double_check_option, &save_option,
                                       &shard_option, &machine_option, NULL},
    .most_operands = 1,
    .explain = explain,
    .run = run,
};
