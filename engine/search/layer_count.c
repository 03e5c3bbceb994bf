/* Counts solutions in a graded space, keeping only a few layers: each position carries the number
 * of paths that reach it, and a goal hands its number to the total instead of to its children.
 *
 * Numbers have a fixed width, and stick at all ones when they overflow. Most that do belong to
 * dead ends and never matter; if the total sticks, the count starts again twice as wide. */
#include "search/layer_count.h"

#include <string.h>

#include "base/big.h"
#include "search/sweep.h"
#include "search/tasks.h"

typedef struct layer_count {
  task task;
  sweep sweep;
  bool collected; /* from the goals in the sweep's newest layer */
  uint64_t *total;
} layer_count;

static void close_task(task *base) {
  layer_count *self = (layer_count *)base;
  sweep_close(&self->sweep);
  memory_free(base->memory, self->total);
  self->total = NULL;
}

static rec_status start_over(layer_count *self, size_t words) {
  task *base = &self->task;
  if (words > BIG_MAX_BITS / 64)
    return REC_NO_MEMORY;
  close_task(base);
  self->collected = false;
  self->total = memory_new(base->memory, words, sizeof *self->total);
  if (!self->total)
    return REC_NO_MEMORY;
  sweep_plan plan = {.by_progress = true, .payload = PAYLOAD_WAYS, .payload_words = words};
  return sweep_open(&self->sweep, base, plan, one_key(base->space->start));
}

/* The notes are the goals' numbers, end to end. */
static rec_status collect_goals(task *base, key_list entries, u64_array *notes) {
  size_t words = ((layer_count *)base)->sweep.plan.payload_words;
  bool is_goal[BATCH];
  TRY(space_find_goals(base->space, entries, is_goal));
  for (size_t i = 0; i < entries.count; i++) {
    if (!is_goal[i])
      continue;
    uint64_t *ways = key_at(entries, i) + base->space->words;
    TRY(words_append(base->memory, notes, ways, words));
    memset(ways, 0, words * sizeof *ways);
  }
  return REC_OK;
}

static rec_status add_to_total(task *base, const u64_array *notes) {
  layer_count *self = (layer_count *)base;
  size_t words = self->sweep.plan.payload_words;
  for (size_t at = 0; at < notes->count; at += words)
    store_sum(self->total, notes->items + at, words);
  return REC_OK;
}

static rec_status end_layer(layer_count *self) {
  size_t words = self->sweep.plan.payload_words;
  if (self->total[words - 1] == UINT64_MAX)
    return start_over(self, 2 * words);
  return sweep_is_exhausted(&self->sweep) ? task_finish_count(&self->task, self->total, words)
                                          : REC_OK;
}

static rec_status step(task *base, size_t work) {
  static const sweep_reader collector = {collect_goals, add_to_total};
  layer_count *self = (layer_count *)base;
  bool grown = !self->collected;
  if (!grown)
    TRY(sweep_grow(&self->sweep, &work, &grown));
  if (sweep_passes_depth(&self->sweep, base->inquiry->options.max_depth))
    return task_finish(base, REC_STOPPED_DEPTH);
  if (grown)
    TRY(sweep_read(&self->sweep, self->sweep.level, &collector, &work, &self->collected));
  task_reached(base, sweep_visited(&self->sweep), self->sweep.level / self->sweep.span);
  return grown && self->collected ? end_layer(self) : REC_OK;
}

static rec_status begin(task *base) {
  return start_over((layer_count *)base, 1);
}

const task_kind layer_count_task = {sizeof(layer_count), begin, step, close_task};

/* Layers of progress do not know how many moves away a position is, unless every gain is 1. */
rec_status count_start(inquiry *shared, space *within) {
  bool layered = within->max_gain == 1 || (within->max_gain > 1 && !shared->options.limit_depth);
  return task_start(shared, layered ? &layer_count_task : &graph_count_task, within);
}
