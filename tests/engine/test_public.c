/* The C API, through its one public header: what Lua never asks of it. */
#include <pthread.h>
#include <recursion.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform/threads.h"
#include "check.h"

#define TEXT(literal) ((rec_bytes){literal, sizeof(literal) - 1})

static bool is_text(rec_bytes bytes, const char *text) {
  return bytes.size == strlen(text) && memcmp(bytes.data, text, bytes.size) == 0;
}

static rec_status new_frogs(const rec_allocator *allocator, const char *start, const char *end,
                            rec_puzzle **puzzle, rec_error *error) {
  const rec_rule rules[] = {{.text = "F_ -> _F", .name = "step"},
                            {.text = "F?_ -> _?F"},
                            {.text = "_T -> T_"},
                            {.text = "_?T -> T?_"}};
  const rec_goal goal = {.picture = end};
  const rec_board board = {
      .start = start, .rules = rules, .rule_count = 4, .goals = &goal, .goal_count = 1};
  return rec_puzzle_new_board(allocator, &board, puzzle, error);
}

static rec_puzzle *frogs(const char *start, const char *end) {
  rec_puzzle *puzzle = NULL;
  CHECK(new_frogs(NULL, start, end, &puzzle, NULL) == REC_OK);
  return puzzle;
}

static rec_search *asked(const rec_puzzle *puzzle, rec_question question, rec_options options) {
  rec_search *search = NULL;
  CHECK(rec_search_new(puzzle, question, &options, &search, NULL) == REC_OK);
  CHECK(rec_search_step(search, UINT64_MAX, NULL) == REC_OK);
  return search;
}

/* Stairs: a position is a run of x, and a move adds one or two. `user` points at the height. */
static rec_status climb(void *user, rec_bytes position, rec_emitter *emitter) {
  size_t height = *(const size_t *)user;
  if (height == 0)
    return REC_CALLBACK;
  rec_status status = REC_OK;
  for (size_t size = position.size + 1; size <= position.size + 2 && size <= height; size++)
    if (status == REC_OK)
      status = rec_emit(emitter, (rec_bytes){"xxxxxxxxxx", size}, NULL, 1);
  return status;
}

static rec_status is_top(void *user, rec_bytes position, bool *is_goal) {
  *is_goal = position.size > 0 && position.size == *(const size_t *)user;
  return REC_OK;
}

static rec_status new_stairs(const rec_allocator *allocator, size_t *height, rec_puzzle **puzzle) {
  const rec_script script = {.moves = climb, .judge = {.is_goal = is_top, .user = height}};
  return rec_puzzle_new_script(allocator, &script, puzzle, NULL);
}

static void a_position_has_moves_whose_squares_count_from_zero(void) {
  rec_puzzle *puzzle = frogs("FF_T", "T_FF");
  rec_position *position = NULL;
  const rec_move *moves = NULL;
  size_t count = 0;
  CHECK(rec_position_new(puzzle, TEXT(" F F _ T \n"), &position, NULL) == REC_OK);
  CHECK(is_text(rec_position_text(position), "FF_T"));
  CHECK(rec_position_moves(position, &moves, &count, NULL) == REC_OK && count == 3);
  CHECK(is_text(moves[0].position, "F_FT") && strcmp(moves[0].name, "step") == 0);
  CHECK(moves[0].square_count == 2 && moves[0].squares[0] == 1 && moves[0].cost == 1);
  rec_position_free(position);
  rec_puzzle_free(puzzle);
}

static void a_route_outlives_its_search(void) {
  rec_puzzle *puzzle = frogs("FFF__TTT", "TTT__FFF");
  rec_search *search = asked(puzzle, REC_SOLVE_SHORTEST, (rec_options){0});
  rec_route *route = rec_search_take_route(search);
  CHECK(rec_search_take_route(search) == NULL);
  rec_search_free(search);
  CHECK(rec_route_length(route) == 18 && is_text(rec_route_start(route), "FFF__TTT"));

  rec_walk *walk = NULL;
  const rec_move *move = NULL;
  CHECK(rec_walk_new(route, &walk, NULL) == REC_OK);
  for (int i = 0; i < 18; i++)
    CHECK(rec_walk_next(walk, &move, NULL) == REC_OK);
  CHECK(is_text(move->position, "TTT__FFF"));
  for (int i = 0; i < 2; i++)
    CHECK(rec_walk_next(walk, &move, NULL) == REC_OK && move == NULL);
  rec_walk_free(walk);
  rec_route_free(route);
  rec_puzzle_free(puzzle);
}

static void a_listing_gives_each_solution_and_then_completes(void) {
  size_t height = 10;
  rec_puzzle *puzzle = NULL;
  CHECK(new_stairs(NULL, &height, &puzzle) == REC_OK);
  rec_search *search = asked(puzzle, REC_LIST_SIMPLE, (rec_options){0});
  int solutions = 0;
  for (; rec_search_result(search)->outcome == REC_SOLVED; solutions++)
    CHECK(rec_search_step(search, UINT64_MAX, NULL) == REC_OK);
  CHECK(solutions == 89 && rec_search_result(search)->outcome == REC_COMPLETE);
  rec_search_free(search);
  rec_puzzle_free(puzzle);
}

static void a_failed_callback_ends_its_search(void) {
  size_t height = 0;
  rec_puzzle *puzzle = NULL;
  rec_search *search = NULL;
  rec_error error = {{0}};
  CHECK(new_stairs(NULL, &height, &puzzle) == REC_OK);
  CHECK(rec_search_new(puzzle, REC_CENSUS, NULL, &search, NULL) == REC_OK);
  CHECK(rec_search_step(search, UINT64_MAX, &error) == REC_CALLBACK && error.message[0]);
  rec_search_free(search);
  rec_puzzle_free(puzzle);
}

static void a_limit_is_an_outcome_and_leaves_no_answer(void) {
  rec_puzzle *puzzle = frogs("FFF__TTT", "TTT__FFF");
  const struct {
    rec_options options;
    rec_outcome outcome;
  } cases[] = {{{.max_states = 5}, REC_STOPPED_STATES},
               {{.limit_depth = true}, REC_STOPPED_DEPTH},
               {{.max_memory = 1}, REC_STOPPED_MEMORY}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    rec_search *search = asked(puzzle, REC_COUNT_ALL, cases[i].options);
    CHECK(rec_search_result(search)->outcome == cases[i].outcome);
    CHECK(!rec_search_result(search)->count && !rec_search_take_route(search));
    rec_search_free(search);
  }
  rec_puzzle_free(puzzle);
}

static void bad_input_gets_a_status_and_a_sentence(void) {
  rec_error error;
  rec_puzzle *puzzle = NULL;
  CHECK(new_frogs(NULL, "F_T", "T_FF", &puzzle, &error) == REC_INVALID && !puzzle);
  CHECK(strstr(error.message, "goal"));
  CHECK(new_frogs(NULL, "F_\xFF", "T_F", &puzzle, NULL) == REC_INVALID);
  CHECK(new_frogs(NULL, NULL, "T_F", &puzzle, NULL) == REC_INVALID);
  CHECK(rec_puzzle_new_board(NULL, &(rec_board){0}, &puzzle, NULL) == REC_INVALID);
  CHECK(rec_puzzle_new_script(NULL, &(rec_script){0}, &puzzle, NULL) == REC_INVALID);
  const rec_board textless = {.start = "a_", .rules = &(rec_rule){0}, .rule_count = 1};
  CHECK(rec_puzzle_new_board(NULL, &textless, &puzzle, NULL) == REC_INVALID);

  puzzle = frogs("F_T", "T_F");
  rec_search *search = NULL;
  CHECK(rec_search_new(puzzle, (rec_question)99, NULL, &search, NULL) == REC_INVALID);
  search = asked(puzzle, REC_CENSUS, (rec_options){0});
  uint64_t distance;
  CHECK(rec_analysis_distance(search, TEXT("F_T"), &distance, NULL) == REC_INVALID);
  rec_search_free(search);
  rec_puzzle_free(puzzle);

  rec_big *number = NULL;
  CHECK(rec_population(NULL, REC_MAX_MONTH + 1, 2, &number, NULL) == REC_TOO_LARGE);
  CHECK(rec_population(NULL, 5, REC_MAX_MATURITY + 1, &number, NULL) != REC_OK && !number);
}

static void every_free_accepts_null(void) {
  rec_big_free(NULL), rec_puzzle_free(NULL), rec_position_free(NULL), rec_search_free(NULL);
  rec_route_free(NULL), rec_walk_free(NULL), rec_solver_free(NULL), rec_trace_free(NULL);
}

static void the_exercises_count_from_zero(void) {
  uint8_t squares[5];
  rec_state state = {.squares = squares};
  CHECK(rec_parse_state(TEXT("FFF_T"), &state, NULL) == REC_OK && rec_find_space(state) == 3);
  CHECK(rec_is_frog(state, 0) && rec_is_toad(state, 4) && !rec_is_toad(state, 5));
  CHECK(rec_move_creature(state, 0, NULL) == REC_INVALID);
  CHECK(rec_move_creature(state, 1, NULL) == REC_OK);
  char text[24] = "";
  CHECK(rec_format_state(state, false, text, 23) == 23 && !text[0]);
  CHECK(rec_format_state(state, false, text, 24) == 23);
  CHECK(strcmp(text, "|Frog| |Frog|Frog|Toad|") == 0);
}

static void *count_states(void *puzzle) {
  rec_search *search = NULL;
  bool ok = !rec_search_new(puzzle, REC_CENSUS, NULL, &search, NULL) &&
            !rec_search_step(search, UINT64_MAX, NULL) &&
            rec_search_result(search)->states == 40204;
  rec_search_free(search);
  return ok ? puzzle : NULL;
}

static void threads_may_share_a_puzzle(void) {
  rec_puzzle *puzzle = frogs("FFFFF___TTTTT", "TTTTT___FFFFF");
  pthread_t other;
  void *result = NULL;
  CHECK(pthread_create(&other, NULL, count_states, puzzle) == 0);
  CHECK(count_states(puzzle) && pthread_join(other, &result) == 0 && result);
  rec_puzzle_free(puzzle);
}

typedef struct heap {
  size_t live, requests, to_refuse;
} heap;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  heap *h = user;
  if (new_size > old_size && ++h->requests == h->to_refuse)
    return NULL;
  h->live += new_size - old_size;
  if (new_size > 0)
    return realloc(block, new_size);
  free(block);
  return NULL;
}

/* The ways up ten stairs, or -1 if memory ran out. */
static int64_t count_climbs(const rec_allocator *allocator) {
  size_t height = 10;
  rec_puzzle *puzzle = NULL;
  rec_search *search = NULL;
  int64_t count = -1;
  rec_status status = new_stairs(allocator, &height, &puzzle);
  if (status == REC_OK)
    status = rec_search_new(puzzle, REC_COUNT_ALL, NULL, &search, NULL);
  if (status == REC_OK)
    status = rec_search_step(search, UINT64_MAX, NULL);
  if (status != REC_OK)
    CHECK(status == REC_NO_MEMORY);
  else if (rec_search_result(search)->outcome != REC_STOPPED_MEMORY)
    CHECK(rec_big_to_int64(rec_search_result(search)->count, &count));
  rec_search_free(search);
  rec_puzzle_free(puzzle);
  return count;
}

static void the_hosts_allocator_may_refuse_any_request(void) {
  heap whole = {0};
  CHECK(count_climbs(&(rec_allocator){resize, &whole}) == 89);
  CHECK(whole.requests > 0 && whole.live == 0);
  for (size_t n = 1; n <= whole.requests; n++) {
    heap failing = {.to_refuse = n};
    int64_t count = count_climbs(&(rec_allocator){resize, &failing});
    CHECK((count == -1 || count == 89) && failing.live == 0);
  }
}

int main(void) {
  RUN(a_position_has_moves_whose_squares_count_from_zero);
  RUN(a_route_outlives_its_search);
  RUN(a_listing_gives_each_solution_and_then_completes);
  RUN(a_failed_callback_ends_its_search);
  RUN(a_limit_is_an_outcome_and_leaves_no_answer);
  RUN(bad_input_gets_a_status_and_a_sentence);
  RUN(every_free_accepts_null);
  RUN(the_exercises_count_from_zero);
  if (threads_affordable() > 1)
    RUN(threads_may_share_a_puzzle);
  RUN(the_hosts_allocator_may_refuse_any_request);
  return checks_failed != 0;
}
