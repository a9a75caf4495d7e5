// A program written for release 1.0.0. It uses every function and field that the release had, and
// prints what it gets. Guard words after its structs show a library that reads or writes past them.
#include <nqueens.h>
#include <stdio.h>

static void count_reports(const nq_progress *progress, void *reports) {
  *(int *)reports += progress->size >= sizeof *progress && progress->fraction >= 0;
}

static int stop_after_a_report(void *reports) { return *(int *)reports > 0; }

static void count(const nq_board *board, nq_options options) {
  struct {
    nq_options options;
    uint64_t after_options;
    nq_result result;
    uint64_t after_result;
  } own = {options, UINT64_MAX, NQ_RESULT_INIT, UINT64_MAX};
  const nq_status status = nq_count(board, &own.options, &own.result);
  const nq_result *result = &own.result;
  char text[NQ_DECIMAL_SIZE];
  printf("%d (%s): %s, check %d, size %zu, guard %d\n", status, nq_status_text(status),
         nq_decimal(result->count, text), result->check, result->size,
         own.after_result == UINT64_MAX);
  if (status == NQ_OK)
    printf("  %s, %s, %d threads, timed %d, within the cap %d\n", result->engine, result->kernel,
           result->threads, result->seconds > 0, result->memory_bytes <= options.memory_bytes);
}

static int print_solution(const int *columns, void *left) {
  printf("%d %d %d\n", columns[0], columns[1], columns[7]);
  return --*(int *)left == 0;
}

int main(void) {
  nq_options options = NQ_OPTIONS_INIT;
  options.threads = 2;
  options.memory_bytes = 1 << 30;
  nq_board board;
  printf("%d %c\n", nq_board_init(&board, 33), *nq_version());
  nq_board_init(&board, 14);
  count(&board, options);

  nq_board_init(&board, 8);
  nq_board_place(&board, 0, 3);
  nq_board_block(&board, 1, 1);
  static const char *const names[][2] = {
      {"split", "portable"}, {"vector", "auto"}, {"naive", NULL}, {"warp", NULL}, {NULL, "mmx"}};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    nq_options named = options;
    named.engine = names[i][0];
    named.kernel = names[i][1];
    count(&board, named);
  }
  options.threads = -1; // a listing has no use for it
  printf("%d\n", nq_list(&board, &options, print_solution, &(int){3}));
  printf("%d\n", nq_list(&board, NULL, print_solution, &(int){100}));
  count(&board, options);

  nq_board_init(&board, 24);
  options.threads = 1;
  options.progress = count_reports;
  options.stop = stop_after_a_report;
  options.context = &(int){0};
  count(&board, options);
  options.memory_bytes = 1;
  count(&board, options);
  return 0;
}
