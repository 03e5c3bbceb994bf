/* Iterative deepening A*: depth-first passes, each bounded by cost so far plus estimate, keeping
 * nothing but the current path.
 *
 * Raising the bound by the least possible amount is quadratic where each pass adds few positions,
 * as in a corridor or with varied costs. So while passes fail to double in size the bound is given
 * growing slack. A pass with slack goes on after a solution, looking for a cheaper one; and if it
 * grows out of all proportion it is abandoned for one with less. */
#include "search/task.h"
#include "search/trail.h"

#define UNBOUNDED UINT64_MAX
enum { RUNAWAY_GROWTH = 8 };

typedef struct ida {
  task task;
  trail trail;
  store on_path;       /* the value is the space's mark from before the position was expanded */
  uint64_t floor;      /* no solution costs less */
  uint64_t slack;      /* how far above the floor this pass began */
  uint64_t bound;      /* this pass enters nothing dearer */
  uint64_t most_frees; /* nor, at just that cost, anything with more free moves */
  uint64_t next_floor; /* the cheapest that the bound has turned away */
  uint64_t cut;        /* the cheapest that the depth limit has turned away */
  uint64_t entered, entered_before, last_pass_size;
} ida;

/* Takes the path back to `length` positions, and lets the space forget what lay beyond. */
static void shorten_path(ida *self, size_t length) {
  space *within = self->task.space;
  if (within->kind->release && length < self->on_path.count)
    within->kind->release(within, (size_t)*store_value(&self->on_path, length));
  store_truncate(&self->on_path, length);
}

static rec_status begin_pass(ida *self, uint64_t slack) {
  shorten_path(self, 0);
  rec_route_free(self->task.inquiry->route);
  self->task.inquiry->route = NULL;
  task_bound(&self->task, self->floor);
  self->slack = slack;
  self->bound = self->floor + slack;
  self->most_frees = self->next_floor = self->cut = UNBOUNDED;
  self->entered_before = self->entered;
  return trail_restart(&self->trail, self->task.space);
}

static rec_status end_pass(ida *self) {
  const rec_route *best = self->task.inquiry->route;
  if (best && best->cost <= self->cut)
    return task_finish(&self->task, REC_SOLVED);
  if (self->cut != UNBOUNDED)
    return task_finish(&self->task, REC_STOPPED_DEPTH);
  if (self->next_floor == UNBOUNDED)
    return task_finish(&self->task, REC_UNSOLVABLE);
  uint64_t size = self->entered - self->entered_before;
  bool slow = size < 2 * self->last_pass_size;
  self->last_pass_size = size;
  self->floor = self->next_floor;
  return begin_pass(self, slow ? least(2 * self->slack + 1, HOPELESS) : self->slack / 2);
}

static rec_status record_solution(ida *self, trail_step step) {
  TRY(trail_route(&self->trail, &self->task.inquiry->route));
  if (step.cost <= self->floor && step.frees == 0)
    return task_finish(&self->task, REC_SOLVED);
  self->bound = step.cost - (step.frees == 0);
  self->most_frees = step.frees - 1;
  return REC_OK;
}

static rec_status enter(ida *self, trail_step step) {
  space *within = self->task.space;
  task_reached(&self->task, ++self->entered, step.depth);
  bool is_goal;
  TRY(space_find_goals(within, one_key(step.key), &is_goal));
  if (is_goal)
    return record_solution(self, step);
  size_t id;
  TRY(store_add(&self->on_path, step.key, &id));
  if (within->kind->mark)
    *store_value(&self->on_path, id) = within->kind->mark(within);
  return trail_descend(&self->trail, step);
}

static rec_status try_step(ida *self, trail_step step) {
  if (store_find(&self->on_path, step.key) != STORE_ABSENT)
    return REC_OK;
  uint64_t estimate;
  TRY(space_estimate(self->task.space, one_key(step.key), &estimate));
  uint64_t total = step.cost + estimate;
  if (estimate == HOPELESS)
    return REC_OK;
  if (total > self->bound || (total == self->bound && step.frees > self->most_frees))
    self->next_floor = least(self->next_floor, total);
  else if (step.depth > self->task.inquiry->options.max_depth)
    self->cut = least(self->cut, total);
  else
    return enter(self, step);
  return REC_OK;
}

static bool is_runaway(const ida *self) {
  return self->slack > 0 &&
         self->entered - self->entered_before > RUNAWAY_GROWTH * self->last_pass_size;
}

static rec_status step(task *base, size_t work) {
  ida *self = (ida *)base;
  for (; work > 0 && base->inquiry->result.outcome == REC_RUNNING; work--) {
    trail_step next;
    if (is_runaway(self))
      TRY(begin_pass(self, self->slack / 4));
    else if (trail_next(&self->trail, &next))
      TRY(try_step(self, next));
    else if (trail_retreat(&self->trail))
      shorten_path(self, self->on_path.count - 1);
    else
      TRY(end_pass(self));
  }
  return REC_OK;
}

static rec_status begin(task *base) {
  ida *self = (ida *)base;
  self->on_path = task_open_store(base, 1);
  return begin_pass(self, 0);
}

static void close_task(task *base) {
  ida *self = (ida *)base;
  trail_close(&self->trail, base->memory);
  store_close(&self->on_path);
}

const task_kind ida_task = {sizeof(ida), begin, step, close_task};
