/* Chooses the task for a question, and steps it within the limits. */
#include "base/machine.h"
#include "search/task.h"

#define SCRIPTED_MAX_STATES 50000000

/* Work is done in slices of a few milliseconds, between which the limits are checked. A slice
 * that calls the host stays short, since a callback may turn slow at any moment. */
#define SHORT_SLICE_SECONDS 0.001
#define LONG_SLICE_SECONDS 0.005
enum { FIRST_SLICE = 64, MAX_SLICE = 1 << 20, MAX_HOST_SLICE = 64 };

struct rec_search {
  inquiry inquiry;
  space *space;
  size_t slice;
  bool begun, failed;
};

/* ---- Choosing a task ---- */

static bool wants_cheapest(rec_question question) {
  return question == REC_SOLVE_SHORTEST || question == REC_COUNT_SHORTEST ||
         question == REC_LIST_SHORTEST;
}

static bool is_listing(rec_question question) {
  return question == REC_LIST_SIMPLE || question == REC_LIST_SHORTEST;
}

static bool is_census(rec_question question) {
  return question == REC_CENSUS || question == REC_CENSUS_SYMMETRIC;
}

/* Breadth-first layers find the least cost only if it is the fewest moves, and use no heuristic. */
static bool suits_layers(const inquiry *shared, const space *within) {
  return within->uniform_cost > 0 && !within->puzzle->judge.estimate &&
         !(shared->tuning.off & SPEEDUP_LAYERS);
}

static proof_request request_of(const inquiry *shared, const space *within) {
  rec_question question = shared->question;
  proof_request wanted = {.tuning = shared->tuning};
  wanted.solutions_only = !is_census(question) && question != REC_ANALYSE;
  wanted.backward = wants_cheapest(question) && suits_layers(shared, within);
  wanted.layers = wanted.backward || is_census(question) || question == REC_COUNT_ALL ||
                  question == REC_COUNT_SIMPLE;
  if (wanted.layers)
    wanted.symmetry = question == REC_CENSUS_SYMMETRIC ? SYMMETRY_ALL : SYMMETRY_OF_START;
  return wanted;
}

/* Layers of progress do not know how many moves away a position is, unless every gain is 1. */
static const task_kind *counting_task(const inquiry *shared, const space *within) {
  bool layered = within->max_gain == 1 || (within->max_gain > 1 && !shared->options.limit_depth);
  return layered ? &layer_count_task : &graph_count_task;
}

static const task_kind *task_for(const inquiry *shared, const space *within) {
  switch (shared->question) {
  case REC_SOLVE_SHORTEST:
  case REC_COUNT_SHORTEST:
  case REC_LIST_SHORTEST:
    return within->invertible ? &meeting_task : &best_first_task;
  case REC_SOLVE_DFS:
  case REC_LIST_SIMPLE:
    return &depth_first_task;
  case REC_SOLVE_IDA:
    return &ida_task;
  case REC_COUNT_ALL:
  case REC_COUNT_SIMPLE:
    return counting_task(shared, within);
  case REC_ANALYSE:
    return &analysis_task;
  default:
    return &census_task;
  }
}

rec_status task_start_in_corridor(inquiry *shared, space *corridor) {
  bool counting = shared->question == REC_COUNT_SHORTEST;
  return task_start(shared, counting ? counting_task(shared, corridor) : &depth_first_task,
                    corridor);
}

static rec_status begin(rec_search *self) {
  inquiry *shared = &self->inquiry;
  space *within = self->space;
  self->begun = true;
  rec_question question = shared->question;
  bool solving = question <= REC_SOLVE_IDA && !shared->options.limit_depth;
  if (solving && within->kind->find_solver)
    TRY(within->kind->find_solver(within, question != REC_SOLVE_DFS, shared->tuning,
                                  &shared->solver));
  if (shared->solver)
    return task_start(shared, &own_solver_task, within);
  if (within->kind->prove)
    TRY(within->kind->prove(within, request_of(shared, within)));
  return task_start(shared, task_for(shared, within), within);
}

/* ---- Stepping ---- */

static void end_tasks(inquiry *shared) {
  crew_free(shared->crew);
  shared->crew = NULL;
  while (shared->task) {
    task *top = shared->task;
    shared->task = top->below;
    if (top->kind->close)
      top->kind->close(top);
    memory_free(&shared->memory, top);
  }
  if (shared->solver)
    shared->solver->close(shared->solver);
  shared->solver = NULL;
}

static void release_workings(rec_search *self) {
  end_tasks(&self->inquiry);
  space_close(self->space);
  self->space = NULL;
}

/* A stopped search has no answer, even if its last slice found one. */
static void stop(inquiry *shared, rec_outcome reason) {
  rec_result old = shared->result;
  rec_big_free(old.count);
  rec_route_free(shared->route);
  shared->route = NULL;
  shared->result = (rec_result){.outcome = reason,
                                .visited = old.visited,
                                .depth = old.depth,
                                .seconds = old.seconds,
                                .layers = old.layers,
                                .layer_count = old.layer_count,
                                .symmetries = old.symmetries};
}

static void enforce_limits(inquiry *shared) {
  const rec_options *options = &shared->options;
  const rec_result *result = &shared->result;
  if (result->visited > options->max_states)
    stop(shared, REC_STOPPED_STATES);
  else if (result->outcome == REC_STOPPED_DEPTH)
    stop(shared, REC_STOPPED_DEPTH);
  else if (result->outcome != REC_RUNNING)
    return;
  else if (options->max_seconds > 0 && result->seconds >= options->max_seconds)
    stop(shared, REC_STOPPED_TIME);
  else if (options->watch && !options->watch(options->user, result))
    stop(shared, REC_STOPPED_CANCELLED);
}

/* Slices shrink near the limit on states, so that it is not overshot by much. */
static size_t next_slice(const rec_search *self, uint64_t work) {
  uint64_t room = self->inquiry.options.max_states - self->inquiry.result.visited;
  return (size_t)least(least(self->slice, work), room / 8 + 1);
}

static void adapt_slice(rec_search *self, size_t done, double seconds) {
  if (seconds > LONG_SLICE_SECONDS)
    self->slice = done / 2 + 1;
  else if (seconds < SHORT_SLICE_SECONDS && done == self->slice)
    self->slice = (size_t)least(2 * done, self->space->calls_host ? MAX_HOST_SLICE : MAX_SLICE);
}

static rec_status run(rec_search *self, uint64_t work) {
  inquiry *shared = &self->inquiry;
  double before = machine_seconds();
  if (!self->begun)
    TRY(begin(self));
  while (work > 0 && shared->result.outcome == REC_RUNNING) {
    size_t slice = next_slice(self, work);
    work -= slice;
    rec_status status = shared->task->kind->step(shared->task, slice);
    double now = machine_seconds();
    shared->result.seconds += now - before;
    adapt_slice(self, slice, now - before);
    before = now;
    TRY(status);
    enforce_limits(shared);
  }
  return REC_OK;
}

static bool needs_workings(const inquiry *shared) {
  rec_outcome outcome = shared->result.outcome;
  return outcome == REC_RUNNING || (outcome == REC_SOLVED && is_listing(shared->question)) ||
         (outcome == REC_COMPLETE && shared->question == REC_ANALYSE);
}

rec_status rec_search_step(rec_search *search, uint64_t work, rec_error *error) {
  inquiry *shared = &search->inquiry;
  if (search->failed)
    return FAIL(error, REC_INVALID, "the search has failed, and cannot go on");
  if (shared->result.outcome == REC_SOLVED && is_listing(shared->question))
    shared->result.outcome = REC_RUNNING;
  if (shared->result.outcome != REC_RUNNING)
    return REC_OK;
  search->space->error = error;
  rec_status status = run(search, work);
  if (status == REC_NO_MEMORY) {
    stop(shared, REC_STOPPED_MEMORY);
    status = REC_OK;
  }
  search->failed = status != REC_OK;
  if (search->failed || !needs_workings(shared))
    release_workings(search);
  return error_finish(error, status);
}

/* ---- Making and reading ---- */

static rec_status check_question(const rec_puzzle *puzzle, rec_question question,
                                 const rec_options *options, rec_error *error) {
  if ((unsigned)question > REC_ANALYSE)
    return FAIL(error, REC_INVALID, "there is no question number %d", (int)question);
  if (!puzzle->has_goal && !is_census(question))
    return FAIL(error, REC_INVALID, "the puzzle has no goal; only census and moves work without");
  if (question == REC_CENSUS_SYMMETRIC && (puzzle->scripted || puzzle->judge.is_goal))
    return FAIL(error, REC_INVALID, "symmetry cannot be found for %s",
                puzzle->scripted ? "a scripted puzzle" : "a goal that is a function");
  if (options->threads > REC_MAX_THREADS)
    return FAIL(error, REC_TOO_LARGE, "the limit on threads is %d", REC_MAX_THREADS);
  return REC_OK;
}

static rec_options with_defaults(rec_options options, const rec_puzzle *puzzle) {
  if (!options.from.data)
    options.from = puzzle->start;
  if (options.max_states == 0)
    options.max_states = puzzle->scripted ? SCRIPTED_MAX_STATES : UINT64_MAX;
  if (!options.limit_depth)
    options.max_depth = UINT64_MAX;
  return options;
}

rec_status search_create(const rec_puzzle *puzzle, rec_question question,
                         const rec_options *options, tuning switches, rec_search **search,
                         rec_error *error) {
  *search = NULL;
  rec_options all = with_defaults(options ? *options : (rec_options){0}, puzzle);
  TRY(check_question(puzzle, question, &all, error));
  memory account = memory_open(&puzzle->memory.allocator);
  rec_search *self = memory_new(&account, 1, sizeof *self);
  if (!self)
    return error_finish(error, REC_NO_MEMORY);
  self->inquiry =
      (inquiry){.memory = account, .question = question, .options = all, .tuning = switches};
  rec_status status = space_open(puzzle, &self->inquiry.memory, all.from, &self->space, error);
  if (status != REC_OK) {
    rec_search_free(self);
    return error_finish(error, status);
  }
  self->slice = self->space->calls_host ? 1 : FIRST_SLICE;
  self->inquiry.memory.limit = all.max_memory; /* only now: too low a limit stops, not fails */
  *search = self;
  return REC_OK;
}

const rec_result *rec_search_result(const rec_search *search) {
  return &search->inquiry.result;
}

size_t rec_search_memory(const rec_search *search) {
  return search->inquiry.memory.used;
}

rec_route *rec_search_take_route(rec_search *search) {
  if (search->inquiry.result.outcome != REC_SOLVED)
    return NULL;
  rec_route *route = search->inquiry.route;
  search->inquiry.route = NULL;
  return route;
}

task *search_analysis(rec_search *search, rec_error *error) {
  if (search->inquiry.question != REC_ANALYSE || search->inquiry.result.outcome != REC_COMPLETE)
    return FAIL(error, NULL, "the search is not a complete analysis");
  search->space->error = error;
  return search->inquiry.task;
}

void rec_search_free(rec_search *search) {
  if (!search)
    return;
  inquiry *shared = &search->inquiry;
  release_workings(search);
  rec_big_free(shared->result.count);
  rec_route_free(shared->route);
  array_free(&shared->memory, &shared->layers);
  memory_free(&shared->memory, search);
}
