/* The least cost from every reachable position to a goal: Dijkstra's search, backwards from all
 * the goals at once. The task stays open afterwards, to be asked about positions. */
#include "search/graph.h"
#include "search/queue.h"
#include "search/search.h"

typedef struct analysis {
  task task;
  graph graph;
  queue queue;
  uint64_t *distances;
  uint64_t *key; /* of the position being asked about */
  uint64_t winnable;
  size_t hardest;
} analysis;

static rec_status offer(analysis *self, uint32_t id, uint64_t distance) {
  if (distance >= self->distances[id])
    return REC_OK;
  self->distances[id] = distance;
  /* Ties go by arrival, which keeps equal costs out of the heap. */
  uint32_t arrival = (uint32_t)self->winnable;
  return queue_push(&self->queue, self->task.memory, (queued){distance, arrival, id});
}

static rec_status start_from_goals(analysis *self) {
  size_t count = self->graph.nodes.count;
  self->distances = memory_resize(self->task.memory, NULL, count, sizeof *self->distances);
  if (!self->distances)
    return REC_NO_MEMORY;
  for (size_t id = 0; id < count; id++)
    self->distances[id] = REC_LOST;
  for (size_t i = 0; i < self->graph.goals.count; i++)
    TRY(offer(self, self->graph.goals.items[i], 0));
  return REC_OK;
}

static rec_status settle(analysis *self, queued item) {
  if (item.cost != self->distances[item.id])
    return REC_OK;
  if (self->winnable++ == 0 || item.cost > self->distances[self->hardest] ||
      item.id < self->hardest)
    self->hardest = item.id;
  for (uint32_t link = graph_first_link(&self->graph, item.id); link != 0;) {
    edge move = graph_edge(&self->graph, link);
    TRY(offer(self, move.from, item.cost + graph_edge_cost(&self->graph, link)));
    link = move.next;
  }
  return REC_OK;
}

static rec_status finish(analysis *self) {
  task *base = &self->task;
  queue_close(&self->queue, base->memory);
  array_free(base->memory, &self->graph.edges);
  array_free(base->memory, &self->graph.costs);
  base->memory->limit = SIZE_MAX; /* the limit was for the search, not for questions afterwards */
  base->inquiry->result.states = self->graph.nodes.count;
  base->inquiry->result.winnable = self->winnable;
  return task_finish(base, REC_COMPLETE);
}

static rec_status step(task *base, size_t work) {
  analysis *self = (analysis *)base;
  if (!graph_is_whole(&self->graph))
    return graph_explore(&self->graph, work);
  if (!self->distances)
    return start_from_goals(self);
  for (queued item; work > 0; work--) {
    if (!queue_pop(&self->queue, &item))
      return finish(self);
    TRY(settle(self, item));
  }
  return REC_OK;
}

static rec_status begin(task *base) {
  analysis *self = (analysis *)base;
  TRY(graph_open(&self->graph, base, true));
  self->key = memory_new(base->memory, base->space->words, sizeof *self->key);
  return self->key ? REC_OK : REC_NO_MEMORY;
}

static void close_task(task *base) {
  analysis *self = (analysis *)base;
  graph_close(&self->graph);
  queue_close(&self->queue, base->memory);
  memory_free(base->memory, self->distances);
  memory_free(base->memory, self->key);
}

const task_kind analysis_task = {sizeof(analysis), begin, step, close_task};

/* ---- Questions about a finished analysis ---- */

static analysis *finished_analysis(rec_search *search, rec_error *error) {
  task *found = search_finished_task(search, &analysis_task, error);
  return found ? (analysis *)found : FAIL(error, NULL, "the search is not a complete analysis");
}

rec_status rec_analysis_distance(rec_search *search, rec_bytes position, uint64_t *distance,
                                 rec_error *error) {
  analysis *self = finished_analysis(search, error);
  if (!self)
    return REC_INVALID;
  space *within = self->task.space;
  TRY(error_finish(error, within->kind->encode(within, position, self->key)));
  size_t id = store_find(&self->graph.nodes, self->key);
  if (id == STORE_ABSENT)
    return FAIL(error, REC_INVALID, "that position cannot be reached from the start");
  *distance = self->distances[id];
  return REC_OK;
}

rec_status rec_analysis_hint(rec_search *search, rec_position *position, const rec_move **move,
                             rec_error *error) {
  *move = NULL;
  uint64_t distance, remaining;
  TRY(rec_analysis_distance(search, rec_position_text(position), &distance, error));
  if (distance == 0 || distance == REC_LOST)
    return REC_OK;
  const rec_move *moves;
  size_t count;
  TRY(rec_position_moves(position, &moves, &count, error));
  for (size_t i = 0; i < count && !*move; i++) {
    TRY(rec_analysis_distance(search, moves[i].position, &remaining, error));
    if (remaining != REC_LOST && remaining + moves[i].cost == distance)
      *move = &moves[i];
  }
  return REC_OK;
}

rec_status rec_analysis_hardest(rec_search *search, rec_bytes *position, uint64_t *distance,
                                rec_error *error) {
  analysis *self = finished_analysis(search, error);
  if (!self)
    return REC_INVALID;
  space *within = self->task.space;
  *distance = self->distances[self->hardest]; /* with none winnable, that of the lost start */
  const uint64_t *key = store_entry(&self->graph.nodes, self->hardest);
  return error_finish(error, within->kind->decode(within, key, position));
}
