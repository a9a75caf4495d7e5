#include "cli/messages.h"

#include "util/system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool leaving_on_purpose;
static void (*inherited_pipe_action)(int) = SIG_DFL;

static void write_note(const char *format, va_list values) {
  char line[8192];
  vsnprintf(line, sizeof line, format, values);
  for (char *c = line; *c; c++)
    if (iscntrl((unsigned char)*c)) *c = '?';
  fprintf(stderr, "%s: %s\n", nq_program_name(), line);
}

void note(const char *format, ...) {
  va_list values;
  va_start(values, format);
  write_note(format, values);
  va_end(values);
}

void fail(exit_status status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  write_note(format, values);
  va_end(values);
  leave(status);
}

void flush_output(void) {
  if (fflush(stdout) == 0 && !ferror(stdout)) return;
  const int error = errno;
  const bool has_lost_reader = poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, 0) > 0;
  if (has_lost_reader && inherited_pipe_action == SIG_DFL) {
    signal(SIGPIPE, SIG_DFL);
    raise(SIGPIPE);
  }
  fail(EXIT_SYSTEM_ERROR, "cannot write to standard output: %s", strerror(error));
}

// If a standard descriptor is closed, a journal could be opened under its number, and would then
// receive our notes. So open /dev/null there, for the wrong direction, so that its use still fails.
void outlast_standard_error(void) {
  inherited_pipe_action = signal(SIGPIPE, SIG_IGN);
  for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
    if (fcntl(file, F_GETFD) < 0) open("/dev/null", file == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static void correct_exit_status(void) {
  if (!leaving_on_purpose) _exit(EXIT_SYSTEM_ERROR);
}

void guard_exit_status(void) { atexit(correct_exit_status); }

void leave(exit_status status) {
  leaving_on_purpose = true;
  exit((int)status);
}

void append_name(char *list, size_t size, const char *name) {
  const size_t used = strlen(list);
  snprintf(list + used, size - used, "%s%s", used ? ", " : "", name);
}
