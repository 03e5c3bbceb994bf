/* Steps the solver that a space has brought with it. */
#include "search/task.h"

static rec_status step(task *base, size_t work) {
  inquiry *shared = base->inquiry;
  solver *own = shared->solver;
  TRY(own->step(own, work));
  task_reached(base, own->visited, own->depth);
  if (!own->done)
    return REC_OK;
  shared->route = own->route;
  return task_finish(base, own->route ? REC_SOLVED : REC_UNSOLVABLE);
}

const task_kind own_solver_task = {.size = sizeof(task), .step = step};
