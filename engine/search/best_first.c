/* Best-first search for the least cost: Dijkstra's, or A* where there is a heuristic.
 *
 * A position reached more cheaply than before is queued again, so the heuristic need only be a
 * lower bound. For one solution, the search ends at the first goal and follows parents back. For
 * all of them, it goes on through everything as cheap, and hands over the corridor. */
#include "search/corridor.h"
#include "search/listed_route.h"
#include "search/queue.h"
#include "search/task.h"

#define UNBOUNDED UINT64_MAX

/* A position's value in the store. */
typedef struct node {
  uint64_t settled_cost; /* OUTSIDE_CORRIDOR until it leaves the queue */
  uint64_t cost, estimate;
  uint64_t parent : 32, depth : 32;
} __attribute__((may_alias)) node;

typedef struct best_first {
  task task;
  store nodes;
  queue queue;
  successors children;
  uint64_t best; /* the cost of the first goal */
  uint64_t cut;  /* the cheapest that the depth limit has turned away */
  corridor corridor;
} best_first;

static node *node_at(const best_first *self, size_t id) {
  return (node *)store_value(&self->nodes, id);
}

static bool improves(const best_first *self, const node *old, node arrival) {
  if (arrival.cost != old->cost)
    return arrival.cost < old->cost;
  return self->task.inquiry->options.limit_depth && arrival.depth < old->depth;
}

static rec_status arrive(best_first *self, const uint64_t *key, node arrival) {
  size_t known = self->nodes.count, id;
  TRY(store_add(&self->nodes, key, &id));
  node *target = node_at(self, id);
  if (id == known)
    TRY(space_estimate(self->task.space, one_key(store_entry(&self->nodes, id)),
                       &arrival.estimate));
  else if (improves(self, target, arrival))
    arrival.estimate = target->estimate;
  else
    return REC_OK;
  arrival.settled_cost = OUTSIDE_CORRIDOR;
  *target = arrival;
  if (arrival.estimate == HOPELESS)
    return REC_OK;
  uint32_t nearest_first = arrival.estimate < UINT32_MAX ? (uint32_t)arrival.estimate : UINT32_MAX;
  queued item = {arrival.cost + arrival.estimate, nearest_first, (uint32_t)id};
  return queue_push(&self->queue, self->task.memory, item);
}

static rec_status expand(best_first *self, uint32_t id) {
  space *within = self->task.space;
  node from = *node_at(self, id);
  move_query query = {.detail = MOVES_ORDERED};
  TRY(space_expand(within, one_key(store_entry(&self->nodes, id)), query, &self->children));
  key_list keys = successors_keys(within, &self->children);
  for (size_t i = 0; i < keys.count; i++)
    store_prefetch(&self->nodes, key_at(keys, i));
  for (size_t i = 0; i < keys.count; i++) {
    node arrival = {
        .cost = from.cost + self->children.costs[i], .parent = id, .depth = from.depth + 1U};
    TRY(arrive(self, key_at(keys, i), arrival));
  }
  task_reached(&self->task, self->nodes.count, from.depth);
  return REC_OK;
}

/* The search is over, so the links back to the start can be turned round in place. */
static rec_status finish_route(best_first *self, uint32_t goal) {
  uint32_t next = 0;
  for (uint32_t id = goal; id != 0;) {
    uint32_t parent = node_at(self, id)->parent;
    node_at(self, id)->parent = next;
    next = id;
    id = parent;
  }
  rec_route **route = &self->task.inquiry->route;
  TRY(route_begin(self->task.space, route));
  for (uint32_t id = next; id != 0; id = node_at(self, id)->parent)
    TRY(route_extend(*route, self->task.space, store_entry(&self->nodes, id),
                     node_at(self, id)->cost));
  return task_finish(&self->task, REC_SOLVED);
}

static rec_status settle(best_first *self, queued item) {
  node *at = node_at(self, item.id);
  if (at->settled_cost != OUTSIDE_CORRIDOR || at->cost + at->estimate != item.cost)
    return REC_OK; /* it has since been reached more cheaply */
  if (at->depth > self->task.inquiry->options.max_depth) {
    self->cut = item.cost < self->cut ? item.cost : self->cut;
    return REC_OK;
  }
  at->settled_cost = at->cost;
  bool is_goal;
  TRY(space_find_goals(self->task.space, one_key(store_entry(&self->nodes, item.id)), &is_goal));
  if (!is_goal)
    return at->cost < self->best ? expand(self, item.id) : REC_OK;
  self->best = at->cost;
  return self->task.inquiry->question->answer == ANSWER_ROUTE ? finish_route(self, item.id)
                                                              : REC_OK;
}

static rec_status finish(best_first *self) {
  task *base = &self->task;
  if (self->cut != UNBOUNDED)
    return task_finish(base, REC_STOPPED_DEPTH);
  if (self->best == UNBOUNDED)
    return task_finish_unsolvable(base);
  queue_close(&self->queue, base->memory);
  return corridor_enter(&self->corridor, base, &self->nodes);
}

static rec_status step(task *base, size_t work) {
  best_first *self = (best_first *)base;
  for (; work > 0 && base->inquiry->result.outcome == REC_RUNNING; work--) {
    queued item;
    if (!queue_pop(&self->queue, &item) || item.cost > self->best || item.cost > self->cut)
      return finish(self);
    TRY(settle(self, item));
  }
  return REC_OK;
}

static rec_status begin(task *base) {
  best_first *self = (best_first *)base;
  self->nodes = task_open_store(base, sizeof(node) / sizeof(uint64_t));
  self->best = self->cut = UNBOUNDED;
  base->space->symmetries = 1; /* parents must be the real positions */
  task_reached(base, 1, 0);
  return arrive(self, base->space->start, (node){0});
}

static void close_task(task *base) {
  best_first *self = (best_first *)base;
  store_close(&self->nodes);
  queue_close(&self->queue, base->memory);
  successors_free(base->memory, &self->children);
}

const task_kind best_first_task = {sizeof(best_first), begin, step, close_task};
