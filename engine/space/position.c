/* One position and its moves, for callers who work with text, not keys. */
#include "space/successors.h"

struct rec_position {
  memory memory;
  space *space; /* opened at this position */
  rec_bytes text;
  bool expanded;
  successors children;
  ARRAY(rec_move) moves;
  byte_array texts; /* of the moves' positions, end to end */
  u32_array squares;
};

static rec_status read_position(rec_position *self, const rec_puzzle *puzzle, rec_bytes text,
                                rec_error *error) {
  TRY(space_open(puzzle, &self->memory, text, &self->space, error));
  TRY(self->space->kind->decode(self->space, self->space->start, &text));
  self->text = (rec_bytes){memory_copy(&self->memory, text.data, text.size), text.size};
  return self->text.data ? REC_OK : REC_NO_MEMORY;
}

rec_status rec_position_new(const rec_puzzle *puzzle, rec_bytes text, rec_position **position,
                            rec_error *error) {
  *position = NULL;
  memory account = memory_open(&puzzle->memory.allocator);
  rec_position *self = memory_new(&account, 1, sizeof *self);
  if (!self)
    return error_finish(error, REC_NO_MEMORY);
  self->memory = account;
  rec_status status = read_position(self, puzzle, text, error);
  if (status == REC_OK)
    *position = self;
  else
    rec_position_free(self);
  return error_finish(error, status);
}

rec_bytes rec_position_text(const rec_position *position) {
  return position->text;
}

rec_status rec_position_is_goal(rec_position *position, bool *is_goal, rec_error *error) {
  space *at = position->space;
  at->error = error;
  return error_finish(error, space_find_goals(at, one_key(at->start), is_goal));
}

static rec_status add_move(rec_position *self, size_t child) {
  space *at = self->space;
  rec_move move = {.cost = self->children.costs[child]};
  TRY(at->kind->decode(at, self->children.keys + child * at->words, &move.position));
  TRY(bytes_append(&self->memory, &self->texts, move.position.data, move.position.size));
  TRY(array_push(&self->memory, &self->texts, '\0'));
  size_t squares_before = self->squares.count;
  TRY(at->kind->describe(at, self->children.moves[child], &move.name, &self->squares));
  move.square_count = self->squares.count - squares_before;
  return array_push(&self->memory, &self->moves, move);
}

/* The arrays have stopped moving, so the moves can point into them. */
static void link_moves(rec_position *self) {
  size_t text = 0, square = 0;
  for (size_t i = 0; i < self->moves.count; i++) {
    rec_move *move = &self->moves.items[i];
    move->position.data = self->texts.items + text;
    move->squares = move->square_count > 0 ? self->squares.items + square : NULL;
    text += move->position.size + 1;
    square += move->square_count;
  }
}

static rec_status list_moves(rec_position *self) {
  self->moves.count = self->texts.count = self->squares.count = 0;
  move_query query = {.detail = MOVES_NAMED};
  TRY(space_expand(self->space, one_key(self->space->start), query, &self->children));
  for (size_t i = 0; i < self->children.count; i++)
    TRY(add_move(self, i));
  link_moves(self);
  self->expanded = true;
  return REC_OK;
}

rec_status rec_position_moves(rec_position *position, const rec_move **moves, size_t *count,
                              rec_error *error) {
  position->space->error = error;
  rec_status status = position->expanded ? REC_OK : list_moves(position);
  *moves = position->moves.items;
  *count = status == REC_OK ? position->moves.count : 0;
  return error_finish(error, status);
}

void rec_position_free(rec_position *position) {
  if (!position)
    return;
  memory *account = &position->memory;
  space_close(position->space);
  successors_free(account, &position->children);
  array_free(account, &position->moves);
  array_free(account, &position->texts);
  array_free(account, &position->squares);
  memory_free(account, (char *)position->text.data);
  memory_free(account, position);
}
