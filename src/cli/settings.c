#include "cli/settings.h"

#include "cli/progress.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option engine_option = {"engine", "NAME",
                              "the method of counting (default: auto, the fastest)"};
const option scheme_option = {
    "scheme", "NAME",
    "the rule that divides the board into tasks, such as split-2 (default: auto)"};
const option machine_option = {"machine", "NAME",
                               "this machine's name in what is saved (default: the host name)"};
const option kernel_option = {
    "kernel", "NAME", "auto (default), portable, avx2, avx512bw, avx512, neon, gpu, gpu:I,J"};
const option threads_option = {"threads", "T", "default: all that the process may use"};
const option double_check_option = {"double-check", NULL, "count with both split and vector"};
const option memory_option = {"memory", "SIZE",
                              "a cap, such as 512M or 8G (default: 75% of what is allowed)"};
const option save_option = {"save", "DIR", "keep a journal there; the same command resumes"};
const option prepare_option = {"prepare", NULL, "start or check the journal, and count nothing"};
const option shard_option = {"shard", "I/K",
                             "only shard I of K, with I from 0; or several, as in 0-7,12/16"};
const option seconds_option = {"seconds", "S", "spend about this long"};
const option unique_option = {"unique", NULL,
                              "take rotations and reflections of a solution as one"};
const option json_option = {"json", NULL, "write one JSON object a line"};

const char *supported_kernels(void) {
  static char names[64];
  *names = '\0';
  const char *name;
  for (int i = 0, runs; (name = nq_kernel_at(i, &runs)); i++)
    if (runs) append_name(names, sizeof names, name);
  return names;
}

void explain_engines(void) {
  puts("\nEngines:");
  const char *name, *summary;
  for (int i = 0; (name = nq_engine_at(i, &summary)); i++) printf("  %-18s %s\n", name, summary);
}

static const char *checked_engine(const char *wanted) {
  if (!wanted || strcmp(wanted, "auto") == 0) return NULL;
  char names[256] = "auto";
  const char *name;
  for (int i = 0; (name = nq_engine_at(i, NULL)); i++) {
    if (strcmp(name, wanted) == 0) return name;
    append_name(names, sizeof names, name);
  }
  fail(EXIT_BAD_INPUT, "unknown engine '%s'; the engines are %s", wanted, names);
}

bool is_gpu_kernel(const char *kernel) {
  return kernel && (strcmp(kernel, "gpu") == 0 || strncmp(kernel, "gpu:", strlen("gpu:")) == 0);
}

// The library checks a GPU's name, when it needs the device.
static const char *checked_kernel(const char *wanted) {
  if (!wanted || strcmp(wanted, "auto") == 0) return NULL;
  if (is_gpu_kernel(wanted)) return wanted;
  const char *name;
  int index = 0, runs;
  while ((name = nq_kernel_at(index, &runs)) && strcmp(name, wanted) != 0) index++;
  if (name && runs) return name;
  fail(EXIT_BAD_INPUT, "%s kernel '%s'; this CPU can run %s, and gpu names the GPUs",
       name ? "unsupported" : "unknown", wanted, supported_kernels());
}

// A number, and then perhaps K, M, G or T (powers of 1024) and B or iB, in either case.
static uint64_t parse_size(const char *text) {
  static const char units[] = "KMGT";
  char *rest;
  double bytes = strtod(text, &rest);
  const bool is_decimal = rest == text + strspn(text, "0123456789.");
  rest += *rest == ' ';
  const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
  if (unit) {
    bytes *= (double)(UINT64_C(1024) << 10 * (unit - units));
    rest += strcasecmp(rest + 1, "iB") == 0 ? 2 : 1;
  }
  if (!is_decimal || (*rest && strcasecmp(rest, "B") != 0) || bytes < 1 || bytes >= 0x1p63)
    fail(EXIT_BAD_INPUT, "--memory must be a size above zero, such as 512M or 1.5G, not '%s'",
         text);
  return (uint64_t)bytes;
}

// Flags the shards of one item of a list: I, or I-J.
static void choose_shards(char *item, uint32_t shards, uint8_t chosen[]) {
  const char *const what = "I in --shard I/K";
  char *dash = strchr(item, '-');
  const bool is_range = dash && dash > item && dash[1];
  if (is_range) *dash = '\0';
  const uint64_t first = parse_number(item, what, 0, shards - 1);
  const uint64_t last = is_range ? parse_number(dash + 1, what, 0, shards - 1) : first;
  if (last < first)
    fail(EXIT_BAD_INPUT, "the range %s-%s in --shard runs backwards", item, dash + 1);
  memset(chosen + first, 1, last - first + 1);
}

static uint32_t count_chosen(const uint8_t chosen[], uint32_t shards) {
  uint32_t count = 0;
  for (uint32_t shard = 0; shard < shards; shard++) count += chosen[shard] != 0;
  return count;
}

static void parse_shards(const char *text, nq_options *options) {
  static uint8_t chosen[NQ_MAX_SHARDS];
  const char *slash = strchr(text, '/');
  if (!slash)
    fail(EXIT_BAD_INPUT, "--shard must be I/K, such as 0/16 or 0-7,12/16, not '%s'", text);
  options->shards = (uint32_t)parse_number(slash + 1, "K in --shard I/K", 1, NQ_MAX_SHARDS);
  char *const list = allocated(strndup(text, (size_t)(slash - text)));
  for (char *rest = list; rest;) choose_shards(strsep(&rest, ","), options->shards, chosen);
  free(list);
  if (count_chosen(chosen, options->shards) > 1)
    options->chosen_shards = chosen;
  else
    while (!chosen[options->shard]) options->shard++;
}

phrase shard_phrase(const nq_options *options) {
  phrase result;
  if (options->chosen_shards)
    snprintf(result.text, sizeof result.text, "%" PRIu32 " of %" PRIu32 " shards",
             count_chosen(options->chosen_shards, options->shards), options->shards);
  else
    snprintf(result.text, sizeof result.text, "shard %" PRIu32 "/%" PRIu32, options->shard,
             options->shards);
  return result;
}

static double parse_seconds(const char *text) {
  enum { MOST_SECONDS = 365 * 86400 };
  char *end;
  const double seconds = strtod(text, &end);
  if (*end || text[strspn(text, "0123456789.")] || seconds <= 0 || seconds > MOST_SECONDS)
    fail(EXIT_BAD_INPUT, "--seconds must be a number above 0 and up to %d, not '%s'", MOST_SECONDS,
         text);
  return seconds;
}

// A table can give the same remark for each of its squares, so skip a remark that repeats the
// previous note.
static void print_note(nq_status status, const char *text, void *context) {
  (void)context;
  static char last[1024];
  if (status == NQ_OK && strcmp(text, last) == 0) return;
  snprintf(last, sizeof last, "%s", text);
  erase_progress_bar();
  note("%s", text);
}

nq_options read_settings(const arguments *arguments) {
  nq_options options = NQ_OPTIONS_INIT;
  options.engine = checked_engine(option_text(arguments, &engine_option));
  options.scheme = option_text(arguments, &scheme_option);
  options.machine = option_name(arguments, &machine_option);
  options.kernel = checked_kernel(option_text(arguments, &kernel_option));
  options.threads = (int)option_number(arguments, &threads_option, 1, NQ_MAX_THREADS, 0);
  const char *memory = option_text(arguments, &memory_option);
  if (memory) options.memory_bytes = parse_size(memory);
  const char *shard = option_text(arguments, &shard_option);
  if (shard) parse_shards(shard, &options);
  const char *seconds = option_text(arguments, &seconds_option);
  if (seconds) options.seconds = parse_seconds(seconds);
  options.unique = option_text(arguments, &unique_option) != NULL;
  options.double_check = option_text(arguments, &double_check_option) != NULL;
  options.note = print_note;
  return options;
}

void read_folder_to_save(const arguments *arguments, nq_options *options) {
  options->save = option_name(arguments, &save_option);
  if (options->save && !*options->save)
    fail(EXIT_BAD_INPUT, "--save needs the name of a folder, not ''");
  signal(SIGXFSZ, SIG_IGN); // so that a limit on file size is a failed write like any other
}

void read_saving(const arguments *arguments, nq_options *options) {
  read_folder_to_save(arguments, options);
  if (!options->save && options->machine) fail(EXIT_BAD_INPUT, "--machine needs --save DIR");
  options->prepare = option_text(arguments, &prepare_option) != NULL;
  if (!options->save && (options->shards || options->prepare))
    fail(EXIT_BAD_INPUT, "--%s needs --save DIR",
         options->shards ? shard_option.name : prepare_option.name);
}

bool is_empty_board(const nq_board *board) {
  nq_board empty;
  nq_board_init(&empty, board->n);
  return memcmp(board->allowed, empty.allowed, (size_t)board->n * sizeof *empty.allowed) == 0;
}

const char *option_name(const arguments *arguments, const option *option) {
  const char *text = option_text(arguments, option);
  if (text && (strncmp(text, "--", 2) == 0 || strcmp(text, "-h") == 0))
    fail(EXIT_BAD_INPUT, "--%s needs its %s, not the option '%s'", option->name, option->value,
         text);
  return text;
}

void require_folders(const arguments *arguments) {
  if (!arguments->operand_count)
    fail(EXIT_BAD_INPUT, "DIR is missing: give the folder of a saved count");
}
