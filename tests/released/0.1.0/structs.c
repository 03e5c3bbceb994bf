/* A program of release 0.1.0, which uses every field of every struct that it fills in. All that is
 * not a field, in a struct or after it, is rubbish: a library that reads there goes wrong. */
#include <recursion.h>
#include <string.h>

#include "../../engine/check.h"

#define IN_RUBBISH(type, name, count)                                                              \
  type name[(count) + 8];                                                                          \
  memset(name, 0xA5, sizeof(name))

static void set_direction(rec_direction *direction, rec_direction_kind kind, const char *name,
                          int dx) {
  direction->kind = kind;
  direction->name = name;
  direction->dx = dx;
  direction->dy = 0;
  direction->squares = NULL;
  direction->square_count = 0;
}

static void set_rule(rec_rule *rule, const char *text, uint32_t cost, const rec_direction *along) {
  static const rec_variable mover = {"x", "FT"};
  rule->text = text;
  rule->name = text;
  rule->cost = cost;
  rule->along = along;
  rule->along_count = 2;
  rule->where = &mover;
  rule->where_count = 1;
}

static void set_goal(rec_goal *goal, const char *picture, const rec_piece_count *count) {
  goal->picture = picture;
  goal->counts = count;
  goal->count_count = count ? 1 : 0;
}

static rec_puzzle *new_board(void) {
  IN_RUBBISH(rec_direction, along, 2);
  set_direction(&along[0], REC_NAMED, "right", 0);
  set_direction(&along[1], REC_VECTOR, NULL, -1);
  IN_RUBBISH(rec_rule, rules, 2);
  set_rule(&rules[0], "x_ -> _x", 0, along);
  set_rule(&rules[1], "x?_ -> _?x", 5, along);
  IN_RUBBISH(rec_goal, goals, 2);
  const rec_piece_count never = {"F", 2};
  set_goal(&goals[0], NULL, &never);
  set_goal(&goals[1], "T_F", NULL);
  IN_RUBBISH(rec_board, board, 1);
  board->start = "F_T";
  board->rules = rules;
  board->rule_count = 2;
  board->goals = goals;
  board->goal_count = 2;
  board->judge = (rec_judge){0};
  board->wrap_x = board->wrap_y = false;
  board->lenient = true;
  rec_puzzle *puzzle = NULL;
  CHECK(rec_puzzle_new_board(NULL, board, &puzzle, NULL) == REC_OK);
  return puzzle;
}

static rec_search *asked(const rec_puzzle *puzzle, rec_question question) {
  IN_RUBBISH(rec_options, options, 1);
  options->from = (rec_bytes){0};
  options->max_states = 1000;
  options->limit_depth = true;
  options->max_depth = 100;
  options->max_seconds = 100;
  options->max_memory = 1 << 26;
  options->threads = 1;
  options->watch = NULL;
  options->user = NULL;
  rec_search *search = NULL;
  CHECK(rec_search_new(puzzle, question, options, &search, NULL) == REC_OK);
  CHECK(rec_search_step(search, UINT64_MAX, NULL) == REC_OK);
  return search;
}

static void test_a_board_is_solved(void) {
  rec_puzzle *puzzle = new_board();
  rec_search *search = asked(puzzle, REC_SOLVE_SHORTEST);
  CHECK(rec_search_result(search)->outcome == REC_SOLVED);
  rec_route *route = rec_search_take_route(search);
  CHECK(rec_route_length(route) == 3 && rec_route_cost(route) == 7);
  rec_route_free(route);
  rec_search_free(search);
  rec_puzzle_free(puzzle);
}

static void test_what_the_library_fills_in_keeps_its_layout(void) {
  rec_puzzle *puzzle = new_board();
  rec_search *search = asked(puzzle, REC_CENSUS);
  const rec_result *census = rec_search_result(search);
  CHECK(census->outcome == REC_COMPLETE && census->states == 6 && census->goals == 1);
  CHECK(census->layer_count == 4 && census->layers[1] == 2);
  rec_position *position = NULL;
  const rec_move *moves = NULL;
  size_t count = 0;
  CHECK(rec_position_new(puzzle, (rec_bytes){"_FT", 3}, &position, NULL) == REC_OK);
  CHECK(rec_position_moves(position, &moves, &count, NULL) == REC_OK);
  CHECK(count == 2 && moves[1].cost == 5 && moves[1].square_count == 3);
  rec_position_free(position);
  rec_search_free(search);
  rec_puzzle_free(puzzle);
}

static rec_status climb(void *user, rec_bytes position, rec_emitter *emitter) {
  (void)user;
  return position.size < 3 ? rec_emit(emitter, (rec_bytes){"xxx", position.size + 1}, "up", 1)
                           : REC_OK;
}

static void test_a_script_is_analysed(void) {
  const rec_bytes top = {"xxx", 3};
  IN_RUBBISH(rec_script, script, 1);
  script->start = (rec_bytes){"x", 1};
  script->moves = climb;
  script->goals = &top;
  script->goal_count = 1;
  script->judge = (rec_judge){0};
  rec_puzzle *puzzle = NULL;
  CHECK(rec_puzzle_new_script(NULL, script, &puzzle, NULL) == REC_OK);
  rec_search *search = asked(puzzle, REC_ANALYSE);
  CHECK(rec_search_result(search)->winnable == 3);
  rec_search_free(search);
  rec_puzzle_free(puzzle);
}

static void test_a_trace_is_recorded(void) {
  IN_RUBBISH(rec_trace_options, options, 1);
  options->name = "p";
  options->max_calls = 100;
  options->max_seconds = 100;
  rec_trace *trace = NULL;
  CHECK(rec_trace_population(NULL, options, 5, 2, &trace, NULL) == REC_OK);
  CHECK(rec_trace_step(trace, UINT64_MAX, NULL) == REC_OK);
  CHECK(rec_trace_summarise(trace)->value == 10);

  IN_RUBBISH(rec_event, events, 1);
  CHECK(rec_trace_event(trace, 1, events) && events->depth == 1 && events->name.size == 1);
  CHECK(*(unsigned char *)&events[1] == 0xA5);

  const rec_finding *findings = NULL;
  size_t count = 0;
  CHECK(rec_trace_diagnose(trace, &findings, &count, NULL) == REC_OK);
  CHECK(count == 1 && findings[0].kind == REC_REPEATED_WORK);
  rec_trace_free(trace);
}

int main(void) {
  RUN(test_a_board_is_solved);
  RUN(test_what_the_library_fills_in_keeps_its_layout);
  RUN(test_a_script_is_analysed);
  RUN(test_a_trace_is_recorded);
  return checks_failed > 0;
}
