#include "search/task.h"

#include "base/big.h"

rec_status task_start(inquiry *shared, const task_kind *kind, space *within) {
  task *self = memory_new(&shared->memory, 1, kind->size);
  if (!self)
    return REC_NO_MEMORY;
  *self = (task){kind, shared, within, &shared->memory, shared->task};
  shared->task = self;
  return kind->begin ? kind->begin(self) : REC_OK;
}

store task_open_store(const task *self, size_t value_words) {
  store set = store_open(self->memory, self->space->words, value_words);
  if (self->inquiry->tuning.off & SPEEDUP_VECTORS)
    set.vectors = false;
  return set;
}

void task_reached(task *self, uint64_t visited, uint64_t depth) {
  rec_result *result = &self->inquiry->result;
  if (visited > result->visited)
    result->visited = visited;
  if (depth > result->depth)
    result->depth = depth;
}

rec_status task_finish(task *self, rec_outcome outcome) {
  self->inquiry->result.outcome = outcome;
  return REC_OK;
}

rec_status task_finish_count(task *self, const uint64_t *limbs, size_t size) {
  mpz_t view;
  big_view_words(view, limbs, size, false);
  self->inquiry->result.count = big_new(&self->memory->allocator, view);
  return self->inquiry->result.count ? task_finish(self, REC_COMPLETE) : REC_NO_MEMORY;
}

rec_status task_finish_unsolvable(task *self) {
  const uint64_t zero = 0;
  if (self->inquiry->question == REC_COUNT_SHORTEST)
    return task_finish_count(self, &zero, 1);
  return task_finish(self, REC_UNSOLVABLE);
}
