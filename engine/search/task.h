/* An algorithm is a task: a struct that can be stepped. It does a bounded amount of work, notes
 * what it has found in the inquiry, and returns. Time, state and memory limits, progress and
 * cancelling are all the business of search.c, between steps.
 *
 * A task may hand over to another by starting it. The new one is stepped from then on, and the old
 * one stays open beneath it, since the new one may be searching a space that the old one owns. */
#ifndef SEARCH_TASK_H
#define SEARCH_TASK_H

#include "base/crew.h"
#include "base/store.h"
#include "recursion/search.h"
#include "space/successors.h"

typedef struct task task;

/* What the tasks of one search share. */
typedef struct inquiry {
  memory memory;
  rec_question question;
  rec_options options; /* with max_depth at UINT64_MAX where there is no limit */
  tuning tuning;
  task *task;
  crew *crew;     /* made when first needed */
  solver *solver; /* the space's own, if it has one */
  rec_result result;
  rec_route *route; /* of the latest solution */
  u64_array layers; /* of a census */
} inquiry;

typedef struct task_kind {
  size_t size; /* of the struct, which begins with a `task` */
  rec_status (*begin)(task *self);
  /* Expands about `work` positions, or does as much of something else. To finish, it sets the
   * result's outcome. */
  rec_status (*step)(task *self, size_t work);
  /* Frees what the struct points to, even if `begin` failed. */
  void (*close)(task *self);
} task_kind;

struct task {
  const task_kind *kind;
  inquiry *inquiry;
  space *space;
  memory *memory;
  task *below;
};

rec_status task_start(inquiry *shared, const task_kind *kind, space *within);
/* Starts the task that answers the inquiry in a space whose solutions are all of least cost. */
rec_status task_start_in_corridor(inquiry *shared, space *corridor);

/* A store for the keys of the task's space. */
store task_open_store(const task *self, size_t value_words);
/* Reports progress. A later task, which may have seen less, does not take it back. */
void task_reached(task *self, uint64_t visited, uint64_t depth);
rec_status task_finish(task *self, rec_outcome outcome);
rec_status task_finish_count(task *self, const uint64_t *limbs, size_t size);
/* There is no solution: for a count, that is an answer of 0. */
rec_status task_finish_unsolvable(task *self);

extern const task_kind analysis_task, best_first_task, census_task, depth_first_task,
    graph_count_task, ida_task, layer_count_task, meeting_task, own_solver_task;

/* rec_search_new, with the switches that tests use. */
rec_status search_create(const rec_puzzle *puzzle, rec_question question,
                         const rec_options *options, tuning switches, rec_search **search,
                         rec_error *error);

/* The task of a search that has completed an analysis, or NULL. */
task *search_analysis(rec_search *search, rec_error *error);

#endif
