/* nqueens: counts the solutions of the N-queens problem, and checks what it counts.
 *
 * The library keeps no global settings, never prints and never exits. (The OpenMP runtime ends
 * the process if it cannot create a thread, and so does a failed assertion, which is a bug.) Any
 * function may be called from several threads at once, from inside an OpenMP parallel region, or
 * in the child of a fork(). But a child cannot use a GPU if its parent had named one.
 *
 * A struct that begins with its size may gain fields in later versions. Start it from its _INIT
 * macro, or from zeros and its size. Strings that the library returns are static.
 */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define NQ_API __attribute__((visibility("default")))
#else
#define NQ_API
#endif

#define NQ_VERSION "1.3.0"
#define NQ_MAX_N 32
#define NQ_MAX_THREADS 4096
#define NQ_MAX_SHARDS 1000000
#define NQ_MAX_DRAWS 10000000

typedef enum {
  NQ_OK = 0,
  NQ_BAD_ARGUMENT = 1,
  NQ_UNKNOWN_ENGINE = 2,
  NQ_UNKNOWN_KERNEL = 3,
  NQ_UNSUPPORTED_KERNEL = 4, /* this machine cannot run it */
  NQ_STOPPED = 5,            /* a callback asked to stop */
  NQ_OUT_OF_MEMORY = 6,      /* an allocation failed */
  NQ_MEMORY_LIMIT = 7,       /* options.memory_bytes is too low: see result.memory_bytes */
  NQ_CHECK_FAILED = 8,       /* the count is wrong or disputed: see the notes */
  NQ_UNKNOWN_SCHEME = 9,     /* the engine has no scheme of that name for this board */
  NQ_SAVED = 10,             /* a shard is finished, or a journal prepared; there is no total */
  NQ_INCOMPLETE = 11,        /* the journal lacks tasks that the answer needs */
  NQ_BAD_JOURNAL = 12,       /* no such folder, or a journal of another count or a later version */
  NQ_SYSTEM_ERROR = 13       /* such as a file that could not be read or written */
} nq_status;

/* Describes the status in one line. */
NQ_API const char *nq_status_text(nq_status status);

/* The NQ_VERSION that the library was built with. */
NQ_API const char *nq_version(void);

/* These give the name of an engine or a kernel by an index from 0, and NULL after the last.
 * `summary` receives a line about the engine, and `runs` whether this CPU can run the kernel.
 * Either may be NULL. Only the CPU's kernels are listed, because no driver is loaded until a call's
 * options name a GPU. */
NQ_API const char *nq_engine_at(int index, const char **summary);
NQ_API const char *nq_kernel_at(int index, int *runs);

/* ---- Boards. Row 0 is the top and column 0 the left. ---- */

typedef struct {
  int n;
  uint32_t allowed[NQ_MAX_N]; /* bit c of allowed[r]: a queen may stand in row r, column c */
} nq_board;

/* Makes the empty n x n board, for n from 1 to NQ_MAX_N. */
NQ_API nq_status nq_board_init(nq_board *board, int n);

/* Keeps the solutions with a queen on this square. Queens that attack each other leave none. */
NQ_API nq_status nq_board_place(nq_board *board, int row, int column);

/* Keeps the solutions with no queen on this square. */
NQ_API nq_status nq_board_block(nq_board *board, int row, int column);

/* ---- Counts. Q(29) exceeds 64 bits. ---- */

typedef struct {
  uint64_t low, high;
} nq_uint128;

#define NQ_DECIMAL_SIZE 40

/* Writes value in decimal to text, which holds NQ_DECIMAL_SIZE bytes, and returns text. */
NQ_API char *nq_decimal(nq_uint128 value, char *text);

/* A short text, which is empty if there is nothing to say or it was not recorded. It has no control
 * character, but may hold any other byte. */
typedef char nq_text[128];

/* ---- Options. Every function that takes them also takes NULL, for the defaults. ---- */

typedef struct {
  size_t size;
  double fraction;            /* of the work, from 0 to 1 */
  double seconds;             /* since the call began */
  double seconds_left;        /* negative until there is something to go by */
  uint64_t tasks, tasks_done; /* of the count, its shard or the audit's sample */
  const char *gpu;            /* the GPUs' names, valid during the callback; or NULL */
  double gpu_seconds;         /* the time that the GPUs have worked, added up */
} nq_progress;

/* Zero is the default for every field but size. A function ignores those that it has no use for. */
typedef struct {
  size_t size;
  const char *engine;    /* "auto", or a name from nq_engine_at */
  const char *kernel;    /* "auto", "portable", "avx2", "avx512bw", "avx512" or "neon"; or
                          * "gpu" for every GPU, or OpenCL devices by number, as in "gpu:0,2" */
  int threads;           /* default: as many as the process may use, or 2 to 16 for each GPU;
                          * a GPU always gets at least one */
  uint64_t memory_bytes; /* a cap; default: 75% of the least of RAM, its cgroup and ulimit -v */

  /* These two callbacks are called about 20 times a second, on any of the counting threads. Within
   * one count, no two calls of them overlap. If stop returns nonzero, the count ends within a
   * second. */
  void (*progress)(const nq_progress *progress, void *context);
  int (*stop)(void *context);
  void *context;

  /* Receives one line of text at a time, on the calling thread. The line is a remark if the status
   * is NQ_OK, and otherwise a cause of that failure. NQ_CHECK_FAILED, NQ_UNKNOWN_SCHEME,
   * NQ_INCOMPLETE, NQ_BAD_JOURNAL and NQ_SYSTEM_ERROR always come with a note. The text is valid
   * until the callback returns. */
  void (*note)(nq_status status, const char *text, void *context);

  const char *scheme; /* the numbering of tasks, such as "split-1"; default: the engine's choice */

  /* A folder for the journal of finished tasks. A count resumes from the journal that it finds
   * there, which also decides the engine and the scheme unless they are given. An audit keeps its
   * recounts there. */
  const char *save;
  uint32_t shard, shards; /* take only this shard, from 0, of that many; 0 shards means all */
  int prepare;            /* start or check the journal, and count nothing */

  int unique; /* take rotations and reflections as one; the board needs all 8 symmetries */

  double seconds;  /* how long an estimate samples, or an audit starts new tasks */
  uint64_t sample; /* tasks to audit, or UINT64_MAX for all; default: ten minutes' worth */
  /* The seed of random draws or of an audit's sample. By default an audit resumes with the seed
   * that it saved, and otherwise the seed is random. */
  const uint64_t *seed;

  const char *machine;    /* the name to save under, of 1 to 127 bytes; default: host name */
  const char *counted_by; /* the name of the one machine whose tasks to audit or to drop */

  /* To take several shards, give this in place of `shard`. It has `shards` entries, which are
   * nonzero for the shards to take. */
  const uint8_t *chosen_shards;

  const char *file; /* a file to drop, in place of a machine; it must be in the folders */
  uint32_t run;     /* a run to drop, by the number that its journal gives in hexadecimal */

  int double_check; /* count with both split and vector, and fail if they differ */

  /* If the folders hold both a count and a table, a summary or an audit takes the count. Set this
   * to take the table instead. The status is then NQ_INCOMPLETE if there is no table. */
  int table;
  int reserved; /* must be zero; the next option will take its place */
} nq_options;

#define NQ_OPTIONS_INIT                                                                            \
  {                                                                                                \
    sizeof(nq_options), NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, 0, 0, 0,    \
        NULL, NULL, NULL, NULL, NULL, 0, 0, 0, 0                                                   \
  }

/* ---- Counting. ---- */

typedef enum {
  NQ_CHECK_UNKNOWN = 0, /* this board has no known value */
  NQ_CHECK_MATCH = 1,
  NQ_CHECK_MISMATCH = 2
} nq_check;

/* What an independent estimate says of a total that has no known value. */
typedef enum {
  NQ_ESTIMATE_NOT_MADE = 0, /* the total is known, or the count was brief and not saved */
  NQ_ESTIMATE_AGREES = 1,
  NQ_ESTIMATE_TOO_THIN = 2, /* it found too few solutions to judge, so the total is unchecked */
  NQ_ESTIMATE_DISAGREES = 3 /* the total is refused, unless it was counted in two ways */
} nq_estimate_check;

typedef struct {
  size_t size;
  nq_uint128 count;            /* zero unless the status is NQ_OK or check is NQ_CHECK_MISMATCH */
  nq_check check;              /* against the known value */
  int threads;                 /* that really ran */
  const char *engine, *kernel; /* that really ran */
  double seconds;              /* by the wall clock */
  uint64_t memory_bytes;       /* the most that the count could use */

  const char *scheme;
  nq_board board; /* that was counted */
  nq_uint128 all; /* every solution: the count, unless options.unique is set */
  /* With options.unique, the numbers of solutions that a half turn and a quarter turn of the board
   * leave unchanged. */
  uint64_t half_turn, quarter_turn;
  nq_uint128 known;   /* the known value, which `all` was checked against */
  const char *source; /* who published it; NULL if check is NQ_CHECK_UNKNOWN */

  nq_text gpu;        /* the devices that counted, such as "2 x NVIDIA H100" */
  double gpu_seconds; /* the time that they worked, added up */

  nq_estimate_check estimate_check;
  int is_counted_two_ways; /* by options.double_check, or by split and a full audit */
} nq_result;

#define NQ_RESULT_INIT                                                                             \
  {                                                                                                \
    sizeof(nq_result), {0, 0}, NQ_CHECK_UNKNOWN, 0, NULL, NULL, 0, 0, NULL, {0, {0}}, {0, 0}, 0,   \
        0, {0, 0}, NULL, "", 0, NQ_ESTIMATE_NOT_MADE, 0                                            \
  }

/* Counts the solutions that use only the board's allowed squares. options.shards and
 * options.prepare need options.save, and with either of them success is NQ_SAVED. A total that has
 * no known value is checked against the estimate of nq_approximate, if the count is saved or was
 * expected to take over a second. A saved total gets the same checks as in nq_merge. */
NQ_API nq_status nq_count(const nq_board *board, const nq_options *options, nq_result *result);

/* Receives the outcome of the count of boards[index]. Return nonzero to end the counting. */
typedef int nq_result_visitor(size_t index, nq_status status, const nq_result *result,
                              void *context);

/* Counts each board as nq_count does, but counts small boards side by side, one on each thread. It
 * calls visit in the boards' order, on the calling thread. It ends after the first failure, and
 * returns that status. Progress is reported only for a large board, while that board is being
 * counted. options.save is refused. */
NQ_API nq_status nq_count_each(const nq_board *boards, size_t count, const nq_options *options,
                               nq_result_visitor *visit, void *context);

/* ---- The solutions through each square. ---- */

#define NQ_ALL_ROWS (-1)

typedef struct {
  size_t size;
  nq_uint128 total;      /* all the solutions, which is the sum of any row */
  nq_check check;        /* of the total, against the known value */
  int threads;           /* the most that really ran */
  const char *source;    /* of the known value; NULL if check is NQ_CHECK_UNKNOWN */
  double seconds;        /* by the wall clock */
  uint64_t memory_bytes; /* the most that a square's count could use */
  int squares_counted;   /* squares that the board's symmetries make alike count as one */
  nq_uint128 through[NQ_MAX_N][NQ_MAX_N]; /* by row, and then column */
  nq_text gpu;                            /* as in nq_result */
  double gpu_seconds;
  nq_estimate_check estimate_check; /* of the total */
} nq_table;

#define NQ_TABLE_INIT                                                                              \
  {                                                                                                \
    sizeof(nq_table), {0, 0}, NQ_CHECK_UNKNOWN, 0, NULL, 0, 0, 0, {{{0, 0}}}, "", 0,               \
        NQ_ESTIMATE_NOT_MADE                                                                       \
  }

/* For each square of one row, or of NQ_ALL_ROWS, counts the solutions that have a queen there. With
 * all the rows, it checks that every row and column adds up to the same total. Rows that were not
 * asked for are zero, and every count is zero unless the status is NQ_OK. The options are those of
 * nq_count, without unique. options.save gets a subfolder for each square that is counted.
 *
 * If a board with queens or blocked squares has few solutions, it lists them instead of counting
 * each square, and checks the table against a listing of the board's mirror image. It always counts
 * if the options name an engine, a scheme or a GPU, or ask for saving or a double check. */
NQ_API nq_status nq_count_table(const nq_board *board, int row, const nq_options *options,
                                nq_table *table);

/* ---- Estimating. ---- */

typedef struct {
  size_t size;
  const char *engine, *scheme, *kernel; /* that the count would use */
  int threads;
  uint64_t memory_bytes; /* the most that the count could use */
  uint64_t samples;      /* how many pieces of tasks were timed */
  double core_seconds, wall_seconds;
  double doubt;                      /* the true times are likely to be within this factor */
  uint64_t tasks;                    /* more shards than this would be of no use */
  double solutions, solutions_error; /* as from nq_approximate */
  nq_text gpu;                       /* the devices that the count would use */
  double gpu_seconds;                /* added up over the devices; `doubt` applies here too */
} nq_estimate;

#define NQ_ESTIMATE_INIT                                                                           \
  { sizeof(nq_estimate), NULL, NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, "", 0 }

/* Estimates the time of a whole count with these options, which may ask for more threads than this
 * machine has. It times samples for options.seconds, or for less if that is enough. The default
 * grows with the board, from 7 seconds to nearly two minutes. */
NQ_API nq_status nq_estimate_count(const nq_board *board, const nq_options *options,
                                   nq_estimate *estimate);

/* The same for nq_count_table. */
NQ_API nq_status nq_estimate_table(const nq_board *board, int row, const nq_options *options,
                                   nq_estimate *estimate);

typedef struct {
  size_t size;
  double solutions, solutions_error; /* the mean of the walks, and its standard error */
  double by_colour[NQ_MAX_N + 1];    /* solutions with that many queens on a1's colour */
  double by_colour_error[NQ_MAX_N + 1];
  uint64_t walks;
  int is_thin; /* too few walks reached a solution for the errors to be trusted */
} nq_approximation;

#define NQ_APPROXIMATION_INIT                                                                      \
  { sizeof(nq_approximation), 0, 0, {0}, {0}, 0, 0 }

/* Estimates the number of solutions by random walks, each of which places queens at random, row by
 * row. The walks have no code in common with the engines. It walks for about options.seconds
 * (default 1), with options.seed (default: a fixed seed), and makes no call to progress. */
NQ_API nq_status nq_approximate(const nq_board *board, const nq_options *options,
                                nq_approximation *approximation);

/* ---- Saved counts. These read the journals in `folder_count` folders. ----
 *
 * Some of these functions add files, but none changes a file that was already there.
 *
 * A task is disputed if two of its records disagree. The dispute lasts until the wrong records are
 * dropped, and those that remain agree and include both a count and an audit. While any task is
 * disputed, the status is NQ_CHECK_FAILED. */

typedef struct {
  size_t size;
  nq_board board;
  const char *engine, *scheme;
  uint64_t tasks, tasks_done;
  uint64_t damaged_lines;    /* that were ignored */
  double fraction;           /* of the work that is done, from 0 to 1 */
  double core_seconds_spent; /* on saved tasks, repeats included */
  double core_seconds_left;  /* negative until there is something to go by */
  double seconds_left;       /* by the wall clock; negative if no task was saved lately */
  int squares, squares_done; /* of a saved table; otherwise zero */
  double gpu_seconds_spent, gpu_seconds_left; /* as for the cores; zero if no GPU has counted */
} nq_summary;

#define NQ_SUMMARY_INIT                                                                            \
  { sizeof(nq_summary), {0, {0}}, NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }

/* Says how far the whole count has come. For a table it adds up the squares, and `board` is the
 * empty board of the table's size. `missing`, unless it is NULL, has options.shards entries, and
 * receives the number of tasks that each shard lacks. The summary and `missing` are also filled in
 * after NQ_CHECK_FAILED, which means that a task is disputed. */
NQ_API nq_status nq_summarize(const char *const *folders, int folder_count,
                              const nq_options *options, nq_summary *summary, uint64_t *missing);

/* Adds up a finished count in which no task is disputed, and checks the total as nq_count does. The
 * result has no kernel. */
NQ_API nq_status nq_merge(const char *const *folders, int folder_count, const nq_options *options,
                          nq_result *result);

typedef struct {
  size_t size;
  const char *route;  /* how the tasks were recounted, in words; NULL if the audit never began */
  const char *kernel; /* by default, the fastest of the kernels that counted least */
  uint64_t seed;
  uint64_t tasks_done, recounted, differing;
  uint64_t conflicts;    /* disputed tasks that are saved with two different counts */
  double fraction;       /* of the whole count's work that was recounted */
  uint64_t memory_bytes; /* the most that the audit could use */
  uint64_t earlier;      /* how many of `recounted` come from earlier, saved audits */
  uint64_t disputed;     /* the tasks that are disputed after this audit */
} nq_findings;

#define NQ_FINDINGS_INIT                                                                           \
  { sizeof(nq_findings), NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0 }

/* Recounts a sample of the saved tasks, or of one shard's, in a different way if the engine has
 * one. In a table it does so for each square. The status is NQ_CHECK_FAILED if a task is disputed,
 * or if the total of a finished count fails its check. After NQ_STOPPED the findings cover what had
 * been recounted.
 *
 * It does not repeat the recounts that it finds in the folders or in options.save, and those that
 * were picked at random count towards options.sample. But it may repeat a machine's recounts of its
 * own work, which say nothing of that machine's hardware. A recount that differs from another
 * record is saved in the count's folders at once. */
NQ_API nq_status nq_audit(const char *const *folders, int folder_count, const nq_options *options,
                          nq_findings *findings);

/* Fills `missing`, which has options.shards entries, with the number of tasks that nq_audit would
 * still recount in each shard. Here options.sample defaults to all the tasks. */
NQ_API nq_status nq_audit_shards(const char *const *folders, int folder_count,
                                 const nq_options *options, uint64_t *missing);

/* Drops the counts and audits of the machine options.counted_by, by adding a file to each folder.
 * Records of that machine that arrive later are dropped too, unless their run began in a folder
 * that already held the file. To drop one run or one file instead, give options.run or
 * options.file. In a table's folder the drop applies to all the squares.
 *
 * `runs`, unless it is NULL, receives the number of runs that were found. The status is
 * NQ_INCOMPLETE if some records remain that name no machine, and so may be the dropped
 * machine's. */
NQ_API nq_status nq_drop_machine(const char *const *folders, int folder_count,
                                 const nq_options *options, uint64_t *runs);

/* nq_list_tasks calls visit with the result (the numerator) of each saved task, in the order of the
 * tasks' numbers. The status is NQ_STOPPED if visit returns nonzero, and otherwise what nq_merge
 * would give. If a task is disputed, it fails before any call to visit. */
typedef int nq_task_visitor(uint64_t task, nq_uint128 numerator, void *context);
NQ_API nq_status nq_list_tasks(const char *const *folders, int folder_count,
                               const nq_options *options, nq_task_visitor *visit, void *context);

/* ---- The evidence for a saved count. ---- */

typedef struct {
  nq_text cpu, program, commit, compiler, kernel;
  nq_text route; /* how an audit recounted, in words */
} nq_setup;

typedef struct {
  nq_text name;
  uint64_t tasks,
      repeats;     /* a task's first record is among `tasks`, and any later one is a repeat */
  double fraction; /* of the whole count's work, for those tasks */
  uint64_t audited_tasks;
  double audited_fraction;       /* also of the whole count's work */
  uint64_t differing;            /* records on which the count and an audit disagree */
  double core_seconds;           /* repeats included */
  int64_t first_date, last_date; /* in seconds since 1970; zero if not recorded */
  nq_setup *setups;
  size_t setup_count;
} nq_machine;

typedef struct {
  nq_machine *at; /* in the order of their names */
  size_t count;
} nq_machines;

/* The library allocates it, so it may gain fields at its end. */
typedef struct {
  nq_text name;   /* of the devices; empty if the setup counted on its CPU alone */
  double seconds; /* repeats included */
} nq_gpu_use;

/* The GPUs of machine->setups[setup]. The answer is valid as long as the machine's setups are. */
NQ_API const nq_gpu_use *nq_gpu_of_setup(const nq_machine *machine, size_t setup);

/* Lists the machines that have counted, as nq_gather_evidence does, but checks no total. After
 * NQ_OK, free the list with nq_machines_free. */
NQ_API nq_status nq_list_machines(const char *const *folders, int folder_count,
                                  const nq_options *options, nq_machines *machines);
NQ_API void nq_machines_free(nq_machines machines);

/* Does the work of both nq_summarize and nq_list_machines, and reads the folders only once. Free
 * the machines whatever the status. */
NQ_API nq_status nq_survey(const char *const *folders, int folder_count, const nq_options *options,
                           nq_summary *summary, uint64_t *missing, nq_machines *machines);

typedef struct {
  nq_text claim;
  int passed;
} nq_verdict;

typedef struct {
  uint64_t count;
  uint64_t first[20]; /* the lowest task numbers; only the first `count` are set */
} nq_task_sample;

#define NQ_SUBTOTAL_SHARDS 16

/* The library allocates it, so it may gain fields at its end. */
typedef struct {
  const nq_summary *summary;
  int has_count; /* the count is finished, and gives a total to judge */
  nq_uint128 count;
  nq_check check;
  nq_verdict checks[16]; /* every check that could be made */
  size_t check_count;

  int has_colours;
  nq_uint128 by_colour[NQ_MAX_N + 1];      /* solutions with that many queens on a1's colour */
  nq_uint128 by_shard[NQ_SUBTOTAL_SHARDS]; /* with has_count: the sum of each shard's results */
  unsigned denominator;

  nq_machines counters, auditors;
  nq_machines dropped; /* only names, setups, `differing` and `tasks` (records) are set */
  uint64_t dropped_records;
  nq_task_sample conflicts, differing; /* `differing` takes dropped records into account too */
  uint64_t audited_tasks;
  double audited_fraction; /* of the whole count's work */

  nq_task_sample disputed, settled; /* `settled` is always empty */

  /* A task is confirmed once two machines have the same result for it, by counts or by recounts. */
  uint64_t confirmed_tasks;
  double confirmed_fraction;    /* of the whole count's work */
  double *confirmed_by_counter; /* the part of that fraction that each of `counters` counted */
  int has_self_audit;           /* a machine has recounted a task that it counted */

  uint64_t random_recounts;
  /* The largest fraction of the work that could be wrong, with 95% confidence, given that those
   * random recounts found nothing. */
  double wrong_work_bound;

  const nq_approximation *estimate; /* that the total was checked against, or NULL */
  /* The estimate would catch an error of this fraction of the total, 99 times in 100. It is 0 if
   * the estimate found too few solutions to judge. */
  double estimate_catches;
  nq_estimate_check estimate_check;
} nq_evidence;

/* Reads a count, finished or not, and its saved audits. The status is NQ_CHECK_FAILED if any check
 * fails. After that status or NQ_OK, free the evidence with nq_evidence_free. After any other,
 * `*evidence` is NULL. */
NQ_API nq_status nq_gather_evidence(const char *const *folders, int folder_count,
                                    const nq_options *options, nq_evidence **evidence);
NQ_API void nq_evidence_free(nq_evidence *evidence);

/* ---- Listing. ---- */

/* columns[r] is the column of the queen in row r. The array is valid until the visitor returns.
 * Return nonzero to end the listing. */
typedef int nq_visitor(const int *columns, void *context);

/* Calls visit for each solution, in lexicographic order, on the calling thread and in constant
 * memory. With options.unique it visits a solution only if it comes first among its own rotations
 * and reflections. It makes no call to progress. The status is NQ_STOPPED if visit or stop ended
 * the listing. */
NQ_API nq_status nq_list(const nq_board *board, const nq_options *options, nq_visitor *visit,
                         void *context);

/* Calls visit for each of `draws` independent draws, from 1 to NQ_MAX_DRAWS, each exactly uniform
 * over the board's solutions. For a given engine and scheme the draws depend only on options.seed,
 * and a longer series begins with the same draws as a shorter one. A note gives the seed if the
 * options have none.
 *
 * It first counts the board as nq_count does, but refuses unique, shards and prepare. `result`,
 * unless it is NULL, receives that count, with the seconds and memory of the whole call. If the
 * count is zero, the status is NQ_OK, with a note and no call to visit.
 *
 * It then finds all the draws, and progress begins again from zero. Only after that does it visit
 * them, on the calling thread. Each draw takes n + 32 bytes, which count towards
 * options.memory_bytes. The status is NQ_STOPPED if visit or stop ended the call. */
NQ_API nq_status nq_list_random(const nq_board *board, uint64_t draws, const nq_options *options,
                                nq_visitor *visit, void *context, nq_result *result);

#ifdef __cplusplus
}
#endif

#endif
