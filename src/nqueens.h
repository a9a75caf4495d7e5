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

#define NQ_VERSION "1.2.0"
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

/* A one-line description. */
NQ_API const char *nq_status_text(nq_status status);

/* The NQ_VERSION that the library was built with. */
NQ_API const char *nq_version(void);

/* The name of each engine and each kernel, by an index from 0, and NULL after the last. `summary`
 * receives a line about the engine, and `runs` whether this CPU can run the kernel. Either may be
 * NULL. The kernels are the CPU's: no driver is loaded until a call's options name a GPU. */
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

/* Empty if there is none, or it was not recorded. It has no control character, but may hold any
 * other byte. */
typedef char nq_text[128];

/* ---- Options. Every function that takes them also takes NULL, for the defaults. ---- */

typedef struct {
  size_t size;
  double fraction;            /* of the work, from 0 to 1 */
  double seconds;             /* since the call began */
  double seconds_left;        /* negative until there is something to go by */
  uint64_t tasks, tasks_done; /* of the count, its shard or the audit's sample */
  const char *gpu;            /* the devices' names, until the callback returns; or NULL */
  double gpu_seconds;         /* for which they have been at work, added up */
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

  /* Both are called about 20 times a second, on any of the counting threads, and never while
   * either is running for the same count. A nonzero answer from stop ends it within a second. */
  void (*progress)(const nq_progress *progress, void *context);
  int (*stop)(void *context);
  void *context;

  /* Hears one line of text at a time, on the calling thread: a remark if the status is NQ_OK, and
   * otherwise a cause of that failure. NQ_CHECK_FAILED, NQ_UNKNOWN_SCHEME, NQ_INCOMPLETE,
   * NQ_BAD_JOURNAL and NQ_SYSTEM_ERROR always have one. The text lasts until it returns. */
  void (*note)(nq_status status, const char *text, void *context);

  const char *scheme; /* the numbering of tasks, such as "split-1"; default: the engine's choice */

  /* A folder for the journal of finished tasks. A count resumes from the journal that it finds
   * there, which also decides the engine and the scheme unless they are given. An audit keeps its
   * recounts there. */
  const char *save;
  uint32_t shard, shards; /* only this part, from 0, of that many; no shards means the whole */
  int prepare;            /* start or check the journal, and count nothing */

  int unique; /* take rotations and reflections as one; the board needs all 8 symmetries */

  double seconds;       /* for which an estimate samples, or an audit starts new tasks */
  uint64_t sample;      /* tasks to audit, or UINT64_MAX for all; default: ten minutes' worth */
  const uint64_t *seed; /* of draws, or an audit's sample; default: the saved audit's, or random */

  const char *machine;    /* its name in what is saved, in 1 to 127 bytes; default: the host name */
  const char *counted_by; /* the name of the one machine whose tasks to audit or to drop */

  /* In place of shard: a flag for each of the shards, nonzero for those to take. */
  const uint8_t *chosen_shards;

  const char *file; /* to drop, in place of a machine: one of the folders' files */
  uint32_t run;     /* likewise: the number that a journal's header gives in hexadecimal */

  int double_check; /* count with both split and vector, and fail if they differ */

  /* Where folders hold both a count and a table, a summary or an audit takes the count. With this
   * it takes the table, and the status is NQ_INCOMPLETE if there is none. */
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
  NQ_CHECK_UNKNOWN = 0, /* no count has been published for this board */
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
  nq_check check;              /* against the published count */
  int threads;                 /* that really ran */
  const char *engine, *kernel; /* that really ran */
  double seconds;              /* by the wall clock */
  uint64_t memory_bytes;       /* the most that the count could use */

  const char *scheme;
  nq_board board;                   /* that was counted */
  nq_uint128 all;                   /* every solution: the count, unless options.unique is set */
  uint64_t half_turn, quarter_turn; /* with options.unique: the solutions that each turn fixes */
  nq_uint128 known;                 /* the published number of all the solutions */
  const char *source;               /* of that number; NULL if check is NQ_CHECK_UNKNOWN */

  nq_text gpu;        /* the devices that counted, such as "2 x NVIDIA H100" */
  double gpu_seconds; /* for which they were at work, added up */

  nq_estimate_check estimate_check;
  int is_counted_two_ways; /* by options.double_check, or by the split and a full audit of it */
} nq_result;

#define NQ_RESULT_INIT                                                                             \
  {                                                                                                \
    sizeof(nq_result), {0, 0}, NQ_CHECK_UNKNOWN, 0, NULL, NULL, 0, 0, NULL, {0, {0}}, {0, 0}, 0,   \
        0, {0, 0}, NULL, "", 0, NQ_ESTIMATE_NOT_MADE, 0                                            \
  }

/* Counts the solutions that use only the board's allowed squares. With options.shards or
 * options.prepare, which need options.save, success is NQ_SAVED. A total with no known value is
 * held against nq_approximate, if it is saved or was expected to take over a second. A saved
 * total is checked as by nq_merge. */
NQ_API nq_status nq_count(const nq_board *board, const nq_options *options, nq_result *result);

/* Hears how the count of boards[index] ended. A nonzero answer ends the counting. */
typedef int nq_result_visitor(size_t index, nq_status status, const nq_result *result,
                              void *context);

/* As nq_count for each board, but small ones run side by side, one to a thread. It calls visit in
 * order and on the calling thread, and ends after the first failure, which it returns. Progress is
 * that of the large board in hand. options.save is refused. */
NQ_API nq_status nq_count_each(const nq_board *boards, size_t count, const nq_options *options,
                               nq_result_visitor *visit, void *context);

/* ---- The solutions through each square. ---- */

#define NQ_ALL_ROWS (-1)

typedef struct {
  size_t size;
  nq_uint128 total;      /* all the solutions, which is the sum of any row */
  nq_check check;        /* of the total, against the published count */
  int threads;           /* the most that really ran */
  const char *source;    /* of the published count; NULL if check is NQ_CHECK_UNKNOWN */
  double seconds;        /* by the wall clock */
  uint64_t memory_bytes; /* the most that a square's count could use */
  int squares_counted;   /* one for each orbit under the board's own symmetries */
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

/* Counts the solutions that have a queen on each square of one row, or of NQ_ALL_ROWS, and checks
 * that rows and columns add up alike. Other rows are zero, as is every count unless the status is
 * NQ_OK. The options are those of nq_count, without unique; save gets a folder for each square. */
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
  double doubt;                      /* the truth is likely to be within this factor of those two */
  uint64_t tasks;                    /* the scheme's, and so the most shards that are of use */
  double solutions, solutions_error; /* as from nq_approximate */
  nq_text gpu;                       /* the devices that the count would use */
  double gpu_seconds;                /* over all of them; the doubt applies to this too */
} nq_estimate;

#define NQ_ESTIMATE_INIT                                                                           \
  { sizeof(nq_estimate), NULL, NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, "", 0 }

/* Projects the time of a whole count with these options, whose threads may be more than this
 * machine has. It samples for options.seconds, or less if that is enough; the default grows from 7
 * seconds to two minutes with the board. */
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

/* Approximates the number of solutions by random walks down the board, which share no code with the
 * engines. It walks for about options.seconds (default 1), from options.seed (default: a fixed
 * one), and makes no call to progress. */
NQ_API nq_status nq_approximate(const nq_board *board, const nq_options *options,
                                nq_approximation *approximation);

/* ---- Saved counts. These read the journals in `folder_count` folders, and change no file. ----
 *
 * A task is disputed if two of its records disagree. It stays so until one side is dropped, and a
 * count and an audit that remain agree on it. While any task is disputed, the status is
 * NQ_CHECK_FAILED. */

typedef struct {
  size_t size;
  nq_board board;
  const char *engine, *scheme;
  uint64_t tasks, tasks_done;
  uint64_t damaged_lines;    /* that were ignored */
  double fraction;           /* of the work that is done, from 0 to 1 */
  double core_seconds_spent; /* on saved tasks, repeats included */
  double core_seconds_left;  /* negative until there is something to go by */
  double seconds_left;       /* by the wall clock, at the recent pace; negative if there is none */
  int squares, squares_done; /* of a saved table; otherwise zero */
  double gpu_seconds_spent, gpu_seconds_left; /* as for the cores; zero if no GPU has counted */
} nq_summary;

#define NQ_SUMMARY_INIT                                                                            \
  { sizeof(nq_summary), {0, {0}}, NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }

/* Says how far the whole count has come. For a table it adds up the squares, and gives the empty
 * board of that size. `missing`, unless it is NULL, has options.shards entries, and receives the
 * number of tasks that each shard lacks. Both are also filled in after NQ_CHECK_FAILED, which means
 * that a task is disputed. */
NQ_API nq_status nq_summarize(const char *const *folders, int folder_count,
                              const nq_options *options, nq_summary *summary, uint64_t *missing);

/* Adds up a finished count in which no task is disputed, and checks the total as nq_count does. The
 * result has no kernel. */
NQ_API nq_status nq_merge(const char *const *folders, int folder_count, const nq_options *options,
                          nq_result *result);

typedef struct {
  size_t size;
  const char *route;  /* how the tasks were recounted, in words; NULL if the audit never began */
  const char *kernel; /* by default the fastest of those that did least of the counting */
  uint64_t seed;
  uint64_t tasks_done, recounted, differing;
  uint64_t conflicts;    /* disputed tasks that are saved with two different counts */
  double fraction;       /* of the whole count's work that was recounted */
  uint64_t memory_bytes; /* the most that the audit could use */
  uint64_t earlier;      /* those of the recounted that come from saved audits */
  uint64_t disputed;     /* tasks, after this audit */
} nq_findings;

#define NQ_FINDINGS_INIT                                                                           \
  { sizeof(nq_findings), NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0 }

/* Recounts a sample of the saved tasks, or of one shard's, by another route where there is one. In
 * a table it does so for each square. NQ_CHECK_FAILED if a task is disputed, or the total of a
 * finished count fails its check. After NQ_STOPPED the findings cover what had been recounted.
 * Recounts in the folders or in options.save are not repeated, and options.sample includes the
 * random ones. A recount that differs from another record is added to the count's folders at once.
 */
NQ_API nq_status nq_audit(const char *const *folders, int folder_count, const nq_options *options,
                          nq_findings *findings);

/* Fills `missing`, which has options.shards entries, with the number of tasks that nq_audit would
 * still recount in each shard. The sample's default is all of them. */
NQ_API nq_status nq_audit_shards(const char *const *folders, int folder_count,
                                 const nq_options *options, uint64_t *missing);

/* Adds a file to each folder that sets aside the counts and audits of the machine
 * options.counted_by, even those that arrive later, unless their run began with that file in sight.
 * In place of a machine it takes options.run or options.file. `runs`, unless it is NULL, receives
 * the number of runs that were found. It covers a table's squares. NQ_INCOMPLETE if records remain
 * that name no machine and may be that one's. */
NQ_API nq_status nq_drop_machine(const char *const *folders, int folder_count,
                                 const nq_options *options, uint64_t *runs);

/* Calls visit for each saved task, in the order of their numbers, until it answers nonzero. The
 * status is then what nq_merge would give. A dispute fails before any call. */
typedef int nq_task_visitor(uint64_t task, nq_uint128 numerator, void *context);
NQ_API nq_status nq_list_tasks(const char *const *folders, int folder_count,
                               const nq_options *options, nq_task_visitor *visit, void *context);

/* ---- The evidence for a saved count. ---- */

typedef struct {
  nq_text cpu, program, commit, compiler, kernel;
  nq_text route; /* of an audit */
} nq_setup;

typedef struct {
  nq_text name;
  uint64_t tasks,
      repeats;     /* a task saved twice belongs to the first record, and then is a repeat */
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

/* The GPUs of machine->setups[setup]. The answer lasts as long as the machine's setups do. */
NQ_API const nq_gpu_use *nq_gpu_of_setup(const nq_machine *machine, size_t setup);

/* The machines that have counted, as nq_gather_evidence lists them, but with no total checked. Free
 * them after NQ_OK. */
NQ_API nq_status nq_list_machines(const char *const *folders, int folder_count,
                                  const nq_options *options, nq_machines *machines);
NQ_API void nq_machines_free(nq_machines machines);

/* nq_summarize and nq_list_machines, from one reading of the folders. Free the machines whatever
 * the status. */
NQ_API nq_status nq_survey(const char *const *folders, int folder_count, const nq_options *options,
                           nq_summary *summary, uint64_t *missing, nq_machines *machines);

typedef struct {
  nq_text claim;
  int passed;
} nq_verdict;

typedef struct {
  uint64_t count;
  uint64_t first[20]; /* the lowest of their numbers, as many as there are */
} nq_task_sample;

#define NQ_SUBTOTAL_SHARDS 16

/* The library allocates it, so it may gain fields at its end. */
typedef struct {
  const nq_summary *summary;
  int has_count; /* the count is finished, and gives a total to judge */
  nq_uint128 count;
  nq_check check;
  nq_verdict checks[16]; /* all that could be made */
  size_t check_count;

  int has_colours;
  nq_uint128 by_colour[NQ_MAX_N + 1];      /* solutions with that many queens on a1's colour */
  nq_uint128 by_shard[NQ_SUBTOTAL_SHARDS]; /* with has_count: each shard's sum of numerators */
  unsigned denominator;

  nq_machines counters, auditors;
  nq_machines dropped; /* with names, setups, `differing`, and their records as `tasks` */
  uint64_t dropped_records;
  nq_task_sample conflicts, differing; /* `differing` also among dropped records */
  uint64_t audited_tasks;
  double audited_fraction; /* of the whole count's work */

  nq_task_sample disputed, settled; /* `settled` is always empty */

  /* A task is confirmed once two machines have the same numerator, by counts or by recounts. */
  uint64_t confirmed_tasks;
  double confirmed_fraction;    /* of the whole count's work */
  double *confirmed_by_counter; /* the same, for the tasks of each of the counters */
  int has_self_audit;           /* a machine has recounted a task that it counted */

  uint64_t random_recounts;
  double wrong_work_bound; /* by those, the most of the work that is wrong, with 95% confidence */

  const nq_approximation *estimate; /* that the total was held against, or NULL */
  double estimate_catches; /* an error of this share, 99 times in 100; 0 if the sample is thin */
  nq_estimate_check estimate_check;
} nq_evidence;

/* Reads a count, finished or not, and its saved audits. NQ_CHECK_FAILED if any check fails. After
 * that and NQ_OK there is evidence to free, and after any other status `*evidence` is NULL. */
NQ_API nq_status nq_gather_evidence(const char *const *folders, int folder_count,
                                    const nq_options *options, nq_evidence **evidence);
NQ_API void nq_evidence_free(nq_evidence *evidence);

/* ---- Listing. ---- */

/* columns[r] is the column of the queen in row r, and lasts until the call returns. A nonzero
 * answer ends the listing. */
typedef int nq_visitor(const int *columns, void *context);

/* Calls visit for each solution, in lexicographic order, on the calling thread and in constant
 * memory. With options.unique it visits the first of each solution's rotations and reflections. It
 * makes no call to progress. The status is NQ_STOPPED if visit or stop ended the listing. */
NQ_API nq_status nq_list(const nq_board *board, const nq_options *options, nq_visitor *visit,
                         void *context);

/* Calls visit for each of `draws` independent draws, from 1 to NQ_MAX_DRAWS, each exactly uniform
 * over the board's solutions. With one engine and scheme they depend on options.seed alone, and
 * more draws begin with the same ones. A note names the seed if none was given.
 *
 * It first counts the board as nq_count does, without unique, shards or prepare, and `result`
 * receives that count, with the whole call's seconds and memory, unless it is NULL. A count of zero
 * is NQ_OK, with a note and no call to visit. It then finds all the draws, for which progress
 * begins again, and only then visits them, on the calling thread. Each takes n + 32 bytes, which
 * count towards options.memory_bytes. The status is NQ_STOPPED if visit or stop ended the call. */
NQ_API nq_status nq_list_random(const nq_board *board, uint64_t draws, const nq_options *options,
                                nq_visitor *visit, void *context, nq_result *result);

#ifdef __cplusplus
}
#endif

#endif
