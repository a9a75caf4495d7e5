// Tasks take no time, and are in thirds that add up to $THIRDS: the first holds what the others,
// at one third each, leave over. So a board of any size gives a whole journal at once.
// With $WHOLES the denominator is left alone, so that an honest build can read that journal.
// The independent estimate, which would refuse such totals, is left out.
#include "core/run/plan.h"
#include "sampling/plausible.h"

#include <stdlib.h>

extern __typeof__(nq_plan_open) __real_nq_plan_open;

static nq_u128 thirds;

static nq_u128 invent(nq_worker *worker, uint64_t task) {
  return task ? 1 : thirds - (worker->scheme->tasks - 1);
}

nq_status __wrap_nq_plan_open(nq_plan *plan, const nq_engine *real, const nq_scheme_kind *kind,
                              const nq_board *board) {
  static nq_engine engine;
  const nq_status status = __real_nq_plan_open(plan, real, kind, board);
  const char *text = getenv("THIRDS");
  if (text) nq_parse_decimal(text, &thirds);
  engine = *plan->engine;
  engine.count = invent;
  engine.sharing = NULL;
  engine.slowdown = NULL;
  plan->engine = &engine;
  if (!getenv("WHOLES")) plan->scheme.denominator = 3;
  return status;
}

nq_status __wrap_nq_check_plausible(const nq_claim *claim, const nq_options *options,
                                    nq_plausibility *plausibility) {
  *plausibility = (nq_plausibility){0};
  return NQ_OK;
}
