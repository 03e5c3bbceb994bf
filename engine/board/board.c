#include "board/board.h"

#include "board/board_space.h"
#include "notation/notation.h"

const model *board_model(const rec_puzzle *puzzle) {
  return &((const board *)puzzle)->model;
}

const legend *board_legend(const rec_puzzle *puzzle) {
  return &((const board *)puzzle)->legend;
}

static void destroy(rec_puzzle *puzzle) {
  board *self = (board *)puzzle;
  memory *account = &puzzle->memory;
  memory_free(account, self->classic);
  moves_close(self->plain);
  goal_tests_close(&self->goals, account);
  legend_close(&self->legend, account);
  model_close(&self->model, account);
}

static rec_status write_start(board *self) {
  scribe writer;
  rec_bytes text;
  rec_status status = scribe_open(&writer, &self->legend, &self->puzzle.memory);
  if (status == REC_OK)
    status = scribe_write(&writer, &text);
  if (status == REC_OK)
    status = puzzle_set_start(&self->puzzle, text);
  scribe_close(&writer);
  return status;
}

static rec_status compile(board *self, const rec_board *given, board_settings settings,
                          rec_error *error) {
  memory *account = &self->puzzle.memory;
  self->puzzle.open = board_space_open;
  self->puzzle.destroy = destroy;
  self->puzzle.judge = given->judge;
  self->puzzle.has_goal = given->goal_count > 0 || given->judge.is_goal;
  TRY(notation_read(given, settings, account, &self->model, &self->legend, error));
  self->counts = counts_prove(&self->model);
  TRY(write_start(self));
  TRY(goal_tests_open(&self->goals, &self->model, account));
  TRY(moves_open(&self->model, account, (move_plan){.off = SPEEDUP_PATTERNS}, &self->plain));
  return classic_recognise(&self->model, &self->legend, account, &self->classic);
}

rec_status board_create(const rec_allocator *allocator, const rec_board *given,
                        board_settings settings, rec_puzzle **puzzle, rec_error *error) {
  TRY(puzzle_allocate(allocator, sizeof(board), puzzle, error));
  return puzzle_conclude(puzzle, compile((board *)*puzzle, given, settings, error), error);
}

rec_status board_open_part(const rec_puzzle *puzzle, size_t first_rule, size_t rule_count,
                           memory *account, space **opened) {
  TRY(space_open(puzzle, account, puzzle->start, opened, NULL));
  board_space *self = (board_space *)*opened;
  self->part = model_part(self->model, first_rule, rule_count);
  self->model = &self->part;
  TRY(moves_open(self->model, account, (move_plan){0}, &self->own_moves));
  self->moves = self->own_moves;
  return REC_OK;
}
