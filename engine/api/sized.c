/* The constructors that take a struct which may grow. Each widens it, and calls the real thing. */
#include "api/widen.h"
#include "board/board.h"
#include "exercises/traced.h"
#include "games/game.h"
#include "script/script.h"
#include "search/kept_guide.h"
#include "search/search.h"
#include "trace/puzzle_search.h"

/* A board of today's size, and the arrays that it owns. */
typedef struct wide_board {
  rec_board board;
  memory memory;
  rec_rule *rules;
  rec_goal *goals;
} wide_board;

static rec_status widen_board(wide_board *wide, const rec_board *given, size_t board_size,
                              rule_sizes sizes, size_t goal_size, rec_error *error) {
  rec_board *board = &wide->board;
  TRY(widen(board, sizeof *board, given, board_size, error));
  TRY(widen_rules(&wide->memory, board->rules, board->rule_count, sizes, &wide->rules, error));
  TRY(widen_goals(&wide->memory, board->goals, board->goal_count, goal_size, &wide->goals, error));
  board->rules = wide->rules;
  board->goals = wide->goals;
  return REC_OK;
}

static rec_status close_wide_board(wide_board *wide, rec_status status, rec_error *error) {
  memory_free(&wide->memory, wide->rules);
  memory_free(&wide->memory, wide->goals);
  return error_finish(error, status);
}

rec_status rec_puzzle_new_board_sized(size_t board_size, size_t rule_size, size_t direction_size,
                                      size_t goal_size, const rec_allocator *allocator,
                                      const rec_board *given, rec_puzzle **puzzle,
                                      rec_error *error) {
  *puzzle = NULL;
  wide_board wide = {.memory = memory_open(allocator)};
  rule_sizes sizes = {rule_size, direction_size};
  rec_status status = widen_board(&wide, given, board_size, sizes, goal_size, error);
  if (status == REC_OK)
    status = board_create(allocator, &wide.board, (board_settings){0}, puzzle, error);
  return close_wide_board(&wide, status, error);
}

rec_status rec_game_new_sized(size_t board_size, size_t rule_size, size_t direction_size,
                              size_t goal_size, const rec_allocator *allocator,
                              const rec_board *given, size_t left_rule_count, rec_game **game,
                              rec_error *error) {
  *game = NULL;
  wide_board wide = {.memory = memory_open(allocator)};
  rule_sizes sizes = {rule_size, direction_size};
  rec_status status = widen_board(&wide, given, board_size, sizes, goal_size, error);
  if (status == REC_OK)
    status = game_create(allocator, &wide.board, left_rule_count, game, error);
  return close_wide_board(&wide, status, error);
}

rec_status rec_game_search_new_sized(size_t options_size, const rec_game *game,
                                     rec_game_question question, const rec_options *options,
                                     rec_search **search, rec_error *error) {
  *search = NULL;
  search_request request = {0};
  TRY(widen(&request.options, sizeof request.options, options, options_size, error));
  TRY(game_request(question, &request, error));
  return search_open(game_board(game), request, search, error);
}

rec_status rec_puzzle_new_script_sized(size_t script_size, const rec_allocator *allocator,
                                       const rec_script *script, rec_puzzle **puzzle,
                                       rec_error *error) {
  *puzzle = NULL;
  rec_script wide;
  TRY(widen(&wide, sizeof wide, script, script_size, error));
  return script_create(allocator, &wide, puzzle, error);
}

rec_status rec_search_new_sized(size_t options_size, const rec_puzzle *puzzle,
                                rec_question question, const rec_options *options,
                                rec_search **search, rec_error *error) {
  *search = NULL;
  rec_options wide;
  TRY(widen(&wide, sizeof wide, options, options_size, error));
  return search_create(puzzle, question, &wide, (tuning){0}, search, error);
}

rec_status rec_guide_search_new_sized(size_t options_size, const rec_puzzle *puzzle,
                                      const rec_guide_parts *parts, const rec_options *options,
                                      rec_search **search, rec_error *error) {
  *search = NULL;
  search_request request = {.question = kept_guide_question(), .argument = parts};
  TRY(widen(&request.options, sizeof request.options, options, options_size, error));
  return search_open(puzzle, request, search, error);
}

rec_status rec_trace_population_sized(size_t options_size, const rec_allocator *allocator,
                                      const rec_trace_options *options, uint64_t n,
                                      unsigned maturity, rec_trace **trace, rec_error *error) {
  *trace = NULL;
  rec_trace_options wide;
  TRY(widen(&wide, sizeof wide, options, options_size, error));
  return trace_of_population(allocator, &wide, n, maturity, trace, error);
}

rec_status rec_trace_palindrome_sized(size_t options_size, const rec_allocator *allocator,
                                      const rec_trace_options *options, rec_bytes text,
                                      unsigned flags, rec_trace **trace, rec_error *error) {
  *trace = NULL;
  rec_trace_options wide;
  TRY(widen(&wide, sizeof wide, options, options_size, error));
  return trace_of_palindrome(allocator, &wide, text, flags, trace, error);
}

rec_status rec_trace_broken_palindrome_sized(size_t options_size, const rec_allocator *allocator,
                                             const rec_trace_options *options, rec_bytes text,
                                             rec_trace **trace, rec_error *error) {
  *trace = NULL;
  rec_trace_options wide;
  TRY(widen(&wide, sizeof wide, options, options_size, error));
  return trace_of_broken_palindrome(allocator, &wide, text, trace, error);
}

rec_status rec_trace_countpairs_sized(size_t options_size, const rec_allocator *allocator,
                                      const rec_trace_options *options, rec_bytes text,
                                      rec_trace **trace, rec_error *error) {
  *trace = NULL;
  rec_trace_options wide;
  TRY(widen(&wide, sizeof wide, options, options_size, error));
  return trace_of_countpairs(allocator, &wide, text, trace, error);
}

rec_status rec_trace_solvable_sized(size_t options_size, const rec_allocator *allocator,
                                    const rec_trace_options *options, rec_state start, bool aligned,
                                    rec_trace **trace, rec_error *error) {
  *trace = NULL;
  rec_trace_options wide;
  TRY(widen(&wide, sizeof wide, options, options_size, error));
  return trace_of_solvable(allocator, &wide, start, aligned, trace, error);
}

rec_status rec_trace_puzzle_sized(size_t options_size, const rec_allocator *allocator,
                                  const rec_trace_options *options, const rec_puzzle *puzzle,
                                  rec_trace **trace, rec_error *error) {
  *trace = NULL;
  rec_trace_options wide;
  TRY(widen(&wide, sizeof wide, options, options_size, error));
  return trace_of_puzzle(allocator, &wide, puzzle, trace, error);
}
