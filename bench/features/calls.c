// The C column of `make bench-features`: a benchmark for each feature of the library. Its script
// chooses one with a filter, and gives the input in the environment:
//
//   BOARDS     a file of boards
//   FOLDER     the saved count of the first of them
//   EXPECTED   the number of solutions that the feature must find
#include "../harness.h"
#include "formats/reader.h"

#include <assert.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>

enum { MOST_BOARDS = 4096 };
static nq_board boards[MOST_BOARDS];
static size_t board_count;
static const char *folder;

// Each makes one call, and adds the solutions that it found.
typedef nq_status feature(uint64_t *found);

static nq_status count_with(nq_options options, uint64_t *found) {
  nq_result result = NQ_RESULT_INIT;
  options.size = sizeof options;
  const nq_status status = nq_count(boards, &options, &result);
  *found += result.count.low;
  return status;
}

static nq_status count(uint64_t *found) { return count_with((nq_options){0}, found); }
static nq_status unique(uint64_t *found) { return count_with((nq_options){.unique = 1}, found); }

static int add_result(size_t index, nq_status status, const nq_result *result, void *found) {
  (void)index, (void)status;
  *(uint64_t *)found += result->count.low;
  return 0;
}

static nq_status each(uint64_t *found) {
  return nq_count_each(boards, board_count, NULL, add_result, found);
}

typedef struct {
  uint64_t listed, limit;
} listing;

static int add_solution(const int *columns, void *context) {
  (void)columns;
  listing *listing = context;
  return ++listing->listed == listing->limit;
}

static nq_status list_up_to(uint64_t limit, uint64_t *found) {
  listing listing = {.limit = limit};
  const nq_status status = nq_list(boards, NULL, add_solution, &listing);
  *found += listing.listed;
  return status == NQ_STOPPED ? NQ_OK : status;
}

static nq_status first(uint64_t *found) { return list_up_to(1, found); }
static nq_status first_5000(uint64_t *found) { return list_up_to(5000, found); }
static nq_status list_all(uint64_t *found) { return list_up_to(UINT64_MAX, found); }

static nq_status table(uint64_t *found) {
  static nq_table table = NQ_TABLE_INIT;
  const nq_status status = nq_count_table(boards, NQ_ALL_ROWS, NULL, &table);
  *found += table.total.low;
  return status;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
  (void)facts, (void)kind, (void)place;
  return remove(path);
}

static nq_status save(uint64_t *found) {
  nftw(folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
  return count_with((nq_options){.save = folder}, found);
}

static nq_status merge(uint64_t *found) {
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_merge(&folder, 1, NULL, &result);
  *found += result.count.low;
  return status;
}

static nq_status report(uint64_t *found) {
  nq_evidence *evidence;
  const nq_status status = nq_gather_evidence(&folder, 1, NULL, &evidence);
  if (status == NQ_OK) *found += evidence->count.low;
  nq_evidence_free(evidence);
  return status;
}

// ---- Features that give no total ----

typedef nq_status inquiry(void);

static nq_status estimate(void) {
  return nq_estimate_count(boards, NULL, &(nq_estimate)NQ_ESTIMATE_INIT);
}

static nq_status summarize(void) {
  return nq_summarize(&folder, 1, NULL, &(nq_summary)NQ_SUMMARY_INIT, NULL);
}

static nq_status audit(void) {
  const nq_options options = {sizeof options, .sample = UINT64_MAX};
  return nq_audit(&folder, 1, &options, &(nq_findings)NQ_FINDINGS_INIT);
}

// ---- The suite ----

typedef struct {
  const char *name;
  feature *find; // or else:
  inquiry *inquire;
} call;

static const char *setting(const char *name) {
  const char *const value = getenv(name);
  assert(value);
  return value;
}

static void read_boards(const char *path) {
  static board_reader reader;
  reader.file.source.file = open(path, O_RDONLY | O_CLOEXEC);
  for (position read; board_count < MOST_BOARDS && read_position(&reader, &read);)
    boards[board_count++] = position_board(&read);
  assert(board_count && !*reader.file.source.error);
}

static void time_call(bench_state *state, const bench_case *it) {
  const call *const call = it->detail;
  const uint64_t expected = strtoull(setting("EXPECTED"), NULL, 10);
  while (bench_repeat(state)) {
    uint64_t found = 0;
    const nq_status status = call->find ? call->find(&found) : call->inquire();
    if (status != NQ_OK)
      bench_fail(state, nq_status_text(status));
    else if (call->find && found != expected)
      bench_fail(state, "wrong count");
  }
}

BENCH_SUITE(features) {
  static const call calls[] = {{"count", count, NULL},
                               {"unique", unique, NULL},
                               {"each", each, NULL},
                               {"first", first, NULL},
                               {"first-5000", first_5000, NULL},
                               {"list", list_all, NULL},
                               {"table", table, NULL},
                               {"save", save, NULL},
                               {"merge", merge, NULL},
                               {"report", report, NULL},
                               {"estimate", NULL, estimate},
                               {"status", NULL, summarize},
                               {"audit", NULL, audit}};
  folder = setting("FOLDER");
  read_boards(setting("BOARDS"));
  for (size_t i = 0; i < NQ_LENGTH(calls); i++)
    bench_add(time_call, (bench_case){calls[i].name, boards->n, .detail = &calls[i]});
}
