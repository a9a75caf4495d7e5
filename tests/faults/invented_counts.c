// Tasks take no time, and are in thirds that add up to $THIRDS: the first holds what the others,
// at one third each, leave over. So a board of any size gives a whole journal at once.
#include "core/plan.h"

#include <stdlib.h>

nq_status __real_nq_plan_open(nq_plan *, const nq_board *, const nq_options *);

static nq_u128 thirds;

static nq_u128 invent(nq_worker *worker, uint64_t task) {
  return task ? 1 : thirds - (worker->plan->tasks - 1);
}

nq_status __wrap_nq_plan_open(nq_plan *plan, const nq_board *board, const nq_options *options) {
  static nq_engine engine;
  const nq_status status = __real_nq_plan_open(plan, board, options);
  const char *text = getenv("THIRDS");
  if (text) nq_parse_decimal(text, &thirds);
  engine = *plan->engine;
  engine.count = invent;
  plan->engine = &engine;
  plan->denominator = 3;
  return status;
}
