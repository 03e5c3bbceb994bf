#include "search/corridor.h"

#include <string.h>

#include "search/layer_count.h"
#include "search/tasks.h"

static space *whole_of(space *base) {
  return ((corridor *)base)->whole;
}

/* `scratch` is room for one key. */
static uint64_t cost_of(const corridor *self, const uint64_t *key, uint64_t *scratch) {
  memcpy(scratch, key, self->whole->words * sizeof *key);
  space_canonicalise(self->whole, one_key(scratch));
  size_t id = store_find(self->costs, scratch);
  return id == STORE_ABSENT ? OUTSIDE_CORRIDOR : *store_value(self->costs, id);
}

static rec_status expand(space *base, key_list parents, move_query query, successors *children) {
  const corridor *self = (corridor *)base;
  space *whole = self->whole;
  size_t kept = children->count;
  query.gain = 0; /* the corridor's measure of progress is its own */
  TRY(whole->kind->expand(whole, parents, query, children));
  TRY(successors_reserve(whole, children, 1));
  uint64_t *scratch = children->keys + children->count * whole->words;
  uint64_t cost = 0;
  for (size_t i = kept, parent = SIZE_MAX; i < children->count; i++) {
    if (children->parents[i] != parent) {
      parent = children->parents[i];
      cost = cost_of(self, key_at(parents, parent), scratch);
    }
    uint32_t move = whole->uniform_cost ? whole->uniform_cost : children->costs[i];
    if (cost_of(self, children->keys + i * whole->words, scratch) == cost + move)
      successors_copy(whole, children, kept++, i);
  }
  children->count = kept;
  return REC_OK;
}

static rec_status decode(space *base, const uint64_t *key, rec_bytes *position) {
  return whole_of(base)->kind->decode(whole_of(base), key, position);
}

static void match_goals(space *base, key_list keys, bool *flags) {
  whole_of(base)->kind->match_goals(whole_of(base), keys, flags);
}

static void canonicalise(space *base, key_list keys) {
  space_canonicalise(whole_of(base), keys);
}

static const space_kind corridor_kind = {
    .decode = decode, .expand = expand, .match_goals = match_goals, .canonicalise = canonicalise};

rec_status corridor_enter(corridor *self, task *owner, const store *costs) {
  space *whole = owner->space;
  *self = (corridor){*whole, whole, costs};
  self->space.kind = &corridor_kind;
  self->space.reversible = self->space.invertible = false;
  self->space.max_gain = whole->uniform_cost > 0 ? 1 : 0;
  if (owner->inquiry->question->answer == ANSWER_COUNT)
    return count_start(owner->inquiry, &self->space);
  return task_start(owner->inquiry, &depth_first_task, &self->space);
}
