#include "cli/arguments.h"

#include "util/system.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// getopt returns OPERAND for a word that is not an option, and FIRST_OPTION + i for option i.
enum { MOST_OPTIONS = 32, OPERAND = 1, FIRST_OPTION = 256 };

void *allocated(void *memory) {
  if (!memory) fail(EXIT_SYSTEM_ERROR, "out of memory");
  return memory;
}

static void print_help(const command *command) {
  printf("Usage: %s %s%s%s [options]\n\n%s.\n\nOptions:\n", nq_program_name(), command->name,
         *command->operands ? " " : "", command->operands, command->summary);
  for (const option *const *each = command->options; *each; each++) {
    char form[64];
    snprintf(form, sizeof form, "--%s %s", (*each)->name, (*each)->value ? (*each)->value : "");
    printf("  %-18s %s\n", form, (*each)->help);
  }
  printf("  %-18s %s\n", "-h, --help", "show this help");
  if (command->explain) command->explain();
}

static _Noreturn void refuse_option(const command *command, const char *word) {
  if (optopt >= FIRST_OPTION) {
    const option *option = command->options[optopt - FIRST_OPTION];
    if (option->value)
      fail(EXIT_BAD_INPUT, "--%s needs a value: --%s %s", option->name, option->name,
           option->value);
    fail(EXIT_BAD_INPUT, "--%s takes no value", option->name);
  }
  char names[512] = "";
  for (const option *const *each = command->options; *each; each++) {
    char name[64];
    snprintf(name, sizeof name, "--%s", (*each)->name);
    append_name(names, sizeof names, name);
  }
  append_name(names, sizeof names, "--help");
  fail(EXIT_BAD_INPUT, "unknown option '%s'; %s takes %s", word, command->name, names);
}

// getopt accepts abbreviated options. We refuse them, because a new option could make an old
// abbreviation ambiguous.
static bool spells_out(const char *word, const option *option) {
  return strcspn(word + 2, "=") == strlen(option->name);
}

// The home folder that "~" or "~user" stands for, or NULL if there is none.
static const char *home_of(const char *user) {
  const char *home = getenv("HOME");
  if (!*user && home && *home) return home;
  const struct passwd *entry = *user ? getpwnam(user) : getpwuid(getuid());
  return entry ? entry->pw_dir : NULL;
}

// A shell does not expand the tilde in --save=~/q or inside quotation marks, so we do. Only paths
// are expanded, which we know by a `placeholder` of DIR or FILE in the help. The caller frees the
// result.
static char *with_home_expanded(const char *text, const char *placeholder) {
  const bool is_path = placeholder && (strstr(placeholder, "DIR") || strstr(placeholder, "FILE"));
  if (!is_path || *text != '~') return allocated(strdup(text));
  const size_t length = strcspn(text, "/");
  char *user = allocated(strndup(text + 1, length - 1)), *path;
  const char *home = home_of(user);
  free(user);
  if (!home) return allocated(strdup(text));
  return allocated(asprintf(&path, "%s%s", home, text + length) < 0 ? NULL : path);
}

static exit_status run_with_homes(const command *command, given_option options[],
                                  const char *operands[], const arguments *given) {
  char *copies[given->option_count + given->operand_count + 1], **end = copies;
  for (int i = 0; i < given->option_count; i++)
    options[i].text = *end++ = with_home_expanded(options[i].text, options[i].option->value);
  for (int i = 0; i < given->operand_count; i++)
    operands[i] = *end++ = with_home_expanded(operands[i], command->operands);
  const exit_status status = command->run(given);
  while (end > copies) free(*--end);
  return status;
}

exit_status run_command(const command *command, int argc, char **argv) {
  struct option table[MOST_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
  for (int i = 0; command->options[i]; i++)
    table[i + 1] = (struct option){command->options[i]->name,
                                   command->options[i]->value ? required_argument : no_argument,
                                   NULL, FIRST_OPTION + i};

  given_option options[argc];
  const char *operands[argc];
  arguments given = {.options = options, .operands = operands};
  // Declaring each digit as a short option makes getopt accept a negative number. We pass the
  // number on as an operand, so that the command can say what is wrong with it.
  const char *const short_options = "-:h0::1::2::3::4::5::6::7::8::9::";
  for (int at = 1, code; (code = getopt_long(argc, argv, short_options, table, NULL)) != -1;
       at = optind) {
    if (code == 'h') {
      print_help(command);
      return EXIT_DONE;
    }
    if (code >= FIRST_OPTION && spells_out(argv[at], command->options[code - FIRST_OPTION]))
      options[given.option_count++] =
          (given_option){command->options[code - FIRST_OPTION], optarg ? optarg : ""};
    else if (code == OPERAND || (code < FIRST_OPTION && isdigit(code)))
      operands[given.operand_count++] = argv[at];
    else
      refuse_option(command, argv[at]);
  }
  while (optind < argc) operands[given.operand_count++] = argv[optind++];

  if (given.operand_count > command->most_operands)
    fail(EXIT_BAD_INPUT, "unexpected argument '%s'; %s takes %s", operands[command->most_operands],
         command->name, *command->operands ? command->operands : "only options");
  return run_with_homes(command, options, operands, &given);
}

const char *option_text(const arguments *arguments, const option *option) {
  for (int i = arguments->option_count - 1; i >= 0; i--)
    if (arguments->options[i].option == option) return arguments->options[i].text;
  return NULL;
}

uint64_t option_number(const arguments *arguments, const option *option, uint64_t least,
                       uint64_t most, uint64_t otherwise) {
  const char *text = option_text(arguments, option);
  char name[64];
  snprintf(name, sizeof name, "--%s", option->name);
  return text ? parse_number(text, name, least, most) : otherwise;
}

uint64_t parse_number(const char *text, const char *what, uint64_t least, uint64_t most) {
  errno = 0;
  const unsigned long long value = strtoull(text, NULL, 10);
  const bool is_digits = *text && !text[strspn(text, "0123456789")];
  if (!is_digits || errno || value < least || value > most)
    fail(EXIT_BAD_INPUT, "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
         what, least, most, text);
  return (uint64_t)value;
}
