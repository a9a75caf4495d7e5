// This folder is the nqueens command. It does the parsing, printing and exiting that the library
// leaves to its caller. This file finds the command that the user named, and runs it.
//
//   commands/                one file for each command
//   bench/, report/          the larger parts of those two commands
//   arguments, settings      the parser of options, and the options that several commands take
//   board_input, each_board  the boards that a command line names, and counting a file of them
//   messages, progress       what goes to standard error
//   signals                  stopping on a signal
//   outcome                  printing a count, and choosing the exit status
//   unfinished_shards        the answer to --shards
//   json, json_members       writing JSON
//   quoting, units           writing untrusted text, and quantities
#include "cli/settings.h"
#include "util/bits.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

extern const command count_command, estimate_command, table_command, list_command, check_command,
    status_command, merge_command, audit_command, report_command, drop_command, bench_command;

static const command *const commands[] = {
    &count_command,  &estimate_command, &table_command, &list_command,
    &check_command,  &status_command,   &merge_command, &audit_command,
    &report_command, &drop_command,     &bench_command,
};

static exit_status print_help(void) {
  puts("Usage: nqueens N                  count the solutions on an N x N board, N from 1 to 32\n"
       "       nqueens COMMAND [options]\n"
       "       nqueens COMMAND --help\n"
       "       nqueens --version\n\n"
       "Commands:");
  for (size_t i = 0; i < NQ_LENGTH(commands); i++)
    printf("  %-9s %s\n", commands[i]->name, commands[i]->summary);
  puts("\nExit status: 0 done, 1 a check failed, 2 bad usage or input, 3 stopped or incomplete,\n"
       "4 a system error.");
  return EXIT_DONE;
}

static exit_status print_version(void) {
  printf("nqueens %s\nkernels: %s\n", nq_version(), supported_kernels());
  return EXIT_DONE;
}

static exit_status dispatch(int argc, char **argv) {
  if (argc < 2) fail(EXIT_BAD_INPUT, "give N, from 1 to %d, or a command; see --help", NQ_MAX_N);
  const char *word = argv[1];
  if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help")) return print_help();
  if (!strcmp(word, "--version")) return print_version();
  if (!isalpha((unsigned char)*word)) return run_command(&count_command, argc, argv);

  char names[256] = "";
  for (size_t i = 0; i < NQ_LENGTH(commands); i++) {
    if (!strcmp(word, commands[i]->name)) return run_command(commands[i], argc - 1, argv + 1);
    append_name(names, sizeof names, commands[i]->name);
  }
  fail(EXIT_BAD_INPUT, "unknown command '%s'; give N, from 1 to %d, or one of %s", word, NQ_MAX_N,
       names);
}

int main(int argc, char **argv) {
  guard_exit_status();
  outlast_standard_error();
  const exit_status status = dispatch(argc, argv);
  flush_output();
  leave(status);
}
