// Parses a command's options and operands. A mistake in them ends the program with a one-line
// message.
#pragma once

#include "cli/messages.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char *name;
  const char *value; // what the help calls the option's value; NULL for a flag
  const char *help;
} option;

typedef struct {
  const option *option;
  const char *text;
} given_option;

typedef struct {
  const given_option *options; // in the order typed
  int option_count;
  const char *const *operands;
  int operand_count;
} arguments;

typedef struct {
  const char *name, *operands, *summary;
  const option *const *options; // ends with NULL
  int most_operands;
  void (*explain)(void); // prints more help after the options; may be NULL
  exit_status (*run)(const arguments *arguments);
} command;

// Parses argv from index 1, and runs the command or prints its help. A tilde that begins a DIR or
// a FILE is expanded.
exit_status run_command(const command *command, int argc, char **argv);

// The value of the option's last use, "" for a flag, or NULL if it was not given.
const char *option_text(const arguments *arguments, const option *option);

uint64_t option_number(const arguments *arguments, const option *option, uint64_t least,
                       uint64_t most, uint64_t otherwise);

// Passes on the result of an allocation, or ends the program if it is NULL.
void *allocated(void *memory);

// `what` names the number in the error.
uint64_t parse_number(const char *text, const char *what, uint64_t least, uint64_t most);
