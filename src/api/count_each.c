// nq_count_each: counts many boards, and reports them in order. Dividing a small board among
// threads costs more than counting it, so small boards are counted side by side, one on each
// thread. A large board, or any board that a GPU counts, waits for its turn and then has all the
// threads.
#include "api/count_board.h"
#include "api/engines.h"
#include "api/structs.h"
#include "core/board.h"
#include "core/note.h"
#include "core/system/resources.h"
#include "util/bits.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_AHEAD = 4096 };               // boards that are looked at before their turn
static const double SMALL_SECONDS = 0.05; // of modelled time
static const double ROUND_SECONDS = 0.2;  // after this long, the results so far go to the visitor

typedef struct {
  const char *engine; // the name of the engine that is to count the board
  bool is_counted;
  nq_status status;
  nq_result result;
  char *cause; // of a failure, from malloc: notes must wait for the calling thread
} slot;

typedef struct {
  const nq_board *boards; // from the first of this round
  const nq_options *options;
  int threads;
  uint64_t memory_bytes; // for each thread
  slot *slots;
  uint64_t *order; // 0, 1, 2...
  _Atomic size_t seen;
} lookahead;

// ---- Side by side ----

typedef struct {
  nq_watch *watch;
  slot *slot;
} side_count;

static int round_has_ended(void *count) { return nq_watch_poll(((side_count *)count)->watch); }

static void keep_cause(nq_status status, const char *text, void *count) {
  slot *slot = ((side_count *)count)->slot;
  if (status != NQ_OK && !slot->cause) slot->cause = strdup(text);
}

static nq_u128 count_if_small(const void *context, nq_worker *worker, uint64_t index) {
  lookahead *ahead = (lookahead *)context;
  const nq_board *board = &ahead->boards[index];
  slot *slot = &ahead->slots[index];
  nq_options options = *ahead->options;
  ahead->seen++;
  slot->engine = options.engine;
  slot->is_counted = false;
  slot->cause = NULL;
  if (!nq_board_is_valid(board) || nq_names_gpu(options.kernel)) return 0;

  const nq_choice choice = nq_choose_engine(board);
  if (nq_is_automatic(options.engine) && nq_is_automatic(options.scheme) && !options.double_check)
    options.engine = slot->engine = choice.engine->name;
  if (choice.seconds > SMALL_SECONDS) return 0;

  options.threads = 1;
  options.memory_bytes = ahead->memory_bytes;
  options.progress = NULL;
  options.stop = round_has_ended;
  options.note = keep_cause;
  options.context = &(side_count){worker->watch, slot};
  slot->status = nq_count_priced(board, choice.seconds, &options, &slot->result);
  // A board that lacked memory is tried again in its turn, when it has the whole cap.
  slot->is_counted = slot->status != NQ_MEMORY_LIMIT;
  return 0;
}

// Counts the small boards among the next ones, for the time of one round. Afterwards the first
// `seen` slots are filled.
static nq_status look_ahead(lookahead *ahead, size_t boards) {
  const nq_job job = {.costs = nq_equal_costs(boards),
                      .count = count_if_small,
                      .context = ahead,
                      .threads = (int)NQ_MIN((size_t)ahead->threads, boards)};
  const nq_hooks hooks = {.list = ahead->order, .listed = boards, .time_limit = ROUND_SECONDS};
  const nq_options options = {.stop = ahead->options->stop, .context = ahead->options->context};
  ahead->seen = 0;
  return nq_run(&job, &hooks, &options, &(nq_outcome){0});
}

// ---- In turn ----

static nq_status conclude(const nq_board *board, slot *slot, const nq_options *options) {
  if (slot->is_counted)
    return slot->cause ? nq_note(options, slot->status, "%s", slot->cause) : slot->status;
  nq_options alone = *options;
  alone.engine = slot->engine;
  slot->result.size = sizeof slot->result;
  return nq_count(board, &alone, &slot->result);
}

static nq_status count_in_rounds(lookahead *ahead, size_t count, nq_result_visitor *visit,
                                 void *context) {
  nq_status status = NQ_OK;
  for (size_t first = 0; first < count && status == NQ_OK; first += ahead->seen) {
    status = look_ahead(ahead, NQ_MIN(count - first, MOST_AHEAD));
    for (size_t i = 0; i < ahead->seen; i++) {
      slot *slot = &ahead->slots[i];
      if (status == NQ_OK) {
        status = conclude(&ahead->boards[i], slot, ahead->options);
        if (visit(first + i, status, &slot->result, context) && status == NQ_OK)
          status = NQ_STOPPED;
      }
      free(slot->cause);
    }
    ahead->boards += ahead->seen;
  }
  return status;
}

nq_status nq_count_each(const nq_board *boards, size_t count, const nq_options *options,
                        nq_result_visitor *visit, void *context) {
  nq_options imported;
  nq_status status = nq_options_import(&imported, options);
  if (status != NQ_OK) return status;
  if (!visit || (count && !boards)) return NQ_BAD_ARGUMENT;
  if (imported.save)
    return nq_note(&imported, NQ_BAD_ARGUMENT, "a journal holds the count of one board only");
  if (!count) return NQ_OK;

  const size_t room = NQ_MIN(count, MOST_AHEAD);
  const nq_cgroup_limits limits = nq_own_limits();
  const int threads = imported.threads ? imported.threads : nq_default_threads(limits);
  const uint64_t cap =
      imported.memory_bytes ? imported.memory_bytes : nq_default_memory(limits, threads);
  lookahead ahead = {.boards = boards,
                     .options = &imported,
                     .threads = threads,
                     .memory_bytes = NQ_MAX(cap / (uint64_t)threads, 1),
                     .slots = malloc(room * sizeof(slot)),
                     .order = malloc(room * sizeof(uint64_t))};
  status = NQ_OUT_OF_MEMORY;
  if (ahead.slots && ahead.order) {
    for (size_t i = 0; i < room; i++) ahead.order[i] = i;
    status = count_in_rounds(&ahead, count, visit, context);
  }
  free(ahead.slots);
  free(ahead.order);
  return status;
}
