#include "cli/json_members.h"

#include "cli/settings.h"
#include "cli/units.h"
#include "formats/position.h"

void json_board(const nq_board *board) {
  if (is_empty_board(board)) return;
  const position position = position_of(board);
  json_begin_array("board");
  for (int row = 0; row < board->n; row++) {
    char marks[NQ_MAX_N + 1] = "";
    for (int column = 0; column < board->n; column++)
      marks[column] = mark_of(&position, row, column);
    json_text(NULL, marks);
  }
  json_end_array();
}

void json_check(nq_check check) {
  static const char *const words[] = {
      [NQ_CHECK_UNKNOWN] = "unknown", [NQ_CHECK_MATCH] = "match", [NQ_CHECK_MISMATCH] = "mismatch"};
  json_text("check", words[check]);
}

void json_estimate_check(nq_estimate_check check) {
  static const char *const words[] = {[NQ_ESTIMATE_AGREES] = "agrees",
                                      [NQ_ESTIMATE_TOO_THIN] = "too_thin",
                                      [NQ_ESTIMATE_DISAGREES] = "disagrees"};
  if (check != NQ_ESTIMATE_NOT_MADE) json_text("estimate_check", words[check]);
}

void json_gpu(const char *gpu, double seconds) {
  if (!*gpu) return;
  json_text("gpu", gpu);
  json_seconds("gpu_seconds", seconds);
}

static void json_setup(const nq_setup *setup, const nq_gpu_use *gpu) {
  json_begin_object(NULL);
  json_text("cpu", setup->cpu);
  json_text("program", setup->program);
  json_text("commit", setup->commit);
  json_text("compiler", setup->compiler);
  json_text("kernel", setup->kernel);
  json_gpu(gpu->name, gpu->seconds);
  if (*setup->route) json_text("route", setup->route);
  json_end_object();
}

void json_machine(const nq_machine *machine) {
  json_text("name", machine->name);
  json_integer("tasks", machine->tasks);
  json_integer("repeats", machine->repeats);
  json_fraction("fraction", machine->fraction);
  json_seconds("core_seconds", machine->core_seconds);
  json_text("first_date", date_phrase(machine->first_date).text);
  json_text("last_date", date_phrase(machine->last_date).text);
  json_begin_array("setups");
  for (size_t i = 0; i < machine->setup_count; i++)
    json_setup(&machine->setups[i], nq_gpu_of_setup(machine, i));
  json_end_array();
}
