/* Shortest solutions where every move costs the same and moves can be run backwards.
 *
 * One sweep grows from the start and, if the goals can be listed, another from them: whichever has
 * the smaller newest layer. The first time those layers share positions (or the forward one holds
 * goals), these are the middles of all the shortest solutions. From there the rest are traced back
 * through each sweep's layers: a position is on a shortest solution if it neighbours one that is,
 * a layer farther out. The result is a corridor, which owes nothing to the order of any layer. */
#include "search/corridor.h"
#include "search/sweep.h"

enum { FORWARD, BACKWARD };

typedef struct meeting {
  task task;
  sweep sweeps[2];
  bool both_ends;
  enum { GROWING, MEETING, SPREADING, SIFTING } stage;
  int side;       /* the sweep being worked on */
  uint64_t level; /* and the layer of it that is being read */
  store on_route; /* positions on shortest solutions; the value is their cost from the start */
  size_t middles; /* how many of those, at the front, the two sweeps share */
  size_t spread, spread_end; /* those whose neighbours are being gathered */
  store neighbours;
  successors children;
  corridor corridor;
} meeting;

static uint64_t length_so_far(const meeting *self) {
  return self->sweeps[FORWARD].level + self->sweeps[BACKWARD].level;
}

static rec_status note_flagged(task *base, key_list keys, const bool *flags, u64_array *notes) {
  for (size_t i = 0; i < keys.count; i++)
    if (flags[i])
      TRY(words_append(base->memory, notes, key_at(keys, i), base->space->words));
  return REC_OK;
}

static rec_status add_to_route(task *base, const u64_array *keys) {
  meeting *self = (meeting *)base;
  uint64_t moves = self->side == FORWARD ? self->level : length_so_far(self) - self->level;
  for (size_t at = 0, id; at < keys->count; at += base->space->words) {
    TRY(store_add(&self->on_route, keys->items + at, &id));
    *store_value(&self->on_route, id) = moves * base->space->uniform_cost;
  }
  return REC_OK;
}

/* ---- Tracing back ---- */

static void close_sweeps(meeting *self) {
  sweep_close(&self->sweeps[FORWARD]);
  sweep_close(&self->sweeps[BACKWARD]);
  store_close(&self->neighbours);
  successors_free(self->task.memory, &self->children);
}

/* Sets about the layer below `level` in the current sweep, or moves on if there is none. */
static rec_status trace_below(meeting *self, uint64_t level) {
  if (level == 0 && self->side == FORWARD) {
    self->side = BACKWARD;
    self->spread = 0;
    self->spread_end = self->middles;
    level = self->sweeps[BACKWARD].level;
  }
  if (level == 0) {
    close_sweeps(self);
    return corridor_enter(&self->corridor, &self->task, &self->on_route);
  }
  self->stage = SPREADING;
  self->level = level - 1;
  return store_forget(&self->neighbours, self->neighbours.count, self->neighbours.count, 64);
}

static rec_status spread(meeting *self, size_t *work) {
  space *within = self->task.space;
  size_t count = (size_t)least(least(self->spread_end - self->spread, *work), BATCH);
  key_list keys = {store_entry(&self->on_route, self->spread), count, self->on_route.stride};
  TRY(space_expand(within, keys, (move_query){.backward = self->side == FORWARD}, &self->children));
  space_canonicalise(within, successors_keys(within, &self->children));
  *work -= count;
  self->spread += count;
  if (self->spread == self->spread_end) {
    self->spread = self->on_route.count;
    self->stage = SIFTING;
  }
  return store_add_all(&self->neighbours, self->children.keys, self->children.count, MERGE_NONE);
}

static rec_status note_neighbours(task *base, key_list keys, u64_array *notes) {
  bool flags[BATCH];
  for (size_t i = 0; i < keys.count; i++)
    flags[i] = store_find(&((meeting *)base)->neighbours, key_at(keys, i)) != STORE_ABSENT;
  return note_flagged(base, keys, flags, notes);
}

static rec_status sift(meeting *self, size_t *work) {
  static const sweep_reader sifter = {note_neighbours, add_to_route};
  bool done;
  TRY(sweep_read(&self->sweeps[self->side], self->level, &sifter, work, &done));
  self->spread_end = self->on_route.count;
  return done ? trace_below(self, self->level) : REC_OK;
}

/* ---- Growing until they meet ---- */

static int smaller_side(const meeting *self) {
  const sweep *forward = &self->sweeps[FORWARD], *backward = &self->sweeps[BACKWARD];
  bool back = self->both_ends && sweep_layer_size(backward, backward->level) <
                                     sweep_layer_size(forward, forward->level);
  return back ? BACKWARD : FORWARD;
}

static rec_status note_middles(task *base, key_list keys, u64_array *notes) {
  const meeting *self = (meeting *)base;
  bool flags[BATCH];
  if (self->both_ends)
    sweep_find(&self->sweeps[!self->side], keys, flags);
  else
    TRY(space_find_goals(base->space, keys, flags));
  return note_flagged(base, keys, flags, notes);
}

static rec_status meet(meeting *self, size_t *work) {
  static const sweep_reader matcher = {note_middles, add_to_route};
  bool done;
  TRY(sweep_read(&self->sweeps[self->side], self->level, &matcher, work, &done));
  if (!done)
    return REC_OK;
  if (self->on_route.count == 0) {
    self->stage = GROWING;
    return REC_OK;
  }
  self->middles = self->spread_end = self->on_route.count;
  self->side = FORWARD;
  return trace_below(self, self->sweeps[FORWARD].level);
}

static rec_status grow(meeting *self, size_t *work) {
  task *base = &self->task;
  sweep *growing = &self->sweeps[self->side];
  uint64_t level = growing->level, length = length_so_far(self);
  bool done;
  TRY(sweep_grow(growing, work, &done));
  task_reached(base, sweep_visited(&self->sweeps[FORWARD]) + sweep_visited(&self->sweeps[BACKWARD]),
               length_so_far(self));
  if (length == base->inquiry->options.max_depth && sweep_passes_depth(growing, level))
    return task_finish(base, REC_STOPPED_DEPTH);
  if (!done)
    return REC_OK;
  if (sweep_is_exhausted(growing))
    return task_finish_unsolvable(base);
  self->stage = MEETING;
  self->side = smaller_side(self);
  self->level = self->sweeps[self->side].level;
  return REC_OK;
}

static rec_status step(task *base, size_t work) {
  static rec_status (*const stages[])(meeting *, size_t *) = {
      [GROWING] = grow, [MEETING] = meet, [SPREADING] = spread, [SIFTING] = sift};
  meeting *self = (meeting *)base;
  while (work > 0 && base->inquiry->task == base && base->inquiry->result.outcome == REC_RUNNING)
    TRY(stages[self->stage](self, &work));
  return REC_OK;
}

static rec_status begin(task *base) {
  meeting *self = (meeting *)base;
  space *within = base->space;
  self->stage = MEETING;
  self->on_route = task_open_store(base, 1);
  self->neighbours = task_open_store(base, 0);
  self->neighbours.direct = within->small_keys;
  self->both_ends = within->goals.count > 0 && !(base->inquiry->tuning.off & SPEEDUP_BOTH_ENDS);
  sweep_plan plan = {.keep_all = true};
  TRY(sweep_open(&self->sweeps[FORWARD], base, plan, one_key(within->start)));
  if (!self->both_ends)
    return REC_OK;
  plan.backward = true;
  key_list goals = {within->goals.items, within->goals.count / within->words, within->words};
  return sweep_open(&self->sweeps[BACKWARD], base, plan, goals);
}

static void close_task(task *base) {
  meeting *self = (meeting *)base;
  close_sweeps(self);
  store_close(&self->on_route);
}

const task_kind meeting_task = {sizeof(meeting), begin, step, close_task};
